"""A player whose strategy is `master`'s, with the shipped weights or with others."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from simulator.errors import DurakError
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.player import Player
from simulator.players.strategy import Strategy, parameters_of
from simulator.words import counted, joined
from strategies.code_key import code_key
from strategies.learning.master import master, shipped_weights, with_the_solver
from strategies.learning.network import SHAPE, for_play
from strategies.learning.weights_file import Schooling, WeightsFile, read_weights, weights_hash


@dataclass(frozen=True, kw_only=True)
class LearnedPlayer(Player):
    """Its `source_hash` is that of its weights, and a run stores only that.

    A file's weights travel with it. The shipped ones do not, since every worker has them.
    """

    is_learned = True

    weights: bytes = field(default=b"", compare=False, repr=False)
    schooling: Schooling | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, file: WeightsFile, label: str, path: str = "") -> "LearnedPlayer":
        return cls(
            label=label,
            name="master",
            about=_about(file) if file.schooling.settings else master.about,
            source_hash=weights_hash(file.weights),
            parameters={name: each.default for name, each in parameters_of(master).items()},
            file=path,
            weights=file.weights.astype("<i2").tobytes(),
            schooling=file.schooling,
        )

    @classmethod
    def shipped(cls) -> "LearnedPlayer":
        return replace(cls.of(shipped_weights(), "master"), weights=b"")

    @classmethod
    def from_file(cls, path: str) -> "LearnedPlayer":
        return cls.of(read_weights(path), Path(path).stem, path)

    @property
    def stem(self) -> str:
        return self.file or self.name

    @property
    def matrix(self) -> Array:
        if self.weights:
            return np.frombuffer(self.weights, "<i2").reshape(SHAPE)
        if weights_hash(shipped_weights().weights) != self.source_hash:
            raise DurakError(f"This copy of durak-sim has other weights for {self.label}.")
        return shipped_weights().weights

    def strategy(self) -> Strategy:
        return with_the_solver() if self.parameters.get("nodes") else master

    def compile(self, kinds: Sequence[str]) -> Decisions:
        network = for_play(self.matrix)
        values = {**self.values, "network": network.ctypes.data}
        return Decisions(self.strategy(), values, code_key(), kinds, data=network)


def _about(file: WeightsFile) -> str:
    plan = file.schooling
    variants = dict.fromkeys(rules.name for rules, _, _ in plan.settings)
    against = joined(name for name, _ in plan.against) if plan.against else "itself"
    return (
        f"A learned player, trained from {plan.start} for {counted(file.games_done, 'game')} of "
        f"{joined(variants)} against {against}."
    )
