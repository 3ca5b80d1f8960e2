"""A card counter that scores its moves with tuned weights."""

from typing import TypeVar

import numpy as np

from simulator.game.cards import (
    NOTHING,
    Cards,
    all_but_first,
    count,
    count_pairs,
    each,
    first_cards,
    paired,
    rank,
    rank_total,
)
from simulator.game.leads import lead_space, list_leads
from simulator.game.moves import (
    TAKE,
    beaters,
    can_beat,
    cheapest,
    cheapest_cover,
    cover_from,
    has_lead_shape,
)
from simulator.game.strategy import Strategy
from simulator.game.view import View
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from strategies.builtin.expert_weights import (
    DEFEND_DEEP,
    DEFEND_ENDING,
    DEFEND_LATE,
    LEAD_DEEP,
    LEAD_ENDING,
    LEAD_LATE,
    DefenceWeights,
    LeadWeights,
)

LATE_STOCK = 8

Phased = TypeVar("Phased", LeadWeights, DefenceWeights)


@compilable
def shortlist(view: View, leads: Array) -> int:
    """Write the leads of the few cards that are worth a thought, and return their number."""
    plain = view.hand & ~view.trumps
    pool = plain if view.stock_size > LATE_STOCK and plain else view.hand
    if count(pool) > 6:
        twins = paired(pool)
        pool = first_cards(twins, 5) | first_cards(plain & ~twins, 2) | cheapest(view, pool)
    return min(list_leads(view, pool, leads), len(leads))


@inlined
def _height(cards: Cards) -> float:
    """How far the cards are above tens in all, on the scale of the other features."""
    return (rank_total(cards) - 10 * count(cards)) / 4


@inlined
def chance_of_cover(view: View, lead: Cards) -> float:
    """Roughly how likely the defender is to beat the lead; exact once the hand is known."""
    known, unseen = view.known(view.defender), view.unseen
    hidden = view.cards_held(view.defender) - count(known)
    if hidden == count(unseen):
        return 1.0 * can_beat(view, known | unseen, lead)
    chance, per_beater = 1.0, 0.4 * hidden / count(unseen)
    for card in each(lead):
        able = beaters(view, card)
        chance *= min(1.0, per_beater * count(able & unseen) + 0.8 * count(able & known))
    return chance


@inlined
def lead_worth(view: View, lead: Cards, weights: LeadWeights) -> float:
    size, trumps, rest = count(lead), lead & view.trumps, view.hand & ~lead
    drawn = min(max(view.hand_size - count(rest), 0), view.stock_size)
    covered = chance_of_cover(view, lead)
    return (
        weights.cards * size
        + weights.plain_ranks * _height(lead ^ trumps)
        + weights.trumps * count(trumps)
        + weights.trump_ranks * _height(trumps)
        + weights.pairs_kept * count_pairs(rest)
        + weights.drawn * drawn
        + weights.covered * covered
        + weights.covered_cards * covered * size
        + weights.covered_whole_hand * covered * (size == view.cards_held(view.defender))
        + weights.rest_is_a_lead * has_lead_shape(view, rest) * (1 - covered)
        + weights.last_cards * (rest == NOTHING)
        + weights.turn_up * (0 < drawn == view.stock_size) * rank(view.turn_up) / 10
        + weights.crowd_cards * size * (view.players_in > 2)
        + weights.crowd_covered * covered * (view.players_in > 2)
        + weights.pair_ranks * _height(all_but_first(rest))
        + weights.gives_turn_up * covered * (drawn < view.stock_size <= drawn + size)
    )


@inlined
def _best_lead(view: View, weights: LeadWeights, leads: Array) -> Cards:
    best, best_worth = NOTHING, -np.inf
    for place in range(shortlist(view, leads)):
        worth = lead_worth(view, leads[place], weights)
        if worth > best_worth:
            best, best_worth = leads[place], worth
    return best


@inlined
def for_phase(view: View, deep: Phased, late: Phased, ending: Phased) -> Phased:
    return deep if view.stock_size > LATE_STOCK else late if view.stock_size else ending


@inlined
def lead_expertly(
    view: View,
    lead_deep: LeadWeights = LEAD_DEEP,
    lead_late: LeadWeights = LEAD_LATE,
    lead_ending: LeadWeights = LEAD_ENDING,
) -> Cards:
    return _best_lead(view, for_phase(view, lead_deep, lead_late, lead_ending), lead_space(view))


@inlined
def defence_worth(view: View, defence: Cards, weights: DefenceWeights) -> float:
    """Against taking the whole lead, which is worth 0."""
    beaten, cover = defence & view.lead, defence & view.hand
    trumps, rest = cover & view.trumps, view.hand ^ view.lead ^ defence
    drawn_first = max(view.hand_size - view.cards_held(view.attacker), 0)
    drawn = max(view.hand_size - count(rest), 0)
    draws_turn_up = drawn_first < view.stock_size <= drawn_first + drawn
    taking = view.hand | view.lead
    pairs_lost = count_pairs(taking) - count_pairs(rest)
    leads_next = beaten == view.lead
    return (
        weights.lead * leads_next
        + weights.cards * count(beaten)
        + weights.beaten_ranks * _height(beaten)
        + weights.beaten_trumps * count(beaten & view.trumps)
        + weights.plain_ranks * _height(cover ^ trumps)
        + weights.trumps * count(trumps)
        + weights.trump_ranks * _height(trumps)
        + weights.pairs_lost * pairs_lost
        + weights.held * (count(view.hand) - view.hand_size) / 4
        + weights.attacker_holds * view.cards_held(view.attacker) / 4
        + weights.stock * view.stock_size / 16
        + weights.rest_is_a_lead * (rest == NOTHING or has_lead_shape(view, rest))
        + weights.turn_up * draws_turn_up * rank(view.turn_up) / 10
        + weights.crowd * leads_next * (view.players_in > 2)
        + weights.pair_ranks * (_height(all_but_first(rest)) - _height(all_but_first(taking)))
        + weights.last_trump * (trumps != NOTHING and rest & view.trumps == NOTHING)
    )


@inlined
def likely_defences(view: View) -> tuple[Cards, Cards, Cards]:
    """The cheapest cover, one that splits no pair, and one that spends no trump; or `TAKE`."""
    cover = cheapest_cover(view)
    twins, trumps = paired(view.hand), view.hand & view.trumps
    keeping_pairs = cover_from(view, view.hand & ~twins, view.lead) if cover & twins else TAKE
    spares_trumps = view.partial_defence and cover & trumps != NOTHING
    keeping_trumps = cover_from(view, view.hand & ~trumps, view.lead) if spares_trumps else TAKE
    return cover, keeping_pairs, keeping_trumps


@inlined
def defend_expertly(
    view: View,
    defend_deep: DefenceWeights = DEFEND_DEEP,
    defend_late: DefenceWeights = DEFEND_LATE,
    defend_ending: DefenceWeights = DEFEND_ENDING,
) -> Cards:
    best, best_worth = TAKE, 0.0
    for defence in likely_defences(view):
        if defence:
            if view.stock_size == 0 and defence == view.hand | view.lead:
                return defence  # Going out can never do worse than taking.
            weights = for_phase(view, defend_deep, defend_late, defend_ending)
            worth = defence_worth(view, defence, weights)
            if worth > best_worth:
                best, best_worth = defence, worth
    return best


@compilable
def expert_lead(view: View) -> Cards:
    """What `expert` would lead."""
    return lead_expertly(view, LEAD_DEEP, LEAD_LATE, LEAD_ENDING)


@compilable
def expert_defence(view: View) -> Cards:
    """How `expert` would defend."""
    return defend_expertly(view, DEFEND_DEEP, DEFEND_LATE, DEFEND_ENDING)


@compilable
def expert_worth(view: View, move: Cards) -> float:
    if not view.lead:
        return lead_worth(view, move, for_phase(view, LEAD_DEEP, LEAD_LATE, LEAD_ENDING))
    weights = for_phase(view, DEFEND_DEEP, DEFEND_LATE, DEFEND_ENDING)
    return defence_worth(view, move, weights) if move else 0.0


expert = Strategy(
    "Counts the cards, and weighs what each move spends, the pairs that it keeps and the chance "
    "of being beaten. Its weights were tuned for a deep stock, a late one and the ending.",
    lead=lead_expertly,
    defend=defend_expertly,
)
