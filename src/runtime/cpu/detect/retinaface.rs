//! `retinaface_detection`: faces with five landmarks each.

use super::{corners, gather, ordered, pixels, shared, write_rows};
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::Call;
use crate::runtime::cpu::{Function, floats, item, operands, order};

/// Each level's stride, and the scales of its two square anchors.
const LEVELS: [(usize, [f32; 2]); 3] = [(32, [32.0, 16.0]), (16, [8.0, 4.0]), (8, [2.0, 1.0])];

struct Face {
    bounds: [f32; 4],
    score: f32,
    /// x and y of each.
    landmarks: [f32; 10],
}

pub(in crate::runtime::cpu) fn prepare(call: &Call) -> Result<Function> {
    let (([], y), arguments) = (operands(call)?, &call.arguments);
    // This gives scores, boxes and landmarks for each level.
    let (order, specs) = ordered::<9, _>(call, |[_, channels, _, width]| (width, channels))?;
    let (batch, per_item) = (y.shape[0], y.len() / y.shape[0]);
    let grids = [0, 3, 6].map(|scores| [specs[scores].shape[2], specs[scores].shape[3]]);
    for (position, spec) in specs.into_iter().enumerate() {
        let [rows, columns] = grids[position / 3];
        floats(spec, &[batch, [4, 8, 20][position % 3], rows, columns])?;
    }
    floats(y, &y.shape)?;
    let threshold = arguments.real("confidence_threshold")?;
    let (limit, keep) = (arguments.real("nms_threshold")?, arguments.count("keep_topk")?);

    Ok(Function::new(move |inputs, outputs, _| {
        for (n, y) in outputs[0].view_mut::<f32>().chunks_exact_mut(per_item).enumerate() {
            let mut faces = gather((0..LEVELS.len()).flat_map(|level| {
                let planes = [0, 1, 2].map(|part| item(&inputs[order[3 * level + part]], n, batch));
                decode(LEVELS[level], grids[level], planes, threshold)
            }))?;
            if faces.iter().any(|face| face.score.is_nan()) {
                bail!(Undefined: "a score is NaN, which has no rank");
            }
            order::sort(&mut faces, |face| face.score);
            write_rows(y, survivors(&faces, limit).take(keep).map(Face::row))?;
        }
        Ok(())
    }))
}

/// One level's faces above the threshold, by anchor, row and column.
fn decode(
    (stride, scales): (usize, [f32; 2]),
    [rows, columns]: [usize; 2],
    [scores, boxes, landmarks]: [&[f32]; 3],
    threshold: f32,
) -> impl Iterator<Item = Face> {
    let area = rows * columns;
    // The first two planes are the background's.
    scores[2 * area..].iter().enumerate().filter_map(move |(index, &score)| {
        if score <= threshold {
            return None;
        }
        let (anchor, cell) = (index / area, index % area);
        // A sign slip in the vendor's anchors: they should be 16 * scale wide, around 7.5.
        let size = 17.0 * scales[anchor] + 1.0;
        let centre = [cell % columns, cell / columns].map(|at| (at * stride) as f32 + 8.5);
        let delta = |plane: usize| boxes[(4 * anchor + plane) * area + cell];
        let middle = |axis: usize| delta(axis) * size + centre[axis];
        let extent = |plane| (f64::from(delta(plane)).exp() * f64::from(size)) as f32 - 1.0;
        let landmark = |k: usize| centre[k % 2] + landmarks[(10 * anchor + k) * area + cell] * size;
        let bounds = corners([middle(0), middle(1), extent(2), extent(3)]);
        Some(Face { bounds, score, landmarks: std::array::from_fn(landmark) })
    })
}

/// Each face that is kept suppresses later ones. By a slip, the vendor's code measures that with
/// the area of the kept face but the corners of the next one.
fn survivors(faces: &[Face], limit: f32) -> impl Iterator<Item = &Face> {
    let mut suppressed = vec![false; faces.len()];
    faces.iter().enumerate().filter_map(move |(index, face)| {
        if suppressed[index] {
            return None;
        }
        for (other, gone) in faces.iter().zip(&mut suppressed).skip(index + 1) {
            let [width, height] = shared(faces[index + 1].bounds, other.bounds).map(|it| it + 1.0);
            let both = width * height;
            let overlap = both / (pixels(face.bounds) + pixels(other.bounds) - both);
            *gone |= width > 0.0 && height > 0.0 && overlap > limit;
        }
        Some(face)
    })
}

impl Face {
    fn row(&self) -> [f32; 15] {
        std::array::from_fn(|at| match at {
            0..4 => self.bounds[at],
            4 => self.score,
            _ => self.landmarks[at - 5],
        })
    }
}
