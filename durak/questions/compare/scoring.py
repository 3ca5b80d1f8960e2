"""What is observed of each variant on each deal."""

from dataclasses import dataclass

import numpy as np

from durak.questions.comparison import BASE, OTHER, measure_group, open_measures, shapes_of
from durak.questions.lengths import counts_by_length
from durak.questions.skill import skill_observations
from simulator.batch.experiment import Block
from simulator.batch.measured import sums_by_side
from simulator.batch.meters import Meter
from simulator.batch.scoring import losses_by_seat, sums_of_products
from simulator.batch.tally import Sums
from simulator.game.rules import Rules
from simulator.game.shapes import SHAPES, shape_name
from simulator.game.state import DRAW, STALL
from simulator.native.records import Array


@dataclass(frozen=True)
class CompareScorer:
    """A variant has an arm of strong players, and then `mixed` arms of strong and weak ones."""

    variants: tuple[Rules, ...]
    players: int
    mixed: int
    meters: tuple[Meter, ...]  # They read the arms of strong players.

    def __call__(self, block: Block) -> Sums:
        places = range(len(self.variants))
        sums = {
            f"lengths {place}": counts_by_length(block.outcomes[:, place * (1 + self.mixed)])
            for place in places
        }
        seen = [self._observe(block, place) for place in places]
        # A lone variant is compared with another deck's experiment, so its names have no side.
        pairings = {place: {f"{BASE} ": 0, f"{OTHER} ": place} for place in places[1:]}
        for place, sides in (pairings or {0: {"": 0}}).items():
            shapes = shapes_of(self.variants[0], self.variants[place])
            opened = open_measures(self.variants[0], self.variants[place])
            more = [each.terms[0][1].top for each in opened]
            columns: dict[str, Array] = {}
            unstalled: dict[str, Array] = {}
            for side, number in sides.items():
                details = block.details[:, number * (1 + self.mixed)]
                leads = details["leads"]
                observed = seen[number] | {shape_name(s): leads[:, SHAPES.index(s)] for s in shapes}
                observed |= {name: details[name] for name in more}
                columns |= {side + name: values for name, values in observed.items()}
                ended = unstalled[f"{side}games"] = ~observed["stalls"]
                for name in ("bouts", "takes", *more, *map(shape_name, shapes)):
                    unstalled[side + name] = observed[name] * ended
            sums |= sums_of_products(f"variant {place}", columns)
            sums |= sums_of_products(f"unstalled {place}", unstalled)
            for meter, readings in zip(self.meters, block.readings, strict=True):
                by_side = {side: readings[:, number] for side, number in sides.items()}
                sums |= sums_by_side(measure_group(meter.name, place), by_side)
        return sums

    def _observe(self, block: Block, place: int) -> dict[str, Array]:
        arm, players = place * (1 + self.mixed), self.players
        game, mixed = block.outcomes[:, arm], block.outcomes[:, arm + 1 : arm + 1 + self.mixed]
        losses = losses_by_seat(game, players)
        return {
            **{f"seat {seat}": losses[:, seat - 1] for seat in range(1, players + 1)},
            "leader": losses[np.arange(len(game)), game["first_attacker"] - 1],
            "draws": game["end"] == DRAW,
            "stalls": game["end"] == STALL,
            "bouts": game["bouts"],
            "takes": block.details["takes"][:, arm],
            **skill_observations(mixed, players),
        }
