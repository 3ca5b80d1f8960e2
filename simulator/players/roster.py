"""The players at one setting, in the form in which compiled code seats and calls them."""

from collections.abc import Container, Sequence
from typing import Annotated

import numpy as np

from simulator.game.cards import Cards
from simulator.game.setting import Setting
from simulator.game.state import GAME_OVER, GameState
from simulator.game.view import view_of
from simulator.native.closures import call_closure
from simulator.native.compiling import inlined
from simulator.native.records import Array, Record
from simulator.players.player import Player


class Addresses(Record):
    """Where one player's code and data are."""

    closures: Annotated[Array, np.int64, GAME_OVER + 1]
    player_data: int


class Roster:
    """Keeps some players' code and data alive, so that their `addresses` hold while it does."""

    def __init__(
        self, players: Sequence[Player], setting: Setting, seated: Container[int] | None = None
    ) -> None:
        """`seated` numbers the players who will sit here, if not all of them will."""
        self.addresses, self._owners = Addresses.array(len(players)), list[object]()
        for number, (player, addresses) in enumerate(zip(players, self.addresses, strict=True)):
            if seated is None or number in seated:
                decisions, data = player.decisions(setting.rules), player.data_for(setting)
                closures = [each.address for each in decisions.closures]
                addresses.closures[: len(closures)] = closures
                addresses.closures[GAME_OVER] = (
                    decisions.at_the_end.address if decisions.at_the_end else 0
                )
                addresses.player_data = 0 if data is None else data.ctypes.data
                self._owners += [decisions, data]


@inlined
def seat_player(game: GameState, seat: int, player: int, addresses: Addresses) -> None:
    game.lineup[seat], game.player_data[seat] = player, addresses.player_data
    for phase in range(GAME_OVER + 1):
        game.closures[phase, seat] = addresses.closures[phase]


@inlined
def ask_player(game: GameState) -> Cards:
    """The move of the seat whose turn it is."""
    return call_closure(game.closures[game.phase, game.turn], view_of(game))


@inlined
def tell_the_end(game: GameState) -> None:
    for seat in range(1, game.setup.players + 1):
        if game.closures[GAME_OVER, seat]:
            call_closure(game.closures[GAME_OVER, seat], view_of(game))
