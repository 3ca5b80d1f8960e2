"""What a change of rules does to a user's measure: a sentence, and the section of a page."""

from collections.abc import Iterator, Sequence

from durak.questions.measures import Measure
from durak.questions.scorecard import NOT_COUNTED, THE_SAME, UNCLEAR, Scoring
from reports.answer import Chart, Finding
from reports.html.contents import Section
from reports.text.names import capital

_TEMPLATES = {
    NOT_COUNTED: "{name} counted nothing in {silent} {where}.",
    UNCLEAR: "These games are too few to tell whether {other} changes {name} from {base} {where}.",
    THE_SAME: "{Other} hardly changes {name} {where}, from {before} in {base} to {after} {unit}.",
    "more": "{Other} raises {name} {where}, from {before} in {base} to {after} {unit}.",
    "less": "{Other} lowers {name} {where}, from {before} in {base} to {after} {unit}.",
}


def on_a_change(scoring: Scoring, measure: Measure) -> Finding:
    """Of its largest clear change, if it has one."""
    order = [NOT_COUNTED, THE_SAME, UNCLEAR]
    scores = [each for each in scoring.scores if each.measure is measure]
    score = max(
        scores,
        key=lambda each: (order.index(each.word) if each.word in order else 3, each.weight),
    )
    base, other = score.comparison.names
    alike = [
        each for each in scores if (each.word, each.comparison.names) == (score.word, (base, other))
    ]
    is_base_silent = not score.comparison.shown(measure)[0].is_known
    return Finding(
        _TEMPLATES[score.word],
        score.weight if score.word in measure.words else 0,
        name=measure.in_prose,
        base=base,
        other=other,
        Other=capital(other),
        silent=base if is_base_silent else other,
        where=scoring.where(alike),
        before=measure.span([each.before for each in alike]),
        after=measure.span([each.after for each in alike]),
        unit=measure.unit,
    )


def sections_on_changes(scoring: Scoring, charts: Sequence[Chart]) -> Iterator[Section]:
    for measure in scoring.comparisons[0].users_measures:
        finding = on_a_change(scoring, measure)
        yield Section(
            topic=measure.title,
            question=f"{measure.title}: do the rules change it?",
            answer=[str(finding)],
            charts=[each for each in charts if each.name == measure.name],
            findings=[finding] * bool(finding.weight),
        )
