"""Arithmetic on whole rows of a table, for use in kernels.

A row is one LLVM vector, which stays in the processor's registers from one operation to the next. Numba's own loops
would store it, check for overlap and load it again each time. The length is part of the type, so a kernel is compiled
once for each number of dimensions.
"""

import mmap
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils

from story2vec.arrays import FloatArray
from story2vec.errors import Story2VecError

CACHE_LINE = 64
FAST = ["reassoc", "contract", "nsz"]
"""LLVM may reorder sums and fuse them with products."""

intrinsic: Any = extending.intrinsic  # Its stub takes the typing context for an argument of the call.

Rows = np.ndarray
"""A table as `as_rows` gives it."""


def zero_table(rows: int, dimensions: int) -> FloatArray:
    """A float32 table in pages of its own, so that no load of a row's numbers straddles two cache lines.

    NumPy would ask for huge pages, and a virtual machine can take half as long to supply those as training does.
    """
    pages = mmap.mmap(-1, 4 * rows * dimensions or 1, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.float32, rows * dimensions).reshape(rows, dimensions)


def as_rows(table: FloatArray) -> Rows:
    """A view of a contiguous float32 table in which each row is one item, so that its type holds the row's length."""
    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        raise Story2VecError("Story2Vec and Graph2Vec run only as compiled code. Unset NUMBA_DISABLE_JIT.")
    return table.view(f"S{4 * table.shape[1]}")[:, 0]


class _Vector(types.Type):
    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"Vector{length}")


@extending.register_model(_Vector)
class _VectorModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.FloatType(), vector.length))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, item: Any) -> Any:
    """A pointer to an `item` at the start of the row that the first two arguments name."""
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(rows.data, [arguments[1]]), item.as_pointer())


@intrinsic
def load(typing_context: Any, rows: Any, row: Any) -> Any:
    """`rows[row]`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, signature, arguments, vector), align=4)

    return _Vector(rows.dtype.count // 4)(rows, types.intp), generate


@intrinsic
def store(typing_context: Any, rows: Any, row: Any, vector: Any) -> Any:
    """`rows[row] = vector`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, arguments[2].type), align=4)

    return types.void(rows, types.intp, vector), generate


@intrinsic
def prefetch(typing_context: Any, rows: Any, row: Any) -> Any:
    """Start bringing `rows[row]` into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        for_reading, to_keep, as_data = map(cgutils.int32_t, (0, 3, 1))
        start = _address(context, builder, signature, arguments, cgutils.int8_t)
        for offset in range(0, rows.dtype.count, CACHE_LINE):
            builder.call(function, [builder.gep(start, [cgutils.int32_t(offset)]), for_reading, to_keep, as_data])

    return types.void(rows, types.intp), generate


@intrinsic
def zero_row(typing_context: Any, rows: Any) -> Any:
    """A vector of zeros, as long as a row."""
    vector = _Vector(rows.dtype.count // 4)
    return vector(rows), lambda context, *_: context.get_constant_null(vector)


@intrinsic
def add_scaled(typing_context: Any, vector: Any, scale: Any, other: Any) -> Any:
    """`vector + scale * other`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros, first_lanes = arguments[0].type(None), ir.VectorType(cgutils.int32_t, vector.length)(None)
        scales = builder.shuffle_vector(
            builder.insert_element(zeros, arguments[1], cgutils.int32_t(0)), zeros, first_lanes
        )
        return builder.fadd(arguments[0], builder.fmul(scales, arguments[2], flags=FAST), flags=FAST)

    return vector(vector, types.float32, other), generate


@intrinsic
def dot(typing_context: Any, vector: Any, other: Any) -> Any:
    """`vector @ other`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), arguments[0].type])
        total = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{vector.length}f32")
        return builder.call(total, [ir.FloatType()(0), builder.fmul(*arguments, flags=FAST)], fastmath=FAST)

    return types.float32(vector, other), generate
