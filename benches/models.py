"""Times `qdmsim run` beside the vendor's simulator and onnxruntime, and prints Markdown tables.

Each folder holds model.cvimodel and input.npz. Outputs must equal the vendor simulator's. If it also
holds the lowered graph as tpu.mlir and weights.npz, the compiler's interpreter is timed too. If its
name starts with that of a network that the onnxruntime peer builds, so is that.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

ROUNDS = 5
MANY_INPUTS = 32
MANY_THREADS = 8
# The CPU seconds after which a slow peer is not called again.
PATIENCE = 3
# A smaller model's process takes less memory than this script, which hides its peak.
LARGE_MODEL = 1 << 20
PEER_NETWORKS = ("resnet18", "mobilenetv2")


def least_cpu(work: Callable[[], object]) -> float:
    """The CPU seconds of the cheapest of a few calls, over all threads."""
    times: list[float] = []
    while len(times) < ROUNDS and sum(times) < PATIENCE:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def time_vendor(folder: Path, ours: Path, report: Path) -> None:
    """Runs in the vendor's Python, which alone can import its modules."""
    numpy = import_module("numpy")
    inputs, outputs = numpy.load(folder / "input.npz"), numpy.load(ours)
    model = import_module("pyruntime_cvi").Model(str(folder / "model.cvimodel"), output_all_tensors=False)
    arrays = {tensor.name: inputs[tensor.name].reshape(tensor.data.shape) for tensor in model.inputs}

    def infer() -> None:
        for tensor in model.inputs:
            tensor.data[...] = arrays[tensor.name]
        model.forward()

    times = {"simulator": least_cpu(infer)}
    for tensor in model.outputs:
        if tensor.data.tobytes() != outputs[tensor.name].tobytes():
            sys.exit(f"{folder}: output {tensor.name} differs from the vendor simulator's")
    if (folder / "tpu.mlir").exists():
        os.chdir(folder)
        graph = import_module("pymlir").module()
        graph.load("tpu.mlir")
        for name in graph.input_names:
            graph.set_tensor(name, arrays[name].astype("float32"), arrays[name].shape)
        times["interpreter"] = least_cpu(graph.invoke)
    report.write_text(json.dumps(times))


@dataclass(order=True)
class Usage:
    """What one process took: seconds, and bytes at its peak."""

    cpu: float
    wall: float
    memory: int


def run_once(command: list[str]) -> Usage:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {shlex.join(command)}")
    return Usage(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss << 10)


def measure(*commands: list[str], turns: int = ROUNDS) -> list[Usage]:
    """For each command, the least CPU time and wall time, and the most memory, of a few runs.

    Taking turns exposes all of them to the same disturbances.
    """
    rounds = [[run_once(command) for command in commands] for _ in range(turns)]
    return [
        Usage(min(runs).cpu, min(run.wall for run in runs), max(run.memory for run in runs)) for runs in zip(*rounds)
    ]


def time_onnxruntime(folder: Path, peer: list[str]) -> float | None:
    """The least of a few medians, if there is a peer and it has this network."""
    network = next((name for name in PEER_NETWORKS if folder.name.startswith(name)), None)
    if not peer or network is None:
        return None
    return min(float(subprocess.check_output([*peer, network]).split()[-1]) for _ in range(3))


def time_model(folder: Path, qdmsim: list[str], vendor_python: list[str], peer: list[str], work: Path) -> str:
    """A row of the first table."""
    model, ours, report = folder / "model.cvimodel", work / "ours.npz", work / "times.json"
    single = [*qdmsim, "run", str(model), "--threads", "1", "--input", str(folder / "input.npz"), "-o", str(ours)]
    # Enough inferences for half a second. They include the one that prepares the program.
    extra = 20
    while (seconds := run_once([*single, "--repeat", str(extra)]).cpu) < 0.5:
        extra = int(extra * 0.7 / seconds)
    whole, repeated = (usage.cpu for usage in measure(single, [*single, "--repeat", str(1 + extra)]))
    each = (repeated - whole) / extra
    engine = time_onnxruntime(folder, peer)

    helper = [*vendor_python, str(Path(__file__).resolve()), "--as-vendor", str(folder), str(ours), str(report)]
    vendor = subprocess.run(helper, capture_output=True, text=True, errors="replace", check=False)
    if vendor.returncode:
        sys.exit(vendor.stderr)
    times = json.loads(report.read_text())
    simulator, interpreter = times["simulator"], times.get("interpreter")
    beside = f"{interpreter * 1e3:.3g} ms, {interpreter / each:.0f}x" if interpreter else ""
    against = f"{engine * 1e3:.1f} ms, {each / engine:.2f}" if engine else ""
    return (
        f"| {folder.name} | {each * 1e3:.3g} ms | {simulator:.3g} s, {simulator / each:.0f}x | {against} "
        f"| {whole * 1e3:.3g} ms, {simulator / whole:.0f}x | {beside} |"
    )


def scale_model(folder: Path, qdmsim: list[str], work: Path) -> str:
    """A row of the second table."""
    model = folder / "model.cvimodel"
    inputs = [str(shutil.copy(folder / "input.npz", work / f"{index}.npz")) for index in range(MANY_INPUTS)]
    many = [*qdmsim, "run", str(model), "--input", *inputs, "-o", str(work / "outputs"), "--threads"]
    one, two = measure([*many, "1"], [*many, "2"], turns=2)
    further = (run_once([*many, str(MANY_THREADS)]).memory - one.memory) / (MANY_THREADS - 1)
    memory = json.loads(subprocess.check_output([*qdmsim, "inspect", str(model), "--format", "json"]))["memory"]
    activations = memory["shared"] + memory["private"] + memory["inputs_and_outputs"]
    sizes = " | ".join(f"{size / 1e6:.1f} MB" for size in (model.stat().st_size, one.memory, further, activations))
    return f"| {folder.name} | {one.wall / two.wall:.2f}x | {sizes} |"


def main() -> None:
    if sys.argv[1:2] == ["--as-vendor"]:
        time_vendor(*map(Path, sys.argv[2:]))
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--qdmsim", default="target/release/qdmsim", help="the command, with any options")
    parser.add_argument("--vendor-python", default="python", help="the command for a Python with tpu-mlir")
    parser.add_argument("--onnxruntime-peer", help="onnxruntime_peer.py, which runs in the vendor's Python")
    args = parser.parse_args()
    qdmsim, vendor_python = shlex.split(args.qdmsim), shlex.split(args.vendor_python)
    peer = [*vendor_python, args.onnxruntime_peer] if args.onnxruntime_peer else []
    folders = [folder.resolve() for folder in args.folders]
    print("| Model | qdmsim | Vendor simulator | onnxruntime | Whole process | Interpreter |")
    print("| --- " * 6 + "|")
    for folder in folders:
        with tempfile.TemporaryDirectory() as work:
            print(time_model(folder, qdmsim, vendor_python, peer, Path(work)), flush=True)
    print("\n| Model | Two threads over one | File | Peak memory | Each further thread | Activations |")
    print("| --- " * 6 + "|")
    for folder in folders:
        if (folder / "model.cvimodel").stat().st_size >= LARGE_MODEL:
            with tempfile.TemporaryDirectory() as work:
                print(scale_model(folder, qdmsim, Path(work)), flush=True)


if __name__ == "__main__":
    main()
