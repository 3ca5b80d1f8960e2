"""The decorators through which all code is compiled. Nothing compiles until it is first used."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import types
from numba.core import config, event
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import builtin_registry, infer_global

from simulator.native.cache import UNCACHED, CodeCache, package_digest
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
    if cache_key and UNCACHED not in cache_key:
        compiled._cache = CodeCache(cache_key)
    return compiled


def make_compilable(
    function: Function, compiler: type = Compiler, cache_key: str | None = None, **options: bool
) -> Function:
    """Let compiled code call a function that stays plain Python for everyone else."""
    compiled = dispatcher(function, cache_key, compiler, no_cpython_wrapper=True, **options)
    infer_global(function, types.Dispatcher(compiled))
    vars(function)["_compiled"] = compiled  # numba holds it only weakly.
    return function


def is_overloaded(function: Callable[..., Any]) -> bool:
    """Whether numba compiles other code in its place, as it does after `overload`."""
    for known, kind in builtin_registry.globals:
        if known is function:
            made_by = getattr(getattr(kind, "templates", [None])[0], "_overload_func", None)
            # `register_jitable` is an overload by the function itself.
            return getattr(made_by, "__module__", None) != "numba.core.extending"
    return False


def source_of_jitted(value: object) -> Callable[..., Any] | None:
    """The function behind `numba.njit`, unless that was given signatures to compile at once."""
    is_lazy = isinstance(value, CPUDispatcher) and value._can_compile
    return cast(Any, value).py_func if is_lazy else None


def jitted_like(jitted: Any, function: Callable[..., Any]) -> Any:
    """Another function under the same options, with none of the first one's code or cache."""
    return CPUDispatcher(function, jitted.locals, dict(jitted.targetoptions))


def is_jit_disabled() -> bool:
    return bool(config.DISABLE_JIT)


def compilable(function: Function) -> Function:
    """A function for both compiled code and plain Python."""
    return make_compilable(function, HelperCompiler)


def inlined(function: Function) -> Function:
    """Like `compilable`, for the hot path: its body is copied into each compiled caller."""
    return make_compilable(function, HelperCompiler, forceinline=True)


def compiled_once(function: Function) -> Function:
    """Like `compilable`, for a large function with many callers: it is cached on disk for them."""
    return make_compilable(function, Compiler, _cache_key(function))


def compiled_as(body: Function) -> Callable[[Function], Function]:
    """For a plain Python function that compiled callers replace by a `compilable` one."""

    def register(function: Function) -> Function:
        infer_global(function, types.Dispatcher(vars(body)["_compiled"]))
        return function

    return register


def kernel(function: Function) -> Function:
    """An entry from Python into compiled code: cached on disk, and run without the GIL."""
    return cast(Function, dispatcher(function, _cache_key(function), nogil=True))


def _cache_key(function: Callable[..., Any]) -> str:
    package = Path(str(sys.modules[function.__module__.partition(".")[0]].__file__)).parent
    return f"{function.__module__}.{function.__qualname__} {package_digest(package)}"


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
