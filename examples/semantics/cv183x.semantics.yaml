# The chip's QDM mode. `qdmsim diff` finds no input on which it departs from `cv183x`.
version: 1
name: cv183x-steps
op: requantize
multiplier: {min: -2147483648, max: 2147483647}
rshift: {min: 0, max: 31}
steps:
  - bias
  - {wrap: 32}
  - multiply
  - {shift: 31, round: half-up}
  - {wrap: 32}
  - {shift: rshift, round: half-away}
  - relu
  - saturate
