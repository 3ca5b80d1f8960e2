"""A review in tables, a chart and words."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from durak.questions.review.playing import Confirmed, Review
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.text.names import table_of, titled
from reports.text.numbers import ABOUT_LUCK, of_100, plus_minus, too_few
from simulator.game.notation import card_codes
from simulator.game.state import DECISIONS, DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS
from strategies.network.inputs import LATE_STOCK

FILES = ("costs.csv", "habits.csv", "worst_moves.csv", "costs.png")
WORTH_A_LINE = 0.002

_ACTIVITIES = {LEAD: "leading", DEFEND: "defending", THROW_IN: "throwing in", PASS_ON: "passing on"}
_STAGES = {
    "early": f"while the stock is over {LATE_STOCK}",
    "late": f"as the last {LATE_STOCK} cards are drawn",
    "ending": "once the stock is gone",
}
_ADDING = ("nothing", "when it should not", "too few cards", "too many cards", "trumps")
# By decision, in the order of the faults in strategies.search.prices.
_HABITS = {
    LEAD: [f"leads {what}" for what in (*_ADDING, "the wrong cards")],
    DEFEND: [
        "takes when it should beat",
        "beats when it should take",
        "beats too few cards",
        "beats too many cards",
        "beats with trumps that it could save",
        "beats with the wrong cards",
    ],
    THROW_IN: [f"throws in {what}" for what in (*_ADDING, "the wrong cards")],
    PASS_ON: [
        "fails to pass on",
        "passes on when it should not",
        *(f"passes on with {what}" for what in (*_ADDING[2:], "the wrong cards")),
    ],
}
_MOVE_COLUMNS = ["deal", "seat", "bout", "decision", "move", "better", "price"]
_MOVE_COLUMNS += ["cost", "cost_low", "cost_high", "replay"]


class _Entry(NamedTuple):
    words: str
    columns: dict[str, Any]
    cost: Estimate

    @property
    def row(self) -> dict[str, Any]:
        return self.columns | with_interval("cost", "cost", self.cost)


def answer(review: Review, worst: list[Confirmed]) -> Answer:
    stages, habits, name = _stages(review), _habits(review), review.player.label
    verdict = _verdict(review, stages, habits)
    costly = [each for each in habits if each.cost.value >= WORTH_A_LINE]
    sheets = [_sheet("By decision and stage", stages), _sheet("By kind of mistake", costly)]
    return Answer(
        title=titled([review.setting], f"where {name} loses its games"),
        verdict=verdict,
        preface=[
            "A move's cost is how many more games in 100 master expects to lose after it than "
            f"after its own choice. {ABOUT_LUCK} That does not cover master's own misjudgements."
        ],
        tables={
            "costs": pd.DataFrame(each.row for each in stages),
            "habits": pd.DataFrame(each.row for each in habits),
            "worst_moves": pd.DataFrame(map(_move_row, worst), columns=_MOVE_COLUMNS),
        },
        sheets=[sheet for sheet in sheets if sheet.rows],
        afterword=_worst_in_words(worst),
        charts=[
            Chart(
                name="costs",
                kind="dots",
                title=f"Where {name} loses its games",
                subtitle=f"Against {review.opponent.label}, as master prices its moves. Bars are "
                "95% intervals.",
                x_label="Decision",
                value_label="Games lost in 100",
                points=[
                    Point(table_of(review.setting), "", each.words.capitalize(), each.cost, 0.0)
                    for each in stages
                ],
                mark_label="as good as master",
            )
        ],
        seed=review.seed,
    )


def _stages(review: Review) -> list[_Entry]:
    entries = []
    for phase, stage in np.argwhere(review.decisions.total).tolist():
        name, when = list(_STAGES.items())[stage]
        columns = {"decision": DECISIONS[phase], "stage": name}
        made = {"decisions_per_game": review.decisions.at(phase, stage).value}
        words = f"{_ACTIVITIES[phase]} {when}"
        entries.append(_Entry(words, columns | made, review.by_stage.at(phase, stage)))
    return sorted(entries, key=lambda each: -each.cost.value)


def _habits(review: Review) -> list[_Entry]:
    entries = [
        _Entry(
            words, {"decision": DECISIONS[phase], "habit": words}, review.by_fault.at(phase, fault)
        )
        for phase, habits in _HABITS.items()
        for fault, words in enumerate(habits)
        if review.decisions.total[phase].any() and (phase != LEAD or fault > 1)
    ]
    return sorted(entries, key=lambda each: -each.cost.value)


def _sheet(title: str, entries: list[_Entry]) -> Sheet:
    rows = [[each.words.capitalize(), plus_minus(each.cost, 1)] for each in entries]
    return Sheet(title, ["", "Games lost in 100"], rows)


def _verdict(review: Review, stages: list[_Entry], habits: list[_Entry]) -> str:
    if review.loss.deals < FEWEST_DEALS:
        return too_few(review.loss.deals, f"where {review.player.label} loses its games")
    measured = (
        f"{review.player.label} loses "
        f"{of_100(review.loss.at())} against {review.opponent.label}, where "
        f"{100 / review.setting.players:.0f} is fair."
    )
    if review.cost.at().value < WORTH_A_LINE:
        return f"{measured} master finds next to nothing to improve in its moves."
    return (
        f"{measured} It loses most by {stages[0].words}: {of_100(stages[0].cost)}. Its dearest "
        f"habit is that it {habits[0].words}. master prices all its mistakes at "
        f"{plus_minus(review.cost.at())}."
    )


def _move_row(each: Confirmed) -> list[Any]:
    suspect, mistake, cost, command = each
    place = [suspect.deal, suspect.seat, mistake.bout, DECISIONS[mistake.game.phase]]
    moves = [card_codes(mistake.move), card_codes(mistake.better)]
    return [*place, *moves, mistake.cost, cost.value, cost.low, cost.high, command]


def _worst_in_words(worst: list[Confirmed]) -> list[str]:
    lines = ["The worst moves, each confirmed by playing both moves out:"] if worst else []
    for number, (suspect, mistake, cost, command) in enumerate(worst, 1):
        lines += [
            f"{number}. Bout {mistake.bout}, seat {suspect.seat}, {mistake.situation}. Its move: "
            f"{mistake.words(mistake.move)}. Better: {mistake.words(mistake.better)}, by "
            f"{of_100(cost)}.",
            command,
        ]
    return lines
