"""Sheds cheap cards, best of all those that the defender is not known to be able to beat."""

from durak import NOTHING, Cards, View, can_beat, cost, count, legal_leads


def worth(view: View, cards: Cards, per_card: float, caution: float) -> float:
    is_answered = can_beat(view, view.known(view.defender), cards)
    return per_card * count(cards) - cost(view, cards) - caution * is_answered


def lead(view: View, per_card: float = 14.0, caution: float = 3.0) -> Cards:
    if view.stock_size == 0:
        per_card *= 2  # Nothing more will come, so every card gone is a step nearer the exit.
    best, best_worth = NOTHING, -1000.0
    for cards in legal_leads(view):
        if worth(view, cards, per_card, caution) > best_worth:
            best, best_worth = cards, worth(view, cards, per_card, caution)
    return best
