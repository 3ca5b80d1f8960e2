"""The games of a run, bout by bout."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from reports.inputs.options import ReplayOptions
from reports.inputs.seating import Seating
from reports.render.progress import progress
from reports.render.terminal import print_output, print_remark
from reports.runs.learned import warn_if_far_from_home
from reports.runs.plain_python import as_asked, warn_if_unrepeatable
from reports.text.games import Seen, narrate, seen
from simulator.batch.experiment import Experiment
from simulator.batch.workers import interruptibly
from simulator.errors import unknown
from simulator.files import whole_number
from simulator.game.view import View
from simulator.players.transcript import Transcript, compile_replay, replay_deal

FOOL_SEARCH_DEALS = 100_000
FOOL_SEARCH_STEP = 64


def replay(asked: ReplayOptions) -> None:
    """Print the games. A strategy's fault is raised after the bouts that led to it."""
    seating, fool, format = Seating.of(asked), asked.fool, asked.format
    setting = seating.grid(asked).only_setting("replay")
    experiment = seating.experiment(setting, lambda _: {}, asked.seed_in_use)
    experiment = replace(experiment, strategies=as_asked(experiment.strategies, asked))
    warn_if_far_from_home(experiment.strategies, [setting])
    seat = None if asked.view is None else whole_number(asked.view, "--view", 1, setting.players)
    deals = range(1, FOOL_SEARCH_DEALS + 1) if fool and "deal" not in asked.given else asked.deal
    most = asked.games or (3 if fool else None)
    found: Iterator[tuple[int, int]]
    if fool is None:
        found = ((number, arm) for number in deals for arm in range(len(experiment.arms)))
    else:
        found = _lost_games(experiment, deals, _strategy_number(fool, seating))

    with progress(asked.quiet, asked.no_compile):
        interruptibly(
            lambda: [player.decisions(experiment.is_open) for player in experiment.strategies]
        )
        interruptibly(partial(compile_replay, experiment.is_open))
    shown = 0
    for shown, (number, arm) in enumerate(islice(found, most), 1):
        game, views = interruptibly(partial(_transcript, experiment, number, arm, seat))
        if format == "json":
            text = _json_line(game, views)
        else:
            text = narrate(game, views) if shown == 1 else f"\n{narrate(game, views)}"
        if not print_output(text, format):
            return
        if game.fault:
            raise game.fault
    if not shown:
        print_remark(f"{fool} was never the fool in deals {deals[0]:,} to {deals[-1]:,}.")
    else:
        warn_if_unrepeatable([(experiment, range(deals.start, number + 1))])


def _transcript(
    experiment: Experiment, deal: int, arm: int, seat: int | None
) -> tuple[Transcript, list[Seen]]:
    rules, lineup = experiment.arms[arm].rules, experiment.lineups(deal)[arm]
    views: list[Seen] = []

    def watch(view: View) -> None:
        if view.seat == seat:
            views.append(seen(view))

    return replay_deal(rules, experiment.deck, lineup, experiment.seed, deal, watch), views


def _strategy_number(name: str, seating: Seating) -> int:
    for number, player in enumerate(seating.strategies):
        if name.strip().lower() in (player.label.lower(), player.spec.lower()):
            return number
    raise unknown("--fool strategy", name, (player.label for player in seating.strategies))


def _lost_games(experiment: Experiment, deals: range, strategy: int) -> Iterator[tuple[int, int]]:
    """The deal and arm of each game in which the strategy is the fool."""
    for start in deals[::FOOL_SEARCH_STEP]:
        step = range(start, min(start + FOOL_SEARCH_STEP, deals.stop))
        outcomes = interruptibly(partial(next, experiment.blocks(step))).outcomes
        is_fool = outcomes["half_places"] == 2 * experiment.players
        lost = (is_fool & (outcomes["lineup"] == strategy)).any(axis=-1)
        yield from ((start + int(row), int(arm)) for row, arm in np.argwhere(lost))


def _json_line(game: Transcript, views: list[Seen]) -> str:
    extras = {"fault": game.fault and str(game.fault), "views": [view.facts for view in views]}
    record = {key: value for key, value in vars(game).items() if key not in extras}
    return json.dumps(record | {key: value for key, value in extras.items() if value}) + "\n"
