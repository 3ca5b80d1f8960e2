"""Loading users' strategy files, with errors that point into them."""

import inspect
import linecache
import re
import sys
import threading
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType

from simulator.errors import InputError, quoted, unknown
from simulator.game.player import Player
from simulator.game.strategy import DECISIONS, Strategy, parameters_of
from simulator.game.view import View
from simulator.native.cache import digest
from simulator.native.compiling import make_compilable
from strategies.fingerprint import Reach

WHOLE_FILE = "(file)"  # The name of the strategy that a file's own lead and defend make up.

_NEAR_MISSES = {"attack": "lead", "leads": "lead", "defence": "defend", "defense": "defend"}

_ASSIGNMENT_TO_VIEW = r"(?:lowering View|setattr: \(View\))\.(\w+) ="

_loaded: dict[tuple[str, str], "Plugin"] = {}
_loading = threading.RLock()


@dataclass(frozen=True)
class Plugin:
    file: str
    fingerprint: str
    strategies: dict[str, Strategy]
    uses_global_randomness: bool

    def compile(self, name: str, values: Mapping[str, float], code_key: str) -> Player:
        if self.uses_global_randomness:
            raise InputError(
                f"{self.file} draws from Python's or numpy's random numbers, so its games could "
                "not be replayed. Use random_below(view, bound) from durak."
            )
        try:
            return Player(self.strategies[name], values, code_key)
        except Exception as error:  # numba reports unsupported Python in many ways.
            failure = _compile_failure(self.file, self.strategies[name], error)
            raise InputError(f"{failure}\nTo run it as plain Python, add --no-compile.") from None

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
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise InputError(_at(file, error.lineno, f"{error.msg}.")) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
        raise InputError(_at(file, line, f"{type(error).__name__}: {error}")) from None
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


def _compile_failure(file: str, strategy: Strategy, error: Exception) -> str:
    """The gist of numba's report, at the innermost line of the user's file that it names."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    named = re.escape(Path(file).name)
    lines = re.findall(rf'{named}(?:", line | \(|:)(\d+)', report)
    # For these two mistakes numba names no line, or a wrong one.
    if undefined := re.search(r"name '(\w+)' is not defined", report):
        lines = _lines_with(file, rf"\b{undefined[1]}\b") + lines
    if assigned := re.search(_ASSIGNMENT_TO_VIEW, report):
        lines = _lines_with(file, rf"\.{assigned[1]}\s*[-+|&^]?=(?!=)") + lines
    if not lines:
        codes = [getattr(strategy, kind).__code__ for kind in DECISIONS]
        culprits = [code for code in codes if code.co_name in report] or codes
        lines = [code.co_firstlineno for code in culprits if code.co_filename == file]
    return _at(file, int(lines[0]) if lines else None, f"This does not compile: {_gist(report)}")


def _lines_with(file: str, pattern: str) -> list[int]:
    numbered = enumerate(linecache.getlines(file), 1)
    return [number for number, line in numbered if re.search(pattern, line.partition("#")[0])]


def _gist(report: str) -> str:
    if typo := re.search(r"Unknown attribute '(\w+)' of type View", report):
        offered = [name for name in vars(View) if not name.startswith("_")]
        guess = "".join(f" Did you mean view.{n}?" for n in get_close_matches(typo[1], offered, 1))
        return f"the view has no '{typo[1]}'.{guess}"
    if re.search(_ASSIGNMENT_TO_VIEW, report):
        return "the view is read-only. Keep notes in view.memory."
    if wrong_type := re.search(r"a decision must return cards, not .*", report):
        return f"{wrong_type[0]}."
    if call := re.search(r"Function\(<(?:built-in )?\w+ (\w+).*\s+>>> .*?(\(.*\))", report):
        return f"{call[1]} cannot take {call[2].replace('Literal', '')}."
    lines = (line.strip() for line in report.splitlines())
    return next((line for line in lines if line and not line.startswith("Failed in")), "")[:200]


def _at(file: str, line: int | None, problem: str) -> str:
    if not line:
        return f"{file}: {problem}"
    return f"{file}, line {line}: {problem}\n    {linecache.getline(file, line).strip()[:200]}"
