"""The one analysis of a position behind advice, hints and reviews.

An ending in which nothing is hidden goes to the solver, and anything else to a race of rollouts.
A move is a mistake only if that same analysis rules it out, so the advised move never is one.
"""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import NamedTuple

from simulator.game.state import DEFEND, GameState
from simulator.game.view import View
from simulator.stats.intervals import Estimate
from strategies.judge.choices import (
    Chances,
    Choice,
    before_declining,
    has_declined_to_pass,
    legal_choices,
    logits_of,
    loss_chance,
    masters_choices,
    taking,
)
from strategies.judge.exact import (
    HINT_NODES,
    NODES,
    LineMove,
    is_quickly_cleared,
    line_after,
    solved,
)
from strategies.judge.sampled import Sampler
from strategies.solver.endings import hides_nothing

CANDIDATES = 24
OWN_CANDIDATES = 12  # From the moves that master weighs in play.

WORTH_TELLING = 0.03  # A smaller cost is no mistake.
WORTH_EXAMINING = 0.02  # By the network's price, which only screens moves.
GLANCE_SHARE = 0.05  # Of the race's rollouts, for one point of a game's chart.
CONFIRMING_SHARE = 0.06  # The deals that confirm a mistake, as a share of the race's rollouts.


@dataclass(frozen=True)
class Advice:
    ranked: list[Chances]  # Best first.
    legal_moves: int
    candidates: int  # The moves that were tried in earnest.
    line: list[LineMove]  # In an ending that the best move is proven to win or draw.


class Ruling(NamedTuple):
    """Why a choice is a mistake."""

    better: Choice
    cost: Estimate  # The loss share that the better choice would save.
    is_proven: bool


def advice(game: GameState, seed: int, wants_all: bool, threads: Executor) -> Advice:
    ranked, legal = _analysis(game, seed, threads, NODES, wants_all), len(legal_choices(game))
    asked, best = before_declining(game), ranked[0]
    has_line = not best.rollouts and not best.fool.value
    line = line_after(asked, best.choice) if has_line else []
    if has_declined_to_pass(game):
        line = line[1:]  # Its first step, the declining, is already made.
    return Advice(
        ranked, legal, legal if hides_nothing(View(game)) else min(legal, CANDIDATES), line
    )


def hint(game: GameState, seed: int, threads: Executor) -> list[Chances]:
    """The analysis of `advice`, which here gives up sooner on proving a large ending."""
    return _analysis(game, seed, threads, HINT_NODES, wants_all=False)


def chance_of_losing(game: GameState, good: Choice | None, seed: int, threads: Executor) -> float:
    """The loss share with good play. If a `good` choice is known, a few rollouts of it will do."""
    if good is not None and not hides_nothing(View(game)):
        sampler = Sampler(game, seed, threads)
        deals = range(round(sampler.rollouts * GLANCE_SHARE))
        return sampler.chances([good], deals)[0].loss.value
    best = hint(game, seed, threads)[0]
    is_a_guess = hides_nothing(View(game)) and best.rollouts  # One game, which is won or lost.
    return loss_chance(game, masters_choices(game)) if is_a_guess else best.loss.value


def _analysis(
    game: GameState, seed: int, threads: Executor, nodes: int, wants_all: bool
) -> list[Chances]:
    """A defender who has declined to pass on gets the defences from the analysis of that offer."""
    asked = before_declining(game)
    sampler, moves = Sampler(asked, seed, threads), legal_choices(asked)
    if hides_nothing(View(asked)):
        ranked = solved(asked, moves, sampler, nodes)
    else:
        candidates = _candidates(asked, moves)
        others = [each for each in moves if each not in candidates] if wants_all else []
        ranked = sampler.ranked(candidates, others)
    if asked is game:
        return ranked
    best, *rest = (each for each in ranked if each.choice.phase == DEFEND)
    return [replace(best, is_tied=True), *rest]


def _candidates(game: GameState, legal: list[Choice]) -> list[Choice]:
    """The most promising choices. Taking is always among a defender's."""
    masters, of_all = (
        sorted(choices, key=logits_of(game, choices).__getitem__)
        for choices in (masters_choices(game), legal)
    )
    return [*dict.fromkeys([*taking(game), *masters[:OWN_CANDIDATES], *of_all])][:CANDIDATES]


def ruling_on(game: GameState, choice: Choice, seed: int, threads: Executor) -> Ruling | None:
    """None unless the choice, which is one of `legal_choices`, is a mistake."""
    sampler = Sampler(game, seed, threads)
    return (_by_proof if hides_nothing(View(game)) else _by_rollouts)(game, choice, sampler)


def _rivals_of(choice: Choice, ranked: list[Chances]) -> list[Chances]:
    """A defence is held against other defences alone, unless it was wrong not to pass on."""
    defences = [each for each in ranked if each.choice.phase == DEFEND]
    was_right_to_decline = choice.phase == DEFEND and any(each.is_tied for each in defences)
    return defences if was_right_to_decline else ranked


def _by_proof(game: GameState, choice: Choice, sampler: Sampler) -> Ruling | None:
    if is_quickly_cleared(game, choice):
        return None
    ranked = solved(game, legal_choices(game), sampler, HINT_NODES)
    proven = [each for each in _rivals_of(choice, ranked) if not each.rollouts]
    played = next((each for each in proven if each.choice == choice), None)
    if played is None or played.loss.value == proven[0].loss.value:
        return None
    return Ruling(proven[0].choice, played.loss.less(proven[0].loss), is_proven=True)


def _by_rollouts(game: GameState, choice: Choice, sampler: Sampler) -> Ruling | None:
    price = loss_chance(game, [choice]) - loss_chance(game, masters_choices(game))
    if price < WORTH_EXAMINING or (better := _leader_over(choice, game, sampler)) is None:
        return None
    # The race may have flattered its leader, so the cost is measured on deals that it never saw.
    deals = range(sampler.rollouts, round(sampler.rollouts * (1 + CONFIRMING_SHARE)))
    best, other = sampler.chances([better, choice], deals)
    cost = other.loss.less(best.loss).within(-1, 1)
    is_confirmed = other.choice == choice and not other.is_tied and cost.value >= WORTH_TELLING
    return Ruling(better, cost, is_proven=False) if is_confirmed else None


def _leader_over(choice: Choice, game: GameState, sampler: Sampler) -> Choice | None:
    """The race's leader when the choice drops out. The race is run no further than is needed."""
    for number, ranked in enumerate(sampler.rounds(_candidates(game, legal_choices(game)))):
        played = next((each for each in ranked if each.choice == choice), None)
        if played is None or not played.is_tied:
            return _rivals_of(choice, ranked)[0].choice
        # The first round is too noisy to clear a move.
        if number > 0 and played.loss.value - ranked[0].loss.value < WORTH_TELLING:
            break
    return None
