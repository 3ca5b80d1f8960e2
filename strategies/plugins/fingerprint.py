"""What a plug-in's decisions can reach. numba freezes all of it into the compiled code."""

import inspect
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np

from simulator.players.strategy import DECISIONS, Strategy

_RANDOM_MODULES = ("random", "numpy.random")
_STEADY_PACKAGES = ("durak", "simulator", "strategies", "numpy", "math")


class Reach:
    """The functions and constants that are found by following names from the decisions."""

    def __init__(self, module: ModuleType, strategies: Iterable[Strategy]) -> None:
        self.own_functions: list[FunctionType] = []
        self.constants: list[object] = []
        self.uses_global_randomness = False
        self._namespace = vars(module)
        self._seen: list[object] = []
        for strategy in strategies:
            for kind in DECISIONS:
                self._visit(getattr(strategy, kind), ())

    def _visit(self, value: object, names: Iterable[str]) -> None:
        value = getattr(value, "py_func", value)  # A function that the user compiled with numba.
        if isinstance(value, ModuleType):
            self._visit_module(value, list(names))
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, np.ndarray):
            self.constants.append((value.dtype.str, value.shape, value.tobytes()))
        elif isinstance(value, tuple):
            self.constants.append(len(value))
            for item in value:
                self._visit(item, names)
        elif isinstance(value, int | float | complex | str | bytes | np.generic):
            self.constants.append(value)
        elif callable(value):
            owner = type(getattr(value, "__self__", None)).__module__
            self.uses_global_randomness |= owner.startswith(_RANDOM_MODULES)

    def _visit_module(self, module: ModuleType, names: list[str]) -> None:
        self.uses_global_randomness |= module.__name__ in _RANDOM_MODULES
        self.uses_global_randomness |= module is np and "random" in names
        if not _is_steady(module.__name__) and self._is_new((module, names)):
            for name in names:
                self._visit(vars(module).get(name), names)

    def _visit_function(self, function: FunctionType) -> None:
        if _is_steady(function.__module__ or "") or not self._is_new(function):
            return
        if function.__globals__ is self._namespace:
            self.own_functions.append(function)
        else:
            self.constants += [
                (code.co_code, _literals(code)) for code in _codes(function.__code__)
            ]
        names = [name for code in _codes(function.__code__) for name in code.co_names]
        reached = [function.__globals__.get(name) for name in names]
        reached += inspect.getclosurevars(function).nonlocals.values()
        for value in [*reached, function.__defaults__]:
            self._visit(value, names)

    def _is_new(self, item: object) -> bool:
        is_new = item not in self._seen
        self._seen.append(item)
        return is_new


def _is_steady(module_name: str) -> bool:
    """Whether the module changes only with a release, which has a cache of its own."""
    return module_name.partition(".")[0] in _STEADY_PACKAGES


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _literals(code: CodeType) -> list[object]:
    return [
        constant for constant in code.co_consts if not isinstance(constant, CodeType | frozenset)
    ]
