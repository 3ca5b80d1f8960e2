"""Playing an experiment's games with every decision written down, and priced by `master`."""

from typing import Annotated

import numpy as np

from simulator.batch.experiment import Block, Experiment
from simulator.batch.playing import DRAWN, Plan, begin_game, draw_seating, note_outcome
from simulator.game.cards import NOTHING, Cards
from simulator.game.dealing import shuffle
from simulator.game.legality import is_legal_move
from simulator.game.moves import can_beat, cheapest_cover
from simulator.game.positions import play_move
from simulator.game.setting import Setting
from simulator.game.state import DEFEND, SEAT_SLOTS, UNFINISHED, GameState
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from simulator.players.player import Player
from simulator.players.roster import ask_player, seat_player, tell_the_end
from strategies.network.evaluation import evaluate, move_space, place_of_least
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network

USUAL_MOVES = 64  # In a game. The log grows if there are more.


class LoggedMove(Record):
    """A decision, with the position in which it was asked."""

    deal: int
    hand: Cards
    lead: Cards
    beaten: Cards
    covers: Cards
    trumps: Cards
    move: Cards
    cheapest_cover: Cards  # Of the whole lead, if the seat is defending and has one.
    loss_chance: Annotated[float, np.float64]
    cost: Annotated[float, np.float64]
    lineup: Annotated[Array, np.uint8, SEAT_SLOTS]
    turn: Annotated[int, np.int32]  # It counts every seat's decisions, from 1.
    bout: Annotated[int, np.int32]
    arm: Annotated[int, np.int16]
    loss: Annotated[int, np.int16]  # The seat's at the end, in `LOSS_UNIT`s.
    seat: Annotated[int, np.uint8]
    phase: Annotated[int, np.uint8]
    stock_size: Annotated[int, np.uint8]


def log_moves(
    experiment: Experiment, game: GameState, plan: Plan, first_deal: int, block: Block
) -> Array:
    """A `MoveLogger` for experiments of one variant. Of the details it notes the opening hands."""
    setting = Setting(experiment.arms[0].rules, experiment.deck, experiment.seats)
    are_masters = np.array([_is_master(player) for player in experiment.players])
    log = np.empty(USUAL_MOVES * block.outcomes.size, LoggedMove.dtype())
    network = shipped_network(setting.setup)
    return _play_deals(
        game, plan, first_deal, block.outcomes, block.details, network, are_masters, log
    )


def _is_master(player: Player) -> bool:
    return player.is_learned and not player.file and not any(player.parameters.values())


@kernel
def _play_deals(
    game: GameState,
    plan: Plan,
    first_deal: int,
    outcomes: Array,
    details: Array,
    network: Array,
    are_masters: Array,
    log: Array,
) -> Array:
    game.setup, roster, seats, size = plan.setups[0], plan.rosters[0], plan.lineups.shape[1], 0
    for row in range(len(outcomes)):
        shuffle(game, plan.seed, first_deal + row)
        if plan.is_pooled:
            draw_seating(plan.seating[DRAWN:], len(roster), seats, game.deal_key)
        for arm in range(len(plan.lineups)):
            game.arm, start = arm, size
            for place in range(seats):
                player = plan.seating[plan.lineups[arm, place]]
                seat_player(game, place + 1, player, roster[player])
            begin_game(
                game, outcomes[row, arm], details[row * plan.is_detailed, arm], plan.is_detailed
            )
            while game.end == UNFINISHED:
                if size == len(log):
                    log = np.concatenate((log, log))
                _note_position(game, size - start + 1, log[size])
                is_master = are_masters[game.lineup[game.turn]]
                play_move(game, _priced_move(game, network_in(network), is_master, log[size]))
                size += 1
            tell_the_end(game)
            note_outcome(game, outcomes[row, arm])
            for place in range(start, size):
                log[place].loss = game.losses[log[place].seat]
    return log[:size]


@inlined
def _note_position(game: GameState, turn: int, row: LoggedMove) -> None:
    view = view_of(game)
    row.deal, row.arm, row.turn, row.bout = game.deal, game.arm, turn, game.bouts + 1
    row.seat, row.phase, row.stock_size = view.seat, game.phase, view.stock_size
    row.hand, row.trumps = view.hand, view.trumps
    row.lead, row.beaten, row.covers = view.lead, view.beaten, view.covers
    could_beat = game.phase == DEFEND and can_beat(view, view.hand, view.lead)
    row.cheapest_cover = cheapest_cover(view) & view.hand if could_beat else NOTHING
    for seat in range(SEAT_SLOTS):
        row.lineup[seat] = game.lineup[seat]


@compilable
def _priced_move(game: GameState, network: Pointer, is_master: bool, row: LoggedMove) -> Cards:
    """The player's move. `master` is not asked, since pricing has just found its choice."""
    view, moves, logits = view_of(game), move_space(), move_space()
    found = evaluate(view, network, moves, logits, 0)
    if found == 1:
        evaluate(view, network, moves, logits, 1)
    best = place_of_least(logits, found)
    row.move = moves[best] if is_master else ask_player(game)
    if is_legal_move(game, row.move):  # Otherwise playing it stops the run.
        row.loss_chance = loss_share_of(_logit_of(view, network, row.move, moves, logits, found))
        row.cost = row.loss_chance - loss_share_of(logits[best])
    return row.move


@inlined
def _logit_of(
    view: View, network: Pointer, move: Cards, moves: Pointer, logits: Pointer, found: int
) -> int:
    for place in range(found):
        if moves[place] == move:
            return int(logits[place])
    other, logit = move_space(), move_space()
    other[0] = move
    evaluate(view, network, other, logit, 1)
    return int(logit[0])
