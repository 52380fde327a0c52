# Expected values came from the vendor's simulator (tpu-mlir 1.30.2). See README.md.
version: 1
cases:
  - name: residual_batch4.cv181x
    op: model
    params: {file: residual_batch4.cv181x/model.cvimodel}
    inputs:
      "input": {file: residual_batch4.cv181x/input.npz, key: "input"}
    expected:
      "gemm18_Gemm_f32": {file: residual_batch4.cv181x/expected.npz, key: "gemm18_Gemm_f32"}
  - name: conv3x3.cv180x
    op: model
    params: {file: conv3x3.cv180x/model.cvimodel}
    inputs:
      "input": {file: conv3x3.cv180x/input.npz, key: "input"}
    expected:
      "conv3_Conv": {file: conv3x3.cv180x/expected.npz, key: "conv3_Conv"}
  - name: conv_stride_pad.cv181x
    op: model
    params: {file: conv_stride_pad.cv181x/model.cvimodel}
    inputs:
      "input": {file: conv_stride_pad.cv181x/input.npz, key: "input"}
    expected:
      "conv9_Conv": {file: conv_stride_pad.cv181x/expected.npz, key: "conv9_Conv"}
  - name: container_dmabuf.cv183x
    op: model
    params: {file: container_dmabuf.cv183x/model.cvimodel}
    inputs:
      "input": {file: container_dmabuf.cv183x/input.npz, key: "input"}
    expected:
      "conv9_Conv": {file: container_dmabuf.cv183x/expected.npz, key: "conv9_Conv"}
  - name: container_lz4.cv181x
    op: model
    params: {file: container_lz4.cv181x/model.cvimodel}
    inputs:
      "input": {file: container_lz4.cv181x/input.npz, key: "input"}
    expected:
      "conv9_Conv": {file: container_lz4.cv181x/expected.npz, key: "conv9_Conv"}
  - name: container_v1_2.cv183x
    op: model
    params: {file: container_v1_2.cv183x/model.cvimodel}
    inputs:
      "input": {file: container_v1_2.cv183x/input.npz, key: "input"}
    expected:
      "relu4_Relu_f32": {file: container_v1_2.cv183x/expected.npz, key: "relu4_Relu_f32"}
  - name: mixed.cv182x
    op: model
    params: {file: mixed.cv182x/model.cvimodel}
    inputs:
      "input": {file: mixed.cv182x/input.npz, key: "input"}
    expected:
      "conv12_Conv_f32": {file: mixed.cv182x/expected.npz, key: "conv12_Conv_f32"}
  - name: bf16_conv.cv180x
    op: model
    params: {file: bf16_conv.cv180x/model.cvimodel}
    inputs:
      "input": {file: bf16_conv.cv180x/input.npz, key: "input"}
    expected:
      "maxpoo9_MaxPool_f32": {file: bf16_conv.cv180x/expected.npz, key: "maxpoo9_MaxPool_f32"}
      "averag10_AveragePool_f32": {file: bf16_conv.cv180x/expected.npz, key: "averag10_AveragePool_f32"}
  - name: bf16_activations.cv183x
    op: model
    params: {file: bf16_activations.cv183x/model.cvimodel}
    inputs:
      "input": {file: bf16_activations.cv183x/input.npz, key: "input"}
    expected:
      "sigmoi1_Sigmoid_f32": {file: bf16_activations.cv183x/expected.npz, key: "sigmoi1_Sigmoid_f32"}
      "mul3_Mul_f32": {file: bf16_activations.cv183x/expected.npz, key: "mul3_Mul_f32"}
      "tanh4_Tanh_f32": {file: bf16_activations.cv183x/expected.npz, key: "tanh4_Tanh_f32"}
      "leakyr5_LeakyRelu_f32": {file: bf16_activations.cv183x/expected.npz, key: "leakyr5_LeakyRelu_f32"}
      "softma6_Softmax_f32": {file: bf16_activations.cv183x/expected.npz, key: "softma6_Softmax_f32"}
  - name: softmax.cv181x
    op: model
    params: {file: softmax.cv181x/model.cvimodel}
    inputs:
      "input": {file: softmax.cv181x/input.npz, key: "input"}
    expected:
      "softma4_Softmax_f32": {file: softmax.cv181x/expected.npz, key: "softma4_Softmax_f32"}
  - name: matmul.cv183x
    op: model
    params: {file: matmul.cv183x/model.cvimodel}
    inputs:
      "input": {file: matmul.cv183x/input.npz, key: "input"}
      "input2": {file: matmul.cv183x/input.npz, key: "input2"}
    expected:
      "matmul2_MatMul": {file: matmul.cv183x/expected.npz, key: "matmul2_MatMul"}
  - name: leaky_prelu.cv182x
    op: model
    params: {file: leaky_prelu.cv182x/model.cvimodel}
    inputs:
      "input": {file: leaky_prelu.cv182x/input.npz, key: "input"}
    expected:
      "leakyr1_LeakyRelu": {file: leaky_prelu.cv182x/expected.npz, key: "leakyr1_LeakyRelu"}
      "prelu10_PRelu": {file: leaky_prelu.cv182x/expected.npz, key: "prelu10_PRelu"}
  - name: add_mul.cv183x
    op: model
    params: {file: add_mul.cv183x/model.cvimodel}
    inputs:
      "input": {file: add_mul.cv183x/input.npz, key: "input"}
      "input2": {file: add_mul.cv183x/input.npz, key: "input2"}
    expected:
      "add1_Add": {file: add_mul.cv183x/expected.npz, key: "add1_Add"}
      "mul2_Mul": {file: add_mul.cv183x/expected.npz, key: "mul2_Mul"}
      "sub3_Sub": {file: add_mul.cv183x/expected.npz, key: "sub3_Sub"}
  - name: pool_avg.cv181x
    op: model
    params: {file: pool_avg.cv181x/model.cvimodel}
    inputs:
      "input": {file: pool_avg.cv181x/input.npz, key: "input"}
    expected:
      "averag1_AveragePool": {file: pool_avg.cv181x/expected.npz, key: "averag1_AveragePool"}
      "averag2_AveragePool": {file: pool_avg.cv181x/expected.npz, key: "averag2_AveragePool"}
      "global3_GlobalAveragePool": {file: pool_avg.cv181x/expected.npz, key: "global3_GlobalAveragePool"}
  - name: preprocess_aligned.cv181x
    op: model
    params: {file: preprocess_aligned.cv181x/model.cvimodel}
    inputs:
      "input_raw": {file: preprocess_aligned.cv181x/input.npz, key: "input_raw"}
    expected:
      "conv7_Conv": {file: preprocess_aligned.cv181x/expected.npz, key: "conv7_Conv"}
  - name: preprocess_nv21.cv183x
    op: model
    params: {file: preprocess_nv21.cv183x/model.cvimodel}
    inputs:
      "input_raw": {file: preprocess_nv21.cv183x/input.npz, key: "input_raw"}
    expected:
      "conv7_Conv": {file: preprocess_nv21.cv183x/expected.npz, key: "conv7_Conv"}
  - name: cpu_argmax.cv181x
    op: model
    params: {file: cpu_argmax.cv181x/model.cvimodel}
    inputs:
      "input": {file: cpu_argmax.cv181x/input.npz, key: "input"}
    expected:
      "argmax4_ArgMax": {file: cpu_argmax.cv181x/expected.npz, key: "argmax4_ArgMax"}
  - name: cpu_instance_norm.cv181x
    op: model
    params: {file: cpu_instance_norm.cv181x/model.cvimodel}
    inputs:
      "input": {file: cpu_instance_norm.cv181x/input.npz, key: "input"}
    expected:
      "conv9_Conv_f32": {file: cpu_instance_norm.cv181x/expected.npz, key: "conv9_Conv_f32"}
  - name: cpu_interp.cv181x
    op: model
    params: {file: cpu_interp.cv181x/model.cvimodel}
    inputs:
      "input": {file: cpu_interp.cv181x/input.npz, key: "input"}
    expected:
      "resize6_Resize": {file: cpu_interp.cv181x/expected.npz, key: "resize6_Resize"}
  - name: conv_groups.cv183x
    op: model
    params: {file: conv_groups.cv183x/model.cvimodel}
    inputs:
      "input": {file: conv_groups.cv183x/input.npz, key: "input"}
    expected:
      "conv7_Conv": {file: conv_groups.cv183x/expected.npz, key: "conv7_Conv"}
