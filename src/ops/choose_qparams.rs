//! `choose_qparams`: the scale and zero point that cover a range.

use std::sync::LazyLock;

use super::formula::Formula;
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, Scenario, Semantics, Value};
use crate::error::bail;
use crate::num::{Limits, Rng, Rounding, Steps, ToInt, Undefined};
use crate::{DType, Result};

pub(super) static OP: Op = Op {
    name: "choose_qparams",
    summary: "the scale and zero point that cover a range",
    inputs: &["min", "max"],
    params: &[
        Param {
            name: "nbit",
            kind: ParamType::Number(DType::U8),
            default: Some(8.0),
            help: "Bits of the result, 1 to 8.",
        },
        Param {
            name: "symmetric",
            kind: ParamType::Flag,
            default: None,
            help: "Leave out the lowest code.",
        },
    ],
    outputs: &["scale", "zero_point"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::F32],
        second_input: super::Extent::Full,
    }),
};

fn semantics() -> Vec<Semantics> {
    vec![
        Semantics::new(&OP, "torchao-neon", Torchao)
            .of("torchao on AArch64")
            .doing("f32 divisions; min/scale rounds ties away from zero")
            .with_bug(
                "symmetric does not centre the zero point, and it is not clamped to the range",
            ),
    ]
}

/// The range of the quantized values.
struct Choose(Limits);

impl Formula for Choose {
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let ([min, max, _], Limits { min: qmin, max: qmax }) =
            (at.operands.map(|v| v as f32), self.0);
        if min.partial_cmp(&max) != Some(std::cmp::Ordering::Less) {
            return Err(Undefined("the original asserts that min < max"));
        }
        if qmin == qmax {
            return Err(Undefined(
                "the original asserts that qmin < qmax, which one symmetric bit breaks",
            ));
        }
        let codes =
            steps.int("range", format_args!("qmax {qmax} - qmin {qmin}"), qmax - qmin) as f32;
        let scale = steps.float(
            "scale",
            format_args!("({max:?} - {min:?}) / {codes}"),
            (max - min) / codes,
        );
        let lowest = steps.float("divide", format_args!("{min:?} / {scale:?}"), min / scale);
        let lowest = steps.round(lowest.into(), Rounding::HalfAway) as f32;
        let zero_point =
            steps.float("zero point", format_args!("{qmin} - {lowest:?}"), qmin as f32 - lowest);
        Ok([scale.into(), ToInt::Cast.apply(zero_point.into(), steps)? as f64])
    }

    fn typical(&self, _: usize, [a, b, _]: Operands) -> Operands {
        [-2.0 * a.abs(), 0.01 + 3.0 * b.abs(), 0.0]
    }

    fn edges(&self, _: usize, _: &mut Rng) -> Vec<Operands> {
        let codes = (self.0.max - self.0.min) as f32;
        let mut ranges = vec![
            (0.0, 6.0),
            (-6.0, 0.0),
            (10.0, 11.0),
            (-1e-38, 1e-38),
            (-1e38, 2e38),
            (-0.0, 1e-30),
        ];
        // With a scale that is a power of two, min/scale is an exact tie or just beside one.
        for scale in [1.0, 0.015625] {
            for tie in [-100.5f32, -3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5] {
                let min = tie * scale;
                ranges.extend(
                    [min.next_down(), min, min.next_up()].map(|min| (min, (tie + codes) * scale)),
                );
            }
        }
        ranges.into_iter().map(|(min, max)| [min.into(), max.into(), 0.0]).collect()
    }
}

struct Torchao;

impl Method for Torchao {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let (params, shapes) = (binding.params, binding.shapes);
        if shapes[0] != shapes[1] {
            bail!("input `max`: its shape is {:?}, but `min` has {:?}", shapes[1], shapes[0]);
        }
        params.check_range("nbit", Limits { min: 1, max: 8 }, "widths that an i8 holds")?;
        let mut codes = Limits::of(params.number("nbit") as u32, true);
        codes.min += i64::from(params.flag("symmetric"));
        Bound::new(binding, &[DType::F32, DType::I32], Choose(codes))
    }

    fn scenarios(&self, _: &mut Rng) -> Vec<Scenario> {
        let all = [
            ("8-bits", 8, false),
            ("8-bits-symmetric", 8, true),
            ("4-bits", 4, false),
            ("2-bits-symmetric", 2, true),
            ("1-bit", 1, false),
        ];
        let scenario = |(name, nbit, symmetric): (_, u8, _)| {
            let params = Params::default()
                .with_number("nbit", nbit)
                .with("symmetric", Value::Flag(symmetric));
            Scenario { name, dtype: DType::F32, params }
        };
        all.map(scenario).into()
    }
}
