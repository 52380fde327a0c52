//! The post-processing of detectors, and what they share: boxes, suppression and rows.
//!
//! Each detector measures overlap in its own way, and the order of the f32 operations shows in
//! which boxes survive.

pub(super) mod rcnn;
pub(super) mod retinaface;
pub(super) mod ssd;
pub(super) mod yolo;

use super::Call;
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::TensorSpec;

/// Suppression compares pairs, so its time grows with the square of their number.
const MAX_CANDIDATES: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Detection {
    /// Left, top, right and bottom, except for YOLO's centre and size.
    bounds: [f32; 4],
    class: usize,
    score: f32,
}

/// The positions of a call's `N` inputs, ordered by `key` of their shapes, and those inputs.
fn ordered<const N: usize, K: Ord>(
    call: &Call,
    key: impl Fn([usize; 4]) -> K,
) -> Result<([usize; N], [&TensorSpec; N])> {
    if call.inputs.len() != N {
        bail!("it needs {N} inputs, and has {}", call.inputs.len());
    }
    let mut order = std::array::from_fn(|position| position);
    order.sort_by_key(|&position| key(call.inputs[position].shape));
    Ok((order, order.map(|position| &call.inputs[position])))
}

/// Left, top, right and bottom of a box with this centre and size.
fn corners([x, y, width, height]: [f32; 4]) -> [f32; 4] {
    [x - 0.5 * width, y - 0.5 * height, x + 0.5 * width, y + 0.5 * height]
}

/// Width and height of what two boxes share; negative if they are apart.
fn shared(a: [f32; 4], b: [f32; 4]) -> [f32; 2] {
    let lesser = |side: usize| if b[side] < a[side] { b[side] } else { a[side] };
    let greater = |side: usize| if a[side] < b[side] { b[side] } else { a[side] };
    [lesser(2) - greater(0), lesser(3) - greater(1)]
}

/// The area of a box that includes the pixels of both edges.
fn pixels([left, top, right, bottom]: [f32; 4]) -> f32 {
    (right - left + 1.0) * (bottom - top + 1.0)
}

/// The candidates, if there are not too many to suppress.
fn gather<T>(candidates: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let candidates: Vec<_> = candidates.take(MAX_CANDIDATES + 1).collect();
    if candidates.len() > MAX_CANDIDATES {
        bail!(
            Limit: "more than the limit of {MAX_CANDIDATES} boxes reach the threshold; raise it"
        );
    }
    Ok(candidates)
}

/// Goes through the pairs of each class in the order given. Of two that overlap, the one with the
/// lower score goes, or the later one of a tie.
fn suppress(
    candidates: Vec<Detection>,
    overlap: impl Fn([f32; 4], [f32; 4]) -> bool,
) -> Vec<Detection> {
    let mut slots: Vec<_> = candidates.into_iter().map(Some).collect();
    for first in 0..slots.len() {
        let Some(a) = slots[first] else { continue };
        for second in first + 1..slots.len() {
            match slots[second].filter(|b| a.class == b.class && overlap(a.bounds, b.bounds)) {
                Some(b) if a.score < b.score => {
                    slots[first] = None;
                    break;
                }
                Some(_) => slots[second] = None,
                None => {}
            }
        }
    }
    slots.into_iter().flatten().collect()
}

/// Writes rows end to end, whatever the width of the tensor, and zeros after them.
fn write_rows<const N: usize>(y: &mut [f32], rows: impl Iterator<Item = [f32; N]>) -> Result<()> {
    let values: Vec<_> = rows.flatten().collect();
    if values.len() > y.len() {
        bail!(Model: "{} boxes are kept, but the output holds {}", values.len() / N, y.len() / N);
    }
    y.fill(0.0);
    y[..values.len()].copy_from_slice(&values);
    Ok(())
}

/// The rows of `yolo_detection` and `frcn_detection`. A score of 0 marks a suppressed box there.
fn class_rows(kept: Vec<Detection>) -> impl Iterator<Item = [f32; 6]> {
    let row = |Detection { bounds: [a, b, c, d], class, score }| [a, b, c, d, class as f32, score];
    kept.into_iter().filter(|it| it.score > 0.0).map(row)
}
