# Expected values came from the vendor's simulator (tpu-mlir 1.30.2). See README.md.
version: 1
cases:
  - name: bf16_pad.cv180x
    op: model
    params: {file: bf16_pad.cv180x/model.cvimodel}
    inputs:
      x: {file: bf16_pad.cv180x/input.npz, key: x}
    expected:
      y_Conv: {file: bf16_pad.cv180x/expected.npz, key: y_Conv}
  - name: bf16_pad.cv181x
    op: model
    params: {file: bf16_pad.cv181x/model.cvimodel}
    inputs:
      x: {file: bf16_pad.cv181x/input.npz, key: x}
    expected:
      y_Conv: {file: bf16_pad.cv181x/expected.npz, key: y_Conv}
  - name: bf16_pad.cv182x
    op: model
    params: {file: bf16_pad.cv182x/model.cvimodel}
    inputs:
      x: {file: bf16_pad.cv182x/input.npz, key: x}
    expected:
      y_Conv: {file: bf16_pad.cv182x/expected.npz, key: y_Conv}
  - name: bf16_pad.cv183x
    op: model
    params: {file: bf16_pad.cv183x/model.cvimodel}
    inputs:
      x: {file: bf16_pad.cv183x/input.npz, key: x}
    expected:
      y_Conv: {file: bf16_pad.cv183x/expected.npz, key: y_Conv}
  - name: cpu_routines.cv181x
    op: model
    params: {file: cpu_routines.cv181x/model.cvimodel}
    inputs:
      planes: {file: cpu_routines.cv181x/input.npz, key: planes}
      rows: {file: cpu_routines.cv181x/input.npz, key: rows}
      negative: {file: cpu_routines.cv181x/input.npz, key: negative}
      maxima: {file: cpu_routines.cv181x/input.npz, key: maxima}
      indexes: {file: cpu_routines.cv181x/input.npz, key: indexes}
      bytes: {file: cpu_routines.cv181x/input.npz, key: bytes}
      logits: {file: cpu_routines.cv181x/input.npz, key: logits}
      huge: {file: cpu_routines.cv181x/input.npz, key: huge}
      grid: {file: cpu_routines.cv181x/input.npz, key: grid}
      depth: {file: cpu_routines.cv181x/input.npz, key: depth}
      mbox_loc: {file: cpu_routines.cv181x/input.npz, key: mbox_loc}
      mbox_conf: {file: cpu_routines.cv181x/input.npz, key: mbox_conf}
      mbox_priorbox: {file: cpu_routines.cv181x/input.npz, key: mbox_priorbox}
    expected:
      argmax: {file: cpu_routines.cv181x/expected.npz, key: argmax}
      detectionoutput: {file: cpu_routines.cv181x/expected.npz, key: detectionoutput}
      embedding: {file: cpu_routines.cv181x/expected.npz, key: embedding}
      grid_sampler: {file: cpu_routines.cv181x/expected.npz, key: grid_sampler}
      instance_norm: {file: cpu_routines.cv181x/expected.npz, key: instance_norm}
      interp: {file: cpu_routines.cv181x/expected.npz, key: interp}
      pixelshuffle: {file: cpu_routines.cv181x/expected.npz, key: pixelshuffle}
      quant: {file: cpu_routines.cv181x/expected.npz, key: quant}
      reduce: {file: cpu_routines.cv181x/expected.npz, key: reduce}
      softmax: {file: cpu_routines.cv181x/expected.npz, key: softmax}
      topk: {file: cpu_routines.cv181x/expected.npz, key: topk}
  - name: dilation.cv180x
    op: model
    params: {file: dilation.cv180x/model.cvimodel}
    inputs:
      x: {file: dilation.cv180x/input.npz, key: x}
    expected:
      y_Conv: {file: dilation.cv180x/expected.npz, key: y_Conv}
  - name: dilation.cv181x
    op: model
    params: {file: dilation.cv181x/model.cvimodel}
    inputs:
      x: {file: dilation.cv181x/input.npz, key: x}
    expected:
      y_Conv: {file: dilation.cv181x/expected.npz, key: y_Conv}
  - name: dilation.cv182x
    op: model
    params: {file: dilation.cv182x/model.cvimodel}
    inputs:
      x: {file: dilation.cv182x/input.npz, key: x}
    expected:
      y_Conv: {file: dilation.cv182x/expected.npz, key: y_Conv}
  - name: lookup_lane.cv180x
    op: model
    params: {file: lookup_lane.cv180x/model.cvimodel}
    inputs:
      x: {file: lookup_lane.cv180x/input.npz, key: x}
    expected:
      y_Sigmoid: {file: lookup_lane.cv180x/expected.npz, key: y_Sigmoid}
  - name: lookup_lane.cv181x
    op: model
    params: {file: lookup_lane.cv181x/model.cvimodel}
    inputs:
      x: {file: lookup_lane.cv181x/input.npz, key: x}
    expected:
      y_Sigmoid: {file: lookup_lane.cv181x/expected.npz, key: y_Sigmoid}
  - name: lookup_lane.cv182x
    op: model
    params: {file: lookup_lane.cv182x/model.cvimodel}
    inputs:
      x: {file: lookup_lane.cv182x/input.npz, key: x}
    expected:
      y_Sigmoid: {file: lookup_lane.cv182x/expected.npz, key: y_Sigmoid}
  - name: lookup_lane.cv183x
    op: model
    params: {file: lookup_lane.cv183x/model.cvimodel}
    inputs:
      x: {file: lookup_lane.cv183x/input.npz, key: x}
    expected:
      y_Sigmoid: {file: lookup_lane.cv183x/expected.npz, key: y_Sigmoid}
  - name: plain.cv180x
    op: model
    params: {file: plain.cv180x/model.cvimodel}
    inputs:
      x: {file: plain.cv180x/input.npz, key: x}
    expected:
      y_Conv: {file: plain.cv180x/expected.npz, key: y_Conv}
  - name: plain.cv181x
    op: model
    params: {file: plain.cv181x/model.cvimodel}
    inputs:
      x: {file: plain.cv181x/input.npz, key: x}
    expected:
      y_Conv: {file: plain.cv181x/expected.npz, key: y_Conv}
  - name: plain.cv182x
    op: model
    params: {file: plain.cv182x/model.cvimodel}
    inputs:
      x: {file: plain.cv182x/input.npz, key: x}
    expected:
      y_Conv: {file: plain.cv182x/expected.npz, key: y_Conv}
  - name: plain.cv183x
    op: model
    params: {file: plain.cv183x/model.cvimodel}
    inputs:
      x: {file: plain.cv183x/input.npz, key: x}
    expected:
      y_Conv: {file: plain.cv183x/expected.npz, key: y_Conv}
  - name: unsigned_weight.cv180x
    op: model
    params: {file: unsigned_weight.cv180x/model.cvimodel}
    inputs:
      x: {file: unsigned_weight.cv180x/input.npz, key: x}
    expected:
      y_Conv: {file: unsigned_weight.cv180x/expected.npz, key: y_Conv}
  - name: unsigned_weight.cv181x
    op: model
    params: {file: unsigned_weight.cv181x/model.cvimodel}
    inputs:
      x: {file: unsigned_weight.cv181x/input.npz, key: x}
    expected:
      y_Conv: {file: unsigned_weight.cv181x/expected.npz, key: y_Conv}
  - name: unsigned_weight.cv182x
    op: model
    params: {file: unsigned_weight.cv182x/model.cvimodel}
    inputs:
      x: {file: unsigned_weight.cv182x/input.npz, key: x}
    expected:
      y_Conv: {file: unsigned_weight.cv182x/expected.npz, key: y_Conv}
