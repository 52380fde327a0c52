#!/usr/bin/env bash
# Tests the kernel through the harness, and on an exported header. Arguments go to the compiler.
# Exit status: 0 if both pass, 1 if the kernel is wrong, 2 if a test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compile=("${CC:-cc}" -std=c99 -O2 -Wall -Wextra -pedantic -Werror -I "$work" "$@" "$here/requantize.c")
status=0

"${QDMSIM:-qdmsim}" harness requantize -o "$work" >/dev/null
"${compile[@]}" "$work/harness.c" "$here/kernel.c" -o "$work/dut"
"${QDMSIM:-qdmsim}" test requantize -s cv183x -o "$work/failure.yaml" -- "$work/dut" || status=$?

"${QDMSIM:-qdmsim}" gen requantize -s cv183x -p mode=qdm --seed 1 -o "$work/golden.yaml" >/dev/null
"${QDMSIM:-qdmsim}" export "$work/golden.yaml" --to c -o "$work"
"${compile[@]}" "$here/test.c" -o "$work/test"
"$work/test" || status=$((status > 1 ? status : $?))
exit $status
