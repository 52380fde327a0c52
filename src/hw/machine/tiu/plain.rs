//! What each TIU task computes, in plain loops. The fast executor is tested against this.

use super::stage::Stage;
use super::{Compute, Elementwise, Output, Start, Task, Window};
use crate::hw::machine::{ElementFormat, Fault, View, require};
use crate::num::bf16::{self, Wide};

/// Runs an instruction. `keep` receives the sums that go into `stage`.
pub(in crate::hw::machine) fn run(
    compute: &Compute,
    stage: Option<&Stage>,
    local: &mut [u8],
    keep: Option<&mut Vec<i32>>,
) -> Result<(), Fault> {
    let results = if let Task::Lookup { rotation } = compute.task {
        lookup(compute, rotation, local)
    } else if compute.is_float() {
        let mut sums = sums::<Wide>(compute, local)?;
        if let Some(bias) = &compute.bias {
            let [_, _, h, w] = compute.result.shape;
            let run = if compute.task == Task::Matmul { 1 } else { h * w };
            for (sums, &bias) in
                sums.chunks_mut(run).zip(values::<Wide>(bias, local).iter().cycle())
            {
                sums.iter_mut().for_each(|sum| *sum = sum.plus(bias));
            }
        }
        let bits = |sum: Wide| match compute.output {
            Output::Bf16 { relu } => i32::from(sum.to_bf16(relu)),
            _ => sum.to_partial_sum() as i32,
        };
        sums.into_iter().map(bits).collect()
    } else {
        let mut sums = sums::<i32>(compute, local)?;
        if let Some(stage) = stage {
            if let Some(keep) = keep {
                keep.clone_from(&sums);
            }
            stage.apply_all(&mut sums);
        }
        sums
    };
    compute.result.scatter(local, &results);
    Ok(())
}

/// The two kinds of accumulator: a wrapping 32-bit integer, and the TPU's fp32.
pub(in crate::hw::machine) trait Accumulator: Copy + Default {
    /// An operand, from what [`View::load`] gives for it.
    fn operand(loaded: i32, element: ElementFormat) -> Self;
    /// The old result that a sum starts from.
    fn start(loaded: i32, element: ElementFormat, left_shift: u32, task: Task) -> Self;
    fn multiply_add(self, a: Self, b: Self) -> Self;
    fn combine(op: Elementwise, a: Self, b: Self) -> Result<Self, Fault>;
}

impl Accumulator for i32 {
    fn operand(loaded: i32, _: ElementFormat) -> Self {
        loaded
    }

    fn start(loaded: i32, _: ElementFormat, left_shift: u32, _: Task) -> Self {
        loaded << left_shift
    }

    #[inline]
    fn multiply_add(self, a: Self, b: Self) -> Self {
        self.wrapping_add(a.wrapping_mul(b))
    }

    #[inline]
    fn combine(op: Elementwise, a: Self, b: Self) -> Result<Self, Fault> {
        Ok(match op {
            Elementwise::Multiply => a * b,
            Elementwise::Add => a + b,
            Elementwise::Subtract => a - b,
            Elementwise::Max => a.max(b),
            Elementwise::Min => a.min(b),
            Elementwise::Shift => {
                require!((-16..=16).contains(&b), Illegal, "a shift by {b}, outside -16..16");
                if b >= 0 { a << b } else { a >> -b }
            }
            Elementwise::And => a & b,
            Elementwise::Or => a | b,
            Elementwise::Xor => a ^ b,
            Elementwise::Copy => a,
            Elementwise::AtLeast => i32::from(a >= b),
        })
    }
}

fn float(loaded: i32, element: ElementFormat) -> f32 {
    if element == ElementFormat::F32 {
        f32::from_bits(loaded as u32)
    } else {
        bf16::to_f32(loaded as u16)
    }
}

impl Accumulator for Wide {
    fn operand(loaded: i32, element: ElementFormat) -> Self {
        Self::new(float(loaded, element))
    }

    fn start(loaded: i32, element: ElementFormat, _: u32, task: Task) -> Self {
        let value = float(loaded, element);
        match task {
            // Here an overflow does not stay one: later terms can bring it down again.
            Task::Convolution(_) if !value.is_finite() => Self(f32::MAX),
            Task::Convolution(_) if !value.is_normal() => Self(0.0),
            // The other tasks keep a denormal until they have added to it.
            _ => Self(value),
        }
    }

    #[inline]
    fn multiply_add(self, a: Self, b: Self) -> Self {
        self.plus(a.times(b))
    }

    #[inline]
    fn combine(op: Elementwise, a: Self, b: Self) -> Result<Self, Fault> {
        Ok(match op {
            Elementwise::Multiply => a.times(b),
            Elementwise::Add => a.plus(b),
            Elementwise::Subtract => a.plus(Self(-b.0)),
            Elementwise::Max => a.max(b),
            Elementwise::Min => a.min(b),
            Elementwise::Copy => a,
            Elementwise::AtLeast if a.is_overflow() || b.is_overflow() => Self::OVERFLOW,
            Elementwise::AtLeast => Self(f32::from(a.0 >= b.0)),
            _ => return Err(Fault::Illegal(format!("{op:?} has no bf16 form"))),
        })
    }
}

pub(in crate::hw::machine) fn values<A: Accumulator>(view: &View, local: &[u8]) -> Vec<A> {
    view.gather(local).into_iter().map(|loaded| A::operand(loaded, view.element)).collect()
}

/// Adds the products of `a` and `b` to `sum`, in order.
fn dot<A: Accumulator>(sum: A, a: &[A], b: &[A]) -> A {
    a.iter().zip(b).fold(sum, |sum, (&a, &b)| sum.multiply_add(a, b))
}

/// Adds one term to each of a row of sums: `factor` times its own entry of `row`.
fn add_products<A: Accumulator>(sums: &mut [A], factor: A, row: &[A]) {
    sums.iter_mut().zip(row).for_each(|(sum, &entry)| *sum = sum.multiply_add(factor, entry));
}

/// What each accumulator holds at first, in n, c, h, w order.
pub(in crate::hw::machine) fn starts<A: Accumulator>(compute: &Compute, local: &[u8]) -> Vec<A> {
    let Some(Start { view, left_shift }) = compute.start else {
        return vec![A::default(); compute.result.count()];
    };
    view.gather(local)
        .into_iter()
        .map(|old| A::start(old, view.element, left_shift, compute.task))
        .collect()
}

/// One accumulator per result, before the bias, in n, c, h, w order.
fn sums<A: Accumulator>(compute: &Compute, local: &[u8]) -> Result<Vec<A>, Fault> {
    let input = values::<A>(&compute.input, local);
    let other = compute.other.as_ref().map_or(Vec::new(), |view| values(view, local));
    let mut sums = starts::<A>(compute, local);
    match compute.task {
        Task::Convolution(window) => convolution(compute, &window, &input, &other, &mut sums),
        Task::Depthwise(window) | Task::Average(window) => {
            let weights = |c: usize| &other[c * window.taps()..][..window.taps()];
            channelwise(compute, &window, &input, &mut sums, |sum, taps, c| {
                Ok(dot(sum, taps, weights(c)))
            })?;
        }
        Task::MaxPool(window) => pool(compute, &window, Elementwise::Max, &input, &mut sums)?,
        Task::MinPool(window) => pool(compute, &window, Elementwise::Min, &input, &mut sums)?,
        Task::Matmul => matmul(compute, &input, &other, &mut sums),
        Task::Elementwise(op) => {
            for (index, (sum, &a)) in sums.iter_mut().zip(&input).enumerate() {
                let b = other.get(index).copied().unwrap_or_default();
                *sum = if compute.start.is_some() {
                    sum.multiply_add(a, b)
                } else {
                    A::combine(op, a, b)?
                };
            }
        }
        Task::ChannelSum => {
            let [_, channels, h, w] = compute.input.shape;
            for (index, &value) in input.iter().enumerate() {
                let sum = &mut sums[index / (h * w) % channels];
                *sum = A::combine(Elementwise::Add, *sum, value)?;
            }
        }
        Task::Lookup { .. } => unreachable!("a lookup moves bits and has no sums"),
    }
    Ok(sums)
}

/// Where in an input channel each tap of an output reads, by kernel row and then kernel column.
fn taps(window: &Window, y: usize, x: usize) -> Vec<Option<usize>> {
    let [vertical, horizontal] = &window.axes;
    let position = |row, column| {
        Some(vertical.source(y, row)? * horizontal.size + horizontal.source(x, column)?)
    };
    (0..vertical.kernel)
        .flat_map(|row| (0..horizontal.kernel).map(move |column| position(row, column)))
        .collect()
}

/// Sums by kernel row, then kernel column, then input channel.
fn convolution<A: Accumulator>(
    compute: &Compute,
    window: &Window,
    input: &[A],
    weights: &[A],
    sums: &mut [A],
) {
    let ([_, inputs, h, w], [_, outputs, out_h, out_w]) =
        (compute.input.shape, compute.result.shape);
    let (pad, depth, pixels) =
        (A::operand(window.pad, ElementFormat::F32), weights.len() / outputs, out_h * out_w);
    // Row k holds every output channel's weight for term k.
    let rows: Vec<A> =
        (0..depth).flat_map(|k| weights[k..].iter().step_by(depth).copied()).collect();
    for (image, sums) in input.chunks(inputs * h * w).zip(sums.chunks_mut(outputs * pixels)) {
        for pixel in 0..pixels {
            let mut own: Vec<A> = sums[pixel..].iter().step_by(pixels).copied().collect();
            for (tap, rows) in taps(window, pixel / out_w, pixel % out_w)
                .into_iter()
                .zip(rows.chunks(inputs * outputs))
            {
                for (channel, row) in image.chunks(h * w).zip(rows.chunks(outputs)) {
                    add_products(&mut own, tap.map_or(pad, |at| channel[at]), row);
                }
            }
            sums[pixel..].iter_mut().step_by(pixels).zip(own).for_each(|(sum, own)| *sum = own);
        }
    }
}

/// Replaces each sum by `reduce(sum, the taps under the window, channel)`.
fn channelwise<A: Accumulator>(
    compute: &Compute,
    window: &Window,
    input: &[A],
    sums: &mut [A],
    reduce: impl Fn(A, &[A], usize) -> Result<A, Fault>,
) -> Result<(), Fault> {
    let ([_, channels, h, w], [_, _, out_h, out_w]) = (compute.input.shape, compute.result.shape);
    let pad = A::operand(window.pad, ElementFormat::F32);
    let mut patch = Vec::new();
    for pixel in 0..out_h * out_w {
        let taps = taps(window, pixel / out_w, pixel % out_w);
        for (index, (channel, sums)) in
            input.chunks(h * w).zip(sums.chunks_mut(out_h * out_w)).enumerate()
        {
            patch.clear();
            patch.extend(taps.iter().map(|tap| tap.map_or(pad, |at| channel[at])));
            sums[pixel] = reduce(sums[pixel], &patch, index % channels)?;
        }
    }
    Ok(())
}

/// Integer pooling starts from the pad value, even where there is no padding.
fn pool<A: Accumulator>(
    compute: &Compute,
    window: &Window,
    op: Elementwise,
    input: &[A],
    sums: &mut [A],
) -> Result<(), Fault> {
    channelwise(compute, window, input, sums, |_, taps, _| {
        let first =
            if compute.is_float() { taps[0] } else { A::operand(window.pad, ElementFormat::I32) };
        taps.iter().try_fold(first, |best, &tap| A::combine(op, best, tap))
    })
}

/// The order in which a matrix product sums: by position within the left matrix's channels, then
/// by channel.
pub(in crate::hw::machine) fn matmul_order(left: &View) -> impl Iterator<Item = usize> + use<> {
    let (width, depth) = (left.shape[3], left.count() / left.shape[0]);
    (0..width).flat_map(move |position| (position..depth).step_by(width))
}

fn matmul<A: Accumulator>(compute: &Compute, left: &[A], right: &[A], sums: &mut [A]) {
    let rows = compute.result.shape[0];
    let (depth, columns) = (left.len() / rows, sums.len() / rows);
    for (left, sums) in left.chunks(depth).zip(sums.chunks_mut(columns)) {
        for k in matmul_order(&compute.input) {
            add_products(sums, left[k], &right[k * columns..]);
        }
    }
}

/// The low byte of each input selects an entry of its channel's table.
fn lookup(compute: &Compute, rotation: usize, local: &[u8]) -> Vec<i32> {
    let entries = compute.other.as_ref().map_or(Vec::new(), |table| table.gather(local));
    let tables: Vec<&[i32]> = entries.chunks(256).collect();
    let [_, channels, h, w] = compute.input.shape;
    let mut values = compute.input.gather(local);
    for (index, channel) in values.chunks_mut(h * w).enumerate() {
        let table = tables[(index % channels + rotation) % tables.len()];
        channel.iter_mut().for_each(|value| *value = table[usize::from(*value as u8)]);
    }
    values
}
