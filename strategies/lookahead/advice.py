"""The chances of every move in a position."""

from dataclasses import dataclass

import numpy as np

from simulator.batch.tally import LOSS_UNIT
from simulator.game.cards import Cards
from simulator.game.chance import deal_key
from simulator.game.defences import list_moves
from simulator.game.positions import Snapshot, copy_position, imagine
from simulator.game.state import FOOL, Game
from simulator.game.view import View, view_of
from simulator.native.compiling import kernel
from simulator.native.records import Array
from simulator.stats.intervals import Estimate, RatioSums, proportion
from strategies.lookahead.rollouts import EVERY_SEAT, loss_of, move_forces, play_to_the_end
from strategies.lookahead.solver import DRAWS, UNKNOWN, WINS, YES, is_solvable, new_solver

# Efforts are counted rather than timed, so that a seed gives the same advice anywhere.
NODES = 3_000_000
ROLLOUT_CARDS = 4_000_000  # Rollouts times the cards still in play.
FINALISTS = 8
MOST_MOVES = 50_000

_WIN, _DRAW, _FOOL, _LOSS = range(4)


@dataclass(frozen=True)
class Chances:
    move: Cards
    win: Estimate
    draw: Estimate  # Sharing last place, in a draw or a stall.
    fool: Estimate
    loss_share: float
    rollouts: int  # None were needed if the result is exact.


def chances(game: Game, seed: int) -> list[Chances]:
    """Every legal move, best first."""
    view, games = View(game), Game.array(1)
    moves = _legal_moves(game)
    if is_solvable(view):
        results = np.zeros(len(moves), np.int64)
        if _solve(game, games, moves, NODES, results):
            return _ranked(
                [_exact(view, *each) for each in zip(moves, results.tolist(), strict=True)]
            )
    in_play = view.stock_size + sum(view.cards_held(seat + 1) for seat in range(view.players))
    half = ROLLOUT_CARDS // max(in_play, 10) // 2
    ranked = _sampled(game, games, moves, seed, range(max(1, half // len(moves))))
    # The finalists are measured afresh, so that the luck that chose them does not flatter them.
    finalists = np.array([each.move for each in ranked[:FINALISTS]])
    deals = range(half, half + half // len(finalists))
    return _sampled(game, games, finalists, seed, deals) + ranked[FINALISTS:]


def _ranked(judged: list[Chances]) -> list[Chances]:
    return sorted(judged, key=lambda each: (each.loss_share, -each.win.value))


def _exact(view: View, move: Cards, result: int) -> Chances:
    is_first_out = result == WINS and view.players == 2
    facts = (is_first_out, result == DRAWS, result < DRAWS)
    win, draw, fool = (Estimate(*[float(fact)] * 3) for fact in facts)
    return Chances(int(move), win, draw, fool, (1 - result) / 2, 0)


def _sampled(game: Game, games: Array, moves: Array, seed: int, deals: range) -> list[Chances]:
    counts, total = np.zeros((len(moves), _LOSS + 1), np.int64), len(deals)
    _roll_out(game, games, Snapshot.blank(), moves, seed, deals.start, deals.stop, counts)
    judged = []
    for move, (*events, loss) in zip(moves.tolist(), counts.tolist(), strict=True):
        win, draw, fool = (proportion(RatioSums(n, total, n, total, n)) for n in events)
        judged.append(Chances(move, win, draw, fool, loss / total / LOSS_UNIT, total))
    return _ranked(judged)


@kernel
def _legal_moves(game: Game) -> Array:
    return list_moves(view_of(game), MOST_MOVES)


@kernel
def _solve(seen: Game, games: Array, moves: Array, nodes: int, results: Array) -> bool:
    view, solver = view_of(seen), new_solver(nodes)
    for place, move in enumerate(moves):
        results[place] = DRAWS - 1
        for goal in (DRAWS, WINS):
            answer = move_forces(view, games, move, goal, solver)
            if answer == UNKNOWN:
                return False
            if answer != YES:
                break
            results[place] = goal
    return True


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
        imagine(view, game, deal_key(seed, deal))
        copy_position(game, start)
        for place, move in enumerate(moves):
            play_to_the_end(game, start, move, EVERY_SEAT)
            loss = loss_of(game, view.seat)
            counts[place, _WIN] += game.half_places[view.seat] == 2
            counts[place, _FOOL if game.end == FOOL else _DRAW] += loss > 0
            counts[place, _LOSS] += loss
