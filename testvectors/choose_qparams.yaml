# Expected values were recorded by compiling and running torchao's AArch64 code; see README.md.
version: 1
cases:
  - name: choose-qparams-torchao-neon-basic
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: false}
    inputs:
      min: {dtype: f32, shape: [4], data: [-1.0, 0.0, -6.0, -0.37]}
      max: {dtype: f32, shape: [4], data: [1.0, 6.0, 0.0, 2.11]}
    expected:
      scale: {dtype: f32, shape: [4], data: [0.007843138, 0.023529412, 0.023529412, 0.009725491]}
      zero_point: {dtype: i32, shape: [4], data: [-1, -128, 127, -90]}
  # min/scale rounds ties away from zero
  - name: choose-qparams-torchao-neon-ties
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: false}
    inputs:
      min: {dtype: f32, shape: [6], data: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]}
      max: {dtype: f32, shape: [6], data: [252.5, 253.5, 254.5, 255.5, 256.5, 257.5]}
    expected:
      scale: {dtype: f32, shape: [6], data: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
      zero_point: {dtype: i32, shape: [6], data: [-125, -126, -127, -129, -130, -131]}
  - name: choose-qparams-torchao-neon-zero-point-not-clamped
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: false}
    inputs:
      min: {dtype: f32, shape: [3], data: [10.0, -11.0, 1000000.0]}
      max: {dtype: f32, shape: [3], data: [11.0, -10.0, 1000001.0]}
    expected:
      scale: {dtype: f32, shape: [3], data: [0.003921569, 0.003921569, 0.003921569]}
      zero_point: {dtype: i32, shape: [3], data: [-2678, 2677, -255000112]}
  # symmetric only narrows the integer range
  - name: choose-qparams-torchao-neon-symmetric-keeps-zero-point
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: true}
    inputs:
      min: {dtype: f32, shape: [3], data: [-1.0, -1.0, 0.0]}
      max: {dtype: f32, shape: [3], data: [1.0, 3.0, 1.0]}
    expected:
      scale: {dtype: f32, shape: [3], data: [0.007874016, 0.015748031, 0.003937008]}
      zero_point: {dtype: i32, shape: [3], data: [0, -63, -127]}
  - name: choose-qparams-torchao-neon-extreme-ranges
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: false}
    inputs:
      min: {dtype: f32, shape: [4], data: [-3.0e+38, 0.0, -1.0e-40, 1.0]}
      max: {dtype: f32, shape: [4], data: [3.0e+38, 1.0e-38, 1.0e-40, 1.0000001]}
    expected:
      scale: {dtype: f32, shape: [4], data: [.inf, 3.9215e-41, 7.85e-43, 4.6748744e-10]}
      zero_point: {dtype: i32, shape: [4], data: [-128, -128, -1, -2139095040]}
  - name: choose-qparams-torchao-neon-1-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 1, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_0}
      max: {file: choose_qparams.npz, key: max_1}
    expected:
      scale: {file: choose_qparams.npz, key: scale_2}
      zero_point: {file: choose_qparams.npz, key: zero_point_3}
  - name: choose-qparams-torchao-neon-2-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 2, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_4}
      max: {file: choose_qparams.npz, key: max_5}
    expected:
      scale: {file: choose_qparams.npz, key: scale_6}
      zero_point: {file: choose_qparams.npz, key: zero_point_7}
  - name: choose-qparams-torchao-neon-2-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 2, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_8}
      max: {file: choose_qparams.npz, key: max_9}
    expected:
      scale: {file: choose_qparams.npz, key: scale_10}
      zero_point: {file: choose_qparams.npz, key: zero_point_11}
  - name: choose-qparams-torchao-neon-3-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 3, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_12}
      max: {file: choose_qparams.npz, key: max_13}
    expected:
      scale: {file: choose_qparams.npz, key: scale_14}
      zero_point: {file: choose_qparams.npz, key: zero_point_15}
  - name: choose-qparams-torchao-neon-3-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 3, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_16}
      max: {file: choose_qparams.npz, key: max_17}
    expected:
      scale: {file: choose_qparams.npz, key: scale_18}
      zero_point: {file: choose_qparams.npz, key: zero_point_19}
  - name: choose-qparams-torchao-neon-4-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 4, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_20}
      max: {file: choose_qparams.npz, key: max_21}
    expected:
      scale: {file: choose_qparams.npz, key: scale_22}
      zero_point: {file: choose_qparams.npz, key: zero_point_23}
  - name: choose-qparams-torchao-neon-4-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 4, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_24}
      max: {file: choose_qparams.npz, key: max_25}
    expected:
      scale: {file: choose_qparams.npz, key: scale_26}
      zero_point: {file: choose_qparams.npz, key: zero_point_27}
  - name: choose-qparams-torchao-neon-5-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 5, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_28}
      max: {file: choose_qparams.npz, key: max_29}
    expected:
      scale: {file: choose_qparams.npz, key: scale_30}
      zero_point: {file: choose_qparams.npz, key: zero_point_31}
  - name: choose-qparams-torchao-neon-5-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 5, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_32}
      max: {file: choose_qparams.npz, key: max_33}
    expected:
      scale: {file: choose_qparams.npz, key: scale_34}
      zero_point: {file: choose_qparams.npz, key: zero_point_35}
  - name: choose-qparams-torchao-neon-6-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 6, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_36}
      max: {file: choose_qparams.npz, key: max_37}
    expected:
      scale: {file: choose_qparams.npz, key: scale_38}
      zero_point: {file: choose_qparams.npz, key: zero_point_39}
  - name: choose-qparams-torchao-neon-6-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 6, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_40}
      max: {file: choose_qparams.npz, key: max_41}
    expected:
      scale: {file: choose_qparams.npz, key: scale_42}
      zero_point: {file: choose_qparams.npz, key: zero_point_43}
  - name: choose-qparams-torchao-neon-7-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 7, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_44}
      max: {file: choose_qparams.npz, key: max_45}
    expected:
      scale: {file: choose_qparams.npz, key: scale_46}
      zero_point: {file: choose_qparams.npz, key: zero_point_47}
  - name: choose-qparams-torchao-neon-7-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 7, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_48}
      max: {file: choose_qparams.npz, key: max_49}
    expected:
      scale: {file: choose_qparams.npz, key: scale_50}
      zero_point: {file: choose_qparams.npz, key: zero_point_51}
  - name: choose-qparams-torchao-neon-8-bit
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: false}
    inputs:
      min: {file: choose_qparams.npz, key: min_52}
      max: {file: choose_qparams.npz, key: max_53}
    expected:
      scale: {file: choose_qparams.npz, key: scale_54}
      zero_point: {file: choose_qparams.npz, key: zero_point_55}
  - name: choose-qparams-torchao-neon-8-bit-symmetric
    op: choose_qparams
    semantics: torchao-neon
    params: {nbit: 8, symmetric: true}
    inputs:
      min: {file: choose_qparams.npz, key: min_56}
      max: {file: choose_qparams.npz, key: max_57}
    expected:
      scale: {file: choose_qparams.npz, key: scale_58}
      zero_point: {file: choose_qparams.npz, key: zero_point_59}
