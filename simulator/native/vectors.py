"""Pointers and fixed-length vectors, for compiled code only.

LLVM splits a vector into as many of the machine's own as it needs. Whole-number results are the
same on every machine. Pointers are not checked, and do not keep their arrays alive.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

Pointer: TypeAlias = Any
Vector: TypeAlias = Any

_INT16, _INT32 = ir.IntType(16), ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        self.is_float = isinstance(element, types.Float)
        super().__init__(f"vector({lanes} x {element})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.lanes))


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    """A vector of the chosen lanes."""
    chosen = [_INT32(lane) for lane in lanes]
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT32, len(chosen))(chosen))


def _repeated(builder: Any, value: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _INT32(0))
    return _lanes(builder, single, [0] * lanes)


def pointer_maker(dtype: Any) -> Callable[[int], Pointer]:
    """A function from an address, such as `array.ctypes.data`, to a pointer."""
    kind = types.CPointer(numba.from_dtype(dtype))

    def pointer_at(_typing: Any, _address: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(kind))

        return kind(types.int64), emit

    return intrinsic(pointer_at)  # type: ignore[no-any-return]


def stack_space(dtype: Any, size: int) -> Callable[[], Pointer]:
    """A function that gives room for so many numbers, until the function that called it returns."""
    element = numba.from_dtype(dtype)

    def space(_typing: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
            with builder.goto_entry_block():
                room = builder.alloca(context.get_value_type(element), size)
                room.align = 32
            return room

        return types.CPointer(element)(), emit

    return intrinsic(space)  # type: ignore[no-any-return]


def loader(lanes: int) -> Callable[[Pointer, int], Vector]:
    """A function that reads a vector of so many numbers, from a pointer and a place."""

    def load(_typing: Any, pointer: Any, _place: Any) -> Any:
        kind = _VectorType(pointer.dtype, lanes)

        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            start = builder.gep(args[0], [args[1]])
            whole = builder.bitcast(start, context.get_value_type(kind).as_pointer())
            return builder.load(whole, align=2)

        return kind(pointer, types.int64), emit

    return intrinsic(load)  # type: ignore[no-any-return]


def _store(_typing: Any, pointer: Any, _place: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        start = builder.gep(args[0], [args[1]])
        builder.store(args[2], builder.bitcast(start, args[2].type.as_pointer()), align=2)
        return context.get_dummy_value()

    return (
        (types.none(pointer, types.int64, vector), emit)
        if vector.element == pointer.dtype
        else None
    )


def _arithmetic(python_operator: Any, whole: str, fractional: str = "") -> None:
    """The right side is a vector of the same kind, or a number for every lane."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, _keywords: Any) -> Any:
            left, right = args
            if not isinstance(left, _VectorType):
                return None
            return left(left, left if isinstance(right, _VectorType) else left.element)

    def emit(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = signature.args
        other = args[1] if right == left else _repeated(builder, args[1], left.lanes)
        return getattr(builder, fractional if left.is_float else whole)(args[0], other)

    infer_global(python_operator)(Typing)
    lower_builtin(python_operator, _VectorType, types.Any)(emit)


_arithmetic(operator.add, "add", "fadd")
_arithmetic(operator.sub, "sub", "fsub")
_arithmetic(operator.mul, "mul", "fmul")
_arithmetic(operator.rshift, "ashr")


def _where_positive(_typing: Any, test: Any, values: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        compare = builder.fcmp_ordered if test.is_float else builder.icmp_signed
        return builder.select(
            compare(">", args[0], args[0].type(None)), args[1], args[1].type(None)
        )

    return values(test, values), emit


def _total(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        add, rest = builder.fadd if vector.is_float else builder.add, args[0]
        while (half := rest.type.count // 2) > 0:
            rest = add(
                _lanes(builder, rest, range(half)), _lanes(builder, rest, range(half, 2 * half))
            )
        return builder.extract_element(rest, _INT32(0))

    return vector.element(vector), emit


def _widened(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sext(args[0], ir.VectorType(_INT32, vector.lanes))

    return _VectorType(types.int32, vector.lanes)(vector), emit


def _fixed_product(_typing: Any, left: Any, right: Any, _bits: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        parts = [
            _high_halves(context, builder, *(_lanes(builder, each, lanes) for each in args[:2]))
            for lanes in (range(at, at + 16) for at in range(0, left.lanes, 16))
        ]
        while len(parts) > 1:
            parts = [_joined(builder, *parts[at : at + 2]) for at in range(0, len(parts), 2)]
        bits = _repeated(builder, builder.trunc(args[2], _INT16), left.lanes)
        spare_bits = builder.sub(bits.type([16] * left.lanes), bits)
        most = builder.lshr(bits.type([2**15 - 1] * left.lanes), spare_bits)
        high = builder.shl(_clipped(builder, parts[0], builder.not_(most), most), spare_bits)
        return builder.or_(high, builder.lshr(builder.mul(args[0], args[1]), bits))

    return left(left, right, types.int64), emit


def _clipped(builder: Any, vector: Any, least: Any, most: Any) -> Any:
    vector = builder.select(builder.icmp_signed("<", vector, least), least, vector)
    return builder.select(builder.icmp_signed(">", vector, most), most, vector)


def _joined(builder: Any, low: Any, high: Any) -> Any:
    lanes = 2 * low.type.count
    return builder.shuffle_vector(low, high, ir.VectorType(_INT32, lanes)(list(range(lanes))))


def _pair_products(_typing: Any, weights: Any, pointer: Any, _pair: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pairs = builder.bitcast(args[1], _INT32.as_pointer())
        pair = _repeated(builder, builder.load(builder.gep(pairs, [args[2]]), align=2), 8)
        inputs = builder.bitcast(pair, ir.VectorType(_INT16, 16))
        low, high = (
            _multiply_pairs(context, builder, _lanes(builder, args[0], range(at, at + 16)), inputs)
            for at in (0, 16)
        )
        return _joined(builder, low, high)

    return _VectorType(types.int32, 16)(weights, pointer, types.int64), emit


def _multiply_pairs(context: Any, builder: Any, left: Any, right: Any) -> Any:
    if _has_avx2(context):
        return _avx2(builder, "pmadd.wd", ir.VectorType(_INT32, 8), left, right)
    products = _wide_products(builder, left, right)
    return builder.add(*(_lanes(builder, products, range(first, 16, 2)) for first in (0, 1)))


def _high_halves(context: Any, builder: Any, left: Any, right: Any) -> Any:
    if _has_avx2(context):
        return _avx2(builder, "pmulh.w", left.type, left, right)
    products = _wide_products(builder, left, right)
    return builder.trunc(builder.lshr(products, products.type([16] * 16)), left.type)


def _wide_products(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.VectorType(_INT32, 16)
    return builder.mul(builder.sext(left, wide), builder.sext(right, wide))


def _has_avx2(context: Any) -> bool:
    return "+avx2" in context.codegen().magic_tuple()[2]


def _avx2(builder: Any, name: str, result: Any, left: Any, right: Any) -> Any:
    """LLVM does not reliably find the one instruction that does the job, so it is named."""
    kind = ir.FunctionType(result, [left.type, right.type])
    instruction = cgutils.get_or_insert_function(builder.module, kind, f"llvm.x86.avx2.{name}")
    return builder.call(instruction, [left, right])


store: Callable[[Pointer, int, Vector], None] = intrinsic(_store)
"""Write a vector at a pointer and a place."""

where_positive: Callable[[Vector, Vector], Vector] = intrinsic(_where_positive)
"""The second vector in the lanes where the first is above zero, and zero elsewhere."""

total: Callable[[Vector], Any] = intrinsic(_total)
"""The sum of the lanes, of which there must be a power of two. It adds in a fixed order."""

widened: Callable[[Vector], Vector] = intrinsic(_widened)
"""16-bit numbers as 32-bit ones."""

fixed_product: Callable[[Vector, Vector, int], Vector] = intrinsic(_fixed_product)
"""The products of 16-bit numbers, shifted down by so many bits. A huge one stops near the limit."""

pair_products: Callable[[Vector, Pointer, int], Vector] = intrinsic(_pair_products)
"""Sixteen dot products: of each pair of 32 weights with the nth pair of 16-bit inputs."""
