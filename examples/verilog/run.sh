#!/usr/bin/env bash
# Generates vectors and runs the design on them with Icarus Verilog. Arguments go to iverilog.
# Exit status: 0 if every case passes, 1 if the design is wrong, 2 if the test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${QDMSIM:-qdmsim}" gen requantize -p mode=qdm --suite thorough --elements 100000 -o "$work/golden.yaml"
"${QDMSIM:-qdmsim}" export "$work/golden.yaml" --to stream -o "$work"
iverilog -g2012 -I "$work" "$@" -o "$work/bench" "$here/requantize.v" "$here/requantize_tb.v"
(cd "$work" && vvp -n bench)
"${QDMSIM:-qdmsim}" check "$work/golden.yaml" --actual "$work/actual.memh" || exit $?
