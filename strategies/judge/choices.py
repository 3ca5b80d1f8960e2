"""The moves of a position as a person weighs them, and what the network thinks of each.

To a person, passing on, beating and taking are one choice, though the engine asks two questions.
So at an offer to pass on, the defences are listed too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.game.cards import NOTHING, Cards
from simulator.game.move_lists import list_moves
from simulator.game.moves import TAKE
from simulator.game.open_bouts import may_be_passed_on
from simulator.game.state import DEFEND, PASS_ON, GameState
from simulator.game.view import view_of
from simulator.native.compiling import kernel
from simulator.native.records import Array, copy_of
from simulator.native.vectors import pointer_maker
from simulator.stats.intervals import Estimate
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.ending_search import searched_move
from strategies.network.evaluation import evaluate
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network

MOST_MOVES = 50_000
EXPANSIONS = 5000  # Of the search for a guess in an ending.

_moves_at = pointer_maker(np.int64)


class Choice(NamedTuple):
    """Cards for a decision. A defence at an offer to pass on declines that offer first.

    Declining changes nothing but the phase, so compiled code sets that and plays the cards.
    """

    phase: int
    cards: Cards

    def moves_in(self, game: GameState) -> list[Cards]:
        return [self.cards] if self.phase == game.phase else [NOTHING, self.cards]


@dataclass(frozen=True)
class Chances:
    """What advice says of one choice."""

    choice: Choice
    win: Estimate
    draw: Estimate  # Sharing last place, in a draw or a stall.
    fool: Estimate
    loss: Estimate
    rollouts: int  # None were needed if the result is exact.
    is_tied: bool = False  # Whether it is the best, or cannot be told from it.


def has_declined_to_pass(game: GameState) -> bool:
    is_first_defence = game.phase == DEFEND and not game.beaten
    return bool(is_first_defence and game.may_pass and may_be_passed_on(game))


def before_declining(game: GameState) -> GameState:
    """The position at the start of the player's choice, before any declining to pass on."""
    return _in_phase(game, PASS_ON) if has_declined_to_pass(game) else game


def _in_phase(game: GameState, phase: int) -> GameState:
    other = copy_of(game)
    other.phase = phase
    return other


def taking(game: GameState) -> list[Choice]:
    """The choice that takes, if the player to move is the defender."""
    return [Choice(DEFEND, TAKE)] if game.phase in (DEFEND, PASS_ON) else []


def legal_choices(game: GameState) -> list[Choice]:
    return _choices(game, _legal_moves)


def masters_choices(game: GameState) -> list[Choice]:
    """The moves that `master` weighs in play, which it judges best."""
    return _choices(game, _candidates)


def _choices(game: GameState, moves_in: Callable[[GameState], Array]) -> list[Choice]:
    phase = int(game.phase)
    choices = [Choice(phase, cards) for cards in moves_in(game).tolist()]
    if phase != PASS_ON:
        return choices
    return [each for each in choices if each.cards] + _choices(_in_phase(game, DEFEND), moves_in)


def _candidates(game: GameState) -> Array:
    moves, logits = np.zeros((2, MOST_CANDIDATES + 1), np.int64)
    found: Array = moves[: _evaluate(game, shipped_network(game.setup), moves, logits, 0)]
    return found


def logits_of(game: GameState, choices: Sequence[Choice]) -> dict[Choice, int]:
    """The network's score for each choice, where lower is better."""
    scores = dict.fromkeys(choices, 0)
    for phase in {each.phase for each in choices}:
        alike = [each for each in choices if each.phase == phase]
        moves, logits = np.array([each.cards for each in alike]), np.zeros(len(alike), np.int64)
        _evaluate(_in_phase(game, phase), shipped_network(game.setup), moves, logits, len(moves))
        scores.update(zip(alike, logits.tolist(), strict=True))
    return scores


def loss_chance(game: GameState, choices: Sequence[Choice]) -> float:
    """The loss share that the network expects after the best of the choices."""
    return loss_share_of(min(logits_of(game, choices).values()))


def searched_choice(game: GameState) -> Choice:
    """What a long search of an ending in which nothing is hidden would play."""
    move = _search(game, shipped_network(game.setup))
    if game.phase == PASS_ON and move == NOTHING:
        return searched_choice(_in_phase(game, DEFEND))
    return Choice(int(game.phase), move)


@kernel
def _legal_moves(game: GameState) -> Array:
    return list_moves(view_of(game), MOST_MOVES)


@kernel
def _evaluate(game: GameState, network: Array, moves: Array, logits: Array, given: int) -> int:
    cards, scores = _moves_at(moves.ctypes.data), _moves_at(logits.ctypes.data)
    return evaluate(view_of(game), network_in(network), cards, scores, given)


@kernel
def _search(game: GameState, network: Array) -> Cards:
    return searched_move(view_of(game), network_in(network), EXPANSIONS)
