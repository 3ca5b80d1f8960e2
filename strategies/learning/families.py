"""Kinds of rules. Cards have much the same worth within a kind, so each has weights of its own."""

from simulator.game.rules import Setup
from simulator.game.shapes import shape_mask
from simulator.native.compiling import inlined

(
    SINGLES_LED,
    GROUPS_LED,
    LOOSE_CARDS_LED,
    PART_BEATEN,
    PASSED_ON,
    THROWN_IN,
    THROWN_IN_ON_MIXED_LEADS,
    THROWN_IN_AND_PASSED_ON,
    THROWN_IN_AND_PASSED_ON_MIXED_LEADS,
    THROWN_IN_AND_PART_BEATEN,
    THROWN_IN_UNTIL_A_TAKE,
    THROWN_IN_FOR_TWO,
) = range(FAMILIES := 12)

# Leads that a hand can often make. Rarer ones hardly change the game.
_UNMATCHED = shape_mask([(1,) * 2, (1,) * 3, (1,) * 4, (1,) * 5, (2, 1, 1), (2, 1, 1, 1)])
_MIXED = shape_mask([(1,) * 2, (1,) * 3, (1,) * 4, (2, 1), (2, 1, 1), (2, 2, 1)])

_LEAD_KINDS = (
    shape_mask([(2,)]),
    shape_mask((2, *(1,) * spares) for spares in range(1, 5)),
    shape_mask([(1,) * 2, (1,) * 3]),
    shape_mask([(1,) * 4, (1,) * 5, (1,) * 6]),
    shape_mask([(2, 2), (2, 2, 1), (2, 2, 1, 1), (2, 2, 2)]),
    shape_mask([(3,), (3, 1), (3, 1, 1)]),
)


@inlined
def family_of(setup: Setup) -> int:
    leads = setup.usual_leads
    if setup.throw_in:
        if setup.after_take:
            return THROWN_IN_UNTIL_A_TAKE
        if setup.defence:
            return THROWN_IN_AND_PART_BEATEN
        if setup.passing:
            return (
                THROWN_IN_AND_PASSED_ON_MIXED_LEADS if leads & _MIXED else THROWN_IN_AND_PASSED_ON
            )
        if leads & _MIXED:
            return THROWN_IN_ON_MIXED_LEADS
        return THROWN_IN_FOR_TWO if setup.players == 2 else THROWN_IN
    if setup.passing:
        return PASSED_ON
    if leads == 1:
        return SINGLES_LED
    if setup.defence:
        return PART_BEATEN
    return LOOSE_CARDS_LED if leads & _UNMATCHED else GROUPS_LED


@inlined
def attack_grows(family: int) -> bool:
    return family >= PASSED_ON


@inlined
def kinds_of_lead(setup: Setup) -> int:
    """Six bits, each for whether any lead of a kind is allowed."""
    kinds = 0
    for shapes in _LEAD_KINDS:
        kinds = 2 * kinds + int(setup.usual_leads & shapes != 0)
    return kinds
