"""A `Strategy` from a notebook or a script, frozen as text that can be stored and sent."""

import dis
import marshal
import pickle
import pickletools
import platform
import re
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

_BEFORE, _AFTER = f"import base64, pickle\n{UNNAMED} = pickle.loads(base64.b64decode(b'", "'))\n"
# In marshal's form of a code object: its type, five counts, and the type and size of its bytecode.
_CODE_TYPE, _BYTECODE_TYPE, _BYTECODE = 0, 21, 26


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop its file, which errors point to.
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Older pickles name the package in which our questions and games used to be."""
        moved = re.sub(r"^reports(?=\.(games|questions|runs)\b)", "durak", module)
        return super().find_class(moved, name)


def frozen(strategy: Strategy, found: Dependencies) -> str:
    """Source that makes a copy of it, with the values that its globals have now."""
    with ExitStack() as stack:
        for name in filter(helper_source, found.other_modules):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        try:
            _Pickler(file := BytesIO()).dump(strategy)
        except Exception as error:
            raise InputError(
                f"This strategy uses something that cannot be copied: {error}"
            ) from None
    return f"{_BEFORE}{b64encode(file.getvalue()).decode()}{_AFTER}"


def thawed(source: str) -> Strategy:
    try:
        strategy: Strategy = _Unpickler(BytesIO(_pickle_in(source))).load()
    except Exception as error:
        raise InputError(f"Cannot copy the Strategy: {type(error).__name__}: {error}") from None
    return strategy


def _pickle_in(source: str) -> bytes:
    return b64decode(source.removeprefix(_BEFORE).removesuffix(_AFTER))


def refuse_foreign_bytecode(label: str, source: str, python: str | None) -> None:
    """Running another version's bytecode could crash Python. Older runs don't name the version."""
    if python:
        is_native = python.split(".")[:2] == list(platform.python_version_tuple()[:2])
    else:
        is_native = has_native_bytecode(source)
    if not is_native:
        maker = f"Python {python}" if python else "another version of Python"
        raise InputError(
            f"The stored Strategy {label} was made by {maker}, and Python "
            f"{platform.python_version()} cannot run its code. To go on, define it again and pass "
            "it among the strategies."
        )


def has_native_bytecode(source: str) -> bool:
    """Whether this version of Python made the pickle, which is read but not run."""
    items = (item for _, item, _ in pickletools.genops(_pickle_in(source)))
    return all(_is_native(item) for item in items if isinstance(item, bytes) and _is_code(item))


def _is_code(item: bytes) -> bool:
    is_long_enough = len(item) > _BYTECODE
    return is_long_enough and bytes([item[_CODE_TYPE] & 127, item[_BYTECODE_TYPE] & 127]) == b"cs"


def _is_native(code: bytes) -> bool:
    """Versions differ in their opcodes, and in how many blank slots follow each instruction."""
    size = int.from_bytes(code[_BYTECODE - 4 : _BYTECODE], "little")
    bytecode = code[_BYTECODE:][:size]
    filled = [place for place in range(0, size, 2) if bytecode[place]]
    read_here = [step[0] for step in dis._unpack_opargs(bytecode)]  # type: ignore[attr-defined]
    opcodes = {bytecode[place] for place in filled}
    return read_here == filled and dis.opmap["RESUME"] in opcodes <= set(dis.opmap.values())


def name_of(strategy: Strategy) -> str:
    """The variable that holds it in the notebook or script, if one does."""
    variables = list(vars(sys.modules["__main__"]).items())
    return next((k for k, value in variables if value is strategy and k[0] != "_"), UNNAMED)
