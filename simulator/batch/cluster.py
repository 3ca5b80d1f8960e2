"""Workers on a Dask cluster. The runner is the same; only the executor differs."""

import logging
import pickle
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from simulator.batch.workers import Workers
from simulator.errors import DurakError, InputError, named, quoted
from simulator.game.steps import ENGINE_VERSION
from simulator.native.cache import engine_digest

# Long enough for one client to feed over a thousand cores; docs/cluster.md has the measurement.
TASK_SECONDS = 10.0
CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 5
REPLACEMENT_SECONDS = 60
POLL_SECONDS = 1.0

_LOST = "The connection to the scheduler was lost. The same command resumes a stored run."


def engine_id() -> str:
    return f"{ENGINE_VERSION} ({engine_digest()[:8]})"


def _guarded() -> Callable[..., Any]:
    """A task wrapper that travels by value, so that it runs whatever a worker has installed."""
    wanted = engine_id()

    def guarded(task: bytes | None = None) -> Any:
        try:
            from simulator.batch.cluster import engine_id

            found = engine_id()
        except ImportError:
            found = "none"
        if found != wanted:
            from distributed import get_worker

            worker = get_worker()
            return f"The worker {worker.name} at {worker.address} has engine {found}, not {wanted}."
        if task is None:
            return None
        function, arguments = pickle.loads(task)
        return function(*arguments)

    return guarded


class _Cluster(Executor):
    """Like Dask's own executor, but every task first checks the worker's engine."""

    def __init__(self, client: Any) -> None:
        self._client, self._guarded = client, _guarded()
        self._threads, self._polled, self._last_seen = 0, 0.0, time.monotonic()
        self._patience = FIRST_WORKER_SECONDS

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        remote = self._client.submit(self._guarded, pickle.dumps((function, arguments)), pure=False)
        local: Future[Any] = Future()
        local.add_done_callback(lambda done: remote.cancel() if done.cancelled() else None)
        remote.add_done_callback(lambda done: self._deliver(done, local))
        return local

    def _deliver(self, remote: Any, local: Future[Any]) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                local.set_result(_accepted(remote.result()))
            except DurakError as error:
                local.set_exception(error)
            except CancelledError:
                local.set_exception(DurakError(_LOST))
            except BaseException as error:
                local.set_exception(DurakError(f"The cluster failed: {error!r}"))

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._polled > POLL_SECONDS or not self._threads:
            if self._client.status != "running":
                raise DurakError(_LOST)
            try:
                self._threads, self._polled = sum(self._client.nthreads().values()), now
            except (OSError, RuntimeError, AttributeError):  # The last: it is reconnecting.
                raise DurakError(_LOST) from None
        if self._threads:
            self._last_seen, self._patience = now, REPLACEMENT_SECONDS
        elif now - self._last_seen > self._patience:
            address = self._client.scheduler.address
            raise DurakError(f"The cluster has no workers. Start some with: dask worker {address}")
        return self._threads

    def check_workers(self) -> None:
        """Those that join later are checked by their first task."""
        while not self.slots():
            time.sleep(0.2)
        with suppress(OSError):  # Workers may be reachable only through the scheduler.
            for refusal in self._client.run(self._guarded, on_error="ignore").values():
                _accepted(refusal)


def _accepted(answer: Any) -> Any:
    if isinstance(answer, str):
        raise InputError(f"{answer} Install the same release of durak-sim on it.")
    return answer


@contextmanager
def cluster_workers(scheduler: Any) -> Iterator[Workers]:
    """From a scheduler's address, or from a `distributed.Client`, which is left open."""
    if not find_spec("distributed"):
        raise InputError(
            f'{named("scheduler")} needs Dask: run pip install ".[cluster]" in your clone.'
        )
    from distributed import Client

    with ExitStack() as stack:
        if not isinstance(scheduler, Client):
            stack.enter_context(_without_dask_logs())
            scheduler = stack.enter_context(_connect(scheduler))
        cluster = _Cluster(scheduler)
        cluster.check_workers()
        yield Workers(cluster, lambda: max(1, cluster.slots()), TASK_SECONDS)


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Dask logs pages of tracebacks when it loses its scheduler. We say so in one line."""
    loggers = [logging.getLogger(name) for name in ("distributed.client", "tornado.application")]
    for logger in loggers:
        logger.disabled = True
    try:
        yield
    finally:
        for logger in loggers:
            logger.disabled = False


def _connect(address: object) -> Any:
    from distributed import Client

    if not re.fullmatch(r"(\w+://)?\S+:\d{1,5}", str(address)):
        raise InputError(f"{named('scheduler')} takes tcp://HOST:PORT, not {quoted(address)}.")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"Cannot use the scheduler {quoted(address)}: {error}.") from None
    except (OSError, RuntimeError):
        raise DurakError(
            f"No scheduler answers at {address}. Check the address, or run: dask scheduler"
        ) from None
