"""A strategy file to start from."""

import shlex
from pathlib import Path

from simulator.errors import InputError, quoted

STARTER = '''\
"""Leads cheap pairs, and saves its high trumps while the stock is deep."""

# The line above is how reports describe this strategy.
# A set of cards is one value: a | b joins two sets, a & b is what they share,
# a & ~b is a without b, and an empty set is false.
from durak import TAKE, Cards, View, at_least, can_lead, cheapest, cheapest_cover, cheapest_pair


def lead(view: View) -> Cards:
    """Return the cards to lay. The view has your hand, the trumps, the discards and more."""
    plain = view.hand & ~view.trumps
    pair = cheapest_pair(view, plain)
    spare = cheapest(view, plain & ~pair)
    # House rules and short hands forbid some leads, so ask first.
    if pair and can_lead(view, pair | spare):
        return pair | spare
    return cheapest(view, view.hand)


# Arguments after the view are parameters. Set one with FILE.py:deep_stock=4, or let durak tune.
def defend(view: View, deep_stock: int = 8, high: int = 11) -> Cards:
    """Return the cards that you beat together with their covers, or TAKE."""
    cover = cheapest_cover(view)  # It is TAKE if the lead cannot be beaten.
    spends_high_trump = cover & view.hand & view.trumps & at_least(high)
    if spends_high_trump and view.stock_size > deep_stock:
        return TAKE
    return cover
'''


def write_starter(file: str) -> str:
    """Returns what to do next."""
    if not file.lower().endswith(".py"):
        raise InputError(f"A strategy file ends in .py, as in mine.py, unlike {quoted(file)}.")
    try:
        with Path(file).expanduser().open("x", encoding="utf-8") as starter:
            starter.write(STARTER)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}. Choose another name.") from None
    name = shlex.quote(file)
    return f"Wrote {file}. Edit it, then try:\n  durak check {name}\n  durak duel {name} pairs\n"
