//! The fast executor's sums of products, for tensors of any size that lie in no machine's memory.
//!
//! The output is cut into tiles, and each tile is one instruction on a memory of a single long lane.

use std::ops::Range;

use rayon::prelude::*;

use super::fast::{Fast, Kernel};
use super::tiu::{Compute, Opcode, Output, Task, Window, WindowAxis};
use super::view::Placement;
use super::{ElementFormat, View};
use crate::simd::Level;
use crate::simd::tpu::SLACK;

/// The inputs, and the sums, that a tile should have at most.
const TILE_ELEMENTS: usize = 1 << 20;
/// Each tile packs the weights anew, which fewer pixels would not pay for.
const TILE_PIXELS: usize = 256;
/// Only a kernel that is spread very far needs more inputs for one tile.
const MAX_TILE_INPUTS: usize = 1 << 24;
/// A job of fewer products starts no threads, which a C program would be left with.
const THREADED_WORK: usize = 1 << 24;

/// A convolution of signed bytes. Nothing in it is empty.
pub(crate) struct Convolution<'a> {
    /// In n, c, h, w order.
    pub input: &'a [i8],
    /// In o, i, h, w order.
    pub weights: &'a [i8],
    /// Those of the input, then those of the output.
    pub channels: [usize; 2],
    pub groups: usize,
    /// Without insertions.
    pub axes: [WindowAxis; 2],
    /// What the padding holds.
    pub pad: i8,
}

/// What one instruction computes.
struct Tile<'s> {
    image: usize,
    inputs: Range<usize>,
    outputs: Range<usize>,
    /// The output's rows and columns.
    pixels: [Range<usize>; 2],
    /// For each output channel.
    sums: Vec<&'s mut [i32]>,
}

fn pieces(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

impl Convolution<'_> {
    /// Fills `sums` in n, c, h, w order. Returns false if the fast executor declines.
    pub fn run(&self, level: Level, sums: &mut [i32]) -> bool {
        let threaded = sums.len() * (self.weights.len() / self.channels[1]) > THREADED_WORK;
        let (weights, mut tiles) = (self.channel_last_weights(), self.tiles(sums));
        let workspace = || (Fast::new(level), Vec::new());
        let run = |(fast, memory): &mut (Fast, Vec<u8>), tile: &mut Tile| {
            self.run_tile(tile, &weights, fast, memory).is_some()
        };
        if threaded && tiles.len() > 1 {
            return tiles.par_iter_mut().map_init(workspace, run).all(|done| done);
        }
        let mut workspace = workspace();
        tiles.iter_mut().all(|tile| run(&mut workspace, tile))
    }

    fn is_depthwise(&self) -> bool {
        self.groups > 1 && self.channels == [self.groups; 2]
    }

    fn taps(&self) -> usize {
        self.axes[0].kernel * self.axes[1].kernel
    }

    /// In o, h, w, i order, as the chip has them.
    fn channel_last_weights(&self) -> Vec<i8> {
        let (taps, inputs) = (self.taps(), self.channels[0] / self.groups);
        let mut weights = self.weights.to_vec();
        if taps > 1 && inputs > 1 {
            let filters = self.weights.chunks(taps * inputs);
            for (to, from) in weights.chunks_mut(taps * inputs).zip(filters) {
                for (tap, to) in to.chunks_mut(inputs).enumerate() {
                    to.iter_mut().zip(from.chunks_exact(taps)).for_each(|(to, it)| *to = it[tap]);
                }
            }
        }
        weights
    }

    /// Each has whole rows or a part of one, so that its sums of a channel are one slice.
    fn tiles<'s>(&self, sums: &'s mut [i32]) -> Vec<Tile<'s>> {
        let [height, width] = self.axes.map(|axis| axis.outputs());
        let parts = if self.is_depthwise() { 1 } else { self.groups };
        let [inputs, outputs] = self.channels.map(|channels| channels / parts);
        let for_pixel = outputs.max(inputs * self.axes[0].step * self.axes[1].step);
        let pixels = (TILE_ELEMENTS / for_pixel).max(TILE_PIXELS);
        let areas = pieces(height, (pixels / width).max(1))
            .flat_map(|rows| pieces(width, pixels).map(move |columns| [rows.clone(), columns]));
        let (areas, mut tiles) = (areas.collect::<Vec<_>>(), Vec::new());
        for (number, planes) in sums.chunks_mut(outputs * height * width).enumerate() {
            let (image, part, first) = (number / parts, number % parts, tiles.len());
            tiles.extend(areas.iter().map(|pixels| Tile {
                image,
                inputs: part * inputs..(part + 1) * inputs,
                outputs: part * outputs..(part + 1) * outputs,
                pixels: pixels.clone(),
                sums: Vec::with_capacity(outputs),
            }));
            for mut plane in planes.chunks_mut(height * width) {
                for Tile { pixels: [rows, columns], sums, .. } in &mut tiles[first..] {
                    sums.extend(plane.split_off_mut(..rows.len() * columns.len()));
                }
            }
        }
        tiles
    }

    fn run_tile(
        &self,
        tile: &mut Tile,
        weights: &[i8],
        fast: &mut Fast,
        memory: &mut Vec<u8>,
    ) -> Option<()> {
        let axes: [_; 2] = std::array::from_fn(|at| {
            let axis = self.axes[at];
            let size = (tile.pixels[at].len() - 1) * axis.step + axis.reach();
            WindowAxis { size, pad_before: 0, pad_after: 0, ..axis }
        });
        let (inputs, outputs) = (tile.inputs.len(), tile.outputs.len());
        if axes[0].size.checked_mul(axes[1].size)?.checked_mul(inputs)? > MAX_TILE_INPUTS {
            return None;
        }
        let window = Window { axes, pad: self.pad.into() };
        let (opcode, task, filter) = match self.is_depthwise() {
            true => (Opcode::Depthwise, Task::Depthwise(window), axes.map(|axis| axis.kernel)),
            false => (Opcode::Convolution, Task::Convolution(window), [self.taps(), inputs]),
        };
        let mut end = 0;
        let mut place = |element: ElementFormat, channels: usize, [h, w]: [usize; 2]| {
            let plane_stride = (channels * h * w + SLACK).next_multiple_of(SLACK);
            let place = Placement::Lanes { lane: 0, offset: end, lanes: 1 };
            end += plane_stride * element.planes().len();
            let strides = [channels * h * w, h * w, w, 1];
            View { plane_stride, ..View::new(place, element, [1, channels, h, w], strides) }
        };
        let input = place(ElementFormat::I8, inputs, axes.map(|axis| axis.size));
        let other = place(ElementFormat::I8, outputs, filter);
        let result = place(ElementFormat::I32, outputs, tile.pixels.clone().map(|it| it.len()));
        let (start, bias, output) = (None, None, Output::PartialSums);
        let compute =
            Compute { opcode, task, input, other: Some(other), start, bias, output, result };

        memory.resize(end, 0);
        let signed: &mut [i8] = bytemuck::cast_slice_mut(memory);
        self.copy_input(tile, input.shape, &mut signed[input.span()]);
        let first = tile.outputs.start * filter[0] * filter[1];
        signed[other.span()].copy_from_slice(&weights[first..][..other.count()]);
        fast.forget(&(0..usize::MAX));
        Kernel::new(fast, &compute, None, memory, false)?.run(fast, &compute, memory, None);

        for (channel, sums) in tile.sums.iter_mut().enumerate() {
            let start = result.address([0, channel, 0, 0]);
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|plane| &memory[start + plane * result.plane_stride..][..sums.len()]);
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = i32::from_le_bytes([a[at], b[at], c[at], d[at]]);
            }
        }
        Some(())
    }

    /// Writes what a tile reads, with its padding in place.
    fn copy_input(&self, tile: &Tile, [_, _, height, width]: [usize; 4], to: &mut [i8]) {
        let [vertical, horizontal] = self.axes;
        let [top, left] = [0, 1].map(|at| tile.pixels[at].start * self.axes[at].step);
        let inside = |axis: WindowAxis, start: usize, size: usize| {
            start.max(axis.pad_before)..(start + size).min(axis.pad_before + axis.size)
        };
        let (rows, columns) = (inside(vertical, top, height), inside(horizontal, left, width));
        to.fill(self.pad);
        for (channel, plane) in tile.inputs.clone().zip(to.chunks_mut(height * width)) {
            let first = (tile.image * self.channels[0] + channel) * vertical.size;
            for row in rows.clone().filter(|_| !columns.is_empty()) {
                let from = (first + row - vertical.pad_before) * horizontal.size;
                let from = &self.input[from + columns.start - horizontal.pad_before..];
                plane[(row - top) * width + columns.start - left..][..columns.len()]
                    .copy_from_slice(&from[..columns.len()]);
            }
        }
    }
}
