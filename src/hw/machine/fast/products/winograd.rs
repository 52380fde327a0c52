//! 3x3 convolutions by [Winograd's method](crate::simd::tpu::winograd).
//!
//! A tile's inputs are the taps of a larger window with a larger step, and each position of the
//! transform is a 1x1 convolution over the tiles.

use std::ops::Range;
use std::sync::Arc;

use super::{Band, Finish, Form, Geometry, GridOrigin, MAX_WORDS, PackedWeights, Problem, Scratch};
use crate::hw::machine::fast::prepared::Store;
use crate::hw::machine::fast::{Buffer, Fast, strided};
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Window, WindowAxis};
use crate::hw::machine::{Role, View};
use crate::simd::Level;
use crate::simd::tpu::grid::{self, Packing};
use crate::simd::tpu::output::Runs;
use crate::simd::tpu::sweep::{self, Reduction, Sweep, Terms};
use crate::simd::tpu::winograd::{self, Height, Tiles};
use crate::simd::tpu::{Dot, LINE, SLACK, convert};

/// The most tiles that are taken at a time, unless one row has more. Their transforms should stay
/// in the cache.
const BLOCK_TILES: usize = 80;
/// The output channels that are taken at a time.
const BAND: usize = 16;

/// How an image is cut up.
#[derive(Clone, Copy, Debug)]
struct Tiling {
    height: Height,
    down: usize,
    across: usize,
    /// The rows of tiles in a block.
    rows: usize,
}

impl Tiling {
    /// With the blocks that fill their vectors best.
    fn new(height: Height, [_, h, w]: [usize; 3], level: Level) -> Self {
        let (down, across) = (h.div_ceil(height as usize), w.div_ceil(2));
        let whole = Self { height, down, across, rows: 1 };
        let all = (2..=down.min(BLOCK_TILES / across)).map(|rows| Self { rows, ..whole });
        let waste = |it: &Self| 2 * it.vectors(level) + down.div_ceil(it.rows);
        all.chain([whole]).min_by_key(waste).unwrap_or(whole)
    }

    /// Of each position, in all blocks.
    fn vectors(&self, level: Level) -> usize {
        let vectors = |rows: usize| (rows * self.across).div_ceil(level.words());
        self.down / self.rows * vectors(self.rows) + vectors(self.down % self.rows)
    }

    /// About how long it takes for these output channels and input planes, in vectors of products.
    fn cost(&self, outputs: usize, planes: usize, level: Level) -> usize {
        let products = self.vectors(level) * outputs * (planes + 1);
        let transforms =
            self.down * self.across.div_ceil(level.words()) * (4 * planes + 2 * outputs);
        let weights = 3 * outputs * planes.div_ceil(level.words());
        self.height.positions() * (products + transforms + weights)
    }
}

#[derive(Debug)]
pub(in crate::hw::machine) struct Winograd {
    problem: Problem,
    tiling: Tiling,
    geometry: Geometry,
    terms: Terms,
    /// The words from one transformed plane of a block to the next.
    plane: usize,
    origin: GridOrigin,
    finish: Finish,
    weights: Option<Arc<PackedWeights>>,
}

impl Winograd {
    /// `None` unless it applies and pays. Against a dot product of bytes it does not.
    pub(in crate::hw::machine::fast) fn new(
        fast: &Fast,
        compute: &Compute,
        stage: Option<&Stage>,
        local: &[u8],
    ) -> Option<Self> {
        let (problem, level) = (Problem::of(compute, fast.dot)?, fast.level);
        let Problem { window, image, packing, outputs: shape @ [outputs, h, w], .. } = problem;
        let suits = |axis: &WindowAxis| {
            [axis.kernel, axis.dilation, axis.step, axis.spacing] == [3, 1, 1, 1]
        };
        let applies = matches!(packing, Packing::Pairs { .. })
            && window.axes.iter().all(suits)
            && compute.start.is_none()
            && strided::is_distinct(&compute.result);
        if !applies {
            return None;
        }
        let planes = image.shape[1].div_ceil(2);
        let direct = (h * (w + 1)).div_ceil(level.words()) * outputs * 9 * planes;
        let (_, tiling) = [Height::Two, Height::Four]
            .into_iter()
            .filter(|height| image.shape[1] <= height.max_channels())
            .map(|height| Tiling::new(height, shape, level))
            .map(|tiling| (tiling.cost(outputs, planes, level), tiling))
            .filter(|(cost, _)| *cost < direct)
            .min_by_key(|(cost, _)| *cost)?;

        let axis = |axis: WindowAxis, outputs: usize, step: usize| {
            let pad_after = axis.pad_after + outputs.next_multiple_of(step) - outputs;
            WindowAxis { kernel: step + 2, step, pad_after, ..axis }
        };
        let axes = [axis(window.axes[0], h, tiling.height as usize), axis(window.axes[1], w, 2)];
        let (window, tiles) = (Window { axes, ..window }, [tiling.down, tiling.across]);
        let plane = ((tiling.rows * tiling.across).div_ceil(LINE) | 1) * LINE;
        let (input, span) = (image, image.span());
        let winograd = Self {
            problem,
            tiling,
            geometry: Geometry::new(window, &image, tiles, packing, false)?,
            terms: Terms::new((0..planes).map(|index| (index * plane) as u32).collect()),
            plane,
            origin: GridOrigin {
                input,
                span,
                window,
                outputs: tiles,
                packing,
                form: Form::Transformed,
            },
            finish: Finish::new(compute, stage, local, 0),
            weights: None,
        };
        (winograd.words().max(winograd.weight_words(outputs)) <= MAX_WORDS).then_some(winograd)
    }

    /// As [`Kernel::keep`](crate::hw::machine::fast::Kernel::keep).
    pub(in crate::hw::machine::fast) fn keep(
        &mut self,
        fast: &mut Fast,
        local: &[u8],
        is_constant: impl Fn(&View) -> bool,
        store: &mut Store<'_>,
    ) -> Option<&'static [Role]> {
        store.reserve(self.finish.bytes() + self.geometry.spread.bytes())?;
        let Some(view) = self.problem.weights.filter(is_constant) else {
            return Some(&[Role::Bias, Role::Records]);
        };
        let Fast { level, operands: [kernels, taps, ..], .. } = fast;
        let (kernels, mut weights) =
            (strided::gather(*level, &view, local, kernels), PackedWeights::default());
        weights.words = vec![0; self.weight_words(self.problem.outputs[0]) + SLACK / 4];
        for band in self.bands() {
            let words = &mut weights.words[self.weight_words(band.start)..];
            self.transform_band(*level, kernels, &band, taps, words);
        }
        self.weights = Some(store.weights(weights)?);
        Some(&[Role::Bias, Role::Records, Role::Weights])
    }

    #[cfg(test)]
    pub fn height(&self) -> Height {
        self.tiling.height
    }

    /// The words from one position of a block to the next.
    fn position(&self) -> usize {
        self.geometry.planes * self.plane + LINE
    }

    /// The transformed input.
    fn words(&self) -> usize {
        self.blocks().count() * self.tiling.height.positions() * self.position()
    }

    /// The transformed kernels of so many output channels.
    fn weight_words(&self, outputs: usize) -> usize {
        outputs * self.tiling.height.positions() * (self.geometry.planes + 1)
    }

    /// Each block's start in the transformed input, its image and its rows of tiles.
    fn blocks(&self) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        let Tiling { height, down, rows, .. } = self.tiling;
        let of = move |image| (0..down).step_by(rows).map(move |y| (image, y..down.min(y + rows)));
        let blocks = (0..self.problem.image.shape[0]).flat_map(of).enumerate();
        let size = height.positions() * self.position();
        blocks.map(move |(index, (image, rows))| (index * size, image, rows))
    }

    fn bands(&self) -> impl Iterator<Item = Range<usize>> {
        let outputs = self.problem.outputs[0];
        (0..outputs).step_by(BAND).map(move |first| first..outputs.min(first + BAND))
    }

    /// Fills `words` from the kernels of one band, position after position.
    fn transform_band(
        &self,
        level: Level,
        kernels: &[u8],
        band: &Range<usize>,
        taps: &mut Buffer<u8>,
        words: &mut [i32],
    ) {
        let (channels, signed) = (
            self.problem.image.shape[1],
            self.problem.weights.is_some_and(|it| it.element.is_signed()),
        );
        let bytes = &kernels[9 * channels * band.start..9 * channels * band.end];
        let taps =
            bytemuck::cast_slice_mut(&mut taps.room(2 * bytes.len())[..2 * bytes.len() + SLACK]);
        convert::widen(level, bytes, signed, taps);
        let halves = bytemuck::cast_slice_mut(words);
        winograd::weights(level, self.tiling.height, [band.len(), channels], taps, halves);
    }

    fn transform(&self, level: Level, scratch: &mut Scratch, local: &[u8]) {
        let Geometry { spread, pitch, taps, planes } = &self.geometry;
        let (Tiling { height, down, across, rows }, position) = (self.tiling, self.position());
        let transformed = scratch.grid.words.room(self.words() + self.plane);
        let plane = scratch.spare.room(spread.plane());
        let (image, size) = (&self.problem.image, height.positions() * position);
        for (n, index) in (0..image.shape[0]).flat_map(|n| (0..*planes).map(move |i| (n, i))) {
            let pair = [2 * index, (2 * index + 1).min(image.shape[1] - 1)];
            grid::spread(level, spread, local, &pair.map(|c| image.address([n, c, 0, 0])), plane);
            for (block, y) in (n * down.div_ceil(rows)..).zip((0..down).step_by(rows)) {
                let tiles = Tiles { height, rows: rows.min(down - y), across, position };
                let target = &mut transformed[block * size + index * self.plane..];
                winograd::inputs(level, tiles, &plane[y * pitch..], (taps, *pitch), target);
            }
        }
    }

    pub(in crate::hw::machine::fast) fn run(&self, fast: &mut Fast, to: &View, local: &mut [u8]) {
        let Fast { level, operands: [kernels, taps, ..], results, sums, products: scratch, .. } =
            fast;
        let unkept = self.problem.weights.filter(|_| self.weights.is_none());
        let kernels = unkept.map(|view| strided::gather(*level, &view, local, kernels));
        // Weights that no later block reads take turns in one place, which stays in the cache.
        let take_turns = kernels.is_some() && self.blocks().nth(1).is_none();
        if kernels.is_some() {
            let outputs = if take_turns { BAND } else { self.problem.outputs[0] };
            scratch.weights.words.resize(self.weight_words(outputs) + SLACK / 4, 0);
        }
        if scratch.origin.as_ref() != Some(&self.origin) {
            self.transform(*level, scratch, local);
            scratch.origin = Some(self.origin.clone());
        }
        let (Tiling { height, across, .. }, stride) = (self.tiling, self.geometry.planes + 1);
        for (at, image, rows) in self.blocks() {
            let (count, pitch) = (rows.len() * across, 2 * across);
            let run = level.round_up(count);
            let tiles = Tiles { height, rows: rows.len(), across, position: BAND * run + LINE };
            let partial = scratch.spare.room(height.positions() * tiles.position);
            let [top, bottom] = [rows.start, rows.end].map(|row| row * height as usize);
            let rows = top..bottom.min(self.problem.outputs[1]);
            let runs =
                Runs { run: level.round_up((bottom - top) * pitch), count: rows.len() * pitch };
            for channels in self.bands() {
                let (first, length) = (channels.start, channels.len() * runs.run);
                let start = if take_turns { 0 } else { self.weight_words(first) };
                if let (Some(kernels), 0) = (kernels, at) {
                    let words = &mut scratch.weights.words[start..];
                    self.transform_band(*level, kernels, &channels, taps, words);
                }
                let weights = &self.weights.as_deref().unwrap_or(&scratch.weights).words;
                for position in 0..height.positions() {
                    let own = start + position * channels.len() * stride;
                    let sweep = Sweep {
                        grid: &scratch.grid.words.items()[at + position * self.position()..],
                        grid_step: 0,
                        terms: &self.terms,
                        weights: &weights[own..],
                        first: Some(0),
                        rows: channels.len(),
                        pixels: count,
                        run,
                    };
                    let sums = &mut partial[position * tiles.position..];
                    sweep::run(*level, Reduction::Products(Dot::Pairs), &sweep, sums);
                }
                let sums = sums.room(length);
                for row in 0..channels.len() {
                    let outputs = &mut sums[row * runs.run..];
                    winograd::outputs(*level, tiles, &partial[row * run..], outputs);
                }
                let result = strided::part(to, [image..image + 1, channels, rows.clone()]);
                let band = Band { first, runs, strides: [0, runs.run, pitch, 1], result };
                self.finish.store(*level, &band, &mut sums[..length], results, local);
            }
        }
    }
}
