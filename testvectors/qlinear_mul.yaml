# Expected values were recorded by compiling and running ONNX Runtime's MLAS kernels; see README.md.
version: 1
cases:
  # vsx rounds ties away from zero in whole groups of 4; all else goes to even
  - name: qlinear-mul-mlas-sse2-ties
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 2.0, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [11], data: [1, -1, 5, -5, 3, -3, 9, -9, 1, -1, 5]}
      b: {dtype: i8, shape: [11], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [11], data: [0, 0, 2, -2, 2, -2, 4, -4, 0, 0, 2]}
  # vsx rounds ties away from zero in whole groups of 4; all else goes to even
  - name: qlinear-mul-mlas-neon-ties
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 2.0, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [11], data: [1, -1, 5, -5, 3, -3, 9, -9, 1, -1, 5]}
      b: {dtype: i8, shape: [11], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [11], data: [0, 0, 2, -2, 2, -2, 4, -4, 0, 0, 2]}
  # vsx rounds ties away from zero in whole groups of 4; all else goes to even
  - name: qlinear-mul-mlas-vsx-ties
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 2.0, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [11], data: [1, -1, 5, -5, 3, -3, 9, -9, 1, -1, 5]}
      b: {dtype: i8, shape: [11], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [11], data: [1, -1, 3, -3, 2, -2, 5, -5, 0, 0, 2]}
  # vsx rounds ties away from zero in whole groups of 4; all else goes to even
  - name: qlinear-mul-mlas-portable-ties
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 2.0, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [11], data: [1, -1, 5, -5, 3, -3, 9, -9, 1, -1, 5]}
      b: {dtype: i8, shape: [11], data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    expected:
      y: {dtype: i8, shape: [11], data: [0, 0, 2, -2, 2, -2, 4, -4, 0, 0, 2]}
  # the zero point is added before rounding
  - name: qlinear-mul-mlas-sse2-ties-odd-zero-point
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.5, a_zero_point: 128, b_scale: 0.5, b_zero_point: 128, y_scale: 0.5, y_zero_point: 127}
    inputs:
      a: {dtype: u8, shape: [7], data: [129, 127, 131, 125, 133, 123, 129]}
      b: {dtype: u8, shape: [1], data: [129]}
    expected:
      y: {dtype: u8, shape: [7], data: [128, 126, 128, 126, 130, 124, 128]}
  # the zero point is added before rounding
  - name: qlinear-mul-mlas-neon-ties-odd-zero-point
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.5, a_zero_point: 128, b_scale: 0.5, b_zero_point: 128, y_scale: 0.5, y_zero_point: 127}
    inputs:
      a: {dtype: u8, shape: [7], data: [129, 127, 131, 125, 133, 123, 129]}
      b: {dtype: u8, shape: [1], data: [129]}
    expected:
      y: {dtype: u8, shape: [7], data: [128, 126, 128, 126, 130, 124, 128]}
  # the zero point is added before rounding
  - name: qlinear-mul-mlas-vsx-ties-odd-zero-point
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.5, a_zero_point: 128, b_scale: 0.5, b_zero_point: 128, y_scale: 0.5, y_zero_point: 127}
    inputs:
      a: {dtype: u8, shape: [7], data: [129, 127, 131, 125, 133, 123, 129]}
      b: {dtype: u8, shape: [1], data: [129]}
    expected:
      y: {dtype: u8, shape: [7], data: [128, 127, 129, 126, 130, 124, 128]}
  # the zero point is added before rounding
  - name: qlinear-mul-mlas-portable-ties-odd-zero-point
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.5, a_zero_point: 128, b_scale: 0.5, b_zero_point: 128, y_scale: 0.5, y_zero_point: 127}
    inputs:
      a: {dtype: u8, shape: [7], data: [129, 127, 131, 125, 133, 123, 129]}
      b: {dtype: u8, shape: [1], data: [129]}
    expected:
      y: {dtype: u8, shape: [7], data: [128, 126, 128, 126, 130, 124, 128]}
  - name: qlinear-mul-mlas-sse2-saturation-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.5, a_zero_point: -3, b_scale: 0.25, b_zero_point: 2, y_scale: 1.0, y_zero_point: 5}
    inputs:
      a: {dtype: i8, shape: [7], data: [-128, -128, 127, 127, 0, 40, -40]}
      b: {dtype: i8, shape: [7], data: [-128, 127, -128, 127, 0, 26, 29]}
    expected:
      y: {dtype: i8, shape: [7], data: [127, -128, -128, 127, 4, 127, -120]}
  - name: qlinear-mul-mlas-neon-saturation-i8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.5, a_zero_point: -3, b_scale: 0.25, b_zero_point: 2, y_scale: 1.0, y_zero_point: 5}
    inputs:
      a: {dtype: i8, shape: [7], data: [-128, -128, 127, 127, 0, 40, -40]}
      b: {dtype: i8, shape: [7], data: [-128, 127, -128, 127, 0, 26, 29]}
    expected:
      y: {dtype: i8, shape: [7], data: [127, -128, -128, 127, 4, 127, -120]}
  - name: qlinear-mul-mlas-vsx-saturation-i8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.5, a_zero_point: -3, b_scale: 0.25, b_zero_point: 2, y_scale: 1.0, y_zero_point: 5}
    inputs:
      a: {dtype: i8, shape: [7], data: [-128, -128, 127, 127, 0, 40, -40]}
      b: {dtype: i8, shape: [7], data: [-128, 127, -128, 127, 0, 26, 29]}
    expected:
      y: {dtype: i8, shape: [7], data: [127, -128, -128, 127, 4, 127, -120]}
  - name: qlinear-mul-mlas-portable-saturation-i8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.5, a_zero_point: -3, b_scale: 0.25, b_zero_point: 2, y_scale: 1.0, y_zero_point: 5}
    inputs:
      a: {dtype: i8, shape: [7], data: [-128, -128, 127, 127, 0, 40, -40]}
      b: {dtype: i8, shape: [7], data: [-128, 127, -128, 127, 0, 26, 29]}
    expected:
      y: {dtype: i8, shape: [7], data: [127, -128, -128, 127, 4, 127, -120]}
  - name: qlinear-mul-mlas-sse2-saturation-u8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 1.0, a_zero_point: 255, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: 200}
    inputs:
      a: {dtype: u8, shape: [5], data: [0, 255, 254, 0, 200]}
      b: {dtype: u8, shape: [5], data: [255, 255, 100, 0, 4]}
    expected:
      y: {dtype: u8, shape: [5], data: [0, 200, 100, 200, 0]}
  - name: qlinear-mul-mlas-neon-saturation-u8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 1.0, a_zero_point: 255, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: 200}
    inputs:
      a: {dtype: u8, shape: [5], data: [0, 255, 254, 0, 200]}
      b: {dtype: u8, shape: [5], data: [255, 255, 100, 0, 4]}
    expected:
      y: {dtype: u8, shape: [5], data: [0, 200, 100, 200, 0]}
  - name: qlinear-mul-mlas-vsx-saturation-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 1.0, a_zero_point: 255, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: 200}
    inputs:
      a: {dtype: u8, shape: [5], data: [0, 255, 254, 0, 200]}
      b: {dtype: u8, shape: [5], data: [255, 255, 100, 0, 4]}
    expected:
      y: {dtype: u8, shape: [5], data: [0, 200, 100, 200, 0]}
  - name: qlinear-mul-mlas-portable-saturation-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 1.0, a_zero_point: 255, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: 200}
    inputs:
      a: {dtype: u8, shape: [5], data: [0, 255, 254, 0, 200]}
      b: {dtype: u8, shape: [5], data: [255, 255, 100, 0, 4]}
    expected:
      y: {dtype: u8, shape: [5], data: [0, 200, 100, 200, 0]}
  # neon fuses the multiply and add
  - name: qlinear-mul-mlas-sse2-fused
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.3, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: -1}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [1], data: [5]}
    expected:
      y: {dtype: i8, shape: [5], data: [0, 0, 0, 0, 0]}
  # neon fuses the multiply and add
  - name: qlinear-mul-mlas-neon-fused
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.3, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: -1}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [1], data: [5]}
    expected:
      y: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
  # neon fuses the multiply and add
  - name: qlinear-mul-mlas-vsx-fused
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.3, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: -1}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [1], data: [5]}
    expected:
      y: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 0]}
  # neon fuses the multiply and add
  - name: qlinear-mul-mlas-portable-fused
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.3, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: -1}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [1], data: [5]}
    expected:
      y: {dtype: i8, shape: [5], data: [0, 0, 0, 0, 0]}
  # neon fuses the multiply and add
  - name: qlinear-mul-mlas-neon-nofma-fused
    op: qlinear_mul
    semantics: mlas-neon-nofma
    params: {a_scale: 0.3, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0, y_zero_point: -1}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [1], data: [5]}
    expected:
      y: {dtype: i8, shape: [5], data: [0, 0, 0, 0, 0]}
  # one combined ratio against three separate steps
  - name: qlinear-mul-mlas-sse2-operation-order
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.1, a_zero_point: 0, b_scale: 0.1, b_zero_point: 0, y_scale: 0.1, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [5], data: [5, 25, 45, 65, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [1, 3, 5, 7, 1]}
  # one combined ratio against three separate steps
  - name: qlinear-mul-mlas-neon-operation-order
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.1, a_zero_point: 0, b_scale: 0.1, b_zero_point: 0, y_scale: 0.1, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [5], data: [5, 25, 45, 65, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [1, 3, 5, 7, 1]}
  # one combined ratio against three separate steps
  - name: qlinear-mul-mlas-vsx-operation-order
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.1, a_zero_point: 0, b_scale: 0.1, b_zero_point: 0, y_scale: 0.1, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [5], data: [5, 25, 45, 65, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [1, 3, 5, 7, 0]}
  # one combined ratio against three separate steps
  - name: qlinear-mul-mlas-portable-operation-order
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.1, a_zero_point: 0, b_scale: 0.1, b_zero_point: 0, y_scale: 0.1, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [1, 1, 1, 1, 1]}
      b: {dtype: i8, shape: [5], data: [5, 25, 45, 65, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [0, 2, 4, 7, 0]}
  # sse2 turns results of 2^31 and more into the lowest code
  - name: qlinear-mul-mlas-sse2-conversion-overflow
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0e-06, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [100, 40, 0, -100, 127]}
      b: {dtype: i8, shape: [5], data: [100, 50, 9, 100, 127]}
    expected:
      y: {dtype: i8, shape: [5], data: [-128, 127, 0, -128, -128]}
  # sse2 turns results of 2^31 and more into the lowest code
  - name: qlinear-mul-mlas-neon-conversion-overflow
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0e-06, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [100, 40, 0, -100, 127]}
      b: {dtype: i8, shape: [5], data: [100, 50, 9, 100, 127]}
    expected:
      y: {dtype: i8, shape: [5], data: [127, 127, 0, -128, 127]}
  # sse2 turns results of 2^31 and more into the lowest code
  - name: qlinear-mul-mlas-vsx-conversion-overflow
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0e-06, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [100, 40, 0, -100, 127]}
      b: {dtype: i8, shape: [5], data: [100, 50, 9, 100, 127]}
    expected:
      y: {dtype: i8, shape: [5], data: [127, 127, 0, -128, 127]}
  # sse2 turns results of 2^31 and more into the lowest code
  - name: qlinear-mul-mlas-portable-conversion-overflow
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0e-06, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [100, 40, 0, -100, 127]}
      b: {dtype: i8, shape: [5], data: [100, 50, 9, 100, 127]}
    expected:
      y: {dtype: i8, shape: [5], data: [127, 127, 0, -128, 127]}
  # sse2 turns results of 2^31 and more into the lowest code
  - name: qlinear-mul-mlas-neon-nofma-conversion-overflow
    op: qlinear_mul
    semantics: mlas-neon-nofma
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 1.0e-06, y_zero_point: 0}
    inputs:
      a: {dtype: i8, shape: [5], data: [100, 40, 0, -100, 127]}
      b: {dtype: i8, shape: [5], data: [100, 50, 9, 100, 127]}
    expected:
      y: {dtype: i8, shape: [5], data: [127, 127, 0, -128, 127]}
  # 0/0 in vector code; undefined in the scalar code
  - name: qlinear-mul-mlas-sse2-zero-y-scale
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 0.0, y_zero_point: 7}
    inputs:
      a: {dtype: i8, shape: [4], data: [0, 1, -1, 0]}
      b: {dtype: i8, shape: [4], data: [1, 1, 1, 0]}
    expected:
      y: {dtype: i8, shape: [4], data: [-128, -128, -128, -128]}
  # 0/0 in vector code; undefined in the scalar code
  - name: qlinear-mul-mlas-neon-zero-y-scale
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 0.0, y_zero_point: 7}
    inputs:
      a: {dtype: i8, shape: [4], data: [0, 1, -1, 0]}
      b: {dtype: i8, shape: [4], data: [1, 1, 1, 0]}
    expected:
      y: {dtype: i8, shape: [4], data: [0, 127, -128, 0]}
  # 0/0 in vector code; undefined in the scalar code
  - name: qlinear-mul-mlas-vsx-zero-y-scale
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 0.0, y_zero_point: 7}
    inputs:
      a: {dtype: i8, shape: [4], data: [0, 1, -1, 0]}
      b: {dtype: i8, shape: [4], data: [1, 1, 1, 0]}
    expected:
      y: {dtype: i8, shape: [4], data: [-128, 127, -128, -128]}
  # 0/0 in vector code; undefined in the scalar code
  - name: qlinear-mul-mlas-neon-nofma-zero-y-scale
    op: qlinear_mul
    semantics: mlas-neon-nofma
    params: {a_scale: 1.0, a_zero_point: 0, b_scale: 1.0, b_zero_point: 0, y_scale: 0.0, y_zero_point: 7}
    inputs:
      a: {dtype: i8, shape: [4], data: [0, 1, -1, 0]}
      b: {dtype: i8, shape: [4], data: [1, 1, 1, 0]}
    expected:
      y: {dtype: i8, shape: [4], data: [0, 127, -128, 0]}
  - name: qlinear-mul-mlas-sse2-length-1-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {dtype: i8, shape: [1], data: [44]}
      b: {dtype: i8, shape: [1], data: [115]}
    expected:
      y: {dtype: i8, shape: [1], data: [4]}
  - name: qlinear-mul-mlas-portable-length-2-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {dtype: u8, shape: [2], data: [197, 247]}
      b: {dtype: u8, shape: [2], data: [114, 42]}
    expected:
      y: {dtype: u8, shape: [2], data: [160, 62]}
  - name: qlinear-mul-mlas-vsx-length-4-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.07, a_zero_point: 181, b_scale: 0.02, b_zero_point: 153, y_scale: 0.07, y_zero_point: 165}
    inputs:
      a: {dtype: u8, shape: [4], data: [6, 56, 74, 116]}
      b: {dtype: u8, shape: [4], data: [176, 186, 228, 198]}
    expected:
      y: {dtype: u8, shape: [4], data: [85, 83, 4, 107]}
  - name: qlinear-mul-mlas-sse2-length-6-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {dtype: u8, shape: [6], data: [51, 27, 215, 211, 39, 17]}
      b: {dtype: u8, shape: [1], data: [110]}
    expected:
      y: {dtype: u8, shape: [6], data: [82, 70, 165, 162, 76, 66]}
  - name: qlinear-mul-mlas-portable-length-7-i8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {dtype: i8, shape: [7], data: [22, -15, 113, 9, -4, 122, 12]}
      b: {dtype: i8, shape: [7], data: [99, -105, 110, 120, -25, 87, 123]}
    expected:
      y: {dtype: i8, shape: [7], data: [-31, -57, 74, -34, -72, 32, -30]}
  - name: qlinear-mul-mlas-vsx-length-9-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {dtype: u8, shape: [9], data: [168, 64, 208, 208, 95, 248, 131, 128, 208]}
      b: {dtype: u8, shape: [1], data: [212]}
    expected:
      y: {dtype: u8, shape: [9], data: [69, 22, 87, 87, 36, 104, 52, 51, 86]}
  - name: qlinear-mul-mlas-neon-length-11-u8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.07, a_zero_point: 181, b_scale: 0.02, b_zero_point: 153, y_scale: 0.07, y_zero_point: 165}
    inputs:
      a: {dtype: u8, shape: [11], data: [212, 206, 240, 56, 56, 106, 216, 12, 228, 64, 136]}
      b: {dtype: u8, shape: [11], data: [168, 100, 28, 202, 214, 212, 158, 178, 78, 178, 238]}
    expected:
      y: {dtype: u8, shape: [11], data: [174, 138, 18, 43, 13, 76, 168, 80, 94, 106, 88]}
  - name: qlinear-mul-mlas-sse2-length-13-u8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {dtype: u8, shape: [13], data: [34, 213, 35, 93, 228, 132, 108, 187, 187, 153, 53, 103, 3]}
      b: {dtype: u8, shape: [13], data: [29, 197, 59, 77, 170, 242, 92, 217, 217, 157, 45, 225, 33]}
    expected:
      y: {dtype: u8, shape: [13], data: [89, 68, 74, 14, 32, 68, 5, 82, 82, 20, 58, 42, 128]}
  - name: qlinear-mul-mlas-portable-length-14-i8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.04, a_zero_point: 51, b_scale: 0.1, b_zero_point: -11, y_scale: 0.08, y_zero_point: -6}
    inputs:
      a: {dtype: i8, shape: [14], data: [112, 79, 64, -91, -4, 80, -7, 101, 20, 106, 46, 56, 25, -74]}
      b: {dtype: i8, shape: [14], data: [-21, -94, 39, -26, 11, -21, 14, -36, 19, 94, 95, -109, -56, -21]}
    expected:
      y: {dtype: i8, shape: [14], data: [-36, -122, 26, 100, -66, -20, -78, -68, -52, 127, -32, -30, 52, 56]}
  - name: qlinear-mul-mlas-vsx-length-16-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {dtype: u8, shape: [16], data: [203, 103, 228, 69, 252, 28, 227, 104, 42, 68, 53, 210, 168, 103, 28, 153]}
      b: {dtype: u8, shape: [16], data: [149, 89, 186, 117, 242, 2, 114, 192, 17, 202, 221, 117, 232, 129, 118, 245]}
    expected:
      y: {dtype: u8, shape: [16], data: [6, 9, 57, 33, 158, 111, 0, 35, 82, 25, 15, 0, 87, 19, 53, 87]}
  - name: qlinear-mul-mlas-neon-nofma-length-17-i8
    op: qlinear_mul
    semantics: mlas-neon-nofma
    params: {a_scale: 0.3, a_zero_point: 12, b_scale: 0.04, b_zero_point: 65, y_scale: 1.2, y_zero_point: -104}
    inputs:
      a: {dtype: i8, shape: [17], data: [-13, -57, -98, -126, -1, 87, 39, -18, -43, -63, -50, -58, -66, -38, -25, -38, -94]}
      b: {dtype: i8, shape: [17], data: [-37, 95, -80, -107, -85, 59, 115, -100, -25, -8, 81, -40, -110, -38, -85, 66, -60]}
    expected:
      y: {dtype: i8, shape: [17], data: [-78, -125, 56, 127, -84, -108, -90, -54, -54, -49, -114, -30, 32, -52, -48, -104, 28]}
  - name: qlinear-mul-mlas-vsx-length-19-i8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {dtype: i8, shape: [19], data: [-43, 51, 2, 17, 122, 57, -63, 6, -43, 5, 17, -60, 12, -43, 104, -98, 29, 62, -21]}
      b: {dtype: i8, shape: [19], data: [-120, 101, -85, -72, 71, 78, -114, 46, -100, -70, -84, -45, -71, -28, 115, -57, -10, 83, 39]}
    expected:
      y: {dtype: i8, shape: [19], data: [21, -2, -95, -121, -4, -24, 71, -62, 11, -97, -127, 9, -110, -26, 75, 83, -100, -14, -61]}
  - name: qlinear-mul-mlas-neon-length-21-i8-scalar-b
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {dtype: i8, shape: [21], data: [-115, -43, -115, -43, -115, -7, -102, -115, -43, -31, -86, -43, -43, -43, -43, -56, -115, -115, -115, 41, 17]}
      b: {dtype: i8, shape: [1], data: [-20]}
    expected:
      y: {dtype: i8, shape: [21], data: [49, -29, 49, -29, 49, -68, 34, 49, -29, -42, 17, -29, -29, -29, -29, -15, 49, 49, 49, -120, -94]}
  - name: qlinear-mul-mlas-sse2-length-23-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.15, a_zero_point: 66, b_scale: 0.3, b_zero_point: -24, y_scale: 0.9, y_zero_point: -27}
    inputs:
      a: {dtype: i8, shape: [23], data: [116, 96, -81, 76, 101, -56, 87, 1, 51, 96, -8, 31, 123, -89, -49, -81, -84, 71, -26, 61, -9, -25, 59]}
      b: {dtype: i8, shape: [23], data: [-35, 25, -34, -103, -14, 78, 82, 6, -6, -37, -59, 10, -29, -34, -50, -34, -27, 118, 92, 86, 2, -14, 106]}
    expected:
      y: {dtype: i8, shape: [23], data: [-54, 47, 47, -66, -9, -128, 84, -125, -40, -46, 103, -86, -41, 51, 123, 47, -4, 9, -128, -54, -125, -72, -72]}
  - name: qlinear-mul-mlas-portable-length-24-i8-scalar-b
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.04, a_zero_point: 51, b_scale: 0.1, b_zero_point: -11, y_scale: 0.08, y_zero_point: -6}
    inputs:
      a: {dtype: i8, shape: [24], data: [68, 38, 50, 64, 38, -26, 64, 64, 72, 46, 64, 64, 64, 64, 64, 22, 60, 64, 38, 64, 42, 64, 64, 76]}
      b: {dtype: i8, shape: [1], data: [-101]}
    expected:
      y: {dtype: i8, shape: [24], data: [-82, 52, -2, -64, 52, 127, -64, -64, -100, 16, -64, -64, -64, -64, -64, 124, -46, -64, 52, -64, 34, -64, -64, -118]}
  - name: qlinear-mul-mlas-vsx-length-26-i8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.15, a_zero_point: 66, b_scale: 0.3, b_zero_point: -24, y_scale: 0.9, y_zero_point: -27}
    inputs:
      a: {file: qlinear_mul.npz, key: a_26}
      b: {file: qlinear_mul.npz, key: b_27}
    expected:
      y: {file: qlinear_mul.npz, key: y_30}
  - name: qlinear-mul-mlas-neon-length-28-i8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {file: qlinear_mul.npz, key: a_37}
      b: {file: qlinear_mul.npz, key: b_38}
    expected:
      y: {file: qlinear_mul.npz, key: y_40}
  - name: qlinear-mul-mlas-sse2-length-30-i8-scalar-b
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {file: qlinear_mul.npz, key: a_49}
      b: {dtype: i8, shape: [1], data: [-41]}
    expected:
      y: {file: qlinear_mul.npz, key: y_50}
  - name: qlinear-mul-mlas-portable-length-31-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_54}
      b: {file: qlinear_mul.npz, key: b_55}
    expected:
      y: {file: qlinear_mul.npz, key: y_59}
  - name: qlinear-mul-mlas-vsx-length-33-i8-scalar-b
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.3, a_zero_point: 12, b_scale: 0.04, b_zero_point: 65, y_scale: 1.2, y_zero_point: -104}
    inputs:
      a: {file: qlinear_mul.npz, key: a_66}
      b: {dtype: i8, shape: [1], data: [-85]}
    expected:
      y: {file: qlinear_mul.npz, key: y_69}
  - name: qlinear-mul-mlas-sse2-length-35-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.04, a_zero_point: 51, b_scale: 0.1, b_zero_point: -11, y_scale: 0.08, y_zero_point: -6}
    inputs:
      a: {file: qlinear_mul.npz, key: a_77}
      b: {file: qlinear_mul.npz, key: b_78}
    expected:
      y: {file: qlinear_mul.npz, key: y_79}
  - name: qlinear-mul-mlas-portable-length-36-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_83}
      b: {dtype: u8, shape: [1], data: [210]}
    expected:
      y: {file: qlinear_mul.npz, key: y_87}
  - name: qlinear-mul-mlas-vsx-length-38-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.07, a_zero_point: 181, b_scale: 0.02, b_zero_point: 153, y_scale: 0.07, y_zero_point: 165}
    inputs:
      a: {file: qlinear_mul.npz, key: a_94}
      b: {file: qlinear_mul.npz, key: b_95}
    expected:
      y: {file: qlinear_mul.npz, key: y_98}
  - name: qlinear-mul-mlas-neon-length-40-i8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {file: qlinear_mul.npz, key: a_105}
      b: {file: qlinear_mul.npz, key: b_106}
    expected:
      y: {file: qlinear_mul.npz, key: y_108}
  - name: qlinear-mul-mlas-sse2-length-42-i8-scalar-b
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.2, a_zero_point: -13, b_scale: 0.01, b_zero_point: 45, y_scale: 0.12, y_zero_point: -62}
    inputs:
      a: {file: qlinear_mul.npz, key: a_117}
      b: {dtype: i8, shape: [1], data: [10]}
    expected:
      y: {file: qlinear_mul.npz, key: y_118}
  - name: qlinear-mul-mlas-portable-length-43-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {file: qlinear_mul.npz, key: a_122}
      b: {file: qlinear_mul.npz, key: b_123}
    expected:
      y: {file: qlinear_mul.npz, key: y_127}
  - name: qlinear-mul-mlas-vsx-length-45-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_134}
      b: {dtype: u8, shape: [1], data: [10]}
    expected:
      y: {file: qlinear_mul.npz, key: y_137}
  - name: qlinear-mul-mlas-neon-length-47-u8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_145}
      b: {file: qlinear_mul.npz, key: b_146}
    expected:
      y: {file: qlinear_mul.npz, key: y_148}
  - name: qlinear-mul-mlas-sse2-length-49-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.3, a_zero_point: 12, b_scale: 0.04, b_zero_point: 65, y_scale: 1.2, y_zero_point: -104}
    inputs:
      a: {file: qlinear_mul.npz, key: a_156}
      b: {file: qlinear_mul.npz, key: b_157}
    expected:
      y: {file: qlinear_mul.npz, key: y_158}
  - name: qlinear-mul-mlas-portable-length-50-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {file: qlinear_mul.npz, key: a_162}
      b: {file: qlinear_mul.npz, key: b_163}
    expected:
      y: {file: qlinear_mul.npz, key: y_167}
  - name: qlinear-mul-mlas-vsx-length-52-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {file: qlinear_mul.npz, key: a_173}
      b: {file: qlinear_mul.npz, key: b_174}
    expected:
      y: {file: qlinear_mul.npz, key: y_177}
  - name: qlinear-mul-mlas-neon-length-54-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.03, a_zero_point: 81, b_scale: 0.3, b_zero_point: 122, y_scale: 0.09, y_zero_point: 46}
    inputs:
      a: {file: qlinear_mul.npz, key: a_185}
      b: {dtype: u8, shape: [1], data: [237]}
    expected:
      y: {file: qlinear_mul.npz, key: y_187}
  - name: qlinear-mul-mlas-sse2-length-56-i8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.15, a_zero_point: 66, b_scale: 0.3, b_zero_point: -24, y_scale: 0.9, y_zero_point: -27}
    inputs:
      a: {file: qlinear_mul.npz, key: a_196}
      b: {file: qlinear_mul.npz, key: b_197}
    expected:
      y: {file: qlinear_mul.npz, key: y_198}
  - name: qlinear-mul-mlas-portable-length-57-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_202}
      b: {dtype: u8, shape: [1], data: [135]}
    expected:
      y: {file: qlinear_mul.npz, key: y_206}
  - name: qlinear-mul-mlas-vsx-length-59-u8
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.15, a_zero_point: 72, b_scale: 0.07, b_zero_point: 60, y_scale: 1.05, y_zero_point: 93}
    inputs:
      a: {file: qlinear_mul.npz, key: a_213}
      b: {file: qlinear_mul.npz, key: b_214}
    expected:
      y: {file: qlinear_mul.npz, key: y_217}
  - name: qlinear-mul-mlas-neon-length-61-u8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.1, a_zero_point: 78, b_scale: 0.02, b_zero_point: 167, y_scale: 0.2, y_zero_point: 28}
    inputs:
      a: {file: qlinear_mul.npz, key: a_224}
      b: {file: qlinear_mul.npz, key: b_225}
    expected:
      y: {file: qlinear_mul.npz, key: y_227}
  - name: qlinear-mul-mlas-sse2-length-63-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.03, a_zero_point: 81, b_scale: 0.3, b_zero_point: 122, y_scale: 0.09, y_zero_point: 46}
    inputs:
      a: {file: qlinear_mul.npz, key: a_236}
      b: {dtype: u8, shape: [1], data: [147]}
    expected:
      y: {file: qlinear_mul.npz, key: y_237}
  - name: qlinear-mul-mlas-portable-length-64-u8
    op: qlinear_mul
    semantics: mlas-portable
    params: {a_scale: 0.07, a_zero_point: 181, b_scale: 0.02, b_zero_point: 153, y_scale: 0.07, y_zero_point: 165}
    inputs:
      a: {file: qlinear_mul.npz, key: a_241}
      b: {file: qlinear_mul.npz, key: b_242}
    expected:
      y: {file: qlinear_mul.npz, key: y_246}
  - name: qlinear-mul-mlas-vsx-length-66-u8-scalar-b
    op: qlinear_mul
    semantics: mlas-vsx
    params: {a_scale: 0.03, a_zero_point: 81, b_scale: 0.3, b_zero_point: 122, y_scale: 0.09, y_zero_point: 46}
    inputs:
      a: {file: qlinear_mul.npz, key: a_253}
      b: {dtype: u8, shape: [1], data: [147]}
    expected:
      y: {file: qlinear_mul.npz, key: y_256}
  - name: qlinear-mul-mlas-neon-length-68-u8
    op: qlinear_mul
    semantics: mlas-neon
    params: {a_scale: 0.03, a_zero_point: 81, b_scale: 0.3, b_zero_point: 122, y_scale: 0.09, y_zero_point: 46}
    inputs:
      a: {file: qlinear_mul.npz, key: a_264}
      b: {file: qlinear_mul.npz, key: b_265}
    expected:
      y: {file: qlinear_mul.npz, key: y_267}
  - name: qlinear-mul-mlas-sse2-length-70-u8
    op: qlinear_mul
    semantics: mlas-sse2
    params: {a_scale: 0.03, a_zero_point: 81, b_scale: 0.3, b_zero_point: 122, y_scale: 0.09, y_zero_point: 46}
    inputs:
      a: {file: qlinear_mul.npz, key: a_275}
      b: {file: qlinear_mul.npz, key: b_276}
    expected:
      y: {file: qlinear_mul.npz, key: y_277}
