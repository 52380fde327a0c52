//! Looking into a reference as it computes, and altering one value in it.

use crate::num::{Int, Limits, Rounding, RoundingStep, Steps};
use crate::ops::{Bound, Point, RowPart};

/// The roundings of a reference that are watched. Later ones are only computed.
pub(super) const MAX_ROUNDINGS: usize = 4;

/// A reference made monotone, so that it can be bisected: it has no ReLU, and what would wrap stops
/// at the end of its range.
#[derive(Default)]
pub(super) struct Monotone {
    /// Takes the place of the product.
    imposed: Option<i128>,
    /// What was multiplied, if the reference has an integer multiply.
    pub operand: Option<i128>,
    /// What went into the last saturation, and its limits.
    pub level: i128,
    pub limits: Option<Limits>,
}

impl Monotone {
    /// `None` if the result is undefined.
    pub fn of(bound: &Bound, x: i64, imposed: Option<i128>) -> Option<Self> {
        let mut steps = Self { imposed, ..Self::default() };
        let at = Point::new([x as f64, 0.0, 0.0], 0, RowPart::Body);
        bound.value(&at, &mut steps).ok().map(|_| steps)
    }
}

impl<I: Int> Steps<I> for Monotone {
    fn multiply(&mut self, a: I, b: I) -> I {
        self.operand = Some(a.into());
        self.imposed.map_or_else(|| a * b, I::truncate)
    }

    fn wrap_to(&mut self, value: I, bits: u32) -> I {
        let max = i128::MAX >> (128 - bits.min(128));
        I::truncate(value.into().clamp(!max, max))
    }

    fn relu(&mut self, value: I) -> I {
        value
    }

    fn saturate(&mut self, value: I, limits: Limits) -> I {
        (self.level, self.limits) = (value.into(), Some(limits));
        value
    }
}

/// A value inside a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wire {
    Bias,
    Multiplier,
    ZeroPoint,
    Addend,
    Sum,
    Product,
    /// The result of a rounding, counted from 0.
    Rounded(usize),
}

impl Wire {
    pub const COUNT: usize = 6 + MAX_ROUNDINGS;

    pub fn all() -> impl Iterator<Item = Self> {
        let fixed =
            [Self::Bias, Self::Multiplier, Self::ZeroPoint, Self::Addend, Self::Sum, Self::Product];
        fixed.into_iter().chain((0..MAX_ROUNDINGS).map(Self::Rounded))
    }

    pub fn number(self) -> usize {
        match self {
            Self::Bias => 0,
            Self::Multiplier => 1,
            Self::ZeroPoint => 2,
            Self::Addend => 3,
            Self::Sum => 4,
            Self::Product => 5,
            Self::Rounded(earlier) => 6 + earlier,
        }
    }
}

/// Where a value lies against the point at which its rounding changes: a half, or an integer for a
/// rule that has no ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Nearness {
    JustBelow,
    Tie,
    JustAbove,
}

/// What one rounding was given.
#[derive(Clone, Copy)]
pub(super) struct SeenRounding {
    pub step: RoundingStep,
    /// The bits that it drops, unless it rounds a float.
    pub bits: Option<u32>,
    pub rule: Rounding,
    pub floor: i128,
    /// There was nothing to round.
    pub is_integer: bool,
    pub nearness: Option<Nearness>,
}

/// The values on each wire.
#[derive(Default)]
pub(super) struct Recorder {
    values: [Option<i128>; Wire::COUNT],
    pub roundings: [Option<SeenRounding>; MAX_ROUNDINGS],
    pub level: i128,
    pub limits: Option<Limits>,
}

impl Recorder {
    pub fn value(&self, wire: Wire) -> Option<i128> {
        self.values[wire.number()]
    }

    fn see<I: Int>(&mut self, wire: Wire, value: I) -> I {
        self.values[wire.number()] = Some(value.into());
        value
    }

    fn see_rounding(&mut self, seen: SeenRounding, result: i128) {
        if let Some(earlier) = self.roundings.iter().position(Option::is_none) {
            self.roundings[earlier] = Some(seen);
            self.see(Wire::Rounded(earlier), result);
        }
    }
}

/// `fraction` counts in units of `2^-bits`. Near is within one unit, or within `2^-16`.
fn nearness(fraction: i128, bits: u32, rule: Rounding) -> Option<Nearness> {
    let half = 1 << bits.checked_sub(1)?;
    let off = match rule {
        Rounding::Floor | Rounding::TowardZero | Rounding::AwayFromZero => fraction.wrap_to(bits),
        _ => fraction - half,
    };
    let side = [Nearness::JustBelow, Nearness::Tie, Nearness::JustAbove];
    (off.abs() <= (half >> 15).max(1)).then(|| side[(off.signum() + 1) as usize])
}

impl<I: Int> Steps<I> for Recorder {
    fn add_bias(&mut self, sum: I, bias: I) -> I {
        self.see(Wire::Bias, bias);
        self.see(Wire::Sum, sum + bias)
    }

    fn add_addend(&mut self, value: I, addend: I) -> I {
        value + self.see(Wire::Addend, addend)
    }

    fn multiply(&mut self, a: I, b: I) -> I {
        self.see(Wire::Multiplier, b);
        self.see(Wire::Product, a * b)
    }

    fn shift_right(&mut self, step: RoundingStep, value: I, bits: u32, rule: Rounding) -> I {
        let (result, floor) = (rule.shift_right(value, bits), value.into() >> bits);
        let fraction = value.into() - (floor << bits);
        let (is_integer, nearness) = (fraction == 0, nearness(fraction, bits, rule));
        let seen = SeenRounding { step, bits: Some(bits), rule, floor, is_integer, nearness };
        self.see_rounding(seen, result.into());
        result
    }

    fn round(&mut self, value: f64, rule: Rounding) -> f64 {
        let (result, floor) = (rule.round(value), value.floor());
        let nearness = nearness(((value - floor) * (1u64 << 40) as f64) as i128, 40, rule);
        let (step, is_integer) = (RoundingStep::Float, value == floor);
        let seen =
            SeenRounding { step, bits: None, rule, floor: floor as i128, is_integer, nearness };
        self.see_rounding(seen, result as i128);
        result
    }

    fn add_zero_point(&mut self, value: I, zero_point: I) -> I {
        value + self.see(Wire::ZeroPoint, zero_point)
    }

    fn saturate(&mut self, value: I, limits: Limits) -> I {
        (self.level, self.limits) = (value.into(), Some(limits));
        ().saturate(value, limits)
    }
}

/// A reference that has an error added to one wire.
pub(super) struct Disturbed {
    wire: Wire,
    error: i128,
    keeps_relu: bool,
    roundings: usize,
}

impl Disturbed {
    pub fn new(wire: Wire, error: i128, keeps_relu: bool) -> Self {
        Self { wire, error, keeps_relu, roundings: 0 }
    }

    fn on<I: Int>(&self, wire: Wire, value: I) -> I {
        if wire == self.wire { I::truncate(value.into() + self.error) } else { value }
    }

    fn next_rounding(&mut self) -> Wire {
        self.roundings += 1;
        Wire::Rounded(self.roundings - 1)
    }
}

impl<I: Int> Steps<I> for Disturbed {
    fn add_bias(&mut self, sum: I, bias: I) -> I {
        self.on(Wire::Sum, sum + self.on(Wire::Bias, bias))
    }

    fn add_addend(&mut self, value: I, addend: I) -> I {
        value + self.on(Wire::Addend, addend)
    }

    fn multiply(&mut self, a: I, b: I) -> I {
        self.on(Wire::Product, a * self.on(Wire::Multiplier, b))
    }

    fn shift_right(&mut self, _: RoundingStep, value: I, bits: u32, rule: Rounding) -> I {
        let wire = self.next_rounding();
        self.on(wire, rule.shift_right(value, bits))
    }

    fn round(&mut self, value: f64, rule: Rounding) -> f64 {
        let wire = self.next_rounding();
        rule.round(value) + self.on(wire, 0i128) as f64
    }

    fn relu(&mut self, value: I) -> I {
        if self.keeps_relu { ().relu(value) } else { value }
    }

    fn add_zero_point(&mut self, value: I, zero_point: I) -> I {
        value + self.on(Wire::ZeroPoint, zero_point)
    }
}
