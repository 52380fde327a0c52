"""The jobs and their reports."""

import json
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import qdmsim

LAYER = {"multiplier": 1583594044, "rshift": 9}
FLAGS = ["-p", "multiplier=1583594044", "-p", "rshift=9"]


def command(*words):
    return subprocess.run([sys.executable, "-m", "qdmsim", *map(str, words)], capture_output=True, text=True, check=False)


def test_reports_are_the_commands(root):
    deploy, vectors = root / "tests/validate_data/groups.cv183x", root / "testvectors/saturate.yaml"
    for report, words in [
        (qdmsim.check(vectors, filter="ties", isa="scalar"), ["check", vectors, "--filter=ties", "--isa=scalar"]),
        (qdmsim.identify(vectors), ["identify", vectors]),
        (qdmsim.inspect(deploy / "groups.cvimodel", instructions=True), ["inspect", deploy / "groups.cvimodel", "--instructions"]),
        (qdmsim.validate(deploy), ["validate", deploy]),
        (qdmsim.diff("requantize", "cv183x", "single-rounding", range=(-9000, 9000), **LAYER),
         ["diff", "requantize", "cv183x", "single-rounding", "--range=-9000..9000", *FLAGS]),
        (qdmsim.explain(qdmsim.requantize, 7984, semantics=["cv183x", "single-rounding"], **LAYER),
         ["explain", "requantize", "--value=7984", "-s", "cv183x,single-rounding", *FLAGS]),
    ]:
        report, printed = pickle.loads(pickle.dumps(report)), command(*words)
        assert (report.text(), bool(report)) == (printed.stdout, printed.returncode == 0)
        assert report.json() == json.loads(command(*words, "--format=json").stdout)


def test_a_difference_is_a_false_report(root):
    report = qdmsim.check(root / "examples/one-step-off.yaml")
    assert not report and (report.verdict, report.failed) == ("differs", 1)
    assert "FAILED" in repr(report) and "<failure" in report.junit() and "failed" in dir(report)
    with pytest.raises(AssertionError, match="FAILED"):
        report.assert_passed()
    with pytest.raises(AttributeError, match="but verdict, passed"):
        _ = report.pased


def test_an_incomplete_job_raises_with_its_report(root, tmp_path):
    (bad := tmp_path / "bad.yaml").write_text("version: 1\ncases:\n  - {name: a, op: requantise}\n")
    with pytest.raises(qdmsim.InputError, match="did you mean") as caught:
        qdmsim.check(bad, root / "testvectors/resnet18-layers.yaml")
    error = caught.value
    assert (error.file, error.line, error.report.verdict) == (str(bad), 3, "incomplete")
    assert error.report.passed > 0 and not error.report
    with pytest.raises(qdmsim.Error) as caught:
        qdmsim.validate(root / "tests/validate_data/tiled.cv180x/net.cvimodel", strict=True)
    assert caught.value.report.verdict == "incomplete"


def test_html_keeps_text_as_text(root, tmp_path):
    text = (root / "examples/one-step-off.yaml").read_text()
    (path := tmp_path / "<b>.yaml").write_text(text)
    html = qdmsim.check(path)._repr_html_()
    assert "&lt;b&gt;.yaml" in html and "<b>" not in html
    report = qdmsim.validate(root / "tests/validate_data/groups.cv183x")
    assert "<style>" in report.html() and "<style>" not in report._repr_html_()
    assert "conv1_Conv" in report._repr_html_()


def test_gen_writes_the_commands_bytes(tmp_path):
    report = qdmsim.gen("requantize", seed=3, path=tmp_path / "a/v.yaml", semantics="gemmlowp", relu=True)
    command("gen", "requantize", "--seed=3", "-o", tmp_path / "b/v.yaml", "-s", "gemmlowp", "-p", "relu=true")
    ours, theirs = ({it.name: it.read_bytes() for it in (tmp_path / side).iterdir()} for side in "ab")
    assert report and ours == theirs
    with pytest.raises(qdmsim.ExistsError, match="`force`"):
        qdmsim.gen("requantize", path=tmp_path / "a/v.yaml")


@pytest.mark.filterwarnings("ignore::qdmsim.Warning")
@pytest.mark.parametrize("op", qdmsim._ops.__all__)
def test_a_vector_can_be_given_back_to_its_op(op):
    vectors = qdmsim.gen(op).vectors
    assert vectors
    for vector in vectors:
        result = getattr(qdmsim, vector.op)(*vector.inputs, **vector.params)
        result = result if isinstance(result, tuple) else [result]
        assert [it.tobytes() for it in result] == [it.tobytes() for it in vector.expected]


def test_identify_on_arrays():
    # TensorFlow's issue 25087: two roundings give 12, and one gives 11.
    assert "cv183x" in qdmsim.identify([12], "requantize", [7984], **LAYER).matches
    matches = qdmsim.identify([11], "requantize", [7984], **LAYER).matches
    assert "single-rounding" in matches and "cv183x" not in matches


def test_validate_and_inspect_a_loaded_model(root):
    folder = root / "tests/validate_data/groups.cv183x"
    model = qdmsim.Model(folder / "groups.cvimodel")
    assert qdmsim.inspect(model).chip == "cv183x"
    with np.load(folder / "groups_in_f32.npz") as x, np.load(next(folder.glob("*tpu_outputs.npz"))) as y:
        report = qdmsim.validate(model, input=x, reference=y)
    assert not report and report.findings[0]["layer"] == "conv1_Conv"
    for options in {}, {"input": {}, "program": 0}:
        with pytest.raises(qdmsim.InputError):
            qdmsim.validate(model, **options)


def test_a_long_job_lets_threads_run_and_stops_on_ctrl_c(tmp_path):
    # The timer is Python code, so it fires only if the job has released the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    previous, start = signal.signal(signal.SIGINT, signal.default_int_handler), time.monotonic()
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            # Left alone, this would take hours.
            qdmsim.diff("requantize", "cv183x", "single-rounding", brute_force=True,
                        multiplier=range(1 << 30, (1 << 30) + 200), rshift=9, path=tmp_path / "v.yaml")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - start < 120 and list(tmp_path.iterdir()) == []
