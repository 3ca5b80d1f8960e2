"""`durak.policy`: a trained policy as a strategy."""

from collections.abc import Callable
from operator import index
from threading import Lock
from typing import Any

import numpy as np

from durak.rl.actions import ACTIONS, UNFINISHED_MOVE, Draft, add_action
from durak.rl.episodes import observe_draft
from durak.rl.observations import SIZE
from simulator.errors import InputError, quoted
from simulator.game.cards import Cards
from simulator.game.view import View, game_behind
from simulator.native.records import Array
from simulator.players.faults import Misconduct
from simulator.players.strategy import Strategy, Uncompiled


def policy(function: Callable[[Array, Array], Any]) -> Strategy:
    """A strategy that builds each move from the actions of `function(observation, action_mask)`.

    The two arrays are those of `durak.env`. The function is never called by two threads at once.
    """
    if not callable(function):
        raise InputError(
            f"policy takes a function(observation, action_mask), not {quoted(function)}."
        )
    turn = Lock()

    def decide(view: View) -> Cards:
        game, draft, move = game_behind(view), Draft.blank(), UNFINISHED_MOVE
        while move == UNFINISHED_MOVE:
            observation, mask = np.zeros(SIZE, np.int8), np.zeros(ACTIONS, np.int8)
            observe_draft(game, draft, observation, mask)
            allowed = np.flatnonzero(mask).tolist()
            with turn:
                action = function(observation, mask)
            move = add_action(game, draft, _checked(action, allowed))
        return int(move)

    return Uncompiled("a trained policy", decide, decide, decide, decide)


def _checked(action: Any, allowed: list[int]) -> int:
    try:
        number = index(action)
    except TypeError:
        raise Misconduct("returned no action", f"Returned: {quoted(action)}") from None
    if number not in allowed:
        raise Misconduct(f"chose action {number}", f"The action mask allows {allowed}.")
    return number
