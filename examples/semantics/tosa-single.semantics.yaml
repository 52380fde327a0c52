# TOSA's RESCALE with scale32 and SINGLE_ROUND. `rshift` is its shift less 31, `zero_point` its
# output_zp, and `bias` what the operator before it adds.
# Checked against the TOSA reference model (PyPI tosa-tools 2026.11.0): see recorded.yaml.
# TOSA leaves the result unpredictable unless -2^(shift-1) <= x + bias < 2^(shift-1). These steps
# give the formula's value there too.
version: 1
name: tosa-single
op: requantize
multiplier: {min: 0, max: 2147483647}
rshift: {min: -29, max: 31}
steps:
  - bias
  - left_shift
  - multiply
  - {shift: 31+rshift, round: half-up}
  - zero_point
  - saturate
