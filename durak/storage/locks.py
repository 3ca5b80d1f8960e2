"""Keeping two runs from writing the same folder or file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from simulator.errors import InputError
from simulator.native.cache import digest


def lock_beside(path: Path) -> Path:
    """A file has one lock, however its name is spelled."""
    target = path.resolve()
    return target.with_name(f".durak-{digest(target.name.lower())}.lock")


@contextmanager
def exclusive(lock_file: Path, refusal: str, seconds: float = 0) -> Iterator[None]:
    """The system frees the lock however the process ends. Its empty file may stay behind."""
    try:
        held = FileLock(lock_file).acquire(timeout=seconds)
    except Timeout:
        raise InputError(refusal) from None
    except OSError as error:
        raise InputError(f"Cannot lock {lock_file}: {error.strerror}.") from None
    with held:
        yield
