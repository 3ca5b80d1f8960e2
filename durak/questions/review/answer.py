"""A review in tables, charts and words."""

from collections.abc import Iterator
from dataclasses import astuple, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from durak.games.reviews import Mistake
from durak.questions.review.scoring import Suspect, mean
from reports.answer import Answer, Chart, Finding, Point, Sheet, paragraphs, with_interval
from reports.text.names import table_of, titled, where
from reports.text.numbers import ABOUT_BARS, ABOUT_LUCK, of_100, plus_minus, too_few
from reports.text.players import cast
from simulator.batch.tally import Tally
from simulator.game.notation import card_codes
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.players.faults import replay_command
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS, critical_value
from strategies.network.inputs import LATE_STOCK
from strategies.watchers.prices import ACTS, FAULTS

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
# By decision, in the order of the faults in strategies.watchers.prices.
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


class Confirmed(NamedTuple):
    """A suspect move in which the judge found a mistake."""

    suspect: Suspect
    mistake: Mistake


class PlayedReview(NamedTuple):
    setting: Setting
    player: Player
    opponent: Player
    seed: int
    tally: Tally

    def command_for(self, suspect: Suspect) -> str:
        rules, deck, _ = self.setting
        lineup = self.setting.lineup(suspect.side - 1, self.player, self.opponent)
        return replay_command(lineup, rules, deck, self.seed, suspect.deal, "review")


def habits_to_show(review: PlayedReview) -> list[int]:
    return [each.number for each in _clear_of_luck(_habits(review))[:HABITS_SHOWN_AT_WORK]]


def _clear_of_luck(habits: list[_Habit]) -> list[_Habit]:
    widening = critical_value(len(habits)) / critical_value()  # Since they are picked from many.
    return [each for each in habits if each.gain.value > widening * each.gain.margin]


def answer_from(
    review: PlayedReview, worst: list[Confirmed], by_habit: dict[int, Confirmed]
) -> Answer:
    stages, habits, name = _stages(review), _habits(review), review.player.label
    telling = [h for h in habits if max(h.entry.cost.value, abs(h.gain.value)) >= WORTH_A_LINE]
    examples = {h.entry.words: by_habit[h.number] for h in habits if h.number in by_habit}
    findings = list(_findings(review, _clear_of_luck(habits)))
    sheets = [_habits_sheet(telling), _stages_sheet(stages)]
    return Answer(
        title=titled([review.setting], f"where {name} loses its games"),
        verdict=paragraphs(findings),
        findings=findings,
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
                (_move_row(review, each) for each in worst), columns=_MOVE_COLUMNS
            ),
            "examples": pd.DataFrame(
                ([words, *_move_row(review, each)] for words, each in examples.items()),
                columns=["habit", *_MOVE_COLUMNS],
            ),
        },
        sheets=[sheet for sheet in sheets if sheet.rows],
        cast=cast([review.player, review.opponent]),
        afterword=[line for each in examples.items() for line in _example(review, *each)],
        charts=_charts(review, stages, telling or habits),
    )


def _charts(review: PlayedReview, stages: list[_Entry], habits: list[_Habit]) -> list[Chart]:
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


def _stages(review: PlayedReview) -> list[_Entry]:
    entries = []
    for phase, stage in np.argwhere(review.tally.sums["decisions"][0]).tolist():
        name, when = list(_STAGES.items())[stage]
        columns = {"decision": DECISIONS[phase], "stage": name}
        made = {"decisions_per_game": mean(review.tally, "decisions", phase, stage).value}
        words = f"{_ACTIVITIES[phase]} {when}"
        cost = mean(review.tally, "cost by stage", phase, stage)
        entries.append(_Entry(words, columns | made, cost))
    return sorted(entries, key=lambda each: -each.cost.value)


def _habits(review: PlayedReview) -> list[_Habit]:
    """From the one whose mending gains most."""
    habits = []
    for phase, names in _HABITS.items():
        for fault, words in enumerate(names):
            if review.tally.sums["decisions"][0, phase].any() and (phase != LEAD or fault > ACTS):
                number = phase * FAULTS + fault
                columns = {"decision": DECISIONS[phase], "habit": words}
                entry = _Entry(words, columns, mean(review.tally, "cost by fault", phase, fault))
                habits.append(_Habit(number, entry, mean(review.tally, "gains", number, least=-1)))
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


def _findings(review: PlayedReview, clear: list[_Habit]) -> Iterator[Finding]:
    if review.tally.deals < FEWEST_DEALS:
        yield too_few(review.tally.deals)
        return
    yield Finding(
        "{who} loses {losses} against {opponent} {where}, and {fair:.0f} would be fair.",
        who=review.player.label,
        losses=of_100(mean(review.tally, "loss")),
        opponent=review.opponent.label,
        where=where([review.setting]),
        fair=100 * review.setting.fair_loss,
    )
    if mean(review.tally, "cost").value < WORTH_A_LINE:
        yield Finding("master finds next to nothing to improve in its moves.")
    elif not clear:
        yield Finding("So many habits were tried that any of these gains may be luck.")
    else:
        templates = (
            "The habit most clearly worth mending is that it {habit}, which would save {gain}.",
            "The next is that it {habit}, which would save {gain}.",
        )
        for template, each in zip(templates, clear, strict=False):
            yield Finding(template, habit=each.entry.words, gain=of_100(each.gain))


def _move_row(review: PlayedReview, confirmed: Confirmed) -> list[Any]:
    suspect, mistake = confirmed
    place = [suspect.deal, mistake.sight.seat, mistake.bout, DECISIONS[mistake.sight.phase]]
    moves = [card_codes(mistake.move), card_codes(mistake.better)]
    return [*place, *moves, suspect.price, *astuple(mistake.cost), review.command_for(suspect)]


def _example(review: PlayedReview, habit: str, example: Confirmed) -> list[str]:
    words = f"A typical case in which it {habit}. {example.mistake.in_words()}"
    return [words, review.command_for(example.suspect), ""]
