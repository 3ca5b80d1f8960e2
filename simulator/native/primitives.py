"""Operations on 64-bit words that map to a few machine instructions each.

Each is a plain Python function, followed by the LLVM code that stands in for it when compiled.
"""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

WORD = ir.IntType(64)
ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

Emitter = Callable[..., Any]


def emits(
    function: Callable[..., Any], result: Any, *parameters: Any
) -> Callable[[Emitter], Emitter]:
    """Register `emit(builder, *values)` as the compiled form of a Python function."""

    def register(emit: Emitter) -> Emitter:
        class Typing(AbstractTemplate):  # type: ignore[misc]
            key = staticmethod(function)

            def generic(self, args: Any, kws: Any) -> Any:
                fits = len(args) == len(parameters) and all(
                    self.context.can_convert(given, wanted) and not isinstance(given, types.Float)
                    for given, wanted in zip(args, parameters, strict=True)
                )
                return result(*parameters) if fits and not kws else None

        infer_global(function, types.Function(Typing))
        lower_builtin(function, *parameters)(lambda _, builder, __, args: emit(builder, *args))
        return emit

    return register


def count(cards: int) -> int:
    """How many cards a set holds."""
    return int(cards).bit_count()


@emits(count, types.int64, types.int64)
def _count(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


def lowest_index(word: int) -> int:
    """The position of the lowest set bit, or 64."""
    return int(word & -word).bit_length() - 1 if word else 64


@emits(lowest_index, types.int64, types.int64)
def _lowest_index(builder: Any, word: Any) -> Any:
    return builder.cttz(word, ZERO_IS_DEFINED)


def bit_length(word: int) -> int:
    return int(word).bit_length()


@emits(bit_length, types.int64, types.int64)
def _bit_length(builder: Any, word: Any) -> Any:
    return builder.sub(WORD(64), builder.ctlz(word, ZERO_IS_DEFINED))


def signed(number: int) -> int:
    """An unsigned field as an ordinary integer, which is safe to subtract from."""
    return int(number)


@emits(signed, types.int64, types.int64)
def _signed(_builder: Any, word: Any) -> Any:
    return word


def select(condition: int, if_true: int, if_false: int) -> int:
    """A conditional that compiles without a branch, for conditions that the cards decide."""
    return if_true if condition else if_false


@emits(select, types.int64, types.boolean, types.int64, types.int64)
def _select(builder: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    choice = builder.select(condition, if_true, if_false)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


def wrapping_product(left: int, right: int) -> int:
    """The low word of a product. numba assumes that `*` never overflows."""
    return (int(left) * int(right) + 2**63) % 2**64 - 2**63


@emits(wrapping_product, types.int64, types.int64, types.int64)
def _wrapping_product(builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(left, right)


def high_product(left: int, right: int) -> int:
    """The high word of a product of unsigned words."""
    return (int(left) % 2**64 * int(right)) >> 64


@emits(high_product, types.int64, types.int64, types.int64)
def _high_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), WORD)


def unsigned_shift(word: int, places: int) -> int:
    """A shift to the right that fills with zeros."""
    return int(word) % 2**64 >> places


@emits(unsigned_shift, types.int64, types.int64, types.int64)
def _unsigned_shift(builder: Any, word: Any, places: Any) -> Any:
    return builder.lshr(word, places)


def each(cards: int) -> Iterator[int]:
    """The cards of a set, one at a time, by rising rank and then suit."""
    while cards:
        yield cards & -cards
        cards &= cards - 1


class _BitIterator(types.SimpleIteratorType):  # type: ignore[misc]
    """Compiled `each`: a pointer to the bits that are left, held on the stack."""


@register_model(_BitIterator)
class _BitIteratorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@emits(each, _BitIterator("each(cards)", types.int64), types.int64)
def _each(builder: Any, word: Any) -> Any:
    return cgutils.alloca_once_value(builder, word)


def _next_bit(_context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    left = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", left, WORD(0)))
    result.yield_(builder.and_(left, builder.neg(left)))
    builder.store(builder.and_(left, builder.sub(left, WORD(1))), args[0])


lower_builtin("iternext", _BitIterator)(iternext_impl(RefType.UNTRACKED)(_next_bit))
