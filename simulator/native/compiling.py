"""The decorators through which all code is compiled. Nothing compiles until it is first used."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import types
from numba.core import config, event
from numba.core.caching import NullCache
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import builtin_registry, infer_global

from simulator.native.cache import CodeCache, package_digest
from simulator.native.linking import HelperCompiler

Function = TypeVar("Function", bound=Callable[..., Any])


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    def compile(self, signature: Any) -> Any:
        # The engine cannot run as plain Python, so NUMBA_DISABLE_JIT must not reach its parts.
        with global_compiler_lock:
            is_disabled, config.DISABLE_JIT = config.DISABLE_JIT, 0
            try:
                return super().compile(signature)
            finally:
                config.DISABLE_JIT = is_disabled

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Left alone, numba compiles a function again for each constant that is passed to it.
        return super().get_call_template(
            tuple(map(types.unliteral, args)),
            {name: types.unliteral(kind) for name, kind in dict(kws).items()},
        )


def dispatcher(
    function: Callable[..., Any],
    cache_key: str | None = None,
    compiler: type = Compiler,
    **options: bool,
) -> Any:
    """numba's wrapper of a function, kept on disk if there is a key for it."""
    options = {"nopython": True, "no_cfunc_wrapper": True, **options}
    compiled = _Dispatcher(function, targetoptions=options, pipeline_class=compiler)
    if cache_key:
        compiled._cache = CodeCache(cache_key)
    return compiled


def make_compilable(function: Function, compiler: type = Compiler, **options: bool) -> Function:
    """Let compiled code call a function that stays plain Python for everyone else."""
    compiled = dispatcher(function, None, compiler, no_cpython_wrapper=True, **options)
    infer_global(function, types.Dispatcher(compiled))
    vars(function)["_compiled"] = compiled  # numba holds it only weakly.
    return function


def is_known_to_numba(function: Callable[..., Any]) -> bool:
    """As it is after numba's `overload` or `register_jitable`."""
    return any(known is function for known, _ in builtin_registry.globals)


def take_over(compiled: Any, code_key: str) -> None:
    """Keep a function that a user gave to numba from being served stale, by name or from disk."""
    function = compiled.py_func
    function.__qualname__ = f"{function.__name__}_{code_key}"
    compiled._cache = NullCache()


def is_jit_disabled() -> bool:
    return bool(config.DISABLE_JIT)


def compilable(function: Function) -> Function:
    """A function for both compiled code and plain Python."""
    return make_compilable(function, HelperCompiler)


def inlined(function: Function) -> Function:
    """Like `compilable`, for the hot path: its body is copied into each compiled caller."""
    return make_compilable(function, HelperCompiler, forceinline=True)


def compiled_as(body: Function) -> Callable[[Function], Function]:
    """For a plain Python function that compiled callers replace by a `compilable` one."""

    def register(function: Function) -> Function:
        infer_global(function, types.Dispatcher(vars(body)["_compiled"]))
        return function

    return register


def kernel(function: Function) -> Function:
    """An entry from Python into compiled code: cached on disk, and run without the GIL."""
    package = Path(str(sys.modules[function.__module__.partition(".")[0]].__file__)).parent
    key = f"{function.__module__}.{function.__qualname__} {package_digest(package)}"
    return cast(Function, dispatcher(function, key, nogil=True))


def renamed(function: Function, suffix: str) -> Function:
    """For a function from a factory. Code is cached and linked by name, so each needs its own."""
    function.__qualname__ += f"_{suffix}"
    return function


@contextmanager
def on_compiling(callback: Callable[[], None]) -> Iterator[None]:
    """Call back whenever something has to be compiled, rather than read from the cache."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            callback()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
