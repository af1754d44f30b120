"""Sets of up to 63 members, stored as the bits of one integer."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from games.solver.jit import helper


@intrinsic
def _count_ones(_typing: Any, _word: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@intrinsic
def _count_leading_zeros(_typing: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@helper
def size(members: int) -> int:
    return int(_count_ones(members))


@helper
def highest(members: int) -> int:
    """The number of the highest bit, or -1 if none is set."""
    return 63 - int(_count_leading_zeros(members))


@helper
def lowest(members: int) -> int:
    """The number of the lowest bit, or -1 if none is set."""
    return 63 - int(_count_leading_zeros(members & -members))
