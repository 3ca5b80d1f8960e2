"""Heuristics in defending: what to beat with, when to take, and when to beat after all."""

from simulator.game.cards import Cards, at_least, count, paired, same_rank
from simulator.game.moves import TAKE, can_beat, cheapest_cover, cover_from, playable
from simulator.game.state import DEFEND
from simulator.game.view import View
from strategies.tips.heuristic import RANKS, heuristic


@heuristic(DEFEND)
def beat_with_odd_cards(view: View, move: Cards, _: int) -> Cards:
    """Beat with plain cards that have no twin in your hand, if you can."""
    odd = view.hand & ~paired(view.hand) & ~view.trumps
    if can_beat(view, odd, view.lead):
        move = cover_from(view, odd, view.lead)
    return move


@heuristic(DEFEND)
def beat_with_twins(view: View, move: Cards, _: int) -> Cards:
    """Beat with plain cards that have a twin in your hand, if you can."""
    twins = paired(view.hand) & ~view.trumps
    if can_beat(view, twins, view.lead):
        move = cover_from(view, twins, view.lead)
    return move


@heuristic(DEFEND)
def trump_rather_than_break_a_pair(view: View, move: Cards, _: int) -> Cards:
    """Beat with cards that have no twin in your hand if you can, even if it takes a trump."""
    odd = view.hand & ~paired(view.hand)
    if move & paired(view.hand) and can_beat(view, odd, view.lead):
        move = cover_from(view, odd, view.lead)
    return move


@heuristic(DEFEND)
def beat_with_a_plain_rank_on_the_table(view: View, move: Cards, _: int) -> Cards:
    """Beat with a plain card whose rank is already on the table, if you can."""
    matching = playable(view) & ~view.trumps
    if can_beat(view, matching, view.lead):
        move = cover_from(view, matching, view.lead)
    return move


@heuristic(DEFEND)
def beat_with_a_rank_on_the_table(view: View, move: Cards, _: int) -> Cards:
    """Beat with a rank that is already on the table if you can, even if it takes a trump."""
    if can_beat(view, playable(view), view.lead):
        move = cover_from(view, playable(view), view.lead)
    return move


@heuristic(DEFEND)
def take_rather_than_trump(view: View, move: Cards, _: int) -> Cards:
    """Take rather than spend a trump."""
    if move & view.hand & view.trumps:
        move = cover_from(view, view.hand & ~view.trumps, view.lead)
    return move


@heuristic(DEFEND, RANKS)
def take_rather_than_trump_high(view: View, move: Cards, rank: int) -> Cards:
    """Take rather than spend a trump of {rank} or higher."""
    kept = view.hand & view.trumps & at_least(rank)
    if move & kept:
        move = cover_from(view, view.hand & ~kept, view.lead)
    return move


@heuristic(DEFEND, (2, 3))
def take_rather_than_trump_often(view: View, move: Cards, number: int) -> Cards:
    """If the defence that you had in mind would make {number} or more trumps spent in this bout,
    take instead."""
    if count((move & view.hand | view.covers) & view.trumps) >= number:
        move = TAKE
    return move


@heuristic(DEFEND, (1, 2, 3))
def take_to_keep_some_trumps(view: View, move: Cards, number: int) -> Cards:
    """If you were about to spend a trump and keep fewer than {number}, take instead."""
    trumps = view.hand & view.trumps
    if move & trumps and count(trumps & ~move) < number:
        move = TAKE
    return move


@heuristic(DEFEND, (1, 2, 3))
def take_a_small_attack_rather_than_trump(view: View, move: Cards, number: int) -> Cards:
    """If you were about to spend a trump on an attack of no more than {number} cards, take
    instead."""
    if move & view.hand & view.trumps and count(view.lead | view.beaten) <= number:
        move = TAKE
    return move


@heuristic(DEFEND, RANKS)
def take_rather_than_beat_high(view: View, move: Cards, rank: int) -> Cards:
    """Take rather than spend any card of {rank} or higher."""
    if move & view.hand & at_least(rank):
        move = cover_from(view, view.hand & ~at_least(rank), view.lead)
    return move


@heuristic(DEFEND)
def take_rather_than_break_a_pair(view: View, move: Cards, _: int) -> Cards:
    """Take rather than beat with a card that has a twin in your hand, and spend no extra trump to
    avoid that."""
    if move & paired(view.hand):
        move = cover_from(view, view.hand & ~paired(view.hand) & (move | ~view.trumps), view.lead)
    return move


@heuristic(DEFEND)
def take_a_twin(view: View, move: Cards, _: int) -> Cards:
    """Take a single card that makes a pair with one of yours."""
    if count(view.lead | view.beaten) == 1 and view.hand & same_rank(view.lead):
        move = TAKE
    return move


@heuristic(DEFEND, RANKS)
def take_a_high_twin(view: View, move: Cards, rank: int) -> Cards:
    """Take an attack with a card of {rank} or higher that makes a pair with one of yours."""
    if view.hand & same_rank(view.lead | view.beaten) & at_least(rank):
        move = TAKE
    return move


@heuristic(DEFEND)
def take_a_pair(view: View, move: Cards, _: int) -> Cards:
    """Take an attack that has a pair in it."""
    if paired(view.lead | view.beaten):
        move = TAKE
    return move


@heuristic(DEFEND, RANKS)
def take_high_cards(view: View, move: Cards, rank: int) -> Cards:
    """Take an attack whose cards are all {rank} or higher."""
    if (view.lead | view.beaten) & ~at_least(rank) == 0:
        move = TAKE
    return move


@heuristic(DEFEND, RANKS)
def take_any_high_card(view: View, move: Cards, rank: int) -> Cards:
    """Take an attack that has a card of {rank} or higher in it."""
    if (view.lead | view.beaten) & at_least(rank):
        move = TAKE
    return move


@heuristic(DEFEND)
def take_a_trump(view: View, move: Cards, _: int) -> Cards:
    """Take an attack that has a trump in it."""
    if (view.lead | view.beaten) & view.trumps:
        move = TAKE
    return move


@heuristic(DEFEND, range(5, 11))
def take_with_a_short_hand(view: View, move: Cards, number: int) -> Cards:
    """Take whatever is led, if you hold no more than {number} cards."""
    if count(view.hand) <= number and not view.beaten:
        move = TAKE
    return move


@heuristic(DEFEND, (7, 8, 9, 10, 12, 14))
def beat_with_a_long_hand(view: View, move: Cards, number: int) -> Cards:
    """Never take by choice if you hold {number} cards or more."""
    if count(view.hand) >= number:
        move = move or cheapest_cover(view)
    return move


@heuristic(DEFEND, (2, 3, 4, 5))
def beat_a_large_attack(view: View, move: Cards, number: int) -> Cards:
    """Never take an attack of {number} cards or more by choice."""
    if count(view.lead | view.beaten) >= number:
        move = move or cheapest_cover(view)
    return move


@heuristic(DEFEND, RANKS[:-2])
def beat_low_cards(view: View, move: Cards, rank: int) -> Cards:
    """Never take an attack by choice if it has a plain card of {rank} or lower."""
    if (view.lead | view.beaten) & ~view.trumps & ~at_least(rank + 1):
        move = move or cheapest_cover(view)
    return move


@heuristic(DEFEND, (2, 3, 4))
def beat_with_trumps_to_spare(view: View, move: Cards, number: int) -> Cards:
    """Never take by choice if you hold {number} trumps or more."""
    if count(view.hand & view.trumps) >= number:
        move = move or cheapest_cover(view)
    return move
