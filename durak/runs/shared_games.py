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
    for job in (job for job in jobs if not job.tally.deals):
        experiment = job.experiment
        arms = {
            _key(experiment, arm): number
            for number, arm in enumerate(experiment.arms)
            if _is_learned_self_play(experiment, arm)
        }
        needs_only_outcomes = not (experiment.detailed or experiment.meters or job.shortfall)
        at_hand = outcomes.get(next(iter(arms), None)) if len(experiment.arms) == 1 else None
        if at_hand and needs_only_outcomes:
            games = np.concatenate(at_hand)[: job.most_deals]
            block = Block(games, details=np.empty(0), readings=np.empty(0))
            job.add(Tally(len(games), experiment.scorer(block)))
        elif new := {arms[key]: outcomes.setdefault(key, []) for key in arms.keys() - outcomes}:
            job.experiment = replace(experiment, keeps_games=True)
            job.take_games = partial(_keep, new)


def _is_learned_self_play(experiment: Experiment, arm: Arm) -> bool:
    first, *others = set(arm.lineup)
    return not others and first < DRAWN and experiment.players[first].is_learned


def _key(experiment: Experiment, arm: Arm) -> object:
    """Variants with equal rules share one, whatever their names."""
    player = experiment.players[arm.lineup[0]]
    return player, arm.rules, experiment.deck, experiment.seats, experiment.seed


def _keep(by_arm: dict[int, list[Array]], outcomes: Array, _readings: Array) -> None:
    for arm, blocks in by_arm.items():
        if sum(map(len, blocks)) < MOST_DEALS:
            blocks.append(outcomes[:, arm : arm + 1].copy())
