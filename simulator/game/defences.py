"""Listing the legal defences against a lead."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, count, each, first_cards, next_subset
from simulator.game.leads import list_leads
from simulator.game.legality import beating, beats_one_for_one
from simulator.game.moves import TAKE, can_beat
from simulator.game.view import View
from simulator.native.compiling import compilable
from simulator.native.records import Array


@compilable
def list_defences(view: View, defences: Array) -> int:
    """Write the defences, `TAKE` first, and return their number: one too many if they don't fit."""
    defences[0] = TAKE
    found, beaten = 1, view.lead
    while beaten:
        if can_beat(view, view.hand, beaten):
            useful = _useful_against(view, beaten)
            cover = first_cards(useful, count(beaten))
            while cover:
                if beats_one_for_one(cover, beaten, view.trumps):
                    if found == len(defences):
                        return found + 1
                    defences[found] = beaten | cover
                    found += 1
                cover = next_subset(cover, useful)
        beaten = (beaten - 1) & view.lead if view.partial_defence else NOTHING
    return found


@compilable
def _useful_against(view: View, lead: Cards) -> Cards:
    useful = NOTHING
    for card in each(lead):
        useful |= view.hand & beating(card, view.trumps)
    return useful


@compilable
def list_moves(view: View, most: int) -> Array:
    """The leads or the defences of the player to move, or the first `most` of them."""
    moves = np.empty(most, np.int64)
    found = list_defences(view, moves) if view.lead else list_leads(view, view.hand, moves)
    return moves[: min(found, most)]
