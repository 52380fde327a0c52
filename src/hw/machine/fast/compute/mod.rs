//! The fast executor's computations.
//!
//! Operands are packed into buffers, SIMD kernels turn them into one 32-bit sum per result, the
//! output stage runs on those in place, and the planes of the result are copied out.

mod elementwise;
mod grid;
mod products;

use crate::hw::machine::fast::strided::{self, room};
use crate::hw::machine::tiu::stage::{Mode, Stage};
use crate::hw::machine::tiu::{Compute, Elementwise, Output, Task, plain};
use crate::hw::machine::view::Placement;
use crate::hw::machine::{Space, View};
use crate::num::Rounding;
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::{BLOCK, convert, output};

/// Buffers that live from one instruction to the next, so that none is allocated per instruction.
#[derive(Debug, Default)]
pub(in crate::hw::machine) struct Scratch {
    bytes: [Vec<u8>; 3],
    words: [Vec<i32>; 2],
    grid: grid::Grid,
    sums: Vec<i32>,
}

/// Where each result's sum is. There are gaps, so that the kernels only meet whole vectors.
#[derive(Clone, Copy, Debug)]
struct Layout {
    /// The strides of n, c, h and w, in sums.
    strides: [usize; 4],
    /// The sums from one channel, or one row of a matrix, to the next.
    run: usize,
    /// All the sums, with their gaps.
    length: usize,
}

impl Layout {
    /// The sums as a tensor of the result's shape, with `size` bytes to each.
    fn view(&self, result: &View, size: usize) -> View {
        let place = Placement::Linear { space: Space::Local, address: 0 };
        View::new(place, result.element, result.shape, self.strides.map(|stride| stride * size))
    }
}

/// Runs an instruction, or returns `false` and leaves memory as it was.
///
/// `keep` receives the sums that go into `stage`, as from the plain executor.
pub(in crate::hw::machine) fn run(
    level: Level,
    compute: &Compute,
    stage: Option<&Stage>,
    local: &mut [u8],
    scratch: &mut Scratch,
    keep: Option<&mut Vec<i32>>,
) -> bool {
    if matches!(compute.output, Output::Shift(shift) if shift.bits >= 32)
        || stage.and_then(Stage::shift_out_of_range).is_some()
    {
        return false;
    }
    let layout = match (compute.task, &compute.other) {
        (Task::Lookup { rotation }, Some(table)) => {
            return elementwise::lookup(compute, table, rotation, local, scratch);
        }
        (Task::Elementwise(op), _) if compute.is_float() => {
            return elementwise::floats(level, compute, op, local, scratch);
        }
        (Task::Elementwise(Elementwise::Copy), _) => {
            let bytes = strided::gather(&compute.input, local, &mut scratch.bytes[0]);
            strided::scatter(bytes, &compute.result, local);
            return true;
        }
        (Task::Elementwise(op), Some(b)) => {
            elementwise::integers(level, compute, op, b, local, scratch)
        }
        (Task::Lookup { .. } | Task::Elementwise(_) | Task::ChannelSum, _) => None,
        _ => products::sums(level, compute, local, scratch),
    };
    let Some(layout) = layout else {
        return false;
    };

    let Compute { result, .. } = compute;
    let sums = room(&mut scratch.sums, layout.length.next_multiple_of(BLOCK));
    if let Some(stage) = stage {
        if let Some(keep) = keep {
            keep.clear();
            layout.view(result, 1).addresses().for_each(|at| keep.push(sums[at]));
        }
        requantize(level, compute, stage, layout.run, &mut sums[..layout.length]);
    } else if compute.is_float() {
        round(level, compute, local, layout.run, &mut sums[..layout.length]);
    }
    let size = result.element.width();
    let bytes = room(&mut scratch.bytes[0], sums.len() * size);
    for (plane, &position) in result.element.planes().iter().enumerate() {
        convert::extract(level, sums, position, size, bytes);
        strided::copy(
            &layout.view(result, size),
            bytes,
            result,
            &mut local[plane * result.plane_stride..],
        );
    }
    true
}

fn requantize(level: Level, compute: &Compute, stage: &Stage, run: usize, sums: &mut [i32]) {
    let parameters = |channel: &crate::hw::Channel| {
        let (left, right) = channel.shifts();
        output::Scaling { bias: channel.bias, multiplier: channel.multiplier, left, right }
    };
    let mut scalings: Vec<_> = stage.channels.iter().map(parameters).collect();
    if compute.task == Task::Matmul && compute.bias.is_some() {
        // The columns differ in their bias alone.
        for row in sums.chunks_mut(run) {
            row.iter_mut()
                .zip(&scalings)
                .for_each(|(sum, column)| *sum = sum.wrapping_add(column.bias));
        }
        scalings = vec![output::Scaling { bias: 0, ..scalings[0] }];
    }
    let (min, max) = (stage.limits.min as i32, stage.limits.max as i32);
    let floor = |relu: bool| if relu { 0 } else { min };
    match stage.mode {
        Mode::Qdm { relu } => output::qdm(level, sums, run, &scalings, floor(relu)..=max),
        Mode::Shift(shift) => {
            let rule = output::Shift {
                bits: shift.bits,
                round: shift.rounding == Rounding::HalfUp,
                relu: shift.relu,
                unsigned: shift.unsigned,
            };
            output::shift(level, sums, run, &scalings, rule, min..=max);
        }
    }
}

fn round(level: Level, compute: &Compute, local: &[u8], run: usize, sums: &mut [i32]) {
    if let Some(bias) = &compute.bias {
        let mut biases: Vec<f32> =
            plain::values::<Wide>(bias, local).into_iter().map(|bias| bias.0).collect();
        if compute.task == Task::Matmul {
            biases.resize(run, 0.0);
            output::add_to_columns(level, sums, &biases);
        } else {
            output::add_to_rows(level, sums, run, &biases);
        }
    }
    match compute.output {
        Output::Bf16 { relu } => output::bf16(level, sums, relu),
        _ => sums
            .iter_mut()
            .for_each(|sum| *sum = Wide(f32::from_bits(*sum as u32)).to_partial_sum() as i32),
    }
}
