# Expected values were recorded by compiling and running QuantHelper.h; see README.md.
version: 1
cases:
  # ties go toward plus infinity
  - name: saturate-quant-helper-ties
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {dtype: f32, shape: [8], data: [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5]}
    expected:
      y: {dtype: i8, shape: [8], data: [-3, -2, -1, 0, 1, 2, 3, 4]}
  # the half is added in f64, so 0.49999997 gives 0
  - name: saturate-quant-helper-next-to-half
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {dtype: f32, shape: [11], data: [0.49999997, 0.5, 0.50000006, -0.49999997, -0.5, -0.50000006, 0.0, -0.0, 1.0e-45, -1.0e-45, 1.4999999]}
    expected:
      y: {dtype: i8, shape: [11], data: [0, 1, 1, 0, 0, -1, 0, 0, 0, 0, 1]}
  - name: saturate-quant-helper-limits
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {dtype: f32, shape: [15], data: [-2.1474836e+09, -1.0e+09, -32769.0, -129.0, -128.50002, -128.5, -127.50001, -127.5, 126.49999, 126.5, 127.5, 128.0, 256.0, 65536.0, 2.1474835e+09]}
    expected:
      y: {dtype: i8, shape: [15], data: [-128, -128, -128, -128, -128, -128, -128, -127, 126, 127, 127, 127, 127, 127, 127]}
  - name: saturate-quant-helper-every-boundary
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_0}
    expected:
      y: {file: saturate.npz, key: y_1}
  - name: saturate-quant-helper-all-exponents
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_4}
    expected:
      y: {file: saturate.npz, key: y_5}
  - name: saturate-quant-helper-length-1
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {dtype: f32, shape: [1], data: [-9.5]}
    expected:
      y: {dtype: i8, shape: [1], data: [-9]}
  - name: saturate-quant-helper-length-8
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {dtype: f32, shape: [8], data: [64.50001, -44.500004, -116.49999, 0.49999997, 2.5000002, -119.49999, 123.5, -33.5]}
    expected:
      y: {dtype: i8, shape: [8], data: [65, -45, -116, 0, 3, -119, 124, -33]}
  - name: saturate-quant-helper-length-15
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_12}
    expected:
      y: {dtype: i8, shape: [15], data: [4, -50, -52, -87, -38, 0, 10, -42, -99, 23, -3, -20, 108, 81, -107]}
  - name: saturate-quant-helper-length-22
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_19}
    expected:
      y: {dtype: i8, shape: [22], data: [-125, 0, 50, -122, 112, -105, -122, 113, -125, 26, -126, 41, -30, -58, 29, -19, 87, 44, 16, -99, -11, -105]}
  - name: saturate-quant-helper-length-29
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_30}
    expected:
      y: {file: saturate.npz, key: y_31}
  - name: saturate-quant-helper-length-36
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_44}
    expected:
      y: {file: saturate.npz, key: y_45}
  - name: saturate-quant-helper-length-43
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_58}
    expected:
      y: {file: saturate.npz, key: y_59}
  - name: saturate-quant-helper-length-50
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_72}
    expected:
      y: {file: saturate.npz, key: y_73}
  - name: saturate-quant-helper-length-57
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_86}
    expected:
      y: {file: saturate.npz, key: y_87}
  - name: saturate-quant-helper-length-64
    op: saturate
    semantics: quant-helper
    params: {}
    inputs:
      x: {file: saturate.npz, key: x_100}
    expected:
      y: {file: saturate.npz, key: y_101}
