"""The settings of a study: every variant with every deck and player count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from durak.inputs.option import Options
from simulator.errors import InputError, named
from simulator.game.rules import TEAM_SIZES, Rules
from simulator.game.setting import Setting
from simulator.limits import FULL_DECK_SIZE

MAX_SETTINGS = 1000


def usual_players(variants: Sequence[Rules], default: tuple[int, ...] = (2,)) -> tuple[int, ...]:
    """A default number of players gives way to what teams need."""
    if sizes := {rules.seats for rules in variants} - {0}:
        keeps_its_range = len(default) > 1 and not all(rules.seats for rules in variants)
        return tuple(sorted(sizes.union(default) if keeps_its_range else sizes))
    lacks_sides = any(rules.has_teams for rules in variants) and not {*default} & {*TEAM_SIZES}
    return TEAM_SIZES[:1] if lacks_sides else default


@dataclass(frozen=True)
class Grid:
    variants: tuple[Rules, ...]
    decks: tuple[int, ...]
    players: tuple[int, ...]

    @classmethod
    def of(
        cls, asked: Options, is_seated: bool = False, has_my_base: bool = False, **changed: Any
    ) -> "Grid":
        """The settings that were asked for, or those with some of its fields `changed`.

        `is_seated` says that a lineup fixes the players, and `has_my_base` that the variant of a
        durak.toml stands before those that were given.
        """
        grid = cls(*(asked.settled[name] for name in ("variant", "deck", "players")))
        grid = replace(grid, **changed)
        if "players" not in asked.given and not is_seated:
            grid = replace(grid, players=usual_players(grid.variants, grid.players))
        kept = {
            "deck": asked.settled["deck"][0] in grid.decks,
            "players": asked.settled["players"] == grid.players,
        }
        asked.announce_defaults(["variant", *filter(kept.get, kept)], has_my_base)
        return grid

    def checked(self) -> "Grid":
        size = len(self.variants) * len(self.decks) * len(self.players)
        if size > MAX_SETTINGS:
            raise InputError(f"This grid has {size:,} tables, over the limit of {MAX_SETTINGS:,}.")
        if not self.settings:
            first = self._all_settings()[0]
            deck = "" if first._replace(deck=FULL_DECK_SIZE).obstacle else ", a bigger deck"
            raise InputError(
                f"Cannot deal {first.title}: {first.obstacle}. "
                f"Use another number of players{deck} or other rules."
            )
        return self

    @property
    def settings(self) -> list[Setting]:
        """The settings that can be dealt."""
        return [setting for setting in self._all_settings() if not setting.obstacle]

    @property
    def skipped(self) -> list[str]:
        """A note for each table that cannot be dealt."""
        return [
            f"Skipped {setting.title}: {setting.obstacle}."
            for setting in self._all_settings()
            if setting.obstacle
        ]

    def by_size(self) -> list[list[Setting]]:
        """For each deck and player count that the first variant allows, the tables that do."""
        return [
            [Setting(rules, *size) for rules in self.variants if not rules.obstacle(*size)]
            for size in product(self.decks, self.players)
            if not self.variants[0].obstacle(*size)
        ]

    def only_setting(self, command: str) -> Setting:
        options = {"variant": self.variants, "deck": self.decks, "players": self.players}
        for option, values in options.items():
            if len(values) > 1:
                raise InputError(
                    f"{command} plays one table, so give {named(option)} a single value."
                )
        return self.settings[0]

    def _all_settings(self) -> list[Setting]:
        return [Setting(*each) for each in product(self.variants, self.decks, self.players)]
