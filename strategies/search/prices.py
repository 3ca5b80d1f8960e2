"""Playing a strategy beside `master`: the price of each move, and what mending each habit gains.

A move's price is the loss share that `master` expects after it, less that after its own choice.
"""

from typing import Annotated

import numpy as np

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.dealing import deal_hands, shuffle
from simulator.game.legality import is_legal_move
from simulator.game.positions import play_move
from simulator.game.state import DECISIONS, UNFINISHED, GameState
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, inlined, kernel
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from simulator.players.roster import ask_player, seat_player, tell_the_end
from strategies.network.evaluation import best_move, evaluate, move_space
from strategies.network.inputs import STAGES
from strategies.network.layers import loss_share_of, network_in
from strategies.network.measures import stage_of
from strategies.search.judge import WORTH_TELLING

# How a move differs from `master`'s. A habit is one such fault at one kind of decision.
HOLDS_BACK, ACTS, TOO_FEW, TOO_MANY, SPENDS_TRUMPS, OTHER_CARDS = range(FAULTS := 6)
_HABITS, _NO_HABIT = len(DECISIONS) * FAULTS, -1


class Reviewed(Record):
    """One game of the strategy under review. A turn counts every seat's decisions, from 0."""

    costs: Annotated[Array, np.float64, len(DECISIONS), STAGES, FAULTS]
    decisions: Annotated[Array, np.int64, len(DECISIONS), STAGES]
    loss: Annotated[float, np.float64]
    worst_cost: Annotated[float, np.float64]
    worst_turn: int
    habits_seen: int  # A bit for each.
    # By habit: the loss saved by mending it, and its first move with a price worth telling.
    gains: Annotated[Array, np.float64, _HABITS]
    example_costs: Annotated[Array, np.float64, _HABITS]
    example_turns: Annotated[Array, np.int64, _HABITS]


@compilable
def _price(view: View, network: Pointer, move: Cards) -> tuple[Cards, float]:
    moves, logits = move_space(), move_space()
    better = best_move(view, network)
    if better == move:
        return better, 0.0
    moves[0], moves[1] = better, move
    evaluate(view, network, moves, logits, 2)
    return better, max(0.0, loss_share_of(logits[1]) - loss_share_of(logits[0]))


@inlined
def habit_of(view: View, move: Cards, better: Cards) -> int:
    """For two different moves. Habits are numbered by the decision, and then by the fault."""
    if move == NOTHING or better == NOTHING:
        fault = HOLDS_BACK if move == NOTHING else ACTS
    elif count(move) != count(better):
        fault = TOO_FEW if count(move) < count(better) else TOO_MANY
    else:
        is_dearer = count(move & view.trumps) > count(better & view.trumps)
        fault = SPENDS_TRUMPS if is_dearer else OTHER_CARDS
    return phase_of(view) * FAULTS + fault


@inlined
def _note(view: View, network: Pointer, move: Cards, turn: int, notes: Reviewed) -> None:
    (better, cost), stage = _price(view, network, move), stage_of(view)
    notes.decisions[phase_of(view), stage] += 1
    if better == move:
        return
    habit = habit_of(view, move, better)
    notes.habits_seen |= 1 << habit
    notes.costs[phase_of(view), stage, habit % FAULTS] += cost
    if cost > notes.worst_cost:
        notes.worst_cost, notes.worst_turn = cost, turn
    if cost >= WORTH_TELLING and not notes.example_costs[habit]:
        notes.example_costs[habit], notes.example_turns[habit] = cost, turn


@compilable
def _play(game: GameState, own: int, network: Pointer, mended: int, notes: Reviewed) -> float:
    """The side's loss, with `master`'s move in place of one habit or else with notes taken."""
    view, turn = view_of(game), 0
    deal_hands(game)
    while game.end == UNFINISHED:
        move = ask_player(game)
        if game.lineup[game.turn] == 0 and is_legal_move(game, move):
            if mended == _NO_HABIT:
                _note(view, network, move, turn, notes)
            elif phase_of(view) == mended // FAULTS:
                better = best_move(view, network)
                move = better if habit_of(view, move, better) == mended else move
        play_move(game, move)
        turn += 1
    tell_the_end(game)
    return view.loss_share(own)


@kernel
def review_deals(
    game: GameState, roster: Array, network: Array, seed: int, first_deal: int, games: Array
) -> None:
    """Player 0 takes each side in turn among copies of player 1, into `games[deal, side - 1]`.

    The deals are the inner loop, so that one process of an outside program can play them all.
    """
    sides, weights = games.shape[1], network_in(network)
    for own in range(1, sides + 1):
        for seat in range(1, game.setup.players + 1):
            player = int((seat - own) % sides != 0)
            seat_player(game, seat, player, roster[player])
        for mended in range(_NO_HABIT, _HABITS):
            for row in range(len(games)):
                notes = games[row, own - 1]
                # Mending a habit that did not show would give the same game.
                if mended == _NO_HABIT or notes.habits_seen >> mended & 1:
                    shuffle(game, seed, first_deal + row)
                    loss = _play(game, own, weights, mended, notes)
                    if mended == _NO_HABIT:
                        notes.loss = loss
                    else:
                        notes.gains[mended] = notes.loss - loss
