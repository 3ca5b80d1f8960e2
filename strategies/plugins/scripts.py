"""A notebook's or a script's strategy or measure, frozen as text for another thread or process.

The text is a pickle, so it is never stored.
"""

import marshal
import pickle
import sys
from base64 import b64decode, b64encode
from contextlib import ExitStack
from io import BytesIO
from types import CodeType
from typing import Any

import cloudpickle

from simulator.errors import InputError
from simulator.players.strategy import Strategy
from strategies.plugins.dependencies import Dependencies
from strategies.plugins.helpers import helper_source

UNNAMED = "strategy"


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop its file, which errors point to.
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def frozen(value: object, found: Dependencies) -> str:
    """A copy of it, with the values that its globals have now."""
    with ExitStack() as stack:
        for name in filter(helper_source, found.other_modules):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        try:
            _Pickler(file := BytesIO()).dump(value)
        except Exception as error:
            raise InputError(f"This code uses something that cannot be copied: {error}") from None
    return b64encode(file.getvalue()).decode()


def thawed(source: str) -> Any:
    try:
        return pickle.loads(b64decode(source))
    except Exception as error:
        raise InputError(f"Cannot copy the code: {type(error).__name__}: {error}") from None


def name_of(strategy: Strategy) -> str:
    """The variable that holds it in the notebook or script, if one does."""
    variables = list(vars(sys.modules["__main__"]).items())
    return next((k for k, value in variables if value is strategy and k[0] != "_"), UNNAMED)
