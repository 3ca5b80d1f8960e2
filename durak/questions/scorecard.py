"""The scorecard of some comparisons: our five rows and the user's, with a word for each change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from durak.questions.comparison import BASE, OTHER, Comparison, Opinion
from durak.questions.measures import FAIRNESS, ON_A_SCORECARD, SKILL, Measure
from reports.answer import Finding, Scorecard, ScoreLine, Word
from reports.text.names import capital, with_whom
from reports.text.numbers import roughly
from reports.text.rules import scale_note
from simulator.game.setting import Setting
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS

THE_SAME, UNCLEAR, NOT_COUNTED = "the same", "unclear", "counted nothing"
DISPUTED = " *"
MOST_SHORTFALL = 1000  # A measure that has counted one case has no margin yet.


class Score(NamedTuple):
    """One measure in one comparison, as people count it."""

    comparison: Comparison
    measure: Measure
    before: float
    after: float
    change: Estimate
    judged: Estimate  # The change, with an interval that allows for every row of the card.

    @property
    def felt(self) -> float:
        return self.measure.least_felt(self.before)

    @property
    def weight(self) -> float:
        return abs(self.change.value) / self.felt

    @property
    def has_enough_deals(self) -> bool:
        return self.comparison.moments.deals >= FEWEST_DEALS

    @property
    def word(self) -> str:
        if not self.change.is_known:
            return NOT_COUNTED
        if self.comparison.is_same_game:
            return THE_SAME
        if not self.has_enough_deals:
            return UNCLEAR
        if self.comparison.is_idle:
            return THE_SAME
        if self.judged.excludes(0) and self.weight >= 1:
            return self.measure.words[self.change.value < 0]
        is_small = max(-self.change.low, self.change.high) < 2 * self.felt
        return THE_SAME if is_small else UNCLEAR

    def differs_from(self, other: "Score") -> bool:
        """In its word, and by a gap that is itself clear and can be felt."""
        words, gap = {self.word, other.word}, self.judged.less(other.judged)
        return (
            len(words - {UNCLEAR, NOT_COUNTED}) == 2
            and gap.excludes(0)
            and abs(gap.value) >= self.felt
        )


def score_of(comparison: Comparison, measure: Measure, claims: int) -> Score:
    if measure is FAIRNESS:
        return _of_the_worst_seats(comparison, claims)
    shown = comparison.as_shown(measure)
    before, after, _ = comparison.shown(shown)
    changes = (comparison.rise(shown, shown, each) for each in (1, claims))
    return Score(comparison, measure, before.value, after.value, *changes)


def _of_the_worst_seats(comparison: Comparison, claims: int) -> Score:
    """Another seat may truly be the worst, so each end tries them all, and allows for the pick."""
    seats = comparison.seats
    was, now = (min(seats, key=lambda s: comparison.level(s, side).value) for side in (BASE, OTHER))

    def change(claims: int) -> Estimate:
        claims *= comparison.base.sides
        return Estimate(
            comparison.rise(was, now, claims).value,
            min(comparison.rise(each, now, claims).low for each in seats),
            max(comparison.rise(was, each, claims).high for each in seats),
        )

    before, after = comparison.shown(was)[0], comparison.shown(now)[1]
    return Score(comparison, FAIRNESS, before.value, after.value, change(1), change(claims))


class Dispute(NamedTuple):
    ours: Score
    theirs: Score
    dissenter: Opinion


@dataclass(frozen=True)
class Scoring:
    """The first opinion gives the figures, and the others may dispute them."""

    opinions: Sequence[Opinion]

    @property
    def comparisons(self) -> list[Comparison]:
        return self.opinions[0].comparisons

    @cached_property
    def tables(self) -> list[Setting]:
        """Under the base."""
        return list({each.base.title: each.base for each in self.comparisons}.values())

    @cached_property
    def variants(self) -> list[str]:
        """The names of all but the base."""
        return list(dict.fromkeys(each.names[1] for each in self.comparisons))

    @cached_property
    def by_member(self) -> list[list[Score]]:
        return list(map(self._scores_of, self.opinions))

    def _scores_of(self, opinion: Opinion) -> list[Score]:
        """The user's rows allow for ours, but ours stay as they would be without them."""
        rows, tables = _rows_of(opinion), len(self.comparisons)
        return [
            score_of(each, measure, len(rows if measure.is_users else ON_A_SCORECARD) * tables)
            for measure in rows
            for each in opinion.comparisons
        ]

    @property
    def scores(self) -> list[Score]:
        return self.by_member[0]

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Each member meets another weak player, so skill is not theirs to agree on."""

        def place(score: Score) -> tuple[str, str]:
            return score.comparison.setting.title, score.measure.name

        ours = {place(each): each for each in self.scores if each.measure is not SKILL}
        return [
            Dispute(ours[place(theirs)], theirs, opinion)
            for opinion, scores in zip(self.opinions[1:], self.by_member[1:], strict=True)
            for theirs in scores
            if place(theirs) in ours and theirs.differs_from(ours[place(theirs)])
        ]

    def where(self, scores: Sequence[Score]) -> str:
        tables = {each.comparison.base.title: each.comparison.base for each in scores}
        return with_whom(list(tables.values()), self.tables)

    def card(self, games: int, notes: Sequence[object]) -> Scorecard:
        """`games` is what the run asked for at each table."""
        settings = (each.setting_of(side) for each in self.comparisons for side in (BASE, OTHER))
        notes = [*self._on_disputes(), *self._on_the_unclear(games), scale_note(settings), *notes]
        return Scorecard(
            columns=list(map(capital, [self.comparisons[0].names[0], *self.variants])),
            lines=[line for measure in _rows_of(self.opinions[0]) for line in self._lines(measure)],
            notes=list(filter(None, map(str, notes))),
        )

    def _lines(self, measure: Measure) -> Iterator[ScoreLine]:
        """One line if each variant has one word at all its tables, and else one for each table."""
        scores = [each for each in self.scores if each.measure is measure]
        words = {(each.comparison.names[1], each.word) for each in scores}
        if len(words) == len(self.variants) and len(scores) == len(words) * len(self.tables):
            yield ScoreLine(measure.heading, measure.label, *self._cells(scores), measure.family)
            return
        blanks = [""] * (1 + len(self.variants))
        yield ScoreLine(
            measure.heading, measure.label, blanks, [Word("")] * len(self.variants), measure.family
        )
        for table in self.tables:
            here = [each for each in scores if each.comparison.base.title == table.title]
            yield ScoreLine("", self.where(here), *self._cells(here), measure.family)

    def _cells(self, scores: list[Score]) -> tuple[list[str], list[Word]]:
        measure = scores[0].measure
        figures, words = [measure.span([each.before for each in scores])], []
        for variant in self.variants:
            its = [each for each in scores if each.comparison.names[1] == variant]
            is_disputed = any(each.ours is score for each in self.disputes for score in its)
            figures.append(measure.span([each.after for each in its]))
            word = its[0].word if its else "not dealt"
            words.append(Word(word + DISPUTED * is_disputed, word in measure.words))
        return figures, words

    def on_a_weak_strong_player(self) -> Iterator[Finding]:
        if not all(each.measures_skill for each in self.comparisons):
            template = "{who} does not always beat the weak player, so ignore the row on skill."
            yield Finding(template, who=self.opinions[0].strong.label)

    def _on_disputes(self) -> Iterator[Finding]:
        """The widest for each measure."""
        by_gap = sorted(self.disputes, key=lambda d: abs(d.ours.change.less(d.theirs.change).value))
        for _, theirs, dissenter in {each.ours.measure.name: each for each in by_gap}.values():
            yield Finding(
                "* {heading} depends on who plays: when {who} plays {where}, "
                "the figure goes from {before} in {base} to {after} in {other}.",
                heading=theirs.measure.heading,
                who=dissenter.strong.label,
                where=self.where([theirs]),
                before=theirs.measure.figure(theirs.before),
                after=theirs.measure.figure(theirs.after),
                base=theirs.comparison.names[0],
                other=theirs.comparison.names[1],
            )

    def _on_the_unclear(self, games: int) -> Iterator[Finding]:
        """Once a margin is under the size that is felt, a change is either clear or small."""
        if unclear := [
            each for each in self.scores if each.word == UNCLEAR and each.has_enough_deals
        ]:
            shortfall = min(MOST_SHORTFALL, max(s.judged.margin / s.felt for s in unclear))
            yield Finding(
                "About {games} games at each table would settle what is unclear.",
                games=roughly(games * max(2, shortfall**2)),
            )


def _rows_of(opinion: Opinion) -> list[Measure]:
    return [*ON_A_SCORECARD, *opinion.comparisons[0].users_measures]
