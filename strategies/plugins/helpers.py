"""The user's own modules from `sys.path`. Python would keep them as first imported."""

import importlib
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_INSTALLED = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
PRIVATE = "durak_plugin_"  # The start of the name of every module that a project runs.
OURS = ("durak", "cli", "reports", "strategies", "simulator", "__main__")

_watched: dict[str, str | None] = {}


def helper_source(name: str) -> str | None:
    """The text of a module that is neither installed nor ours."""
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    is_installed = file.startswith(_INSTALLED) or "-packages" in file
    if is_installed or not file.endswith(".py") or name.startswith(PRIVATE):
        return None
    with suppress(OSError):
        if name.partition(".")[0] not in OURS:
            return Path(file).read_text(encoding="utf-8", errors="replace")
    return None


def watch(names: Iterable[str]) -> None:
    for name in names:
        if name not in _watched and (source := helper_source(name)) is not None:
            _watched[name] = source


def forget_edited() -> None:
    """If one has been edited, have them all imported afresh, since they may import each other."""
    if all(helper_source(name) == source for name, source in _watched.items()):
        return
    for name in _watched:
        bytecode = getattr(sys.modules.pop(name, None), "__cached__", None)
        with suppress(OSError, TypeError):  # Python trusts it after an edit within the second.
            Path(bytecode).unlink()  # type: ignore[arg-type]
    _watched.clear()
    importlib.invalidate_caches()
