//! The layout of a grid: an input in which each kernel tap reads consecutive words for consecutive
//! outputs.
//!
//! Each channel, or group of 8-bit channels, becomes one plane of 32-bit words with its padding in
//! place. With a step above 1, a plane is split into phases: one image for each remainder of the
//! row and column number that some tap reads. Output (y, x) is then pixel `y * pitch + x`, and every
//! tap is a fixed offset from it. The pixels between the end of one output row and the start of the
//! next are computed and dropped.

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
    /// For a result of this height and width. `None` if the grid would be too large.
    pub fn new(
        mut window: Window,
        image: &View,
        outputs: [usize; 2],
        packing: Packing,
    ) -> Option<Self> {
        for (axis, outputs) in window.axes.iter_mut().zip(outputs) {
            if outputs == 1 {
                axis.step = 1;
            }
        }
        let [vertical, horizontal] = window.axes;
        let pitch = match horizontal.step {
            // One row's right padding can serve as the next row's left padding.
            1 => (horizontal.grown() - horizontal.pad_before.min(horizontal.pad_after))
                .max(outputs[1]),
            step => horizontal.grown().div_ceil(step),
        };
        let phase = (vertical.grown().div_ceil(vertical.step) - 1) * pitch
            + horizontal.grown().div_ceil(horizontal.step).max(pitch);
        let (rows, columns) = (phases(&vertical), phases(&horizontal));
        // An odd number of cache lines, so that the planes do not compete for the same cache sets.
        let plane = ((rows.len() * columns.len() * phase).div_ceil(LINE) | 1) * LINE;
        let planes = image.shape[1].div_ceil(packing.group());
        if image.shape[0] * planes * plane > MAX_WORDS {
            return None;
        }

        // The word for a position of the padded input, if any tap reads its phase.
        let word = |y: usize, x: usize| {
            let row = rows.binary_search(&(y % vertical.step)).ok()?;
            let column = columns.binary_search(&(x % horizontal.step)).ok()?;
            let within = y / vertical.step * pitch + x / horizontal.step;
            Some((row * columns.len() + column) * phase + within)
        };
        let taps = (0..vertical.kernel)
            .flat_map(|y| (0..horizontal.kernel).map(move |x| (y, x)))
            .map(|(y, x)| word(y * vertical.dilation, x * horizontal.dilation))
            .collect::<Option<_>>()?;

        let mut segments = Vec::new();
        for (y, x) in (0..vertical.size)
            .flat_map(|y| (0..horizontal.step.min(horizontal.size)).map(move |x| (y, x)))
        {
            let to = word(
                vertical.pad_before + y * vertical.spacing,
                horizontal.pad_before + x * horizontal.spacing,
            );
            segments.extend(to.map(|to| Segment {
                from: (y * image.strides[2] + x * image.strides[3]) as u32,
                to: to as u32,
                count: (horizontal.size - x).div_ceil(horizontal.step) as u32,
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
        let spread = Spread { packing, segments, step, spacing, pad, plane };
        Some(Self { spread, pitch, taps, planes })
    }
}
