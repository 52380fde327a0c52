# Expected values came from the vendor's simulator (tpu-mlir 1.30.2).
# Each case is a command buffer with seeded random operands and global memory before and after.
version: 1
cases:
  - name: cv183x-add-bf16-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: add-bf16-1.cmdbuf}
      memory: {file: cv183x.npz, key: add-bf16-1.before}
    expected:
      memory: {file: cv183x.npz, key: add-bf16-1.after}
  - name: cv181x-add-int-0
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: add-int-0.cmdbuf}
      memory: {file: cv181x.npz, key: add-int-0.before}
    expected:
      memory: {file: cv181x.npz, key: add-int-0.after}
  - name: cv183x-and-int-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: and-int-3.cmdbuf}
      memory: {file: cv183x.npz, key: and-int-3.before}
    expected:
      memory: {file: cv183x.npz, key: and-int-3.after}
  - name: cv180x-avgpool-bf16-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: avgpool-bf16-0.cmdbuf}
      memory: {file: cv180x.npz, key: avgpool-bf16-0.before}
    expected:
      memory: {file: cv180x.npz, key: avgpool-bf16-0.after}
  - name: cv183x-avgpool-int-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: avgpool-int-1.cmdbuf}
      memory: {file: cv183x.npz, key: avgpool-int-1.before}
    expected:
      memory: {file: cv183x.npz, key: avgpool-int-1.after}
  - name: cv182x-conv-bf16-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: conv-bf16-0.cmdbuf}
      memory: {file: cv182x.npz, key: conv-bf16-0.before}
    expected:
      memory: {file: cv182x.npz, key: conv-bf16-0.after}
  - name: cv183x-conv-bf16-psum-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: conv-bf16-psum-2.cmdbuf}
      memory: {file: cv183x.npz, key: conv-bf16-psum-2.before}
    expected:
      memory: {file: cv183x.npz, key: conv-bf16-psum-2.after}
  - name: cv181x-conv-constweight-2
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: conv-constweight-2.cmdbuf}
      memory: {file: cv181x.npz, key: conv-constweight-2.before}
    expected:
      memory: {file: cv181x.npz, key: conv-constweight-2.after}
  - name: cv183x-conv-qdm-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: conv-qdm-3.cmdbuf}
      memory: {file: cv183x.npz, key: conv-qdm-3.before}
    expected:
      memory: {file: cv183x.npz, key: conv-qdm-3.after}
  - name: cv180x-conv-qdm-psum-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: conv-qdm-psum-0.cmdbuf}
      memory: {file: cv180x.npz, key: conv-qdm-psum-0.before}
    expected:
      memory: {file: cv180x.npz, key: conv-qdm-psum-0.after}
  - name: cv183x-conv-shift-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: conv-shift-1.cmdbuf}
      memory: {file: cv183x.npz, key: conv-shift-1.before}
    expected:
      memory: {file: cv183x.npz, key: conv-shift-1.after}
  - name: cv182x-conv-shift-psum-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: conv-shift-psum-0.cmdbuf}
      memory: {file: cv182x.npz, key: conv-shift-psum-0.before}
    expected:
      memory: {file: cv182x.npz, key: conv-shift-psum-0.after}
  - name: cv183x-copy-bf16-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: copy-bf16-3.cmdbuf}
      memory: {file: cv183x.npz, key: copy-bf16-3.before}
    expected:
      memory: {file: cv183x.npz, key: copy-bf16-3.after}
  - name: cv181x-copy-int-1
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: copy-int-1.cmdbuf}
      memory: {file: cv181x.npz, key: copy-int-1.before}
    expected:
      memory: {file: cv181x.npz, key: copy-int-1.after}
  - name: cv183x-depthwise-bf16-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: depthwise-bf16-1.cmdbuf}
      memory: {file: cv183x.npz, key: depthwise-bf16-1.before}
    expected:
      memory: {file: cv183x.npz, key: depthwise-bf16-1.after}
  - name: cv180x-depthwise-constweight-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: depthwise-constweight-0.cmdbuf}
      memory: {file: cv180x.npz, key: depthwise-constweight-0.before}
    expected:
      memory: {file: cv180x.npz, key: depthwise-constweight-0.after}
  - name: cv183x-depthwise-qdm-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: depthwise-qdm-2.cmdbuf}
      memory: {file: cv183x.npz, key: depthwise-qdm-2.before}
    expected:
      memory: {file: cv183x.npz, key: depthwise-qdm-2.after}
  - name: cv182x-depthwise-shift-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: depthwise-shift-0.cmdbuf}
      memory: {file: cv182x.npz, key: depthwise-shift-0.before}
    expected:
      memory: {file: cv182x.npz, key: depthwise-shift-0.after}
  - name: cv183x-dma-bases-0
    op: cmdbuf
    semantics: cv183x
    params: {bases: [0, 48, 0, 64, 32, 0, 48, 0]}
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-bases-0.cmdbuf}
      memory: {file: cv183x.npz, key: dma-bases-0.before}
    expected:
      memory: {file: cv183x.npz, key: dma-bases-0.after}
  - name: cv181x-dma-bf16-to-int-0
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: dma-bf16-to-int-0.cmdbuf}
      memory: {file: cv181x.npz, key: dma-bf16-to-int-0.before}
    expected:
      memory: {file: cv181x.npz, key: dma-bf16-to-int-0.after}
  - name: cv183x-dma-broadcast-0
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-broadcast-0.cmdbuf}
      memory: {file: cv183x.npz, key: dma-broadcast-0.before}
    expected:
      memory: {file: cv183x.npz, key: dma-broadcast-0.after}
  - name: cv180x-dma-bytes-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: dma-bytes-0.cmdbuf}
      memory: {file: cv180x.npz, key: dma-bytes-0.before}
    expected:
      memory: {file: cv180x.npz, key: dma-bytes-0.after}
  - name: cv183x-dma-compress-bf16-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-compress-bf16-2.cmdbuf}
      memory: {file: cv183x.npz, key: dma-compress-bf16-2.before}
    expected:
      memory: {file: cv183x.npz, key: dma-compress-bf16-2.after}
  - name: cv182x-dma-compress-int-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: dma-compress-int-0.cmdbuf}
      memory: {file: cv182x.npz, key: dma-compress-int-0.before}
    expected:
      memory: {file: cv182x.npz, key: dma-compress-int-0.after}
  - name: cv183x-dma-cw-store-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-cw-store-3.cmdbuf}
      memory: {file: cv183x.npz, key: dma-cw-store-3.before}
    expected:
      memory: {file: cv183x.npz, key: dma-cw-store-3.after}
  - name: cv181x-dma-decompress-bf16-1
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: dma-decompress-bf16-1.cmdbuf}
      memory: {file: cv181x.npz, key: dma-decompress-bf16-1.before}
    expected:
      memory: {file: cv181x.npz, key: dma-decompress-bf16-1.after}
  - name: cv183x-dma-decompress-int-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-decompress-int-1.cmdbuf}
      memory: {file: cv183x.npz, key: dma-decompress-int-1.before}
    expected:
      memory: {file: cv183x.npz, key: dma-decompress-int-1.after}
  - name: cv180x-dma-fill-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: dma-fill-0.cmdbuf}
      memory: {file: cv180x.npz, key: dma-fill-0.before}
    expected:
      memory: {file: cv180x.npz, key: dma-fill-0.after}
  - name: cv183x-dma-global-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-global-1.cmdbuf}
      memory: {file: cv183x.npz, key: dma-global-1.before}
    expected:
      memory: {file: cv183x.npz, key: dma-global-1.after}
  - name: cv182x-dma-hwc-load-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: dma-hwc-load-0.cmdbuf}
      memory: {file: cv182x.npz, key: dma-hwc-load-0.before}
    expected:
      memory: {file: cv182x.npz, key: dma-hwc-load-0.after}
  - name: cv183x-dma-int-to-bf16-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-int-to-bf16-2.cmdbuf}
      memory: {file: cv183x.npz, key: dma-int-to-bf16-2.before}
    expected:
      memory: {file: cv183x.npz, key: dma-int-to-bf16-2.after}
  - name: cv181x-dma-load-0
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: dma-load-0.cmdbuf}
      memory: {file: cv181x.npz, key: dma-load-0.before}
    expected:
      memory: {file: cv181x.npz, key: dma-load-0.after}
  - name: cv183x-dma-local-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-local-2.cmdbuf}
      memory: {file: cv183x.npz, key: dma-local-2.before}
    expected:
      memory: {file: cv183x.npz, key: dma-local-2.after}
  - name: cv180x-dma-lut-index-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: dma-lut-index-0.cmdbuf}
      memory: {file: cv180x.npz, key: dma-lut-index-0.before}
    expected:
      memory: {file: cv180x.npz, key: dma-lut-index-0.after}
  - name: cv183x-dma-matrix-load-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-matrix-load-1.cmdbuf}
      memory: {file: cv183x.npz, key: dma-matrix-load-1.before}
    expected:
      memory: {file: cv183x.npz, key: dma-matrix-load-1.after}
  - name: cv182x-dma-matrix-store-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: dma-matrix-store-0.cmdbuf}
      memory: {file: cv182x.npz, key: dma-matrix-store-0.before}
    expected:
      memory: {file: cv182x.npz, key: dma-matrix-store-0.after}
  - name: cv183x-dma-matrix-transpose-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-matrix-transpose-1.cmdbuf}
      memory: {file: cv183x.npz, key: dma-matrix-transpose-1.before}
    expected:
      memory: {file: cv183x.npz, key: dma-matrix-transpose-1.after}
  - name: cv181x-dma-nc-load-3
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: dma-nc-load-3.cmdbuf}
      memory: {file: cv181x.npz, key: dma-nc-load-3.before}
    expected:
      memory: {file: cv181x.npz, key: dma-nc-load-3.after}
  - name: cv183x-dma-nc-store-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: dma-nc-store-1.cmdbuf}
      memory: {file: cv183x.npz, key: dma-nc-store-1.before}
    expected:
      memory: {file: cv183x.npz, key: dma-nc-store-1.after}
  - name: cv180x-dma-store-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: dma-store-0.cmdbuf}
      memory: {file: cv180x.npz, key: dma-store-0.before}
    expected:
      memory: {file: cv180x.npz, key: dma-store-0.after}
  - name: cv183x-edge-conv-bf16-0
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: edge-conv-bf16-0.cmdbuf}
      memory: {file: cv183x.npz, key: edge-conv-bf16-0.before}
    expected:
      memory: {file: cv183x.npz, key: edge-conv-bf16-0.after}
  - name: cv182x-edge-convert-bf16-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: edge-convert-bf16-0.cmdbuf}
      memory: {file: cv182x.npz, key: edge-convert-bf16-0.before}
    expected:
      memory: {file: cv182x.npz, key: edge-convert-bf16-0.after}
  - name: cv183x-edge-depthwise-bf16-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: edge-depthwise-bf16-2.cmdbuf}
      memory: {file: cv183x.npz, key: edge-depthwise-bf16-2.before}
    expected:
      memory: {file: cv183x.npz, key: edge-depthwise-bf16-2.after}
  - name: cv181x-edge-elementwise-bf16-3
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: edge-elementwise-bf16-3.cmdbuf}
      memory: {file: cv181x.npz, key: edge-elementwise-bf16-3.before}
    expected:
      memory: {file: cv181x.npz, key: edge-elementwise-bf16-3.after}
  - name: cv183x-edge-matmul-bf16-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: edge-matmul-bf16-1.cmdbuf}
      memory: {file: cv183x.npz, key: edge-matmul-bf16-1.before}
    expected:
      memory: {file: cv183x.npz, key: edge-matmul-bf16-1.after}
  - name: cv180x-edge-pool-bf16-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: edge-pool-bf16-0.cmdbuf}
      memory: {file: cv180x.npz, key: edge-pool-bf16-0.before}
    expected:
      memory: {file: cv180x.npz, key: edge-pool-bf16-0.after}
  - name: cv181x-ge-bf16-3
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: ge-bf16-3.cmdbuf}
      memory: {file: cv181x.npz, key: ge-bf16-3.before}
    expected:
      memory: {file: cv181x.npz, key: ge-bf16-3.after}
  - name: cv182x-ge-int-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: ge-int-0.cmdbuf}
      memory: {file: cv182x.npz, key: ge-int-0.before}
    expected:
      memory: {file: cv182x.npz, key: ge-int-0.after}
  - name: cv183x-lut-bf16-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: lut-bf16-3.cmdbuf}
      memory: {file: cv183x.npz, key: lut-bf16-3.before}
    expected:
      memory: {file: cv183x.npz, key: lut-bf16-3.after}
  - name: cv181x-lut-int-0
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: lut-int-0.cmdbuf}
      memory: {file: cv181x.npz, key: lut-int-0.before}
    expected:
      memory: {file: cv181x.npz, key: lut-int-0.after}
  - name: cv183x-mac-bf16-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: mac-bf16-3.cmdbuf}
      memory: {file: cv183x.npz, key: mac-bf16-3.before}
    expected:
      memory: {file: cv183x.npz, key: mac-bf16-3.after}
  - name: cv180x-mac-int-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: mac-int-0.cmdbuf}
      memory: {file: cv180x.npz, key: mac-int-0.before}
    expected:
      memory: {file: cv180x.npz, key: mac-int-0.after}
  - name: cv183x-matmul-addresult-0
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: matmul-addresult-0.cmdbuf}
      memory: {file: cv183x.npz, key: matmul-addresult-0.before}
    expected:
      memory: {file: cv183x.npz, key: matmul-addresult-0.after}
  - name: cv183x-matmul-bf16-psum-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: matmul-bf16-psum-1.cmdbuf}
      memory: {file: cv183x.npz, key: matmul-bf16-psum-1.before}
    expected:
      memory: {file: cv183x.npz, key: matmul-bf16-psum-1.after}
  - name: cv181x-matmul-qdm-1
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: matmul-qdm-1.cmdbuf}
      memory: {file: cv181x.npz, key: matmul-qdm-1.before}
    expected:
      memory: {file: cv181x.npz, key: matmul-qdm-1.after}
  - name: cv183x-matmul-qdm-psum-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: matmul-qdm-psum-3.cmdbuf}
      memory: {file: cv183x.npz, key: matmul-qdm-psum-3.before}
    expected:
      memory: {file: cv183x.npz, key: matmul-qdm-psum-3.after}
  - name: cv180x-matmul-shift-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: matmul-shift-0.cmdbuf}
      memory: {file: cv180x.npz, key: matmul-shift-0.before}
    expected:
      memory: {file: cv180x.npz, key: matmul-shift-0.after}
  - name: cv183x-matmul-shift-psum-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: matmul-shift-psum-2.cmdbuf}
      memory: {file: cv183x.npz, key: matmul-shift-psum-2.before}
    expected:
      memory: {file: cv183x.npz, key: matmul-shift-psum-2.after}
  - name: cv182x-matmul-wide-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: matmul-wide-0.cmdbuf}
      memory: {file: cv182x.npz, key: matmul-wide-0.before}
    expected:
      memory: {file: cv182x.npz, key: matmul-wide-0.after}
  - name: cv183x-max-bf16-0
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: max-bf16-0.cmdbuf}
      memory: {file: cv183x.npz, key: max-bf16-0.before}
    expected:
      memory: {file: cv183x.npz, key: max-bf16-0.after}
  - name: cv181x-max-int-3
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: max-int-3.cmdbuf}
      memory: {file: cv181x.npz, key: max-int-3.before}
    expected:
      memory: {file: cv181x.npz, key: max-int-3.after}
  - name: cv183x-maxpool-bf16-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: maxpool-bf16-1.cmdbuf}
      memory: {file: cv183x.npz, key: maxpool-bf16-1.before}
    expected:
      memory: {file: cv183x.npz, key: maxpool-bf16-1.after}
  - name: cv180x-maxpool-int-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: maxpool-int-0.cmdbuf}
      memory: {file: cv180x.npz, key: maxpool-int-0.before}
    expected:
      memory: {file: cv180x.npz, key: maxpool-int-0.after}
  - name: cv183x-mdsum-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: mdsum-1.cmdbuf}
      memory: {file: cv183x.npz, key: mdsum-1.before}
    expected:
      memory: {file: cv183x.npz, key: mdsum-1.after}
  - name: cv183x-min-int-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: min-int-2.cmdbuf}
      memory: {file: cv183x.npz, key: min-int-2.before}
    expected:
      memory: {file: cv183x.npz, key: min-int-2.after}
  - name: cv181x-minpool-bf16-2
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: minpool-bf16-2.cmdbuf}
      memory: {file: cv181x.npz, key: minpool-bf16-2.before}
    expected:
      memory: {file: cv181x.npz, key: minpool-bf16-2.after}
  - name: cv180x-minpool-int-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: minpool-int-0.cmdbuf}
      memory: {file: cv180x.npz, key: minpool-int-0.before}
    expected:
      memory: {file: cv180x.npz, key: minpool-int-0.after}
  - name: cv180x-mul-bf16-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: mul-bf16-0.cmdbuf}
      memory: {file: cv180x.npz, key: mul-bf16-0.before}
    expected:
      memory: {file: cv180x.npz, key: mul-bf16-0.after}
  - name: cv183x-mul-int-2
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: mul-int-2.cmdbuf}
      memory: {file: cv183x.npz, key: mul-int-2.before}
    expected:
      memory: {file: cv183x.npz, key: mul-int-2.after}
  - name: cv182x-mul-qdm-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: mul-qdm-0.cmdbuf}
      memory: {file: cv182x.npz, key: mul-qdm-0.before}
    expected:
      memory: {file: cv182x.npz, key: mul-qdm-0.after}
  - name: cv183x-or-int-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: or-int-1.cmdbuf}
      memory: {file: cv183x.npz, key: or-int-1.before}
    expected:
      memory: {file: cv183x.npz, key: or-int-1.after}
  - name: cv181x-quirk-bf16-pad-1
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: quirk-bf16-pad-1.cmdbuf}
      memory: {file: cv181x.npz, key: quirk-bf16-pad-1.before}
    expected:
      memory: {file: cv181x.npz, key: quirk-bf16-pad-1.after}
  - name: cv183x-quirk-depthwise-qdm-dilated-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: quirk-depthwise-qdm-dilated-3.cmdbuf}
      memory: {file: cv183x.npz, key: quirk-depthwise-qdm-dilated-3.before}
    expected:
      memory: {file: cv183x.npz, key: quirk-depthwise-qdm-dilated-3.after}
  - name: cv180x-quirk-sync-reordered-0
    op: cmdbuf
    semantics: cv180x
    inputs:
      cmdbuf: {file: cv180x.npz, key: quirk-sync-reordered-0.cmdbuf}
      memory: {file: cv180x.npz, key: quirk-sync-reordered-0.before}
    expected:
      memory: {file: cv180x.npz, key: quirk-sync-reordered-0.after}
  - name: cv183x-shift-int-3
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: shift-int-3.cmdbuf}
      memory: {file: cv183x.npz, key: shift-int-3.before}
    expected:
      memory: {file: cv183x.npz, key: shift-int-3.after}
  - name: cv182x-sub-bf16-0
    op: cmdbuf
    semantics: cv182x
    inputs:
      cmdbuf: {file: cv182x.npz, key: sub-bf16-0.cmdbuf}
      memory: {file: cv182x.npz, key: sub-bf16-0.before}
    expected:
      memory: {file: cv182x.npz, key: sub-bf16-0.after}
  - name: cv183x-sub-int-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: sub-int-1.cmdbuf}
      memory: {file: cv183x.npz, key: sub-int-1.before}
    expected:
      memory: {file: cv183x.npz, key: sub-int-1.after}
  - name: cv181x-sync-pipeline-1
    op: cmdbuf
    semantics: cv181x
    inputs:
      cmdbuf: {file: cv181x.npz, key: sync-pipeline-1.cmdbuf}
      memory: {file: cv181x.npz, key: sync-pipeline-1.before}
    expected:
      memory: {file: cv181x.npz, key: sync-pipeline-1.after}
  - name: cv183x-xor-int-1
    op: cmdbuf
    semantics: cv183x
    inputs:
      cmdbuf: {file: cv183x.npz, key: xor-int-1.cmdbuf}
      memory: {file: cv183x.npz, key: xor-int-1.before}
    expected:
      memory: {file: cv183x.npz, key: xor-int-1.after}
