"""A comparison in a player's words. Each claim allows for every difference that was judged."""

from collections.abc import Iterator
from itertools import chain

from durak.questions.compare import fairness
from durak.questions.compare.changes import SEATS, TOPICS, changes_in
from durak.questions.compare.fairness import at, example_from
from durak.questions.compare.measures import Comparison, Opinion
from durak.questions.compare.panel import on_the_panel
from durak.questions.compare.scoring import BASE, OTHER
from durak.questions.felt import COST_OF_WEAK_PLAY
from durak.questions.skill import weak_half_loses
from reports.answer import Finding
from reports.text.names import capital
from reports.text.numbers import at_most, too_few, whole
from simulator.game.shapes import shapes_in_words
from simulator.stats.moments import FEWEST_DEALS
from simulator.words import NUMBER_WORDS, joined

MOST_CHANGES_TOLD = 3
STRIKING = 2  # A variant changes almost nothing until some change is this many times felt.


class Findings:
    def __init__(self, opinions: list[Opinion]) -> None:
        self._opinions, self._comparisons = opinions, opinions[0].comparisons
        self._strong = opinions[0].strong.label
        self.claims = sum(len(TOPICS) + each.setting.players for each in self._comparisons)
        self._by_variant: dict[str, list[Comparison]] = {}
        for comparison in self._comparisons:
            self._by_variant.setdefault(comparison.names[1], []).append(comparison)

    def by_variant(self) -> list[list[Finding]]:
        """Each list begins with the one that sums its variant up, and names it."""
        deals = max(each.moments.deals for each in self._comparisons)
        if deals < FEWEST_DEALS and not all(each.is_same_game for each in self._comparisons):
            return [[Finding(too_few(deals, "what changes").removesuffix("."))]]
        return [list(self._on_a_variant(of_variant)) for of_variant in self._by_variant.values()]

    def on_the_panel(self) -> str:
        has_enough = max(each.moments.deals for each in self._comparisons) >= FEWEST_DEALS
        return on_the_panel(self._opinions, self.claims) if has_enough else ""

    def verdict(self) -> str:
        paragraphs = [" ".join(map(str, findings)) for findings in self.by_variant()]
        return "\n\n".join(filter(None, [*paragraphs, self.on_the_panel()]))

    def on(self, family: str) -> list[Finding]:
        """The findings on one measure, to go with its chart."""
        return [
            finding._replace(claim=f"{capital(name)} {finding.claim}")
            for name, of_variant in self._by_variant.items()
            for finding in (self._on_a_topic(of_variant, family) if family in TOPICS else ())
        ]

    def has_a_clear_change(self) -> bool:
        """However small it is."""
        return any(self._is_clear(family, self._comparisons) for family in ("seat_edge", *TOPICS))

    def _is_clear(self, family: str, of_variant: list[Comparison]) -> bool:
        return any(
            each.estimate.excludes(0) for each in changes_in(family, of_variant, self.claims)
        )

    def _on_a_variant(self, of_variant: list[Comparison]) -> Iterator[Finding]:
        (base_name, name), base, rules = (
            of_variant[0].names,
            of_variant[0].base.rules,
            of_variant[0].setting.rules,
        )
        if of_variant[0].is_same_game:
            yield Finding(f"{capital(name)} is the same game as {base_name}, and differs by zero")
            return
        changed = sorted(set(rules.leads) ^ set(base.leads))
        unused = [
            shape for shape in changed if not any(each.times_led(shape) for each in of_variant)
        ]
        if unused != changed or rules.differences(base) != ["leads"]:
            yield from self._on_changes(of_variant)
            yield from self._cautions(of_variant)
        if unused:
            yield Finding(
                f"These games say nothing about some leads of {name}",
                f"in them {self._strong} never led {shapes_in_words(unused, 'or')}",
            )

    def _on_changes(self, of_variant: list[Comparison]) -> Iterator[Finding]:
        """The largest changes in full, and then the others by their subjects alone."""
        base_name, name = of_variant[0].names
        by_subject = {SEATS.subject: list(fairness.findings(of_variant, self.claims))}
        by_subject |= {TOPICS[f].subject: list(self._on_a_topic(of_variant, f)) for f in TOPICS}
        felt = sorted(chain(*by_subject.values()), key=lambda finding: -finding.weight)
        vague = [
            each for each in of_variant if fairness.standing(each, self.claims) == fairness.UNKNOWN
        ]
        told = felt[:MOST_CHANGES_TOLD]
        if nothing := _almost_nothing(of_variant, felt):
            told.insert(0, nothing)
        elif len(vague) < len(of_variant) and not by_subject[SEATS.subject]:
            known = [each for each in of_variant if not any(each is other for other in vague)]
            told.append(Finding(f"is {fairness.AS_FAIR} {base_name}{at(known, of_variant)}"))
        for place, finding in enumerate(told):
            yield finding._replace(claim=f"{'It' if place else capital(name)} {finding.claim}")
        if lesser := [
            subject for subject, its in by_subject.items() if its and set(its).isdisjoint(told)
        ]:
            yield Finding(f"There are smaller changes in {joined(lesser)}")
        if vague:
            whether = f"whether {name} is fairer than {base_name}{at(vague, of_variant)}"
            yield Finding(f"These games are too few to tell {whether}")
        clear = [topic.subject for f, topic in TOPICS.items() if self._is_clear(f, of_variant)]
        if slight := [subject for subject in clear if not by_subject[subject]]:
            yield Finding(f"What changes in {joined(slight)} is too small to feel")

    def _on_a_topic(self, of_variant: list[Comparison], family: str) -> Iterator[Finding]:
        """Each claim lacks its subject, which is the variant."""
        topic, changes = TOPICS[family], changes_in(family, of_variant, self.claims)
        for direction, claim in ((1, topic.more), (-1, topic.less)):
            if not (found := [each for each in changes if each.direction == direction]):
                continue
            most = max(found, key=lambda each: each.weight)
            before, after, _ = (
                whole(each, most.measure.scale) for each in most.comparison.shown(most.measure)
            )
            example = f"{example_from(most.comparison, of_variant)}, " if len(found) > 1 else ""
            yield Finding(
                claim + at([each.comparison for each in found], of_variant),
                f"{example}{topic.figure.format(after)} rather than {before}",
                most.weight,
            )

    def _cautions(self, of_variant: list[Comparison]) -> Iterator[Finding]:
        if "later_lead" in of_variant[0].setting.rules.differences(of_variant[0].base.rules):
            yield Finding("Who leads later games matters only in an evening, so try durak series")
        first_leads = {of_variant[0].base.rules.first_lead, of_variant[0].setting.rules.first_lead}
        if len(first_leads) > 1 and "lowest_trump" in first_leads:
            yield Finding(
                "Starting with the lowest trump evens the seats only by letting the deal pick the "
                "first leader, who then also holds a trump"
            )
        for each in of_variant:
            yield from _across_scales(each) if each.has_two_scales else ()
        skills = [
            level for each in of_variant for level in each.shown(each.family("skill_gap")[0])[:2]
        ]
        if min(level.high for level in skills) <= 0:
            yield Finding(
                f"{self._strong} does not always beat the weak player, so ignore the skill figures"
            )


def _across_scales(comparison: Comparison) -> Iterator[Finding]:
    """What `changes_in` leaves out of a comparison between teams and no teams."""
    players, base_name = NUMBER_WORDS[comparison.base.players], comparison.names[0]
    before, after, _ = map(whole, comparison.shown(comparison.family("first_lead_edge")[0]))
    yield Finding(
        f"Of {players}, the first leader loses {after} games in 100"
        f"{comparison.on_its_scale(OTHER)}, against {before}{comparison.on_its_scale(BASE)} "
        f"in {base_name}"
    )
    gaps = comparison.shown(comparison.family("skill_gap")[0])
    sides = comparison.base.sides, comparison.setting.sides
    before, after = map(whole, map(weak_half_loses, gaps, sides))
    yield Finding(
        f"When half of the players are weak, they lose {after} games in 100 between them, against "
        f"{before}"
    )


def _almost_nothing(of_variant: list[Comparison], felt: list[Finding]) -> Finding | None:
    seats = [change.estimate for change in changes_in("seat_edge", of_variant, 1)]
    reach = max(abs(each.value) + each.margin for each in seats)
    if any(finding.weight >= STRIKING for finding in felt):
        return None
    if reach > fairness.TOO_VAGUE:
        return Finding("changes little that these games can show")
    return Finding("changes almost nothing", f"no seat gains or loses more than {at_most(reach)}")


def on_skill(opinion: Opinion) -> Finding | None:
    """How the base rewards skill, from the fewest players to the most, if that clearly falls."""
    first_game = opinion.comparisons[0].setting.game
    of_variant = [each for each in opinion.comparisons if each.setting.game == first_game]
    few, many = of_variant[0], of_variant[-1]
    keen, blunt = (each.shown(each.family("skill_gap")[0])[0] for each in (few, many))
    if keen.less(blunt).low <= 0:
        return None
    fewest, most = (NUMBER_WORDS[each.base.players] for each in (few, many))
    return Finding(
        f"Skill counts most with {fewest} players, and luck with {most}",
        f"weak play costs {whole(keen)} games in 100 with {fewest}, and {whole(blunt)} with {most}",
        (keen.value - blunt.value) / keen.value / COST_OF_WEAK_PLAY,
    )
