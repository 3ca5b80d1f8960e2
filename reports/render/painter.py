"""Making the pictures of charts, in a process that has had time to import matplotlib if one has."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from typing import NamedTuple

from reports.answer import Chart
from reports.render.forking import Fork, forked_map
from reports.render.palette import styled

DRAWING_MODULE = "reports.render.charts"


class Pictures(NamedTuple):
    pngs: list[bytes]
    missing_letters: str  # Those that no installed font has.


_painter: ContextVar[Fork[list[Chart], Pictures] | None] = ContextVar("painter", default=None)


@contextmanager
def painter_standing_by() -> Iterator[None]:
    """Enter it before importing numba, which takes as long as matplotlib and only one core."""
    with Fork(_paint, prepare=lambda: import_module(DRAWING_MODULE)) as fork:
        token = _painter.set(fork if fork.exists else None)
        try:
            yield
        finally:
            _painter.reset(token)


def is_painter_standing_by() -> bool:
    return _painter.get() is not None


def pictures_of(charts: list[Chart]) -> Pictures:
    fork = _painter.get()
    return fork.start(list(map(styled, charts)))() if fork else _paint(charts)


def _paint(charts: list[Chart]) -> Pictures:
    from reports.render.charts import png
    from reports.render.fonts import missing_letters

    return Pictures(forked_map(png, charts), missing_letters(charts))
