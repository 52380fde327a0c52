#!/usr/bin/env python3
"""CPU time of `qdmsim validate` on deploy folders, beside one inference of the vendor's simulator.

    cargo build --release
    benches/validate.py DEPLOY_FOLDER... [--vendor-python 'COMMAND']
    benches/validate.py DEPLOY_FOLDER... --before OLDER_QDMSIM

COMMAND starts a Python that can import the vendor's `pyruntime_cvi`. Without it, only qdmsim is
timed. For a series of growing models, compile those of benches/validate_networks.py.
"""

import argparse
import json
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

QDMSIM = Path(__file__).resolve().parent.parent / "target" / "release" / "qdmsim"

# Loading is left out, and the simulator's own threads are counted.
VENDOR_INFERENCE = """
import sys, time, numpy, pyruntime_cvi
model = pyruntime_cvi.Model(sys.argv[1], output_all_tensors=False)
arrays = numpy.load(sys.argv[2])
for tensor in model.inputs:
    tensor.data[...] = arrays[tensor.name].reshape(tensor.data.shape)
start = time.process_time()
model.forward()
print("cpu seconds", time.process_time() - start, file=sys.stderr)
"""


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def qdmsim(program: Path, *arguments: str) -> tuple[float, Any]:
    """The CPU time of a whole process, and its report."""
    start = children_cpu()
    done = subprocess.run(
        [program, *arguments, "--format", "json"], stdout=subprocess.PIPE, check=False
    )
    if done.returncode not in (0, 1):
        sys.exit(done.returncode)
    return children_cpu() - start, json.loads(done.stdout)


def vendor_seconds(python: str, model: str, arrays: str) -> float:
    command = [*shlex.split(python), "-c", VENDOR_INFERENCE, model, arrays]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(said.rpartition("cpu seconds")[2].split()[0])


def against_older(new: Path, old: Path, folders: list[str], repeat: int) -> None:
    print("| Folder | validate | Before | Ratio |\n" + "| --- " * 4 + "|")
    for folder in folders:
        turns = [
            [qdmsim(it, "validate", folder)[0] for it in (new, old)]
            for _ in range(repeat)
        ]
        now, before = (min(times) for times in zip(*turns, strict=True))
        print(
            f"| {Path(folder).name} | {now:.3f} s | {before:.3f} s | {now / before:.2f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", metavar="DEPLOY_FOLDER")
    parser.add_argument("--vendor-python", metavar="COMMAND")
    parser.add_argument("--repeat", type=int, default=3, help="the fastest run counts")
    parser.add_argument("--qdmsim", type=Path, default=QDMSIM)
    parser.add_argument(
        "--before", type=Path, help="time an older qdmsim instead of the vendor"
    )
    args = parser.parse_args()
    if args.before:
        against_older(args.qdmsim, args.before, args.folders, args.repeat)
        return
    print(
        "| Folder | Instructions | Compared | Findings | validate | Per instruction ",
        end="",
    )
    print("| Vendor inference | Ratio |\n" + "| --- " * 8 + "|")
    for folder in args.folders:
        runs = [qdmsim(args.qdmsim, "validate", folder) for _ in range(args.repeat)]
        seconds, report = min(runs, key=lambda run: run[0])
        count = sum(
            qdmsim(args.qdmsim, "inspect", report["model"])[1]["counts"].values()
        )
        cells = [
            Path(folder).name,
            count,
            len(report["compared"]),
            len(report["findings"]),
        ]
        cells += [f"{seconds:.2f} s", f"{1e6 * seconds / max(count, 1):.0f} us"]
        if args.vendor_python:
            vendor = vendor_seconds(
                args.vendor_python, report["model"], report["input"]
            )
            cells += [f"{vendor:.1f} s", f"1/{vendor / seconds:.0f}"]
        else:
            cells += ["not run", ""]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
