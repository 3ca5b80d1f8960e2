"""What the judge says of a game: its mistakes, and a seat's chance of losing at each decision."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple

from reports.text.games import cost_words, order_words
from simulator.game.cards import NOTHING, Cards
from simulator.game.describing import Sight, describe
from simulator.game.state import DEFEND, PASS_ON
from simulator.game.view import View
from simulator.players.course import Course
from simulator.stats.intervals import Estimate
from strategies.judge.choices import Choice, before_declining, has_declined_to_pass
from strategies.judge.rulings import chance_of_losing, ruling_on

RECORD_SEED = 1  # For hints and reviews alike, so that they agree, and are the same every time.


class Mistake(NamedTuple):
    turn: int  # How many moves came before it.
    bout: int
    sight: Sight
    move: Cards
    better: Cards
    cost: Estimate
    is_proven: bool
    defence: Cards = NOTHING  # What follows, if one of the two moves declines to pass on.

    def in_full(self, move: Cards) -> Choice:
        is_declining = self.sight.phase == PASS_ON and not move
        return Choice(DEFEND, self.defence) if is_declining else Choice(self.sight.phase, move)

    @property
    def move_in_words(self) -> str:
        return order_words(*self.in_full(self.move), self.sight.lead)

    @property
    def better_in_words(self) -> str:
        return order_words(*self.in_full(self.better), self.sight.lead)

    def in_words(self, names: Sequence[str] = ()) -> str:
        """The position as the player saw it, both moves and the cost. The names are by seat."""
        position = " ".join(describe(self.sight._replace(discards=NOTHING), names))
        return (
            f"Bout {self.bout}. {position} Played: {self.move_in_words}. "
            f"Better: {self.better_in_words}; {cost_words(self.cost.value, self.is_proven)}."
        )


@dataclass(frozen=True)
class GameReview:
    """A turn is the number of moves in the course that came before."""

    chances: dict[int, float]  # By turn, and at the end if the game is over.
    mistakes: list[Mistake]  # The worst first.


def reviewed(course: Course, me: int, seed: int, threads: Executor) -> GameReview:
    mistakes = mistakes_of(course, me, seed, threads)
    wrong = {each.turn for each in mistakes}
    chances = {}
    for turn, step in enumerate(course.steps()):
        if step.seat == me:
            good = None if turn in wrong else _choice_at(course, turn)
            chances[turn] = chance_of_losing(step.before, good, seed, threads)
    if course.is_over:
        chances[len(course.moves)] = View(course.now).loss_share(me)
    return GameReview(chances, mistakes)


def mistakes_of(course: Course, me: int, seed: int, threads: Executor) -> list[Mistake]:
    """The worst first."""
    mine = (turn for turn, step in enumerate(course.steps()) if step.seat == me)
    return sorted(mistakes_in(course, mine, seed, threads), key=lambda each: -each.cost.value)


def mistakes_in(
    course: Course, turns: Iterable[int], seed: int, threads: Executor
) -> Iterator[Mistake]:
    """Declining to pass on is judged together with the defence that follows it."""
    judged = (turn + (_choice_at(course, turn) == Choice(PASS_ON, NOTHING)) for turn in turns)
    for turn in dict.fromkeys(judged):
        if turn < len(course.moves) and (mistake := _mistake(course, turn, seed, threads)):
            yield mistake


def _choice_at(course: Course, turn: int) -> Choice:
    return Choice(int(course.position(turn).phase), course.moves[turn])


def _mistake(course: Course, turn: int, seed: int, threads: Executor) -> Mistake | None:
    game, choice = course.position(turn), _choice_at(course, turn)
    if not (ruling := ruling_on(before_declining(game), choice, seed, threads)):
        return None
    # Not passing on means some defence, which the mistake has to name.
    defence = choice.cards if choice.phase == DEFEND else ruling.better.cards
    if has_declined_to_pass(game) and ruling.better.phase != DEFEND:  # The declining was wrong.
        turn, game, choice = turn - 1, before_declining(game), Choice(PASS_ON, NOTHING)
    better, sight = ruling.better.moves_in(game)[0], Sight.of(View(game))
    bout = int(game.bouts) + 1
    return Mistake(turn, bout, sight, choice.cards, better, ruling.cost, ruling.is_proven, defence)
