"""How skill is measured: a strong player meets a weak one on the same deals."""

from simulator.batch.scoring import losses_by_seat, total_of_last_axis
from simulator.game.state import LOSS_UNIT
from simulator.native.records import Array
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.stats.moments import Contrast, Ratio
from strategies.registry import find

STRONG, WEAK = 0, 1  # Places in a pair of players. Further pairs follow in the same order.
SLIPS = 0.25

SKILL_GAP: Contrast = [
    (1, Ratio("weak losses", "weak seats", LOSS_UNIT)),
    (-1, Ratio("strong losses", "strong seats", LOSS_UNIT)),
]


def usual_weak(strong: Player) -> Player:
    """A learned player with slips is equally weak under any rules, as `lowest` is not."""
    if not strong.is_learned:
        return find("lowest")
    return strong.with_values(
        {**strong.values, "slips": min(1.0, strong.parameters["slips"] + SLIPS)}
    )


def weak_half_loses(gap: Estimate, sides: int) -> Estimate:
    """The share of all losses that falls on weak players when they are half of the table.

    Unlike the gap, it has the same scale with teams and without.
    """
    return gap.scaled(sides / 4).shifted(0.5)


def skill_observations(mixed: Array, players: int) -> dict[str, Array]:
    """From the outcomes, by deal and arm, of the games between the two."""
    is_weak = mixed["lineup"][..., 1 : players + 1] % 2 == WEAK
    deals, games = mixed.shape

    def by_deal(values: Array) -> Array:
        return total_of_last_axis(values.reshape(deals, games * players))

    losses = losses_by_seat(mixed, players)
    weak_losses, weak_seats = by_deal(losses * is_weak), by_deal(is_weak)
    return {
        "weak losses": weak_losses,
        "weak seats": weak_seats,
        "strong losses": by_deal(losses) - weak_losses,
        "strong seats": games * players - weak_seats,
    }
