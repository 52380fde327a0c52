# Small inputs that show faults reported in public trackers. Expected values were recomputed
# with exact integers or NumPy f32 from the formulas, not with qdmsim.
version: 1
cases:
  # tensorflow/tensorflow#25087: the exact value is 11.4991.
  - name: two-roundings-overshoot
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1583594044, rshift: 9}
    inputs:
      x: {dtype: i32, shape: [1], data: [7984]}
    expected:
      y: {dtype: i8, shape: [1], data: [12]}
  - name: one-rounding-does-not
    op: requantize
    semantics: single-rounding
    params: {mode: qdm, multiplier: 1583594044, rshift: 9}
    inputs:
      x: {dtype: i32, shape: [1], data: [7984]}
    expected:
      y: {dtype: i8, shape: [1], data: [11]}
  # tensorflow/tensorflow#102943: only the float form explains the reported -120.
  - name: integer-forms-miss-the-tie
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1527099593, rshift: 6, zero_point: -126}
    inputs:
      x: {dtype: i32, shape: [1], data: [585]}
    expected:
      y: {dtype: i8, shape: [1], data: [-119]}
  - name: float-form-hits-the-tie
    op: requantize
    semantics: float-even
    params: {scale: 0.011111111, zero_point: -126}
    inputs:
      x: {dtype: i32, shape: [1], data: [585]}
    expected:
      y: {dtype: i8, shape: [1], data: [-120]}
  # ARM-software/CMSIS-NN#214: two operators of one runtime round differently.
  - name: five-quarters-rounded-once
    op: requantize
    semantics: single-rounding
    params: {mode: qdm, multiplier: 0x40000000, rshift: 1}
    inputs:
      x: {dtype: i32, shape: [2], data: [5, -5]}
    expected:
      y: {dtype: i8, shape: [2], data: [1, -1]}
  - name: five-quarters-rounded-twice
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 0x40000000, rshift: 1}
    inputs:
      x: {dtype: i32, shape: [2], data: [5, -5]}
    expected:
      y: {dtype: i8, shape: [2], data: [2, -1]}
  # ARM-software/CMSIS-NN#220: a 33-bit intermediate must keep its sign.
  - name: wide-intermediate-keeps-its-sign
    op: requantize
    semantics: single-rounding
    params: {mode: qdm, multiplier: 1610612736, rshift: 0}
    inputs:
      x: {dtype: i32, shape: [2], data: [1500000000, -1500000000]}
    expected:
      y: {dtype: i8, shape: [2], data: [127, -128]}
  # microsoft/onnxruntime#32452: a quotient of 0.5003 rounds, it is not truncated.
  - name: just-past-half-rounds-away
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.0999755859375, zero_point: 0, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [2], data: [0.050018310546875, -0.050018310546875]}
    expected:
      y: {dtype: i8, shape: [2], data: [1, -1]}
  # onnx/onnx#7835: a product past the range saturates, it does not wrap.
  - name: large-product-saturates
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 0.2, y_zero_point: 0}
    inputs:
      a: {dtype: u8, shape: [1], data: [100]}
      b: {dtype: u8, shape: [1], data: [100]}
    expected:
      y: {dtype: u8, shape: [1], data: [255]}
  # Tencent/ncnn#3224: the unfused body gives 0x3d6cf950, the fused tail 0x3d6cf94e.
  - name: fused-tail-differs-from-body
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [-791, -791, -791, -791, -791, -791, -791, -791, -791]}
      scale: {dtype: f32, shape: [1, 1], data: [4.956984e-4]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [0.4499524, 0.4499524, 0.4499524, 0.4499524, 0.4499524, 0.4499524, 0.4499524, 0.4499524, 0.4499524]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.05785495042800903, 0.057854942977428436]}
  # A float must be read from its text in one rounding. Read through f64, this one is a bit off.
  - name: float-text-is-read-exactly
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 1], data: [7.038531e-26]}
      scale: {dtype: f32, shape: [1, 1], data: [1.0]}
      bias: {dtype: f32, shape: [1, 1, 1], data: [0.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 1], data: [7.038530691851209e-26]}
