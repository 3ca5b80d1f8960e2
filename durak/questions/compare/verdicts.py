"""A comparison in a player's words. Each claim allows for every difference that was judged."""

from collections.abc import Iterator
from typing import NamedTuple

from durak.questions.compare import fairness
from durak.questions.compare.fairness import FELT, where
from durak.questions.compare.measures import Comparison, Measure, Opinion
from reports.text.numbers import plus_minus, too_few
from simulator.game.shapes import shapes_with_examples
from simulator.stats.intervals import Estimate
from simulator.stats.moments import FEWEST_DEALS
from simulator.words import joined


class _Topic(NamedTuple):
    subject: str
    more: str
    less: str
    unit: str
    felt: float = FELT  # The least change that a player would notice.


_TOPICS = {
    "first_lead_edge": _Topic(
        "the first lead", "Leading first is worse", "Leading first is better", "losses in 100"
    ),
    "skill_gap": _Topic(
        "skill",
        "Skill counts for more",
        "Skill counts for less",
        "extra losses in 100 for the weak player",
        0.02,
    ),
    "mean_bouts": _Topic("length", "Games are longer", "Games are shorter", "bouts", 1),
    "draw_rate": _Topic("draws", "Draws are commoner", "Draws are rarer", "in 100"),
    "stall_rate": _Topic("stalls", "Stalls are commoner", "Stalls are rarer", "in 100"),
    "take_rate": _Topic(
        "taking", "Defenders take more", "Defenders take less", "bouts in 100", 0.03
    ),
    "mean_attack": _Topic("attacks", "Attacks are larger", "Attacks are smaller", "cards", 0.2),
    "pass_rate": _Topic("passing", "More is passed on", "Less is passed on", "bouts in 100"),
}
_DEPENDS = "the answer depends on who plays"
_SEATS = _Topic("the seats", "", "", "losses in 100")


class _Change(NamedTuple):
    comparison: Comparison
    measure: Measure
    estimate: Estimate  # As people count it, with an interval that allows for all the claims.
    felt: float

    @property
    def direction(self) -> int:
        """1 or -1 for a change that is clear and can be felt, and otherwise 0."""
        is_felt = self.estimate.excludes(0) and abs(self.estimate.value) >= self.felt
        return (1 if self.estimate.value > 0 else -1) if is_felt else 0


class Findings:
    def __init__(self, opinions: list[Opinion]) -> None:
        self._first, *self._others = opinions
        comparisons = self._first.comparisons
        self.claims = sum(len(_TOPICS) + each.setting.players for each in comparisons)
        self._by_variant: dict[str, list[Comparison]] = {}
        for comparison in comparisons:
            self._by_variant.setdefault(comparison.setting.rules.name, []).append(comparison)

    def verdict(self) -> str:
        comparisons = self._first.comparisons
        deals = max(each.moments.deals for each in comparisons)
        if deals < FEWEST_DEALS and not all(each.is_same_game for each in comparisons):
            return too_few(deals, "what changes")
        paragraphs = [text for own in self._by_variant.values() for text in self._on_a_variant(own)]
        return "\n\n".join([*paragraphs, self._on_the_panel()])

    def on(self, family: str) -> str:
        """The finding that goes with a chart."""
        if family not in _TOPICS:
            return ""
        said = (
            (f"Under {name}: " if len(self._by_variant) > 1 else "") + " ".join(sentences)
            for name, own in self._by_variant.items()
            if (sentences := list(self._on_a_topic(own, family)))
        )
        return " ".join(said)

    def has_a_clear_change(self) -> bool:
        """However small it is."""
        every = self._first.comparisons
        families = ("seat_edge", *_TOPICS)
        return any(each.estimate.excludes(0) for f in families for each in self._changes(every, f))

    def _changes(self, own: list[Comparison], family: str) -> list[_Change]:
        felt = _TOPICS.get(family, _SEATS).felt
        return [
            _Change(each, measure, each.shown(measure, self.claims)[2], felt)
            for each in own
            for measure in each.family(family)
        ]

    def _on_a_variant(self, own: list[Comparison]) -> list[str]:
        base, rules = own[0].base, own[0].setting.rules
        if own[0].is_same_game:
            return [f"{rules.name} is the same game as {base.name}, and differs by zero."]
        changed = sorted(set(rules.leads) ^ set(base.leads))
        unused = [shape for shape in changed if not any(each.times_led(shape) for each in own)]
        untested = []
        if unused:
            untested.append(
                f"{self._first.strong} never led {shapes_with_examples(unused, 'or')}, so these "
                f"games say nothing about that rule of {rules.name}."
            )
        if unused == changed and rules.differences(base) == ["leads"]:
            return untested
        return [fairness.in_words(own, self.claims), " ".join([*self._on_changes(own), *untested])]

    def _on_changes(self, own: list[Comparison]) -> list[str]:
        sentences, slight = list[str](), []
        for family, topic in _TOPICS.items():
            said = list(self._on_a_topic(own, family))
            sentences += said
            if not said and any(each.estimate.excludes(0) for each in self._changes(own, family)):
                slight.append(topic.subject)
        if slight:
            sentences.append(f"What changes in {joined(slight)} is too small to feel.")
        skills = [level for each in own for level in each.shown(each.family("skill_gap")[0])[:2]]
        if min(level.high for level in skills) <= 0:
            sentences.append(
                f"{self._first.strong} is not always the stronger, so this does not measure skill."
            )
        return sentences or ["Nothing else clearly changes."]

    def _on_a_topic(self, own: list[Comparison], family: str) -> Iterator[str]:
        topic, changes = _TOPICS[family], self._changes(own, family)
        for direction, claim in ((1, topic.more), (-1, topic.less)):
            if not (found := [each for each in changes if each.direction == direction]):
                continue
            comparison, measure, *_ = max(found, key=lambda each: abs(each.estimate.value))
            before, after, _ = (each.value * measure.scale for each in comparison.shown(measure))
            some = f" with {where([each.comparison for each in found], own)}"
            some = "" if len(found) == len(own) else some
            most = f"with {where([comparison], own)}, " if len(found) > 1 else ""
            yield f"{claim}{some}: {most}{after:.1f} {topic.unit} rather than {before:.1f}."
            first_leads = {comparison.base.first_lead, comparison.setting.rules.first_lead}
            if family == "first_lead_edge" and "lowest_trump" in first_leads:
                yield "Under lowest_trump the first leader also holds a trump."

    def _on_the_panel(self) -> str:
        first = self._first.strong
        if not self._others:
            return f"Only {first} played, so this may be its quirk rather than the rules'."
        # Each member meets another weak player, so skill is not theirs to agree on.
        families = ["first_lead_edge", "seat_edge", *(f for f in _TOPICS if f != "skill_gap")]
        disputes = {family: list(self._disputes(family)) for family in families}
        disputes = {family: found for family, found in disputes.items() if found}
        if not disputes:
            return _agree([each.strong for each in self._others], first)
        subjects = joined(_TOPICS.get(family, _SEATS).subject for family in disputes)
        example = self._example(next(iter(disputes.values())))
        if not disputes.keys() & {"first_lead_edge", "seat_edge"}:
            return f"All agree on fairness, but {_DEPENDS} for {subjects}. {example}"
        dissenters = {name for found in disputes.values() for *_, name in found}
        agreeing = [each.strong for each in self._others if each.strong not in dissenters]
        agreement = f" {_agree(agreeing, first)}" if agreeing else ""
        return f"For {subjects}, {_DEPENDS}. {example}{agreement}"

    def _example(self, disputes: list[tuple[_Change, _Change, str]]) -> str:
        ours, theirs, name = max(
            disputes, key=lambda d: abs(d[0].estimate.less(d[1].estimate).value)
        )
        comparison, measure = ours.comparison, ours.measure
        by_them, by_us = (
            plus_minus(each.comparison.shown(each.measure)[2], scale=measure.scale, sign="+")
            for each in (theirs, ours)
        )
        what = measure.label.lower().replace(" loses", "'s losses")
        unit = " in 100" if measure.scale == 100 else ""
        return (
            f"With {where([comparison], self._first.comparisons)}, "
            f"{comparison.setting.rules.name} changes {what if measure.offset else f'the {what}'} "
            f"by {by_them}{unit} when {name} plays, but by {by_us} when {self._first.strong} does."
        )

    def _disputes(self, family: str) -> Iterator[tuple[_Change, _Change, str]]:
        """Changes that another member finds otherwise, clearly and by enough to feel."""

        def place(change: _Change) -> tuple[str, str]:
            return change.comparison.setting.title, change.measure.name

        ours = {place(each): each for each in self._changes(self._first.comparisons, family)}
        for opinion in self._others:
            for theirs in self._changes(opinion.comparisons, family):
                if own := ours.get(place(theirs)):
                    gap = own._replace(estimate=own.estimate.less(theirs.estimate))
                    larger = max(abs(own.estimate.value), abs(theirs.estimate.value))
                    is_twice = 2 * abs(gap.estimate.value) > larger
                    if gap.direction and (own.direction != theirs.direction or is_twice):
                        yield own, theirs, opinion.strong


def _agree(names: list[str], first: str) -> str:
    return f"{joined(names)} {'agree' if len(names) > 1 else 'agrees'} with {first}."
