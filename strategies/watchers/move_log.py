"""Playing an experiment's games with every decision written down, and priced by `master`."""

from typing import Annotated, NamedTuple

import numpy as np

from simulator.batch.experiment import Experiment, Watcher
from simulator.batch.playing import Hooks
from simulator.game.cards import NOTHING, Cards
from simulator.game.legality import is_legal_move
from simulator.game.moves import can_beat, cheapest_cover
from simulator.game.state import DEFEND, SEAT_SLOTS, GameState
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from simulator.players.player import Player
from simulator.players.roster import ask_player
from strategies.code_key import watched_kernels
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


class _Log(NamedTuple):
    network: Array
    are_masters: Array  # By player.
    moves: Array
    size: int
    game_start: int  # The place of the current game's first move.


@inlined
def _log_move(game: GameState, log: _Log) -> tuple[Cards, _Log]:
    network, are_masters, moves, size, game_start = log
    if size == len(moves):
        moves = np.concatenate((moves, moves))
    _note_position(game, size - game_start + 1, moves[size])
    move = _priced_move(game, network_in(network), are_masters[game.lineup[game.turn]], moves[size])
    return move, _Log(network, are_masters, moves, size + 1, game_start)


@inlined
def _log_losses(game: GameState, log: _Log) -> _Log:
    for place in range(log.game_start, log.size):
        log.moves[place].loss = game.losses[log.moves[place].seat]
    return _Log(log.network, log.are_masters, log.moves, log.size, log.size)


class MoveLog(Watcher):
    """Finds a `LoggedMove` for each decision, in an experiment of one variant."""

    kernels = watched_kernels("move_log", Hooks(_log_move, _log_losses))

    def blank_notes(self, experiment: Experiment, deals: range) -> _Log:
        are_masters = np.array([_is_master(player) for player in experiment.players])
        moves = np.empty(USUAL_MOVES * len(deals) * len(experiment.arms), LoggedMove.dtype())
        return _Log(shipped_network(experiment.setting.setup), are_masters, moves, 0, 0)

    def found(self, experiment: Experiment, notes: _Log) -> Array:
        moves = notes.moves[: notes.size]
        if experiment.is_played_arm_by_arm:
            return moves[np.argsort(moves["deal"], kind="stable")]
        return moves


def _is_master(player: Player) -> bool:
    return player.is_learned and not player.file and not any(player.parameters.values())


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
