//! `derive_multiplier`: a real scale as a multiplier and a shift.

use std::sync::LazyLock;

use super::formula::Formula;
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, Scenario, Semantics, Value};
use crate::num::{Rng, Rounding, Steps, Undefined, power_of_two};
use crate::{DType, Result};

pub(super) const MODE: Param = Param {
    name: "mode",
    kind: ParamType::Word(&[&["qdm"], &["shift"]]),
    default: None,
    help: "qdm (a Q31 multiplier and a shift) or shift.",
};

pub(super) static OP: Op = Op {
    name: "derive_multiplier",
    summary: "a real scale as a multiplier and a right shift",
    inputs: &["scale"],
    params: &[
        MODE,
        Param {
            name: "max_multiplier",
            kind: ParamType::Number(DType::U32),
            default: Some(127.0),
            help: "Shift mode: the multiplier stays below this.",
        },
    ],
    outputs: &["multiplier", "rshift"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::F64],
        second_input: super::Extent::Full,
    }),
};

fn semantics() -> Vec<Semantics> {
    vec![
Semantics::new(&OP, "quant-helper", HeaderDerive).of("the compiler's QuantHelper.h").doing("31-bit mantissa, ties away from zero. Shift mode: the largest shift that \
                 fits, rounded down").with_bug("a scale of 1 or more aborts; shift mode can give shifts that requantize cannot use"),
]
}

/// A finite `scale` as `(multiplier, rshift)`. The shift is negative from 1 up, and a scale that
/// 31 bits of shift cannot reach becomes zero.
pub(super) fn split_scale(scale: f64, steps: &mut (impl Steps + ?Sized)) -> (u32, i32) {
    let mut exponent = (scale.abs().to_bits() >> 52) as i32 - 1022;
    if exponent < -32 {
        return (steps.int("flush", format_args!("{scale:?} is below 2^-33"), 0) as u32, 0);
    }
    steps.int("exponent", format_args!("e with 0.5 <= |{scale:?}| / 2^e < 1"), exponent.into());
    let mut multiplier =
        steps.round(scale * power_of_two(31 - exponent), Rounding::HalfAway) as i64;
    if multiplier == 1 << 31 {
        exponent += 1;
        multiplier = steps.int("carry", format_args!("2^31 halved, and e = {exponent}"), 1 << 30);
    }
    if exponent < -31 {
        return (steps.int("flush", format_args!("e = {exponent} is below -31"), 0) as u32, 0);
    }
    (multiplier as u32, -exponent)
}

#[derive(Clone, Copy)]
enum Derive {
    Qdm,
    Shift { max_multiplier: f64 },
}

/// The least shift at which one more would take the multiplier to the maximum.
pub(crate) fn least_shift(scale: f64, max_multiplier: f64) -> Option<i32> {
    (0..63).find(|shift| scale * power_of_two(shift + 1) >= max_multiplier)
}

impl Formula for Derive {
    const WARNS: bool = true;

    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let scale = at.operands[0];
        match *self {
            _ if scale.is_nan() => Err(Undefined("the scale is NaN")),
            Self::Qdm if scale.is_infinite() => Err(Undefined("the scale is infinite")),
            Self::Qdm => match split_scale(scale, steps) {
                (multiplier, rshift @ 0..) => Ok([multiplier.into(), rshift.into()]),
                _ => Err(Undefined("the header asserts that the scale rounds to less than 1")),
            },
            Self::Shift { max_multiplier } if scale >= max_multiplier => {
                Err(Undefined("the header asserts that the scale is below max_multiplier"))
            }
            Self::Shift { max_multiplier } => {
                let shift = least_shift(scale, max_multiplier);
                let search =
                    format_args!("least s with {scale:?} * 2^(s+1) >= {max_multiplier}, else 0");
                steps.int("find shift", search, shift.unwrap_or(0).into());
                Ok(shift.map_or([0.0; 2], |s| {
                    [steps.round(scale * power_of_two(s), Rounding::Floor), s.into()]
                }))
            }
        }
    }

    fn warning(&self, at: &Point) -> Option<&'static str> {
        let [_, rshift] = self.value(at, &mut ()).ok()?;
        match *self {
            Self::Qdm => (rshift > 25.0).then_some("large rshift: above 25"),
            Self::Shift { max_multiplier } => {
                least_shift(at.operands[0], max_multiplier).is_none().then_some(
                    "no rshift found: the scale is too small, so multiplier and rshift are 0",
                )
            }
        }
    }

    fn typical(&self, _: usize, [a, b, _]: Operands) -> Operands {
        [(1.0 + a.abs().fract()) * power_of_two((2.0 * b).round().min(6.0) as i32 - 9), 0.0, 0.0]
    }

    fn edges(&self, _: usize, rng: &mut Rng) -> Vec<Operands> {
        let mut scales = vec![0.0, -0.0, f64::MIN_POSITIVE, 5e-324];
        let (top, shifts, bits) = match *self {
            Self::Qdm => (power_of_two(31), 0..35, 31),
            Self::Shift { max_multiplier } => (max_multiplier, 0..65, 0),
        };
        for shift in shifts {
            // The ends of the multiplier's range, then ties next to an even and an odd one.
            let inner = rng.uniform(top / 2.0, top).floor();
            for multiplier in [
                top / 2.0,
                top - 0.5,
                top,
                inner,
                inner + 0.5,
                inner + 1.5,
                -inner - 0.5,
                -inner - 1.5,
            ] {
                let scale = multiplier * power_of_two(-shift - bits);
                scales.extend([scale.next_down(), scale, scale.next_up()]);
            }
        }
        scales.into_iter().map(|scale| [scale, 0.0, 0.0]).collect()
    }
}

struct HeaderDerive;

impl Method for HeaderDerive {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let params = binding.params;
        let mut derive = Derive::Qdm;
        if params.word("mode") == Some("shift") {
            params.check(
                "max_multiplier",
                |max| max >= 1.0,
                "leaves no multiplier; it must be at least 1",
            )?;
            derive = Derive::Shift { max_multiplier: params.number("max_multiplier") };
        }
        Bound::new(binding, &[DType::U32, DType::I8], derive)
    }

    fn scenarios(&self, _: &mut Rng) -> Vec<Scenario> {
        let mode = |mode| Params::default().with("mode", Value::Word(mode));
        let shift = |max: u32| mode("shift").with_number("max_multiplier", max);
        let all = [("qdm", mode("qdm")), ("shift-127", shift(127)), ("shift-255", shift(255))];
        all.map(|(name, params)| Scenario { name, dtype: DType::F64, params }).into()
    }
}
