"""Finding the strategies in a plug-in that has been run."""

import inspect
from types import FunctionType, ModuleType

from simulator.errors import InputError
from simulator.game.state import DECISIONS, STRAIGHT_DECISIONS
from simulator.game.view import View
from simulator.players.strategy import Strategy, decision_parameters, parameters_of
from strategies.plugins.fingerprint import Reach

WHOLE_FILE = "(file)"  # The name of the strategy that a file's own decisions make up.

_NEAR_MISSES = {"attack": "lead", "leads": "lead", "defence": "defend", "defense": "defend"}
_OPEN_DECISIONS = DECISIONS[len(STRAIGHT_DECISIONS) :]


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
            kind: names[kind] for kind in _OPEN_DECISIONS if kind in names.keys() - helpers
        }
    if decisions:
        strategies = {WHOLE_FILE: Strategy(module.__doc__ or "", **decisions), **strategies}
    if not strategies:
        raise InputError("There is no strategy in it. Define lead(view), defend(view) or both.")
    for strategy in strategies.values():
        for kind in DECISIONS:
            if not inspect.isfunction(getattr(strategy, kind)):
                raise InputError(f"'{kind}' must be a plain function, with no decorator.")
        parameters_of(strategy)
    return strategies


def helpers_named_as_decisions(module: ModuleType) -> dict[str, str]:
    """Those of `throw_in` and `pass_on` that the file uses otherwise, with the sign of it."""
    names = vars(module)
    whole = Strategy("", **{kind: names[kind] for kind in STRAIGHT_DECISIONS if kind in names})
    strategies = [whole, *(value for value in names.values() if isinstance(value, Strategy))]
    reach = Reach(module, [Strategy("", each.lead, each.defend) for each in strategies])
    own = (names.get(kind) for kind in STRAIGHT_DECISIONS)
    view_names = {name for f in own if inspect.isfunction(f) for name in f.__code__.co_varnames[:1]}
    helpers = {}
    for kind in names.keys() & set(_OPEN_DECISIONS):
        if reach.uses(kind, names[kind]):
            helpers[kind] = "lead or defend uses it"
        elif not _looks_like_a_decision(names[kind], view_names):
            helpers[kind] = f"it is not written as {kind}(view, name=1, ...)"
    return helpers


def _looks_like_a_decision(function: object, view_names: set[str]) -> bool:
    """It must call its first parameter `view`, or what the file's other decisions call theirs."""
    if not isinstance(function, FunctionType):
        return False
    try:
        list(decision_parameters(function))
        first, *_ = inspect.signature(function, eval_str=True).parameters.values()
    except (InputError, NameError):
        return False
    return first.annotation is View or first.name in {"view", *view_names} or not view_names
