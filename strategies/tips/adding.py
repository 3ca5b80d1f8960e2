"""Heuristics in throwing in and passing on. The move is then cut down to what fits."""

from simulator.game.cards import NOTHING, Cards, at_least, count, paired
from simulator.game.moves import can_beat, cheapest, playable, show_trump
from simulator.game.state import PASS_ON, THROW_IN
from simulator.game.view import View
from strategies.tips.heuristic import RANKS, heuristic


@heuristic(THROW_IN, RANKS)
def throw_in_low_trumps(view: View, move: Cards, rank: int) -> Cards:
    """Throw in trumps too, up to {rank}."""
    move |= playable(view) & view.trumps & ~at_least(rank + 1)
    return move


@heuristic(THROW_IN, RANKS)
def throw_in_trumps_to_force_a_take(view: View, move: Cards, rank: int) -> Cards:
    """If the defender has beaten three cards or more and is not taking, and you were about to throw
    in nothing, add a trump up to {rank}."""
    if count(view.beaten) >= 3 and not view.taking and not move:
        move = cheapest(view, playable(view) & ~at_least(rank + 1))
    return move


@heuristic(THROW_IN, RANKS)
def throw_in_no_high_cards(view: View, move: Cards, rank: int) -> Cards:
    """Throw in no card of {rank} or higher."""
    move &= ~at_least(rank)
    return move


@heuristic(THROW_IN, RANKS)
def give_a_taker_no_high_cards(view: View, move: Cards, rank: int) -> Cards:
    """Give no card of {rank} or higher to a defender who is taking."""
    if view.taking:
        move &= ~at_least(rank)
    return move


@heuristic(THROW_IN, RANKS)
def throw_no_high_cards_at_a_defence(view: View, move: Cards, rank: int) -> Cards:
    """Throw in no card of {rank} or higher unless the defender is taking."""
    if not view.taking:
        move &= ~at_least(rank)
    return move


@heuristic(THROW_IN, RANKS)
def throw_in_no_high_pairs(view: View, move: Cards, rank: int) -> Cards:
    """Don't throw in from a pair of {rank} or higher."""
    move &= ~(paired(view.hand) & at_least(rank))
    return move


@heuristic(THROW_IN)
def throw_in_no_trumps(view: View, move: Cards, _: int) -> Cards:
    """Throw in no trump while you keep back any plain card."""
    if view.hand & ~view.trumps & ~move:
        move &= ~view.trumps
    return move


@heuristic(THROW_IN)
def give_a_taker_no_trumps(view: View, move: Cards, _: int) -> Cards:
    """Give no trump to a defender who is taking, unless it empties your hand."""
    if view.taking and (move != view.hand or count(move) > view.room):
        move &= ~view.trumps
    return move


@heuristic(THROW_IN, (2, 3, 4))
def keep_a_short_hand_from_going_out(view: View, move: Cards, number: int) -> Cards:
    """Throw nothing at a defender who has beaten it all and holds fewer than {number} cards, unless
    it empties your hand."""
    empties_the_hand = move == view.hand and count(move) <= view.room
    if not view.taking and view.cards_held(view.defender) < number and not empties_the_hand:
        move = NOTHING
    return move


@heuristic(THROW_IN)
def throw_in_one_at_a_time(view: View, move: Cards, _: int) -> Cards:
    """Throw in one card at a time, cheapest first, until the defender takes."""
    if not view.taking:
        move = cheapest(view, move)
    return move


@heuristic(PASS_ON, RANKS)
def pass_on_with_low_trumps(view: View, move: Cards, rank: int) -> Cards:
    """Pass an attack on with a trump up to {rank}, if you have no other card for it."""
    move = move or playable(view) & ~at_least(rank + 1)
    return move


@heuristic(PASS_ON)
def pass_on_with_a_trump_at_need(view: View, move: Cards, _: int) -> Cards:
    """Pass an attack on with a trump, if you have no other card for it and could not beat it with
    plain cards."""
    if not can_beat(view, view.hand & ~view.trumps, view.lead):
        move = move or playable(view)
    return move


@heuristic(PASS_ON)
def pass_on_with_one_card(view: View, move: Cards, _: int) -> Cards:
    """Pass an attack on with one card only, and keep any other of its rank."""
    move = cheapest(view, move)
    return move


@heuristic(PASS_ON, RANKS)
def pass_on_no_high_cards(view: View, move: Cards, rank: int) -> Cards:
    """Don't pass on an attack of {rank} or higher."""
    move &= ~at_least(rank)
    return move


@heuristic(PASS_ON)
def beat_rather_than_pass_on(view: View, move: Cards, _: int) -> Cards:
    """Don't pass on an attack that you can beat with plain cards."""
    if can_beat(view, view.hand & ~view.trumps, view.lead):
        move = NOTHING
    return move


@heuristic(PASS_ON)
def pass_on_with_no_trumps(view: View, move: Cards, _: int) -> Cards:
    """Don't pass on with a trump, unless it empties your hand."""
    if move != view.hand or count(move) > view.room:
        move &= ~view.trumps
    return move


@heuristic(PASS_ON, applies_under=lambda rules: rules.may_show)
def pass_on_by_showing(view: View, move: Cards, _: int) -> Cards:
    """Pass an attack on by showing a trump, whenever you may."""
    move = show_trump(view) or move
    return move
