"""Regenerates docs/findings.md and its charts from the study files in this folder."""

from functools import cache
from typing import Any, Literal

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from runs import HERE, PLAYERS, SEARCH, SEARCH_GAMES, played

import durak
from reports.answer import Chart, Point
from reports.questions.show import open_run
from reports.render.charts import png
from reports.text.numbers import plus_minus
from simulator.stats.intervals import Estimate

DOCS = HERE.parent / "docs"
SPEC = {player.partition(":")[0]: player for player in PLAYERS}
NAMES = tuple(SPEC)

FIRST_LEADS = {
    "dealer's left": "classic",
    "dealer's right": "classic:first_lead=right_of_dealer",
    "lowest trump": "classic:first_lead=lowest_trump",
}
RULINGS = {
    "no draws": "classic:last_bout=defender_loses",
    "stall after 1,000": "classic:stall_limit=1000",
    "no third of a rank": "classic:leads=1/2/2+1/2+2/2+2+1",
}
# Each habit: the study, then the places in its pool of the player with it and the one without.
HABITS = {
    "Lead pairs: added to lowest": ("habits_added", 1, 0),
    "Save trumps: added to pairs": ("habits_added", 2, 1),
    "Save trumps: kept in expert": ("habits_removed", 0, 1),
    "Count cards: added to pairs": ("habits_added", 3, 1),
    "Count cards: kept in expert": ("habits_removed", 0, 2),
    "Keep pairs: added to pairs": ("habits_added", 4, 1),
    "Keep pairs: kept in expert": ("habits_removed", 0, 3),
    "Solve the ending: added to expert": ("habits_ending", 1, 0),
    "Solve the ending: kept in search": ("habits_ending", 3, 2),
}


@cache
def tables(study: str, who: str = "", by: str | None = None) -> dict[str, pd.DataFrame]:
    return dict(durak.show(played(study, SPEC.get(who, "")), by=by).tables)


def row_of(table: pd.DataFrame, **where: Any) -> Any:
    (row,) = table[(table[list(where)] == pd.Series(where)).all(axis=1)].to_dict("records")
    return row


def pick(table: pd.DataFrame, column: str, stem: str, **where: Any) -> Estimate:
    row = row_of(table, **where)
    return Estimate(row[column], row[f"{stem}_low"], row[f"{stem}_high"])


def seat(who: str, players: int, number: int, deck: int = 36) -> Estimate:
    results = tables("seats", who)["results"]
    return pick(results, "loss_share", "loss", players=players, seat=number, deck=deck)


def ending(who: str, kind: str, players: int, deck: int = 36) -> Estimate:
    return pick(tables("seats", who)["endings"], f"{kind}_rate", kind, players=players, deck=deck)


def bouts(who: str, players: int, deck: int) -> float:
    return float(row_of(tables("seats", who)["endings"], players=players, deck=deck)["mean_bouts"])


def change(study: str, who: str, measure: str, players: int = 2, **where: Any) -> Estimate:
    differences = tables(study, who)["differences"]
    return pick(differences, "difference", "difference", measure=measure, players=players, **where)


def versus(study: str, own: str, other: str, deck: int = 36) -> Estimate:
    names = {"strategy": SPEC.get(own, own), "opponent": SPEC.get(other, other)}
    return pick(tables(study)["head_to_head"], "loss_share", "loss", deck=deck, **names)


def opening(who: str, trait: str, number: int) -> Estimate:
    return pick(tables("openings", who, trait)["results"], "loss_share", "loss", **{trait: number})


def repeats(who: str, rule: str, players: int) -> Estimate:
    """How much more often than by chance the fool loses again."""
    series = tables("evenings", who)["series"]
    where = {"variant": FIRST_LEADS[rule], "players": players, "measure": "fool_again"}
    return pick(series, "value", "value", **where).shifted(-row_of(series, **where)["chance"])


def habit(name: str) -> Estimate:
    """The loss share of the player who has the habit, against the same one without it."""
    study, own, other = HABITS[name]
    labels = open_run(played(study, "")).study.labels
    where = {"strategy": labels[own], "opponent": labels[other]}
    return pick(tables(study)["head_to_head"], "loss_share", "loss", **where)


def save(
    name: str,
    kind: Literal["lines", "dots"],
    title: str,
    labels: tuple[str, str, str],
    points: list[Point],
) -> None:
    subtitle = "classic and 36 cards, unless marked. Bars are 95% intervals."
    x_label, value_label, mark_label = labels
    chart = Chart(
        name, kind, title, subtitle, x_label, value_label, points, "", mark_label, 100, NAMES
    )
    (DOCS / "charts" / f"{name}.png").write_bytes(png(chart))


def draw_charts() -> None:
    excess, counts = "Extra losses in 100 games", range(2, 6)
    points = [
        Point(f"{n} players", who, number, seat(who, n, number).shifted(-1 / n), 0.0)
        for n in counts
        for who in NAMES
        for number in range(1, n + 1)
    ]
    save(
        "seats",
        "lines",
        "Seat 1 leads first: what each seat is worth",
        ("Seat", excess, "fair share"),
        points,
    )

    measures = {
        "first_lead_edge": "First leader's edge",
        "skill_gap": "Skill gap",
        "draw_rate": "Draws",
    }
    panels = {"five, 2 players": ("five", 2), "five, 3 players": ("five", 3)}
    panels["then 3+1 for 3, 2 players"] = ("spreader", 2)
    points = [
        Point(panel, who, label, change(study, who, measure, n), 0.0)
        for panel, (study, n) in panels.items()
        for measure, label in measures.items()
        for who in NAMES
    ]
    save("five", "dots", "What five changes", ("", "Change in 100 games", "no change"), points)

    points = [
        Point(f"{deck} cards", who, n, seat(who, n, 1, deck).shifted(-1 / n), 0.0)
        for deck in (36, 52)
        for who in NAMES
        for n in counts
    ]
    save(
        "decks",
        "lines",
        "The first leader's lot, by deck",
        ("Players", excess, "fair share"),
        points,
    )

    points = [
        Point(f"{trait.capitalize()} dealt", who, number, opening(who, trait, number), 0.5)
        for trait, most in (("trumps", 3), ("pairs", 2))
        for who in NAMES
        for number in range(most + 1)
    ]
    labels = ("In the opening hand", "Loss share (%)", "fair share")
    save("openings", "lines", "What the deal is worth, with two players", labels, points)

    points = [
        Point(f"{n} players", who, rule, repeats(who, rule, n), 0.0)
        for n in (2, 3)
        for rule in FIRST_LEADS
        for who in NAMES
    ]
    labels = ("", "Extra losses in 100 games after a loss", "by chance")
    save("evenings", "dots", "Does the fool stay the fool? By who leads first", labels, points)

    points = [Point("2 players", "", name, habit(name), 0.5) for name in HABITS]
    labels = ("", "Loss share against the same player without it (%)", "no gain")
    save("habits", "dots", "What each habit is worth", labels, points)

    points = [
        Point(f"{measures[measure]}, {n} players", who, label, found, 0.0)
        for measure in ("first_lead_edge", "skill_gap")
        for n in (2, 3)
        for label, variant in RULINGS.items()
        for who in NAMES
        for found in [change("rulings", who, measure, n, variant=variant)]
    ]
    save(
        "rulings",
        "dots",
        "What other rulings would change",
        ("", "Change in 100 games", "no change"),
        points,
    )


def write_page() -> None:
    templates = Environment(
        loader=FileSystemLoader(HERE), undefined=StrictUndefined, keep_trailing_newline=True
    )
    templates.filters["share"] = lambda estimate: plus_minus(estimate, unit="%")
    templates.filters["points"] = lambda estimate: plus_minus(estimate, sign="+")
    templates.filters["bouts"] = lambda estimate: plus_minus(estimate, scale=1, sign="+")
    figures = (seat, ending, bouts, change, versus, opening, repeats, habit)
    page = templates.get_template("findings.md.j2").render(
        {figure.__name__: figure for figure in figures},
        search=SEARCH,
        games=SEARCH_GAMES,
        rulings=RULINGS,
    )
    (DOCS / "findings.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    draw_charts()
    write_page()
