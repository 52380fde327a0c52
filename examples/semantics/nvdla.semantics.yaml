# The converter at the output of NVDLA's SDP, for i8 and i16 results. `bias` is its offset negated,
# `multiplier` its scale and `rshift` its truncate.
# Checked against its RTL (NV_NVDLA_SDP_HLS_C_int.v of nvdla/hw at 9e5648d): see recorded.yaml.
version: 1
name: nvdla
op: requantize
multiplier: {min: -32768, max: 32767}
rshift: {min: 0, max: 63}
steps:
  - bias                               # in 33 bits, so it never wraps
  - multiply
  - {shift: rshift, round: half-away}
  - {clamp: 17}
  - saturate
