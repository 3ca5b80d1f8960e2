"""The moves of a position as a person weighs them, and what the network thinks of each.

To a person, passing on, beating and taking are one choice, though the engine asks two questions.
So at an offer to pass on, the defences are listed too, marked `AFTER_DECLINING`.
"""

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
from strategies.network.candidates import MOST_CANDIDATES
from strategies.network.ending_search import searched_move
from strategies.network.evaluation import evaluate
from strategies.network.layers import loss_share_of, network_in
from strategies.network.master import shipped_network
from strategies.solver.proofs import AFTER_DECLINING

MOST_MOVES = 50_000
EXPANSIONS = 5000  # Of the search for a guess in an ending.

_moves_at = pointer_maker(np.int64)


def has_declined_to_pass(game: GameState) -> bool:
    is_first_defence = game.phase == DEFEND and not game.beaten
    return bool(is_first_defence and game.may_pass and may_be_passed_on(game))


def before_declining(game: GameState) -> GameState:
    """The position at the start of the player's choice, before any declining to pass on."""
    return _in_phase(game, PASS_ON) if has_declined_to_pass(game) else game


def _in_phase(game: GameState, phase: int) -> GameState:
    """A copy. Declining to pass on changes nothing but the phase."""
    other = copy_of(game)
    other.phase = phase
    return other


def taking(game: GameState) -> list[Cards]:
    """The move that takes, if the player to move is the defender."""
    return {DEFEND: [TAKE], PASS_ON: [TAKE | AFTER_DECLINING]}.get(int(game.phase), [])


def legal_choices(game: GameState) -> Array:
    moves = _legal_moves(game)
    return (
        _with_defences(moves, _legal_moves(_in_phase(game, DEFEND)))
        if game.phase == PASS_ON
        else moves
    )


def masters_choices(game: GameState) -> Array:
    """The moves that `master` weighs in play, which it judges best."""
    moves, logits = (np.zeros(MOST_CANDIDATES + 1, np.int64) for _ in range(2))
    moves = moves[: _evaluate(game, shipped_network(game.setup), moves, logits, 0)]
    return (
        _with_defences(moves, masters_choices(_in_phase(game, DEFEND)))
        if game.phase == PASS_ON
        else moves
    )


def _with_defences(passes: Array, defences: Array) -> Array:
    return np.concatenate([passes[passes != NOTHING], defences | AFTER_DECLINING])


def logits_of(game: GameState, choices: Array) -> Array:
    """The network's score for each choice, where lower is better."""
    is_defence, logits = choices & AFTER_DECLINING != 0, np.zeros_like(choices)
    for position, wanted in ((game, ~is_defence), (_in_phase(game, DEFEND), is_defence)):
        if len(moves := choices[wanted] & ~AFTER_DECLINING):
            own = np.zeros_like(moves)
            _evaluate(position, shipped_network(game.setup), moves, own, len(moves))
            logits[wanted] = own
    return logits


def loss_chance(game: GameState, choices: Array) -> float:
    """The loss share that the network expects after the best of the choices."""
    return loss_share_of(int(logits_of(game, choices).min()))


def searched_choice(game: GameState) -> Cards:
    """What a long search of an ending in which nothing is hidden would play."""
    move = _search(game, shipped_network(game.setup))
    if game.phase == PASS_ON and move == NOTHING:
        return searched_choice(_in_phase(game, DEFEND)) | AFTER_DECLINING
    return move


@kernel
def _legal_moves(game: GameState) -> Array:
    return list_moves(view_of(game), MOST_MOVES)


@kernel
def _evaluate(game: GameState, network: Array, moves: Array, logits: Array, given: int) -> int:
    own, scores = _moves_at(moves.ctypes.data), _moves_at(logits.ctypes.data)
    return evaluate(view_of(game), network_in(network), own, scores, given)


@kernel
def _search(game: GameState, network: Array) -> Cards:
    return searched_move(view_of(game), network_in(network), EXPANSIONS)
