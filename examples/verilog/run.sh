#!/usr/bin/env bash
# Generates vectors and runs the design on each case with Icarus Verilog. Arguments go to iverilog.
# Exit status: 0 if every case passes, 1 if the design is wrong, 2 if the test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${QDMSIM:-qdmsim}" gen requantize --semantics cv183x --param mode=qdm --seed 1 -o "$work/golden.yaml"
"${QDMSIM:-qdmsim}" export "$work/golden.yaml" --to memh -o "$work/memh"
passed=0 failed=0
for case in "$work"/memh/*/; do
    iverilog -g2012 -I "$case" "$@" -o "$case/bench" "$here/requantize.v" "$here/requantize_tb.v"
    if (cd "$case" && vvp -n bench >log); then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$(basename "$case"): $(grep -o '[0-9]* of .* are wrong' "$case/log")"
    fi
done
echo "Verilog design: right on $passed cases, wrong on $failed"
exit $((failed > 0))
