#!/usr/bin/env bash
# Generates vectors, then builds and runs the kernel's test. Arguments go to the compiler.
# Exit status: 0 if every case passes, 1 if the kernel is wrong, 2 if the test could not be run.
set -eEuo pipefail
trap 'exit 2' ERR
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${QDMSIM:-qdmsim}" gen requantize --semantics cv183x --param mode=qdm --seed 1 -o "$work/golden.yaml"
"${QDMSIM:-qdmsim}" export "$work/golden.yaml" --to c -o "$work"
"${CC:-cc}" -std=c99 -O2 -Wall -Wextra -pedantic -Werror -I "$work" "$@" -o "$work/test" \
    "$here/requantize.c" "$here/test.c"
"$work/test" || exit $?
