# Host kernels beside the chip's arithmetic. Nothing is expected here: the semantics must agree.
# examples/one-step-off.yaml has the multiply without its tolerance.
version: 1
cases:
  - name: int8-axpy-agrees-exactly
    op: axpy
    semantics: qdm
    inputs:
      x: {dtype: i8, shape: [2, 16, 7, 7], random: {seed: 1, min: -40, max: 40}}
      scale: {dtype: i8, shape: [2, 16], random: {seed: 2, min: -5, max: 5}}
      bias: {dtype: i8, shape: [2, 16, 7, 7], random: {seed: 3}}
    agree_with: [paddle-aarch64]
  - name: multiply-is-one-step-off
    op: qlinear_mul
    semantics: qdm
    params: {a_scale: 0.0213, a_zero_point: 127, b_scale: 0.0347, b_zero_point: 131, y_scale: 0.0611, y_zero_point: 125}
    inputs:
      a: {dtype: u8, shape: [16384], random: {seed: 4, min: 30, max: 225}}
      b: {dtype: u8, shape: [16384], random: {seed: 5, min: 30, max: 225}}
    agree_with: [mlas-sse2]
    tolerance: 1
  - name: scale-is-within-one-step
    op: scale
    semantics: qdm
    params: {x_scale: 0.03, x_zero_point: 120, scale: [0.8, -1.3, 0, 2.5], bias: [0.3, -0.7, 1.01, 0], y_scale: 0.041, y_zero_point: 100}
    inputs:
      x: {dtype: u8, shape: [1, 4, 1024], random: {seed: 6}}
    agree_with: [simd-avx512]
    tolerance: 1
  - name: the-header-equals-the-chip-below-2-to-the-24
    op: requantize
    params: {multiplier: 1583594044, rshift: 9}
    inputs:
      x: {dtype: i32, range: {from: -100000, to: 100000}}
    agree_with: [quant-helper, gemmlowp]
