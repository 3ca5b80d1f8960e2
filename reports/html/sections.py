"""The page's questions, each with its answer and its charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from reports.html.exhibits import Exhibit, exhibits_of
from reports.runs.opened import OpenedRun
from reports.text.rules import difference, house_rule_notes

# The charts that a shared conclusion is about, if it is not about all of a command's.
CONCLUDED_CHARTS = {"run": ("seat_effect",)}


@dataclass(frozen=True)
class Section:
    """A question with its answer. The exhibit that shows it best comes first."""

    question: str
    paragraphs: list[str]
    differences: list[str]  # Of its rules from those that they are held against.
    asides: list[str]
    exhibits: list[Exhibit]
    is_finished: bool


def sections_of(runs: Sequence[OpenedRun], colours: tuple[str, ...]) -> list[Section]:
    """One for each run, except that runs which differ only in their players share a conclusion."""
    sections, exhibits = [], [exhibits_of(run, n, colours) for n, run in enumerate(runs, 1)]
    for numbers in _alike(runs):
        alike = [runs[number] for number in numbers]
        played = [(run.study, run.stored.tallies) for run in alike]
        conclusion = alike[0].study.conclusion(played) if len(alike) > 1 else ""
        concluded = CONCLUDED_CHARTS.get(alike[0].study.command) if conclusion else ()
        shared = []
        for run, own in zip(alike, (exhibits[number] for number in numbers), strict=True):
            is_shared = [concluded is None or each.chart.name in concluded for each in own]
            shared += [_without_finding(each) for each in compress(own, is_shared)]
            if rest := [each for each, moves in zip(own, is_shared, strict=True) if not moves]:
                sections.append(_section([run], run.answer.title, run.answer.verdict, rest))
        if conclusion:
            question = shared[0].chart.title + "?" if concluded else alike[0].answer.title
            sections.append(_section(alike, question, conclusion, shared))
    return sections


def _alike(runs: Sequence[OpenedRun]) -> list[list[int]]:
    groups: dict[tuple[str, object], list[int]] = {}
    for number, run in enumerate(runs):
        groups.setdefault((run.study.command, run.study.grid), []).append(number)
    return list(groups.values())


def _without_finding(exhibit: Exhibit) -> Exhibit:
    return replace(exhibit, chart=replace(exhibit.chart, finding=""))


def _section(
    runs: list[OpenedRun], question: str, verdict: str, exhibits: list[Exhibit]
) -> Section:
    asides = dict.fromkeys(line for run in runs for line in run.answer.preface + run.answer.notes)
    if runs[0].study.command == "run":  # It draws more charts than it was asked about.
        exhibits = sorted(
            exhibits, key=lambda e: not (e.chart.finding and e.chart.finding in verdict)
        )
    # A finding that the verdict has just given is not given again beside its chart.
    exhibits = [_without_finding(e) if e.chart.finding in verdict else e for e in exhibits]
    base, *others = runs[0].study.grid.variants
    of_rules = {*house_rule_notes((base, *others)), *(difference(rules, base) for rules in others)}
    differences = [line for line in asides if line in of_rules]
    is_finished = all(run.answer.is_finished for run in runs)
    return Section(
        question,
        list(filter(None, verdict.splitlines())),
        differences,
        [line for line in asides if line not in differences],
        exhibits,
        is_finished,
    )
