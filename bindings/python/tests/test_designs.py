"""Verifying someone's own arithmetic: the thorough suite, `test`, streams and semantics files."""

import subprocess
import sys

import numpy as np
import pytest

import qdmsim

SMALL = {"mode": "qdm", "multiplier": 1518500250, "output": "i8", "elements": 100_000}
pytestmark = pytest.mark.filterwarnings("ignore:the suite was cut down")


def chip(request):
    return qdmsim.requantize(
        request.x, mode=request.mode, multiplier=request.multiplier.ravel(), rshift=request.rshift.ravel(),
        bias=request.bias.ravel(), relu=request.relu, output=request.output,
    )


def test_the_thorough_suite():
    report = qdmsim.gen("requantize", suite="thorough", **SMALL)
    assert any(it["hits"] for it in report.coverage) and max(it.inputs[0].shape[-1] for it in report.vectors) > 64
    with pytest.raises(qdmsim.InputError, match="thorough"):
        qdmsim.gen("requantize", suite="through")


def test_a_function_passes_and_its_mistake_is_named():
    assert qdmsim.test("requantize", chip, **SMALL).failure is None

    def truncates(request):
        return (request.x >> request.rshift).clip(request.qmin, request.qmax).astype(request.output)

    with pytest.warns(qdmsim.ParameterWarning, match="built in"):
        report = qdmsim.test("requantize", truncates, mode="shift", rshift=4, bias=0, relu=False,
                             exhaustive=True, range=(-999, 999))
    assert not report and "shift/floor-for-half-up" in str(report)


@pytest.mark.parametrize("kernel, words", [
    (lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: None, "array of numbers"), (lambda it: it.x, "of i32"),
])
def test_a_broken_function_is_a_failure(kernel, words):
    report = qdmsim.test("requantize", kernel, **SMALL)
    assert not report and words in str(report)


def test_ctrl_c_in_a_function_ends_the_test():
    calls = []

    def kernel(request):
        calls.append(request)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        qdmsim.test("requantize", kernel, **SMALL)
    assert len(calls) == 1


def test_a_program(tmp_path):
    (tmp_path / "kernel.c").write_text("""#include <stddef.h>
        #include <stdint.h>
        #include <string.h>
        void kernel(const int32_t *x, int8_t *y, size_t outer, size_t channels, size_t run,
                    const int32_t *m, const int32_t *s, const int32_t *b, int relu) {
            memset(y, 0, outer * channels * run);
        }""")
    qdmsim.harness("requantize", tmp_path)
    subprocess.check_call(["cc", "harness.c", "kernel.c", "-o", "dut"], cwd=tmp_path)
    dut, saved = tmp_path / "dut", tmp_path / "failure.yaml"
    assert qdmsim.test("requantize", dut, scale=0.001, exhaustive=True, range=(-99, 99), path=saved)
    assert not qdmsim.test("requantize", dut, path=saved, **SMALL) and saved.exists()
    assert not qdmsim.test("requantize", [sys.executable, "-c", ""], path=saved, force=True, **SMALL)
    for program, options in [(tmp_path / "absent", {}), ([], {}), (dut, {"timeout": -1}), (chip, {"timeout": 1})]:
        with pytest.raises(qdmsim.Error):
            qdmsim.test("requantize", program, **options, **SMALL)


def test_results_from_a_bench(tmp_path):
    vectors = qdmsim.gen("requantize", mode="qdm", output="i8", path=(file := tmp_path / "v.yaml")).vectors
    assert qdmsim.export(file, tmp_path / "bench", to="stream") and any((tmp_path / "bench").iterdir())
    for semantics in "cv183x", "single-rounding":
        results = [qdmsim.requantize(*it.inputs, **it.params | {"semantics": semantics}) for it in vectors]
        np.save(actual := tmp_path / "actual.npy", np.concatenate([it.ravel() for it in results]))
        assert bool(qdmsim.check(file, actual=actual)) == (semantics == "cv183x")
        assert semantics in qdmsim.identify(file, actual=actual).matches


def test_semantics_files(root, tmp_path):
    layer, chip = {"multiplier": 1583594044, "rshift": 9}, root / "examples/semantics/cv183x.semantics.yaml"
    assert qdmsim.diff("requantize", "cv183x", chip, **layer).differing == 0
    for vector in qdmsim.gen("requantize", semantics=chip, count=2, path=tmp_path / "v.yaml").vectors:
        assert np.array_equal(qdmsim.requantize(*vector.inputs, **vector.params), vector.expected[0])
    qdmsim.identify(tmp_path / "v.yaml", output=(fitted := tmp_path / "fitted.semantics.yaml"))
    assert np.array_equal(qdmsim.requantize(*vector.inputs, **vector.params | {"semantics": fitted}), vector.expected[0])
    fitted.write_text(chip.read_text().replace("- multiply", "- multipy"))
    with pytest.raises(qdmsim.InputError, match="did you mean") as caught:
        qdmsim.requantize([1], semantics=fitted, **layer)
    assert caught.value.file == str(fitted) and caught.value.line
