"""`master` with one habit taken away at a time. A simple player's way stands in for it."""

from collections.abc import Callable

from durak import (
    TAKE,
    Cards,
    Strategy,
    View,
    cheapest,
    cheapest_cover,
    count,
    lead_pairs,
    master_move,
)

Decision = Callable[[View], Cards]


def like_master(
    about: str, lead: Decision = master_move, defend: Decision = master_move
) -> Strategy:
    return Strategy(about, lead, defend, master_move, master_move)


def never_take_by_choice(view: View) -> Cards:
    return master_move(view) or cheapest_cover(view)


def cover_cheaply(view: View) -> Cards:
    return cheapest_cover(view) if master_move(view) else TAKE


def lead_one_card(view: View) -> Cards:
    lead = master_move(view)
    return lead if count(lead) == 1 or not view.stock_size else cheapest(view, lead)


def lead_cheap_pairs(view: View) -> Cards:
    return lead_pairs(view) if view.stock_size else master_move(view)


def lead_the_ending_simply(view: View) -> Cards:
    return master_move(view) if view.stock_size else lead_pairs(view)


beats_when_it_can = like_master("It never takes what it can beat.", defend=never_take_by_choice)
covers_cheaply = like_master("It beats with the cheapest cover.", defend=cover_cheaply)
leads_singles = like_master("It leads single cards while the stock lasts.", lead=lead_one_card)
leads_like_pairs = like_master(
    "It leads as pairs does while the stock lasts.", lead=lead_cheap_pairs
)
ends_like_pairs = like_master(
    "It leads as pairs does once the stock is gone.", lead=lead_the_ending_simply
)
throws_in_like_pairs = Strategy("It throws in as pairs does.", master_move, master_move)
