"""master with one habit changed: it never takes what it can beat."""

from durak import Cards, View, cheapest_cover, master_move


def lead(view: View) -> Cards:
    return master_move(view)


def defend(view: View) -> Cards:
    return master_move(view) or cheapest_cover(view)  # Taking is the empty set.


throw_in = pass_on = master_move
