//! `quantize`: `f32` to 8 bits with a scale and a zero point.

use std::sync::LazyLock;

use super::formula::{Formula, integer};
use super::params::{QMAX, QMIN, narrow};
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, RowPart, Scenario, Semantics, Value};
use crate::num::{Limits, Rng, Rounding, Steps, ToInt};
use crate::simd::blocks::Rows;
use crate::simd::{self, Level};
use crate::{DType, Result, TensorView};

pub(super) static OP: Op = Op {
    name: "quantize",
    summary: "f32 to i8 or u8 with a scale and a zero point",
    inputs: &["x"],
    params: &[
        Param {
            name: "scale",
            kind: ParamType::Number(DType::F32),
            default: None,
            help: "The real value of one step.",
        },
        Param {
            name: "zero_point",
            kind: ParamType::Level(|_| 0),
            default: Some(0.0),
            help: "Added before rounding; by onnx and tflite, after it.",
        },
        Param { default: Some(-128.0), ..QMIN },
        Param { default: Some(127.0), ..QMAX },
        Param {
            name: "output",
            kind: ParamType::Word(&[&["i8", "int8"], &["u8", "uint8"]]),
            default: None,
            help: "The type of y.",
        },
    ],
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::F32],
        second_input: super::Extent::Full,
    }),
};

fn semantics() -> Vec<Semantics> {
    vec![
        Semantics::new(&OP, "qdm", Quantizer::Chip)
            .of("qdmsim's lowering to the chip's arithmetic")
            .doing("f32 multiply by 1/scale, f32 add, ties up"),
        Semantics::new(&OP, "torchao-neon", Quantizer::Torchao { tail: SCALAR })
            .of("torchao on AArch64")
            .doing("fused multiply-add by 1/(scale + 1e-16), ties to even"),
        Semantics::new(
            &OP,
            "torchao-neon-nofma",
            Quantizer::Torchao { tail: Choices { fused: false, ..SCALAR } },
        )
        .of("torchao on AArch64, -ffp-contract=off")
        .doing("as torchao-neon, but the last 1 to 8 elements are not fused"),
        Semantics::new(
            &OP,
            "onnx",
            Divider { rule: Rounding::HalfEven, to_int: ToInt::ClampedCast },
        )
        .of("ONNX's QuantizeLinear")
        .doing("f32 divide by scale, ties to even, then the zero point"),
        Semantics::new(&OP, "tflite", Divider { rule: Rounding::HalfAway, to_int: ToInt::Cast })
            .of("the reference kernels of TensorFlow Lite and LiteRT")
            .doing("f32 divide by scale, ties away from zero, then the zero point"),
    ]
}

#[derive(Clone, Copy)]
struct Choices {
    fused: bool,
    rule: Rounding,
    to_int: ToInt,
}

const HEADER: Choices = Choices { fused: false, rule: Rounding::HalfUp, to_int: ToInt::Cast };
const NEON: Choices = Choices { fused: true, rule: Rounding::HalfEven, to_int: ToInt::Arm };
const SCALAR: Choices = Choices { to_int: ToInt::Cast, ..NEON };

enum Quantizer {
    Chip,
    /// A NEON body, and a scalar tail.
    Torchao {
        tail: Choices,
    },
}

struct QuantizeFormula {
    preset: [Choices; 2],
    rows: Rows,
    reciprocal: f32,
    zero_point: f32,
    output: DType,
    limits: Limits,
}

impl Formula for QuantizeFormula {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let Choices { fused, rule, to_int } = self.preset[usize::from(at.place == RowPart::Tail)];
        let scaled = steps.mul_add(at.operands[0] as f32, self.reciprocal, self.zero_point, fused);
        let rounded = to_int.apply(steps.round(scaled.into(), rule), steps)?;
        integer(steps.saturate(rounded, self.limits))
    }

    fn defined_below(&self) -> f64 {
        // Zero times an infinite reciprocal is NaN, and so is infinity times a zero one.
        (f64::from(1 << 30) / f64::from(self.reciprocal).abs()).min(f32::MAX.into())
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        let unsigned = self.output == DType::U8;
        for part in self.rows.stretches(start, out.len()) {
            let Choices { fused, rule, .. } = self.preset[usize::from(part.tail)];
            let (factor, zero_point) = (self.reciprocal, self.zero_point);
            let kernel = simd::quantize::Quantize { factor, zero_point, fused, rule, unsigned };
            kernel.run(level, &inputs[0].view()[start + part.range.start..], &mut out[part.range]);
        }
        narrow(self.output, self.limits, out);
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        [typical_steps(self.limits, self.zero_point, normal) / f64::from(self.reciprocal), 0.0, 0.0]
    }
}

impl Method for Quantizer {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let (params, for_chip, mut warnings) =
            (binding.params, matches!(self, Self::Chip), Vec::new());
        let scale = params.scale("scale", for_chip, &mut warnings)?;
        let (output, limits) = (params.output(), params.limits()?);

        let length: usize = binding.shapes[0].iter().product();
        let (reciprocal, body) = if for_chip {
            params.check(
                "scale",
                |_| (1.0 / scale).is_finite(),
                "is so small that its reciprocal is infinite",
            )?;
            (1.0 / scale, length)
        } else {
            // The original's vector loop stops one group early when the length is a multiple of 8.
            ((1.0 / (f64::from(scale) + 1e-16)) as f32, length.saturating_sub(1) / 8 * 8)
        };
        let rows = Rows { length, body };
        let preset = match *self {
            Self::Chip => [HEADER; 2],
            Self::Torchao { tail } => [NEON, tail],
        };
        let zero_point = params.zero_point("zero_point", output)? as f32;
        let mut bound = Bound::new(
            binding,
            &[output],
            QuantizeFormula { preset, rows, reciprocal, zero_point, output, limits },
        )?;
        (bound.rows, bound.stepwise, bound.warnings) = (rows, true, warnings);
        if !for_chip {
            bound.places = &[RowPart::Body, RowPart::Tail];
        }
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        scenarios(rng)
    }
}

/// Divides by the scale and rounds before it adds the zero point.
#[derive(Clone, Copy)]
struct Divider {
    rule: Rounding,
    to_int: ToInt,
}

struct DivideFormula {
    choices: Divider,
    scale: f32,
    zero_point: i32,
    output: DType,
    limits: Limits,
}

impl Formula for DivideFormula {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let Divider { rule, to_int } = self.choices;
        let quotient = steps.divide_f32(at.operands[0] as f32, self.scale);
        let rounded = to_int.apply(steps.round(quotient.into(), rule), steps)?;
        let offset = steps.add_zero_point(rounded, self.zero_point.into());
        integer(steps.saturate(offset, self.limits))
    }

    fn defined_below(&self) -> f64 {
        (f64::from(1 << 30) * f64::from(self.scale).abs()).min(f32::MAX.into())
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        let Self { choices: Divider { rule, .. }, scale, zero_point, output, limits } = *self;
        let kernel =
            simd::quantize::Divide { scale, rule, zero_point, unsigned: output == DType::U8 };
        kernel.run(level, &inputs[0].view()[start..], out);
        narrow(output, limits, out);
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        let steps = typical_steps(self.limits, self.zero_point as f32, normal);
        [steps * f64::from(self.scale), 0.0, 0.0]
    }
}

impl Method for Divider {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let (params, mut warnings) = (binding.params, Vec::new());
        let (scale, output) = (params.scale("scale", false, &mut warnings)?, params.output());
        params.check("scale", |scale| scale != 0.0, "cannot be divided by")?;
        let (zero_point, limits) = (params.zero_point("zero_point", output)?, params.limits()?);
        let formula = DivideFormula { choices: *self, scale, zero_point, output, limits };
        let mut bound = Bound::new(binding, &[output], formula)?;
        (bound.stepwise, bound.warnings) = (true, warnings);
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        let params =
            Params::default().with_number("scale", 0.0235f32).with_number("zero_point", 131);
        let params = params.with("output", Value::Word("u8"));
        let mut all = scenarios(rng);
        all.push(Scenario { name: "unsigned", dtype: DType::F32, params });
        all
    }
}

/// A realistic input, counted in steps of the scale.
fn typical_steps(limits: Limits, zero_point: f32, normal: Operands) -> f64 {
    let (middle, span) = (limits.min + limits.max, limits.max - limits.min);
    normal[0] * span as f64 / 6.0 + middle as f64 / 2.0 - f64::from(zero_point)
}

fn scenarios(rng: &mut Rng) -> Vec<Scenario> {
    let scenario = |name, scale: f32, zero_point: i64, [qmin, qmax]: [i8; 2]| {
        let params = Params::default()
            .with_number("scale", scale)
            .with_number("zero_point", zero_point as i8);
        Scenario {
            name,
            dtype: DType::F32,
            params: params.with_number("qmin", qmin).with_number("qmax", qmax),
        }
    };
    vec![
        scenario("calibrated", rng.uniform(0.004, 0.2) as f32, rng.between(-60, 60), [-128, 127]),
        scenario("ties", 0.5, 0, [-128, 127]),
        scenario("ties-odd-zero-point", 0.25, 3, [-128, 127]),
        scenario("fusion", 0.1, -1, [-128, 127]),
        scenario("four-bits", 0.3, 7, [-8, 7]),
        scenario("tiny-scale", 1e-16, -128, [-127, 127]),
    ]
}
