"""A class for each kind of error and warning that the library has."""

from __future__ import annotations

import sys
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Report

__all__ = [
    "CoverageWarning", "Error", "ExistsError", "FileError", "InputError", "InputWarning",
    "InternalError", "LimitError", "ModelError", "ModelWarning", "ParameterWarning",
    "QuirkWarning", "StaleWarning", "UndefinedError", "UndefinedWarning", "UnsupportedError",
    "Warning",
]


class Error(Exception):
    """A job could not be done: exit status 2 on the command line. A difference is no error."""

    file: str | None = None
    """The file that holds the fault, if it is known."""
    line: int | None = None
    """The line of that file, counted from 1."""
    report: Report | None = None
    """What the job did find, if it ran in part."""


class InputError(Error, ValueError):
    """An argument, an array or the contents of a file cannot be used."""


class FileError(Error, OSError):
    """The system could not read or write a file, or start a thread."""


class ExistsError(FileError):
    """Writing would replace a file that must stay."""


class ModelError(Error):
    """A model or command buffer is damaged, or breaks a rule of the chip."""


class UnsupportedError(Error):
    """It may be sound, but it is not modelled, or this CPU cannot run it."""


class UndefinedError(Error, ArithmeticError):
    """The semantics gives no result for an element, which the message names."""


class LimitError(Error):
    """It is past a documented limit on size or nesting."""


class InternalError(Error):
    """A bug in qdmsim."""


class Warning(UserWarning):
    """Something to know about a job that could still be done."""


class ParameterWarning(Warning):
    """A parameter is ignored, or lies where implementations part."""


class InputWarning(Warning):
    """An input is probably not what was meant: NaN, or in another range."""


class QuirkWarning(Warning):
    """The result follows behaviour of an original that looks like a bug."""


class UndefinedWarning(Warning):
    """A chip does not define the result, so it must not be trusted."""


class ModelWarning(Warning):
    """A model is irregular in a way that did not change its result."""


class CoverageWarning(Warning):
    """Less was checked, captured or written than one might think."""


class StaleWarning(Warning):
    """A snapshot or an exported file is stale or incomplete."""


# Tracebacks, help and pickles then show the names that users import.
for _name in __all__:
    globals()[_name].__module__ = "qdmsim"

ERRORS = {
    "Input": InputError, "Io": FileError, "Exists": ExistsError, "Model": ModelError,
    "Unsupported": UnsupportedError, "Undefined": UndefinedError, "Limit": LimitError,
    "Internal": InternalError,
}
WARNINGS = {
    "Parameter": ParameterWarning, "Input": InputWarning, "Quirk": QuirkWarning,
    "Undefined": UndefinedWarning, "Model": ModelWarning, "Coverage": CoverageWarning,
    "Stale": StaleWarning,
}


def error(kind: str, message: str, file: str | None, line: int | None) -> Error:
    """The exception for one of the library's errors."""
    made: Error = ERRORS.get(kind, Error)(message)
    made.file, made.line = file, line
    return made


def warn(kind: str, text: str) -> None:
    """Warns at the line that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, WARNINGS.get(kind, Warning), stacklevel=level)
