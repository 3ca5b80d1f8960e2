"""What is observed of each variant on each deal, and the measures that are made of it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reports.inputs.grid import Setting
from simulator.batch.experiment import Block
from simulator.batch.scoring import (
    has_group,
    losses_by_seat,
    losses_of,
    moments_of,
    sums_of_products,
    total_of_last_axis,
)
from simulator.batch.tally import LOSS_UNIT, Sums, Tally
from simulator.game.rules import Rules
from simulator.game.shapes import SHAPES, Shape, example, shape_name
from simulator.game.state import DRAW, STALL
from simulator.native.records import Array
from simulator.stats.intervals import Estimate
from simulator.stats.moments import DEALS, Contrast, Moments, Ratio, minus

STRONG, WEAK = 0, 1
BASE, OTHER = "base", "other"
_OF_BOUTS = ("mean_bouts", "take_rate", "lead_shapes", "mean_attack", "pass_rate")
_COUNTS = ("mean_bouts", "mean_attack")  # The other measures are shares.
_OPEN_MEASURES = {
    "attack_cards": ("mean_attack", "Cards in an attack"),
    "passes": ("pass_rate", "Bouts passed on"),
}


def _shapes_of(*variants: Rules) -> list[Shape]:
    return [shape for shape in SHAPES if any(shape in rules.leads for rules in variants)]


def _open_details(*variants: Rules) -> list[str]:
    """What is observed only if one of the variants has it."""
    wanted = {
        "attack_cards": any(rules.attack_can_grow for rules in variants),
        "passes": any(rules.passing != "none" for rules in variants),
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


@dataclass(frozen=True)
class CompareScorer:
    """Each variant has one arm of strong players, then the rotations of a strong and weak pool."""

    variants: tuple[Rules, ...]
    players: int

    def __call__(self, block: Block) -> Sums:
        sums: Sums = {}
        seen = [self._observe(block, place) for place in range(len(self.variants))]
        for place, rules in enumerate(self.variants[1:], 1):
            shapes = _shapes_of(self.variants[0], rules)
            more = _open_details(self.variants[0], rules)
            columns: dict[str, Array] = {}
            unstalled: dict[str, Array] = {}
            for side, number in ((BASE, 0), (OTHER, place)):
                details = block.details[:, number * (1 + self.players)]
                leads = details["leads"]
                own = seen[number] | {shape_name(s): leads[:, SHAPES.index(s)] for s in shapes}
                own |= {name: details[name] for name in more}
                columns |= {f"{side} {name}": values for name, values in own.items()}
                ended = unstalled[f"{side} games"] = ~own["stalls"]
                for name in ("bouts", "takes", *more, *map(shape_name, shapes)):
                    unstalled[f"{side} {name}"] = own[name] * ended
            sums |= sums_of_products(f"variant {place}", columns)
            sums |= sums_of_products(f"unstalled {place}", unstalled)
        return sums

    def _observe(self, block: Block, place: int) -> dict[str, Array]:
        arm, players = place * (1 + self.players), self.players
        game, mixed = block.outcomes[:, arm], block.outcomes[:, arm + 1 : arm + 1 + players]
        losses = losses_by_seat(game, players)
        is_weak = mixed["lineup"][:, 0, 1 : players + 1] == WEAK
        weak_seats = players * total_of_last_axis(is_weak)
        weak_losses = losses_of(mixed, players, WEAK)
        return {
            **{f"seat {seat}": losses[:, seat - 1] for seat in range(1, players + 1)},
            "leader": losses[np.arange(len(game)), game["first_attacker"] - 1],
            "draws": game["end"] == DRAW,
            "stalls": game["end"] == STALL,
            "bouts": game["bouts"],
            "takes": block.details["takes"][:, arm],
            "weak losses": weak_losses,
            "weak seats": weak_seats,
            "strong losses": players * LOSS_UNIT - weak_losses,
            "strong seats": players**2 - weak_seats,
        }


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    family: str  # The chart that shows it.
    terms: Contrast
    offset: float = 0.0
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
    def is_of_losses(self) -> bool:
        return self.family in ("seat_edge", "first_lead_edge", "skill_gap")

    def on(self, side: str) -> Contrast:
        def named(name: str) -> str:
            return name if name == DEALS else f"{side} {name}"

        return [
            (w, Ratio(named(top), named(bottom), unit)) for w, (top, bottom, unit) in self.terms
        ]


def _measures(players: int, shapes: list[Shape], more: list[str]) -> list[Measure]:
    def edge(name: str, label: str, family: str, losses: str) -> Measure:
        return Measure(name, label, family, [(-1, Ratio(losses, unit=LOSS_UNIT))], 1 / players)

    def plain(name: str, label: str, ratio: Ratio) -> Measure:
        return Measure(name, label, name, [(1, ratio)])

    weak, strong = (Ratio(f"{who} losses", f"{who} seats", LOSS_UNIT) for who in ("weak", "strong"))
    return [
        *(
            edge(f"seat_{seat}_edge", f"Seat {seat}'s edge", "seat_edge", f"seat {seat}")
            for seat in range(1, players + 1)
        ),
        edge("first_lead_edge", "First leader's edge", "first_lead_edge", "leader"),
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
        Measure("skill_gap", "Skill gap", "skill_gap", [(1, weak), (-1, strong)]),
    ]


@dataclass(frozen=True)
class Comparison:
    """One variant against the base, at one deck and player count."""

    base: Rules
    setting: Setting
    moments: Moments
    unstalled: Moments | None  # Runs of format 1 lack them.

    @classmethod
    def of(cls, group: list[Setting], place: int, tally: Tally) -> "Comparison":
        name = f"unstalled {place}"
        unstalled = moments_of(tally, name) if has_group(tally, name) else None
        return cls(group[0].rules, group[place], moments_of(tally, f"variant {place}"), unstalled)

    @cached_property
    def measures_of_all_games(self) -> list[Measure]:
        both = self.base, self.setting.rules
        return _measures(self.setting.players, _shapes_of(*both), _open_details(*both))

    @cached_property
    def measures(self) -> list[Measure]:
        """Those that are shown and judged."""
        return [
            each.without_stalls() if self.unstalled and each.family in _OF_BOUTS else each
            for each in self.measures_of_all_games
        ]

    def family(self, name: str) -> list[Measure]:
        return [measure for measure in self.measures if measure.family == name]

    def moments_for(self, measure: Measure) -> Moments:
        return self.unstalled if self.unstalled and measure.leaves_out_stalls else self.moments

    def _reach(self, measure: Measure) -> float:
        """A stall is rare, but adds a whole stall limit of like bouts to what counts bouts."""
        if measure.family not in _OF_BOUTS:
            return 1
        limit = max(self.base.stall_limit, self.setting.rules.stall_limit)
        has_passing = {self.base.passing, self.setting.rules.passing} != {"none"}
        if measure.leaves_out_stalls or not (has_passing or self.setting.players > 2):
            limit = 2
        usual_bouts = self.moments_for(measure).value(Ratio(f"{BASE} bouts")) or 1
        return limit if measure.family == "mean_bouts" else limit / usual_bouts

    def is_forbidden(self, measure: Measure, side: str) -> bool:
        rules = self.base if side == BASE else self.setting.rules
        if measure.family == "pass_rate":
            return rules.passing == "none"
        shape = measure.shape
        return shape is not None and (shape not in rules.leads or sum(shape) > rules.attack_limit)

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
        return (share if weight > 0 else share.negated()).shifted(measure.offset)

    def change(self, measure: Measure, comparisons: int = 1) -> Estimate:
        contrast = minus(measure.on(OTHER), measure.on(BASE))
        change = self.moments_for(measure).estimate(contrast, comparisons, self._reach(measure))
        if self.base == self.setting.rules:  # The games are the same by construction.
            return Estimate(change.value, change.value, change.value)
        widest = {"mean_bouts": math.inf, "mean_attack": 25, "skill_gap": 2}.get(measure.family, 1)
        return change.within(-widest, widest)

    def estimates(self, measure: Measure) -> tuple[Estimate, Estimate, Estimate]:
        return self.level(measure, BASE), self.level(measure, OTHER), self.change(measure)

    def times_led(self, shape: Shape) -> int:
        return sum(self.moments.total(f"{side} {shape_name(shape)}") for side in (BASE, OTHER))
