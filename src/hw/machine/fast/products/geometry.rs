//! The layout of a grid: an input in which each kernel tap reads consecutive words for consecutive
//! outputs.
//!
//! Each channel, or group of 8-bit channels, becomes one plane of 32-bit words with its padding in
//! place. With a step above 1, a plane is split into phases: one image for each remainder of the
//! row and column number that some tap reads. Output (y, x) is then pixel `y * pitch + x`, and every
//! tap is a fixed offset from it. The pixels between the end of one output row and the start of the
//! next are computed and dropped.
//!
//! A plane can be unfolded too. Each kernel column then has an image of its own, which is as wide as
//! the result, so that no pixel is computed in vain and loads keep to cache lines.

use crate::hw::machine::View;
use crate::hw::machine::tiu::{Window, WindowAxis};
use crate::simd::tpu::LINE;
use crate::simd::tpu::grid::{Packing, Segment, Spread};

/// The most words in a grid. Only an input that is mostly padding needs more.
pub(super) const MAX_WORDS: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct Geometry {
    pub spread: Spread,
    /// The words from one row to the next.
    pub pitch: usize,
    /// Each tap's offset within a plane, by kernel row and then kernel column.
    pub taps: Vec<usize>,
    /// The planes of one image.
    pub planes: usize,
}

/// The remainders that an axis's taps read, in rising order.
fn phases(axis: &WindowAxis) -> Vec<usize> {
    let mut phases: Vec<_> =
        (0..axis.kernel.min(axis.step)).map(|tap| tap * axis.dilation % axis.step).collect();
    phases.sort_unstable();
    phases.dedup();
    phases
}

impl Geometry {
    /// For a result of this height and width. `None` if the grid would be too large. To be
    /// unfolded, a row must have no insertions.
    pub fn new(
        mut window: Window,
        image: &View,
        outputs: [usize; 2],
        packing: Packing,
        unfolded: bool,
    ) -> Option<Self> {
        for (axis, outputs) in window.axes.iter_mut().zip(outputs) {
            if outputs == 1 {
                axis.step = 1;
            }
        }
        let [vertical, horizontal] = window.axes;
        let pitch = match horizontal.step {
            _ if unfolded => outputs[1],
            // One row's right padding can serve as the next row's left padding.
            1 => (horizontal.grown() - horizontal.pad_before.min(horizontal.pad_after))
                .max(outputs[1]),
            step => horizontal.grown().div_ceil(step),
        };
        let (rows, down) = (phases(&vertical), vertical.grown().div_ceil(vertical.step));
        let (columns, phase) = match unfolded {
            true => ((0..horizontal.kernel).collect(), (down * pitch).next_multiple_of(LINE)),
            false => {
                let last_row = horizontal.grown().div_ceil(horizontal.step).max(pitch);
                (phases(&horizontal), (down - 1) * pitch + last_row)
            }
        };
        // An odd number of cache lines, so that the planes do not compete for the same cache sets.
        let plane = ((rows.len() * columns.len() * phase).div_ceil(LINE) | 1) * LINE;
        let planes = image.shape[1].div_ceil(packing.group());
        if image.shape[0] * planes * plane > MAX_WORDS {
            return None;
        }

        // The words for a row and for a column of the padded input, if any tap reads their phase.
        let row_start = |y: usize| {
            let row = rows.binary_search(&(y % vertical.step)).ok()?;
            Some(row * columns.len() * phase + y / vertical.step * pitch)
        };
        let within_row = |x: usize| {
            Some(columns.binary_search(&(x % horizontal.step)).ok()? * phase + x / horizontal.step)
        };
        let of_tap = |x: usize| match unfolded {
            true => Some(x * phase),
            false => within_row(x * horizontal.dilation),
        };
        let taps = (0..vertical.kernel)
            .flat_map(|y| (0..horizontal.kernel).map(move |x| (y, x)))
            .map(|(y, x)| Some(row_start(y * vertical.dilation)? + of_tap(x)?))
            .collect::<Option<_>>()?;

        // Each segment of a row: its first element, its first word, and the most that it may hold.
        let WindowAxis { size, pad_before, step, .. } = horizontal;
        let of_phase = |x| Some((x, within_row(pad_before + x * horizontal.spacing)?, size));
        let of_column = |tap: usize| {
            let first = pad_before.saturating_sub(tap * horizontal.dilation).div_ceil(step);
            let x = first * step + tap * horizontal.dilation - pad_before;
            (x < size && first < pitch).then(|| (x, tap * phase + first, pitch - first))
        };
        let pieces: Vec<_> = match unfolded {
            true => (0..horizontal.kernel).filter_map(of_column).collect(),
            false => (0..step.min(size)).filter_map(of_phase).collect(),
        };
        let mut segments = Vec::new();
        for y in 0..vertical.size {
            let Some(start) = row_start(vertical.pad_before + y * vertical.spacing) else {
                continue;
            };
            segments.extend(pieces.iter().map(|&(x, to, most)| Segment {
                from: (y * image.strides[2] + x * image.strides[3]) as u32,
                to: (start + to) as u32,
                count: (size - x).div_ceil(step).min(most) as u32,
            }));
        }
        let (step, spacing) = (horizontal.step * image.strides[3], horizontal.spacing);
        segments.sort_unstable_by_key(|segment| segment.to);
        segments.dedup_by(|next, kept| {
            let after = |start: u32, step: usize| start as usize + kept.count as usize * step;
            let joins = [next.from as usize, next.to as usize]
                == [after(kept.from, step), after(kept.to, spacing)];
            kept.count += if joins { next.count } else { 0 };
            joins
        });
        let pad = match packing {
            Packing::Float => window.pad,
            _ => packing.word([&[window.pad as u8]; 4], 0),
        };
        let spread = Spread::new(packing, segments, [step, spacing], pad, plane);
        Some(Self { spread, pitch, taps, planes })
    }
}
