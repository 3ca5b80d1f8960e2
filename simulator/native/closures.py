"""Calls by address, so that the engine compiles once and then meets any strategy.

A closure is a block of 64-bit words: the address of a function, then the values of its
parameters. The function takes one pointer and the block, and follows numba's calling convention,
so that an exception raised in it passes through the engine to Python.
"""

import ctypes
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from simulator.native.compiling import dispatcher, renamed
from simulator.native.primitives import WORD
from simulator.native.records import Record

NO_CARDS_RETURNED = "the decision ended without returning cards"

_NUMBERS = types.Boolean, types.Integer, types.Float
_compiled: dict[str, Any] = {}


class Closure:
    """Keeps a block alive, together with the owner of the code that it points to."""

    def __init__(self, owner: object, code: int, values: Sequence[float] = ()) -> None:
        self._owner = owner
        self._block = np.zeros(1 + len(values), np.int64)
        self._block[0] = code
        for slot, value in enumerate(values, 1):
            (self._block.view(np.float64) if isinstance(value, float) else self._block)[slot] = (
                value
            )

    @property
    def address(self) -> int:
        return int(self._block.ctypes.data)


def compiled_closure(
    function: Callable[[Any, int], int], key: str, pointer: Any, values: Sequence[float] = ()
) -> Closure:
    """The function takes a numba type of `pointer`. It is compiled only once for each key."""
    if key not in _compiled:
        compiled = dispatcher(renamed(function, key), key, no_cpython_wrapper=True)
        compiled.compile(types.int64(pointer, types.int64))
        _compiled.setdefault(key, compiled)
    (result,) = _compiled[key].overloads.values()
    code = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    return Closure(_compiled[key], code, values)


# numba's convention: a status comes back, and the value goes through the first argument.
_Callback = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64
)


def python_closure(function: Callable[[Any], int], record: type[Record]) -> Closure:
    """A closure that calls Python with the record behind the pointer. It must not raise."""
    memory = ctypes.c_char * record.dtype().itemsize

    def answer(value: Any, _exception: int, pointer: int, _block: int) -> int:
        contents: Any = memory.from_address(pointer)
        value[0] = function(np.frombuffer(contents, record.dtype())[0])
        return 0

    callback = _Callback(answer)
    return Closure(callback, ctypes.cast(callback, ctypes.c_void_p).value or 0)


def _call(_typing: Any, closure: Any, pointer: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        block, argument = args
        convention, kinds = context.call_conv, (pointer, types.int64)
        function_type = convention.get_function_type(types.int64, kinds)
        code = builder.load(builder.inttoptr(block, WORD.as_pointer()))
        function = builder.inttoptr(code, function_type.as_pointer())
        status, value = convention.call_function(
            builder, function, types.int64, kinds, (argument, block)
        )
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return value

    return types.int64(types.int64, pointer), emit


def _values(_typing: Any, closure: Any, like: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        start = builder.add(args[0], WORD(8))
        return builder.load(builder.inttoptr(start, context.get_value_type(like).as_pointer()))

    return like(types.int64, like), emit


def _move(_typing: Any, value: Any) -> Any:
    """A function that always raises has the type `none`, so that must fail only when it is run."""
    if not isinstance(getattr(value, "type", value), types.Integer | types.NoneType):
        raise TypingError(f"a decision must return cards, not {types.unliteral(value)}")

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if isinstance(value, types.Integer):
            return context.cast(builder, args[0], value, types.int64)
        optional = types.Optional(types.int64)
        answer = context.make_helper(
            builder, optional, context.cast(builder, args[0], value, optional)
        )
        with builder.if_then(builder.not_(cgutils.as_bool_bit(builder, answer.valid)), False):
            context.call_conv.return_user_exc(builder, TypeError, (NO_CARDS_RETURNED,))
        return answer.data

    return types.int64(value), emit


def _number(_typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        is_number = isinstance(getattr(value, "type", value), _NUMBERS)
        if not is_number:
            return context.get_constant(types.float64, math.nan)
        return context.cast(builder, args[0], value, types.float64)

    return types.float64(value), emit


as_number: Callable[[Any], float] = intrinsic(_number)
"""In compiled code: a truth value or a number as a float, and anything else as NaN."""

as_move: Callable[[Any], int] = intrinsic(_move)
"""In compiled code: a decision's answer as one word."""

call_closure: Callable[[int, Any], int] = intrinsic(_call)
"""In compiled code: call the closure at an address."""

closure_values: Callable[[int, Any], Any] = intrinsic(_values)
"""In compiled code: a closure's values, as a tuple of the same form as the one given."""
