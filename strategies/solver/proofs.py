"""Putting the moves of a view to the solver."""

import numpy as np

from simulator.game.cards import Cards
from simulator.game.move_lists import list_moves
from simulator.game.positions import copy_position, determinize, play_move
from simulator.game.state import GameState, Position
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable
from simulator.native.records import Array
from strategies.solver.endings import (
    DRAWS,
    LOSES,
    NO,
    WINS,
    YES,
    Solver,
    can_force,
    new_solver,
    rival_of,
)

NO_MOVE = -1
MOST_MOVES = 2048
UNPROVEN = WINS + 1

_GAME, _POSITION = GameState.dtype(), Position.dtype()


@compilable
def move_forces(view: View, games: Array, move: Cards, goal: int, solver: Solver) -> int:
    """`can_force`, after a move in an ending that is solvable."""
    determinize(view, games[0], 0)
    play_move(games[0], move)
    return can_force(games[0], view.seat, rival_of(view, view.seat), goal, solver)


@compilable
def result_from(game: GameState, starts: Array, seat: int, other: int, solver: Solver) -> int:
    """`WINS`, `DRAWS`, `LOSES` or `UNPROVEN`, for a seat. The game is left as it was."""
    copy_position(game, starts[0])
    result = LOSES
    for goal in (DRAWS, WINS):
        answer = can_force(game, seat, other, goal, solver)
        copy_position(starts[0], game)
        if answer != YES:
            return result if answer == NO else UNPROVEN
        result = goal
    return result


@compilable
def proven_result(game: GameState, seat: int, nodes: int) -> int:
    """`result_from` a position with two in, by a solver of its own."""
    other = rival_of(view_of(game), seat)
    return result_from(game, np.empty(1, _POSITION), seat, other, new_solver(nodes))


@compilable
def best_proven(view: View, games: Array, moves: Array, nodes: int) -> Cards:
    """The first move that forces the best result, unless all lose or the budget runs out."""
    solver = new_solver(nodes)
    for goal in (WINS, DRAWS):
        for move in moves:
            answer = move_forces(view, games, move, goal, solver)
            if answer != NO:
                return int(move) if answer == YES else NO_MOVE
    return NO_MOVE


@compilable
def proven_with_first(view: View, choice: Cards, nodes: int) -> Cards:
    """`best_proven` of all the legal moves, with `choice` tried first."""
    moves = list_moves(view, MOST_MOVES)
    for place, move in enumerate(moves):
        if move == choice:
            moves[place] = moves[0]
    moves[0] = choice
    return choice if len(moves) == 1 else best_proven(view, np.zeros(1, _GAME), moves, nodes)
