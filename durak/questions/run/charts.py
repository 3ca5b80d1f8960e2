"""A run's charts."""

from durak.questions.run.rows import Row
from reports.answer import Chart, Point
from reports.text.rules import who_leads_first
from simulator.batch.standings import FOOLS, LOSSES, WINS
from simulator.game.rules import Rules

_MEASURES = {
    "loss_share": (LOSSES, "Who loses least", "Games lost in 100, lower is better"),
    "win_rate": (WINS, "Who goes out first", "Win rate (%)"),
    "fool_rate": (FOOLS, "Who is left the fool", "Fool rate (%)"),
}
NAMES = (*_MEASURES, "seat_effect", "trumps", "pairs")

_BARS = "Bars are 95% intervals, often smaller than the markers."


def of_strategies(rows: list[Row], who: str, labels: tuple[str, ...], finding: str) -> list[Chart]:
    """Lines by player count or, where there is only one count, a dot for each row."""
    has_one_count = len({row.setting.players for row in rows}) == 1
    row_name = "Seat" if "seat" in rows[0].factors else "Strategy"

    def point(row: Row, counter: int) -> Point:
        strategy, setting = str(row.factors["strategy"]), row.setting
        figures = row.cell.rate(counter), row.fair_share(counter)
        if "seat" in row.factors:
            return Point(setting.title, strategy, f"Seat {row.factors['seat']}", *figures)
        if has_one_count:
            return Point(setting.title, "", strategy, *figures)
        return Point(setting.game, strategy, setting.players, *figures)

    return [
        Chart(
            name=name,
            kind="dots" if has_one_count else "lines",
            title=title if has_one_count else f"{title}, by number of players",
            subtitle=f"{who} {_BARS}",
            x_label=row_name if has_one_count else "Players",
            value_label=value_label,
            points=[point(row, counter) for row in rows],
            finding=finding if counter == LOSSES else "",
            mark_label="fair share",
            strategies=labels,
        )
        for name, (counter, title, value_label) in _MEASURES.items()
    ]


def of_seats(rows: list[Row], who: str, variants: tuple[Rules, ...], finding: str) -> Chart:
    return Chart(
        name="seat_effect",
        kind="lines",
        title="Which seat is safest",
        subtitle=" ".join([who, *who_leads_first(variants), _BARS]),
        x_label="Seat",
        value_label="Extra losses in 100 games",
        points=[_excess(row, "seat") for row in rows],
        finding=finding,
        mark_label="fair share",
    )


def of_openings(rows: list[Row], factor: str, who: str, finding: str) -> Chart:
    """Hands so rare that their intervals would swamp the chart are left to the table."""
    shown = [row for row in rows if row.cell.rate(LOSSES).margin < 0.1] or rows
    return Chart(
        name=factor,
        kind="lines",
        title=f"What {factor} in the opening hand are worth",
        subtitle=f"{who} {_BARS}",
        x_label=f"{factor.capitalize()} dealt",
        value_label="Extra losses in 100 games",
        points=[_excess(row, factor) for row in shown],
        finding=finding,
        mark_label="fair share",
    )


def _excess(row: Row, factor: str) -> Point:
    excess = row.cell.rate(LOSSES).shifted(-row.fair_share(LOSSES))
    return Point(
        row.setting.game, f"{row.setting.players} players", row.factors[factor], excess, 0.0
    )
