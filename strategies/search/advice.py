"""The chances of the moves in a position."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from simulator.game.cards import NOTHING
from simulator.game.move_lists import list_moves
from simulator.game.state import DEFEND, PASS_ON, GameState
from simulator.game.view import View, view_of
from simulator.native.compiling import kernel
from simulator.native.records import Array, copy_of
from simulator.native.vectors import pointer_maker
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.evaluation import evaluate
from strategies.network.layers import network_in
from strategies.network.master import shipped_network
from strategies.search.chances import Chances
from strategies.search.exact_advice import Step, line_after, solved
from strategies.search.sampled_advice import Sampler
from strategies.solver.endings import is_solvable
from strategies.solver.proofs import AFTER_DECLINING

MOST_MOVES = 50_000
CANDIDATES = 24
OWN_CANDIDATES = 12  # From the moves that master weighs in play, which it judges best.

_moves_at = pointer_maker(np.int64)


@dataclass(frozen=True)
class Advice:
    ranked: list[Chances]  # Best first.
    legal_moves: int
    candidates: int  # The moves that were tried in earnest.
    line: list[Step]  # In an ending that the best move is proven to win or draw.


def advice(game: GameState, seed: int, wants_all: bool, threads: Executor) -> Advice:
    sampler = Sampler(game, seed, threads)
    moves, _ = _scored(game, every_move=True)
    if is_solvable(View(game)):
        best, *_ = ranked = solved(game, moves, sampler)
        has_line = not best.rollouts and not best.fool.value
        line = line_after(game, best.move) if has_line else []
        return Advice(ranked, len(moves), len(moves), line)
    own, of_all = (_by_promise(*_scored(game, every)) for every in (False, True))
    candidates = np.array(list(dict.fromkeys(own[:OWN_CANDIDATES] + of_all))[:CANDIDATES])
    others = moves[~np.isin(moves, candidates)] if wants_all else moves[:0]
    return Advice(sampler.ranked(candidates, others), len(moves), len(candidates), [])


def _by_promise(moves: Array, logits: Array) -> list[int]:
    return list(moves[logits.argsort(kind="stable")].tolist())


def _scored(game: GameState, every_move: bool) -> tuple[Array, Array]:
    """The legal moves, or those that `master` weighs, with the network's score for each."""
    given = _legal_moves(game) if every_move else np.zeros(0, np.int64)
    moves = given if every_move else np.zeros(MOST_CANDIDATES + 1, np.int64)
    logits = np.zeros(len(moves), np.int64)
    found = _evaluate(game, shipped_network(game.setup), moves, logits, len(given))
    moves, logits = moves[:found], logits[:found]
    if game.phase != PASS_ON:
        return moves, logits
    # To a player, passing, beating and taking are one choice.
    declined, is_pass = copy_of(game), moves != NOTHING
    declined.phase = DEFEND
    defences, their_logits = _scored(declined, every_move)
    return np.r_[moves[is_pass], defences | AFTER_DECLINING], np.r_[logits[is_pass], their_logits]


@kernel
def _legal_moves(game: GameState) -> Array:
    return list_moves(view_of(game), MOST_MOVES)


@kernel
def _evaluate(game: GameState, network: Array, moves: Array, logits: Array, given: int) -> int:
    own, scores = _moves_at(moves.ctypes.data), _moves_at(logits.ctypes.data)
    return evaluate(view_of(game), network_in(network), own, scores, given)
