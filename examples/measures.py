"""Four measures. Try them with: durak run --measure examples/measures.py"""

from durak import (
    Cards,
    FinishedGame,
    View,
    highest,
    lowest,
    per_game,
    per_move,
    per_seat,
    same_rank,
)


@per_game
def epaulettes(game: FinishedGame) -> bool:
    """Games that end with an attack of sixes on the fool"""
    # With a deck of 52 they are twos.
    return game.end == "fool" and not game.last_attack & ~same_rank(lowest(game.deck))


@per_seat
def trump_ace(game: FinishedGame, seat: int) -> bool:
    """Dealt the ace of trumps"""
    return game.dealt(seat) & highest(game.trumps) != 0


@per_move
def beats_with_trump(view: View, move: Cards) -> bool | None:
    """Defences that use a trump"""
    if view.decision != "defend" or not move:
        return None
    return move & view.hand & view.trumps != 0


@per_game
def comeback(game: FinishedGame) -> bool | None:
    """Whoever holds most cards when the stock is gone wins"""
    for view, _ in game.moves():
        if view.stock_size == 0 and view.decision == "lead":
            sizes = [view.cards_held(seat) for seat in range(1, game.players + 1)]
            if sizes.count(max(sizes)) > 1:
                return None
            seat = sizes.index(max(sizes)) + 1
            return game.loss_share(seat) == 0 if view.teams else game.winner == seat
    return None
