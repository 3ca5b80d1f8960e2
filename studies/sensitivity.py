"""How much an error in each weight would cost at a setting.

An error costs only if it makes a worse move look best. That is the likelier the more it changes the
gap between the two, and the smaller the gap is. Bad moves count too: the rows that mark them as bad
are met in no game that is well played.
"""

import math
from functools import partial

import numpy as np

from simulator.game.moves import TAKE
from simulator.game.open_bouts import apply_move
from simulator.game.state import DEFEND, UNFINISHED, GameState
from simulator.game.view import View, random_below, view_of
from simulator.native.compiling import dispatcher, inlined
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from simulator.players.roster import Addresses
from strategies.network.evaluation import evaluate, move_space, place_of_least
from strategies.network.layers import LOGIT_SCALE, loss_share_of, network_at
from strategies.training.optimiser import gradient_of
from strategies.training.self_play import (
    USUAL_HOARDING,
    Example,
    end_of_hoarding,
    note_example,
    seat_and_deal,
)

CLOSE = 0.1  # Smaller gaps between logits count about alike.
_ADDRESSES = Addresses.dtype()


@partial(dispatcher, nogil=True)  # Not a `kernel`, whose cache would miss changes in strategies/.
def add_gradients_of_gaps(
    game: GameState,
    address: int,
    weights: Array,
    gradient: Array,
    seed: int,
    games: int,
    room: Example,
) -> None:
    """Play at `game.setup` by the network at `address`, whose `weights` are also given in floats.

    Each gap's gradient has a random sign, so the square of their sum stands for the sum of squares.
    """
    network, view, moves, logits = network_at(address), view_of(game), move_space(), move_space()
    for deal in range(1, games + 1):
        hoarder = seat_and_deal(game, np.zeros(0, _ADDRESSES), seed, deal)
        hoards_down_to = end_of_hoarding(game, USUAL_HOARDING)
        while game.end == UNFINISHED:
            if game.stock_size > hoards_down_to and game.turn == hoarder and game.phase == DEFEND:
                apply_move(game, TAKE)
                continue
            weighed = evaluate(view, network, moves, logits, 0)
            if weighed > 1:
                _add_decision(view, moves, logits, weighed, weights, gradient, room)
            apply_move(game, moves[place_of_least(logits, weighed)])


@inlined
def _add_decision(
    view: View,
    moves: Pointer,
    logits: Pointer,
    weighed: int,
    weights: Array,
    gradient: Array,
    room: Example,
) -> None:
    best, of_the_others = place_of_least(logits, weighed), 0.0
    for turn in range(1, weighed + 1):
        place = (best + turn) % weighed  # The best comes last.
        scale = _scale(logits[best], logits[place]) * (2 * random_below(view, 2, 0) - 1)
        note_example(view, moves[place], room)
        # A gradient is that of the logit, times the distance of the loss share from its target.
        room.target = loss_share_of(logits[place]) + (-of_the_others if place == best else scale)
        gradient_of(weights, gradient, room)
        of_the_others += scale


@inlined
def _scale(best: int, other: int) -> float:
    """The root of what a swap would cost, over the square of the error that it takes."""
    gap = (other - best) / LOGIT_SCALE + CLOSE
    return math.sqrt(loss_share_of(other + round(CLOSE * LOGIT_SCALE)) - loss_share_of(best)) / gap
