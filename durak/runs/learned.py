"""Saying when a learned player is asked to play what it never learned."""

from collections.abc import Iterable, Sequence

from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.warnings import warn
from simulator.words import counted
from strategies.network.player import LearnedPlayer
from strategies.network.weights_file import TrainingConfig
from strategies.training.curriculum import is_well_practised, is_within_the_curriculum


def far_settings(player: Player, settings: Iterable[Setting]) -> list[Setting]:
    if not isinstance(player, LearnedPlayer) or player.config is None:
        return []
    return [setting for setting in settings if not covers(player.config, setting)]


def covers(config: TrainingConfig, setting: Setting) -> bool:
    """Whether a training was at a setting like this one."""
    if not config.settings:
        return is_within_the_curriculum(setting.rules, setting.deck)
    return any(
        _essentials(trained) == _essentials(setting)
        and abs(trained.rules.hand_size - setting.rules.hand_size) <= 1
        and abs(trained.players - setting.players) <= 1
        and trained.deck - 12 <= setting.deck <= trained.deck + 4
        for trained in config.settings
    )


def _essentials(setting: Setting) -> tuple[object, ...]:
    """What changes the game too much for skill to carry over."""
    rules, _, players = setting
    growth = (rules.throw_in != "none", rules.passing != "none")
    trumps = (rules.trumps == "none", rules.has_safe_suit)
    return (
        *growth,
        *trumps,
        rules.defence,
        max(map(len, rules.leads)) > 1,
        players > 2,
        rules.teams,
    )


def warn_if_far_from_home(players: Iterable[Player], settings: Sequence[Setting]) -> None:
    for player in players:
        has_teams = any(setting.rules.has_teams for setting in settings)
        if has_teams and isinstance(player, LearnedPlayer) and not player.knows_teams:
            warn(
                f"{player.stem} never learned teams, and plays as if it had no partner. "
                "durak learn can teach it."
            )
        elif new := _with_unknown_trumps(player, settings):
            warn(
                f"{player.stem} never learned the rules about trumps of {new.title}, and may "
                "play badly under them. durak learn can teach it."
            )
        elif far := far_settings(player, settings):
            more = f" (and {counted(len(far) - 1, 'more table')})" if len(far) > 1 else ""
            warn(
                f"{player.stem} learned nothing like {far[0].title}{more}, and may play it badly. "
                "durak learn can teach it."
            )


def _with_unknown_trumps(player: Player, settings: Iterable[Setting]) -> Setting | None:
    if not isinstance(player, LearnedPlayer):
        return None
    return next((each for each in settings if not player.knows_the_trumps_of(each)), None)


def unpractised(player: Player, settings: Iterable[Setting]) -> Setting | None:
    """The first setting at which the shipped `master`, if that is the player, has more to learn."""
    if not player.is_learned or player.file:
        return None
    return next((each for each in settings if not is_well_practised(*each)), None)
