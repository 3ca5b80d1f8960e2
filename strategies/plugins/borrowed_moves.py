"""The moves of `expert` and `master`, for plug-ins to build on."""

from simulator.game.cards import Cards
from simulator.game.state import GameState
from simulator.game.view import View, game_behind, view_of
from simulator.native.compiling import compilable, compiled_as, kernel
from simulator.native.records import Array
from simulator.native.vectors import Pointer
from strategies.builtin.expert import player as expert
from strategies.network.evaluation import best_move, own_network
from strategies.network.layers import network_in
from strategies.network.master import shipped_hash, shipped_network

_OVER = "there is no move to make in a game that is over"


@compilable
def _experts(view: View) -> Cards:
    if view.is_over:
        raise ValueError(_OVER)
    return expert.expert_move(view)


@compilable
def _masters_by(view: View, network: Pointer) -> Cards:
    if view.is_over:
        raise ValueError(_OVER)
    return best_move(view, network)


@compilable
def _masters(view: View) -> Cards:
    return _masters_by(view, own_network(view))


@kernel
def _ask_expert(game: GameState) -> Cards:
    return _experts(view_of(game))


@kernel
def _ask_master(game: GameState, network: Array) -> Cards:
    return _masters_by(view_of(game), network_in(network))


@compiled_as(_experts)
def expert_move(view: View) -> Cards:
    """What `expert` would play."""
    return _ask_expert(game_behind(view))


@compiled_as(_masters)
def master_move(view: View) -> Cards:
    """What `master` would play."""
    game = game_behind(view)
    return _ask_master(game, shipped_network(game.setup))


# New weights make another player of any plug-in that calls it.
vars(master_move)["rests_on"] = [shipped_hash()]
