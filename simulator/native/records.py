"""numpy records declared as classes, so that one declaration serves both numba and mypy."""

from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Indexing by an unsigned field spares numba's test for a negative index.
Index = Annotated[int, np.uint32]


class Record:
    """A field is an `int`, another record, or `Annotated[type, numpy dtype, *shape]`."""

    if TYPE_CHECKING:
        more_fields: tuple[str, ...]  # Integer fields that are listed rather than annotated.

    @classmethod
    def dtype(cls) -> np.dtype[Any]:
        declaration: type = cls
        return _layout(declaration)

    @classmethod
    def array(cls, *shape: int) -> Array:
        return np.zeros(shape, cls.dtype())

    @classmethod
    def blank(cls) -> Self:
        return cast(Self, cls.array(1)[0])


Kind = TypeVar("Kind", bound=Record)


@cache
def _layout(declaration: type) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, hint in get_type_hints(declaration, include_extras=True).items():
        if get_origin(hint) is Annotated:
            _, element, *shape = get_args(hint)
            fields.append((name, element, tuple(shape)))
        else:
            fields.append((name, np.int64 if hint is int else _layout(hint)))
    fields += [(name, np.int64) for name in getattr(declaration, "more_fields", ())]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def copy_of(record: Kind) -> Kind:
    """Through bytes, since numpy copies a record a field at a time, which is ten times slower."""
    original: Any = record
    return cast(Kind, np.frombuffer(bytearray(original.tobytes()), original.dtype)[0])
