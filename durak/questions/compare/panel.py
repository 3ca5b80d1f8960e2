"""Whether the other members of the panel find what the first one does."""

from collections.abc import Iterator
from typing import NamedTuple

from durak.questions.compare.changes import SEATS, TOPICS, Change, changes_in
from durak.questions.compare.fairness import TOO_VAGUE, example_from
from durak.questions.compare.measures import Opinion
from simulator.words import capitalised, joined

_DEPENDS = "the answer depends on who plays"
_OF_FAIRNESS = ("first_lead_edge", "seat_edge")


class _Dispute(NamedTuple):
    ours: Change
    theirs: Change
    dissenter: str


def on_the_panel(opinions: list[Opinion], claims: int) -> str:
    first, *others = (opinion.strong.label for opinion in opinions)
    if not others:
        return f"Only {first} played, so this may be its quirk rather than the rules'."
    # Each member meets another weak player, so skill is not theirs to agree on.
    families = dict.fromkeys([*_OF_FAIRNESS, *(each for each in TOPICS if each != "skill_gap")])
    disputes = {f: found for f in families if (found := list(_disputes(f, opinions, claims)))}
    margins = (
        change.estimate.margin
        for opinion in opinions
        for change in changes_in("seat_edge", opinion.comparisons, 1)
    )
    is_vague = max(margins) > TOO_VAGUE
    dissenters = {each.dissenter for found in disputes.values() for each in found}
    agreeing = [name for name in others if name not in dissenters]
    verb = "agree" if len(agreeing) > 1 else "agrees"
    agreement = f"{joined(agreeing)} {verb} with {first}." if agreeing else ""
    if is_vague:
        agreement = "" if disputes else "These games are too few to tell whether the panel agrees."
    if not disputes:
        return agreement
    subjects = joined(TOPICS.get(family, SEATS).subject for family in disputes)
    example = _example(next(iter(disputes.values())), opinions[0])
    if disputes.keys().isdisjoint(_OF_FAIRNESS) and not is_vague:
        return f"All agree on fairness, but {_DEPENDS} for {subjects}. {example}"
    return f"For {subjects}, {_DEPENDS}. {example} {agreement}".strip()


def _disputes(family: str, opinions: list[Opinion], claims: int) -> Iterator[_Dispute]:
    """Changes that another member finds otherwise, clearly and by enough to feel."""

    def place(change: Change) -> tuple[str, str]:
        return change.comparison.setting.title, change.measure.name

    ours = {place(each): each for each in changes_in(family, opinions[0].comparisons, claims)}
    for opinion in opinions[1:]:
        for theirs in changes_in(family, opinion.comparisons, claims):
            if our_change := ours.get(place(theirs)):
                gap = our_change._replace(estimate=our_change.estimate.less(theirs.estimate))
                larger = max(abs(our_change.estimate.value), abs(theirs.estimate.value))
                is_twice = 2 * abs(gap.estimate.value) > larger
                if gap.direction and (our_change.direction != theirs.direction or is_twice):
                    yield _Dispute(our_change, theirs, opinion.strong.label)


def _example(disputes: list[_Dispute], first: Opinion) -> str:
    def levels(change: Change) -> str:
        before, after, _ = change.comparison.shown(change.measure)
        scale = change.measure.scale
        return f"from {before.value * scale:.1f} to {after.value * scale:.1f}"

    ours, theirs, name = max(disputes, key=lambda d: abs(d[0].estimate.less(d[1].estimate).value))
    comparison, measure = ours.comparison, ours.measure
    alike = [each for each in first.comparisons if each.names == comparison.names]
    what = measure.label.lower().replace(" loses", "'s losses")
    return (
        f"{capitalised(example_from(comparison, alike))}, {comparison.names[1]} moves "
        f"{what if measure.is_an_edge else f'the {what}'} {levels(theirs)}"
        f"{' in 100' if measure.scale == 100 else ''} when {name} plays, but {levels(ours)} when "
        f"{first.strong.label} does."
    )
