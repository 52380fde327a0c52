//! `requantize`: 32-bit accumulators to narrower results, per channel.

mod api;
mod described;
pub(super) mod design;
pub(super) mod file;
mod reference;
mod scenarios;

pub use api::Requantizer;

use std::sync::LazyLock;

use super::Scenario;
use super::derive_multiplier::{MODE, split_scale};
use super::params::{AXIS, QMAX, QMIN};
use super::{Arithmetic, Binding, Bound, Method, Op, OpKind, Param, ParamType, Params, Semantics};
use crate::error::bail;
use crate::num::{Limits, Rng, Rounding, power_of_two, wrap};
use crate::simd::requantize::{Parameters, Requantize, Scaling, Stage};
use crate::{Channel, Chip, DType, Result, Warning, WarningKind};
use design::Design;
use reference::{Datapath, RequantizeFormula, Settings};

pub(super) static OP: Op = Op {
    name: "requantize",
    summary: "32-bit accumulators to 8, 16 or 32 bits, per channel",
    inputs: &["x"],
    params: &stage_params_and::<_, 12>([AXIS]),
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::I32, DType::F32, DType::U32],
        second_input: super::Extent::Full,
    }),
};

/// The parameters of an output stage, then an op's `own`.
pub(super) const fn stage_params_and<const OWN: usize, const ALL: usize>(
    own: [Param; OWN],
) -> [Param; ALL] {
    assert!(STAGE.len() + OWN == ALL);
    let (mut all, mut at) = ([MODE; ALL], 0);
    while at < ALL {
        all[at] = if at < STAGE.len() { STAGE[at] } else { own[at - STAGE.len()] };
        at += 1;
    }
    all
}

const STAGE: [Param; 11] = [
    MODE,
    Param {
        name: "multiplier",
        kind: ParamType::Multiplier,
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
        kind: ParamType::Word(&[
            &["i8", "int8"],
            &["u8", "uint8"],
            &["i16", "int16"],
            &["i32", "int32"],
        ]),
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
        kind: ParamType::Scale,
        default: None,
        help: "The factor of float-even. The others derive multiplier and rshift from it if \
               both are absent.",
    },
    QMIN,
    QMAX,
    Param {
        name: "addend",
        kind: ParamType::PerChannel(DType::I32),
        default: None,
        help: "For a semantics file that has this step, which usually follows the multiply.",
    },
];

fn semantics() -> Vec<Semantics> {
    let qdm_only = |datapath, min| Modes { qdm: (datapath, Limits { min, max: 31 }), shift: None };
    vec![
        chip(Chip::Cv183x).doing(
            "Q31 multiply, ties up; shift, ties away from zero. Shift mode: one shift, ties up",
        ),
        chip(Chip::Cv182x).doing("as cv183x, and a negative rshift shifts left first"),
        chip(Chip::Cv181x).doing("as cv182x"),
        chip(Chip::Cv180x).doing("as cv182x"),
        Semantics::new(
            &OP,
            "quant-helper",
            Modes {
                qdm: (Datapath::HeaderQdm, RIGHT_ONLY),
                shift: Some((Datapath::HeaderShift, RIGHT_ONLY)),
            },
        )
        .of("the compiler's QuantHelper.h")
        .doing("accumulator through f32, then as cv183x. Shift mode: all in f32, ties up")
        .with_bug("loses low bits above 2^24; shift mode flips the sign at rshift 31"),
        Semantics::new(&OP, "gemmlowp", qdm_only(Datapath::Gemmlowp, 0))
            .of("gemmlowp's scalar fixed-point functions")
            .doing("as cv183x, but the multiply saturates"),
        Semantics::new(&OP, "single-rounding", qdm_only(Datapath::Once, -30))
            .of("the one-step form of TFLite and CMSIS-NN")
            .doing("exact product, one shift, ties up"),
        Semantics::new(&OP, "float-even", qdm_only(Datapath::FloatEven, -32))
            .of("the f32 form of many host libraries")
            .doing("f32 multiply, ties to even"),
        Semantics::new(&OP, "tflite", qdm_only(Datapath::Gemmlowp, -31))
            .of("the reference kernels of TensorFlow Lite and LiteRT")
            .doing("as gemmlowp, and a negative rshift shifts left first"),
    ]
}

fn chip(chip: Chip) -> Semantics {
    let shift = Some((Datapath::ChipShift, chip.plain_shifts()));
    let modes = Modes { qdm: (Datapath::ChipQdm, chip.qdm_shifts()), shift };
    Semantics::new(&OP, chip.name(), modes).of_chip(chip)
}

const RIGHT_ONLY: Limits = Limits { min: 0, max: 31 };

/// The datapath of a semantics in each mode, and the shifts that it takes.
struct Modes {
    qdm: (Datapath, Limits),
    shift: Option<(Datapath, Limits)>,
}

impl Method for Modes {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let Binding { name, params, .. } = *binding;
        let mode = if params.word("mode") == Some("shift") { self.shift } else { Some(self.qdm) };
        let Some((datapath, shifts)) = mode else {
            return Err(params.error("mode", format_args!("{name} has no shift mode; use qdm")));
        };
        bind(binding, datapath, shifts)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        scenarios::scenarios(self, rng)
    }

    fn design(&self) -> Option<Design> {
        let (datapath, rshift) = self.qdm;
        let exact = !matches!(datapath, Datapath::HeaderQdm | Datapath::FloatEven);
        // The chips take -32 for no shift at all, which no step does.
        let rshift = Limits { min: rshift.min.max(-31), ..rshift };
        Some(Design {
            multiplier: Limits::I32,
            rshift,
            steps: datapath.steps(rshift.min < 0),
            exact,
        })
    }
}

fn bind(binding: &Binding, datapath: Datapath, shifts: Limits) -> Result<Bound> {
    let Binding { name, params, .. } = *binding;
    let (output, limits) = (params.output(), params.limits()?);
    let (dtype, relu) = (binding.dtype, params.flag("relu"));
    match (dtype, datapath, output) {
        (DType::I32, ..) | (DType::U32, Datapath::ChipShift, DType::U8) => {}
        (DType::F32, Datapath::HeaderQdm | Datapath::HeaderShift, _) => {}
        (DType::F32, ..) => bail!("input `x`: {name} takes i32; only quant-helper takes f32"),
        _ => bail!("input `x`: {name} takes i32; u32 needs a chip's shift mode and `output: u8`"),
    }
    let (count, run) = params.channels(&binding.shapes[0])?;
    check_ranges(params, name, datapath, dtype, output)?;
    params.check_range("rshift", shifts, name)?;
    let channels = (0..count).map(|channel| settings(params, channel, name, datapath, shifts));
    let channels = channels.collect::<Result<Vec<_>>>()?;

    let stage = Stage {
        scaling: match datapath {
            Datapath::ChipQdm => Scaling::Twice { saturating: false },
            Datapath::ChipShift => Scaling::Shift { unsigned: dtype == DType::U32 },
            Datapath::HeaderQdm => Scaling::TwiceFromFloat,
            Datapath::HeaderShift => Scaling::Float(Rounding::HalfUp),
            Datapath::Gemmlowp => Scaling::Twice { saturating: true },
            Datapath::Once => Scaling::Once,
            Datapath::FloatEven => Scaling::Float(Rounding::HalfEven),
        },
        float_input: dtype == DType::F32,
        relu,
        unsigned_output: output == DType::U8,
    };
    let lanes = channels.iter().map(|&Settings { channel, factor, zero_point }| {
        let (left, right) = if datapath == Datapath::FloatEven { (0, 0) } else { channel.shifts() };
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
    let factor = |channel| {
        let (multiplier, bits) = match params.at("multiplier", channel) {
            given if datapath.is_shift_mode() => (given.unwrap_or(1.0), 0),
            given => (wrap(given? as i64) as f64, 31),
        };
        let unit = power_of_two(-bits - params.at("rshift", channel)? as i32);
        // The chips' shift mode has no multiplier.
        Some((multiplier * unit, if datapath == Datapath::ChipShift { 0.0 } else { unit }))
    };
    let ignored = if datapath == Datapath::FloatEven { "multiplier" } else { "scale" };
    let mut warnings = Vec::from_iter(hold_scale(params, name, ignored, count, factor)?);
    let mut derived = Params::default();
    if datapath != Datapath::FloatEven && params.get("rshift").is_none() {
        derived = derived
            .with_list("multiplier", channels.iter().map(|it| it.channel.multiplier))
            .with_list("rshift", channels.iter().map(|it| it.channel.rshift));
    }
    let mut bound = Bound::new(
        binding,
        &[output],
        RequantizeFormula { datapath, dtype, output, relu, limits, channels, kernel },
    )?;
    if datapath.is_chip() && output == DType::U8 && dtype == DType::I32 && !relu {
        let warning = "the vendor simulator refuses u8 output from signed sums without relu";
        let text = format!("{warning}; this result is the formula's alone");
        warnings.push(Warning::new(WarningKind::Parameter, text));
    }
    (bound.stepwise, bound.warnings, bound.derived) = (true, warnings, derived);
    Ok(bound)
}

/// The standard deviation of inputs that `gain` spreads well over the results of type `output`.
fn spread(output: DType, gain: f64) -> f64 {
    (40.0 * power_of_two(8 * (output.size() as i32 - 1)) / gain.abs()).min(power_of_two(28))
}

/// A case may have `scale` beside `multiplier` and `rshift`, so that float-even can be compared
/// with the others. Then they must mean the same factor, but for rounding. `factor` gives what
/// those two come to in a channel, and how much a unit of the multiplier is.
fn hold_scale(
    params: &Params,
    name: &str,
    ignored: &str,
    channels: usize,
    factor: impl Fn(usize) -> Option<(f64, f64)>,
) -> Result<Option<Warning>> {
    /// A scale that was printed with four digits is within this share of its value.
    const PRINTED: f64 = 1e-3;
    let mut coarse = false;
    for index in 0..channels {
        let Some((scale, (factor, unit))) = params.at("scale", index).zip(factor(index)) else {
            continue;
        };
        let excess = (factor - scale).abs() - PRINTED * scale.abs();
        // A multiplier may have been rounded down by a unit.
        if excess > unit {
            let place = if channels > 1 { format!(" (channel {index})") } else { "".into() };
            let cause = format!(
                "{:?}{place} contradicts `multiplier` and `rshift`, which come to {:?}; give \
                 one or the other",
                scale as f32, factor as f32
            );
            return Err(params.error("scale", cause));
        }
        coarse |= excess > 0.0;
    }
    Ok(coarse.then(|| {
        let text = format!("{name} ignores `{ignored}`; `multiplier` is only roughly `scale`");
        Warning::new(WarningKind::Parameter, text)
    }))
}

fn check_ranges(
    params: &Params,
    name: &str,
    datapath: Datapath,
    dtype: DType,
    output: DType,
) -> Result<()> {
    params.check("scale", f64::is_finite, "is not finite, so it cannot be a scale")?;
    if datapath.is_chip() {
        let rule = format_args!("cannot be used: {name} has no zero point");
        params.check("zero_point", |zero_point| zero_point == 0.0, rule)?;
    }
    params.zero_point("zero_point", output)?;
    let rule = format_args!("cannot be used: {name} has no addend; a semantics file can have one");
    params.check("addend", |addend| addend == 0.0, rule)?;
    let rule = format_args!("is negative; for {name}, add 2^32 to give its 32 bits");
    params.check("multiplier", |multiplier| multiplier >= 0.0, rule)?;
    if datapath == Datapath::ChipShift {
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
    datapath: Datapath,
    shifts: Limits,
) -> Result<Settings> {
    let at = |param| params.at(param, index);
    let shift_mode = datapath.is_shift_mode();
    let (multiplier, rshift) = match (at("multiplier"), at("rshift"), at("scale")) {
        (_, _, Some(_)) if datapath == Datapath::FloatEven => (0, 0),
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
    let factor = match datapath {
        Datapath::HeaderShift => multiplier as f32,
        _ => at("scale").unwrap_or(channel.scale()) as f32,
    };
    Ok(Settings { channel, factor, zero_point: at("zero_point").unwrap_or(0.0) as i32 })
}
