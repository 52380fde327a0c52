"""Stands in for the vendor's `pyruntime_cvi`: `import qdmsim.pyruntime as pyruntime_cvi`."""

from __future__ import annotations

import math
import os
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import ModelError, warn

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Model", "Tensor"]

# The vendor's signature has no room for this option. The C library reads the same variable.
_IGNORE_CHECKSUM = "QDMSIM_IGNORE_CHECKSUM"


class Tensor:
    """One of a model's buffers."""

    def __init__(self, spec: _native.TensorSpec) -> None:
        import numpy  # here, so that the command starts without it

        self._spec = spec
        self._bytes = numpy.zeros(self.size * spec.numpy_dtype.itemsize, numpy.uint8)
        self._data: NDArray[Any] = self._bytes.view(spec.numpy_dtype).reshape(spec.shape)

    @property
    def name(self) -> str:
        """The compiler's name for it."""
        return self._spec.name

    @property
    def dtype(self) -> str:
        """"f32", "bf16", "i8", "u8" and so on."""
        return self._spec.dtype

    @property
    def qscale(self) -> float:
        """q = x * qscale for an input, and x = q * qscale for any other tensor."""
        return self._spec.qscale

    @property
    def qzero_point(self) -> int:
        """The step that stands for 0."""
        return self._spec.zero_point

    @property
    def aligned(self) -> bool:
        """Whether it is an image with padded rows. Its shape is then (1, 1, 1, bytes)."""
        return self._spec.aligned

    @property
    def size(self) -> int:
        """The number of elements in `data`."""
        return math.prod(self._spec.shape)

    @property
    def data(self) -> NDArray[Any]:
        """A writable view of the buffer, which `forward` reads or updates. bf16 is uint16."""
        return self._data

    @data.setter
    def data(self, array: NDArray[Any]) -> None:
        if array is not self._data:
            warn("Input", f"a new `data` for `{self.name}` does not reach the model, here or in "
                          "the vendor's runtime; write `tensor.data[...] = array`")
        self._data = array

    def __repr__(self) -> str:
        return f"<Tensor `{self.name}` {self.dtype} {self._spec.shape}>"


class Model:
    """A compiled model with a buffer for each input and output. Use one for each thread.

    With `output_all_tensors`, the outputs are all tensors that outlast a run, sorted by name.
    """

    inputs: list[Tensor]
    outputs: list[Tensor]

    def __init__(
        self, cvimodel: str | os.PathLike[str], program_id: int = 0, output_all_tensors: bool = True
    ) -> None:
        unchecked = os.environ.get(_IGNORE_CHECKSUM) == "1"
        try:
            model = _native.Model(os.fsdecode(cvimodel), program=program_id, ignore_checksum=unchecked)
        except ModelError as error:
            remedy = f"{_IGNORE_CHECKSUM}=1 in the environment"
            error.args = (str(error).replace("`ignore_checksum`", remedy),)
            raise
        if refusal := model.board_refusal:
            warn("Model", refusal)
        self._model, self._all = model, bool(output_all_tensors)
        self.inputs = [Tensor(spec) for spec in model.inputs]
        self.outputs = [Tensor(spec) for spec in (model._all_tensors() if self._all else model.outputs)]
        self._inputs = [tensor._bytes for tensor in self.inputs]
        self._outputs = [tensor._bytes for tensor in self.outputs]

    def forward(self) -> None:
        """Does one inference from the inputs' `data` to the outputs'."""
        self._model._forward(self._inputs, self._outputs, self._all)

    def __reduce__(self) -> str:
        # A copy's `data` would no longer be a view of its buffer, and it would run on zeros.
        raise TypeError("this Model cannot be copied or pickled; qdmsim.Model can")
