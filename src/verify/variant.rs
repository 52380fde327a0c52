//! A reference as it is, or with one mistake made in it.

use super::compare::steps_between;
use super::layer_mistakes::{NarrowAccumulator, Overflow};
use super::mistakes::{Mistake, WrongRule};
use super::slips::OffsetPlace;
use crate::num::{Int, Limits, Rounding, RoundingStep, Steps};
use crate::ops::{Bound, Extent, Op, Outcome, Point, RowPart};
use crate::{DType, TensorView};

#[derive(Clone, Copy)]
pub(crate) struct Variant<'a> {
    pub bound: &'a Bound,
    pub mistake: Option<Mistake>,
}

/// An outcome with the branches taken on the way. Between two inputs of a stepwise reference
/// that have equal probes, every input has that probe.
#[derive(Clone, PartialEq)]
pub(crate) struct Probe {
    pub outcome: Outcome,
    ways: Ways,
}

/// The number and the way of each branch that did not go the usual way, which is 0.
type Ways = Vec<(usize, i128)>;

/// How many steps apart two outcomes are, if both are defined.
#[inline]
pub(crate) fn distance(bound: &Bound, a: &Outcome, b: &Outcome) -> Option<u64> {
    let (Ok(a), Ok(b)) = (a, b) else { return None };
    let outputs = bound.output_types.iter().zip(a.iter().zip(b));
    outputs.map(|(&dtype, (&a, &b))| steps_between(dtype, a, b).unsigned_abs()).max()
}

impl<'a> Variant<'a> {
    pub fn right(bound: &'a Bound) -> Self {
        Self { bound, mistake: None }
    }

    pub fn wrong(bound: &'a Bound, mistake: Mistake) -> Self {
        Self { bound, mistake: Some(mistake) }
    }

    fn channel_for(self, channel: usize) -> usize {
        let channels = self.bound.channels;
        match self.mistake {
            Some(Mistake::NextChannel) => (channel + 1) % channels,
            Some(Mistake::PreviousChannel) => (channel + channels - 1) % channels,
            _ => channel,
        }
    }

    /// One element alone. A wrong tail is taken to include it.
    pub fn probe(self, at: &Point) -> Probe {
        let mistake = match self.mistake {
            Some(Mistake::TailUnwritten(_)) => {
                return Probe { outcome: Ok([0.0; 2]), ways: Ways::new() };
            }
            Some(Mistake::TailRule(_, rule)) => Some(Mistake::Rule(rule)),
            other => other,
        };
        let output = self.bound.output_types.first().copied();
        let mut steps = Altered { mistake, output, ..Altered::default() };
        let mut at = Point { channel: self.channel_for(at.channel), ..*at };
        if let Some(Mistake::Accumulator(narrow)) = mistake {
            let (sum, held) = (at.operands[0] as i64, narrow.hold(at.operands[0] as i64));
            steps.branch(if narrow.overflow == Overflow::Wraps { sum - held } else { 0 });
            at.operands[0] = held as f64;
        }
        let outcome = self.bound.value(&at, &mut steps);
        Probe { outcome, ways: steps.ways }
    }

    /// Element `index` of the output for whole `inputs`.
    pub fn element(self, op: &Op, inputs: &[TensorView], index: usize) -> Outcome {
        let bound = self.bound;
        if let (Some(Mistake::Sum(wrong)), Some(layer)) = (self.mistake, bound.summing(inputs)) {
            let sum = (wrong.sum(layer, inputs, index) as i32).into();
            let at = Point::new([sum, 0.0, 0.0], bound.channel_of(index), RowPart::Body);
            return bound.value(&at, &mut ());
        }
        let mut at = bound.point(inputs, index);
        if op.extent(1) == Extent::PerRow {
            at.operands[1] = inputs[1].value(self.channel_for(at.channel));
        }
        // A channel-first kernel has a tail in each channel, a matrix product one in each row, and
        // any other kernel one at the end.
        let row = if bound.layer.is_some() { bound.channels } else { bound.len() };
        let span = if bound.run > 1 { bound.run } else { row };
        match self.mistake.and_then(Mistake::tail_width) {
            Some(width) if index % span < span - span % width => {
                Self::right(bound).probe(&at).outcome
            }
            _ => self.probe(&at).outcome,
        }
    }
}

/// Steps that make a mistake, and note the branches. A mistake can take a value past what the
/// reference has room for, and then it is cut.
#[derive(Default)]
struct Altered {
    mistake: Option<Mistake>,
    output: Option<DType>,
    ways: Ways,
    branches: usize,
    /// The value that went into the first rounding shift, and the bits that it dropped.
    first_shift: Option<(i128, u32)>,
    rounded: bool,
    late_bias: i128,
    early_relu: bool,
    offset_added: bool,
}

impl Altered {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn rule(&mut self, at: RoundingStep, rule: Rounding) -> Rounding {
        self.rounded = true;
        match self.mistake {
            Some(Mistake::Rule(WrongRule { step, right, wrong }))
                if step == at && right == rule =>
            {
                wrong
            }
            _ => rule,
        }
    }

    /// An offset that comes before ReLU is added there, or else at the end.
    fn with_offset<I: Int>(&mut self, value: I) -> I {
        match (self.mistake, std::mem::replace(&mut self.offset_added, true)) {
            (Some(Mistake::Slip(slip)), false) => {
                value.plus(slip.offset(OffsetPlace::BeforeRelu).into())
            }
            _ => value,
        }
    }

    fn with_late_bias<I: Int>(&mut self, value: I) -> I {
        value.plus(I::truncate(if self.rounded { std::mem::take(&mut self.late_bias) } else { 0 }))
    }
}

impl<I: Int> Steps<I> for Altered {
    fn branch(&mut self, way: I) {
        if way != I::ZERO {
            self.ways.push((self.branches, way.into()));
        }
        self.branches += 1;
    }

    fn add_bias(&mut self, sum: I, bias: I) -> I {
        self.early_relu =
            matches!(self.mistake, Some(Mistake::ReluBeforeBias | Mistake::ReluBeforeScaling));
        match self.mistake {
            Some(Mistake::FloatAccumulator) => I::truncate(sum.plus(bias).into() as f32 as i128),
            Some(Mistake::ReluBeforeBias) => sum.max(I::ZERO).plus(bias),
            Some(Mistake::ReluBeforeScaling) => sum.plus(bias).max(I::ZERO),
            Some(Mistake::NoBias) => sum,
            Some(Mistake::Accumulator(NarrowAccumulator {
                bits,
                overflow: Overflow::WrapsWithBias,
            })) => self.wrap_to(sum.plus(bias), bits),
            Some(Mistake::BiasAfterScaling) => {
                self.late_bias = bias.into();
                sum
            }
            _ => sum.plus(bias),
        }
    }

    fn add_addend(&mut self, value: I, addend: I) -> I {
        if self.makes(Mistake::NoAddend) { value } else { value.plus(addend) }
    }

    fn divide_f32(&mut self, a: f32, b: f32) -> f32 {
        if self.makes(Mistake::Reciprocal) { a * (1.0 / b) } else { a / b }
    }

    fn multiply(&mut self, a: I, b: I) -> I {
        match self.mistake {
            Some(Mistake::NarrowProduct) => self.wrap(a.times(b)),
            Some(Mistake::UnsignedMultiplier) => a.times(i64::from(b.into() as u32).into()),
            _ => a.times(b),
        }
    }

    fn shift_right(&mut self, step: RoundingStep, value: I, bits: u32, rule: Rounding) -> I {
        let rule = self.rule(step, rule);
        match (self.mistake, self.first_shift.replace((value.into(), bits))) {
            (Some(Mistake::OneRounding), Some((product, dropped))) if bits > 0 => {
                I::truncate(rule.shift_right(product, (dropped + bits).min(127)))
            }
            (Some(Mistake::TwoRoundings), _) if bits > 31 => {
                Rounding::HalfAway.shift_right(rule.shift_right(value, 31), bits - 31)
            }
            (Some(Mistake::NarrowRounding), _)
                if step != RoundingStep::HighHalf && (1..32).contains(&bits) =>
            {
                let half =
                    (1 << (bits - 1)) - i64::from(rule == Rounding::HalfAway && value < I::ZERO);
                self.wrap(value.plus(half.into())) >> bits
            }
            (Some(Mistake::Slip(slip)), _) => slip.shift_right(step, value, bits, rule),
            _ => rule.shift_right(value, bits),
        }
    }

    fn round(&mut self, value: f64, rule: Rounding) -> f64 {
        self.rule(RoundingStep::Float, rule).round(value)
    }

    fn mul_add(&mut self, a: f32, b: f32, c: f32, fused: bool) -> f32 {
        Steps::<I>::mul_add(
            &mut (),
            a,
            b,
            c,
            if let Some(Mistake::Fusion { fused }) = self.mistake { fused } else { fused },
        )
    }

    fn relu(&mut self, value: I) -> I {
        let value = self.with_late_bias(value);
        let value = self.with_offset(value);
        let elsewhere = self.early_relu
            || self.makes(Mistake::NoRelu)
            || self.makes(Mistake::ReluAfterZeroPoint);
        if elsewhere { value } else { ().relu(value) }
    }

    fn add_zero_point(&mut self, value: I, zero_point: I) -> I {
        let offset = self.with_late_bias(value).plus(zero_point);
        if self.makes(Mistake::ReluAfterZeroPoint) { ().relu(offset) } else { offset }
    }

    fn saturate(&mut self, value: I, limits: Limits) -> I {
        let value = self.with_late_bias(value);
        match self.mistake {
            Some(Mistake::Wrap) => match self.output {
                Some(DType::I16) => self.wrap_to(value, 16),
                Some(DType::I32) => self.wrap_to(value, 32),
                output if limits == Limits::U8 || output == Some(DType::U8) && limits.min >= 0 => {
                    self.branch(value >> 8);
                    value - ((value >> 8) << 8)
                }
                _ => self.wrap_to(value, 8),
            },
            Some(Mistake::SymmetricRange) => ().saturate(value, limits).max((-127).into()),
            Some(Mistake::Slip(slip)) => {
                let range = self.output.and_then(DType::limits).unwrap_or(limits);
                slip.saturate(self.with_offset(value).into(), limits, range).into()
            }
            _ => ().saturate(value, limits),
        }
    }
}
