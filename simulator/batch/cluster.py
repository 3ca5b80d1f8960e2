"""Workers on a Dask cluster. The runner is the same; only the executor differs."""

import logging
import pickle
import re
import ssl
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from simulator.batch.worker_guard import INSTALL_ADVICE, guarded_call
from simulator.batch.workers import Workers
from simulator.errors import DurakError, InputError, named, quoted
from simulator.warnings import warn

# Long enough for one client to feed over a thousand cores; docs/cluster.md has the measurement.
TASK_SECONDS = 10.0
CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 5
REPLACEMENT_SECONDS = 60
QUEUE_SECONDS = 1800
POLL_SECONDS = 1.0

_LOST = "The connection to the scheduler was lost. The same command resumes a stored run."


class _Cluster(Executor):
    """Like Dask's own executor, but every task first checks the worker."""

    def __init__(self, client: Any, wait: float | None) -> None:
        self._client, self._wait = client, wait
        self._threads, self._polled, self._last_seen = 0, 0.0, time.monotonic()
        self._usual_patience = FIRST_WORKER_SECONDS

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        remote = self._send(pickle.dumps((function, arguments)))
        local: Future[Any] = Future()
        local.add_done_callback(lambda done: remote.cancel() if done.cancelled() else None)
        remote.add_done_callback(lambda done: self._deliver(done, local))
        return local

    def _send(self, task: bytes | None) -> Any:
        from dask import config

        # Weights files make a task large, and Dask's advice on that is of no use to our users.
        with config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"}):
            return self._client.submit(guarded_call(task), key=f"durak-{uuid.uuid4().hex}")

    def _deliver(self, remote: Any, local: Future[Any]) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                local.set_result(_accepted(remote.result()))
            except DurakError as error:
                local.set_exception(error)
            except ImportError as error:
                local.set_exception(InputError(f"A worker {_lacking(error)}"))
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
            except (OSError, RuntimeError, AttributeError):  # A client may be reconnecting.
                raise DurakError(_LOST) from None
        if self._threads:
            self._last_seen, self._usual_patience = now, REPLACEMENT_SECONDS
        else:
            self._wait_for_workers(now - self._last_seen)
        return self._threads

    def _wait_for_workers(self, waited: float) -> None:
        # A cluster manager, such as that of a batch queue, may still be starting its workers.
        is_managed = self._client.get_metadata(["cluster-manager-info"], default=None)
        patience: float = QUEUE_SECONDS if is_managed else self._usual_patience
        patience = patience if self._wait is None else self._wait
        if waited > patience:
            raise DurakError(
                f"The cluster has no workers. To wait longer for them, set {named('wait')}; "
                f"or start some with: dask worker {self._client.scheduler.address}"
            )
        if waited > POLL_SECONDS and patience > FIRST_WORKER_SECONDS:
            warn(f"Waiting up to {patience:,g} s for workers; {named('wait')} sets this.")

    def check_workers(self) -> None:
        """Check the workers that are there. Any that join later are checked by their first task."""
        demand = self._send(None)  # An adaptive cluster starts workers only for waiting tasks.
        try:
            while not self.slots():
                time.sleep(0.2)
            with suppress(OSError):  # Workers may be reachable only through the scheduler.
                for address, said in self._client.run(guarded_call(), on_error="return").items():
                    if isinstance(said, ImportError):
                        said = f"The worker {_lacking(said)}"
                    if isinstance(said, str):
                        raise InputError(self._naming(address, said))
        finally:
            demand.release()

    def _naming(self, address: str, refusal: str) -> str:
        names = self._client.run_on_scheduler(_workers_names())
        worker = f"The worker {names.get(address, '')} at {address}"
        return refusal if address in refusal else refusal.replace("The worker", worker, 1)


def _lacking(error: ImportError) -> str:
    return f"cannot import {error.name or 'a module'}. {INSTALL_ADVICE}"


def _accepted(answer: Any) -> Any:
    if isinstance(answer, str):
        raise InputError(answer)
    return answer


@contextmanager
def cluster_workers(scheduler: Any, wait: float | None = None) -> Iterator[Workers]:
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
        cluster = _Cluster(scheduler, wait)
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
    from distributed import Client, Security

    if not re.fullmatch(r"(\w+://)?\S+:\d{1,5}", str(address)):
        raise InputError(f"{named('scheduler')} takes tcp://HOST:PORT, not {quoted(address)}.")
    try:
        if str(address).lower().startswith(("tls://", "wss://")) and not Security().tls_ca_file:
            raise ValueError(
                "TLS needs certificates, under distributed.comm.tls in Dask's settings"
            )
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (
        ValueError,
        TypeError,
        OverflowError,
        AssertionError,
        FileNotFoundError,
        ssl.SSLError,
    ) as error:
        raise InputError(f"Cannot use the scheduler {quoted(address)}: {error}.") from None
    except (OSError, RuntimeError):
        raise DurakError(
            f"No scheduler answers at {address}. Check the address, or run: dask scheduler"
        ) from None


def _workers_names() -> Callable[[Any], dict[str, Any]]:
    return lambda dask_scheduler: {at: each.name for at, each in dask_scheduler.workers.items()}
