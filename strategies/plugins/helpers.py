"""The user's own modules from `sys.path`. Python would keep them as first imported."""

import importlib
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import Any

_INSTALLED = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
PRIVATE = "durak_plugin_"  # The start of the name of every module that a project runs.
OURS = ("durak", "cli", "reports", "strategies", "simulator", "__main__")
_LIBRARIES = ("durak", "strategies", "simulator", "numpy", "numba")

_watched: dict[str, str | None] = {}


def is_library(name: str) -> bool:
    """Whether a module changes only with a version, each of which has a cache of its own."""
    package = name.partition(".")[0]
    is_standard = package in sys.stdlib_module_names and helper_source(name) is None
    return is_standard or package in _LIBRARIES


def is_installed(namespace: dict[str, Any]) -> bool:
    """Whether these are the globals of a module that came with Python or from pip."""
    name, file = str(namespace.get("__name__")), str(namespace.get("__file__"))
    is_imported = getattr(sys.modules.get(name), "__dict__", None) is namespace
    is_in_place = file.startswith(_INSTALLED) or "-packages" in file
    return is_imported and is_in_place and name != "__main__" and not name.startswith(PRIVATE)


def helper_source(name: str) -> str | None:
    """The text of a module that is neither installed nor ours."""
    namespace = getattr(sys.modules.get(name), "__dict__", {})
    file = namespace.get("__file__") or ""
    if is_installed(namespace) or not file.endswith(".py") or name.startswith(PRIVATE):
        return None
    with suppress(OSError, SyntaxError, ValueError):
        if name.partition(".")[0] not in OURS:
            return decode_source(Path(file).read_bytes())
    return None


def watch(names: Iterable[str]) -> None:
    for name in names:
        if name not in _watched and (source := helper_source(name)) is not None:
            _watched[name] = source


def is_any_edited() -> bool:
    return any(helper_source(name) != source for name, source in _watched.items())


def forget_edited() -> None:
    """If one has been edited, have them all imported afresh, since they may import each other."""
    if not is_any_edited():
        return
    for name in _watched:
        bytecode = getattr(sys.modules.pop(name, None), "__cached__", None)
        with suppress(OSError, TypeError):  # Python trusts it after an edit within the second.
            Path(bytecode).unlink()  # type: ignore[arg-type]
    _watched.clear()
    importlib.invalidate_caches()
