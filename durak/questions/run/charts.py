"""A run's charts."""

from durak.inputs.measure_names import factor_chart
from durak.questions.run.rows import Row
from durak.questions.run.scoring import mean_length
from reports.answer import Chart, Point
from reports.text.names import capital, game_of, name_of, table_of
from reports.text.numbers import ABOUT_BARS
from reports.text.rules import who_leads_first
from simulator.batch.standings import FOOLS, LOSSES, WINS
from simulator.batch.tally import Tally
from simulator.game.rules import Rules
from simulator.game.setting import Setting

_MEASURES = {
    "win_rate": (WINS, "Who wins most", "Games won in 100"),
    "loss_share": (LOSSES, "Who loses least", "Games lost in 100, lower is better"),
    "fool_rate": (FOOLS, "Who is left the fool", "Games as the fool in 100"),
}
NAMES = (*_MEASURES, "seat_effect", "trumps", "pairs")


def of_strategies(rows: list[Row], who: str, labels: tuple[str, ...]) -> list[Chart]:
    """Lines by player count or, where there is only one count, a dot for each row."""
    has_one_count = len({row.setting.players for row in rows}) == 1
    row_name = "Seat" if "seat" in rows[0].factors else "Strategy"

    def point(row: Row, counter: int) -> Point:
        strategy, setting = str(row.factors["strategy"]), row.setting
        figures = row.cell.rate(counter), row.fair_share(counter)
        if "seat" in row.factors:
            return Point(table_of(setting), strategy, f"Seat {row.factors['seat']}", *figures)
        if has_one_count:
            return Point(table_of(setting), "", strategy, *figures)
        return Point(game_of(setting), strategy, setting.players, *figures)

    return [
        Chart(
            name=name,
            kind="dots" if has_one_count else "lines",
            title=title if has_one_count else f"{title}, by number of players",
            subtitle=f"{who} {ABOUT_BARS}",
            x_label=row_name if has_one_count else "Players",
            value_label=value_label,
            points=[point(row, counter) for row in rows],
            mark_label="fair share",
            strategies=labels,
        )
        for name, (counter, title, value_label) in _MEASURES.items()
    ]


def of_seats(rows: list[Row], who: str, variants: tuple[Rules, ...]) -> Chart:
    return Chart(
        name="seat_effect",
        kind="lines",
        title="Which seat is safest",
        subtitle=" ".join([who, *who_leads_first(variants), ABOUT_BARS]),
        x_label="Seat",
        value_label="Extra losses in 100 games",
        points=[_excess(row, "seat") for row in rows],
        mark_label="fair share",
    )


def of_a_factor(rows: list[Row], factor: str, title: str, who: str) -> Chart:
    """Only a user's measure has a title. Rare values would swamp the chart, and are left out."""
    shown = [row for row in rows if row.cell.rate(LOSSES).margin < 0.1] or rows
    return Chart(
        name=factor_chart(factor) if title else factor,
        kind="lines",
        title=f"{title}: what it is worth"
        if title
        else f"What {factor} in the opening hand are worth",
        subtitle=f"{who} {ABOUT_BARS}",
        x_label=factor if title else f"{factor.capitalize()} dealt",
        value_label="Extra losses in 100 games",
        points=[_excess(row, factor) for row in shown],
        mark_label="fair share",
    )


def of_lengths(played: list[tuple[Setting, Tally]], who: str) -> Chart:
    return Chart(
        name="length",
        kind="lines",
        title="How long a game lasts",
        subtitle=f"{who} Games that stalled are left out. {ABOUT_BARS}",
        x_label="Players",
        value_label="Bouts in a game",
        points=[
            Point(capital(name_of(rules)), f"{deck} cards", players, length)
            for (rules, deck, players), tally in played
            if (length := mean_length(tally))
        ],
        scale=1,
    )


def _excess(row: Row, factor: str) -> Point:
    series = f"{row.setting.players} players"
    return Point(game_of(row.setting), series, row.factors[factor], row.excess(LOSSES), 0.0)
