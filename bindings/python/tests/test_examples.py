"""The examples, run as their users run them."""

import os
import subprocess
import sys

import numpy as np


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
