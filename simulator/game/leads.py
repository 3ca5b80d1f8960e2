"""Listing the legal leads of a hand."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from simulator.game.cards import (
    NOTHING,
    Cards,
    all_but_first,
    count,
    each,
    first_cards,
    lowest,
    lowest_group,
    next_subset,
    same_rank,
)
from simulator.game.shapes import GROWN, MAX_GROUP, NO_CARDS
from simulator.game.state import GameState
from simulator.game.view import View, game_behind
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import select
from simulator.native.records import Array

USUAL_LEADS = 100

Given = TypeVar("Given")
Found = TypeVar("Found")


@compilable
def legal_leads(view: View) -> Array:
    """Every lead that you may make now."""
    leads = np.empty(USUAL_LEADS, np.int64)
    found = list_leads(view, view.hand, leads)
    if found > len(leads):
        leads = np.empty(found, np.int64)
        list_leads(view, view.hand, leads)
    return leads[:found]


@compilable
def list_leads(view: View, cards: Cards, leads: Array) -> int:
    """Write as many of the cards' leads as fit, and return how many there are."""
    return fold_leads(view, cards, _write_run, leads, 0)


@inlined
def _write_run(_view: View, leads: Array, found: int, stem: Cards, lasts: Cards) -> int:
    for card in each(lasts):
        if found < len(leads):
            leads[np.uint64(found)] = stem | card
        found += 1
    return found


@inlined
def fold_leads(
    view: View,
    cards: Cards,
    visit: Callable[[View, Given, Found, Cards, Cards], Found],
    given: Given,
    found: Found,
) -> Found:
    """Go through the cards' leads in a fixed order, as `found = visit(view, given, found, ...)`.

    Each visit gets a run of leads: a stem, and the cards of which any one completes it.
    A lead grows from a stem a group at a time: largest first, and equal groups by rising rank.
    """
    game, room = game_behind(view), view.cards_held(view.defender)
    stem, shape, last_size, ranks_passed, waiting = NOTHING, NO_CARDS, MAX_GROUP, NOTHING, 0
    while True:
        rest = cards & ~same_rank(stem)
        in_big_groups = rest  # A card of each rank that has `size` of them.
        for size in range(1, min(last_size, room - count(stem)) + 1):
            grown = GROWN[np.uint64(shape), np.uint64(size)]
            is_lead, is_stem = game.lead_shapes >> grown & 1, game.setup.lead_stems >> grown & 1
            allowed = rest & same_rank(in_big_groups) & ~(ranks_passed if size == last_size else 0)
            if size == 1:
                found = visit(view, given, found, stem, select(is_lead, allowed, NOTHING))
                is_lead = 0
            group = first_cards(allowed, size) if is_lead | is_stem else NOTHING
            while group:
                if is_lead:
                    found = visit(view, given, found, stem | group ^ lowest(group), lowest(group))
                push_stem(game, waiting, stem | group, grown, group)
                waiting += is_stem
                group = _next_group(allowed, group, size)
            in_big_groups = all_but_first(in_big_groups)
            if not in_big_groups:
                break
        if not waiting:
            return found
        waiting -= 1
        stem, shape, group = stem_at(game, waiting)
        last_size, ranks_passed = count(group), same_rank(group) | (group - 1)


@inlined
def push_stem(game: GameState, place: int, stem: Cards, shape: int, group: Cards) -> None:
    game.stems[place, 0], game.stems[place, 1], game.stems[place, 2] = stem, shape, group


@inlined
def stem_at(game: GameState, place: int) -> tuple[Cards, int, Cards]:
    return game.stems[place, 0], game.stems[place, 1], game.stems[place, 2]


@inlined
def _next_group(cards: Cards, group: Cards, size: int) -> Cards:
    """The next `size` cards of one rank. Every rank among the cards has that many."""
    if size == 1:
        return lowest(cards & -2 * group)
    own_rank = lowest_group(group)
    higher = cards & ~(own_rank | (own_rank - 1))
    return next_subset(group, cards & own_rank) or first_cards(higher, size)


@inlined
def lead_space(view: View) -> Array:
    """Room for `list_leads` that costs no allocation. For built-in strategies: seats share it."""
    return game_behind(view).listed_leads
