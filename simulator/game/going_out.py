"""Going out and the end of a game. Places and losses are decided here, or in teams.py."""

import numpy as np

from simulator.game.cards import NOTHING, count
from simulator.game.rules import code
from simulator.game.seats import left_of
from simulator.game.state import DRAW, FOOL, LOSS_UNIT, STALL, UNFINISHED, GameState
from simulator.native.compiling import inlined
from simulator.native.primitives import each, lowest_index, select

DEFENDER_LOSES = code("last_bout", "defender_loses")
NO_PASSING = code("passing", "none")


@inlined
def next_from_opener(game: GameState, seats: int) -> int:
    """The first of some seats in the order of the opener, those to his left, and the defender."""
    others = seats & ~(1 << game.defender)
    return select(others, left_of(game.opener - 1, others), game.defender)


@inlined
def seats_without_cards(game: GameState) -> int:
    """A bit for each seat that has no cards, but has yet to go out."""
    seats = 0
    for seat in range(1, game.setup.players + 1):
        seats |= (game.hands[seat] == NOTHING) << seat
    return seats & game.still_in


@inlined
def go_out(game: GameState, leaving: int) -> None:
    """After a refill, give a place to each of the seats that have no cards."""
    if leaving == game.still_in:
        if game.setup.last_bout != DEFENDER_LOSES:
            finish(game, DRAW)
            return
        leaving ^= 1 << game.defender
    while leaving:
        seat = next_from_opener(game, leaving)
        game.half_places[np.uint64(seat)] = 2 * (game.setup.players - count(game.still_in) + 1)
        game.still_in ^= 1 << seat
        leaving ^= 1 << seat
    if count(game.still_in) == 1:
        finish(game, FOOL)


@inlined
def stall_if_idle(game: GameState) -> None:
    """Two players can go round in circles only by passing."""
    if game.idle_bouts < game.setup.stall_limit:
        return
    if game.end == UNFINISHED and (count(game.still_in) > 2 or game.setup.passing != NO_PASSING):
        finish(game, STALL)


@inlined
def finish(game: GameState, end: int) -> None:
    """The players who are still in share the last places, and the loss."""
    game.end, losers = end, count(game.still_in)
    for seat in each(game.still_in):
        game.half_places[lowest_index(seat)] = 2 * game.setup.players - losers + 1
        game.losses[lowest_index(seat)] = LOSS_UNIT // losers


@inlined
def awaits_its_loss(game: GameState, seat: int) -> bool:
    """A player who is out has lost nothing, unless he has partners who play on."""
    return game.end == UNFINISHED and (game.still_in >> seat & 1 != 0 or game.setup.teams != 0)


@inlined
def next_dealer(game: GameState) -> int:
    """After a game with a fool: of the losers, the first who is left with the most cards."""
    dealer, most = 0, -1
    for seat in range(1, game.setup.players + 1):
        if game.losses[seat] and count(game.hands[seat]) > most:
            dealer, most = seat, count(game.hands[seat])
    return dealer
