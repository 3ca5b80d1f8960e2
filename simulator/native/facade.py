"""Read-only windows on a record, written once as a Python class and usable when compiled."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload_attribute, overload_method, register_model

from simulator.native.linking import HelperCompiler
from simulator.native.primitives import emits
from simulator.native.records import Record


class FacadeType(types.Type):  # type: ignore[misc]
    """A pointer to a record that offers none of the record's own fields.

    numba finds methods by a type's class, so each facade declares a subclass.
    """


class _FacadeModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.IntType(8).as_pointer())


def compile_facade(
    facade: type,
    kind: FacadeType,
    record: type[Record],
    wrap: Callable[..., Any],
    unwrap: Callable[..., Any],
) -> None:
    """Give compiled code the public properties and methods of `facade`, as those of `kind`.

    `wrap` and `unwrap` go between the record and the facade, and cost nothing when compiled.
    """
    register_model(type(kind))(_FacadeModel)
    record_kind = numba.from_dtype(record.dtype())
    layout = ir.ArrayType(ir.IntType(8), record.dtype().itemsize).as_pointer()
    emits(wrap, kind, record_kind)(
        lambda builder, pointer: builder.bitcast(pointer, ir.IntType(8).as_pointer())
    )
    emits(unwrap, record_kind, kind)(lambda builder, pointer: builder.bitcast(pointer, layout))
    for name, member in vars(facade).items():
        if isinstance(member, property):
            _offer(overload_attribute, kind, name, member.fget)
        elif isfunction(member) and not name.startswith("_"):
            _offer(overload_method, kind, name, member)


def _offer(overload: Callable[..., Any], kind: FacadeType, name: str, body: Any) -> None:
    typer = wraps(body)(lambda *_args, **_kwargs: body)
    options = {"forceinline": True, "no_cfunc_wrapper": True, "pipeline_class": HelperCompiler}
    overload(type(kind), name, jit_options=options)(typer)


def record_pointer(
    record: type[Record], source: type[Record] | None = None
) -> Callable[[Any], Any]:
    """A function for compiled code that gives the record at an address, or at a `source` record."""
    layout = ir.ArrayType(ir.IntType(8), record.dtype().itemsize).as_pointer()
    given = numba.from_dtype(source.dtype()) if source else types.int64

    def record_at(_place: Any) -> Any:
        raise NotImplementedError("only compiled code can call this")

    emits(record_at, numba.from_dtype(record.dtype()), given)(
        lambda builder, place: (builder.bitcast if source else builder.inttoptr)(place, layout)
    )
    return record_at


def record_copier(record: type[Record]) -> Callable[[Any, Any], None]:
    """A function for compiled code that copies a record's fields, from a source to a target.

    Either may be of a subclass, whose layout begins with those same fields.
    """
    size = ir.IntType(64)(record.dtype().itemsize)

    def copy(_typing: Any, source: Any, target: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            cgutils.raw_memcpy(builder, args[1], args[0], size, 1)
            return context.get_dummy_value()

        return types.none(source, target), emit

    return intrinsic(copy)  # type: ignore[no-any-return]
