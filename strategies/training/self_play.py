"""Playing training games, and labelling their positions by TD(λ) along each seat's own moves."""

from typing import Annotated

import numpy as np

from simulator.game.dealing import deal_hands, shuffle
from simulator.game.moves import TAKE
from simulator.game.positions import play_move
from simulator.game.rng import HOARDING, SEATING, derive
from simulator.game.state import DEFEND, GAME_OVER, LOSS_UNIT, SEAT_SLOTS, UNFINISHED, GameState
from simulator.game.view import View, phase_of, random_below, view_of
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.primitives import high_product
from simulator.native.records import Array, Record
from simulator.native.vectors import stack_space
from simulator.players.roster import ask_player, seat_player, tell_the_end
from strategies.network.evaluation import (
    evaluate,
    move_space,
    note_space,
    place_of_least,
    row_space,
)
from strategies.network.inputs import GATE_ROWS, MOST_ROWS
from strategies.network.layers import loss_share_of, network_at
from strategies.network.move_features import hand_after, note_cards, write_move
from strategies.network.shared_features import (
    head_of,
    shared_features_of,
    write_gates,
    write_shared,
)

LAMBDA = 0.6
PER_MILLE = 1000
USUAL_HOARDING = 400  # Games of a thousand that begin with it, times the number of players.
EXAMPLES_A_GAME = 100  # About the most that are kept, so that long games do not drown the others.

_seat_space = stack_space(np.float32, SEAT_SLOTS)


class Example(Record):
    """A position just after a move, and the loss share that the network should give it."""

    target: Annotated[float, np.float32]
    best: Annotated[float, np.float32]  # The loss share that it gave the best move.
    seat: Annotated[int, np.uint8]
    is_exploring: Annotated[int, np.uint8]
    head: Annotated[int, np.uint16]
    size: Annotated[int, np.uint8]
    gates: Annotated[Array, np.uint16, GATE_ROWS]
    rows: Annotated[Array, np.uint16, MOST_ROWS]


@kernel
def play_for_examples(
    game: GameState,
    opponents: Array,
    network_address: int,
    exploring: int,
    hoarding: int,
    seed: int,
    first_deal: int,
    games: int,
    examples: Array,
) -> int:
    """Play at `game.setup`, and return the number of examples.

    `exploring` moves in a thousand are random, and in `hoarding` games of a thousand, divided by
    the number of players, one seat begins by hoarding.

    With the roster of some `opponents`, the learner has one seat or side among copies of one of
    them, and `game.lineup` numbers it after them. Otherwise it has every seat.
    """
    network, view, learner = network_at(network_address), view_of(game), len(opponents)
    moves, logits, found = move_space(), move_space(), 0
    for deal in range(first_deal, first_deal + games):
        own_seat = seat_and_deal(game, opponents, seed, deal)
        first, hoards_down_to = found, end_of_hoarding(game, hoarding)
        while game.end == UNFINISHED:
            is_hoarding = game.stock_size > hoards_down_to
            if game.lineup[game.turn] != learner:
                move = ask_player(game)
            else:
                weighed = evaluate(view, network, moves, logits, 0)
                best = chosen = place_of_least(logits, weighed)
                if weighed > 1 and random_below(view, PER_MILLE, 0) < exploring:
                    chosen = random_below(view, weighed, 0)
                is_forced = is_hoarding and game.turn == own_seat and game.phase == DEFEND
                move = TAKE if is_forced else moves[chosen]
                # The others would learn to count on a hoarding that is not chosen.
                is_telling = weighed > 1 and (game.turn == own_seat or not is_hoarding)
                if is_telling and found < len(examples):
                    note_example(view, move, examples[found])
                    examples[found].best = loss_share_of(logits[best])
                    examples[found].is_exploring = move != moves[best]
                    found += 1
            play_move(game, move)
        tell_the_end(game)
        _label(game, examples, first, found)
        found = _thin_out(examples, first, found, game.deal_key)
    return found


@inlined
def seat_and_deal(game: GameState, opponents: Array, seed: int, deal: int) -> int:
    """Returns a seat of the learner's."""
    lots = derive(derive(seed, SEATING), deal)
    own_seat = 1 + high_product(derive(lots, 1), game.setup.players)
    opponent = high_product(derive(lots, 2), len(opponents))
    for seat in range(1, game.setup.players + 1):
        game.lineup[seat], game.closures[GAME_OVER, seat] = len(opponents), 0
        is_own = seat == own_seat or (game.setup.teams and (seat - own_seat) % 2 == 0)
        if len(opponents) and not is_own:
            seat_player(game, seat, opponent, opponents[opponent])
    shuffle(game, seed, deal)
    deal_hands(game)
    return own_seat


@inlined
def end_of_hoarding(game: GameState, hoarding: int) -> int:
    """The size of the stock down to which a seat takes every lead. Small ones are the likelier.

    Random moves never add up to a huge hand, so without this the network would misjudge one.
    """
    lots, stock = derive(game.deal_key, HOARDING), int(game.stock_size)
    if high_product(derive(lots, 0), PER_MILLE * game.setup.players) >= hoarding:
        return stock
    return min(high_product(derive(lots, 1), stock + 1), high_product(derive(lots, 2), 2 * stock))


@compilable
def note_example(view: View, move: int, example: Example) -> None:
    shared, rows, notes = shared_features_of(view), row_space(), note_space()
    write_gates(view, shared, example.gates)
    start = write_shared(view, shared, hand_after(view, phase_of(view), move), example.rows)
    note_cards(view, shared, notes)
    move_inputs = write_move(view, shared, notes, phase_of(view), move, rows)
    for place in range(move_inputs):
        example.rows[start + place] = rows[place]
    example.seat, example.head, example.size = view.seat, head_of(view, shared), start + move_inputs


@inlined
def _label(game: GameState, examples: Array, first: int, stop: int) -> None:
    """From the end backwards. What follows a random move says nothing of the move before it."""
    returns = _seat_space()
    for seat in range(SEAT_SLOTS):
        returns[seat] = game.losses[seat] / LOSS_UNIT
    for place in range(stop - 1, first - 1, -1):
        example = examples[place]
        example.target = returns[example.seat]
        trust = 0.0 if example.is_exploring else LAMBDA
        returns[example.seat] = trust * example.target + (1 - trust) * example.best


@inlined
def _thin_out(examples: Array, first: int, stop: int, key: int) -> int:
    """Returns where the game's examples now stop."""
    if stop - first <= EXAMPLES_A_GAME:
        return stop
    kept = first
    for place in range(first, stop):
        examples[kept] = examples[place]
        kept += high_product(derive(key, place - first), stop - first) < EXAMPLES_A_GAME
    return kept
