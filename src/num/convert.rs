//! Float to integer, which each platform does its own way.

use super::{Limits, Steps};

/// The original code is undefined, or asserts, on this input. The text says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undefined(pub &'static str);

/// Undefined unless `value` lies in `min..=max`.
#[inline(always)]
pub(crate) fn require(
    value: i64,
    Limits { min, max }: Limits,
    otherwise: &'static str,
    steps: &mut (impl Steps + ?Sized),
) -> Result<i64, Undefined> {
    let side = i64::from(value > max) - i64::from(value < min);
    steps.branch(side);
    if side == 0 { Ok(value) } else { Err(Undefined(otherwise)) }
}

/// What converting to `i32` gives for a value that is too large, and for NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToInt {
    /// Both give -2^31.
    X86,
    /// Large values saturate; NaN gives 0.
    Arm,
    /// Large values saturate; NaN gives -2^31.
    Power,
    /// A C++ cast after a clamp: large values saturate; NaN is undefined.
    ClampedCast,
    /// A C++ cast: both are undefined.
    Cast,
}

impl ToInt {
    /// Converts a value that has been rounded already.
    #[inline(always)]
    pub fn apply(self, rounded: f64, steps: &mut (impl Steps + ?Sized)) -> Result<i64, Undefined> {
        let Limits { min, max } = Limits::I32;
        let side = i64::from(rounded > max as f64) - i64::from(rounded < min as f64);
        steps.branch(if rounded.is_nan() { 2 } else { side });
        let result = match (self, rounded.is_nan()) {
            (_, false) if side == 0 => return Ok(rounded as i64),
            (Self::Cast | Self::ClampedCast, true) => return Err(Undefined("NaN is cast to int")),
            (Self::Cast, false) => {
                return Err(Undefined("a float that does not fit is cast to int"));
            }
            (Self::Arm, true) => 0,
            (Self::X86, _) | (Self::Power, true) => min,
            (_, false) => (rounded as i64).clamp(min, max),
        };
        Ok(steps.int("to i32", format_args!("{rounded:?} does not fit"), result))
    }
}
