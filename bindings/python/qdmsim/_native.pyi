from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from ._results import Outputs, Report

__all__ = [
    "Model",
    "TensorSpec",
    "check",
    "diff",
    "explain",
    "gen",
    "identify",
    "inspect",
    "validate",
]
__version__: str

class _Function(Protocol):
    @property
    def __name__(self) -> str: ...

_Path: TypeAlias = str | PathLike[str]
_Op: TypeAlias = str | _Function
_Arrays: TypeAlias = Mapping[str, ArrayLike] | ArrayLike
_Names: TypeAlias = str | Sequence[str] | None

@final
class TensorSpec:
    """The name, type and shape of one of a model's tensors."""

    @property
    def name(self) -> str: ...
    @property
    def dtype(self) -> str: ...
    @property
    def numpy_dtype(self) -> np.dtype[Any]: ...
    @property
    def shape(self) -> tuple[int, int, int, int]: ...
    @property
    def scale(self) -> float | None: ...
    @property
    def qscale(self) -> float: ...
    @property
    def zero_point(self) -> int: ...
    @property
    def pixel_format(self) -> str | None: ...
    @property
    def aligned(self) -> bool: ...
    def quantize(self, array: ArrayLike) -> NDArray[Any]:
        """The raw array that `Model.run` makes of `array` for this input."""

    def dequantize(self, array: ArrayLike) -> NDArray[Any]:
        """The real values of a raw array."""

@final
class Model:
    """A compiled .cvimodel, from its path or its bytes. Threads can share one, and it pickles."""

    def __new__(
        cls, source: _Path | bytes | bytearray, *, program: int | None = None,
        tensor_info: _Path | None = None, ignore_checksum: bool = False, quirks: str | None = None,
        isa: str | None = None,
    ) -> Self: ...
    @property
    def chip(self) -> str: ...
    @property
    def program(self) -> int: ...
    @property
    def program_count(self) -> int: ...
    @property
    def inputs(self) -> list[TensorSpec]: ...
    @property
    def outputs(self) -> list[TensorSpec]: ...
    @property
    def board_refusal(self) -> str | None: ...
    def run(
        self, inputs: _Arrays, *, dequantize: bool = False, all: bool = False, layers: bool = False
    ) -> Outputs:
        """Does one inference, and gives a dict of raw arrays, as `qdmsim run` writes them."""

    def _all_tensors(self) -> list[TensorSpec]: ...
    def _forward(
        self, inputs: list[NDArray[np.uint8]], outputs: list[NDArray[np.uint8]], all: bool
    ) -> None: ...

def check(
    *paths: _Path, filter: _Names = None, shard: tuple[int, int] | None = None,
    fail_fast: bool = False, accept: bool = False, isa: _Names = None,
) -> Report:
    """Checks vector files, or the built-in ones, against the references and every SIMD level."""

def diff(
    op: _Op, semantics_a: _Path, semantics_b: _Path, *, params_b: dict[str, Any] | None = None,
    range: tuple[float, float] | None = None, brute_force: bool = False, isa: _Names = None,
    examples: int | None = None, path: _Path | None = None, force: bool = False, **params: Any,
) -> Report:
    """Compares two semantics of an op over every input value."""

def explain(
    op: _Op, *values: ArrayLike, semantics: _Path | Sequence[_Path] | None = None,
    channel: int | None = None, tail: bool = False, **params: Any,
) -> Report:
    """Shows one element's way through each rounding step of an op."""

def gen(
    op: _Op, *, seed: int | None = None, shape: Sequence[int] | None = None,
    count: int | None = None, path: _Path | None = None, force: bool = False, **params: Any,
) -> Report:
    """Generates vectors that catch a wrong rounding. The report's `vectors` has them as arrays."""

def identify(
    recorded: _Path | ArrayLike, op: _Op | None = None, /, *inputs: ArrayLike, **params: Any
) -> Report:
    """Finds the semantics, or the mistake, that gives an array or a vector file's results."""

def inspect(
    model: _Path | Model, *, instructions: bool = False, tensor_info: _Path | None = None,
    program: int | None = None, ignore_checksum: bool = False,
) -> Report:
    """Shows what a .cvimodel holds: its tensors, memory and routines."""

def validate(
    target: _Path | Model, *, input: _Path | _Arrays | None = None,
    reference: _Path | _Arrays | None = None, tensor_info: _Path | None = None,
    tolerance: int | None = None, strict: bool = False, model: _Path | None = None,
    seed: int | None = None, save_layer: tuple[str, _Path] | None = None, force: bool = False,
    program: int | None = None, ignore_checksum: bool = False, quirks: str | None = None,
    isa: str | None = None,
) -> Report:
    """Finds the first wrong layer of a compiled model, and checks it against the hardware's rules."""

def _check_recorded(
    actual: object, op: _Op | Model, inputs: tuple[object, ...], keywords: dict[str, Any]
) -> str | None: ...
def _command(arguments: list[str]) -> int: ...
def _registry() -> str: ...
def _run_op(op: str, inputs: tuple[object, ...], keywords: dict[str, Any]) -> list[NDArray[Any]]: ...
