"""Saying when a learned player is asked to play what it never learned."""

from collections.abc import Iterable, Sequence

from reports.inputs.grid import Setting
from simulator.players.player import Player
from simulator.warnings import warn
from simulator.words import counted
from strategies.learning.player import LearnedPlayer
from strategies.learning.spread import is_well_practised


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


def unpractised(player: Player, settings: Iterable[Setting]) -> str | None:
    """The first game at which the shipped `master`, if that is the player, has more to learn."""
    if not player.is_learned or player.file:
        return None
    return next((each.game for each in settings if not is_well_practised(*each)), None)
