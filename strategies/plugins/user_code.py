"""Some of a user's functions as one run of their source made them, and compiling a copy of them."""

import dis
import platform
import re
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from io import StringIO
from types import CodeType, FunctionType
from typing import Any

from simulator.errors import InputError
from simulator.native.cache import digest
from simulator.streams import printing_to
from strategies.plugins import helpers
from strategies.plugins.compile_errors import at_line, compile_failure
from strategies.plugins.copies import CompilableCopy
from strategies.plugins.dependencies import Dependencies, codes_in
from strategies.plugins.project import Project

_loading = threading.RLock()


class UserCode:
    """What strategies and measures share. Without a project, the functions are a notebook's."""

    def __init__(
        self,
        file: str,
        source: str,
        project: Project | None,
        functions: Mapping[str, Callable[..., Any]],
    ) -> None:
        """The engine calls the `functions`, each of which is under the name of its job."""
        self.file, self.source, self.project, self.functions = file, source, project, functions
        self.dependencies = Dependencies(functions.values())
        helpers.watch(self.dependencies.other_modules)

    @property
    def helpers(self) -> dict[str, str]:
        """The text of the files beside it that it imports, by path."""
        return self.project.helpers if self.project else {}

    @cached_property
    def content_hash(self) -> str:
        """Of its text and the values that it reads. Runs store it, so it must outlast upgrades."""
        # A notebook's source is a pickle, which differs from run to run.
        return digest(self.texts() if self.project else [], self.dependencies.values)

    def texts(self) -> list[object]:
        elsewhere = map(helpers.helper_source, sorted(self.dependencies.other_modules))
        return [self.source, sorted(self.helpers.items()), *filter(None, elsewhere)]

    @cached_property
    def bytecode_hash(self) -> tuple[str, str]:
        """With the version of Python, since that of another version says nothing."""
        return platform.python_version(), digest(self.dependencies.bytecode)

    def mentions(self, pattern: str) -> bool:
        """Whether its file or a helper has text that matches."""
        texts = [self.source, *self.helpers.values()] if self.project else []
        return any(re.search(pattern, text) for text in texts)

    def rewritten(self, code: CodeType) -> CodeType:
        return self.project.rewritten(code) if self.project else code

    def check_arrival(self, content_hash: str, bytecode_hash: tuple[str, str]) -> None:
        """Against the hashes that it had in the process that sent it."""
        python, bytecode = self.bytecode_hash
        has_other_code = bytecode_hash[0] == python and bytecode_hash[1] != bytecode
        if self.content_hash != content_hash or has_other_code:
            raise InputError(
                f"{self.file} reads values or modules that differ between processes. Put them in "
                "the file, or in a .py file beside it."
            )

    @contextmanager
    def compiling(self) -> Iterator[CompilableCopy]:
        """Gives the copy to compile, and explains any failure."""
        if self._obstacle:
            raise InputError(self._obstacle)
        try:
            yield self._copy
        except Exception as error:  # numba reports unsupported Python in many ways.
            files = sorted({each.__code__.co_filename for each in self.dependencies.functions})
            raise InputError(compile_failure(self.file, files, self.functions, error)) from None

    @cached_property
    def _obstacle(self) -> str | None:
        return obstacle(self.file, self.dependencies)

    @cached_property
    def _copy(self) -> CompilableCopy:
        # A notebook's code changes with every edit of a cell, so the disk would only fill up.
        # A plug-in that extends numba changes what a library's functions compile to.
        may_be_cached = bool(self.project) and not self.mentions(r"overload|lower_builtin")
        return CompilableCopy([*self.functions.values()], self.rewritten, may_be_cached)


@contextmanager
def loading() -> Iterator[None]:
    """For running a source afresh, so that a change in anything that it reads takes effect."""
    with _loading:
        helpers.forget_edited()
        imported_before = set(sys.modules)
        yield
        helpers.watch(sys.modules.keys() - imported_before)


@contextmanager
def silenced() -> Iterator[None]:
    """For running a plug-in a second time, without its prints and breakpoints."""
    with _loading, printing_to(StringIO()):
        hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
        try:
            yield
        finally:
            sys.breakpointhook = hook


def obstacle(file: str, found: Dependencies) -> str | None:
    if found.uses_global_randomness:
        return (
            f"{file} draws from Python's or numpy's random numbers, so its games could "
            "not be replayed. Use random_below(view, bound) from durak."
        )
    calls = {function: dict(_calls(function, found)) for function in found.functions}
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        callee, caller = error.args[1][:2]
        problem = f"{callee.__name__} is recursive, which cannot be compiled. Write it as a loop."
        return at_line(caller.__code__.co_filename, calls[caller][callee], problem)
    return None


def _calls(
    function: FunctionType, found: Dependencies
) -> Iterator[tuple[FunctionType, int | None]]:
    """Each plain function that it names, with the line. One under `numba.njit` may recurse."""
    reads = found.functions[function]
    scopes = {"LOAD_GLOBAL": reads.globals, "LOAD_DEREF": reads.cells}
    for code in codes_in(function.__code__):
        for step in dis.get_instructions(code):
            value = scopes[step.opname].get(step.argval) if step.opname in scopes else None
            if isinstance(value, FunctionType) and value in found.functions:
                yield value, step.positions.lineno if step.positions else None
