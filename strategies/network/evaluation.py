"""Putting a decision's moves to the network."""

import numpy as np

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.state import LEAD
from simulator.game.view import View, game_behind, phase_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compiled_once, inlined
from simulator.native.primitives import lowest_index, select
from simulator.native.vectors import Pointer, Vector, stack_space, store
from strategies.network.candidates import (
    MOST_CANDIDATES,
    SMALL_HAND,
    SPARES,
    write_candidates,
    write_longer_leads,
)
from strategies.network.inputs import MOST_ROWS
from strategies.network.layers import (
    WIDTH,
    activated,
    add_pairs,
    add_rows,
    gates_of,
    load_row,
    logit,
    network_at,
    sum_rows,
)
from strategies.network.move_features import FIXED_ROWS, hand_after, note_cards, write_move
from strategies.network.rows import rank_row, rank_states
from strategies.network.shared_features import (
    first_hand_row,
    head_of,
    shared_features_of,
    write_gates,
    write_shared,
)
from strategies.network.standing import SharedFeatures

move_space = stack_space(np.int64, MOST_CANDIDATES + 1)
row_space = stack_space(np.uint16, MOST_ROWS)
note_space = stack_space(np.uint16, 2 * FULL_DECK_SIZE)
_layer_space = stack_space(np.int16, MOST_CANDIDATES * WIDTH)


@inlined
def own_network(view: View) -> Pointer:
    """The network that the player to move was seated with."""
    game = game_behind(view)
    if not game.player_data[game.turn]:
        raise ValueError("this player was seated without a network")
    return network_at(game.player_data[game.turn])


@compiled_once
def evaluate(view: View, network: Pointer, moves: Pointer, logits: Pointer, given: int) -> int:
    """Score the `given` moves or, with none given, the candidates. Returns their number.

    A candidate that is the only one gets no score.
    """
    found = given if given else write_candidates(view, moves)
    if found == 1 and not given:
        return 1
    shared, rows, notes = shared_features_of(view), row_space(), note_space()
    write_gates(view, shared, rows)
    head, gates = head_of(view, shared), gates_of(network, rows)
    common = sum_rows(network, rows, write_shared(view, shared, view.hand, rows))
    note_cards(view, shared, notes)
    phase, active, scored = phase_of(view), _layer_space(), 0
    has_longer_leads = phase == LEAD and not given and game_behind(view).lead_shapes > 1
    while scored < found:
        # In two loops, since the processor then works on several moves at once.
        stop = min(found, scored + MOST_CANDIDATES)
        for place in range(scored, stop):
            if phase == LEAD:  # Most moves are leads, so the compiler makes a version for them.
                size = write_move(view, shared, notes, LEAD, moves[place], rows)
            else:
                size = write_move(view, shared, notes, phase, moves[place], rows)
            first_layer = add_rows(network, rows, FIXED_ROWS, common)
            first_layer = add_pairs(network, rows, FIXED_ROWS, size, first_layer)
            hand = hand_after(view, phase, moves[place])
            first_layer = _with_ranks_of(view, shared, hand, network, first_layer)
            store(active, (place - scored) * WIDTH, activated(first_layer, gates))
        for place in range(scored, stop):
            logits[place] = logit(network, head, active, (place - scored) * WIDTH)
        scored = stop
        if has_longer_leads:
            found = write_longer_leads(view, _spares(view, moves, logits, found), moves, found)
            has_longer_leads = False
    return found


@inlined
def _with_ranks_of(
    view: View, shared: SharedFeatures, hand: Cards, network: Pointer, first_layer: Vector
) -> Vector:
    """Exchange the rows of the ranks in which `hand` differs from the hand before the move."""
    before, after = rank_states(view, view.hand), rank_states(view, hand)
    changed, first_row = before ^ after, first_hand_row(shared)
    while changed:
        shift = lowest_index(changed) & 60
        gone = load_row(network, rank_row(view, first_row, before, shift) * WIDTH)
        come = load_row(network, rank_row(view, first_row, after, shift) * WIDTH)
        first_layer, changed = first_layer + come - gone, changed & ~(15 << shift)
    return first_layer


@inlined
def _spares(view: View, singles: Pointer, logits: Pointer, found: int) -> Cards:
    """Of a large hand, the cards that do best when they are led alone."""
    if count(view.hand) <= SMALL_HAND:
        return view.hand
    spares = NOTHING
    for _ in range(SPARES):
        best, least = NOTHING, 1 << 62
        for place in range(found):
            is_better = (logits[place] < least) & (singles[place] & spares == NOTHING)
            best, least = (
                select(is_better, singles[place], best),
                select(is_better, logits[place], least),
            )
        spares |= best
    return spares


@inlined
def place_of_least(logits: Pointer, found: int) -> int:
    best = 0
    for place in range(1, found):
        best = select(logits[place] < logits[best], place, best)
    return best


@inlined
def bring_forward(moves: Pointer, logits: Pointer, place: int, found: int) -> None:
    """Swap the best of the moves from `place` on into that place."""
    best = place
    for other in range(place + 1, found):
        best = select(logits[other] < logits[best], other, best)
    moves[place], moves[best] = moves[best], moves[place]
    logits[place], logits[best] = logits[best], logits[place]


@inlined
def best_move(view: View, network: Pointer) -> Cards:
    moves, logits = move_space(), move_space()
    return int(moves[place_of_least(logits, evaluate(view, network, moves, logits, 0))])
