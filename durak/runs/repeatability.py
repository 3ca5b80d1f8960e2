"""Strategies that are not compiled, where nothing ensures that their games can be replayed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from simulator.batch.experiment import Experiment
from simulator.batch.workers import interruptibly
from simulator.errors import StrategyError
from simulator.players.player import Player
from simulator.warnings import warn
from simulator.words import joined
from strategies.outside.player import ProgramPlayer
from strategies.plugins.loading import silenced
from strategies.plugins.player import PluginPlayer

GAMES_PLAYED_AGAIN = 300
SHARE_OF_THE_TIME = 0.1
SHORTEST_COMMAND = 1.0  # Seconds. Starting Python and numba takes longer than this.


def warn_if_unrepeatable(
    played: Sequence[tuple[Experiment, range]], seconds: float, seconds_a_game: float
) -> None:
    """Play the first deals again: as the run left the plug-ins, and backwards on fresh ones.

    As many are played as fit in a share of the run's `seconds`, which may be none.
    """
    affordable = SHARE_OF_THE_TIME * max(seconds, SHORTEST_COMMAND) / (2 * seconds_a_game)
    games_left = int(min(GAMES_PLAYED_AGAIN, affordable))
    for place, (experiment, deals) in enumerate(played):
        decisions = zip(experiment.players, experiment.decisions(), strict=True)
        uncompiled = [player for player, its in decisions if not its.entries]
        arms = len(experiment.arms)
        sample = deals[: min(games_left // arms, -(-games_left // (arms * (len(played) - place))))]
        if not (uncompiled and sample):
            continue
        games_left -= arms * len(sample)
        if not interruptibly(partial(_is_repeatable, replace(experiment, detailed=True), sample)):
            names = dict.fromkeys(
                each.file if each.is_plain_python else each.label for each in uncompiled
            )
            warn(
                f"These games cannot be replayed: with {joined(names, 'or')}, the same deal gave "
                f"different games. {_remedy(uncompiled[0])}"
            )
            return


def _remedy(player: Player) -> str:
    if isinstance(player, ProgramPlayer):
        return "Forget each game at the next start, and take random numbers from the seed."
    if not player.is_plain_python:
        return "A policy must always pick the same action for the same observation."
    return (
        "Keep notes in view.memory rather than in globals, and take random numbers from "
        "random_below(view, bound)."
    )


def _is_repeatable(experiment: Experiment, deals: range) -> bool:
    with silenced():
        players = tuple(
            each.loaded_again() if isinstance(each, PluginPlayer) else each
            for each in experiment.players
        )
        fresh = replace(experiment, players=players)
        try:
            games = [_games(experiment, deal) for deal in deals]
            return games[::-1] == [_games(fresh, deal) for deal in reversed(deals)]
        except StrategyError:  # The first playing of these deals had no fault.
            return False


def _games(experiment: Experiment, deal: int) -> tuple[bytes, bytes]:
    block = next(experiment.blocks(range(deal, deal + 1)))
    return block.outcomes.tobytes(), block.details.tobytes()
