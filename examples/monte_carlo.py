"""Plays each move out on made-up deals, with simple play in every seat, and takes the best."""

from durak import (
    Cards,
    View,
    cheapest,
    cheapest_cover,
    deal_hidden,
    lead_pairs,
    legal_moves,
    play_on,
    playable,
)


def simple_move(view: View) -> Cards:
    if view.decision == "lead":
        return lead_pairs(view)
    if view.decision == "defend":
        return cheapest_cover(view)
    return cheapest(view, playable(view) & ~view.trumps)


def losses_after(view: View, move: Cards, deals: int) -> float:
    losses = 0.0
    for number in range(deals):  # Every move meets the same deals.
        game = deal_hidden(view, number)
        play_on(game, move)
        while not game.is_over:
            play_on(game, simple_move(game))
        losses += game.loss_share(view.seat)
    return losses


def lead(view: View, deals: int = 30, from_stock: int = 6) -> Cards:
    best = simple_move(view)
    if view.stock_size > from_stock:  # A deep stock drowns a few deals in luck.
        return best
    least = losses_after(view, best, deals)
    for move in legal_moves(view)[:20]:
        losses = losses_after(view, move, deals)
        if losses < least:
            best, least = move, losses
    return best


defend = lead
