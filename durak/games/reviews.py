"""One seat's decisions in a recorded game: its chance of losing at each, and its mistakes."""

from concurrent.futures import Executor
from dataclasses import dataclass

from durak.games.course import Course
from durak.games.mistakes import Mistake, mistakes_in
from simulator.game.view import View
from strategies.search.judge import chance_of_losing

RECORD_SEED = 1  # For hints and reviews alike, so that they agree, and are the same every time.


@dataclass(frozen=True)
class GameReview:
    """A turn is the number of moves in the course that came before."""

    chances: dict[int, float]  # By turn, and at the end if the game is over.
    mistakes: list[Mistake]  # The worst first.


def reviewed(course: Course, me: int, seed: int, threads: Executor) -> GameReview:
    mistakes = mistakes_of(course, me, seed, threads)
    wrong = {each.turn for each in mistakes}
    chances = {
        turn: chance_of_losing(step.before, None if turn in wrong else step.move, seed, threads)
        for turn, step in enumerate(course.steps())
        if step.seat == me
    }
    if course.is_over:
        chances[len(course.moves)] = View(course.now).loss_share(me)
    return GameReview(chances, mistakes)


def mistakes_of(course: Course, me: int, seed: int, threads: Executor) -> list[Mistake]:
    """The worst first."""
    decisions = [(View(step.before), step.move) for step in course.steps()]
    mine = (turn for turn, (view, _) in enumerate(decisions) if view.seat == me)
    return sorted(mistakes_in(decisions, seed, threads, mine), key=lambda each: -each.cost.value)
