//! The catalogue of mistakes that implementers make.
//!
//! What `gen` writes for a seed depends on this list and its order.

use std::fmt;

use super::calls::add_new;
use super::layer_mistakes::{self, NarrowAccumulator, WrongSum};
use super::slips::Slip;
use crate::DType;
use crate::num::{Int, Number, Rounding, RoundingStep, StepKind, Steps};
use crate::ops::{Bound, Point};

const RULES: [Rounding; 8] = [
    Rounding::HalfUp,
    Rounding::HalfDown,
    Rounding::HalfAway,
    Rounding::HalfTowardZero,
    Rounding::HalfEven,
    Rounding::HalfOdd,
    Rounding::Floor,
    Rounding::TowardZero,
];
const VECTOR_WIDTHS: [usize; 5] = [4, 8, 16, 32, 64];

/// Another rule in one rounding step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrongRule {
    pub step: RoundingStep,
    pub right: Rounding,
    pub wrong: Rounding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    Rule(WrongRule),
    OneRounding,
    TwoRoundings,
    /// A multiply-add is fused, or not, where it should be the other.
    Fusion {
        fused: bool,
    },
    Wrap,
    SymmetricRange,
    FloatAccumulator,
    NarrowProduct,
    NarrowRounding,
    UnsignedMultiplier,
    NextChannel,
    PreviousChannel,
    NoBias,
    BiasAfterScaling,
    NoRelu,
    ReluBeforeBias,
    ReluBeforeScaling,
    ReluAfterZeroPoint,
    NoAddend,
    Reciprocal,
    /// What is left of a channel after whole vectors of this width stays zero.
    TailUnwritten(usize),
    /// What is left of a channel after whole vectors of this width is rounded another way.
    TailRule(usize, WrongRule),
    Sum(WrongSum),
    Accumulator(NarrowAccumulator),
    /// Only `identify` tries these.
    Slip(Slip),
}

impl Mistake {
    pub fn name(self) -> String {
        self.words().0
    }

    pub fn describe(self) -> String {
        self.words().1
    }

    fn words(self) -> (String, String) {
        let (name, description) = match self {
            Self::Rule(WrongRule { step, right, wrong }) => {
                let name = format!(
                    "{}/{}-for-{}",
                    step.to_string().replace(' ', "-"),
                    wrong.name(),
                    right.name()
                );
                return (
                    name,
                    format!(
                        "step `{step}` has {} in place of {}",
                        wrong.describe(),
                        right.describe()
                    ),
                );
            }
            Self::TailUnwritten(width) => {
                let description = format!("elements after the last whole vector of {width} stay 0");
                return (format!("tail-{width}/unwritten"), description);
            }
            Self::TailRule(width, rule) => {
                let (name, description) = Self::Rule(rule).words();
                return (
                    format!("tail-{width}/{name}"),
                    format!("after the last whole vector of {width}, {description}"),
                );
            }
            Self::Sum(wrong) => return wrong.words(),
            Self::Accumulator(narrow) => return narrow.words(),
            Self::Slip(slip) => return slip.words(),
            Self::OneRounding => ("one-rounding", "the exact product is rounded once, not twice"),
            Self::TwoRoundings => {
                ("two-roundings", "the product is rounded to 32 bits before the shift")
            }
            Self::Fusion { fused: true } => {
                ("fused", "a multiply and an add are fused into one rounding")
            }
            Self::Fusion { fused: false } => ("unfused", "a fused multiply-add rounds twice"),
            Self::Wrap => ("wrap", "the result wraps to its type instead of saturating"),
            Self::SymmetricRange => ("symmetric-range", "the result saturates at -127, not -128"),
            Self::FloatAccumulator => ("float-accumulator", "the accumulator passes through f32"),
            Self::NarrowProduct => ("32-bit-product", "the product is cut to 32 bits"),
            Self::NarrowRounding => {
                ("32-bit-rounding", "adding the half before the shift overflows 32 bits")
            }
            Self::UnsignedMultiplier => {
                ("unsigned-multiplier", "a multiplier of 2^31 or more is taken as positive")
            }
            Self::NextChannel => ("next-channel", "each channel uses the next one's parameters"),
            Self::PreviousChannel => {
                ("previous-channel", "each channel uses the previous one's parameters")
            }
            Self::NoBias => ("no-bias", "the bias is left out"),
            Self::BiasAfterScaling => ("bias-after-scaling", "the bias is added after the scaling"),
            Self::NoAddend => ("no-addend", "the addend is left out"),
            Self::Reciprocal => ("reciprocal", "a division is a multiply by the f32 reciprocal"),
            Self::NoRelu => ("no-relu", "ReLU is left out"),
            Self::ReluBeforeBias => ("relu-before-bias", "ReLU comes before the bias"),
            Self::ReluBeforeScaling => ("relu-before-scaling", "ReLU comes before the scaling"),
            Self::ReluAfterZeroPoint => {
                ("relu-after-zero-point", "ReLU comes after the zero point")
            }
        };
        (name.to_owned(), description.to_owned())
    }

    /// The width of the vectors whose tail is wrong.
    pub fn tail_width(self) -> Option<usize> {
        if let Self::TailUnwritten(width) | Self::TailRule(width, _) = self {
            Some(width)
        } else {
            None
        }
    }

    /// The mistakes that can be made in the steps that `bound` takes, in any channel or place.
    pub fn possible_in(bound: &Bound) -> Vec<Self> {
        let mut mistakes = Vec::new();
        for channel in 0..bound.channels {
            for &place in bound.places {
                let at = Point::new(bound.typical(channel, [1.0; 3]), channel, place);
                let ends_row = bound.places.last() == Some(&place);
                let mut steps = StepKinds::default();
                // The steps up to an undefined one still count.
                let _ = bound.value(&at, &mut steps);
                add_new(&mut mistakes, in_steps(&steps.0, bound, ends_row));
            }
        }
        if bound.channels > 1 {
            mistakes.extend([Self::NextChannel, Self::PreviousChannel]);
        }
        mistakes.extend(VECTOR_WIDTHS.map(Self::TailUnwritten));
        if let Some(layer) = &bound.layer {
            mistakes.extend(layer_mistakes::possible_in(layer, mistakes.contains(&Self::NoBias)));
        }
        mistakes
    }
}

/// What each step of a reference does.
#[derive(Default)]
struct StepKinds(Vec<StepKind>);

impl<I: Int> Steps<I> for StepKinds {
    fn record(&mut self, kind: StepKind, _: &dyn fmt::Display, _: fmt::Arguments, _: Number) {
        self.0.push(kind);
    }

    fn wrap_to(&mut self, value: I, bits: u32) -> I {
        self.0.push(StepKind::Wrap { bits });
        value.wrap_to(bits)
    }
}

fn in_steps(steps: &[StepKind], bound: &Bound, ends_row: bool) -> Vec<Mistake> {
    let rule_of = |step: &StepKind| match *step {
        StepKind::ShiftRight { step, bits: 1.., rule } => Some((step, rule)),
        StepKind::Round(rule) => Some((RoundingStep::Float, rule)),
        _ => None,
    };
    let roundings: Vec<_> = steps.iter().filter_map(rule_of).collect();
    let mut mistakes = Vec::new();
    for &(step, right) in &roundings {
        // Only values that are never negative are rounded down, so truncating them is no mistake.
        let differs = |wrong: &Rounding| {
            *wrong != right && (right, *wrong) != (Rounding::Floor, Rounding::TowardZero)
        };
        mistakes.extend(
            RULES
                .into_iter()
                .filter(differs)
                .map(|wrong| Mistake::Rule(WrongRule { step, right, wrong })),
        );
    }

    let position = |kind: StepKind| steps.iter().position(|step| *step == kind);
    let has = |kind: StepKind| position(kind).is_some();
    let precedes = |a, b| position(a).zip(position(b)).is_some_and(|(a, b)| a < b);
    let negative_multiplier = has(StepKind::Multiply { negative: true });
    let multiplies = negative_multiplier || has(StepKind::Multiply { negative: false });
    // Where only the low 32 bits of the product are kept, nothing above them can be wrong.
    let mut after_product =
        steps.iter().skip_while(|it| !matches!(it, StepKind::Multiply { .. })).skip(1);
    let is_cut = matches!(
        after_product.find(|it| !matches!(it, StepKind::Bias | StepKind::Addend)),
        Some(StepKind::Wrap { bits: ..=32 })
    );
    let shifts: Vec<_> = steps
        .iter()
        .filter_map(
            |step| if let StepKind::ShiftRight { bits, .. } = *step { Some(bits) } else { None },
        )
        .collect();
    let integer_sum = matches!(bound.dtype, DType::I32 | DType::U32) && !has(StepKind::ToFloat);
    let scales_before_relu = steps[..position(StepKind::Relu).unwrap_or(0)]
        .iter()
        .any(|step| matches!(step, StepKind::Multiply { .. } | StepKind::FloatMultiply));
    let reaches_lowest = has(StepKind::Saturate { min: -128 });
    let conditions = [
        (Mistake::OneRounding, roundings.len() == 2),
        (Mistake::TwoRoundings, multiplies && matches!(shifts[..], [bits] if bits > 31)),
        (Mistake::Fusion { fused: true }, has(StepKind::MulAdd { fused: false })),
        (Mistake::Fusion { fused: false }, has(StepKind::MulAdd { fused: true })),
        (Mistake::Wrap, steps.iter().any(|step| matches!(*step, StepKind::Saturate { .. }))),
        (Mistake::SymmetricRange, reaches_lowest && !has(StepKind::Relu)),
        (Mistake::FloatAccumulator, integer_sum),
        (Mistake::NarrowProduct, multiplies && !is_cut),
        (
            Mistake::NarrowRounding,
            integer_sum
                && bound.dtype == DType::I32
                && roundings.len() == 1 + usize::from(multiplies),
        ),
        (Mistake::UnsignedMultiplier, negative_multiplier && !is_cut),
        (Mistake::NoBias, has(StepKind::Bias)),
        (Mistake::BiasAfterScaling, has(StepKind::Bias) && !roundings.is_empty()),
        (Mistake::NoRelu, has(StepKind::Relu)),
        (Mistake::ReluBeforeBias, precedes(StepKind::Bias, StepKind::Relu)),
        (Mistake::ReluBeforeScaling, scales_before_relu),
        (Mistake::ReluAfterZeroPoint, precedes(StepKind::Relu, StepKind::ZeroPoint)),
        (Mistake::NoAddend, has(StepKind::Addend)),
        (Mistake::Reciprocal, has(StepKind::FloatDivide)),
    ];
    mistakes.extend(
        conditions.into_iter().filter_map(|(mistake, possible)| possible.then_some(mistake)),
    );

    // A scalar tail tends to use the language's own rounding in the last step.
    if let Some(&(step, right)) =
        roundings.last().filter(|last| ends_row && last.0 != RoundingStep::HighHalf)
    {
        let wrong =
            if right == Rounding::HalfAway { Rounding::HalfEven } else { Rounding::HalfAway };
        mistakes.extend(
            VECTOR_WIDTHS.map(|width| Mistake::TailRule(width, WrongRule { step, right, wrong })),
        );
    }
    mistakes
}
