"""The moves of `expert` and `master`, for plug-ins to build on."""

import numpy as np

from simulator.game.cards import Cards
from simulator.game.state import Game
from simulator.game.view import View, game_behind, view_of
from simulator.native.compiling import compilable, compiled_as, kernel
from simulator.native.vectors import pointer_to_shared
from strategies.builtin.expert import player as expert
from strategies.learning.master import shipped_shelf, shipped_weights
from strategies.learning.weighing import best_move
from strategies.learning.weights import weights_hash

_OVER = "there is no move to make in a game that is over"

_SHELF_ADDRESS = np.array([shipped_shelf().address], np.int64)
_shelf_address = pointer_to_shared("durak_master_shelf", _SHELF_ADDRESS)


@compilable
def _experts(view: View) -> Cards:
    if view.is_over:
        raise ValueError(_OVER)
    return expert.expert_move(view)


@compilable
def _masters(view: View) -> Cards:
    if view.is_over:
        raise ValueError(_OVER)
    return best_move(view, _shelf_address()[0])


@kernel
def _ask_expert(game: Game) -> Cards:
    return _experts(view_of(game))


@kernel
def _ask_master(game: Game) -> Cards:
    return _masters(view_of(game))


@compiled_as(_experts)
def expert_move(view: View) -> Cards:
    """What `expert` would play."""
    return _ask_expert(game_behind(view))


@compiled_as(_masters)
def master_move(view: View) -> Cards:
    """What `master` would play."""
    return _ask_master(game_behind(view))


# New weights make another player of any plug-in that calls it.
vars(master_move)["rests_on"] = [weights_hash(shipped_weights().weights)]
