"""The panel's opinions as an answer, and as the sections of a page."""

from collections.abc import Iterator

from durak.questions.compare import charts, tables
from durak.questions.compare.changes import TOPICS
from durak.questions.compare.measures import Opinion
from durak.questions.compare.trainings import TRAININGS
from durak.questions.compare.verdicts import Findings, on_skill
from reports.answer import Answer
from reports.html.contents import Section
from reports.text.names import capital, examples_note, games_named, name_parts
from reports.text.players import cast, seat_caution, weak_in_words
from reports.text.rules import difference, house_rule_notes, scale_note
from simulator.words import capitalised, joined

MOST_NAMED = 3


def answer_from(opinions: list[Opinion], is_trained: bool, suggestion: str) -> Answer:
    first, findings, who = opinions[0], Findings(opinions), _who(opinions[0], is_trained)
    caution = seat_caution([first.strong], (each.base for each in first.comparisons))
    key = [who, tables.key(first.comparisons), examples_note([c.base for c in first.comparisons])]
    return Answer(
        title=_question(first),
        verdict=" ".join(filter(None, [findings.verdict(), suggestion])),
        preface=[*_differences(first), " ".join(filter(None, [*key, caution]))],
        tables=tables.data(opinions),
        sheets=tables.summaries(first.comparisons),
        details=tables.details(opinions),
        cast=cast(opinion.strong for opinion in opinions),
        charts=charts.of_measures(opinions, f"{who} {caution}".strip(), findings),
    )


def _who(opinion: Opinion, is_trained: bool) -> str:
    weak = weak_in_words(opinion.strong, opinion.weak)
    who = f"{opinion.strong.label} plays every seat, and the weak player is {weak}."
    if is_trained:
        who += (
            f" It was trained further on each variant, {TRAININGS} times over, and the ± includes "
            "the spread between those trainings."
        )
    return who


def _others(opinion: Opinion) -> list[str]:
    return list(dict.fromkeys(each.names[1] for each in opinion.comparisons))


def _question(opinion: Opinion) -> str:
    first = opinion.comparisons[0]
    change = f"what changes from {first.names[0]} to {joined(_others(opinion), 'or')}?"
    names_the_game = name_parts(first.base.rules)[0] and not first.is_of_decks
    return capitalised(change) if names_the_game else f"{games_named([first.base.rules])}: {change}"


def _differences(opinion: Opinion) -> list[str]:
    base = opinion.comparisons[0].base.rules
    others = (each.setting.rules for each in opinion.comparisons if not each.is_of_decks)
    scales = scale_note(
        each for comparison in opinion.comparisons for each in (comparison.base, comparison.setting)
    )
    changes = dict.fromkeys(difference(rules, base) for rules in others)
    return [*house_rule_notes((base,)), *changes, *filter(None, [scales])]


def sections_of(opinions: list[Opinion], is_trained: bool, suggestion: str) -> Iterator[Section]:
    answer, findings = answer_from(opinions, is_trained, suggestion), Findings(opinions)
    by_variant, first = findings.by_variant(), opinions[0]
    first_two = " ".join(map(str, by_variant[0][:2]))
    shown = 2 if len(by_variant) == 1 and first_two.count(". ") == 1 else 1
    largest = max(TOPICS, key=lambda family: max([0, *(f.weight for f in findings.on(family))]))
    is_striking = any(on_variant[0].weight for on_variant in by_variant)
    main = largest if is_striking else "first_lead_edge"
    differences, others = _differences(first), _others(first)
    yield Section(
        topic=capital(joined(others)) if len(others) <= MOST_NAMED else "Variants",
        question=answer.title,
        answer=[" ".join(map(str, on_variant[:shown])) for on_variant in by_variant],
        charts=sorted(answer.charts, key=lambda chart: chart.name != main),
        findings=[on_variant[0] for on_variant in by_variant],
        notes=[*differences, findings.on_the_panel()],
        more=[
            *(" ".join(map(str, on_variant[shown:])) for on_variant in by_variant),
            answer.preface[-1],
            suggestion,
        ],
        sheets=answer.sheets,
    )
    if not first.comparisons[0].is_of_decks and (skill := on_skill(first)):
        yield Section(
            topic="Luck and skill",
            question="How much is luck, and how much skill?",
            answer=[str(skill)],
            charts=[charts.of_skill(first, _who(first, is_trained))],
            findings=[skill],
        )
