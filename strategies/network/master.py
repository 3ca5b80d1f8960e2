"""`master`: it plays the move to which its network gives the lowest loss share."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from simulator.game.cards import Cards
from simulator.game.rules import Setup
from simulator.game.view import View, random_below
from simulator.native.compiling import compilable
from simulator.native.records import Array
from simulator.players.strategy import Between, BuiltIn
from strategies.network.evaluation import best_move, evaluate, move_space, own_network
from strategies.network.weights import network_for, weights_hash
from strategies.network.weights_file import WeightsFile, read_weights
from strategies.solver.endings import is_solvable
from strategies.solver.proofs import NO_MOVE, proven_with_first

SHIPPED = Path(__file__).with_name("master.npz")

Share = Annotated[float, Between(0, 1)]
Nodes = Annotated[int, Between(0, 10**9)]

_FINE = 1 << 30


@cache
def shipped_weights() -> WeightsFile:
    return read_weights(str(SHIPPED))


@cache
def shipped_hash() -> str:
    return weights_hash(shipped_weights().weights)


def shipped_network(setup: Setup) -> Array:
    return network_for(shipped_weights().weights, setup)


@compilable
def _slip(view: View, slips: float) -> Cards:
    """One of the moves that it weighs, at random; or `NO_MOVE`, if it does not slip."""
    if not slips or random_below(view, _FINE, 0) >= slips * _FINE:
        return NO_MOVE
    moves, logits = move_space(), move_space()
    weighed = evaluate(view, own_network(view), moves, logits, 0)
    return int(moves[random_below(view, weighed, 0)])


@compilable
def decide(view: View, slips: Share = 0.0, nodes: Nodes = 0) -> Cards:
    slip = _slip(view, slips)
    return best_move(view, own_network(view)) if slip == NO_MOVE else slip


@compilable
def decide_exactly(view: View, slips: Share = 0.0, nodes: Nodes = 0) -> Cards:
    slip = _slip(view, slips)
    if slip != NO_MOVE:
        return slip
    choice = best_move(view, own_network(view))
    proven = proven_with_first(view, choice, nodes) if is_solvable(view) else NO_MOVE
    return choice if proven == NO_MOVE else proven


master = BuiltIn(
    "Has learned the game by playing itself under many rules, and is the strongest here. It makes "
    "the share slips of its decisions at random. Given nodes, it plays two-player endings exactly "
    "if that many positions are enough.",
    lead=decide,
    defend=decide,
    throw_in=decide,
    pass_on=decide,
    gist="learned the game by playing itself",
    colour="#332288",
    marker="d",
    is_in_defaults=False,
)


def with_the_solver() -> BuiltIn:
    """`master` for a player with `nodes`. Other players need not wait for the solver to compile."""
    exact = decide_exactly
    return replace(master, lead=exact, defend=exact, throw_in=exact, pass_on=exact)
