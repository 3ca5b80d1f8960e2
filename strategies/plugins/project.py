"""Running a plug-in together with the files beside it that it imports.

Those are imported privately, so two bots may each have their own `tools.py`, an edit always takes
effect, and their text is at hand to be stored and sent.
"""

import builtins
import linecache
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from simulator.errors import InputError
from simulator.files import read_source
from simulator.native.cache import digest
from simulator.streams import printing_to
from strategies.plugins.compile_errors import at_line
from strategies.plugins.helpers import OURS, PRIVATE
from strategies.plugins.idioms import STAND_INS, as_run, compilable_versions


class Project:
    def __init__(self, file: str, source: str, helpers: Mapping[str, str] | None = None) -> None:
        """`helpers` holds text by path from the file's folder. Without it, the disk is read."""
        self.helpers: dict[str, str] = {}
        self._sent, self._folder = helpers, Path(file).expanduser().parent
        self._modules: dict[str, ModuleType] = {}
        self._files: dict[str, tuple[str, ModuleType]] = {}  # Each one's text and module.
        self.module = self._new_module(source, "")
        try:
            with printing_to(sys.stderr):  # Standard output is for the data.
                self._run(self.module, file, source)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(self._explained(error)) from None

    def rewritten(self, code: CodeType) -> CodeType:
        """A function's code with the idioms that numba rejects rewritten, if it has any."""
        if code.co_filename not in self._files:
            return code
        source, module = self._files[code.co_filename]
        return compilable_versions(source, code.co_filename, frozenset(vars(module))).get(
            code, code
        )

    def _explained(self, error: BaseException) -> str:
        if isinstance(error, SyntaxError) and error.filename in self._files:
            return at_line(error.filename, error.lineno, f"{error.msg}.")
        frames = reversed(traceback.extract_tb(error.__traceback__))
        places = ((each.filename, each.lineno) for each in frames if each.filename in self._files)
        return at_line(
            *next(places, (next(iter(self._files)), None)), f"{type(error).__name__}: {error}"
        )

    def _new_module(self, source: str, package: str) -> ModuleType:
        module = ModuleType(f"{PRIVATE}{digest(source)}")
        own_builtins = vars(builtins) | {"__import__": self._import}
        vars(module).update(STAND_INS, __builtins__=own_builtins, __package__=package)
        sys.modules[module.__name__] = module
        return module

    def _run(self, module: ModuleType, file: str, source: str) -> None:
        module.__file__ = file
        self._files[file] = source, module
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        exec(compile(as_run(source, file), file, "exec", dont_inherit=True), vars(module))

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level and globals["__package__"]:
            name = resolve_name("." * level + name, globals["__package__"])
        top = name.partition(".")[0]
        if name and not self._is_beside(top):
            return builtins.__import__(name, None, None, fromlist)
        module = self._module(name) if name else ModuleType("beside")
        for part in fromlist or ():
            inner = f"{name}.{part}".lstrip(".")
            if not hasattr(module, part) and self._path_of(inner):
                setattr(module, part, self._module(inner))
        return module if fromlist else self._module(top)

    def _is_beside(self, name: str) -> bool:
        """A file beside the plug-in never hides a module that Python finds or has imported."""
        if name in OURS or name in sys.stdlib_module_names or not (path := self._path_of(name)):
            return False
        if self._sent is not None:
            return True
        if name in sys.modules:
            return False
        found = PathFinder.find_spec(name)
        return not (found and found.origin) or _is_same(found.origin, self._folder / path)

    def _path_of(self, name: str) -> str | None:
        """The path of a module's file, or of a folder of modules."""
        stem = name.replace(".", "/")
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if (self._folder / path).is_file() if self._sent is None else path in self._sent:
                return path
        inside = self._sent or {}
        if self._sent is None:
            inside = {f"{stem}/": "" for _ in (self._folder / stem).glob("*.py")}
        return f"{stem}/" if any(path.startswith(f"{stem}/") for path in inside) else None

    def _module(self, name: str) -> ModuleType:
        outer, _, last = name.rpartition(".")
        parent = self._module(outer) if outer else None
        if name in self._modules:
            return self._modules[name]
        if not (path := self._path_of(name)):
            raise ModuleNotFoundError(f"No module named {name!r}")
        file, source = str(self._folder / path), ""
        if path.endswith(".py"):
            source = read_source(file) if self._sent is None else self._sent[path]
            self.helpers[path] = source
        package = outer if path == f"{name.replace('.', '/')}.py" else name
        module = self._modules[name] = self._new_module(source, package)
        self._run(module, file, source)
        if parent:
            setattr(parent, last, module)
        return module


def _is_same(file: str, other: Path) -> bool:
    return Path(file).resolve() == other.resolve()
