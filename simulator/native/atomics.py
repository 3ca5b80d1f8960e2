"""Words that threads share without a lock, for compiled code only."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from simulator.native.vectors import Pointer


def _read_shared(_typing: Any, words: Any, _place: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.fence("acquire")
        return builder.load_atomic(builder.gep(args[0], [args[1]]), "acquire", align=8)

    return types.int64(words, types.int64), emit


def _swap_if(_typing: Any, words: Any, _place: Any, _expected: Any, _new: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        outcome = builder.cmpxchg(builder.gep(args[0], [args[1]]), args[2], args[3], "seq_cst")
        builder.fence("release")
        return builder.extract_value(outcome, 1)

    return types.boolean(words, types.int64, types.int64, types.int64), emit


read_shared: Callable[[Pointer, int], int] = intrinsic(_read_shared)
"""The word at a place. No other read is moved across this one."""

swap_if: Callable[[Pointer, int, int, int], bool] = intrinsic(_swap_if)
"""Whether the word at a place was as expected, and so was replaced. No write is moved across it."""
