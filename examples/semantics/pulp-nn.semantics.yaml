# PULP-NN's batch normalization and quantization, in 32 bits. `multiplier` is its k, `addend` its
# lambda and `rshift` its d. Its results are those of `output: u8`.
# Checked against its source (pulp_nn_bn_quant_u8 in 32bit/src/pulp_nn_utils.c of
# pulp-platform/pulp-nn at 288d06b): see recorded.yaml.
version: 1
name: pulp-nn
op: requantize
multiplier: {min: -2147483648, max: 2147483647}
rshift: {min: 0, max: 31}
steps:
  - multiply
  - addend
  - {wrap: 32}                         # as the core does; C leaves the overflow undefined
  - {shift: rshift, round: floor}
  - saturate
