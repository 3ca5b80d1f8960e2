"""A run's results in sentences. Each claim allows for all the rows that it was picked from."""

from collections import Counter

from reports.questions.run.rows import Row, by_setting
from reports.text.numbers import gap_of, losses, percent
from simulator.batch.standings import LOSSES
from simulator.words import joined

MIXED = " A fixed lineup mixes the effect of the seat with that of the strategy."


def _ranked(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row.excess_losses)


def _is_clearly_below(row: Row, other: Row, comparisons: int) -> bool:
    return row.cell.rate(LOSSES, comparisons).high < other.cell.rate(LOSSES, comparisons).low


def _against_fair(row: Row) -> str:
    return (
        f"{percent(row.cell.rate(LOSSES))} against a fair {1 / row.setting.players:.1%}, "
        f"or {losses(row.excess_losses)}"
    )


def on_strategies(rows: list[Row], labels: tuple[str, ...], in_fixed_seats: bool) -> str:
    if len(labels) == 1:
        return ""
    settings = [_ranked(own) for own in by_setting(rows)]
    leaders = [
        best
        for best, *others in settings
        if len(others) == len(labels) - 1
        and all(_is_clearly_below(best, other, len(rows)) for other in others)
    ]
    among = f"Among {joined(labels)}{' in these seats' if in_fixed_seats else ''}"
    if not leaders:
        return f"{among}, these games do not show who loses least: they are equal, or close."
    (name, led), *rivals = Counter(row.traits["strategy"] for row in leaders).most_common()
    widest = _ranked([row for row in leaders if row.traits["strategy"] == name])[0]
    if len(settings) == 1:
        return f"{among}, {name} loses least: its loss share is {_against_fair(widest)}."
    where = f"all {led}" if led == len(settings) else f"{led} of the {len(settings)}"
    rest = [f"{rival} in {times}" for rival, times in rivals]
    if unclear := len(settings) - len(leaders):
        rest.append(f"too close to call in {unclear}")
    return (
        f"{among}, {name} loses least in {where} tables{f' ({joined(rest)})' if rest else ''}. "
        f"Its lead is widest at {widest.setting.title}: a loss share of {_against_fair(widest)}."
    )


def on_seats(rows: list[Row], labels: tuple[str, ...], in_fixed_seats: bool) -> str:
    settings = [_ranked(own) for own in by_setting(rows)]
    uneven = [seats for seats in settings if _is_clearly_below(seats[0], seats[-1], len(rows))]
    playing = f"With {joined(labels)} playing"
    if not uneven:
        return f"{playing}, these games show no seat to be safer than another."
    safest, *_, riskiest = max(uneven, key=lambda own: own[-1].excess_losses - own[0].excess_losses)
    mixed = in_fixed_seats and len(labels) > 1

    def seat(row: Row) -> str:
        return f"seat {row.traits['seat']}" + (f" ({row.traits['strategy']})" if mixed else "")

    gap = (
        f"{seat(safest)} has a loss share of {percent(safest.cell.rate(LOSSES))} and "
        f"{seat(riskiest)} of {percent(riskiest.cell.rate(LOSSES))}, "
        f"{gap_of(riskiest.excess_losses - safest.excess_losses)}."
    )
    caution = MIXED if mixed else ""
    if len(settings) == 1:
        return f"{playing}, {gap}{caution}"
    return (
        f"{playing}, the seats differ in {len(uneven)} of the {len(settings)} tables. "
        f"The gap is widest at {safest.setting.title}: {gap}{caution}"
    )


def on_openings(rows: list[Row], trait: str, labels: tuple[str, ...]) -> str:
    """Compares a hand with none of the trumps or pairs to a hand with one."""
    steps = []
    for own in by_setting(rows):
        by_number = {row.traits[trait]: row for row in own}
        if not {0, 1} <= by_number.keys():
            continue
        better, worse = _ranked([by_number[0], by_number[1]])
        if _is_clearly_below(better, worse, len(rows)):
            steps.append((by_number[0], by_number[1]))
    playing, noun = f"With {joined(labels)} playing", trait.removesuffix("s")
    if not steps:
        return f"{playing}, these games do not show what a {noun} in the opening hand is worth."
    none, one = max(steps, key=lambda step: abs(step[0].excess_losses - step[1].excess_losses))
    where = f"{'matters most at' if len(steps) > 1 else 'matters at'} {none.setting.title}"
    return (
        f"{playing}, a {noun} in the opening hand {where}: the loss share is "
        f"{percent(none.cell.rate(LOSSES))} with none and {percent(one.cell.rate(LOSSES))} with "
        f"one, which is {losses(one.excess_losses - none.excess_losses)}."
    )
