# Expected values came from the vendor's simulator (tpu-mlir 1.30.2). See README.md.
version: 1
cases:
  - name: routine_quant
    op: model
    params: {file: routine_quant/model.cvimodel}
    inputs:
      "x": {file: routine_quant/input.npz, key: "x"}
      "q": {file: routine_quant/input.npz, key: "q"}
      "h": {file: routine_quant/input.npz, key: "h"}
    expected:
      "unit": {file: routine_quant/expected.npz, key: "unit"}
      "scaled": {file: routine_quant/expected.npz, key: "scaled"}
      "threshold": {file: routine_quant/expected.npz, key: "threshold"}
      "bf16": {file: routine_quant/expected.npz, key: "bf16"}
      "from_i8": {file: routine_quant/expected.npz, key: "from_i8"}
      "from_i8_threshold": {file: routine_quant/expected.npz, key: "from_i8_threshold"}
      "from_bf16": {file: routine_quant/expected.npz, key: "from_bf16"}
      "unscaled": {file: routine_quant/expected.npz, key: "unscaled"}
  - name: routine_interp
    op: model
    params: {file: routine_interp/model.cvimodel}
    inputs:
      "x": {file: routine_interp/input.npz, key: "x"}
      "q": {file: routine_interp/input.npz, key: "q"}
      "h": {file: routine_interp/input.npz, key: "h"}
    expected:
      "align_corners_8x10": {file: routine_interp/expected.npz, key: "align_corners_8x10"}
      "align_corners_1x7": {file: routine_interp/expected.npz, key: "align_corners_1x7"}
      "align_corners_3x4": {file: routine_interp/expected.npz, key: "align_corners_3x4"}
      "half_pixel_8x10": {file: routine_interp/expected.npz, key: "half_pixel_8x10"}
      "half_pixel_1x7": {file: routine_interp/expected.npz, key: "half_pixel_1x7"}
      "half_pixel_3x4": {file: routine_interp/expected.npz, key: "half_pixel_3x4"}
      "pytorch_half_pixel_8x10": {file: routine_interp/expected.npz, key: "pytorch_half_pixel_8x10"}
      "pytorch_half_pixel_1x7": {file: routine_interp/expected.npz, key: "pytorch_half_pixel_1x7"}
      "pytorch_half_pixel_3x4": {file: routine_interp/expected.npz, key: "pytorch_half_pixel_3x4"}
      "asymmetric_8x10": {file: routine_interp/expected.npz, key: "asymmetric_8x10"}
      "asymmetric_1x7": {file: routine_interp/expected.npz, key: "asymmetric_1x7"}
      "asymmetric_3x4": {file: routine_interp/expected.npz, key: "asymmetric_3x4"}
      "nearest_8x10": {file: routine_interp/expected.npz, key: "nearest_8x10"}
      "nearest_1x7": {file: routine_interp/expected.npz, key: "nearest_1x7"}
      "nearest_3x4": {file: routine_interp/expected.npz, key: "nearest_3x4"}
      "nearest_half_pixel_8x10": {file: routine_interp/expected.npz, key: "nearest_half_pixel_8x10"}
      "nearest_half_pixel_1x7": {file: routine_interp/expected.npz, key: "nearest_half_pixel_1x7"}
      "nearest_half_pixel_3x4": {file: routine_interp/expected.npz, key: "nearest_half_pixel_3x4"}
      "nearest_i8": {file: routine_interp/expected.npz, key: "nearest_i8"}
      "nearest_bf16": {file: routine_interp/expected.npz, key: "nearest_bf16"}
      "sized_by_output": {file: routine_interp/expected.npz, key: "sized_by_output"}
      "zoom": {file: routine_interp/expected.npz, key: "zoom"}
      "shrink": {file: routine_interp/expected.npz, key: "shrink"}
      "zoom_shrink": {file: routine_interp/expected.npz, key: "zoom_shrink"}
      "cropped": {file: routine_interp/expected.npz, key: "cropped"}
  - name: routine_interp_short
    op: model
    params: {file: routine_interp_short/model.cvimodel}
    inputs:
      "x": {file: routine_interp_short/input.npz, key: "x"}
      "q": {file: routine_interp_short/input.npz, key: "q"}
      "h": {file: routine_interp_short/input.npz, key: "h"}
    expected:
      "align_corners_3x31": {file: routine_interp_short/expected.npz, key: "align_corners_3x31"}
      "half_pixel_3x31": {file: routine_interp_short/expected.npz, key: "half_pixel_3x31"}
      "pytorch_half_pixel_3x31": {file: routine_interp_short/expected.npz, key: "pytorch_half_pixel_3x31"}
      "asymmetric_3x31": {file: routine_interp_short/expected.npz, key: "asymmetric_3x31"}
      "nearest_3x31": {file: routine_interp_short/expected.npz, key: "nearest_3x31"}
      "nearest_half_pixel_3x31": {file: routine_interp_short/expected.npz, key: "nearest_half_pixel_3x31"}
  - name: routine_argmax
    op: model
    params: {file: routine_argmax/model.cvimodel}
    inputs:
      "q": {file: routine_argmax/input.npz, key: "q"}
      "q_max": {file: routine_argmax/input.npz, key: "q_max"}
      "h": {file: routine_argmax/input.npz, key: "h"}
      "h_max": {file: routine_argmax/input.npz, key: "h_max"}
    expected:
      "q_index": {file: routine_argmax/expected.npz, key: "q_index"}
      "q_value": {file: routine_argmax/expected.npz, key: "q_value"}
      "q_old": {file: routine_argmax/expected.npz, key: "q_old"}
      "q_pairs": {file: routine_argmax/expected.npz, key: "q_pairs"}
      "h_index": {file: routine_argmax/expected.npz, key: "h_index"}
      "h_value": {file: routine_argmax/expected.npz, key: "h_value"}
      "h_old": {file: routine_argmax/expected.npz, key: "h_old"}
      "h_pairs": {file: routine_argmax/expected.npz, key: "h_pairs"}
  - name: routine_instance_norm
    op: model
    params: {file: routine_instance_norm/model.cvimodel}
    inputs:
      "x": {file: routine_instance_norm/input.npz, key: "x"}
      "one": {file: routine_instance_norm/input.npz, key: "one"}
    expected:
      "batch": {file: routine_instance_norm/expected.npz, key: "batch"}
      "single": {file: routine_instance_norm/expected.npz, key: "single"}
  - name: routine_softmax_transpose
    op: model
    params: {file: routine_softmax_transpose/model.cvimodel}
    inputs:
      "x": {file: routine_softmax_transpose/input.npz, key: "x"}
    expected:
      "axis0": {file: routine_softmax_transpose/expected.npz, key: "axis0"}
      "axis1": {file: routine_softmax_transpose/expected.npz, key: "axis1"}
      "axis2": {file: routine_softmax_transpose/expected.npz, key: "axis2"}
      "axis3": {file: routine_softmax_transpose/expected.npz, key: "axis3"}
      "transposed": {file: routine_softmax_transpose/expected.npz, key: "transposed"}
  - name: routine_embedding
    op: model
    params: {file: routine_embedding/model.cvimodel}
    inputs:
      "int16": {file: routine_embedding/input.npz, key: "int16"}
      "uint16": {file: routine_embedding/input.npz, key: "uint16"}
      "int32": {file: routine_embedding/input.npz, key: "int32"}
      "uint32": {file: routine_embedding/input.npz, key: "uint32"}
    expected:
      "int16_i8": {file: routine_embedding/expected.npz, key: "int16_i8"}
      "int16_bf16": {file: routine_embedding/expected.npz, key: "int16_bf16"}
      "uint16_i8": {file: routine_embedding/expected.npz, key: "uint16_i8"}
      "uint16_bf16": {file: routine_embedding/expected.npz, key: "uint16_bf16"}
      "int32_i8": {file: routine_embedding/expected.npz, key: "int32_i8"}
      "int32_bf16": {file: routine_embedding/expected.npz, key: "int32_bf16"}
      "uint32_i8": {file: routine_embedding/expected.npz, key: "uint32_i8"}
      "uint32_bf16": {file: routine_embedding/expected.npz, key: "uint32_bf16"}
      "f32": {file: routine_embedding/expected.npz, key: "f32"}
  - name: routine_reduce
    op: model
    params: {file: routine_reduce/model.cvimodel}
    inputs:
      "x": {file: routine_reduce/input.npz, key: "x"}
      "q": {file: routine_reduce/input.npz, key: "q"}
    expected:
      "mean_x_1": {file: routine_reduce/expected.npz, key: "mean_x_1"}
      "mean_x_3": {file: routine_reduce/expected.npz, key: "mean_x_3"}
      "mean_x_23": {file: routine_reduce/expected.npz, key: "mean_x_23"}
      "mean_q_1": {file: routine_reduce/expected.npz, key: "mean_q_1"}
      "mean_q_3": {file: routine_reduce/expected.npz, key: "mean_q_3"}
      "mean_q_23": {file: routine_reduce/expected.npz, key: "mean_q_23"}
      "max_x_1": {file: routine_reduce/expected.npz, key: "max_x_1"}
      "max_x_3": {file: routine_reduce/expected.npz, key: "max_x_3"}
      "max_q_1": {file: routine_reduce/expected.npz, key: "max_q_1"}
      "max_q_3": {file: routine_reduce/expected.npz, key: "max_q_3"}
      "l2_x_1": {file: routine_reduce/expected.npz, key: "l2_x_1"}
      "l2_x_3": {file: routine_reduce/expected.npz, key: "l2_x_3"}
      "l2_x_23": {file: routine_reduce/expected.npz, key: "l2_x_23"}
      "l2_q_1": {file: routine_reduce/expected.npz, key: "l2_q_1"}
      "l2_q_3": {file: routine_reduce/expected.npz, key: "l2_q_3"}
      "l2_q_23": {file: routine_reduce/expected.npz, key: "l2_q_23"}
  - name: routine_two_programs
    op: model
    params: {file: routine_two_programs/model.cvimodel}
    inputs:
      "x": {file: routine_two_programs/input.npz, key: "x"}
    expected:
      "y": {file: routine_two_programs/expected.npz, key: "y"}
  - name: routine_general
    op: model
    params: {file: routine_general/model.cvimodel}
    inputs:
      "x": {file: routine_general/input.npz, key: "x"}
      "zeros": {file: routine_general/input.npz, key: "zeros"}
      "grid": {file: routine_general/input.npz, key: "grid"}
      "bytes": {file: routine_general/input.npz, key: "bytes"}
      "image": {file: routine_general/input.npz, key: "image"}
      "offsets": {file: routine_general/input.npz, key: "offsets"}
      "mask": {file: routine_general/input.npz, key: "mask"}
    expected:
      "topk_largest": {file: routine_general/expected.npz, key: "topk_largest"}
      "topk_smallest": {file: routine_general/expected.npz, key: "topk_smallest"}
      "topk_inner": {file: routine_general/expected.npz, key: "topk_inner"}
      "topk_ties_1": {file: routine_general/expected.npz, key: "topk_ties_1"}
      "topk_ties_0": {file: routine_general/expected.npz, key: "topk_ties_0"}
      "cumsum": {file: routine_general/expected.npz, key: "cumsum"}
      "elements": {file: routine_general/expected.npz, key: "elements"}
      "slices": {file: routine_general/expected.npz, key: "slices"}
      "grid_0_0": {file: routine_general/expected.npz, key: "grid_0_0"}
      "grid_0_1": {file: routine_general/expected.npz, key: "grid_0_1"}
      "grid_0_2": {file: routine_general/expected.npz, key: "grid_0_2"}
      "grid_1_0": {file: routine_general/expected.npz, key: "grid_1_0"}
      "grid_1_1": {file: routine_general/expected.npz, key: "grid_1_1"}
      "grid_1_2": {file: routine_general/expected.npz, key: "grid_1_2"}
      "shuffled": {file: routine_general/expected.npz, key: "shuffled"}
      "preprocessed": {file: routine_general/expected.npz, key: "preprocessed"}
      "columns": {file: routine_general/expected.npz, key: "columns"}
      "deformed": {file: routine_general/expected.npz, key: "deformed"}
  - name: routine_detect
    op: model
    params: {file: routine_detect/model.cvimodel}
    inputs:
      "head0": {file: routine_detect/input.npz, key: "head0"}
      "head1": {file: routine_detect/input.npz, key: "head1"}
      "mbox_loc": {file: routine_detect/input.npz, key: "mbox_loc"}
      "mbox_conf": {file: routine_detect/input.npz, key: "mbox_conf"}
      "face_scores0": {file: routine_detect/input.npz, key: "face_scores0"}
      "face_boxes0": {file: routine_detect/input.npz, key: "face_boxes0"}
      "face_points0": {file: routine_detect/input.npz, key: "face_points0"}
      "face_scores1": {file: routine_detect/input.npz, key: "face_scores1"}
      "face_boxes1": {file: routine_detect/input.npz, key: "face_boxes1"}
      "face_points1": {file: routine_detect/input.npz, key: "face_points1"}
      "face_scores2": {file: routine_detect/input.npz, key: "face_scores2"}
      "face_boxes2": {file: routine_detect/input.npz, key: "face_boxes2"}
      "face_points2": {file: routine_detect/input.npz, key: "face_points2"}
      "rpn_scores": {file: routine_detect/input.npz, key: "rpn_scores"}
      "rpn_deltas": {file: routine_detect/input.npz, key: "rpn_deltas"}
      "features": {file: routine_detect/input.npz, key: "features"}
      "box_deltas": {file: routine_detect/input.npz, key: "box_deltas"}
      "box_scores": {file: routine_detect/input.npz, key: "box_scores"}
      "boxes": {file: routine_detect/input.npz, key: "boxes"}
    expected:
      "yolo": {file: routine_detect/expected.npz, key: "yolo"}
      "ssd": {file: routine_detect/expected.npz, key: "ssd"}
      "ssd_partial": {file: routine_detect/expected.npz, key: "ssd_partial"}
      "faces": {file: routine_detect/expected.npz, key: "faces"}
      "regions": {file: routine_detect/expected.npz, key: "regions"}
      "pooled": {file: routine_detect/expected.npz, key: "pooled"}
      "objects": {file: routine_detect/expected.npz, key: "objects"}
  - name: cpu_yolo_tiny.cv182x
    op: model
    params: {file: cpu_yolo_tiny.cv182x/model.cvimodel}
    inputs:
      "input": {file: cpu_yolo_tiny.cv182x/input.npz, key: "input"}
    expected:
      "yolodetection6": {file: cpu_yolo_tiny.cv182x/expected.npz, key: "yolodetection6"}
  - name: cpu_ssd_ties.cv181x
    op: model
    params: {file: cpu_ssd_ties.cv181x/model.cvimodel}
    inputs:
      "input": {file: cpu_ssd_ties.cv181x/input.npz, key: "input"}
    expected:
      "detectionoutput12": {file: cpu_ssd_ties.cv181x/expected.npz, key: "detectionoutput12"}
  - name: cpu_topk.cv181x
    op: model
    params: {file: cpu_topk.cv181x/model.cvimodel}
    inputs:
      "input": {file: cpu_topk.cv181x/input.npz, key: "input"}
    expected:
      "topk1a_TopK": {file: cpu_topk.cv181x/expected.npz, key: "topk1a_TopK"}
