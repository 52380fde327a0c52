# The qdm lowerings. Expected values were computed from the formulas in docs/semantics.md with
# Python fractions and NumPy f32, not with qdmsim. No chip or vendor tool defines these.
version: 1
cases:
  - name: quantize-ties-go-up
    op: quantize
    params: {scale: 0.5, zero_point: 3, qmin: -100, qmax: 100}
    inputs:
      x: {dtype: f32, data: [-70.0, -1.25, -0.75, -0.25, 0.24999999, 0.25, 0.75, 1.25, 70.0]}
    expected:
      y: {dtype: i8, data: [-100, 1, 2, 3, 4, 4, 5, 6, 100]}
  - name: multiply-small-ratio
    op: qlinear_mul
    params: {a_scale: 0.02, a_zero_point: 1, b_scale: 0.03, b_zero_point: -2, y_scale: 0.05, y_zero_point: 5}
    inputs:
      a: {dtype: i8, data: [32, -62, 62, -36, 76, 49, 114, 88, 62, 39, 109, 8, -120, 88, -8, 71, 114, -64, 39, -114]}
      b: {dtype: i8, data: [103, -87, -99, -32, -7, 95, -64, -30, 12, -101, 19, -64, -124, 60, -72, -23, -56, -81, 107, 95]}
    expected:
      y: {dtype: i8, data: [44, 69, -66, 18, 0, 61, -79, -24, 15, -40, 32, 0, 127, 70, 13, -13, -68, 67, 55, -128]}
  - name: multiply-two-roundings
    op: qlinear_mul
    params: {a_scale: 0.5, a_zero_point: 1, b_scale: 0.5, b_zero_point: -2, y_scale: 1.0, y_zero_point: 5}
    inputs:
      a: {dtype: i8, data: [3, -4, -7, -5, 5, -5, -5, -9, -9, -3, -3, -4, -4, 0, 1, -3, 8, -3, -4, -3]}
      b: {dtype: i8, data: [3, 0, -9, 2, 4, -4, -5, -1, -7, 1, 0, 9, -9, 1, -7, 0, 2, 0, 6, 1]}
    expected:
      y: {dtype: i8, data: [8, 2, 19, -1, 11, 8, 10, 2, 18, 2, 3, -9, 14, 4, 5, 3, 12, 3, -5, 2]}
  - name: multiply-ratio-above-one
    op: qlinear_mul
    params: {a_scale: 1.0, a_zero_point: 1, b_scale: 1.5, b_zero_point: -2, y_scale: 0.4, y_zero_point: 5}
    inputs:
      a: {dtype: i8, data: [-5, 0, 0, 4, -5, -7, -3, -7, 4, -2, 6, -1, -7, 1, 5, -1, -2, -1, 2, 6]}
      b: {dtype: i8, data: [-7, 0, -7, 4, -5, 2, -4, -6, 5, -4, 7, 6, 0, -2, 1, -2, 7, 1, -3, 5]}
    expected:
      y: {dtype: i8, data: [117, -2, 24, 72, 72, -115, 35, 125, 84, 27, 127, -55, -55, 5, 50, 5, -96, -17, 1, 127]}
  - name: multiply-huge-ratio
    op: qlinear_mul
    params: {a_scale: 1000.0, a_zero_point: 1, b_scale: 1000.0, b_zero_point: -2, y_scale: 0.001, y_zero_point: 5}
    inputs:
      a: {dtype: i8, data: [3, -3, 1, 0, -4, 2, -3, -1, 1, 4, 1, -2, 1, 0, 4, -3, 0, 1, 0, -2]}
      b: {dtype: i8, data: [-3, -2, 0, 3, -2, -4, -3, 4, 2, -4, -1, 1, 0, 3, 2, -2, -4, -4, 3, 1]}
    expected:
      y: {dtype: i8, data: [-128, 5, 5, -128, 5, -128, 127, -128, 5, -128, 5, -128, 5, -128, 127, 5, 127, 5, -128, -128]}
  - name: scale-positive-negative-zero-and-steep
    op: scale
    params: {x_scale: 0.03, x_zero_point: 120, scale: [0.8, -1.3, 0.0, 250.0], bias: [0.3, -0.7, 1.01, 0.4], y_scale: 0.04, y_zero_point: 100}
    inputs:
      x: {dtype: u8, shape: [1, 4, 8], data: [0, 90, 119, 120, 121, 122, 200, 255, 0, 90, 119, 120, 121, 122, 200, 255, 0, 90, 119, 120, 121, 122, 200, 255, 0, 90, 119, 120, 121, 122, 200, 255]}
    expected:
      y: {dtype: u8, shape: [1, 4, 8], data: [35, 89, 107, 108, 108, 109, 156, 189, 200, 112, 83, 82, 82, 81, 4, 0, 125, 125, 125, 125, 125, 125, 125, 125, 0, 0, 0, 110, 255, 255, 255, 255]}
  - name: axpy-saturates
    op: axpy
    inputs:
      x: {dtype: i8, shape: [1, 1, 6], data: [-128, -43, -1, 0, 42, 127]}
      scale: {dtype: i8, shape: [1, 1], data: [3]}
      bias: {dtype: i8, shape: [1, 1, 6], data: [127, 1, -128, 5, 1, -128]}
    expected:
      y: {dtype: i8, shape: [1, 1, 6], data: [-128, -128, -128, 5, 127, 127]}
