//! Convolution, depthwise, pooling and matrix multiply, all as sweeps of a kernel over a grid.
//!
//! A matrix product is a 1x1 convolution: the right matrix's rows are the input channels, its
//! columns the pixels, and the left matrix the weights. Output channels are taken a band at a time,
//! so that their sums reach local memory while they are still in the cache.

mod depthwise;
mod finish;
mod geometry;
mod pool;
mod weights;
mod winograd;

use std::ops::Range;
use std::sync::Arc;

pub(super) use depthwise::Depthwise;
use finish::{Band, Finish};
use geometry::{Geometry, MAX_WORDS};
pub(super) use pool::Pool;
pub(super) use weights::PackedWeights;
pub(super) use winograd::Winograd;

use super::prepared::Store;
use super::strided::{self, BUFFER};
use super::{Buffer, Fast};
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Task, Window, WindowAxis, plain};
use crate::hw::machine::{Role, View};
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::grid::{self, Packing};
use crate::simd::tpu::output::Runs;
use crate::simd::tpu::sweep::{self, Reduction, Sweep, TILE, Terms};
use crate::simd::tpu::{Dot, Magnitudes};

/// The words of a band whose channels each have their own plane: half a small cache.
const BAND_WORDS: usize = 4096;
/// The words of sums in a band that shares a grid, which each band reads once more.
const SHARED_WORDS: usize = 16 * BAND_WORDS;

/// An instruction in the terms of a convolution.
#[derive(Clone, Copy, Debug)]
struct Problem {
    window: Window,
    /// In local memory; or in a buffer, if it is the packed right matrix.
    image: View,
    weights: Option<View>,
    /// The channels, height and width of each image's result.
    outputs: [usize; 3],
    /// Every output channel reads every input channel, not only its own.
    dense: bool,
    dot: Dot,
    packing: Packing,
}

impl Problem {
    fn of(compute: &Compute, dot: Dot) -> Option<Self> {
        let [n, c, h, w] = compute.result.shape;
        let (window, image, weights, outputs) = match compute.window() {
            Some(&window) => (window, compute.input, compute.other, [c, h, w]),
            None => {
                let right = compute.other?;
                let axis = |size| WindowAxis {
                    size,
                    pad_before: 0,
                    pad_after: 0,
                    spacing: 1,
                    kernel: 1,
                    dilation: 1,
                    step: 1,
                };
                let image = View::new(BUFFER, right.element, [1, right.shape[0], 1, c * w], [0; 4]);
                let window = Window { axes: [axis(1), axis(c * w)], pad: 0 };
                (window, image.packed(), Some(compute.input), [n, 1, c * w])
            }
        };
        let dense = matches!(compute.task, Task::Convolution(_) | Task::Matmul);
        let signed = image.element.is_signed();
        let dot = if dense && weights?.element.is_signed() { dot } else { Dot::Pairs };
        let packing = match dot {
            _ if compute.is_float() => Packing::Float,
            Dot::Pairs if dense => Packing::Pairs { signed },
            Dot::Pairs => Packing::Single { signed },
            Dot::UnsignedQuads | Dot::SignedQuads => Packing::Quads { flip: dot.flips(signed) },
        };
        image.space().map(|_| Self { window, image, weights, outputs, dense, dot, packing })
    }

    fn channels_per_sum(&self) -> usize {
        if self.dense { self.image.shape[1] } else { 1 }
    }

    /// Whether an unfolded grid saves more than its extra images cost.
    fn unfolds(&self) -> bool {
        let WindowAxis { kernel, step, spacing, .. } = self.window.axes[1];
        let is_deep = self.channels_per_sum() >= 32;
        is_deep && self.outputs[0] >= 8 && (kernel, step, spacing) == (3, 2, 1)
    }

    /// The terms of each sum.
    fn depth(&self) -> usize {
        self.window.taps() * self.channels_per_sum().div_ceil(self.packing.group())
    }
}

/// An input, laid out.
#[derive(Debug, Default)]
struct Grid {
    words: Buffer<i32>,
    /// Of floats.
    magnitudes: Magnitudes,
}

/// All that a grid follows from, besides the bytes of its input.
#[derive(Clone, Debug, PartialEq)]
struct GridOrigin {
    input: View,
    span: Range<usize>,
    window: Window,
    outputs: [usize; 2],
    packing: Packing,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Phases,
    Unfolded,
    /// By [`Winograd`].
    Transformed,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The latest grid. The compiler often runs several slices of output channels over one input.
    grid: Grid,
    /// `None` once the input may have changed.
    origin: Option<GridOrigin>,
    weights: PackedWeights,
    addresses: Vec<usize>,
    /// What is needed only within one instruction.
    spare: Buffer<i32>,
}

impl Scratch {
    pub fn forget(&mut self, written: &Range<usize>) {
        self.origin.take_if(|origin| strided::intersect(&origin.span, written));
    }
}

/// One instruction's sweeps.
#[derive(Debug)]
pub(in crate::hw::machine) struct Products {
    problem: Problem,
    geometry: Geometry,
    terms: Arc<Terms>,
    origin: GridOrigin,
    runs: Runs,
    /// The output channels in a band.
    band: usize,
    /// Each band lays out only its own channels, just before it reads them.
    grid_by_band: bool,
    finish: Finish,
    /// Operands that are the same in every run, if they have been kept.
    weights: Option<Arc<PackedWeights>>,
    grid: Option<Grid>,
}

impl Products {
    pub(super) fn new(
        fast: &Fast,
        compute: &Compute,
        stage: Option<&Stage>,
        local: &[u8],
    ) -> Option<Self> {
        let problem = Problem::of(compute, fast.dot)?;
        let Problem { window, packing, outputs: [rows, height, width], .. } = problem;
        let unfolded = problem.unfolds();
        let form = if unfolded { Form::Unfolded } else { Form::Phases };
        let geometry = Geometry::new(window, &problem.image, [height, width], packing, unfolded)?;
        let count = (height - 1) * geometry.pitch + width;
        let run = fast.level.round_up(count);
        let band = match problem.dense {
            true => (SHARED_WORDS / run).next_multiple_of(TILE).clamp(16, 64),
            false => (BAND_WORDS / geometry.spread.plane().max(run)).max(1),
        };
        let band = band.min(rows);
        if band * run > MAX_WORDS
            || count > 64 * height * width
            || !strided::is_distinct(&compute.result)
        {
            return None;
        }
        let input = if compute.task == Task::Matmul { compute.other? } else { compute.input };
        let (span, outputs) = (input.span(), [height, width]);
        let offsets = weights::offsets(&problem, compute, &geometry.taps, geometry.spread.plane());
        Some(Self {
            problem,
            geometry,
            terms: Arc::new(Terms::new(offsets)),
            runs: Runs { run, count },
            band,
            grid_by_band: !problem.dense && !strided::intersect(&span, &compute.result.span()),
            origin: GridOrigin { input, span, window, outputs, packing, form },
            finish: Finish::new(compute, stage, local, run),
            weights: None,
            grid: None,
        })
    }

    /// As [`Kernel::keep`](super::Kernel::keep).
    pub(super) fn keep(
        &mut self,
        fast: &mut Fast,
        compute: &Compute,
        local: &[u8],
        is_constant: impl Fn(&View) -> bool,
        store: &mut Store<'_>,
    ) -> Option<&'static [Role]> {
        store.reserve(self.finish.bytes() + self.geometry.spread.bytes())?;
        self.terms = store.terms(&self.terms)?;
        if compute.task == Task::Matmul {
            if !is_constant(&self.origin.input) || store.reserve(4 * self.grid_words()).is_none() {
                return Some(&[Role::Bias]);
            }
            self.lay_out_all(fast, local);
            let laid_out = &fast.products.grid;
            let (mut words, length) = (Buffer::default(), self.grid_words());
            words.room(length)[..length].copy_from_slice(&laid_out.words.items()[..length]);
            self.grid = Some(Grid { words, ..*laid_out });
            return Some(&[Role::Bias, Role::Right]);
        }
        if self.problem.weights.as_ref().is_some_and(is_constant) {
            let mut weights = PackedWeights::default();
            weights.read(fast, &self.problem, compute, local);
            self.weights = Some(store.weights(weights)?);
            return Some(&[Role::Bias, Role::Records, Role::Weights]);
        }
        // A float bias is read with the weights.
        Some(&[Role::Records])
    }

    /// The whole grid, and what a last tile may read after it.
    fn grid_words(&self) -> usize {
        self.problem.image.shape[0] * self.geometry.planes * self.geometry.spread.plane()
            + self.runs.run
    }

    /// Makes the scratch grid this instruction's, unless it is already.
    fn lay_out_all(&self, fast: &mut Fast, local: &[u8]) {
        let Fast { level, operands, products: scratch, .. } = fast;
        if scratch.origin.as_ref() == Some(&self.origin) {
            return;
        }
        let memory = match self.problem.image.place {
            BUFFER => strided::gather(*level, &self.origin.input, local, &mut operands[0]),
            _ => local,
        };
        let [images, channels, ..] = self.problem.image.shape;
        scratch.grid.words.room(self.grid_words());
        scratch.grid.magnitudes = Magnitudes::default();
        for image in 0..images {
            let at = image * self.geometry.planes * self.geometry.spread.plane();
            self.lay_out(*level, scratch, memory, (image, 0..channels), at);
        }
        scratch.origin = Some(self.origin.clone());
    }

    /// Puts some channels of one image into the scratch grid, from word `at` on.
    fn lay_out(
        &self,
        level: Level,
        Scratch { grid, addresses, .. }: &mut Scratch,
        memory: &[u8],
        (image, channels): (usize, Range<usize>),
        at: usize,
    ) {
        addresses.clear();
        addresses.extend(channels.map(|c| self.problem.image.address([image, c, 0, 0])));
        let words = &mut grid.words.room(0)[at..];
        let own = grid::spread(level, &self.geometry.spread, memory, addresses, words);
        grid.magnitudes = grid.magnitudes.and(own);
    }

    pub(super) fn run(
        &self,
        fast: &mut Fast,
        compute: &Compute,
        local: &mut [u8],
        mut keep: Option<&mut Vec<i32>>,
    ) {
        let Problem { dense, outputs: [rows, ..], .. } = self.problem;
        let (plane, Runs { run, count }) = (self.geometry.spread.plane(), self.runs);
        let stride = self.terms.offsets().len() + 1;
        let mut read = std::mem::take(&mut fast.products.weights);
        if self.problem.weights.is_none() {
            read.words.clear();
            read.words.resize(self.band * stride, 0);
        } else if self.weights.is_none() {
            read.read(fast, &self.problem, compute, local);
        }
        let weights = self.weights.as_deref().unwrap_or(&read);
        if self.grid_by_band {
            fast.products.origin = None;
            fast.products.grid.words.room(self.band * plane + run);
        } else if self.grid.is_none() {
            self.lay_out_all(fast, local);
        }
        let starts = compute.start.map(|_| starts(compute, local));
        let largest_start = starts.iter().flatten().map(|&start| bound(start)).max().unwrap_or(0);
        let mut starts = starts.map(Vec::into_iter);
        keep.iter_mut().for_each(|keep| keep.clear());

        let Fast { level, results, sums, products: scratch, .. } = fast;
        for image in 0..self.problem.image.shape[0] {
            for first in (0..rows).step_by(self.band) {
                let channels = first..rows.min(first + self.band);
                let mut at = (image * self.geometry.planes + if dense { 0 } else { first }) * plane;
                if self.grid_by_band {
                    (at, scratch.grid.magnitudes) = (0, Magnitudes::default());
                    self.lay_out(*level, scratch, local, (image, channels.clone()), 0);
                }
                let sums = &mut sums.room(channels.len() * run)[..channels.len() * run];
                let band = self.band(compute, image, channels.clone());
                if let Some(starts) = &mut starts {
                    band.view(1).addresses().zip(starts).for_each(|(at, start)| sums[at] = start);
                }
                let grid = self.grid.as_ref().unwrap_or(&scratch.grid);
                let [of_weights, of_biases] = weights.magnitudes;
                let magnitudes =
                    [grid.magnitudes, of_weights, of_biases, Magnitudes::of(largest_start)];
                let (reduction, initial) = self.reduction(compute, magnitudes);
                let row = if self.problem.weights.is_some() { first } else { 0 };
                let sweep = Sweep {
                    grid: &grid.words.items()[at..],
                    grid_step: if dense { 0 } else { plane },
                    terms: &self.terms,
                    weights: &weights.words[row * stride..],
                    first: starts.is_none().then_some(initial),
                    rows: channels.len(),
                    pixels: count,
                    run,
                };
                sweep::run(*level, reduction, &sweep, sums);
                if let Some(keep) = &mut keep {
                    keep.extend(band.view(1).addresses().map(|at| sums[at]));
                }
                self.finish.store(*level, &band, sums, results, local);
            }
        }
        scratch.weights = read;
    }

    fn band(&self, compute: &Compute, image: usize, rows: Range<usize>) -> Band {
        let ([_, c, h, w], run, first) = (compute.result.shape, self.runs.run, rows.start);
        let (strides, part) = match compute.task {
            Task::Matmul => ([run, w, 0, 1], [rows, 0..c, 0..h]),
            _ => ([0, run, self.geometry.pitch, 1], [image..image + 1, rows, 0..h]),
        };
        Band { first, runs: self.runs, strides, result: strided::part(&compute.result, part) }
    }

    /// How terms go into a sum, and what it starts from. For floats that depends on how large the
    /// inputs, weights, biases and starts are.
    fn reduction(&self, compute: &Compute, magnitudes: [Magnitudes; 4]) -> (Reduction, i32) {
        let infinity = |sign: f32| f32::INFINITY.copysign(sign).to_bits() as i32;
        let [x, weight, bias, start] = magnitudes.map(Magnitudes::greatest);
        let fused = magnitudes[0].least() * magnitudes[1].least() >= f32::MIN_POSITIVE.into();
        // A NaN fails the comparison too.
        let bounded = x * weight * self.terms.offsets().len() as f64 + bias + start < 1e38;
        match (compute.task, compute.is_float()) {
            (Task::MaxPool(window), false) => (Reduction::IntegerMax, window.pad),
            (Task::MinPool(window), false) => (Reduction::IntegerMin, window.pad),
            (Task::MaxPool(_), true) => (Reduction::FloatMax, infinity(-1.0)),
            (Task::MinPool(_), true) => (Reduction::FloatMin, infinity(1.0)),
            (_, false) => (Reduction::Products(self.problem.dot), 0),
            (_, true) if bounded => (Reduction::BoundedProducts { fused }, 0),
            (_, true) => (Reduction::FloatProducts, 0),
        }
    }
}

/// What each sum holds at first, in n, c, h, w order.
fn starts(compute: &Compute, local: &[u8]) -> Vec<i32> {
    if !compute.is_float() {
        return plain::starts::<i32>(compute, local);
    }
    plain::starts::<Wide>(compute, local)
        .into_iter()
        .map(|start| start.0.to_bits() as i32)
        .collect()
}

/// The bits of a float start's magnitude. A denormal, which a CPU would read as 0, has no bound.
fn bound(start: i32) -> i32 {
    if f32::from_bits(start as u32).is_subnormal() { i32::MAX } else { start & i32::MAX }
}
