#!/usr/bin/env python3
"""Time and memory of `qdmsim compare`, beside those of running the baseline once on each input.

    cargo build --release
    benches/compare.py BASELINE CANDIDATE PICTURES [--rank-on 32] [--threads 2]

BASELINE is a bf16 deploy folder. The first row takes as many pictures as are ranked on. The others
take all of them, then three times over, to show that memory does not grow.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

QDMSIM = Path(__file__).resolve().parent.parent / "target" / "release" / "qdmsim"


def measure(command: list[str]) -> tuple[float, float, float]:
    """A process's wall seconds, CPU seconds and peak MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(process.returncode)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("baseline", "candidate", "pictures"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rank-on", type=int, default=32)
    parser.add_argument("--threads", default="2")
    parser.add_argument("--qdmsim", type=Path, default=QDMSIM)
    args = parser.parse_args()
    files = sorted(args.pictures.rglob("*"))
    pictures = [str(it) for it in files if it.suffix.lower() in (".png", ".jpg", ".jpeg")]
    few = pictures[:: max(len(pictures) // args.rank_on, 1)][: args.rank_on]
    model = next(args.baseline.glob("*.cvimodel"))
    common = [str(args.qdmsim), "--threads", args.threads]

    print("| Inputs | Wall | CPU | Peak memory | CPU over `run` |\n" + "| --- " * 5 + "|")
    for inputs in (few, pictures, pictures * 3):
        builds = [str(args.baseline), str(args.candidate)]
        ranked = ["--rank-on", str(args.rank_on)]
        wall, cpu, peak = measure([*common, "compare", *builds, *ranked, "--input", *inputs])
        _, plain, _ = measure([*common, "run", str(model), "--top", "1", "--input", *inputs])
        cells = f"{len(inputs)} | {wall:.1f} s | {cpu:.1f} s | {peak:.0f} MiB | {cpu / plain:.0f}"
        print(f"| {cells} |", flush=True)


if __name__ == "__main__":
    main()
