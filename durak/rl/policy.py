"""`durak.policy`: a trained policy as a strategy."""

import traceback
from collections.abc import Callable
from operator import index
from threading import RLock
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

_one_at_a_time = RLock()  # Two policies may share a model.


def policy(function: Callable[[Array, Array], Any]) -> Strategy:
    """A strategy that builds each move from the actions of `function(observation, action_mask)`.

    The two arrays are those of `durak.env`. The function is never called by two threads at once.
    """
    if not callable(function):
        raise InputError(
            f"policy takes a function(observation, action_mask), not {quoted(function)}."
        )

    def decide(view: View) -> Cards:
        game, draft, move = game_behind(view), Draft.blank(), UNFINISHED_MOVE
        while move == UNFINISHED_MOVE:
            observation, mask = np.zeros(SIZE, np.int8), np.zeros(ACTIONS, np.int8)
            observe_draft(game, draft, observation, mask)
            move = add_action(game, draft, _action(function, observation, mask))
        return int(move)

    return Uncompiled("a trained policy", decide, decide, decide, decide)


def _action(function: Callable[[Array, Array], Any], observation: Array, mask: Array) -> int:
    allowed = np.flatnonzero(mask).tolist()
    try:
        with _one_at_a_time:
            returned = function(observation, mask)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:2]
        places = (f"At: {at.filename}, line {at.lineno}: {at.line}" for at in frames)
        raise Misconduct("raised an exception", f"Error: {error!r}", *places) from None
    try:
        action = index(returned.item() if hasattr(returned, "item") else returned)
    except (TypeError, ValueError, RuntimeError):
        raise Misconduct("returned no action", f"Returned: {quoted(returned)}") from None
    if action not in allowed:
        raise Misconduct(f"chose action {action}", f"The action mask allows {allowed}.")
    return action
