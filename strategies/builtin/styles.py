"""Styles of play that are met at real tables."""

from typing import Annotated

from simulator.game.cards import ACE, NOTHING, Cards, at_least, count, paired
from simulator.game.leads import legal_leads
from simulator.game.moves import (
    TAKE,
    can_beat,
    cheapest,
    cheapest_cover,
    cost,
    cover_from,
)
from simulator.game.view import View
from simulator.native.compiling import compilable
from simulator.players.strategy import Between, BuiltIn
from strategies.builtin.yardsticks import lead_pairs

Rank = Annotated[int, Between(2, ACE + 1)]
StockSize = Annotated[int, Between(0, 52)]


@compilable
def lead_most_cards(view: View) -> Cards:
    best, best_worth = NOTHING, 0
    for lead in legal_leads(view):
        worth = 1000 * count(lead) - cost(view, lead)
        if worth > best_worth:
            best, best_worth = lead, worth
    return best


shedder = BuiltIn(
    "Gets rid of as many cards as it can with every lead, trumps and all.",
    lead=lead_most_cards,
    colour="#7E62C9",
    marker="<",
)


@compilable
def defend_without_trumps(view: View, keep_from: Rank = 6, until_stock: StockSize = 4) -> Cards:
    cover = cheapest_cover(view)
    precious = view.hand & view.trumps & at_least(keep_from)
    return TAKE if view.stock_size > until_stock and cover & precious else cover


hoarder = BuiltIn(
    "Leads like pairs, but takes rather than spend a trump of rank keep_from or more, "
    "until the stock is down to until_stock cards.",
    lead=lead_pairs,
    defend=defend_without_trumps,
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


saver = BuiltIn(
    "Keeps its pairs of rank keep_from or more for the ending, and otherwise plays like pairs.",
    lead=lead_around_pairs,
    defend=defend_around_pairs,
    colour="#8C6D31",
    marker="X",
)


@compilable
def lead_what_cannot_be_beaten(view: View, from_stock: StockSize = 2) -> Cards:
    if view.stock_size > from_stock:
        return lead_pairs(view)
    possible = view.known(view.defender)
    if view.cards_held(view.defender) > count(possible):
        possible |= view.unseen
    best, best_worth = NOTHING, -1000
    for lead in legal_leads(view):
        is_sure = lead == view.hand or not can_beat(view, possible, lead)
        worth = 2 * ACE * count(lead) - cost(view, lead) + 2 * ACE * is_sure
        if worth > best_worth:
            best, best_worth = lead, worth
    return best


counter = BuiltIn(
    "Plays like pairs while it counts the cards. Once the stock is down to from_stock cards, "
    "it looks for leads that the defender cannot beat.",
    lead=lead_what_cannot_be_beaten,
    colour="#D55E00",
    marker="^",
)
