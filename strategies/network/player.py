"""A player whose strategy is `master`'s, with the shipped weights or with others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from simulator.errors import DurakError
from simulator.files import stamp_of
from simulator.game.setting import Setting
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.player import Player, PlayerKind
from simulator.players.strategy import BuiltIn, Strategy, parameters_of
from simulator.warnings import warn
from simulator.words import counted, joined
from strategies.code_key import as_built_in
from strategies.network.master import (
    SHIPPED_TEAMS,
    SHIPPED_TRUMPS,
    added_files,
    added_hash,
    master,
    shipped_hash,
    shipped_parts,
    shipped_weights,
    strategy_for,
)
from strategies.network.traits import TEAMS, TRUMP_RULES, applies, traits_of
from strategies.network.weights import Weights, network_for, weights_hash
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights


@dataclass(frozen=True, kw_only=True)
class LearnedPlayer(Player):
    """Its `source_hash` is that of its weights, and a run stores only that.

    A file's weights travel with it. The shipped ones do not, since every worker has them.
    """

    untuned = ("think",)  # More is always stronger, and only costs time.

    kind: PlayerKind = PlayerKind.LEARNED
    # Of the shipped files that count only with teams, and only under the rules about trumps.
    team_hash: str = ""
    trumps_hash: str = ""
    own_weights: Weights | None = field(default=None, compare=False, repr=False)
    config: TrainingConfig | None = field(default=None, compare=False, repr=False)
    file_stamp: object = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, file: WeightsFile, label: str, path: str = "") -> "LearnedPlayer":
        return cls(
            label=label,
            name="master",
            about=_about(file) if file.config.settings else master.about,
            source_hash=weights_hash(file.weights),
            parameters={name: each.default for name, each in parameters_of(master).items()},
            file=path,
            own_weights=file.weights,
            config=file.config,
        )

    @classmethod
    def shipped(cls, name: str, strategy: BuiltIn) -> "LearnedPlayer":
        """`master` or `grandmaster`, which differ only in their defaults."""
        defaults = {key: each.default for key, each in parameters_of(strategy).items()}
        player = cls.of(shipped_weights(), name)
        return replace(
            player,
            name=name,
            about=strategy.about,
            parameters=defaults,
            own_weights=None,
            team_hash=added_hash(SHIPPED_TEAMS),
            trumps_hash=added_hash(SHIPPED_TRUMPS),
        )

    @classmethod
    def from_file(cls, path: str) -> "LearnedPlayer":
        file = _read_once(path, stamp := stamp_of(path))
        if not file.is_finished:
            warn(
                f"{path} is unfinished: it has learned from {file.games_done:,} of "
                f"{counted(file.config.games, 'game')}. Its durak learn command goes on from it."
            )
        return replace(cls.of(file, Path(path).stem, path), file_stamp=stamp)

    def has_changed(self) -> bool:
        return bool(self.file) and stamp_of(self.file) != self.file_stamp

    @property
    def knows_teams(self) -> bool:
        return self.own_weights is None or any(part & TEAMS for part in self.own_weights)

    def knows_the_trumps_of(self, setting: Setting) -> bool:
        if self.own_weights is None or setting.rules.has_usual_trumps:
            return True
        traits = traits_of(setting.setup)
        is_trained_there = self.config is not None and setting in self.config.settings
        return is_trained_there or any(
            part & TRUMP_RULES and applies(part, traits) for part in self.own_weights
        )

    def hash_at(self, settings: Iterable[Setting]) -> str:
        hashes = {SHIPPED_TEAMS: self.team_hash, SHIPPED_TRUMPS: self.trumps_hash}
        return self.source_hash + "".join(hashes[file] for file in _added_at(settings))

    def weights_at(self, settings: Sequence[Setting]) -> Weights:
        if self.own_weights is not None:
            return self.own_weights
        added = _added_at(settings)
        if self.hash_at(settings) != shipped_hash() + "".join(map(added_hash, added)):
            raise DurakError(f"This copy of durak-sim has other weights for {self.label}.")
        return shipped_parts(*added)

    def strategy(self) -> Strategy:
        return strategy_for(self.parameters)

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(self.strategy(), self.parameters, as_built_in, kinds)

    def data_for(self, setting: Setting) -> Array:
        return network_for(self.weights_at([setting]), setting.setup)


def _added_at(settings: Iterable[Setting]) -> tuple[Path, ...]:
    return added_files([setting.setup for setting in settings])


@lru_cache(maxsize=8)
def _read_once(path: str, _stamp: object) -> WeightsFile:
    """Reading takes longer than a game, and each `Game` finds its players anew."""
    return replace(read_weights(path), state=None)


def _about(file: WeightsFile) -> str:
    config = file.config
    variants = dict.fromkeys(rules.name for rules, _, _ in config.settings)
    against = joined(each.spec for each in config.against) if config.against else "itself"
    return (
        f"A learned player, trained from {config.start} for {counted(file.games_done, 'game')} of "
        f"{joined(variants)} against {against}."
    )
