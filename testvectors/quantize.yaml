# Expected values were recorded by compiling and running torchao's AArch64 kernel; see README.md.
version: 1
cases:
  # ties go to even
  - name: quantize-torchao-neon-ties
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.5, zero_point: 0, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [12], data: [-2.75, -2.25, -1.75, -1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 1.75, 2.25, 2.75]}
    expected:
      y: {dtype: i8, shape: [12], data: [-6, -4, -4, -2, -2, 0, 0, 2, 2, 4, 4, 6]}
  # the zero point is added before rounding
  - name: quantize-torchao-neon-ties-odd-zero-point
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.5, zero_point: 3, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [12], data: [-2.75, -2.25, -1.75, -1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 1.75, 2.25, 2.75]}
    expected:
      y: {dtype: i8, shape: [12], data: [-2, -2, 0, 0, 2, 2, 4, 4, 6, 6, 8, 8]}
  - name: quantize-torchao-neon-saturation
    op: quantize
    semantics: torchao-neon
    params: {scale: 1.0, zero_point: -1, qmin: -8, qmax: 7}
    inputs:
      x: {dtype: f32, shape: [12], data: [-1.0e+09, -70000.0, -8.0, -7.0, -6.0, 7.0, 8.0, 9.0, 300.0, 70000.0, 1.0e+09, -300.0]}
    expected:
      y: {dtype: i8, shape: [12], data: [-8, -8, -8, -8, -7, 6, 7, 7, 7, 7, 7, -8]}
  # in the vector body NaN gives 0, not the zero point
  - name: quantize-torchao-neon-non-finite-in-body
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.1, zero_point: 5, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [9], data: [.nan, .inf, -.inf, 3.0e+38, -3.0e+38, 3.0e+08, 1.0e-45, -0.0, 1.0]}
    expected:
      y: {dtype: i8, shape: [9], data: [0, 127, -128, 127, -128, 127, 5, 5, 15]}
  - name: quantize-torchao-neon-nan-is-clamped
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.1, zero_point: 20, qmin: 10, qmax: 30}
    inputs:
      x: {dtype: f32, shape: [9], data: [.nan, 0.0, 1.0, -1.0, .nan, 0.3, 2.0, -2.0, 0.0]}
    expected:
      y: {dtype: i8, shape: [9], data: [10, 20, 30, 10, 10, 23, 30, 10, 20]}
  # 1e-16 is added to the scale
  - name: quantize-torchao-neon-epsilon-in-scale
    op: quantize
    semantics: torchao-neon
    params: {scale: 1.0e-16, zero_point: 0, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [3], data: [1.0e-14, -1.0e-14, 3.0e-15]}
    expected:
      y: {dtype: i8, shape: [3], data: [50, -50, 15]}
  - name: quantize-torchao-neon-zero-scale
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.0, zero_point: 0, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [4], data: [1.0e-15, -1.0e-15, 0.0, 1.0e-08]}
    expected:
      y: {dtype: i8, shape: [4], data: [10, -10, 0, 127]}
  - name: quantize-torchao-neon-negative-scale
    op: quantize
    semantics: torchao-neon
    params: {scale: -0.25, zero_point: 1, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [6], data: [1.0, -1.0, 0.125, -0.375, 100.0, -100.0]}
    expected:
      y: {dtype: i8, shape: [6], data: [-3, 5, 0, 2, -128, 127]}
  # the last 8 of 16 elements take the scalar path
  - name: quantize-torchao-neon-last-block-is-tail
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.1, zero_point: -1, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [16], data: [0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15]}
    expected:
      y: {dtype: i8, shape: [16], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
  # the last 8 of 16 elements take the scalar path
  - name: quantize-torchao-neon-nofma-last-block-is-tail
    op: quantize
    semantics: torchao-neon-nofma
    params: {scale: 0.1, zero_point: -1, qmin: -128, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [16], data: [0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15]}
    expected:
      y: {dtype: i8, shape: [16], data: [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]}
  - name: quantize-torchao-neon-length-3
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.0030764884, zero_point: 127, qmin: -127, qmax: 127}
    inputs:
      x: {dtype: f32, shape: [3], data: [-0.44455254, -0.11536833, -0.34302846]}
    expected:
      y: {dtype: i8, shape: [3], data: [-17, 89, 15]}
  - name: quantize-torchao-neon-nofma-length-8
    op: quantize
    semantics: torchao-neon-nofma
    params: {scale: 0.08811165, zero_point: 21, qmin: -32, qmax: 31}
    inputs:
      x: {dtype: f32, shape: [8], data: [-1.8062887, -3.568521, -1.8944005, -2.8636284, -1.1895074, -1.982512, -2.9517398, -1.982512]}
    expected:
      y: {dtype: i8, shape: [8], data: [0, -19, 0, -12, 7, -2, -12, -2]}
  - name: quantize-torchao-neon-length-14
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.2874575, zero_point: 75, qmin: -128, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_5}
    expected:
      y: {dtype: i8, shape: [14], data: [3, 61, 82, -9, 109, -77, 103, -21, -57, 42, 113, -9, -32, -33]}
  - name: quantize-torchao-neon-length-18
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.0016548948, zero_point: -24, qmin: -127, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_9}
    expected:
      y: {dtype: i8, shape: [18], data: [-73, -51, 3, -116, 15, -98, -48, -65, -37, -58, 41, -9, 5, -121, 92, 63, 125, 7]}
  - name: quantize-torchao-neon-nofma-length-24
    op: quantize
    semantics: torchao-neon-nofma
    params: {scale: 0.047660295, zero_point: 127, qmin: -127, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_15}
    expected:
      y: {dtype: i8, shape: [24], data: [-89, -59, 116, 91, 27, 19, -20, 59, 87, -110, 76, -8, -5, 32, 53, 107, -22, -1, 76, 26, -10, -18, -110, 94]}
  - name: quantize-torchao-neon-length-31
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.046407543, zero_point: -18, qmin: -127, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_28}
    expected:
      y: {file: quantize.npz, key: y_29}
  - name: quantize-torchao-neon-length-37
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.44887254, zero_point: -4, qmin: -32, qmax: 31}
    inputs:
      x: {file: quantize.npz, key: x_41}
    expected:
      y: {file: quantize.npz, key: y_42}
  - name: quantize-torchao-neon-length-44
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.031839624, zero_point: 38, qmin: -128, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_55}
    expected:
      y: {file: quantize.npz, key: y_56}
  - name: quantize-torchao-neon-length-51
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.101566926, zero_point: 5, qmin: -8, qmax: 7}
    inputs:
      x: {file: quantize.npz, key: x_69}
    expected:
      y: {file: quantize.npz, key: y_70}
  - name: quantize-torchao-neon-length-58
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.0045830947, zero_point: -5, qmin: -127, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_83}
    expected:
      y: {file: quantize.npz, key: y_84}
  - name: quantize-torchao-neon-nofma-length-64
    op: quantize
    semantics: torchao-neon-nofma
    params: {scale: 0.052214637, zero_point: 23, qmin: -31, qmax: 31}
    inputs:
      x: {file: quantize.npz, key: x_95}
    expected:
      y: {file: quantize.npz, key: y_97}
  - name: quantize-torchao-neon-2-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.009373682, zero_point: 1, qmin: -2, qmax: 1}
    inputs:
      x: {file: quantize.npz, key: x_110}
    expected:
      y: {file: quantize.npz, key: y_111}
  - name: quantize-torchao-neon-3-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.17573367, zero_point: 1, qmin: -4, qmax: 3}
    inputs:
      x: {file: quantize.npz, key: x_112}
    expected:
      y: {file: quantize.npz, key: y_113}
  - name: quantize-torchao-neon-4-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.119176835, zero_point: -5, qmin: -7, qmax: 7}
    inputs:
      x: {file: quantize.npz, key: x_114}
    expected:
      y: {file: quantize.npz, key: y_115}
  - name: quantize-torchao-neon-5-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.33661342, zero_point: -4, qmin: -16, qmax: 15}
    inputs:
      x: {file: quantize.npz, key: x_116}
    expected:
      y: {file: quantize.npz, key: y_117}
  - name: quantize-torchao-neon-6-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.016216587, zero_point: 13, qmin: -31, qmax: 31}
    inputs:
      x: {file: quantize.npz, key: x_118}
    expected:
      y: {file: quantize.npz, key: y_119}
  - name: quantize-torchao-neon-7-bit
    op: quantize
    semantics: torchao-neon
    params: {scale: 0.012925457, zero_point: -4, qmin: -64, qmax: 63}
    inputs:
      x: {file: quantize.npz, key: x_120}
    expected:
      y: {file: quantize.npz, key: y_121}
  - name: quantize-torchao-neon-small-scale-boundaries
    op: quantize
    semantics: torchao-neon
    params: {scale: 8.054774e-11, zero_point: 50, qmin: -128, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_124}
    expected:
      y: {file: quantize.npz, key: y_125}
  - name: quantize-torchao-neon-reciprocal-in-f64
    op: quantize
    semantics: torchao-neon
    params: {scale: 2.329804e-10, zero_point: -50, qmin: -128, qmax: 127}
    inputs:
      x: {file: quantize.npz, key: x_126}
    expected:
      y: {file: quantize.npz, key: y_127}
