"""The games of a run, bout by bout."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from durak.games.reviews import mistakes_in
from durak.inputs.reading_options import as_asked
from durak.questions.public import question
from durak.questions.replay.options import ReplayOptions
from durak.questions.seating import Seating
from durak.runs.learned import warn_if_far_from_home
from durak.runs.repeatability import Originals, unrepeatable_players
from reports.render.progress import progress
from reports.render.terminal import print_remark
from simulator.batch.experiment import Experiment
from simulator.batch.runner import GAMES_KEPT
from simulator.batch.workers import interruptibly, local_threads, usable_cores
from simulator.errors import unknown
from simulator.files import whole_number
from simulator.game.state import LOSS_UNIT
from simulator.game.view import View
from simulator.players.course import Course, replay_deal
from simulator.players.course_json import Json, Mark, as_json, view_as_json
from simulator.players.stepping import compile_turns

FOOL_SEARCH_DEALS = 100_000
FOOL_SEARCH_STEP = 64
MOST_REVIEWED = 5000  # Moves of one game.


class ShownGame(NamedTuple):
    course: Course
    marks: dict[int, Mark]
    viewer: int | None  # The seat whose views are shown.

    def as_json(self) -> Json:
        course = self.course
        asked = map(course.position, range(len(course.moves) + bool(course.fault)))
        views = [view_as_json(View(game)) for game in asked if game.turn == self.viewer]
        extras = {"fault": course.fault and str(course.fault), "views": views}
        return as_json(course, self.marks) | {key: each for key, each in extras.items() if each}


@question(ReplayOptions)
def replay(asked: ReplayOptions) -> list[dict[str, Any]]:
    """The games of a run, each as `durak replay --format json` prints it."""
    return [each.as_json() for each in replayed(asked)]


def replayed(asked: ReplayOptions) -> Iterator[ShownGame]:
    """A strategy's fault is raised after the game that it stopped."""
    seating, fool = Seating.of(asked), asked.fool
    setting = seating.grid(asked).only_setting("replay")
    experiment = seating.experiment(setting, lambda _: {}, asked.seed_in_use)
    experiment = replace(experiment, players=as_asked(experiment.players, asked))
    warn_if_far_from_home(experiment.players, [setting])
    seat = None if asked.view is None else whole_number(asked.view, "--view", 1, setting.players)
    deals = range(1, FOOL_SEARCH_DEALS + 1) if fool and "deal" not in asked.given else asked.deal
    most = asked.games or (3 if fool else None)
    found: Iterator[tuple[int, int]]
    if fool is None:
        found = ((number, arm) for number in deals for arm in range(len(experiment.arms)))
    else:
        found = _lost_games(experiment, deals, _strategy_number(fool, seating))

    with progress(asked.quiet, asked.no_compile):
        interruptibly(experiment.decisions)
        interruptibly(compile_turns)
    shown, began = 0, time.perf_counter()
    first_games: dict[tuple[int, int], object] = {}
    for number, arm in islice(found, most):
        shown += 1
        game = interruptibly(partial(_course, experiment, number, arm))
        if shown <= GAMES_KEPT:
            first_games[number, arm] = game.moves
        yield ShownGame(game, interruptibly(partial(_marks, game)) if asked.review else {}, seat)
        if game.fault:
            raise game.fault
    if not shown:
        print_remark(f"{fool} was never the fool in deals {deals[0]:,} to {deals[-1]:,}.")
    else:
        seconds = time.perf_counter() - began
        originals = Originals(experiment, first_games, _moves_again)
        unrepeatable_players([originals], seconds, seconds / shown)


def _course(experiment: Experiment, deal: int, arm: int) -> Course:
    rules, lineup = experiment.arms[arm].rules, experiment.lineups(deal)[arm]
    return replay_deal(rules, experiment.deck, lineup, experiment.seed, deal)


def _moves_again(experiment: Experiment, deal_and_arm: tuple[int, int]) -> object:
    return _course(experiment, *deal_and_arm).moves


def _marks(course: Course) -> dict[int, Mark]:
    turns = range(min(len(course.moves), MOST_REVIEWED))
    with local_threads(usable_cores()) as workers:
        mistakes = mistakes_in(course, turns, course.seed, workers.executor)
        return {m.turn: Mark(m.better, round(m.cost.value, 4), m.is_proven) for m in mistakes}


def _strategy_number(name: str, seating: Seating) -> int:
    for number, player in enumerate(seating.players):
        if name.strip().lower() in (player.label.lower(), player.spec.lower()):
            return number
    raise unknown("--fool strategy", name, (player.label for player in seating.players))


def _lost_games(experiment: Experiment, deals: range, strategy: int) -> Iterator[tuple[int, int]]:
    """The deal and arm of each game in which the strategy is the fool."""
    for start in deals[::FOOL_SEARCH_STEP]:
        step = range(start, min(start + FOOL_SEARCH_STEP, deals.stop))
        outcomes = interruptibly(partial(next, experiment.blocks(step))).outcomes
        is_fool = outcomes["losses"] == LOSS_UNIT
        lost = (is_fool & (outcomes["lineup"] == strategy)).any(axis=-1)
        yield from ((start + int(row), int(arm)) for row, arm in np.argwhere(lost))
