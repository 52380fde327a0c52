//! The chip's output stage: from a 32-bit sum to a stored result.

use super::Channel;
use crate::num::{Limits, Rounding, RoundingStep, Steps, wrap};

/// QDM mode: bias, [`rescale`], ReLU, saturation. The shift must lie in -32..=31.
#[inline(always)]
pub(crate) fn qdm(
    sum: i32,
    channel: Channel,
    relu: bool,
    limits: Limits,
    steps: &mut (impl Steps + ?Sized),
) -> i32 {
    let scaled = rescale(sum, channel, steps);
    let active = if relu { steps.relu(scaled) } else { scaled };
    steps.saturate(active, limits) as i32
}

/// `(sum + bias) * multiplier / 2^(31 + rshift)`, rounded twice.
#[inline(always)]
pub(crate) fn rescale(sum: i32, channel: Channel, steps: &mut (impl Steps + ?Sized)) -> i64 {
    let high = high_multiply(biased(sum, channel, steps), channel.multiplier, steps);
    let high = steps.wrap(high);
    rounding_shift(high, channel.shifts().1, steps)
}

/// `sum + bias`, shifted left if `rshift` is negative, in 32 bits.
#[inline(always)]
pub(crate) fn biased(sum: i32, channel: Channel, steps: &mut (impl Steps + ?Sized)) -> i64 {
    let exact = steps.add_bias(sum.into(), channel.bias.into());
    let (a, (left, _)) = (steps.wrap(exact), channel.shifts());
    if left == 0 {
        return a;
    }
    let shifted = steps.shift_left(a, left);
    steps.wrap(shifted)
}

/// The first rounding of QDM mode. Only -2^31 times -2^31 gives a result outside `i32`.
#[inline(always)]
pub(crate) fn high_multiply(a: i64, multiplier: u32, steps: &mut (impl Steps + ?Sized)) -> i64 {
    let product = steps.multiply(a, wrap(multiplier.into()));
    steps.shift_right(RoundingStep::HighHalf, product, 31, Rounding::HalfUp)
}

/// The second rounding of QDM mode.
#[inline(always)]
pub(crate) fn rounding_shift(high: i64, bits: u32, steps: &mut (impl Steps + ?Sized)) -> i64 {
    steps.shift_right(RoundingStep::Shift(0), high, bits, Rounding::HalfAway)
}

/// The settings of shift mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    /// 0..=63.
    pub bits: u32,
    /// `HalfUp`, or `Floor` if the instruction asks for that.
    pub rounding: Rounding,
    pub relu: bool,
    /// Every operand is unsigned, so the 32 bits of the sum are too.
    pub unsigned: bool,
}

/// Shift mode: bias, ReLU, one rounding shift, saturation.
#[inline(always)]
pub(crate) fn shift(
    sum: i32,
    bias: i32,
    stage: Shift,
    limits: Limits,
    steps: &mut (impl Steps + ?Sized),
) -> i32 {
    let register = |value: i64| if stage.unsigned { i64::from(value as u32) } else { wrap(value) };
    let biased = steps.add_bias(register(sum.into()), bias.into());
    let mut a = register(biased);
    steps.branch(biased - a);
    if a != biased {
        steps.int("wrap", format_args!("{biased} to 32 bits"), a);
    }
    if stage.relu {
        a = steps.relu(a);
    }
    let mut shifted = steps.shift_right(RoundingStep::Shift(0), a, stage.bits, stage.rounding);
    // The chip rounds with one more bit in the register, which the largest sum overflows.
    let overflows = stage.bits > 0 && register(2 * shifted) != 2 * shifted;
    steps.branch(overflows.into());
    if overflows {
        let formula = format_args!("2 * {shifted} to 32 bits, halved");
        shifted = steps.int("wrap", formula, register(2 * shifted) >> 1);
    }
    steps.saturate(shifted, limits) as i32
}
