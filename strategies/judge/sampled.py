"""Advice where cards are hidden: `master` picks moves, and plays them out on shared deals."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simulator.game.going_out import awaits_its_loss
from simulator.game.positions import copy_position, determinize, play_move
from simulator.game.rng import deal_key
from simulator.game.state import LOSS_UNIT, GameState, Position
from simulator.game.view import View, view_of
from simulator.native.compiling import compilable, kernel
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from simulator.stats.intervals import RatioSums, proportion
from simulator.stats.moments import UNSEEN_DEALS, critical_value
from strategies.judge.choices import Chances, Choice
from strategies.network.evaluation import best_move
from strategies.network.layers import network_in
from strategies.network.master import shipped_network
from strategies.search.rollouts import begin_rollout
from strategies.solver.endings import WINS, has_two_sides, hides_nothing
from strategies.solver.proofs import UNPROVEN, proven_result

# Effort is counted rather than timed, so that a seed gives the same advice anywhere.
ROLLOUT_CARDS = 800_000  # Rollouts times the cards still in play.
ROUND_SHARES = (0.15, 0.3, 0.55)
TASKS = 32
# With two in and so small a stock, there are few deals to draw, and master's errors in the ending
# would not average out. So a rollout then tries to solve its ending, at several times the cost.
SOLVING_FROM_STOCK, SOLVING_NODES, SOLVING_COST = 4, 1500, 6

_FIRST_OUT = -1  # In place of a loss of nothing.


@dataclass(frozen=True)
class Sampler:
    game: GameState
    seed: int
    threads: Executor

    @cached_property
    def rollouts(self) -> int:
        """How many it plays in all its rounds."""
        view = View(self.game)
        in_play = view.stock_size + sum(view.cards_held(seat + 1) for seat in range(view.players))
        return ROLLOUT_CARDS // max(in_play, 12) // (SOLVING_COST if self._solves else 1)

    @cached_property
    def _solves(self) -> bool:
        view = View(self.game)
        return (
            view.players_in == 2
            and view.stock_size <= SOLVING_FROM_STOCK
            and not hides_nothing(view)
        )

    def rounds(self, candidates: Sequence[Choice]) -> Iterator[list[Chances]]:
        """A race. A move that is clearly worse than a round's best drops out for good.

        Each round has fresh deals, so that the luck that kept a move in does not flatter it.
        """
        used = 0
        for share in ROUND_SHARES:
            deals = range(used, used + math.ceil(share * self.rollouts / len(candidates)))
            yield (ranked := self.chances(candidates, deals))
            candidates, used = [each.choice for each in ranked if each.is_tied], deals.stop

    def ranked(self, candidates: Sequence[Choice], others: Sequence[Choice]) -> list[Chances]:
        """The candidates, best first. Then the other moves, which get only a few deals each."""
        *earlier, ranked = self.rounds(candidates)
        ranked += [each for heat in reversed(earlier) for each in heat if not each.is_tied]
        if others:
            glance = self.chances(others, range(max(1, self.rollouts // 4 // len(others))))
            ranked += [replace(each, is_tied=False) for each in glance]
        return ranked

    def chances(self, choices: Sequence[Choice], deals: range) -> list[Chances]:
        """Best first."""
        moves, results = np.array(choices), np.zeros((len(deals), len(choices)), np.int16)
        step = -(-len(deals) // TASKS)
        starts = range(0, len(deals), step)
        list(
            self.threads.map(
                lambda at: self._fill(moves, deals[at], results[at : at + step]), starts
            )
        )
        judged = map(_chances, choices, results.T, _tied_with_the_best(results))
        return sorted(judged, key=lambda each: (each.loss.value, -each.win.value))

    def _fill(self, moves: Array, first_deal: int, results: Array) -> None:
        room, network = (GameState.blank(), Position.blank()), shipped_network(self.game.setup)
        _roll_out(self.game, *room, moves, network, self.seed, first_deal, self._solves, results)


def _tied_with_the_best(results: Array) -> list[bool]:
    """By paired differences, allowing for there being one for each other move."""
    losses, (deals, moves) = np.maximum(results, 0) / LOSS_UNIT, results.shape
    excess = losses - losses[:, [losses.sum(axis=0).argmin()]]
    error = np.sqrt(excess.var(axis=0) / deals + UNSEEN_DEALS / deals**2)
    return list((excess.mean(axis=0) <= critical_value(max(1, moves - 1)) * error).tolist())


def _chances(choice: Choice, results: Array, is_tied: bool) -> Chances:
    losses, total = np.maximum(results, 0).astype(np.int64), len(results)
    events = (results == _FIRST_OUT, (losses > 0) & (losses < LOSS_UNIT), losses == LOSS_UNIT)
    counts = (int(happened.sum()) for happened in events)
    win, draw, fool = (proportion(RatioSums(n, total, n, total, n)) for n in counts)
    lost, squares, units = int(losses.sum()), int((losses**2).sum()), total * LOSS_UNIT
    loss = proportion(RatioSums(lost, units, squares, units * LOSS_UNIT, lost * LOSS_UNIT))
    return Chances(choice, win, draw, fool, loss, total, is_tied)


@kernel
def _roll_out(
    seen: GameState,
    game: GameState,
    start: Position,
    moves: Array,
    network: Array,
    seed: int,
    first_deal: int,
    solves: bool,
    results: Array,
) -> None:
    seat = view_of(seen).seat
    for row in range(len(results)):
        determinize(view_of(seen), game, deal_key(seed, first_deal + row))
        copy_position(game, start)
        for place in range(len(moves)):
            start.phase = moves[place, 0]
            begin_rollout(game, start, moves[place, 1])
            results[row, place] = _play_on(game, seat, network_in(network), solves)


@compilable
def _play_on(game: GameState, seat: int, network: Pointer, solves: bool) -> int:
    """The seat's loss, or `_FIRST_OUT`."""
    view = view_of(game)
    while awaits_its_loss(game, seat):
        if solves and hides_nothing(view):
            solves, result = False, proven_result(game, seat, SOLVING_NODES)
            if result != UNPROVEN:
                is_first_out = result == WINS and has_two_sides(view)
                return _FIRST_OUT if is_first_out else (WINS - result) * LOSS_UNIT // 2
        play_move(game, best_move(view, network))
    has_won = game.losses[seat] == 0 if view.teams else game.half_places[seat] == 2
    return _FIRST_OUT if has_won else int(game.losses[seat])
