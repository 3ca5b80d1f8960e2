"""The page's questions, each with its answer and its charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from reports.html.exhibits import Exhibit, exhibits_of
from reports.html.sources import Source, Topic
from reports.text.rules import difference, house_rule_notes

# The charts that a shared conclusion is about, if it is not about all of a command's.
CONCLUDED_CHARTS = {"run": ("seat_effect",)}


@dataclass(frozen=True)
class Section:
    """A question with its answer. The exhibit that shows it best comes first."""

    question: str
    paragraphs: list[str]
    differences: list[str]  # How its rules differ from those that they are compared with.
    asides: list[str]
    exhibits: list[Exhibit]
    is_finished: bool


def sections_of(
    sources: Sequence[Source], topics: Sequence[Topic], colours: tuple[str, ...]
) -> list[Section]:
    """One for each source, and one for each conclusion that sources share."""
    sections = []
    exhibits = [exhibits_of(each.answer, n, colours) for n, each in enumerate(sources, 1)]
    for numbers, conclusion in topics:
        alike = [sources[number] for number in numbers]
        concluded = CONCLUDED_CHARTS.get(alike[0].command) if conclusion else ()
        shared = []
        for source, own in zip(alike, (exhibits[number] for number in numbers), strict=True):
            is_shared = [concluded is None or each.chart.name in concluded for each in own]
            shared += [_without_finding(each) for each in compress(own, is_shared)]
            if rest := [each for each, moves in zip(own, is_shared, strict=True) if not moves]:
                sections.append(
                    _section([source], source.answer.title, source.answer.verdict, rest)
                )
        if conclusion:
            question = shared[0].chart.title + "?" if concluded else alike[0].answer.title
            sections.append(_section(alike, question, conclusion, shared))
    return sections


def _without_finding(exhibit: Exhibit) -> Exhibit:
    return replace(exhibit, chart=replace(exhibit.chart, finding=""))


def _section(
    sources: list[Source], question: str, verdict: str, exhibits: list[Exhibit]
) -> Section:
    asides = dict.fromkeys(
        line for source in sources for line in source.answer.preface + source.answer.notes
    )
    if sources[0].command == "run":  # `run` draws more charts than it was asked about.
        exhibits = sorted(
            exhibits, key=lambda e: not (e.chart.finding and e.chart.finding in verdict)
        )
    # A finding that the verdict has just given is not given again beside its chart.
    exhibits = [_without_finding(e) if e.chart.finding in verdict else e for e in exhibits]
    base, *others = sources[0].variants
    of_rules = {*house_rule_notes((base, *others)), *(difference(rules, base) for rules in others)}
    differences = [line for line in asides if line in of_rules]
    is_finished = all(source.answer.is_finished for source in sources)
    return Section(
        question,
        list(filter(None, verdict.splitlines())),
        differences,
        [line for line in asides if line not in differences],
        exhibits,
        is_finished,
    )
