"""The charts of a series."""

from collections.abc import Sequence
from dataclasses import replace

from durak.questions.series.measures import Evening
from reports.answer import Chart, Point
from reports.text.names import game_of, table_of
from reports.text.numbers import ABOUT_BARS

NAMES = ("ends_ahead", "fool_again", "streaks", "times_fool")
MOST_RIVALRIES_CHARTED = 10

_SPREADS = {
    "streaks": ("How long losing streaks last", "Games in the streak, at least", "Streaks (%)"),
    "times_fool": ("How an evening's losses are spread", "Times the fool", "Players (%)"),
}


def of_evenings(evenings: list[Evening], who: str, labels: Sequence[str]) -> list[Chart]:
    again = Chart(
        name="fool_again",
        kind="dots",
        title="Does the fool stay the fool?",
        subtitle=f"{who} Evenings of {evenings[0].length} games. {ABOUT_BARS}",
        x_label="Table",
        value_label="Fools who lose the next game too (%)",
        points=[
            Point(game_of(e.setting), "", f"{e.setting.players} players", m.estimate, m.chance)
            for e in evenings
            for m in e.measured[:1]
        ],
        mark_label="by chance",
    )
    ahead = replace(
        again,
        name="ends_ahead",
        title="How often the better player ends the evening ahead",
        x_label="Players",
        value_label="Evenings in 100",
        points=[
            Point(table_of(e.setting), "", f"{labels[r.better]} over {labels[r.worse]}", r.ahead)
            for e in evenings
            for r in e.rivalries[:MOST_RIVALRIES_CHARTED]
        ],
        mark_label="",
    )
    spreads = [
        replace(
            again,
            name=family,
            kind="lines",
            title=title,
            x_label=x_label,
            value_label=value_label,
            points=[
                Point(table_of(e.setting), "", m.x, m.estimate, m.chance)
                for e in evenings
                for m in e.measured
                if m.measure.chart == family
            ],
        )
        for family, (title, x_label, value_label) in _SPREADS.items()
    ]
    return [chart for chart in (ahead, again, *spreads) if chart.points]
