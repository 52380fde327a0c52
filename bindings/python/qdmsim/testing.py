"""Assertions for pytest and cocotb."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._errors import InputError
from ._native import Model, _check_recorded

if TYPE_CHECKING:
    from ._native import _Arrays, _Op

__all__ = ["assert_bit_exact"]


def assert_bit_exact(actual: _Arrays, op: _Op | Model, /, *inputs: _Arrays, **params: Any) -> None:
    """Fails unless `actual` has the bits that an op or a model gives for these inputs.

        assert_bit_exact(my_kernel(x), qdmsim.requantize, x, multiplier=m, rshift=s)
        assert_bit_exact(board_outputs, qdmsim.Model("net.cvimodel"), {"input": x})

    The AssertionError has the explanation of `check`: how many elements differ, the first one's
    way through each rounding step, and any semantics or mistake that would give `actual`. An
    undefined result fails too. A shape or type that cannot be the output's raises qdmsim.Error.
    """
    __tracebackhide__ = True
    if not (isinstance(op, (str, Model)) or hasattr(op, "__name__")):
        raise InputError(
            "the second argument is the op or Model, so that a difference can be explained: "
            "assert_bit_exact(actual, qdmsim.requantize, x, multiplier=m, rshift=s)"
        )
    explanation = _check_recorded(actual, op, inputs, params)
    if explanation is not None:
        raise AssertionError(f"not bit-exact; `expected` below is the result under test\n{explanation}")
