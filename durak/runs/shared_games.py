"""Letting a study take the games that an earlier one has just played, where they are the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial

import numpy as np

from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.playing import DRAWN
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.native.records import Array

MOST_DEALS = 50_000  # Of each arm, so that memory stays flat.

_outcomes: ContextVar[dict[object, list[Array]]] = ContextVar("outcomes")  # From deal 1 on.


@contextmanager
def sharing_games() -> Iterator[None]:
    token = _outcomes.set({})
    try:
        yield
    finally:
        _outcomes.reset(token)


def share_games(jobs: list[Job]) -> None:
    """Within `sharing_games`: start each new job from the games at hand, or else keep its own.

    Only a learned player's games against itself are slow and common enough to be worth it.
    """
    if (outcomes := _outcomes.get(None)) is None:
        return
    for job in jobs:
        experiment = job.experiment
        keys = {n: key for n, arm in enumerate(experiment.arms) if (key := _key(experiment, arm))}
        if job.tally.deals or not keys:
            continue
        needs_only_outcomes = not (experiment.detailed or experiment.meters or job.shortfall)
        if needs_only_outcomes and len(experiment.arms) == 1 and outcomes.get(keys[0]):
            games = np.concatenate(outcomes[keys[0]])[: job.most_deals]
            job.add(Tally(len(games), experiment.scorer(Block(games, *np.empty((2, 0))))))
        else:
            kept = {arm: outcomes.setdefault(key, []) for arm, key in keys.items()}
            job.experiment = replace(experiment, keeps_games=True)
            job.take_games = partial(_keep, {arm: each for arm, each in kept.items() if not each})


def _key(experiment: Experiment, arm: Arm) -> object:
    first = arm.lineup[0]
    if first >= DRAWN or set(arm.lineup) != {first} or not experiment.players[first].is_learned:
        return None
    return experiment.players[first], arm.rules, experiment.deck, experiment.seats, experiment.seed


def _keep(by_arm: dict[int, list[Array]], outcomes: Array, _readings: Array) -> None:
    for arm, blocks in by_arm.items():
        if sum(map(len, blocks)) < MOST_DEALS:
            blocks.append(outcomes[:, arm : arm + 1].copy())
