//! `qlinear_mul`: the product of two quantized tensors.

use std::sync::LazyLock;

use super::derive_multiplier::split_scale;
use super::formula::{Formula, integer};
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Param, ParamType};
use super::{Method, Params, Point, RowPart, Scenario, Semantics};
use crate::error::bail;
use crate::hw::requantize::rescale;
use crate::num::{Limits, Rng, Rounding, Steps, ToInt};
use crate::simd::Level;
use crate::simd::blocks::Rows;
use crate::simd::multiply::{Multiply, Product};
use crate::{Channel, DType, Result, TensorView};

pub(super) const fn scale(name: &'static str) -> Param {
    Param {
        name,
        kind: ParamType::Number(DType::F32),
        default: None,
        help: "The real value of one step of this tensor.",
    }
}

pub(super) const fn zero_point(name: &'static str) -> Param {
    Param {
        name,
        kind: ParamType::Number(DType::I32),
        default: Some(0.0),
        help: "The code of zero in this tensor.",
    }
}

pub(super) static OP: Op = Op {
    name: "qlinear_mul",
    summary: "the product of two u8 or i8 tensors; b may have one element",
    inputs: &["a", "b"],
    params: &[
        scale("a_scale"),
        zero_point("a_zero_point"),
        scale("b_scale"),
        zero_point("b_zero_point"),
        scale("y_scale"),
        zero_point("y_zero_point"),
    ],
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::U8, DType::I8],
        second_input: super::Extent::FullOrOne,
    }),
};

fn semantics() -> Vec<Semantics> {
    let ratio = |fused, to_int| Multiplier::Ratio { fused, to_int };
    let vsx = ProductForm::Dequantized { rule: Rounding::HalfAway, to_int: ToInt::Power };
    vec![
        Semantics::new(&OP, "qdm", Multiplier::Chip)
            .of("qdmsim's lowering to the chip's arithmetic")
            .doing(
                "integer product, Q31 multiply with ties up, shift with ties away from \
                 zero",
            ),
        Semantics::new(&OP, "mlas-sse2", ratio(false, ToInt::X86))
            .of("ONNX Runtime's MLAS on x86")
            .doing("integer product, f32 multiply, f32 add, ties to even")
            .with_bug("results from 2^31 up become the lowest code"),
        Semantics::new(&OP, "mlas-neon", ratio(true, ToInt::Arm))
            .of("MLAS on AArch64")
            .doing("integer product, fused multiply-add, ties to even"),
        Semantics::new(&OP, "mlas-neon-nofma", ratio(false, ToInt::Arm))
            .of("MLAS on AArch64, -ffp-contract=off")
            .doing("as mlas-sse2, but large results saturate"),
        Semantics::new(&OP, "mlas-vsx", Multiplier::Dequantized { body: Some(vsx) })
            .of("MLAS on POWER")
            .doing("as mlas-portable, but whole groups of 4 round ties away from zero")
            .with_bug("body and tail round ties differently"),
        Semantics::new(&OP, "mlas-portable", Multiplier::Dequantized { body: None })
            .of("MLAS without SIMD")
            .doing("dequantize both, f32 multiply, divide and add, ties to even"),
    ]
}

/// From this ratio up, every product but zero saturates, so larger ones need no larger shift.
const SATURATING_RATIO: f64 = 512.0;

#[derive(Clone, Copy)]
enum ProductForm {
    Qdm(Channel),
    Ratio { ratio: f32, fused: bool, to_int: ToInt },
    Dequantized { rule: Rounding, to_int: ToInt },
}

#[derive(Clone, Copy)]
enum Multiplier {
    Chip,
    Ratio {
        fused: bool,
        to_int: ToInt,
    },
    /// The portable code, but for whole groups of 4 if there is a `body`.
    Dequantized {
        body: Option<ProductForm>,
    },
}

/// The body and the tail of a semantics.
fn preset(multiplier: Multiplier, [a, b, y]: [f32; 3]) -> [ProductForm; 2] {
    let portable =
        ProductForm::Dequantized { rule: Rounding::HalfEven, to_int: ToInt::ClampedCast };
    match multiplier {
        Multiplier::Ratio { fused, to_int } => {
            [ProductForm::Ratio { ratio: a * b / y, fused, to_int }; 2]
        }
        Multiplier::Dequantized { body } => [body.unwrap_or(portable), portable],
        Multiplier::Chip => {
            let ratio = f64::from(a) * f64::from(b) / f64::from(y);
            let (multiplier, rshift) = split_scale(ratio.min(SATURATING_RATIO), &mut ());
            [ProductForm::Qdm(Channel { bias: 0, multiplier, rshift: rshift as i8 }); 2]
        }
    }
}

struct Mul {
    preset: [ProductForm; 2],
    rows: Rows,
    /// Of a, b and y.
    scales: [f32; 3],
    zero_points: [i32; 3],
    limits: Limits,
}

impl Formula for Mul {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let ([a, b, _], [a_zero, b_zero, y_zero]) =
            (at.operands.map(|v| v as i64), self.zero_points.map(i64::from));
        let a = steps.int("centre a", format_args!("{a} - {a_zero}"), a - a_zero);
        let b = steps.int("centre b", format_args!("{b} - {b_zero}"), b - b_zero);
        let rounded = match self.preset[usize::from(at.place == RowPart::Tail)] {
            ProductForm::Qdm(channel) => {
                let product = steps.int("product", format_args!("{a} * {b}"), a * b);
                let scaled = rescale(product as i32, channel, steps);
                steps.add_zero_point(scaled, y_zero)
            }
            ProductForm::Ratio { ratio, fused, to_int } => {
                let product = steps.int("product", format_args!("{a} * {b}"), a * b);
                let scaled = steps.mul_add(product as f32, ratio, y_zero as f32, fused);
                to_int.apply(steps.round(scaled.into(), Rounding::HalfEven), steps)?
            }
            // The original clamps before it adds and rounds. The limits are whole numbers, so
            // saturating afterwards gives the same.
            ProductForm::Dequantized { rule, to_int } => {
                let [a_scale, b_scale, y_scale] = self.scales;
                let (a, b) = (a_scale * a as f32, b_scale * b as f32);
                let real = steps.float("real product", format_args!("{a:?} * {b:?}"), a * b);
                let scaled =
                    steps.float("divide", format_args!("{real:?} / {y_scale:?}"), real / y_scale);
                let offset = steps.float(
                    "add",
                    format_args!("{scaled:?} + {y_zero}"),
                    scaled + y_zero as f32,
                );
                to_int.apply(steps.round(offset.into(), rule), steps)?
            }
        };
        integer(steps.saturate(rounded, self.limits))
    }

    fn defined_below(&self) -> f64 {
        // Only NaN is undefined, which takes an infinite operand or a division by zero.
        let [a, b, y] = self.scales;
        if (256.0 * a).is_finite() && (256.0 * b).is_finite() && y != 0.0 {
            f64::INFINITY
        } else {
            0.0
        }
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        let (zero_points, unsigned) =
            (self.zero_points.map(|zero| zero as i16), self.limits == Limits::U8);
        for part in self.rows.stretches(start, out.len()) {
            let product = match self.preset[usize::from(part.tail)] {
                ProductForm::Qdm(channel) => {
                    let (left, right) = channel.shifts();
                    Product::Qdm { multiplier: channel.multiplier, left, right }
                }
                ProductForm::Ratio { ratio, fused, to_int } => {
                    Product::Ratio { ratio, fused, platform: to_int }
                }
                ProductForm::Dequantized { rule, .. } => {
                    Product::Dequantized { scales: self.scales, rule }
                }
            };
            let (a, b) = (inputs[0].bytes(), inputs[1].bytes());
            let range = start + part.range.start..start + part.range.end;
            let b = if b.len() == a.len() { &b[range.clone()] } else { b };
            Multiply { product, zero_points, unsigned }.run(
                level,
                &a[range],
                b,
                &mut out[part.range],
            );
        }
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        std::array::from_fn(|operand| 40.0 * normal[operand] + f64::from(self.zero_points[operand]))
    }
}

impl Method for Multiplier {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let (params, dtype) = (binding.params, binding.dtype);
        let (a, b) = (&binding.shapes[0], &binding.shapes[1]);
        if a != b && b.iter().product::<usize>() != 1 {
            bail!(
                "input `b`: its shape is {b:?}, but it needs one element or the shape of `a`, {a:?}"
            );
        }
        let mut warnings = Vec::new();
        let mut scale = |param| params.scale(param, matches!(self, Self::Chip), &mut warnings);
        let scales = [scale("a_scale")?, scale("b_scale")?, scale("y_scale")?];
        let zero = |param| params.zero_point(param, dtype);
        let zero_points = [zero("a_zero_point")?, zero("b_zero_point")?, zero("y_zero_point")?];

        let has_tail = matches!(self, Self::Dequantized { body: Some(_) });
        let rows = Rows::in_groups(a.iter().product(), if has_tail { 4 } else { 1 });
        let (preset, limits) = (preset(*self, scales), Limits::of(8, dtype == DType::I8));
        let mut bound =
            Bound::new(binding, &[dtype], Mul { preset, rows, scales, zero_points, limits })?;
        (bound.rows, bound.warnings) = (rows, warnings);
        if has_tail {
            bound.places = &[RowPart::Body, RowPart::Tail];
        }
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        let scenario = |name, dtype, scales: [f32; 3], zero_points: [i64; 3]| {
            let mut params = Params::default();
            for ((pair, scale), zero_point) in OP.params.chunks(2).zip(scales).zip(zero_points) {
                params = params
                    .with_number(pair[0].name, scale)
                    .with_number(pair[1].name, zero_point as i32);
            }
            Scenario { name, dtype, params }
        };
        let mut calibrated = |name, dtype, middle| {
            let [a, b] = [(); 2].map(|()| rng.uniform(0.01, 0.05));
            let scales = [a, b, a * b * rng.uniform(50.0, 90.0)].map(|scale| scale as f32);
            scenario(name, dtype, scales, [(); 3].map(|()| middle + rng.between(-20, 20)))
        };
        vec![
            calibrated("calibrated", DType::U8, 128),
            calibrated("calibrated-i8", DType::I8, 0),
            scenario("ties", DType::I8, [1.0, 1.0, 2.0], [0, 0, 0]),
            scenario("ties-in-both-steps", DType::I8, [0.5, 0.5, 2.0], [-3, 5, 1]),
            scenario("ties-u8", DType::U8, [0.25, 0.5, 1.0], [128, 127, 101]),
            scenario("fusion", DType::I8, [0.3, 1.0, 1.0], [0, 0, -1]),
            scenario("round-scales", DType::I8, [0.1, 0.1, 0.1], [0, 0, 0]),
            scenario("ratio-above-one", DType::U8, [1.0, 1.5, 0.4], [0, 255, 255]),
            scenario("overflow", DType::U8, [1.0, 1.0, 1e-6], [0, 0, 0]),
        ]
    }
}
