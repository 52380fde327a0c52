#!/usr/bin/env python3
"""Changes one field of one instruction at a time, and scores whom `qdmsim validate` then names.

    cargo build --release
    benches/suspects.py DEPLOY_FOLDER... [--count 100] [--seed 1]

Each folder must be sound. Changes are drawn until COUNT of them have altered an output; those that
alter none, or that `run` refuses, are not scored. A change is named if its instruction is that of
the first finding or one of its sources. Those instructions are the suspects. The exit status is 1
if fewer than 85% are named, or if there are more than five suspects on average.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

QDMSIM = Path(__file__).resolve().parent.parent / "target" / "release" / "qdmsim"


@dataclass
class Outcome:
    """What `validate` made of one change that altered an output."""

    is_load: bool
    found: bool
    # The changed instruction's place: 0 for the finding's own, 1 for its first source, and so on.
    place: int | None
    suspects: int


@dataclass
class Deploy:
    program: Path
    folder: Path
    scratch: Path
    report: Any = field(init=False)

    def __post_init__(self) -> None:
        self.report = self.json("validate", self.folder)
        if self.report["verdict"] != "agreed":
            sys.exit(f"{self.folder} must validate as it is")

    def json(self, *arguments: object) -> Any:
        command = [str(self.program), *map(str, arguments), "--format", "json"]
        return json.loads(
            subprocess.run(command, capture_output=True, check=False).stdout
        )

    def outputs(self, *flags: str) -> bytes | None:
        path = self.scratch / "out.npz"
        path.unlink(missing_ok=True)
        self.json(
            "run", self.report["model"], "-i", self.report["input"], "-o", path, *flags
        )
        return path.read_bytes() if path.exists() else None


def draw(rng: random.Random, line: Any, bits: dict[str, int]) -> str:
    """A change to one instruction. Most fields are 0 and unused, so the others are preferred."""
    fields: dict[str, int] = line["fields"]
    (name,) = rng.choices(
        list(fields), [4 if value else 1 for value in fields.values()]
    )
    old = new = fields[name]
    while new == old:
        flipped, any_value = (
            old ^ 1 << rng.randrange(bits[name]),
            rng.getrandbits(bits[name]),
        )
        new = rng.choice(
            [flipped, old + 1, old - 1, 0, old + 16, old * 2, old // 2, -1, any_value]
        )
        new %= 1 << bits[name]
    return f"{line['section']}:{line['instruction']}.{name}={new}"


def score(deploy: Deploy, count: int, seed: int, verbose: bool) -> list[Outcome]:
    listing = deploy.json("inspect", deploy.report["model"], "--fields")
    rng, right = random.Random(seed), deploy.outputs()
    outcomes: list[Outcome] = []
    while len(outcomes) < count:
        line = rng.choice(listing["instructions"])
        change = draw(rng, line, listing["field_bits"])
        if deploy.outputs("--set", change) in (None, right):
            continue
        findings = deploy.json("validate", deploy.folder, "--set", change).get(
            "findings", []
        )
        named = [site for first in findings[:1] for site in [first, *first["sources"]]]
        sites = [
            (site["section"], site["instruction"]) for site in named if site["section"]
        ]
        suspects, own = (
            list(dict.fromkeys(sites)),
            (line["section"], line["instruction"]),
        )
        place = suspects.index(own) if own in suspects else None
        is_load = line["text"].split()[3].startswith("load")
        outcomes.append(Outcome(is_load, bool(findings), place, len(suspects)))
        if verbose and place is None:
            kind = findings[0]["kind"] if findings else "no finding"
            print(f"{deploy.folder} --set {change}: {kind}", file=sys.stderr)
    return outcomes


def share(outcomes: list[Outcome], places: int = sys.maxsize) -> float:
    named = sum(it.place is not None and it.place < places for it in outcomes)
    return named / max(len(outcomes), 1)


def average(outcomes: list[Outcome]) -> float:
    return sum(it.suspects for it in outcomes) / len(outcomes)


def row(name: str, outcomes: list[Outcome]) -> None:
    loads = [it for it in outcomes if it.is_load]
    shares = [share(outcomes), share(loads), share(outcomes, 2), share(outcomes, 1)]
    cells = [name, str(len(outcomes)), str(sum(it.found for it in outcomes))]
    cells += [f"{it:.0%}" for it in shares] + [f"{average(outcomes):.1f}"]
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, metavar="DEPLOY_FOLDER")
    parser.add_argument(
        "--count", type=int, default=100, help="scored changes for each folder"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--qdmsim", type=Path, default=QDMSIM)
    parser.add_argument(
        "--verbose", action="store_true", help="list the changes not named"
    )
    args = parser.parse_args()
    print(
        "| Folder | Changes | With a finding | Named | Of loads | As instruction or first ",
        end="",
    )
    print("source | As instruction | Suspects |\n" + "| --- " * 8 + "|")
    total: list[Outcome] = []
    with tempfile.TemporaryDirectory() as scratch:
        for folder in args.folders:
            deploy = Deploy(args.qdmsim, folder, Path(scratch))
            outcomes = score(deploy, args.count, args.seed, args.verbose)
            row(folder.name, outcomes)
            total += outcomes
    row("All", total)
    return int(share(total) < 0.85 or average(total) > 5)


if __name__ == "__main__":
    sys.exit(main())
