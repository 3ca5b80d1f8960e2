"""Colours and markers. Each series has both, so that colour is never the only cue."""

from itertools import chain, count
from typing import NamedTuple

from reports.answer import Chart

# Okabe and Ito's colours for colour-blind readers, then some of Paul Tol's.
_STRATEGY_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9",
    "#8C6D31", "#7E62C9", "#999933", "#AA4499", "#44AA99", "#CC6677",
)  # fmt: skip
# Seats, variants and the like take none of the strategies' colours.
_OTHER_COLOURS = ("#66768A", "#B03A64", "#2A8C9C", "#A8892B", "#8867B5", "#5E8C31", "#C2703D")
_MARKERS = "osD^vPX<>p*hd"
# These have the same style in every chart. Others take the styles that are left, last first.
_REGULARS = (
    "lowest",
    "pairs",
    "hoarder",
    "counter",
    "expert",
    "search",
    "saver",
    "shedder",
    "random",
)


class Style(NamedTuple):
    colour: str
    marker: str


def _places(strategies: tuple[str, ...]) -> dict[str, int]:
    taken = {name: _REGULARS.index(name) for name in strategies if name in _REGULARS}
    order = chain(reversed(range(len(_STRATEGY_COLOURS))), count(len(_STRATEGY_COLOURS)))
    free = (place for place in order if place not in taken.values())
    return {name: taken[name] if name in taken else next(free) for name in strategies}


def style_of(chart: Chart, name: str) -> Style:
    if name in chart.strategies:
        place, colours = _places(chart.strategies)[name], _STRATEGY_COLOURS
        return Style(colours[place % len(colours)], _MARKERS[place % len(_MARKERS)])
    place = chart.each("series").index(name)
    return Style(_OTHER_COLOURS[place % len(_OTHER_COLOURS)], _MARKERS[place % len(_MARKERS)])
