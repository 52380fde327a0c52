"""Tests a NumPy requantizer against the chip: `pytest examples/python/test_kernel.py`.

With PLANTED_BUG=1 in the environment, its shift rounds ties up, and the failure says so.
"""

import os
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import qdmsim
from qdmsim.testing import assert_bit_exact

MULTIPLIER, RSHIFT = 1518500250, 7
SUITE = qdmsim.gen(
    "requantize", mode="qdm", multiplier=MULTIPLIER, rshift=RSHIFT, bias=0, relu=False, output="i8"
)


def kernel(x: NDArray[Any]) -> NDArray[np.int8]:
    high = (x.astype(np.int64) * MULTIPLIER + (1 << 30)) >> 31
    half = (1 << (RSHIFT - 1)) - (0 if os.environ.get("PLANTED_BUG") else high < 0)
    y: NDArray[np.int8] = np.clip((high + half) >> RSHIFT, -128, 127).astype(np.int8)
    return y


@pytest.mark.parametrize("vector", SUITE.vectors, ids=lambda vector: vector.name)
def test_kernel(vector: qdmsim.Vector) -> None:
    (x,) = vector.inputs
    assert_bit_exact(kernel(x), qdmsim.requantize, x, **vector.params)
