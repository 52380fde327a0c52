//! Depthwise convolution of bytes, on the levels that have a dot product of bytes.

use std::sync::Arc;

use super::geometry::MAX_WORDS;
use super::weights::flip_correction;
use super::{BAND_WORDS, Band, Finish, PackedWeights};
use crate::hw::machine::fast::prepared::Store;
use crate::hw::machine::fast::{Fast, strided};
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Task, Window, WindowAxis};
use crate::hw::machine::{Role, View};
use crate::simd::tpu::Dot;
use crate::simd::tpu::depthwise::{self, Channels, PADDING, Shuffles};
use crate::simd::tpu::output::Runs;
use crate::simd::tpu::sweep::TILE;

#[derive(Debug)]
pub(in crate::hw::machine) struct Depthwise {
    window: Window,
    kernels: View,
    shuffles: Shuffles,
    /// Of the input.
    signed: bool,
    runs: Runs,
    finish: Finish,
    weights: Option<Arc<PackedWeights>>,
}

/// Where an output's tap is along one axis, in bytes.
fn offset(axis: &WindowAxis, stride: usize, output: usize, tap: usize) -> i16 {
    let source = axis.source(output, tap).filter(|_| tap < axis.kernel);
    source.map_or(PADDING, |index| (index * stride) as i16)
}

impl Depthwise {
    /// `None` unless it applies.
    pub(in crate::hw::machine::fast) fn new(
        fast: &Fast,
        compute: &Compute,
        stage: Option<&Stage>,
        local: &[u8],
    ) -> Option<Self> {
        let Compute { task: Task::Depthwise(window), other: Some(kernels), input, result, .. } =
            *compute
        else {
            return None;
        };
        let ([down, across], [.., height, width]) = (window.axes, result.shape);
        let ([.., row, column], quads) = (input.strides, across.kernel.div_ceil(4));
        let applies = fast.dot != Dot::Pairs
            && !compute.is_float()
            && kernels.element.is_signed()
            && compute.start.is_none()
            && [down.spacing, across.spacing] == [1, 1]
            && input.space().is_some()
            && (down.size - 1) * row + (across.size - 1) * column < PADDING as usize
            && height * width * down.kernel * quads <= MAX_WORDS
            && strided::is_distinct(&result)
            && !strided::intersect(&input.span(), &result.span());
        if !applies {
            return None;
        }
        let of_row = |tap| (0..height).map(|y| offset(&down, row, y, tap)).collect();
        let of_quad = |quad: usize| {
            let taps = |x| [0, 1, 2, 3].map(|tap| offset(&across, column, x, 4 * quad + tap));
            (0..width).map(taps).collect()
        };
        let rows = Vec::from_iter((0..down.kernel).map(of_row));
        let runs = Runs { run: fast.level.round_up(height * width), count: height * width };
        Some(Self {
            window,
            kernels,
            shuffles: Shuffles::new(fast.level, &rows, &Vec::from_iter((0..quads).map(of_quad)))?,
            signed: input.element.is_signed(),
            runs,
            finish: Finish::new(compute, stage, local, runs.run),
            weights: None,
        })
    }

    /// As [`Kernel::keep`](crate::hw::machine::fast::Kernel::keep).
    pub(in crate::hw::machine::fast) fn keep(
        &mut self,
        fast: &mut Fast,
        local: &[u8],
        is_constant: impl Fn(&View) -> bool,
        store: &mut Store<'_>,
    ) -> Option<&'static [Role]> {
        store.reserve(self.finish.bytes() + self.shuffles.bytes())?;
        if !is_constant(&self.kernels) {
            return Some(&[Role::Bias, Role::Records]);
        }
        self.weights = Some(store.weights(self.read_weights(fast, local))?);
        Some(&[Role::Bias, Role::Records, Role::Weights])
    }

    /// Each kernel row in whole words, and after each kernel what makes up for the flip.
    fn read_weights(&self, fast: &mut Fast, local: &[u8]) -> PackedWeights {
        let bytes = strided::gather(fast.level, &self.kernels, local, &mut fast.operands[0]);
        let word = |taps: &[u8]| taps.iter().rfold(0, |word, &tap| word << 8 | i32::from(tap));
        let mut weights = PackedWeights::default();
        for kernel in bytes[..self.kernels.count()].chunks(self.window.taps()) {
            for row in kernel.chunks(self.window.axes[1].kernel) {
                weights.words.extend(row.chunks(4).map(word));
            }
            weights.words.push(flip_correction(fast.level, fast.dot, self.signed, kernel));
        }
        weights
    }

    pub(in crate::hw::machine::fast) fn run(
        &self,
        fast: &mut Fast,
        Compute { input, result, .. }: &Compute,
        local: &mut [u8],
    ) {
        let weights = match &self.weights {
            Some(kept) => &**kept,
            None => &self.read_weights(fast, local),
        };
        let ([images, channels, height, width], runs) = (result.shape, self.runs);
        let (band, stride) =
            ((BAND_WORDS / runs.run).max(1).next_multiple_of(TILE), self.shuffles.terms() + 1);
        let sums = &mut fast.sums.room(band * runs.run)[..band * runs.run];
        for image in 0..images {
            for first in (0..channels).step_by(band) {
                let end = channels.min(first + band);
                for (c, sums) in (first..end).step_by(TILE).zip(sums.chunks_mut(TILE * runs.run)) {
                    // A short last tile repeats its last channel.
                    let own: [_; TILE] = std::array::from_fn(|index| (c + index).min(end - 1));
                    let tile = Channels {
                        shuffles: &self.shuffles,
                        sources: own.map(|c| &local[input.address([image, c, 0, 0])..]),
                        weights: own.map(|c| &weights.words[c * stride..]),
                        pad: self.window.pad as u8,
                        flip: fast.dot.flips(self.signed),
                        run: runs.run,
                    };
                    depthwise::run(fast.level, fast.dot, &tile, sums);
                }
                let result = strided::part(result, [image..image + 1, first..end, 0..height]);
                let band = Band { first, runs, strides: [0, runs.run, width, 1], result };
                let sums = &mut sums[..(end - first) * runs.run];
                self.finish.store(fast.level, &band, sums, &mut fast.results, local);
            }
        }
    }
}
