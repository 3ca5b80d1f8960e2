"""Judging moves by playing them out on sampled deals."""

from simulator.game.cards import Cards
from simulator.game.moves import cheapest_cover
from simulator.game.positions import copy_position, play_move, stall_within
from simulator.game.state import (
    DEFEND,
    LEAD,
    PASS_ON,
    THROW_IN,
    UNFINISHED,
    UNKNOWN_PHASE,
    GameState,
    Position,
)
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, inlined
from simulator.players.strategy import add_cheap_cards
from strategies.builtin.expert.player import expert_move
from strategies.builtin.yardsticks import lead_pairs

# A rollout that has gone round this long is scored as a stall, whatever the rules allow.
MOST_IDLE_BOUTS = 100

EVERY_SEAT = -1


@inlined
def begin_rollout(game: GameState, start: Position, move: Cards) -> View:
    copy_position(start, game)
    stall_within(game, MOST_IDLE_BOUTS)
    play_move(game, move)
    return view_of(game)


@compilable
def play_to_the_end(game: GameState, start: Position, move: Cards, experts: int) -> None:
    """Make the move from `start`, and play on: `expert` in the seats whose bits are set in
    `experts`, and `pairs` in the others.
    """
    view = begin_rollout(game, start, move)
    while game.end == UNFINISHED:
        play_move(game, expert_move(view) if experts >> game.turn & 1 else _pairs_move(view))


@inlined
def _pairs_move(view: View) -> Cards:
    if phase_of(view) == LEAD:
        return lead_pairs(view)
    if phase_of(view) == DEFEND:
        return cheapest_cover(view)
    if phase_of(view) in (THROW_IN, PASS_ON):
        return add_cheap_cards(view)
    raise ValueError(UNKNOWN_PHASE)
