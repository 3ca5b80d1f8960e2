"""Trying the network's best few moves on sampled deals, a short way ahead.

A move's score on a deal is the sum of three opinions of the network: now, and at the mover's next
two decisions. The later ones have seen the replies and the draws, and the first has no noise.
"""

import math

import numpy as np

from simulator.game.cards import Cards
from simulator.game.going_out import awaits_its_loss
from simulator.game.positions import copy_position, determinize, play_move, stall_within
from simulator.game.rng import derive
from simulator.game.seats import side_of
from simulator.game.state import GameState, Position
from simulator.game.view import View, random_below, view_of
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from strategies.network.ending_search import IDLE_BOUTS
from strategies.network.evaluation import bring_forward, evaluate, move_space, place_of_least
from strategies.network.whole_losses import CERTAIN, final_loss, whole_loss_of

MOST_MOVES = 4
WINDOW = CERTAIN // 10  # A move is tried only if the network puts it this near to its best.
DECIDED = CERTAIN // 50  # This near to a sure win or loss, the choice hardly matters.
LATER_OPINIONS = 2
# After n deals, a move is dropped if its total is this many times √n behind the leader's.
DROPPING_GAP, DEALS_BETWEEN_DROPS = 0.4 * CERTAIN, 4

_GAME, _POSITION = GameState.dtype(), Position.dtype()


@compilable
def move_after_looking_ahead(view: View, network: Pointer, deals: int) -> Cards:
    moves, logits = move_space(), move_space()
    found = _shortlist(moves, logits, evaluate(view, network, moves, logits, 0))
    if found == 1:
        return int(moves[0])
    # A record doesn't keep its array alive, so the arrays are passed down from here.
    games, starts = np.empty(1, _GAME), np.empty(1, _POSITION)
    return _race(view, network, games, starts, moves, logits, found, deals)


@inlined
def _shortlist(moves: Pointer, logits: Pointer, found: int) -> int:
    """Bring the moves that are worth trying to the front, and return their number."""
    if found == 1:
        return 1
    bring_forward(moves, logits, 0, found)
    least = whole_loss_of(logits[0])
    if min(least, CERTAIN - least) < DECIDED:
        return 1
    for place in range(1, min(found, MOST_MOVES)):
        bring_forward(moves, logits, place, found)
        if whole_loss_of(logits[place]) > least + WINDOW:
            return place
    return min(found, MOST_MOVES)


@compilable
def _race(
    view: View,
    network: Pointer,
    games: Array,
    starts: Array,
    moves: Pointer,
    logits: Pointer,
    left: int,
    deals: int,
) -> Cards:
    """All the moves that are left get each deal, so that its luck cancels between them."""
    game, start, key, totals = games[0], starts[0], random_below(view, 2**62), move_space()
    for place in range(left):
        totals[place] = 0
    deal = 0
    while deal < deals and left > 1:
        deal += 1
        determinize(view, game, derive(key, deal))
        stall_within(game, IDLE_BOUTS)
        copy_position(game, start)
        for place in range(left):
            copy_position(start, game)
            play_move(game, moves[place])
            totals[place] += whole_loss_of(logits[place]) + _later_opinions(
                game, view.seat, network
            )
        if deal % DEALS_BETWEEN_DROPS == 0:
            left = _drop_those_behind(moves, logits, totals, left, DROPPING_GAP * math.sqrt(deal))
    return int(moves[place_of_least(totals, left)])


@compilable
def _later_opinions(game: GameState, seat: int, network: Pointer) -> int:
    """The network plays every seat. If the seat's game ends, its loss stands in for the rest."""
    moves, logits, total, wanted = move_space(), move_space(), 0, LATER_OPINIONS
    while wanted and awaits_its_loss(game, seat):
        found = evaluate(view_of(game), network, moves, logits, 0)
        best = place_of_least(logits, found)
        # Once the seat is out, its partners speak for it.
        speakers = 1 << seat if game.still_in >> seat & 1 else side_of(seat)
        if speakers >> game.turn & 1 and found > 1:
            total, wanted = total + whole_loss_of(logits[best]), wanted - 1
        play_move(game, moves[best])
    return total + wanted * final_loss(game, seat)


@inlined
def _drop_those_behind(
    moves: Pointer, logits: Pointer, totals: Pointer, left: int, gap: float
) -> int:
    kept, limit = 0, totals[place_of_least(totals, left)] + gap
    for place in range(left):
        if totals[place] <= limit:
            moves[kept], logits[kept], totals[kept] = moves[place], logits[place], totals[place]
            kept += 1
    return kept
