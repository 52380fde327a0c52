#!/usr/bin/env python3
"""`qdmsim test --exhaustive` on a fast C kernel, beside that kernel alone on the same 2^32 inputs.

cargo build --release
benches/exhaustive.py      # needs cc
"""

import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
QDMSIM = os.environ.get("QDMSIM", str(HERE.parent / "target" / "release" / "qdmsim"))
MULTIPLIER, RSHIFT, BIAS = 1518500250, 7, 12345

ALONE = f"""
#include <stddef.h>
#include <stdint.h>
void kernel(const int32_t *, int8_t *, size_t, size_t, size_t, const int32_t *, const int32_t *,
            const int32_t *, int);
int main(void) {{
    static int32_t x[1 << 17], parameters[] = {{{MULTIPLIER}, {RSHIFT}, {BIAS}}};
    static int8_t y[1 << 17];
    for (uint32_t block = 0; block < 1 << 15; block++) {{
        for (uint32_t i = 0; i < 1 << 17; i++) x[i] = (int32_t)(block << 17 | i);
        kernel(x, y, 1, 1, 1 << 17, parameters, parameters + 1, parameters + 2, 0);
    }}
}}
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(name: str, command: list[str], work: str) -> tuple[float, bytes]:
    start, cpu = time.perf_counter(), cpu_seconds()
    output = subprocess.run(command, cwd=work, stdout=subprocess.PIPE, check=True).stdout
    seconds = time.perf_counter() - start
    print(f"{name}: {seconds:.1f} s, {cpu_seconds() - cpu:.1f} s of CPU")
    return seconds, output


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(
            [QDMSIM, "harness", "requantize", "-o", work], capture_output=True, check=True
        )
        Path(work, "alone.c").write_text(ALONE)
        for main in ("alone", "harness"):
            sources = [f"{main}.c", str(HERE / "mutants" / "blocks.c")]
            flags = ["-O3", "-march=native", "-DNDEBUG"]
            subprocess.run(["cc", *flags, *sources, "-o", main], cwd=work, check=True)
        alone, _ = timed("the kernel alone", ["./alone"], work)
        pins = [f"-pmultiplier={MULTIPLIER}", f"-prshift={RSHIFT}", f"-pbias={BIAS}"]
        test = [QDMSIM, "test", "requantize", *pins, "--exhaustive", "--format", "json"]
        tested, report = timed("under test", [*test, "--", "./harness"], work)
    print(f"{json.loads(report)['elements']} inputs; ratio {tested / alone:.1f}")


if __name__ == "__main__":
    main()
