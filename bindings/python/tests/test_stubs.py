"""The stubs, held against the registry and the module."""

import ast
import inspect
import json
import subprocess
import sys
from pathlib import Path

import qdmsim


def test_stubs_match_the_module(tmp_path):
    """The ops' signatures are made from the registry, so this covers each name and parameter."""
    command = [sys.executable, "-m", "mypy.stubtest", "qdmsim"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_each_op_has_a_stub_with_the_registrys_names():
    stubs = ast.parse(Path(qdmsim.__file__).with_name("_ops.pyi").read_text()).body
    stubs = {it.name: it for it in stubs if isinstance(it, ast.FunctionDef)}
    registry = json.loads(qdmsim._native._registry())
    assert set(stubs) == {op["name"] for op in registry}
    for op in registry:
        stub, params = stubs[op["name"]], {param["name"] for param in op["params"]}
        assert [it.arg for it in stub.args.posonlyargs] == op["inputs"]
        assert {it.arg for it in stub.args.kwonlyargs} == params | {"semantics", "dtype", "isa"}
        assert ast.unparse(stub.returns).count("_Array") == len(op["outputs"])
        assert ast.get_docstring(stub)
        assert all(it["name"] in getattr(qdmsim, op["name"]).__doc__ for it in op["params"] + op["semantics"])


def test_everything_public_has_a_docstring():
    classes = [qdmsim.Model, qdmsim.TensorSpec, qdmsim.Preprocessing, qdmsim.Stepper, qdmsim.Report, qdmsim.pyruntime.Model]
    for owner in [qdmsim, *classes]:
        public = {name: it for name, it in vars(owner).items() if not name.startswith("_")}
        assert [name for name, it in public.items() if not inspect.getdoc(it)] == []
