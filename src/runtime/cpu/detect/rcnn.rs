//! Faster R-CNN's three stages: `proposal`, `roi_pooling` and `frcn_detection`.
//!
//! A region is a row of five: its batch item, then left, top, right and bottom.

use std::cmp::Reverse;
use std::ops::Range;

use super::{
    Detection, class_rows, corners, gather, ordered, pixels, shared, suppress, write_rows,
};
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::Call;
use crate::runtime::cpu::{Function, floats, item, operands};

const RATIOS: [f32; 3] = [0.5, 1.0, 2.0];
const SCALES: [f32; 3] = [8.0, 16.0, 32.0];
const ANCHORS: usize = RATIOS.len() * SCALES.len();

/// The corners of a box, given by centre and size, once `delta` has moved and stretched it.
fn moved([x, y, width, height]: [f32; 4], delta: [f32; 4]) -> [f32; 4] {
    let size = [width * delta[2].exp(), height * delta[3].exp()];
    corners([x + width * delta[0], y + height * delta[1], size[0], size[1]])
}

/// The areas count the pixels of both edges, and the intersection does not.
fn overlaps(a: [f32; 4], b: [f32; 4], limit: f32) -> bool {
    let [width, height] = shared(a, b);
    let both = width * height;
    width > 0.0 && height > 0.0 && both / (pixels(a) + pixels(b) - both) > limit
}

pub(in crate::runtime::cpu) fn proposal(call: &Call) -> Result<Function> {
    let (([], y), arguments) = (operands(call)?, &call.arguments);
    let (order, [scores, deltas]) = ordered(call, |shape| shape[1])?;
    let [batch, _, rows, columns] = scores.shape;
    floats(scores, &[batch, 2 * ANCHORS, rows, columns])?;
    floats(deltas, &[batch, 4 * ANCHORS, rows, columns])?;
    floats(y, &[batch, y.len() / y.shape[0]])?;
    let (stride, base) =
        (arguments.size("feat_stride")?, arguments.size("anchor_base_size")? as f32);
    let last =
        [arguments.size("net_input_w")? as f32 - 1.0, arguments.size("net_input_h")? as f32 - 1.0];
    let (threshold, limit) =
        (arguments.real("rpn_obj_threshold")?, arguments.real("rpn_nms_threshold")?);
    let keep = arguments.count("rpn_nms_post_top_n")?;
    let (area, per_item) = (rows * columns, y.len() / batch);

    let anchor = move |number: usize, cell: usize| {
        let (ratio, scale) = (RATIOS[number / SCALES.len()], SCALES[number % SCALES.len()]);
        let width = (base * base / ratio).sqrt().round();
        let [x, y] =
            [cell % columns, cell / columns].map(|at| (at * stride) as f32 + 0.5 * (base - 1.0));
        [x, y, width * scale, (width * ratio).round() * scale]
    };
    Ok(Function::new(move |inputs, outputs, _| {
        for (n, y) in outputs[0].view_mut::<f32>().chunks_exact_mut(per_item).enumerate() {
            let [scores, deltas] = order.map(|position| item(&inputs[position], n, batch));
            // The first planes are the background's.
            let scores = scores[ANCHORS * area..].iter().enumerate();
            let found =
                gather(scores.filter(|(_, score)| **score >= threshold).map(|(at, &score)| {
                    let (number, cell) = (at / area, at % area);
                    let delta =
                        [0, 1, 2, 3].map(|plane| deltas[(4 * number + plane) * area + cell]);
                    let bounds = moved(anchor(number, cell), delta);
                    let bounds = [0, 1, 2, 3].map(|side| bounds[side].clamp(0.0, last[side % 2]));
                    Detection { bounds, class: 0, score }
                }))?;
            if found.is_empty() {
                bail!(
                    Undefined: "no box reaches `rpn_obj_threshold`, on which the vendor's runtime \
                                reads out of bounds; compile with a lower threshold"
                );
            }
            let kept = suppress(found, |a, b| overlaps(a, b, limit)).into_iter().take(keep);
            write_rows(
                y,
                kept.map(|Detection { bounds: [a, b, c, d], .. }| [n as f32, a, b, c, d]),
            )?;
        }
        Ok(())
    }))
}

pub(in crate::runtime::cpu) fn roi_pooling(call: &Call) -> Result<Function> {
    let (([first, second], y), arguments) = (operands(call)?, &call.arguments);
    let in_order = first.shape[1] == y.shape[1] && second.shape[2] == y.shape[0];
    let order = if in_order { [0, 1] } else { [1, 0] };
    let [x, regions] = order.map(|position| &call.inputs[position]);
    let ([batch, channels, height, width], count) = (x.shape, regions.shape[2]);
    let (rows, columns) = (arguments.size("pooled_h")?, arguments.size("pooled_w")?);
    let scale = arguments.real("spatial_scale")?;
    floats(x, &x.shape)?;
    floats(regions, &[batch, count, 5])?;
    floats(y, &[batch, count, channels, rows, columns])?;

    Ok(Function::new(move |inputs, outputs, _| {
        let regions = inputs[order[1]].view::<f32>().as_chunks::<5>().0;
        let targets = outputs[0].view_mut::<f32>().chunks_exact_mut(channels * rows * columns);
        for (number, (region @ &[n, bounds @ ..], y)) in regions.iter().zip(targets).enumerate() {
            let bounds = bounds.map(|side| (side * scale).round());
            // Beyond this, the vendor's 32-bit sums overflow.
            let is_sane = bounds.iter().all(|side| side.abs() < 2f32.powi(29));
            if !(is_sane && (0.0..batch as f32).contains(&n.trunc())) {
                bail!(Undefined: "region {number} is {region:?}, which is in none of {batch} image(s)");
            }
            let [left, top, right, bottom] = bounds.map(|side| side as i64);
            let x = item(&inputs[order[0]], n as usize, batch);
            for (at, y) in y.iter_mut().enumerate() {
                let plane = &x[at / (rows * columns) * height * width..];
                let across = bin([left, right], at % columns, columns, width);
                let lines = bin([top, bottom], at / columns % rows, rows, height);
                let values = lines.flat_map(|line| &plane[line * width..][across.clone()]);
                // It starts from 0, so negative values give 0.
                *y = values.fold(0.0, |max, &value| if value > max { value } else { max });
            }
        }
        Ok(())
    }))
}

/// The pixels, among `size`, of one of the `bins` into which `first..=last` is cut.
fn bin([first, last]: [i64; 2], index: usize, bins: usize, size: usize) -> Range<usize> {
    let step = (last - first + 1).max(1) as f32 / bins as f32;
    let inside = |offset: f32| (first + offset as i64).clamp(0, size as i64) as usize;
    inside((index as f32 * step).floor())..inside(((index + 1) as f32 * step).ceil())
}

pub(in crate::runtime::cpu) fn detection(call: &Call) -> Result<Function> {
    let (([], y), arguments) = (operands(call)?, &call.arguments);
    let (order, [deltas, scores, regions]) = ordered(call, |shape| Reverse(shape[1]))?;
    let (count, classes) = (regions.shape[2], arguments.size("class_num")?);
    if regions.shape[0] > 1 {
        bail!(
            Unsupported: "the vendor's runtime reads out of bounds for a batch above 1; compile \
                          for one image"
        );
    }
    floats(regions, &[count, 5])?;
    floats(scores, &[count, classes])?;
    floats(deltas, &[count, classes, 4])?;
    floats(y, &y.shape)?;
    let (threshold, limit) = (arguments.real("obj_threshold")?, arguments.real("nms_threshold")?);
    let keep = arguments.count("keep_topk")?;

    Ok(Function::new(move |inputs, outputs, _| {
        let [deltas, scores, regions] = order.map(|position| inputs[position].view::<f32>());
        // Class 0 is the background.
        let scores = scores.iter().enumerate().filter(|(at, _)| at % classes != 0);
        let found = gather(scores.filter(|(_, score)| **score > threshold).map(|(at, &score)| {
            let [_, left, top, right, bottom] = regions.as_chunks().0[at / classes];
            let (width, height) = (right - left + 1.0, bottom - top + 1.0);
            let region = [left + width * 0.5, top + height * 0.5, width, height];
            Detection {
                bounds: moved(region, deltas.as_chunks().0[at]),
                class: at % classes,
                score,
            }
        }))?;
        if found.len() > count {
            bail!(
                Undefined: "{} boxes exceed `obj_threshold`, but the vendor's runtime has room \
                            for one for each of the {count} regions; compile with a higher threshold",
                found.len()
            );
        }
        let kept = suppress(found, |a, b| overlaps(a, b, limit));
        write_rows(outputs[0].view_mut(), class_rows(kept).take(keep))
    }))
}
