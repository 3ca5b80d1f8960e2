"""A review in tables, charts and words."""

from concurrent.futures import Executor
from dataclasses import astuple, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from durak.questions.review.playing import Confirmed, Review
from reports.answer import Answer, Chart, Point, Sheet, with_interval
from reports.text.names import table_of, titled
from reports.text.numbers import ABOUT_BARS, ABOUT_LUCK, of_100, plus_minus, too_few
from simulator.game.notation import card_codes
from simulator.game.state import DECISIONS, DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS, critical_value
from strategies.network.inputs import LATE_STOCK
from strategies.search.prices import ACTS, FAULTS

FILES = ("costs.csv", "habits.csv", "worst_moves.csv", "examples.csv", "costs.png", "gains.png")
WORTH_A_LINE = 0.002
HABITS_SHOWN_AT_WORK = 3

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


class _Habit(NamedTuple):
    number: int
    entry: _Entry
    gain: Estimate


def answer(review: Review, threads: Executor) -> Answer:
    """The judge works on the threads."""
    stages, habits, name = _stages(review), _habits(review), review.player.label
    telling = [h for h in habits if max(h.entry.cost.value, abs(h.gain.value)) >= WORTH_A_LINE]
    widening = critical_value(len(habits)) / critical_value()  # Since they are picked from many.
    clear = [each for each in habits if each.gain.value > widening * each.gain.margin]
    worth_mending = clear[:HABITS_SHOWN_AT_WORK]
    found = ((each.entry.words, review.example_of(each.number, threads)) for each in worth_mending)
    examples = {words: example for words, example in found if example}
    sheets = [_habits_sheet(telling), _stages_sheet(stages)]
    return Answer(
        title=titled([review.setting], f"where {name} loses its games"),
        verdict=_verdict(review, clear),
        preface=[
            f"A habit's gain is how many games in 100 {name} saves when it plays the same deals "
            "again, with master's move in just those places. A price is what master expects such "
            f"moves to cost a player as strong as itself. {ABOUT_LUCK}"
        ],
        tables={
            "costs": pd.DataFrame(each.row for each in stages),
            "habits": pd.DataFrame(
                each.entry.row | with_interval("gain", "gain", each.gain) for each in habits
            ),
            "worst_moves": pd.DataFrame(
                map(_move_row, review.worst_moves(threads)), columns=_MOVE_COLUMNS
            ),
            "examples": pd.DataFrame(
                ([words, *_move_row(each)] for words, each in examples.items()),
                columns=["habit", *_MOVE_COLUMNS],
            ),
        },
        sheets=[sheet for sheet in sheets if sheet.rows],
        afterword=[line for each in examples.items() for line in _example(review, *each)],
        charts=_charts(review, stages, telling or habits),
        seed=review.seed,
    )


def _charts(review: Review, stages: list[_Entry], habits: list[_Habit]) -> list[Chart]:
    panel, name = table_of(review.setting), review.player.label
    gains = Chart(
        name="gains",
        kind="dots",
        title=f"What {name} would gain by mending each habit",
        subtitle=f"Against {review.opponent.label}. {ABOUT_BARS}",
        x_label="Habit",
        value_label="Games saved in 100",
        points=[Point(panel, "", each.entry.words.capitalize(), each.gain, 0.0) for each in habits],
        mark_label="no gain",
    )
    costs = replace(
        gains,
        name="costs",
        title=f"How master prices the moves of {name}",
        x_label="Decision",
        value_label="Games lost in 100",
        points=[Point(panel, "", each.words.capitalize(), each.cost, 0.0) for each in stages],
        mark_label="as good as master",
    )
    return [gains, costs]


def _stages(review: Review) -> list[_Entry]:
    entries = []
    for phase, stage in np.argwhere(review.decisions.total).tolist():
        name, when = list(_STAGES.items())[stage]
        columns = {"decision": DECISIONS[phase], "stage": name}
        made = {"decisions_per_game": review.decisions.at(phase, stage).value}
        words = f"{_ACTIVITIES[phase]} {when}"
        entries.append(_Entry(words, columns | made, review.by_stage.at(phase, stage)))
    return sorted(entries, key=lambda each: -each.cost.value)


def _habits(review: Review) -> list[_Habit]:
    """From the one whose mending gains most."""
    habits = []
    for phase, names in _HABITS.items():
        for fault, words in enumerate(names):
            if review.decisions.total[phase].any() and (phase != LEAD or fault > ACTS):
                columns, number = (
                    {"decision": DECISIONS[phase], "habit": words},
                    phase * FAULTS + fault,
                )
                entry = _Entry(words, columns, review.by_fault.at(phase, fault))
                habits.append(_Habit(number, entry, review.gains.at(number, least=-1)))
    return sorted(habits, key=lambda each: -each.gain.value)


def _habits_sheet(habits: list[_Habit]) -> Sheet:
    rows = [
        [each.entry.words.capitalize(), plus_minus(each.gain, 1), plus_minus(each.entry.cost, 1)]
        for each in habits
    ]
    return Sheet("By habit, in 100 games", ["", "Gain if mended", "Price"], rows)


def _stages_sheet(stages: list[_Entry]) -> Sheet:
    rows = [[each.words.capitalize(), plus_minus(each.cost, 1)] for each in stages]
    return Sheet("By decision and stage, in 100 games", ["", "Price"], rows)


def _verdict(review: Review, clear: list[_Habit]) -> str:
    name = review.player.label
    if review.loss.deals < FEWEST_DEALS:
        return too_few(review.loss.deals, f"where {name} loses its games")
    measured = (
        f"{name} loses {of_100(review.loss.at())} against {review.opponent.label}, where "
        f"{100 * review.setting.fair_loss:.0f} is fair."
    )
    if review.cost.at().value < WORTH_A_LINE:
        return f"{measured} master finds next to nothing to improve in its moves."
    if not clear:
        return f"{measured} These games are too few to be sure that mending any one habit helps."
    best, *rest = clear
    verdict = (
        f"{measured} The habit most worth mending is that it {best.entry.words}, which would save "
        f"{of_100(best.gain)}."
    )
    if rest:
        verdict += f" The next is that it {rest[0].entry.words}: {plus_minus(rest[0].gain)}."
    return verdict


def _move_row(each: Confirmed) -> list[Any]:
    suspect, mistake, command = each
    place = [suspect.deal, int(mistake.game.turn), mistake.bout, DECISIONS[mistake.game.phase]]
    moves = [card_codes(mistake.move), card_codes(mistake.better)]
    return [*place, *moves, suspect.cost, *astuple(mistake.cost), command]


def _example(review: Review, habit: str, example: Confirmed) -> list[str]:
    names = [f"Seat {seat}" for seat in range(1, review.setting.players + 1)]
    words = example.mistake.in_words(names)
    return [
        f"A typical case in which it {habit}, from seat {example.mistake.game.turn}. {words}",
        example.command,
        "",
    ]
