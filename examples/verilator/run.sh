#!/usr/bin/env bash
# Builds the design with Verilator 5 and tests it against its semantics file. Arguments go to Verilator.
# Exit status: 0 if every result agrees, 1 if the design is wrong, 2 if the test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${QDMSIM:-qdmsim}" harness requantize -o "$work" >/dev/null
verilator --cc --exe --build --Mdir "$work" -CFLAGS -DTAKES=ZERO_POINT "$@" \
    -MAKEFLAGS '-s OPT_FAST=-O0 OPT_GLOBAL=-O0' \
    "$here/npu.sv" "$here/kernel.cpp" "$work/harness.c" >/dev/null
"${QDMSIM:-qdmsim}" test requantize -s "$here/npu.semantics.yaml" -o "$work/failure.yaml" \
    -- "$work/Vnpu" || exit $?
