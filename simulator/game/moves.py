"""The words in which strategies find and weigh their moves."""

from simulator.game.beating import beat_cheaply, beating, can_pair_off
from simulator.game.cards import (
    ACE,
    NOTHING,
    Cards,
    all_but_first,
    count,
    first_cards,
    lowest,
    lowest_group,
    rank_total,
)
from simulator.game.legality import has_legal_shape, is_legal_lead, playable_by, showing_move
from simulator.game.state import LEAD, PASS_ON
from simulator.game.view import View, game_behind
from simulator.native.compiling import inlined
from simulator.native.primitives import select

TAKE: Cards = NOTHING
"""The defence that beats nothing."""


@inlined
def cheapest(view: View, cards: Cards) -> Cards:
    """The first of the cards in cost order (plain before trumps, then by rank), or nothing."""
    plain = cards & ~view.trumps
    return lowest(select(plain, plain, cards))


@inlined
def cheapest_pair(view: View, cards: Cards) -> Cards:
    """The cheapest of the cards that has a twin among them, with its cheapest twin, or nothing."""
    twins = all_but_first(cards)
    if not twins:
        return NOTHING
    group = cards & lowest_group(twins)
    first = lowest(group & ~view.trumps)  # Of two cards of one rank, at most one is a trump.
    return first | cheapest(view, group ^ first)


@inlined
def cost(view: View, cards: Cards) -> int:
    """The sum of the cards' ranks, with a trump counted as its rank plus an ace."""
    return rank_total(cards) + ACE * count(cards & view.trumps)


@inlined
def beaters(view: View, card: Cards) -> Cards:
    """Every card of the deck that beats this one."""
    return view.deck & beating(game_behind(view), card)


@inlined
def cover_from(view: View, hand: Cards, lead: Cards) -> Cards:
    """The cheapest defence that these cards could make against this lead, or `TAKE`."""
    game, trumps = game_behind(view), view.trumps
    if count(lead) == 1:
        cover = cheapest(view, hand & beating(game, lead))
        return select(cover, cover | lead, TAKE)
    if view.partial_defence:
        left, unbeaten_trumps = beat_cheaply(game, hand, lead & trumps)
        left, unbeaten = beat_cheaply(game, left, lead & ~trumps)
        return (hand ^ left) | (lead ^ unbeaten ^ unbeaten_trumps)
    # When all must be beaten, the order of the lead's cards does not change the covers chosen.
    left, unbeaten = beat_cheaply(game, hand, lead)
    return select(unbeaten, TAKE, (hand ^ left) | lead)


@inlined
def cheapest_cover(view: View) -> Cards:
    """Your cheapest defence: the cards beaten together with those that beat them, or `TAKE`."""
    return cover_from(view, view.hand, view.lead)


@inlined
def can_beat(view: View, hand: Cards, lead: Cards) -> bool:
    """Whether these cards could beat the whole of this lead."""
    return can_pair_off(game_behind(view), hand, lead)


@inlined
def can_lead(view: View, cards: Cards) -> bool:
    """Whether you may lead these cards now."""
    game = game_behind(view)
    # Out of turn this would reveal what the attacker holds.
    return game.phase == LEAD and is_legal_lead(game, cards)


@inlined
def has_lead_shape(view: View, cards: Cards) -> bool:
    """Whether the rules allow a lead of this shape, whoever holds the cards."""
    return has_legal_shape(game_behind(view), cards)


@inlined
def playable(view: View) -> Cards:
    """Your cards whose ranks are on the table. You may add up to `view.room` of them."""
    game = game_behind(view)
    is_only_for_showing = game.setup.may_show and game.phase == PASS_ON and not view.room
    return NOTHING if is_only_for_showing else playable_by(game, view.seat)


@inlined
def show_trump(view: View) -> Cards:
    """The move that passes the attack on by showing a trump, or `NOTHING` if there is none."""
    game = game_behind(view)
    return showing_move(game) if game.phase == PASS_ON else NOTHING


@inlined
def cheapest_that_fit(view: View, cards: Cards) -> Cards:
    """As many of the cards as may be added to the attack, cheapest first."""
    if count(cards) <= view.room:
        return cards
    plain = first_cards(cards & ~view.trumps, view.room)
    return plain | first_cards(cards & view.trumps, view.room - count(plain))
