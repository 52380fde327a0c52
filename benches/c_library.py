"""Times an inference through libcviruntime.so beside one of `qdmsim run`, and prints a Markdown table.

Each folder holds model.cvimodel and input.npz, with the inputs in the model's own types. Both sides
must give the same outputs. The exit status is 1 if the library takes more than 1.1 times as long.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
from models import measure, run_once

HERE = Path(__file__).resolve().parent
MOST = 1.1
# Loading, and the checks of the first inferences, are timed apart and subtracted.
FIRST = 4


def benchmark(folder: Path, qdmsim: Path, work: Path) -> tuple[float, float]:
    """The CPU seconds of one inference: by the command, and through the library."""
    model, given, written = str(folder / "model.cvimodel"), folder / "input.npz", work / "out.npz"
    tensors = json.loads(subprocess.check_output([qdmsim, "inspect", model, "--format", "json"]))
    for index, tensor in enumerate(tensors["inputs"]):
        (work / f"in{index}").write_bytes(numpy.load(given)[tensor["name"]].tobytes())

    def command(repeat: int) -> list[str]:
        return [str(qdmsim), "run", model, "--input", str(given), "-o", str(written), "--repeat", str(repeat)]

    def library(repeat: int) -> list[str]:
        return [str(work / "client"), model, str(repeat), str(work)]

    extra = max(10, round(FIRST / run_once(command(FIRST)).cpu))
    usages = measure(command(FIRST), command(FIRST + extra), library(FIRST), library(FIRST + extra))
    for index, tensor in enumerate(tensors["outputs"]):
        if (work / f"out{index}").read_bytes() != numpy.load(written)[tensor["name"]].tobytes():
            sys.exit(f"{folder}: the two differ in {tensor['name']}")
    return (usages[1].cpu - usages[0].cpu) / extra, (usages[3].cpu - usages[2].cpu) / extra


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default="target/release", help="the folder of both")
    args = parser.parse_args()
    build, worst = args.build.resolve(), 0.0
    with tempfile.TemporaryDirectory() as work:
        sources = ["-I", str(HERE.parent / "bindings/c/include"), str(HERE / "c_library.c")]
        link = [f"-L{build}", "-lcviruntime", f"-Wl,-rpath,{build}"]
        subprocess.run(["cc", "-O2", "-o", f"{work}/client", *sources, *link], check=True)
        print("| Model | Command | C library | Ratio |", "| --- " * 4 + "|", sep="\n")
        for folder in args.folders:
            command, library = benchmark(folder, build / "qdmsim", Path(work))
            worst = max(worst, library / command)
            print(f"| {folder.name} | {command * 1e3:.2f} ms | {library * 1e3:.2f} ms | {library / command:.2f} |")
    sys.exit(worst > MOST)


if __name__ == "__main__":
    main()
