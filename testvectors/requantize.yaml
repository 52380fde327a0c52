# Expected values were recorded by compiling and running QuantHelper.h and gemmlowp; see README.md.
version: 1
cases:
  - name: requantize-quant-helper-basic
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1518500250, 1073741824], rshift: [7, 3], axis: 1}
    inputs:
      x: {dtype: i32, shape: [1, 2, 2], data: [100, -100, 12, -12]}
    expected:
      y: {dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}
  - name: requantize-gemmlowp-basic
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1518500250, 1073741824], rshift: [7, 3], axis: 1}
    inputs:
      x: {dtype: i32, shape: [1, 2, 2], data: [100, -100, 12, -12]}
    expected:
      y: {dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}
  # x/2 with no shift: ties go toward plus infinity
  - name: requantize-quant-helper-ties-in-multiply
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 1073741824, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [10], data: [-7, -5, -3, -2, -1, 1, 2, 3, 5, 7]}
    expected:
      y: {dtype: i8, shape: [10], data: [-3, -2, -1, -1, 0, 1, 1, 2, 3, 4]}
  # x/2 with no shift: ties go toward plus infinity
  - name: requantize-gemmlowp-ties-in-multiply
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1073741824, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [10], data: [-7, -5, -3, -2, -1, 1, 2, 3, 5, 7]}
    expected:
      y: {dtype: i8, shape: [10], data: [-3, -2, -1, -1, 0, 1, 1, 2, 3, 4]}
  # x/8 with an exact multiply: ties go away from zero
  - name: requantize-quant-helper-ties-in-shift
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 1073741824, rshift: 2, axis: 0}
    inputs:
      x: {dtype: i32, shape: [12], data: [-28, -20, -12, -8, -4, -2, 2, 4, 8, 12, 20, 28]}
    expected:
      y: {dtype: i8, shape: [12], data: [-4, -3, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4]}
  # x/8 with an exact multiply: ties go away from zero
  - name: requantize-gemmlowp-ties-in-shift
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1073741824, rshift: 2, axis: 0}
    inputs:
      x: {dtype: i32, shape: [12], data: [-28, -20, -12, -8, -4, -2, 2, 4, 8, 12, 20, 28]}
    expected:
      y: {dtype: i8, shape: [12], data: [-4, -3, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4]}
  # x/4: a quarter above an integer rounds up twice
  - name: requantize-quant-helper-double-rounding
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 1073741824, rshift: 1, axis: 0}
    inputs:
      x: {dtype: i32, shape: [10], data: [-9, -7, -5, -3, -1, 1, 3, 5, 7, 9]}
    expected:
      y: {dtype: i8, shape: [10], data: [-2, -2, -1, -1, 0, 1, 1, 2, 2, 3]}
  # x/4: a quarter above an integer rounds up twice
  - name: requantize-gemmlowp-double-rounding
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1073741824, rshift: 1, axis: 0}
    inputs:
      x: {dtype: i32, shape: [10], data: [-9, -7, -5, -3, -1, 1, 3, 5, 7, 9]}
    expected:
      y: {dtype: i8, shape: [10], data: [-2, -2, -1, -1, 0, 1, 1, 2, 2, 3]}
  - name: requantize-quant-helper-saturation
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 2147483647, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [17], data: [-2147483648, -70000, -32769, -257, -130, -129, -128, -127, 0, 126, 127, 128, 129, 256, 32768, 65536, 2147483520]}
    expected:
      y: {dtype: i8, shape: [17], data: [-128, -128, -128, -128, -128, -128, -128, -127, 0, 126, 127, 127, 127, 127, 127, 127, 127]}
  - name: requantize-gemmlowp-saturation
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483647, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [17], data: [-2147483648, -70000, -32769, -257, -130, -129, -128, -127, 0, 126, 127, 128, 129, 256, 32768, 65536, 2147483520]}
    expected:
      y: {dtype: i8, shape: [17], data: [-128, -128, -128, -128, -128, -128, -128, -127, 0, 126, 127, 127, 127, 127, 127, 127, 127]}
  - name: requantize-quant-helper-zero-multiplier
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [0, 0, 1], rshift: [0, 5, 0], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 4], data: [5, -5, 1073741824, -1073741824, 5, -5, 1073741824, -1073741824, 5, -5, 1073741824, -1073741824]}
    expected:
      y: {dtype: i8, shape: [3, 4], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]}
  - name: requantize-gemmlowp-zero-multiplier
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [0, 0, 1], rshift: [0, 5, 0], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 4], data: [5, -5, 1073741824, -1073741824, 5, -5, 1073741824, -1073741824, 5, -5, 1073741824, -1073741824]}
    expected:
      y: {dtype: i8, shape: [3, 4], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]}
  # quant-helper passes x through f32, gemmlowp does not
  - name: requantize-quant-helper-accumulator-above-2p24
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 1073741824, rshift: 24, axis: 0}
    inputs:
      x: {dtype: i32, shape: [18], data: [-1694498746, -1694498756, -50331647, -50331646, -50331645, -16777216, -16777215, -16777214, -16777213, 16777213, 16777214, 16777215, 16777216, 50331645, 50331646, 50331647, 1694498756, 1694498746]}
    expected:
      y: {dtype: i8, shape: [18], data: [-50, -51, -2, -2, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 51, 50]}
  # quant-helper passes x through f32, gemmlowp does not
  - name: requantize-gemmlowp-accumulator-above-2p24
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 1073741824, rshift: 24, axis: 0}
    inputs:
      x: {dtype: i32, shape: [18], data: [-1694498746, -1694498756, -50331647, -50331646, -50331645, -16777216, -16777215, -16777214, -16777213, 16777213, 16777214, 16777215, 16777216, 50331645, 50331646, 50331647, 1694498756, 1694498746]}
    expected:
      y: {dtype: i8, shape: [18], data: [-50, -50, -1, -1, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 50, 50]}
  # a multiplier of 2^31 or more is read as a negative i32
  - name: requantize-quant-helper-multiplier-top-bit
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [3221225472, 2147483648, 4294967295], rshift: [0, 1, 0], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 6], data: [100, -100, 3, -3, 1073741952, -1073741952, 100, -100, 3, -3, 1073741952, -1073741952, 100, -100, 3, -3, 1073741952, -1073741952]}
    expected:
      y: {dtype: i8, shape: [3, 6], data: [-50, 50, -1, 2, -128, 127, -50, 50, -2, 2, -128, 127, 0, 0, 0, 0, -1, 1]}
  # a multiplier of 2^31 or more is read as a negative i32
  - name: requantize-gemmlowp-multiplier-top-bit
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [3221225472, 2147483648, 4294967295], rshift: [0, 1, 0], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 6], data: [100, -100, 3, -3, 1073741952, -1073741952, 100, -100, 3, -3, 1073741952, -1073741952, 100, -100, 3, -3, 1073741952, -1073741952]}
    expected:
      y: {dtype: i8, shape: [3, 6], data: [-50, 50, -1, 2, -128, 127, -50, 50, -2, 2, -128, 127, 0, 0, 0, 0, -1, 1]}
  # the high multiply wraps in quant-helper and saturates in gemmlowp
  - name: requantize-quant-helper-min-times-min
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 2147483648, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [5], data: [-2147483648, -2147483647, -2147483520, -5, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [-128, -128, 127, 5, -5]}
  # the high multiply wraps in quant-helper and saturates in gemmlowp
  - name: requantize-gemmlowp-min-times-min
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483648, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [5], data: [-2147483648, -2147483647, -2147483520, -5, 5]}
    expected:
      y: {dtype: i8, shape: [5], data: [127, 127, 127, 5, -5]}
  # outside the domain of quant-helper
  - name: requantize-gemmlowp-full-range-shift-1
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483647, rshift: 1, axis: 0}
    inputs:
      x: {dtype: i32, shape: [11], data: [-2147483648, -2147483647, -1073741825, -1073741824, -1073741823, 1073741823, 1073741824, 1073741825, 2147483520, 2147483646, 2147483647]}
    expected:
      y: {dtype: i8, shape: [11], data: [-128, -128, -128, -128, -128, 127, 127, 127, 127, 127, 127]}
  # outside the domain of quant-helper
  - name: requantize-gemmlowp-full-range-shift-9
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483647, rshift: 9, axis: 0}
    inputs:
      x: {dtype: i32, shape: [11], data: [-2147483648, -2147483647, -1073741825, -1073741824, -1073741823, 1073741823, 1073741824, 1073741825, 2147483520, 2147483646, 2147483647]}
    expected:
      y: {dtype: i8, shape: [11], data: [-128, -128, -128, -128, -128, 127, 127, 127, 127, 127, 127]}
  # outside the domain of quant-helper
  - name: requantize-gemmlowp-full-range-shift-24
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483647, rshift: 24, axis: 0}
    inputs:
      x: {dtype: i32, shape: [11], data: [-2147483648, -2147483647, -1073741825, -1073741824, -1073741823, 1073741823, 1073741824, 1073741825, 2147483520, 2147483646, 2147483647]}
    expected:
      y: {dtype: i8, shape: [11], data: [-128, -128, -64, -64, -64, 64, 64, 64, 127, 127, 127]}
  # outside the domain of quant-helper
  - name: requantize-gemmlowp-full-range-shift-31
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: 2147483647, rshift: 31, axis: 0}
    inputs:
      x: {dtype: i32, shape: [11], data: [-2147483648, -2147483647, -1073741825, -1073741824, -1073741823, 1073741823, 1073741824, 1073741825, 2147483520, 2147483646, 2147483647]}
    expected:
      y: {dtype: i8, shape: [11], data: [-1, -1, -1, 0, 0, 0, 1, 1, 1, 1, 1]}
  # qdm mode drops the fraction of x first
  - name: requantize-quant-helper-f32-input-truncates
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: 2147483647, rshift: 0, axis: 0}
    inputs:
      x: {dtype: f32, shape: [14], data: [-100.9, -2.9999998, -2.5, -1.5, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75, 1.5, 2.5, 2.9999998, 100.9]}
    expected:
      y: {dtype: i8, shape: [14], data: [-100, -2, -2, -1, 0, 0, 0, 0, 0, 0, 1, 2, 2, 100]}
  # ties go toward plus infinity
  - name: requantize-quant-helper-shift-ties
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: 1, rshift: 1, axis: 0}
    inputs:
      x: {dtype: i32, shape: [10], data: [-7, -5, -3, -2, -1, 1, 2, 3, 5, 7]}
    expected:
      y: {dtype: i8, shape: [10], data: [-3, -2, -1, -1, 0, 1, 1, 2, 3, 4]}
  - name: requantize-quant-helper-shift-saturation
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: 127, rshift: 0, axis: 0}
    inputs:
      x: {dtype: i32, shape: [9], data: [-16000000, -300, -2, -1, 0, 1, 2, 300, 16000000]}
    expected:
      y: {dtype: i8, shape: [9], data: [-128, -128, -128, -127, 0, 127, 127, 127, 127]}
  - name: requantize-quant-helper-shift-f32-keeps-fraction
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: 4, rshift: 1, axis: 0}
    inputs:
      x: {dtype: f32, shape: [10], data: [-30.3, -1.25, -0.75, -0.25, -0.2, 0.2, 0.25, 0.75, 1.25, 30.3]}
    expected:
      y: {dtype: i8, shape: [10], data: [-61, -2, -1, 0, 0, 0, 1, 2, 3, 61]}
  # the divisor for rshift 31 is -2^31
  - name: requantize-quant-helper-shift-by-31-flips-sign
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [64, 64], rshift: [30, 31], axis: 0}
    inputs:
      x: {dtype: i32, shape: [2, 6], data: [-50331648, -33554432, -16777216, 16777216, 33554432, 50331648, -50331648, -33554432, -16777216, 16777216, 33554432, 50331648]}
    expected:
      y: {dtype: i8, shape: [2, 6], data: [-3, -2, -1, 1, 2, 3, 2, 1, 1, 0, -1, -1]}
  # differs from exact integer arithmetic
  - name: requantize-quant-helper-shift-product-rounds-in-f32
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [85], rshift: [24], axis: 0}
    inputs:
      x: {dtype: i32, shape: [1, 6], data: [-7993850, -3256755, -3059374, -20626106, -15099495, -8783366]}
    expected:
      y: {dtype: i8, shape: [1, 6], data: [-40, -17, -15, -104, -76, -44]}
  - name: requantize-quant-helper-shift-multiplier-rounds-to-f32
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [536870908, 2684354500, 536870913], rshift: [30, 30, 30], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 6], data: [-5, -3, -1, 1, 3, 5, -5, -3, -1, 1, 3, 5, -5, -3, -1, 1, 3, 5]}
    expected:
      y: {dtype: i8, shape: [3, 6], data: [-2, -1, 0, 1, 2, 3, -12, -7, -2, 3, 8, 13, -2, -1, 0, 1, 2, 3]}
  # the multiplier becomes an f32 before the product
  - name: requantize-quant-helper-shift-multiplier-rounds-first
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: 237953782, rshift: 30, axis: 0}
    inputs:
      x: {dtype: i32, shape: [2], data: [273, -273]}
    expected:
      y: {dtype: i8, shape: [2], data: [61, -60]}
  - name: requantize-quant-helper-channels-last-1
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1764224585], rshift: [21], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 1], data: [233575346, -248891755, -80411182]}
    expected:
      y: {dtype: i8, shape: [3, 1], data: [91, -97, -32]}
  - name: requantize-gemmlowp-channels-last-1
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1764224585], rshift: [21], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 1], data: [233575346, -248891755, -80411182]}
    expected:
      y: {dtype: i8, shape: [3, 1], data: [92, -97, -31]}
  - name: requantize-quant-helper-channels-last-2
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1518526754, 1206081093], rshift: [22, 18], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 2], data: [406310386, 55777776, 50418073, -52510455, 198706526, 33373311]}
    expected:
      y: {dtype: i8, shape: [3, 2], data: [69, 120, 8, -112, 34, 72]}
  - name: requantize-gemmlowp-channels-last-2
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1518526754, 1206081093], rshift: [22, 18], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 2], data: [406310386, 55777776, 50418073, -52510455, 198706526, 33373311]}
    expected:
      y: {dtype: i8, shape: [3, 2], data: [69, 120, 9, -112, 34, 71]}
  - name: requantize-quant-helper-channels-last-3
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1100826874, 1603516176, 1136168685], rshift: [20, 19, 9], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 3], data: [-266944673, 50203325, 55646, -35797177, -7372517, 94354, -176940345, 37564722, -55645]}
    expected:
      y: {dtype: i8, shape: [3, 3], data: [-128, 71, 58, -17, -11, 98, -87, 53, -58]}
  - name: requantize-gemmlowp-channels-last-3
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1100826874, 1603516176, 1136168685], rshift: [20, 19, 9], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 3], data: [-266944673, 50203325, 55646, -35797177, -7372517, 94354, -176940345, 37564722, -55645]}
    expected:
      y: {dtype: i8, shape: [3, 3], data: [-128, 72, 58, -17, -11, 98, -87, 53, -58]}
  - name: requantize-quant-helper-channels-last-4
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1485562577, 1946122031, 1525571417, 1513905453], rshift: [8, 20, 1, 12], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 4], data: [-3146, 17934587, 351, 473532, -46072, 72316878, -248, 78439, -24239, -109343132, -217, -560685]}
    expected:
      y: {dtype: i8, shape: [3, 4], data: [-9, 16, 125, 82, -124, 62, -88, 14, -66, -95, -77, -97]}
  - name: requantize-gemmlowp-channels-last-4
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1485562577, 1946122031, 1525571417, 1513905453], rshift: [8, 20, 1, 12], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 4], data: [-3146, 17934587, 351, 473532, -46072, 72316878, -248, 78439, -24239, -109343132, -217, -560685]}
    expected:
      y: {dtype: i8, shape: [3, 4], data: [-9, 15, 125, 82, -124, 62, -88, 14, -66, -94, -77, -97]}
  - name: requantize-gemmlowp-row-length-5
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1241918371, 1491438530, 1716807675], rshift: [9, 22, 2], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 5], data: [-106681, -16378, 97830, -10180, -34970, -431807759, -631103685, 244590416, -81530139, -111726478, -519, -349, -601, 68, 187]}
    expected:
      y: {dtype: i8, shape: [3, 5], data: [-120, -19, 111, -11, -40, -71, -105, 41, -14, -18, -104, -70, -120, 14, 37]}
  - name: requantize-quant-helper-channels-last-5
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1999959294, 1157998004, 1238126657, 1171235769, 1454702307], rshift: [4, 23, 13, 15, 10], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 5], data: [-1948, 692264277, -191819, -4896583, 154945, -1470, 816716408, -1570063, 3154242, -120178, -953, 614481835, 206025, 751009, -46105]}
    expected:
      y: {dtype: i8, shape: [3, 5], data: [-113, 44, -14, -82, 103, -86, 53, -111, 53, -80, -56, 40, 14, 13, -30]}
  - name: requantize-gemmlowp-channels-last-5
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1999959294, 1157998004, 1238126657, 1171235769, 1454702307], rshift: [4, 23, 13, 15, 10], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 5], data: [-1948, 692264277, -191819, -4896583, 154945, -1470, 816716408, -1570063, 3154242, -120178, -953, 614481835, 206025, 751009, -46105]}
    expected:
      y: {dtype: i8, shape: [3, 5], data: [-113, 44, -14, -82, 103, -86, 53, -111, 53, -80, -56, 39, 14, 13, -30]}
  - name: requantize-quant-helper-channels-last-6
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1530649904, 2133284489, 1310348900, 1110188289, 1924933054, 1686362809], rshift: [7, 10, 20, 20, 15, 11], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 6], data: [16792, -111843, -95375269, -11155673, 3418029, 155177, -11402, -113904, -102249177, 177476632, -1114973, 337736, 17509, -39687, 48976492, 132853940, 2833125, -152570]}
    expected:
      y: {dtype: i8, shape: [3, 6], data: [94, -108, -55, -5, 94, 60, -63, -110, -60, 88, -31, 127, 98, -39, 28, 65, 77, -59]}
  - name: requantize-gemmlowp-channels-last-6
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1530649904, 2133284489, 1310348900, 1110188289, 1924933054, 1686362809], rshift: [7, 10, 20, 20, 15, 11], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 6], data: [16792, -111843, -95375269, -11155673, 3418029, 155177, -11402, -113904, -102249177, 177476632, -1114973, 337736, 17509, -39687, 48976492, 132853940, 2833125, -152570]}
    expected:
      y: {dtype: i8, shape: [3, 6], data: [94, -108, -55, -5, 94, 60, -63, -110, -60, 87, -31, 127, 98, -39, 28, 66, 77, -59]}
  - name: requantize-quant-helper-row-length-7
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1205057535, 2013196639, 1872274890], rshift: [0, 7, 22], axis: 0}
    inputs:
      x: {dtype: i32, shape: [3, 7], data: [-102, 184, 166, 70, -196, 19, -8, 8669, 10853, 10310, -4709, 11810, -2527, 13176, 401704436, -194838692, -497921069, -137108687, 392082768, 146730381, -560461836]}
    expected:
      y: {dtype: i8, shape: [3, 7], data: [-57, 103, 93, 39, -110, 11, -4, 63, 79, 76, -34, 86, -19, 97, 84, -41, -103, -28, 81, 31, -116]}
  - name: requantize-quant-helper-channels-last-7
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2053082309, 1927642419, 1434953806, 1979096060, 1372172218, 1450067014, 1257555959], rshift: [5, 7, 7, 22, 3, 22, 17], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 7], data: [1289, 3207, 8526, -375471383, -281, 518666449, -1902528, -1321, 14330, 20977, 134259471, 143, -226722473, -10631783, 2561, 4634, 18869, 380022570, -582, -400646531, -26747327]}
    expected:
      y: {dtype: i8, shape: [3, 7], data: [39, 22, 45, -83, -23, 83, -8, -39, 100, 110, 30, 11, -37, -48, 77, 33, 99, 84, -47, -64, -120]}
  - name: requantize-gemmlowp-channels-last-7
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2053082309, 1927642419, 1434953806, 1979096060, 1372172218, 1450067014, 1257555959], rshift: [5, 7, 7, 22, 3, 22, 17], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 7], data: [1289, 3207, 8526, -375471383, -281, 518666449, -1902528, -1321, 14330, 20977, 134259471, 143, -226722473, -10631783, 2561, 4634, 18869, 380022570, -582, -400646531, -26747327]}
    expected:
      y: {dtype: i8, shape: [3, 7], data: [39, 22, 45, -82, -23, 83, -8, -39, 100, 110, 30, 11, -37, -48, 77, 33, 99, 84, -47, -64, -120]}
  - name: requantize-quant-helper-channels-last-8
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1634733035, 1421521722, 1960794924, 1829312717, 1120430066, 1991852916, 1221410835, 1135923623], rshift: [14, 8, 0, 21, 21, 13, 12, 1], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 8], data: [-204468, -35387, -115, 193259786, 456216354, 57410, 788575, -152, -204468, 50082, 32, -82473925, -303474344, 587333, 241253, -305, -1129958, -22237, 36, 195721683, 363767286, -313537, -39607, -314]}
    expected:
      y: {dtype: i8, shape: [3, 8], data: [-10, -92, -105, 79, 113, 7, 110, -40, -10, 127, 29, -34, -75, 67, 34, -81, -53, -58, 33, 79, 91, -35, -5, -83]}
  - name: requantize-gemmlowp-channels-last-8
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1634733035, 1421521722, 1960794924, 1829312717, 1120430066, 1991852916, 1221410835, 1135923623], rshift: [14, 8, 0, 21, 21, 13, 12, 1], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 8], data: [-204468, -35387, -115, 193259786, 456216354, 57410, 788575, -152, -204468, 50082, 32, -82473925, -303474344, 587333, 241253, -305, -1129958, -22237, 36, 195721683, 363767286, -313537, -39607, -314]}
    expected:
      y: {dtype: i8, shape: [3, 8], data: [-10, -92, -105, 79, 113, 7, 110, -40, -10, 127, 29, -34, -76, 67, 34, -81, -53, -58, 33, 79, 91, -35, -5, -83]}
  - name: requantize-quant-helper-channels-last-9
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1761391399, 1354294439, 1113169886, 1906088825, 1111614783, 1157689274, 1835927822, 1903963734, 1507923465], rshift: [20, 17, 8, 9, 8, 14, 21, 22, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_3}
    expected:
      y: {file: requantize.npz, key: y_4}
  - name: requantize-gemmlowp-channels-last-9
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1761391399, 1354294439, 1113169886, 1906088825, 1111614783, 1157689274, 1835927822, 1903963734, 1507923465], rshift: [20, 17, 8, 9, 8, 14, 21, 22, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_3}
    expected:
      y: {file: requantize.npz, key: y_5}
  - name: requantize-quant-helper-channels-last-10
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1888015628, 2083194949, 1327775850, 1938126164, 1978750855, 1473764721, 1692878730, 1491098745, 1680573879, 1161028523], rshift: [4, 22, 20, 12, 22, 2, 20, 14, 12, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_9}
    expected:
      y: {file: requantize.npz, key: y_10}
  - name: requantize-gemmlowp-channels-last-10
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1888015628, 2083194949, 1327775850, 1938126164, 1978750855, 1473764721, 1692878730, 1491098745, 1680573879, 1161028523], rshift: [4, 22, 20, 12, 22, 2, 20, 14, 12, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_9}
    expected:
      y: {file: requantize.npz, key: y_11}
  - name: requantize-quant-helper-channels-last-11
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1372791117, 1221025494, 1593947138, 1890644059, 1950449492, 1999329640, 1154521312, 1832268699, 1722267771, 1479867673, 1078529265], rshift: [18, 15, 11, 20, 20, 18, 2, 9, 9, 12, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_15}
    expected:
      y: {file: requantize.npz, key: y_16}
  - name: requantize-gemmlowp-channels-last-11
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1372791117, 1221025494, 1593947138, 1890644059, 1950449492, 1999329640, 1154521312, 1832268699, 1722267771, 1479867673, 1078529265], rshift: [18, 15, 11, 20, 20, 18, 2, 9, 9, 12, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_15}
    expected:
      y: {file: requantize.npz, key: y_17}
  - name: requantize-gemmlowp-row-length-12
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1930469940, 1878049163, 1168293269], rshift: [22, 4, 12], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_18}
    expected:
      y: {file: requantize.npz, key: y_20}
  - name: requantize-quant-helper-channels-last-12
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1504307091, 2041232251, 1450096649, 1903747204, 1956769791, 1928273985, 1673667429, 1681280052, 1125572962, 1143161216, 1896873449, 1634723381], rshift: [3, 13, 23, 3, 20, 1, 12, 17, 3, 13, 9, 15], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_21}
    expected:
      y: {file: requantize.npz, key: y_22}
  - name: requantize-gemmlowp-channels-last-12
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1504307091, 2041232251, 1450096649, 1903747204, 1956769791, 1928273985, 1673667429, 1681280052, 1125572962, 1143161216, 1896873449, 1634723381], rshift: [3, 13, 23, 3, 20, 1, 12, 17, 3, 13, 9, 15], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_21}
    expected:
      y: {file: requantize.npz, key: y_23}
  - name: requantize-quant-helper-channels-last-13
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1457686237, 1882954649, 2063806180, 1078942603, 1958309432, 1342940162, 1954516772, 1969010047, 1829079200, 1799962179, 1080094357, 1199568927, 2079643517], rshift: [19, 13, 5, 21, 22, 16, 21, 11, 7, 8, 23, 14, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_27}
    expected:
      y: {file: requantize.npz, key: y_28}
  - name: requantize-gemmlowp-channels-last-13
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1457686237, 1882954649, 2063806180, 1078942603, 1958309432, 1342940162, 1954516772, 1969010047, 1829079200, 1799962179, 1080094357, 1199568927, 2079643517], rshift: [19, 13, 5, 21, 22, 16, 21, 11, 7, 8, 23, 14, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_27}
    expected:
      y: {file: requantize.npz, key: y_29}
  - name: requantize-quant-helper-row-length-14
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1267656283, 2091758581, 2126940186], rshift: [14, 22, 0], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_30}
    expected:
      y: {file: requantize.npz, key: y_31}
  - name: requantize-quant-helper-channels-last-14
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2071328292, 1152502706, 1892283549, 1234994656, 1803144811, 1314064849, 2125425562, 1398619227, 1699565185, 1202832354, 1528224493, 1288299073, 1139731352, 2055737670], rshift: [5, 7, 20, 3, 12, 18, 0, 21, 4, 21, 21, 23, 22, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_33}
    expected:
      y: {file: requantize.npz, key: y_34}
  - name: requantize-gemmlowp-channels-last-14
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2071328292, 1152502706, 1892283549, 1234994656, 1803144811, 1314064849, 2125425562, 1398619227, 1699565185, 1202832354, 1528224493, 1288299073, 1139731352, 2055737670], rshift: [5, 7, 20, 3, 12, 18, 0, 21, 4, 21, 21, 23, 22, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_33}
    expected:
      y: {file: requantize.npz, key: y_35}
  - name: requantize-quant-helper-channels-last-15
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2084483296, 1374647828, 1387172803, 2040690408, 1590554879, 2105145004, 1879162020, 1876675415, 1908218874, 1384649266, 1140652834, 2060859561, 1302093355, 1899613662, 1724346332], rshift: [15, 17, 15, 21, 12, 10, 4, 18, 0, 5, 9, 18, 22, 18, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_39}
    expected:
      y: {file: requantize.npz, key: y_40}
  - name: requantize-gemmlowp-channels-last-15
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2084483296, 1374647828, 1387172803, 2040690408, 1590554879, 2105145004, 1879162020, 1876675415, 1908218874, 1384649266, 1140652834, 2060859561, 1302093355, 1899613662, 1724346332], rshift: [15, 17, 15, 21, 12, 10, 4, 18, 0, 5, 9, 18, 22, 18, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_39}
    expected:
      y: {file: requantize.npz, key: y_41}
  - name: requantize-quant-helper-channels-last-16
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1309210520, 1593982837, 1157691928, 1800037994, 1429390756, 1938711632, 1787104512, 1281738817, 1430334801, 1428512307, 1492067230, 1706115031, 1372298600, 1684283133, 1530201514, 1974559593], rshift: [23, 1, 23, 21, 11, 21, 7, 14, 18, 22, 5, 16, 3, 6, 10, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_45}
    expected:
      y: {file: requantize.npz, key: y_46}
  - name: requantize-gemmlowp-channels-last-16
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1309210520, 1593982837, 1157691928, 1800037994, 1429390756, 1938711632, 1787104512, 1281738817, 1430334801, 1428512307, 1492067230, 1706115031, 1372298600, 1684283133, 1530201514, 1974559593], rshift: [23, 1, 23, 21, 11, 21, 7, 14, 18, 22, 5, 16, 3, 6, 10, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_45}
    expected:
      y: {file: requantize.npz, key: y_47}
  - name: requantize-quant-helper-channels-last-17
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1510060336, 2061620647, 1347559355, 1820130226, 1200638178, 2089983197, 1906809160, 1337459088, 1273602383, 2040202115, 1888952478, 1721089150, 1641680590, 1162167708, 1976802713, 1286586408, 1657505160], rshift: [15, 23, 2, 17, 18, 15, 22, 13, 4, 16, 4, 5, 6, 1, 21, 0, 16], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_51}
    expected:
      y: {file: requantize.npz, key: y_52}
  - name: requantize-gemmlowp-channels-last-17
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1510060336, 2061620647, 1347559355, 1820130226, 1200638178, 2089983197, 1906809160, 1337459088, 1273602383, 2040202115, 1888952478, 1721089150, 1641680590, 1162167708, 1976802713, 1286586408, 1657505160], rshift: [15, 23, 2, 17, 18, 15, 22, 13, 4, 16, 4, 5, 6, 1, 21, 0, 16], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_51}
    expected:
      y: {file: requantize.npz, key: y_53}
  - name: requantize-quant-helper-channels-last-18
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1452493472, 1322644970, 1228477824, 1495630908, 1552426078, 1483891817, 1442112279, 1757176974, 1939227848, 1654531842, 1814167975, 1200402920, 1616325733, 1188921080, 1495639087, 1934647578, 1554959052, 1521708945], rshift: [6, 9, 18, 23, 11, 12, 17, 23, 3, 2, 10, 21, 21, 8, 9, 1, 10, 23], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_57}
    expected:
      y: {file: requantize.npz, key: y_58}
  - name: requantize-gemmlowp-channels-last-18
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1452493472, 1322644970, 1228477824, 1495630908, 1552426078, 1483891817, 1442112279, 1757176974, 1939227848, 1654531842, 1814167975, 1200402920, 1616325733, 1188921080, 1495639087, 1934647578, 1554959052, 1521708945], rshift: [6, 9, 18, 23, 11, 12, 17, 23, 3, 2, 10, 21, 21, 8, 9, 1, 10, 23], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_57}
    expected:
      y: {file: requantize.npz, key: y_59}
  - name: requantize-gemmlowp-row-length-19
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1648463602, 1645121128, 1977333467], rshift: [13, 23, 3], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_60}
    expected:
      y: {file: requantize.npz, key: y_62}
  - name: requantize-quant-helper-channels-last-19
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1644071463, 1135372233, 1611794652, 1998148637, 1696106125, 1343197769, 2031668119, 1394466463, 1230963653, 1646969718, 1544450998, 1742307850, 1569626728, 2043425011, 2011261892, 1382967656, 1903248989, 1717893972, 1676884917], rshift: [6, 21, 21, 4, 11, 0, 15, 11, 4, 6, 17, 1, 13, 1, 6, 17, 2, 3, 14], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_63}
    expected:
      y: {file: requantize.npz, key: y_64}
  - name: requantize-gemmlowp-channels-last-19
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1644071463, 1135372233, 1611794652, 1998148637, 1696106125, 1343197769, 2031668119, 1394466463, 1230963653, 1646969718, 1544450998, 1742307850, 1569626728, 2043425011, 2011261892, 1382967656, 1903248989, 1717893972, 1676884917], rshift: [6, 21, 21, 4, 11, 0, 15, 11, 4, 6, 17, 1, 13, 1, 6, 17, 2, 3, 14], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_63}
    expected:
      y: {file: requantize.npz, key: y_65}
  - name: requantize-quant-helper-channels-last-20
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1533453873, 1308079859, 1867188371, 1815114018, 1371727951, 1907930979, 2078053118, 2124599916, 1696458474, 2004051220, 2128005475, 2038758382, 2114112901, 1881237534, 1549915231, 2014069429, 1080015969, 1947551444, 1433576422, 1368782549], rshift: [21, 21, 23, 19, 14, 1, 5, 17, 21, 13, 3, 1, 11, 14, 8, 16, 11, 9, 7, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_69}
    expected:
      y: {file: requantize.npz, key: y_70}
  - name: requantize-gemmlowp-channels-last-20
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1533453873, 1308079859, 1867188371, 1815114018, 1371727951, 1907930979, 2078053118, 2124599916, 1696458474, 2004051220, 2128005475, 2038758382, 2114112901, 1881237534, 1549915231, 2014069429, 1080015969, 1947551444, 1433576422, 1368782549], rshift: [21, 21, 23, 19, 14, 1, 5, 17, 21, 13, 3, 1, 11, 14, 8, 16, 11, 9, 7, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_69}
    expected:
      y: {file: requantize.npz, key: y_71}
  - name: requantize-quant-helper-row-length-21
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1812054028, 1266415968, 1144744730], rshift: [23, 2, 10], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_72}
    expected:
      y: {file: requantize.npz, key: y_73}
  - name: requantize-quant-helper-channels-last-21
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1161266522, 1748363493, 1945265927, 1677217518, 1623748017, 1423990916, 2013058726, 1642385957, 1743649955, 1123973785, 1708814792, 1618985847, 1096347481, 1682881475, 1756164237, 1289581644, 1888651282, 1961413618, 1882951644, 1771575611, 1430300382], rshift: [19, 5, 8, 17, 7, 13, 6, 9, 10, 13, 19, 11, 17, 20, 3, 19, 15, 16, 6, 2, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_75}
    expected:
      y: {file: requantize.npz, key: y_76}
  - name: requantize-gemmlowp-channels-last-21
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1161266522, 1748363493, 1945265927, 1677217518, 1623748017, 1423990916, 2013058726, 1642385957, 1743649955, 1123973785, 1708814792, 1618985847, 1096347481, 1682881475, 1756164237, 1289581644, 1888651282, 1961413618, 1882951644, 1771575611, 1430300382], rshift: [19, 5, 8, 17, 7, 13, 6, 9, 10, 13, 19, 11, 17, 20, 3, 19, 15, 16, 6, 2, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_75}
    expected:
      y: {file: requantize.npz, key: y_77}
  - name: requantize-quant-helper-channels-last-22
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1348387505, 1806991588, 1618030692, 1149812154, 1161351108, 1810796077, 1251143589, 1587585833, 1450244621, 1134439668, 1443849651, 1381908626, 1172503002, 1129907265, 2058289757, 1715793907, 1540494244, 1396111908, 1778396554, 1159816493, 1532427865, 1253896179], rshift: [3, 9, 4, 3, 16, 16, 3, 4, 11, 3, 5, 23, 11, 19, 17, 6, 16, 4, 19, 4, 9, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_81}
    expected:
      y: {file: requantize.npz, key: y_82}
  - name: requantize-gemmlowp-channels-last-22
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1348387505, 1806991588, 1618030692, 1149812154, 1161351108, 1810796077, 1251143589, 1587585833, 1450244621, 1134439668, 1443849651, 1381908626, 1172503002, 1129907265, 2058289757, 1715793907, 1540494244, 1396111908, 1778396554, 1159816493, 1532427865, 1253896179], rshift: [3, 9, 4, 3, 16, 16, 3, 4, 11, 3, 5, 23, 11, 19, 17, 6, 16, 4, 19, 4, 9, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_81}
    expected:
      y: {file: requantize.npz, key: y_83}
  - name: requantize-quant-helper-channels-last-23
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1548639969, 1136930501, 1095035465, 1361809265, 2100989358, 1740668463, 1562677768, 1349860059, 1959921296, 1536826623, 1964830581, 1205490569, 1568595276, 2066654979, 1781731414, 1112006419, 1862758759, 1152513896, 1600268362, 1208328369, 1938077696, 2054382279, 1438256903], rshift: [12, 20, 10, 19, 8, 5, 13, 9, 13, 2, 14, 8, 12, 23, 2, 11, 21, 21, 14, 21, 10, 12, 1], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_87}
    expected:
      y: {file: requantize.npz, key: y_88}
  - name: requantize-gemmlowp-channels-last-23
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1548639969, 1136930501, 1095035465, 1361809265, 2100989358, 1740668463, 1562677768, 1349860059, 1959921296, 1536826623, 1964830581, 1205490569, 1568595276, 2066654979, 1781731414, 1112006419, 1862758759, 1152513896, 1600268362, 1208328369, 1938077696, 2054382279, 1438256903], rshift: [12, 20, 10, 19, 8, 5, 13, 9, 13, 2, 14, 8, 12, 23, 2, 11, 21, 21, 14, 21, 10, 12, 1], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_87}
    expected:
      y: {file: requantize.npz, key: y_89}
  - name: requantize-quant-helper-channels-last-24
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1916923576, 1341317551, 2119534578, 1684286739, 1167843897, 1177267054, 2032003610, 1293180426, 1917689386, 1199001243, 1526026838, 1694579807, 1954905857, 1301132402, 1858550639, 1728017111, 1869866599, 1645758783, 1746331302, 1088900149, 1218274718, 1724827890, 2124580619, 1756204799], rshift: [18, 15, 7, 17, 2, 23, 2, 7, 0, 22, 4, 12, 17, 7, 18, 23, 20, 1, 18, 11, 6, 15, 5, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_93}
    expected:
      y: {file: requantize.npz, key: y_94}
  - name: requantize-gemmlowp-channels-last-24
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1916923576, 1341317551, 2119534578, 1684286739, 1167843897, 1177267054, 2032003610, 1293180426, 1917689386, 1199001243, 1526026838, 1694579807, 1954905857, 1301132402, 1858550639, 1728017111, 1869866599, 1645758783, 1746331302, 1088900149, 1218274718, 1724827890, 2124580619, 1756204799], rshift: [18, 15, 7, 17, 2, 23, 2, 7, 0, 22, 4, 12, 17, 7, 18, 23, 20, 1, 18, 11, 6, 15, 5, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_93}
    expected:
      y: {file: requantize.npz, key: y_95}
  - name: requantize-quant-helper-channels-last-25
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1873793553, 1353191409, 2116958921, 1734828944, 2072217904, 1274421615, 2042823969, 1744891540, 1206748541, 1883155569, 1770388830, 1499100312, 2144053357, 1838716149, 1081271359, 1093504648, 1990303218, 1866811554, 1502848900, 1792911228, 1694328512, 1197000274, 1557884856, 1419135020, 1963710003], rshift: [18, 3, 23, 7, 23, 1, 5, 21, 18, 23, 9, 12, 20, 1, 23, 12, 8, 15, 10, 2, 3, 16, 19, 20, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_99}
    expected:
      y: {file: requantize.npz, key: y_100}
  - name: requantize-gemmlowp-channels-last-25
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1873793553, 1353191409, 2116958921, 1734828944, 2072217904, 1274421615, 2042823969, 1744891540, 1206748541, 1883155569, 1770388830, 1499100312, 2144053357, 1838716149, 1081271359, 1093504648, 1990303218, 1866811554, 1502848900, 1792911228, 1694328512, 1197000274, 1557884856, 1419135020, 1963710003], rshift: [18, 3, 23, 7, 23, 1, 5, 21, 18, 23, 9, 12, 20, 1, 23, 12, 8, 15, 10, 2, 3, 16, 19, 20, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_99}
    expected:
      y: {file: requantize.npz, key: y_101}
  - name: requantize-gemmlowp-row-length-26
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1210671020, 1444030102, 1769509962], rshift: [9, 23, 2], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_102}
    expected:
      y: {file: requantize.npz, key: y_104}
  - name: requantize-quant-helper-channels-last-26
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1351032000, 1175800059, 1905156860, 1330781828, 1270902863, 1176829413, 1982399823, 1943188824, 1086596206, 1719913040, 1717345434, 1140840630, 1934739964, 2019598079, 1244168074, 1911093507, 1172768597, 1806307136, 1331248091, 1439229525, 1384233475, 1864873964, 1533547219, 1867496859, 2107662675, 1674199630], rshift: [23, 15, 20, 16, 11, 2, 8, 23, 22, 3, 11, 20, 14, 4, 4, 22, 10, 17, 13, 6, 16, 6, 3, 16, 16, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_105}
    expected:
      y: {file: requantize.npz, key: y_106}
  - name: requantize-gemmlowp-channels-last-26
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1351032000, 1175800059, 1905156860, 1330781828, 1270902863, 1176829413, 1982399823, 1943188824, 1086596206, 1719913040, 1717345434, 1140840630, 1934739964, 2019598079, 1244168074, 1911093507, 1172768597, 1806307136, 1331248091, 1439229525, 1384233475, 1864873964, 1533547219, 1867496859, 2107662675, 1674199630], rshift: [23, 15, 20, 16, 11, 2, 8, 23, 22, 3, 11, 20, 14, 4, 4, 22, 10, 17, 13, 6, 16, 6, 3, 16, 16, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_105}
    expected:
      y: {file: requantize.npz, key: y_107}
  - name: requantize-quant-helper-channels-last-27
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1360616534, 1689215196, 1694898763, 1491993670, 1907916584, 1405922787, 1633478344, 2091009721, 1181099372, 1101890670, 1239227037, 2141393170, 2042381936, 1331201181, 1124583578, 2083287681, 1920677054, 1208520350, 1297160671, 1183789286, 1234635773, 2010484815, 1390231525, 1962803454, 1080495361, 1366051423, 1544256418], rshift: [10, 5, 0, 14, 10, 20, 9, 2, 13, 20, 2, 16, 16, 7, 23, 6, 19, 2, 1, 0, 10, 5, 11, 12, 18, 13, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_111}
    expected:
      y: {file: requantize.npz, key: y_112}
  - name: requantize-gemmlowp-channels-last-27
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1360616534, 1689215196, 1694898763, 1491993670, 1907916584, 1405922787, 1633478344, 2091009721, 1181099372, 1101890670, 1239227037, 2141393170, 2042381936, 1331201181, 1124583578, 2083287681, 1920677054, 1208520350, 1297160671, 1183789286, 1234635773, 2010484815, 1390231525, 1962803454, 1080495361, 1366051423, 1544256418], rshift: [10, 5, 0, 14, 10, 20, 9, 2, 13, 20, 2, 16, 16, 7, 23, 6, 19, 2, 1, 0, 10, 5, 11, 12, 18, 13, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_111}
    expected:
      y: {file: requantize.npz, key: y_113}
  - name: requantize-quant-helper-row-length-28
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1477706988, 1261366075, 1286742305], rshift: [3, 8, 21], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_114}
    expected:
      y: {file: requantize.npz, key: y_115}
  - name: requantize-quant-helper-channels-last-28
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2020007923, 1653574004, 2060194661, 2119303300, 1293950255, 1220056695, 1163431184, 1893313271, 1447042457, 1805408006, 1603538653, 1487012180, 1972012529, 2018354893, 2091812256, 1836294601, 1690418871, 1195306785, 1779502078, 1722882904, 1786884485, 2031670037, 1085878823, 1608116639, 1836405248, 1840108014, 1465075510, 2052939692], rshift: [22, 5, 1, 17, 12, 7, 18, 7, 5, 19, 13, 21, 14, 10, 21, 2, 12, 22, 18, 16, 16, 19, 3, 5, 11, 8, 23, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_117}
    expected:
      y: {file: requantize.npz, key: y_118}
  - name: requantize-gemmlowp-channels-last-28
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2020007923, 1653574004, 2060194661, 2119303300, 1293950255, 1220056695, 1163431184, 1893313271, 1447042457, 1805408006, 1603538653, 1487012180, 1972012529, 2018354893, 2091812256, 1836294601, 1690418871, 1195306785, 1779502078, 1722882904, 1786884485, 2031670037, 1085878823, 1608116639, 1836405248, 1840108014, 1465075510, 2052939692], rshift: [22, 5, 1, 17, 12, 7, 18, 7, 5, 19, 13, 21, 14, 10, 21, 2, 12, 22, 18, 16, 16, 19, 3, 5, 11, 8, 23, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_117}
    expected:
      y: {file: requantize.npz, key: y_119}
  - name: requantize-quant-helper-channels-last-29
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1973417023, 2015268158, 1381801910, 1418492701, 1591228955, 2010840628, 1925150009, 2128351334, 1903692240, 1360216369, 1433838081, 2046755058, 1757113934, 1421892522, 1243485791, 2111315421, 1356753495, 1811018488, 1936041172, 1347560747, 1167615363, 1228807802, 1250424540, 1477836792, 1414900002, 1781024091, 1309924207, 1789050096, 1743686126], rshift: [8, 20, 17, 9, 2, 9, 20, 22, 18, 8, 18, 6, 23, 18, 4, 12, 17, 8, 1, 2, 3, 11, 0, 18, 1, 23, 8, 6, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_123}
    expected:
      y: {file: requantize.npz, key: y_124}
  - name: requantize-gemmlowp-channels-last-29
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1973417023, 2015268158, 1381801910, 1418492701, 1591228955, 2010840628, 1925150009, 2128351334, 1903692240, 1360216369, 1433838081, 2046755058, 1757113934, 1421892522, 1243485791, 2111315421, 1356753495, 1811018488, 1936041172, 1347560747, 1167615363, 1228807802, 1250424540, 1477836792, 1414900002, 1781024091, 1309924207, 1789050096, 1743686126], rshift: [8, 20, 17, 9, 2, 9, 20, 22, 18, 8, 18, 6, 23, 18, 4, 12, 17, 8, 1, 2, 3, 11, 0, 18, 1, 23, 8, 6, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_123}
    expected:
      y: {file: requantize.npz, key: y_125}
  - name: requantize-quant-helper-channels-last-30
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1486585307, 1081961161, 1435387479, 1840833167, 1315780622, 1213794135, 1807919213, 2057901204, 1175870217, 1814604489, 1935761044, 1247452906, 1898874046, 1741447008, 1108143015, 1797630629, 1848244937, 1129044138, 1445271380, 1761594665, 1123778775, 1282625420, 2032615115, 1857863922, 1973919666, 1885970202, 1721765551, 1229646435, 1089565646, 1654394888], rshift: [6, 18, 9, 14, 18, 18, 0, 6, 11, 13, 13, 17, 2, 5, 1, 21, 18, 2, 3, 9, 22, 2, 13, 21, 5, 4, 13, 13, 21, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_129}
    expected:
      y: {file: requantize.npz, key: y_130}
  - name: requantize-gemmlowp-channels-last-30
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1486585307, 1081961161, 1435387479, 1840833167, 1315780622, 1213794135, 1807919213, 2057901204, 1175870217, 1814604489, 1935761044, 1247452906, 1898874046, 1741447008, 1108143015, 1797630629, 1848244937, 1129044138, 1445271380, 1761594665, 1123778775, 1282625420, 2032615115, 1857863922, 1973919666, 1885970202, 1721765551, 1229646435, 1089565646, 1654394888], rshift: [6, 18, 9, 14, 18, 18, 0, 6, 11, 13, 13, 17, 2, 5, 1, 21, 18, 2, 3, 9, 22, 2, 13, 21, 5, 4, 13, 13, 21, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_129}
    expected:
      y: {file: requantize.npz, key: y_131}
  - name: requantize-quant-helper-channels-last-31
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1861731083, 2123365530, 1496090967, 1951071049, 1797133623, 1655871524, 1925411041, 1563610324, 1583076695, 1524950105, 1621924030, 1335555911, 1149562230, 1665590199, 1197112349, 1807351254, 1986411602, 1126990467, 1624289236, 1813457304, 2089240113, 1186458179, 1680274172, 1368694499, 1938314651, 1757150576, 1950191096, 1217921484, 1110580774, 1266540058, 1331795814], rshift: [17, 23, 15, 10, 5, 23, 6, 14, 8, 16, 6, 18, 19, 6, 17, 3, 23, 0, 17, 7, 17, 10, 16, 13, 1, 7, 22, 3, 18, 7, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_135}
    expected:
      y: {file: requantize.npz, key: y_136}
  - name: requantize-gemmlowp-channels-last-31
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1861731083, 2123365530, 1496090967, 1951071049, 1797133623, 1655871524, 1925411041, 1563610324, 1583076695, 1524950105, 1621924030, 1335555911, 1149562230, 1665590199, 1197112349, 1807351254, 1986411602, 1126990467, 1624289236, 1813457304, 2089240113, 1186458179, 1680274172, 1368694499, 1938314651, 1757150576, 1950191096, 1217921484, 1110580774, 1266540058, 1331795814], rshift: [17, 23, 15, 10, 5, 23, 6, 14, 8, 16, 6, 18, 19, 6, 17, 3, 23, 0, 17, 7, 17, 10, 16, 13, 1, 7, 22, 3, 18, 7, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_135}
    expected:
      y: {file: requantize.npz, key: y_137}
  - name: requantize-quant-helper-channels-last-32
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1749811656, 1389452972, 1407856918, 1695966507, 1502295443, 1452024587, 1902289679, 1823204835, 1751643921, 1650673426, 1693154947, 1982908468, 1979154992, 1187228052, 1599493835, 1777827230, 1281528948, 1766975124, 1787901472, 1365992684, 1249272984, 1869867210, 1333431148, 1337818969, 1184187649, 1895514394, 1864696980, 1621145179, 1280048760, 1776083583, 1117180442, 1628725665], rshift: [3, 3, 13, 5, 5, 2, 13, 22, 22, 7, 8, 15, 17, 7, 9, 14, 21, 14, 17, 22, 12, 10, 13, 11, 9, 8, 20, 8, 19, 18, 4, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_141}
    expected:
      y: {file: requantize.npz, key: y_142}
  - name: requantize-gemmlowp-channels-last-32
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1749811656, 1389452972, 1407856918, 1695966507, 1502295443, 1452024587, 1902289679, 1823204835, 1751643921, 1650673426, 1693154947, 1982908468, 1979154992, 1187228052, 1599493835, 1777827230, 1281528948, 1766975124, 1787901472, 1365992684, 1249272984, 1869867210, 1333431148, 1337818969, 1184187649, 1895514394, 1864696980, 1621145179, 1280048760, 1776083583, 1117180442, 1628725665], rshift: [3, 3, 13, 5, 5, 2, 13, 22, 22, 7, 8, 15, 17, 7, 9, 14, 21, 14, 17, 22, 12, 10, 13, 11, 9, 8, 20, 8, 19, 18, 4, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_141}
    expected:
      y: {file: requantize.npz, key: y_143}
  - name: requantize-gemmlowp-row-length-33
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1661644108, 1619330803, 1390769141], rshift: [0, 9, 22], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_144}
    expected:
      y: {file: requantize.npz, key: y_146}
  - name: requantize-quant-helper-channels-last-33
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1391046173, 1946475019, 1176278187, 2141200278, 1740434518, 1655049358, 1731357470, 1322140431, 1279603232, 1249858668, 1599394297, 1201888747, 1791068281, 1086285208, 1147651246, 1114144839, 1093438671, 1812295369, 1485440845, 1783538939, 1354582470, 1184941330, 1850144568, 1664812168, 1269144913, 1547580834, 1511712704, 2105219191, 1867547795, 1526941272, 1387614275, 1331889565, 1950502493], rshift: [3, 12, 12, 14, 3, 21, 18, 18, 15, 23, 20, 0, 3, 6, 8, 23, 15, 7, 12, 7, 15, 11, 18, 18, 3, 1, 6, 0, 15, 9, 0, 19, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_147}
    expected:
      y: {file: requantize.npz, key: y_148}
  - name: requantize-gemmlowp-channels-last-33
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1391046173, 1946475019, 1176278187, 2141200278, 1740434518, 1655049358, 1731357470, 1322140431, 1279603232, 1249858668, 1599394297, 1201888747, 1791068281, 1086285208, 1147651246, 1114144839, 1093438671, 1812295369, 1485440845, 1783538939, 1354582470, 1184941330, 1850144568, 1664812168, 1269144913, 1547580834, 1511712704, 2105219191, 1867547795, 1526941272, 1387614275, 1331889565, 1950502493], rshift: [3, 12, 12, 14, 3, 21, 18, 18, 15, 23, 20, 0, 3, 6, 8, 23, 15, 7, 12, 7, 15, 11, 18, 18, 3, 1, 6, 0, 15, 9, 0, 19, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_147}
    expected:
      y: {file: requantize.npz, key: y_149}
  - name: requantize-quant-helper-channels-last-34
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1217155427, 1944004121, 1496795452, 1564711203, 2101122492, 1338468259, 1764845650, 1960815116, 1636889214, 1937693794, 1201590703, 1800389348, 1565077635, 1226655226, 1646667701, 1195953004, 1237750397, 1985953320, 1168811495, 2098930916, 1491269474, 1679805811, 1426448649, 2020474474, 1714735681, 1670498007, 1800171001, 1511763910, 1983864980, 1123217374, 2016107012, 1309609760, 1723733164, 1552083714], rshift: [3, 2, 2, 1, 8, 11, 13, 12, 6, 10, 14, 9, 7, 21, 9, 22, 16, 11, 20, 7, 10, 14, 18, 22, 20, 20, 20, 0, 5, 19, 4, 23, 21, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_153}
    expected:
      y: {file: requantize.npz, key: y_154}
  - name: requantize-gemmlowp-channels-last-34
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1217155427, 1944004121, 1496795452, 1564711203, 2101122492, 1338468259, 1764845650, 1960815116, 1636889214, 1937693794, 1201590703, 1800389348, 1565077635, 1226655226, 1646667701, 1195953004, 1237750397, 1985953320, 1168811495, 2098930916, 1491269474, 1679805811, 1426448649, 2020474474, 1714735681, 1670498007, 1800171001, 1511763910, 1983864980, 1123217374, 2016107012, 1309609760, 1723733164, 1552083714], rshift: [3, 2, 2, 1, 8, 11, 13, 12, 6, 10, 14, 9, 7, 21, 9, 22, 16, 11, 20, 7, 10, 14, 18, 22, 20, 20, 20, 0, 5, 19, 4, 23, 21, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_153}
    expected:
      y: {file: requantize.npz, key: y_155}
  - name: requantize-quant-helper-row-length-35
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1149085428, 1456046031, 1191352725], rshift: [6, 0, 23], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_156}
    expected:
      y: {file: requantize.npz, key: y_157}
  - name: requantize-quant-helper-channels-last-35
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1154408439, 1321849282, 1532432323, 1733501260, 1215028781, 1447431385, 1349269502, 1722699127, 2094143808, 1876599246, 1856742217, 1421292578, 1896500615, 1973494866, 1948915479, 1512855658, 1287979504, 1251185111, 1895569839, 1831668657, 1105099102, 1944773837, 1703810646, 1919357544, 1175632723, 1770085886, 1212171998, 1365792238, 1796876273, 1419664251, 1767130060, 1573297950, 1553715850, 1947461139, 1953225297], rshift: [16, 15, 18, 3, 8, 11, 12, 3, 2, 11, 11, 5, 0, 20, 7, 2, 10, 22, 22, 12, 15, 14, 23, 13, 5, 20, 10, 9, 11, 2, 7, 14, 6, 14, 3], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_159}
    expected:
      y: {file: requantize.npz, key: y_160}
  - name: requantize-gemmlowp-channels-last-35
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1154408439, 1321849282, 1532432323, 1733501260, 1215028781, 1447431385, 1349269502, 1722699127, 2094143808, 1876599246, 1856742217, 1421292578, 1896500615, 1973494866, 1948915479, 1512855658, 1287979504, 1251185111, 1895569839, 1831668657, 1105099102, 1944773837, 1703810646, 1919357544, 1175632723, 1770085886, 1212171998, 1365792238, 1796876273, 1419664251, 1767130060, 1573297950, 1553715850, 1947461139, 1953225297], rshift: [16, 15, 18, 3, 8, 11, 12, 3, 2, 11, 11, 5, 0, 20, 7, 2, 10, 22, 22, 12, 15, 14, 23, 13, 5, 20, 10, 9, 11, 2, 7, 14, 6, 14, 3], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_159}
    expected:
      y: {file: requantize.npz, key: y_161}
  - name: requantize-quant-helper-channels-last-36
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2144483905, 1379839488, 1674804264, 1550147610, 2079285354, 1417631240, 1331575615, 1716544074, 2085507407, 1292032332, 1740608979, 1531285233, 1966580740, 1480290647, 1127962761, 1454438352, 1602655021, 1348649366, 1875972989, 2001955857, 1643735336, 1356055778, 1419670550, 1522666990, 2137774798, 1822150175, 1825948627, 2123107767, 1232757903, 1252052392, 1167828782, 1908164055, 1669245089, 2087007824, 1916908280, 1616770285], rshift: [13, 1, 10, 12, 10, 11, 21, 15, 21, 17, 5, 2, 10, 11, 19, 23, 22, 11, 14, 11, 3, 15, 21, 11, 9, 17, 11, 5, 19, 5, 5, 9, 11, 10, 7, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_165}
    expected:
      y: {file: requantize.npz, key: y_166}
  - name: requantize-gemmlowp-channels-last-36
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2144483905, 1379839488, 1674804264, 1550147610, 2079285354, 1417631240, 1331575615, 1716544074, 2085507407, 1292032332, 1740608979, 1531285233, 1966580740, 1480290647, 1127962761, 1454438352, 1602655021, 1348649366, 1875972989, 2001955857, 1643735336, 1356055778, 1419670550, 1522666990, 2137774798, 1822150175, 1825948627, 2123107767, 1232757903, 1252052392, 1167828782, 1908164055, 1669245089, 2087007824, 1916908280, 1616770285], rshift: [13, 1, 10, 12, 10, 11, 21, 15, 21, 17, 5, 2, 10, 11, 19, 23, 22, 11, 14, 11, 3, 15, 21, 11, 9, 17, 11, 5, 19, 5, 5, 9, 11, 10, 7, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_165}
    expected:
      y: {file: requantize.npz, key: y_167}
  - name: requantize-quant-helper-channels-last-37
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1156999468, 2007791788, 1131388565, 2006449834, 1093599000, 1272226302, 1722735762, 1506243114, 1862222133, 1695784809, 2090878650, 1138905038, 1721186932, 1385108047, 1902933820, 1813549688, 1426787532, 1758691255, 1548068537, 1923382336, 1849607929, 1708858528, 1248476474, 1430268726, 1749640510, 1469588484, 1804465328, 1319109608, 1366774387, 1653951045, 1135661305, 1256619845, 2121540942, 1276915614, 1864085893, 1925594060, 1867353953], rshift: [16, 4, 7, 21, 18, 23, 9, 16, 3, 21, 19, 17, 20, 4, 2, 2, 3, 9, 10, 13, 9, 8, 11, 18, 19, 11, 15, 23, 21, 9, 4, 19, 1, 3, 6, 17, 14], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_171}
    expected:
      y: {file: requantize.npz, key: y_172}
  - name: requantize-gemmlowp-channels-last-37
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1156999468, 2007791788, 1131388565, 2006449834, 1093599000, 1272226302, 1722735762, 1506243114, 1862222133, 1695784809, 2090878650, 1138905038, 1721186932, 1385108047, 1902933820, 1813549688, 1426787532, 1758691255, 1548068537, 1923382336, 1849607929, 1708858528, 1248476474, 1430268726, 1749640510, 1469588484, 1804465328, 1319109608, 1366774387, 1653951045, 1135661305, 1256619845, 2121540942, 1276915614, 1864085893, 1925594060, 1867353953], rshift: [16, 4, 7, 21, 18, 23, 9, 16, 3, 21, 19, 17, 20, 4, 2, 2, 3, 9, 10, 13, 9, 8, 11, 18, 19, 11, 15, 23, 21, 9, 4, 19, 1, 3, 6, 17, 14], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_171}
    expected:
      y: {file: requantize.npz, key: y_173}
  - name: requantize-quant-helper-channels-last-38
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2093929275, 1921418274, 1669317494, 1323438436, 1144851345, 1488787727, 1337964643, 1227704899, 2106019221, 1457286439, 1373796465, 1660522021, 1615063982, 1100302975, 1375665622, 1703967106, 1962477691, 2122233348, 1652501758, 1851998410, 1687647957, 1573825761, 1455316407, 1919324911, 1086514763, 1968043601, 1636194802, 2059648028, 1458940567, 1540267521, 1499805003, 1094182967, 1887968275, 1139434112, 2055219980, 1916154700, 1349248113, 1111461224], rshift: [21, 1, 17, 10, 10, 14, 14, 21, 5, 17, 17, 23, 14, 10, 23, 23, 8, 19, 5, 7, 15, 16, 13, 7, 10, 6, 1, 10, 10, 5, 3, 2, 17, 17, 20, 17, 13, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_177}
    expected:
      y: {file: requantize.npz, key: y_178}
  - name: requantize-gemmlowp-channels-last-38
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2093929275, 1921418274, 1669317494, 1323438436, 1144851345, 1488787727, 1337964643, 1227704899, 2106019221, 1457286439, 1373796465, 1660522021, 1615063982, 1100302975, 1375665622, 1703967106, 1962477691, 2122233348, 1652501758, 1851998410, 1687647957, 1573825761, 1455316407, 1919324911, 1086514763, 1968043601, 1636194802, 2059648028, 1458940567, 1540267521, 1499805003, 1094182967, 1887968275, 1139434112, 2055219980, 1916154700, 1349248113, 1111461224], rshift: [21, 1, 17, 10, 10, 14, 14, 21, 5, 17, 17, 23, 14, 10, 23, 23, 8, 19, 5, 7, 15, 16, 13, 7, 10, 6, 1, 10, 10, 5, 3, 2, 17, 17, 20, 17, 13, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_177}
    expected:
      y: {file: requantize.npz, key: y_179}
  - name: requantize-quant-helper-channels-last-39
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1735679426, 1237266489, 1679411371, 1955949593, 2104262780, 1416548656, 1879537783, 1972416581, 1546228195, 1182595129, 1956333531, 1324733382, 1447943220, 2140399535, 1585307926, 1270903923, 1772259797, 2035658786, 1476553471, 1839365435, 1326939448, 1359383339, 2043838777, 1191733559, 1492304783, 1321394788, 2081587360, 1240340303, 1106007383, 1711442052, 2045503329, 1445694991, 2023917472, 1261846248, 1074367582, 2111205392, 1586980498, 1797271467, 1492921155], rshift: [23, 4, 19, 21, 22, 16, 12, 8, 20, 21, 1, 18, 11, 23, 7, 4, 9, 0, 18, 11, 15, 13, 8, 3, 10, 11, 7, 6, 21, 11, 13, 17, 9, 13, 12, 4, 21, 7, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_183}
    expected:
      y: {file: requantize.npz, key: y_184}
  - name: requantize-gemmlowp-channels-last-39
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1735679426, 1237266489, 1679411371, 1955949593, 2104262780, 1416548656, 1879537783, 1972416581, 1546228195, 1182595129, 1956333531, 1324733382, 1447943220, 2140399535, 1585307926, 1270903923, 1772259797, 2035658786, 1476553471, 1839365435, 1326939448, 1359383339, 2043838777, 1191733559, 1492304783, 1321394788, 2081587360, 1240340303, 1106007383, 1711442052, 2045503329, 1445694991, 2023917472, 1261846248, 1074367582, 2111205392, 1586980498, 1797271467, 1492921155], rshift: [23, 4, 19, 21, 22, 16, 12, 8, 20, 21, 1, 18, 11, 23, 7, 4, 9, 0, 18, 11, 15, 13, 8, 3, 10, 11, 7, 6, 21, 11, 13, 17, 9, 13, 12, 4, 21, 7, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_183}
    expected:
      y: {file: requantize.npz, key: y_185}
  - name: requantize-gemmlowp-row-length-40
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1751335840, 1394545718, 1236870496], rshift: [5, 23, 4], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_186}
    expected:
      y: {file: requantize.npz, key: y_188}
  - name: requantize-quant-helper-channels-last-40
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1119183054, 1691698763, 1095704726, 1279428659, 1759475136, 2089339196, 1662877623, 1237680613, 1446688503, 2131957437, 1113368256, 1810986846, 1376065845, 1405908160, 2033024875, 1607705367, 1282694644, 1411957531, 1557305429, 1925493728, 1924391194, 2002954181, 1318944879, 2094539261, 1600562972, 1282883147, 1147319194, 1770291064, 1941710169, 1419736049, 1988148216, 2130885393, 1485334529, 2103979488, 1260383477, 1654588120, 2093213912, 1409924888, 1716225526, 1854868841], rshift: [20, 15, 7, 8, 2, 2, 18, 4, 15, 1, 22, 21, 12, 14, 8, 3, 17, 20, 17, 16, 23, 8, 1, 22, 1, 6, 19, 14, 23, 20, 18, 3, 11, 23, 10, 15, 6, 21, 12, 3], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_189}
    expected:
      y: {file: requantize.npz, key: y_190}
  - name: requantize-gemmlowp-channels-last-40
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1119183054, 1691698763, 1095704726, 1279428659, 1759475136, 2089339196, 1662877623, 1237680613, 1446688503, 2131957437, 1113368256, 1810986846, 1376065845, 1405908160, 2033024875, 1607705367, 1282694644, 1411957531, 1557305429, 1925493728, 1924391194, 2002954181, 1318944879, 2094539261, 1600562972, 1282883147, 1147319194, 1770291064, 1941710169, 1419736049, 1988148216, 2130885393, 1485334529, 2103979488, 1260383477, 1654588120, 2093213912, 1409924888, 1716225526, 1854868841], rshift: [20, 15, 7, 8, 2, 2, 18, 4, 15, 1, 22, 21, 12, 14, 8, 3, 17, 20, 17, 16, 23, 8, 1, 22, 1, 6, 19, 14, 23, 20, 18, 3, 11, 23, 10, 15, 6, 21, 12, 3], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_189}
    expected:
      y: {file: requantize.npz, key: y_191}
  - name: requantize-quant-helper-channels-last-41
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1464361464, 1425037382, 1827983314, 1755045075, 2099999974, 1263960929, 1564035819, 1180030143, 1483159640, 1819827889, 1490729648, 1416377753, 1601764937, 1250300243, 1971040822, 1489832650, 1236363680, 1659767203, 1079509704, 1278956870, 1643182477, 1566347728, 1109984684, 1825467656, 2099677899, 1765588619, 1797024148, 1237828372, 1969031269, 1472212123, 1537646533, 2041715312, 1440838954, 1175229778, 1108108483, 1445711658, 2020011416, 1663300939, 1330156630, 1653769677, 1832071057], rshift: [4, 21, 2, 2, 19, 14, 17, 18, 23, 10, 20, 15, 13, 13, 14, 6, 16, 11, 22, 11, 4, 12, 18, 9, 0, 4, 0, 9, 18, 22, 0, 8, 20, 18, 19, 16, 11, 15, 5, 3, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_195}
    expected:
      y: {file: requantize.npz, key: y_196}
  - name: requantize-gemmlowp-channels-last-41
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1464361464, 1425037382, 1827983314, 1755045075, 2099999974, 1263960929, 1564035819, 1180030143, 1483159640, 1819827889, 1490729648, 1416377753, 1601764937, 1250300243, 1971040822, 1489832650, 1236363680, 1659767203, 1079509704, 1278956870, 1643182477, 1566347728, 1109984684, 1825467656, 2099677899, 1765588619, 1797024148, 1237828372, 1969031269, 1472212123, 1537646533, 2041715312, 1440838954, 1175229778, 1108108483, 1445711658, 2020011416, 1663300939, 1330156630, 1653769677, 1832071057], rshift: [4, 21, 2, 2, 19, 14, 17, 18, 23, 10, 20, 15, 13, 13, 14, 6, 16, 11, 22, 11, 4, 12, 18, 9, 0, 4, 0, 9, 18, 22, 0, 8, 20, 18, 19, 16, 11, 15, 5, 3, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_195}
    expected:
      y: {file: requantize.npz, key: y_197}
  - name: requantize-quant-helper-row-length-42
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1358124603, 1747007085, 1939024866], rshift: [0, 22, 10], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_198}
    expected:
      y: {file: requantize.npz, key: y_199}
  - name: requantize-quant-helper-channels-last-42
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1563167642, 1303086959, 1500948534, 1909074412, 2121770284, 1200069844, 1123628135, 1575114246, 1305019966, 1974142053, 1393703199, 2013484813, 1669363552, 1197962728, 2120786349, 1934263059, 1318941997, 1166267366, 1464916448, 1329092959, 1757451900, 1313778550, 1697495049, 1377543230, 1376607800, 1472254034, 1429026023, 1360572660, 1930216072, 1688380122, 1968375942, 1648901508, 1910426909, 1130771926, 1721423865, 1214249035, 2141979359, 1535518842, 1366191347, 1744307751, 1145069757, 1272873529], rshift: [2, 0, 20, 16, 6, 20, 3, 6, 15, 7, 21, 1, 15, 12, 6, 23, 22, 21, 3, 22, 8, 12, 5, 18, 0, 19, 21, 18, 23, 23, 8, 7, 15, 19, 18, 17, 2, 1, 10, 7, 11, 13], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_201}
    expected:
      y: {file: requantize.npz, key: y_202}
  - name: requantize-gemmlowp-channels-last-42
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1563167642, 1303086959, 1500948534, 1909074412, 2121770284, 1200069844, 1123628135, 1575114246, 1305019966, 1974142053, 1393703199, 2013484813, 1669363552, 1197962728, 2120786349, 1934263059, 1318941997, 1166267366, 1464916448, 1329092959, 1757451900, 1313778550, 1697495049, 1377543230, 1376607800, 1472254034, 1429026023, 1360572660, 1930216072, 1688380122, 1968375942, 1648901508, 1910426909, 1130771926, 1721423865, 1214249035, 2141979359, 1535518842, 1366191347, 1744307751, 1145069757, 1272873529], rshift: [2, 0, 20, 16, 6, 20, 3, 6, 15, 7, 21, 1, 15, 12, 6, 23, 22, 21, 3, 22, 8, 12, 5, 18, 0, 19, 21, 18, 23, 23, 8, 7, 15, 19, 18, 17, 2, 1, 10, 7, 11, 13], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_201}
    expected:
      y: {file: requantize.npz, key: y_203}
  - name: requantize-quant-helper-channels-last-43
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1594393399, 1300605435, 1617996355, 1218570870, 1384002727, 1247978759, 1655456544, 2004681933, 1760035722, 1658066523, 1873564747, 1105566927, 1320629359, 1992671162, 2000769362, 1729495084, 2025222446, 1157225002, 1847950218, 1942654190, 1345308324, 1188373292, 1350886959, 1669627886, 2015698549, 1359194756, 1084507471, 1144551246, 1746246504, 1818915061, 1447256102, 1668054012, 1338083873, 1283710354, 1778268868, 2040020965, 1395762764, 1482376374, 1286609750, 1820274006, 1793733842, 1631527386, 2006443900], rshift: [1, 7, 18, 17, 0, 8, 4, 23, 7, 22, 10, 2, 1, 6, 20, 9, 23, 11, 19, 0, 21, 18, 18, 22, 18, 5, 7, 9, 6, 15, 22, 17, 16, 1, 15, 14, 11, 18, 22, 3, 0, 18, 19], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_207}
    expected:
      y: {file: requantize.npz, key: y_208}
  - name: requantize-gemmlowp-channels-last-43
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1594393399, 1300605435, 1617996355, 1218570870, 1384002727, 1247978759, 1655456544, 2004681933, 1760035722, 1658066523, 1873564747, 1105566927, 1320629359, 1992671162, 2000769362, 1729495084, 2025222446, 1157225002, 1847950218, 1942654190, 1345308324, 1188373292, 1350886959, 1669627886, 2015698549, 1359194756, 1084507471, 1144551246, 1746246504, 1818915061, 1447256102, 1668054012, 1338083873, 1283710354, 1778268868, 2040020965, 1395762764, 1482376374, 1286609750, 1820274006, 1793733842, 1631527386, 2006443900], rshift: [1, 7, 18, 17, 0, 8, 4, 23, 7, 22, 10, 2, 1, 6, 20, 9, 23, 11, 19, 0, 21, 18, 18, 22, 18, 5, 7, 9, 6, 15, 22, 17, 16, 1, 15, 14, 11, 18, 22, 3, 0, 18, 19], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_207}
    expected:
      y: {file: requantize.npz, key: y_209}
  - name: requantize-quant-helper-channels-last-44
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1892662881, 1698858569, 1431441438, 1877060117, 1890838504, 1169987265, 1551613680, 1836369100, 2139552843, 1169799114, 1959353894, 1275004716, 1667993038, 2078572570, 1593719627, 1757145520, 1692018553, 2110515851, 1597424924, 1931150491, 1736694524, 1200350509, 2127811796, 2064665898, 1503105725, 1591159532, 1078974169, 1574028558, 1076177121, 1858297990, 1244412932, 1554259441, 1261463987, 1929163220, 1507885346, 2115459242, 1806058076, 2118670494, 1531655015, 1942939310, 1287409272, 1261785830, 1123012874, 1282011005], rshift: [3, 1, 11, 6, 18, 3, 17, 15, 8, 19, 16, 22, 4, 16, 1, 2, 20, 22, 20, 1, 20, 1, 3, 18, 10, 15, 13, 5, 5, 9, 0, 0, 1, 15, 11, 13, 11, 10, 0, 8, 1, 19, 10, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_213}
    expected:
      y: {file: requantize.npz, key: y_214}
  - name: requantize-gemmlowp-channels-last-44
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1892662881, 1698858569, 1431441438, 1877060117, 1890838504, 1169987265, 1551613680, 1836369100, 2139552843, 1169799114, 1959353894, 1275004716, 1667993038, 2078572570, 1593719627, 1757145520, 1692018553, 2110515851, 1597424924, 1931150491, 1736694524, 1200350509, 2127811796, 2064665898, 1503105725, 1591159532, 1078974169, 1574028558, 1076177121, 1858297990, 1244412932, 1554259441, 1261463987, 1929163220, 1507885346, 2115459242, 1806058076, 2118670494, 1531655015, 1942939310, 1287409272, 1261785830, 1123012874, 1282011005], rshift: [3, 1, 11, 6, 18, 3, 17, 15, 8, 19, 16, 22, 4, 16, 1, 2, 20, 22, 20, 1, 20, 1, 3, 18, 10, 15, 13, 5, 5, 9, 0, 0, 1, 15, 11, 13, 11, 10, 0, 8, 1, 19, 10, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_213}
    expected:
      y: {file: requantize.npz, key: y_215}
  - name: requantize-quant-helper-channels-last-45
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1449428320, 2078220824, 1125508858, 1183076495, 1507560422, 1764468207, 1985408788, 1156785998, 1592058439, 1455453739, 1127050321, 1348887527, 1670722498, 2039001004, 2097119757, 1845205177, 2021310923, 1423382952, 1137952064, 2017026226, 1192804469, 1726432229, 1419775088, 1897899154, 1862225962, 1344263339, 1437517766, 1750073917, 1285354204, 1531746798, 1427682809, 1144948360, 2137234769, 1962045044, 1536214662, 1176279989, 2130161536, 2121121041, 1655522870, 1584343162, 1741819802, 1194266351, 1117676766, 1676966279, 1546309960], rshift: [21, 9, 1, 8, 3, 16, 5, 18, 11, 22, 19, 22, 23, 18, 2, 16, 8, 12, 6, 7, 1, 4, 10, 23, 10, 21, 0, 21, 16, 8, 4, 0, 2, 16, 12, 13, 14, 23, 12, 9, 3, 0, 3, 20, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_219}
    expected:
      y: {file: requantize.npz, key: y_220}
  - name: requantize-gemmlowp-channels-last-45
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1449428320, 2078220824, 1125508858, 1183076495, 1507560422, 1764468207, 1985408788, 1156785998, 1592058439, 1455453739, 1127050321, 1348887527, 1670722498, 2039001004, 2097119757, 1845205177, 2021310923, 1423382952, 1137952064, 2017026226, 1192804469, 1726432229, 1419775088, 1897899154, 1862225962, 1344263339, 1437517766, 1750073917, 1285354204, 1531746798, 1427682809, 1144948360, 2137234769, 1962045044, 1536214662, 1176279989, 2130161536, 2121121041, 1655522870, 1584343162, 1741819802, 1194266351, 1117676766, 1676966279, 1546309960], rshift: [21, 9, 1, 8, 3, 16, 5, 18, 11, 22, 19, 22, 23, 18, 2, 16, 8, 12, 6, 7, 1, 4, 10, 23, 10, 21, 0, 21, 16, 8, 4, 0, 2, 16, 12, 13, 14, 23, 12, 9, 3, 0, 3, 20, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_219}
    expected:
      y: {file: requantize.npz, key: y_221}
  - name: requantize-quant-helper-channels-last-46
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2077877123, 1383900129, 1537405164, 1611580573, 1810072929, 1726534335, 1634748723, 1585852597, 2023552335, 1081527165, 1142777913, 1185395311, 1149205363, 2078511425, 1638585993, 1980334789, 1772337954, 1900351986, 1223106246, 2068194087, 1931438316, 1599613087, 1198736193, 1384943164, 1610599383, 2060405323, 1471486527, 1829649030, 1935996724, 1882834988, 2075695002, 1304102090, 2057799193, 1103816774, 1557169691, 1642200081, 1695847223, 1437661350, 1131962333, 1952153495, 1677398550, 1704338807, 1750646312, 1970358285, 1105102818, 1082117314], rshift: [10, 5, 7, 16, 7, 4, 7, 8, 2, 17, 4, 5, 19, 17, 18, 3, 6, 5, 11, 11, 10, 21, 13, 4, 14, 15, 12, 20, 13, 1, 6, 12, 12, 22, 23, 0, 11, 1, 16, 13, 18, 2, 9, 6, 11, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_225}
    expected:
      y: {file: requantize.npz, key: y_226}
  - name: requantize-gemmlowp-channels-last-46
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2077877123, 1383900129, 1537405164, 1611580573, 1810072929, 1726534335, 1634748723, 1585852597, 2023552335, 1081527165, 1142777913, 1185395311, 1149205363, 2078511425, 1638585993, 1980334789, 1772337954, 1900351986, 1223106246, 2068194087, 1931438316, 1599613087, 1198736193, 1384943164, 1610599383, 2060405323, 1471486527, 1829649030, 1935996724, 1882834988, 2075695002, 1304102090, 2057799193, 1103816774, 1557169691, 1642200081, 1695847223, 1437661350, 1131962333, 1952153495, 1677398550, 1704338807, 1750646312, 1970358285, 1105102818, 1082117314], rshift: [10, 5, 7, 16, 7, 4, 7, 8, 2, 17, 4, 5, 19, 17, 18, 3, 6, 5, 11, 11, 10, 21, 13, 4, 14, 15, 12, 20, 13, 1, 6, 12, 12, 22, 23, 0, 11, 1, 16, 13, 18, 2, 9, 6, 11, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_225}
    expected:
      y: {file: requantize.npz, key: y_227}
  - name: requantize-gemmlowp-row-length-47
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1933785794, 1177915817, 1173614167], rshift: [3, 13, 21], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_228}
    expected:
      y: {file: requantize.npz, key: y_230}
  - name: requantize-quant-helper-channels-last-47
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1547806185, 1953048026, 1311017618, 1215645984, 1108715382, 2039192251, 1957986392, 1263730583, 1465092039, 1664492790, 2073012676, 1187217145, 1176117318, 2046480981, 1864062128, 2018904375, 1230406027, 1729246512, 2039531422, 2021874039, 1884768661, 1425378371, 1976341114, 1977031631, 1709297102, 1387589236, 1880282174, 1595592208, 2106076204, 1885944053, 1184564853, 1606158658, 1859777574, 1199125738, 1190616983, 1359195372, 1588122995, 1195335577, 1908867200, 1841043324, 1641492234, 2058887084, 1711759556, 1488054093, 1763193719, 1788456255, 1988960565], rshift: [20, 19, 22, 10, 14, 6, 13, 14, 11, 19, 5, 6, 3, 2, 0, 10, 9, 16, 0, 23, 5, 20, 9, 13, 16, 16, 20, 19, 19, 10, 12, 11, 21, 8, 23, 0, 0, 0, 7, 21, 8, 20, 10, 2, 8, 2, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_231}
    expected:
      y: {file: requantize.npz, key: y_232}
  - name: requantize-gemmlowp-channels-last-47
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1547806185, 1953048026, 1311017618, 1215645984, 1108715382, 2039192251, 1957986392, 1263730583, 1465092039, 1664492790, 2073012676, 1187217145, 1176117318, 2046480981, 1864062128, 2018904375, 1230406027, 1729246512, 2039531422, 2021874039, 1884768661, 1425378371, 1976341114, 1977031631, 1709297102, 1387589236, 1880282174, 1595592208, 2106076204, 1885944053, 1184564853, 1606158658, 1859777574, 1199125738, 1190616983, 1359195372, 1588122995, 1195335577, 1908867200, 1841043324, 1641492234, 2058887084, 1711759556, 1488054093, 1763193719, 1788456255, 1988960565], rshift: [20, 19, 22, 10, 14, 6, 13, 14, 11, 19, 5, 6, 3, 2, 0, 10, 9, 16, 0, 23, 5, 20, 9, 13, 16, 16, 20, 19, 19, 10, 12, 11, 21, 8, 23, 0, 0, 0, 7, 21, 8, 20, 10, 2, 8, 2, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_231}
    expected:
      y: {file: requantize.npz, key: y_233}
  - name: requantize-quant-helper-channels-last-48
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1368298810, 1573309664, 1574946243, 2035502477, 1716886416, 1494066941, 1925692789, 1811894506, 1421123206, 1828652700, 1309920989, 1538900037, 1221747728, 1414697064, 1921256234, 1384718872, 1411065299, 2123500392, 1911922682, 1386045153, 1754745116, 1721681587, 1597764956, 2109061769, 2087054109, 1170662368, 1877916969, 1783236018, 1746625289, 1328785493, 2020928531, 2060376205, 2098621218, 1827152504, 1873002741, 1106707080, 1236325780, 1190080791, 1121133362, 1475948443, 1430773567, 1837824938, 1691256319, 1502126567, 1945538598, 1840947866, 1352236237, 1574242547], rshift: [4, 20, 14, 15, 9, 10, 2, 15, 17, 19, 22, 2, 17, 16, 16, 21, 21, 3, 14, 14, 1, 18, 13, 9, 21, 2, 13, 10, 2, 8, 23, 1, 4, 23, 6, 20, 16, 14, 10, 4, 1, 14, 3, 4, 15, 6, 9, 19], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_237}
    expected:
      y: {file: requantize.npz, key: y_238}
  - name: requantize-gemmlowp-channels-last-48
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1368298810, 1573309664, 1574946243, 2035502477, 1716886416, 1494066941, 1925692789, 1811894506, 1421123206, 1828652700, 1309920989, 1538900037, 1221747728, 1414697064, 1921256234, 1384718872, 1411065299, 2123500392, 1911922682, 1386045153, 1754745116, 1721681587, 1597764956, 2109061769, 2087054109, 1170662368, 1877916969, 1783236018, 1746625289, 1328785493, 2020928531, 2060376205, 2098621218, 1827152504, 1873002741, 1106707080, 1236325780, 1190080791, 1121133362, 1475948443, 1430773567, 1837824938, 1691256319, 1502126567, 1945538598, 1840947866, 1352236237, 1574242547], rshift: [4, 20, 14, 15, 9, 10, 2, 15, 17, 19, 22, 2, 17, 16, 16, 21, 21, 3, 14, 14, 1, 18, 13, 9, 21, 2, 13, 10, 2, 8, 23, 1, 4, 23, 6, 20, 16, 14, 10, 4, 1, 14, 3, 4, 15, 6, 9, 19], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_237}
    expected:
      y: {file: requantize.npz, key: y_239}
  - name: requantize-quant-helper-row-length-49
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2023806696, 2037626846, 1830204416], rshift: [4, 7, 21], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_240}
    expected:
      y: {file: requantize.npz, key: y_241}
  - name: requantize-quant-helper-channels-last-49
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2115167440, 1714000171, 1519818324, 1662164271, 2021694905, 1339799236, 1716288408, 2127415527, 1570902688, 1763338990, 1341665425, 2011721833, 1766734597, 1864069475, 1681937661, 1537983514, 1573722623, 1760280664, 1212127764, 1092202848, 2081651643, 1097427292, 1845034520, 1472355821, 1471807315, 1287726861, 1525640429, 2026448322, 1875705696, 1141293459, 1781271436, 2008754651, 1124194788, 1359923276, 1114208698, 1440136928, 1891819767, 2123883945, 1642709713, 2076743292, 1132495486, 1745883021, 2073380314, 1110219566, 1658241493, 1462926958, 1263105350, 1372883108, 1897437434], rshift: [7, 19, 20, 5, 0, 9, 13, 6, 2, 18, 8, 14, 23, 5, 2, 0, 12, 1, 9, 4, 18, 10, 11, 16, 16, 12, 2, 1, 22, 2, 16, 22, 20, 14, 1, 16, 5, 1, 2, 22, 15, 12, 17, 17, 15, 11, 4, 5, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_243}
    expected:
      y: {file: requantize.npz, key: y_244}
  - name: requantize-gemmlowp-channels-last-49
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2115167440, 1714000171, 1519818324, 1662164271, 2021694905, 1339799236, 1716288408, 2127415527, 1570902688, 1763338990, 1341665425, 2011721833, 1766734597, 1864069475, 1681937661, 1537983514, 1573722623, 1760280664, 1212127764, 1092202848, 2081651643, 1097427292, 1845034520, 1472355821, 1471807315, 1287726861, 1525640429, 2026448322, 1875705696, 1141293459, 1781271436, 2008754651, 1124194788, 1359923276, 1114208698, 1440136928, 1891819767, 2123883945, 1642709713, 2076743292, 1132495486, 1745883021, 2073380314, 1110219566, 1658241493, 1462926958, 1263105350, 1372883108, 1897437434], rshift: [7, 19, 20, 5, 0, 9, 13, 6, 2, 18, 8, 14, 23, 5, 2, 0, 12, 1, 9, 4, 18, 10, 11, 16, 16, 12, 2, 1, 22, 2, 16, 22, 20, 14, 1, 16, 5, 1, 2, 22, 15, 12, 17, 17, 15, 11, 4, 5, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_243}
    expected:
      y: {file: requantize.npz, key: y_245}
  - name: requantize-quant-helper-channels-last-50
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1602135481, 1750357612, 1094184036, 2049769939, 1175141198, 1752534072, 1869786530, 1298366283, 1200510867, 1989796887, 1424960159, 1956918445, 2114987903, 1543547670, 1419129758, 1202583782, 1941912826, 1714511558, 1877166463, 1196310390, 1259836989, 1943516255, 1449256400, 1788197152, 1842058061, 1775923408, 1860434970, 1819071725, 1497134171, 1297765276, 1409037983, 1915407796, 1668201235, 1531311591, 1871034171, 1566643697, 2128577021, 2124271829, 1761174013, 1856848894, 1915361778, 2033478541, 1679104578, 1677691882, 2134668183, 2005422026, 1178074795, 1999864900, 1350892440, 1588727030], rshift: [23, 3, 17, 13, 0, 3, 19, 18, 21, 9, 20, 18, 16, 18, 19, 13, 0, 7, 9, 18, 18, 23, 10, 10, 6, 6, 11, 11, 19, 0, 15, 10, 21, 14, 4, 19, 16, 16, 8, 12, 1, 17, 2, 9, 11, 9, 5, 20, 9, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_249}
    expected:
      y: {file: requantize.npz, key: y_250}
  - name: requantize-gemmlowp-channels-last-50
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1602135481, 1750357612, 1094184036, 2049769939, 1175141198, 1752534072, 1869786530, 1298366283, 1200510867, 1989796887, 1424960159, 1956918445, 2114987903, 1543547670, 1419129758, 1202583782, 1941912826, 1714511558, 1877166463, 1196310390, 1259836989, 1943516255, 1449256400, 1788197152, 1842058061, 1775923408, 1860434970, 1819071725, 1497134171, 1297765276, 1409037983, 1915407796, 1668201235, 1531311591, 1871034171, 1566643697, 2128577021, 2124271829, 1761174013, 1856848894, 1915361778, 2033478541, 1679104578, 1677691882, 2134668183, 2005422026, 1178074795, 1999864900, 1350892440, 1588727030], rshift: [23, 3, 17, 13, 0, 3, 19, 18, 21, 9, 20, 18, 16, 18, 19, 13, 0, 7, 9, 18, 18, 23, 10, 10, 6, 6, 11, 11, 19, 0, 15, 10, 21, 14, 4, 19, 16, 16, 8, 12, 1, 17, 2, 9, 11, 9, 5, 20, 9, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_249}
    expected:
      y: {file: requantize.npz, key: y_251}
  - name: requantize-quant-helper-channels-last-51
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1736381828, 1210192398, 1711685517, 1228949777, 1546955608, 1448174597, 1779524692, 1149684481, 2103907385, 1396995878, 1272915322, 1382177140, 1229442141, 1345854894, 1196744370, 2025039411, 1954005188, 1143490549, 1911499500, 1669319401, 1879407851, 1502319640, 1225306970, 2038885873, 1932737602, 1900538905, 1709077999, 2025125998, 1743533806, 1492481894, 1793200186, 1652548513, 1212105345, 2132144275, 1096716473, 1846925458, 1727630938, 1459027227, 1219052621, 1421800114, 1425020036, 1777500661, 1493696095, 1539438974, 1832789618, 2012160963, 1781134380, 1886225632, 1478351561, 1867541238, 1598536349], rshift: [20, 20, 2, 18, 23, 3, 18, 2, 18, 16, 21, 9, 19, 7, 11, 23, 20, 19, 4, 19, 1, 6, 8, 14, 17, 9, 10, 22, 3, 12, 10, 23, 10, 5, 11, 13, 11, 22, 6, 9, 13, 2, 8, 23, 15, 4, 20, 13, 20, 13, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_255}
    expected:
      y: {file: requantize.npz, key: y_256}
  - name: requantize-gemmlowp-channels-last-51
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1736381828, 1210192398, 1711685517, 1228949777, 1546955608, 1448174597, 1779524692, 1149684481, 2103907385, 1396995878, 1272915322, 1382177140, 1229442141, 1345854894, 1196744370, 2025039411, 1954005188, 1143490549, 1911499500, 1669319401, 1879407851, 1502319640, 1225306970, 2038885873, 1932737602, 1900538905, 1709077999, 2025125998, 1743533806, 1492481894, 1793200186, 1652548513, 1212105345, 2132144275, 1096716473, 1846925458, 1727630938, 1459027227, 1219052621, 1421800114, 1425020036, 1777500661, 1493696095, 1539438974, 1832789618, 2012160963, 1781134380, 1886225632, 1478351561, 1867541238, 1598536349], rshift: [20, 20, 2, 18, 23, 3, 18, 2, 18, 16, 21, 9, 19, 7, 11, 23, 20, 19, 4, 19, 1, 6, 8, 14, 17, 9, 10, 22, 3, 12, 10, 23, 10, 5, 11, 13, 11, 22, 6, 9, 13, 2, 8, 23, 15, 4, 20, 13, 20, 13, 10], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_255}
    expected:
      y: {file: requantize.npz, key: y_257}
  - name: requantize-quant-helper-channels-last-52
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1482998904, 1276160002, 1962839031, 1749460453, 2029268940, 1651262679, 1615807676, 2104338460, 1728820171, 1635304562, 1796330083, 1428969559, 1242551582, 2015491261, 2080903578, 1296559915, 1482120359, 2028670798, 1094156376, 1470088699, 1844273183, 1153018580, 2116611646, 1996301772, 1085934569, 2016007081, 1641938318, 1967325370, 1236985935, 1943169713, 1857034571, 1581723307, 2040033992, 1333821488, 2102123562, 1358851825, 1424200655, 1903455832, 1419677693, 1949869095, 1853765266, 1659350151, 1546140101, 1510906301, 1701741180, 1376670155, 1172949781, 1901494693, 1137110182, 2131974248, 1440924845, 1930063043], rshift: [1, 10, 16, 12, 11, 16, 0, 18, 12, 1, 19, 6, 12, 3, 10, 20, 19, 11, 23, 5, 20, 4, 8, 4, 18, 22, 6, 6, 23, 0, 6, 8, 15, 14, 17, 8, 13, 5, 23, 21, 7, 20, 4, 23, 2, 7, 14, 14, 6, 10, 8, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_261}
    expected:
      y: {file: requantize.npz, key: y_262}
  - name: requantize-gemmlowp-channels-last-52
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1482998904, 1276160002, 1962839031, 1749460453, 2029268940, 1651262679, 1615807676, 2104338460, 1728820171, 1635304562, 1796330083, 1428969559, 1242551582, 2015491261, 2080903578, 1296559915, 1482120359, 2028670798, 1094156376, 1470088699, 1844273183, 1153018580, 2116611646, 1996301772, 1085934569, 2016007081, 1641938318, 1967325370, 1236985935, 1943169713, 1857034571, 1581723307, 2040033992, 1333821488, 2102123562, 1358851825, 1424200655, 1903455832, 1419677693, 1949869095, 1853765266, 1659350151, 1546140101, 1510906301, 1701741180, 1376670155, 1172949781, 1901494693, 1137110182, 2131974248, 1440924845, 1930063043], rshift: [1, 10, 16, 12, 11, 16, 0, 18, 12, 1, 19, 6, 12, 3, 10, 20, 19, 11, 23, 5, 20, 4, 8, 4, 18, 22, 6, 6, 23, 0, 6, 8, 15, 14, 17, 8, 13, 5, 23, 21, 7, 20, 4, 23, 2, 7, 14, 14, 6, 10, 8, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_261}
    expected:
      y: {file: requantize.npz, key: y_263}
  - name: requantize-quant-helper-channels-last-53
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2144654827, 1863815861, 1463127478, 2019192350, 1237306324, 1169414168, 1357413933, 1112842782, 1455348181, 1512258702, 1387979702, 2088256728, 1073994597, 1481778253, 1284763845, 1440765605, 1677565286, 1742308476, 2018560820, 1539796806, 1828603751, 1168387242, 1689078841, 1521478138, 1213371654, 1258640774, 2109822384, 1716947374, 1418495768, 1088123874, 1560793647, 1702325444, 2095167804, 1507808310, 1110568454, 2036880025, 1550509775, 1482712639, 1493190864, 1489406885, 1443648994, 1700381274, 2098493950, 1198436624, 1847205447, 1616434199, 1278900319, 2037266515, 1319109527, 1870553928, 1328249174, 2035864378, 1116041840], rshift: [17, 23, 20, 11, 23, 15, 12, 8, 19, 8, 20, 17, 7, 12, 8, 21, 15, 10, 9, 16, 18, 9, 7, 12, 19, 8, 8, 8, 13, 7, 5, 15, 8, 6, 23, 2, 1, 17, 1, 3, 0, 21, 6, 21, 15, 18, 2, 16, 18, 13, 22, 7, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_267}
    expected:
      y: {file: requantize.npz, key: y_268}
  - name: requantize-gemmlowp-channels-last-53
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2144654827, 1863815861, 1463127478, 2019192350, 1237306324, 1169414168, 1357413933, 1112842782, 1455348181, 1512258702, 1387979702, 2088256728, 1073994597, 1481778253, 1284763845, 1440765605, 1677565286, 1742308476, 2018560820, 1539796806, 1828603751, 1168387242, 1689078841, 1521478138, 1213371654, 1258640774, 2109822384, 1716947374, 1418495768, 1088123874, 1560793647, 1702325444, 2095167804, 1507808310, 1110568454, 2036880025, 1550509775, 1482712639, 1493190864, 1489406885, 1443648994, 1700381274, 2098493950, 1198436624, 1847205447, 1616434199, 1278900319, 2037266515, 1319109527, 1870553928, 1328249174, 2035864378, 1116041840], rshift: [17, 23, 20, 11, 23, 15, 12, 8, 19, 8, 20, 17, 7, 12, 8, 21, 15, 10, 9, 16, 18, 9, 7, 12, 19, 8, 8, 8, 13, 7, 5, 15, 8, 6, 23, 2, 1, 17, 1, 3, 0, 21, 6, 21, 15, 18, 2, 16, 18, 13, 22, 7, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_267}
    expected:
      y: {file: requantize.npz, key: y_269}
  - name: requantize-gemmlowp-row-length-54
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1944799164, 1249015458, 2082128832], rshift: [12, 0, 20], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_270}
    expected:
      y: {file: requantize.npz, key: y_272}
  - name: requantize-quant-helper-channels-last-54
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1558866822, 1865206903, 2076858327, 1833800621, 2040157353, 1137581922, 1694443983, 2036605201, 1118888800, 1565868762, 2016240927, 1099618510, 1145745540, 2091533538, 1143716972, 1535794141, 1585455285, 1582956596, 1258024860, 1435422891, 1350107993, 1341922091, 1277147408, 1916566160, 1836082605, 1433104937, 2006648230, 2013042967, 1194023048, 1701022738, 1841777895, 1912687477, 1686622252, 1716414553, 1422006612, 1314037012, 1765253270, 1600831410, 2136959157, 1944960123, 1275495347, 2005533719, 2132768901, 1928315428, 1655066977, 1220343641, 1788841661, 1485607217, 1221398725, 1852733899, 1885583383, 1209286582, 1567903003, 1131364575], rshift: [3, 22, 20, 19, 15, 22, 19, 22, 11, 6, 23, 19, 21, 1, 2, 7, 3, 7, 21, 19, 8, 0, 5, 4, 11, 22, 0, 4, 22, 23, 7, 2, 7, 23, 7, 7, 7, 13, 22, 22, 23, 10, 13, 1, 13, 9, 19, 1, 8, 1, 16, 2, 12, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_273}
    expected:
      y: {file: requantize.npz, key: y_274}
  - name: requantize-gemmlowp-channels-last-54
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1558866822, 1865206903, 2076858327, 1833800621, 2040157353, 1137581922, 1694443983, 2036605201, 1118888800, 1565868762, 2016240927, 1099618510, 1145745540, 2091533538, 1143716972, 1535794141, 1585455285, 1582956596, 1258024860, 1435422891, 1350107993, 1341922091, 1277147408, 1916566160, 1836082605, 1433104937, 2006648230, 2013042967, 1194023048, 1701022738, 1841777895, 1912687477, 1686622252, 1716414553, 1422006612, 1314037012, 1765253270, 1600831410, 2136959157, 1944960123, 1275495347, 2005533719, 2132768901, 1928315428, 1655066977, 1220343641, 1788841661, 1485607217, 1221398725, 1852733899, 1885583383, 1209286582, 1567903003, 1131364575], rshift: [3, 22, 20, 19, 15, 22, 19, 22, 11, 6, 23, 19, 21, 1, 2, 7, 3, 7, 21, 19, 8, 0, 5, 4, 11, 22, 0, 4, 22, 23, 7, 2, 7, 23, 7, 7, 7, 13, 22, 22, 23, 10, 13, 1, 13, 9, 19, 1, 8, 1, 16, 2, 12, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_273}
    expected:
      y: {file: requantize.npz, key: y_275}
  - name: requantize-quant-helper-channels-last-55
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1366792363, 1584026748, 1954559954, 1467483833, 1429937252, 1622451634, 1844399647, 1912791174, 1217836512, 1708881879, 2016241031, 1741055762, 1966971984, 1088161239, 1447244894, 1344918680, 1764015769, 1690852605, 1587705588, 1834248451, 2032687285, 2051329501, 2098417389, 1104226527, 1186889817, 2045161938, 2033647527, 1777116545, 2111371952, 2034177541, 1941770730, 1385899481, 2054608130, 1437053242, 2023674027, 1825912832, 1951844939, 1482661556, 1574415410, 1719087983, 1325599510, 1342673869, 1189793825, 1743657982, 1658485006, 1774753555, 1207824097, 1167812325, 1603833225, 1603746447, 1952951519, 1275408386, 1884539208, 1453871942, 1337861696], rshift: [12, 21, 14, 3, 10, 5, 9, 19, 7, 9, 15, 20, 22, 1, 8, 3, 6, 23, 12, 5, 6, 14, 19, 23, 10, 23, 12, 23, 13, 19, 3, 4, 21, 2, 14, 0, 17, 17, 16, 14, 17, 21, 21, 6, 23, 14, 18, 4, 11, 20, 22, 19, 18, 10, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_279}
    expected:
      y: {file: requantize.npz, key: y_280}
  - name: requantize-gemmlowp-channels-last-55
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1366792363, 1584026748, 1954559954, 1467483833, 1429937252, 1622451634, 1844399647, 1912791174, 1217836512, 1708881879, 2016241031, 1741055762, 1966971984, 1088161239, 1447244894, 1344918680, 1764015769, 1690852605, 1587705588, 1834248451, 2032687285, 2051329501, 2098417389, 1104226527, 1186889817, 2045161938, 2033647527, 1777116545, 2111371952, 2034177541, 1941770730, 1385899481, 2054608130, 1437053242, 2023674027, 1825912832, 1951844939, 1482661556, 1574415410, 1719087983, 1325599510, 1342673869, 1189793825, 1743657982, 1658485006, 1774753555, 1207824097, 1167812325, 1603833225, 1603746447, 1952951519, 1275408386, 1884539208, 1453871942, 1337861696], rshift: [12, 21, 14, 3, 10, 5, 9, 19, 7, 9, 15, 20, 22, 1, 8, 3, 6, 23, 12, 5, 6, 14, 19, 23, 10, 23, 12, 23, 13, 19, 3, 4, 21, 2, 14, 0, 17, 17, 16, 14, 17, 21, 21, 6, 23, 14, 18, 4, 11, 20, 22, 19, 18, 10, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_279}
    expected:
      y: {file: requantize.npz, key: y_281}
  - name: requantize-quant-helper-row-length-56
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1393443026, 1712804006, 1918323835], rshift: [20, 13, 1], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_282}
    expected:
      y: {file: requantize.npz, key: y_283}
  - name: requantize-quant-helper-channels-last-56
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1367429778, 1219205793, 1237692305, 1711789655, 1343405347, 1733681097, 1695681710, 1293811383, 1182975703, 1482462706, 1919663329, 1941894661, 1108642192, 1204750826, 1283124883, 1930530470, 1136155357, 1435667427, 1574662382, 1195550434, 1633225662, 1815272956, 1984488738, 1663733745, 1965877808, 1463185552, 1205429656, 1576647903, 1430579131, 1309891411, 1806581209, 1283482846, 1193395714, 2079483872, 2072108332, 1597882733, 1753997470, 1394621698, 1609546837, 1179010698, 1447814969, 1334291341, 1916607530, 1772733744, 1823011862, 1240425782, 2092159232, 1316028229, 1292870603, 1366149704, 1485732190, 1854984990, 1344025438, 1253060467, 1694942411, 1697673074], rshift: [21, 0, 0, 21, 11, 16, 3, 15, 6, 8, 22, 22, 9, 9, 17, 13, 3, 19, 15, 3, 0, 9, 12, 16, 3, 3, 21, 14, 5, 6, 8, 17, 7, 11, 20, 18, 12, 15, 18, 22, 6, 8, 13, 3, 7, 21, 22, 8, 17, 15, 3, 1, 13, 17, 14, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_285}
    expected:
      y: {file: requantize.npz, key: y_286}
  - name: requantize-gemmlowp-channels-last-56
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1367429778, 1219205793, 1237692305, 1711789655, 1343405347, 1733681097, 1695681710, 1293811383, 1182975703, 1482462706, 1919663329, 1941894661, 1108642192, 1204750826, 1283124883, 1930530470, 1136155357, 1435667427, 1574662382, 1195550434, 1633225662, 1815272956, 1984488738, 1663733745, 1965877808, 1463185552, 1205429656, 1576647903, 1430579131, 1309891411, 1806581209, 1283482846, 1193395714, 2079483872, 2072108332, 1597882733, 1753997470, 1394621698, 1609546837, 1179010698, 1447814969, 1334291341, 1916607530, 1772733744, 1823011862, 1240425782, 2092159232, 1316028229, 1292870603, 1366149704, 1485732190, 1854984990, 1344025438, 1253060467, 1694942411, 1697673074], rshift: [21, 0, 0, 21, 11, 16, 3, 15, 6, 8, 22, 22, 9, 9, 17, 13, 3, 19, 15, 3, 0, 9, 12, 16, 3, 3, 21, 14, 5, 6, 8, 17, 7, 11, 20, 18, 12, 15, 18, 22, 6, 8, 13, 3, 7, 21, 22, 8, 17, 15, 3, 1, 13, 17, 14, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_285}
    expected:
      y: {file: requantize.npz, key: y_287}
  - name: requantize-quant-helper-channels-last-57
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1994896367, 1127658250, 2065257655, 1470514574, 1556049633, 1643651644, 1142288558, 1511506528, 1631979759, 1846571793, 2077791660, 2101619679, 2106260637, 2118325948, 1619141151, 1623918232, 1808424943, 1747676372, 2073236742, 2145815010, 1126377300, 2080230968, 1158738965, 2023675461, 1944934779, 1715976729, 1185706614, 1738447642, 1550181064, 1863464168, 1304966150, 1820997475, 1480643334, 1503728114, 1737069045, 2075196355, 1592277331, 1180837018, 1701217538, 1251309946, 1573097231, 1196886735, 1087337315, 1266768971, 1595239100, 1750526161, 1350065134, 2115925064, 1896200151, 1332374404, 1687020754, 1844861600, 1416569938, 1828522628, 1731626819, 1234275551, 1318238560], rshift: [13, 8, 23, 15, 23, 19, 13, 16, 23, 15, 6, 7, 12, 9, 17, 8, 3, 8, 16, 15, 18, 6, 20, 15, 22, 7, 8, 16, 3, 10, 3, 8, 23, 8, 9, 9, 20, 15, 8, 6, 19, 3, 17, 1, 22, 4, 8, 2, 16, 17, 10, 22, 16, 4, 15, 13, 1], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_291}
    expected:
      y: {file: requantize.npz, key: y_292}
  - name: requantize-gemmlowp-channels-last-57
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1994896367, 1127658250, 2065257655, 1470514574, 1556049633, 1643651644, 1142288558, 1511506528, 1631979759, 1846571793, 2077791660, 2101619679, 2106260637, 2118325948, 1619141151, 1623918232, 1808424943, 1747676372, 2073236742, 2145815010, 1126377300, 2080230968, 1158738965, 2023675461, 1944934779, 1715976729, 1185706614, 1738447642, 1550181064, 1863464168, 1304966150, 1820997475, 1480643334, 1503728114, 1737069045, 2075196355, 1592277331, 1180837018, 1701217538, 1251309946, 1573097231, 1196886735, 1087337315, 1266768971, 1595239100, 1750526161, 1350065134, 2115925064, 1896200151, 1332374404, 1687020754, 1844861600, 1416569938, 1828522628, 1731626819, 1234275551, 1318238560], rshift: [13, 8, 23, 15, 23, 19, 13, 16, 23, 15, 6, 7, 12, 9, 17, 8, 3, 8, 16, 15, 18, 6, 20, 15, 22, 7, 8, 16, 3, 10, 3, 8, 23, 8, 9, 9, 20, 15, 8, 6, 19, 3, 17, 1, 22, 4, 8, 2, 16, 17, 10, 22, 16, 4, 15, 13, 1], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_291}
    expected:
      y: {file: requantize.npz, key: y_293}
  - name: requantize-quant-helper-channels-last-58
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1897994743, 1901892537, 2142941332, 2013774245, 2051614305, 2095321027, 1177624060, 1395331431, 1824602312, 1643347477, 1894937334, 1203672555, 1931038215, 2055874340, 1711957454, 1349645791, 1243024942, 1312708113, 1842868865, 2029583825, 1310506434, 1794519402, 1355806927, 2116515976, 1926282551, 1702481509, 1476774514, 1724172232, 1220200912, 2062125765, 1519375913, 2051636309, 1738896982, 1324770639, 1231393525, 1653147900, 1768340470, 1791167753, 1166055690, 1431741572, 1518424703, 1240998932, 2037618906, 1534914810, 1685203960, 1478307427, 1862460529, 1932162408, 2022941115, 2110969423, 1551323514, 1212449645, 1541501851, 1625843166, 1991751868, 1644684444, 1475256228, 1488774521], rshift: [17, 18, 10, 14, 23, 17, 14, 13, 22, 5, 8, 15, 14, 4, 6, 7, 14, 4, 19, 2, 3, 11, 19, 17, 1, 23, 12, 20, 3, 0, 1, 15, 1, 5, 9, 18, 18, 16, 2, 13, 17, 19, 18, 20, 18, 7, 21, 20, 12, 14, 7, 12, 21, 4, 7, 11, 16, 15], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_297}
    expected:
      y: {file: requantize.npz, key: y_298}
  - name: requantize-gemmlowp-channels-last-58
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1897994743, 1901892537, 2142941332, 2013774245, 2051614305, 2095321027, 1177624060, 1395331431, 1824602312, 1643347477, 1894937334, 1203672555, 1931038215, 2055874340, 1711957454, 1349645791, 1243024942, 1312708113, 1842868865, 2029583825, 1310506434, 1794519402, 1355806927, 2116515976, 1926282551, 1702481509, 1476774514, 1724172232, 1220200912, 2062125765, 1519375913, 2051636309, 1738896982, 1324770639, 1231393525, 1653147900, 1768340470, 1791167753, 1166055690, 1431741572, 1518424703, 1240998932, 2037618906, 1534914810, 1685203960, 1478307427, 1862460529, 1932162408, 2022941115, 2110969423, 1551323514, 1212449645, 1541501851, 1625843166, 1991751868, 1644684444, 1475256228, 1488774521], rshift: [17, 18, 10, 14, 23, 17, 14, 13, 22, 5, 8, 15, 14, 4, 6, 7, 14, 4, 19, 2, 3, 11, 19, 17, 1, 23, 12, 20, 3, 0, 1, 15, 1, 5, 9, 18, 18, 16, 2, 13, 17, 19, 18, 20, 18, 7, 21, 20, 12, 14, 7, 12, 21, 4, 7, 11, 16, 15], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_297}
    expected:
      y: {file: requantize.npz, key: y_299}
  - name: requantize-quant-helper-channels-last-59
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1550995532, 1556793082, 1784213859, 1465299666, 1181492154, 1377666618, 2132432293, 1923992962, 1447830955, 1380114668, 1847273660, 1284871696, 1455935205, 1254016636, 1817388224, 1816011147, 1601930597, 1649945939, 1967346955, 1361417336, 1942025878, 1374805243, 2056059199, 1784041102, 1619938607, 1467447712, 1234027841, 1984625097, 1977717201, 1647955936, 1235823033, 1515632995, 2082425217, 1304380992, 1834640687, 2136233140, 1616026541, 1929593756, 1776749859, 1330033755, 1884052385, 1375985126, 1702350131, 2034541321, 1113600553, 2016421946, 1659520779, 1926339337, 1417639779, 1164625739, 2123877560, 1842540792, 1678967957, 1242893971, 1773022694, 1790603802, 1579834450, 1116320769, 1812335889], rshift: [19, 13, 14, 8, 0, 8, 15, 2, 18, 23, 15, 9, 8, 11, 20, 21, 22, 15, 11, 0, 4, 20, 3, 7, 7, 1, 4, 23, 13, 21, 0, 1, 1, 16, 16, 18, 5, 9, 3, 13, 22, 20, 13, 0, 1, 20, 21, 8, 2, 17, 20, 17, 23, 9, 12, 2, 13, 12, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_303}
    expected:
      y: {file: requantize.npz, key: y_304}
  - name: requantize-gemmlowp-channels-last-59
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1550995532, 1556793082, 1784213859, 1465299666, 1181492154, 1377666618, 2132432293, 1923992962, 1447830955, 1380114668, 1847273660, 1284871696, 1455935205, 1254016636, 1817388224, 1816011147, 1601930597, 1649945939, 1967346955, 1361417336, 1942025878, 1374805243, 2056059199, 1784041102, 1619938607, 1467447712, 1234027841, 1984625097, 1977717201, 1647955936, 1235823033, 1515632995, 2082425217, 1304380992, 1834640687, 2136233140, 1616026541, 1929593756, 1776749859, 1330033755, 1884052385, 1375985126, 1702350131, 2034541321, 1113600553, 2016421946, 1659520779, 1926339337, 1417639779, 1164625739, 2123877560, 1842540792, 1678967957, 1242893971, 1773022694, 1790603802, 1579834450, 1116320769, 1812335889], rshift: [19, 13, 14, 8, 0, 8, 15, 2, 18, 23, 15, 9, 8, 11, 20, 21, 22, 15, 11, 0, 4, 20, 3, 7, 7, 1, 4, 23, 13, 21, 0, 1, 1, 16, 16, 18, 5, 9, 3, 13, 22, 20, 13, 0, 1, 20, 21, 8, 2, 17, 20, 17, 23, 9, 12, 2, 13, 12, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_303}
    expected:
      y: {file: requantize.npz, key: y_305}
  - name: requantize-quant-helper-channels-last-60
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1558542124, 1215916047, 1208210407, 1969552481, 1530131999, 1606675056, 1494393940, 1329719668, 1848633031, 1311087710, 1443889175, 1595522026, 1253950679, 1375852951, 1592252913, 1409521723, 1319646130, 1791497237, 1543318841, 1971465083, 1800458609, 1891399652, 1760112638, 1755697567, 1572814658, 1732658268, 1150479872, 1515905223, 1242930906, 1094975643, 1692493851, 1234494198, 1723124882, 2105038667, 1815044058, 1509976292, 1283010973, 1207652658, 1886114895, 1748851191, 1078812699, 1839835708, 1659583365, 1265487218, 1401601768, 1514552572, 1772016641, 2063010666, 1901602438, 1182527227, 1848555134, 1782533408, 1155454365, 1673750002, 1819438140, 1798655234, 1272624946, 1151475459, 1992918808, 2078663542], rshift: [10, 17, 13, 22, 7, 18, 2, 14, 2, 4, 8, 5, 0, 0, 21, 19, 8, 2, 8, 22, 21, 9, 8, 1, 15, 14, 21, 20, 22, 6, 13, 20, 4, 14, 21, 11, 21, 8, 14, 18, 10, 17, 2, 9, 6, 9, 20, 2, 22, 7, 3, 14, 3, 16, 6, 20, 8, 11, 6, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_309}
    expected:
      y: {file: requantize.npz, key: y_310}
  - name: requantize-gemmlowp-channels-last-60
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1558542124, 1215916047, 1208210407, 1969552481, 1530131999, 1606675056, 1494393940, 1329719668, 1848633031, 1311087710, 1443889175, 1595522026, 1253950679, 1375852951, 1592252913, 1409521723, 1319646130, 1791497237, 1543318841, 1971465083, 1800458609, 1891399652, 1760112638, 1755697567, 1572814658, 1732658268, 1150479872, 1515905223, 1242930906, 1094975643, 1692493851, 1234494198, 1723124882, 2105038667, 1815044058, 1509976292, 1283010973, 1207652658, 1886114895, 1748851191, 1078812699, 1839835708, 1659583365, 1265487218, 1401601768, 1514552572, 1772016641, 2063010666, 1901602438, 1182527227, 1848555134, 1782533408, 1155454365, 1673750002, 1819438140, 1798655234, 1272624946, 1151475459, 1992918808, 2078663542], rshift: [10, 17, 13, 22, 7, 18, 2, 14, 2, 4, 8, 5, 0, 0, 21, 19, 8, 2, 8, 22, 21, 9, 8, 1, 15, 14, 21, 20, 22, 6, 13, 20, 4, 14, 21, 11, 21, 8, 14, 18, 10, 17, 2, 9, 6, 9, 20, 2, 22, 7, 3, 14, 3, 16, 6, 20, 8, 11, 6, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_309}
    expected:
      y: {file: requantize.npz, key: y_311}
  - name: requantize-gemmlowp-row-length-61
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1356523588, 1224486196, 1724506264], rshift: [3, 23, 5], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_312}
    expected:
      y: {file: requantize.npz, key: y_314}
  - name: requantize-quant-helper-channels-last-61
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1262988097, 1115808347, 1244988736, 1950458108, 2070580387, 1825177522, 1308797787, 1427012714, 1197113738, 1159175338, 1654809231, 1290354757, 1299592066, 1103571819, 2096366774, 1843220044, 1263442794, 1753262449, 1107526825, 1566453896, 1522515432, 1136237471, 1517424594, 2015958159, 1872647597, 1529675796, 1837760396, 2001096521, 1084476528, 1107070238, 1928474258, 1565056266, 1365849161, 1400337581, 1461443224, 1125634598, 1216667259, 1921647116, 1891040691, 1356102772, 1979665072, 1465942469, 1405296122, 1559834138, 1592683671, 1672998824, 1665085553, 1626309676, 2113834211, 2027645912, 1869034668, 1351795338, 1869825165, 1613098733, 1682721160, 1305217452, 1438310819, 1793603155, 1231447585, 1092758936, 1245771505], rshift: [2, 20, 15, 8, 4, 17, 11, 20, 11, 20, 20, 0, 1, 5, 11, 17, 20, 18, 16, 5, 14, 8, 20, 18, 2, 0, 20, 20, 21, 12, 15, 10, 11, 4, 16, 16, 1, 1, 16, 4, 12, 22, 0, 6, 0, 3, 20, 0, 17, 4, 8, 13, 18, 8, 17, 19, 18, 13, 11, 22, 8], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_315}
    expected:
      y: {file: requantize.npz, key: y_316}
  - name: requantize-gemmlowp-channels-last-61
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1262988097, 1115808347, 1244988736, 1950458108, 2070580387, 1825177522, 1308797787, 1427012714, 1197113738, 1159175338, 1654809231, 1290354757, 1299592066, 1103571819, 2096366774, 1843220044, 1263442794, 1753262449, 1107526825, 1566453896, 1522515432, 1136237471, 1517424594, 2015958159, 1872647597, 1529675796, 1837760396, 2001096521, 1084476528, 1107070238, 1928474258, 1565056266, 1365849161, 1400337581, 1461443224, 1125634598, 1216667259, 1921647116, 1891040691, 1356102772, 1979665072, 1465942469, 1405296122, 1559834138, 1592683671, 1672998824, 1665085553, 1626309676, 2113834211, 2027645912, 1869034668, 1351795338, 1869825165, 1613098733, 1682721160, 1305217452, 1438310819, 1793603155, 1231447585, 1092758936, 1245771505], rshift: [2, 20, 15, 8, 4, 17, 11, 20, 11, 20, 20, 0, 1, 5, 11, 17, 20, 18, 16, 5, 14, 8, 20, 18, 2, 0, 20, 20, 21, 12, 15, 10, 11, 4, 16, 16, 1, 1, 16, 4, 12, 22, 0, 6, 0, 3, 20, 0, 17, 4, 8, 13, 18, 8, 17, 19, 18, 13, 11, 22, 8], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_315}
    expected:
      y: {file: requantize.npz, key: y_317}
  - name: requantize-quant-helper-channels-last-62
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1977696633, 2010845343, 1075173567, 1272139337, 1461725669, 1136424434, 1152185078, 1556656789, 1141360966, 1715452732, 1488308355, 1244723250, 1858944072, 1165823382, 1188406307, 1703647020, 2081387605, 1574008379, 1965846345, 1198510276, 1790259572, 2106242358, 1187935287, 2135516115, 1736628875, 1118545797, 1140159809, 1327805516, 1730924574, 1394547840, 1580626636, 1356456011, 1105633002, 1522042033, 1364272168, 1846958279, 1662488666, 1585580835, 2093953388, 1413670104, 1665338819, 1461300070, 1101175661, 1127714440, 1780490286, 1090566566, 1162821447, 1610397797, 1896221117, 1382222021, 2016801930, 1488280563, 1876878017, 1290481322, 1534584480, 1450686107, 1386610033, 2079508549, 1456041948, 1897349016, 1279682461, 1209603384], rshift: [2, 15, 20, 2, 9, 13, 12, 13, 3, 1, 0, 15, 13, 20, 7, 10, 9, 23, 22, 18, 12, 18, 13, 2, 21, 22, 16, 21, 4, 4, 21, 22, 23, 12, 8, 2, 17, 4, 3, 22, 5, 0, 14, 17, 2, 13, 8, 4, 2, 3, 2, 19, 23, 23, 3, 10, 0, 6, 11, 17, 2, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_321}
    expected:
      y: {file: requantize.npz, key: y_322}
  - name: requantize-gemmlowp-channels-last-62
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1977696633, 2010845343, 1075173567, 1272139337, 1461725669, 1136424434, 1152185078, 1556656789, 1141360966, 1715452732, 1488308355, 1244723250, 1858944072, 1165823382, 1188406307, 1703647020, 2081387605, 1574008379, 1965846345, 1198510276, 1790259572, 2106242358, 1187935287, 2135516115, 1736628875, 1118545797, 1140159809, 1327805516, 1730924574, 1394547840, 1580626636, 1356456011, 1105633002, 1522042033, 1364272168, 1846958279, 1662488666, 1585580835, 2093953388, 1413670104, 1665338819, 1461300070, 1101175661, 1127714440, 1780490286, 1090566566, 1162821447, 1610397797, 1896221117, 1382222021, 2016801930, 1488280563, 1876878017, 1290481322, 1534584480, 1450686107, 1386610033, 2079508549, 1456041948, 1897349016, 1279682461, 1209603384], rshift: [2, 15, 20, 2, 9, 13, 12, 13, 3, 1, 0, 15, 13, 20, 7, 10, 9, 23, 22, 18, 12, 18, 13, 2, 21, 22, 16, 21, 4, 4, 21, 22, 23, 12, 8, 2, 17, 4, 3, 22, 5, 0, 14, 17, 2, 13, 8, 4, 2, 3, 2, 19, 23, 23, 3, 10, 0, 6, 11, 17, 2, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_321}
    expected:
      y: {file: requantize.npz, key: y_323}
  - name: requantize-quant-helper-row-length-63
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1519455047, 2079918372, 1247848869], rshift: [20, 8, 4], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_324}
    expected:
      y: {file: requantize.npz, key: y_325}
  - name: requantize-quant-helper-channels-last-63
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1360249704, 1473677998, 1354610183, 1776308107, 1965857563, 1095312384, 2005071897, 1711183556, 1359263145, 1231731164, 1783187929, 1128244589, 1653920873, 1278816294, 1616882138, 1402645980, 1192029116, 1305445475, 1107284891, 2021210849, 1624844124, 1755571773, 1689141326, 1257481908, 1120356800, 1689262034, 1737440052, 1124524271, 1714849332, 1786514610, 1763670950, 1089673897, 1772386830, 1525374551, 1937700991, 1382677453, 1460421990, 1609406896, 1581384343, 1591062898, 1429952619, 1757652284, 1885540245, 1285681515, 1397785981, 1276736405, 1313655240, 2132437008, 2100936817, 1502653960, 2010785080, 1454088778, 1530429984, 1238804680, 1346499448, 1348434295, 1710609472, 1806935275, 1677594658, 1252400004, 1750587415, 1620696874, 2111153702], rshift: [12, 19, 16, 5, 11, 1, 17, 5, 2, 22, 15, 3, 7, 13, 23, 6, 12, 13, 6, 12, 17, 12, 8, 17, 2, 2, 12, 20, 17, 19, 8, 6, 12, 9, 18, 6, 2, 12, 5, 5, 8, 4, 9, 21, 21, 1, 14, 11, 23, 12, 17, 9, 0, 10, 12, 9, 3, 12, 11, 23, 9, 15, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_327}
    expected:
      y: {file: requantize.npz, key: y_328}
  - name: requantize-gemmlowp-channels-last-63
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1360249704, 1473677998, 1354610183, 1776308107, 1965857563, 1095312384, 2005071897, 1711183556, 1359263145, 1231731164, 1783187929, 1128244589, 1653920873, 1278816294, 1616882138, 1402645980, 1192029116, 1305445475, 1107284891, 2021210849, 1624844124, 1755571773, 1689141326, 1257481908, 1120356800, 1689262034, 1737440052, 1124524271, 1714849332, 1786514610, 1763670950, 1089673897, 1772386830, 1525374551, 1937700991, 1382677453, 1460421990, 1609406896, 1581384343, 1591062898, 1429952619, 1757652284, 1885540245, 1285681515, 1397785981, 1276736405, 1313655240, 2132437008, 2100936817, 1502653960, 2010785080, 1454088778, 1530429984, 1238804680, 1346499448, 1348434295, 1710609472, 1806935275, 1677594658, 1252400004, 1750587415, 1620696874, 2111153702], rshift: [12, 19, 16, 5, 11, 1, 17, 5, 2, 22, 15, 3, 7, 13, 23, 6, 12, 13, 6, 12, 17, 12, 8, 17, 2, 2, 12, 20, 17, 19, 8, 6, 12, 9, 18, 6, 2, 12, 5, 5, 8, 4, 9, 21, 21, 1, 14, 11, 23, 12, 17, 9, 0, 10, 12, 9, 3, 12, 11, 23, 9, 15, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_327}
    expected:
      y: {file: requantize.npz, key: y_329}
  - name: requantize-quant-helper-channels-last-64
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1714487613, 1675914631, 1084593397, 1126909065, 1310273557, 1493322537, 1134103948, 1085013749, 1114832957, 1552695081, 1759881744, 2145408552, 1857345349, 1532969350, 1446343553, 1925221988, 1357938097, 1446956586, 1660930800, 1552552866, 1680555638, 1675652692, 1812369392, 1342203653, 1875927116, 1781133427, 1098287437, 2018232416, 1821090838, 1708257624, 1189054610, 1541528630, 1551512000, 1729351294, 1091202938, 1684838780, 1681013413, 1194865055, 1904263172, 1763740042, 1489388529, 1572149370, 1719351856, 1357701085, 1329749813, 1808994224, 2059363820, 1624771408, 1302990526, 1341097282, 2019955044, 1231701371, 2059788783, 1249142412, 2029845923, 1847585113, 2056702241, 1450162272, 1674098746, 1522496289, 1976703347, 1971091797, 1469019443, 2071839310], rshift: [23, 10, 17, 9, 16, 17, 1, 22, 1, 19, 3, 2, 6, 6, 11, 22, 13, 10, 0, 9, 4, 21, 4, 6, 15, 23, 9, 16, 21, 20, 19, 1, 7, 9, 19, 12, 16, 7, 16, 9, 19, 16, 22, 6, 22, 12, 20, 3, 4, 12, 10, 21, 18, 19, 14, 5, 21, 10, 6, 14, 14, 23, 2, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_333}
    expected:
      y: {file: requantize.npz, key: y_334}
  - name: requantize-gemmlowp-channels-last-64
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1714487613, 1675914631, 1084593397, 1126909065, 1310273557, 1493322537, 1134103948, 1085013749, 1114832957, 1552695081, 1759881744, 2145408552, 1857345349, 1532969350, 1446343553, 1925221988, 1357938097, 1446956586, 1660930800, 1552552866, 1680555638, 1675652692, 1812369392, 1342203653, 1875927116, 1781133427, 1098287437, 2018232416, 1821090838, 1708257624, 1189054610, 1541528630, 1551512000, 1729351294, 1091202938, 1684838780, 1681013413, 1194865055, 1904263172, 1763740042, 1489388529, 1572149370, 1719351856, 1357701085, 1329749813, 1808994224, 2059363820, 1624771408, 1302990526, 1341097282, 2019955044, 1231701371, 2059788783, 1249142412, 2029845923, 1847585113, 2056702241, 1450162272, 1674098746, 1522496289, 1976703347, 1971091797, 1469019443, 2071839310], rshift: [23, 10, 17, 9, 16, 17, 1, 22, 1, 19, 3, 2, 6, 6, 11, 22, 13, 10, 0, 9, 4, 21, 4, 6, 15, 23, 9, 16, 21, 20, 19, 1, 7, 9, 19, 12, 16, 7, 16, 9, 19, 16, 22, 6, 22, 12, 20, 3, 4, 12, 10, 21, 18, 19, 14, 5, 21, 10, 6, 14, 14, 23, 2, 7], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_333}
    expected:
      y: {file: requantize.npz, key: y_335}
  - name: requantize-quant-helper-channels-last-65
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1102913813, 1213730884, 1366419151, 1641424835, 2084863053, 1552447672, 2028859979, 1157964708, 1256378861, 1470365330, 1705553262, 1333469762, 1513733079, 1535898203, 1884458226, 1918501126, 1562572614, 2058455049, 1404794323, 1375628190, 2070884738, 2021961229, 1683533861, 1714885873, 1602570908, 2127355936, 1567407174, 2032068113, 1424621050, 1782138721, 1382383970, 1551257077, 1585238353, 1712640362, 1271728357, 1906241613, 2030317513, 1866898071, 1595507304, 1858989472, 1479179090, 1576647692, 1771465639, 1837705198, 1673782341, 1663377813, 1950463313, 1817256670, 1139131835, 1472669746, 1470830765, 1875399744, 1887861885, 1831415820, 1244738818, 1247399336, 1209493859, 1622228429, 2018433743, 1940901777, 1630208103, 1829432820, 1507798598, 2088465957, 1258132199], rshift: [15, 9, 14, 11, 23, 0, 11, 2, 5, 14, 20, 14, 18, 8, 11, 13, 17, 19, 16, 13, 1, 6, 20, 10, 15, 20, 21, 10, 7, 12, 2, 13, 7, 7, 11, 9, 6, 1, 10, 5, 23, 23, 13, 12, 3, 20, 15, 5, 1, 4, 16, 13, 6, 21, 6, 17, 21, 12, 12, 22, 23, 19, 4, 2, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_339}
    expected:
      y: {file: requantize.npz, key: y_340}
  - name: requantize-gemmlowp-channels-last-65
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1102913813, 1213730884, 1366419151, 1641424835, 2084863053, 1552447672, 2028859979, 1157964708, 1256378861, 1470365330, 1705553262, 1333469762, 1513733079, 1535898203, 1884458226, 1918501126, 1562572614, 2058455049, 1404794323, 1375628190, 2070884738, 2021961229, 1683533861, 1714885873, 1602570908, 2127355936, 1567407174, 2032068113, 1424621050, 1782138721, 1382383970, 1551257077, 1585238353, 1712640362, 1271728357, 1906241613, 2030317513, 1866898071, 1595507304, 1858989472, 1479179090, 1576647692, 1771465639, 1837705198, 1673782341, 1663377813, 1950463313, 1817256670, 1139131835, 1472669746, 1470830765, 1875399744, 1887861885, 1831415820, 1244738818, 1247399336, 1209493859, 1622228429, 2018433743, 1940901777, 1630208103, 1829432820, 1507798598, 2088465957, 1258132199], rshift: [15, 9, 14, 11, 23, 0, 11, 2, 5, 14, 20, 14, 18, 8, 11, 13, 17, 19, 16, 13, 1, 6, 20, 10, 15, 20, 21, 10, 7, 12, 2, 13, 7, 7, 11, 9, 6, 1, 10, 5, 23, 23, 13, 12, 3, 20, 15, 5, 1, 4, 16, 13, 6, 21, 6, 17, 21, 12, 12, 22, 23, 19, 4, 2, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_339}
    expected:
      y: {file: requantize.npz, key: y_341}
  - name: requantize-quant-helper-channels-last-66
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1205327855, 1183231594, 1581584269, 1333651249, 1538966503, 2086657290, 1260877822, 1573460146, 1476153369, 1374262297, 1116689209, 1287250955, 2125409524, 2071995278, 1757604502, 1096310357, 2074708242, 1956059750, 1732373590, 1425199752, 1123412193, 1956487136, 1657309998, 1909886343, 1764270857, 1874801500, 1830778970, 1099371609, 1151645990, 1949579328, 2093981553, 1277117132, 1965977948, 1562881078, 2068546992, 1746011566, 2062076471, 2025022199, 1178007485, 1924809705, 1163320926, 2132034564, 2064091280, 2019757366, 1662344436, 1753137898, 1308019838, 1399060697, 1370859370, 1320484610, 2145511346, 1302095038, 1470173543, 2137521510, 1200363171, 1290789238, 1558550411, 1255667188, 1778360595, 1769528135, 1452601128, 1361494817, 1600040342, 1777026791, 1790129291, 2021567371], rshift: [9, 14, 2, 8, 12, 9, 19, 4, 11, 7, 6, 11, 6, 19, 3, 14, 1, 20, 12, 12, 15, 17, 11, 19, 23, 22, 11, 1, 8, 8, 5, 1, 6, 5, 20, 6, 6, 17, 18, 4, 3, 16, 14, 0, 19, 3, 0, 20, 14, 11, 7, 9, 21, 18, 6, 12, 19, 0, 18, 23, 22, 11, 5, 11, 12, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_345}
    expected:
      y: {file: requantize.npz, key: y_346}
  - name: requantize-gemmlowp-channels-last-66
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1205327855, 1183231594, 1581584269, 1333651249, 1538966503, 2086657290, 1260877822, 1573460146, 1476153369, 1374262297, 1116689209, 1287250955, 2125409524, 2071995278, 1757604502, 1096310357, 2074708242, 1956059750, 1732373590, 1425199752, 1123412193, 1956487136, 1657309998, 1909886343, 1764270857, 1874801500, 1830778970, 1099371609, 1151645990, 1949579328, 2093981553, 1277117132, 1965977948, 1562881078, 2068546992, 1746011566, 2062076471, 2025022199, 1178007485, 1924809705, 1163320926, 2132034564, 2064091280, 2019757366, 1662344436, 1753137898, 1308019838, 1399060697, 1370859370, 1320484610, 2145511346, 1302095038, 1470173543, 2137521510, 1200363171, 1290789238, 1558550411, 1255667188, 1778360595, 1769528135, 1452601128, 1361494817, 1600040342, 1777026791, 1790129291, 2021567371], rshift: [9, 14, 2, 8, 12, 9, 19, 4, 11, 7, 6, 11, 6, 19, 3, 14, 1, 20, 12, 12, 15, 17, 11, 19, 23, 22, 11, 1, 8, 8, 5, 1, 6, 5, 20, 6, 6, 17, 18, 4, 3, 16, 14, 0, 19, 3, 0, 20, 14, 11, 7, 9, 21, 18, 6, 12, 19, 0, 18, 23, 22, 11, 5, 11, 12, 12], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_345}
    expected:
      y: {file: requantize.npz, key: y_347}
  - name: requantize-quant-helper-channels-last-67
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1251727337, 1689764692, 1696326283, 1143245838, 1555530369, 2103102269, 2031385474, 2043732951, 2080660816, 1970174364, 1837683067, 1392589252, 1629599627, 1481426840, 1929781238, 1801625762, 1973514294, 1328069461, 2092061218, 1630929424, 1744922494, 1642948032, 1233843014, 1592041251, 1234755264, 2043264659, 2036460743, 1919160956, 1300898172, 1957833633, 1801592500, 1263747602, 1211304895, 1807184278, 1417073534, 1102618030, 1929942487, 1847916405, 1947128928, 1119626068, 1307377068, 1638451010, 1655871284, 2106129067, 1515266896, 1171186915, 1696202399, 1985526824, 1784879402, 1963896389, 1395287575, 2028529899, 1528815084, 1591397912, 1313891767, 1591411494, 1347901382, 1839146678, 1704081365, 1323884745, 1198182095, 1233793552, 1605161980, 1163186465, 1606248697, 1974932040, 1326875002], rshift: [15, 2, 8, 9, 11, 12, 9, 22, 22, 21, 0, 6, 10, 9, 11, 8, 22, 15, 19, 16, 17, 13, 10, 23, 4, 5, 0, 8, 4, 17, 12, 20, 23, 10, 20, 6, 7, 12, 10, 14, 19, 8, 14, 0, 2, 2, 22, 0, 9, 15, 9, 18, 15, 23, 23, 20, 15, 16, 7, 19, 8, 11, 22, 22, 8, 12, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_351}
    expected:
      y: {file: requantize.npz, key: y_352}
  - name: requantize-gemmlowp-channels-last-67
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1251727337, 1689764692, 1696326283, 1143245838, 1555530369, 2103102269, 2031385474, 2043732951, 2080660816, 1970174364, 1837683067, 1392589252, 1629599627, 1481426840, 1929781238, 1801625762, 1973514294, 1328069461, 2092061218, 1630929424, 1744922494, 1642948032, 1233843014, 1592041251, 1234755264, 2043264659, 2036460743, 1919160956, 1300898172, 1957833633, 1801592500, 1263747602, 1211304895, 1807184278, 1417073534, 1102618030, 1929942487, 1847916405, 1947128928, 1119626068, 1307377068, 1638451010, 1655871284, 2106129067, 1515266896, 1171186915, 1696202399, 1985526824, 1784879402, 1963896389, 1395287575, 2028529899, 1528815084, 1591397912, 1313891767, 1591411494, 1347901382, 1839146678, 1704081365, 1323884745, 1198182095, 1233793552, 1605161980, 1163186465, 1606248697, 1974932040, 1326875002], rshift: [15, 2, 8, 9, 11, 12, 9, 22, 22, 21, 0, 6, 10, 9, 11, 8, 22, 15, 19, 16, 17, 13, 10, 23, 4, 5, 0, 8, 4, 17, 12, 20, 23, 10, 20, 6, 7, 12, 10, 14, 19, 8, 14, 0, 2, 2, 22, 0, 9, 15, 9, 18, 15, 23, 23, 20, 15, 16, 7, 19, 8, 11, 22, 22, 8, 12, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_351}
    expected:
      y: {file: requantize.npz, key: y_353}
  - name: requantize-gemmlowp-row-length-68
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1980248995, 1722742649, 1758732835], rshift: [5, 20, 2], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_354}
    expected:
      y: {file: requantize.npz, key: y_356}
  - name: requantize-quant-helper-channels-last-68
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2031819227, 1781986019, 2024560515, 1300059224, 1587580919, 1803686315, 1412140321, 1943161997, 2104846060, 1924531615, 1455306884, 1387737723, 1228474691, 1258190958, 1797792115, 1666819975, 1113274330, 1785173148, 1360127221, 1393089529, 1575846038, 1844449330, 1619481617, 1201357040, 1408398058, 1213525057, 2086554386, 2000713555, 1359593689, 1663877012, 1866508418, 1613692561, 1787539655, 1306485280, 1994320242, 2035201345, 1387985343, 1864256235, 1952819517, 1931364201, 1843245558, 1734122068, 1867369109, 1693276521, 2031222521, 2072432653, 1328414118, 1096779010, 1449834078, 1438449561, 1819224366, 1395283677, 1756959242, 1761253525, 1521143276, 1945323631, 1232079634, 2133627771, 2022961631, 2129814436, 1187604709, 1196091062, 1350636242, 1431448924, 1478174217, 1111035560, 1240589365, 1302065889], rshift: [8, 12, 3, 4, 14, 23, 14, 1, 6, 6, 23, 19, 20, 18, 14, 2, 16, 15, 16, 3, 0, 3, 9, 20, 6, 7, 16, 22, 0, 13, 19, 2, 23, 2, 14, 14, 9, 20, 4, 5, 22, 12, 5, 21, 10, 6, 17, 16, 13, 8, 4, 10, 23, 21, 4, 19, 8, 17, 4, 16, 0, 17, 12, 7, 10, 14, 7, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_357}
    expected:
      y: {file: requantize.npz, key: y_358}
  - name: requantize-gemmlowp-channels-last-68
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [2031819227, 1781986019, 2024560515, 1300059224, 1587580919, 1803686315, 1412140321, 1943161997, 2104846060, 1924531615, 1455306884, 1387737723, 1228474691, 1258190958, 1797792115, 1666819975, 1113274330, 1785173148, 1360127221, 1393089529, 1575846038, 1844449330, 1619481617, 1201357040, 1408398058, 1213525057, 2086554386, 2000713555, 1359593689, 1663877012, 1866508418, 1613692561, 1787539655, 1306485280, 1994320242, 2035201345, 1387985343, 1864256235, 1952819517, 1931364201, 1843245558, 1734122068, 1867369109, 1693276521, 2031222521, 2072432653, 1328414118, 1096779010, 1449834078, 1438449561, 1819224366, 1395283677, 1756959242, 1761253525, 1521143276, 1945323631, 1232079634, 2133627771, 2022961631, 2129814436, 1187604709, 1196091062, 1350636242, 1431448924, 1478174217, 1111035560, 1240589365, 1302065889], rshift: [8, 12, 3, 4, 14, 23, 14, 1, 6, 6, 23, 19, 20, 18, 14, 2, 16, 15, 16, 3, 0, 3, 9, 20, 6, 7, 16, 22, 0, 13, 19, 2, 23, 2, 14, 14, 9, 20, 4, 5, 22, 12, 5, 21, 10, 6, 17, 16, 13, 8, 4, 10, 23, 21, 4, 19, 8, 17, 4, 16, 0, 17, 12, 7, 10, 14, 7, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_357}
    expected:
      y: {file: requantize.npz, key: y_359}
  - name: requantize-quant-helper-channels-last-69
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1854184327, 2052310389, 1496875519, 1879093555, 1659078725, 1387543521, 1884766476, 1537921953, 1371001893, 1105427374, 1786830661, 1981257861, 1377475515, 1301931124, 1968730033, 1296760208, 1847339547, 1811832234, 1488345706, 1626708118, 1776548011, 1085036554, 1959386356, 2040004341, 2026697706, 1784339613, 2103289410, 1554746752, 1835351914, 1197070225, 1778701108, 1400155746, 1560013773, 1620100827, 1167565111, 1939696004, 1210915141, 1253797649, 1754908428, 1996204363, 1824501286, 1392854441, 1821364810, 1420514692, 1689990500, 2098415884, 1389521980, 1686553154, 1613013271, 1263534832, 1473603337, 1493281566, 1801586626, 1323367340, 1943779857, 1495807954, 1809809509, 1133736466, 1977391476, 1114498398, 1237942654, 1499806984, 1412413682, 1106303461, 1630091412, 1882191709, 1858467206, 1374048845, 1796246736], rshift: [19, 3, 3, 1, 15, 13, 18, 14, 8, 17, 18, 19, 13, 2, 6, 10, 12, 6, 4, 17, 2, 9, 17, 17, 23, 1, 20, 5, 3, 7, 22, 21, 16, 4, 18, 15, 8, 12, 23, 10, 19, 8, 16, 18, 5, 0, 1, 16, 0, 7, 17, 4, 9, 13, 3, 11, 10, 14, 0, 16, 5, 2, 18, 17, 17, 18, 19, 7, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_363}
    expected:
      y: {file: requantize.npz, key: y_364}
  - name: requantize-gemmlowp-channels-last-69
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1854184327, 2052310389, 1496875519, 1879093555, 1659078725, 1387543521, 1884766476, 1537921953, 1371001893, 1105427374, 1786830661, 1981257861, 1377475515, 1301931124, 1968730033, 1296760208, 1847339547, 1811832234, 1488345706, 1626708118, 1776548011, 1085036554, 1959386356, 2040004341, 2026697706, 1784339613, 2103289410, 1554746752, 1835351914, 1197070225, 1778701108, 1400155746, 1560013773, 1620100827, 1167565111, 1939696004, 1210915141, 1253797649, 1754908428, 1996204363, 1824501286, 1392854441, 1821364810, 1420514692, 1689990500, 2098415884, 1389521980, 1686553154, 1613013271, 1263534832, 1473603337, 1493281566, 1801586626, 1323367340, 1943779857, 1495807954, 1809809509, 1133736466, 1977391476, 1114498398, 1237942654, 1499806984, 1412413682, 1106303461, 1630091412, 1882191709, 1858467206, 1374048845, 1796246736], rshift: [19, 3, 3, 1, 15, 13, 18, 14, 8, 17, 18, 19, 13, 2, 6, 10, 12, 6, 4, 17, 2, 9, 17, 17, 23, 1, 20, 5, 3, 7, 22, 21, 16, 4, 18, 15, 8, 12, 23, 10, 19, 8, 16, 18, 5, 0, 1, 16, 0, 7, 17, 4, 9, 13, 3, 11, 10, 14, 0, 16, 5, 2, 18, 17, 17, 18, 19, 7, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_363}
    expected:
      y: {file: requantize.npz, key: y_365}
  - name: requantize-quant-helper-row-length-70
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1697669505, 2103179835, 1330892374], rshift: [4, 22, 13], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_366}
    expected:
      y: {file: requantize.npz, key: y_367}
  - name: requantize-quant-helper-channels-last-70
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1956338683, 1483538838, 1350137883, 2033000638, 1810798186, 1155079747, 1680769417, 1802480768, 2028238837, 1553925627, 1593528563, 1183015830, 1525206412, 2001598256, 1996821276, 1331444199, 1734992316, 1615428501, 1811559623, 1366841158, 1732386034, 1926238257, 2122062080, 2033883023, 2137783259, 1631795796, 2030176226, 1693680987, 1933403273, 1103595836, 1652403183, 1546024248, 1675900565, 1260712699, 1106749172, 1240961409, 2114504596, 1547996095, 1614591092, 1458027442, 2143778253, 1214551378, 1488903861, 1525790178, 1247932554, 1800007235, 1297334217, 1883220860, 2092695401, 1820298880, 1373960792, 1218785305, 1882297140, 1643843231, 1579162991, 1830050464, 1620009298, 1136398820, 1873846898, 1512165113, 1946452248, 1228071320, 1974712610, 1204808694, 1458895434, 1903800471, 1933139166, 1380331156, 1453400841, 1092199470], rshift: [18, 22, 14, 9, 21, 6, 4, 21, 16, 6, 4, 14, 4, 3, 10, 1, 1, 22, 8, 5, 4, 18, 21, 22, 5, 17, 22, 10, 10, 18, 17, 6, 21, 14, 11, 10, 4, 11, 23, 10, 15, 3, 7, 0, 9, 7, 19, 3, 13, 8, 13, 2, 12, 15, 1, 9, 5, 18, 0, 8, 22, 6, 15, 19, 22, 14, 21, 7, 6, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_369}
    expected:
      y: {file: requantize.npz, key: y_370}
  - name: requantize-gemmlowp-channels-last-70
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1956338683, 1483538838, 1350137883, 2033000638, 1810798186, 1155079747, 1680769417, 1802480768, 2028238837, 1553925627, 1593528563, 1183015830, 1525206412, 2001598256, 1996821276, 1331444199, 1734992316, 1615428501, 1811559623, 1366841158, 1732386034, 1926238257, 2122062080, 2033883023, 2137783259, 1631795796, 2030176226, 1693680987, 1933403273, 1103595836, 1652403183, 1546024248, 1675900565, 1260712699, 1106749172, 1240961409, 2114504596, 1547996095, 1614591092, 1458027442, 2143778253, 1214551378, 1488903861, 1525790178, 1247932554, 1800007235, 1297334217, 1883220860, 2092695401, 1820298880, 1373960792, 1218785305, 1882297140, 1643843231, 1579162991, 1830050464, 1620009298, 1136398820, 1873846898, 1512165113, 1946452248, 1228071320, 1974712610, 1204808694, 1458895434, 1903800471, 1933139166, 1380331156, 1453400841, 1092199470], rshift: [18, 22, 14, 9, 21, 6, 4, 21, 16, 6, 4, 14, 4, 3, 10, 1, 1, 22, 8, 5, 4, 18, 21, 22, 5, 17, 22, 10, 10, 18, 17, 6, 21, 14, 11, 10, 4, 11, 23, 10, 15, 3, 7, 0, 9, 7, 19, 3, 13, 8, 13, 2, 12, 15, 1, 9, 5, 18, 0, 8, 22, 6, 15, 19, 22, 14, 21, 7, 6, 20], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_369}
    expected:
      y: {file: requantize.npz, key: y_371}
  - name: requantize-quant-helper-middle-axis
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1633861243, 1561328424, 1387313936, 1932400319, 1710048197], rshift: [3, 9, 12, 20, 23], axis: 2}
    inputs:
      x: {file: requantize.npz, key: x_375}
    expected:
      y: {file: requantize.npz, key: y_376}
  - name: requantize-gemmlowp-middle-axis
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1633861243, 1561328424, 1387313936, 1932400319, 1710048197], rshift: [3, 9, 12, 20, 23], axis: 2}
    inputs:
      x: {file: requantize.npz, key: x_375}
    expected:
      y: {file: requantize.npz, key: y_377}
  - name: requantize-quant-helper-fully-connected
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1771024066, 1473449325, 1760014792, 1101904056, 1130860333, 1480339711, 1352195127, 1916706628, 1868498156, 1582720730, 1227559100, 1366129254, 1413645452, 1642644857, 1333192079, 1159201255, 1542305853, 1976885237, 1780300364, 1329036563, 1413600292, 1596356019, 1393133267, 1851000137, 1621308517, 1577798039, 1174374600, 1590049884, 1086783060, 2145137397, 1074080340, 1625281212, 1337259418, 1804996664, 2028773634, 1992365081, 1234109350, 1931273243, 1210438191, 1851176791, 1675681373, 1329469606, 1887389735, 1543058679, 2099600679, 1266007636, 2052981997, 1336791096, 1502220630, 1467117239, 1191439395, 1248156620, 2064282170, 1504650399, 1194516298, 1857410016, 2022767364, 1196892071, 1144921479, 1413134982, 1898244421, 1426740912, 1917496928, 1366310863, 1891236747, 1165483043, 1983163229, 1513655266, 1940910396, 2002549438, 1294648970, 1335556296, 1668664960, 2099996058, 2069765963, 1151756466, 1987938416, 1749923661, 2098665556, 1874979362, 1883985576, 1383155318, 1624774110, 1156804342, 2143243748, 1454981957, 1343911590, 1114963770, 1771588944, 1644181910, 1967027930, 1992136767, 1905624742, 1961661911, 1094247531, 1213063392, 1599728490, 1935266332, 1874178696, 1594970364, 1762107824, 1530317054, 1313533269, 1868250834, 1816998871, 1182159074, 1294166401, 1935289356, 1079194076, 1594030920, 1363999031, 1100963400, 2047593440, 1671242997, 1462442385, 1075725877, 2022620552, 1670944701, 1891519180, 1169531764, 1891387156, 1941988692, 1663831730, 1136862670, 1216395279, 1330934174, 1405285846, 1082041554, 1106208578, 1620811372, 1809710720], rshift: [12, 6, 10, 5, 7, 11, 10, 10, 10, 8, 11, 11, 6, 7, 9, 8, 9, 6, 6, 11, 6, 11, 7, 6, 11, 6, 10, 9, 11, 7, 7, 10, 11, 12, 11, 6, 7, 7, 5, 10, 9, 11, 12, 9, 11, 9, 8, 7, 11, 6, 11, 9, 6, 10, 6, 11, 11, 5, 10, 8, 12, 6, 8, 5, 8, 6, 9, 11, 9, 12, 10, 7, 7, 8, 10, 9, 11, 11, 11, 7, 7, 9, 7, 9, 10, 7, 11, 11, 10, 10, 9, 11, 6, 7, 11, 9, 6, 6, 9, 9, 12, 11, 5, 6, 9, 10, 6, 7, 6, 9, 8, 6, 7, 9, 8, 11, 7, 8, 11, 11, 9, 12, 8, 8, 7, 5, 8, 8, 11, 6, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_386}
    expected:
      y: {file: requantize.npz, key: y_387}
  - name: requantize-gemmlowp-fully-connected
    op: requantize
    semantics: gemmlowp
    params: {mode: qdm, multiplier: [1771024066, 1473449325, 1760014792, 1101904056, 1130860333, 1480339711, 1352195127, 1916706628, 1868498156, 1582720730, 1227559100, 1366129254, 1413645452, 1642644857, 1333192079, 1159201255, 1542305853, 1976885237, 1780300364, 1329036563, 1413600292, 1596356019, 1393133267, 1851000137, 1621308517, 1577798039, 1174374600, 1590049884, 1086783060, 2145137397, 1074080340, 1625281212, 1337259418, 1804996664, 2028773634, 1992365081, 1234109350, 1931273243, 1210438191, 1851176791, 1675681373, 1329469606, 1887389735, 1543058679, 2099600679, 1266007636, 2052981997, 1336791096, 1502220630, 1467117239, 1191439395, 1248156620, 2064282170, 1504650399, 1194516298, 1857410016, 2022767364, 1196892071, 1144921479, 1413134982, 1898244421, 1426740912, 1917496928, 1366310863, 1891236747, 1165483043, 1983163229, 1513655266, 1940910396, 2002549438, 1294648970, 1335556296, 1668664960, 2099996058, 2069765963, 1151756466, 1987938416, 1749923661, 2098665556, 1874979362, 1883985576, 1383155318, 1624774110, 1156804342, 2143243748, 1454981957, 1343911590, 1114963770, 1771588944, 1644181910, 1967027930, 1992136767, 1905624742, 1961661911, 1094247531, 1213063392, 1599728490, 1935266332, 1874178696, 1594970364, 1762107824, 1530317054, 1313533269, 1868250834, 1816998871, 1182159074, 1294166401, 1935289356, 1079194076, 1594030920, 1363999031, 1100963400, 2047593440, 1671242997, 1462442385, 1075725877, 2022620552, 1670944701, 1891519180, 1169531764, 1891387156, 1941988692, 1663831730, 1136862670, 1216395279, 1330934174, 1405285846, 1082041554, 1106208578, 1620811372, 1809710720], rshift: [12, 6, 10, 5, 7, 11, 10, 10, 10, 8, 11, 11, 6, 7, 9, 8, 9, 6, 6, 11, 6, 11, 7, 6, 11, 6, 10, 9, 11, 7, 7, 10, 11, 12, 11, 6, 7, 7, 5, 10, 9, 11, 12, 9, 11, 9, 8, 7, 11, 6, 11, 9, 6, 10, 6, 11, 11, 5, 10, 8, 12, 6, 8, 5, 8, 6, 9, 11, 9, 12, 10, 7, 7, 8, 10, 9, 11, 11, 11, 7, 7, 9, 7, 9, 10, 7, 11, 11, 10, 10, 9, 11, 6, 7, 11, 9, 6, 6, 9, 9, 12, 11, 5, 6, 9, 10, 6, 7, 6, 9, 8, 6, 7, 9, 8, 11, 7, 8, 11, 11, 9, 12, 8, 8, 7, 5, 8, 8, 11, 6, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_386}
    expected:
      y: {file: requantize.npz, key: y_387}
  - name: requantize-quant-helper-shift-fully-connected
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [211, 175, 209, 131, 134, 176, 161, 228, 222, 188, 146, 162, 168, 195, 158, 138, 183, 235, 212, 158, 168, 190, 166, 220, 193, 188, 139, 189, 129, 127, 128, 193, 159, 215, 241, 237, 147, 230, 144, 220, 199, 158, 224, 183, 250, 150, 244, 159, 179, 174, 142, 148, 246, 179, 142, 221, 241, 142, 136, 168, 226, 170, 228, 162, 225, 138, 236, 180, 231, 238, 154, 159, 198, 250, 246, 137, 236, 208, 250, 223, 224, 164, 193, 137, 127, 173, 160, 132, 211, 196, 234, 237, 227, 233, 130, 144, 190, 230, 223, 190, 210, 182, 156, 222, 216, 140, 154, 230, 128, 190, 162, 131, 244, 199, 174, 128, 241, 199, 225, 139, 225, 231, 198, 135, 145, 158, 167, 128, 131, 193, 215], rshift: [20, 14, 18, 13, 15, 19, 18, 18, 18, 16, 19, 19, 14, 15, 17, 16, 17, 14, 14, 19, 14, 19, 15, 14, 19, 14, 18, 17, 19, 14, 15, 18, 19, 20, 19, 14, 15, 15, 13, 18, 17, 19, 20, 17, 19, 17, 16, 15, 19, 14, 19, 17, 14, 18, 14, 19, 19, 13, 18, 16, 20, 14, 16, 13, 16, 14, 17, 19, 17, 20, 18, 15, 15, 16, 18, 17, 19, 19, 19, 15, 15, 17, 15, 17, 17, 15, 19, 19, 18, 18, 17, 19, 14, 15, 19, 17, 14, 14, 17, 17, 20, 19, 13, 14, 17, 18, 14, 15, 14, 17, 16, 14, 15, 17, 16, 19, 15, 16, 19, 19, 17, 20, 16, 16, 15, 13, 16, 16, 19, 14, 19], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_386}
    expected:
      y: {file: requantize.npz, key: y_388}
  - name: requantize-quant-helper-f32-fully-connected
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [1771024066, 1473449325, 1760014792, 1101904056, 1130860333, 1480339711, 1352195127, 1916706628, 1868498156, 1582720730, 1227559100, 1366129254, 1413645452, 1642644857, 1333192079, 1159201255, 1542305853, 1976885237, 1780300364, 1329036563, 1413600292, 1596356019, 1393133267, 1851000137, 1621308517, 1577798039, 1174374600, 1590049884, 1086783060, 2145137397, 1074080340, 1625281212, 1337259418, 1804996664, 2028773634, 1992365081, 1234109350, 1931273243, 1210438191, 1851176791, 1675681373, 1329469606, 1887389735, 1543058679, 2099600679, 1266007636, 2052981997, 1336791096, 1502220630, 1467117239, 1191439395, 1248156620, 2064282170, 1504650399, 1194516298, 1857410016, 2022767364, 1196892071, 1144921479, 1413134982, 1898244421, 1426740912, 1917496928, 1366310863, 1891236747, 1165483043, 1983163229, 1513655266, 1940910396, 2002549438, 1294648970, 1335556296, 1668664960, 2099996058, 2069765963, 1151756466, 1987938416, 1749923661, 2098665556, 1874979362, 1883985576, 1383155318, 1624774110, 1156804342, 2143243748, 1454981957, 1343911590, 1114963770, 1771588944, 1644181910, 1967027930, 1992136767, 1905624742, 1961661911, 1094247531, 1213063392, 1599728490, 1935266332, 1874178696, 1594970364, 1762107824, 1530317054, 1313533269, 1868250834, 1816998871, 1182159074, 1294166401, 1935289356, 1079194076, 1594030920, 1363999031, 1100963400, 2047593440, 1671242997, 1462442385, 1075725877, 2022620552, 1670944701, 1891519180, 1169531764, 1891387156, 1941988692, 1663831730, 1136862670, 1216395279, 1330934174, 1405285846, 1082041554, 1106208578, 1620811372, 1809710720], rshift: [12, 6, 10, 5, 7, 11, 10, 10, 10, 8, 11, 11, 6, 7, 9, 8, 9, 6, 6, 11, 6, 11, 7, 6, 11, 6, 10, 9, 11, 7, 7, 10, 11, 12, 11, 6, 7, 7, 5, 10, 9, 11, 12, 9, 11, 9, 8, 7, 11, 6, 11, 9, 6, 10, 6, 11, 11, 5, 10, 8, 12, 6, 8, 5, 8, 6, 9, 11, 9, 12, 10, 7, 7, 8, 10, 9, 11, 11, 11, 7, 7, 9, 7, 9, 10, 7, 11, 11, 10, 10, 9, 11, 6, 7, 11, 9, 6, 6, 9, 9, 12, 11, 5, 6, 9, 10, 6, 7, 6, 9, 8, 6, 7, 9, 8, 11, 7, 8, 11, 11, 9, 12, 8, 8, 7, 5, 8, 8, 11, 6, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_389}
    expected:
      y: {file: requantize.npz, key: y_390}
  - name: requantize-quant-helper-shift-f32-fully-connected
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [105, 87, 104, 65, 67, 88, 80, 114, 111, 94, 73, 81, 84, 97, 79, 69, 91, 117, 106, 79, 84, 95, 83, 110, 96, 94, 69, 94, 64, 63, 64, 96, 79, 107, 120, 118, 73, 115, 72, 110, 99, 79, 112, 91, 125, 75, 122, 79, 89, 87, 71, 74, 123, 89, 71, 110, 120, 71, 68, 84, 113, 85, 114, 81, 112, 69, 118, 90, 115, 119, 77, 79, 99, 125, 123, 68, 118, 104, 125, 111, 112, 82, 96, 68, 63, 86, 80, 66, 105, 98, 117, 118, 113, 116, 65, 72, 95, 115, 111, 95, 105, 91, 78, 111, 108, 70, 77, 115, 64, 95, 81, 65, 122, 99, 87, 64, 120, 99, 112, 69, 112, 115, 99, 67, 72, 79, 83, 64, 65, 96, 107], rshift: [19, 13, 17, 12, 14, 18, 17, 17, 17, 15, 18, 18, 13, 14, 16, 15, 16, 13, 13, 18, 13, 18, 14, 13, 18, 13, 17, 16, 18, 13, 14, 17, 18, 19, 18, 13, 14, 14, 12, 17, 16, 18, 19, 16, 18, 16, 15, 14, 18, 13, 18, 16, 13, 17, 13, 18, 18, 12, 17, 15, 19, 13, 15, 12, 15, 13, 16, 18, 16, 19, 17, 14, 14, 15, 17, 16, 18, 18, 18, 14, 14, 16, 14, 16, 16, 14, 18, 18, 17, 17, 16, 18, 13, 14, 18, 16, 13, 13, 16, 16, 19, 18, 12, 13, 16, 17, 13, 14, 13, 16, 15, 13, 14, 16, 15, 18, 14, 15, 18, 18, 16, 19, 15, 15, 14, 12, 15, 15, 18, 13, 18], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_389}
    expected:
      y: {file: requantize.npz, key: y_391}
  - name: requantize-quant-helper-f32-boundaries
    op: requantize
    semantics: quant-helper
    params: {mode: qdm, multiplier: [2009561895, 1590159817, 1328818290, 1681117948, 1692485817], rshift: [5, 20, 23, 24, 25], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_392}
    expected:
      y: {file: requantize.npz, key: y_393}
  - name: requantize-quant-helper-shift-wide-multiplier
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [846824788, 2260275444, 3605370158, 1632310581, 1747766943, 445206571, 2603390470], rshift: [30, 28, 28, 30, 29, 28, 29], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_398}
    expected:
      y: {file: requantize.npz, key: y_399}
  - name: requantize-quant-helper-shift-channels-last-1
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [156], rshift: [24], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 1], data: [-8442382, 4355625, -7474465]}
    expected:
      y: {dtype: i8, shape: [3, 1], data: [-79, 41, -69]}
  - name: requantize-quant-helper-shift-channels-last-3
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [253, 90, 81], rshift: [17, 26, 15], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 3], data: [55691, -49585991, 5461, -10103, 24979408, 38228, 38598, 38401183, -23260]}
    expected:
      y: {dtype: i8, shape: [3, 3], data: [107, -66, 13, -20, 33, 94, 75, 52, -57]}
  - name: requantize-quant-helper-shift-channels-last-5
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [65, 245, 94, 164, 102], rshift: [9, 28, 2, 0, 16], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 5], data: [-131, 126548136, 5, -1, -18312, -200, -16982652, -4, -1, -63930, -108, -31226166, 3, 1, -77422]}
    expected:
      y: {dtype: i8, shape: [3, 5], data: [-17, 115, 118, -128, -29, -25, -16, -94, -128, -100, -14, -28, 71, 127, -120]}
  - name: requantize-quant-helper-shift-channels-last-7
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [102, 224, 231, 225, 126, 97, 85], rshift: [6, 18, 18, 19, 20, 8, 24], axis: 1}
    inputs:
      x: {dtype: i32, shape: [3, 7], data: [-10, 125806, 57308, -152625, 528451, -30, 10954535, 69, -62611, -69792, 271463, 570059, -2, -296069, 70, 80165, -120860, 273795, 886298, 63, 14902115]}
    expected:
      y: {dtype: i8, shape: [3, 7], data: [-16, 108, 50, -65, 64, -11, 56, 110, -54, -62, 116, 68, -1, -2, 112, 69, -107, 118, 107, 24, 76]}
  - name: requantize-quant-helper-shift-channels-last-9
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [215, 234, 163, 71, 143, 175, 177, 91, 169], rshift: [4, 24, 14, 22, 19, 10, 6, 2, 9], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_400}
    expected:
      y: {file: requantize.npz, key: y_401}
  - name: requantize-quant-helper-shift-row-length-10
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [96, 124, 179], rshift: [12, 25, 1], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_402}
    expected:
      y: {file: requantize.npz, key: y_403}
  - name: requantize-quant-helper-shift-channels-last-11
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [245, 85, 89, 152, 66, 187, 66, 170, 230, 190, 72], rshift: [6, 9, 28, 16, 4, 10, 25, 17, 26, 22, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_404}
    expected:
      y: {file: requantize.npz, key: y_405}
  - name: requantize-quant-helper-shift-channels-last-13
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [220, 170, 72, 143, 128, 152, 153, 180, 83, 74, 167, 242, 162], rshift: [14, 11, 15, 25, 27, 7, 7, 10, 25, 1, 11, 6, 14], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_408}
    expected:
      y: {file: requantize.npz, key: y_409}
  - name: requantize-quant-helper-shift-channels-last-15
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [161, 161, 207, 132, 199, 113, 244, 208, 219, 230, 228, 231, 150, 161, 227], rshift: [0, 1, 5, 18, 7, 15, 7, 27, 24, 6, 24, 5, 9, 10, 24], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_412}
    expected:
      y: {file: requantize.npz, key: y_413}
  - name: requantize-quant-helper-shift-channels-last-17
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [240, 141, 123, 75, 117, 110, 216, 214, 89, 186, 230, 79, 230, 165, 115, 95, 247], rshift: [5, 27, 13, 27, 22, 19, 1, 16, 19, 23, 27, 28, 6, 5, 14, 6, 3], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_416}
    expected:
      y: {file: requantize.npz, key: y_417}
  - name: requantize-quant-helper-shift-channels-last-19
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [219, 251, 193, 240, 121, 211, 198, 65, 159, 195, 210, 163, 155, 201, 80, 241, 108, 108, 235], rshift: [28, 28, 16, 18, 28, 2, 18, 19, 25, 23, 22, 4, 16, 25, 0, 16, 0, 23, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_420}
    expected:
      y: {file: requantize.npz, key: y_421}
  - name: requantize-quant-helper-shift-channels-last-21
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [123, 251, 188, 183, 157, 177, 181, 72, 224, 246, 68, 79, 74, 109, 197, 117, 170, 65, 177, 81, 190], rshift: [18, 6, 1, 25, 4, 14, 12, 8, 6, 0, 4, 20, 13, 22, 6, 6, 16, 15, 24, 21, 6], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_424}
    expected:
      y: {file: requantize.npz, key: y_425}
  - name: requantize-quant-helper-shift-channels-last-23
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [202, 195, 171, 251, 197, 172, 254, 174, 115, 230, 251, 209, 207, 145, 76, 89, 134, 162, 254, 246, 187, 233, 125], rshift: [7, 27, 2, 9, 2, 0, 5, 9, 19, 3, 27, 0, 28, 25, 6, 20, 15, 27, 21, 18, 17, 5, 23], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_428}
    expected:
      y: {file: requantize.npz, key: y_429}
  - name: requantize-quant-helper-shift-row-length-24
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [91, 180, 130], rshift: [24, 14, 1], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_430}
    expected:
      y: {file: requantize.npz, key: y_431}
  - name: requantize-quant-helper-shift-channels-last-25
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [234, 75, 244, 165, 212, 248, 147, 73, 200, 172, 143, 225, 201, 143, 194, 201, 96, 253, 199, 154, 118, 69, 100, 191, 80], rshift: [9, 25, 11, 12, 4, 14, 25, 21, 8, 24, 23, 9, 6, 3, 18, 27, 16, 11, 4, 16, 19, 23, 0, 13, 24], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_432}
    expected:
      y: {file: requantize.npz, key: y_433}
  - name: requantize-quant-helper-shift-channels-last-27
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [233, 88, 150, 159, 109, 115, 174, 80, 155, 136, 92, 129, 232, 254, 129, 243, 167, 153, 141, 151, 190, 239, 109, 115, 157, 109, 127], rshift: [7, 27, 14, 5, 14, 16, 4, 16, 9, 18, 11, 2, 27, 19, 4, 23, 14, 28, 6, 0, 1, 22, 26, 16, 17, 2, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_436}
    expected:
      y: {file: requantize.npz, key: y_437}
  - name: requantize-quant-helper-shift-channels-last-29
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [182, 100, 111, 106, 125, 150, 207, 106, 230, 237, 173, 176, 247, 128, 98, 172, 125, 193, 216, 67, 253, 146, 247, 113, 206, 194, 193, 244, 92], rshift: [25, 17, 27, 28, 2, 8, 18, 1, 2, 5, 16, 17, 19, 28, 7, 18, 20, 6, 25, 24, 8, 4, 27, 7, 3, 22, 14, 22, 16], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_440}
    expected:
      y: {file: requantize.npz, key: y_441}
  - name: requantize-quant-helper-shift-channels-last-31
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [191, 114, 81, 249, 67, 207, 107, 161, 70, 215, 64, 178, 140, 190, 126, 210, 111, 249, 171, 244, 232, 211, 118, 216, 183, 156, 127, 120, 88, 226, 121], rshift: [26, 12, 11, 5, 2, 0, 2, 0, 27, 24, 26, 26, 22, 27, 28, 25, 6, 7, 16, 22, 16, 11, 23, 17, 9, 24, 21, 23, 11, 21, 17], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_444}
    expected:
      y: {file: requantize.npz, key: y_445}
  - name: requantize-quant-helper-shift-channels-last-33
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [122, 99, 120, 69, 83, 149, 139, 233, 141, 231, 194, 205, 240, 101, 91, 98, 189, 134, 241, 111, 244, 72, 217, 182, 173, 119, 207, 135, 145, 127, 99, 96, 205], rshift: [2, 17, 13, 2, 1, 8, 27, 17, 28, 15, 15, 17, 8, 21, 28, 25, 5, 24, 25, 4, 27, 7, 0, 21, 7, 17, 28, 0, 6, 21, 21, 10, 11], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_448}
    expected:
      y: {file: requantize.npz, key: y_449}
  - name: requantize-quant-helper-shift-channels-last-35
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [118, 101, 113, 100, 107, 100, 184, 178, 239, 112, 231, 153, 211, 132, 104, 92, 93, 149, 207, 234, 88, 65, 177, 173, 184, 187, 225, 165, 203, 217, 168, 105, 94, 206, 156], rshift: [2, 0, 10, 26, 19, 4, 19, 23, 8, 17, 0, 24, 27, 26, 27, 27, 0, 28, 24, 2, 24, 0, 27, 21, 16, 14, 2, 13, 6, 2, 1, 19, 10, 13, 28], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_452}
    expected:
      y: {file: requantize.npz, key: y_453}
  - name: requantize-quant-helper-shift-channels-last-37
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [140, 66, 219, 235, 214, 205, 226, 250, 233, 101, 108, 125, 88, 147, 100, 188, 245, 113, 203, 117, 219, 156, 209, 193, 86, 222, 187, 124, 249, 74, 242, 70, 118, 120, 187, 165, 168], rshift: [11, 27, 0, 26, 26, 8, 3, 4, 27, 23, 4, 11, 14, 5, 0, 6, 17, 12, 13, 6, 9, 14, 8, 7, 27, 5, 20, 21, 13, 5, 13, 24, 9, 25, 20, 28, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_456}
    expected:
      y: {file: requantize.npz, key: y_457}
  - name: requantize-quant-helper-shift-row-length-38
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [86, 120, 101], rshift: [10, 7, 25], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_458}
    expected:
      y: {file: requantize.npz, key: y_459}
  - name: requantize-quant-helper-shift-channels-last-39
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [129, 251, 71, 81, 121, 148, 158, 217, 153, 191, 126, 233, 131, 238, 118, 129, 161, 123, 227, 174, 146, 240, 177, 227, 244, 157, 69, 215, 141, 92, 121, 162, 79, 208, 252, 86, 239, 149, 140], rshift: [2, 25, 21, 10, 11, 0, 0, 13, 13, 4, 28, 23, 9, 24, 18, 23, 12, 11, 8, 20, 14, 17, 1, 12, 16, 10, 9, 22, 22, 4, 14, 8, 0, 3, 10, 18, 26, 2, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_460}
    expected:
      y: {file: requantize.npz, key: y_461}
  - name: requantize-quant-helper-shift-channels-last-41
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [188, 165, 83, 148, 87, 110, 100, 134, 114, 158, 128, 204, 158, 148, 71, 88, 147, 166, 107, 223, 253, 151, 218, 73, 243, 232, 219, 131, 159, 250, 99, 121, 254, 208, 135, 145, 249, 112, 202, 163, 144], rshift: [9, 12, 25, 15, 14, 18, 8, 12, 16, 1, 9, 6, 3, 15, 9, 2, 11, 11, 28, 3, 28, 25, 7, 8, 7, 4, 13, 14, 5, 3, 5, 19, 0, 4, 21, 25, 11, 1, 27, 16, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_464}
    expected:
      y: {file: requantize.npz, key: y_465}
  - name: requantize-quant-helper-shift-channels-last-43
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [89, 107, 219, 104, 176, 76, 247, 221, 79, 118, 220, 140, 83, 192, 147, 243, 70, 131, 158, 128, 89, 249, 175, 162, 156, 70, 146, 128, 95, 70, 226, 134, 98, 111, 85, 253, 202, 147, 150, 178, 119, 104, 163], rshift: [9, 17, 24, 4, 22, 23, 27, 7, 19, 23, 13, 14, 26, 5, 3, 16, 24, 25, 23, 23, 2, 7, 5, 13, 18, 19, 26, 23, 19, 24, 4, 12, 1, 3, 24, 17, 21, 16, 8, 24, 28, 0, 2], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_468}
    expected:
      y: {file: requantize.npz, key: y_469}
  - name: requantize-quant-helper-shift-channels-last-45
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [185, 143, 225, 201, 164, 217, 121, 224, 133, 127, 93, 148, 179, 246, 209, 84, 216, 229, 136, 168, 234, 149, 196, 215, 126, 150, 252, 227, 202, 218, 102, 188, 209, 124, 212, 95, 134, 121, 243, 73, 94, 233, 205, 202, 110], rshift: [24, 21, 16, 14, 9, 24, 27, 5, 3, 19, 23, 2, 2, 2, 7, 1, 5, 26, 8, 18, 20, 8, 27, 19, 11, 24, 27, 1, 24, 1, 4, 25, 10, 1, 14, 15, 28, 12, 7, 10, 20, 4, 3, 0, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_472}
    expected:
      y: {file: requantize.npz, key: y_473}
  - name: requantize-quant-helper-shift-channels-last-47
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [175, 244, 113, 94, 237, 213, 189, 194, 194, 91, 96, 101, 204, 253, 80, 244, 171, 255, 232, 233, 227, 194, 246, 110, 74, 143, 216, 251, 254, 196, 142, 149, 143, 89, 239, 164, 79, 120, 84, 82, 132, 119, 193, 69, 228, 156, 198], rshift: [19, 12, 16, 22, 26, 12, 22, 24, 26, 15, 21, 13, 14, 15, 0, 0, 23, 10, 8, 17, 16, 1, 3, 9, 22, 22, 2, 0, 28, 25, 16, 3, 9, 21, 9, 27, 15, 12, 20, 19, 28, 27, 6, 12, 7, 3, 16], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_476}
    expected:
      y: {file: requantize.npz, key: y_477}
  - name: requantize-quant-helper-shift-channels-last-49
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [244, 211, 197, 211, 198, 254, 166, 70, 195, 161, 164, 97, 221, 113, 200, 223, 223, 204, 163, 196, 238, 217, 108, 149, 93, 121, 246, 191, 241, 106, 216, 252, 222, 80, 233, 199, 106, 198, 210, 238, 194, 229, 241, 127, 183, 243, 163, 134, 208], rshift: [1, 23, 7, 27, 19, 7, 20, 23, 24, 17, 9, 8, 3, 13, 11, 12, 24, 9, 1, 3, 5, 18, 19, 26, 9, 24, 16, 25, 3, 10, 20, 17, 7, 10, 21, 1, 15, 26, 14, 2, 20, 14, 5, 24, 25, 28, 24, 9, 22], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_480}
    expected:
      y: {file: requantize.npz, key: y_481}
  - name: requantize-quant-helper-shift-channels-last-51
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [101, 174, 84, 70, 233, 224, 135, 160, 204, 92, 155, 224, 129, 129, 210, 225, 172, 70, 114, 170, 136, 120, 74, 203, 185, 179, 162, 84, 169, 122, 109, 190, 153, 181, 146, 177, 204, 118, 250, 153, 155, 171, 102, 91, 180, 72, 175, 216, 183, 72, 155], rshift: [22, 6, 23, 4, 26, 11, 0, 10, 26, 2, 18, 8, 6, 4, 16, 17, 13, 20, 23, 27, 24, 16, 26, 15, 19, 17, 0, 20, 7, 0, 8, 4, 11, 18, 4, 1, 25, 11, 25, 0, 25, 13, 3, 25, 14, 5, 0, 8, 0, 19, 16], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_484}
    expected:
      y: {file: requantize.npz, key: y_485}
  - name: requantize-quant-helper-shift-row-length-52
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [242, 184, 133], rshift: [15, 4, 24], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_486}
    expected:
      y: {file: requantize.npz, key: y_487}
  - name: requantize-quant-helper-shift-channels-last-53
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [124, 177, 85, 152, 249, 197, 141, 144, 165, 205, 238, 254, 150, 155, 250, 186, 121, 208, 116, 187, 162, 108, 241, 157, 236, 166, 124, 174, 81, 240, 181, 131, 227, 68, 163, 75, 193, 145, 189, 96, 128, 76, 146, 86, 80, 130, 172, 89, 109, 89, 144, 253, 113], rshift: [27, 16, 14, 14, 17, 26, 12, 9, 15, 12, 24, 15, 3, 13, 16, 17, 17, 25, 28, 3, 25, 24, 14, 3, 13, 7, 27, 9, 18, 23, 23, 3, 12, 20, 5, 28, 4, 8, 21, 13, 13, 24, 28, 8, 22, 0, 2, 22, 5, 24, 24, 27, 4], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_488}
    expected:
      y: {file: requantize.npz, key: y_489}
  - name: requantize-quant-helper-shift-channels-last-55
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [156, 92, 227, 187, 80, 106, 186, 236, 143, 184, 251, 80, 77, 98, 75, 201, 135, 190, 178, 177, 230, 108, 145, 168, 151, 144, 161, 192, 207, 227, 221, 110, 205, 242, 199, 237, 188, 179, 91, 210, 166, 222, 138, 102, 198, 78, 180, 228, 128, 86, 234, 153, 117, 213, 202], rshift: [13, 0, 12, 2, 21, 20, 25, 0, 24, 18, 7, 19, 6, 13, 7, 2, 16, 11, 0, 8, 9, 13, 5, 17, 7, 24, 9, 14, 25, 27, 19, 6, 27, 28, 17, 7, 0, 7, 16, 28, 15, 9, 11, 27, 9, 1, 24, 4, 9, 23, 4, 4, 20, 6, 18], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_492}
    expected:
      y: {file: requantize.npz, key: y_493}
  - name: requantize-quant-helper-shift-channels-last-57
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [202, 90, 231, 230, 240, 148, 249, 145, 236, 152, 66, 100, 143, 70, 81, 169, 144, 114, 187, 148, 206, 252, 109, 96, 181, 224, 195, 205, 156, 150, 224, 222, 185, 160, 194, 185, 148, 216, 237, 78, 220, 214, 139, 201, 112, 222, 88, 88, 190, 155, 84, 69, 100, 91, 86, 224, 92], rshift: [13, 4, 24, 9, 17, 0, 27, 2, 23, 13, 27, 23, 12, 6, 22, 4, 28, 9, 19, 7, 18, 12, 2, 18, 0, 18, 6, 18, 23, 25, 7, 6, 20, 6, 10, 13, 22, 18, 23, 12, 9, 13, 15, 2, 8, 28, 24, 24, 8, 26, 26, 23, 22, 10, 22, 22, 23], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_496}
    expected:
      y: {file: requantize.npz, key: y_497}
  - name: requantize-quant-helper-shift-channels-last-59
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [133, 230, 234, 244, 235, 75, 170, 178, 235, 172, 231, 223, 82, 105, 73, 165, 99, 192, 243, 83, 124, 85, 228, 192, 77, 236, 165, 172, 157, 83, 69, 179, 103, 75, 209, 92, 241, 176, 200, 199, 76, 152, 104, 223, 100, 86, 116, 243, 135, 202, 184, 222, 133, 203, 255, 137, 81, 84, 106], rshift: [25, 0, 23, 20, 14, 17, 28, 12, 23, 28, 12, 25, 17, 3, 11, 14, 6, 28, 11, 21, 18, 17, 18, 7, 16, 2, 25, 21, 13, 15, 5, 0, 6, 1, 2, 5, 26, 4, 11, 3, 9, 16, 3, 12, 18, 23, 1, 10, 11, 6, 19, 25, 19, 11, 23, 2, 28, 24, 0], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_500}
    expected:
      y: {file: requantize.npz, key: y_501}
  - name: requantize-quant-helper-shift-channels-last-61
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [90, 143, 119, 201, 164, 249, 250, 77, 224, 223, 146, 222, 236, 215, 90, 130, 161, 235, 134, 122, 242, 209, 123, 241, 76, 118, 151, 88, 91, 129, 179, 210, 116, 129, 208, 221, 238, 153, 204, 248, 74, 251, 190, 180, 227, 222, 154, 214, 165, 229, 209, 92, 213, 120, 254, 137, 145, 145, 220, 219, 84], rshift: [11, 24, 12, 18, 17, 2, 13, 0, 3, 24, 15, 0, 27, 5, 24, 19, 22, 11, 25, 17, 27, 13, 2, 19, 28, 5, 17, 23, 15, 13, 10, 4, 0, 16, 15, 5, 15, 8, 4, 12, 8, 11, 0, 6, 7, 25, 13, 13, 28, 15, 20, 11, 14, 21, 2, 26, 20, 19, 13, 6, 5], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_504}
    expected:
      y: {file: requantize.npz, key: y_505}
  - name: requantize-quant-helper-shift-channels-last-63
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [243, 217, 79, 84, 232, 181, 83, 66, 203, 75, 214, 174, 240, 122, 198, 146, 179, 172, 222, 229, 191, 253, 245, 120, 159, 159, 115, 231, 126, 139, 238, 182, 221, 89, 206, 159, 104, 236, 159, 167, 87, 84, 113, 141, 165, 155, 213, 110, 100, 161, 73, 126, 252, 188, 247, 136, 146, 244, 178, 77, 84, 96, 183], rshift: [7, 24, 17, 15, 10, 18, 21, 6, 23, 3, 1, 0, 16, 11, 22, 18, 4, 11, 24, 14, 8, 26, 7, 25, 20, 24, 3, 14, 6, 26, 20, 3, 27, 18, 5, 7, 16, 5, 9, 23, 25, 9, 16, 23, 17, 8, 13, 5, 21, 6, 9, 3, 11, 2, 20, 19, 25, 12, 15, 20, 28, 18, 1], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_508}
    expected:
      y: {file: requantize.npz, key: y_509}
  - name: requantize-quant-helper-shift-channels-last-65
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [251, 99, 156, 180, 235, 252, 116, 143, 122, 184, 71, 195, 147, 72, 241, 183, 193, 217, 81, 252, 249, 137, 163, 153, 154, 90, 144, 204, 232, 71, 116, 113, 142, 225, 79, 204, 95, 226, 204, 155, 250, 135, 76, 211, 175, 87, 212, 204, 126, 118, 162, 221, 118, 154, 75, 189, 229, 183, 179, 107, 201, 177, 164, 243, 136], rshift: [3, 10, 10, 10, 4, 4, 24, 10, 27, 21, 23, 7, 13, 11, 28, 10, 4, 18, 23, 8, 24, 14, 13, 10, 5, 1, 8, 23, 27, 14, 11, 16, 16, 13, 13, 28, 24, 0, 20, 11, 9, 18, 22, 14, 11, 26, 2, 17, 9, 21, 10, 14, 19, 28, 16, 22, 9, 20, 1, 16, 0, 8, 19, 23, 18], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_512}
    expected:
      y: {file: requantize.npz, key: y_513}
  - name: requantize-quant-helper-shift-row-length-66
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [84, 216, 150], rshift: [7, 27, 17], axis: 0}
    inputs:
      x: {file: requantize.npz, key: x_514}
    expected:
      y: {file: requantize.npz, key: y_515}
  - name: requantize-quant-helper-shift-channels-last-67
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [225, 111, 132, 131, 165, 133, 227, 142, 236, 144, 153, 65, 179, 145, 232, 226, 225, 219, 85, 97, 200, 230, 154, 134, 222, 130, 78, 151, 122, 90, 149, 142, 191, 127, 150, 66, 78, 90, 214, 185, 182, 97, 96, 201, 173, 141, 142, 141, 180, 127, 213, 93, 119, 64, 218, 167, 166, 253, 121, 233, 89, 123, 173, 242, 231, 135, 149], rshift: [23, 18, 8, 24, 1, 3, 0, 5, 22, 8, 23, 16, 21, 25, 3, 15, 21, 5, 5, 0, 26, 16, 9, 2, 12, 15, 6, 11, 13, 15, 26, 15, 4, 0, 7, 7, 19, 12, 9, 22, 13, 4, 3, 26, 6, 3, 4, 21, 25, 8, 1, 5, 20, 22, 10, 4, 13, 12, 21, 22, 15, 6, 23, 25, 27, 0, 23], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_516}
    expected:
      y: {file: requantize.npz, key: y_517}
  - name: requantize-quant-helper-shift-channels-last-69
    op: requantize
    semantics: quant-helper
    params: {mode: shift, multiplier: [218, 181, 199, 255, 196, 127, 247, 197, 130, 142, 83, 66, 174, 241, 149, 222, 231, 232, 95, 159, 68, 241, 183, 190, 85, 104, 131, 113, 74, 203, 223, 246, 176, 222, 236, 105, 111, 107, 100, 117, 197, 181, 141, 147, 129, 153, 203, 103, 247, 78, 212, 240, 184, 221, 171, 233, 184, 100, 141, 225, 88, 170, 138, 140, 218, 157, 126, 190, 214], rshift: [1, 20, 21, 14, 27, 5, 24, 11, 8, 20, 7, 25, 26, 6, 8, 15, 5, 20, 22, 24, 23, 18, 23, 12, 10, 15, 19, 11, 25, 13, 12, 28, 13, 14, 13, 26, 7, 20, 1, 11, 7, 13, 2, 0, 10, 6, 17, 13, 25, 0, 0, 27, 21, 19, 3, 27, 13, 12, 18, 18, 16, 12, 14, 14, 24, 20, 18, 0, 21], axis: 1}
    inputs:
      x: {file: requantize.npz, key: x_520}
    expected:
      y: {file: requantize.npz, key: y_521}
