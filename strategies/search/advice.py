"""The chances of every move in a position."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from simulator.batch.tally import LOSS_UNIT
from simulator.game.cards import NOTHING, Cards
from simulator.game.move_lists import list_moves
from simulator.game.positions import Snapshot, copy_position, determinize
from simulator.game.rng import deal_key
from simulator.game.state import DEFEND, FOOL, PASS_ON, Game
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, kernel
from simulator.native.records import Array
from simulator.stats.intervals import Estimate, RatioSums, proportion
from strategies.search.rollouts import (
    AFTER_DECLINING,
    EVERY_SEAT,
    loss_of,
    move_forces,
    play_to_the_end,
)
from strategies.solver.endings import DRAWS, LOSES, NO, WINS, YES, Solver, is_solvable, new_solver

# Efforts are counted rather than timed, so that a seed gives the same advice anywhere.
NODES = 6_000_000
FIRST_NODES_A_MOVE = 4000
ROLLOUT_CARDS = 4_000_000  # Rollouts times the cards still in play.
FINALISTS = 8
MOST_MOVES = 50_000

_WIN, _DRAW, _FOOL, _LOSS, _LOSS_SQUARED = range(5)
_UNPROVEN = WINS + 1


@dataclass(frozen=True)
class Chances:
    move: Cards
    win: Estimate
    draw: Estimate  # Sharing last place, in a draw or a stall.
    fool: Estimate
    loss: Estimate
    rollouts: int  # None were needed if the result is exact.

    @property
    def cards(self) -> Cards:
        return self.move & ~AFTER_DECLINING

    def phase(self, view: View) -> int:
        return DEFEND if self.move & AFTER_DECLINING else phase_of(view)


def chances(game: Game, seed: int) -> list[Chances]:
    """Every legal move, best first."""
    view, games = View(game), Game.array(1)
    moves = _legal_moves(game)
    if game.phase == PASS_ON:  # To a player, passing, beating and taking are one choice.
        declined = cast(Any, game).copy()
        declined.phase = DEFEND
        moves = np.concatenate([moves[moves != NOTHING], _legal_moves(declined) | AFTER_DECLINING])
    if is_solvable(view):
        return _solved(game, games, moves)
    in_play = view.stock_size + sum(view.cards_held(seat + 1) for seat in range(view.players))
    half = ROLLOUT_CARDS // max(in_play, 10) // 2
    ranked = _sampled(game, games, moves, seed, range(max(1, half // len(moves))))
    # The finalists are measured afresh, so that the luck that chose them does not flatter them.
    finalists = np.array([each.move for each in ranked[:FINALISTS]])
    deals = range(half, half + half // len(finalists))
    return _sampled(game, games, finalists, seed, deals) + ranked[FINALISTS:]


def _ranked(judged: list[Chances]) -> list[Chances]:
    return sorted(judged, key=lambda each: (each.loss.value, -each.win.value))


def _solved(game: Game, games: Array, moves: Array) -> list[Chances]:
    """Nothing is hidden, so there is nothing to sample: an unproven move is played out once."""
    results = np.full(len(moves), _UNPROVEN)
    _solve(game, games, moves, NODES, results)
    is_open = results == _UNPROVEN
    proven = zip(moves[~is_open], results[~is_open].tolist(), strict=True)
    judged = [_exact(View(game), *each) for each in proven]
    if is_open.any():
        judged += map(_as_a_guess, _sampled(game, games, moves[is_open], 0, range(1)))
    # Where the values tie, a proof of winning beats a guess, and a guess a proof of losing.
    return sorted(judged, key=lambda each: (each.loss.value, each.loss.low + each.loss.high))


def _as_a_guess(played: Chances) -> Chances:
    figures = (played.win, played.draw, played.fool, played.loss)
    win, draw, fool, loss = (Estimate(each.value, 0.0, 1.0) for each in figures)
    return Chances(played.move, win, draw, fool, loss, played.rollouts)


def _exact(view: View, move: Cards, result: int) -> Chances:
    is_first_out = result == WINS and view.players == 2
    facts = (is_first_out, result == DRAWS, result < DRAWS, (1 - result) / 2)
    win, draw, fool, loss = (Estimate(*[float(fact)] * 3) for fact in facts)
    return Chances(int(move), win, draw, fool, loss, 0)


def _sampled(game: Game, games: Array, moves: Array, seed: int, deals: range) -> list[Chances]:
    counts, total = np.zeros((len(moves), _LOSS_SQUARED + 1), np.int64), len(deals)
    _roll_out(game, games, Snapshot.blank(), moves, seed, deals.start, deals.stop, counts)
    judged = []
    for move, (*events, lost, squares) in zip(moves.tolist(), counts.tolist(), strict=True):
        win, draw, fool = (proportion(RatioSums(n, total, n, total, n)) for n in events)
        units = total * LOSS_UNIT
        loss = proportion(RatioSums(lost, units, squares, units * LOSS_UNIT, lost * LOSS_UNIT))
        judged.append(Chances(move, win, draw, fool, loss, total))
    return _ranked(judged)


@kernel
def _legal_moves(game: Game) -> Array:
    return list_moves(view_of(game), MOST_MOVES)


@kernel
def _solve(seen: Game, games: Array, moves: Array, nodes: int, results: Array) -> None:
    """The moves take turns, with growing shares of the nodes, so that a hard one starves none."""
    view, solver = view_of(seen), new_solver(nodes)
    allowance, share, left_open = solver[3], FIRST_NODES_A_MOVE, len(moves)
    while nodes > 0 and left_open:
        for place, move in enumerate(moves):
            if results[place] == _UNPROVEN and nodes > 0:
                allowance[0] = granted = nodes if left_open == 1 else min(share, nodes)
                results[place] = _result_of(view, games, move, solver)
                left_open -= results[place] != _UNPROVEN
                nodes -= max(1, granted - allowance[0])
        share *= 8


@compilable
def _result_of(view: View, games: Array, move: Cards, solver: Solver) -> int:
    result = LOSES
    for goal in (DRAWS, WINS):
        answer = move_forces(view, games, move, goal, solver)
        if answer != YES:
            return result if answer == NO else _UNPROVEN
        result = goal
    return result


@kernel
def _roll_out(
    seen: Game,
    games: Array,
    start: Snapshot,
    moves: Array,
    seed: int,
    first: int,
    stop: int,
    counts: Array,
) -> None:
    view, game = view_of(seen), games[0]
    for deal in range(first, stop):
        determinize(view, game, deal_key(seed, deal))
        copy_position(game, start)
        for place, move in enumerate(moves):
            play_to_the_end(game, start, move, EVERY_SEAT)
            loss = loss_of(game, view.seat)
            counts[place, _WIN] += game.half_places[view.seat] == 2
            counts[place, _FOOL if game.end == FOOL else _DRAW] += loss > 0
            counts[place, _LOSS] += loss
            counts[place, _LOSS_SQUARED] += loss * loss
