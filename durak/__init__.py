"""Study the card game Fool with Couples: the Python API, and the vocabulary of plug-ins.

Only the names in `__all__` are promised. They are listed in __init__.pyi, and each is imported
when it is first used.
"""

from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec
from pathlib import Path as _Path

import lazy_loader as _lazy_loader

_public_name, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        return _import_module("importlib.metadata").version("durak-sim")
    return _public_name(name)


def _refuse_if_shadowed() -> None:
    """Our packages have common names, and Python looks in the user's folder first."""
    for package in ("reports", "strategies", "simulator"):
        spec = _find_spec(package)
        ours = _Path(__file__).parents[1] / package / "__init__.py"
        if spec and spec.origin and not ours.samefile(spec.origin):
            theirs = spec.origin.removesuffix("__init__.py")
            raise ImportError(f"{theirs} hides durak's own '{package}' package. Rename it.")


_refuse_if_shadowed()
