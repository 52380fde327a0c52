//! Work in which each result depends on the same position of its operands: element-wise tasks,
//! table lookup, and copies and conversions within local memory.

use super::strided::{self, intersect, planes};
use super::{Fast, output, transfer};
use crate::hw::machine::View;
use crate::hw::machine::tdma::Conversion;
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Elementwise, Output, Task};
use crate::hw::machine::view::Placement;
use crate::simd::Level;
use crate::simd::tpu::copy::{self, Rows};
use crate::simd::tpu::elementwise::{self, IntegerOperand, Op};
use crate::simd::tpu::output::{IntegerStage, Runs};
use crate::simd::tpu::{self, lookup};

/// With fewer elements in a channel, packing all channels together is quicker.
const LONG_CHANNEL: usize = 96;

/// Operands and results of one shape, plane by plane, and what leads from one to the other.
#[derive(Debug)]
pub(in crate::hw::machine) struct Map {
    work: Work,
    sources: Vec<View>,
    targets: Vec<View>,
    /// Each channel is finished before the next is read, straight from local memory. Otherwise
    /// all operands are packed first.
    by_channel: bool,
}

#[derive(Debug)]
enum Work {
    Convert { conversion: Conversion, signed: bool },
    Lookup { table: View, rotation: usize },
    Xor,
    Floats { op: Op, relu: bool },
    Integers { op: Op, operands: [Planes; 3], left_shift: u32, stage: IntegerStage },
}

/// Where among the sources an integer operand is.
#[derive(Clone, Copy, Debug)]
enum Planes {
    Constant(i32),
    One { at: usize, signed: bool },
    Two { at: usize, signed: bool },
}

fn kernel(op: Elementwise, accumulates: bool) -> Option<Op> {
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
    /// For an element-wise task or a lookup.
    pub(super) fn computing(compute: &Compute, stage: Option<&Stage>) -> Option<Self> {
        let Compute { input, result, .. } = compute;
        let op = match compute.task {
            Task::Lookup { rotation } => {
                let work = Work::Lookup { table: compute.other?, rotation };
                return Some(Self::new(work, vec![*input], result));
            }
            Task::Elementwise(op) => kernel(op, compute.start.is_some())?,
            _ => return None,
        };
        let operands = [Some(*input), compute.other, compute.start.map(|start| start.view)];
        let whole = operands.into_iter().flatten().collect();
        Some(match (compute.output, op) {
            (Output::Bf16 { relu }, _) => Self::new(Work::Floats { op, relu }, whole, result),
            _ if compute.is_float() => return None,
            (_, Op::Copy) => Self::converting(input, Conversion::None, result),
            (_, Op::Xor) if result.element.planes().len() == 1 => {
                Self::new(Work::Xor, whole, result)
            }
            _ => {
                let mut sources = Vec::new();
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
                let stage = output::integers(stage, result);
                Self::new(Work::Integers { op, operands, left_shift, stage }, sources, result)
            }
        })
    }

    /// For a conversion that [`transfer::convert`] has, between tensors in lanes with whole channels.
    pub(super) fn converting(from: &View, conversion: Conversion, to: &View) -> Self {
        Self::new(Work::Convert { conversion, signed: from.element.is_signed() }, vec![*from], to)
    }

    fn new(work: Work, sources: Vec<View>, result: &View) -> Self {
        let targets: Vec<_> = planes(result).collect();
        let apart = |a: &View, b: &View| !intersect(&a.span(), &b.span());
        let in_place = |a: &View, b: &View| {
            (a.place, a.strides, a.element.width()) == (b.place, b.strides, b.element.width())
        };
        let by_channel = result.shape[2] * result.shape[3] >= LONG_CHANNEL
            && strided::is_distinct(result)
            && !matches!(&work, Work::Lookup { table, .. } if !apart(table, result))
            && sources.iter().all(|a| targets.iter().all(|b| apart(a, b) || in_place(a, b)));
        Self { work, sources, targets, by_channel }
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

        let [batch, channels, h, w] = first.shape;
        let count = if self.by_channel { h * w } else { first.count() };
        let rounded = level.round_up(count);
        let plane = rounded * first.element.width();
        let results = results.room(self.targets.len() * plane);
        let sums = sums.room(if matches!(self.work, Work::Integers { .. }) { rounded } else { 0 });
        keep.iter_mut().for_each(|keep| keep.clear());
        let mut compute = |c: usize, sources: &[&[u8]; 5], local: &[u8], results: &mut [u8]| {
            let (a, source) =
                (sources[0], |index: usize| sources[index.min(self.sources.len() - 1)]);
            match &self.work {
                &Work::Convert { conversion, signed } => {
                    transfer::convert(level, conversion, signed, a, &mut results[..plane]);
                }
                Work::Lookup { table, rotation } => {
                    let (size, mut c, mut at) = (first.element.width(), c, 0);
                    while at < count {
                        let own = (c + rotation) as u32 % table.shape[1] as u32;
                        let table = &local[table.address([0, own as usize, 0, 0])..];
                        look_up(level, size, table, a, at..at + h * w, results);
                        (c, at) = (if c + 1 < channels { c + 1 } else { 0 }, at + h * w);
                    }
                }
                Work::Xor => elementwise::xor(level, [a, source(1)], &mut results[..plane]),
                &Work::Floats { op, relu } => {
                    elementwise::floats(
                        level,
                        op,
                        [a, source(1), source(2)],
                        relu,
                        &mut results[..plane],
                    );
                }
                Work::Integers { op, operands, left_shift, stage } => {
                    let operand = |index: usize| match operands[index] {
                        Planes::Constant(value) => IntegerOperand::Constant(value),
                        Planes::One { at, signed } => {
                            IntegerOperand::Bytes { bytes: sources[at], signed }
                        }
                        Planes::Two { at, signed } => IntegerOperand::Planes {
                            low: sources[at],
                            high: sources[at + 1],
                            signed,
                        },
                    };
                    let (operands, sums) =
                        ([operand(0), operand(1), operand(2)], &mut sums[..rounded]);
                    elementwise::integers(level, *op, &operands, *left_shift, sums);
                    keep.iter_mut().for_each(|keep| keep.extend_from_slice(&sums[..count]));
                    tpu::output::integers(
                        level,
                        stage,
                        0,
                        Runs { run: rounded, count },
                        sums,
                        results,
                    );
                }
            }
        };

        if !self.by_channel {
            let mut sources = [&[][..]; 5];
            for (index, (view, buffer)) in self.sources.iter().zip(operands).enumerate() {
                sources[index] = strided::gather(level, view, local, buffer);
            }
            compute(0, &sources, local, results);
            for (view, results) in self.targets.iter().zip(results.chunks(plane)) {
                strided::scatter(level, results, view, local);
            }
            return;
        }

        let mut reads = [Read::Direct; 5];
        for ((view, buffer), read) in self.sources.iter().zip(&mut *operands).zip(&mut reads) {
            let rows = strided::channel(view, &view.packed());
            if view.space().is_none() {
                strided::gather(level, &View { shape: [1, 1, h, w], ..*view }, &[], buffer);
                *read = Read::Constant;
            } else if rows.rows > 1 || rows.steps[0] != rows.size {
                buffer.room(count * rows.size);
                *read = Read::Packed(rows);
            }
        }
        let write = strided::channel(&first.packed(), first);
        for n in 0..batch {
            let mut from = [strided::Starts::default(); 5];
            from.iter_mut()
                .zip(&self.sources)
                .for_each(|(from, it)| *from = strided::starts(it, n));
            let to = strided::starts(first, n).zip(0..channels);
            for (to, c) in to {
                let mut sources = [&[][..]; 5];
                for (index, buffer) in operands[..self.sources.len()].iter_mut().enumerate() {
                    let own = &local[from[index].next().unwrap_or_default()..];
                    sources[index] = match &reads[index] {
                        Read::Direct => own,
                        Read::Constant => buffer.items(),
                        Read::Packed(rows) => {
                            copy::channel(level, rows, own, buffer.room(0));
                            buffer.items()
                        }
                    };
                }
                compute(c, &sources, local, results);
                for (index, view) in self.targets.iter().enumerate() {
                    let to = to + view.place.start() - first.place.start();
                    copy::channel(level, &write, &results[index * plane..], &mut local[to..]);
                }
            }
        }
    }
}

/// Where a kernel finds one channel of a source.
#[derive(Clone, Copy)]
enum Read {
    /// In local memory.
    Direct,
    /// In the source's buffer, which is filled once.
    Constant,
    /// In that buffer, after this copy.
    Packed(Rows),
}

/// Looks up a range of elements of `size` bytes, and perhaps some after it.
fn look_up(
    level: Level,
    size: usize,
    table: &[u8],
    indexes: &[u8],
    range: std::ops::Range<usize>,
    results: &mut [u8],
) {
    let (at, count) = (range.start * size, level.round_up(range.len()));
    let (indexes, results) = (&indexes[at..], &mut results[at..][..count * size]);
    match size {
        1 => lookup::bytes(level, &table.as_chunks().0[0], indexes, results),
        _ => lookup::halves(&table.as_chunks().0.as_chunks().0[0], indexes, results),
    }
}
