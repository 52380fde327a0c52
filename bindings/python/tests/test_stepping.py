"""Raw command buffers, changed fields and the Stepper. `groups` has a real bug of the compiler's."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import qdmsim
from qdmsim.testing import assert_bit_exact

MEND = {"5.dst_c_stride_low": 9}


@pytest.fixture(scope="module")
def groups(root):
    folder = root / "tests/validate_data/groups.cv183x"
    with np.load(folder / "groups_in_f32.npz") as x:
        return folder, qdmsim.Model(folder / "groups.cvimodel"), dict(x)


@pytest.fixture(scope="module")
def buffer(root):
    """With the vendor simulator's memory before and after."""
    with np.load(root / "testvectors/instructions/cv181x.npz") as arrays:
        return [arrays[f"add-int-0.{part}"] for part in ("cmdbuf", "before", "after")]


def test_steps_are_the_lines_of_the_trace(groups, tmp_path):
    folder, model, x = groups
    qdmsim.run(model, folder / "groups_in_f32.npz", trace=tmp_path / "trace")
    lines = (tmp_path / "trace").read_text().splitlines()
    stepper = qdmsim.Stepper(model, x)
    routine, *instructions = stepper
    assert (routine.text, routine.instruction) == ("CPU quant", None)
    assert list(map(str, instructions)) == [it for it in lines if "CPU quant" not in it]
    assert (stepper.position, stepper.step()) == (1 + len(instructions), None)
    np.testing.assert_equal(dict(stepper.outputs()), dict(model.run(x)))


def test_run_to_and_local_memory(groups, tmp_path):
    folder, model, x = groups
    stepper = qdmsim.Stepper(model, x)
    step = stepper.run_to(np.int64(8))
    assert (step.index, step.layer) == (8, "conv1_Conv")
    records = {it.writer: it.bytes for it in step.sources if it.operand == "records"}
    assert records.pop("unwritten") == 28 and [model.fields(it) for it in records] == [model.fields(5)]
    qdmsim.run(model, folder / "groups_in_f32.npz", stop_after=step.instruction, local=tmp_path / "l.npy")
    assert np.array_equal(stepper.local_memory(), np.load(tmp_path / "l.npy"))
    for instruction in 8, 9999, -1, "nowhere:9":
        with pytest.raises(qdmsim.InputError):
            stepper.run_to(instruction)
    mended = qdmsim.Stepper(folder / "groups.cvimodel", x, set=MEND).run_to(8)
    assert "unwritten" not in str(mended)


def test_a_race_shows_in_the_steppers_outputs():
    model = qdmsim.Model(Path(__file__).parent / "data/race.cvimodel")
    stepper = qdmsim.Stepper(model, np.zeros(model.inputs[0].shape, "f4"))
    list(stepper)
    with pytest.warns(qdmsim.UndefinedWarning):
        assert not stepper.outputs().defined


def test_changed_fields_travel_with_a_model(groups):
    folder, model, x = groups
    mended = pickle.loads(pickle.dumps(model.with_fields(MEND)))
    assert model.fields(5) | {"dst_c_stride_low": 9} == mended.fields(5) != model.fields(5)

    def first(report):
        return [it["instruction"] for it in report.findings[:1]]

    assert first(qdmsim.validate(mended, input=x)) != first(qdmsim.validate(model, input=x)) != []
    assert first(qdmsim.validate(folder, set="5.dst_c_stride_low=9")) != first(qdmsim.validate(folder))
    with pytest.raises(qdmsim.UnsupportedError):
        assert_bit_exact(model.run(x), mended, x)
    for changes in {"5.dst_c_strid": 1}, {"5.dst_c_stride_low": 1 << 40}, {"5.dst_c_stride_low": 1.5}, "5", 5:
        with pytest.raises(qdmsim.InputError):
            model.with_fields(changes)


def test_saved_cases(groups, tmp_path):
    report = qdmsim.validate(groups[0], save_case=("conv1_Conv", tmp_path / "case.yaml"))
    assert report.findings[0]["sources"] and qdmsim.check(tmp_path / "case.yaml").failed == 1


def test_a_saved_layer(root, tmp_path):
    qdmsim.validate(root / "tests/validate_data/tiled.cv180x", save_layer=("conv7_Conv", tmp_path / "l.yaml"), whole=True)
    assert "op: conv2d" in (tmp_path / "l.yaml").read_text() and qdmsim.check(tmp_path / "l.yaml")


def test_a_raw_buffer_in_memory(buffer):
    commands, before, after = buffer
    model = qdmsim.Model.from_cmdbuf(commands.tobytes(), before.size, bases=[4096], origin=4096)
    model = pickle.loads(pickle.dumps(model))
    assert model.chip == "cv181x" and model.run(before)["memory"].tobytes() == after.tobytes()
    stepper = qdmsim.Stepper(model, before)
    assert stepper.outputs()["memory"].tobytes() == before.tobytes()
    assert any("add" in step.text for step in list(stepper))
    assert stepper.outputs()["memory"].tobytes() == after.tobytes()
    assert qdmsim.validate(model, input=before, reference=after)
    assert not qdmsim.validate(model, input=before, reference=before)
    for damaged in commands[:-1], b"", commands.astype("i4"), "k.bin":
        with pytest.raises(qdmsim.Error):
            qdmsim.Model.from_cmdbuf(damaged, before.size)


def test_a_raw_buffer_in_files(buffer, tmp_path):
    commands, before, after = files = [tmp_path / f"{name}.bin" for name in ("k", "before", "after")]
    for array, file in zip(buffer, files):
        array.tofile(file)
    assert qdmsim.run(commands, memory=before, output=tmp_path / "out.bin")
    assert (tmp_path / "out.bin").read_bytes() == after.read_bytes()
    assert qdmsim.validate(commands, memory=before, expected=after)
    assert not qdmsim.validate(commands, memory=before, expected=before)
    assert "dst_c_stride_low" in str(qdmsim.inspect(commands, fields=True))
    with pytest.raises(qdmsim.InputError, match="from_cmdbuf"):
        qdmsim.Stepper(commands, buffer[1])
