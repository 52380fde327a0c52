from os import PathLike
from typing import Any, TypeAlias

from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = [
    "axpy",
    "choose_qparams",
    "conv2d",
    "derive_multiplier",
    "matmul",
    "qlinear_mul",
    "quantize",
    "requantize",
    "saturate",
    "scale",
]

_Array: TypeAlias = NDArray[Any]
_Semantics: TypeAlias = str | PathLike[str] | None
_Type: TypeAlias = DTypeLike | None
# One number. Where a parameter is per channel, it may be a list along `axis`.
_Numbers: TypeAlias = ArrayLike | None

def requantize(
    x: ArrayLike, /, *, mode: str | None = None, multiplier: _Numbers = None,
    rshift: _Numbers = None, bias: _Numbers = None, relu: bool | None = None, output: _Type = None,
    qmin: int | None = None, qmax: int | None = None, zero_point: _Numbers = None,
    scale: _Numbers = None, addend: _Numbers = None, axis: int | None = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """32-bit accumulators to 8, 16 or 32 bits, by `multiplier` and `rshift` or by a real `scale`."""

def saturate(
    x: ArrayLike, /, *, rounding: str | None = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """float32 to int8."""

def derive_multiplier(
    scale: ArrayLike, /, *, mode: str | None = None, max_multiplier: _Numbers = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> tuple[_Array, _Array]:
    """Real scales as (multiplier, rshift)."""

def quantize(
    x: ArrayLike, /, *, scale: _Numbers = None, zero_point: _Numbers = None, qmin: _Numbers = None,
    qmax: _Numbers = None, output: _Type = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """float32 to 8 bits, with a scale and a zero point."""

def choose_qparams(
    min: ArrayLike, max: ArrayLike, /, *, nbit: int | None = None, symmetric: bool | None = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> tuple[_Array, _Array]:
    """The (scale, zero_point) that cover each range."""

def qlinear_mul(
    a: ArrayLike, b: ArrayLike, /, *, a_scale: _Numbers = None, a_zero_point: _Numbers = None,
    b_scale: _Numbers = None, b_zero_point: _Numbers = None, y_scale: _Numbers = None,
    y_zero_point: _Numbers = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """The product of two uint8 or int8 arrays. `b` may have one element."""

def scale(
    x: ArrayLike, /, *, x_scale: _Numbers = None, x_zero_point: _Numbers = None,
    scale: _Numbers = None, bias: _Numbers = None, y_scale: _Numbers = None,
    y_zero_point: _Numbers = None, axis: int | None = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """A per-channel scale and bias on a uint8 array."""

def axpy(
    x: ArrayLike, scale: ArrayLike, bias: ArrayLike, /, *,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """x * scale + bias, in float32 or int8. x and bias are [N, C, ...], and scale is [N, C]."""

def conv2d(
    x: ArrayLike, w: ArrayLike, /, *, stride: _Numbers = None, dilation: _Numbers = None,
    pad: _Numbers = None, groups: int | None = None, x_zero_point: int | None = None,
    mode: str | None = None, multiplier: _Numbers = None, rshift: _Numbers = None,
    bias: _Numbers = None, relu: bool | None = None, output: _Type = None, qmin: int | None = None,
    qmax: int | None = None, zero_point: _Numbers = None, scale: _Numbers = None,
    addend: _Numbers = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """A convolution of x (NCHW) with w (OIHW), requantized for each output channel."""

def matmul(
    x: ArrayLike, w: ArrayLike, /, *, x_zero_point: int | None = None,
    mode: str | None = None, multiplier: _Numbers = None, rshift: _Numbers = None,
    bias: _Numbers = None, relu: bool | None = None, output: _Type = None, qmin: int | None = None,
    qmax: int | None = None, zero_point: _Numbers = None, scale: _Numbers = None,
    addend: _Numbers = None,
    semantics: _Semantics = None, dtype: _Type = None, isa: str | None = None,
) -> _Array:
    """The product of x [M, K] and w [K, N], requantized for each column."""
