"""The panel's opinions as an answer, and as the sections of a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from durak.questions.compare import charts, tables, verdicts
from durak.questions.compare.trainings import TRAININGS
from durak.questions.comparison import Opinion
from durak.questions.measure_changes import on_a_change, sections_on_changes
from durak.questions.scorecard import Scoring
from reports.answer import Answer, paragraphs
from reports.html.contents import Section
from reports.text.names import capital, games_named, name_parts
from reports.text.numbers import players_in_words
from reports.text.players import cast, seat_caution, weak_in_words
from reports.text.rules import difference, house_rule_notes
from simulator.words import joined

MOST_NAMED = 3


@dataclass(frozen=True)
class Panel:
    opinions: list[Opinion]
    is_trained: bool
    suggestion: str

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring(self.opinions)

    def answer(self) -> Answer:
        scoring, first = self.scoring, self.opinions[0]
        findings, differences = list(verdicts.headline(scoring)), self._differences()
        caution = seat_caution([first.strong], scoring.tables)
        cautions = [*dict.fromkeys(map(str, verdicts.cautions(scoring))), caution, self.suggestion]
        are_few = len(scoring.variants) <= MOST_NAMED
        notes = [verdicts.on_the_panel(scoring), self._training, *differences * are_few, *cautions]
        measures = first.comparisons[0].users_measures
        key = f"{self._who} {tables.key(first.comparisons)}"
        return Answer(
            title=self._question,
            verdict=paragraphs(findings, map(partial(on_a_change, scoring), measures)),
            findings=findings,
            scorecard=scoring.card(self._games_at_a_table, notes),
            background=[*differences * (not are_few), key],
            tables=tables.data(self.opinions),
            sheets=[],
            details=[*tables.summaries(first.comparisons), *tables.details(self.opinions)],
            cast=cast(opinion.strong for opinion in self.opinions),
            charts=charts.of_measures(self.opinions, f"{self._who} {caution}".strip()),
        )

    def sections(self) -> Iterator[Section]:
        answer, first, others = self.answer(), self.opinions[0], self.scoring.variants
        yield Section(
            topic=capital(joined(others)) if len(others) <= MOST_NAMED else "Variants",
            question=answer.title,
            answer=[paragraphs(answer.findings)],
            scorecard=answer.scorecard,
            charts=[each for each in answer.charts if each.name in charts.NAMES],
            charts_shown=0,
            findings=answer.findings[:1],
            more=answer.background,
            sheets=tables.summaries(first.comparisons),
        )
        yield from sections_on_changes(self.scoring, answer.charts)
        if not first.comparisons[0].is_of_decks and (skill := verdicts.on_skill(first)):
            yield Section(
                topic="Luck and skill",
                question="How much is luck, and how much skill?",
                answer=[str(skill)],
                charts=[charts.of_skill(first, self._who)],
                findings=[skill],
            )

    @property
    def _games_at_a_table(self) -> int:
        """As `games` counts them."""
        first = self.scoring.comparisons[0]
        return first.moments.deals * (1 + first.base.players)

    @property
    def _who(self) -> str:
        strong, weak = self.opinions[0].strong, self.opinions[0].weak
        who = f"{strong.label} plays every seat, and the weak player is "
        who += f"{weak_in_words(strong, weak)}."
        return f"{who} {self._training}".strip()

    @property
    def _training(self) -> str:
        return self.is_trained * (
            f"{self.opinions[0].strong.label} was trained further on each variant, {TRAININGS} "
            "times over, and the answer allows for the spread between those trainings."
        )

    @property
    def _question(self) -> str:
        first, settings = self.scoring.comparisons[0], self.scoring.tables
        choice = joined([first.names[0], *self.scoring.variants], "or")
        choice += f", for {players_in_words(each.players for each in settings)}"
        if not first.is_of_decks:
            choice += f" with {joined(dict.fromkeys(each.deck for each in settings), 'or')} cards"
        if name_parts(first.base.rules)[0] and not first.is_of_decks:
            return f"{capital(choice)}?"
        return f"{capital(games_named([first.base.rules]))}: {choice}?"

    def _differences(self) -> list[str]:
        base = self.scoring.tables[0].rules
        others = (each.setting.rules for each in self.scoring.comparisons if not each.is_of_decks)
        return [
            *house_rule_notes((base,)),
            *dict.fromkeys(difference(each, base) for each in others),
        ]
