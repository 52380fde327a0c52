#!/usr/bin/env python3
"""Write residual networks of growing depth, to see how the time of `validate` grows.

    benches/validate_networks.py FOLDER

Each `deepN.onnx` comes with an input `deepN.npz`. Deploy them in INT8 for cv181x with
`--debug --compare_all`, and give the folders to benches/validate.py. It needs numpy and onnx.
"""

import sys
from pathlib import Path

import numpy as np
import onnx  # type: ignore[import-not-found, unused-ignore]

CHANNELS = 64
SHAPE = [1, CHANNELS, 56, 56]
BLOCKS_PER_UNIT = 14


def network(blocks: int, rng: np.random.Generator) -> onnx.ModelProto:
    nodes: list[onnx.NodeProto] = []
    weights: list[onnx.TensorProto] = []

    def node(kind: str, *inputs: str, **attributes: list[int]) -> str:
        name = f"{kind.lower()}{len(nodes)}"
        nodes.append(onnx.helper.make_node(kind, inputs, [name], name=name, **attributes))
        return name

    def weight(scale: float, *shape: int) -> str:
        name = f"w{len(weights)}"
        values = (scale * rng.standard_normal(shape)).astype(np.float32)
        weights.append(onnx.numpy_helper.from_array(values, name))
        return name

    def conv(x: str, size: int, gain: float) -> str:
        kernel = weight(gain / (size * CHANNELS**0.5), CHANNELS, CHANNELS, size, size)
        bias = weight(0.1 * gain, CHANNELS)
        return node("Conv", x, kernel, bias, kernel_shape=[size] * 2, pads=[size // 2] * 4)

    x = "input"
    for _ in range(blocks):
        # A weak branch keeps the values in range however deep the network is.
        x = node("Relu", node("Add", x, conv(node("Relu", conv(x, 3, 1.0)), 1, 0.05)))
    first, last = (
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, SHAPE)
        for name in ("input", x)
    )
    graph = onnx.helper.make_graph(nodes, "deep", [first], [last], weights)
    return onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 13)])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(1)
    for units in (1, 3, 10):
        onnx.save(network(BLOCKS_PER_UNIT * units, rng), str(folder / f"deep{units}.onnx"))
        np.savez(folder / f"deep{units}.npz", input=rng.standard_normal(SHAPE).astype(np.float32))


if __name__ == "__main__":
    main()
