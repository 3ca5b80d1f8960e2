"""What a move costs: the loss share that `master` expects after it, less that after its own."""

from typing import Annotated

import numpy as np

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.legality import is_legal_move
from simulator.game.positions import play_move
from simulator.game.state import DECISIONS, UNFINISHED, GameState
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from simulator.players.roster import ask_player, seat_player
from strategies.network.evaluation import best_move, evaluate, move_space
from strategies.network.inputs import STAGES
from strategies.network.layers import loss_share_of, network_in
from strategies.network.measures import stage_of

# How a move differs from the better one.
HOLDS_BACK, ACTS, TOO_FEW, TOO_MANY, SPENDS_TRUMPS, OTHER_CARDS = range(FAULTS := 6)


class Reviewed(Record):
    """One game of the strategy under review, with its worst move."""

    costs: Annotated[Array, np.float64, len(DECISIONS), STAGES, FAULTS]
    decisions: Annotated[Array, np.int64, len(DECISIONS), STAGES]
    loss: Annotated[float, np.float64]
    worst_cost: Annotated[float, np.float64]
    worst_turn: int  # Counting every seat's decisions, from 0.


@compilable
def _price(view: View, network: Pointer, move: Cards) -> tuple[Cards, float]:
    moves, logits = move_space(), move_space()
    better = best_move(view, network)
    if better == move:
        return better, 0.0
    moves[0], moves[1] = better, move
    evaluate(view, network, moves, logits, 2)
    return better, max(0.0, loss_share_of(logits[1]) - loss_share_of(logits[0]))


@kernel
def price(game: GameState, network: Array, move: Cards) -> tuple[Cards, float]:
    """`master`'s own move, and the cost of this legal one."""
    return _price(view_of(game), network_in(network), move)


@inlined
def _fault(view: View, move: Cards, better: Cards) -> int:
    if move == NOTHING or better == NOTHING:
        return HOLDS_BACK if move == NOTHING else ACTS
    if count(move) != count(better):
        return TOO_FEW if count(move) < count(better) else TOO_MANY
    return SPENDS_TRUMPS if count(move & view.trumps) > count(better & view.trumps) else OTHER_CARDS


@inlined
def _note(view: View, network: Pointer, move: Cards, turn: int, notes: Reviewed) -> None:
    better, cost = _price(view, network, move)
    stage = stage_of(view)
    notes.decisions[phase_of(view), stage] += 1
    notes.costs[phase_of(view), stage, _fault(view, move, better)] += cost
    if cost > notes.worst_cost:
        notes.worst_cost, notes.worst_turn = cost, turn


@kernel
def review_deals(
    game: GameState, roster: Array, network: Array, seed: int, first_deal: int, games: Array
) -> None:
    """Player 0 takes each seat in turn among copies of player 1, into `games[deal, seat - 1]`."""
    view, players = view_of(game), games.shape[1]
    for row in range(len(games)):
        shuffle(game, seed, first_deal + row)
        for own in range(1, players + 1):
            for seat in range(1, players + 1):
                seat_player(game, seat, int(seat != own), roster[int(seat != own)])
            deal_hands(game)
            turn = 0
            while game.end == UNFINISHED:
                move = ask_player(game)
                if game.turn == own and is_legal_move(game, move):
                    _note(view, network_in(network), move, turn, games[row, own - 1])
                play_move(game, move)
                turn += 1
            games[row, own - 1].loss = view.loss_share(own)
