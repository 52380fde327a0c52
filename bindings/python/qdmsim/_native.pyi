from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

from ._results import Outputs, Picture, Report, Request, Step

__all__ = [
    "Model",
    "Preprocessing",
    "Stepper",
    "TensorSpec",
    "check",
    "compare",
    "diff",
    "explain",
    "export",
    "gen",
    "harness",
    "identify",
    "inspect",
    "profile",
    "run",
    "test",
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
_Share: TypeAlias = float | None
_Instruction: TypeAlias = int | str
_Changes: TypeAlias = Mapping[str, int] | str | Sequence[str]

class _Running(TypedDict, total=False):
    quirks: str | None
    isa: str | None

class _Loading(_Running, total=False):
    program: int | None
    ignore_checksum: bool

class _Buffer(_Running, total=False):
    bases: Sequence[int] | None
    origin: int | None

class _Stepping(_Loading, total=False):
    set: _Changes | None

class _Opening(_Stepping, _Buffer, total=False):
    memory: _Path | None

class _Inspecting(_Opening, total=False):
    tensor_info: _Path | None

class _Pictures(TypedDict, total=False):
    preprocess: _Path | None
    pixel_format: str | None
    mean: ArrayLike | None
    scale: ArrayLike | None
    resize: str | None
    resize_dims: Sequence[int] | None
    pad_value: int | None

class _Run(_Inspecting, _Pictures, total=False):
    top: int | None
    classes: _Path | None
    dequantize: bool
    all: bool
    layers: bool
    trace: _Path | None
    local: _Path | None

class _Validate(_Opening, _Pictures, total=False):
    model: _Path | None
    seed: int | None
    expected: _Path | None
    save_case: tuple[str, _Path] | None
    save_layer: tuple[str, _Path] | None
    whole: bool
    force: bool
    html: _Path | None

class _Compare(_Loading, _Pictures, total=False):
    min_top1: _Share
    min_agreement: _Share
    rank_on: int | None
    qtable_layers: int | None
    qtable: _Path | None
    force: bool
    classes: _Path | None
    float: _Path | None
    html: _Path | None

class _Profile(_Loading, total=False):
    tensor_info: _Path | None
    trace: _Path | None
    html: _Path | None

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
        cls, source: _Path | bytes | bytearray, *, tensor_info: _Path | None = None,
        **options: Unpack[_Loading],
    ) -> Self: ...
    @classmethod
    def from_cmdbuf(
        cls, buffer: bytes | bytearray | NDArray[np.uint8], size: int, **options: Unpack[_Buffer]
    ) -> Self:
        """A raw command buffer, as a model whose input and output are an image of `size` bytes."""

    def fields(self, instruction: _Instruction) -> dict[str, int]:
        """The raw fields of an instruction, by their register names."""

    def with_fields(self, changes: _Changes) -> Self:
        """The same model with other values in some fields: {"5.dst_c_stride_low": 9}."""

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
        """Does an inference, or a stack of them, and gives a dict of raw arrays."""

    def _all_tensors(self) -> list[TensorSpec]: ...
    def _forward(
        self, inputs: list[NDArray[np.uint8]], outputs: list[NDArray[np.uint8]], all: bool
    ) -> None: ...

@final
class Preprocessing:
    """How JPEG and PNG files become the input of one model. It prints as one line."""

    def __new__(cls, model: Model, **options: Unpack[_Pictures]) -> Self: ...
    def read(self, path: _Path) -> Picture:
        """Decodes, resizes and normalizes a file."""

@final
class Stepper:
    """One inference, an instruction or a CPU routine at a time."""

    def __new__(
        cls, model: _Path | Model, inputs: _Arrays, *, tensor_info: _Path | None = None,
        **options: Unpack[_Stepping],
    ) -> Self: ...
    @property
    def position(self) -> int: ...
    def step(self) -> Step | None:
        """Does the next step, or gives None after the last."""

    def run_to(self, instruction: _Instruction) -> Step:
        """Goes on until an instruction is done. It is a number, or "SECTION:N"."""

    def local_memory(self) -> NDArray[np.uint8]:
        """A copy of local memory as it stands, with a row for each lane."""

    def outputs(self) -> Outputs:
        """The outputs as they stand."""

    def __iter__(self) -> Self: ...
    def __next__(self) -> Step: ...

def check(
    *paths: _Path, filter: _Names = None, shard: tuple[int, int] | None = None,
    fail_fast: bool = False, accept: bool = False, actual: _Path | None = None, isa: _Names = None,
) -> Report:
    """Checks vector files, or the built-in ones, against the references and every SIMD level."""

def compare(
    baseline: _Path | Model, candidate: _Path | Model | None = None, *,
    input: _Path | Sequence[_Path] | _Arrays | None = None, labels: _Path | ArrayLike | None = None,
    **options: Unpack[_Compare],
) -> Report:
    """Compares two builds of a network, and ranks the layers by the accuracy that they cost."""

def diff(
    op: _Op, semantics_a: _Path, semantics_b: _Path, *, params_b: dict[str, Any] | None = None,
    range: tuple[float, float] | None = None, brute_force: bool = False, isa: _Names = None,
    examples: int | None = None, path: _Path | None = None, force: bool = False, **params: Any,
) -> Report:
    """Compares two semantics of an op over every input value."""

def explain(
    op: _Op, *values: ArrayLike, at: int | Sequence[int] | None = None,
    semantics: _Path | Sequence[_Path] | None = None,
    channel: int | None = None, tail: bool = False, **params: Any,
) -> Report:
    """Shows one element's way through each rounding step of an op."""

def export(
    path: _Path, folder: _Path, *, to: Literal["npz", "memh", "c", "stream"],
    filter: str | None = None, force: bool = False,
) -> Report:
    """Writes the cases of a vector file into a folder, for a test bench."""

def gen(
    op: _Op, *, suite: Literal["default", "thorough"] | None = None, elements: int | None = None,
    seed: int | None = None, shape: Sequence[int] | None = None, w_shape: Sequence[int] | None = None,
    count: int | None = None, path: _Path | None = None, force: bool = False, **params: Any,
) -> Report:
    """Generates vectors that catch a wrong rounding. The report's `vectors` has them as arrays."""

def harness(op: _Op, folder: _Path, *, force: bool = False) -> Report:
    """Writes harness.c into a folder: a `main` that lets `test` call a C kernel."""

def identify(
    recorded: _Path | ArrayLike, op: _Op | None = None, /, *inputs: ArrayLike, **params: Any
) -> Report:
    """Finds the semantics, or the mistake, that gives an array or a vector file's results."""

def inspect(
    model: _Path | Model, *, instructions: bool = False, fields: bool = False,
    **options: Unpack[_Inspecting],
) -> Report:
    """Shows what a .cvimodel or a raw command buffer holds: its tensors, memory and routines."""

def profile(
    *models: _Path | Model, mhz: float | None = None, board: str | None = None,
    memory: float | None = None, **options: Unpack[_Profile],
) -> Report:
    """Estimates the time and memory of models on a board, and says what bounds each layer."""

def run(
    model: _Path | Model, input: _Path | Sequence[_Path] | None = None, *,
    output: _Path | None = None, stop_after: _Instruction | None = None, **options: Unpack[_Run],
) -> Report:
    """Runs a model on files, as the command does. `Model.run` is for arrays."""

def test(
    op: _Op, kernel: Callable[[Request], ArrayLike] | _Path | Sequence[_Path], *,
    seed: int | None = None, elements: int | None = None, exhaustive: bool = False,
    range: tuple[int, int] | None = None, replay: _Path | None = None, timeout: float | None = None,
    path: _Path | None = None, force: bool = False, **params: Any,
) -> Report:
    """Holds a function or a program against a semantics, on the thorough suite."""

def validate(
    target: _Path | Model, *, input: _Path | _Arrays | None = None,
    reference: _Path | _Arrays | None = None, tensor_info: _Path | None = None,
    tolerance: int | None = None, strict: bool = False, **options: Unpack[_Validate],
) -> Report:
    """Finds the first wrong layer of a compiled model, and checks it against the hardware's rules."""

def _check_recorded(
    actual: object, op: _Op | Model, inputs: tuple[object, ...], keywords: dict[str, Any]
) -> str | None: ...
def _command(arguments: list[str]) -> int: ...
def _registry() -> str: ...
def _run_op(op: str, inputs: tuple[object, ...], keywords: dict[str, Any]) -> list[NDArray[Any]]: ...
