"""Playing a strategy beside `master`: the price of each move, and what mending each habit gains.

A move's price is the loss share that `master` expects after it, less that after its own choice.
"""

from typing import Annotated, NamedTuple

import numpy as np

from simulator.batch.experiment import Arm, Experiment, Scorer, Watcher
from simulator.batch.playing import Hooks
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.legality import added_by, is_legal_move
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, PASS_ON, GameState
from simulator.game.view import View, phase_of, view_of
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array, Record
from simulator.native.vectors import Pointer
from simulator.players.player import Player
from simulator.players.roster import ask_player
from strategies.code_key import watched_kernels
from strategies.judge.rulings import WORTH_TELLING
from strategies.network.evaluation import best_move, evaluate, move_space
from strategies.network.inputs import STAGES
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network
from strategies.network.measures import stage_of

# How a move differs from `master`'s. A habit is one such fault at one kind of decision.
HOLDS_BACK, ACTS, TOO_FEW, TOO_MANY, SPENDS_TRUMPS, OTHER_CARDS = range(FAULTS := 6)
HABITS, _NO_HABIT = len(DECISIONS) * FAULTS, -1


class Reviewed(Record):
    """One game of the strategy under review. A turn counts every seat's decisions, from 0."""

    costs: Annotated[Array, np.float64, len(DECISIONS), STAGES, FAULTS]
    decisions: Annotated[Array, np.int64, len(DECISIONS), STAGES]
    loss: Annotated[float, np.float64]
    worst_cost: Annotated[float, np.float64]
    worst_turn: int
    turns: int  # So far.
    deal: int
    habits_seen: int  # A bit for each.
    # By habit: the loss saved by mending it, and its first move with a price worth telling.
    gains: Annotated[Array, np.float64, HABITS]
    example_costs: Annotated[Array, np.float64, HABITS]
    example_turns: Annotated[Array, np.int64, HABITS]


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
        return phase_of(view) * FAULTS + fault
    if phase_of(view) == PASS_ON:
        move, better = added_by(move, view.lead), added_by(better, view.lead)
    if count(move) != count(better):
        fault = TOO_FEW if count(move) < count(better) else TOO_MANY
    else:
        is_dearer = count(move & view.trumps) > count(better & view.trumps)
        fault = SPENDS_TRUMPS if is_dearer else OTHER_CARDS
    return phase_of(view) * FAULTS + fault


@inlined
def _note(view: View, network: Pointer, move: Cards, notes: Reviewed) -> None:
    (better, cost), stage = _price(view, network, move), stage_of(view)
    notes.decisions[phase_of(view), stage] += 1
    if better == move:
        return
    habit = habit_of(view, move, better)
    notes.habits_seen |= 1 << habit
    notes.costs[phase_of(view), stage, habit % FAULTS] += cost
    if cost > notes.worst_cost:
        notes.worst_cost, notes.worst_turn = cost, notes.turns
    if cost >= WORTH_TELLING and not notes.example_costs[habit]:
        notes.example_costs[habit], notes.example_turns[habit] = cost, notes.turns


class _Notes(NamedTuple):
    network: Array
    games: Array  # A `Reviewed` by deal and side.
    first_deal: int


@inlined
def _notes_on(game: GameState, review: _Notes) -> Reviewed:
    """All the games of one deal and side share their notes."""
    notes: Reviewed = review.games[game.deal - review.first_deal, game.arm % review.games.shape[1]]
    return notes


@inlined
def _habit_to_mend(game: GameState, review: _Notes) -> int:
    return int(game.arm // review.games.shape[1] - 1)


@inlined
def _decide(game: GameState, review: _Notes) -> tuple[Cards, _Notes]:
    """`master` replaces the moves of the habit that is mended. With none, it prices them all."""
    notes, mended = _notes_on(game, review), _habit_to_mend(game, review)
    view, network, move = view_of(game), network_in(review.network), ask_player(game)
    if game.lineup[game.turn] == 0 and is_legal_move(game, move):
        if mended == _NO_HABIT:
            _note(view, network, move, notes)
        elif phase_of(view) == mended // FAULTS:
            better = best_move(view, network)
            move = better if habit_of(view, move, better) == mended else move
    notes.turns += 1
    return move, review


@inlined
def _note_loss(game: GameState, review: _Notes) -> _Notes:
    notes, mended = _notes_on(game, review), _habit_to_mend(game, review)
    loss = view_of(game).loss_share(game.arm % review.games.shape[1] + 1)
    if mended == _NO_HABIT:
        notes.deal, notes.loss = game.deal, loss
    else:
        notes.gains[mended] = notes.loss - loss
    return review


@inlined
def _would_differ(game: GameState, review: _Notes) -> bool:
    """Mending a habit that did not show would give the same game."""
    notes, mended = _notes_on(game, review), _habit_to_mend(game, review)
    return mended == _NO_HABIT or notes.habits_seen >> mended & 1 == 1


class _Reviewer(Watcher):
    kernels = watched_kernels("reviewer", Hooks(_decide, _note_loss, _would_differ))

    def blank_notes(self, experiment: Experiment, deals: range) -> _Notes:
        games = Reviewed.array(len(deals), experiment.sides)
        return _Notes(shipped_network(experiment.setting.setup), games, deals.start)

    def found(self, experiment: Experiment, notes: _Notes) -> Array:
        return notes.games


def reviewing(
    player: Player, opponent: Player, setting: Setting, scorer: Scorer, seed: int
) -> Experiment:
    """The player takes each side in turn: as it is, and then with each habit mended."""
    arms = tuple(Arm(setting.rules, setting.lineup(side, 0, 1)) for side in range(setting.sides))
    return Experiment(
        setting.deck,
        (player, opponent),
        arms * (1 + HABITS),
        scorer,
        seed,
        watcher=_Reviewer(),
        spare_arms=len(arms) * HABITS,
    )
