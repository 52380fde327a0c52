//! `requantize`: 32-bit accumulators to 8 bits, per channel.

mod api;
mod reference;
mod scenarios;

pub use api::Requantizer;

use super::derive_multiplier::{MODE, split_scale};
use super::params::AXIS;
use super::{Arithmetic, Binding, Bound, Op, OpKind, Param, ParamType, Params, Semantics};
use crate::error::bail;
use crate::num::{Limits, Rounding};
use crate::simd::requantize::{Parameters, Requantize, Scaling, Stage};
use crate::{Channel, Chip, DType, Result};
use reference::{Method, Reference, Settings};

pub(super) static OP: Op = Op {
    name: "requantize",
    summary: "32-bit accumulators to 8 bits, per channel",
    inputs: &["x"],
    params: &[
        MODE,
        Param {
            name: "multiplier",
            kind: ParamType::PerChannel(DType::U32),
            default: None,
            help: "QDM mode: a Q31 fraction, negative from 2^31 up. Shift mode: only quant-helper \
                   has one.",
        },
        Param {
            name: "rshift",
            kind: ParamType::PerChannel(DType::I8),
            default: None,
            help: "The right shift. A negative one shifts left, where the semantics can.",
        },
        Param {
            name: "bias",
            kind: ParamType::PerChannel(DType::I32),
            default: Some(0.0),
            help: "Added first, wrapping at 32 bits. It has 16 bits in the chips' shift mode.",
        },
        Param {
            name: "relu",
            kind: ParamType::Flag,
            default: None,
            help: "Clamp negative results to zero.",
        },
        Param {
            name: "output",
            kind: ParamType::Word(&[&["i8", "int8"], &["u8", "uint8"]]),
            default: None,
            help: "The type of y.",
        },
        Param {
            name: "zero_point",
            kind: ParamType::PerChannel(DType::I32),
            default: Some(0.0),
            help: "Added after ReLU, before saturation. The chips have none.",
        },
        Param {
            name: "scale",
            kind: ParamType::PerChannel(DType::F32),
            default: None,
            help: "The factor of float-even. The others derive multiplier and rshift from it if \
                   both are absent.",
        },
        AXIS,
    ],
    outputs: &["y"],
    semantics: &[
        chip(
            Chip::Cv183x,
            "Q31 multiply, ties up; shift, ties away from zero. Shift mode: one shift, ties up",
        ),
        chip(Chip::Cv182x, "as cv183x, and a negative rshift shifts left first"),
        chip(Chip::Cv181x, "as cv182x"),
        chip(Chip::Cv180x, "as cv182x"),
        Semantics {
            name: "quant-helper",
            origin: "the compiler's QuantHelper.h",
            arithmetic: "accumulator through f32, then as cv183x. Shift mode: all in f32, ties up",
            bug: Some("loses low bits above 2^24; shift mode flips the sign at rshift 31"),
        },
        Semantics {
            name: "gemmlowp",
            origin: "gemmlowp's scalar fixed-point functions",
            arithmetic: "as cv183x, but the multiply saturates",
            bug: None,
        },
        Semantics {
            name: "single-rounding",
            origin: "the one-step form of TFLite and CMSIS-NN",
            arithmetic: "exact product, one shift, ties up",
            bug: None,
        },
        Semantics {
            name: "float-even",
            origin: "the f32 form of many host libraries",
            arithmetic: "f32 multiply, ties to even",
            bug: None,
        },
    ],
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::I32, DType::F32, DType::U32],
        second_input: super::Extent::Full,
        bind,
        scenarios: scenarios::scenarios,
    }),
};

const fn chip(chip: Chip, arithmetic: &'static str) -> Semantics {
    Semantics { name: chip.name(), origin: "the vendor simulator", arithmetic, bug: None }
}

/// The method of a semantics in a mode, and the shifts that it takes.
fn method(semantics: &str, shift_mode: bool) -> Option<(Method, Limits)> {
    let right_only = Limits { min: 0, max: 31 };
    Some(match (semantics.parse::<Chip>(), semantics, shift_mode) {
        (Ok(chip), _, false) => (Method::ChipQdm, chip.qdm_shifts()),
        (Ok(chip), _, true) => (Method::ChipShift, chip.plain_shifts()),
        (_, "quant-helper", false) => (Method::HeaderQdm, right_only),
        (_, "quant-helper", true) => (Method::HeaderShift, right_only),
        (_, _, true) => return None,
        (_, "gemmlowp", _) => (Method::Gemmlowp, right_only),
        (_, "single-rounding", _) => (Method::Once, Limits { min: -30, max: 31 }),
        _ => (Method::FloatEven, Limits { min: -32, max: 31 }),
    })
}

fn bind(binding: &Binding) -> Result<Bound> {
    let (name, params) = (OP.semantics[binding.semantics].name, binding.params);
    let Some((method, shifts)) = method(name, params.word("mode") == Some("shift")) else {
        return Err(params.error("mode", format_args!("{name} has no shift mode; use qdm")));
    };
    let output = if params.word("output") == Some("u8") { DType::U8 } else { DType::I8 };
    let (dtype, relu) = (binding.dtype, params.flag("relu"));
    match (dtype, method, output) {
        (DType::I32, ..) | (DType::U32, Method::ChipShift, DType::U8) => {}
        (DType::F32, Method::HeaderQdm | Method::HeaderShift, _) => {}
        (DType::F32, ..) => bail!("input `x`: {name} takes i32; only quant-helper takes f32"),
        _ => bail!("input `x`: {name} takes i32; u32 needs a chip's shift mode and `output: u8`"),
    }
    let (count, run) = params.channels(&binding.shapes[0])?;
    check_ranges(params, name, method, dtype, output)?;
    params.check_range("rshift", shifts, name)?;
    let channels = (0..count).map(|channel| settings(params, channel, name, method, shifts));
    let channels = channels.collect::<Result<Vec<_>>>()?;

    let stage = Stage {
        scaling: match method {
            Method::ChipQdm => Scaling::Twice { saturating: false },
            Method::ChipShift => Scaling::Shift { unsigned: dtype == DType::U32 },
            Method::HeaderQdm => Scaling::TwiceFromFloat,
            Method::HeaderShift => Scaling::Float(Rounding::HalfUp),
            Method::Gemmlowp => Scaling::Twice { saturating: true },
            Method::Once => Scaling::Once,
            Method::FloatEven => Scaling::Float(Rounding::HalfEven),
        },
        float_input: dtype == DType::F32,
        relu,
        unsigned_output: output == DType::U8,
    };
    let lanes = channels.iter().map(|&Settings { channel, factor, zero_point }| {
        let (left, right) = if method == Method::FloatEven { (0, 0) } else { channel.shifts() };
        Parameters {
            bias: channel.bias,
            multiplier: channel.multiplier,
            factor,
            left,
            right,
            zero_point,
        }
    });
    let kernel = Requantize::new(stage, &lanes.collect::<Vec<_>>(), run);
    let limits = Limits::of(8, output == DType::I8);
    // A case may have both so that float-even can be compared, but then they are close.
    let is_far = |(index, Settings { channel, .. }): (usize, &Settings)| {
        let scale = params.at("scale", index);
        scale.is_some_and(|scale| (channel.scale() - scale).abs() > 1e-3 * scale.abs())
    };
    let idle_scale = method != Method::FloatEven
        && params.get("rshift").is_some()
        && channels.iter().enumerate().any(is_far);
    let mut bound = Bound::new(
        binding,
        &[output],
        Reference { method, dtype, relu, limits, channels, kernel },
    )?;
    bound.stepwise = true;
    if idle_scale {
        bound.warnings.push(format!("{name} ignores `scale`, since `rshift` is given"));
    }
    if method.is_chip() && output == DType::U8 && dtype == DType::I32 && !relu {
        let warning = "the vendor simulator refuses u8 output from signed sums without relu";
        bound.warnings.push(format!("{warning}; this result is the formula's alone"));
    }
    Ok(bound)
}

fn check_ranges(
    params: &Params,
    name: &str,
    method: Method,
    dtype: DType,
    output: DType,
) -> Result<()> {
    params.check("scale", f64::is_finite, "is not finite, so it cannot be a scale")?;
    if method.is_chip() {
        let rule = format_args!("cannot be used: {name} has no zero point");
        params.check("zero_point", |zero_point| zero_point == 0.0, rule)?;
    }
    params.zero_point("zero_point", output)?;
    if method == Method::ChipShift {
        params.check_range(
            "bias",
            Limits::of(16, dtype == DType::I32),
            "shift mode's 16-bit bias",
        )?;
        let rule = format_args!("cannot be used: {name} has no multiplier in shift mode");
        params.check("multiplier", |multiplier| multiplier == 1.0, rule)?;
    }
    Ok(())
}

fn settings(
    params: &Params,
    index: usize,
    name: &str,
    method: Method,
    shifts: Limits,
) -> Result<Settings> {
    let at = |param| params.at(param, index);
    let shift_mode = matches!(method, Method::ChipShift | Method::HeaderShift);
    let (multiplier, rshift) = match (at("multiplier"), at("rshift"), at("scale")) {
        (_, _, Some(_)) if method == Method::FloatEven => (0, 0),
        (None, None, Some(scale)) if !shift_mode => {
            let (multiplier, rshift) = split_scale(scale, &mut ());
            if !shifts.contains(rshift.into()) || rshift == -32 {
                let cause =
                    format!("{} needs rshift {rshift}, outside the range of {name}", scale as f32);
                return Err(params.error("scale", cause));
            }
            (multiplier, rshift as i8)
        }
        (multiplier, rshift, _) => {
            if !shift_mode {
                params.require("multiplier")?;
            }
            params.require("rshift")?;
            (multiplier.unwrap_or(1.0) as u32, rshift.unwrap_or_default() as i8)
        }
    };
    let channel = Channel { bias: at("bias").unwrap_or(0.0) as i32, multiplier, rshift };
    let factor = match method {
        Method::HeaderShift => multiplier as f32,
        _ => at("scale").unwrap_or(channel.scale()) as f32,
    };
    Ok(Settings { channel, factor, zero_point: at("zero_point").unwrap_or(0.0) as i32 })
}
