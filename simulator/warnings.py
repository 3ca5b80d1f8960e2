"""Warnings about a command that goes ahead anyway.

They are logged rather than raised with `warnings.warn`, which a program may turn into errors.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LOGGER = logging.getLogger("durak")

_given: ContextVar[list[str]] = ContextVar("warnings")


def warn(message: str) -> None:
    given = _given.get([])
    if message not in given:
        given.append(message)
        LOGGER.warning("Warning: %s", message)


def announce(message: str) -> None:
    """Something that the user should know before the command ends."""
    LOGGER.warning("%s", message)


@contextmanager
def collecting_warnings(given_before: list[str] | None = None) -> Iterator[list[str]]:
    """Within it each warning is given once, even by a question that asks others in turn."""
    token = _given.set(_given.get([] if given_before is None else given_before))
    try:
        yield _given.get()
    finally:
        _given.reset(token)
