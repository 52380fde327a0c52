# `qdmsim check examples/one-step-off.yaml` fails on purpose, and shows where ONNX Runtime's
# multiply and the chip's arithmetic part.
version: 1
cases:
  - name: multiply
    op: qlinear_mul
    semantics: qdm
    params: {a_scale: 0.0213, a_zero_point: 127, b_scale: 0.0347, b_zero_point: 131, y_scale: 0.0611, y_zero_point: 125}
    inputs:
      a: {dtype: u8, shape: [16384], random: {seed: 4, min: 30, max: 225}}
      b: {dtype: u8, shape: [16384], random: {seed: 5, min: 30, max: 225}}
    agree_with: [mlas-sse2]
