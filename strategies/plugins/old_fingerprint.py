"""The fingerprint that older runs and trainings hold of a plug-in, in place of its `Identity`.

It is worked out only to be compared with a stored one, so none of its steps may change. It mixes in
bytecode, so an upgrade of Python changes it too, and so may a change in how idioms are rewritten.
"""

import dis
import inspect
import sys
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, EnumType
from types import CodeType, FunctionType, ModuleType

import numpy as np

from simulator.game.state import OPEN_DECISIONS
from simulator.native.cache import digest
from simulator.players.strategy import Strategy, decisions_of
from strategies.plugins.dependencies import codes_in
from strategies.plugins.discovery import WHOLE_FILE
from strategies.plugins.helpers import PRIVATE, helper_source
from strategies.plugins.idioms import STAND_INS
from strategies.plugins.loading import Plugin

_STEADY_PACKAGES = ("durak", "simulator", "strategies", "numpy", "math")


class OldFingerprint:
    def __init__(self, plugin: Plugin) -> None:
        strategies, mistaken = dict(plugin.strategies), _mistaken_for_helpers(plugin)
        if mistaken:
            usual = {kind: getattr(Strategy(), kind) for kind in mistaken}
            strategies[WHOLE_FILE] = replace(strategies[WHOLE_FILE], **usual)
        walk = _Walk(plugin, (each for own in strategies.values() for each in decisions_of(own)))
        elsewhere = [helper_source(name) for name in sorted(walk.other_modules)]
        texts = [text for text in elsewhere if text is not None]
        source = plugin.source if plugin.project else repr([plugin.strategy.about])

        self.first_half = digest(source, walk.constants)  # Format 1 stored no more.
        self.whole = f"{self.first_half}_{digest(walk.references, texts, plugin.helpers)}"
        self.has_helpers = bool(plugin.helpers or texts)
        self.mistaken_for_helpers = mistaken if plugin.name == WHOLE_FILE else []
        self.depends_on_python = walk.depends_on_python


def _mistaken_for_helpers(plugin: Plugin) -> list[str]:
    """A decision was taken for a helper if `lead` or `defend` reached its function by any name."""
    if WHOLE_FILE not in plugin.strategies:
        return []
    straight = (each for own in plugin.strategies.values() for each in (own.lead, own.defend))
    walk, whole = _Walk(plugin, straight), plugin.strategies[WHOLE_FILE]
    return [
        kind
        for kind in OPEN_DECISIONS
        if getattr(whole, kind) is not getattr(Strategy(), kind)
        and (getattr(whole, kind) in walk.own_functions or kind in walk.own_names)
    ]


class _Walk:
    def __init__(self, plugin: Plugin, decisions: Iterable[object]) -> None:
        self.constants: list[object] = []
        self.references: list[object] = []  # Which function or type each name stands for.
        self.own_functions: list[FunctionType] = []
        self.own_names: set[str] = set()
        self.other_modules: set[str] = set()
        self.depends_on_python = False
        self._plugin, self._namespace = plugin, plugin.project and vars(plugin.project.module)
        self._seen: list[object] = []
        for decision in decisions:
            self._visit(decision, [])

    def _visit(self, value: object, names: list[str]) -> None:
        if hasattr(value, "py_func"):
            self.references.append(repr(getattr(value, "targetoptions", None)))
            value = value.py_func
        if isinstance(value, ModuleType):
            if not _is_steady(value.__name__) and self._is_new((value, names)):
                self.other_modules.add(value.__name__)
                for name in names:
                    self._visit(vars(value).get(name), names)
        elif isinstance(value, FunctionType):
            self.references += [value.__name__, *getattr(value, "rests_on", ())]
            if not _is_steady(value.__module__ or "") and self._is_new(value):
                self._visit_function(value)
        elif isinstance(value, np.ndarray):
            self.constants.append((value.dtype.str, value.shape, value.tobytes()))
            self.references.append(value.dtype.descr)
        elif isinstance(value, tuple):
            self.constants.append(len(value))
            self.references.append(getattr(value, "_fields", ()))
            for item in value:
                self._visit(item, names)
        elif isinstance(value, int | float | complex | str | bytes | np.generic):
            self.constants.append(value)
        elif value is not None:
            self.references.append(getattr(value, "__name__", None) or type(value).__name__)
            if isinstance(value, Enum | EnumType):
                self.references.append(repr(value if isinstance(value, Enum) else list(value)))
            owner = getattr(getattr(value, "__wrapped__", value), "__module__", None)
            self.other_modules.add(owner or "")

    def _visit_function(self, function: FunctionType) -> None:
        codes = list(codes_in(self._plugin.rewritten(function.__code__)))
        # The rewriting that made the fingerprints called a key directly.
        names = [name for code in codes for name in code.co_names if name != "_key_of"]
        is_in_the_file = function.__globals__ is self._namespace
        # Each Python has its own bytecode, and 3.12 changed the order of a comprehension's names.
        self.depends_on_python |= not is_in_the_file or _has_comprehension(codes)
        if is_in_the_file:
            self.references.append(function.__code__.co_firstlineno)
        else:
            self.references += [code.co_names for code in codes]
            self.constants += [(code.co_code, _literals(code)) for code in codes]
            if _is_private(function):
                self.references += [_kinds(function), _sets(codes)]
            else:
                self.other_modules.add(function.__module__ or "")
        if is_in_the_file or _is_private(function):
            self.own_functions.append(function)
            self.own_names |= set(names)
        reached = [STAND_INS.get(name) or function.__globals__.get(name) for name in names]
        reached += inspect.getclosurevars(function).nonlocals.values()
        for value in [*reached, function.__defaults__]:
            self._visit(value, names)

    def _is_new(self, item: object) -> bool:
        is_new = item not in self._seen
        self._seen.append(item)
        return is_new


def _has_comprehension(codes: list[CodeType]) -> bool:
    steps = dis.get_instructions(codes[0])
    return len(codes) > 1 or any(step.opname == "LOAD_FAST_AND_CLEAR" for step in steps)


def _is_private(function: FunctionType) -> bool:
    """Whether this load made it: from a file beside the plug-in, or as a script's copy."""
    name = function.__globals__.get("__name__", "")
    namespace = getattr(sys.modules.get(name), "__dict__", None)
    return name.startswith(PRIVATE) or function.__globals__ is not namespace


def _is_steady(module_name: str) -> bool:
    return module_name.partition(".")[0] in _STEADY_PACKAGES


def _kinds(function: FunctionType) -> list[tuple[str, str]]:
    parameters = inspect.signature(function).parameters.values()
    return [(each.name, repr(each.annotation)) for each in parameters]


def _sets(codes: list[CodeType]) -> list[list[str]]:
    constants = (constant for code in codes for constant in code.co_consts)
    return [sorted(map(repr, each)) for each in constants if isinstance(each, frozenset)]


def _literals(code: CodeType) -> list[object]:
    return [each for each in code.co_consts if not isinstance(each, CodeType | frozenset)]
