"""Strategies that never change, so that results can be compared across releases."""

from simulator.game.cards import Cards
from simulator.game.leads import legal_leads
from simulator.game.moves import (
    TAKE,
    can_lead,
    cheapest,
    cheapest_cover,
    cheapest_pair,
)
from simulator.game.view import View, random_below
from simulator.native.compiling import compilable, inlined
from simulator.players.strategy import BuiltIn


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


@compilable
def lead_at_random(view: View, salt: int = 0) -> Cards:
    leads = legal_leads(view)
    return int(leads[random_below(view, len(leads), salt)])


@compilable
def defend_at_random(view: View, salt: int = 0) -> Cards:
    return cheapest_cover(view) if random_below(view, 2, salt) else TAKE


lowest = BuiltIn(
    "Leads its cheapest card, and beats a lead as cheaply as it can.",
    colour="#0072B2",
    marker="o",
)

pairs = BuiltIn(
    "Leads its cheapest pairs with a spare card, keeps its trumps back while the stock lasts, "
    "and beats a lead as cheaply as it can.",
    lead=lead_pairs,
    colour="#E69F00",
    marker="s",
)

random = BuiltIn(
    "Picks any legal lead, and tosses a coin between beating and taking. "
    "Another salt gives other luck.",
    lead=lead_at_random,
    defend=defend_at_random,
    colour="#999933",
    marker=">",
)
