"""Who takes part in a study: a strategy with a label and values for its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, STRAIGHT_DECISIONS
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.strategy import Strategy, Uncompiled

SCRIPT = "(script)"  # In place of the file of a strategy that was passed as an object.
WHOLE_FILE = "(file)"  # The name of the strategy that a file's own decisions make up.
MOST_CHECKED_GAMES = 200


class PlayerKind(StrEnum):
    """Stored runs hold these words, and messages use them."""

    BUILT_IN = "built-in"
    LEARNED = "learned"
    PLUG_IN = "plug-in"
    OBJECT = "Strategy"
    POLICY = "policy"
    PROGRAM = "program"


class PlayCheck(NamedTuple):
    """A hash of a player's moves in some fixed games, by which a stored run knows it again."""

    games: int
    moves: str

    @classmethod
    def read(cls, stored: Any) -> "PlayCheck | None":
        """Older files have none."""
        if stored is None:
            return None
        games, moves = stored
        if games not in range(MOST_CHECKED_GAMES + 1):
            raise ValueError
        return cls(int(games), str(moves))


UNREPEATABLE = PlayCheck(0, "")  # For a player whose games differ each time.


@dataclass(frozen=True, kw_only=True)
class Player(ABC):
    """A player is plain data, so it can be stored, and sent to any process that will seat it."""

    follows_moves: ClassVar[bool] = False  # Whether it reads `GameState.recent_moves`.
    untuned: ClassVar[tuple[str, ...]] = ()  # The parameters that `tune` leaves as they are.

    kind: PlayerKind = PlayerKind.BUILT_IN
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
    check: PlayCheck | None = field(default=None, compare=False)  # Only in a stored run.

    @abstractmethod
    def strategy(self) -> Strategy: ...

    @abstractmethod
    def compile(self, kinds: Sequence[str]) -> Decisions: ...

    @property
    def is_learned(self) -> bool:
        return self.kind == PlayerKind.LEARNED

    @property
    def is_ours(self) -> bool:
        """Whether it plays with no code of the user's."""
        return self.kind in (PlayerKind.BUILT_IN, PlayerKind.LEARNED)

    @property
    def stem(self) -> str:
        """Its `spec` without the parameters."""
        if self.file == SCRIPT:
            return self.label.partition(":")[0]
        is_one_of_several = self.kind == PlayerKind.PLUG_IN and self.name != WHOLE_FILE
        return f"{self.file}:{self.name}" if is_one_of_several else self.file or self.name

    @property
    def spec(self) -> str:
        """What to type to get it."""
        written = ":".join([self.stem, *written_values(self.values)])
        return f"{self.alias}={written}" if self.alias else written

    def with_values(self, values: Mapping[str, float]) -> Self:
        bare_label = self.label.removesuffix(":".join(["", *written_values(self.values)]))
        label = ":".join([bare_label, *written_values(values)])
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

    def diagnosed(self, fault: BaseException) -> tuple[BaseException, list[str]]:
        """The real cause of its last fault on this thread, and what it wrote about that."""
        return fault, []

    def afresh(self) -> Self:
        """The same player, with no memory of the games so far."""
        return self

    def release(self) -> None:  # noqa: B027 - Most players hold nothing.
        """End any process that plays for it. Another starts if it is asked to move again."""

    def has_changed(self) -> bool:
        """Whether finding it again would give another player, as after an edit of its file."""
        return False


_recent_decisions = lru_cache(maxsize=1024)(Player.new_decisions)


def written_values(values: Mapping[str, float]) -> list[str]:
    return [f"{name}={str(value).removesuffix('.0')}" for name, value in values.items()]
