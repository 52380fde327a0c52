"""Scores a classifier on a data set, spread over a Dask cluster. Needs `pip install "dask[distributed]"`.

Each worker needs qdmsim, but no file: the model travels as a pickle, once.
"""

import argparse
from contextlib import ExitStack
from typing import Any

import numpy as np
from dask.distributed import Client, LocalCluster
from numpy.typing import NDArray

import qdmsim

INFERENCES_PER_TASK = 32


def classify(model: qdmsim.Model, images: NDArray[Any]) -> NDArray[np.intp]:
    """The best class of each image."""
    batch, scores = model.inputs[0].shape[0], model.outputs[0].name
    best = []
    for start in range(0, len(images), batch):
        # A last, short batch is filled up with repeats.
        outputs = model.run(images.take(range(start, start + batch), axis=0, mode="wrap"), dequantize=True)
        if not outputs.defined:
            raise RuntimeError(f"a chip does not define these scores: {outputs.warnings}")
        best.append(outputs[scores].reshape(batch, -1).argmax(axis=1))
    return np.concatenate(best)[: len(images)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a .cvimodel with one input, whose first output is the scores")
    parser.add_argument("images", help="an .npy of preprocessed images, stacked along the first axis")
    parser.add_argument("labels", help="an .npy with the class of each")
    parser.add_argument("--scheduler", help="a running cluster's address [default: start a local one]")
    arguments = parser.parse_args()
    model = qdmsim.Model(arguments.model)
    images, labels = np.load(arguments.images, mmap_mode="r"), np.load(arguments.labels).ravel()
    if len(images) != len(labels) or not len(labels):
        parser.error(f"there are {len(images)} images and {len(labels)} labels")

    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(
            LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0")
        )
        client = stack.enter_context(Client(cluster))
        shared = client.scatter(model, broadcast=True)
        step = INFERENCES_PER_TASK * model.inputs[0].shape[0]
        parts = (np.array(images[start : start + step]) for start in range(0, len(images), step))
        tasks = [client.submit(classify, shared, client.scatter(part, hash=False)) for part in parts]
        right = int((np.concatenate(client.gather(tasks)) == labels).sum())
    print(f"{right} of {len(labels)} right ({right / len(labels):.1%}) on {model.chip}")


if __name__ == "__main__":
    main()
