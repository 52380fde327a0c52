# Expected values were recorded by compiling and running QuantHelper.h; see README.md.
version: 1
cases:
  - name: derive-multiplier-quant-helper-qdm-basic
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: qdm}
    inputs:
      scale: {dtype: f64, shape: [6], data: [0.5, 0.25, 0.75, 0.1, 0.00392156862745098, 0.0007]}
    expected:
      multiplier: {dtype: u32, shape: [6], data: [1073741824, 1073741824, 1610612736, 1717986918, 1077952576, 1539316279]}
      rshift: {dtype: i8, shape: [6], data: [0, 1, 0, 3, 7, 10]}
  # the mantissa rounds ties away from zero
  - name: derive-multiplier-quant-helper-qdm-mantissa-ties
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: qdm}
    inputs:
      scale: {dtype: f64, shape: [4], data: [0.5000000002328306, 0.5000000006984919, 0.06250000014551915, 0.0009765625031832315]}
    expected:
      multiplier: {dtype: u32, shape: [4], data: [1073741825, 1073741826, 1073741827, 1073741828]}
      rshift: {dtype: i8, shape: [4], data: [0, 0, 3, 9]}
  # a mantissa that rounds to 2^31 is halved
  - name: derive-multiplier-quant-helper-qdm-mantissa-carry
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: qdm}
    inputs:
      scale: {dtype: f64, shape: [5], data: [0.9999999995343387, 0.49999999976716936, 0.4999999998835847, 0.49999999994179234, 0.007812499999999999]}
    expected:
      multiplier: {dtype: u32, shape: [5], data: [2147483647, 2147483647, 1073741824, 1073741824, 1073741824]}
      rshift: {dtype: i8, shape: [5], data: [0, 1, 0, 0, 6]}
  # shifts above 31 give multiplier 0 and shift 0
  - name: derive-multiplier-quant-helper-qdm-tiny
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: qdm}
    inputs:
      scale: {dtype: f64, shape: [9], data: [0.0, -0.0, 4.656612873077393e-10, 2.3283064365386963e-10, 2.3283064359965952e-10, 2.328306435454494e-10, 1.1641532182693481e-10, 1.0e-30, 5.0e-324]}
    expected:
      multiplier: {dtype: u32, shape: [9], data: [0, 0, 1073741824, 1073741824, 1073741824, 0, 0, 0, 0]}
      rshift: {dtype: i8, shape: [9], data: [0, 0, 30, 31, 31, 0, 0, 0, 0]}
  # a negative multiplier is stored modulo 2^32
  - name: derive-multiplier-quant-helper-qdm-negative
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: qdm}
    inputs:
      scale: {dtype: f64, shape: [5], data: [-0.25, -0.1, -0.9999999998835847, -0.12500000005820766, -1.0e-20]}
    expected:
      multiplier: {dtype: u32, shape: [5], data: [3221225472, 2576980378, 2147483648, 3221225471, 0]}
      rshift: {dtype: i8, shape: [5], data: [1, 3, 0, 2, 0]}
  # the multiplier is truncated
  - name: derive-multiplier-quant-helper-shift-127-basic
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 127}
    inputs:
      scale: {dtype: f64, shape: [6], data: [1.0, 0.5, 0.1, 0.999, 2.5, 0.0007]}
    expected:
      multiplier: {dtype: u32, shape: [6], data: [64, 64, 102, 63, 80, 91]}
      rshift: {dtype: i8, shape: [6], data: [6, 7, 10, 6, 5, 17]}
  # shifts reach 62; smaller, zero and negative scales give 0 and 0
  - name: derive-multiplier-quant-helper-shift-127-edges
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 127}
    inputs:
      scale: {dtype: f64, shape: [11], data: [126.99999999999999, 63.5, 63.49999999999999, 15.875, 15.874999999999998, 2.9569491744041443e-08, 1.4784745872020721e-08, 1.3769367590565906e-17, 1.3769367590565905e-17, 0.0, -1.0]}
    expected:
      multiplier: {dtype: u32, shape: [11], data: [126, 63, 126, 63, 126, 63, 63, 63, 0, 0, 0]}
      rshift: {dtype: i8, shape: [11], data: [0, 0, 1, 2, 3, 31, 32, 62, 0, 0, 0]}
  # the multiplier is truncated
  - name: derive-multiplier-quant-helper-shift-255-basic
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 255}
    inputs:
      scale: {dtype: f64, shape: [6], data: [1.0, 0.5, 0.1, 0.999, 2.5, 0.0007]}
    expected:
      multiplier: {dtype: u32, shape: [6], data: [128, 128, 204, 127, 160, 183]}
      rshift: {dtype: i8, shape: [6], data: [7, 8, 11, 7, 6, 18]}
  # shifts reach 62; smaller, zero and negative scales give 0 and 0
  - name: derive-multiplier-quant-helper-shift-255-edges
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 255}
    inputs:
      scale: {dtype: f64, shape: [11], data: [254.99999999999997, 127.5, 127.49999999999999, 31.875, 31.874999999999996, 5.9371814131736755e-08, 2.9685907065868378e-08, 2.7647155398380363e-17, 2.764715539838036e-17, 0.0, -1.0]}
    expected:
      multiplier: {dtype: u32, shape: [11], data: [254, 127, 254, 127, 254, 127, 127, 127, 0, 0, 0]}
      rshift: {dtype: i8, shape: [11], data: [0, 0, 1, 2, 3, 31, 32, 62, 0, 0, 0]}
  - name: derive-multiplier-quant-helper-shift-max-1
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 1}
    inputs:
      scale: {file: derive_multiplier.npz, key: scale_9}
    expected:
      multiplier: {file: derive_multiplier.npz, key: multiplier_10}
      rshift: {file: derive_multiplier.npz, key: rshift_11}
  - name: derive-multiplier-quant-helper-shift-max-2
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 2}
    inputs:
      scale: {file: derive_multiplier.npz, key: scale_12}
    expected:
      multiplier: {file: derive_multiplier.npz, key: multiplier_13}
      rshift: {file: derive_multiplier.npz, key: rshift_14}
  - name: derive-multiplier-quant-helper-shift-max-128
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 128}
    inputs:
      scale: {file: derive_multiplier.npz, key: scale_15}
    expected:
      multiplier: {file: derive_multiplier.npz, key: multiplier_16}
      rshift: {file: derive_multiplier.npz, key: rshift_17}
  - name: derive-multiplier-quant-helper-shift-max-2147483647
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 2147483647}
    inputs:
      scale: {file: derive_multiplier.npz, key: scale_18}
    expected:
      multiplier: {file: derive_multiplier.npz, key: multiplier_19}
      rshift: {file: derive_multiplier.npz, key: rshift_20}
  - name: derive-multiplier-quant-helper-shift-max-4294967295
    op: derive_multiplier
    semantics: quant-helper
    params: {mode: shift, max_multiplier: 4294967295}
    inputs:
      scale: {file: derive_multiplier.npz, key: scale_21}
    expected:
      multiplier: {file: derive_multiplier.npz, key: multiplier_22}
      rshift: {file: derive_multiplier.npz, key: rshift_23}
