"""What a page is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reports.answer import Answer, Chart, Finding, Scorecard, Sheet
from simulator.game.rules import Rules
from simulator.players.course import Course
from simulator.players.player import Player


class ShownTip(NamedTuple):
    words: str
    worth: str
    example: str = ""
    trump_sign: str = ""  # In the example.


@dataclass(frozen=True, kw_only=True)
class Section:
    """A question, its answer and one chart. The rest is folded."""

    topic: str  # Its entry in the contents.
    question: str
    answer: Sequence[str]  # A sentence or two.
    scorecard: Scorecard | None = None
    charts: Sequence[Chart]
    charts_shown: int = 1  # The others are folded.
    findings: Sequence[Finding] = ()  # What it offers for the first screen.
    notes: Sequence[str] = ()  # What the answer cannot be read without.
    sortable: Sheet | None = None  # A table that is itself the answer, and so is shown.
    advice: Sequence[ShownTip] = ()
    key: str = ""  # How to read that table, or the advice.
    more: Sequence[str] = ()
    sheets: Sequence[Sheet] = ()


class SampleGame(NamedTuple):
    course: Course  # A long one lacks its later bouts.
    outcome: str


@dataclass(frozen=True)
class ReportedRun:
    """An answer, with all that the page says of how it was measured."""

    answer: Answer
    command_line: str
    variants: tuple[Rules, ...]
    players: tuple[Player, ...]
    games: int
