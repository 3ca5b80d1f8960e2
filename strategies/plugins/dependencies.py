"""All that a plug-in's decisions can reach, found by following the names in their code.

numba freezes all of it into the machine code. It is described in three lists, from which come both
the key of that code (copies.py) and the hash that a run stores (loading.py).
"""

import dis
import hashlib
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum, EnumType
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any, NamedTuple

import numpy as np

from simulator.native.compiling import is_overloaded, source_of_jitted
from strategies.plugins.helpers import PRIVATE, is_installed, is_library

_SCALARS = (NoneType, bool, float, complex, str, bytes, range)
_RANDOM_MODULES = ("random", "numpy.random")


class Reads(NamedTuple):
    """What one function reads from outside itself, by name."""

    globals: dict[str, object]
    cells: dict[str, object]  # The variables of the functions that enclose it.


class Dependencies:
    def __init__(self, decisions: Iterable[object]) -> None:
        self.values: list[object] = []  # Their text is the same under any Python and any release.
        self.bytecode: list[object] = []  # It is the same only under one version of Python.
        self.origins: list[object] = []  # Where each library function and each class is from.

        self.functions: dict[FunctionType, Reads] = {}  # The user's own.
        self.modules: dict[ModuleType, dict[str, object]] = {}  # With the attributes in use.
        self.other_modules: set[str] = set()  # The names of those that the plug-in did not load.
        self.unknown: list[tuple[str, int]] = []  # Values that it cannot describe: name and id.
        self.has_containers = False  # Lists, dicts or sets, which play itself may change.
        self.uses_global_randomness = False

        self._attribute_names: set[str] = set()
        self._numbers: dict[int, int] = {}  # For each function, module or container, by its id.
        for decision in decisions:
            self._visit("a decision", decision, is_reloaded=False)
        while self._visit_attributes():
            pass

    @property
    def uses_objmode(self) -> bool:
        """Whether compiled code may call back into plain Python."""
        names = (reads.globals for reads in self.functions.values())
        return "objmode" in self._attribute_names.union(*names)

    def may_call(self, function_name: str) -> bool:
        """Whether it may reach a library's function of this name."""
        return bool(self.unknown) or function_name in (*self.values, *self._attribute_names)

    @property
    def description(self) -> tuple[object, ...]:
        """All that was found, for comparing within one process, where ids tell objects apart."""
        return self.values, self.bytecode, self.origins, self.unknown

    def _visit(self, name: str, value: Any, is_reloaded: bool) -> None:
        """`is_reloaded` says that each load makes the value afresh, so that play leaves no mark."""
        kind = type(value)
        self.values.append(name)
        if kind is int or kind in _SCALARS:
            self.values.append(hex(value) if kind is int else repr(value))
        elif (kind is np.ndarray or isinstance(value, np.generic)) and not value.dtype.hasobject:
            content = hashlib.sha256(value.tobytes()).hexdigest()
            self.values.append((kind is np.ndarray, value.dtype.descr, value.shape, content))
        elif kind is tuple or _is_named_tuple(kind):
            self._visit(name, kind, is_reloaded)
            self._visit_items(name, value, is_reloaded)
        elif isinstance(value, Enum):
            self._visit(name, kind, is_reloaded)
            self.values.append(value.name)
        elif id(value) in self._numbers:
            self.values.append(("again", self._numbers[id(value)]))
        else:
            self._numbers[id(value)] = len(self._numbers)
            self._visit_object(name, value, is_reloaded)

    def _visit_items(self, name: str, items: Iterable[object], is_reloaded: bool) -> None:
        for item in items:
            self._visit(name, item, is_reloaded)
        self.values.append(("end", name))

    def _visit_object(self, name: str, value: Any, is_reloaded: bool) -> None:
        self.uses_global_randomness |= _is_random(value)
        function = source_of_jitted(value) or value
        if _is_from_a_library(value):
            # A later release may move a function, so only the key is told of its module.
            # `rests_on` is the hash of the data behind a function, such as master's weights.
            self.values += [value.__name__, *getattr(value, "rests_on", ())]
            self.origins.append(getattr(value, "__module__", None))
        elif isinstance(function, FunctionType) and _can_be_copied(function):
            self.origins.append(getattr(value, "targetoptions", None))
            self.origins.append(getattr(value, "locals", None))
            self._visit_function(function)
        elif isinstance(value, ModuleType) and not is_installed(vars(value)):
            self.modules[value] = {}
            self._note_module(value.__name__)
        elif isinstance(value, EnumType) or _is_named_tuple(value):
            self._visit_class(value)
        elif type(value) in (list, dict, set, frozenset) and is_reloaded:
            self.has_containers = True
            self.values.append(type(value).__name__)
            self._visit_items(name, _in_a_fixed_order(value), is_reloaded)
        else:
            self.unknown.append((name, id(value)))
            self._note_module(getattr(value, "__module__", None))

    def _visit_function(self, function: FunctionType) -> None:
        code, namespace = function.__code__, function.__globals__
        global_names, attribute_names = _names_in(code)
        reads = Reads({name: namespace[name] for name in global_names if name in namespace}, {})
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # The variable has no value yet.
                reads.cells[name] = cell.cell_contents
        self.functions[function] = reads
        self.bytecode.append(described_code(code))
        self._attribute_names |= attribute_names
        self._note_module(namespace.get("__name__"))
        if any(not name.startswith("_") for name in vars(function)):
            self.unknown.append((f"an attribute of {function.__name__}", id(function)))
        named = [*reads.globals.items(), *reads.cells.items()]
        defaults = function.__defaults__, tuple(sorted((function.__kwdefaults__ or {}).items()))
        for name, value in [*named, ("a default", defaults)]:
            self.uses_global_randomness |= value is np and "random" in attribute_names
            self._visit(name, value, _is_reloaded(namespace))
            if value is sys.modules.get("durak") and "master_move" in attribute_names:
                self.values += value.master_move.rests_on  # type: ignore[union-attr]
        self.values.append(("end", "a function"))

    def _visit_class(self, kind: Any) -> None:
        """An enumeration or a named tuple, of which compiled code sees nothing but the fields."""
        if issubclass(kind, Enum):
            fields = [(name, member.value) for name, member in kind.__members__.items()]
        else:
            fields = [*kind._fields, *kind._field_defaults.items()]
        self.origins.append((kind.__module__, kind.__name__, issubclass(kind, int)))
        self._note_module(kind.__module__)
        if _has_methods(kind):
            self.unknown.append((kind.__name__, id(kind)))
        self._visit_items("a field", fields, is_reloaded=False)

    def _visit_attributes(self) -> bool:
        """Any function may be handed any module. Returns whether there were new attributes."""
        found = [
            (module, name)
            for module, visited in self.modules.items()
            for name in sorted(self._attribute_names & vars(module).keys() - visited.keys())
        ]
        for module, name in found:
            self.modules[module][name] = vars(module)[name]
            self._visit(name, vars(module)[name], _is_reloaded(vars(module)))
        return bool(found)

    def _note_module(self, name: object) -> None:
        if isinstance(name, str) and not name.startswith(PRIVATE):
            self.other_modules.add(name)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function, lambda and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def lines_naming(
    function: FunctionType, ours: Collection[str], attributes: Collection[str]
) -> Iterator[tuple[str, int | None]]:
    """Where it names one of our functions, under any alias, or an attribute of either kind."""
    for step in (
        step for code in codes_in(function.__code__) for step in dis.get_instructions(code)
    ):
        name, line = step.argval, step.positions.lineno if step.positions else None
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and name in (*ours, *attributes):
            yield name, line
        elif step.opname == "LOAD_GLOBAL":
            value: Any = function.__globals__.get(name)
            if _is_from_a_library(value) and value.__name__ in ours:
                yield value.__name__, line


@lru_cache(maxsize=1024)
def _names_in(code: CodeType) -> tuple[list[str], set[str]]:
    """The names of the globals that it reads, in order, and those of the attributes."""
    steps = [step for each in codes_in(code) for step in dis.get_instructions(each)]
    global_names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    texts = {step.argval for step in steps if step.opname == "LOAD_CONST"}  # For `getattr`.
    return sorted(global_names), attributes | {each for each in texts if isinstance(each, str)}


def described_code(constant: object) -> object:
    """What code does, without its name, file and lines, which change as a notebook is run."""
    if isinstance(constant, frozenset):
        return sorted(map(repr, constant))
    if not isinstance(constant, CodeType):
        return repr(constant)
    return (
        (constant.co_code, constant.co_exceptiontable, [*map(described_code, constant.co_consts)]),
        (constant.co_names, constant.co_varnames, constant.co_freevars, constant.co_cellvars),
        (constant.co_argcount, constant.co_kwonlyargcount),
    )


def _is_named_tuple(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_field_defaults")


def _has_methods(kind: type) -> bool:
    members = (value for name, value in vars(kind).items() if not name.startswith("_"))
    kinds = (FunctionType, property, classmethod, staticmethod)
    return any(isinstance(each, kinds) for each in members)


def _is_from_a_library(value: object) -> bool:
    if isinstance(value, ModuleType):
        return is_library(value.__name__)
    module = "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None)
    name = getattr(value, "__name__", None)
    is_named = isinstance(module, str) and isinstance(name, str) and is_library(module)
    return is_named and getattr(sys.modules.get(str(module)), str(name), None) is value


def _can_be_copied(function: FunctionType) -> bool:
    return not is_installed(function.__globals__) and not is_overloaded(function)


def _is_reloaded(namespace: dict[str, Any]) -> bool:
    return str(namespace.get("__name__")).startswith(PRIVATE)


def _is_random(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in _RANDOM_MODULES
    owner = type(getattr(value, "__self__", None))
    return callable(value) and owner.__module__.startswith(_RANDOM_MODULES)


def _in_a_fixed_order(container: Any) -> Iterable[object]:
    """The order of a set differs between processes, and so does that of a dict made from one."""
    if isinstance(container, dict):
        return sorted(container.items(), key=lambda item: repr(item[0]))
    return container if isinstance(container, list) else sorted(container, key=repr)
