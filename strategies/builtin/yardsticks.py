"""Strategies that never change, so that results can be compared across releases."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, count, first_cards
from simulator.game.cards import lowest as lowest_card
from simulator.game.leads import fold_leads, lead_space, legal_leads
from simulator.game.moves import (
    TAKE,
    can_lead,
    cheapest,
    cheapest_cover,
    cheapest_pair,
    cheapest_that_fit,
    playable,
    show_trump,
)
from simulator.game.view import View, random_below
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from simulator.players.strategy import BuiltIn

Counted = tuple[int, int]  # Leads, and the numbers that were noted of them.


@inlined
def lead_pairs(view: View) -> Cards:
    """The lead of `pairs`: two cheap pairs or one, with a spare card if the rules allow."""
    plain = view.hand & ~view.trumps
    pool = plain if view.stock_size and plain else view.hand
    first = cheapest_pair(view, pool)
    if first:
        second = cheapest_pair(view, pool & ~first)
        if second:
            both = first | second
            with_spare = both | cheapest(view, pool & ~both)
            if can_lead(view, with_spare):
                return with_spare
            if can_lead(view, both):
                return both
        with_spare = first | cheapest(view, pool & ~first)
        if can_lead(view, with_spare):
            return with_spare
        if can_lead(view, first):
            return first
    return cheapest(view, view.hand)


@inlined
def _note_run(_view: View, runs: Array, counted: Counted, stem: Cards, lasts: Cards) -> Counted:
    leads, noted = counted
    place = np.uint64(min(noted, len(runs) - 2))
    runs[place], runs[place + np.uint64(1)] = stem, lasts
    return leads + count(lasts), noted + 2


@compilable
def lead_at_random(view: View, salt: int = 0) -> Cards:
    """A large hand has hundreds of leads, so they are counted by the run, and not listed."""
    runs = lead_space(view)
    leads, noted = fold_leads(view, view.hand, _note_run, runs, (0, 0))
    pick, place = random_below(view, leads, salt), 0
    if noted > len(runs):
        return int(legal_leads(view)[pick])
    while pick >= count(runs[place + 1]):
        pick, place = pick - count(runs[place + 1]), place + 2
    return int(runs[place]) | lowest_card(runs[place + 1] ^ first_cards(runs[place + 1], pick))


@compilable
def defend_at_random(view: View, salt: int = 0) -> Cards:
    return cheapest_cover(view) if random_below(view, 2, salt) else TAKE


@compilable
def add_at_random(view: View, salt: int = 0) -> Cards:
    """Every legal answer is equally likely, declining included."""
    cards = playable(view)
    sizes = min(view.room, count(cards)) + 1
    answers = 0
    for size in range(sizes):
        answers += _ways(count(cards), size)
    pick, size = random_below(view, answers + int(show_trump(view) != NOTHING), salt), 0
    if pick == answers:
        return show_trump(view)
    while pick >= _ways(count(cards), size):
        pick, size = pick - _ways(count(cards), size), size + 1
    added = NOTHING
    for _ in range(size):
        rest = cards ^ added
        added |= lowest_card(rest ^ first_cards(rest, random_below(view, count(rest), salt)))
    return added


@compilable
def _ways(cards: int, chosen: int) -> int:
    ways = 1
    for taken in range(chosen):
        ways = ways * (cards - taken) // (taken + 1)
    return ways


@inlined
def add_cheapest(view: View) -> Cards:
    """A trump to show, or one card or, after a take, as many as fit."""
    cards = playable(view)
    return show_trump(view) or (
        cheapest_that_fit(view, cards) if view.taking else cheapest(view, cards)
    )


lowest = BuiltIn(
    "Leads its cheapest card, and beats a lead as cheaply as it can. "
    "It throws in and passes on whenever it may.",
    throw_in=add_cheapest,
    pass_on=add_cheapest,
    gist="leads its cheapest card",
    colour="#0072B2",
    marker="o",
)

pairs = BuiltIn(
    "Leads its cheapest pairs with a spare card, keeps its trumps back while the stock lasts, "
    "and beats a lead as cheaply as it can. It throws in and passes on all that it can spare.",
    lead=lead_pairs,
    gist="leads its cheapest pairs and saves its trumps",
    colour="#E69F00",
    marker="s",
)

random = BuiltIn(
    "Picks any legal lead, throw-in or pass, and tosses a coin between beating and taking. "
    "Another salt gives other luck.",
    lead=lead_at_random,
    defend=defend_at_random,
    throw_in=add_at_random,
    pass_on=add_at_random,
    gist="plays at random",
    colour="#999933",
    marker=">",
)
