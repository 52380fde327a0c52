//! `scale`: a per-channel scale and bias on a quantized `u8` tensor.

use std::sync::LazyLock;

use super::derive_multiplier::split_scale;
use super::formula::{Formula, integer};
use super::params::AXIS;
use super::qlinear_mul::{scale, zero_point};
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, Scenario, Semantics};
use crate::hw::requantize::rescale;
use crate::num::{Limits, Rng, Rounding, Steps, ToInt, power_of_two};
use crate::simd::Level;
use crate::simd::blocks::Constants;
use crate::simd::scale::{FloatScale, QdmScale};
use crate::{Channel, DType, Result, TensorView};

pub(super) static OP: Op = Op {
    name: "scale",
    summary: "a per-channel scale and bias on a u8 tensor",
    inputs: &["x"],
    params: &[
        scale("x_scale"),
        zero_point("x_zero_point"),
        Param {
            name: "scale",
            kind: ParamType::PerChannel(DType::F32),
            default: None,
            help: "Multiplies the real value.",
        },
        Param {
            name: "bias",
            kind: ParamType::PerChannel(DType::F32),
            default: Some(0.0),
            help: "Added to the real value.",
        },
        scale("y_scale"),
        zero_point("y_zero_point"),
        AXIS,
    ],
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic { types: &[DType::U8], second_input: super::Extent::Full }),
};

fn semantics() -> Vec<Semantics> {
    vec![
        Semantics::new(&OP, "qdm", Platform::Chip)
            .of("qdmsim's lowering to the chip's arithmetic")
            .doing(
                "integer weight and bias, Q31 multiply with ties up, shift with ties away \
                 from zero",
            ),
        Semantics::new(&OP, "simd-avx512", Platform::Host)
            .of("the Simd library's quantized scale layer")
            .doing("dequantize, fused multiply-add, multiply by 1/y_scale, ties to even")
            .with_bug("NaN and results from about 2^31 up become 0"),
    ]
}

#[inline(always)]
fn centre(at: &Point, zero_point: i16, steps: &mut (impl Steps + ?Sized)) -> i64 {
    let x = at.operands[0] as i64;
    steps.int("centre", format_args!("{x} - {zero_point}"), x - i64::from(zero_point))
}

fn typical(zero_point: i16, normal: Operands) -> Operands {
    [40.0 * normal[0] + f64::from(zero_point), 0.0, 0.0]
}

struct Host {
    tensor: FloatScale,
    /// Scale and bias.
    channels: Vec<[f32; 2]>,
    constants: Constants<2>,
}

impl Formula for Host {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let FloatScale { x_scale, x_zero_point, y_reciprocal, y_zero_point } = self.tensor;
        let [scale, bias] = self.channels[at.channel];
        let x = centre(at, x_zero_point, steps) as f32;
        let real = steps.float("dequantize", format_args!("{x} * {x_scale:?}"), x * x_scale);
        let real = steps.mul_add(real, scale, bias, true);
        let scaled = steps.float(
            "quantize",
            format_args!("{real:?} * {y_reciprocal:?}"),
            real * y_reciprocal,
        );
        let rounded = ToInt::X86.apply(steps.round(scaled.into(), Rounding::HalfEven), steps)?;
        let offset = steps.add_zero_point(rounded, y_zero_point.into());
        let offset = steps.wrap(offset);
        integer(steps.saturate(offset, Limits::U8))
    }

    fn defined_below(&self) -> f64 {
        f64::INFINITY
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        let x = &inputs[0].bytes()[start..][..out.len()];
        self.constants.run(level, self.tensor, start, x, out);
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        typical(self.tensor.x_zero_point, normal)
    }
}

struct Lowered {
    tensor: QdmScale,
    /// The weight, and the record of the output stage.
    channels: Vec<(i32, Channel)>,
    constants: Constants<4>,
}

/// `gain * x + offset`, in output steps, as a 1x1 depthwise convolution.
fn lower(mut gain: f64, mut offset: f64) -> (i32, Channel) {
    const STEEP: f64 = 1024.0;
    if gain.abs() > STEEP {
        // At most one input does not saturate. A gentler line through it gives the same results.
        let nearest = (-offset / gain).round().clamp(-255.0, 255.0);
        let there = gain.mul_add(nearest, offset).clamp(-STEEP / 2.0, STEEP / 2.0);
        gain = STEEP.copysign(gain);
        offset = there - gain * nearest;
    }
    offset = offset.clamp(-512.0 * STEEP, 512.0 * STEEP);
    // Repeating the tap keeps one unit of the sum, and so the bias's error, under half a step.
    let mut full_weight = 127.0;
    while gain.abs() > full_weight / 2.0 {
        full_weight *= 2.0;
    }
    let unit = (gain.abs() / full_weight).max(offset.abs() * power_of_two(-30));
    let units = |value: f64| if unit == 0.0 { 0 } else { (value / unit).round() as i32 };
    let (multiplier, rshift) = split_scale(unit, &mut ());
    (units(gain), Channel { bias: units(offset), multiplier, rshift: rshift as i8 })
}

impl Formula for Lowered {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let (weight, channel) = self.channels[at.channel];
        let x = centre(at, self.tensor.x_zero_point, steps);
        let sum = steps.int("weight", format_args!("{x} * {weight}"), x * i64::from(weight));
        let scaled = rescale(sum as i32, channel, steps);
        let offset = steps.add_zero_point(scaled, self.tensor.y_zero_point.into());
        integer(steps.saturate(offset, Limits::U8))
    }

    fn defined_below(&self) -> f64 {
        f64::INFINITY
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        let x = &inputs[0].bytes()[start..][..out.len()];
        self.constants.run(level, self.tensor, start, x, out);
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        typical(self.tensor.x_zero_point, normal)
    }
}

#[derive(PartialEq)]
enum Platform {
    Chip,
    Host,
}

impl Method for Platform {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let (params, for_chip, mut warnings) = (binding.params, *self == Self::Chip, Vec::new());
        let x_scale = params.scale("x_scale", for_chip, &mut warnings)?;
        let y_scale = params.scale("y_scale", for_chip, &mut warnings)?;
        let x_zero_point = params.zero_point("x_zero_point", DType::U8)? as i16;
        let y_zero_point = params.zero_point("y_zero_point", DType::U8)?;
        params.require("scale")?;
        let (count, run) = params.channels(&binding.shapes[0])?;
        let channels =
            (0..count).map(|c| ["scale", "bias"].map(|name| params.at(name, c).unwrap_or(0.0)));

        let mut bound = if for_chip {
            for name in ["scale", "bias"] {
                params.check(
                    name,
                    f64::is_finite,
                    "is not finite, so qdm cannot make an integer of it",
                )?;
            }
            let (x_scale, y_scale) = (f64::from(x_scale), f64::from(y_scale));
            let channels: Vec<_> =
                channels.map(|[k, bias]| lower(x_scale * k / y_scale, bias / y_scale)).collect();
            let constants = Constants::new(count, run, |c| {
                let (weight, Channel { bias, multiplier, rshift }) = channels[c];
                [weight, bias, multiplier as i32, rshift.into()]
            });
            let tensor = QdmScale { x_zero_point, y_zero_point };
            Bound::new(binding, &[DType::U8], Lowered { tensor, channels, constants })?
        } else {
            let channels: Vec<_> = channels.map(|pair| pair.map(|value| value as f32)).collect();
            let constants =
                Constants::new(count, run, |c| channels[c].map(|value| value.to_bits() as i32));
            let tensor =
                FloatScale { x_scale, x_zero_point, y_reciprocal: 1.0 / y_scale, y_zero_point };
            Bound::new(binding, &[DType::U8], Host { tensor, channels, constants })?
        };
        bound.warnings = warnings;
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        let scenario = |name,
                        [x_scale, y_scale]: [f32; 2],
                        [x_zero, y_zero]: [u8; 2],
                        channels: &[(f32, f32)]| {
            let params = Params::default()
                .with_number("x_scale", x_scale)
                .with_number("x_zero_point", x_zero)
                .with_list("scale", channels.iter().map(|channel| channel.0))
                .with_list("bias", channels.iter().map(|channel| channel.1))
                .with_number("y_scale", y_scale)
                .with_number("y_zero_point", y_zero);
            Scenario { name, dtype: DType::U8, params }
        };
        let mut layer = |name, count| {
            let channels: Vec<_> =
                (0..count).map(|_| (rng.uniform(0.3, 1.5) as f32, rng.normal() as f32)).collect();
            let scales = [(); 2].map(|()| rng.uniform(0.02, 0.05) as f32);
            scenario(name, scales, [(); 2].map(|()| rng.between(100, 150) as u8), &channels)
        };
        let (first, mut last, mut unbiased) =
            (layer("layer", 8), layer("channel-last", 5), layer("no-bias", 3));
        last.params = last.params.with_number("axis", 2);
        unbiased.params = unbiased.params.without("bias");
        // 127 / 2^k makes the lowering's multiplier a power of two, which has ties in both steps.
        let ties =
            [(0.5, 0.0), (-0.25, 0.5), (63.5, 0.0), (31.75, 0.25), (31.75, 0.0), (7.9375, -1.0)];
        vec![
            first,
            scenario("ties", [1.0, 1.0], [128, 101], &ties),
            scenario("fusion", [1.0, 1.0], [0, 0], &[(0.1, -0.1), (0.3, 0.2)]),
            scenario(
                "extremes",
                [1.0, 0.5],
                [7, 128],
                &[(0.0, 3.25), (-300.0, 9.0), (1e-12, -20.0), (1e10, 0.0)],
            ),
            last,
            unbiased,
        ]
    }
}
