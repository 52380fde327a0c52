# The output stage of the example in docs/your-design.md, from its data sheet.
version: 1
name: npu
op: requantize
multiplier: {min: 0, max: 65535}
rshift: {min: 0, max: 31}
steps:
  - bias
  - {clamp: 32}
  - multiply
  - {shift: 8+rshift, round: half-even}
  - relu
  - zero_point
  - saturate
