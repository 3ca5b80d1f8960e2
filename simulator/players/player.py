"""Who takes part in a study: a strategy with a label and values for its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from simulator.game.state import DECISIONS, STRAIGHT_DECISIONS
from simulator.players.decisions import Decisions
from simulator.players.strategy import Strategy

SCRIPT = "(script)"  # In place of the file of a strategy that was passed as an object.


@dataclass(frozen=True, kw_only=True)
class Player(ABC):
    """It is plain data, so it can be stored and sent, and any process can make its decisions."""

    is_learned: ClassVar[bool] = False

    label: str  # Its name in tables.
    name: str
    about: str
    source_hash: str
    values: Mapping[str, float] = field(default_factory=dict, hash=False)  # Beyond the defaults.
    parameters: Mapping[str, float] = field(default_factory=dict, compare=False)  # All of them.
    file: str = ""
    source: str = field(default="", compare=False)
    helpers: Mapping[str, str] = field(default_factory=dict, compare=False)  # Text, by path.
    alias: str = ""  # A label that the user chose.
    is_plain_python: bool = False

    @abstractmethod
    def strategy(self) -> Strategy: ...

    @abstractmethod
    def compile(self, kinds: Sequence[str]) -> Decisions: ...

    @property
    def stem(self) -> str:
        """Its `spec` without the parameters."""
        return self.name

    @property
    def spec(self) -> str:
        """What to type to get it."""
        written = ":".join([self.stem, *_written(self.values)])
        return f"{self.alias}={written}" if self.alias else written

    def with_values(self, values: Mapping[str, float]) -> Self:
        bare_label = self.label.removesuffix(":".join(["", *_written(self.values)]))
        label = ":".join([bare_label, *_written(values)])
        return replace(
            self, label=label, alias="", values=values, parameters={**self.parameters, **values}
        )

    def decisions(self, is_open: bool) -> Decisions:
        """Those that only open bouts need are not compiled until then."""
        return _recent_decisions(self, is_open)

    def new_decisions(self, is_open: bool) -> Decisions:
        kinds = DECISIONS if is_open else STRAIGHT_DECISIONS
        if self.is_plain_python:
            return Decisions(self.strategy(), self.values, None, kinds)
        return self.compile(kinds)

    def has_changed(self) -> bool:
        """Whether finding it again would give another player, as after an edit of its file."""
        return False


_recent_decisions = lru_cache(maxsize=1024)(Player.new_decisions)


def _written(values: Mapping[str, float]) -> list[str]:
    return [f"{name}={str(value).removesuffix('.0')}" for name, value in values.items()]
