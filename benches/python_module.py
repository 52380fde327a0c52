"""Times the Python module beside the command, in one run, and prints the ratios.

Run it with a Python in which a release build of the package is installed, on two idle cores.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import qdmsim

ROUNDS = 7
SECONDS = 0.25
ELEMENTS = 1_000_000
Measure = Callable[[], float]


def fastest(work: Callable[[], object]) -> float:
    """The seconds of the fastest of many calls, which is what the command reports too."""
    times, end = [], time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def row(what: str, ours: Measure, peer: Measure, target: str) -> None:
    """Takes turns, so that both meet the same load."""
    mine, theirs = map(min, zip(*((ours(), peer()) for _ in range(ROUNDS))))
    print(f"| {what} | {mine * 1e3:.3f} | {theirs * 1e3:.3f} | {mine / theirs:.2f} | {target} |", flush=True)


def time_model(folder: Path, command: Callable[..., Any]) -> None:
    path, inputs = folder / "model.cvimodel", dict(np.load(folder / "input.npz"))
    model, vendors = qdmsim.Model(path), qdmsim.pyruntime.Model(path, output_all_tensors=False)
    for tensor, spec in zip(vendors.inputs, model.inputs):
        tensor.data[...] = spec.quantize(inputs[spec.name])
    repeat = max(5, int(SECONDS / fastest(vendors.forward)))

    def through_command() -> float:
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch, "out.npz")
            report = command("run", path, "--input", folder / "input.npz", "-o", output, "--repeat", repeat)
            if any(model.run(inputs)[name].tobytes() != it.tobytes() for name, it in np.load(output).items()):
                sys.exit(f"{folder}: the module and the command give different outputs")
        return float(report["seconds_per_inference"])

    def in_threads(threads: int) -> Measure:
        def measure() -> float:
            with ThreadPoolExecutor(threads) as pool:
                start = time.perf_counter()
                list(pool.map(lambda _: [len(model.run(inputs)) for _ in range(repeat)], range(threads)))
                return (time.perf_counter() - start) / (threads * repeat)
        return measure

    run, forward = lambda: fastest(lambda: model.run(inputs)), lambda: fastest(vendors.forward)
    row(f"{folder.name}: `Model.run`, against `run --repeat`", run, through_command, "at most 1.1")
    row(f"{folder.name}: `pyruntime`, against `run --repeat`", forward, through_command, "at most 1.1")
    row(f"{folder.name}: one thread, against two", in_threads(1), in_threads(2), "at least 1.7")


def time_requantize(command: Callable[..., Any]) -> None:
    def kernel() -> Any:
        rows = command("bench", "requantize", "--semantics", "cv183x", "--elements", ELEMENTS,
                       "--layout", "channel-first", "--isa", command("list")["isas"][-1])
        return rows[0]

    shape, random = kernel()["shape"], np.random.default_rng(0)
    x = random.integers(-50_000, 50_000, shape, np.int32)
    multiplier = random.integers(1 << 30, 1 << 31, shape[1])
    rshift, bias = random.integers(6, 11, shape[1]), random.integers(-5000, 5000, shape[1])
    row(f"`requantize` of {shape}, against `bench`",
        lambda: fastest(lambda: qdmsim.requantize(x, multiplier=multiplier, rshift=rshift, bias=bias)),
        lambda: ELEMENTS / float(kernel()["elements_per_ns"]) / 1e9, "at most 1.2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each has model.cvimodel and input.npz")
    parser.add_argument("--qdmsim", default=Path(sys.executable).with_name("qdmsim"),
                        help="the command [default: the package's, which is of the same build]")
    arguments = parser.parse_args()
    # `bench` times a kernel on one thread, so the module gets no more.
    os.environ["RAYON_NUM_THREADS"] = "1"

    def command(*words: object) -> Any:
        return json.loads(subprocess.check_output([arguments.qdmsim, *map(str, words), "--format", "json"]))

    print("| Work | ms | The other, ms | Ratio | Target |\n| --- | --- | --- | --- | --- |")
    for folder in arguments.folders:
        time_model(folder, command)
    time_requantize(command)


if __name__ == "__main__":
    main()
