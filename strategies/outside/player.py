"""The players for outside bots."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from simulator.files import checksum_of
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, Player, PlayerKind
from simulator.players.strategy import Strategy, Uncompiled
from strategies.outside.program import Program

EXEC = "exec:"
POLICY = "(policy)"  # In place of a name.


@dataclass(frozen=True, kw_only=True)
class OutsidePlayer(Player):
    live: Strategy = field(compare=False, repr=False)
    _decisions: dict[int, Decisions] = field(default_factory=dict, compare=False, repr=False)

    def strategy(self) -> Strategy:
        return self.live

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(self.strategy(), {}, None, kinds)

    def cached_decisions(self, kinds: Sequence[str]) -> Decisions:
        return self._decisions.get(len(kinds)) or self._decisions.setdefault(
            len(kinds), self.compile(kinds)
        )


@dataclass(frozen=True, kw_only=True)
class ProgramPlayer(OutsidePlayer):
    """Its name is `exec:` and the command, and its `source_hash` that of its script alone."""

    follows_moves: ClassVar[bool] = True

    kind: PlayerKind = PlayerKind.PROGRAM
    program: Program = field(compare=False, repr=False)

    @classmethod
    def of(cls, command: str) -> Self:
        program = Program(command)
        decide, about, script = program.decide, "an outside program", program.script
        return cls(
            label=program.label,
            name=EXEC + command,
            about=about,
            source_hash=checksum_of(Path(script).expanduser()) if script else "",
            live=Uncompiled(about, decide, decide, decide, decide, program.hear_the_end),
            program=program,
        )

    def release(self) -> None:
        self.program.release()

    def afresh(self) -> Self:
        self.program.finish()
        return self

    def diagnosed(self, fault: BaseException) -> tuple[BaseException, list[str]]:
        cause, lines = self.program.diagnosed(fault)
        return cause, ["Its last error lines:", *(f"  {line}" for line in lines)] if lines else []


@dataclass(frozen=True, kw_only=True)
class PolicyPlayer(OutsidePlayer):
    """What `durak.policy` made in a notebook or script. A trained model cannot always be copied."""

    kind: PlayerKind = PlayerKind.POLICY
    identity: int  # It tells two policies of one name apart.

    @classmethod
    def of(cls, policy: Uncompiled, label: str) -> Self:
        return cls(
            label=label,
            name=POLICY,
            about=policy.about,
            source_hash="",
            identity=id(policy),
            file=SCRIPT,
            live=policy,
        )
