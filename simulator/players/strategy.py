"""What a strategy is: named decisions with defaults, and the parameters that they take."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from simulator.errors import InputError
from simulator.game.cards import Cards
from simulator.game.moves import cheapest, cheapest_cover, cheapest_that_fit, playable, show_trump
from simulator.game.state import DECISIONS
from simulator.game.view import View
from simulator.native.compiling import inlined

Decision = Callable[..., Cards]


@inlined
def lead_cheapest(view: View) -> Cards:
    return cheapest(view, view.hand)


@inlined
def cheap_cards(view: View) -> Cards:
    """As many as fit, cheapest first, but no trumps while the stock has cards."""
    cards = playable(view)
    return cheapest_that_fit(view, cards & ~view.trumps if view.stock_size else cards)


@inlined
def add_cheap_cards(view: View) -> Cards:
    """Or show a trump. Stored runs hold this name in the hash of a plug-in that defaults to it."""
    return show_trump(view) or cheap_cards(view)


@dataclass(frozen=True)
class Strategy:
    """A way to play. Left out, `lead` and `defend` are as cheap as can be.

    Left out, `throw_in` and `pass_on` are those of `pairs`. Each decision takes a `View`. Its
    further arguments, which need numbers as defaults, are the strategy's parameters.
    """

    about: str = ""
    lead: Decision = lead_cheapest
    defend: Decision = cheapest_cover
    throw_in: Decision = add_cheap_cards
    pass_on: Decision = add_cheap_cards


@dataclass(frozen=True, kw_only=True)
class BuiltIn(Strategy):
    """A strategy that comes with the package, and so has the same look in every chart."""

    gist: str  # How it plays, in a few words that can follow its name.
    colour: str
    marker: str  # As matplotlib names it.
    is_slow: bool = False
    is_in_defaults: bool = True  # Whether `tournament` and `check` draw on it unasked.


@dataclass(frozen=True)
class Uncompiled(Strategy):
    """A strategy whose decisions are always plain Python."""

    at_the_end: Callable[[View], None] | None = None  # Called for each of its seats.


@dataclass(frozen=True)
class Between:
    """The values that a parameter allows, as in `keep: Annotated[int, Between(0, 5)] = 2`."""

    low: float
    high: float


_ANY_NUMBER = Between(-(10**15), 10**15)


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float  # Its type says whether the parameter is a whole number.
    allowed: Between = _ANY_NUMBER


def decisions_of(strategy: Strategy) -> list[Decision]:
    return [getattr(strategy, kind) for kind in DECISIONS]


def parameters_of(strategy: Strategy) -> dict[str, Parameter]:
    """Every parameter by name. Decisions that use the same name share it."""
    found: dict[str, Parameter] = {}
    for decision in decisions_of(strategy):
        for parameter in decision_parameters(decision):
            if found.setdefault(parameter.name, parameter).default != parameter.default:
                raise InputError(f"The parameter '{parameter.name}' has two different defaults.")
    return found


def decision_parameters(decision: Decision) -> Iterator[Parameter]:
    for argument in _arguments(decision):
        default = argument.default
        if _is_group(default):
            for field, value in default._asdict().items():
                yield Parameter(f"{argument.name}.{field}", _number(value, field, float))
        else:
            kind, *notes = get_args(argument.annotation) or (argument.annotation,)
            allowed = next((note for note in notes if isinstance(note, Between)), _ANY_NUMBER)
            yield Parameter(argument.name, _number(default, argument.name, kind), allowed)


def decision_values(decision: Decision, values: Mapping[str, float]) -> list[float]:
    return [
        type(parameter.default)(values.get(parameter.name, parameter.default))
        for parameter in decision_parameters(decision)
    ]


def decision_arguments(decision: Decision, values: Mapping[str, float]) -> tuple[Any, ...]:
    """What follows the view in a call of the decision."""
    numbers = iter(decision_values(decision, values))
    return tuple(
        argument.default._make(next(numbers) for _ in argument.default)
        if _is_group(argument.default)
        else next(numbers)
        for argument in _arguments(decision)
    )


def _arguments(decision: Decision) -> list[inspect.Parameter]:
    arguments = list(inspect.signature(decision, eval_str=True).parameters.values())
    if not arguments or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in arguments):
        raise InputError(f"Write {decision.__name__} as {decision.__name__}(view, name=1, ...).")
    return arguments[1:]


def _is_group(default: object) -> bool:
    """A named tuple of numbers keeps many related parameters in one argument."""
    return isinstance(default, tuple) and hasattr(default, "_fields")


def _number(default: object, name: str, declared: object) -> float:
    if not isinstance(default, int | float) or not math.isfinite(default):
        raise InputError(f"The parameter '{name}' needs a number as its default.")
    return float(default) if declared is float or isinstance(default, float) else int(default)
