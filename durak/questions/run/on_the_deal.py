"""What a seat, an opening hand and the deck are worth, in sentences.

Each claim allows for all the rows that it was picked from.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from durak.questions import felt
from durak.questions.run.rows import (
    Row,
    are_clearly_apart,
    by_setting,
    clear_leaders,
    ranked,
    settings_of,
)
from durak.questions.run.scoring import mean_length
from durak.questions.seating import Seating
from reports.answer import Finding
from reports.text.names import for_instance, where
from reports.text.numbers import whole
from reports.text.players import are_strong
from reports.text.rules import seat_name
from simulator.batch.standings import LOSSES
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.words import capitalised, joined

MIXED = "A fixed lineup mixes the effect of the seat with that of the strategy."


def _losses(row: Row) -> str:
    return whole(row.cell.rate(LOSSES))


def _gap(better: Row, worse: Row) -> float:
    return worse.excess(LOSSES).value - better.excess(LOSSES).value


def on_seats(rows: list[Row], seating: Seating) -> list[Finding]:
    """The first is the answer, and any others are its exceptions."""
    rows = [row for row in rows if int(row.factors["seat"]) <= row.setting.sides]
    settings, is_mixed = settings_of(rows), len(set(seating.lineup)) > 1

    def seat(row: Row) -> str:
        number = int(row.factors["seat"])
        if is_mixed and row.setting.rules.has_teams:
            partners = (seating.players[each].label for each in seating.lineup[number - 1 :: 2])
            return f"the side of {joined(dict.fromkeys(partners))} (seat {number})"
        if is_mixed:
            return f"seat {number} ({row.factors['strategy']})"
        return seat_name(number, row.setting)

    def finding(claim: str, tables: list[list[Row]]) -> Finding:
        """Its example is the widest gap in the first game."""
        first_game = [
            seat_rows
            for seat_rows in tables
            if seat_rows[0].setting.game == tables[0][0].setting.game
        ]
        safest, *_, worst = max(first_game, key=lambda seat_rows: _gap(seat_rows[0], seat_rows[-1]))
        at = for_instance(safest.setting, settings)
        at = at.replace(" players", " strong players") if are_strong(seating.players) else at
        figures = f"{_losses(safest)} games in 100 and {seat(worst)} loses {_losses(worst)}"
        who = "it" if claim.lower().startswith(seat(safest).lower()) else seat(safest)
        subject = f"{at}, {who}" if settings[1:] else who
        return Finding(claim, f"{subject} loses {figures}", _gap(safest, worst) / felt.LOSS_SHARE)

    orders = [ranked(seat_rows, LOSSES) for seat_rows in by_setting(rows)]
    uneven = [
        seat_rows
        for seat_rows in orders
        if are_clearly_apart(seat_rows[0], seat_rows[-1], LOSSES, len(rows))
    ]
    if not uneven:
        if all(setting.rules.has_teams for setting in settings):
            return [Finding("These games show neither side to be safer than the other")]
        return [Finding("These games show no seat to be safer than another")]
    leaders = {row.setting.title: seat(row) for row in clear_leaders(rows, LOSSES)}
    names, findings = Counter(leaders.values()).most_common(), []
    for name, times in names:
        seat_rows = [order for order in uneven if leaders.get(order[0].setting.title) == name]
        at = where([order[0].setting for order in seat_rows], settings)
        best = "safer" if seat_rows[0][0].setting.rules.has_teams else "safest"
        claim = f"{capitalised(name)} is clearly {best}{at}"
        if name.startswith("the first leader") and len(names) == 1 and 2 * times >= len(settings):
            claim = "Lead first if you can"
        findings.append(finding(claim, seat_rows))
    if findings and (unclear := [each for each in settings if each.title not in leaders]):
        findings.append(Finding(f"These games show no safest seat{where(unclear, settings)}"))
    return findings or [finding("The seat matters", uneven)]


def on_seats_by_who_plays(runs: Sequence[tuple[list[Row], Seating]]) -> Finding:
    """From the rows by seat of runs with the same settings and other players."""
    by_place = [{(row.setting.title, row.factors["seat"]): row for row in rows} for rows, _ in runs]
    places = [place for place in by_place[0] if all(place in each for each in by_place)]
    pools = [[player.label for player in seating.players] for _, seating in runs]
    who = [pool[0] if len(pool) == 1 else f"a mix of {joined(pool)}" for pool in pools]
    differing = [
        rows
        for rows in ([each[place] for each in by_place] for place in places)
        for pair in combinations(rows, 2)
        if are_clearly_apart(*pair, LOSSES, len(places) * len(runs))
    ]
    if not differing:
        return Finding(f"These games find the seats much the same with {joined(who[1:], 'or')}")
    rows = max(differing, key=lambda rows: max(abs(_gap(rows[0], row)) for row in rows))
    setting, seat = rows[0].setting, int(rows[0].factors["seat"])
    figures = [f"{_losses(row)} with {name}" for row, name in zip(rows, who, strict=True)]
    return Finding(
        "What a seat is worth depends on who plays",
        f"{for_instance(setting, settings_of(runs[0][0]))}, of 100 games "
        f"{seat_name(seat, setting)} loses {', and '.join(figures)}",
    )


def on_openings(rows: list[Row], factor: str) -> Finding:
    """Compares a hand with none of the trumps or pairs to a hand with one."""
    steps, noun = [], factor.removesuffix("s")
    for at_setting in by_setting(rows):
        by_number = {row.factors[factor]: row for row in at_setting}
        if {0, 1} <= by_number.keys():
            steps.append((by_number[0], by_number[1]))
    if not (clear := [step for step in steps if are_clearly_apart(*step, LOSSES, len(rows))]):
        return Finding(f"These games do not show what a {noun} in the opening hand is worth")
    none, one = max(clear, key=lambda step: abs(_gap(*step)))
    saved = none.cell.rate(LOSSES).less(one.cell.rate(LOSSES))
    verb, size = ("saves", saved) if saved.value > 0 else ("costs", saved.negated())
    return Finding(
        f"A {noun} in the opening hand {verb} {'up to ' * (len(steps) > 1)}{whole(size)} games in "
        "100",
        f"{for_instance(none.setting, settings_of(rows))}, a player loses {_losses(none)} with "
        f"none and {_losses(one)} with one",
        size.value / felt.LOSS_SHARE,
    )


def on_length(played: list[tuple[Setting, Tally]]) -> Iterator[Finding]:
    """What the largest deck does to the first variant, against the smallest, if there are two."""
    (rules, small, _), changes = played[0][0], []
    lengths = {
        (setting.deck, setting.players): length
        for setting, tally in played
        if setting.rules.name == rules.name and (length := mean_length(tally, len(played)))
    }
    large = max((deck for deck, _ in lengths), default=small)
    for (deck, players), short in lengths.items():
        long = lengths.get((large, players))
        if deck == small < large and long and short.value and long.less(short).low > 0:
            changes.append((long.value / short.value, players, short, long))
    if changes:
        times, players, short, long = max(changes, key=lambda change: change[0])
        effect = "more than double a game" if long.low > 2 * short.high else "make a game longer"
        first = Setting(rules, small, players)
        yield Finding(
            f"{large} cards {effect}",
            f"{for_instance(first, [first])} it lasts {whole(long, 1)} bouts, against "
            f"{whole(short, 1)} with {small} cards",
            (times - 1) / felt.LENGTH,
        )
