"""What a seat, an opening hand and the deck are worth, in sentences.

Each claim allows for all the rows that it was picked from.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from durak.questions.measures import FAIRNESS, LENGTH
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
from reports.text.names import where
from reports.text.numbers import whole
from reports.text.players import computer_players
from reports.text.rules import seat_name
from simulator.batch.standings import LOSSES
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.words import joined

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

    def example(orders: list[list[Row]]) -> Finding:
        """The widest gap in the first game."""
        first_game = [each for each in orders if each[0].setting.game == orders[0][0].setting.game]
        safest, *_, worst = max(first_game, key=lambda order: _gap(order[0], order[-1]))
        return Finding(
            "{Where}, played by {who}, {safest} loses {few} games in 100 and {worst} loses {many}.",
            _gap(safest, worst) / FAIRNESS.felt,
            where=where([safest.setting]),
            who=who,
            safest=seat(safest),
            worst=seat(worst),
            few=_losses(safest),
            many=_losses(worst),
        )

    who, orders = (
        computer_players(seating.players),
        [ranked(each, LOSSES) for each in by_setting(rows)],
    )
    uneven = [each for each in orders if are_clearly_apart(each[0], each[-1], LOSSES, len(rows))]
    if not uneven:
        template = "These games show no seat to be safer than another {where}."
        return [Finding(template, where=where(settings))]
    leaders = {row.setting.title: seat(row) for row in clear_leaders(rows, LOSSES)}
    if not leaders or not settings[1:]:
        return [example(uneven)]
    findings = []
    for name, _ in Counter(leaders.values()).most_common():
        its = [order for order in uneven if leaders.get(order[0].setting.title) == name]
        figures, tables = example(its), where([order[0].setting for order in its], settings)
        template = "Among {who}, {seat} is safest {where}."
        findings += [Finding(template, figures.weight, who=who, seat=name, where=tables), figures]
    if unclear := [each for each in settings if each.title not in leaders]:
        findings.append(
            Finding("{Where}, no seat is clearly safest.", where=where(unclear, settings))
        )
    return findings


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
        return Finding("The seats are much the same with {who}.", who=joined(who[1:], "or"))
    rows = max(differing, key=lambda rows: max(abs(_gap(rows[0], row)) for row in rows))
    setting, seat = rows[0].setting, int(rows[0].factors["seat"])
    figures = [f"{_losses(row)} with {name}" for row, name in zip(rows, who, strict=True)]
    return Finding(
        "What a seat is worth depends on who plays: of 100 games {where}, {seat} loses {figures}.",
        where=where([setting]),
        seat=seat_name(seat, setting),
        figures=", and ".join(figures),
    )


def on_openings(rows: list[Row], factor: str) -> Finding:
    """Compares a hand with none of the trumps or pairs to a hand with one."""
    steps, noun = [], factor.removesuffix("s")
    for at_setting in by_setting(rows):
        by_number = {row.factors[factor]: row for row in at_setting}
        if {0, 1} <= by_number.keys():
            steps.append((by_number[0], by_number[1]))
    if not (clear := [step for step in steps if are_clearly_apart(*step, LOSSES, len(rows))]):
        template = "These games do not show what a {noun} in the opening hand is worth {where}."
        return Finding(template, noun=noun, where=where(settings_of(rows)))
    none, one = max(clear, key=lambda step: abs(_gap(*step)))
    saved = none.cell.rate(LOSSES).less(one.cell.rate(LOSSES))
    verb, size = ("saves", saved) if saved.value > 0 else ("costs", saved.negated())
    return Finding(
        "A {noun} in the opening hand {verb} {size} games in 100 {where}: a player loses {none} "
        "with none and {one} with one.",
        size.value / FAIRNESS.felt,
        noun=noun,
        verb=verb,
        size=whole(size),
        where=where([none.setting]),
        none=_losses(none),
        one=_losses(one),
    )


def on_a_factor(rows: list[Row], factor: str, title: str, settings: list[Setting]) -> Finding:
    """For a user's measure: the two of its values that are most surely furthest apart."""
    if not rows:
        return Finding("{name} counted nothing {where}.", name=factor, where=where(settings))

    def least_gap(pair: tuple[Row, Row]) -> float:
        worse, better = (row.cell.rate(LOSSES, len(rows)) for row in pair)
        return worse.low - better.high

    pairs = [pair for at_setting in by_setting(rows) for pair in permutations(at_setting, 2)]
    if not pairs or least_gap(widest := max(pairs, key=least_gap)) <= 0:
        template = "These games do not show what {name} is worth {where}."
        return Finding(template, name=factor, where=where(settings))
    worse, better = widest
    saved = worse.cell.rate(LOSSES).less(better.cell.rate(LOSSES))
    return Finding(
        "{title}: {where}, a seat loses {few} games in 100 when {name} is {better}, and {many} "
        "when it is {worse}.",
        saved.value / FAIRNESS.felt,
        name=factor,
        title=title,
        few=_losses(better),
        many=_losses(worse),
        better=better.factors[factor],
        worse=worse.factors[factor],
        where=where([worse.setting]),
    )


def on_length(played: list[tuple[Setting, Tally]], seating: Seating) -> Iterator[Finding]:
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
        yield Finding(
            "For {who}, a game lasts {short} bouts {where}, and {long} with {large} cards.",
            (times - 1) / LENGTH.felt_share,
            who=computer_players(seating.players),
            short=whole(short, 1),
            long=whole(long, 1),
            where=where([Setting(rules, small, players)]),
            large=large,
        )
