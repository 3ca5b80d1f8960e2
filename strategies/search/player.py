"""`search`: it looks ahead."""

from typing import Annotated, NamedTuple

import numpy as np

from simulator.game.cards import Cards
from simulator.game.move_lists import list_moves
from simulator.game.moves import TAKE
from simulator.game.positions import copy_position, determinize
from simulator.game.rng import derive
from simulator.game.state import DEFEND, LOSS_UNIT, GameState, Position
from simulator.game.view import View, phase_of, random_below
from simulator.native.compiling import compilable
from simulator.native.primitives import bit_length
from simulator.native.records import Array
from simulator.players.strategy import Between, BuiltIn
from strategies.builtin.expert.candidates import likely_defences
from strategies.builtin.expert.player import expert_move, expert_worth
from strategies.search.rollouts import EVERY_SEAT, play_to_the_end
from strategies.solver.endings import is_solvable
from strategies.solver.proofs import NO_MOVE, best_proven

MOST_MOVES = 512
CANDIDATES = 8
# How much worse, in losses over all its rollouts, expert's own choice may do and still be played.
TRUST_IN_EXPERT = 2.0

_GAME, _POSITION = GameState.dtype(), Position.dtype()

Switch = Annotated[int, Between(0, 1)]


class _Method(NamedTuple):
    rollouts: int
    expert_rollouts: bool
    shared_deals: bool
    halving: bool


@compilable
def decide_by_search(
    view: View,
    rollouts: Annotated[int, Between(0, 10**7)] = 1400,
    from_stock: Annotated[int, Between(0, 52)] = 8,
    nodes: Annotated[int, Between(0, 10**9)] = 100_000,
    expert_rollouts: Switch = 1,
    shared_deals: Switch = 1,
    halving: Switch = 1,
) -> Cards:
    if view.stock_size > from_stock:
        return expert_move(view)
    moves = _moves_by_promise(view)
    if len(moves) == 1:
        return int(moves[0])
    # A record doesn't keep its array alive, so the arrays are passed down from here.
    games, starts = np.zeros(1, _GAME), np.zeros(1, _POSITION)
    if nodes and is_solvable(view):
        proven = best_proven(view, games, moves, nodes)
        if proven != NO_MOVE:
            return proven
    method = _Method(rollouts, expert_rollouts != 0, shared_deals != 0, halving != 0)
    return _best_sampled(view, games, starts, moves[:CANDIDATES], method)


@compilable
def _moves_by_promise(view: View) -> Array:
    """The legal moves: expert's choice, and then the rest as it would rank them."""
    moves = list_moves(view, MOST_MOVES if view.stock_size else 16 * MOST_MOVES)
    choice = expert_move(view)
    worth = np.empty(len(moves))
    for place, move in enumerate(moves):
        worth[place] = expert_worth(view, move)
        if phase_of(view) == DEFEND and (move == TAKE or move in likely_defences(view)):
            worth[place] += 1e3
        if move == choice:
            worth[place] += 1e6
    _bring_forward(moves, worth, min(len(moves), 4 * CANDIDATES), len(moves))
    return moves


@compilable
def _bring_forward(moves: Array, worth: Array, wanted: int, among: int) -> None:
    """Sort the best few to the front. Of equals, the earlier stays ahead."""
    for place in range(wanted):
        best = place
        for other in range(place + 1, among):
            if worth[other] > worth[best]:
                best = other
        moves[place], moves[best] = moves[best], moves[place]
        worth[place], worth[best] = worth[best], worth[place]


@compilable
def _best_sampled(view: View, games: Array, starts: Array, moves: Array, method: _Method) -> Cards:
    """Successive halving: each round drops the worse half, and all rounds cost the same."""
    game, start, key = games[0], starts[0], random_below(view, 2**62)
    worth = np.zeros(len(moves))
    worth[0] = TRUST_IN_EXPERT * LOSS_UNIT
    left, deals = len(moves), 0
    rounds = bit_length(left - 1) if method.halving else 1
    for _ in range(rounds):
        for turn in range(method.rollouts // (rounds * left)):
            # Nothing says how well the others play, so they are experts on every other deal.
            experts = (1 << view.seat if turn % 2 else EVERY_SEAT) * method.expert_rollouts
            for place in range(left):
                if place == 0 or not method.shared_deals:
                    deals += 1
                    determinize(view, game, derive(key, deals))
                    copy_position(game, start)
                play_to_the_end(game, start, moves[place], experts)
                worth[place] -= game.losses[view.seat]
        _bring_forward(moves, worth, left, left)
        left = (left + 1) // 2
    return int(moves[0])


search = BuiltIn(
    "Plays like expert until the stock is down to from_stock cards. Then it imagines the hidden "
    "cards in keeping with all that it has seen, and plays its best few moves out, rollouts times "
    "in all. With two players and no stock it plays perfectly, if nodes positions are enough. "
    "It is thousands of times slower than the others.",
    lead=decide_by_search,
    defend=decide_by_search,
    throw_in=decide_by_search,
    pass_on=decide_by_search,
    gist="imagines the hidden cards and plays its moves out",
    colour="#56B4E9",
    marker="P",
    is_slow=True,
    is_in_defaults=False,
)
