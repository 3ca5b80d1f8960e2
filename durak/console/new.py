"""A file to start from, with a strategy or with measures."""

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

MEASURES = '''\
"""My own questions about Durak."""

# A measure returns True or False for a rate, a number from -1000 to 1000 for a mean,
# or None to leave a case out. The first line of its docstring is its label.
# A set of cards is one value: a | b joins two sets, a & b is what they share,
# a & ~b is a without b, and an empty set is false.
from durak import ACE, Cards, FinishedGame, View
from durak import at_least, count, per_game, per_move, per_seat


# The game also has its trumps, bouts, first_leader, winner, last_attack and moves().
@per_game
def fools_cards(game: FinishedGame) -> int | None:
    """Cards that the fool is left with"""
    if not game.fool:  # A draw, a stall or a game in teams has no one fool.
        return None
    return count(game.hand(game.fool))


# Results can be split by a measure of a seat: add --by aces.
@per_seat
def aces(game: FinishedGame, seat: int) -> int:
    """Aces in the opening hand"""
    return count(game.dealt(seat) & at_least(ACE))


# The view is what the player saw as he chose this move.
@per_move
def leads_a_trump(view: View, move: Cards) -> bool | None:
    """Leads with a trump in them"""
    if view.decision != "lead":
        return None
    return move & view.trumps != 0
'''


def write_starter(file: str, has_measures: bool) -> str:
    """Returns what to do next."""
    if not file.lower().endswith(".py"):
        raise InputError(f"The file must end in .py, as in mine.py, unlike {quoted(file)}.")
    path, is_begun = Path(file).expanduser(), False
    try:
        with path.open("x", encoding="utf-8") as starter:
            is_begun = True
            starter.write(MEASURES if has_measures else STARTER)
    except OSError as error:
        if is_begun:
            path.unlink()
            raise DurakError(f"Cannot write {file}: {error.strerror}.") from None
        raise InputError(f"Cannot write {file}: {error.strerror}. Choose another name.") from None
    name = as_argument(file)
    first, second = command_text("check", name), command_text("duel", name, "pairs")
    if has_measures:
        first, second = (command_text(each, "--measure", name) for each in ("run", "compare"))
    return printable(f"Wrote {file}. Edit it, then try:\n  {first}\n  {second}\n")
