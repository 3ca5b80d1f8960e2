"""Who wins, and what changes that. Each claim allows for all the rows that it was picked from."""

from collections import Counter
from collections.abc import Iterator

from durak.questions.measures import FELT_WIN_RATE
from durak.questions.run.rows import (
    Row,
    are_clearly_apart,
    by_setting,
    clear_leaders,
    ranked,
    settings_of,
)
from durak.questions.seating import Seating
from reports.answer import Finding
from reports.text.names import name_of, where
from reports.text.numbers import at_most, whole
from reports.text.players import introduced
from simulator.batch.standings import LOSSES, WINS
from simulator.words import NUMBER_WORDS


def on_strategies(rows: list[Row], seating: Seating) -> list[Finding]:
    """The first is the answer, and the others say what the players, deck and variant change."""
    if seating.mixes_partners and all(row.setting.rules.has_teams for row in rows):
        return [Finding("Partners share one result, so these games compare sides, not players.")]
    if len(seating.pool) == 1:
        findings = [*_against_the_field(rows, seating), *_on_player_counts(rows)]
    elif leaders := _leaders(rows, seating):
        best = [row for row in rows if row.factors["strategy"] == _commonest(leaders)]
        findings = [*_on_leaders(leaders, rows, seating), *_on_player_counts(best)]
    else:
        return [
            Finding(
                "These games do not show who wins most {where}.", where=where(settings_of(rows))
            )
        ]
    return [*findings, *_on_decks_and_variants(rows)]


def _leaders(rows: list[Row], seating: Seating, counter: int = WINS) -> list[Row]:
    """In a short run some strategies may not have sat at a table yet. It then has no leader."""
    complete = [
        at_setting for at_setting in by_setting(rows) if len(at_setting) == len(seating.pool)
    ]
    return clear_leaders([row for at_setting in complete for row in at_setting], counter)


def _commonest(leaders: list[Row]) -> int | str:
    return Counter(row.factors["strategy"] for row in leaders).most_common(1)[0][0]


def _wins(row: Row) -> dict[str, str]:
    return {"wins": whole(row.cell.rate(WINS)), "fair": f"{row.fair_share(WINS) * 100:.0f}"}


def _on_leaders(leaders: list[Row], rows: list[Row], seating: Seating) -> Iterator[Finding]:
    settings, players = settings_of(rows), {player.label: player for player in seating.pool}
    among = f" against {seating.players[-1].label}" if seating.has_field else ""
    among += " from these seats" if seating.lineup else ""
    names = Counter(str(row.factors["strategy"]) for row in leaders).most_common()
    for place, (name, _) in enumerate(names):
        its_rows = [row for row in leaders if row.factors["strategy"] == name]
        yield Finding(
            "{who} wins most{among} {where}."
            if settings[1:]
            else "{who} wins most{among} {where}: {wins} games in 100, where equals win {fair}.",
            its_rows[0].excess(WINS).value / FELT_WIN_RATE,
            who=name if place else introduced(players[name]),
            among=among,
            where=where(settings_of(its_rows), settings),
            **_wins(its_rows[0]),
        )
    winners = {row.setting.title: row.factors["strategy"] for row in leaders}
    if unclear := [each for each in settings if each.title not in winners]:
        yield Finding("It is too close to call {where}.", where=where(unclear, settings))
    safer = [
        row
        for row in _leaders(rows, seating, LOSSES)
        if winners.get(row.setting.title) not in (None, row.factors["strategy"])
    ]
    for label in dict.fromkeys(row.factors["strategy"] for row in safer):
        tables = settings_of([row for row in safer if row.factors["strategy"] == label])
        template = "But {who} is the fool least often {where}."
        yield Finding(template, who=label, where=where(tables, settings))


def _against_the_field(rows: list[Row], seating: Seating) -> Iterator[Finding]:
    (player, field), settings = seating.players, settings_of(rows)
    by_standing: dict[str, list[Row]] = {}
    for row in rows:
        if (excess := row.excess(WINS, len(rows))).excludes(0):
            by_standing.setdefault("more" if excess.value > 0 else "less", []).append(row)
    if not by_standing:
        template = "Among copies of {field}, {who} wins about its share {where}."
        yield Finding(template, field=field.label, who=player.label, where=where(settings))
    for standing, its_rows in by_standing.items():
        yield Finding(
            "Among copies of {field}, {who} wins {standing} than its share {where}."
            if its_rows[1:]
            else "Among copies of {field}, {who} wins {standing} than its share {where}: {wins} "
            "games in 100, where equals win {fair}.",
            abs(its_rows[0].excess(WINS).value) / FELT_WIN_RATE,
            field=field.label,
            who=player.label,
            standing=standing,
            where=where(settings_of(its_rows), settings),
            **_wins(its_rows[0]),
        )


def _on_player_counts(rows: list[Row]) -> Iterator[Finding]:
    """For one strategy, from the fewest players to the most, in the first game."""
    first_game = [row for row in rows if row.setting.game == rows[0].setting.game]
    few, many = first_game[0], first_game[-1]
    if few is many:
        return
    template = "{who} wins {few} games in 100 {where}, and {many} with {most} players."
    has_a_lead = min(row.excess(WINS).low for row in (few, many)) > 0
    if has_a_lead and are_clearly_apart(few, many, WINS, 2):
        template = (
            "The margin of {who} over its share {trend} as players are added: it wins {few} games "
            "in 100 {where}, and {many} with {most} players."
        )
    yield Finding(
        template,
        who=few.factors["strategy"],
        trend="shrinks" if many.excess(WINS).value < few.excess(WINS).value else "grows",
        few=whole(few.cell.rate(WINS)),
        many=whole(many.cell.rate(WINS)),
        where=where([few.setting]),
        most=NUMBER_WORDS[many.setting.players],
    )


def _on_decks_and_variants(rows: list[Row]) -> Iterator[Finding]:
    for factor in ("deck", "variant"):
        if not (pairs := _best_and_worst_by(factor, rows)):
            continue
        gaps = [best.excess(WINS).less(worst.excess(WINS)) for best, worst in pairs]
        gap, (best, worst) = max(zip(gaps, pairs, strict=True), key=lambda each: each[0].value)
        template, bound = (
            "These games do not show if the {factor} matters.",
            max(g.high for g in gaps),
        )
        if gap.value >= FELT_WIN_RATE and are_clearly_apart(best, worst, WINS, len(rows)):
            template = (
                "The {factor} matters to {who}: it wins {best} games in 100 {where}, but {worst} "
                "{otherwise}."
            )
        elif bound <= 2 * FELT_WIN_RATE:
            template = "The {factor} moves no win rate here by more than {bound}."
        rules, deck, _ = worst.setting
        yield Finding(
            template,
            factor=factor,
            bound=at_most(bound),
            who=best.factors["strategy"],
            best=whole(best.cell.rate(WINS)),
            worst=whole(worst.cell.rate(WINS)),
            where=where([best.setting]),
            otherwise=f"with {deck} cards" if factor == "deck" else f"in {name_of(rules)}",
        )


def _best_and_worst_by(factor: str, rows: list[Row]) -> list[tuple[Row, Row]]:
    """Among each set of rows that differ in nothing but this factor."""
    alike: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        others = (value for name, value in row.setting.columns.items() if name != factor)
        alike.setdefault((row.factors["strategy"], *others), []).append(row)
    orders = (ranked(group, WINS) for group in alike.values() if len(group) > 1)
    return [(order[0], order[-1]) for order in orders]
