"""What every question produces, before it takes any format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, Literal, NamedTuple

import pandas as pd

from simulator.stats.intervals import Estimate
from simulator.words import capitalised

MAX_PANELS = 24
VARIANTS_ABREAST = 3  # Beside the base, in a terminal.


@dataclass(frozen=True)
class Sheet:
    """A table for people to read. An empty row separates groups."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # The leading columns that hold words rather than figures.
    has_remarks: bool = False  # Whether the last column holds words too.
    highlighted: Sequence[int] = ()  # The numbers of the rows that are the answer.


class Point(NamedTuple):
    panel: str
    series: str
    x: int | str
    estimate: Estimate
    mark: float | None = None  # What it is to be held against, such as the fair share.
    note: str = ""  # A few words to be written beside it.
    across: Estimate | None = None  # Its place along x, in a scatter.
    is_highlighted: bool = False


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


class Finding:
    """A claim as data: the template of one whole sentence, and the facts that fill it.

    Its facts name its game and its players, so it can be read alone. A field that is written with
    a capital, such as `{Where}`, begins a sentence with our own words.
    """

    def __init__(self, template: str, weight: float = 0, **facts: object) -> None:
        self.template, self.facts = template, facts
        self.weight = weight  # Its size, in multiples of the least that a player would feel.

    def __str__(self) -> str:
        openings = {capitalised(name): capitalised(str(fact)) for name, fact in self.facts.items()}
        return self.template.format_map(openings | self.facts)


def paragraphs(*groups: Iterable[Finding]) -> str:
    return "\n\n".join(filter(None, (" ".join(map(str, group)) for group in groups)))


class Word(NamedTuple):
    text: str
    is_a_change: bool = False


class ScoreLine(NamedTuple):
    heading: str  # Empty, for a further line of the same measure.
    label: str
    figures: list[str]  # By column.
    words: list[Word]  # For each column but the first.
    chart: str  # The name of the chart that shows it.


@dataclass(frozen=True)
class Scorecard:
    """Variants side by side. The first column is the one that the others are held against."""

    columns: list[str]
    lines: list[ScoreLine]
    notes: list[str]

    def sheets(self) -> Iterator[Sheet]:
        """With several variants, each word goes under its figure."""
        base, *others = self.columns
        if len(others) == 1:
            rows = [
                [line.heading, line.label, *line.figures, line.words[0].text] for line in self.lines
            ]
            yield Sheet("", ["", "", *self.columns, ""], rows, labels=2, has_remarks=True)
            return
        for first in range(0, len(others), VARIANTS_ABREAST):
            shown, rows = slice(first, first + VARIANTS_ABREAST), []
            for heading, label, (of_base, *figures), words, _ in self.lines:
                rows.append([heading, label, of_base, *figures[shown]])
                rows += [["", "", "", *(each.text for each in words[shown])]] if of_base else []
            yield Sheet("", ["", "", base, *others[shown]], rows, labels=2)


@dataclass(frozen=True)
class Answer:
    title: str  # The question, where there is one.
    tables: dict[str, pd.DataFrame]  # The first is the main one.
    verdict: str
    sheets: list[Sheet]
    charts: list[Chart] = field(default_factory=list)
    findings: Sequence[Finding] = ()  # Those of the verdict. The first is the answer.
    scorecard: Scorecard | None = None
    details: list[Sheet] = field(default_factory=list)  # In place of the sheets, with --all.
    preface: list[str] = field(default_factory=list)  # Between the verdict and the tables.
    background: list[str] = field(default_factory=list)  # Explanations that wait for --all.
    cast: Sheet | None = None  # What each strategy does.
    afterword: list[str] = field(default_factory=list)  # After the tables.
    next_steps: Sequence[str] = ()  # What to try, for the terminal.
    notes: list[str] = field(default_factory=list)  # About the run rather than the game.
    seed: int | None = None
    is_finished: bool = True
    is_one_row: bool = False  # JSON is then one object rather than a list.

    def in_full(self) -> "Answer":
        preface, sheets = [*self.preface, *self.background], self.details or self.sheets
        return replace(self, preface=preface, background=[], sheets=sheets, details=[])

    @property
    def shown_sheets(self) -> list[Sheet]:
        """A scorecard that stands alone says who played in its own notes."""
        is_alone = self.scorecard and not self.sheets
        return [*self.sheets, self.cast] if self.cast and not is_alone else self.sheets

    @property
    def table(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))


def with_interval(name: str, stem: str, estimate: Estimate) -> dict[str, float]:
    """The three columns of an estimate, such as `win_rate`, `win_low` and `win_high`."""
    return {name: estimate.value, f"{stem}_low": estimate.low, f"{stem}_high": estimate.high}
