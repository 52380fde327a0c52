"""A function for each arithmetic op in the library's registry. `_ops.pyi` has their types."""

import json
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from ._native import _registry, _run_op

_COMMON = ("semantics", "dtype", "isa")


def _docstring(op: dict[str, Any]) -> str:
    outputs = op["outputs"]
    result = outputs[0] if len(outputs) == 1 else f"the tuple ({', '.join(outputs)})"
    lines = [f"Returns {result}: {op['summary']}.", "", "Parameters, as in vector files:"]
    for param in op["params"]:
        default = "" if param["default"] is None else f"; default {param['default']}"
        lines += [f"    {param['name']} ({param['type']}{default})", f"        {param['help']}"]
    lines += [
        "    dtype", "        The inputs' type, where lists or 64-bit arrays leave it open.",
        "    isa", '        Who computes, such as "avx2" or "scalar". The bits are the same.',
        "", "Values of `semantics`, the default first:",
    ]
    for semantics in op["semantics"]:
        lines += [f"    {semantics['name']}: {semantics['origin']}", f"        {semantics['arithmetic']}"]
    return "\n".join(lines)


def _function(op: dict[str, Any]) -> Callable[..., object]:
    name = op["name"]

    def function(*inputs: object, **keywords: object) -> object:
        outputs = _run_op(name, inputs, keywords)
        return outputs[0] if len(outputs) == 1 else tuple(outputs)

    keywords = [*(param["name"] for param in op["params"]), *_COMMON]
    function.__dict__["__signature__"] = Signature(
        [Parameter(input, Parameter.POSITIONAL_ONLY) for input in op["inputs"]]
        + [Parameter(keyword, Parameter.KEYWORD_ONLY, default=None) for keyword in keywords]
    )
    function.__name__ = function.__qualname__ = name
    function.__module__, function.__doc__ = "qdmsim", _docstring(op)
    return function


_FUNCTIONS = {op["name"]: _function(op) for op in json.loads(_registry())}
globals().update(_FUNCTIONS)
__all__ = list(_FUNCTIONS)
