"""Single steps of a game, for Python. An address is far quicker to pass than a record."""

from typing import Any, cast

from numba import typeof

from simulator.game.cards import Cards
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.legality import is_legal_move
from simulator.game.move_lists import every_move
from simulator.game.positions import play_move
from simulator.game.state import UNFINISHED, GameState
from simulator.game.view import view_of
from simulator.native.compiling import kernel
from simulator.native.facade import record_pointer
from simulator.native.records import Array
from simulator.players.roster import ask_player, tell_the_end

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


@kernel
def start_game(game: GameState, seed: int, deal: int) -> None:
    shuffle(game, seed, deal)
    deal_hands(game)


@kernel
def take_turn(game: GameState) -> Cards:
    """Ask the player to move for a decision, and play it."""
    move = ask_player(game)
    play_move(game, move)
    if game.end != UNFINISHED:
        tell_the_end(game)
    return move


def compile_turns() -> None:
    record, word = typeof(GameState.blank()), typeof(0)
    cast(Any, start_game).compile((record, word, word))
    cast(Any, take_turn).compile((record,))
