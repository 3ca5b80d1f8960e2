"""What every question produces, before it takes any format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, Literal, NamedTuple

import pandas as pd

from simulator.stats.intervals import Estimate
from simulator.words import capitalised

MAX_PANELS = 24
LONGEST_FINDING = 25  # In words.


@dataclass(frozen=True)
class Sheet:
    """A table for people to read. An empty row separates groups."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # The leading columns that hold words rather than figures.


class Point(NamedTuple):
    panel: str
    series: str
    x: int | str
    estimate: Estimate
    mark: float | None = None  # What it is to be held against, such as the fair share.
    note: str = ""  # A few words to be written beside it.
    across: Estimate | None = None  # Its place along x, in a scatter.


@dataclass(frozen=True)
class Chart:
    """`lines` has numbers along x; `dots` lists x down the side; `heat` crosses series with x.

    A `grid` is a table of shaded shares, with a row for each series. In a `scatter`, x only names
    a point.
    """

    name: str
    kind: Literal["lines", "dots", "heat", "grid", "scatter"]
    title: str
    subtitle: str
    x_label: str
    value_label: str
    points: list[Point]
    finding: str = ""
    mark_label: str = ""
    scale: float = 100  # Shares are drawn as percentages.
    strategies: tuple[str, ...] = ()  # The study's labels, which share out the colours.
    series_label: str = ""  # Down the side of a grid.
    x_order: Sequence[str] = ()  # A grid's columns.
    x_names: Mapping[int, str] = field(default_factory=dict)  # In place of the numbers along x.

    @property
    def shown_panels(self) -> list[str]:
        return self.each("panel")[:MAX_PANELS]

    @property
    def series_in_legend(self) -> list[str]:
        return [name for name in self.each("series") if name and self.kind not in ("heat", "grid")]

    @property
    def caption(self) -> str:
        total = len(self.each("panel"))
        if total <= MAX_PANELS:
            return self.subtitle
        return f"{self.subtitle} The first {MAX_PANELS} of {total} panels are shown."

    def each(self, part: str) -> list[Any]:
        """The panels, the series or the values of x, in the order that they first appear."""
        return list(dict.fromkeys(getattr(point, part) for point in self.points))


def mean_marks(chart: Chart, points: list[Point]) -> dict[Any, float]:
    """For each value of x, on the chart's scale."""
    by_x: dict[Any, list[float]] = {}
    for point in points:
        if point.mark is not None:
            by_x.setdefault(point.x, []).append(point.mark * chart.scale)
    return {x: round(fmean(marks), 9) for x, marks in by_x.items()}


class Finding(NamedTuple):
    """A claim, and the figures behind it. Neither ends with a full stop."""

    claim: str
    evidence: str = ""
    weight: float = 0  # Its size, in multiples of the least that a player would feel.

    @property
    def headline(self) -> str:
        """One short sentence, with the evidence if there is room for it."""
        return f"{self.claim}: {self.evidence}." if self._fits else f"{self.claim}."

    def __str__(self) -> str:
        is_whole = self._fits or not self.evidence
        return self.headline if is_whole else f"{self.claim}. {capitalised(self.evidence)}."

    @property
    def _fits(self) -> bool:
        words = f"{self.claim} {self.evidence}".split()
        return bool(self.evidence) and len(words) <= LONGEST_FINDING


@dataclass(frozen=True)
class Answer:
    title: str  # The question, where there is one.
    tables: dict[str, pd.DataFrame]  # The first is the main one.
    verdict: str
    sheets: list[Sheet]
    charts: list[Chart] = field(default_factory=list)
    details: list[Sheet] = field(default_factory=list)  # In place of the sheets, with --all.
    preface: list[str] = field(default_factory=list)  # Between the verdict and the tables.
    cast: Sheet | None = None  # What each strategy does.
    afterword: list[str] = field(default_factory=list)  # After the tables.
    next_steps: str = ""  # Commands to try, for the terminal.
    notes: list[str] = field(default_factory=list)  # About the run rather than the game.
    seed: int | None = None
    is_finished: bool = True
    is_one_row: bool = False  # JSON is then one object rather than a list.

    def in_full(self) -> "Answer":
        return replace(self, sheets=self.details or self.sheets, details=[])

    @property
    def shown_sheets(self) -> list[Sheet]:
        return [*self.sheets, self.cast] if self.cast else self.sheets

    @property
    def table(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))


def with_interval(name: str, stem: str, estimate: Estimate) -> dict[str, float]:
    """The three columns of an estimate, such as `win_rate`, `win_low` and `win_high`."""
    return {name: estimate.value, f"{stem}_low": estimate.low, f"{stem}_high": estimate.high}
