"""Strategies that are not compiled, where nothing ensures that their games can be replayed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from simulator.batch.experiment import Experiment, summary_of
from simulator.batch.runner import GAMES_KEPT, Job
from simulator.batch.workers import interruptibly
from simulator.errors import StrategyError
from simulator.players.player import Player, PlayerKind
from simulator.warnings import warn
from simulator.words import joined
from strategies.plugins.user_code import silenced

SHARE_OF_THE_TIME = 0.1
SHORTEST_COMMAND = 1.0  # Seconds. Starting Python and numba takes longer than this.


class Originals(NamedTuple):
    """Some of an experiment's games as they were first played, and the way to play them again."""

    experiment: Experiment
    games: Mapping[Any, object]  # By deal, or by whatever else `play` takes.
    play: Callable[[Experiment, Any], object]


def first_games_of(job: Job) -> Originals:
    return Originals(job.experiment, job.first_games, _deal_again)


def _deal_again(experiment: Experiment, deal: int) -> object:
    return summary_of(next(experiment.blocks(range(deal, deal + 1))))[0]


def unrepeatable_players(
    played: Sequence[Originals], seconds: float, seconds_a_game: float
) -> list[Player]:
    """Warns of them too. As many games are played as fit in a share of the run's `seconds`."""
    affordable = SHARE_OF_THE_TIME * max(seconds, SHORTEST_COMMAND) / (2 * seconds_a_game)
    games_left = int(min(GAMES_KEPT, affordable))
    for place, originals in enumerate(played):
        uncompiled, arms = originals.experiment.uncompiled, originals.experiment.games_a_deal
        deals = min(games_left // arms, -(-games_left // (arms * (len(played) - place))))
        if not (uncompiled and (sample := list(islice(originals.games, deals)))):
            continue
        games_left -= arms * len(sample)
        if not interruptibly(partial(_repeats, originals, sample)):
            names = dict.fromkeys(
                each.file if each.is_plain_python else each.label for each in uncompiled
            )
            warn(
                f"These games cannot be replayed: with {joined(names, 'or')}, the same deal gave "
                f"different games. {_remedy(uncompiled[0])}"
            )
            return uncompiled
    return []


def _remedy(player: Player) -> str:
    if player.kind == PlayerKind.PROGRAM:
        return "Forget each game at the next start, and take random numbers from the seed."
    if not player.is_plain_python:
        return "A policy must always pick the same action for the same observation."
    return (
        "Keep notes in view.memory rather than in globals, and take random numbers from "
        "random_below(view, bound)."
    )


def _repeats(originals: Originals, sample: list[Any]) -> bool:
    """Backwards: by the players as the run left them, and by any that can be loaded anew."""
    experiment, games, play = originals
    with silenced():
        trials = [experiment]
        if any(each.kind != PlayerKind.PROGRAM for each in experiment.uncompiled):
            players = tuple(each.afresh() for each in experiment.players)
            trials.append(replace(experiment, players=players))
        try:
            return all(play(trial, key) == games[key] for trial in trials for key in sample[::-1])
        except StrategyError:  # The first playing of these deals had no fault.
            return False
