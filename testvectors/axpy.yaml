# Expected values were recorded by compiling and running Paddle-Lite's kernels; see README.md.
version: 1
cases:
  # only the aarch64 tail is fused
  - name: axpy-paddle-aarch64-f32-tail-fusion
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0]}
      scale: {dtype: f32, shape: [1, 1], data: [0.1]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [-1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.4901161e-08]}
  # only the aarch64 tail is fused
  - name: axpy-paddle-aarch64-nofma-f32-tail-fusion
    op: axpy
    semantics: paddle-aarch64-nofma
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0]}
      scale: {dtype: f32, shape: [1, 1], data: [0.1]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [-1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
  # only the aarch64 tail is fused
  - name: axpy-paddle-armv7-f32-tail-fusion
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0]}
      scale: {dtype: f32, shape: [1, 1], data: [0.1]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [-1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
  # the armv7 body flushes subnormals to zero
  - name: axpy-paddle-aarch64-f32-subnormals
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [1.0e-40, -1.0e-40, 2.0e-38, -2.0e-38, 4.0e-38, 2.3509886e-38, 2.3509887e-38, 0.0, 1.0e-40, 2.0e-38]}
      scale: {dtype: f32, shape: [1, 1], data: [0.5]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [0.0, -0.0, 0.0, -0.0, -1.5e-38, 0.0, 0.0, 1.0e-40, 0.0, 0.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [5.0e-41, -5.0e-41, 1.0e-38, -1.0e-38, 5.0e-39, 1.1754944e-38, 1.1754944e-38, 1.0e-40, 5.0e-41, 1.0e-38]}
  # the armv7 body flushes subnormals to zero
  - name: axpy-paddle-armv7-f32-subnormals
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [1.0e-40, -1.0e-40, 2.0e-38, -2.0e-38, 4.0e-38, 2.3509886e-38, 2.3509887e-38, 0.0, 1.0e-40, 2.0e-38]}
      scale: {dtype: f32, shape: [1, 1], data: [0.5]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [0.0, -0.0, 0.0, -0.0, -1.5e-38, 0.0, 0.0, 1.0e-40, 0.0, 0.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [0.0, -0.0, 0.0, -0.0, 0.0, 0.0, 1.1754944e-38, 0.0, 5.0e-41, 1.0e-38]}
  - name: axpy-paddle-aarch64-f32-signed-zero
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 11], data: [0.0, -0.0, 0.0, -0.0, 1.0, -1.0, 0.0, -0.0, -0.0, 0.0, 1.0]}
      scale: {dtype: f32, shape: [1, 1], data: [2.0]}
      bias: {dtype: f32, shape: [1, 1, 11], data: [0.0, 0.0, -0.0, -0.0, -2.0, 2.0, 0.0, -0.0, -0.0, -0.0, -2.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 11], data: [0.0, 0.0, 0.0, -0.0, 0.0, 0.0, 0.0, -0.0, -0.0, 0.0, 0.0]}
  - name: axpy-paddle-armv7-f32-signed-zero
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 11], data: [0.0, -0.0, 0.0, -0.0, 1.0, -1.0, 0.0, -0.0, -0.0, 0.0, 1.0]}
      scale: {dtype: f32, shape: [1, 1], data: [2.0]}
      bias: {dtype: f32, shape: [1, 1, 11], data: [0.0, 0.0, -0.0, -0.0, -2.0, 2.0, 0.0, -0.0, -0.0, -0.0, -2.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 11], data: [0.0, 0.0, 0.0, -0.0, 0.0, 0.0, 0.0, -0.0, -0.0, 0.0, 0.0]}
  # a fused tail survives an overflowing product
  - name: axpy-paddle-aarch64-f32-overflow
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [2.0e+38, -2.0e+38, .inf, 1.0, 2.0e+38, 1.0, 1.0, 1.0, 2.0e+38, -2.0e+38]}
      scale: {dtype: f32, shape: [1, 1], data: [2.0]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [-2.0e+38, 2.0e+38, 1.0, -.inf, 0.0, 1.0, 1.0, 1.0, -2.0e+38, 2.0e+38]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [.inf, -.inf, .inf, -.inf, .inf, 3.0, 3.0, 3.0, 2.0e+38, -2.0e+38]}
  # a fused tail survives an overflowing product
  - name: axpy-paddle-aarch64-nofma-f32-overflow
    op: axpy
    semantics: paddle-aarch64-nofma
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [2.0e+38, -2.0e+38, .inf, 1.0, 2.0e+38, 1.0, 1.0, 1.0, 2.0e+38, -2.0e+38]}
      scale: {dtype: f32, shape: [1, 1], data: [2.0]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [-2.0e+38, 2.0e+38, 1.0, -.inf, 0.0, 1.0, 1.0, 1.0, -2.0e+38, 2.0e+38]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [.inf, -.inf, .inf, -.inf, .inf, 3.0, 3.0, 3.0, .inf, -.inf]}
  # a fused tail survives an overflowing product
  - name: axpy-paddle-armv7-f32-overflow
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [2.0e+38, -2.0e+38, .inf, 1.0, 2.0e+38, 1.0, 1.0, 1.0, 2.0e+38, -2.0e+38]}
      scale: {dtype: f32, shape: [1, 1], data: [2.0]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [-2.0e+38, 2.0e+38, 1.0, -.inf, 0.0, 1.0, 1.0, 1.0, -2.0e+38, 2.0e+38]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [.inf, -.inf, .inf, -.inf, .inf, 3.0, 3.0, 3.0, .inf, -.inf]}
  # any NaN matches any NaN
  - name: axpy-paddle-aarch64-f32-nan
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [.nan, .inf, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, .nan, .inf]}
      scale: {dtype: f32, shape: [1, 1], data: [1.0]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [0.0, -.inf, .nan, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -.inf]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [.nan, .nan, .nan, 1.0, 1.0, 1.0, 1.0, 1.0, .nan, .nan]}
  # any NaN matches any NaN
  - name: axpy-paddle-armv7-f32-nan
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 10], data: [.nan, .inf, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, .nan, .inf]}
      scale: {dtype: f32, shape: [1, 1], data: [1.0]}
      bias: {dtype: f32, shape: [1, 1, 10], data: [0.0, -.inf, .nan, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -.inf]}
    expected:
      y: {dtype: f32, shape: [1, 1, 10], data: [.nan, .nan, .nan, 1.0, 1.0, 1.0, 1.0, 1.0, .nan, .nan]}
  - name: axpy-paddle-aarch64-i8-saturation
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 8], data: [-128, 127, -1, 0, 1, 1, 2, -2]}
      scale: {dtype: i8, shape: [1, 1], data: [-128]}
      bias: {dtype: i8, shape: [1, 1, 8], data: [127, -128, -1, 5, 127, -1, 127, -128]}
    expected:
      y: {dtype: i8, shape: [1, 1, 8], data: [127, -128, 127, 5, -1, -128, -128, 127]}
  - name: axpy-paddle-armv7-i8-saturation
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 8], data: [-128, 127, -1, 0, 1, 1, 2, -2]}
      scale: {dtype: i8, shape: [1, 1], data: [-128]}
      bias: {dtype: i8, shape: [1, 1, 8], data: [127, -128, -1, 5, 127, -1, 127, -128]}
    expected:
      y: {dtype: i8, shape: [1, 1, 8], data: [127, -128, 127, 5, -1, -128, -128, 127]}
  # the armv7 body adds bias bytes in pairs, which is wrong
  - name: axpy-paddle-aarch64-i8-bias-in-body
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 17], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
      scale: {dtype: i8, shape: [1, 1], data: [0]}
      bias: {dtype: i8, shape: [1, 1, 17], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [1, 1, 17], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
  # the armv7 body adds bias bytes in pairs, which is wrong
  - name: axpy-paddle-armv7-i8-bias-in-body
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 17], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
      scale: {dtype: i8, shape: [1, 1], data: [0]}
      bias: {dtype: i8, shape: [1, 1, 17], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [1, 1, 17], data: [127, 0, 127, 0, 127, 0, 127, 0, 127, 0, 127, 0, 127, 0, 127, 0, 1]}
  - name: axpy-paddle-aarch64-i8-negative-bias
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 17], data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
      scale: {dtype: i8, shape: [1, 1], data: [3]}
      bias: {dtype: i8, shape: [1, 1, 17], data: [-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1]}
    expected:
      y: {dtype: i8, shape: [1, 1, 17], data: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]}
  - name: axpy-paddle-armv7-i8-negative-bias
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: i8, shape: [1, 1, 17], data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
      scale: {dtype: i8, shape: [1, 1], data: [3]}
      bias: {dtype: i8, shape: [1, 1, 17], data: [-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1]}
    expected:
      y: {dtype: i8, shape: [1, 1, 17], data: [5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5]}
  # the armv7 body reads a subnormal scale as zero
  - name: axpy-paddle-aarch64-f32-subnormal-scale
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10]}
      scale: {dtype: f32, shape: [1, 1], data: [1.0e-40]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31, 9.999946e-31]}
  # the armv7 body reads a subnormal scale as zero
  - name: axpy-paddle-armv7-f32-subnormal-scale
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10, 1.0e+10]}
      scale: {dtype: f32, shape: [1, 1], data: [1.0e-40]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 9.999946e-31]}
  # a fused step emulated in f64 rounds twice and fails here
  - name: axpy-paddle-aarch64-f32-true-fma
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [1, 1, 9], data: [1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001]}
      scale: {dtype: f32, shape: [1, 1], data: [5.9604638e-08]}
      bias: {dtype: f32, shape: [1, 1, 9], data: [1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001, 1.0000001]}
    expected:
      y: {dtype: f32, shape: [1, 1, 9], data: [1.0000002, 1.0000002, 1.0000002, 1.0000002, 1.0000002, 1.0000002, 1.0000002, 1.0000002, 1.0000001]}
  - name: axpy-paddle-aarch64-f32-length-0
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: f32, shape: [2, 3, 0], data: []}
      scale: {dtype: f32, shape: [2, 3], data: [0.24155675, 0.14432687, -0.74570346, 0.5139802, 0.8768834, -0.33254844]}
      bias: {dtype: f32, shape: [2, 3, 0], data: []}
    expected:
      y: {dtype: f32, shape: [2, 3, 0], data: []}
  - name: axpy-paddle-armv7-i8-length-1
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {dtype: i8, shape: [2, 3, 1], data: [25, 10, 12, 4, -24, 17]}
      scale: {dtype: i8, shape: [2, 3], data: [4, -5, 7, 4, 7, 2]}
      bias: {dtype: i8, shape: [2, 3, 1], data: [74, -47, 71, -90, 68, 14]}
    expected:
      y: {dtype: i8, shape: [2, 3, 1], data: [127, -97, 127, -74, -100, 48]}
  - name: axpy-paddle-aarch64-i8-length-3
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {dtype: i8, shape: [2, 3, 3], data: [-16, -7, 17, -20, 0, -24, 0, -23, 21, 21, 16, -14, -15, 28, -21, 16, 15, -29]}
      scale: {dtype: i8, shape: [2, 3], data: [-2, -1, -3, 4, 4, -3]}
      bias: {dtype: i8, shape: [2, 3, 3], data: [-76, 39, -36, 84, -23, 41, -59, 59, 61, -80, -82, -53, 58, 59, -45, 66, 50, -43]}
    expected:
      y: {dtype: i8, shape: [2, 3, 3], data: [-44, 53, -70, 104, -23, 65, -59, 127, -2, 4, -18, -109, -2, 127, -128, 18, 5, 44]}
  - name: axpy-paddle-aarch64-f32-length-5
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_0}
      scale: {dtype: f32, shape: [2, 3], data: [0.6737687, -0.4737609, -0.6827557, -0.17324452, 0.6721, -0.18515126]}
      bias: {file: axpy.npz, key: bias_1}
    expected:
      y: {file: axpy.npz, key: y_2}
  - name: axpy-paddle-armv7-i8-length-6
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_10}
      scale: {dtype: i8, shape: [2, 3], data: [-1, 3, 7, 2, 1, -2]}
      bias: {file: axpy.npz, key: bias_11}
    expected:
      y: {file: axpy.npz, key: y_12}
  - name: axpy-paddle-aarch64-i8-length-8
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_24}
      scale: {dtype: i8, shape: [2, 3], data: [4, 1, 4, 3, -2, -2]}
      bias: {file: axpy.npz, key: bias_25}
    expected:
      y: {file: axpy.npz, key: y_26}
  - name: axpy-paddle-aarch64-nofma-f32-length-9
    op: axpy
    semantics: paddle-aarch64-nofma
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_28}
      scale: {dtype: f32, shape: [1, 2], data: [0.27605, 0.7545099]}
      bias: {file: axpy.npz, key: bias_29}
    expected:
      y: {file: axpy.npz, key: y_34}
  - name: axpy-paddle-armv7-f32-length-11
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_42}
      scale: {dtype: f32, shape: [1, 2], data: [0.36895186, 0.72000194]}
      bias: {file: axpy.npz, key: bias_43}
    expected:
      y: {file: axpy.npz, key: y_48}
  - name: axpy-paddle-aarch64-i8-length-13
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_59}
      scale: {dtype: i8, shape: [2, 3], data: [-3, -5, -1, 1, 7, -3]}
      bias: {file: axpy.npz, key: bias_60}
    expected:
      y: {file: axpy.npz, key: y_61}
  - name: axpy-paddle-aarch64-f32-length-15
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_70}
      scale: {dtype: f32, shape: [2, 3], data: [0.26461414, 0.66049016, 0.42533773, 0.9633847, 0.84248096, -0.06491653]}
      bias: {file: axpy.npz, key: bias_71}
    expected:
      y: {file: axpy.npz, key: y_72}
  - name: axpy-paddle-armv7-f32-length-16
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_77}
      scale: {dtype: f32, shape: [1, 2], data: [-0.65822965, 0.57738054]}
      bias: {file: axpy.npz, key: bias_78}
    expected:
      y: {file: axpy.npz, key: y_83}
  - name: axpy-paddle-aarch64-i8-length-18
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_96}
      scale: {dtype: i8, shape: [2, 3], data: [-2, -2, -3, -1, 1, 1]}
      bias: {file: axpy.npz, key: bias_97}
    expected:
      y: {file: axpy.npz, key: y_98}
  - name: axpy-paddle-aarch64-f32-length-20
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_109}
      scale: {dtype: f32, shape: [2, 3], data: [0.33742508, 0.1621232, 0.81300384, -0.43598393, 0.97387606, 0.76148355]}
      bias: {file: axpy.npz, key: bias_110}
    expected:
      y: {file: axpy.npz, key: y_111}
  - name: axpy-paddle-armv7-i8-length-21
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_120}
      scale: {dtype: i8, shape: [2, 3], data: [3, 7, 7, 4, -2, -5]}
      bias: {file: axpy.npz, key: bias_121}
    expected:
      y: {file: axpy.npz, key: y_124}
  - name: axpy-paddle-armv7-f32-length-23
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_133}
      scale: {dtype: f32, shape: [1, 2], data: [0.3454192, 0.062696636]}
      bias: {file: axpy.npz, key: bias_134}
    expected:
      y: {file: axpy.npz, key: y_139}
  - name: axpy-paddle-aarch64-f32-length-25
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_149}
      scale: {dtype: f32, shape: [2, 3], data: [0.54783833, -0.20302968, 0.34342164, 0.21112059, -0.9983265, 0.62017304]}
      bias: {file: axpy.npz, key: bias_150}
    expected:
      y: {file: axpy.npz, key: y_151}
  - name: axpy-paddle-armv7-i8-length-26
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_160}
      scale: {dtype: i8, shape: [2, 3], data: [1, 3, 1, 4, 7, 7]}
      bias: {file: axpy.npz, key: bias_161}
    expected:
      y: {file: axpy.npz, key: y_164}
  - name: axpy-paddle-armv7-f32-length-28
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_173}
      scale: {dtype: f32, shape: [1, 2], data: [0.29459488, 0.15011388]}
      bias: {file: axpy.npz, key: bias_174}
    expected:
      y: {file: axpy.npz, key: y_179}
  - name: axpy-paddle-aarch64-i8-length-30
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_192}
      scale: {dtype: i8, shape: [2, 3], data: [-3, 1, -2, -2, 1, 4]}
      bias: {file: axpy.npz, key: bias_193}
    expected:
      y: {file: axpy.npz, key: y_194}
  - name: axpy-paddle-aarch64-f32-length-32
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_205}
      scale: {dtype: f32, shape: [1, 2], data: [0.20188059, -0.47968277]}
      bias: {file: axpy.npz, key: bias_206}
    expected:
      y: {file: axpy.npz, key: y_207}
  - name: axpy-paddle-armv7-i8-length-33
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_216}
      scale: {dtype: i8, shape: [2, 3], data: [-2, 2, 3, 4, 1, -5]}
      bias: {file: axpy.npz, key: bias_217}
    expected:
      y: {file: axpy.npz, key: y_220}
  - name: axpy-paddle-armv7-f32-length-35
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_229}
      scale: {dtype: f32, shape: [2, 3], data: [0.26019686, 0.5196083, 0.441034, 0.2071024, -0.8687177, 0.7314661]}
      bias: {file: axpy.npz, key: bias_230}
    expected:
      y: {file: axpy.npz, key: y_235}
  - name: axpy-paddle-aarch64-i8-length-37
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_248}
      scale: {dtype: i8, shape: [2, 3], data: [-2, 4, -5, 4, -3, -2]}
      bias: {file: axpy.npz, key: bias_249}
    expected:
      y: {file: axpy.npz, key: y_250}
  - name: axpy-paddle-aarch64-f32-length-39
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_261}
      scale: {dtype: f32, shape: [1, 2], data: [-0.52121174, 0.21754704]}
      bias: {file: axpy.npz, key: bias_262}
    expected:
      y: {file: axpy.npz, key: y_263}
  - name: axpy-paddle-armv7-i8-length-40
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_272}
      scale: {dtype: i8, shape: [2, 3], data: [-5, 2, 7, 7, 1, 1]}
      bias: {file: axpy.npz, key: bias_273}
    expected:
      y: {file: axpy.npz, key: y_276}
  - name: axpy-paddle-armv7-f32-length-42
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_285}
      scale: {dtype: f32, shape: [1, 2], data: [0.7726486, 0.6105244]}
      bias: {file: axpy.npz, key: bias_286}
    expected:
      y: {file: axpy.npz, key: y_291}
  - name: axpy-paddle-aarch64-i8-length-44
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_304}
      scale: {dtype: i8, shape: [2, 3], data: [2, 4, 4, 1, -1, 7]}
      bias: {file: axpy.npz, key: bias_305}
    expected:
      y: {file: axpy.npz, key: y_306}
  - name: axpy-paddle-aarch64-f32-length-46
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_317}
      scale: {dtype: f32, shape: [1, 2], data: [-0.41666645, -0.49605468]}
      bias: {file: axpy.npz, key: bias_318}
    expected:
      y: {file: axpy.npz, key: y_319}
  - name: axpy-paddle-armv7-i8-length-47
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_328}
      scale: {dtype: i8, shape: [2, 3], data: [4, 2, 4, -5, -2, -3]}
      bias: {file: axpy.npz, key: bias_329}
    expected:
      y: {file: axpy.npz, key: y_332}
  - name: axpy-paddle-armv7-f32-length-49
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_341}
      scale: {dtype: f32, shape: [1, 2], data: [0.45268604, 0.85149074]}
      bias: {file: axpy.npz, key: bias_342}
    expected:
      y: {file: axpy.npz, key: y_347}
  - name: axpy-paddle-aarch64-i8-length-51
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_360}
      scale: {dtype: i8, shape: [2, 3], data: [1, -1, 7, 7, -5, 3]}
      bias: {file: axpy.npz, key: bias_361}
    expected:
      y: {file: axpy.npz, key: y_362}
  - name: axpy-paddle-aarch64-f32-length-53
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_373}
      scale: {dtype: f32, shape: [1, 2], data: [0.4585447, -0.1423195]}
      bias: {file: axpy.npz, key: bias_374}
    expected:
      y: {file: axpy.npz, key: y_375}
  - name: axpy-paddle-armv7-i8-length-54
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_384}
      scale: {dtype: i8, shape: [2, 3], data: [3, 4, 2, 4, -2, -3]}
      bias: {file: axpy.npz, key: bias_385}
    expected:
      y: {file: axpy.npz, key: y_388}
  - name: axpy-paddle-armv7-f32-length-56
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_397}
      scale: {dtype: f32, shape: [1, 2], data: [-0.2385011, -0.29228285]}
      bias: {file: axpy.npz, key: bias_398}
    expected:
      y: {file: axpy.npz, key: y_403}
  - name: axpy-paddle-aarch64-i8-length-58
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_416}
      scale: {dtype: i8, shape: [2, 3], data: [3, -2, 4, -2, -3, -2]}
      bias: {file: axpy.npz, key: bias_417}
    expected:
      y: {file: axpy.npz, key: y_418}
  - name: axpy-paddle-aarch64-f32-length-60
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_429}
      scale: {dtype: f32, shape: [2, 3], data: [0.90342253, -0.5908919, -0.72550625, 0.124253355, 0.17141385, 0.81270134]}
      bias: {file: axpy.npz, key: bias_430}
    expected:
      y: {file: axpy.npz, key: y_431}
  - name: axpy-paddle-armv7-i8-length-61
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_440}
      scale: {dtype: i8, shape: [2, 3], data: [-2, -3, -3, 4, -3, 4]}
      bias: {file: axpy.npz, key: bias_441}
    expected:
      y: {file: axpy.npz, key: y_444}
  - name: axpy-paddle-armv7-f32-length-63
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_453}
      scale: {dtype: f32, shape: [1, 2], data: [0.30307266, -0.94579434]}
      bias: {file: axpy.npz, key: bias_454}
    expected:
      y: {file: axpy.npz, key: y_459}
  - name: axpy-paddle-aarch64-i8-length-65
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_472}
      scale: {dtype: i8, shape: [2, 3], data: [7, 4, 7, 4, 3, 2]}
      bias: {file: axpy.npz, key: bias_473}
    expected:
      y: {file: axpy.npz, key: y_474}
  - name: axpy-paddle-aarch64-f32-length-67
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_485}
      scale: {dtype: f32, shape: [1, 2], data: [-0.42101073, 0.23799735]}
      bias: {file: axpy.npz, key: bias_486}
    expected:
      y: {file: axpy.npz, key: y_487}
  - name: axpy-paddle-armv7-i8-length-68
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_496}
      scale: {dtype: i8, shape: [2, 3], data: [-1, 7, 2, -5, 7, -2]}
      bias: {file: axpy.npz, key: bias_497}
    expected:
      y: {file: axpy.npz, key: y_500}
  - name: axpy-paddle-armv7-f32-length-70
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_509}
      scale: {dtype: f32, shape: [2, 3], data: [0.5517657, 0.3618531, 0.90054506, 0.34174368, 0.37861863, -0.5663408]}
      bias: {file: axpy.npz, key: bias_510}
    expected:
      y: {file: axpy.npz, key: y_515}
  - name: axpy-paddle-aarch64-i8-nchw
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_521}
      scale: {file: axpy.npz, key: scale_522}
      bias: {file: axpy.npz, key: bias_523}
    expected:
      y: {file: axpy.npz, key: y_524}
  - name: axpy-paddle-aarch64-f32-near-underflow
    op: axpy
    semantics: paddle-aarch64
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_525}
      scale: {dtype: f32, shape: [1, 5], data: [1.0, 0.37, -3.3, 1.0e-40, 50000.0]}
      bias: {file: axpy.npz, key: bias_526}
    expected:
      y: {file: axpy.npz, key: y_527}
  - name: axpy-paddle-armv7-i8-nchw
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_521}
      scale: {file: axpy.npz, key: scale_522}
      bias: {file: axpy.npz, key: bias_523}
    expected:
      y: {file: axpy.npz, key: y_533}
  - name: axpy-paddle-armv7-f32-near-underflow
    op: axpy
    semantics: paddle-armv7
    params: {}
    inputs:
      x: {file: axpy.npz, key: x_525}
      scale: {dtype: f32, shape: [1, 5], data: [1.0, 0.37, -3.3, 1.0e-40, 50000.0]}
      bias: {file: axpy.npz, key: bias_526}
    expected:
      y: {file: axpy.npz, key: y_534}
