"""Styles of play that are met at real tables."""

from typing import Annotated

from simulator.game.cards import ACE, NOTHING, Cards, at_least, count, each, paired, same_rank
from simulator.game.leads import fold_leads
from simulator.game.moves import (
    TAKE,
    can_beat,
    cheapest,
    cheapest_cover,
    cheapest_that_fit,
    cost,
    cover_from,
    playable,
)
from simulator.game.view import View
from simulator.native.compiling import compilable, inlined
from simulator.native.primitives import select
from simulator.players.strategy import Between, BuiltIn, cheap_cards
from strategies.builtin.yardsticks import lead_pairs

Rank = Annotated[int, Between(2, ACE + 1)]
StockSize = Annotated[int, Between(0, 52)]
Best = tuple[Cards, int]  # The first lead of the greatest worth so far, and that worth.


@inlined
def _better(best: Best, lead: Cards, worth: int) -> Best:
    return select(worth > best[1], lead, best[0]), max(worth, best[1])


@inlined
def _most_cards(view: View, _nothing: int, best: Best, stem: Cards, lasts: Cards) -> Best:
    lead = stem | cheapest(view, lasts)
    return _better(best, lead, select(lasts, 1000 * count(lead) - cost(view, lead), 0))


@compilable
def lead_most_cards(view: View) -> Cards:
    return fold_leads(view, view.hand, _most_cards, 0, (NOTHING, 0))[0]


@compilable
def add_most_cards(view: View) -> Cards:
    return cheapest_that_fit(view, playable(view))


shedder = BuiltIn(
    "Gets rid of as many cards as it can with every lead, throw-in and pass, trumps and all.",
    lead=lead_most_cards,
    throw_in=add_most_cards,
    pass_on=add_most_cards,
    gist="gets rid of as many cards as it can",
    colour="#7E62C9",
    marker="<",
)


@compilable
def defend_without_trumps(view: View, keep_from: Rank = 6, until_stock: StockSize = 4) -> Cards:
    cover = cheapest_cover(view)
    precious = view.hand & view.trumps & at_least(keep_from)
    return TAKE if view.stock_size > until_stock and cover & precious else cover


@compilable
def add_without_trumps(view: View, keep_from: Rank = 6) -> Cards:
    cards = cheap_cards(view)
    return cards if cards == view.hand else cards & ~(view.trumps & at_least(keep_from))


hoarder = BuiltIn(
    "Leads like pairs, but takes rather than spend a trump of rank keep_from or more, "
    "until the stock is down to until_stock cards. It adds such a trump to an attack only "
    "to go out.",
    lead=lead_pairs,
    defend=defend_without_trumps,
    throw_in=add_without_trumps,
    pass_on=add_without_trumps,
    gist="takes rather than spend a high trump",
    colour="#009E73",
    marker="D",
)


@compilable
def lead_around_pairs(view: View, keep_from: Rank = 11) -> Cards:
    lead = lead_pairs(view)
    kept = paired(view.hand) & at_least(keep_from)
    spare = view.hand & ~kept & ~view.trumps
    return cheapest(view, spare) if view.stock_size and lead & kept and spare else lead


@compilable
def defend_around_pairs(view: View, keep_from: Rank = 11) -> Cards:
    cover = cheapest_cover(view)
    loose = view.hand & ~(paired(view.hand) & at_least(keep_from)) & ~(view.trumps & ~cover)
    return cover_from(view, loose, view.lead) if can_beat(view, loose, view.lead) else cover


@compilable
def add_around_pairs(view: View, keep_from: Rank = 11) -> Cards:
    if not view.stock_size:
        return cheap_cards(view)
    kept = view.trumps | (paired(view.hand) & at_least(keep_from))
    return cheapest_that_fit(view, playable(view) & ~kept)


saver = BuiltIn(
    "Keeps its pairs of rank keep_from or more for the ending, and otherwise plays like pairs.",
    lead=lead_around_pairs,
    defend=defend_around_pairs,
    throw_in=add_around_pairs,
    pass_on=add_around_pairs,
    gist="keeps its high pairs for the ending",
    colour="#8C6D31",
    marker="X",
)


@inlined
def _may_hold(view: View, seat: int) -> Cards:
    known = view.known(seat)
    return known | view.unseen if view.cards_held(seat) > count(known) else known


@inlined
def _surest(view: View, possible: Cards, best: Best, stem: Cards, lasts: Cards) -> Best:
    for card in each(lasts):
        lead = stem | card
        worth = 2 * ACE * count(lead) - cost(view, lead)
        if worth + 2 * ACE > best[1]:
            is_sure = lead == view.hand or not can_beat(view, possible, lead)
            best = _better(best, lead, worth + 2 * ACE * is_sure)
    return best


@compilable
def lead_what_cannot_be_beaten(view: View, from_stock: StockSize = 2) -> Cards:
    if view.stock_size > from_stock:
        return lead_pairs(view)
    return fold_leads(view, view.hand, _surest, _may_hold(view, view.defender), (NOTHING, -1000))[0]


@compilable
def throw_in_what_cannot_be_beaten(view: View, from_stock: StockSize = 2) -> Cards:
    sure, possible = NOTHING, _may_hold(view, view.defender)
    if view.stock_size <= from_stock and not view.taking:
        for card in each(playable(view)):
            sure |= NOTHING if can_beat(view, possible, card) else card
    return cheapest(view, sure) or cheap_cards(view)


@compilable
def pass_on_unless_it_comes_back(view: View, from_stock: StockSize = 2) -> Cards:
    """Between two, a twin that the other is known to hold would return a larger attack."""
    cards = cheap_cards(view)
    is_counting = view.stock_size <= from_stock and view.players_in == 2
    comes_back = view.known(view.attacker) & same_rank(view.lead)
    if is_counting and comes_back and cards != view.hand and can_beat(view, view.hand, view.lead):
        return NOTHING
    return cards


counter = BuiltIn(
    "Plays like pairs while it counts the cards. Once the stock is down to from_stock cards, "
    "it looks for leads and throw-ins that the defender cannot beat, and avoids a pass that "
    "would come back.",
    lead=lead_what_cannot_be_beaten,
    throw_in=throw_in_what_cannot_be_beaten,
    pass_on=pass_on_unless_it_comes_back,
    gist="counts cards to find leads that cannot be beaten",
    colour="#D55E00",
    marker="^",
)
