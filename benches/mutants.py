#!/usr/bin/env python3
"""The share of a C kernel's mechanical mutants that `qdmsim test` catches.

    cargo build --release
    benches/mutants.py [KERNEL.c...] [--semantics S] [--sample N]      # needs cc, z3-solver and pycparser

A mutant changes one operator, constant, type, name or statement, or sticks one bit of a variable.
It is left out only if it does not compile, or is proved equivalent: its machine code is the
kernel's, or z3 shows that the changed function gives the same result for all arguments that its
asserts allow. Every other survivor counts as missed, and is printed. Exit status 1 is under 98%.
"""

import argparse
import hashlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from c_proof import proves_equal

HERE = Path(__file__).resolve().parent
QDMSIM = os.environ.get("QDMSIM", str(HERE.parent / "target" / "release" / "qdmsim"))
COMPILE = ["cc", "-std=c99", "-O2", "-fwrapv", "-DNDEBUG", "-pedantic-errors", "-c"]
GOAL = 0.98

FUNCTION = re.compile(r"^\w[\w ]* (\w+)\(([^)]*)\) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
TOKEN = re.compile(r"assert\(.*;|\w+|<<|>>|&&|\|\||\+\+|[-+<>=!]=|\S")
VARIABLE = re.compile(r"\b(?:u?int\d+_t|size_t|int) (?:\*(?:restrict )?)?(\w+)")
DEFINITION = re.compile(r"^ +u?int(\d+)_t \w+ = (.*);", re.MULTILINE)
STATEMENT = re.compile(
    r"^ +(?:\w+(?:\[.*?\])? [-+]?= |\w+\((?<!assert\()|return ).*;$", re.MULTILINE
)
FAMILIES = ["+ - *", "/ % *", "& | ^", "<< >>", "&& ||", "+= -= =", "< <= > >= == !="]
TYPES = {
    "int8_t": ["uint8_t"],
    "int32_t": ["uint32_t", "int16_t"],
    "uint32_t": ["int32_t", "uint16_t"],
    "int64_t": ["uint64_t", "int32_t"],
    "size_t": ["uint8_t", "uint16_t"],
}


@dataclass(frozen=True)
class Mutant:
    function: re.Match[str]
    start: int
    end: int
    text: str

    def source(self) -> str:
        return self.function.string[: self.start] + self.text + self.function.string[self.end :]

    def __str__(self) -> str:
        line = self.function.string.count("\n", 0, self.start)
        return f"{line + 1}: {self.source().splitlines()[line].strip()}"


def replacements(token: str, variables: list[str]) -> list[str]:
    if token[0].isdigit():
        value, suffix = int(token.rstrip("u"), 0), "u" * token.endswith("u")
        others = {0, value - 1, value + 1, value // 2, value * 2} - {value}
        return [f"({other}{suffix})" for other in sorted(others)]
    if token in variables:
        return [other for other in variables if other != token]
    family = {it for family in FAMILIES if token in family.split() for it in family.split()}
    if token == "=":
        return []
    return sorted(family - {token}) + TYPES.get(token, []) + [""] * (token in "~!")


def mutants(source: str) -> Iterator[Mutant]:
    for function in FUNCTION.finditer(source):
        body = function.span(3)
        for token in TOKEN.finditer(source, *body):
            known = sorted(set(VARIABLE.findall(source, function.start(2), token.start())))
            for text in replacements(token[0], known):
                yield Mutant(function, *token.span(), text)
        for statement in STATEMENT.finditer(source, *body):
            yield Mutant(function, *statement.span(), ";")
        for definition in DEFINITION.finditer(source, *body):
            for bit in range(int(definition[1])):
                for stuck in (f"| 1ull << {bit}", f"& ~(1ull << {bit})"):
                    yield Mutant(function, *definition.span(2), f"({definition[2]}) {stuck}")


def machine_code(source: str, folder: Path) -> bytes | None:
    (folder / "kernel.c").write_text(source)
    if subprocess.run(
        [*COMPILE, "kernel.c"], cwd=folder, capture_output=True, check=False
    ).returncode:
        return None
    return hashlib.sha256((folder / "kernel.o").read_bytes()).digest()


def failure(folder: Path, semantics: str) -> str | None:
    """How the kernel that was last compiled in the folder fails, if it does."""
    subprocess.run(["cc", "../harness.o", "kernel.o", "-o", "dut"], cwd=folder, check=True)
    test = [QDMSIM, "test", "requantize", "-s", semantics, "--timeout", "3", "--format", "json"]
    run = subprocess.run([*test, "--", "./dut"], cwd=folder, capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr.decode())
    found = json.loads(run.stdout)["failure"]
    return str(found["kind"]) if found else None


def measure(kernel: Path, semantics: str, sample: int | None, work: Path) -> float:
    source, folder = kernel.read_text(), Path(tempfile.mkdtemp(dir=work))
    own_code = machine_code(source, folder)
    if own_code is None or failure(folder, semantics):
        sys.exit(f"{kernel} itself does not compile, or is not {semantics}")

    def fate(mutant: Mutant) -> str:
        with tempfile.TemporaryDirectory(dir=work) as name:
            code = machine_code(mutant.source(), Path(name))
            if code in (None, own_code):
                return "equivalent: same code" if code else "not compiled"
            kind = failure(Path(name), semantics)
            return f"caught: {kind}" if kind else "missed"

    chosen = list(mutants(source))
    random.Random(0).shuffle(chosen)
    fates: Counter[str] = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutant, found in zip(chosen, pool.map(fate, chosen[:sample]), strict=False):
            proved = found == "missed" and proves_equal(mutant.function[1], source, mutant.source())
            fates["equivalent: by z3" if proved else found] += 1
            if found == "missed" and not proved:
                print(f"missed {kernel.name}:{mutant}", flush=True)
    caught = sum(count for name, count in fates.items() if name.startswith("caught"))
    share = caught / (caught + fates["missed"])
    print(f"{kernel.name}: {caught} of {caught + fates['missed']} caught ({share:.1%})")
    print(f"  {fates.total()} of {len(chosen)} mutants tried: {dict(sorted(fates.items()))}")
    return share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", type=Path, default=sorted(HERE.glob("mutants/*.c")))
    parser.add_argument("--semantics", default="cv183x", help="a name, or a file's absolute path")
    parser.add_argument("--sample", type=int, help="try only this many mutants of each kernel")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(
            [QDMSIM, "harness", "requantize", "-o", work], capture_output=True, check=True
        )
        subprocess.run([*COMPILE, "harness.c"], cwd=work, check=True)
        shares = [
            measure(kernel, arguments.semantics, arguments.sample, Path(work))
            for kernel in arguments.kernels
        ]
    sys.exit(min(shares) < GOAL)


if __name__ == "__main__":
    main()
