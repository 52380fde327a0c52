#!/usr/bin/env bash
# Builds the bench with Verilator 5 and runs it. Arguments go to Verilator. $QDMSIM_LIB is the folder
# of libcviruntime.so, and $SEMANTICS names the reference.
# Exit status: 0 if every cycle agrees, 1 if the design is wrong, 2 if the test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
library=$(realpath -e "${QDMSIM_LIB:-$here/../../target/release}/libcviruntime.so")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

verilator --binary --top-module bench --Mdir "$work" -MAKEFLAGS '-s OPT_FAST=-O0 OPT_GLOBAL=-O0' \
    -LDFLAGS "$library -Wl,-rpath,${library%/*}" "$@" \
    "$here/../../bindings/c/include/qdmsim_pkg.sv" "$here/requantizer.sv" "$here/bench.sv" >/dev/null
"$work/Vbench" "+semantics=${SEMANTICS:-cv183x}" | grep -v 'Verilog .finish' | tee "$work/log"
grep -q '^PASS' "$work/log" || exit 1
