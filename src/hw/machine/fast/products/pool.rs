//! Maximum and minimum pooling of bytes, with four channels in each word.

use super::Geometry;
use crate::hw::machine::fast::strided::{self, BUFFER};
use crate::hw::machine::fast::{Fast, output};
use crate::hw::machine::tiu::{Compute, Output, Task};
use crate::hw::machine::{ElementFormat, View};
use crate::simd::Level;
use crate::simd::tpu::copy;
use crate::simd::tpu::grid::{self, Packing};
use crate::simd::tpu::output::{self as kernels, IntegerStage, Runs, Targets};
use crate::simd::tpu::sweep::{self, Reduction, Sweep, Terms};

#[derive(Debug)]
pub(in crate::hw::machine) struct Pool {
    geometry: Geometry,
    terms: Terms,
    reduction: Reduction,
    /// Zeros, and last what undoes the packing's flip.
    weights: Vec<i32>,
    /// What each word starts from.
    pad: i32,
    runs: Runs,
    /// Takes each word apart into four planes.
    stage: IntegerStage,
}

impl Pool {
    pub(in crate::hw::machine::fast) fn new(level: Level, compute: &Compute) -> Option<Self> {
        let Compute { input, result, .. } = compute;
        let (window, reduction) = match (compute.task, compute.output) {
            (Task::MaxPool(window), Output::Bits) => (window, Reduction::ByteMax),
            (Task::MinPool(window), Output::Bits) => (window, Reduction::ByteMin),
            _ => return None,
        };
        let [.., height, width] = result.shape;
        let packing = Packing::Quads { flip: input.element.is_signed() };
        let geometry = Geometry::new(window, input, [height, width], packing, false)?;
        let count = (height - 1) * geometry.pitch + width;
        let suits = input.space().is_some()
            && input.element.value(window.pad as u32) == window.pad
            && count <= 64 * height * width
            && strided::is_distinct(result)
            && !strided::intersect(&input.span(), &result.span());
        let word = |byte: u8| packing.word([&[byte]; 4], 0);
        suits.then(|| Self {
            terms: Terms::new(geometry.taps.iter().map(|&tap| tap as u32).collect()),
            reduction,
            weights: geometry.taps.iter().map(|_| 0).chain([word(0)]).collect(),
            pad: word(window.pad as u8),
            runs: Runs { run: level.round_up(count), count },
            stage: output::integers(None, &View { element: ElementFormat::I32, ..*result }),
            geometry,
        })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.geometry.spread.bytes() + 16 * self.weights.len()
    }

    pub(in crate::hw::machine::fast) fn run(
        &self,
        fast: &mut Fast,
        Compute { input, result, .. }: &Compute,
        local: &mut [u8],
    ) {
        let (level, Runs { run, count }) = (fast.level, self.runs);
        let grid = fast.products.spare.room(self.geometry.spread.plane() + run);
        let (sums, bytes) = (&mut fast.sums.room(run)[..run], fast.results.room(4 * run));
        let from = View { place: BUFFER, strides: [0, run, self.geometry.pitch, 1], ..*result };
        let (rows, [images, channels, ..]) = (strided::channel(&from, result), result.shape);
        for (n, first) in (0..images).flat_map(|n| (0..channels).step_by(4).map(move |c| (n, c))) {
            let four =
                [0, 1, 2, 3].map(|c| input.address([n, (first + c).min(channels - 1), 0, 0]));
            grid::spread(level, &self.geometry.spread, local, &four, grid);
            let sweep = Sweep {
                grid,
                grid_step: 0,
                terms: &self.terms,
                weights: &self.weights,
                first: Some(self.pad),
                rows: 1,
                pixels: count,
                run,
            };
            sweep::run(level, self.reduction, &sweep, sums);
            kernels::integers(
                level,
                &self.stage,
                0,
                self.runs,
                sums,
                Targets::Alike { plane: run },
                bytes,
            );
            let starts = (first..channels.min(first + 4))
                .map(|c| [(c - first) * run, result.address([n, c, 0, 0])]);
            copy::rows(level, &rows, starts, bytes, local);
        }
    }
}
