"""Plug-ins under --no-compile, where nothing ensures that their games can be replayed."""

from collections.abc import Sequence
from dataclasses import replace

from durak.inputs.option import Options
from simulator.batch.experiment import Experiment
from simulator.errors import StrategyError
from simulator.players.player import Player
from simulator.warnings import warn
from simulator.words import joined
from strategies.plugins.loading import silenced
from strategies.plugins.player import PluginPlayer

GAMES_PLAYED_AGAIN = 300


def as_asked(players: tuple[Player, ...], asked: Options) -> tuple[Player, ...]:
    """The players, with the plug-ins among them in plain Python if that was asked for."""
    if not any(isinstance(player, PluginPlayer) for player in players):
        asked.ignore("no_compile", "only plug-ins run as plain Python, and none plays")
    is_asked = asked.settled["no_compile"]
    return tuple(
        replace(player, is_plain_python=is_asked and isinstance(player, PluginPlayer))
        for player in players
    )


def warn_if_unrepeatable(played: Sequence[tuple[Experiment, range]]) -> None:
    """Play the first deals again: as the run left the plug-ins, and backwards on fresh ones."""
    for experiment, deals in played:
        files = dict.fromkeys(each.file for each in experiment.players if each.is_plain_python)
        sample = deals[: -(-GAMES_PLAYED_AGAIN // (len(experiment.arms) * len(played)))]
        if files and sample and not _is_repeatable(replace(experiment, detailed=True), sample):
            warn(
                f"These games cannot be replayed: with {joined(files, 'or')}, the same deal gave "
                "different games. Keep notes in view.memory rather than in globals, and take "
                "random numbers from random_below(view, bound)."
            )
            return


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
