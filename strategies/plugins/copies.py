"""The copy of a plug-in that numba compiles, and the key of its machine code.

The copy holds nothing but the plug-in's `Dependencies`, and the key describes just those. Where
they cannot be described, the key is new each time. The user's functions stay as they were written.
"""

import sys
import uuid
from collections.abc import Callable, Sequence
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.native.cache import UNCACHED, digest
from simulator.native.compiling import dispatcher, jitted_like, make_compilable, source_of_jitted
from simulator.players.decisions import Compilable
from simulator.players.strategy import Decision
from strategies.code_key import as_built_in, code_key
from strategies.plugins.dependencies import Dependencies, described_code
from strategies.plugins.helpers import PRIVATE, is_library
from strategies.plugins.idioms import STAND_INS


class CompilableCopy:
    def __init__(
        self,
        decisions: Sequence[Decision],
        rewritten: Callable[[CodeType], CodeType],
        may_be_cached: bool,
    ) -> None:
        """`rewritten` gives the code to compile in place of a function's own."""
        self._found, self._rewritten = Dependencies(decisions), rewritten
        self._key = self._key_of_the_code(may_be_cached)
        self._copies: dict[int, Any] = {}  # Of functions and modules, by the original's id.
        self._forms = {each: self._form(each, place) for place, each in enumerate(decisions)}

    def form_of(self, decision: Decision) -> Compilable:
        return self._forms[decision]

    def _key_of_the_code(self, may_be_cached: bool) -> str:
        found = self._found
        # When in doubt, compile again.
        if found.unknown or found.has_containers or found.uses_objmode:
            return f"{UNCACHED}{uuid.uuid4().hex}"
        code = [described_code(self._rewritten(each.__code__)) for each in found.functions]
        key = digest(code_key(), found.values, found.origins, code)
        return key if may_be_cached else f"{UNCACHED}{key}"

    def _form(self, decision: Decision, place: int) -> Compilable:
        if decision not in self._found.functions and is_library(decision.__module__):
            return as_built_in(decision)
        return Compilable(self._copy(decision), f"{self._key}_{place}")

    def _copy(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        function = source_of_jitted(value) or value
        if isinstance(function, FunctionType) and function in self._found.functions:
            return self._copy_function(value, function)
        if isinstance(value, ModuleType) and value in self._found.modules:
            return self._copy_module(value)
        if type(value) is tuple:
            return tuple(map(self._copy, value))
        if isinstance(value, tuple) and hasattr(value, "_make"):
            return value._make(map(self._copy, value))
        return value.copy() if type(value) is np.ndarray else value

    def _copy_function(self, value: Any, function: FunctionType) -> Any:
        """`value` is the function itself, or what `numba.njit` made of it."""
        defaults, reads = self._copy(function.__defaults__), self._found.functions[function]
        code = self._rewritten(function.__code__)
        namespace = vars(self._new_module())
        cells = {name: CellType() for name in code.co_freevars}
        plain = FunctionType(code, namespace, None, defaults, tuple(cells.values()))
        plain.__kwdefaults__ = function.__kwdefaults__
        if value is not function:
            copy = jitted_like(value, plain)
        elif self._found.uses_objmode:
            copy = make_compilable(plain, boundscheck=True, forceinline=True)
        else:
            copy = dispatcher(plain, no_cpython_wrapper=True, boundscheck=True, forceinline=True)
        self._copies[id(value)] = copy  # Before what it reads, which may be this very function.
        namespace |= STAND_INS | {name: self._copy(each) for name, each in reads.globals.items()}
        for name, each in reads.cells.items():
            cells[name].cell_contents = self._copy(each)
        return copy

    def _copy_module(self, module: ModuleType) -> ModuleType:
        copy = self._copies[id(module)] = self._new_module()
        for name, each in self._found.modules[module].items():
            setattr(copy, name, self._copy(each))
        return copy

    def _new_module(self) -> ModuleType:
        """numba links code by its module's name, and imports that module to load cached code."""
        name = f"{PRIVATE}{self._key}_{len(self._copies)}"
        module = sys.modules[name] = ModuleType(name)
        return module
