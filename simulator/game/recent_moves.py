"""The last moves of a game, for outside programs. Loops that cannot seat one note none."""

from typing import NamedTuple

from simulator.game.cards import ALL_CARDS, Cards
from simulator.game.legality import shown_by
from simulator.game.state import GAME_OVER, RECENT_MOVES, GameState
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import inlined
from simulator.native.primitives import signed

_SEAT, _PHASE = FULL_DECK_SIZE, FULL_DECK_SIZE + 4  # Where they lie in a word, above the cards.
SHOWING = GAME_OVER + 1  # In place of a phase: a pass by showing a trump.


class Move(NamedTuple):
    seat: int
    phase: int
    cards: Cards  # For `SHOWING`, only the trump.

    @classmethod
    def of(cls, game: GameState, cards: Cards) -> "Move":
        """As it will be noted."""
        if trump := shown_by(int(game.phase), cards, int(game.lead)):
            return cls(int(game.turn), SHOWING, trump)
        return cls(int(game.turn), int(game.phase), cards)


@inlined
def note_move(game: GameState, cards: Cards) -> None:
    """Before the move is made."""
    trump = shown_by(signed(game.phase), cards, int(game.lead))
    word = trump | SHOWING << _PHASE if trump else cards | int(game.phase) << _PHASE
    game.recent_moves[game.moves_made & (RECENT_MOVES - 1)] = word | int(game.turn) << _SEAT
    game.moves_made += 1


def moves_from(game: GameState, first: int) -> list[Move]:
    """From the move with this number, counting from 0, as far as they are still noted."""
    numbers = range(first, int(game.moves_made))[-RECENT_MOVES:]
    words = (int(game.recent_moves[number % RECENT_MOVES]) for number in numbers)
    return [Move(word >> _SEAT & 15, word >> _PHASE, word & ALL_CARDS) for word in words]
