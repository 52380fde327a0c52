"""Pictures, `run`, `compare` and `profile`, on the digits that the repository ships."""

import json
import pickle

import numpy as np
import pytest
from PIL import Image

import qdmsim


@pytest.fixture(scope="module")
def digits(root):
    return root / "examples/digits"


def test_a_picture_is_its_pixels_normalized(root, shipped):
    model, photo = qdmsim.Model(shipped("cpu_ssd_ties.cv181x")[0]), root / "tests/data/pictures/wide.png"
    with pytest.raises(qdmsim.InputError, match="`mean`"):
        qdmsim.Preprocessing(model)
    steps = qdmsim.Preprocessing(model, pixel_format="bgr", mean=np.array([1, 2, 3]), scale=0.5,
                                 resize="letterbox", pad_value=101)
    picture = steps.read(photo)
    left, top, right, bottom = picture.bounds
    with Image.open(photo) as image:
        assert (left, right, bottom - top) == (0, 1, pytest.approx(image.height / image.width, abs=0.05))
    assert picture.array[0, :, 0, 0].tolist() == [50, 49.5, 49] and "letterboxed with 101" in str(steps)
    with pytest.raises(qdmsim.FileError):
        steps.read("absent.png")


@pytest.mark.parametrize("options", [
    {"resize": "squash"}, {"pad_value": 256}, {"resize_dims": [8]}, {"mean": "a"}, {"meen": 1},
])
def test_bad_preprocessing(digits, options):
    with pytest.raises(qdmsim.InputError, match=next(iter(options))):
        qdmsim.Preprocessing(qdmsim.Model(digits / "int8/digits.mud"), **options)


def test_run_on_files(digits, tmp_path):
    model, photo = qdmsim.Model(digits / "repaired/digits.mud"), digits / "photos/7/0.png"
    assert qdmsim.run(digits / "repaired/digits.mud", [photo], top=2).top[0]["classes"][0]["class"] == 7
    assert qdmsim.run(model, photo, output=tmp_path / "out.npz", dequantize=True)
    with np.load(tmp_path / "out.npz") as written:
        outputs = model.run(qdmsim.Preprocessing(model).read(photo).array, dequantize=True)
        np.testing.assert_equal(dict(outputs), dict(written))
    for input, options in [(np.zeros(3), {}), (None, {}), (photo, {"top": 0}), (photo, {"isa": "scalar"})]:
        with pytest.raises(qdmsim.InputError):
            qdmsim.run(model, input, **options)


def test_compare_paths(digits, tmp_path):
    builds, photos = [digits / "bf16", digits / "int8"], digits / "photos"
    report = qdmsim.compare(*builds, input=photos, qtable=tmp_path / "qtable", html=tmp_path / "page.html")
    assert not report and (report.worst, report.top1) == ("fc1_Relu", [1, 0.92])
    assert "fc1_Relu BF16" in (tmp_path / "qtable").read_text()
    assert report.html() == (tmp_path / "page.html").read_text() and "&lt;svg" in report._repr_html_()
    assert qdmsim.compare(*builds, input=photos, min_top1=0.9, rank_on=1)
    assert not qdmsim.compare(*builds, input=photos, min_top1=0.95, rank_on=1)
    assert qdmsim.compare(digits / "int8").layers


def test_compare_models(digits):
    bf16, int8 = (qdmsim.Model(digits / build / "digits.cvimodel") for build in ("bf16", "int8"))
    photos, steps = sorted(digits.glob("photos/*/*.png")), qdmsim.Preprocessing(int8)
    x = np.concatenate([steps.read(it).array for it in photos])
    labels = [int(it.parent.name) for it in photos]
    report = pickle.loads(pickle.dumps(qdmsim.compare(bf16, int8, input=x, labels=labels)))
    assert (report.worst, report.top1) == ("fc1_Relu", [1, 0.92])
    assert qdmsim.compare(int8, int8, input=x[:2])
    for candidate, options in [
        (int8, {"labels": labels[1:]}), (int8, {"labels": np.negative(labels)}), (int8, {"qtable": "q"}),
        (digits / "int8", {}), (None, {}),
    ]:
        with pytest.raises(qdmsim.InputError):
            qdmsim.compare(bf16, candidate, input=x, **options)


def test_profile(digits, tmp_path):
    model = qdmsim.Model(digits / "int8/digits.cvimodel")
    report = qdmsim.profile(digits / "int8", mhz=500, trace=tmp_path / "trace.json")
    assert report.layers == qdmsim.profile(model, mhz=500).layers and "&lt;svg" in report._repr_html_()
    assert 0 < qdmsim.profile(model, mhz=1000).ms < report.ms
    assert json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert qdmsim.profile(model, model, memory=8) and not qdmsim.profile(model, memory=0.001)
    for models, options in [([], {}), ([model, digits / "int8"], {}), ([model], {"board": "uno"})]:
        with pytest.raises(qdmsim.InputError):
            qdmsim.profile(*models, **options)
