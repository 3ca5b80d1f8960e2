"""The built-in `pairs`, written out as a plug-in."""

from durak import Cards, View, can_lead, cheapest, cheapest_cover, cheapest_pair


def lead(view: View) -> Cards:
    plain = view.hand & ~view.trumps
    pool = plain if view.stock_size and plain else view.hand
    first = cheapest_pair(view, pool)
    if first:
        second = cheapest_pair(view, pool & ~first)
        if second:
            both = first | second
            with_spare = both | cheapest(view, pool & ~both)
            if can_lead(view, with_spare):
                return with_spare
            if can_lead(view, both):
                return both
        with_spare = first | cheapest(view, pool & ~first)
        if can_lead(view, with_spare):
            return with_spare
        if can_lead(view, first):
            return first
    return cheapest(view, view.hand)


def defend(view: View) -> Cards:
    return cheapest_cover(view)
