"""Draws a detector's boxes on a photo. Needs `pip install pillow`.

It reads a model that ends in the vendor's YOLO or SSD routine, and the six raw heads of a YOLOv8 or
YOLO11, as the reCamera's stock detector has them.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

import qdmsim

# Rows of left, top, right, bottom, class and score. Places are fractions of the model's input.
Boxes = NDArray[Any]
DISTANCE_BINS = 16
OVERLAP = 0.45


def from_yolo_routine(output: NDArray[Any]) -> Boxes:
    # Rows are packed six wide, even where the tensor is seven wide.
    rows = output.ravel()[: output.size // 6 * 6].reshape(-1, 6)
    centre, size = rows[:, :2], rows[:, 2:4]
    return np.hstack([centre - size / 2, centre + size / 2, rows[:, 4:]])


def from_ssd_routine(output: NDArray[Any]) -> Boxes:
    return output.reshape(-1, 7)[:, [3, 4, 5, 6, 1, 2]]


def from_head(distances: NDArray[Any], logits: NDArray[Any]) -> Boxes:
    """Each cell has class logits, and logits for its distance to each side of a box."""
    height, width = logits.shape[2:]
    weights = np.exp(distances.reshape(4, DISTANCE_BINS, -1).astype(np.float64))
    sides = (np.arange(DISTANCE_BINS) @ weights / weights.sum(axis=1)).T
    centre = np.indices((height, width)).reshape(2, -1)[::-1].T + 0.5
    corners = np.hstack([centre - sides[:, :2], centre + sides[:, 2:]]) / np.tile([width, height], 2)
    classes = logits.reshape(-1, height * width)
    return np.column_stack([corners, classes.argmax(axis=0), 1 / (1 + np.exp(-classes.max(axis=0)))])


def suppress(boxes: Boxes) -> Boxes:
    """Of boxes of one class that overlap, keeps the best."""
    kept, rest = [], boxes[np.argsort(-boxes[:, 5], kind="stable")]
    while len(rest):
        best, rest = rest[0], rest[1:]
        kept.append(best)
        shared = (np.minimum(best[2:4], rest[:, 2:4]) - np.maximum(best[:2], rest[:, :2])).clip(0).prod(axis=1)
        union = (best[2:4] - best[:2]).prod() + (rest[:, 2:4] - rest[:, :2]).prod(axis=1) - shared
        rest = rest[(rest[:, 4] != best[4]) | (shared <= OVERLAP * union)]
    return np.reshape(kept, (-1, 6))


def detect(model: qdmsim.Model, image: NDArray[Any], threshold: float) -> Boxes:
    outputs = list(model.run(image, dequantize=True).values())
    routines = {routine.get("function") for routine in qdmsim.inspect(model).routines}
    if model.inputs[0].shape[0] != 1:
        sys.exit("error: this example takes a model with a batch of 1")
    if routines & {"yolo_detection", "detectionoutput"}:
        boxes = (from_yolo_routine if "yolo_detection" in routines else from_ssd_routine)(outputs[0])
        return boxes[boxes[:, 5] > threshold]
    if [it.shape[1] for it in outputs[::2]] != [4 * DISTANCE_BINS] * 3 or len(outputs) != 6:
        sys.exit(f"error: this example does not know the outputs of {model}")
    boxes = np.vstack([from_head(*pair) for pair in zip(outputs[::2], outputs[1::2])])
    return suppress(boxes[boxes[:, 5] > threshold])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a .cvimodel, or a .mud file")
    parser.add_argument("photo", help="a JPEG or PNG")
    parser.add_argument("output", help="the picture to write")
    parser.add_argument("--threshold", type=float, default=0.3, help="draw boxes with a higher score")
    parser.add_argument("--classes", type=Path, help="a file with the name of a class on each line")
    parser.add_argument("--resize", default="letterbox")
    parser.add_argument("--pixel-format", help="this and the next two, if the model's files do not say")
    parser.add_argument("--mean", type=float, nargs="+")
    parser.add_argument("--scale", type=float, nargs="+")
    given = parser.parse_args()
    if Path(given.output).resolve() == Path(given.photo).resolve():
        parser.error("the output would replace the photo")
    names = dict(enumerate(given.classes.read_text("utf-8-sig").splitlines())) if given.classes else {}

    model = qdmsim.Model(given.model)
    preprocessing = qdmsim.Preprocessing(
        model, resize=given.resize, pixel_format=given.pixel_format, mean=given.mean, scale=given.scale
    )
    print(f"Preprocessing: {preprocessing}")
    picture = preprocessing.read(given.photo)
    boxes = detect(model, picture.array, max(given.threshold, 0))

    photo = ImageOps.exif_transpose(Image.open(given.photo)).convert("RGB")
    left, top, right, bottom = picture.bounds
    pen = ImageDraw.Draw(photo)
    for box in boxes:
        places = (box[:4].reshape(2, 2) - [left, top]) / [right - left, bottom - top]
        corners = (places.clip(0, 1) * photo.size).round().astype(int).ravel().tolist()
        label = f"{names.get(int(box[4]), f'class {int(box[4])}')} {box[5]:.2f}"
        pen.rectangle(corners, outline="red", width=1 + min(photo.size) // 300)
        pen.text((corners[0] + 4, corners[1] + 2), label, stroke_width=2, stroke_fill="red")
        print(f"{label} at {corners}")
    photo.save(given.output)


if __name__ == "__main__":
    try:
        main()
    except qdmsim.Error as error:
        sys.exit(f"error: {error}")
