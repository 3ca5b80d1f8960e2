"""The review of a strategy: `master` prices its games, and the judge confirms the worst moves."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import astuple, dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, Self

from durak.games.reviews import Mistake, mistakes_in
from durak.questions.review.answer import (
    FILES,
    Confirmed,
    PlayedReview,
    answer_from,
    habits_to_show,
)
from durak.questions.review.options import ReviewOptions
from durak.questions.review.scoring import Suspect, dearest_moves, first_cases, sums_of
from durak.study import Study, stored
from reports.answer import Answer
from reports.render.progress import Progress
from simulator.batch.experiment import Experiment
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.batch.workers import interruptibly, local_threads
from simulator.errors import InputError, switched_on
from simulator.game.describing import Sight
from simulator.game.view import View
from simulator.players.course import Course, replay_deal
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from strategies.registry import find
from strategies.watchers.prices import habit_of, reviewing

WORST_MOVES = 10
EXAMPLES_TRIED = 8  # Of each habit.

StoredMove = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Review(Study):
    """Its players are the strategy and the opponent. It stores rulings, since they need play."""

    asked = ReviewOptions
    files = FILES
    topic = "Review"

    priced_by: str = stored()  # The hash of `master`'s weights.
    judged_deals: int = stored(0)  # The number of deals when the judge last ruled.
    worst: tuple[StoredMove, ...] = stored(())
    examples: tuple[tuple[int, StoredMove], ...] = stored(())  # Each after its habit.
    threads: int = 1  # The judge's.

    def player_options(self) -> dict[str, Any]:
        return {"strategy": self.players[0], "against": self.players[1]}

    def players_to_vouch_for(self) -> tuple[Player, ...]:
        return (find("master"),)

    def experiments(self) -> list[Experiment]:
        player, opponent = self.players
        return [reviewing(player, opponent, self.grid.settings[0], sums_of, self.seed)]

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        if before.priced_by != self.priced_by:
            raise InputError(
                "This review was priced with other weights for master. durak show still opens "
                f"it, and {switched_on('overwrite')} replaces it."
            )
        rulings = {name: getattr(before, name) for name in ("judged_deals", "worst", "examples")}
        return replace(self, **rulings), tallies

    def prepared(self, folder: Path | None, threads: int, shown: Progress) -> Self:
        return replace(self, threads=threads)

    def revised(self, tallies: list[Tally]) -> tuple[Self, list[Tally]] | None:
        if self.judged_deals == tallies[0].deals:
            return None
        with local_threads(self.threads) as workers:
            return interruptibly(partial(self._judged, tallies[0], workers.executor)), tallies

    def answer(self, tallies: list[Tally]) -> Answer:
        played = self._played(tallies[0])
        if self.judged_deals != tallies[0].deals:
            return answer_from(played, [], {})
        examples = {habit: _decoded(move) for habit, move in self.examples}
        return answer_from(played, list(map(_decoded, self.worst)), examples)

    def is_finished(self, jobs: list[Job]) -> bool:
        return super().is_finished(jobs) and self.judged_deals == jobs[0].tally.deals

    def _played(self, tally: Tally) -> PlayedReview:
        player, opponent = self.players
        return PlayedReview(self.grid.settings[0], player, opponent, self.seed, tally)

    def _judged(self, tally: Tally, threads: Executor) -> Self:
        worst = islice(self._confirmed(dearest_moves(tally), threads), WORST_MOVES)
        habits = habits_to_show(self._played(tally))
        examples = ((habit, self._example_of(habit, tally, threads)) for habit in habits)
        return replace(
            self,
            judged_deals=tally.deals,
            worst=tuple(_encoded(move) for move, _ in worst),
            examples=tuple((habit, _encoded(move)) for habit, move in examples if move),
        )

    def _example_of(self, habit: int, tally: Tally, threads: Executor) -> Confirmed | None:
        """A typical case: of those that the judge confirms, the nearest to the median price."""
        if not (suspects := first_cases(tally, habit)):
            return None
        middle = median(each.price for each in suspects)
        typical = sorted(suspects, key=lambda each: abs(each.price - middle))[:EXAMPLES_TRIED]
        for (suspect, mistake), course in self._confirmed(typical, threads):
            if habit_of(View(course.position(mistake.turn)), mistake.move, mistake.better) == habit:
                return Confirmed(suspect, mistake)
        return None

    def _confirmed(
        self, suspects: list[Suspect], threads: Executor
    ) -> Iterator[tuple[Confirmed, Course]]:
        setting = self.grid.settings[0]
        for suspect in suspects:
            lineup = setting.lineup(suspect.side - 1, *self.players)
            course = replay_deal(setting.rules, setting.deck, lineup, self.seed, suspect.deal)
            if suspect.turn < len(course.moves):  # Plain Python may not repeat its game.
                for mistake in mistakes_in(course, [suspect.turn], self.seed, threads):
                    yield Confirmed(suspect, mistake), course


def _encoded(move: Confirmed) -> StoredMove:
    """Stored runs hold the names of these fields."""
    suspect, mistake = move
    mistake_fields = {"sight": mistake.sight._asdict(), "cost": astuple(mistake.cost)}
    return {"suspect": suspect._asdict(), **mistake._asdict(), **mistake_fields}


def _decoded(move: StoredMove) -> Confirmed:
    fields: StoredMove = {**move, "sight": Sight(**move["sight"]), "cost": Estimate(*move["cost"])}
    return Confirmed(Suspect(**fields.pop("suspect")), Mistake(**fields))
