"""What a plug-in's decisions can reach. numba freezes all of it into the compiled code."""

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, EnumType
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.game.state import DECISIONS
from simulator.native.cache import digest
from simulator.players.strategy import Strategy
from strategies.plugins.helpers import PRIVATE, helper_source

_RANDOM_MODULES = ("random", "numpy.random")
_STEADY_PACKAGES = ("durak", "simulator", "strategies", "numpy", "math")


class Reach:
    """The functions and constants that are found by following names from the decisions."""

    def __init__(self, module: ModuleType, strategies: Iterable[Strategy]) -> None:
        self.own_functions: list[FunctionType] = []
        self.jitted: list[Any] = []  # Functions that the user compiled with numba.
        self.other_modules: set[str] = set()
        self.uses_global_randomness = False
        self._constants: list[object] = []
        self._references: list[object] = []  # Which function or type each name stands for.
        self._namespace = vars(module)
        self._seen: list[object] = []
        for strategy in strategies:
            for kind in DECISIONS:
                self._visit(getattr(strategy, kind), ())

    def uses(self, name: str, value: object) -> bool:
        codes = (code for function in self.own_functions for code in _codes(function.__code__))
        is_reached = any(value is function for function in self.own_functions)
        return is_reached or any(name in code.co_names for code in codes)

    def fingerprint(self, source: str, beside: Mapping[str, str]) -> str:
        """Format 1 stored only its first half, so that half must never change."""
        helpers = [helper_source(name) for name in sorted(self.other_modules)]
        rest = digest(self._references, [text for text in helpers if text is not None], beside)
        return f"{digest(source, self._constants)}_{rest}"

    def _visit(self, value: object, names: Iterable[str]) -> None:
        if hasattr(value, "py_func"):
            self.jitted.append(value)
            self._references.append(repr(getattr(value, "targetoptions", None)))
            value = value.py_func
        if isinstance(value, ModuleType):
            self._visit_module(value, list(names))
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, np.ndarray):
            self._constants.append((value.dtype.str, value.shape, value.tobytes()))
            self._references.append(value.dtype.descr)
        elif isinstance(value, tuple):
            self._constants.append(len(value))
            self._references.append(getattr(value, "_fields", ()))
            for item in value:
                self._visit(item, names)
        elif isinstance(value, int | float | complex | str | bytes | np.generic):
            self._constants.append(value)
        elif value is not None:
            self._visit_other(value)

    def _visit_other(self, value: object) -> None:
        """Such as a class, an enumeration or a ufunc. The source of its module stands for it."""
        if callable(value):
            owner = type(getattr(value, "__self__", None)).__module__
            self.uses_global_randomness |= owner.startswith(_RANDOM_MODULES)
        self._references.append(getattr(value, "__name__", None) or type(value).__name__)
        if isinstance(value, Enum | EnumType):
            self._references.append(repr(value if isinstance(value, Enum) else list(value)))
        self._note_module(getattr(getattr(value, "__wrapped__", value), "__module__", None))

    def _note_module(self, name: str | None) -> None:
        if name and name != self._namespace["__name__"] and not _is_steady(name):
            self.other_modules.add(name)

    def _visit_module(self, module: ModuleType, names: list[str]) -> None:
        self.uses_global_randomness |= module.__name__ in _RANDOM_MODULES
        self.uses_global_randomness |= module is np and "random" in names
        if not _is_steady(module.__name__) and self._is_new((module, names)):
            self._note_module(module.__name__)
            for name in names:
                self._visit(vars(module).get(name), names)

    def _visit_function(self, function: FunctionType) -> None:
        self._references += [function.__name__, *getattr(function, "rests_on", ())]
        if _is_steady(function.__module__ or "") or not self._is_new(function):
            return
        if function.__globals__ is self._namespace:
            self.own_functions.append(function)
            self._references.append(function.__code__.co_firstlineno)
        else:
            self._references += [code.co_names for code in _codes(function.__code__)]
            self._constants += [
                (code.co_code, _literals(code)) for code in _codes(function.__code__)
            ]
            if _is_private(function):
                self.own_functions.append(function)
                self._references += [_kinds(function), _sets(function.__code__)]
            else:
                self._note_module(function.__module__)
        names = [name for code in _codes(function.__code__) for name in code.co_names]
        reached = [function.__globals__.get(name) for name in names]
        reached += inspect.getclosurevars(function).nonlocals.values()
        for value in [*reached, function.__defaults__]:
            self._visit(value, names)

    def _is_new(self, item: object) -> bool:
        is_new = item not in self._seen
        self._seen.append(item)
        return is_new


def recursive_call(functions: list[FunctionType]) -> tuple[str, str, int | None] | None:
    """The name, file and line of a call by which one of the functions comes back to itself."""
    calls = {function: dict(_calls(function, functions)) for function in functions}
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        callee, caller = error.args[1][:2]
        return callee.__name__, caller.__code__.co_filename, calls[caller][callee]
    return None


def _calls(
    function: FunctionType, among: list[FunctionType]
) -> Iterator[tuple[FunctionType, int | None]]:
    scopes = {
        "LOAD_GLOBAL": function.__globals__,
        "LOAD_DEREF": inspect.getclosurevars(function).nonlocals,
    }
    for step in chain.from_iterable(map(dis.get_instructions, _codes(function.__code__))):
        value = scopes[step.opname].get(step.argval) if step.opname in scopes else None
        if isinstance(value, FunctionType) and value in among:
            yield value, step.positions.lineno if step.positions else None


def _is_private(function: FunctionType) -> bool:
    """Whether this load made it: from a file beside the plug-in, or as a script's copy."""
    name = function.__globals__.get("__name__", "")
    return name.startswith(PRIVATE) or function.__globals__ is not getattr(
        sys.modules.get(name), "__dict__", None
    )


def _kinds(function: FunctionType) -> list[tuple[str, str]]:
    """Of its parameters. Their defaults are visited as constants."""
    parameters = inspect.signature(function).parameters.values()
    return [(each.name, repr(each.annotation)) for each in parameters]


def _sets(outer: CodeType) -> list[list[str]]:
    constants = (constant for code in _codes(outer) for constant in code.co_consts)
    return [sorted(map(repr, each)) for each in constants if isinstance(each, frozenset)]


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
