"""Judging moves by playing them out on sampled deals, or exactly where that is possible."""

from simulator.batch.tally import LOSS_UNIT
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.moves import cheapest_cover
from simulator.game.positions import Snapshot, copy_position, determinize, play_move
from simulator.game.state import DEFEND, LEAD, UNFINISHED, Game
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from simulator.players.strategy import add_cheap_cards
from strategies.builtin.expert.player import expert_move
from strategies.builtin.yardsticks import lead_pairs
from strategies.solver.endings import Solver, can_force

# A rollout that has gone round this long is scored as a stall, whatever the rules allow.
MOST_IDLE_BOUTS = 100

EVERY_SEAT = -1
# Marks a defence that is weighed beside passes, and so first declines to pass.
AFTER_DECLINING = 1 << 60


@compilable
def play_to_the_end(game: Game, start: Snapshot, move: Cards, experts: int) -> None:
    """Make the move from `start`, and play on: `expert` in the seats whose bits are set in
    `experts`, and `pairs` in the others.
    """
    copy_position(start, game)
    game.setup.stall_limit = min(game.setup.stall_limit, game.idle_bouts + MOST_IDLE_BOUTS)
    view = view_of(game)
    play_first_move(game, move)
    while game.end == UNFINISHED:
        play_move(game, expert_move(view) if experts >> game.turn & 1 else _pairs_move(view))


@inlined
def _pairs_move(view: View) -> Cards:
    if phase_of(view) == LEAD:
        return lead_pairs(view)
    return cheapest_cover(view) if phase_of(view) == DEFEND else add_cheap_cards(view)


@compilable
def play_first_move(game: Game, move: Cards) -> None:
    if move & AFTER_DECLINING:
        play_move(game, NOTHING)
    play_move(game, move & ~AFTER_DECLINING)


@inlined
def loss_of(game: Game, seat: int) -> int:
    """In 420ths, once the game has ended."""
    return (game.still_in >> seat & 1) * (LOSS_UNIT // count(game.still_in))


@compilable
def move_forces(view: View, games: Array, move: Cards, goal: int, solver: Solver) -> int:
    """`can_force`, after a move in an ending that is solvable."""
    determinize(view, games[0], 0)
    play_first_move(games[0], move)
    return can_force(games[0], view.seat, view.attacker + view.defender - view.seat, goal, solver)
