//! `saturate`: the compiler header's float to int8.

use std::sync::LazyLock;

use super::formula::{Formula, integer};
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, Scenario, Semantics, Value};
use crate::num::{Limits, Rng, Rounding, Steps, ToInt, Undefined};
use crate::simd::{self, Level};
use crate::{DType, Result, TensorView};

pub(super) static OP: Op = Op {
    name: "saturate",
    summary: "f32 to i8",
    inputs: &["x"],
    params: &[Param {
        name: "rounding",
        // The header's five disabled forms come to three rules.
        kind: ParamType::Word(&[
            &["half-up", "floor-half", "caffe"],
            &["toward-zero", "cast", "truncate", "trunc"],
            &["away-from-zero"],
            &["half-away", "round", "roundf"],
            &["half-even"],
        ]),
        default: None,
        help: "half-up (floor + 0.5), one of the header's disabled forms, or the TDMA's half-even.",
    }],
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::F32],
        second_input: super::Extent::Full,
    }),
};

fn semantics() -> Vec<Semantics> {
    vec![
        Semantics::new(&OP, "quant-helper", HeaderSaturate)
            .of("the compiler's QuantHelper.h")
            .doing("floor(x + 0.5) with the sum in f64, or as `rounding` says"),
    ]
}

const RULES: [Rounding; 5] = [
    Rounding::HalfUp,
    Rounding::TowardZero,
    Rounding::AwayFromZero,
    Rounding::HalfAway,
    Rounding::HalfEven,
];

/// The header rounds and casts to `int` before it clamps.
#[inline(always)]
pub(super) fn header_round(
    x: f32,
    rule: Rounding,
    steps: &mut (impl Steps + ?Sized),
) -> Result<i64, Undefined> {
    ToInt::Cast.apply(steps.round(x.into(), rule), steps)
}

struct Saturate(Rounding);

impl Formula for Saturate {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let rounded = header_round(at.operands[0] as f32, self.0, steps)?;
        integer(steps.saturate(rounded, Limits::I8))
    }

    fn defined_below(&self) -> f64 {
        Limits::I32.max as f64
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        simd::quantize::saturate(level, self.0, &inputs[0].view()[start..], out);
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        normal.map(|n| 40.0 * n)
    }
}

struct HeaderSaturate;

impl Method for HeaderSaturate {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let named =
            RULES.into_iter().find(|rule| binding.params.word("rounding") == Some(rule.name()));
        let mut bound =
            Bound::new(binding, &[DType::I8], Saturate(named.unwrap_or(Rounding::HalfUp)))?;
        bound.stepwise = true;
        Ok(bound)
    }

    fn scenarios(&self, _: &mut Rng) -> Vec<Scenario> {
        let params = Params::default().with("rounding", Value::Word("half-up"));
        vec![Scenario { name: "values", dtype: DType::F32, params }]
    }
}
