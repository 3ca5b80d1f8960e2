"""Exact play for two players and a stock of one card at most, when both hands can be deduced.

It asks yes-or-no questions ("can I force at least a draw?") in a depth-first search. The stack is
explicit, because numba cannot cache recursive functions.

Passing lets a position repeat until the game stalls, which is as good as a draw. A repetition is
therefore settled for whichever side is content with a draw. Such an answer depends on the path, and
is never remembered. A forced win is reused only with as many bouts to spare as in its proof.
"""

import numpy as np

from simulator.game.cards import Cards, count
from simulator.game.going_out import NO_PASSING
from simulator.game.move_lists import write_moves
from simulator.game.moves import can_beat, cost
from simulator.game.positions import copy_position, play_move
from simulator.game.rng import derive
from simulator.game.state import DEFEND, LEAD, LOSS_UNIT, STALL, UNFINISHED, GameState, Position
from simulator.game.trumps import face_up
from simulator.game.view import View, game_behind, view_of
from simulator.limits import FULL_DECK_SIZE
from simulator.native.compiling import compilable, compiled_once, inlined
from simulator.native.primitives import bit_length
from simulator.native.records import Array, Record

LOSES, DRAWS, WINS = -1, 0, 1
NO, YES, UNKNOWN = 0, 1, 2

MAX_DEPTH = 256
MAX_WAITING_MOVES = 8192
MAX_TABLE_BITS = 20


class _Frame(Record):
    """A position on the stack, and the range of its moves that are still to try."""

    position: Position
    next_move: int
    last_move: int
    rests_on_repetition: int


class _Entry(Record):
    """What is proven of a position with the attacker to move."""

    own_hand: Cards  # With the stock's size above it, and negated if the other is to move.
    other_hand: Cards
    spent_shows: Cards
    at_least: int
    at_most: int
    idle_bouts: int  # When it was proven that one of the two wins.


_FRAME, _ENTRY = _Frame.dtype(), _Entry.dtype()

# The stack, the moves with their order, the transposition table, and the nodes that are left.
Solver = tuple[Array, Array, Array, Array]


@inlined
def rival_of(view: View, seat: int) -> int:
    """The other of the last two players."""
    return view.attacker + view.defender - seat


@inlined
def has_two_sides(view: View) -> bool:
    """Whether whoever wins the ending is the game's winner too."""
    return view.players == 2 or view.teams


@inlined
def is_solvable(view: View) -> bool:
    """Whether `master` and `search` use the solver. Their seeded games depend on this."""
    return not view.stock_size and hides_nothing(view)


@inlined
def hides_nothing(view: View) -> bool:
    """Whether two are in, and each can tell where every card is."""
    if view.stock_size > count(face_up(game_behind(view))) or view.players_in != 2:
        return False
    other = rival_of(view, view.seat)
    hidden = view.cards_held(other) - count(view.known(other))
    return hidden == 0 or hidden == count(view.unseen)


@compilable
def new_solver(nodes: int) -> Solver:
    """Good for one player's questions about one ending. They share the budget and the table."""
    table = np.zeros(1 << min(bit_length(nodes >> 3), MAX_TABLE_BITS), _ENTRY)
    moves = np.empty((2, MAX_WAITING_MOVES), np.int64)
    return np.empty(MAX_DEPTH, _FRAME), moves, table, np.full(1, nodes)


@compiled_once
def can_force(game: GameState, seat: int, other: int, goal: int, solver: Solver) -> int:
    """Whether `seat` gets at least `goal` against any play. It leaves `game` in any position."""
    frames, moves, table, nodes_left = solver
    depth = -1
    while True:
        answer = _settled(game, seat, other, goal, table)
        is_circling = game.end == STALL or (answer == UNKNOWN and _is_repeated(game, frames, depth))
        if answer == UNKNOWN and not is_circling:
            depth += 1
            first = frames[depth - 1].last_move if depth else 0
            found = _list_moves(game, moves, first)
            nodes_left[0] -= 1 + (abs(found) >> 3)  # A long list costs as much as many nodes.
            if nodes_left[0] < 0 or depth == MAX_DEPTH or found < 0:
                return UNKNOWN
            frames[depth].rests_on_repetition = False
            copy_position(game, frames[depth].position)
            frames[depth].next_move, frames[depth].last_move = first, first + found
        else:
            answer = _on_a_draw(goal) if is_circling else answer
            # Go back to the nearest position whose player has a reason to try another move.
            while True:
                if depth < 0:
                    return answer
                frame = frames[depth]
                copy_position(frame.position, game)
                frame.rests_on_repetition |= is_circling
                if (answer == YES) != (game.turn == seat) and frame.next_move < frame.last_move:
                    break
                is_circling = frame.rests_on_repetition != 0 and answer == _on_a_draw(goal)
                if not is_circling:
                    _remember(game, seat, other, goal, answer, table)
                depth -= 1
        play_move(game, _take_likeliest(frames[depth], moves))


@inlined
def _on_a_draw(goal: int) -> int:
    return YES if goal <= DRAWS else NO


@inlined
def _is_repeated(game: GameState, frames: Array, depth: int) -> bool:
    if game.setup.passing == NO_PASSING or game.phase != LEAD:
        return False
    for earlier in range(depth, -1, -1):
        position = frames[earlier].position
        if position.discards != game.discards or position.stock_size != game.stock_size:
            break
        if position.phase == LEAD and position.spent_shows != game.spent_shows:
            break
        is_same_turn = position.phase == LEAD and position.turn == game.turn
        if is_same_turn and position.hands[game.turn] == game.hands[game.turn]:
            return True
    return False


@inlined
def _settled(game: GameState, seat: int, other: int, goal: int, table: Array) -> int:
    if game.end != UNFINISHED:
        loss = game.losses[seat]
        result = WINS if loss == 0 else LOSES if loss == LOSS_UNIT else DRAWS
        return YES if result >= goal else NO
    own_hand = _own_key(game, seat)
    entry = table[derive(own_hand, game.hands[other]) & (len(table) - 1)]
    if game.phase != LEAD or not _is_of(entry, game, own_hand, other):
        return UNKNOWN
    answer = YES if entry.at_least >= goal else NO if entry.at_most < goal else UNKNOWN
    may_stall_first = game.setup.passing != NO_PASSING and game.idle_bouts > entry.idle_bouts
    return UNKNOWN if may_stall_first and answer != _on_a_draw(goal) else answer


@inlined
def _remember(game: GameState, seat: int, other: int, goal: int, answer: int, table: Array) -> None:
    if game.phase != LEAD:
        return
    own_hand = _own_key(game, seat)
    entry = table[derive(own_hand, game.hands[other]) & (len(table) - 1)]
    if not _is_of(entry, game, own_hand, other):
        entry.own_hand, entry.other_hand = own_hand, game.hands[other]
        entry.spent_shows, entry.at_least, entry.at_most = game.spent_shows, LOSES, WINS
    if answer != _on_a_draw(goal):
        entry.idle_bouts = game.idle_bouts
    if answer == YES:
        entry.at_least = goal
    else:
        entry.at_most = goal - 1


@inlined
def _is_of(entry: _Entry, game: GameState, own_hand: int, other: int) -> bool:
    has_the_hands = entry.own_hand == own_hand and entry.other_hand == game.hands[other]
    return bool(has_the_hands and entry.spent_shows == game.spent_shows)


@inlined
def _own_key(game: GameState, seat: int) -> int:
    key = int(game.hands[seat]) | int(game.stock_size) << FULL_DECK_SIZE
    return key if game.turn == seat else -key


@inlined
def _list_moves(game: GameState, moves: Array, first: int) -> int:
    """Write the moves from `first` on, each with a guess at how good it is."""
    view, room = view_of(game), moves[0, first:]
    found = write_moves(view, room) if len(room) else -1
    for place in range(found):
        move = room[place]
        is_sure = game.phase != DEFEND and not can_beat(view, game.hands[game.defender], move)
        moves[1, first + place] = 30 * count(move) + 100 * is_sure - cost(view, move)
    return found


@inlined
def _take_likeliest(frame: _Frame, moves: Array) -> Cards:
    first = best = frame.next_move
    for place in range(first + 1, frame.last_move):
        if moves[1, place] > moves[1, best]:
            best = place
    move: Cards = moves[0, best]
    moves[0, best], moves[1, best] = moves[0, first], moves[1, first]
    frame.next_move += 1
    return move
