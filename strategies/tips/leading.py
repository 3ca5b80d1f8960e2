"""Heuristics in leading."""

from simulator.game.cards import (
    Cards,
    at_least,
    count,
    each,
    highest,
    lowest,
    paired,
    same_rank,
    same_suit,
)
from simulator.game.leads import legal_leads
from simulator.game.moves import can_lead, cheapest, cost
from simulator.game.state import LEAD
from simulator.game.view import View
from strategies.tips.heuristic import RANKS, heuristic
from strategies.tips.usual import longest_lead


@heuristic(LEAD)
def lead_from_the_longest_suit(view: View, move: Cards, _: int) -> Cards:
    """Lead the lowest card of your longest plain suit."""
    for card in each(view.hand & ~view.trumps):
        if count(view.hand & same_suit(card)) > count(view.hand & same_suit(move)):
            move = card
    return move


@heuristic(LEAD)
def lead_from_the_shortest_suit(view: View, move: Cards, _: int) -> Cards:
    """Lead the lowest card of your shortest plain suit."""
    for card in each(view.hand & ~view.trumps):
        if count(view.hand & same_suit(card)) < count(view.hand & same_suit(move)):
            move = card
    return move


@heuristic(LEAD, RANKS)
def lead_an_odd_card(view: View, move: Cards, rank: int) -> Cards:
    """When you lead one card, choose your lowest plain one that has no twin in your hand, if it is
    no higher than {rank}."""
    odd = view.hand & ~paired(view.hand) & ~view.trumps & ~at_least(rank + 1)
    move = lowest(odd) or move
    return move


@heuristic(LEAD, (1, 2, 3, 5))
def lead_high_at_a_short_hand(view: View, move: Cards, number: int) -> Cards:
    """When you lead one card at a hand of {number} or fewer, choose your highest plain one."""
    if view.cards_held(view.defender) <= number:
        move = highest(view.hand & ~view.trumps) or move
    return move


@heuristic(LEAD, RANKS)
def open_with_a_twin(view: View, move: Cards, rank: int) -> Cards:
    """Lead one card of your lowest plain pair, if it is no higher than {rank}."""
    move = lowest(paired(view.hand & ~view.trumps) & ~at_least(rank + 1)) or move
    return move


@heuristic(LEAD)
def lead_the_lowest_rank_together(view: View, move: Cards, _: int) -> Cards:
    """Lead the plain twins of your cheapest card along with it."""
    twins = view.hand & ~view.trumps & same_rank(cheapest(view, view.hand))
    if count(longest_lead(view, twins)) > 1:
        move = longest_lead(view, twins)
    return move


@heuristic(LEAD, RANKS)
def lead_the_lowest_pair(view: View, move: Cards, rank: int) -> Cards:
    """Lead your lowest plain pair or set, if it is no higher than {rank}."""
    pairs = paired(view.hand & ~view.trumps) & ~at_least(rank + 1)
    longest = longest_lead(view, pairs & same_rank(lowest(pairs)))
    move = longest if count(longest) > 1 else move
    return move


@heuristic(LEAD, RANKS)
def lead_many_low_cards(view: View, move: Cards, rank: int) -> Cards:
    """Lead as many plain cards as you can, but none higher than {rank}."""
    longest = longest_lead(view, view.hand & ~view.trumps & ~at_least(rank + 1))
    if count(longest) > 1 or move & at_least(rank + 1):
        move = longest or cheapest(view, view.hand)
    return move


@heuristic(LEAD, RANKS[:-1])
def lead_many_with_low_trumps(view: View, move: Cards, rank: int) -> Cards:
    """Lead as many cards as you can, but no trump higher than {rank}."""
    longest = longest_lead(view, view.hand & ~(view.trumps & at_least(rank + 1)))
    is_dear = move & view.trumps & at_least(rank + 1)
    move = longest if count(longest) > count(move) or (is_dear and longest) else move
    return move


@heuristic(LEAD)
def lead_many_with_trumps(view: View, move: Cards, _: int) -> Cards:
    """Lead as many cards as you can, trumps and all."""
    longest = longest_lead(view, view.hand)
    move = longest if count(longest) > count(move) else move
    return move


@heuristic(LEAD, RANKS)
def keep_high_cards_out_of_leads(view: View, move: Cards, rank: int) -> Cards:
    """Rather than lead a card of {rank} or higher, lead lower plain ones, if you hold any."""
    if move & at_least(rank):
        move = longest_lead(view, view.hand & ~view.trumps & ~at_least(rank), count(move)) or move
    return move


@heuristic(LEAD, RANKS)
def keep_high_pairs_out_of_leads(view: View, move: Cards, rank: int) -> Cards:
    """Rather than lead from a pair of {rank} or higher, lead other plain cards, if you hold any."""
    kept = paired(view.hand) & at_least(rank)
    if move & kept:
        move = longest_lead(view, view.hand & ~view.trumps & ~kept, count(move)) or move
    return move


@heuristic(LEAD, (3, 4, 5))
def save_short_leads(view: View, move: Cards, number: int) -> Cards:
    """If you were about to lead fewer than {number} cards, lead instead your lowest plain card that
    has no twin in your hand."""
    if count(move) < number:
        move = lowest(view.hand & ~paired(view.hand) & ~view.trumps) or move
    return move


@heuristic(LEAD, (6, 7, 8, 10))
def lead_singly_at_a_long_hand(view: View, move: Cards, number: int) -> Cards:
    """At a hand of {number} cards or more, lead only your cheapest card."""
    if view.cards_held(view.defender) >= number:
        move = cheapest(view, view.hand)
    return move


@heuristic(LEAD)
def lead_an_odd_spare(view: View, move: Cards, _: int) -> Cards:
    """If you were about to lead a pair with a spare card, use as the spare your lowest plain card
    that has no twin."""
    pairs, odd = paired(move), lowest(view.hand & ~paired(view.hand) & ~view.trumps)
    if pairs and odd and count(move & ~pairs) == 1:
        move = pairs | odd
    return move


@heuristic(LEAD)
def lead_a_high_spare(view: View, move: Cards, _: int) -> Cards:
    """If you were about to lead a pair with a spare card, use as the spare your highest plain card
    that has no twin."""
    pairs, odd = paired(move), highest(view.hand & ~paired(view.hand) & ~view.trumps)
    if pairs and odd and count(move & ~pairs) == 1:
        move = pairs | odd
    return move


@heuristic(LEAD)
def keep_the_worst_card_for_last(view: View, move: Cards, _: int) -> Cards:
    """If you can lead all your cards but the cheapest, do."""
    rest = view.hand & ~cheapest(view, view.hand)
    if rest and can_lead(view, rest):
        move = rest
    return move


@heuristic(LEAD)
def go_out_in_two_leads(view: View, move: Cards, _: int) -> Cards:
    """If your hand splits into two leads, start with the dearest lead that leaves just one more."""
    dearest = 0
    for lead in legal_leads(view):
        if lead != view.hand and can_lead(view, view.hand & ~lead) and cost(view, lead) > dearest:
            move, dearest = lead, cost(view, lead)
    return move


@heuristic(LEAD)
def lead_the_whole_hand(view: View, move: Cards, _: int) -> Cards:
    """If you may lead your whole hand, do."""
    if can_lead(view, view.hand):
        move = view.hand
    return move
