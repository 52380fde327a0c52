//! Requantization kernels: 32-bit accumulators to bytes, per channel.

use fearless_simd::prelude::*;

use super::Level;
use super::blocks::{ChannelKernel, Constants, each, load_four};
use super::float::to_ints;
use super::primitives::{round_to_int, saturate_to_bytes};
use super::qdm::{Folded, high_multiply, rounding_shift};
use crate::num::{Rounding, ToInt};

/// How the accumulator is scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scaling {
    /// Q31 multiply, then rounding shift.
    Twice { saturating: bool },
    /// As `Twice`, after the accumulator has been through `f32`.
    TwiceFromFloat,
    /// Exact product, one rounding.
    Once,
    /// Rounding shift alone.
    Shift { unsigned: bool },
    /// `f32` multiply by `factor`, then by `2^-right`.
    Float(Rounding),
}

/// One channel's parameters. A scaling ignores those it does not name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameters {
    pub bias: i32,
    pub multiplier: u32,
    pub factor: f32,
    pub left: u32,
    pub right: u32,
    pub zero_point: i32,
}

/// What all channels share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub scaling: Scaling,
    /// The input holds the bits of `f32` values.
    pub float_input: bool,
    pub relu: bool,
    pub unsigned_output: bool,
}

/// A requantization with its constants laid out for the tensor.
pub(crate) enum Requantize {
    Ordinary(Stage, Constants<6>),
    General(Stage, Constants<5>),
}

impl Requantize {
    /// Element `i` belongs to `channels[i / run % channels.len()]`.
    pub fn new(stage: Stage, channels: &[Parameters], run: usize) -> Self {
        let fold = |c: &Parameters| {
            let plain = matches!(stage.scaling, Scaling::Twice { .. }) && c.zero_point == 0;
            Folded::new(c.bias, c.multiplier, c.right as i8).filter(|_| plain)
        };
        if let Some(folded) = channels.iter().map(fold).collect::<Option<Vec<_>>>() {
            let pair = |even: usize, odd: usize| Folded::pair(folded[even], folded[odd]);
            return Self::Ordinary(stage, Constants::of_pairs(channels.len(), run, pair));
        }
        Self::General(stage, Constants::new(channels.len(), run, |c| stage.constants(channels[c])))
    }

    /// `x` holds the tensor's elements from the even index `start` on.
    pub fn run(&self, level: Level, start: usize, x: &[i32], out: &mut [u8]) {
        match self {
            Self::Ordinary(stage, constants) if stage.unsigned_output => {
                constants.run(level, Ordinary::<true> { relu: false }, start, x, out);
            }
            Self::Ordinary(stage, constants) => {
                constants.run(level, Ordinary::<false> { relu: stage.relu }, start, x, out);
            }
            Self::General(stage, constants) => constants.run(level, *stage, start, x, out),
        }
    }
}

#[derive(Clone, Copy)]
struct Ordinary<const UNSIGNED: bool> {
    relu: bool,
}

impl<const UNSIGNED: bool> ChannelKernel<6> for Ordinary<UNSIGNED> {
    type In = i32;

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, x: &[i32], constants: [[S::i32s; 6]; 4]) -> S::u8s {
        let x: [S::i32s; 4] = load_four(simd, x);
        let scaled = each!([0, 1, 2, 3], v => Folded::apply::<S>(x[v], constants[v]));
        let bytes = saturate_to_bytes::<S>(scaled, UNSIGNED);
        if UNSIGNED {
            return bytes;
        }
        bytes.cast_signed().max(if self.relu { 0 } else { i8::MIN }).cast_unsigned()
    }
}

impl Stage {
    /// Bias, zero point, and the three values that [`Stage::scale`] takes.
    fn constants(self, channel: Parameters) -> [i32; 5] {
        let (left, right) = (channel.left as i32, channel.right as i32);
        let [a, b, c] = match self.scaling {
            Scaling::Twice { .. } | Scaling::TwiceFromFloat => {
                [channel.multiplier as i32, left, right]
            }
            Scaling::Once => [channel.multiplier as i32, 30 + right - left, 0],
            Scaling::Shift { .. } => {
                [(right - 1).clamp(0, 31), -i32::from(right <= 32), right.min(1)]
            }
            Scaling::Float(_) => {
                // The header's `1 << 31` is negative.
                let reciprocal = 1.0 / (1i32 << right) as f32;
                [channel.factor.to_bits() as i32, reciprocal.to_bits() as i32, 0]
            }
        };
        let bias =
            if self.float_input { (channel.bias as f32).to_bits() as i32 } else { channel.bias };
        [bias, channel.zero_point, a, b, c]
    }

    #[inline(always)]
    fn biased_float<S: Simd>(self, x: S::i32s, bias: S::i32s) -> S::f32s {
        if self.float_input {
            x.bitcast::<S::f32s>() + bias.bitcast::<S::f32s>()
        } else {
            (x + bias).to_float()
        }
    }

    #[inline(always)]
    fn scale<S: Simd>(self, x: [S::i32s; 4], constants: [[S::i32s; 5]; 4]) -> [S::i32s; 4] {
        let lanes = each!([0, 1, 2, 3], v => (x[v], constants[v]));
        match self.scaling {
            Scaling::Twice { .. } | Scaling::TwiceFromFloat => {
                each!(lanes, (x, [bias, _, m, left, right]) => {
                    let a = match self.scaling {
                        Scaling::TwiceFromFloat => round_to_int::<S>(self.biased_float::<S>(x, bias).trunc()),
                        _ => (x + bias) << left,
                    };
                    let mut high = high_multiply::<S>(a, m);
                    if self.scaling == (Scaling::Twice { saturating: true }) {
                        // Only the one product that overflows gives -2^31.
                        high = high.simd_eq(i32::MIN).select(!high, high);
                    }
                    rounding_shift::<S>(high, right)
                })
            }
            Scaling::Once => each!(lanes, (x, [bias, _, m, all_but_one, _]) => {
                let ((low, high), (low_bits, high_bits)) = ((x + bias).widening_mul(m), all_but_one.widen());
                ((low >> low_bits).saturating_narrow(high >> high_bits).min(1 << 20) + 1) >> 1
            }),
            Scaling::Shift { unsigned: true } => {
                each!(lanes, (x, [bias, _, all_but_one, keep, one]) => {
                    let almost = ((x + bias).cast_unsigned() >> all_but_one.cast_unsigned()) & keep.cast_unsigned();
                    ((almost + one.cast_unsigned()) >> one.cast_unsigned()).min(255).cast_signed()
                })
            }
            Scaling::Shift { .. } => each!(lanes, (x, [bias, _, all_but_one, _, one]) => {
                let a = (x + bias).max(if self.relu { 0 } else { i32::MIN });
                ((a >> all_but_one) + one) >> one
            }),
            Scaling::Float(rule) => {
                let scaled = each!(lanes, (x, [bias, _, factor, reciprocal, _]) => {
                    self.biased_float::<S>(x, bias) * factor.bitcast::<S::f32s>() * reciprocal.bitcast::<S::f32s>()
                });
                to_ints::<S>(scaled, rule, ToInt::ClampedCast)
            }
        }
    }
}

impl ChannelKernel<5> for Stage {
    type In = i32;

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, x: &[i32], constants: [[S::i32s; 5]; 4]) -> S::u8s {
        let scaled = self.scale::<S>(load_four(simd, x), constants);
        // Shift mode has had its ReLU. The bounds keep the zero point from overflowing.
        let late_relu = self.relu && !matches!(self.scaling, Scaling::Shift { .. });
        let floor = if late_relu { 0 } else { -1024 };
        let offset = each!([0, 1, 2, 3], v => scaled[v].max(floor).min(1024) + constants[v][1]);
        saturate_to_bytes::<S>(offset, self.unsigned_output)
    }
}
