"""The last moves of a game, for outside programs. The quick loop of straight bouts notes none."""

from typing import NamedTuple

from simulator.game.cards import ALL_CARDS, Cards
from simulator.game.state import DEFEND, RECENT_MOVES, GameState
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import inlined

_SEAT, _PHASE = FULL_DECK_SIZE, FULL_DECK_SIZE + 4  # Where they lie in a word, above the cards.


class Move(NamedTuple):
    seat: int
    phase: int
    cards: Cards


@inlined
def note_move(game: GameState, cards: Cards) -> None:
    word = cards | int(game.turn) << _SEAT | int(game.phase) << _PHASE
    game.recent_moves[game.moves_made & (RECENT_MOVES - 1)] = word
    game.moves_made += 1


def moves_since_last_turn(game: GameState) -> list[Move]:
    """Without declines: only a player who could add a card is asked, so they give cards away."""
    moves = []
    for number in range(int(game.moves_made))[::-1][:RECENT_MOVES]:
        word = int(game.recent_moves[number % RECENT_MOVES])
        move = Move(word >> _SEAT & 15, word >> _PHASE, word & ALL_CARDS)
        if move.seat == game.turn:
            break
        if move.cards or move.phase == DEFEND:
            moves.append(move)
    return moves[::-1]
