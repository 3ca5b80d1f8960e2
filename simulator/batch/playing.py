"""The kernels that play whole deals and note how each game ended."""

from typing import Annotated

import numpy as np

from simulator.game.cards import count_pairs
from simulator.game.dealing import deal_hands, seat_player, shuffle
from simulator.game.rng import FIRST_DEALER, SEATING, deal_key, derive
from simulator.game.shapes import SHAPES, shape_of
from simulator.game.state import FOOL, SEAT_SLOTS, UNFINISHED, Game
from simulator.game.steps import play_defence, play_lead
from simulator.game.view import view_of
from simulator.limits import MAX_STRATEGIES
from simulator.native.closures import call_closure
from simulator.native.compiling import inlined, kernel
from simulator.native.primitives import count, high_product, lowest_index
from simulator.native.records import Array, Record

# A lineup's entries below this are strategies; `DRAWN + n` is place n of a pool's seating.
DRAWN = MAX_STRATEGIES

_SHAPE_COUNT = len(SHAPES)

# By arm, setups and lineups; by strategy, closures; room for the seating; pooled; detailed; seed.
Plan = tuple[Array, Array, Array, Array, bool, bool, int]


class Outcome(Record):
    """What is kept of one game."""

    lineup: Annotated[Array, np.uint8, SEAT_SLOTS]
    half_places: Annotated[Array, np.uint8, SEAT_SLOTS]
    bouts: Annotated[int, np.int32]
    losers: Annotated[int, np.uint8]  # Who share last place: 1 fool, 2 in a draw, more in a stall.
    first_attacker: Annotated[int, np.uint8]
    dealer: Annotated[int, np.uint8]  # In a series: the place round the table, from 0.


class Detail(Record):
    """What is kept of a game only when a question asks for it."""

    trumps: Annotated[Array, np.uint8, SEAT_SLOTS]  # In each opening hand.
    pairs: Annotated[Array, np.uint8, SEAT_SLOTS]
    takes: Annotated[int, np.int32]  # Bouts in which the defender took any card.
    leads: Annotated[Array, np.int32, len(SHAPES)]  # By shape.


@inlined
def play_game(game: Game, outcome: Outcome, detail: Detail, detailed: bool) -> None:
    deal_hands(game)
    outcome.first_attacker = game.attacker
    if detailed:
        _note_opening(game, detail)
    view = view_of(game)
    while game.end == UNFINISHED:
        lead = call_closure(game.lead_closures[game.attacker], view)
        play_lead(game, lead)
        defence = call_closure(game.defend_closures[game.defender], view)
        play_defence(game, defence)
        if detailed:
            detail.leads[shape_of(lead)] += 1
            detail.takes += lead & ~defence != 0
    for seat in range(SEAT_SLOTS):
        outcome.lineup[seat] = game.lineup[seat]
        outcome.half_places[seat] = game.half_places[seat]
    outcome.bouts = game.bouts
    outcome.losers = count(game.still_in)


@inlined
def _note_opening(game: Game, detail: Detail) -> None:
    for seat in range(SEAT_SLOTS):
        detail.trumps[seat] = count(game.hands[seat] & game.trumps)
        detail.pairs[seat] = count_pairs(game.hands[seat])
    detail.takes = 0
    for shape in range(_SHAPE_COUNT):
        detail.leads[shape] = 0


@inlined
def draw_seating(drawn: Array, pool_size: int, players: int, key: int) -> None:
    """Fill the first places of `drawn` from a pool, with every even seating equally likely."""
    stream = derive(key, SEATING)
    for place in range(pool_size):
        drawn[place] = place
    _shuffle_first(drawn, pool_size, min(players, pool_size), derive(stream, 0))
    if players > pool_size:
        for place in range(pool_size, players):
            drawn[place] = drawn[place - pool_size]
        _shuffle_first(drawn, players, players, derive(stream, 1))


@inlined
def _shuffle_first(items: Array, size: int, wanted: int, stream: int) -> None:
    for place in range(wanted):
        chosen = place + high_product(derive(stream, place), size - place)
        items[place], items[chosen] = items[chosen], items[place]


@kernel
def play_deals(game: Game, plan: Plan, first_deal: int, outcomes: Array, details: Array) -> None:
    """Play each arm on each deal, into `outcomes[deal, arm]`."""
    setups, lineups, closures, seating, pooled, detailed, seed = plan
    players, drawn = lineups.shape[1], seating[DRAWN:]
    game.setup = setups[0]
    for row in range(len(outcomes)):
        shuffle(game, seed, first_deal + row)
        if pooled:
            draw_seating(drawn, len(closures), players, game.deal_key)
        for arm in range(len(lineups)):
            game.arm = arm
            game.setup = setups[arm]
            for place in range(players):
                seat_player(game, place + 1, seating[lineups[arm, place]], closures)
            play_game(game, outcomes[row, arm], details[row * detailed, arm], detailed)


@kernel
def play_series(game: Game, plan: Plan, first_series: int, outcomes: Array, details: Array) -> None:
    """Play evenings in which the fool deals, into `outcomes[series, game]`.

    The first arm's lineup gives the players' order round the table.
    """
    setups, lineups, closures, seating, pooled, _, seed = plan
    players, length = lineups.shape[1], outcomes.shape[1]
    game.setup = setups[0]
    for row in range(len(outcomes)):
        first_deal = (first_series + row - 1) * length + 1
        key = deal_key(seed, first_deal)
        if pooled:
            draw_seating(seating[DRAWN:], len(closures), players, key)
        dealer = high_product(derive(key, FIRST_DEALER), players)
        for number in range(length):
            shuffle(game, seed, first_deal + number)
            for seat in range(1, players + 1):
                seat_player(game, seat, seating[lineups[0, (dealer + seat) % players]], closures)
            outcomes[row, number].dealer = dealer
            play_game(game, outcomes[row, number], details[0, 0], False)
            if game.end == FOOL:
                dealer = (dealer + lowest_index(game.still_in)) % players
