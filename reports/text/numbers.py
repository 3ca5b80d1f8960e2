"""Numbers as a player would say them."""

import math
from collections.abc import Iterable

from reports.answer import Finding
from simulator.stats.intervals import Estimate
from simulator.words import NUMBER_WORDS, counted, joined

ABOUT_BARS = "Bars show how far luck may have moved a figure."
ABOUT_LUCK = "Luck may have moved a figure by as much as its ±."


def _widest(estimates: Iterable[Estimate]) -> float:
    return max((each.margin for each in estimates if each.is_known), default=0)


def decimals_for(estimates: Iterable[Estimate], scale: float = 100) -> int:
    """Enough to show the widest margin, so that a column lines up."""
    margin = _widest(estimates) * scale
    return 1 if margin >= 0.1 else 2 if margin >= 0.01 or scale != 1 else 3


def plus_minus(
    estimate: Estimate, places: int = 0, scale: float = 100, sign: str = "", unit: str = ""
) -> str:
    """Such as `52.1 ±0.2`. The margin is rounded up, so that it never claims too much.

    Where ± would reach far past what is possible, it gives the two ends instead.
    """
    if not estimate.is_known:
        return "none"
    places = places or decimals_for([estimate], scale)
    is_lopsided = 2 * estimate.margin - (estimate.high - estimate.low) > 0.1
    if is_lopsided or (scale == 100 and estimate.margin > 0.5):
        low, high = math.floor(estimate.low * scale * 10), math.ceil(estimate.high * scale * 10)
        ends = f"{low / 10:{sign}zg} to {high / 10:{sign}zg}"
        return f"{estimate.value * scale:{sign}z.{places}f}{unit} ({ends})"
    margin = math.ceil(estimate.margin * scale * 10**places - 1e-9) / 10**places
    return f"{estimate.value * scale:{sign}z.{places}f}{unit} ±{margin:z.{places}f}"


def of_100(estimate: Estimate) -> str:
    """A loss share, such as `22.1 ±0.3 games of 100`."""
    return f"{plus_minus(estimate)} games of 100"


def whole(estimate: Estimate, scale: float = 100) -> str:
    """A figure for a sentence, which has no room for its ±. Small ones keep a decimal."""
    value = estimate.value * scale
    rough = "about " if estimate.margin * scale > max(1.5, abs(value) / 20) else ""
    return f"{rough}{value:z.0f}" if abs(value) >= 9.95 else f"{rough}{round(value, 1):zg}"


def at_most(share: float) -> str:
    """A bound on a share, such as `2 games in 100`."""
    return f"{counted(max(1, math.ceil(share * 100)), 'game')} in 100"


def widest_margin(estimates: Iterable[Estimate], scale: float = 100, places: int = 1) -> str:
    """One ± for a whole table or column."""
    return f"±{math.ceil(_widest(estimates) * scale * 10**places) / 10**places}"


def roughly(number: float) -> str:
    """To two figures, such as `280,000` or `5.2 million`."""
    rounded = float(f"{number:.2g}")
    for size, word in ((10**9, "billion"), (10**6, "million")):
        if rounded >= size:
            return f"{rounded / size:,g} {word}"
    return f"{rounded:,.0f}"


def players_in_words(counts: Iterable[int], conjunction: str = "or") -> str:
    """Such as `two or three players`, or `two to five players`."""
    counts = sorted(set(counts))
    if 2 < len(counts) == counts[-1] - counts[0] + 1:
        return f"{NUMBER_WORDS[counts[0]]} to {NUMBER_WORDS[counts[-1]]} players"
    return f"{joined((NUMBER_WORDS[count] for count in counts), conjunction)} players"


def too_few(deals: int) -> Finding:
    """In place of a verdict, after fewer than `FEWEST_DEALS`."""
    if deals == 1:
        return Finding("One deal is too few to tell anything.")
    return Finding("{deals} deals are too few to tell anything.", deals=deals)


def between(estimate: Estimate, scale: float = 100) -> str:
    """Both ends, rounded outwards, for a figure that would mislead alone."""
    places = 0 if (estimate.high - estimate.low) * scale >= 5 else 1
    unit = 10**places
    low, high = math.floor(estimate.low * scale * unit), math.ceil(estimate.high * scale * unit)
    return f"between {low / unit:z,.{places}f} and {high / unit:z,.{places}f}"


def duration(seconds: float) -> str:
    if seconds < 55:
        return counted(max(5, 5 * round(seconds / 5)), "second")
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
