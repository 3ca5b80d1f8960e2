"""The kernels that play whole deals and note how each game ended."""

from typing import Annotated

import numpy as np

from simulator.game.chance import SEATING, derive
from simulator.game.dealing import deal_hands, seat_player, shuffle
from simulator.game.state import SEAT_SLOTS, UNFINISHED, Game
from simulator.game.steps import play_defence, play_lead
from simulator.game.view import view_of
from simulator.native.closures import call_closure
from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import count, high_product
from simulator.native.records import Array, Record


class Outcome(Record):
    """What is kept of one game."""

    lineup: Annotated[Array, np.uint8, SEAT_SLOTS]
    half_places: Annotated[Array, np.uint8, SEAT_SLOTS]
    bouts: Annotated[int, np.int32]
    losers: Annotated[int, np.uint8]  # Who share last place: 1 fool, 2 in a draw, more in a stall.
    first_attacker: Annotated[int, np.uint8]


@inlined
def play_game(game: Game, outcome: Outcome) -> None:
    deal_hands(game)
    outcome.first_attacker = game.attacker
    view = view_of(game)
    while game.end == UNFINISHED:
        play_lead(game, call_closure(game.lead_closures[game.attacker], view))
        play_defence(game, call_closure(game.defend_closures[game.defender], view))
    for seat in range(SEAT_SLOTS):
        outcome.lineup[seat] = game.lineup[seat]
        outcome.half_places[seat] = game.half_places[seat]
    outcome.bouts = game.bouts
    outcome.losers = count(game.still_in)


@inlined
def draw_seating(seating: Array, pool_size: int, players: int, key: int) -> None:
    """Fill the first places of `seating` from a pool, with every even seating equally likely."""
    stream = derive(key, SEATING)
    for place in range(pool_size):
        seating[place] = place
    _shuffle_first(seating, pool_size, min(players, pool_size), derive(stream, 0))
    if players > pool_size:
        for place in range(pool_size, players):
            seating[place] = seating[place - pool_size]
        _shuffle_first(seating, players, players, derive(stream, 1))


@inlined
def _shuffle_first(items: Array, size: int, wanted: int, stream: int) -> None:
    for place in range(wanted):
        chosen = place + high_product(derive(stream, place), size - place)
        items[place], items[chosen] = items[chosen], items[place]


@kernel
def play_deals(
    game: Game,
    setups: Array,
    lineups: Array,
    closures: Array,
    seating: Array,
    pooled: bool,
    seed: int,
    first_deal: int,
    outcomes: Array,
) -> None:
    """Play each arm (a setup and a lineup) on each deal, into `outcomes[deal, arm]`.

    A lineup lists places in `seating`, which is drawn anew for each deal if `pooled`.
    """
    deals, arms = outcomes.shape
    players = lineups.shape[1]
    game.setup = setups[0]
    for row in range(deals):
        shuffle(game, seed, first_deal + row)
        if pooled:
            draw_seating(seating, len(closures), players, game.deal_key)
        for arm in range(arms):
            game.arm = arm
            game.setup = setups[arm]
            for place in range(players):
                seat_player(game, place + 1, seating[lineups[arm, place]], closures)
            play_game(game, outcomes[row, arm])
