"""The measures of a comparison, and their estimates."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from durak.questions.compare.scoring import BASE, OTHER, open_details, shapes_of
from durak.questions.lengths import Lengths
from durak.questions.skill import SKILL_GAP
from reports.text.names import name_of
from simulator.batch.scoring import has_group, moments_of
from simulator.batch.tally import Tally
from simulator.game.setting import Setting
from simulator.game.shapes import Shape, example, shape_name
from simulator.game.state import LOSS_UNIT
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.stats.moments import DEALS, Contrast, Moments, Ratio, minus
from simulator.stats.replicates import Replicates
from simulator.stats.unpaired import Unpaired

Sample = Moments | Replicates | Unpaired

_OF_BOUTS = ("mean_bouts", "take_rate", "lead_shapes", "mean_attack", "pass_rate")
_COUNTS = ("mean_bouts", "mean_attack")  # The other measures are shares.
_OPEN_MEASURES = {
    "attack_cards": ("mean_attack", "Cards in an attack"),
    "passes": ("pass_rate", "Bouts passed on"),
}


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    family: str  # The chart that shows it.
    terms: Contrast
    shape: Shape | None = None
    leaves_out_stalls: bool = False

    def without_stalls(self) -> "Measure":
        """A rare stall adds a whole stall limit of like bouts, which would swamp this measure."""
        terms = [(1, Ratio("bouts", "games"))] if self.family == "mean_bouts" else self.terms
        return replace(self, terms=terms, leaves_out_stalls=True)

    @property
    def scale(self) -> float:
        return 1 if self.family in _COUNTS else 100

    @property
    def is_an_edge(self) -> bool:
        """Whether it is the fair share less a loss share."""
        return self.family in ("seat_edge", "first_lead_edge")

    @property
    def is_of_losses(self) -> bool:
        return self.is_an_edge or self.family == "skill_gap"

    def on(self, side: str) -> Contrast:
        def named(name: str) -> str:
            return name if name == DEALS else f"{side} {name}"

        return [
            (w, Ratio(named(top), named(bottom), unit)) for w, (top, bottom, unit) in self.terms
        ]


def _measures(players: int, shapes: list[Shape], more: list[str]) -> list[Measure]:
    def edge(name: str, label: str, family: str, losses: str) -> Measure:
        return Measure(name, label, family, [(-1, Ratio(losses, unit=LOSS_UNIT))])

    def plain(name: str, label: str, ratio: Ratio) -> Measure:
        return Measure(name, label, name, [(1, ratio)])

    return [
        *(
            edge(f"seat_{seat}_edge", f"Seat {seat} loses", "seat_edge", f"seat {seat}")
            for seat in range(1, players + 1)
        ),
        edge("first_lead_edge", "The first leader loses", "first_lead_edge", "leader"),
        plain("draw_rate", "Draws", Ratio("draws")),
        plain("stall_rate", "Stalls", Ratio("stalls")),
        plain("mean_bouts", "Bouts in a game", Ratio("bouts")),
        plain("take_rate", "Bouts taken", Ratio("takes", "bouts")),
        *(plain(*_OPEN_MEASURES[name], Ratio(name, "bouts")) for name in more),
        *(
            Measure(
                f"lead_{shape_name(shape)}",
                f"Leads of {shape_name(shape)} ({example(shape)})",
                "lead_shapes",
                [(1, Ratio(shape_name(shape), "bouts"))],
                shape=shape,
            )
            for shape in shapes
        ),
        Measure("skill_gap", "Extra losses of the weak", "skill_gap", SKILL_GAP),
    ]


def _sample(tallies: list[Tally], group: str) -> Moments | Replicates:
    repeats = [moments_of(tally, group) for tally in tallies]
    return repeats[0] if len(repeats) == 1 else Replicates(repeats)


@dataclass(frozen=True)
class Comparison:
    """A setting against the base, from which it differs in its rules or in its deck."""

    base: Setting
    setting: Setting
    moments: Sample
    unstalled: Sample | None  # Runs of format 1 lack them.
    lengths: tuple[Lengths, Lengths]  # The base's and its own.
    games_a_deal: int

    @classmethod
    def of_rules(
        cls, group: list[Setting], place: int, tallies: list[Tally], games_a_deal: int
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
        )

    @classmethod
    def of_decks(
        cls, base: tuple[Setting, list[Tally]], other: tuple[Setting, list[Tally]], games: int
    ) -> "Comparison":
        """Each deck has tallies of its own, from other shuffles."""

        def unpaired(group: str) -> Unpaired:
            return Unpaired({BASE: _sample(base[1], group), OTHER: _sample(other[1], group)})

        lengths = Lengths.of(base[1], "lengths 0"), Lengths.of(other[1], "lengths 0")
        return cls(
            base[0], other[0], unpaired("variant 0"), unpaired("unstalled 0"), lengths, games
        )

    @property
    def is_of_decks(self) -> bool:
        return self.base.deck != self.setting.deck

    @property
    def names(self) -> tuple[str, str]:
        """What prose calls the base and the other side."""
        if self.is_of_decks:
            return f"a deck of {self.base.deck}", f"a deck of {self.setting.deck}"
        return name_of(self.base.rules), name_of(self.setting.rules)

    @cached_property
    def measures_of_all_games(self) -> list[Measure]:
        both = self.base.rules, self.setting.rules
        return _measures(self.setting.players, shapes_of(*both), open_details(*both))

    @cached_property
    def measures(self) -> list[Measure]:
        """The measures that are shown and judged."""
        return [
            each.without_stalls() if self.unstalled and each.family in _OF_BOUTS else each
            for each in self.measures_of_all_games
        ]

    @property
    def is_same_game(self) -> bool:
        """With the same rules and the same players, the games are the same by construction."""
        return self.base == self.setting and isinstance(self.moments, Moments)

    def family(self, name: str) -> list[Measure]:
        return [measure for measure in self.measures if measure.family == name]

    def moments_for(self, measure: Measure) -> Sample:
        return self.unstalled if self.unstalled and measure.leaves_out_stalls else self.moments

    def _reach(self, measure: Measure) -> float:
        """A stall is rare, but adds a whole stall limit of like bouts to what counts bouts."""
        if measure.family not in _OF_BOUTS:
            return 1
        limit = max(self.base.rules.stall_limit, self.setting.rules.stall_limit)
        has_passing = {self.base.rules.passing, self.setting.rules.passing} != {"none"}
        if measure.leaves_out_stalls or not (has_passing or self.setting.players > 2):
            limit = 2
        usual_bouts = self.moments_for(measure).value(Ratio(f"{BASE} bouts")) or 1
        return limit if measure.family == "mean_bouts" else limit / usual_bouts

    def is_forbidden(self, measure: Measure, side: str) -> bool:
        rules = (self.base if side == BASE else self.setting).rules
        if measure.family == "pass_rate":
            return rules.passing == "none"
        shape = measure.shape
        return shape is not None and (shape not in rules.leads or sum(shape) > rules.attack_limit)

    def fair(self, measure: Measure, side: str) -> float:
        """What an edge is counted from. It differs between games with teams and without."""
        return (self.base if side == BASE else self.setting).fair_loss * measure.is_an_edge

    @property
    def has_two_scales(self) -> bool:
        """Whether only one of the two variants has teams."""
        return self.base.sides != self.setting.sides

    def on_its_scale(self, side: str) -> str:
        """What must follow a loss share in words, if the two are on different scales."""
        fair = (self.base if side == BASE else self.setting).fair_loss
        return f" (fair is {fair * 100:.0f})" if self.has_two_scales else ""

    def level(self, measure: Measure, side: str) -> Estimate:
        if self.is_forbidden(measure, side):
            return Estimate(0.0, 0.0, 0.0)
        terms, reach = measure.on(side), self._reach(measure)
        if reach > 1 or measure.family in (*_COUNTS, "skill_gap"):
            possible = {"mean_bouts": (1, math.inf), "mean_attack": (1, 26), "skill_gap": (-1, 1)}
            estimate = self.moments_for(measure).estimate(terms, reach=reach)
            return estimate.within(*possible.get(measure.family, (0, 1)))
        ((weight, ratio),) = terms
        share = self.moments_for(measure).share(ratio)
        return (share if weight > 0 else share.negated()).shifted(self.fair(measure, side))

    def change(self, measure: Measure, comparisons: int = 1) -> Estimate:
        contrast = minus(measure.on(OTHER), measure.on(BASE))
        change = self.moments_for(measure).estimate(contrast, comparisons, self._reach(measure))
        change = change.shifted(self.fair(measure, OTHER) - self.fair(measure, BASE))
        if self.is_same_game:
            return Estimate(change.value, change.value, change.value)
        widest = {"mean_bouts": math.inf, "mean_attack": 25, "skill_gap": 2}.get(measure.family, 1)
        return change.within(-widest, widest)

    def estimates(self, measure: Measure) -> tuple[Estimate, Estimate, Estimate]:
        return self.level(measure, BASE), self.level(measure, OTHER), self.change(measure)

    def shown(self, measure: Measure, comparisons: int = 1) -> tuple[Estimate, Estimate, Estimate]:
        """The two levels and the change for people, who count a seat's losses, not its edge."""
        base, other = self.level(measure, BASE), self.level(measure, OTHER)
        change = self.change(measure, comparisons)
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
