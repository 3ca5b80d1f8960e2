"""Telling the compiler that some fields of a record never change."""

from collections.abc import Callable, Mapping
from typing import Any

import numba
from numba import types
from numba.core.imputils import lower_getattr_generic
from numba.extending import models, register_model
from numba.np.arrayobj import record_getattr

from simulator.native.cache import digest
from simulator.native.primitives import emits
from simulator.native.records import Record


class _WithConstants(types.Record):  # type: ignore[misc]
    """It has the layout of the plain record, so a pointer to one is a pointer to the other."""

    def __init__(self, plain: Any, constants: Mapping[str, int], **inner: Any) -> None:
        fields = [
            (name, field._asdict() | {"type": inner.get(name, field.type)})
            for name, field in plain.fields.items()
        ]
        super().__init__(fields, plain.size, plain.aligned)
        self.constants = constants
        self.name: str = f"{self.name}{dict(constants)}"

    @property
    def mangling_args(self) -> tuple[str, tuple[str]]:
        return "WithConstants", (digest(self.name),)


register_model(_WithConstants)(models.RecordModel)


@lower_getattr_generic(_WithConstants)  # type: ignore[untyped-decorator]
def _read(context: Any, builder: Any, kind: Any, value: Any, name: str) -> Any:
    if name in kind.constants:
        return context.get_constant(kind.typeof(name), kind.constants[name])
    return record_getattr(context, builder, kind, value, name)


def with_constants(
    record: type[Record], part: str, constants: Mapping[str, int]
) -> Callable[[Any], Any]:
    """A function for compiled code that gives the same record, with constants in one of its parts.

    Whatever the result is passed to is compiled again, without the tests that those decide.
    """
    plain = numba.from_dtype(record.dtype())
    kind = _WithConstants(plain, {}, **{part: _WithConstants(plain.typeof(part), constants)})

    def recast(_record: Any) -> Any:
        raise NotImplementedError("only compiled code can call this")

    emits(recast, kind, plain)(lambda _builder, pointer: pointer)
    return recast
