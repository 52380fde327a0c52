//! Element-wise tasks and table lookup in one pass, where results are as wide as operands.
//!
//! It works in local memory if each channel of each operand is one run of bytes there. Otherwise it
//! packs the operands into a buffer first.

use super::strided::{self, intersect, planes};
use super::{Fast, map};
use crate::hw::machine::tiu::stage::{Mode, Stage};
use crate::hw::machine::tiu::{Compute, Output, Task};
use crate::hw::machine::view::Placement;
use crate::hw::machine::{ElementFormat, Space, View};
use crate::num::Rounding;
use crate::simd::tpu::elementwise::{self, Op};
use crate::simd::tpu::short::{self, Short, ShortOp};
use crate::simd::tpu::zip::{Run, Second};
use crate::simd::tpu::{SLACK, lookup};

/// With fewer bytes in a run, packing all channels together is quicker.
const LONG_RUN: usize = 24;

/// The planes of a [`Run`]'s sources and then of its targets.
type Operands = [Option<View>; 6];
const SOURCES: usize = 4;

#[derive(Debug)]
pub(in crate::hw::machine) struct Zip {
    work: Work,
    second: Second,
    runs: Vec<Run>,
    packed: Option<Box<Packed>>,
}

#[derive(Clone, Copy, Debug)]
enum Work {
    /// Of elements of so many bytes.
    Lookup {
        size: usize,
        rotation: usize,
    },
    Xor,
    Floats {
        op: Op,
        relu: bool,
    },
    Short(Short),
}

/// Operands that pass through a buffer.
#[derive(Debug)]
struct Packed {
    local: Operands,
    buffer: Operands,
    bytes: usize,
}

impl Zip {
    pub(super) fn new(compute: &Compute, stage: Option<&Stage>) -> Option<Self> {
        let (result, size) = (&compute.result, compute.result.element.width());
        let work = match compute.task {
            Task::Lookup { rotation } => {
                compute
                    .other
                    .filter(|table| table.space().is_some() && table.strides[3] == size)?;
                Work::Lookup { size, rotation }
            }
            Task::Elementwise(op) => {
                match (map::op(op, compute.start.is_some())?, compute.output) {
                    (op, Output::Bf16 { relu }) => Work::Floats { op, relu },
                    _ if compute.is_float() => return None,
                    (Op::Xor, _) if result.element.planes().len() == 1 => Work::Xor,
                    (op, _) => Work::Short(short(compute, op, stage)?),
                }
            }
            _ => return None,
        };
        let plane = |view: Option<View>, index| planes(&view?).nth(index);
        let old = compute.start.map(|start| start.view);
        let mut operands = [
            plane(Some(compute.input), 0),
            plane(compute.other, 0),
            plane(old, 0),
            plane(old, 1),
            plane(Some(*result), 0),
            plane(Some(*result), 1),
        ];
        let second = match operands[1].map(|view| view.place) {
            None => Second::Constant([0; 2]),
            Some(Placement::Constant(value)) => {
                operands[1] = None;
                Second::Constant([value as u8, (value >> (8 * (size - 1))) as u8])
            }
            Some(_) => Second::Elements,
        };
        if let Some((second, runs)) = work.in_place(&operands, second, result) {
            return Some(Self { work, second, runs, packed: None });
        }

        let mut bytes = 0;
        let buffer = operands.map(|view| {
            let place = Placement::Linear { space: Space::Local, address: bytes };
            bytes += (view?.count() * size).next_multiple_of(SLACK);
            Some(View { place, ..view?.packed() })
        });
        let runs = match work {
            Work::Lookup { .. } => work.runs(&buffer, usize::MAX),
            _ => vec![work.run_at(&buffer, [0, 0], result.count() * size)],
        };
        Some(Self {
            work,
            second,
            runs,
            packed: Some(Packed { local: operands, buffer, bytes }.into()),
        })
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + self.packed.as_deref().map_or(0, size_of_val)
    }

    pub(super) fn run(&self, fast: &mut Fast, local: &mut [u8]) {
        let (level, runs, second) = (fast.level, &self.runs[..], self.second);
        let compute = |memory: &mut [u8]| match self.work {
            Work::Lookup { size: 1, .. } => lookup::bytes(level, runs, memory),
            Work::Lookup { .. } => lookup::halves(level, runs, memory),
            Work::Xor => elementwise::xor(level, runs, second, memory),
            Work::Floats { op, relu } => elementwise::floats(level, op, relu, runs, second, memory),
            Work::Short(short) => short::run(level, short, runs, second, memory),
        };
        let Some(packed) = &self.packed else { return compute(local) };
        let buffer = fast.results.room(packed.bytes);
        let pairs = |slots: std::ops::Range<usize>| {
            slots.filter_map(|slot| packed.local[slot].as_ref().zip(packed.buffer[slot].as_ref()))
        };
        pairs(0..SOURCES).for_each(|(from, to)| strided::copy(level, from, local, to, buffer));
        compute(buffer);
        pairs(SOURCES..6).for_each(|(to, from)| strided::copy(level, from, buffer, to, local));
    }
}

impl Work {
    /// The runs within local memory, if the operands allow that.
    fn in_place(self, all: &Operands, second: Second, result: &View) -> Option<(Second, Vec<Run>)> {
        let Placement::Lanes { lanes, .. } = result.place else { return None };
        let ([_, channels, h, w], size) = (result.shape, result.element.width());
        let steps_by = |view: &View, step: usize| {
            matches!(view.place, Placement::Lanes { .. })
                && (w == 1 || view.strides[3] == step)
                && (h == 1 || view.strides[2] == w * step)
        };
        let is_table = |slot| slot == 1 && matches!(self, Self::Lookup { .. });
        let repeats = !is_table(1) && all[1].is_some_and(|it| steps_by(&it, 0));
        let mut joins = !repeats && channels > lanes;
        let targets = [4, 5].map(|slot| all[slot].map(|it| (it.place, it.span())));
        for (slot, view) in all.iter().enumerate().filter_map(|(slot, it)| Some((slot, (*it)?))) {
            let is_run = !is_table(slot) && (slot != 1 || !repeats);
            let span = view.span();
            let is_safe = |(place, target): &(_, _)| {
                !intersect(&span, target)
                    || is_run && (view.place, view.strides) == (*place, result.strides)
            };
            if is_run && !steps_by(&view, size)
                || slot < SOURCES && !targets.iter().flatten().all(is_safe)
            {
                return None;
            }
            joins &= !is_run || view.strides[1] == h * w * size;
        }
        let length = h * w * size * if joins { channels / lanes } else { 1 };
        (length >= LONG_RUN && strided::is_distinct(result)).then(|| {
            let second = if repeats { Second::Repeated(size) } else { second };
            (second, self.runs(all, if joins { lanes } else { usize::MAX }))
        })
    }

    /// One for each channel, except that channels which are `period` apart lie end to end.
    fn runs(self, all: &Operands, period: usize) -> Vec<Run> {
        let Some(View { shape: [images, channels, h, w], element, .. }) = all[0] else {
            return Vec::new();
        };
        let firsts = (0..images).flat_map(|n| (0..channels.min(period)).map(move |c| [n, c]));
        let length = |c: usize| (channels - c).div_ceil(period) * h * w * element.width();
        let mut runs = Vec::with_capacity(images * channels.min(period));
        firsts.for_each(|[n, c]| runs.push(self.run_at(all, [n, c], length(c))));
        runs
    }

    fn run_at(self, all: &Operands, [n, c]: [usize; 2], length: usize) -> Run {
        let start = |slot: usize| match (&all[slot], self) {
            (Some(table), Self::Lookup { rotation, .. }) if slot == 1 => {
                table.address([0, (c + rotation) % table.shape[1], 0, 0]) as u32
            }
            (view, _) => view.as_ref().map_or(0, |view| view.address([n, c, 0, 0]) as u32),
        };
        let sources = [start(0), start(1), start(2), start(3)];
        Run { sources, targets: [start(4), start(5)], length: length as u32 }
    }
}

/// The instruction in 16-bit arithmetic, if that is exact for all operands.
fn short(compute: &Compute, op: Op, stage: Option<&Stage>) -> Option<Short> {
    let ends = |view: &View| match (view.place, view.element) {
        (Placement::Constant(value), ElementFormat::I8 | ElementFormat::U8) => {
            (view.element.value(value as u32) == value).then_some([value; 2])
        }
        (_, ElementFormat::I8) => Some([-128, 127]),
        (_, ElementFormat::U8) => Some([0, 255]),
        _ => None,
    };
    let (a, b) = (compute.input, compute.other?);
    let ([a_min, a_max], [b_min, b_max]) = (ends(&a)?, ends(&b)?);
    let planes = compute.result.element.planes().len();
    let signed = [a, b].map(|view| view.element.is_signed());
    let op = match (op, compute.start) {
        (Op::Max, _) if planes == 1 => ShortOp::Max,
        (Op::Min, _) if planes == 1 => ShortOp::Min,
        _ if planes > 2 || a_max * b_max >= i16::MAX.into() => return None,
        (Op::Multiply, _) => ShortOp::Multiply,
        (Op::MultiplyAdd, Some(old))
            if (old.view.element, old.left_shift) == (ElementFormat::I16, 0) =>
        {
            ShortOp::HalfMultiplyAdd
        }
        _ => return None,
    };
    let halved = op == ShortOp::HalfMultiplyAdd;
    let Some(stage) = stage else {
        let limits = [i16::MIN, i16::MAX];
        return (!halved).then_some(Short { op, signed, shift: 0, round: false, limits, planes });
    };
    let (Mode::Shift(shift), None) = (stage.mode, compute.bias) else { return None };
    if shift.bits > 15 || shift.unsigned && (halved || a_min < 0 || b_min < 0) {
        return None;
    }
    let round = shift.rounding == Rounding::HalfUp && shift.bits > 0;
    let least = if shift.relu { 0 } else { stage.limits.min as i16 };
    Some(Short {
        op,
        signed,
        shift: shift.bits.checked_sub(u32::from(round) + u32::from(halved))?,
        round,
        limits: [least, stage.limits.max.min(i16::MAX.into()) as i16],
        planes,
    })
}
