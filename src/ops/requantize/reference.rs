//! The arithmetic of each requantize semantics.

use super::super::formula::{Formula, integer};
use super::super::params::narrow;
use super::super::saturate::header_round;
use super::super::{Operands, Outcome, Point};
use super::design::Step;
use super::spread;
use crate::hw::requantize::{self as chip, Shift, high_multiply, rounding_shift};
use crate::num::{
    Limits, Rounding, RoundingStep, Steps, ToInt, Undefined, power_of_two, require, wrap,
};
use crate::simd::Level;
use crate::simd::requantize::Requantize;
use crate::{Channel, DType, TensorView};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Datapath {
    ChipQdm,
    ChipShift,
    HeaderQdm,
    HeaderShift,
    Gemmlowp,
    Once,
    FloatEven,
}

impl Datapath {
    pub fn is_chip(self) -> bool {
        matches!(self, Self::ChipQdm | Self::ChipShift)
    }

    pub fn is_shift_mode(self) -> bool {
        matches!(self, Self::ChipShift | Self::HeaderShift)
    }

    /// A datapath of QDM mode as steps. Those in floats get the nearest in integers.
    pub fn steps(self, shifts_left: bool) -> Vec<Step> {
        let shift = |bits, plus_rshift, rounding| Step::Shift { bits, plus_rshift, rounding };
        let mut steps = vec![Step::Bias, Step::Wrap(32)];
        steps.extend(shifts_left.then_some(Step::LeftShift));
        match self {
            Self::Once => steps.extend([Step::Multiply, shift(31, true, Rounding::HalfUp)]),
            Self::FloatEven => steps.extend([Step::Multiply, shift(31, true, Rounding::HalfEven)]),
            _ => {
                steps.extend(shifts_left.then_some(Step::Wrap(32)));
                steps.extend([
                    Step::Multiply,
                    shift(31, false, Rounding::HalfUp),
                    if self == Self::Gemmlowp { Step::Clamp(32) } else { Step::Wrap(32) },
                    shift(0, true, Rounding::HalfAway),
                ]);
            }
        }
        steps.push(Step::Relu);
        steps.extend((!self.is_chip()).then_some(Step::ZeroPoint));
        steps.push(Step::Saturate);
        steps
    }
}

/// One channel's parameters.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub channel: Channel,
    /// What the float datapaths multiply by.
    pub factor: f32,
    pub zero_point: i32,
}

pub(super) struct RequantizeFormula {
    pub datapath: Datapath,
    pub dtype: DType,
    pub output: DType,
    pub relu: bool,
    pub limits: Limits,
    pub channels: Vec<Settings>,
    pub kernel: Requantize,
}

impl Formula for RequantizeFormula {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let Settings { channel, factor, zero_point } = self.channels[at.channel];
        let (x, Channel { bias, multiplier, rshift }) = (at.operands[0], channel);
        let sum = x as i64 as i32;
        let scaled = match self.datapath {
            Datapath::ChipQdm => {
                return integer(chip::qdm(sum, channel, self.relu, self.limits, steps).into());
            }
            Datapath::ChipShift => {
                let (relu, unsigned) = (self.relu, self.dtype == DType::U32);
                let stage =
                    Shift { bits: rshift as u32, rounding: Rounding::HalfUp, relu, unsigned };
                return integer(chip::shift(sum, bias, stage, self.limits, steps).into());
            }
            Datapath::HeaderQdm => header_qdm(self.biased_float(x, bias, steps), channel, steps)?,
            Datapath::HeaderShift => {
                let a = self.biased_float(x, bias, steps);
                let product = steps.multiply_f32(a, factor);
                let divisor = wrap(1 << rshift) as f32;
                let quotient = steps.float(
                    "divide",
                    format_args!("{product:?} / {divisor:?}"),
                    product / divisor,
                );
                header_round(quotient, Rounding::HalfUp, steps)?
            }
            Datapath::Gemmlowp => {
                let mut high = high_multiply(chip::biased(sum, channel, steps), multiplier, steps);
                high = steps.clamp_to(high, 32);
                rounding_shift(high, channel.shifts().1, steps)
            }
            Datapath::Once => {
                let a = biased(sum, bias, steps);
                let product = steps.multiply(a, wrap(multiplier.into()));
                steps.shift_right(
                    RoundingStep::Shift(0),
                    product,
                    (31 + rshift) as u32,
                    Rounding::HalfUp,
                )
            }
            Datapath::FloatEven => {
                let a = self.biased_float(x, bias, steps);
                let product = steps.multiply_f32(a, factor);
                match steps.round(product.into(), Rounding::HalfEven) {
                    // No zero point brings a larger value back into range.
                    rounded if self.output == DType::I32 => rounded.clamp(-1e10, 1e10) as i64,
                    rounded => ToInt::Arm.apply(rounded, steps)?,
                }
            }
        };
        let active = if self.relu { steps.relu(scaled) } else { scaled };
        let offset = steps.add_zero_point(active, zero_point.into());
        integer(steps.saturate(offset, self.limits))
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        if self.output.size() > 1 {
            return false;
        }
        self.kernel.run(level, start, &inputs[0].view()[start..][..out.len()], out);
        narrow(self.output, self.limits, out);
        true
    }

    fn defined_below(&self) -> f64 {
        let limit = |&Settings { channel, factor, .. }: &Settings| {
            let gain = match self.datapath {
                Datapath::HeaderQdm => 1.0,
                Datapath::HeaderShift => f64::from(factor) * power_of_two((-channel.rshift).into()),
                _ => return f64::INFINITY,
            };
            power_of_two(29) / gain.max(1.0) - f64::from(channel.bias).abs()
        };
        self.channels.iter().map(limit).fold(f64::INFINITY, f64::min)
    }

    fn typical(&self, channel: usize, normal: Operands) -> Operands {
        let Settings { channel, factor, .. } = self.channels[channel];
        let scale = match self.datapath {
            Datapath::ChipShift => power_of_two((-channel.rshift).into()),
            Datapath::HeaderShift => f64::from(factor) * power_of_two((-channel.rshift).into()),
            Datapath::FloatEven => factor.into(),
            _ => channel.scale(),
        };
        [normal[0] * spread(self.output, scale) - f64::from(channel.bias), 0.0, 0.0]
    }
}

impl RequantizeFormula {
    #[inline(always)]
    fn biased_float(&self, x: f64, bias: i32, steps: &mut (impl Steps + ?Sized)) -> f32 {
        if self.dtype == DType::F32 {
            let (x, bias) = (x as f32, bias as f32);
            return steps.float("add bias", format_args!("{x:?} + {bias:?}"), x + bias);
        }
        let a = biased(x as i32, bias, steps);
        steps.convert_to_f32(a)
    }
}

#[inline(always)]
fn biased(sum: i32, bias: i32, steps: &mut (impl Steps + ?Sized)) -> i64 {
    let exact = steps.add_bias(sum.into(), bias.into());
    steps.wrap(exact)
}

/// The chip's two roundings, between conversions from and to `f32` that can overflow.
#[inline(always)]
fn header_qdm(
    a: f32,
    channel: Channel,
    steps: &mut (impl Steps + ?Sized),
) -> Result<i64, Undefined> {
    let bits = channel.rshift as u32;
    let a = ToInt::Cast.apply(Rounding::TowardZero.round(a.into()), steps)?;
    let high = high_multiply(a, channel.multiplier, steps);
    let high = steps.wrap(high);
    if bits > 0 {
        let room = Limits { min: Limits::I32.min + 1, max: Limits::I32.max - (1 << (bits - 1)) };
        require(high, room, "the rounding divide overflows int", steps)?;
    }
    let shifted = rounding_shift(high, bits, steps);
    ToInt::Cast.apply((shifted as f32).into(), steps)
}
