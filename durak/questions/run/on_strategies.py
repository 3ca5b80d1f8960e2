"""Who wins, and what changes that. Each claim allows for all the rows that it was picked from."""

from collections import Counter
from collections.abc import Iterator

from durak.questions import felt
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
from reports.text.names import for_instance, name_of, where
from reports.text.numbers import at_most, whole
from reports.text.players import introduced
from simulator.batch.standings import LOSSES, WINS
from simulator.words import NUMBER_WORDS, capitalised, joined


def on_strategies(rows: list[Row], seating: Seating) -> list[Finding]:
    """The first is the answer, and the others say what the players, deck and variant change."""
    if seating.mixes_partners and all(row.setting.rules.has_teams for row in rows):
        return [Finding("Partners share one result, so these games compare sides, not strategies")]
    if len(seating.pool) == 1:
        findings = [*_against_the_field(rows, seating), *_on_player_counts(rows)]
    elif leaders := _leaders(rows, seating):
        best = [row for row in rows if row.factors["strategy"] == _commonest(leaders)]
        first, *exceptions = _on_leaders(leaders, rows, seating)
        findings = [first, *_on_player_counts(best), *exceptions]
    else:
        return [Finding("These games do not show who wins most, but more games may")]
    return [*findings, *_on_decks_and_variants(rows)]


def _leaders(rows: list[Row], seating: Seating, counter: int = WINS) -> list[Row]:
    """In a short run some strategies may not have sat at a table yet. It then has no leader."""
    complete = [
        at_setting for at_setting in by_setting(rows) if len(at_setting) == len(seating.pool)
    ]
    return clear_leaders([row for at_setting in complete for row in at_setting], counter)


def _commonest(leaders: list[Row]) -> int | str:
    return Counter(row.factors["strategy"] for row in leaders).most_common(1)[0][0]


def _against_fair(row: Row) -> str:
    fair = row.fair_share(WINS) * 100
    return f"{whole(row.cell.rate(WINS))} games in 100, where equals would win {fair:.0f}"


def _on_leaders(leaders: list[Row], rows: list[Row], seating: Seating) -> Iterator[Finding]:
    settings, players = settings_of(rows), {player.label: player for player in seating.pool}
    among = f" against {seating.players[-1].label}" if seating.has_field else ""
    among += " in these seats" if seating.lineup else ""
    names = Counter(str(row.factors["strategy"]) for row in leaders).most_common()
    for place, (name, _) in enumerate(names):
        its_rows = [row for row in leaders if row.factors["strategy"] == name]
        at = where(settings_of(its_rows), settings)
        if place:
            yield Finding(f"{name} wins most{at}")
            continue
        claim, weight = (
            f"{introduced(players[name])} {'clearly ' * bool(at)}wins most{among}",
            its_rows[0].excess(WINS).value,
        )
        if len(settings) == 1:
            yield Finding(claim, f"it wins {_against_fair(its_rows[0])}", weight / felt.WIN_RATE)
        else:
            everywhere = f" at {'both' if len(settings) == 2 else f'all {len(settings)}'} tables"
            yield Finding(claim + (at or everywhere), "", weight / felt.WIN_RATE)
    if len(leaders) < len(settings):
        yield Finding("Elsewhere it is too close to call")
    winners = {row.setting.title: row.factors["strategy"] for row in leaders}
    safer = [
        row
        for row in _leaders(rows, seating, LOSSES)
        if winners.get(row.setting.title) not in (None, row.factors["strategy"])
    ]
    for label in dict.fromkeys(row.factors["strategy"] for row in safer):
        its_rows = [row for row in safer if row.factors["strategy"] == label]
        yield Finding(
            f"But {label} is the fool least often{where(settings_of(its_rows), settings)}"
        )


def _against_the_field(rows: list[Row], seating: Seating) -> Iterator[Finding]:
    (player, field), settings = seating.players, settings_of(rows)
    by_standing: dict[str, list[Row]] = {"more": [], "less": []}
    for row in rows:
        if (excess := row.excess(WINS, len(rows))).excludes(0):
            by_standing["more" if excess.value > 0 else "less"].append(row)
    has_counts = len({each.players for each in settings}) > 1  # Then figures follow anyway.
    subject = f"Among copies of {field.label}, {player.label}"
    if not any(by_standing.values()):
        yield Finding(f"{subject} does not clearly win more or less than its share")
    for standing, its_rows in by_standing.items():
        if its_rows:
            example = for_instance(its_rows[0].setting, settings)
            yield Finding(
                f"{subject} wins {standing} than its share{where(settings_of(its_rows), settings)}",
                "" if has_counts else f"{example} it wins {_against_fair(its_rows[0])}",
                abs(its_rows[0].excess(WINS).value) / felt.WIN_RATE,
            )
            subject = "It"


def _on_player_counts(rows: list[Row]) -> Iterator[Finding]:
    """For one strategy, from the fewest players to the most, in the first game."""
    first_game = [row for row in rows if row.setting.game == rows[0].setting.game]
    few, many = first_game[0], first_game[-1]
    if few is many:
        return
    trend = "does not clearly change"
    if are_clearly_apart(few, many, WINS, 2):
        trend = "shrinks" if many.excess(WINS).value < few.excess(WINS).value else "grows"
    figures = (
        f"it wins {whole(few.cell.rate(WINS))} games in 100 with "
        f"{NUMBER_WORDS[few.setting.players]} players and {whole(many.cell.rate(WINS))} with "
        f"{NUMBER_WORDS[many.setting.players]}"
    )
    if min(row.excess(WINS).low for row in (few, many)) <= 0:  # Then it has no lead to speak of.
        yield Finding(capitalised(figures))
    else:
        yield Finding(f"Its lead {trend} as players are added", figures)


def _on_decks_and_variants(rows: list[Row]) -> Iterator[Finding]:
    slight: dict[str, float] = {}
    for factor in ("deck", "variant"):
        if not (pairs := _best_and_worst_by(factor, rows)):
            continue
        gaps = [best.excess(WINS).less(worst.excess(WINS)) for best, worst in pairs]
        gap, (best, worst) = max(zip(gaps, pairs, strict=True), key=lambda each: each[0].value)
        if gap.value >= felt.WIN_RATE and are_clearly_apart(best, worst, WINS, len(rows)):
            yield _on_a_shift(factor, best, worst, rows)
        elif (bound := max(each.high for each in gaps)) <= 2 * felt.WIN_RATE:
            slight[f"the {factor}"] = bound
        else:
            yield Finding(f"These games are too few to tell if the {factor} changes who wins")
    if slight:
        yield Finding(
            f"{capitalised(joined(slight))} change{'' if len(slight) > 1 else 's'} little",
            f"no win rate moves by more than {at_most(max(slight.values()))}",
        )


def _best_and_worst_by(factor: str, rows: list[Row]) -> list[tuple[Row, Row]]:
    """Among each set of rows that differ in nothing but this factor."""
    alike: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        others = (value for name, value in row.setting.columns.items() if name != factor)
        alike.setdefault((row.factors["strategy"], *others), []).append(row)
    orders = (ranked(group, WINS) for group in alike.values() if len(group) > 1)
    return [(order[0], order[-1]) for order in orders]


def _on_a_shift(factor: str, best: Row, worst: Row, rows: list[Row]) -> Finding:
    def figure(row: Row) -> str:
        rules, deck, _ = row.setting
        return f"with {deck} cards" if factor == "deck" else f"in {name_of(rules)}"

    like_it = [s for s in settings_of(rows) if s.columns[factor] == best.setting.columns[factor]]
    return Finding(
        f"The {factor} matters to {best.factors['strategy']}",
        f"{for_instance(best.setting, like_it)} it wins {whole(best.cell.rate(WINS))} games in "
        f"100 {figure(best)} and {whole(worst.cell.rate(WINS))} {figure(worst)}",
    )
