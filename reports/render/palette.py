"""Colours and markers. Each series has both, so that colour is never the only cue."""

from itertools import cycle
from typing import NamedTuple

from reports.answer import Chart
from strategies.registry import built_in


class Style(NamedTuple):
    colour: str
    marker: str


# Paul Tol's colours for colour-blind readers. Most built-in strategies have Okabe and Ito's.
_GUEST_STYLES = (Style("#CC6677", "h"), Style("#44AA99", "*"), Style("#AA4499", "p"))
# Seats, variants and the like take none of the strategies' colours.
_OTHER_COLOURS = ("#66768A", "#B03A64", "#2A8C9C", "#A8892B", "#8867B5", "#5E8C31", "#C2703D")
_MARKERS = "osD^vPX<>p*hd"


def _styles(strategies: tuple[str, ...]) -> tuple[Style, ...]:
    """A built-in strategy has its own. Guests take theirs, and then those of the absent."""
    reserved = {name: Style(each.colour, each.marker) for name, each in built_in().items()}
    free = [*_GUEST_STYLES, *(style for name, style in reserved.items() if name not in strategies)]
    colours = [style.colour for style in free]
    # Once those run out, the colours come round again with other markers.
    guests = iter([*free, *map(Style, cycle(colours), _MARKERS * len(strategies))])
    return tuple(reserved[name] if name in reserved else next(guests) for name in strategies)


def style_of(chart: Chart, name: str) -> Style:
    if name in chart.strategies:
        return _styles(chart.strategies)[chart.strategies.index(name)]
    place = (chart.series_in_legend if name else [""]).index(name)
    return Style(_OTHER_COLOURS[place % len(_OTHER_COLOURS)], _MARKERS[place % len(_MARKERS)])
