"""Loading users' strategy files, with errors that point into them."""

import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from types import ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.native.compiling import is_known_to_numba, make_compilable, take_over
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT
from simulator.players.strategy import Strategy
from simulator.warnings import warn
from strategies.plugins import helpers
from strategies.plugins.compile_errors import at_line, compile_failure
from strategies.plugins.discovery import WHOLE_FILE, helpers_named_as_decisions, strategies_in
from strategies.plugins.fingerprint import Reach, recursive_call
from strategies.plugins.project import Project

_loaded: dict[tuple[str, str], "Plugin"] = {}
_loading = threading.RLock()


@dataclass(frozen=True)
class Plugin:
    file: str
    fingerprint: str
    strategies: dict[str, Strategy]
    helpers: dict[str, str]  # The text of the files beside it that it imports.
    files: tuple[str, ...]  # Where its code is.
    obstacle: str | None  # Why it can run only as plain Python, if that is known beforehand.
    has_helpers: bool  # In other files, beside it or not.
    not_decisions: dict[str, str]  # Names of decisions that it uses otherwise, with the sign of it.

    def compile(
        self, name: str, values: Mapping[str, float], code_key: str, kinds: Sequence[str]
    ) -> Decisions:
        if self.obstacle:
            raise InputError(self.obstacle)
        for kind in kinds:
            if name == WHOLE_FILE and kind in self.not_decisions:
                warn(
                    f"{kind} in {self.file} is not taken for a decision, because "
                    f"{self.not_decisions[kind]}. That decision is made as pairs makes it."
                )
        try:
            return Decisions(self.strategies[name], values, code_key, kinds)
        except Exception as error:  # numba reports unsupported Python in many ways.
            failure = compile_failure(self.file, self.files, self.strategies[name], error)
            raise InputError(failure) from None

    def choose(self, name: str | None) -> str:
        names = [each for each in self.strategies if each != WHOLE_FILE]
        if name in names:
            return str(name)
        if name is not None and names:
            raise unknown(f"strategy in {self.file}", name, names)
        if name is not None:
            raise InputError(f"{self.file} holds one strategy, so remove {quoted(':' + name)}.")
        if WHOLE_FILE in self.strategies or len(names) == 1:
            return next(iter(self.strategies))
        raise InputError(
            f"{self.file} holds the strategies {', '.join(names)}. "
            f"Name one, as in {self.file}:{names[0]}."
        )


def load(file: str, source: str, stored_helpers: Mapping[str, str] | None = None) -> Plugin:
    """Run the source afresh, so that a change in anything that it reads takes effect."""
    with _loading:
        helpers.forget_edited()
        imported_before = set(sys.modules)
        project, strategies = run_source(file, source, stored_helpers)
        module, reach = project.module, Reach(project.module, strategies.values())
        helpers.watch(reach.other_modules | (sys.modules.keys() - imported_before))
        # A script's source is a pickle, which differs between runs of the same code.
        text = repr([each.about for each in strategies.values()]) if file == SCRIPT else source
        fingerprint = reach.fingerprint(text, project.helpers)
        if (file, fingerprint) not in _loaded:
            _loaded[file, fingerprint] = Plugin(
                file=file,
                fingerprint=fingerprint,
                strategies=strategies,
                helpers=project.helpers,
                files=tuple(sorted({each.__code__.co_filename for each in reach.own_functions})),
                obstacle=_obstacle(file, reach),
                has_helpers=any(
                    [*project.helpers, *map(helpers.helper_source, reach.other_modules)]
                ),
                not_decisions=helpers_named_as_decisions(module),
            )
            _make_compilable(module, reach, fingerprint)
        texts = "\n".join([source, *project.helpers.values()])
        if file != SCRIPT and re.search(r"\brandom\b|\bsecrets\b|urandom", texts):
            _warn_of_random_constants(_loaded[file, fingerprint], source)
        return _loaded[file, fingerprint]


def run_source(
    file: str, source: str, stored_helpers: Mapping[str, str] | None
) -> tuple[Project, dict[str, Strategy]]:
    project = Project(file, source, stored_helpers)
    try:
        return project, strategies_in(project.module)
    except (InputError, NameError) as error:
        raise InputError(f"{file}: {error}") from None


@contextmanager
def silenced() -> Iterator[None]:
    """For running a plug-in a second time, without its prints and breakpoints."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            yield
    finally:
        sys.breakpointhook = hook


def _make_compilable(module: ModuleType, reach: Reach, fingerprint: str) -> None:
    # Compiled code is linked and cached by its module's name.
    name = f"{helpers.PRIVATE}{fingerprint}"
    sys.modules[name] = module
    for compiled in reach.jitted:
        take_over(compiled, fingerprint)
    for number, function in enumerate(reach.own_functions):
        function.__module__ = name
        function.__qualname__ += f"_{number}"  # A factory's functions share one name.
        if not is_known_to_numba(function):
            make_compilable(function, boundscheck=True, forceinline=True)


def _obstacle(file: str, reach: Reach) -> str | None:
    if reach.uses_global_randomness:
        return (
            f"{file} draws from Python's or numpy's random numbers, so its games could "
            "not be replayed. Use random_below(view, bound) from durak."
        )
    jitted = [compiled.py_func for compiled in reach.jitted]
    if call := recursive_call([each for each in reach.own_functions if each not in jitted]):
        name, own_file, line = call
        return at_line(
            own_file, line, f"{name} is recursive, which cannot be compiled. Write it as a loop."
        )
    return None


def _warn_of_random_constants(plugin: Plugin, source: str) -> None:
    with silenced():
        project, strategies = run_source(plugin.file, source, plugin.helpers)
    again = Reach(project.module, strategies.values()).fingerprint(source, project.helpers)
    if again != plugin.fingerprint:
        warn(
            f"{plugin.file} makes other values each time that it is loaded, so a seed cannot "
            "replay its games. Write the values in the file, or give their generator a seed."
        )


def recall(file: str, source: str, stored_helpers: Mapping[str, str], fingerprint: str) -> Plugin:
    """The plug-in as it was when its fingerprint was taken, perhaps in another process."""
    plugin = _loaded.get((file, fingerprint)) or load(file, source, stored_helpers)
    if plugin.fingerprint != fingerprint:
        raise InputError(
            f"{file} reads values or modules that differ between processes. Put them in the file, "
            "or in a .py file beside it."
        )
    return plugin
