//! 3x3 convolutions with constant weights, by [Winograd's method](crate::simd::tpu::winograd).
//!
//! A tile's inputs are the taps of a 4x4 window that steps by 2, and each of the 16 positions is a
//! 1x1 convolution over the tiles.

use std::ops::Range;

use super::{Band, Fast, Geometry, MAX_WORDS, PackedWeights, Problem, Products, Scratch, strided};
use crate::hw::machine::View;
use crate::hw::machine::tiu::{Compute, Window, WindowAxis};
use crate::simd::Level;
use crate::simd::tpu::grid::{self, Packing};
use crate::simd::tpu::output::Runs;
use crate::simd::tpu::sweep::{self, Reduction, Sweep, TILE, Terms};
use crate::simd::tpu::winograd::{self, MAX_CHANNELS, POSITIONS, Tiles};
use crate::simd::tpu::{Dot, LINE, convert};

/// With fewer input channels, the transforms cost more than they save.
const MIN_CHANNELS: usize = 16;
/// About how many tiles are taken at a time, so that their transforms stay in the cache.
const BLOCK_TILES: usize = 96;
/// The output channels that are taken at a time.
const BAND: usize = 8;

#[derive(Debug)]
pub(super) struct Winograd {
    geometry: Geometry,
    terms: Terms,
    /// The tiles down and across an image.
    tiles: [usize; 2],
    /// The rows of tiles in a block.
    rows: usize,
    /// The words from one transformed plane of a block to the next.
    plane: usize,
}

impl Winograd {
    /// `None` unless it applies and pays. Against a dot product of bytes it does not.
    pub fn new(problem: &Problem, compute: &Compute, level: Level) -> Option<Self> {
        let ([outputs, height, width], channels) = (problem.outputs, problem.image.shape[1]);
        let suits = |axis: &WindowAxis| {
            [axis.kernel, axis.dilation, axis.step, axis.spacing] == [3, 1, 1, 1]
        };
        let tiles = [height.div_ceil(2), width.div_ceil(2)];
        let applies = matches!(problem.packing, Packing::Pairs { .. })
            && problem.window.axes.iter().all(suits)
            && compute.start.is_none()
            && (MIN_CHANNELS..=MAX_CHANNELS).contains(&channels)
            && outputs >= TILE
            && tiles[0] * tiles[1] >= level.words();
        if !applies {
            return None;
        }
        let axes = [0, 1].map(|index| {
            let axis = problem.window.axes[index];
            let pad_after = axis.pad_after + problem.outputs[1 + index] % 2;
            WindowAxis { kernel: 4, step: 2, pad_after, ..axis }
        });
        let geometry = Geometry::new(
            Window { axes, ..problem.window },
            &problem.image,
            tiles,
            problem.packing,
        )?;
        let rows = tiles[0].div_ceil((tiles[0] * tiles[1]).div_ceil(BLOCK_TILES));
        let plane = ((rows * tiles[1]).div_ceil(LINE) | 1) * LINE;
        let terms = Terms::new((0..geometry.planes).map(|index| (index * plane) as u32).collect());
        let winograd = Self { geometry, terms, tiles, rows, plane };
        (winograd.words(problem) <= MAX_WORDS).then_some(winograd)
    }

    /// The words from one position of a block to the next.
    fn position(&self) -> usize {
        self.geometry.planes * self.plane + LINE
    }

    /// The transformed input.
    fn words(&self, problem: &Problem) -> usize {
        self.blocks(problem).count() * POSITIONS * self.position()
    }

    /// Each block's start in the transformed input, its image and its rows of tiles.
    fn blocks(&self, problem: &Problem) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        let rows = move |image| {
            (0..self.tiles[0])
                .step_by(self.rows)
                .map(move |y| (image, y..self.tiles[0].min(y + self.rows)))
        };
        let blocks = (0..problem.image.shape[0]).flat_map(rows).enumerate();
        blocks.map(|(index, (image, rows))| (index * POSITIONS * self.position(), image, rows))
    }

    /// For each position, a row of weights for each output channel.
    pub fn read_weights(
        &self,
        fast: &mut Fast,
        problem: &Problem,
        local: &[u8],
        packed: &mut PackedWeights,
    ) {
        let Some(view) = &problem.weights else { return };
        let (outputs, stride) = (problem.outputs[0], 2 * (self.geometry.planes + 1));
        let bytes = strided::gather(fast.level, view, local, &mut fast.operands[0]);
        packed.words = vec![0; POSITIONS * outputs * stride / 2];
        let halves: &mut [i16] = bytemuck::cast_slice_mut(&mut packed.words);
        let mut taps = vec![0; 9 * problem.image.shape[1]];
        for (row, bytes) in bytes.chunks(taps.len()).take(outputs).enumerate() {
            convert::widen(fast.level, bytes, view.element.is_signed(), &mut taps);
            winograd::weights(fast.level, &taps, outputs * stride, &mut halves[row * stride..]);
        }
    }

    fn transform(&self, level: Level, scratch: &mut Scratch, problem: &Problem, local: &[u8]) {
        let Geometry { spread, pitch, taps, planes } = &self.geometry;
        let offsets = std::array::from_fn(|position| taps[position]);
        let transformed = scratch.grid.words.room(self.words(problem) + self.plane);
        let plane = scratch.untransformed.room(spread.plane);
        let [images, channels, ..] = problem.image.shape;
        for (image, index) in (0..images).flat_map(|n| (0..*planes).map(move |index| (n, index))) {
            let pair = [2 * index, (2 * index + 1).min(channels - 1)];
            grid::spread(
                level,
                spread,
                local,
                &pair.map(|c| problem.image.address([image, c, 0, 0])),
                plane,
            );
            for (at, _, rows) in self.blocks(problem).filter(|block| block.1 == image) {
                let tiles =
                    Tiles { rows: rows.len(), across: self.tiles[1], position: self.position() };
                let (plane, target) = (&plane[rows.start * pitch..], at + index * self.plane);
                winograd::inputs(
                    level,
                    tiles,
                    plane,
                    (&offsets, *pitch),
                    &mut transformed[target..],
                );
            }
        }
    }

    pub fn run(
        &self,
        fast: &mut Fast,
        Products { problem, origin, finish, .. }: &Products,
        weights: &PackedWeights,
        result: &View,
        local: &mut [u8],
    ) {
        let Fast { level, results, sums, products: scratch, .. } = fast;
        if scratch.origin.as_ref() != Some(origin) {
            self.transform(*level, scratch, problem, local);
            scratch.origin = Some(origin.clone());
        }
        let ([outputs, height, _], across) = (problem.outputs, self.tiles[1]);
        let (granule, stride) = (TILE * level.words(), self.geometry.planes + 1);
        for (at, image, rows) in self.blocks(problem) {
            let count = rows.len() * across;
            let run = count.next_multiple_of(granule);
            let tiles = Tiles { rows: rows.len(), across, position: BAND * run + LINE };
            let partial = scratch.untransformed.room(POSITIONS * tiles.position);
            let runs = Runs { run: (4 * count).next_multiple_of(granule), count: 4 * count };
            for first in (0..outputs).step_by(BAND) {
                let channels = first..outputs.min(first + BAND);
                for position in 0..POSITIONS {
                    let sweep = Sweep {
                        grid: &scratch.grid.words.items()[at + position * self.position()..],
                        grid_step: 0,
                        terms: &self.terms,
                        weights: &weights.words[(position * outputs + first) * stride..],
                        first: Some(0),
                        pixels: count,
                        run,
                    };
                    let sums = &mut partial[position * tiles.position..][..channels.len() * run];
                    sweep::run(*level, Reduction::Products(Dot::Pairs), &sweep, sums);
                }
                let (length, pitch) = (channels.len() * runs.run, 2 * across);
                let sums = sums.room(length);
                for row in 0..channels.len() {
                    winograd::outputs(
                        *level,
                        tiles,
                        &partial[row * run..],
                        pitch,
                        &mut sums[row * runs.run..],
                    );
                }
                let part = [image..image + 1, channels, 2 * rows.start..height.min(2 * rows.end)];
                let (strides, result) = ([0, runs.run, pitch, 1], strided::part(result, part));
                finish.store(
                    *level,
                    &Band { first, runs, strides, result },
                    &mut sums[..length],
                    results,
                    local,
                );
            }
        }
    }
}
