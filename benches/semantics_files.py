#!/usr/bin/env python3
"""Times semantics files on one thread, beside the built-in reference and the chip's steps in NumPy.

Usage: benches/semantics_files.py [path to a release build of qdmsim]
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
ROUNDS, CHANNELS, RUN = 5, 16, 1024


def ours(qdmsim: str, semantics: object) -> float:
    """Elements a second, in the slower layout."""
    command = [qdmsim, "bench", "requantize", "--semantics", str(semantics), "--isa", "scalar",
               "--elements", str(CHANNELS * RUN), "--format", "json"]
    rows = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return 1e9 * min(float(row["elements_per_ns"]) for row in rows)


def in_numpy() -> float:
    """Elements a second of the golden model that one would write by hand."""
    rng = np.random.default_rng(1)
    x = rng.integers(-50_000, 50_000, (CHANNELS, RUN), dtype=np.int32)
    bias = rng.integers(-20_000, 20_000, (CHANNELS, 1), dtype=np.int32)
    multiplier = rng.integers(1 << 30, 1 << 31, (CHANNELS, 1))
    rshift = rng.integers(5, 12, (CHANNELS, 1))
    best = float("inf")
    for _ in range(100):
        start = time.perf_counter()
        high = (((x + bias) * multiplier + (1 << 30)) >> 31).astype(np.int32)
        ((high + (1 << (rshift - 1)) - (high < 0)) >> rshift).clip(-128, 127).astype(np.int8)
        best = min(best, time.perf_counter() - start)
    return x.size / best


def main() -> None:
    qdmsim = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/qdmsim")
    print("| File | Million elements/s | Ratio to the built-in reference | Ratio to NumPy |")
    print("| --- | --- | --- | --- |")
    for file in sorted(ROOT.glob("examples/semantics/*.semantics.yaml")):
        # Taking turns exposes all three to the same disturbances.
        rounds = [(ours(qdmsim, file), ours(qdmsim, "cv183x"), in_numpy()) for _ in range(ROUNDS)]
        own, built_in, peer = (max(figures) for figures in zip(*rounds, strict=True))
        name = file.name.removesuffix(".semantics.yaml")
        print(f"| `{name}` | {own / 1e6:.0f} | {own / built_in:.2f} | {own / peer:.2f} |", flush=True)


if __name__ == "__main__":
    main()
