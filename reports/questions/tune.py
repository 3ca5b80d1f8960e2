"""Better parameters for a strategy, and what they gain on fresh deals."""

import shlex
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd

from reports.answer import Answer, Sheet, with_interval
from reports.inputs.asking import question
from reports.inputs.grid import Grid
from reports.inputs.options import TuneOptions
from reports.inputs.parsing import (
    MAX_SEED,
)
from reports.render.progress import progress
from reports.runs.execute import prepared, workers_for
from reports.runs.result import Result
from reports.text.numbers import losses, plus_minus
from simulator.batch.experiment import Arm, Block, Experiment
from simulator.batch.runner import Job, run_jobs
from simulator.batch.scoring import losses_by_seat, moments_of, sums_of_products, total_of_last_axis
from simulator.batch.tally import LOSS_UNIT, Sums
from simulator.errors import InputError
from simulator.game.rng import derive
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Ratio
from simulator.words import counted, joined
from strategies.tuning import population_size, tuned

CHECK_FACTOR = 20  # The final check has this many times the games of one candidate.


@question(TuneOptions)
def tune(asked: TuneOptions) -> Result:
    """Lower a strategy's loss share, averaged over the tables and the opponents.

    Each candidate plays `games` in all. `result.table.tuned[0]` is the strategy to use.
    """
    start, rounds, seed = asked.strategy, asked.generations, asked.seed_in_use
    if not start.parameters:
        raise InputError(f"{start.label} has no parameters to tune.")
    grid = Grid(asked.variant, asked.deck, asked.players).checked()
    trial = _Trial(grid, asked.against, asked.games)

    with progress(asked.quiet, asked.no_compile) as shown, workers_for(asked) as workers:

        def play(jobs: list[Job], done: int, label: str) -> list[Job]:
            total = (rounds * population_size(start) + 2 * CHECK_FACTOR) * trial.games
            run_jobs(
                prepared(jobs, asked),
                workers,
                lambda: shown.update(
                    min(total, done + sum(job.games for job in jobs)), total, label
                ),
            )
            return jobs

        def losses_of(generation: int, candidates: list[Player]) -> list[float]:
            jobs = trial.jobs(candidates, derive(seed, generation) & MAX_SEED)
            play(jobs, generation * len(candidates) * trial.games, f"Round {generation + 1}")
            return [_mean(jobs, {number: 1}).value for number in range(len(candidates))]

        best = tuned(start, rounds, seed, losses_of)
        check = replace(trial, games=trial.games * CHECK_FACTOR).jobs([start, best], seed)
        play(check, rounds * population_size(start) * trial.games, "Checking")
    return Result(_answer(start, best, trial, check, seed))


@dataclass(frozen=True)
class _Trial:
    grid: Grid
    opponents: tuple[Player, ...]
    games: int

    def jobs(self, candidates: list[Player], seed: int) -> list[Job]:
        """Each candidate takes each seat among copies of one opponent. Jobs share no deals."""
        settings = list(product(self.grid.settings, self.opponents))
        jobs = []
        for number, ((rules, deck, players), opponent) in enumerate(settings):
            arms = tuple(
                Arm(
                    rules,
                    tuple(own if seat == place else len(candidates) for seat in range(players)),
                )
                for own, place in product(range(len(candidates)), range(players))
            )
            scorer, own_seed = _Scorer(players), (seed + number) & MAX_SEED
            experiment = Experiment(deck, (*candidates, opponent), arms, scorer, own_seed)
            jobs.append(Job(experiment, -(-self.games // (len(settings) * players))))
        return jobs


@dataclass(frozen=True)
class _Scorer:
    players: int

    def __call__(self, block: Block) -> Sums:
        lost = losses_by_seat(block.outcomes, self.players)
        candidates = lost.shape[1] // self.players
        by_arm_and_seat = lost.reshape(len(lost), candidates, self.players, self.players)
        # In a candidate's nth arm it has the nth seat.
        own = total_of_last_axis(by_arm_and_seat.diagonal(axis1=2, axis2=3)).T
        return sums_of_products("losses", {str(number): row for number, row in enumerate(own)})


def _mean(jobs: list[Job], weights: dict[int, float]) -> Estimate:
    """A weighted sum of the candidates' loss shares, averaged over the independent jobs."""
    parts = []
    for job in jobs:
        unit = LOSS_UNIT * job.experiment.players
        contrast = [(weight, Ratio(str(number), unit=unit)) for number, weight in weights.items()]
        parts.append(moments_of(job.tally, "losses").estimate(contrast))
    value = sum(part.value for part in parts) / len(parts)
    margin = sum(part.margin**2 for part in parts) ** 0.5 / len(parts)
    return Estimate(value, value - margin, value + margin)


def _answer(start: Player, best: Player, trial: _Trial, check: list[Job], seed: int) -> Answer:
    before, after = (_mean(check, {number: 1}).within(0, 1) for number in (0, 1))
    gain, games = _mean(check, {0: 1, 1: -1}), sum(job.games for job in check)
    against = joined(opponent.label for opponent in trial.opponents)
    row = {
        "strategy": start.spec,
        "tuned": best.spec,
        "games": games,
        **with_interval("base_loss_share", "base_loss", before),
        **with_interval("loss_share", "loss", after),
        **with_interval("gain", "gain", gain),
    }
    values = [(name, start.parameters[name], value) for name, value in best.parameters.items()]
    lines = [[name, f"{old:g}", f"{new:g}"] for name, old, new in values]
    lines += [[], ["Loss share (%)", plus_minus(before, 2), plus_minus(after, 2)]]
    size = f"{plus_minus(gain, 2, sign='+')} points of loss share"
    outcome = f"is {size}, or {losses(-gain.value)}"
    if gain.low <= 0:
        outcome = f"is not shown: {size}. Keep {start.label}, or try more --games"
    return Answer(
        title=f"Tuning against {against}, at {counted(len(trial.grid.settings), 'table')}",
        tables={
            "tuning": pd.DataFrame([row]),
            "parameters": pd.DataFrame(values, columns=["parameter", "base_value", "value"]),
        },
        sheets=[Sheet("", ["Parameter", "Before", "Tuned"], lines)],
        verdict=f"On {games:,} fresh games against {against}, the gain {outcome}.\n"
        f"-s {shlex.quote(best.spec)}",
        notes=trial.grid.skipped,
        seed=seed,
        is_one_row=True,
    )
