"""Single steps of a game, for Python. An address is far quicker to pass than a record."""

from simulator.game.cards import Cards
from simulator.game.legality import is_legal_move
from simulator.game.move_lists import every_move
from simulator.game.positions import play_move
from simulator.game.state import UNFINISHED, GameState
from simulator.game.view import view_of
from simulator.native.compiling import kernel
from simulator.native.facade import record_pointer
from simulator.native.records import Array

REFUSED, GOES_ON, ENDED = range(3)

_game_at = record_pointer(GameState)


@kernel
def step(address: int, move: Cards) -> int:
    game = _game_at(address)
    if not is_legal_move(game, move):
        return REFUSED
    play_move(game, move)
    return GOES_ON if game.end == UNFINISHED else ENDED


@kernel
def moves_at(address: int) -> Array:
    return every_move(view_of(_game_at(address)))
