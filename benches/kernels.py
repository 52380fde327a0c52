#!/usr/bin/env python3
"""Times qdmsim's kernels beside their peers, in one run, and prints the ratios.

Needs an x86-64 CPU with AVX2, g++, and Debian's libgemmlowp-dev, libxnnpack-dev and
libpthreadpool-dev. Usage: benches/kernels.py [path to a release build of qdmsim]
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5
SMALL, LARGE = 16 << 10, 64 << 20
Measure = Callable[[], float]


def output(*command: object) -> str:
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def main() -> None:
    qdmsim = sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/qdmsim"
    # XNNPACK chooses the best level of this CPU, so it is compared with that one. The rest use AVX2.
    best = json.loads(output(qdmsim, "bench", "saturate", "--format", "json"))[-1]["isa"]

    def ours(op: str, semantics: str, elements: int = SMALL, isa: str = "avx2",
             layout: str = "channel-first", dtype: str | None = None) -> Measure:
        def measure() -> float:
            rows = json.loads(output(qdmsim, "bench", op, "--semantics", semantics, "--isa", isa,
                                     "--elements", elements, "--layout", layout, "--format", "json"))
            return float(next(r["elements_per_ns"] for r in rows if dtype in (None, r["dtype"])))
        return measure

    with tempfile.TemporaryDirectory() as folder:
        peers = Path(folder, "peers")
        output("g++", "-O2", "-std=c++17", "-mavx2", "-mfma", "-DGEMMLOWP_ENABLE_AVX2",
               "-Wno-ignored-attributes", ROOT / "benches/peers.cc", "-o", peers, "-lXNNPACK",
               "-lpthreadpool")

        def peer(name: str, elements: int = SMALL) -> Measure:
            return lambda: float(output(peers, name, elements))

        chip = ours("requantize", "cv183x")
        comparisons = [
            ("requantize cv183x", chip, "gemmlowp AVX2", peer("gemmlowp")),
            ("requantize cv183x, 64 Mi", ours("requantize", "cv183x", LARGE),
             "a loop that only narrows", peer("narrow", LARGE)),
            ("requantize cv183x, channel-last", ours("requantize", "cv183x", layout="channel-last"),
             "channel-first", chip),
            (f"qlinear_mul mlas-sse2, {best}", ours("qlinear_mul", "mlas-sse2", isa=best),
             "XNNPACK multiply", peer("xnnpack-multiply")),
            (f"quantize torchao-neon, {best}", ours("quantize", "torchao-neon", isa=best),
             "XNNPACK convert", peer("xnnpack-convert")),
        ]
        for op, semantics, dtype in [("scale", "simd-avx512", "u8"), ("scale", "qdm", "u8"),
                                     ("axpy", "paddle-aarch64", "f32"),
                                     ("axpy", "paddle-armv7", "f32"), ("axpy", "qdm", "i8")]:
            comparisons.append((f"{op} {semantics}, {dtype}", ours(op, semantics, dtype=dtype),
                                "its reference", ours(op, semantics, isa="scalar", dtype=dtype)))

        print("| Kernel | Elements/ns | Peer | Elements/ns | Ratio |\n| --- | --- | --- | --- | --- |")
        for name, measure, peer_name, measure_peer in comparisons:
            # Taking turns exposes both to the same disturbances.
            pairs = [(measure(), measure_peer()) for _ in range(ROUNDS)]
            own, other = (max(figures) for figures in zip(*pairs))
            print(f"| {name} | {own:.2f} | {peer_name} | {other:.2f} | {own / other:.2f} |", flush=True)


if __name__ == "__main__":
    main()
