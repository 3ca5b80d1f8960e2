"""A sweep's table, chart and verdict. Rule sets compete only with those for as many players."""

from itertools import takewhile

import pandas as pd

from durak.inputs.parsing import ORDERS
from durak.questions.sweep.rows import Row, tied_for_best, unbeaten
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.text.numbers import ABOUT_LUCK, players_in_words, plus_minus, too_few
from simulator.stats.moments import FEWEST_DEALS
from simulator.words import counted, joined

MOST_NAMED = 3
MOST_IN_THE_LEGEND = 6

_STEMS = {"draw_rate": "draw", "stall_rate": "stall"}
_HEADINGS = {
    "seat_gap": "Seat gap",
    "skill_gap": "Skill",
    "mean_bouts": "Bouts",
    "draw_rate": "Draws",
    "stall_rate": "Stalls",
}


class _Names:
    """The shortest names that tell the rule sets apart."""

    def __init__(self, rows: list[Row]) -> None:
        names = {row.setting.rules.name for row in rows}
        columns = zip(*(name.split(":")[:-1] for name in names), strict=False)
        shared = [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns)]
        self.shared, self._parts = ":".join(shared), len(shared)
        self._has_decks = len({row.setting.deck for row in rows}) > 1

    def __call__(self, row: Row) -> str:
        name = row.setting.rules.name.split(":", self._parts)[-1]
        return f"{name} ({row.setting.deck} cards)" if self._has_decks else name


def answer_from(rows: list[Row], sort: str, strong: str, weak: str) -> Answer:
    rows, name = sorted(rows, key=lambda row: row.badness(ORDERS[sort]).value), _Names(rows)
    counts = sorted({row.setting.players for row in rows})
    groups = [[row for row in rows if row.setting.players == count] for count in counts]
    best = {row.setting.title for group in groups for row in unbeaten(group)}
    base = (
        [f"Every rule set is {name.shared} with the changes that name it."] if name.shared else []
    )
    key = (
        f"{strong} plays every seat. The seat gap is how many more games in 100 the worst seat "
        f"loses than the best, and skill is how many more {weak} loses than {strong}. Draws and "
        f"stalls are in 100 games. {ABOUT_LUCK} A * marks those that nothing beats on both seat "
        "gap and skill."
    )
    return Answer(
        title="Which rules are fairest, and which reward skill most?",
        verdict="\n\n".join(_verdict(group, name) for group in groups),
        preface=[*base, key],
        tables={"sweep": pd.DataFrame(_data(row, row.setting.title in best) for row in rows)},
        sheets=[_sheet(group, name, best) for group in groups],
        charts=[_chart(groups, name, best, strong)],
    )


def _data(row: Row, is_unbeaten: bool) -> dict[str, object]:
    data = {**row.setting.columns, "deals": row.moments.deals, "games": 2 * row.moments.deals}
    for column, figure in row.figures.items():
        data |= with_interval(column, _STEMS.get(column, column), figure)
    return data | {"unbeaten": is_unbeaten}


def _sheet(rows: list[Row], name: _Names, best: set[str]) -> Sheet:
    lines = [
        [
            f"{name(row)} *" if row.setting.title in best else name(row),
            *(plus_minus(row.figures[c], 1, 1 if c == "mean_bouts" else 100) for c in _HEADINGS),
        ]
        for row in rows
    ]
    return Sheet(f"{rows[0].setting.players} players", ["Rules", *_HEADINGS.values()], lines)


def _some(rows: list[Row], name: _Names) -> str:
    more = [counted(len(rows) - MOST_NAMED, "other")] if len(rows) > MOST_NAMED else []
    return joined([*map(name, rows[:MOST_NAMED]), *more])


def _verdict(rows: list[Row], name: _Names) -> str:
    """Its ranges hold for all the rule sets at once, so picking the best does not flatter them."""
    if (deals := max(row.moments.deals for row in rows)) < FEWEST_DEALS:
        return too_few(
            deals, f"which rules are best for {players_in_words([rows[0].setting.players])}"
        )
    (fairest, *as_fair), (keenest, *as_keen) = (
        tied_for_best(rows, c) for c in ("seat_gap", "skill_gap")
    )
    gap, skill = fairest.judged["seat_gap"], keenest.judged["skill_gap"]
    fair = f"the fairest is {name(fairest)}: its"
    if as_fair:
        fair = f"{_some([fairest, *as_fair], name)} tie as the fairest. In the first, the"
    keen = f"Skill counts most in {name(keenest)}: there"
    if as_keen:
        keen = f"{_some([keenest, *as_keen], name)} tie as the most skilful. In the first,"
    return (
        f"With {players_in_words([rows[0].setting.players])}, {fair} worst seat loses at most "
        f"{gap.high * 100:.1f} more games in 100 than its best.\n{keen} the weak player loses "
        f"{skill.low * 100:.0f} to {skill.high * 100:.0f} more in 100 than the strong one.\n"
        f"Nothing beats {_some(unbeaten(rows), name)} on both."
    )


def _chart(groups: list[list[Row]], name: _Names, best: set[str], strong: str) -> Chart:
    rows = [row for group in groups for row in group]
    named = list(dict.fromkeys(name(row) for row in rows if row.setting.title in best))

    def series(row: Row) -> str:
        if row.setting.title not in best:
            return ""
        return name(row) if name(row) in named[:MOST_IN_THE_LEGEND] else "others that are unbeaten"

    return Chart(
        name="fairness_and_skill",
        kind="scatter",
        title="Fairness against skill",
        subtitle=f"{strong} plays. The top left is best. Nothing beats the coloured rule sets on "
        "both, and the grey ones are beaten. Bars are 95% intervals.",
        x_label="Seat gap: the worst seat's extra losses in 100",
        value_label="The weak player's extra losses in 100",
        points=[
            Point(
                f"{row.setting.players} players",
                series(row),
                name(row),
                row.figures["skill_gap"],
                across=row.figures["seat_gap"],
            )
            for row in rows
        ],
    )
