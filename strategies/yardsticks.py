from simulator.game.cards import Cards
from simulator.game.moves import can_lead, cheapest, cheapest_pair
from simulator.game.view import View
from simulator.native.compiling import inlined
from simulator.native.primitives import either

@inlined
def lead_lowest(view: View) -> Cards:
    return cheapest(view, view.hand)

@inlined
def lead_pairs(view: View) -> Cards:
    plain = view.hand & ~view.trumps
    pool = either((view.stock_size > 0) & (plain != 0), plain, view.hand)
    first = cheapest_pair(view, pool)
    if first:
        second = cheapest_pair(view, pool & ~first)
        if second:
            both = first | second
            spreader = cheapest(view, pool & ~both)
            if can_lead(view, both | spreader):
                return both | spreader
            if can_lead(view, both):
                return both
        spreader = cheapest(view, pool & ~first)
        if can_lead(view, first | spreader):
            return first | spreader
        if can_lead(view, first):
            return first
    return cheapest(view, view.hand)
