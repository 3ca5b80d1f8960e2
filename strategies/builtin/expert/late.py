"""What a move is worth over the last cards of the stock, when it matters who draws them."""

from typing import NamedTuple

from simulator.game.cards import Cards, count, rank
from simulator.game.view import View
from simulator.native.compiling import inlined
from strategies.builtin.expert.features import (
    at_this_setting,
    cards_drawn,
    defender_cards,
    expected_cover,
    height,
    is_crowd,
    leads_needed,
    pair_height,
    surplus,
    useful_pairs,
)

LATE_STOCK = 8


class LateLead(NamedTuple):
    cards: float  # For each card led.
    cards_surplus: float  # Added to `cards` in step with the size of the defender's hand.
    cards_crowd: float  # Added to `cards` while three or more are in.
    plain_ranks: float  # For how high its plain cards are.
    trumps: float  # For each trump in it.
    pairs_kept: float  # For each pair left in hand.
    pair_ranks: float  # For how high those are.
    drawn: float  # For each card drawn afterwards.
    held_at_the_end: float  # If that empties the stock, for the size of the hand then.
    covered: float  # For the chance that it is beaten.
    covered_cards: float  # Added to `covered` for each card.
    covered_surplus: float  # Added to `covered` in step with the size of the defender's hand.
    covered_crowd: float  # Added to `covered` while three or more are in.
    gives_turn_up: float  # Added to `covered` if the defender would then draw the turn-up.
    draws_trumps: float  # For each known trump that beating it costs.


@inlined
def late_lead_worth(view: View, lead: Cards, weights: LateLead) -> float:
    size, rest, stock = count(lead), view.hand ^ lead, view.stock_size
    drawn = cards_drawn(view, count(rest), stock)
    crowd, spare = is_crowd(view), surplus(view, view.defender)
    covered, cover = expected_cover(view, lead, defender_cards(view))
    if_covered = (
        weights.covered
        + weights.covered_surplus * spare
        + weights.covered_crowd * crowd
        + weights.covered_cards * size
        + weights.gives_turn_up * ((drawn < stock) & (stock <= drawn + size))
    )
    return (
        (weights.cards + weights.cards_surplus * spare + weights.cards_crowd * crowd) * size
        + weights.plain_ranks * height(lead & ~view.trumps)
        + weights.trumps * count(lead & view.trumps)
        + weights.pairs_kept * useful_pairs(view, rest)
        + weights.pair_ranks * pair_height(view, rest)
        + weights.drawn * drawn
        + weights.held_at_the_end * ((count(rest) + drawn - view.hand_size) * (drawn == stock))
        + weights.draws_trumps * count(cover & view.trumps)
        + covered * if_covered
    )


class LateDefence(NamedTuple):
    lead: float  # For winning the lead.
    lead_crowd: float  # Added to `lead` while three or more are in.
    lead_singles: float  # Added to `lead` where only single cards are led.
    cards: float  # For each card beaten.
    beaten_ranks: float  # For how high those are.
    beaten_trumps: float  # For each trump beaten rather than taken.
    plain_ranks: float  # For how high the plain covers are.
    trumps: float  # For each trump spent.
    trumps_stock: float  # Added to `trumps` in step with the size of the stock.
    trumps_crowd: float  # Added to `trumps` while three or more are in.
    trumps_singles: float  # Added to `trumps` where only single cards are led.
    pairs_kept: float  # For each pair left in hand.
    leads_left: float  # For each lead that the rest of the hand needs.
    leads_by_taking: float  # For each that it would need after taking.
    drawn: float  # For each card drawn afterwards.
    turn_up: float  # If one is the turn-up, by its rank.
    stock_runs_out: float  # If the attacker draws the last of the stock.
    unseen_ranks: float  # For how high the unseen cards are.


@inlined
def late_defence_worth(view: View, defence: Cards, weights: LateDefence) -> float:
    beaten, cover = defence & view.lead, defence & view.hand
    taking = view.hand | view.lead
    rest, stock = taking ^ defence, view.stock_size
    left = stock - cards_drawn(view, view.cards_held(view.attacker), stock)
    drawn = cards_drawn(view, count(rest), left)
    for_lead = at_this_setting(view, weights.lead, weights.lead_crowd, weights.lead_singles)
    per_trump = at_this_setting(view, weights.trumps, weights.trumps_crowd, weights.trumps_singles)
    return (
        for_lead * (beaten == view.lead)
        + weights.cards * count(beaten)
        + weights.beaten_ranks * height(beaten)
        + weights.beaten_trumps * count(beaten & view.trumps)
        + weights.plain_ranks * height(cover & ~view.trumps)
        + (per_trump + weights.trumps_stock * stock / 16) * count(cover & view.trumps)
        + weights.pairs_kept * useful_pairs(view, rest)
        + weights.leads_left * leads_needed(view, rest)
        + weights.leads_by_taking * leads_needed(view, taking)
        + weights.drawn * drawn
        + weights.turn_up * (rank(view.turn_up) * ((drawn == left) & (left > 0))) / 16
        + weights.stock_runs_out * (left == 0)
        + weights.unseen_ranks * height(view.unseen) / (1 + count(view.unseen))
    )
