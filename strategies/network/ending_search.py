"""Best-first search of a two-player ending in which nothing is hidden, guided by the network.

Each round goes down the most promising line to the end of the game, scoring the moves of every new
position on the way, and then backs the values up. All values are the searcher's own losses.

It does not assume a perfect opponent. At the opponent's turn a value is the mean of the best reply
and of the one that the network likes most. A win against every reply still counts as no loss at
all, and in a lost ending the search picks the line in which the natural reply goes wrong.
"""

import math
from typing import Annotated

import numpy as np

from simulator.game.cards import Cards
from simulator.game.move_lists import write_moves
from simulator.game.positions import copy_position, determinize, play_move, stall_within
from simulator.game.state import UNFINISHED, GameState, Position
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.evaluation import bring_forward, evaluate, move_space
from strategies.network.whole_losses import CERTAIN, final_loss, whole_loss_of

IDLE_BOUTS = 10  # As in training, a line that goes round for this long counts as a stall.
EXPLORATION = 0.05 * CERTAIN
NODES_AN_EXPANSION = 24  # Room for about twice the usual number of moves.

_ROOT, _NO_PARENT = 0, -1


class _Node(Record):
    """A move, and the position after it. Its first child is the one that the network likes most."""

    move: Cards
    loss: Annotated[int, np.int32]
    visits: Annotated[int, np.int32]
    parent: Annotated[int, np.int32]
    first_child: Annotated[int, np.int32]
    children: Annotated[int, np.int16]  # 0 until it is expanded.
    is_own_turn: Annotated[int, np.uint8]
    is_settled: Annotated[int, np.uint8]  # Whether more search could not change its loss.


_NODE, _GAME, _POSITION = _Node.dtype(), GameState.dtype(), Position.dtype()


@compilable
def searched_move(view: View, network: Pointer, expansions: int) -> Cards:
    """The best move that scoring about so many positions finds."""
    nodes = np.empty(expansions * NODES_AN_EXPANSION + 4 * MOST_CANDIDATES, _NODE)
    # A record doesn't keep its array alive, so the arrays are passed down from here.
    _grow(view, network, nodes, np.empty(1, _GAME), np.empty(1, _POSITION), expansions)
    return _best_first_move(nodes)


@compilable
def _best_first_move(nodes: Array) -> Cards:
    best = first = nodes[_ROOT].first_child
    for child in range(first + 1, first + nodes[_ROOT].children):
        if nodes[child].loss < nodes[best].loss:
            best = child
    return int(nodes[best].move)


@compilable
def _grow(
    view: View, network: Pointer, nodes: Array, games: Array, starts: Array, expansions: int
) -> None:
    game, start, root = games[0], starts[0], nodes[_ROOT]
    determinize(view, game, 0)
    stall_within(game, IDLE_BOUTS)
    copy_position(game, start)
    _set_leaf(root, _NO_PARENT, 0, CERTAIN // 2)
    legal = np.empty(MOST_CANDIDATES, np.int64)
    size = 1 + _expand(nodes, _ROOT, 1, game, view.seat, network, legal)
    while expansions > 0 and root.children > 1 and not root.is_settled:
        copy_position(start, game)
        at = _ROOT
        while game.end == UNFINISHED:
            if not nodes[at].children:
                if size + MOST_CANDIDATES > len(nodes):
                    _back_up(nodes, nodes[at].parent)
                    return
                size += _expand(nodes, at, size, game, view.seat, network, legal)
                expansions -= nodes[at].children > 1  # A forced move needs no scoring.
            at = _most_promising(nodes, nodes[at])
            play_move(game, nodes[at].move)
        nodes[at].loss, nodes[at].is_settled = final_loss(game, view.seat), True
        _back_up(nodes, nodes[at].parent)


@inlined
def _set_leaf(node: _Node, parent: int, move: Cards, loss: int) -> None:
    node.parent, node.move, node.loss = parent, move, loss
    node.visits = node.children = node.is_settled = 0


@compilable
def _expand(
    nodes: Array, at: int, free: int, game: GameState, seat: int, network: Pointer, legal: Array
) -> int:
    """Give a node its children, from the place `free` on. Returns their number.

    They are all the legal moves, unless those are too many for `legal`. Then they are the
    network's own candidates, which now and then lack the one move that wins.
    """
    node, moves, logits = nodes[at], move_space(), move_space()
    found = max(0, write_moves(view_of(game), legal))
    for place in range(found):
        moves[place] = legal[place]
    if found != 1:
        found = evaluate(view_of(game), network, moves, logits, found)
    node.first_child, node.children, node.is_own_turn = free, found, game.turn == seat
    if found == 1:
        _set_leaf(nodes[free], at, moves[0], node.loss)
        return 1
    bring_forward(moves, logits, 0, found)
    for place in range(found):
        loss = whole_loss_of(logits[place])
        _set_leaf(
            nodes[free + place], at, moves[place], loss if node.is_own_turn else CERTAIN - loss
        )
    return found


@inlined
def _most_promising(nodes: Array, node: _Node) -> int:
    """The child to search next, for a node that is not settled."""
    natural = nodes[node.first_child]
    if not node.is_own_turn and not natural.is_settled and 2 * natural.visits < node.visits:
        return node.first_child  # Half of the value is this reply's, and so are half the visits.
    best, least, bonus = node.first_child, math.inf, EXPLORATION * math.sqrt(node.visits)
    for at in range(node.first_child, node.first_child + node.children):
        child = nodes[at]
        if not node.is_own_turn and child.loss == CERTAIN:
            return node.first_child  # The best reply is known, so only the natural one is left.
        score = (child.loss if node.is_own_turn else -child.loss) - bonus / (1 + child.visits)
        if not child.is_settled and score < least:
            best, least = at, score
    return best


@inlined
def _back_up(nodes: Array, at: int) -> None:
    while at != _NO_PARENT:
        node, least, most, are_all_settled = nodes[at], CERTAIN, 0, True
        for child in range(node.first_child, node.first_child + node.children):
            least, most = min(least, nodes[child].loss), max(most, nodes[child].loss)
            are_all_settled &= nodes[child].is_settled != 0
        natural = nodes[node.first_child]
        if node.is_own_turn:
            loss, is_decided = least, least == 0
        else:
            loss, is_decided = (
                (most + natural.loss + 1) // 2,
                most == CERTAIN and natural.is_settled != 0,
            )
        node.is_settled, node.visits = are_all_settled or is_decided, node.visits + 1
        # Only a settled node may claim a sure win or loss.
        node.loss = loss if node.is_settled else min(max(loss, 1), CERTAIN - 1)
        at = node.parent
