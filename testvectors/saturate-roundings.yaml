# Expected values were recorded from QuantHelper.h, compiled with g++ 12 on x86-64 with each of its
# disabled forms of saturateInt8 switched on in turn.
version: 1
cases:
  - name: saturate-cast
    op: saturate
    params: {rounding: cast}
    inputs:
      x: &x {dtype: f32, data: [-300.0, -128.5, -127.5, -2.5, -1.5, -1.25, -0.50000006, -0.5, -0.49999997, -1.0e-45, -0.0, 0.0, 1.0e-45, 0.49999997, 0.5, 0.50000006, 1.0, 1.5, 1.75, 2.5, 126.5, 127.5, 8388609.0, 2147483500.0]}
    expected:
      y: {dtype: i8, data: [-128, -128, -127, -2, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 126, 127, 127, 127]}
  - name: saturate-away-from-zero
    op: saturate
    params: {rounding: away-from-zero}
    inputs:
      x: *x
    expected:
      y: {dtype: i8, data: [-128, -128, -128, -3, -2, -2, -1, -1, -1, -1, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3, 127, 127, 127, 127]}
  - name: saturate-roundf
    op: saturate
    params: {rounding: roundf}
    inputs:
      x: *x
    expected:
      y: {dtype: i8, data: [-128, -128, -128, -3, -2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 127, 127, 127, 127]}
  - name: saturate-truncate
    op: saturate
    params: {rounding: truncate}
    inputs:
      x: *x
    expected:
      y: {dtype: i8, data: [-128, -128, -127, -2, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 126, 127, 127, 127]}
  - name: saturate-round
    op: saturate
    params: {rounding: round}
    inputs:
      x: *x
    expected:
      y: {dtype: i8, data: [-128, -128, -128, -3, -2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 127, 127, 127, 127]}
