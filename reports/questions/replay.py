"""The games of a run, bout by bout."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import count, islice

import numpy as np

from reports.conduct import with_plain_plug_ins
from reports.game_words import Seen, narrate, seen
from reports.grid import Grid
from reports.options import (
    MAX_GAMES,
    Count,
    Names,
    Numbers,
    Variants,
    read_count,
    read_range,
    read_seed,
)
from reports.output.progress import progress
from reports.output.terminal import print_output, print_remark
from reports.seating import Seating
from simulator.batch.experiment import Experiment
from simulator.batch.workers import interruptibly
from simulator.errors import unknown
from simulator.files import whole_number
from simulator.game.transcript import Transcript, compile_replay, replay_deal
from simulator.game.view import View

FOOL_SEARCH_DEALS = 100_000
FOOL_SEARCH_STEP = 64


def replay(
    *,
    strategies: Names | None = None,
    lineup: Names | None = None,
    players: Numbers | None = None,
    deck: Numbers = 36,
    variant: Variants = "classic",
    deal: str | None = None,
    fool: str | None = None,
    games: Count | None = None,
    seed: int | str | None = None,
    format: str = "table",
    view: int | str | None = None,
    no_compile: bool = False,
    quiet: bool = False,
) -> None:
    """Print the games. A strategy's fault is raised after the bouts that led to it."""
    seating = Seating.read(strategies, lineup)
    grid = Grid.read(variant, deck, seating.player_counts(players, 2))
    table = grid.only_table("replay")
    experiment = seating.experiment(table, lambda _: {}, read_seed(seed))
    experiment = with_plain_plug_ins(experiment) if no_compile else experiment
    seat = None if view is None else whole_number(view, "--view", 1, table.players)
    every_deal = f"1-{FOOL_SEARCH_DEALS}" if fool else "1"
    deals = read_range(every_deal if deal is None else deal, "--deal", 1, MAX_GAMES)
    most = read_count(games, "--games") if games is not None else 3 if fool else None
    found: Iterator[tuple[int, int]]
    if fool is None:
        found = ((number, arm) for number in deals for arm in range(len(experiment.arms)))
    else:
        found = _lost_games(experiment, deals, _strategy_number(fool, seating))

    with progress({"quiet": quiet, "no_compile": no_compile}):
        interruptibly(lambda: [recipe.player() for recipe in experiment.strategies])
        interruptibly(compile_replay)
    shown = 0
    for shown, (number, arm) in enumerate(islice(found, most), 1):
        game, views = interruptibly(partial(_transcript, experiment, number, arm, seat))
        text = (
            _json_line(game, views)
            if format == "json"
            else "\n" * (shown > 1) + narrate(game, views)
        )
        if not print_output(text, format):
            return
        if game.fault:
            raise game.fault
    if not shown:
        print_remark(f"{fool} was never the fool in deals {deals[0]:,} to {deals[-1]:,}.")


def _transcript(
    experiment: Experiment, deal: int, arm: int, seat: int | None
) -> tuple[Transcript, list[Seen]]:
    rules, lineup = experiment.arms[arm].rules, experiment.lineups(deal)[arm]
    views: list[Seen] = []
    decisions = count()

    def watch(view: View) -> None:
        bout = next(decisions) // 2 + 1
        if view.seat == seat:
            views.append(seen(view, bout))

    return replay_deal(rules, experiment.deck, lineup, experiment.seed, deal, watch), views


def _strategy_number(name: str, seating: Seating) -> int:
    for number, entrant in enumerate(seating.strategies):
        if name.strip().lower() in (entrant.label.lower(), entrant.spec.lower()):
            return number
    raise unknown("--fool strategy", name, (entrant.label for entrant in seating.strategies))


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
