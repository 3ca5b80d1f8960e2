"""What a move is worth once the stock is gone, and the other hand is often known."""

from typing import NamedTuple

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.moves import can_beat, cheapest, cheapest_pair, has_lead_shape
from simulator.game.view import View
from simulator.native.compiling import inlined
from simulator.native.primitives import select
from strategies.builtin.expert.features import (
    at_this_setting,
    defender_cards,
    expected_cover,
    height,
    is_crowd,
    leads_needed,
    only_singles,
    surplus,
    useful_pairs,
)


class EndingLead(NamedTuple):
    cards: float  # For each card led.
    cards_crowd: float  # Added to `cards` while three or more are in.
    last_cards: float  # If it empties the hand.
    plain_ranks: float  # For how high its plain cards are.
    trumps: float  # For each trump in it.
    trump_ranks: float  # For how high those are.
    leads_left: float  # For each lead that the rest of the hand needs.
    covered: float  # For the chance that it is beaten.
    covered_cards: float  # Added to `covered` for each card.
    covered_surplus: float  # Added to `covered` in step with the size of the defender's hand.
    covered_crowd: float  # Added to `covered` while three or more are in.
    covered_singles: float  # Added to `covered` where only single cards are led.
    covered_one_lead_left: float  # Added to `covered` if the rest of the hand makes one lead.
    taken_one_lead_left: float  # For the chance that it is taken, if the rest makes one lead.
    taken_ranks: float  # For that chance, by how high its plain cards are.
    draws_trumps: float  # For each known trump that beating it costs.
    splits_pairs: float  # For each known pair that this costs.
    lets_out: float  # If the defender is then out, or can lead all that is left.
    meets_reply: float  # If the rest of the hand beats their likely lead.


@inlined
def ending_lead_worth(view: View, lead: Cards, weights: EndingLead) -> float:
    size, trumps, rest = count(lead), lead & view.trumps, view.hand ^ lead
    known, crowd = defender_cards(view), is_crowd(view)
    covered, cover = expected_cover(view, lead, known)
    one_lead_left, plain_height = has_lead_shape(view, rest), height(lead ^ trumps)
    if_covered = (
        weights.covered
        + weights.covered_surplus * surplus(view, view.defender)
        + weights.covered_crowd * crowd
        + weights.covered_singles * only_singles(view)
        + weights.covered_cards * size
        + weights.covered_one_lead_left * one_lead_left
    )
    if_taken = weights.taken_one_lead_left * one_lead_left + weights.taken_ranks * plain_height
    return (
        (weights.cards + weights.cards_crowd * crowd) * size
        + weights.last_cards * (rest == NOTHING)
        + weights.plain_ranks * plain_height
        + weights.trumps * count(trumps)
        + weights.trump_ranks * height(trumps)
        + weights.leads_left * leads_needed(view, rest)
        + (covered * if_covered + (1 - covered) * if_taken)
        + (_cover_worth(view, rest, known, cover, weights) if cover else 0.0)
    )


@inlined
def _cover_worth(view: View, rest: Cards, known: Cards, cover: Cards, weights: EndingLead) -> float:
    """What follows when the defender beats the lead with `cover`, and so leads back at `rest`."""
    left = known ^ cover
    worth = weights.draws_trumps * count(cover & view.trumps)
    worth += weights.splits_pairs * (useful_pairs(view, known) - useful_pairs(view, left))
    if is_crowd(view):
        return worth
    pair = cheapest_pair(view, left)
    with_spare = pair | cheapest(view, left ^ pair)
    reply = select(_may_lead(view, with_spare, rest), with_spare, cheapest(view, left))
    worth += weights.lets_out * ((left == NOTHING) | _may_lead(view, left, rest))
    return worth + weights.meets_reply * ((left != NOTHING) & can_beat(view, rest, reply))


@inlined
def _may_lead(view: View, lead: Cards, defending: Cards) -> bool:
    return has_lead_shape(view, lead) & (count(lead) <= count(defending))


class EndingDefence(NamedTuple):
    lead: float  # For winning the lead.
    lead_crowd: float  # Added to `lead` while three or more are in.
    lead_singles: float  # Added to `lead` where only single cards are led.
    cards: float  # For each card beaten.
    beaten_ranks: float  # For how high those are.
    plain_ranks: float  # For how high the plain covers are.
    trumps: float  # For each trump spent.
    trump_ranks: float  # For how high those are.
    pairs_kept: float  # For each pair left in hand.
    pairs_by_taking: float  # For each that taking would leave.
    leads_by_taking: float  # For each lead that the hand would need after taking.
    held: float  # For the size of the hand.
    attacker_holds: float  # For the size of the attacker's.


@inlined
def ending_defence_worth(view: View, defence: Cards, weights: EndingDefence) -> float:
    beaten, cover, taking = defence & view.lead, defence & view.hand, view.hand | view.lead
    trumps = cover & view.trumps
    for_lead = at_this_setting(view, weights.lead, weights.lead_crowd, weights.lead_singles)
    return (
        for_lead * (beaten == view.lead)
        + weights.cards * count(beaten)
        + weights.beaten_ranks * height(beaten)
        + weights.plain_ranks * height(cover ^ trumps)
        + weights.trumps * count(trumps)
        + weights.trump_ranks * height(trumps)
        + weights.pairs_kept * useful_pairs(view, taking ^ defence)
        + weights.pairs_by_taking * useful_pairs(view, taking)
        + weights.leads_by_taking * leads_needed(view, taking)
        + weights.held * surplus(view, view.seat)
        + weights.attacker_holds * view.cards_held(view.attacker) / 4
    )
