"""Recorded results, through the module's functions. The files are read here, not by qdmsim."""

import functools
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest
import yaml

import qdmsim

pytestmark = pytest.mark.filterwarnings("ignore::qdmsim.Warning")
TYPES = {"i8": "i1", "u8": "u1", "i16": "i2", "u16": "u2", "i32": "i4", "u32": "u4", "f32": "f4", "f64": "f8"}


@functools.lru_cache(maxsize=4)
def archive(path):
    with np.load(path) as arrays:
        return dict(arrays)


def nearest_f32(number):
    """Rounds the number's text once. By way of f64, 7.038531e-26 would be one step off."""
    rounded = np.float32(number)
    if not np.isfinite(rounded):
        return rounded
    neighbours = np.nextafter(rounded, np.float32([-np.inf, np.inf]))
    return min([rounded, *neighbours], key=lambda it: abs(Decimal(float(it)) - Decimal(str(number))))


def array(entry, folder):
    if "file" in entry:
        return archive(folder / entry["file"])[entry["key"]]
    values = np.array(entry["data"], "f8")
    values = values.reshape(entry.get("shape", values.shape))
    if entry["dtype"] == "f32":
        with np.errstate(all="ignore"):
            return np.vectorize(nearest_f32, ["f4"])(values)
    return values.astype(TYPES[entry["dtype"]])


def same_bits(a, b):
    nans = np.isnan(a) & np.isnan(b)
    return a.dtype == b.dtype and a[~nans].tobytes() == b[~nans].tobytes()


def run_file(path):
    """Holds each case that has `expected` against it, and counts them."""
    folder = path.parent
    cases = [it for it in yaml.load(path.read_bytes(), yaml.CSafeLoader)["cases"] if "expected" in it]
    for case in cases:
        params = case.get("params", {})
        params = {key: array(it, folder) if isinstance(it, dict) else it for key, it in params.items()}
        inputs, expected = (
            {name: array(it, folder) for name, it in case[role].items()} for role in ("inputs", "expected")
        )
        if case["op"] == "model":
            outputs = qdmsim.Model(folder / params.pop("file"), **params).run(inputs, all=True)
            outputs = {name: outputs[name].reshape(it.shape) for name, it in expected.items()}
        elif case["op"] == "cmdbuf":
            model = qdmsim.Model.from_cmdbuf(inputs["cmdbuf"], inputs["memory"].size, **params)
            outputs = {"memory": model.run(inputs["memory"])["memory"].ravel()}
        else:
            semantics = case.get("semantics")
            if semantics and semantics.endswith(".yaml"):
                semantics = folder / semantics
            op = REGISTRY[case["op"]]
            inputs = [inputs[name] for name in op["inputs"]]
            result = getattr(qdmsim, op["name"])(*inputs, semantics=semantics, **params)
            outputs = dict(zip(op["outputs"], result if isinstance(result, tuple) else [result]))
        for name, wanted in expected.items():
            assert outputs[name].shape == wanted.shape, (case["name"], name)
            assert same_bits(outputs[name], wanted), (case["name"], name)
    return len(cases)


REGISTRY = {op["name"]: op for op in yaml.safe_load(qdmsim._native._registry())}


@pytest.mark.parametrize("name", [
    "axpy", "choose_qparams", "derive_multiplier", "qlinear_mul", "quantize", "requantize",
    "requantize-tpu", "saturate", "scale", "layers", "../examples/semantics/recorded", "instructions/cases",
    "models/networks", "models/cpu-routines",
])
def test_shipped_vectors(root, name):
    assert run_file(root / f"testvectors/{name}.yaml") > 0


def test_corpus_vectors(corpus):
    assert sum(map(run_file, corpus.glob("vectors/*.yaml"))) >= 1600


def test_corpus_layers(corpus):
    assert all(run_file(corpus / f"layers/{name}.yaml") for name in ("layers", "runtimes"))


def test_corpus_models(corpus):
    assert run_file(corpus / "models/cases.yaml") >= 108


def test_client_prints_the_vendors_transcripts(corpus):
    transcripts = sorted(corpus.glob("runtime/transcripts/*.py.txt"))
    assert transcripts
    for transcript in transcripts:
        name = transcript.name.removesuffix(".py.txt")
        arguments = [corpus / "models" / name / "model.cvimodel"]
        if name == "merged.program1":
            arguments = [corpus / "faults/runtime/merged/model.cvimodel", "1"]
        client = [sys.executable, corpus / "runtime/client.py", "qdmsim.pyruntime", *arguments]
        assert subprocess.check_output(client, text=True) == transcript.read_text(), name
