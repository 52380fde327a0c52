version: 1
cases:
  - {name: range, op: requantize, params: {multiplier: 1583594044, rshift: 2}, inputs: {x: {dtype: i32, range: {from: -20, to: 20}}}}
  - {name: random integers, op: requantize, params: {multiplier: 1583594044, rshift: 9}, inputs: {x: {dtype: i32, shape: [2000], random: {seed: 1, min: -99999, max: 99999}}}}
  - {name: random floats, op: derive_multiplier, inputs: {scale: {dtype: f64, shape: [5], random: {seed: 2, min: 0.001, max: 0.9}}}}
  - name: special floats
    op: axpy
    semantics: paddle-aarch64
    inputs:
      x: {dtype: f32, shape: [1, 1, 4], data: [.nan, -.inf, -0.0, 1e-45]}
      scale: {dtype: f32, shape: [1, 1], data: [1]}
      bias: {dtype: f32, shape: [1, 1, 4], data: [0, 0, -0.0, 0]}
