"""The players for outside bots. A run stores their names, and nothing that could make them play."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from simulator.errors import InputError, quoted
from simulator.files import is_file
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, Player
from simulator.players.strategy import Strategy, Uncompiled
from strategies.outside.program import Program

EXEC = "exec:"
POLICY = "(policy)"  # In place of a name.


@dataclass(frozen=True, kw_only=True)
class OutsidePlayer(Player):
    live: Strategy | None = field(default=None, compare=False, repr=False)  # None if it is stored.
    _decisions: dict[int, Decisions] = field(default_factory=dict, compare=False, repr=False)

    def strategy(self) -> Strategy:
        if self.live is None:
            raise self.must_be_named()
        return self.live

    def must_be_named(self) -> InputError:
        return InputError(
            f"This run was played with {quoted(self.spec)}, which a stored run never starts by "
            "itself. To go on, name the strategies again."
        )

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(self.strategy(), {}, None, kinds)

    def cached_decisions(self, kinds: Sequence[str]) -> Decisions:
        return self._decisions.get(len(kinds)) or self._decisions.setdefault(
            len(kinds), self.compile(kinds)
        )


@dataclass(frozen=True, kw_only=True)
class ProgramPlayer(OutsidePlayer):
    """Its name is `exec:` and the command."""

    follows_moves: ClassVar[bool] = True

    program: Program | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, command: str) -> Self:
        program = Program(command)
        decide, about = program.decide, "an outside program"
        live = Uncompiled(about, decide, decide, decide, decide, program.hear_the_end)
        script = next(filter(is_file, program.words[1:]), program.words[0])
        label, name = Path(script).stem, EXEC + command
        return cls(label=label, name=name, about=about, source_hash="", live=live, program=program)

    def release(self) -> None:
        if self.program:
            self.program.release()

    def error_lines(self) -> list[str]:
        lines = self.program.error_lines() if self.program else []
        return ["Its last error lines:", *(f"  {line}" for line in lines)] if lines else []


@dataclass(frozen=True, kw_only=True)
class PolicyPlayer(OutsidePlayer):
    """What `durak.policy` made in a notebook or script. A trained model cannot always be copied."""

    @classmethod
    def of(cls, policy: Uncompiled, label: str) -> Self:
        return cls(
            label=label,
            name=POLICY,
            about=policy.about,
            source_hash=str(id(policy)),  # It tells two policies of one name apart.
            file=SCRIPT,
            live=policy,
        )

    @property
    def stem(self) -> str:
        return self.label


def kind_of_stored(name: str) -> type[OutsidePlayer] | None:
    return ProgramPlayer if name.startswith(EXEC) else PolicyPlayer if name == POLICY else None
