"""The games of a run, bout by bout."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from durak.games.mistakes import kept, mistakes_in
from durak.inputs.options import ReplayOptions
from durak.inputs.seating import Seating
from durak.questions.public import question
from durak.runs.learned import warn_if_far_from_home
from durak.runs.plain_python import as_asked
from durak.runs.repeatability import Originals, unrepeatable_players
from reports.render.progress import progress
from reports.render.terminal import print_remark
from reports.text.games import Seen, seen
from simulator.batch.experiment import Experiment
from simulator.batch.runner import GAMES_KEPT
from simulator.batch.workers import interruptibly, local_threads, usable_cores
from simulator.errors import unknown
from simulator.files import whole_number
from simulator.game.notation import card_codes, cards_from_codes
from simulator.game.state import LOSS_UNIT
from simulator.game.view import View
from simulator.players.transcript import Transcript, compile_replay, replay_deal

FOOL_SEARCH_DEALS = 100_000
FOOL_SEARCH_STEP = 64
MOST_REVIEWED = 5000  # Moves of one game.


@question(ReplayOptions)
def replay(asked: ReplayOptions) -> list[dict[str, Any]]:
    """The games of a run, each as `durak replay --format json` prints it."""
    return [as_data(*each) for each in replayed(asked)]


def replayed(asked: ReplayOptions) -> Iterator[tuple[Transcript, list[Seen]]]:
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
        interruptibly(compile_replay)
    shown, began = 0, time.perf_counter()
    first_games: dict[tuple[int, int], object] = {}
    for number, arm in islice(found, most):
        shown += 1
        game, views = interruptibly(
            partial(_transcript, experiment, number, arm, seat, asked.review)
        )
        if shown <= GAMES_KEPT:
            first_games[number, arm] = _moves_of(game)
        yield game, views
        if game.fault:
            raise game.fault
    if not shown:
        print_remark(f"{fool} was never the fool in deals {deals[0]:,} to {deals[-1]:,}.")
    else:
        seconds = time.perf_counter() - began
        originals = Originals(experiment, first_games, _game_again)
        unrepeatable_players([originals], seconds, seconds / shown)


def _moves_of(game: Transcript) -> object:
    return [move["cards"] for bout in game.bouts for move in bout["moves"]]


def _game_again(experiment: Experiment, deal_and_arm: tuple[int, int]) -> object:
    return _moves_of(_transcript(experiment, *deal_and_arm, None, False)[0])


def _transcript(
    experiment: Experiment, deal: int, arm: int, seat: int | None, is_reviewed: bool
) -> tuple[Transcript, list[Seen]]:
    rules, lineup = experiment.arms[arm].rules, experiment.lineups(deal)[arm]
    views, positions = list[Seen](), list[View]()

    def watch(view: View) -> None:
        if view.seat == seat:
            views.append(seen(view))
        if is_reviewed and len(positions) < MOST_REVIEWED:
            positions.append(kept(view))

    game = replay_deal(rules, experiment.deck, lineup, experiment.seed, deal, watch)
    if is_reviewed:
        _mark_mistakes(game, positions)
    return game, views


def _mark_mistakes(game: Transcript, positions: list[View]) -> None:
    moves = [move for bout in game.bouts for move in bout["moves"]]
    played = (cards_from_codes(move["cards"]) for move in moves)
    with local_threads(usable_cores()) as workers:
        for each in mistakes_in(
            [*zip(positions, played, strict=False)], game.seed, workers.executor
        ):
            better, cost = card_codes(each.better), round(each.cost.value, 4)
            moves[each.turn] |= {"better": better, "cost": cost, "proven": each.is_proven}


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


def as_data(game: Transcript, views: list[Seen]) -> dict[str, Any]:
    extras = {"fault": game.fault and str(game.fault), "views": [view.facts for view in views]}
    record = {key: value for key, value in vars(game).items() if key not in extras}
    return record | {key: value for key, value in extras.items() if value}
