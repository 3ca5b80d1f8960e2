"""The decorators that make a function a measure. It stays a plain function, for others to call."""

import inspect
from collections.abc import Callable
from typing import TypeVar

from simulator.batch.meters import Subject
from simulator.errors import InputError, quoted
from simulator.game.cards import Cards
from simulator.game.finished import FinishedGame
from simulator.game.view import View

Value = float | None
OfAGame = TypeVar("OfAGame", bound=Callable[[FinishedGame], Value])
OfASeat = TypeVar("OfASeat", bound=Callable[[FinishedGame, int], Value])
OfAMove = TypeVar("OfAMove", bound=Callable[[View, Cards], Value])

DECORATORS = "@per_game, @per_seat or @per_move"


def per_game(measure: OfAGame) -> OfAGame:
    """Makes `measure(game)` a measure. It returns a truth value, a number, or `None` to skip."""
    _declare(measure, Subject.GAME, "game")
    return measure


def per_seat(measure: OfASeat) -> OfASeat:
    """Makes `measure(game, seat)` a measure, which is taken for each seat of each game."""
    _declare(measure, Subject.SEAT, "game", "seat")
    return measure


def per_move(measure: OfAMove) -> OfAMove:
    """Makes `measure(view, move)` a measure, which is taken at each decision."""
    _declare(measure, Subject.MOVE, "view", "move")
    return measure


def subject_of(value: object) -> Subject | None:
    return vars(value).get("_subject") if inspect.isfunction(value) else None


def _declare(measure: object, subject: Subject, *parameters: str) -> None:
    if not inspect.isfunction(measure) or not measure.__name__.isidentifier():
        raise InputError(f"Put @per_{subject} straight above a def, not on {quoted(measure)}.")
    name = measure.__name__
    try:
        inspect.signature(measure).bind(*parameters)
    except TypeError:
        raise InputError(f"Under @per_{subject}, write {name}({', '.join(parameters)}).") from None
    vars(measure)["_subject"] = subject
