//! Element-wise work that changes width on the way: integer arithmetic through 32-bit sums, and
//! copies and conversions within local memory. All operands are packed first.

use super::strided::{self, intersect, planes};
use super::{Fast, output, transfer};
use crate::hw::machine::View;
use crate::hw::machine::tdma::Conversion;
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Elementwise, Task};
use crate::hw::machine::view::Placement;
use crate::simd::tpu::elementwise::{self, IntegerOperand, Op};
use crate::simd::tpu::output::{self as kernels, IntegerStage, Runs, Targets};

/// The elements whose sums are held at a time.
const PIECE: usize = 2048;

/// Operands and results of one shape, plane by plane, and what leads from one to the other.
#[derive(Debug)]
pub(in crate::hw::machine) struct Map {
    work: Work,
    sources: Vec<View>,
    targets: Vec<View>,
}

#[derive(Debug)]
enum Work {
    Convert { conversion: Conversion, signed: bool },
    Integers { op: Op, operands: [Planes; 3], left_shift: u32, stage: IntegerStage },
}

/// Where among the sources an integer operand is.
#[derive(Clone, Copy, Debug)]
enum Planes {
    Constant(i32),
    One { at: usize, signed: bool },
    Two { at: usize, signed: bool },
}

pub(super) fn op(op: Elementwise, accumulates: bool) -> Option<Op> {
    Some(match op {
        Elementwise::Multiply if accumulates => Op::MultiplyAdd,
        Elementwise::Multiply => Op::Multiply,
        Elementwise::Add => Op::Add,
        Elementwise::Subtract => Op::Subtract,
        Elementwise::Max => Op::Max,
        Elementwise::Min => Op::Min,
        Elementwise::And => Op::And,
        Elementwise::Or => Op::Or,
        Elementwise::Xor => Op::Xor,
        Elementwise::Copy => Op::Copy,
        Elementwise::AtLeast => Op::AtLeast,
        Elementwise::Shift => return None,
    })
}

impl Map {
    /// For an element-wise task on integers.
    pub(super) fn computing(compute: &Compute, stage: Option<&Stage>) -> Option<Self> {
        let Compute { input, result, .. } = compute;
        let (Task::Elementwise(task), false) = (compute.task, compute.is_float()) else {
            return None;
        };
        let op = op(task, compute.start.is_some())?;
        if op == Op::Copy {
            return Some(Self::converting(input, Conversion::None, result));
        }
        let mut sources = Vec::new();
        let operands = [Some(*input), compute.other, compute.start.map(|start| start.view)];
        let operands = operands.map(|view| match view {
            None => Planes::Constant(0),
            Some(View { place: Placement::Constant(value), .. }) => Planes::Constant(value),
            Some(view) => {
                let (at, signed) = (sources.len(), view.element.is_signed());
                sources.extend(planes(&view));
                match sources.len() - at {
                    1 => Planes::One { at, signed },
                    _ => Planes::Two { at, signed },
                }
            }
        });
        let left_shift = compute.start.map_or(0, |start| start.left_shift);
        let work =
            Work::Integers { op, operands, left_shift, stage: output::integers(stage, result) };
        Some(Self { work, sources, targets: planes(result).collect() })
    }

    /// For a conversion that [`transfer::convert`] has, between tensors in lanes with whole channels.
    pub(super) fn converting(from: &View, conversion: Conversion, to: &View) -> Self {
        let work = Work::Convert { conversion, signed: from.element.is_signed() };
        Self { work, sources: vec![*from], targets: planes(to).collect() }
    }

    pub(super) fn run(&self, fast: &mut Fast, local: &mut [u8], mut keep: Option<&mut Vec<i32>>) {
        let Fast { level, operands, results, sums, .. } = fast;
        let (level, first) = (*level, &self.targets[0]);
        if let (Work::Convert { conversion: Conversion::None, .. }, [from]) =
            (&self.work, &self.sources[..])
            && !intersect(&from.span(), &first.span())
        {
            return strided::copy_within(level, from, first, local);
        }

        let count = first.count();
        let plane = level.round_up(count) * first.element.width();
        let results = results.room(self.targets.len() * plane);
        let mut sources = [&[][..]; 5];
        for (index, (view, buffer)) in self.sources.iter().zip(operands).enumerate() {
            sources[index] = strided::gather(level, view, local, buffer);
        }
        keep.iter_mut().for_each(|keep| keep.clear());
        match &self.work {
            &Work::Convert { conversion, signed } => {
                transfer::convert(level, conversion, signed, sources[0], &mut results[..plane]);
            }
            Work::Integers { op, operands, left_shift, stage } => {
                for start in (0..count).step_by(PIECE) {
                    let source = |at: usize| &sources[at][start..];
                    let operands = operands.map(|planes| match planes {
                        Planes::Constant(value) => IntegerOperand::Constant(value),
                        Planes::One { at, signed } => {
                            IntegerOperand::Bytes { bytes: source(at), signed }
                        }
                        Planes::Two { at, signed } => {
                            IntegerOperand::Planes { low: source(at), high: source(at + 1), signed }
                        }
                    });
                    let count = PIECE.min(count - start);
                    let runs = Runs { run: level.round_up(count), count };
                    let sums = &mut sums.room(runs.run)[..runs.run];
                    elementwise::integers(level, *op, &operands, *left_shift, sums);
                    keep.iter_mut().for_each(|keep| keep.extend_from_slice(&sums[..count]));
                    let (targets, bytes) = (Targets::Alike { plane }, &mut results[start..]);
                    kernels::integers(level, stage, 0, runs, sums, targets, bytes);
                }
            }
        }
        for (view, results) in self.targets.iter().zip(results.chunks(plane)) {
            strided::scatter(level, results, view, local);
        }
    }
}
