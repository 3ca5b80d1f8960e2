"""Loading a user's strategy, from a file or from the frozen copy of a notebook's object."""

import dis
import platform
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from io import StringIO
from pathlib import Path
from types import CodeType, FunctionType

from simulator.errors import InputError
from simulator.files import read_source
from simulator.native.cache import digest
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, Player
from simulator.players.strategy import Strategy, decisions_of
from simulator.streams import printing_to
from simulator.warnings import warn
from strategies.plugins import helpers, scripts
from strategies.plugins.compile_errors import at_line, compile_failure
from strategies.plugins.copies import CompilableCopy
from strategies.plugins.dependencies import Dependencies, codes_in
from strategies.plugins.discovery import checked, chosen_name, strategies_in
from strategies.plugins.project import Project

_loading = threading.RLock()


class Plugin:
    """One strategy, as one run of its source made it. Nothing is shared with another load."""

    def __init__(
        self, file: str, source: str, name: str | None, sent_helpers: Mapping[str, str] | None
    ) -> None:
        self.file, self.source = file, source
        self.project = None if file == SCRIPT else Project(file, source, sent_helpers)
        try:
            if self.project:
                strategies = strategies_in(self.project.module)
            else:
                strategies = {scripts.UNNAMED: checked(scripts.thawed(source))}
        except (InputError, NameError) as error:
            raise InputError(f"{file}: {error}") from None
        self.name = chosen_name(file, strategies, name)
        self.strategy: Strategy = strategies[self.name]
        self.dependencies = Dependencies(decisions_of(self.strategy))
        self.decisions_of = lru_cache(maxsize=256)(Player.new_decisions)

    @property
    def helpers(self) -> dict[str, str]:
        """The text of the files beside it that it imports, by path."""
        return self.project.helpers if self.project else {}

    @cached_property
    def content_hash(self) -> str:
        """Of its text and the values that it reads. Runs store it, so it must outlast upgrades."""
        found, texts = self.dependencies, list[object]()
        if self.project:  # Otherwise the source is a pickle, which differs from run to run.
            elsewhere = filter(None, map(helpers.helper_source, sorted(found.other_modules)))
            texts = [self.source, sorted(self.helpers.items()), *elsewhere]
        return digest(texts, found.values)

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

    def has_changed(self) -> bool:
        """Whether its files have been edited, or a value that it reads in another module."""
        folder = Path(self.file).expanduser().parent
        files = {str(folder / path): text for path, text in self.helpers.items()}
        if any(
            read_source(file) != text for file, text in {self.file: self.source, **files}.items()
        ):
            return True
        if not any(map(helpers.helper_source, self.dependencies.other_modules)):
            return False
        now = Dependencies(decisions_of(self.strategy))
        return helpers.is_any_edited() or now.description != self.dependencies.description

    def compile(self, values: Mapping[str, float], kinds: Sequence[str]) -> Decisions:
        if self._obstacle:
            raise InputError(self._obstacle)
        try:
            return Decisions(self.strategy, values, self._copy.form_of, kinds)
        except Exception as error:  # numba reports unsupported Python in many ways.
            files = sorted({each.__code__.co_filename for each in self.dependencies.functions})
            raise InputError(compile_failure(self.file, files, self.strategy, error)) from None

    @cached_property
    def _obstacle(self) -> str | None:
        return obstacle(self.file, self.dependencies)

    @cached_property
    def _copy(self) -> CompilableCopy:
        # A notebook's code changes with every edit of a cell, so the disk would only fill up.
        # A plug-in that extends numba changes what a library's functions compile to.
        may_be_cached = self.file != SCRIPT and not self.mentions(r"overload|lower_builtin")
        return CompilableCopy(decisions_of(self.strategy), self.rewritten, may_be_cached)


def load(
    file: str, source: str, name: str | None = None, sent_helpers: Mapping[str, str] | None = None
) -> Plugin:
    """Run the source afresh, so that a change in anything that it reads takes effect."""
    with _loading:
        helpers.forget_edited()
        imported_before = set(sys.modules)
        plugin = Plugin(file, source, name, sent_helpers)
        helpers.watch(plugin.dependencies.other_modules | (sys.modules.keys() - imported_before))
        if plugin.mentions(r"\brandom\b|\bsecrets\b|urandom"):
            _warn_of_random_constants(plugin, name)
        return plugin


@contextmanager
def silenced() -> Iterator[None]:
    """For running a plug-in a second time, without its prints and breakpoints."""
    with _loading, printing_to(StringIO()):
        hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
        try:
            yield
        finally:
            sys.breakpointhook = hook


def _warn_of_random_constants(plugin: Plugin, name: str | None) -> None:
    with silenced():
        again = Plugin(plugin.file, plugin.source, name, plugin.helpers)
    if again.dependencies.values != plugin.dependencies.values:
        warn(
            f"{plugin.file} makes other values each time that it is loaded, so a seed cannot "
            "replay its games. Write the values in the file, or give their generator a seed."
        )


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
