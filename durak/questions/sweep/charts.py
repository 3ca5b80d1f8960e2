"""A sweep's charts. `names` and `standings` are by game."""

from collections.abc import Iterator, Mapping

from durak.questions.measures import SEAT_GAP, SKILL
from durak.questions.sweep import verdicts
from durak.questions.sweep.ranking import Ranking
from durak.questions.sweep.rows import SweepRow
from reports.answer import Chart, Point
from reports.text.numbers import ABOUT_BARS

MOST_ROWS = 24


def of_fairness_and_skill(
    ranking: Ranking,
    rows: list[SweepRow],
    names: Mapping[str, str],
    standings: Mapping[str, str],
    who: str,
) -> Chart:
    """Names go in the legend, since beside their points they would overlap."""
    order = ranking.order
    extremes = {"least skilful": SKILL, "least fair": SEAT_GAP}
    remarks = {
        max(order, key=lambda each: each.badness(measure).value).setting.game: remark
        for remark, measure in extremes.items()
    }
    series = {game: f"{word}: {names[game]}" for game, word in {**remarks, **standings}.items()}
    if len(standings) > verdicts.MOST_NAMED:
        series |= standings
    points = [
        Point(
            f"{row.setting.players} players",
            series.get(row.setting.game, ""),
            names[row.setting.game],
            row.figures[SKILL.name],
            across=row.figures[SEAT_GAP.name],
            is_highlighted=row.setting.game in standings,
        )
        for row in rows
    ]
    return Chart(
        name="fairness_and_skill",
        kind="scatter",
        title="Fairness against skill",
        subtitle=f"{who} The top left is best. {ABOUT_BARS}",
        x_label="Seat gap, in 100 games",
        value_label="Cost of weak play, in 100 games",
        # The second series has the brightest colour.
        points=sorted(
            points, key=lambda p: (p.panel, "least fair" not in p.series, not p.is_highlighted)
        ),
    )


def of_users_measures(rows: list[SweepRow], names: Mapping[str, str], who: str) -> Iterator[Chart]:
    games = list(dict.fromkeys(row.setting.game for row in rows))
    cut = f" The first {MOST_ROWS} rule sets are shown." * (len(games) > MOST_ROWS)
    for measure in rows[0].users_measures:
        points = [
            Point(f"{row.setting.players} players", "", names[row.setting.game], figure)
            for row in rows
            if (figure := row.figures[measure.name]).is_known
            and row.setting.game in games[:MOST_ROWS]
        ]
        if points:
            yield measure.chart_of(points, f"{who} {ABOUT_BARS}{cut}", "Rules")
