"""Finding the strategies in a plug-in that has been run."""

import inspect
from types import FunctionType, ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.game.state import DECISIONS, OPEN_DECISIONS, STRAIGHT_DECISIONS
from simulator.game.view import View
from simulator.players.strategy import Strategy, decision_parameters, parameters_of
from strategies.plugins.dependencies import Dependencies

WHOLE_FILE = "(file)"  # The name of the strategy that a file's own decisions make up.

_NEAR_MISSES = {"attack": "lead", "leads": "lead", "defence": "defend", "defense": "defend"}


def strategies_in(module: ModuleType) -> dict[str, Strategy]:
    names = vars(module)
    for written, meant in _NEAR_MISSES.items():
        if inspect.isfunction(names.get(written)) and meant not in names:
            raise InputError(f"'{written}' is not a decision. Call the function '{meant}'.")
    strategies = {name: value for name, value in names.items() if isinstance(value, Strategy)}
    decisions = {kind: names[kind] for kind in STRAIGHT_DECISIONS if kind in names}
    if decisions or not strategies:
        helpers = helpers_named_as_decisions(module)
        decisions |= {
            kind: names[kind] for kind in OPEN_DECISIONS if kind in names.keys() - helpers
        }
    if decisions:
        strategies = {WHOLE_FILE: Strategy(module.__doc__ or "", **decisions), **strategies}
    if not strategies:
        raise InputError("There is no strategy in it. Define lead(view), defend(view) or both.")
    return {name: checked(strategy) for name, strategy in strategies.items()}


def checked(strategy: Strategy) -> Strategy:
    for kind in DECISIONS:
        if not inspect.isfunction(getattr(strategy, kind)):
            raise InputError(f"'{kind}' must be a plain function, with no decorator.")
    parameters_of(strategy)
    return strategy


def chosen_name(file: str, strategies: dict[str, Strategy], name: str | None) -> str:
    """Which of a file's strategies is meant, by the name after its colon or by none."""
    names = [each for each in strategies if each != WHOLE_FILE]
    if name in strategies:
        return name
    if name is not None and names:
        raise unknown(f"strategy in {file}", name, names)
    if name is not None:
        raise InputError(f"{file} holds one strategy, so remove {quoted(':' + name)}.")
    if WHOLE_FILE in strategies or len(names) == 1:
        return next(iter(strategies))
    raise InputError(
        f"{file} holds the strategies {', '.join(names)}. Name one, as in {file}:{names[0]}."
    )


def helpers_named_as_decisions(module: ModuleType) -> dict[str, str]:
    """Which of `throw_in` and `pass_on` the file uses as helpers, each with the evidence."""
    names = vars(module)
    own = [names[kind] for kind in STRAIGHT_DECISIONS if kind in names]
    named = (value for value in names.values() if isinstance(value, Strategy))
    view_names = {name for f in own if inspect.isfunction(f) for name in f.__code__.co_varnames[:1]}
    found = Dependencies([*own, *(f for each in named for f in (each.lead, each.defend))])
    helpers = {}
    for kind in (kind for kind in OPEN_DECISIONS if kind in names):
        if _is_used_by_that_name(kind, names, found):
            helpers[kind] = "lead or defend uses it"
        elif not _looks_like_a_decision(names[kind], view_names):
            helpers[kind] = f"it is not written as {kind}(view, name=1, ...)"
    return helpers


def _is_used_by_that_name(kind: str, names: dict[str, object], found: Dependencies) -> bool:
    """After `throw_in = lead` the function is in use too, but that line means a decision."""
    return any(
        (function.__globals__ is names and kind in reads.globals)
        or (function is names[kind] and function.__name__ == kind)
        for function, reads in found.functions.items()
    )


def _looks_like_a_decision(function: object, view_names: set[str]) -> bool:
    """A decision calls its first parameter `view`, or what the file's other decisions do."""
    if not isinstance(function, FunctionType):
        return False
    try:
        list(decision_parameters(function))
        first, *_ = inspect.signature(function, eval_str=True).parameters.values()
    except (InputError, NameError):
        return False
    return first.annotation is View or first.name in {"view", *view_names} or not view_names
