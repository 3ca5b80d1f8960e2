"""A strategy file to start from."""

from pathlib import Path

from reports.text.escaping import printable
from simulator.errors import DurakError, InputError, quoted
from simulator.shell import as_argument, command_text

STARTER = '''\
"""Leads as many pairs as it can, and saves its trumps while the stock is deep."""

# The line above is how reports describe this strategy.
# A set of cards is one value: a | b joins two sets, a & b is what they share,
# a & ~b is a without b, and an empty set is false.
from typing import Annotated

from durak import NOTHING, TAKE, Between, Cards, View
from durak import at_least, can_lead, cheapest, cheapest_cover, cheapest_pair
from durak import paired, playable, same_rank

# The values that a parameter may take. durak tune stays within them.
StockSize = Annotated[int, Between(0, 52)]
Rank = Annotated[int, Between(2, 15)]


def lead(view: View) -> Cards:
    """Return the cards to lay. The view has your hand, the trumps, the discards and more."""
    # Habit: keep your trumps while there are cards to draw, and then shed all that you can.
    cards = view.hand & ~view.trumps if view.stock_size else view.hand
    # Habit: lead as many pairs as you may, with a spare card if the rules allow one.
    pair = cheapest_pair(view, cards)
    for pairs in (pair | cheapest_pair(view, cards & ~pair), pair):
        for attack in (pairs | cheapest(view, cards & ~pairs), pairs):
            # House rules and short hands forbid some leads, so ask first.
            if pairs and can_lead(view, attack):
                return attack
    return cheapest(view, view.hand)


# Arguments after the view are parameters. Set one with FILE.py:deep_stock=4, or let durak tune.
def defend(view: View, deep_stock: StockSize = 8, high: Rank = 6) -> Cards:
    """Return the cards that you beat together with their covers, or TAKE."""
    cover = cheapest_cover(view)  # It is TAKE if the lead cannot be beaten.
    # Habit: while the stock is deep, take cards that make a pair in your hand.
    twin = same_rank(view.lead) & view.hand & ~paired(view.hand)
    # Habit: and take rather than spend a good trump.
    spends_trump = cover & view.hand & view.trumps & at_least(high)
    is_closed = view.throwing_in == "none"  # Or taking would bring more cards.
    if is_closed and view.stock_size > deep_stock and (twin or spends_trump):
        return TAKE
    return cover


# These two are asked only where the rules have them, as podkidnoy and perevodnoy do.
def throw_in(view: View) -> Cards:
    """Return up to view.room of your playable cards to add to the attack, or NOTHING."""
    return cheapest(view, playable(view) & ~view.trumps if view.stock_size else playable(view))


def pass_on(view: View) -> Cards:
    """Return cards of the lead's rank to pass the attack on, or NOTHING to defend."""
    twin = cheapest(view, playable(view))
    return NOTHING if twin & view.trumps and cheapest_cover(view) else twin
'''


def write_starter(file: str) -> str:
    """Returns what to do next."""
    if not file.lower().endswith(".py"):
        raise InputError(f"A strategy file ends in .py, as in mine.py, unlike {quoted(file)}.")
    path, is_begun = Path(file).expanduser(), False
    try:
        with path.open("x", encoding="utf-8") as starter:
            is_begun = True
            starter.write(STARTER)
    except OSError as error:
        if is_begun:
            path.unlink()
            raise DurakError(f"Cannot write {file}: {error.strerror}.") from None
        raise InputError(f"Cannot write {file}: {error.strerror}. Choose another name.") from None
    name = as_argument(file)
    check, duel = command_text("check", name), command_text("duel", name, "pairs")
    return printable(f"Wrote {file}. Edit it, then try:\n  {check}\n  {duel}\n")
