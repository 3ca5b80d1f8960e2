"""The review of a game record: one seat's worst moves, and its chances through the game."""

from collections.abc import Iterator

import pandas as pd

from durak.games.narration import end_told
from durak.games.records.replaying import Replay
from durak.games.reviews import GameReview, Mistake
from reports.answer import Answer, Chart, Point, with_interval
from reports.text.names import titled
from simulator.game.notation import card_codes
from simulator.game.state import DECISIONS
from simulator.game.view import View
from simulator.stats.intervals import Estimate
from simulator.words import counted, joined

FILES = ("mistakes.csv", "chances.csv", "chances.png")
TOLD = 5
_COLUMNS = [
    "number",
    "bout",
    "decision",
    "move",
    "better",
    "cost",
    "cost_low",
    "cost_high",
    "proven",
]


def answer(replay: Replay, review: GameReview, seed: int) -> Answer:
    course, names = replay.course, replay.record.names
    numbers = {turn: number for number, turn in enumerate(review.chances, 1)}
    outcome = end_told(course.now, names) if course.is_over else "The game is unfinished."
    told = [f"{n}. {each.in_words(names)}" for n, each in enumerate(review.mistakes[:TOLD], 1)]
    return Answer(
        title=titled([course.setting], "where did you go wrong?"),
        tables={
            "mistakes": pd.DataFrame(
                [_row(each, numbers[each.turn]) for each in review.mistakes], columns=_COLUMNS
            ),
            "chances": pd.DataFrame(
                _chance_rows(replay, review),
                columns=["number", "bout", "decision", "move", "loss_share"],
            ),
        },
        verdict=f"{outcome} {summary(review)}",
        preface=["Your worst moves:", *told] if told else [],
        sheets=[],
        charts=[_chart(review, numbers, 1 / course.setting.sides)] if numbers else [],
        notes=notes_on(replay),
        seed=seed,
    )


def summary(review: GameReview) -> str:
    if not review.mistakes:
        return "You made no clear mistake."
    worst, number = review.mistakes[0], len(review.mistakes)
    return (
        f"You made {counted(number, 'clear mistake')}{', the worst' * (number > 1)} in bout "
        f"{worst.bout}."
    )


def notes_on(replay: Replay) -> list[str]:
    if not replay.reordered:
        return []
    bouts = f"Bout{'s' * (len(replay.reordered) > 1)} {joined(replay.reordered)}"
    return [f"{bouts}: the cards were played out of turn, and are judged in the rules' own order."]


def _row(mistake: Mistake, number: int) -> dict[str, object]:
    return {
        "number": number,
        "bout": mistake.bout,
        "decision": DECISIONS[mistake.sight.phase],
        "move": card_codes(mistake.move),
        "better": card_codes(mistake.better),
        **with_interval("cost", "cost", mistake.cost),
        "proven": mistake.is_proven,
    }


def _chance_rows(replay: Replay, review: GameReview) -> Iterator[tuple[object, ...]]:
    course = replay.course
    for number, (turn, chance) in enumerate(review.chances.items(), 1):
        game = course.position(turn)
        if turn == len(course.moves):
            yield number, int(game.bouts), "end", [], chance
        else:
            move = card_codes(course.moves[turn])
            yield number, int(game.bouts) + 1, View(game).decision, move, chance


def _chart(review: GameReview, numbers: dict[int, int], fair_share: float) -> Chart:
    notes = {each.turn: str(place) for place, each in enumerate(review.mistakes[:TOLD], 1)}
    points = [
        Point(
            "", "", numbers[turn], Estimate(chance, chance, chance), fair_share, notes.get(turn, "")
        )
        for turn, chance in review.chances.items()
    ]
    return Chart(
        "chances",
        "lines",
        "Your chance of losing through the game",
        "Before each of your moves, from what you had seen. A draw counts as half."
        + " Your worst moves are ringed, and numbered from the worst." * bool(notes),
        "Your moves",
        "Games lost in 100",
        points,
        mark_label="fair share",
    )
