"""Advice where cards are hidden: `master` picks moves, and plays them out on shared deals."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np

from simulator.game.positions import copy_position, determinize, play_move
from simulator.game.rng import deal_key
from simulator.game.state import LOSS_UNIT, UNFINISHED, GameState, Position
from simulator.game.view import View, view_of
from simulator.native.compiling import kernel
from simulator.native.records import Array
from simulator.stats.intervals import RatioSums, proportion
from simulator.stats.moments import UNSEEN_DEALS, critical_value
from strategies.network.evaluation import best_move
from strategies.network.layers import network_in
from strategies.network.master import shipped_network
from strategies.search.chances import Chances
from strategies.search.rollouts import begin_rollout

# Effort is counted rather than timed, so that a seed gives the same advice anywhere.
ROLLOUT_CARDS = 3_000_000  # Rollouts times the cards still in play.
SCREENING_SHARE = 0.35
FEWEST_FINALISTS = 8
TASKS = 32

_FIRST_OUT = -1  # In place of a loss of nothing.


@dataclass(frozen=True)
class Sampler:
    game: GameState
    seed: int
    threads: Executor

    def ranked(self, candidates: Array, others: Array) -> list[Chances]:
        """The candidates, best first. Then the other moves, which get only a few deals each."""
        view = View(self.game)
        in_play = view.stock_size + sum(view.cards_held(seat + 1) for seat in range(view.players))
        rollouts = ROLLOUT_CARDS // max(in_play, 12)
        finalists, dropped, used = candidates, list[Chances](), 0
        if len(candidates) > FEWEST_FINALISTS:
            used = int(rollouts * SCREENING_SHARE)
            screened = self.chances(candidates, range(used // len(candidates)))
            goes_on = [each.is_tied or n < FEWEST_FINALISTS for n, each in enumerate(screened)]
            finalists = np.array([each.move for each in screened])[goes_on]
            dropped = [each for each, kept in zip(screened, goes_on, strict=True) if not kept]
        # The finalists get fresh deals, so that the luck that chose them does not flatter them.
        deals = range(used, used + (rollouts - used) // len(finalists))
        ranked = self.chances(finalists, deals) + dropped
        if len(others):
            glance = self.chances(others, range(max(1, rollouts // 4 // len(others))))
            ranked += [replace(each, is_tied=False) for each in glance]
        return ranked

    def chances(self, moves: Array, deals: range) -> list[Chances]:
        """Best first."""
        results = np.zeros((len(deals), len(moves)), np.int16)
        step = -(-len(deals) // TASKS)
        starts = range(0, len(deals), step)
        list(
            self.threads.map(
                lambda at: self._fill(moves, deals[at], results[at : at + step]), starts
            )
        )
        judged = map(_chances, moves.tolist(), results.T, _tied_with_the_best(results))
        return sorted(judged, key=lambda each: (each.loss.value, -each.win.value))

    def _fill(self, moves: Array, first_deal: int, results: Array) -> None:
        room, network = (GameState.blank(), Position.blank()), shipped_network(self.game.setup)
        _roll_out(self.game, *room, moves, network, self.seed, first_deal, results)


def _tied_with_the_best(results: Array) -> list[bool]:
    """By paired differences, allowing for there being one for each other move."""
    losses, (deals, moves) = np.maximum(results, 0) / LOSS_UNIT, results.shape
    excess = losses - losses[:, [losses.sum(axis=0).argmin()]]
    error = np.sqrt(excess.var(axis=0) / deals + UNSEEN_DEALS / deals**2)
    return list((excess.mean(axis=0) <= critical_value(max(1, moves - 1)) * error).tolist())


def _chances(move: int, results: Array, is_tied: bool) -> Chances:
    losses, total = np.maximum(results, 0).astype(np.int64), len(results)
    events = (results == _FIRST_OUT, (losses > 0) & (losses < LOSS_UNIT), losses == LOSS_UNIT)
    counts = (int(happened.sum()) for happened in events)
    win, draw, fool = (proportion(RatioSums(n, total, n, total, n)) for n in counts)
    lost, squares, units = int(losses.sum()), int((losses**2).sum()), total * LOSS_UNIT
    loss = proportion(RatioSums(lost, units, squares, units * LOSS_UNIT, lost * LOSS_UNIT))
    return Chances(move, win, draw, fool, loss, total, is_tied)


@kernel
def _roll_out(
    seen: GameState,
    game: GameState,
    start: Position,
    moves: Array,
    network: Array,
    seed: int,
    first_deal: int,
    results: Array,
) -> None:
    seat = view_of(seen).seat
    for row in range(len(results)):
        determinize(view_of(seen), game, deal_key(seed, first_deal + row))
        copy_position(game, start)
        for place, move in enumerate(moves):
            view = begin_rollout(game, start, move)
            while game.end == UNFINISHED and game.still_in >> seat & 1:
                play_move(game, best_move(view, network_in(network)))
            results[row, place] = _FIRST_OUT if game.half_places[seat] == 2 else game.losses[seat]
