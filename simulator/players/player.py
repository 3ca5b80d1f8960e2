"""Who takes part in a study: a strategy with a label and values for its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, STRAIGHT_DECISIONS
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.strategy import Strategy, Uncompiled

SCRIPT = "(script)"  # In place of the file of a strategy that was passed as an object.


@dataclass(frozen=True, kw_only=True)
class Player(ABC):
    """A player is plain data, so it can be stored, and sent to any process that will seat it."""

    is_learned: ClassVar[bool] = False
    follows_moves: ClassVar[bool] = False  # Whether it reads `GameState.recent_moves`.
    untuned: ClassVar[tuple[str, ...]] = ()  # The parameters that `tune` leaves as they are.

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

    def decisions(self, rules: Rules) -> Decisions:
        """Throwing in and passing on are not compiled until some rules have them."""
        return self.cached_decisions(DECISIONS if rules.attack_can_grow else STRAIGHT_DECISIONS)

    def cached_decisions(self, kinds: Sequence[str]) -> Decisions:
        return _recent_decisions(self, kinds)

    def new_decisions(self, kinds: Sequence[str]) -> Decisions:
        if self.is_plain_python or isinstance(self.strategy(), Uncompiled):
            return Decisions(self.strategy(), self.values, None, kinds)
        return self.compile(kinds)

    def data_for(self, setting: Setting) -> Array | None:
        """What its compiled code reads at this setting, through `GameState.player_data`."""
        return None

    def hash_at(self, settings: Iterable[Setting]) -> str:
        """What decides its games at these settings."""
        return self.source_hash

    def error_lines(self) -> list[str]:
        """What it last had to say for itself on this thread, for the report of a fault."""
        return []

    def release(self) -> None:  # noqa: B027 - Most players hold nothing.
        """End any process that plays for it. Another starts if it is asked to move again."""

    def has_changed(self) -> bool:
        """Whether finding it again would give another player, as after an edit of its file."""
        return False


_recent_decisions = lru_cache(maxsize=1024)(Player.new_decisions)


def _written(values: Mapping[str, float]) -> list[str]:
    return [f"{name}={str(value).removesuffix('.0')}" for name, value in values.items()]
