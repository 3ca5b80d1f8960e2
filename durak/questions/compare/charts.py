"""A chart of each measure under each variant, and one of what the panel found."""

from durak.questions.compare.measures import Comparison, Measure, Opinion
from durak.questions.compare.scoring import BASE, OTHER
from durak.questions.compare.tables import WITHOUT_STALLS
from durak.questions.compare.verdicts import Findings
from reports.answer import Chart, Point
from reports.text.names import capital, game_of, name_of
from reports.text.numbers import ABOUT_BARS, plus_minus

_EXTRA_LOSSES = "Extra losses in 100 games"
_TITLES = {
    "first_lead_edge": ("What it costs or saves to lead first", _EXTRA_LOSSES),
    "seat_edge": ("What each seat costs or saves", _EXTRA_LOSSES),
    "skill_gap": ("How much skill counts", "The weak player's extra losses in 100 games"),
    "mean_bouts": ("The length of a game", "Bouts in a game"),
    "draw_rate": ("Draws", "Draws in 100 games"),
    "stall_rate": ("Stalls", "Stalls in 100 games"),
    "take_rate": ("How often the defender takes", "Takes in 100 bouts"),
    "mean_attack": ("The size of an attack", "Attacking cards in a bout"),
    "pass_rate": ("How often an attack is passed on", "Passes in 100 bouts"),
    "lead_shapes": ("Which leads get played", "Leads in 100 bouts"),
}
NAMES = (*_TITLES, "panel")


def of_measures(opinions: list[Opinion], who: str, findings: Findings) -> list[Chart]:
    comparisons = opinions[0].comparisons
    base = comparisons[0].names[0]
    key = f"{ABOUT_BARS} The figures on the right are changes from {base}."
    scales = "With teams, the scale differs." * any(each.has_two_scales for each in comparisons)
    charts = [
        Chart(
            name=family,
            kind="dots",
            title=title,
            subtitle=f"{who} {key}"
            + f" {scales}" * bool(scales and (measures[0].is_an_edge or family == "skill_gap"))
            + (f" {WITHOUT_STALLS}" if measures[0].leaves_out_stalls else ""),
            x_label={"seat_edge": "Seat", "lead_shapes": "Lead"}.get(family, "Table"),
            value_label=value_label,
            points=_points(comparisons, family),
            finding=" ".join(map(str, findings.on(family))),
            mark_label="fair share" if measures[0].is_an_edge else "",
            scale=measures[0].scale,
        )
        for family, (title, value_label) in _TITLES.items()
        if (measures := [m for each in comparisons for m in each.family(family)])
    ]
    return [*charts, _of_the_panel(opinions, base)] if len(opinions) > 1 else charts


def _points(comparisons: list[Comparison], family: str) -> list[Point]:
    """The base's levels come first, once each."""
    of_the_base, others = dict[tuple[str, str], Point](), []
    for comparison in comparisons:
        base_name, name = map(capital, comparison.names)
        for measure in comparison.family(family):
            panel, row = place = _place(comparison, measure)
            base, other, change = comparison.shown(measure)
            mark = 0.0 if measure.is_an_edge else None
            note = plus_minus(change, scale=measure.scale, sign="+")
            base = base.shifted(-comparison.fair(measure, BASE))
            other = other.shifted(-comparison.fair(measure, OTHER))
            of_the_base.setdefault(place, Point(panel, base_name, row, base, mark))
            others.append(Point(panel, name, row, other, mark, note))
    return [*of_the_base.values(), *others]


def _place(comparison: Comparison, measure: Measure) -> tuple[str, str]:
    rules, deck, players = comparison.setting
    common = capital(name_of(rules)) if comparison.is_of_decks else f"{deck} cards"
    if measure.family == measure.name:
        return common, f"{players} players"
    row = measure.label.removesuffix(" loses").removeprefix("Leads of ")
    return f"{common}, {players} players", row


def _of_the_panel(opinions: list[Opinion], base: str) -> Chart:
    names = tuple(opinion.strong.label for opinion in opinions)
    return Chart(
        name="panel",
        kind="dots",
        title="Whether it depends on who plays",
        subtitle=f"The first leader's losses, less those under {base}, with "
        f"each player in every seat. {ABOUT_BARS}",
        x_label="Table",
        value_label=f"Change in {_EXTRA_LOSSES.lower()}",
        points=[
            Point(game_of(each.setting), name, f"{each.setting.players} players", change, 0.0)
            for name, opinion in zip(names, opinions, strict=True)
            for each in opinion.comparisons
            for *_, change in map(each.shown, each.family("first_lead_edge"))
        ],
        mark_label="no change",
        strategies=names,
    )


def of_skill(opinion: Opinion, who: str) -> Chart:
    """By player count, under the base alone."""
    bases = {each.base.title: each for each in opinion.comparisons}
    return Chart(
        name="skill_by_players",
        kind="lines",
        title="How much skill counts",
        subtitle=f"{who} {ABOUT_BARS}",
        x_label="Players",
        value_label="Cost of weak play in 100 games",
        points=[
            Point(capital(name_of(rules)), f"{deck} cards", players, level)
            for each in bases.values()
            for rules, deck, players in [each.base]
            for level, *_ in map(each.shown, each.family("skill_gap"))
        ],
    )
