"""The traits of a setting that change what cards are worth, and a network's parts for them.

A setting's network is the sum of the parts whose traits it has. So what is learned under one set of
rules carries over to others, as far as they are alike. Weights files depend on these bits, and may
hold only the parts that are listed here.
"""

from collections.abc import Sequence

import numpy as np

from simulator.game.cards import ALL_CARDS
from simulator.game.rules import PRESETS, Setup
from simulator.game.shapes import SHAPES, shape_mask
from simulator.native.records import Array

TRAIT_BITS = 45
(
    TWO_PLAYERS,
    THREE_OR_MORE,
    FOUR_OR_MORE,
    FIXED_ATTACK,
    GROWING_ATTACK,
    THROWING_IN,
    NO_THROWING_IN,
    PASSING,
    NO_PASSING,
    PARTIAL_DEFENCE,
    DEFENDER_DRAWS_FIRST,
    NOTHING_AFTER_A_TAKE,
    HAND_OF_THREE,  # Or fewer.
    HAND_OF_FOUR,
    HAND_OF_FIVE,
    HAND_OF_SIX,
    HAND_OF_SEVEN,  # Or more.
    SMALL_DECK,
    LARGE_DECK,
    LIMIT_OF_TWO,  # Or one.
    LIMIT_OF_FOUR,  # Or three.
    HIGH_LIMIT,
    # A setting has one of the next four: the easiest way in which a hand can lead several cards.
    SELDOM_SEVERAL,
    BY_GROUPS,
    BY_SPARES,
    BY_LOOSE_CARDS,
    PAIR,
    TWO_LOOSE_CARDS,
    THREE_LOOSE_CARDS,
    MORE_LOOSE_CARDS,
    PAIR_AND_SPARE,
    PAIR_AND_SPARES,
    TWO_PAIRS,
    TRIPLE_AND_SPARES,
    SIX_CARDS,
    HAND_OF_EIGHT,
    LIKE_A_PRESET,  # For two players with 36 cards.
    TEAMS,
    THREE_A_SIDE,
    FIXED_TRUMPS,
    NO_TRUMPS,
    TWO_TRUMPS,
    SAFE_SUIT,
    SWAPPING,
    SHOWING,
) = (1 << bit for bit in range(TRAIT_BITS))
TRUMP_RULES = FIXED_TRUMPS | NO_TRUMPS | TWO_TRUMPS | SAFE_SUIT | SWAPPING | SHOWING
_BY_TRUMPS = (0, FIXED_TRUMPS, NO_TRUMPS, TWO_TRUMPS)  # In the order of the key's codes.

# Leads that a hand can often make. Rarer ones hardly change the game.
_LEADS = (
    (PAIR, shape_mask([(2,)])),
    (TWO_LOOSE_CARDS, shape_mask([(1, 1)])),
    (THREE_LOOSE_CARDS, shape_mask([(1, 1, 1)])),
    (MORE_LOOSE_CARDS, shape_mask([(1,) * 4, (1,) * 5])),
    (PAIR_AND_SPARE, shape_mask([(2, 1)])),
    (PAIR_AND_SPARES, shape_mask([(2, 1, 1), (2, 1, 1, 1)])),
    (TWO_PAIRS, shape_mask([(2, 2), (2, 2, 1), (2, 2, 1, 1)])),
    (TRIPLE_AND_SPARES, shape_mask([(3, 1), (3, 1, 1)])),
    (SIX_CARDS, shape_mask(shape for shape in SHAPES if sum(shape) == 6 and len(shape) > 2)),
)
_LOOSE_CARDS = TWO_LOOSE_CARDS | THREE_LOOSE_CARDS | MORE_LOOSE_CARDS
_CLASSIC_LEADS, _GROUP_LEADS = (
    shape_mask(PRESETS[name].leads) for name in ("classic", "podkidnoy")
)
_UNLIKE_A_PRESET = (
    PARTIAL_DEFENCE
    | DEFENDER_DRAWS_FIRST
    | NOTHING_AFTER_A_TAKE
    | LIMIT_OF_TWO
    | LIMIT_OF_FOUR
    | HIGH_LIMIT
)


def traits_of(setup: Setup) -> int:
    players, hand, deck = int(setup.players), int(setup.hand_size), int(setup.deck_size)
    leads = int(setup.usual_leads)
    traits = _of_the_bout(setup) | _of_the_leads(leads)
    traits |= (TWO_PLAYERS if players == 2 else THREE_OR_MORE) | FOUR_OR_MORE * (players >= 4)
    traits |= HAND_OF_THREE << (min(max(hand, 3), 7) - 3) | HAND_OF_EIGHT * (hand >= 8)
    traits |= SMALL_DECK * (deck <= 28) | LARGE_DECK * (deck >= 44)
    traits |= (TEAMS | THREE_A_SIDE * (players == 6)) * bool(setup.teams)
    traits |= _BY_TRUMPS[setup.trumps] | SAFE_SUIT * bool(setup.ruffable != ALL_CARDS)
    traits |= SWAPPING * bool(setup.may_swap) | SHOWING * bool(setup.may_show)
    has_usual_leads = leads == (_CLASSIC_LEADS if traits & FIXED_ATTACK else _GROUP_LEADS)
    is_usual = has_usual_leads and (players, deck) == (2, 36) and not traits & _UNLIKE_A_PRESET
    return traits | LIKE_A_PRESET * is_usual


def _of_the_bout(setup: Setup) -> int:
    traits = THROWING_IN if setup.throw_in else NO_THROWING_IN
    traits |= PASSING if setup.passing else NO_PASSING
    traits |= PARTIAL_DEFENCE * bool(setup.defence) | DEFENDER_DRAWS_FIRST * bool(setup.refill)
    if not (setup.throw_in or setup.passing):
        return traits | FIXED_ATTACK
    limit = int(setup.attack_limit)
    traits |= LIMIT_OF_TWO * (limit <= 2) | LIMIT_OF_FOUR * (2 < limit <= 4)
    traits |= NOTHING_AFTER_A_TAKE * bool(setup.throw_in and setup.after_take)
    return traits | HIGH_LIMIT * (limit > 6) | GROWING_ATTACK


def _of_the_leads(leads: int) -> int:
    traits = sum(trait for trait, shapes in _LEADS if leads & shapes)
    if traits & _LOOSE_CARDS:
        return traits | BY_LOOSE_CARDS
    if traits & (PAIR_AND_SPARE | PAIR_AND_SPARES):
        return traits | BY_SPARES
    return traits | (BY_GROUPS if traits & PAIR else SELDOM_SEVERAL)


def _crossed(these: Sequence[int], those: Sequence[int]) -> list[int]:
    return [this | that for this in these for that in those]


_ATTACKS, _BOUTS = (FIXED_ATTACK, GROWING_ATTACK), (FIXED_ATTACK, THROWING_IN, PASSING)
_HANDS = (HAND_OF_THREE, HAND_OF_FOUR, HAND_OF_FIVE, HAND_OF_SIX, HAND_OF_SEVEN)
_KINDS_OF_BOUT = _crossed((THROWING_IN, NO_THROWING_IN), (PASSING, NO_PASSING))
_WAYS_TO_LEAD = (SELDOM_SEVERAL, BY_GROUPS, BY_SPARES, BY_LOOSE_CARDS)
EVERY_SETTING = 0

# Each part is named by the traits that a setting needs for it. The more general come first.
SOLO_PARTS = (
    EVERY_SETTING,
    *_BOUTS,
    *_crossed((TWO_PLAYERS, *_WAYS_TO_LEAD), _KINDS_OF_BOUT),
    *_crossed((THREE_OR_MORE, DEFENDER_DRAWS_FIRST, *(trait for trait, _ in _LEADS)), _ATTACKS),
    *_crossed((PARTIAL_DEFENCE, SMALL_DECK, LARGE_DECK, *_HANDS), _BOUTS),
    *_crossed(_WAYS_TO_LEAD, _HANDS),
    *(FOUR_OR_MORE, NOTHING_AFTER_A_TAKE, LIMIT_OF_TWO, LIMIT_OF_FOUR, HIGH_LIMIT, HAND_OF_EIGHT),
    TWO_PLAYERS | LARGE_DECK | THROWING_IN,
    LIKE_A_PRESET | FIXED_ATTACK | HAND_OF_FIVE,
    *_crossed([LIKE_A_PRESET | THROWING_IN | HAND_OF_SIX], (NO_PASSING, PASSING)),
)
# With teams these are added to the others.
TEAM_PARTS = tuple(
    TEAMS | traits
    for traits in (
        EVERY_SETTING,
        *_BOUTS,
        *_crossed([THREE_A_SIDE], _ATTACKS),
        *(SELDOM_SEVERAL, BY_SPARES, BY_LOOSE_CARDS, PARTIAL_DEFENCE, LARGE_DECK),
    )
)
# Under the rules about trumps these are added too. A redeal changes no move, and so has no part.
TRUMP_PARTS = (
    *_crossed((NO_TRUMPS, SAFE_SUIT, TWO_TRUMPS, SHOWING), (EVERY_SETTING, THREE_OR_MORE, TEAMS)),
    *_crossed((NO_TRUMPS, SAFE_SUIT, TWO_TRUMPS), _BOUTS),
    *(FIXED_TRUMPS, SWAPPING),
)
PARTS = (*SOLO_PARTS, *TEAM_PARTS, *TRUMP_PARTS)


def applies(part: int, traits: int) -> bool:
    return part & traits == part


def which_apply(parts: Array | int, traits: Array | int) -> Array:
    """`applies`, for many parts or many settings."""
    return np.asarray(parts & traits == parts)


def traits_of_each(setups: Array) -> Array:
    return np.array([traits_of(setup) for setup in setups], np.int64)


def parts_to_train(settings: Array) -> list[int]:
    """For settings with these traits. Of parts that apply to the same ones, only the first.

    A training that is all in teams, or all under rules about trumps, leaves other play as it was.
    """
    parts = np.array(PARTS)
    for group in (TEAMS, TRUMP_RULES):
        of_group = parts[parts & group != 0]
        if which_apply(of_group, settings[:, None]).any(axis=1).all():
            parts = of_group
    firsts: dict[bytes, int] = {}
    for part in parts.tolist():
        users = which_apply(part, settings)
        if users.any():
            firsts.setdefault(users.tobytes(), part)
    return list(firsts.values())
