#!/usr/bin/env python3
"""Measures how the time and memory of check, gen and diff grow, and prints the ratios.

Usage: benches/scaling.py [path to a release build of qdmsim]. The brute-force diff takes minutes.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
QDMSIM = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "target/release/qdmsim"
MIB = 1 << 20


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def cost(*arguments: object, status: int = 0) -> Cost:
    """The CPU time and peak memory of one command."""
    child = subprocess.Popen([QDMSIM, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, ending, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"qdmsim {arguments[0]} did not exit with {status}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def generate(name: str, elements: int) -> tuple[Cost, int]:
    """The cost of generating one case, and the size of its files."""
    spent = cost("gen", "requantize", "--count", 1, "--shape", f"1,64,{elements // 64}", "-o", f"{name}.yaml")
    return spent, sum(path.stat().st_size for path in Path().glob(f"{name}.*"))


def many_cases(count: int) -> Cost:
    case = ("  - {name: case%d, op: requantize, params: {multiplier: 1518500250, rshift: 7}, agree_with: [gemmlowp],"
            " inputs: {x: {dtype: i32, shape: [1024], random: {seed: %d, min: -20000, max: 20000}}}}\n")
    Path("many.yaml").write_text("version: 1\ncases:\n" + "".join(case % (n, n) for n in range(count)))
    return cost("check", "many.yaml")


def row(what: str, figure: float, against: str, other: float, unit: str) -> None:
    print(f"| {what} | {figure:.4g} {unit} | {against} | {other:.4g} {unit} | {figure / other:.3g} |", flush=True)


def main() -> None:
    print("| Measured | | Against | | Ratio |\n| --- | --- | --- | --- | --- |")
    for name, elements in [("small", 8 * MIB), ("large", 64 * MIB)]:
        spent, size = generate(name, elements)
        row(f"`gen` of {elements // MIB} Mi elements, peak memory", spent.peak_bytes / MIB, "its output", size / MIB, "MiB")
    row("`check` of 64 Mi elements, peak memory", cost("check", "large.yaml").peak_bytes / MIB, "its files", size / MIB, "MiB")
    row("`check` of 20,000 cases", many_cases(20_000).seconds, "2,000 cases", many_cases(2_000).seconds, "s")

    rng = random.Random(1)
    layer = [(rng.randrange(1 << 30, 1 << 31), rng.randrange(5, 13)) for _ in range(512)]

    def diff(channels: list[tuple[int, int]], *more: str) -> float:
        multipliers, shifts = (",".join(map(str, column)) for column in zip(*channels))
        return cost("diff", "requantize", "cv183x", "single-rounding", "-p", f"multiplier={multipliers}",
                    "-p", f"rshift={shifts}", *more, status=1).seconds

    row("`diff` of 512 channels", diff(layer), "brute force on one, references only",
        diff(layer[:1], "--brute-force", "--isa", "scalar"), "s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
