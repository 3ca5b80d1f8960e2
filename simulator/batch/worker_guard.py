"""What a cluster's worker runs first. It travels as source text, which any Python can read."""

import pickle
import platform
from contextlib import suppress
from typing import Any


def guarded(python: str, engine: str, task: bytes | None) -> Any:
    """The task's result, or a sentence on why this worker must not play it."""
    from distributed import get_worker

    worker = "The worker"
    with suppress(ValueError):  # Outside a task Dask cannot say which, so the client adds that.
        worker += f" {get_worker().name} at {get_worker().address}"
    own_python = ".".join(platform.python_version_tuple()[:2])
    if own_python != python:
        return f"{worker} has Python {own_python}, not {python}. Start it with the same Python."
    try:
        from simulator.batch.cluster import engine_id

        own_engine = engine_id()
    except ImportError:
        own_engine = "none"
    if own_engine != engine:
        return (
            f"{worker} has engine {own_engine}, not {engine}. "
            "Install the same release of durak-sim on it."
        )
    if task is None:
        return None
    function, arguments = pickle.loads(task)
    return function(*arguments)
