//! `yolo_detection`. The decoding is YOLOv3's, whichever version the network is.

use std::cmp::Reverse;

use super::{Detection, class_rows, corners, ordered, shared, suppress, write_rows};
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::{Arguments, Call};
use crate::runtime::cpu::{Function, Quirks, floats, item, operands};

/// The vendor's runtime aborts on more.
const MAX_CANDIDATES: usize = 200;

/// Width and height of three anchors for each input, widest input first.
const V3_ANCHORS: &str = "10,13,16,30,33,23, 30,61,62,45,59,119, 116,90,156,198,373,326";
const V4_ANCHORS: &str = "142,110,192,243,459,401, 36,75,76,55,72,146, 12,16,19,36,40,28";
const TINY_ANCHORS: &str = "10,14,23,27,37,58, 81,82,135,169,344,319";

/// One input: for each anchor the planes of x, y, width, height, objectness and the classes.
struct Head {
    input: usize,
    rows: usize,
    columns: usize,
    anchors: [f32; 6],
}

struct BoxDecoder {
    classes: usize,
    /// Width and height of the network's input.
    image: [f32; 2],
    threshold: f32,
}

pub(in crate::runtime::cpu) fn prepare(call: &Call) -> Result<Function> {
    let (([], y), arguments) = (operands(call)?, &call.arguments);
    let tiny = arguments.flag("tiny").unwrap_or(false);
    let widest = |shape: [usize; 4]| Reverse(shape[3]);
    let order = match tiny {
        true => ordered::<2, _>(call, widest)?.0.to_vec(),
        false => ordered::<3, _>(call, widest)?.0.to_vec(),
    };
    let decoder = BoxDecoder {
        classes: arguments.integer("class_num").map_or(Ok(80), |_| arguments.size("class_num"))?,
        image: [arguments.size("net_input_w")? as f32, arguments.size("net_input_h")? as f32],
        threshold: arguments.real("obj_threshold")?,
    };
    let (limit, keep) = (arguments.real("nms_threshold")?, arguments.count("keep_topk")?);
    let anchors = anchors(arguments, tiny)?;
    if anchors.len() != 6 * order.len() {
        bail!(
            "`anchors` has {} numbers, but each of {} inputs needs 6",
            anchors.len(),
            order.len()
        );
    }
    floats(y, &y.shape)?;
    let (batch, mut heads) = (call.inputs[order[0]].shape[0], Vec::new());
    // After `--add_postprocess` the output has the rows of all images in its one item.
    let (listed, len) = (y.shape[0], y.len());
    if listed > batch || len < batch {
        bail!("{y} does not fit a batch of {batch}");
    }
    for (input, &anchors) in order.into_iter().zip(anchors.as_chunks().0) {
        let [_, channels, rows, columns] = call.inputs[input].shape;
        floats(
            &call.inputs[input],
            &[batch, channels.max(3 * (5 + decoder.classes)), rows, columns],
        )?;
        heads.push(Head { input, rows, columns, anchors });
    }

    let function = Function::new(move |inputs, outputs, quirks| {
        let items = if quirks == Quirks::Vendor { listed } else { batch };
        let rows = outputs[0].view_mut::<f32>();
        rows.fill(0.0);
        for (n, y) in rows.chunks_exact_mut(len / items).take(items).enumerate() {
            let found = heads.iter().flat_map(|head| {
                let (decoder, x) = (&decoder, item(&inputs[head.input], n, batch));
                let boxes = 0..3 * head.rows * head.columns;
                boxes.filter_map(move |index| decoder.decode(head, x, index / 3, index % 3))
            });
            let found: Vec<_> = found.take(MAX_CANDIDATES + 1).collect();
            if found.len() > MAX_CANDIDATES {
                bail!(
                    Undefined: "more than {MAX_CANDIDATES} boxes reach `obj_threshold`, on which \
                                the vendor's runtime aborts; compile with a higher threshold"
                );
            }
            let kept = suppress(found, |a, b| overlap(a, b) > limit);
            write_rows(y, class_rows(kept).take(keep))?;
        }
        Ok(())
    });
    let quirk = "the vendor's runtime takes the batch from the output, and so finds boxes only in \
                 the first image";
    Ok(function.suspect_if(listed < batch, quirk))
}

fn anchors(arguments: &Arguments, tiny: bool) -> Result<Vec<f32>> {
    let text = match arguments.text("anchors") {
        Ok(text) if !text.is_empty() => text,
        _ if tiny => TINY_ANCHORS,
        _ if arguments.flag("yolo_v4").unwrap_or(false) => V4_ANCHORS,
        _ => V3_ANCHORS,
    };
    let number = |word: &str| match word.trim().parse::<f64>() {
        Ok(number) => Ok(number as f32),
        Err(_) => bail!("`anchors` holds `{word}`, which is not a number"),
    };
    text.split_terminator(',').map(number).collect()
}

impl BoxDecoder {
    /// The box of one cell and anchor, if it reaches the threshold.
    fn decode(&self, head: &Head, x: &[f32], cell: usize, anchor: usize) -> Option<Detection> {
        let Head { rows, columns, anchors, .. } = *head;
        let value = |plane: usize| x[(anchor * (5 + self.classes) + plane) * rows * columns + cell];
        let sigmoid = |plane| 1.0 / (1.0 + (-value(plane)).exp());
        let objectness = sigmoid(4);
        if objectness < self.threshold {
            return None;
        }
        let (class, probability) = likeliest((5..5 + self.classes).map(value));
        let score = objectness * probability;
        if score < self.threshold {
            return None;
        }
        let bounds = [
            (sigmoid(0) + (cell % columns) as f32) / columns as f32,
            (sigmoid(1) + (cell / columns) as f32) / rows as f32,
            value(2).exp() * anchors[2 * anchor] / self.image[0],
            value(3).exp() * anchors[2 * anchor + 1] / self.image[1],
        ];
        Some(Detection { bounds, class, score })
    }
}

/// The first class with the largest softmax, and that.
fn likeliest(logits: impl Iterator<Item = f32> + Clone) -> (usize, f32) {
    // Where a logit lies below this, all are scaled by how far.
    const FLOOR: f32 = -100.0;
    let max = logits.clone().fold(f32::NEG_INFINITY, f32::max);
    let min = logits.clone().fold(f32::INFINITY, f32::min);
    let power = |x: f32| if min < FLOOR { (x - max) / min * FLOOR } else { x - max }.exp();
    let sum = logits.clone().map(power).fold(0.0, |sum, power| sum + power);
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    logits.map(|x| power(x) / sum).enumerate().fold((0, 0.0), better)
}

/// Intersection over union.
fn overlap(a: [f32; 4], b: [f32; 4]) -> f32 {
    let [width, height] = shared(corners(a), corners(b));
    let both = if width < 0.0 || height < 0.0 { 0.0 } else { width * height };
    both / (a[2] * a[3] + b[2] * b[3] - both)
}
