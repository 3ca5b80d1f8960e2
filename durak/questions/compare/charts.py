"""A chart of each measure under each variant, and one of what the panel found."""

from durak.questions import measures
from durak.questions.compare.tables import WITHOUT_STALLS
from durak.questions.comparison import BASE, OTHER, Comparison, Opinion
from durak.questions.measures import FIRST_LEAD, SKILL, Measure
from reports.answer import Chart, Point
from reports.text.names import capital, game_of, name_of
from reports.text.numbers import ABOUT_BARS, plus_minus
from simulator.words import capitalised

_EXTRA_LOSSES = "Extra losses in 100 games"
_CHARTED = (
    *(FIRST_LEAD, measures.seat_edge(1), SKILL, measures.LENGTH, measures.DRAWS, measures.STALLS),
    *(measures.TAKES, measures.ATTACK_SIZE, measures.PASSES, measures.leads_of((1,))),
)
NAMES = (*(each.family for each in _CHARTED), "panel")


def of_measures(opinions: list[Opinion], who: str) -> list[Chart]:
    comparisons = opinions[0].comparisons
    base = comparisons[0].names[0]
    key = f"{ABOUT_BARS} The figures on the right are changes from {base}."
    has_two_scales = any(each.has_two_scales for each in comparisons)
    charts = [
        Chart(
            name=measure.family,
            kind="dots",
            title=measure.title,
            subtitle=f"{who} {key}"
            + " With teams, the scale differs." * (has_two_scales and measure.is_of_losses)
            + f" {WITHOUT_STALLS}" * bool(comparisons[0].as_shown(measure).leaves_out_stalls),
            x_label="Lead" if measure.shape else "Seat" if measure.chart else "Table",
            value_label=_axis_of(measure),
            points=points,
            mark_label="fair share" if measure.is_an_edge else "",
            scale=measure.scale,
        )
        for measure in (*_CHARTED, *comparisons[0].users_measures)
        if (points := _points(comparisons, measure.family))
    ]
    return [*charts, _of_the_panel(opinions, base)] if len(opinions) > 1 else charts


def _axis_of(measure: Measure) -> str:
    if measure.is_users:
        return measure.axis
    if measure.is_of_losses:
        return (
            _EXTRA_LOSSES if measure.is_an_edge else "The weak player's extra losses in 100 games"
        )
    return "Leads in 100 bouts" if measure.shape else capitalised(measure.label)


def _points(comparisons: list[Comparison], family: str) -> list[Point]:
    """The base's levels come first, once each."""
    of_the_base, others = dict[tuple[str, str], Point](), []
    for comparison in comparisons:
        base_name, name = map(capital, comparison.names)
        for measure in comparison.family(family):
            panel, row = place = _place(comparison, measure)
            base, other, change = comparison.shown(measure)
            mark = 0.0 if measure.is_an_edge else None
            note = plus_minus(change, scale=measure.scale, sign="+") if change.is_known else ""
            base = base.shifted(-comparison.fair(measure, BASE))
            other = other.shifted(-comparison.fair(measure, OTHER))
            of_the_base.setdefault(place, Point(panel, base_name, row, base, mark))
            others.append(Point(panel, name, row, other, mark, note))
    return [each for each in (*of_the_base.values(), *others) if each.estimate.is_known]


def _place(comparison: Comparison, measure: Measure) -> tuple[str, str]:
    rules, deck, players = comparison.setting
    common = capital(name_of(rules)) if comparison.is_of_decks else f"{deck} cards"
    return (
        (f"{common}, {players} players", measure.row)
        if measure.row
        else (common, f"{players} players")
    )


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
            for *_, change in [each.shown(FIRST_LEAD)]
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
            for level, *_ in [each.shown(SKILL)]
        ],
    )
