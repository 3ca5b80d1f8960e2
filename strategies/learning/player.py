"""A player whose strategy is `master`'s, with the shipped weights or with others."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from simulator.errors import DurakError
from simulator.files import stamp_of
from simulator.players.decisions import Decisions
from simulator.players.player import Player
from simulator.players.strategy import Strategy, parameters_of
from simulator.warnings import warn
from simulator.words import counted, joined
from strategies.code_key import as_built_in
from strategies.learning.master import master, shipped_weights, with_the_solver
from strategies.learning.shelf import Shelf
from strategies.learning.weights import Weights, weights_hash
from strategies.learning.weights_file import Schooling, WeightsFile, read_weights


@dataclass(frozen=True, kw_only=True)
class LearnedPlayer(Player):
    """Its `source_hash` is that of its weights, and a run stores only that.

    A file's weights travel with it. The shipped ones do not, since every worker has them.
    """

    is_learned = True

    own_weights: Weights | None = field(default=None, compare=False, repr=False)
    schooling: Schooling | None = field(default=None, compare=False, repr=False)
    file_stamp: object = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, file: WeightsFile, label: str, path: str = "") -> "LearnedPlayer":
        return cls(
            label=label,
            name="master",
            about=_about(file) if file.schooling.settings else master.about,
            source_hash=weights_hash(file.weights),
            parameters={name: each.default for name, each in parameters_of(master).items()},
            file=path,
            own_weights=file.weights,
            schooling=file.schooling,
        )

    @classmethod
    def shipped(cls) -> "LearnedPlayer":
        return replace(cls.of(shipped_weights(), "master"), own_weights=None)

    @classmethod
    def from_file(cls, path: str) -> "LearnedPlayer":
        file = _read_once(path, stamp := stamp_of(path))
        if not file.is_finished:
            warn(
                f"{path} is unfinished: it has learned from {file.games_done:,} of "
                f"{counted(file.schooling.games, 'game')}. Its durak learn command goes on from it."
            )
        return replace(cls.of(file, Path(path).stem, path), file_stamp=stamp)

    def has_changed(self) -> bool:
        return bool(self.file) and stamp_of(self.file) != self.file_stamp

    @property
    def stem(self) -> str:
        return self.file or self.name

    @property
    def weights(self) -> Weights:
        if self.own_weights is not None:
            return self.own_weights
        if weights_hash(shipped_weights().weights) != self.source_hash:
            raise DurakError(f"This copy of durak-sim has other weights for {self.label}.")
        return shipped_weights().weights

    def strategy(self) -> Strategy:
        return with_the_solver() if self.parameters.get("nodes") else master

    def compile(self, kinds: Sequence[str]) -> Decisions:
        shelf = Shelf(self.weights)
        values = {**self.values, "shelf": shelf.address}
        return Decisions(self.strategy(), values, as_built_in, kinds, data=shelf)


@lru_cache(maxsize=8)
def _read_once(path: str, _stamp: object) -> WeightsFile:
    """Reading takes longer than a game, and each `Game` finds its players anew."""
    return replace(read_weights(path), state=None)


def _about(file: WeightsFile) -> str:
    plan = file.schooling
    variants = dict.fromkeys(rules.name for rules, _, _ in plan.settings)
    against = joined(name for name, _ in plan.against) if plan.against else "itself"
    return (
        f"A learned player, trained from {plan.start} for {counted(file.games_done, 'game')} of "
        f"{joined(variants)} against {against}."
    )
