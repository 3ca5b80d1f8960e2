"""`master` plays the move that its network likes best, and `grandmaster` thinks first."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from simulator.game.cards import Cards
from simulator.game.rules import Setup
from simulator.game.view import View, random_below
from simulator.native.compiling import compilable, inlined
from simulator.native.records import Array
from simulator.players.strategy import Between, BuiltIn, Decision
from strategies.network.ending_search import searched_move
from strategies.network.evaluation import best_move, evaluate, move_space, own_network
from strategies.network.look_ahead import move_after_looking_ahead
from strategies.network.weights import Weights, network_for, weights_hash
from strategies.network.weights_file import WeightsFile, read_weights
from strategies.solver.endings import hides_nothing, is_solvable
from strategies.solver.proofs import NO_MOVE, proven_with_first

SHIPPED = Path(__file__).with_name("master.npz")
SHIPPED_TEAMS, SHIPPED_TRUMPS = SHIPPED.with_name("teams.npz"), SHIPPED.with_name("trumps.npz")

Share = Annotated[float, Between(0, 1)]
Nodes = Annotated[int, Between(0, 10**9)]
Effort = Annotated[float, Between(0, 1000)]

# For each decision, and for each unit of `think`.
EXPANSIONS, DEALS = 250, 40
LOOKS_AHEAD_FROM_STOCK = 8  # With more, the luck of the draws drowns what it could find.

_FINE = 1 << 30


@cache
def shipped_weights() -> WeightsFile:
    return read_weights(str(SHIPPED))


@cache
def shipped_hash() -> str:
    return weights_hash(shipped_weights().weights)


@cache
def added_hash(file: Path) -> str:
    """Of the file, which is far quicker than unpacking it."""
    return hashlib.sha256(file.read_bytes()).hexdigest()[:20]


def added_files(setups: Sequence[Setup]) -> tuple[Path, ...]:
    """The files that count at any of these settings, beside the first."""
    teams = [SHIPPED_TEAMS] if any(each.teams for each in setups) else []
    trumps = [] if all(each.has_usual_trumps for each in setups) else [SHIPPED_TRUMPS]
    return (*teams, *trumps)


@cache
def shipped_parts(*added: Path) -> Weights:
    if not added:
        return shipped_weights().weights
    return {**shipped_parts(*added[:-1]), **read_weights(str(added[-1])).weights}


def shipped_network(setup: Setup) -> Array:
    return network_for(shipped_parts(*added_files([setup])), setup)


@inlined
def _slip(view: View, slips: float) -> Cards:
    """One of the moves that it weighs, at random; or `NO_MOVE`, if it does not slip."""
    if not slips or random_below(view, _FINE, 0) >= slips * _FINE:
        return NO_MOVE
    moves, logits = move_space(), move_space()
    weighed = evaluate(view, own_network(view), moves, logits, 0)
    return int(moves[random_below(view, weighed, 0)])


@compilable
def decide(view: View, slips: Share = 0.0, nodes: Nodes = 0, think: Effort = 0.0) -> Cards:
    slip = _slip(view, slips)
    return best_move(view, own_network(view)) if slip == NO_MOVE else slip


@compilable
def decide_exactly(view: View, slips: Share = 0.0, nodes: Nodes = 0, think: Effort = 0.0) -> Cards:
    slip = _slip(view, slips)
    if slip != NO_MOVE:
        return slip
    choice = best_move(view, own_network(view))
    return _unless_disproven(view, choice, nodes) if is_solvable(view) else choice


@compilable
def decide_with_thought(
    view: View, slips: Share = 0.0, nodes: Nodes = 0, think: Effort = 1.0
) -> Cards:
    slip, network = _slip(view, slips), own_network(view)
    if slip != NO_MOVE:
        return slip
    if hides_nothing(view):
        choice = searched_move(view, network, math.ceil(think * EXPANSIONS))
        return _unless_disproven(view, choice, nodes) if nodes else choice
    if view.stock_size <= LOOKS_AHEAD_FROM_STOCK:
        return move_after_looking_ahead(view, network, math.ceil(think * DEALS))
    return best_move(view, network)


@compilable
def _unless_disproven(view: View, choice: Cards, nodes: int) -> Cards:
    """The choice, or another move if the solver proves that one to be best."""
    proven = proven_with_first(view, choice, nodes)
    return choice if proven == NO_MOVE else proven


def _deciding_by(strategy: BuiltIn, decision: Decision) -> BuiltIn:
    return replace(strategy, lead=decision, defend=decision, throw_in=decision, pass_on=decision)


master = BuiltIn(
    "Has learned the game by playing itself under many rules. It makes the share slips of its "
    "decisions at random. Given nodes, it plays two-player endings exactly if that many positions "
    "are enough. Given think, it looks ahead as grandmaster does.",
    lead=decide,
    defend=decide,
    throw_in=decide,
    pass_on=decide,
    gist="learned the game by playing itself",
    colour="#332288",
    marker="d",
    is_in_defaults=False,
)

grandmaster = replace(
    _deciding_by(master, decide_with_thought),
    about="Is master with think=1, and the strongest here. Near the end of the stock it tries its "
    "best moves on imagined deals, and it searches two-player endings. It is about sixty times "
    "slower than master.",
    gist="learned the game by playing itself, and thinks ahead",
    colour="#882255",
    marker="H",
    is_slow=True,
)


def strategy_for(parameters: Mapping[str, float]) -> BuiltIn:
    """The simplest that will do, so that a player need not wait for unused code to compile."""
    if parameters.get("think"):
        return grandmaster
    return _deciding_by(master, decide_exactly) if parameters.get("nodes") else master
