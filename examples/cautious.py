"""Leads like pairs, and takes rather than spend a high trump while the stock is deep."""

from durak import QUEEN, TAKE, Cards, View, at_least, cheapest_cover, lead_pairs


def lead(view: View) -> Cards:
    return lead_pairs(view)


def defend(view: View, deep_stock: int = 8, high: int = QUEEN) -> Cards:
    cover = cheapest_cover(view)
    if view.stock_size > deep_stock and cover & view.hand & view.trumps & at_least(high):
        return TAKE
    return cover
