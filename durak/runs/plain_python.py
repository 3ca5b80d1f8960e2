"""Plug-ins under --no-compile."""

from dataclasses import replace

from durak.inputs.option import Options
from simulator.players.player import Player
from strategies.plugins.player import PluginPlayer


def as_asked(players: tuple[Player, ...], asked: Options) -> tuple[Player, ...]:
    """The players, with the plug-ins among them in plain Python if that was asked for."""
    if not any(isinstance(player, PluginPlayer) for player in players):
        asked.ignore("no_compile", "only plug-ins run as plain Python, and none plays")
    is_asked = asked.settled["no_compile"]
    return tuple(
        replace(player, is_plain_python=is_asked and isinstance(player, PluginPlayer))
        for player in players
    )
