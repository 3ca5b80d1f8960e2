"""What a beginner plays, which tips then change. Like the heuristics, it is in the public words.

`--bot` copies these functions, which is why they repeat some helpers of the engine.
"""

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.leads import legal_leads
from simulator.game.moves import cheapest, cheapest_cover, cost, playable
from simulator.game.view import View
from simulator.native.compiling import compilable, inlined


@inlined
def lead(view: View) -> Cards:
    move = cheapest(view, view.hand)
    return move


@inlined
def defend(view: View) -> Cards:
    move = cheapest_cover(view)
    return move


@inlined
def add(view: View) -> Cards:
    move = playable(view) & ~view.trumps if view.stock_size else playable(view)
    return move


@compilable
def as_many_as_fit(view: View, pool: Cards) -> Cards:
    """The cheapest of the cards, as far as the attack has room for them."""
    if pool & view.lead:  # It shows a trump, which takes no room.
        return pool
    added = NOTHING
    for _ in range(min(view.room, count(pool))):
        added |= cheapest(view, pool & ~added)
    return added


@compilable
def longest_lead(view: View, pool: Cards, most: int = 6) -> Cards:
    """Of the leads of up to `most` of these cards, the cheapest of the longest, or nothing."""
    best = cheapest(view, pool)
    if most > 1 and count(pool) > 1:
        for lead in legal_leads(view):
            if lead & ~pool == 0 and count(best) <= count(lead) <= most:
                is_better = count(lead) > count(best) or cost(view, lead) < cost(view, best)
                best = lead if is_better else best
    return best
