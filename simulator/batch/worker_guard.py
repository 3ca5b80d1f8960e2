"""What a cluster's worker runs first: a check that it would play the same games as its client."""

import pickle
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from simulator.game.steps import ENGINE_VERSION
from simulator.native.cache import digest, package_digest

INSTALL_ADVICE = "Install the same release of durak-sim on it."


@cache
def engine_id() -> str:
    """A hash of all the code that a task runs: the engine, the strategies and the scorers."""
    specs = map(find_spec, ("simulator", "strategies", "reports", "durak"))
    sources = [package_digest(Path(spec.origin).parent) for spec in specs if spec and spec.origin]
    return f"{ENGINE_VERSION} ({digest(sources)[:8]})"


def _python_version() -> str:
    return ".".join(platform.python_version_tuple()[:2])


def guarded(python: str, engine: str, task: bytes | None) -> Any:
    """The task's result, or a sentence on why this worker must not play it."""
    from distributed import get_worker

    worker = "The worker"
    with suppress(ValueError):  # Outside a task Dask cannot say which, so the client adds that.
        worker += f" {get_worker().name} at {get_worker().address}"
    if (own_python := _python_version()) != python:
        return f"{worker} has Python {own_python}, not {python}. Start it with the same Python."
    if engine_id() != engine:
        return f"{worker} has engine {engine_id()}, not {engine}. {INSTALL_ADVICE}"
    if task is None:
        return None
    function, arguments = pickle.loads(task)
    return function(*arguments)


class _CalledWhenUnpickled(partial[Any]):
    """Unpickling this makes the call, and gives its result."""

    def __reduce__(self) -> tuple[Any, ...]:
        return self.func, self.args


def guarded_call(task: bytes | None = None) -> Callable[[], Any]:
    """A call of `guarded` that Dask sees as bytes, so that a scheduler needs nothing of ours."""
    call = _CalledWhenUnpickled(guarded, _python_version(), engine_id(), task)
    return partial(pickle.loads, pickle.dumps(call))
