"""How an answer looks: its words, tables and charts, and the page."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def _moved_class(module: str, name: str) -> object:
    if name not in ("Game", "Result", "_Figures"):
        raise AttributeError(name)
    return getattr(import_module(f"durak.{module}"), name)


# A `durak.Game` or `durak.Result` that an older release pickled names these modules.
for _name in ("games", "games.game", "runs", "runs.result"):
    _alias = sys.modules[f"reports.{_name}"] = ModuleType(f"reports.{_name}")
    vars(_alias)["__getattr__"] = partial(_moved_class, _name)
