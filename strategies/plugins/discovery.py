"""Finding the strategies in a plug-in that has been run."""

import inspect
from types import FunctionType, ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.game.state import DECISIONS, OPEN_DECISIONS, STRAIGHT_DECISIONS
from simulator.players.player import WHOLE_FILE
from simulator.players.strategy import Strategy, decision_parameters, parameters_of

_NEAR_MISSES = {"attack": "lead", "leads": "lead", "defence": "defend", "defense": "defend"}


def strategies_in(module: ModuleType) -> dict[str, Strategy]:
    names = vars(module)
    for written, meant in _NEAR_MISSES.items():
        if inspect.isfunction(names.get(written)) and meant not in names:
            raise InputError(f"'{written}' is not a decision. Call the function '{meant}'.")
    strategies = {name: value for name, value in names.items() if isinstance(value, Strategy)}
    decisions = {kind: names[kind] for kind in STRAIGHT_DECISIONS if kind in names}
    if decisions or not strategies:
        decisions |= {kind: names[kind] for kind in OPEN_DECISIONS if callable(names.get(kind))}
    if decisions:
        strategies = {WHOLE_FILE: Strategy(module.__doc__ or "", **decisions), **strategies}
    if not strategies:
        raise InputError("There is no strategy in it. Define lead(view), defend(view) or both.")
    return {name: checked(strategy) for name, strategy in strategies.items()}


def checked(strategy: Strategy) -> Strategy:
    for kind in DECISIONS:
        if not inspect.isfunction(getattr(strategy, kind)):
            raise InputError(f"'{kind}' must be a plain function, with no decorator.")
        if kind in OPEN_DECISIONS:
            _refuse_if_a_helper(kind, getattr(strategy, kind))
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


def _refuse_if_a_helper(kind: str, function: FunctionType) -> None:
    try:
        list(decision_parameters(function))
        first, *_ = inspect.signature(function, eval_str=True).parameters.values()
        if first.annotation is int:  # `Cards` stands for `int`.
            raise InputError(f"Its first parameter, '{first.name}', must be the view.")
    except InputError as error:
        raise InputError(
            f"A function called {kind} makes that decision, and this one cannot. {error} "
            "If it is a helper, rename it."
        ) from None
