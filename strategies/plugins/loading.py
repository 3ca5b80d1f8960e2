"""Loading users' strategy files, with errors that point into them."""

import ast
import linecache
import re
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from importlib.util import decode_source
from io import StringIO
from pathlib import Path
from types import ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.files import read_text
from simulator.native.cache import digest
from simulator.native.compiling import make_compilable, take_over
from simulator.players.decisions import Decisions
from simulator.players.strategy import Strategy
from simulator.warnings import warn
from strategies.plugins import helpers
from strategies.plugins.compile_errors import at_line, compile_failure
from strategies.plugins.discovery import WHOLE_FILE, helpers_named_as_decisions, strategies_in
from strategies.plugins.fingerprint import Reach, recursive_call

_UNREADABLE = "\ufffd"

_loaded: dict[tuple[str, str], "Plugin"] = {}
_loading = threading.RLock()


@dataclass(frozen=True)
class Plugin:
    file: str
    fingerprint: str
    strategies: dict[str, Strategy]
    obstacle: str | None  # Why it can run only as plain Python, if that is known beforehand.
    has_helpers: bool  # In other files.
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
            raise InputError(compile_failure(self.file, self.strategies[name], error)) from None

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


def read_source(file: str) -> str:
    """Bytes that are not UTF-8 do no harm in comments. Elsewhere the file must name its coding."""
    source = read_text(file, "strategy file")
    with suppress(SyntaxError, ValueError):
        if _UNREADABLE not in source or _UNREADABLE not in ast.dump(ast.parse(source)):
            return source
    with suppress(SyntaxError, ValueError):
        return decode_source(Path(file).expanduser().read_bytes())
    warn(f"{file} is in an old code page, such as cp1251, so its text is lost. Save it as UTF-8.")
    return source


def load(file: str, source: str) -> Plugin:
    """Run the source afresh, so that a change in anything that it reads takes effect."""
    with _loading:
        helpers.forget_edited()
        imported_before = set(sys.modules)
        module, strategies = run_source(file, source)
        reach = Reach(module, strategies.values())
        helpers.watch(reach.other_modules | (sys.modules.keys() - imported_before))
        fingerprint = reach.fingerprint(source)
        if (file, fingerprint) not in _loaded:
            obstacle = _obstacle(file, reach)
            not_decisions = helpers_named_as_decisions(module)
            _make_compilable(module, reach, fingerprint)
            has_helpers = any(map(helpers.helper_source, reach.other_modules))
            _loaded[file, fingerprint] = Plugin(
                file, fingerprint, strategies, obstacle, has_helpers, not_decisions
            )
        if re.search(r"\brandom\b|\bsecrets\b|urandom", source):
            _warn_of_random_constants(file, source, fingerprint)
        return _loaded[file, fingerprint]


def run_source(file: str, source: str) -> tuple[ModuleType, dict[str, Strategy]]:
    module = _execute(file, source)
    try:
        return module, strategies_in(module)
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
    name = f"durak_plugin_{fingerprint}"
    sys.modules[name] = module
    for compiled in reach.jitted:
        take_over(compiled, fingerprint)
    for number, function in enumerate(reach.own_functions):
        function.__module__ = name
        function.__qualname__ += f"_{number}"  # A factory's functions share one name.
        make_compilable(function, boundscheck=True, forceinline=True)


def _obstacle(file: str, reach: Reach) -> str | None:
    if reach.uses_global_randomness:
        return (
            f"{file} draws from Python's or numpy's random numbers, so its games could "
            "not be replayed. Use random_below(view, bound) from durak."
        )
    jitted = [compiled.py_func for compiled in reach.jitted]
    if call := recursive_call([each for each in reach.own_functions if each not in jitted]):
        problem = f"{call[0]} is recursive, which cannot be compiled. Write it as a loop."
        return at_line(file, call[1], problem)
    return None


def _warn_of_random_constants(file: str, source: str, fingerprint: str) -> None:
    with silenced():
        module, strategies = run_source(file, source)
    if Reach(module, strategies.values()).fingerprint(source) != fingerprint:
        warn(
            f"{file} makes other values each time that it is loaded, so a seed cannot replay its "
            "games. Write the values in the file, or give their generator a seed."
        )


def recall(file: str, source: str, fingerprint: str) -> Plugin:
    """The plug-in as it was when its fingerprint was taken, perhaps in another process."""
    plugin = _loaded.get((file, fingerprint)) or load(file, source)
    if plugin.fingerprint != fingerprint:
        raise InputError(
            f"{file} reads values or helpers that differ between processes. Put them in the file."
        )
    return plugin


def _execute(file: str, source: str) -> ModuleType:
    module = ModuleType(f"durak_plugin_{digest(source)}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for the data.
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        problem = f"{error.msg}."
        if _UNREADABLE in (error.text or ""):
            problem = "The file's encoding is not UTF-8, but perhaps cp1251. Save it as UTF-8."
        raise InputError(at_line(file, error.lineno, problem)) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
        is_beside = Path(file).with_name(f"{getattr(error, 'name', '')}.py").is_file()
        problem = f"{type(error).__name__}: {error}"
        if is_beside:
            problem += ". A plug-in is one file, so copy its helpers into it."
        raise InputError(at_line(file, line, problem)) from None
    return module
