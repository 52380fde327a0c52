//! Convolution, depthwise, pooling and matrix multiply, all as sweeps of a kernel over a grid.
//!
//! A matrix product is a 1x1 convolution: the right matrix's rows are the input channels, its
//! columns the pixels, and the left matrix the weights.

use super::grid::Geometry;
use super::{Layout, Scratch};
use crate::hw::machine::View;
use crate::hw::machine::fast::strided::{self, room};
use crate::hw::machine::tiu::{Compute, Task, Window, WindowAxis, plain};
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::convert::{self, Exponents};
use crate::simd::tpu::sweep::{self, Reduction, Sweep};
use crate::simd::tpu::{BLOCK, VECTOR};

/// The most sums, gaps included. Only results that overwrite each other need more.
const MAX_SUMS: usize = 1 << 22;

/// An instruction in the terms of a convolution.
struct Problem<'a> {
    window: Window,
    image: &'a View,
    weights: Option<&'a View>,
    /// The images and their channels.
    inputs: [usize; 2],
    /// The channels, height and width of each image's result.
    outputs: [usize; 3],
    /// Every output channel reads every input channel, not only its own.
    dense: bool,
}

impl<'a> Problem<'a> {
    fn of(compute: &'a Compute) -> Option<Self> {
        let [n, c, h, w] = compute.result.shape;
        Some(match compute.window() {
            Some(&window) => Self {
                window,
                image: &compute.input,
                weights: compute.other.as_ref(),
                inputs: [n, compute.input.shape[1]],
                outputs: [c, h, w],
                dense: matches!(compute.task, Task::Convolution(_)),
            },
            None => {
                let right = compute.other.as_ref()?;
                let axis = |size| WindowAxis {
                    size,
                    pad_before: 0,
                    pad_after: 0,
                    spacing: 1,
                    kernel: 1,
                    dilation: 1,
                    step: 1,
                };
                Self {
                    window: Window { axes: [axis(1), axis(c * w)], pad: 0 },
                    image: right,
                    weights: Some(&compute.input),
                    inputs: [1, right.shape[0]],
                    outputs: [n, 1, c * w],
                    dense: true,
                }
            }
        })
    }
}

/// Leaves one sum per result in `scratch.sums`.
pub(super) fn sums(
    level: Level,
    compute: &Compute,
    local: &[u8],
    scratch: &mut Scratch,
) -> Option<Layout> {
    let Problem { window, image, weights, inputs, outputs: [rows, height, width], dense } =
        Problem::of(compute)?;
    let (float, matmul) = (compute.is_float(), compute.task == Task::Matmul);
    let geometry = Geometry::new(
        window,
        image.element,
        inputs,
        [height, width],
        if dense && !float { 2 } else { 1 },
    )?;
    let pixels = (height - 1) * geometry.pitch + width;
    let run = pixels.next_multiple_of(VECTOR);
    let strides = if matmul {
        [run, compute.result.shape[3], 0, 1]
    } else {
        [rows * run, run, geometry.pitch, 1]
    };
    let layout = Layout { strides, run, length: inputs[0] * rows * run };
    if layout.length > MAX_SUMS || pixels > 64 * height * width {
        return None;
    }

    let Scratch { bytes: [image_bytes, weight_bytes, _], words: [weight_words, _], grid, sums } =
        scratch;
    strided::gather(image, local, image_bytes);
    grid.update(level, geometry, image_bytes);

    // The terms of each sum, in the order in which the chip adds them.
    let planes = if dense { geometry.planes() } else { 1 };
    let mut offsets = Vec::with_capacity(window.taps() * planes);
    for tap in geometry.taps() {
        offsets.extend((0..planes).map(|plane| (tap + plane * geometry.plane) as u32));
    }
    let depth = offsets.len();
    let weight_words = room(weight_words, (rows * depth).next_multiple_of(BLOCK));
    let mut exponents = Exponents::default();
    if let Some(view) = weights {
        let (per_tap, signed) = (if dense { inputs[1] } else { 1 }, view.element.is_signed());
        if float {
            let bytes = strided::gather(view, local, weight_bytes);
            exponents = convert::exponents(level, &bytes[..2 * view.count()]);
            convert::bf16_to_words(level, bytes, weight_words);
        } else if dense && !matmul && view.space().is_some() {
            // The chip's own layout is the one that the kernel wants, so they are only widened.
            for (row, words) in weight_words.chunks_mut(depth).take(rows).enumerate() {
                let bytes = &local[view.address([0, row, 0, 0])..][..window.taps() * per_tap];
                convert::weight_pairs(level, bytes, per_tap, signed, words);
            }
        } else {
            let bytes = &strided::gather(view, local, weight_bytes)[..view.count()];
            convert::weight_pairs(level, bytes, per_tap, signed, weight_words);
        }
    }
    if matmul && float {
        let order: Vec<usize> = plain::matmul_order(&compute.input).collect();
        reorder(&mut offsets, &order);
        weight_words.chunks_exact_mut(order.len()).take(rows).for_each(|row| reorder(row, &order));
    }

    let infinity = |sign: f32| f32::INFINITY.copysign(sign).to_bits() as i32;
    let tame = window.pad == 0
        && compute.start.is_none()
        && exponents.products_stay_normal(grid.exponents, depth);
    let (reduction, first) = match (compute.task, float) {
        (Task::MaxPool(_), false) => (Reduction::IntegerMax, window.pad),
        (Task::MinPool(_), false) => (Reduction::IntegerMin, window.pad),
        (Task::MaxPool(_), true) => (Reduction::FloatMax, infinity(-1.0)),
        (Task::MinPool(_), true) => (Reduction::FloatMin, infinity(1.0)),
        (_, false) => (Reduction::PairProducts, 0),
        (_, true) if tame => (Reduction::NormalProducts, 0),
        (_, true) => (Reduction::FloatProducts, 0),
    };
    let sums = room(sums, layout.length);
    if compute.start.is_some() {
        let starts = match float {
            true => plain::starts::<Wide>(compute, local)
                .into_iter()
                .map(|start| start.0.to_bits() as i32)
                .collect(),
            false => plain::starts::<i32>(compute, local),
        };
        layout
            .view(&compute.result, 1)
            .addresses()
            .zip(starts)
            .for_each(|(at, start)| sums[at] = start);
    }
    for (index, sums) in sums.chunks_mut(rows * run).enumerate() {
        let sweep = Sweep {
            grid: &grid.words()[index * geometry.planes() * geometry.plane..],
            grid_step: if dense { 0 } else { geometry.plane },
            offsets: &offsets,
            weights: weight_words,
            first: compute.start.is_none().then_some(first),
            pixels,
            run,
        };
        sweep::run(level, reduction, &sweep, sums);
    }
    Some(layout)
}

fn reorder<T: Copy>(items: &mut [T], order: &[usize]) {
    let reordered: Vec<T> = order.iter().map(|&index| items[index]).collect();
    items.copy_from_slice(&reordered);
}
