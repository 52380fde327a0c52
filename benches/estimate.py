#!/usr/bin/env python3
"""`qdmsim profile`: its CPU time beside `inspect --instructions`, and its error against a board.

    cargo build --release
    benches/estimate.py MODEL... [--times FILE.csv]

FILE.csv has the columns `model` (a file's name without .cvimodel), `mhz`, `ms` and `ion_mib`, which
may be empty. docs/profile.md says where the published ones are.
"""

import argparse
import csv
import json
import resource
import statistics
import subprocess
from pathlib import Path

QDMSIM = Path(__file__).resolve().parent.parent / "target" / "release" / "qdmsim"


def cpu_seconds(*command: str | Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return used() - start


def speeds(qdmsim: Path, models: list[Path], repeat: int) -> None:
    print("| Model | profile | inspect --instructions | Ratio |\n" + "| --- " * 4 + "|")
    for model in models:
        commands = [["profile"], ["inspect", "--instructions"]]
        runs = [[cpu_seconds(qdmsim, *it, model) for it in commands] for _ in range(repeat)]
        own, peer = map(min, zip(*runs, strict=True))
        print(f"| {model.stem} | {1e3 * own:.1f} ms | {1e3 * peer:.1f} ms | {own / peer:.2f} |")


def errors(qdmsim: Path, models: list[Path], times: Path) -> None:
    with times.open(newline="", encoding="utf-8-sig") as file:
        rows = {row["model"]: row for row in csv.DictReader(file)}
    print("\n| Model | MHz | Board, ms | Estimate | Error | Published MiB | Computed |")
    print("| --- " * 7 + "|")
    sizes = []
    for model in (model for model in models if model.stem in rows):
        row = rows[model.stem]
        command: list[str | Path] = [qdmsim, "profile", model, "--mhz", row["mhz"], "--format=json"]
        report = json.loads(subprocess.check_output(command))
        error = report["ms"] / float(row["ms"]) - 1
        sizes.append(abs(error))
        digits = len(row["ion_mib"].partition(".")[2]) or 2
        cells = [model.stem, row["mhz"], row["ms"], f"{report['ms']:.4g}", f"{error:+.1%}"]
        cells += [row["ion_mib"], f"{report['ion_bytes'] / 2**20:.{digits}f}"]
        print("| " + " | ".join(cells) + " |")
    if sizes:
        print(f"\nThe median error of {len(sizes)} is {statistics.median(sizes):.1%}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("models", nargs="+", type=Path, metavar="MODEL")
    parser.add_argument("--times", type=Path, metavar="FILE.csv")
    parser.add_argument("--repeat", type=int, default=7, help="the fastest run counts")
    parser.add_argument("--qdmsim", type=Path, default=QDMSIM, help="the binary")
    args = parser.parse_args()
    speeds(args.qdmsim.resolve(), args.models, args.repeat)
    if args.times:
        errors(args.qdmsim.resolve(), args.models, args.times)


if __name__ == "__main__":
    main()
