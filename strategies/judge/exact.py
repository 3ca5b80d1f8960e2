"""Advice in an ending where nothing is hidden."""

from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from simulator.game.cards import Cards, deck_of
from simulator.game.positions import determinize, play_move
from simulator.game.state import UNFINISHED, GameState, Position
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable, kernel
from simulator.native.records import Array, copy_of
from simulator.players.course import after
from simulator.stats.intervals import Estimate
from strategies.judge.choices import Chances, Choice, searched_choice
from strategies.judge.sampled import Sampler
from strategies.network.evaluation import best_move
from strategies.network.layers import network_in
from strategies.network.master import shipped_network
from strategies.solver.endings import DRAWS, WINS, Solver, has_two_sides, new_solver, rival_of
from strategies.solver.proofs import NO_MOVE, UNPROVEN, proven_with_first, result_from

# For `advise`; for hints and reviews, which must agree; and for a first look at one move.
NODES, HINT_NODES, QUICK_NODES = 6_000_000, 1_200_000, 100_000
FIRST_NODES_A_MOVE = 4000
LONGEST_LINE = 60

_POSITION = Position.dtype()


class LineMove(NamedTuple):
    is_yours: bool
    phase: int
    move: Cards
    unbeaten: Cards  # Before the move.


def solved(game: GameState, choices: list[Choice], sampler: Sampler, nodes: int) -> list[Chances]:
    """Best first. There is nothing to sample, so a move that stays unproven is played out once.

    The searched choice goes first among equals, and among the guesses, which it makes far better.
    """
    searched = searched_choice(game)
    results = _results(game, sorted(choices, key=searched.__ne__), nodes)
    judged = [_exact(View(game), *each) for each in results.items() if each[1] != UNPROVEN]
    if unproven := [choice for choice, result in results.items() if result == UNPROVEN]:
        judged += map(_as_a_guess, sampler.chances(unproven, range(1)))
    best_guess = min((each.loss.value for each in judged if each.rollouts), default=0.0)

    def badness(each: Chances) -> tuple[float, float, bool]:
        loss = best_guess if each.rollouts and each.choice == searched else each.loss.value
        # Where the values tie, a proof of winning beats a guess, and a guess a proof of losing.
        return loss, each.loss.low + each.loss.high, each.choice != searched

    judged.sort(key=badness)
    best = judged[0].loss
    return [
        replace(each, is_tied=each.loss == best or each.loss.low < best.high) for each in judged
    ]


def is_quickly_cleared(game: GameState, choice: Choice) -> bool:
    """Whether a choice is proven to win, or is the searched one and too hard to prove."""
    result = _results(game, [choice], QUICK_NODES)[choice]
    return result == WINS or (result == UNPROVEN and choice == searched_choice(game))


def _results(game: GameState, choices: list[Choice], nodes: int) -> dict[Choice, int]:
    results = np.full(len(choices), UNPROVEN)
    _solve(game, GameState.array(1), np.array(choices), nodes, results)
    return dict(zip(choices, results.tolist(), strict=True))


def line_after(seen: GameState, first: Choice) -> list[LineMove]:
    """How a proven choice goes on. An opponent who has no saving move plays as `master` would."""
    game, you, steps = copy_of(seen), seen.turn, list[LineMove]()
    network, due = shipped_network(game.setup), first.moves_in(game)
    game.shown = deck_of(int(game.setup.deck_size))
    while game.end == UNFINISHED and len(steps) < LONGEST_LINE:
        move = due.pop(0) if due else _next_in_line(game, network, game.turn == you)
        if move == NO_MOVE:
            break
        steps.append(LineMove(bool(game.turn == you), int(game.phase), move, int(game.lead)))
        game = cast(GameState, after(game, move))
    return steps


@kernel
def _next_in_line(game: GameState, network: Array, must_be_proven: bool) -> Cards:
    choice = best_move(view_of(game), network_in(network))
    proven = proven_with_first(view_of(game), choice, NODES if must_be_proven else NODES // 20)
    return proven if must_be_proven or proven != NO_MOVE else choice


def _as_a_guess(played: Chances) -> Chances:
    figures = (played.win, played.draw, played.fool, played.loss)
    win, draw, fool, loss = (Estimate(each.value, 0.0, 1.0) for each in figures)
    return Chances(played.choice, win, draw, fool, loss, played.rollouts)


def _exact(view: View, choice: Choice, result: int) -> Chances:
    is_first_out = result == WINS and has_two_sides(view)
    facts = (is_first_out, result == DRAWS, result < DRAWS, (1 - result) / 2)
    win, draw, fool, loss = (Estimate(*[float(fact)] * 3) for fact in facts)
    return Chances(choice, win, draw, fool, loss, 0)


@kernel
def _solve(seen: GameState, games: Array, moves: Array, nodes: int, results: Array) -> None:
    """The moves take turns, with growing shares of the nodes, so that a hard one starves none."""
    view, solver = view_of(seen), new_solver(nodes)
    allowance, share, left_open = solver[3], FIRST_NODES_A_MOVE, len(moves)
    while nodes > 0 and left_open:
        for place in range(len(moves)):
            if results[place] == UNPROVEN and nodes > 0:
                allowance[0] = granted = nodes if left_open == 1 else min(share, nodes)
                results[place] = _result_of(view, games, moves[place, 0], moves[place, 1], solver)
                left_open -= results[place] != UNPROVEN
                nodes -= max(1, granted - allowance[0])
        share = min(8 * share, max(nodes, 1))


@compilable
def _result_of(view: View, games: Array, phase: int, move: Cards, solver: Solver) -> int:
    determinize(view, games[0], 0)
    games[0].phase = phase
    play_move(games[0], move)
    return result_from(
        games[0], np.empty(1, _POSITION), view.seat, rival_of(view, view.seat), solver
    )
