# Results of the originals, for every shift that each takes, on ties, their neighbours and extremes.
# tosa-*: the TOSA reference model of PyPI tosa-tools 2026.11.0.
# nvdla-*: NV_NVDLA_SDP_HLS_C_int.v of nvdla/hw at 9e5648d, in Icarus Verilog.
# pulp-nn: pulp_nn_bn_quant_u8 of pulp-platform/pulp-nn at 288d06b, built for x86-64 with -fwrapv and
#   a plain clamp in place of the core's clip instruction.
version: 1
cases:
  - name: tosa-single-i8
    op: requantize
    semantics: tosa-single.semantics.yaml
    params:
      axis: 0
      output: i8
      zero_point: -21
      multiplier: {file: recorded.npz, key: tosa-single-i8.multiplier}
      rshift: {file: recorded.npz, key: tosa-single-i8.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-single-i8.x}
    expected:
      y: {file: recorded.npz, key: tosa-single-i8.y}
  - name: tosa-single-i16
    op: requantize
    semantics: tosa-single.semantics.yaml
    params:
      axis: 0
      output: i16
      multiplier: {file: recorded.npz, key: tosa-single-i16.multiplier}
      rshift: {file: recorded.npz, key: tosa-single-i16.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-single-i16.x}
    expected:
      y: {file: recorded.npz, key: tosa-single-i16.y}
  - name: tosa-single-i32
    op: requantize
    semantics: tosa-single.semantics.yaml
    params:
      axis: 0
      output: i32
      multiplier: {file: recorded.npz, key: tosa-single-i32.multiplier}
      rshift: {file: recorded.npz, key: tosa-single-i32.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-single-i32.x}
    expected:
      y: {file: recorded.npz, key: tosa-single-i32.y}
  - name: tosa-double-i8
    op: requantize
    semantics: tosa-double.semantics.yaml
    params:
      axis: 0
      output: i8
      zero_point: -21
      multiplier: {file: recorded.npz, key: tosa-double-i8.multiplier}
      rshift: {file: recorded.npz, key: tosa-double-i8.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-double-i8.x}
    expected:
      y: {file: recorded.npz, key: tosa-double-i8.y}
  - name: tosa-double-i16
    op: requantize
    semantics: tosa-double.semantics.yaml
    params:
      axis: 0
      output: i16
      multiplier: {file: recorded.npz, key: tosa-double-i16.multiplier}
      rshift: {file: recorded.npz, key: tosa-double-i16.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-double-i16.x}
    expected:
      y: {file: recorded.npz, key: tosa-double-i16.y}
  - name: tosa-double-i32
    op: requantize
    semantics: tosa-double.semantics.yaml
    params:
      axis: 0
      output: i32
      multiplier: {file: recorded.npz, key: tosa-double-i32.multiplier}
      rshift: {file: recorded.npz, key: tosa-double-i32.rshift}
    inputs:
      x: {file: recorded.npz, key: tosa-double-i32.x}
    expected:
      y: {file: recorded.npz, key: tosa-double-i32.y}
  - name: nvdla-i8
    op: requantize
    semantics: nvdla.semantics.yaml
    params:
      axis: 0
      output: i8
      multiplier: {file: recorded.npz, key: nvdla-i8.multiplier}
      rshift: {file: recorded.npz, key: nvdla-i8.rshift}
      bias: {file: recorded.npz, key: nvdla-i8.bias}
    inputs:
      x: {file: recorded.npz, key: nvdla-i8.x}
    expected:
      y: {file: recorded.npz, key: nvdla-i8.y}
  - name: nvdla-i16
    op: requantize
    semantics: nvdla.semantics.yaml
    params:
      axis: 0
      output: i16
      multiplier: {file: recorded.npz, key: nvdla-i16.multiplier}
      rshift: {file: recorded.npz, key: nvdla-i16.rshift}
      bias: {file: recorded.npz, key: nvdla-i16.bias}
    inputs:
      x: {file: recorded.npz, key: nvdla-i16.x}
    expected:
      y: {file: recorded.npz, key: nvdla-i16.y}
  - name: pulp-nn
    op: requantize
    semantics: pulp-nn.semantics.yaml
    params:
      axis: 0
      output: u8
      multiplier: {file: recorded.npz, key: pulp-nn.multiplier}
      rshift: {file: recorded.npz, key: pulp-nn.rshift}
      addend: {file: recorded.npz, key: pulp-nn.addend}
    inputs:
      x: {file: recorded.npz, key: pulp-nn.x}
    expected:
      y: {file: recorded.npz, key: pulp-nn.y}
