"""The examples, run as their users run them."""

import json
import os
import runpy
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import qdmsim


def test_dask_on_a_local_cluster(root, shipped, tmp_path):
    # The labels are the vendor simulator's answers, but for seven.
    model, inputs, expected = shipped("residual_batch4.cv181x")
    (images,), (scores,) = inputs.values(), expected.values()
    order = np.random.default_rng(0).integers(4, size=301)
    labels = scores.reshape(4, -1).argmax(axis=1)[order]
    labels[-7:] += 1
    np.save(tmp_path / "images.npy", images[order])
    np.save(tmp_path / "labels.npy", labels)
    command = [sys.executable, root / "examples/python/score_on_dask.py", model, "images.npy", "labels.npy"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).startswith("294 of 301 right")


def test_the_kernel_passes_and_its_planted_bug_is_named(root):
    command = [sys.executable, "-m", "pytest", "-q", root / "examples/python/test_kernel.py"]
    subprocess.check_call(command)
    result = subprocess.run(command, env=os.environ | {"PLANTED_BUG": "1"}, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "hint:" in result.stdout


@pytest.mark.parametrize("name", ["cpu_yolo_tiny.cv182x", "cpu_ssd_ties.cv181x"])
def test_boxes_are_drawn_where_the_routine_puts_them(root, shipped, tmp_path, name):
    path, inputs, expected = shipped(name)
    example = runpy.run_path(root / "examples/python/draw_boxes.py")
    best = example["detect"](qdmsim.Model(path), inputs["input"], 0)[0]
    row = next(iter(expected.values()))[0, 0, 0]
    if "yolo" in name:
        assert [*(best[:2] + best[2:4]) / 2, *(best[2:4] - best[:2]), *best[4:]] == pytest.approx(row, abs=1e-6)
    else:
        assert [0, *best[4:], *best[:4]] == row.tolist()

    photo = root / "tests/data/pictures/wide.png"
    flags = ["--pixel-format=rgb", "--mean=128", "--scale=0.02", "--resize=stretch"]
    command = [sys.executable, example["__file__"], path, photo, tmp_path / "boxes.png", *flags]
    left, top, *_ = json.loads(subprocess.check_output(command, text=True).splitlines()[-1].split(" at ")[1])
    with Image.open(tmp_path / "boxes.png") as drawn, Image.open(photo) as original:
        assert drawn.size == original.size and drawn.getpixel((left, top)) == (255, 0, 0)


def test_raw_yolo_heads(root):
    example = runpy.run_path(root / "examples/python/draw_boxes.py")
    distances, logits = np.full((1, 4, 16, 2, 4), -99.0), np.full((1, 3, 2, 4), -9.0)
    distances[0, :, 1], logits[0, 2, 1, 0] = 0, 0
    boxes = example["from_head"](distances, logits)
    # The cell's centre is (0.5, 1.5) in a grid that is 4 wide and 2 high, and each side is 1 away.
    best = [-0.125, 0.25, 0.375, 1.25, 2, 0.5]
    assert boxes[4] == pytest.approx(best)
    rivals = np.array([best, best, best]) + [[0] * 5 + [-0.1], [0] * 6, [0] * 4 + [-1, -0.2]]
    assert example["suppress"](rivals)[:, 5] == pytest.approx([0.5, 0.3])
