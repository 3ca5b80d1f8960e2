"""Plays as master does, but plays each move of an ending out once, with master in both seats."""

from durak import View, deal_hidden, legal_moves, master_move, play_on


def decide(view: View) -> int:
    choice = master_move(view)
    if view.players_in > 2 or view.stock_size > 1:
        return choice
    least = loss_after(view, choice)
    for move in legal_moves(view):
        if least == 0:
            break
        loss = loss_after(view, move)
        if loss < least:
            choice, least = move, loss
    return choice


def loss_after(view: View, move: int) -> float:
    game = deal_hidden(view, 0)
    play_on(game, move)
    while not game.is_over:
        play_on(game, master_move(game))
    return game.loss_share(view.seat)


lead = defend = throw_in = pass_on = decide
