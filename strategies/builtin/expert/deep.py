"""What a move is worth while the stock is deep: the hand that it builds is all that counts."""

from typing import NamedTuple

from simulator.game.cards import Cards, count
from simulator.game.view import View
from simulator.native.compiling import inlined
from strategies.builtin.expert.features import (
    at_this_setting,
    cards_drawn,
    height,
    is_crowd,
    leads_needed,
    pair_height,
    surplus,
    useful_pairs,
)


class DeepLead(NamedTuple):
    cards: float  # For each card led.
    cards_surplus: float  # Added to `cards` in step with the size of the defender's hand.
    cards_crowd: float  # Added to `cards` while three or more are in.
    single: float  # If it is one card.
    ranks: float  # For how high its cards are.
    pairs_kept: float  # For each pair left in hand.
    pair_ranks: float  # For how high those are.
    drawn: float  # For each card drawn afterwards.


@inlined
def deep_lead_worth(view: View, lead: Cards, weights: DeepLead) -> float:
    rest = view.hand ^ lead
    per_card = (
        weights.cards
        + weights.cards_surplus * surplus(view, view.defender)
        + weights.cards_crowd * is_crowd(view)
    )
    return (
        per_card * count(lead)
        + weights.single * (count(lead) == 1)
        + weights.ranks * height(lead)
        + weights.pairs_kept * useful_pairs(view, rest)
        + weights.pair_ranks * pair_height(view, rest)
        + weights.drawn * cards_drawn(view, count(rest), view.stock_size)
    )


class DeepDefence(NamedTuple):
    lead: float  # For winning the lead.
    lead_crowd: float  # Added to `lead` while three or more are in.
    lead_singles: float  # Added to `lead` where only single cards are led.
    cards: float  # For each card beaten.
    beaten_ranks: float  # For how high those are.
    beaten_trumps: float  # For each trump beaten rather than taken.
    trumps: float  # For each trump spent.
    trumps_crowd: float  # Added to `trumps` while three or more are in.
    trumps_singles: float  # Added to `trumps` where only single cards are led.
    trump_ranks: float  # For how high the trumps spent are.
    pair_ranks: float  # For how much higher the pairs are than taking would leave.
    leads_left: float  # For each lead that the rest of the hand needs.
    leads_by_taking: float  # For each that it would need after taking.
    drawn: float  # For each card drawn afterwards.


@inlined
def deep_defence_worth(view: View, defence: Cards, weights: DeepDefence) -> float:
    beaten, trumps = defence & view.lead, defence & view.hand & view.trumps
    taking = view.hand | view.lead
    rest = taking ^ defence
    for_lead = at_this_setting(view, weights.lead, weights.lead_crowd, weights.lead_singles)
    per_trump = at_this_setting(view, weights.trumps, weights.trumps_crowd, weights.trumps_singles)
    return (
        for_lead * (beaten == view.lead)
        + weights.cards * count(beaten)
        + weights.beaten_ranks * height(beaten)
        + weights.beaten_trumps * count(beaten & view.trumps)
        + per_trump * count(trumps)
        + weights.trump_ranks * height(trumps)
        + weights.pair_ranks * (pair_height(view, rest) - pair_height(view, taking))
        + weights.leads_left * leads_needed(view, rest)
        + weights.leads_by_taking * leads_needed(view, taking)
        + weights.drawn * cards_drawn(view, count(rest), view.stock_size)
    )
