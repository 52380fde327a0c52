"""What jobs and models give. It is all plain data, so it pickles."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Model

__all__ = ["Outputs", "Picture", "Report", "Request", "Source", "Step", "Vector"]


class Outputs(dict[str, "NDArray[Any]"]):
    """The arrays of one inference, by name."""

    defined: bool
    """False if a chip does not define them, as after a race. They are then the vendor simulator's."""
    warnings: list[str]
    """This inference's warnings, of which Python's filters may have shown none."""

    def __init__(self, arrays: Any = (), defined: bool = True, warnings: Sequence[str] = ()) -> None:
        super().__init__(arrays)
        self.defined, self.warnings = defined, list(warnings)

    def __repr__(self) -> str:
        arrays = super().__repr__()
        return arrays if self.defined else f"<UNDEFINED on a chip; see .warnings: {arrays}>"


@dataclass(frozen=True, eq=False)
class Vector:
    """One case of `gen` or `diff`. Its expected values are those of qdmsim's own reference."""

    name: str
    op: str
    params: dict[str, Any]
    """The keywords of the op's function, `semantics` among them."""
    inputs: list[NDArray[Any]]
    """In the op's order."""
    expected: list[NDArray[Any]]
    """An array for each of the op's outputs."""


@dataclass(frozen=True, eq=False)
class Picture:
    """A picture as a model's input."""

    array: NDArray[Any]
    """For `Model.run`. Every item of a batch holds the picture."""
    bounds: tuple[float, float, float, float]
    """The picture's left, top, right and bottom edges, as fractions of the input's width and height.
    A detector's `x` is `(x - left) / (right - left)` of the picture's width."""


@dataclass(frozen=True, eq=False)
class Request:
    """One call of the kernel under `test`. Each parameter's array is [channels, 1], to suit `x`."""

    x: NDArray[np.int32]
    """[outer, channels, run]. The kernel returns a result for each."""
    multiplier: NDArray[np.int32]
    rshift: NDArray[np.int32]
    bias: NDArray[np.int32]
    zero_point: NDArray[np.int32]
    addend: NDArray[np.int32]
    relu: bool
    mode: str
    """"qdm" or "shift"."""
    output: np.dtype[Any]
    """The type of the results."""
    qmin: int
    qmax: int


@dataclass(frozen=True)
class Source:
    """The bytes of one operand that have one last writer."""

    operand: str
    writer: str
    """An instruction as "SECTION:N", a routine as "cpu:NAME", "weights", "input" or "unwritten"."""
    bytes: int


@dataclass(frozen=True)
class Step:
    """An instruction or a CPU routine that was done. It prints as its line of `run --trace`."""

    instruction: str | None
    """As "SECTION:N". A CPU routine has none, and no `index` or `layer_id`."""
    index: int | None
    """That N."""
    layer_id: int | None
    layer: str | None
    """The layer's name, where it is known."""
    text: str
    """The disassembly, or "CPU" and the routine's name."""
    sources: list[Source]
    """Where the bytes that it read came from."""
    _line: str = field(compare=False)

    def __repr__(self) -> str:
        return self._line


def restore_model(make: Callable[..., Model], file: bytes, options: Any, changes: list[str]) -> Model:
    """What a Model's pickle calls."""
    model = make(file, **options)
    return model.with_fields(changes) if changes else model


class Report:
    """What a job found. It prints as the command does, and is true only if everything agreed.

    Each key of the command's JSON is an attribute, such as `passed`, `differing` or `findings`.
    """

    job: str
    """The function that made it."""
    verdict: str
    """"agreed" or "differs". It is "incomplete" only in the `report` of an Error."""
    warnings: list[str]
    vectors: list[Vector]
    """The cases that `gen` or `diff` made."""

    def __init__(
        self, job: str, verdict: str, warnings: list[str], text: str, verbose: str, json: str,
        html: str | None, junit: str | None,
    ) -> None:
        self.job, self.verdict, self.warnings, self.vectors = job, verdict, warnings, []
        self._text, self._verbose, self._json = text, verbose, json
        self._html, self._junit = html, junit

    def text(self, verbose: bool = False) -> str:
        """What the command prints. With `verbose` it leaves nothing out."""
        return self._verbose if verbose else self._text

    def json(self) -> Any:
        """What the command prints with `--format json`, parsed."""
        return json.loads(self._json)

    def html(self) -> str | None:
        """A page that needs no other file, if the job has that form."""
        return self._html

    def junit(self) -> str | None:
        """JUnit XML, if the job has that form."""
        return self._junit

    def assert_passed(self) -> None:
        """Raises AssertionError with the report's text unless everything agreed."""
        __tracebackhide__ = True
        if not self:
            raise AssertionError(f"{self.job} {self.verdict}:\n{self}")

    @cached_property
    def _keys(self) -> dict[str, Any]:
        value = self.json()
        return value if isinstance(value, dict) else {}

    def __getattr__(self, name: str) -> Any:
        # Pickle asks for private names before there is any state.
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._keys:
            raise AttributeError(f"{self.job} reports no `{name}`, but {', '.join(self._keys)}")
        return self._keys[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._keys})

    def __bool__(self) -> bool:
        return self.verdict == "agreed"

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    __repr__ = __str__

    def _repr_html_(self) -> str:
        if self._html is not None:
            # In a frame, the page's style stays out of the notebook.
            style = "width: 100%; height: 40em; border: 0; resize: vertical"
            return f'<iframe sandbox style="{style}" srcdoc="{escape(self._html)}"></iframe>'
        colour = "#1a7f37" if self else "#cf222e"
        style = f"border-left: 4px solid {colour}; padding-left: 1em"
        return f'<pre title="{self.verdict}" style="{style}">{escape(str(self))}</pre>'
