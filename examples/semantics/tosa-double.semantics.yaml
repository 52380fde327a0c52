# TOSA's RESCALE with scale32 and DOUBLE_ROUND. `rshift` is its shift less 31, `zero_point` its
# output_zp, and `bias` what the operator before it adds. TOSA writes one shift whose rounding
# constant depends on the sign; these two roundings give the same.
# Checked against the TOSA reference model (PyPI tosa-tools 2026.11.0): see recorded.yaml.
# TOSA leaves the result unpredictable unless -2^(shift-1) <= x + bias < 2^(shift-1). These steps
# give the formula's value there too.
version: 1
name: tosa-double
op: requantize
multiplier: {min: 0, max: 2147483647}
rshift: {min: -29, max: 31}
steps:
  - bias
  - left_shift
  - multiply
  - {shift: 31, round: half-up}
  - {shift: rshift, round: half-away}
  - zero_point
  - saturate
