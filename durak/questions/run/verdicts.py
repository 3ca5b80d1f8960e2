"""A run's results in sentences. Each claim allows for all the rows that it was picked from."""

from collections import Counter

from durak.questions.run.rows import Row, by_setting
from reports.text.numbers import gap_of, losses, of_100, plus_minus
from simulator.batch.standings import LOSSES
from simulator.words import joined

MIXED = " A fixed lineup mixes the effect of the seat with that of the strategy."


def _ranked(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row.excess_losses)


def _is_clearly_below(row: Row, other: Row, comparisons: int) -> bool:
    return row.cell.rate(LOSSES, comparisons).high < other.cell.rate(LOSSES, comparisons).low


def _against_fair(row: Row) -> str:
    return (
        f"{of_100(row.cell.rate(LOSSES))}, where equals would lose {100 / row.setting.players:.1f}"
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
        return f"{among}, these games do not show who loses least. More games may."
    (name, led), *rivals = Counter(row.factors["strategy"] for row in leaders).most_common()
    widest = _ranked([row for row in leaders if row.factors["strategy"] == name])[0]
    if len(settings) == 1:
        return f"{among}, {name} loses least: {_against_fair(widest)}."
    where = f"all {led}" if led == len(settings) else f"{led} of the {len(settings)}"
    rest = [f"{rival} in {times}" for rival, times in rivals]
    if unclear := len(settings) - len(leaders):
        rest.append(f"too close to call in {unclear}")
    return (
        f"{among}, {name} loses least in {where} tables{f' ({joined(rest)})' if rest else ''}. "
        f"Its lead is widest at {widest.setting.title}: it loses {_against_fair(widest)}."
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
        return f"seat {row.factors['seat']}" + (f" ({row.factors['strategy']})" if mixed else "")

    gap = (
        f"{seat(safest)} loses {of_100(safest.cell.rate(LOSSES))} and "
        f"{seat(riskiest)} loses {plus_minus(riskiest.cell.rate(LOSSES))}, "
        f"{gap_of(riskiest.excess_losses - safest.excess_losses)}."
    )
    caution = MIXED if mixed else ""
    if len(settings) == 1:
        return f"{playing}, {gap}{caution}"
    return (
        f"{playing}, the seats differ in {len(uneven)} of the {len(settings)} tables. "
        f"The gap is widest at {safest.setting.title}: {gap}{caution}"
    )


def on_openings(rows: list[Row], factor: str, labels: tuple[str, ...]) -> str:
    """Compares a hand with none of the trumps or pairs to a hand with one."""
    steps = []
    for own in by_setting(rows):
        by_number = {row.factors[factor]: row for row in own}
        if not {0, 1} <= by_number.keys():
            continue
        better, worse = _ranked([by_number[0], by_number[1]])
        if _is_clearly_below(better, worse, len(rows)):
            steps.append((by_number[0], by_number[1]))
    playing, noun = f"With {joined(labels)} playing", factor.removesuffix("s")
    if not steps:
        return f"{playing}, these games do not show what a {noun} in the opening hand is worth."
    none, one = max(steps, key=lambda step: abs(step[0].excess_losses - step[1].excess_losses))
    where = f"{'matters most at' if len(steps) > 1 else 'matters at'} {none.setting.title}"
    return (
        f"{playing}, a {noun} in the opening hand {where}: a player loses "
        f"{of_100(none.cell.rate(LOSSES))} with none and {plus_minus(one.cell.rate(LOSSES))} with "
        f"one, which is {losses(one.excess_losses - none.excess_losses)}."
    )


def on_seats_by_who_plays(runs: list[tuple[list[Row], tuple[str, ...]]]) -> str:
    """One conclusion from the rows by seat of runs with the same settings and other players."""
    by_place = [{(row.setting, row.factors["seat"]): row for row in rows} for rows, _ in runs]
    places = [place for place in by_place[0] if all(place in each for each in by_place)]
    if not places:
        return ""
    who = [
        joined(labels) if len(labels) == 1 else f"a mix of {joined(labels)}" for _, labels in runs
    ]
    ranked = [_ranked([each[place] for each in by_place]) for place in places]
    claims = len(places) * len(runs)
    differing = [rows for rows in ranked if _is_clearly_below(rows[0], rows[-1], claims)]
    if not differing:
        return f"{on_seats(*runs[0], False)} It is much the same with {joined(who[1:], 'or')}."
    widest = max(differing, key=lambda rows: rows[-1].excess_losses - rows[0].excess_losses)[0]
    setting, seat = place = widest.setting, widest.factors["seat"]
    figures = (
        f"{plus_minus(each[place].cell.rate(LOSSES))} with {name}"
        for each, name in zip(by_place, who, strict=True)
    )
    return (
        f"What a seat is worth depends on who plays. It differs most at {setting.title}, where "
        f"the games that seat {seat} loses in 100 are {'; and '.join(figures)}."
    )
