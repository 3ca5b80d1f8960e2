"""Loading users' strategy files, with errors that point into them."""

import inspect
import linecache
import sys
import threading
import traceback
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.native.cache import digest
from simulator.native.compiling import make_compilable
from simulator.players.decisions import Decisions
from simulator.players.strategy import DECISIONS, Strategy, parameters_of
from strategies.plugins.compile_errors import at_line, compile_failure
from strategies.plugins.fingerprint import Reach

WHOLE_FILE = "(file)"  # The name of the strategy that a file's own lead and defend make up.

_NEAR_MISSES = {"attack": "lead", "leads": "lead", "defence": "defend", "defense": "defend"}

_loaded: dict[tuple[str, str], "Plugin"] = {}
_loading = threading.RLock()


@dataclass(frozen=True)
class Plugin:
    file: str
    fingerprint: str
    strategies: dict[str, Strategy]
    uses_global_randomness: bool

    def compile(self, name: str, values: Mapping[str, float], code_key: str) -> Decisions:
        if self.uses_global_randomness:
            raise InputError(
                f"{self.file} draws from Python's or numpy's random numbers, so its games could "
                "not be replayed. Use random_below(view, bound) from durak."
            )
        try:
            return Decisions(self.strategies[name], values, code_key)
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


def load(file: str, source: str) -> Plugin:
    """Run the source afresh, so that a change in anything that it reads takes effect."""
    with _loading:
        module = _execute(file, source)
        try:
            strategies = _strategies_in(module)
        except (InputError, NameError) as error:
            raise InputError(f"{file}: {error}") from None
        reach = Reach(module, strategies.values())
        fingerprint = digest(source, reach.constants)
        if (file, fingerprint) not in _loaded:
            # Compiled code is linked and cached by its module's name.
            name = f"durak_plugin_{fingerprint}"
            sys.modules[name] = module
            for number, function in enumerate(reach.own_functions):
                function.__module__ = name
                function.__qualname__ += f"_{number}"  # A factory's functions share one name.
                make_compilable(function, boundscheck=True, forceinline=True)
            _loaded[file, fingerprint] = Plugin(
                file, fingerprint, strategies, reach.uses_global_randomness
            )
        return _loaded[file, fingerprint]


def recall(file: str, source: str, fingerprint: str) -> Plugin:
    """The plug-in as it was when its fingerprint was taken, perhaps in another process."""
    plugin = _loaded.get((file, fingerprint)) or load(file, source)
    if plugin.fingerprint != fingerprint:
        raise InputError(
            f"{file} reads values that differ between processes. Put them in the file."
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
        raise InputError(at_line(file, error.lineno, f"{error.msg}.")) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
        is_beside = Path(file).with_name(f"{getattr(error, 'name', '')}.py").is_file()
        problem = f"{type(error).__name__}: {error}"
        if is_beside:
            problem += ". A plug-in is one file, so copy its helpers into it."
        raise InputError(at_line(file, line, problem)) from None
    return module


def _strategies_in(module: ModuleType) -> dict[str, Strategy]:
    names = vars(module)
    for written, meant in _NEAR_MISSES.items():
        if inspect.isfunction(names.get(written)) and meant not in names:
            raise InputError(f"'{written}' is not a decision. Call the function '{meant}'.")
    strategies = {name: value for name, value in names.items() if isinstance(value, Strategy)}
    if decisions := {kind: names[kind] for kind in DECISIONS if kind in names}:
        strategies = {WHOLE_FILE: Strategy(module.__doc__ or "", **decisions), **strategies}
    if not strategies:
        raise InputError("There is no strategy in it. Define lead(view), defend(view) or both.")
    for strategy in strategies.values():
        for kind in DECISIONS:
            if not inspect.isfunction(getattr(strategy, kind)):
                raise InputError(f"'{kind}' must be a plain function, with no decorator.")
        parameters_of(strategy)
    return strategies
