"""Listing the legal defences against a lead."""

from simulator.game.cards import NOTHING, Cards, count, each, first_cards, next_subset
from simulator.game.legality import beating, beats_one_for_one
from simulator.game.moves import TAKE, can_beat, cheapest_cover
from simulator.game.shapes import MAX_LEAD
from simulator.game.view import View
from simulator.native.compiling import compilable
from simulator.native.records import Array

MOST_TRIES = 1 << 22  # Only an attack that has grown huge can use them up.


@compilable
def list_defences(view: View, defences: Array) -> int:
    """Write the defences, `TAKE` first. Returns their number, negated if some were left out."""
    defences[0] = TAKE
    found, beaten, tries = 1, view.lead, 0
    # The search may give up on a huge attack, so its cheapest cover is made sure of.
    first = cheapest_cover(view) if count(beaten) > MAX_LEAD else TAKE
    if first and len(defences) > 1:
        defences[1], found = first, 2
    while beaten:
        tries += 1
        useful = _useful_against(view, beaten) if can_beat(view, view.hand, beaten) else NOTHING
        cover = first_cards(useful, count(beaten))
        while cover and (tries < MOST_TRIES or not first):
            if beats_one_for_one(cover, beaten, view.trumps) and beaten | cover != first:
                if found == len(defences):
                    return -found
                defences[found] = beaten | cover
                found += 1
            cover, tries = next_subset(cover, useful), tries + 1
        if first and tries >= MOST_TRIES:
            return -found
        can_be_partial = view.partial_defence and (first or count(view.lead) <= MAX_LEAD)
        beaten = (beaten - 1) & view.lead if can_be_partial else NOTHING
    return found


@compilable
def _useful_against(view: View, lead: Cards) -> Cards:
    useful = NOTHING
    for card in each(lead):
        useful |= view.hand & beating(card, view.trumps)
    return useful
