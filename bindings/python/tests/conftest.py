import os
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def corpus():
    path = Path(os.environ.get("QDMSIM_CORPUS", ROOT.parent / "shared"))
    if not path.is_dir():
        pytest.skip(f"the conformance corpus was NOT checked: there is no {path}")
    return path


@pytest.fixture(scope="session")
def shipped():
    """A model's path, its inputs and the vendor simulator's outputs."""

    def load(name):
        folder = ROOT / "testvectors/models" / name
        arrays = []
        for file in "input.npz", "expected.npz":
            with np.load(folder / file) as archive:
                arrays.append(dict(archive))
        return folder / "model.cvimodel", *arrays

    return load
