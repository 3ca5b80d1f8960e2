"""Saying when a learned player is asked to play what it never learned."""

from collections.abc import Iterable, Sequence

from reports.inputs.grid import Setting
from simulator.players.player import Player
from simulator.warnings import warn
from simulator.words import counted
from strategies.learning.player import LearnedPlayer


def far_settings(player: Player, settings: Iterable[Setting]) -> list[Setting]:
    if not isinstance(player, LearnedPlayer) or player.schooling is None:
        return []
    return [setting for setting in settings if not player.schooling.covers(*setting)]


def warn_if_far_from_home(players: Iterable[Player], settings: Sequence[Setting]) -> None:
    for player in players:
        if far := far_settings(player, settings):
            more = f" (and {counted(len(far) - 1, 'more table')})" if len(far) > 1 else ""
            warn(
                f"{player.stem} learned nothing like {far[0].title}{more}, and may play it badly. "
                "durak learn can teach it."
            )
