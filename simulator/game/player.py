"""A strategy made ready to sit at a table."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numba import types

from simulator.game.cards import Cards
from simulator.game.strategy import (
    DECISIONS,
    Decision,
    Strategy,
    decision_arguments,
    decision_parameters,
)
from simulator.game.view import VIEW_TYPE, View
from simulator.native.cache import digest
from simulator.native.closures import Closure, as_move, closure_values, compiled_closure
from simulator.native.compiling import dispatcher
from simulator.native.records import Array

_entries: dict[str, Any] = {}


class Player:
    """A strategy with values for its parameters, and a closure for each of its decisions."""

    def __init__(self, strategy: Strategy, values: Mapping[str, float], code_key: str) -> None:
        """`code_key` must change whenever the strategy's code, or anything it reads, does."""
        self._strategy, self._values = strategy, values
        self.closures = [self._compile(getattr(strategy, kind), code_key) for kind in DECISIONS]

    def decide_in_python(self, view: View) -> Cards:
        decision: Decision = self._strategy.defend if view.lead else self._strategy.lead
        return decision(view, *decision_arguments(decision, self._values))

    def _compile(self, decision: Decision, code_key: str) -> Closure:
        numbers = [
            type(parameter.default)(self._values.get(parameter.name, parameter.default))
            for parameter in decision_parameters(decision)
        ]
        return compiled_closure(_entry(decision, code_key), numbers)


class Recipe(Protocol):
    """A picklable description from which any process can make the same player."""

    @property
    def label(self) -> str:
        """The name in tables."""

    @property
    def spec(self) -> str:
        """What to type to get it."""

    def player(self) -> Player: ...


def closure_table(players: Sequence[Player]) -> Array:
    """The addresses by player and decision. They hold only while the players are alive."""
    return np.array([[each.address for each in player.closures] for player in players], np.int64)


def _entry(decision: Decision, code_key: str) -> Any:
    """The decision compiled to take its parameters at run time."""
    key = digest(code_key, decision.__module__, decision.__qualname__)
    if key not in _entries:
        defaults = decision_arguments(decision, {})

        def entry(view: View, closure: int) -> Cards:
            return as_move(decision(view, *closure_values(closure, defaults)))

        # Cached code is linked by name, so no two entries may share one.
        entry.__qualname__ = f"entry_{key}"
        compiled = dispatcher(entry, key, no_cpython_wrapper=True)
        compiled.compile(types.int64(VIEW_TYPE, types.int64))
        _entries.setdefault(key, compiled)
    return _entries[key]
