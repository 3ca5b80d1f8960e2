"""A player's decisions in the form that the engine calls: by address."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from simulator.game.cards import Cards
from simulator.game.state import GameState
from simulator.game.view import VIEW_TYPE, View, phase_of
from simulator.native.cache import joined_key
from simulator.native.closures import (
    NO_CARDS_RETURNED,
    Closure,
    as_move,
    closure_values,
    compiled_closure,
    python_closure,
)
from simulator.native.records import copy_of
from simulator.players.strategy import (
    Decision,
    Strategy,
    Uncompiled,
    decision_arguments,
    decision_values,
)


class Compilable(NamedTuple):
    """A decision as numba is to compile it."""

    function: Decision
    key: str  # It must change whenever the function's code, or anything that it reads, does.


class Entry(NamedTuple):
    """A decision as the engine calls it, with the values of its parameters in a closure."""

    decision: Decision
    defaults: tuple[Any, ...]  # They give the types of those values.
    key: str

    @classmethod
    def of(cls, decision: Decision, form: Compilable) -> "Entry":
        defaults = decision_arguments(decision, {})
        return cls(form.function, defaults, joined_key(form.key, defaults))

    def new_function(self) -> Callable[[View, int], Cards]:
        decision, defaults = self.decision, self.defaults

        def entry(view: View, closure: int) -> Cards:
            return as_move(decision(view, *closure_values(closure, defaults)))

        return entry


class Decisions:
    """A closure for each decision of a strategy, with values for its parameters."""

    def __init__(
        self,
        strategy: Strategy,
        values: Mapping[str, float],
        form_of: Callable[[Decision], Compilable] | None,
        kinds: Sequence[str],
    ) -> None:
        """Without `form_of`, the engine calls the decisions as plain Python."""
        decisions: list[Decision] = [getattr(strategy, kind) for kind in kinds]
        self._calls = [(each, decision_arguments(each, values)) for each in decisions]
        self._failure = threading.local()
        self.entries: list[Entry] = []
        self.at_the_end: Closure | None = None
        if isinstance(strategy, Uncompiled) and (hear := strategy.at_the_end):
            self.at_the_end = python_closure(lambda game: hear(View(game)) or 0, GameState)
        if form_of is None:
            self.closures = [python_closure(self._answer_engine, GameState)] * len(decisions)
        else:
            self.entries = [Entry.of(each, form_of(each)) for each in decisions]
            self.closures = [
                compiled_closure(
                    entry.new_function(), entry.key, VIEW_TYPE, decision_values(each, values)
                )
                for each, entry in zip(decisions, self.entries, strict=True)
            ]

    def decide_in_python(self, view: View) -> Cards:
        decision, arguments = self._calls[phase_of(view)]
        return decision(view, *arguments)

    def take_failure(self) -> BaseException | None:
        """What a decision in plain Python last raised on this thread."""
        failure: BaseException | None = vars(self._failure).pop("error", None)
        return failure

    def _answer_engine(self, game: GameState) -> Cards:
        """No exception can cross compiled code, so a failure stops it with an illegal move."""
        try:
            copy = copy_of(game)  # So that a view which the strategy keeps stays true.
            move = self.decide_in_python(View(copy))
            game.memory, game.random_numbers_used = copy.memory, copy.random_numbers_used
            if not isinstance(move, int | np.integer) or not -(2**63) <= move < 2**63:
                raise TypeError(NO_CARDS_RETURNED)
        except BaseException as error:
            self._failure.error = error
            return -1
        return int(move)
