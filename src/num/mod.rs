//! Scalar arithmetic that every semantics is built from.

pub(crate) mod bf16;
mod convert;
mod int;
mod rng;
mod rounding;
mod steps;
mod trace;

pub(crate) use convert::{ToInt, Undefined, require};
pub(crate) use int::Int;
pub(crate) use rng::Rng;
pub(crate) use rounding::Rounding;
pub(crate) use steps::{AnySteps, Number, RoundingStep, StepKind, Steps};
pub(crate) use trace::Trace;
pub use trace::TraceStep;

/// The inclusive range that a result saturates to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub min: i64,
    pub max: i64,
}

impl Limits {
    pub const I8: Self = Self::of(8, true);
    pub const U8: Self = Self::of(8, false);
    pub const I32: Self = Self::of(32, true);

    /// The range of an integer of up to 32 bits.
    pub const fn of(bits: u32, signed: bool) -> Self {
        let min = if signed { -(1 << (bits - 1)) } else { 0 };
        Self { min, max: min + (1 << bits) - 1 }
    }

    pub fn contains(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

impl std::fmt::Display for Limits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}..{}", self.min, self.max)
    }
}

/// Reduces `value` modulo 2^32 to the range of `i32`.
#[inline]
pub(crate) fn wrap(value: i64) -> i64 {
    i64::from(value as i32)
}

/// `2^exponent` for -1022..=1023, which `powi` does not promise to give exactly everywhere.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}
