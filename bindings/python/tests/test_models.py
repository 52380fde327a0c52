"""`Model` and `pyruntime`. Expected outputs are the vendor simulator's."""

import copy
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import qdmsim
from qdmsim import pyruntime
from qdmsim.testing import assert_bit_exact

RACE = Path(__file__).parent / "data/race.cvimodel"


def bits(arrays):
    return {name: (it.dtype, it.tobytes()) for name, it in arrays.items()}


def noise(model):
    random = np.random.default_rng(0)
    return {it.name: random.standard_normal(it.shape, np.float32) for it in model.inputs}


def test_forms_of_input(shipped):
    path, inputs, expected = shipped("residual_batch4.cv181x")
    (x,) = inputs.values()
    with np.load(path.with_name("input.npz")) as archive:
        for given in inputs, archive, x, np.asfortranarray(x), x.astype("f8"):
            outputs = qdmsim.Model(path).run(given)
            assert bits(outputs) == bits(expected) and outputs.defined
    assert bits(qdmsim.Model(path.read_bytes(), isa="scalar").run(x)) == bits(expected)


def test_a_stack_gives_stacked_outputs(shipped):
    path, inputs, _ = shipped("add_mul.cv183x")
    model = qdmsim.Model(path)
    items = [{name: np.roll(it, shift) for name, it in inputs.items()} for shift in range(70)]

    def stack(all):
        return {name: np.concatenate([it[name] for it in all]) for name in all[0]}

    np.testing.assert_equal(dict(model.run(stack(items))), stack([model.run(it) for it in items]))
    with pytest.raises(qdmsim.InputError, match="stack them alike"):
        model.run(stack(items) | {"input": inputs["input"]})
    racing = qdmsim.Model(RACE)
    with pytest.warns(qdmsim.UndefinedWarning) as caught:
        assert not racing.run(stack([noise(racing)] * 3)).defined
    assert len(caught) == 1


def test_bad_input_leaves_the_model_usable(shipped):
    path, inputs, expected = shipped("add_mul.cv183x")
    model, x = qdmsim.Model(path), inputs["input"]
    for given, message in [
        (x, "give a dict"), ({"input": x}, "`input2` is missing"), (inputs | {"y": x}, "no input `y`"),
        ({0: x}, "must be a str"), (inputs | {"input": x[..., 1:]}, "the shape is"),
        (inputs | {"input": "x.npy"}, "array of numbers"),
    ]:
        with pytest.raises(qdmsim.InputError, match=message):
            model.run(given)
    assert bits(model.run(inputs)) == bits(expected)


def test_bad_files_and_options(shipped, tmp_path):
    path = shipped("add_mul.cv183x")[0]
    with pytest.raises(qdmsim.ModelError):
        qdmsim.Model(path.read_bytes()[:-9])
    for source, options in [(b"", {}), (tmp_path, {}), (path, {"program": 1}), (path, {"program": -1}), (path, {"quirks": "x"})]:
        with pytest.raises(qdmsim.Error):
            qdmsim.Model(source, **options)


def test_specs_and_real_values(shipped):
    path, inputs, _ = shipped("matmul.cv183x")
    model = qdmsim.Model(path)
    spec = model.outputs[0]
    raw = model.run(inputs)[spec.name]
    assert (model.chip, spec.dtype, spec.numpy_dtype, spec.shape) == ("cv183x", "bf16", raw.dtype, raw.shape)
    real = (raw.astype("u4") << 16).view("f4")
    assert np.array_equal(spec.dequantize(raw), real)
    assert np.array_equal(model.run(inputs, dequantize=True)[spec.name], real)


def test_every_layer_is_the_interpreters(root):
    folder = root / "tests/validate_data/tiled.cv180x"
    with np.load(folder / "tile_cv180x_int8_sym_tpu_outputs.npz") as archive:
        reference = dict(archive)
    model = pickle.loads(pickle.dumps(qdmsim.Model(folder / "net.cvimodel")))
    inputs = {it.name: reference[it.name] for it in model.inputs}
    layers = model.run(inputs, layers=True)
    assert len(layers) > len(model.run(inputs, all=True)) > len(model.outputs)
    for name in layers:
        assert np.array_equal(layers[name].ravel(), reference[name].ravel())
    with pytest.warns(qdmsim.CoverageWarning):
        qdmsim.Model((folder / "net.cvimodel").read_bytes()).run(inputs, layers=True)


def test_a_pickle_needs_no_file_and_keeps_its_options(shipped, tmp_path):
    path, inputs, expected = shipped("conv3x3.cv180x")
    model = qdmsim.Model(shutil.copy(path, tmp_path))
    (tmp_path / path.name).unlink()
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        outputs = pickle.loads(pickle.dumps(model, protocol)).run(inputs)
        assert bits(pickle.loads(pickle.dumps(outputs, protocol))) == bits(expected)
    second = qdmsim.Model(shipped("routine_two_programs")[0], program=1)
    assert copy.deepcopy(second).program == 1


def test_quirks(root):
    path = root / "tests/validate_data/dilated.cv181x/dilated.cvimodel"
    models = qdmsim.Model(path), copy.copy(qdmsim.Model(path, quirks="instructed"))
    with pytest.warns(qdmsim.QuirkWarning):
        vendor, instructed = (bits(model.run(noise(model))) for model in models)
    assert vendor != instructed


def test_threads_share_a_model(shipped):
    path, inputs, _ = shipped("residual_batch4.cv181x")
    model, (x,) = qdmsim.Model(path), inputs.values()
    batches = [np.roll(x, shift) for shift in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(bits, pool.map(model.run, batches))) == [bits(model.run(it)) for it in batches]


def test_an_undefined_result_does_not_look_like_success():
    model = qdmsim.Model(RACE)
    with pytest.warns(qdmsim.UndefinedWarning, match="race"):
        outputs = pickle.loads(pickle.dumps(model.run(noise(model))))
    assert not outputs.defined and "UNDEFINED" in str(outputs) and "race" in outputs.warnings[0]
    with pytest.warns(qdmsim.UndefinedWarning):
        pyruntime.Model(RACE).forward()


@pytest.mark.filterwarnings("ignore::qdmsim.UndefinedWarning")
def test_assert_bit_exact_on_a_model(shipped):
    path, inputs, expected = shipped("add_mul.cv183x")
    model = qdmsim.Model(path)
    assert_bit_exact(expected, model, inputs)
    name = next(iter(expected))
    with pytest.raises(AssertionError, match=name):
        assert_bit_exact(expected | {name: np.roll(expected[name], 1)}, model, inputs)
    with pytest.raises(qdmsim.InputError, match="nothing to compare"):
        assert_bit_exact({}, model, inputs)
    racing = qdmsim.Model(RACE)
    with pytest.raises(AssertionError, match="race"):
        assert_bit_exact(racing.run(noise(racing)), racing, noise(racing))


def test_pyruntime(shipped):
    path, inputs, expected = shipped("add_mul.cv183x")
    model = pyruntime.Model(str(path), output_all_tensors=False)
    views = {tensor.name: tensor.data for tensor in model.outputs}
    for tensor in model.inputs:
        tensor.data += qdmsim.Model(path).inputs[model.inputs.index(tensor)].quantize(inputs[tensor.name])
    with pytest.warns(qdmsim.InputWarning, match="does not reach the model"):
        model.inputs[0].data = np.zeros_like(model.inputs[0].data)
    model.forward()
    assert bits(views) == bits(expected)
    with pytest.raises(TypeError):
        copy.deepcopy(model)


def test_pyruntime_names_its_own_way_past_a_checksum(shipped, tmp_path, monkeypatch):
    edited = bytearray(shipped("add_mul.cv183x")[0].read_bytes())
    edited[14] ^= 1  # the header's MD5
    (path := tmp_path / "edited.cvimodel").write_bytes(edited)
    with pytest.raises(qdmsim.ModelError, match="QDMSIM_IGNORE_CHECKSUM=1"):
        pyruntime.Model(path)
    monkeypatch.setenv("QDMSIM_IGNORE_CHECKSUM", "1")
    assert pyruntime.Model(path).inputs
