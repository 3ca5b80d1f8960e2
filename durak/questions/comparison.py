"""One table under two variants or decks, and each measure's estimates there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from durak.questions.lengths import Lengths
from durak.questions.measures import (
    ATTACK_SIZE,
    DRAWS,
    FIRST_LEAD,
    LENGTH,
    PASSES,
    SKILL,
    STALLS,
    TAKES,
    Measure,
    Sample,
    leads_of,
    seat_edge,
)
from reports.text.names import name_of
from simulator.batch.meters import Meter
from simulator.batch.scoring import has_group, moments_of
from simulator.batch.tally import Tally
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.shapes import SHAPES, Shape, shape_name
from simulator.players.player import Player
from simulator.stats.cases import Cases
from simulator.stats.intervals import UNKNOWN, Estimate
from simulator.stats.moments import Moments, Ratio, minus
from simulator.stats.replicates import Replicates
from simulator.stats.unpaired import Unpaired

BASE, OTHER = SIDES = "base", "other"


def shapes_of(*variants: Rules) -> list[Shape]:
    return [shape for shape in SHAPES if any(shape in rules.leads for rules in variants)]


def open_measures(*variants: Rules) -> list[Measure]:
    """What is observed only if one of the variants has it."""
    can_grow = any(rules.attack_can_grow for rules in variants)
    return [ATTACK_SIZE] * can_grow + [PASSES] * any(each.passing != "none" for each in variants)


def _sample(tallies: list[Tally], group: str) -> Moments | Replicates:
    repeats = [moments_of(tally, group) for tally in tallies]
    return repeats[0] if len(repeats) == 1 else Replicates(repeats)


def measure_group(name: str, place: int) -> str:
    return f"measure {name} {place}"


def _cases(tallies: list[Tally], group: str, sides: Sequence[str] = ("",)) -> Moments | Replicates:
    """Trainings are pooled if one of them counted nothing, and so has no figure of its own."""
    repeats = [moments_of(tally, group, Cases) for tally in tallies]
    counts = (each.total(f"{side} counted".strip()) for each in repeats for side in sides)
    if repeats[1:] and all(counts):
        return Replicates(repeats)
    return moments_of(sum(tallies[1:], tallies[0]), group, Cases)


@dataclass(frozen=True)
class Comparison:
    """A setting against the base, from which it differs in its rules or in its deck."""

    base: Setting
    setting: Setting
    moments: Sample
    unstalled: Sample | None  # Runs of format 1 lack them.
    lengths: tuple[Lengths, Lengths]  # The base's and its own.
    games_a_deal: int
    cases: Mapping[str, Sample]  # Of the user's measures, by name.
    users_measures: Sequence[Measure] = ()

    @classmethod
    def of_rules(
        cls,
        group: list[Setting],
        place: int,
        tallies: list[Tally],
        games_a_deal: int,
        meters: Sequence[Meter] = (),
    ) -> "Comparison":
        """From one tally, or from one for each training."""
        has_unstalled = has_group(tallies[0], f"unstalled {place}")
        return cls(
            group[0],
            group[place],
            _sample(tallies, f"variant {place}"),
            _sample(tallies, f"unstalled {place}") if has_unstalled else None,
            (Lengths.of(tallies, "lengths 0"), Lengths.of(tallies, f"lengths {place}")),
            games_a_deal,
            {each.name: _cases(tallies, measure_group(each.name, place), SIDES) for each in meters},
        )

    @classmethod
    def of_decks(
        cls,
        base: tuple[Setting, list[Tally]],
        other: tuple[Setting, list[Tally]],
        games: int,
        meters: Sequence[Meter] = (),
    ) -> "Comparison":
        """Each deck has tallies of its own, from other shuffles."""

        def unpaired(group: str) -> Unpaired:
            return Unpaired({BASE: _sample(base[1], group), OTHER: _sample(other[1], group)})

        lengths = Lengths.of(base[1], "lengths 0"), Lengths.of(other[1], "lengths 0")

        def cases_of(name: str) -> Unpaired:
            group = measure_group(name, 0)
            return Unpaired({BASE: _cases(base[1], group), OTHER: _cases(other[1], group)})

        cases = {each.name: cases_of(each.name) for each in meters}
        sums = unpaired("variant 0"), unpaired("unstalled 0")
        return cls(base[0], other[0], *sums, lengths, games, cases)

    @property
    def is_of_decks(self) -> bool:
        return self.base.deck != self.setting.deck

    @property
    def names(self) -> tuple[str, str]:
        """What prose calls the base and the other side."""
        if not self.is_of_decks:
            return name_of(self.base.rules), name_of(self.setting.rules)
        if self.base.rules == self.setting.rules:
            return f"a deck of {self.base.deck}", f"a deck of {self.setting.deck}"
        base, other = (f"{name_of(s.rules)} with {s.deck} cards" for s in (self.base, self.setting))
        return base, other

    def setting_of(self, side: str) -> Setting:
        return self.base if side == BASE else self.setting

    @property
    def seats(self) -> list[Measure]:
        return [seat_edge(seat) for seat in range(1, self.setting.players + 1)]

    @cached_property
    def measures_of_all_games(self) -> list[Measure]:
        both = self.base.rules, self.setting.rules
        of_bouts = [LENGTH, TAKES, *open_measures(*both), *map(leads_of, shapes_of(*both))]
        return [*self.seats, FIRST_LEAD, DRAWS, STALLS, *of_bouts, SKILL, *self.users_measures]

    @cached_property
    def measures(self) -> list[Measure]:
        return list(map(self.as_shown, self.measures_of_all_games))

    def as_shown(self, measure: Measure) -> Measure:
        return measure.without_stalls() if self.unstalled else measure

    @cached_property
    def is_idle(self) -> bool:
        """Whether the change cannot apply here, or altered no deal's losses, bouts or takes.

        A learned player may play differently under a rule that cannot apply.
        """
        base, other = (each.rules.in_effect(each.players) for each in (self.base, self.setting))
        if not self.is_of_decks and self.base != self.setting and not other.differences(base):
            return True
        if not isinstance(sums := self.moments, Moments):
            return False
        names = [
            "bouts",
            "takes",
            "leader",
            "weak losses",
            *(f"seat {n + 1}" for n in range(self.base.players)),
        ]
        pairs = ((f"{BASE} {name}", f"{OTHER} {name}") for name in names)
        return all(sums.product(a, a) == sums.product(a, b) == sums.product(b, b) for a, b in pairs)

    @property
    def is_same_game(self) -> bool:
        """With the same rules and the same players, the games are the same by construction."""
        return self.base == self.setting and isinstance(self.moments, Moments)

    @property
    def measures_skill(self) -> bool:
        """Whether the strong player may be the stronger on both sides."""
        return all(level.high > 0 for level in self.shown(SKILL)[:2])

    def family(self, name: str) -> list[Measure]:
        return [measure for measure in self.measures if measure.family == name]

    def moments_for(self, measure: Measure) -> Sample:
        if measure.is_users:
            return self.cases[measure.name]
        return self.unstalled if self.unstalled and measure.leaves_out_stalls else self.moments

    def _reach(self, measure: Measure) -> float:
        """A stall is rare, but adds a whole stall limit of like bouts to what counts bouts."""
        if not measure.unstalled_terms:
            return 1
        limit = max(self.base.rules.stall_limit, self.setting.rules.stall_limit)
        has_passing = {self.base.rules.passing, self.setting.rules.passing} != {"none"}
        if measure.leaves_out_stalls or not (has_passing or self.setting.players > 2):
            limit = 2
        usual_bouts = self.moments_for(measure).value(Ratio(f"{BASE} bouts")) or 1
        return limit / usual_bouts if measure.terms[0][1].bottom == "bouts" else limit

    def is_forbidden(self, measure: Measure, side: str) -> bool:
        rules = self.setting_of(side).rules
        if measure.name == PASSES.name:
            return rules.passing == "none"
        shape = measure.shape
        return shape is not None and (shape not in rules.leads or sum(shape) > rules.attack_limit)

    def fair(self, measure: Measure, side: str) -> float:
        """What an edge is counted from. It differs between games with teams and without."""
        return self.setting_of(side).fair_loss * measure.is_an_edge

    @property
    def has_two_scales(self) -> bool:
        """Whether only one of the two variants has teams."""
        return self.base.sides != self.setting.sides

    def level(self, measure: Measure, side: str) -> Estimate:
        if self.is_forbidden(measure, side):
            return Estimate(0.0, 0.0, 0.0)
        level = measure.level(self.moments_for(measure), side, reach=self._reach(measure))
        return level.shifted(self.fair(measure, side))

    def has_counted(self, measure: Measure) -> bool:
        return all(measure.has_counted(self.moments_for(measure), side) for side in SIDES)

    def change(self, measure: Measure) -> Estimate:
        if not self.has_counted(measure):
            return UNKNOWN
        contrast = minus(measure.on(OTHER), measure.on(BASE))
        change = self.moments_for(measure).estimate(contrast, reach=self._reach(measure))
        change = change.shifted(self.fair(measure, OTHER) - self.fair(measure, BASE))
        if self.is_same_game:
            return Estimate(change.value, change.value, change.value)
        least, most = measure.possible
        return change.within(least - most, most - least)

    def rise(self, before: Measure, after: Measure, claims: int) -> Estimate:
        """From a measure under the base to one under the other, as people count them.

        Beside a game without teams, a side's losses are shared out among its players.
        """
        if not self.has_counted(after):
            return UNKNOWN
        contrast, fair_shares = list[tuple[float, Ratio]](), 0.0
        for measure, side, sign in ((after, OTHER, 1), (before, BASE, -1)):
            share = self.setting_of(side).sides / max(self.base.sides, self.setting.sides)
            weight = sign * (share if measure.is_of_losses else 1)
            weight *= -1 if measure.is_an_edge else 1
            contrast += [(weight * each, ratio) for each, ratio in measure.on(side)]
            fair_shares += weight * self.fair(measure, side)
        rise = self.moments_for(after).estimate(contrast, claims, self._reach(after))
        return rise.shifted(fair_shares)

    def estimates(self, measure: Measure) -> tuple[Estimate, Estimate, Estimate]:
        return self.level(measure, BASE), self.level(measure, OTHER), self.change(measure)

    def shown(self, measure: Measure) -> tuple[Estimate, Estimate, Estimate]:
        """The two levels and the change for people, who count a seat's losses, not its edge."""
        base, other, change = self.estimates(measure)
        if not measure.is_an_edge:
            return base, other, change
        base, other = (
            edge.negated().shifted(self.fair(measure, side))
            for edge, side in ((base, BASE), (other, OTHER))
        )
        return base, other, change.negated()

    def times_led(self, shape: Shape) -> int:
        return sum(self.moments.total(f"{side} {shape_name(shape)}") for side in (BASE, OTHER))


@dataclass(frozen=True)
class Opinion:
    """What one member of the panel found."""

    strong: Player
    weak: Player
    comparisons: list[Comparison]
