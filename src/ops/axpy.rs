//! `axpy`: `x * scale + bias`, with one scale for each of the first two dimensions.

use std::sync::LazyLock;

use super::formula::{Formula, integer};
use super::{Arithmetic, Binding, Bound, Op, OpKind, Operands, Outcome, Params, Point, RowPart};
use super::{Method, Scenario, Semantics};
use crate::error::bail;
use crate::hw::requantize::{Shift, shift};
use crate::num::{Limits, Rng, Rounding, Steps};
use crate::simd::Level;
use crate::simd::axpy::{Axpy, Form};
use crate::simd::blocks::Rows;
use crate::{DType, Result, TensorView};

pub(super) static OP: Op = Op {
    name: "axpy",
    summary: "x * scale + bias in f32 or i8; x and bias are [N, C, ...] and scale is [N, C]",
    inputs: &["x", "scale", "bias"],
    params: &[],
    outputs: &["y"],
    semantics: LazyLock::new(semantics),
    kind: OpKind::Arithmetic(Arithmetic {
        types: &[DType::F32, DType::I8],
        second_input: super::Extent::PerRow,
    }),
};

fn semantics() -> Vec<Semantics> {
    vec![
        Semantics::new(&OP, "qdm", Build::Chip)
            .of("qdmsim's lowering to the chip's arithmetic")
            .doing("i8 only: multiply-accumulate, then shift mode with no shift"),
        Semantics::new(&OP, "paddle-aarch64", Build::Aarch64 { contracts: true })
            .of("Paddle-Lite on AArch64")
            .doing(
                "f32: whole groups of 8 in a row round twice, the rest are fused. i8: \
                 exact",
            ),
        Semantics::new(&OP, "paddle-aarch64-nofma", Build::Aarch64 { contracts: false })
            .of("Paddle-Lite on AArch64, -ffp-contract=off")
            .doing("f32: always rounds twice. i8: exact"),
        Semantics::new(&OP, "paddle-armv7", Build::Armv7)
            .of("Paddle-Lite on ARMv7")
            .doing(
                "f32: rounds twice, and whole groups of 8 flush subnormals. i8: exact \
                 past the last group of 16",
            )
            .with_bug("in whole groups of 16, the i8 bias is added at the wrong width"),
    ]
}

struct Float(Axpy);

/// ARMv7's vector unit turns what is below the normal range into a zero of the same sign.
fn flush(value: f64) -> f64 {
    if value.abs() < f32::MIN_POSITIVE.into() { 0f64.copysign(value) } else { value }
}

impl Formula for Float {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let [x, scale, bias] = at.operands;
        let y = match if at.place == RowPart::Tail { self.0.tail } else { self.0.body } {
            Form::Armv7 => {
                let [x32, scale32, bias32] = at.operands.map(|value| value as f32);
                let product = flush(flush(x) * flush(scale)) as f32;
                steps.float("multiply", format_args!("{x32:?} * {scale32:?}, flushing"), product);
                let sum = flush((product + flush(bias) as f32).into()) as f32;
                steps.float("add", format_args!("{product:?} + {bias32:?}, flushing"), sum)
            }
            form => steps.mul_add(x as f32, scale as f32, bias as f32, form == Form::Fused),
        };
        Ok([y.into(), 0.0])
    }

    fn defined_below(&self) -> f64 {
        f64::INFINITY
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        self.0.run::<f32>(
            level,
            [0, 1, 2].map(|i| inputs[i].view()),
            start,
            bytemuck::cast_slice_mut(out),
        );
        true
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        normal
    }

    fn edges(&self, row: usize, rng: &mut Rng) -> Vec<Operands> {
        let tiny = f32::MIN_POSITIVE;
        let scale = [0.1, -1.0 / 3.0, 1.0f32.next_down(), 3e38, tiny / 2.0, 0.0][row % 6];
        let special =
            [0.0, -0.0, tiny, -tiny.next_down(), 1e-45, 1.0, f32::MAX, f32::INFINITY, f32::NAN];
        let mut pairs: Vec<_> = special
            .iter()
            .flat_map(|&x| [0.0, -tiny * 1.5, -f32::MAX].map(|bias| (x, bias)))
            .collect();
        // A bias that cancels the rounded product leaves just what fusing keeps.
        pairs.extend((0..16).map(|_| rng.normal() as f32).map(|x| (x, -(x * scale))));
        pairs.into_iter().map(|(x, bias)| [x, scale, bias].map(f64::from)).collect()
    }
}

struct Integer {
    forms: Axpy,
    on_chip: bool,
}

impl Formula for Integer {
    #[inline(always)]
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome {
        let [x, scale, bias] = at.operands.map(|value| value as i64);
        let product = steps.int("multiply", format_args!("{x} * {scale}"), x * scale);
        if self.on_chip {
            let stage = Shift { bits: 0, rounding: Rounding::HalfUp, relu: false, unsigned: false };
            return integer(shift(product as i32, bias as i32, stage, Limits::I8, steps).into());
        }
        let sum = if self.forms.body == Form::Armv7 && at.place != RowPart::Tail {
            // Two 16-bit products form a 32-bit lane, to which the two bias bytes are added as one number.
            let odd = at.place == RowPart::OddBody;
            let (own, other) =
                ((product, bias), (i64::from(at.partner[0]) * scale, at.partner[2].into()));
            let ((p0, b0), (p1, b1)) = if odd { (other, own) } else { (own, other) };
            let lane = (p0 & 0xffff) + (p1 << 16) + (b0 & 0xff) + (b1 << 8);
            let (half, which) = if odd { (lane >> 16, "high") } else { (lane, "low") };
            let formula =
                format_args!("{which} half of products ({p0}, {p1}) + bias bytes ({b0}, {b1})");
            steps.int("add bias", formula, (half as i16).into())
        } else {
            steps.add_bias(product, bias)
        };
        integer(steps.saturate(sum, Limits::I8))
    }

    fn defined_below(&self) -> f64 {
        f64::INFINITY
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        self.forms.run::<i8>(
            level,
            [0, 1, 2].map(|i| inputs[i].view()),
            start,
            bytemuck::cast_slice_mut(out),
        );
        true
    }

    fn typical(&self, _: usize, [x, scale, bias]: Operands) -> Operands {
        [12.0 * x, 3.0 * scale, 25.0 * bias]
    }

    fn edges(&self, row: usize, _: &mut Rng) -> Vec<Operands> {
        let scale = [3.0, -1.0, 127.0, -128.0, 1.0, 0.0][row % 6];
        let values = [-128.0, -127.0, -43.0, -1.0, 0.0, 1.0, 42.0, 127.0];
        values.iter().flat_map(|&x| values.map(|bias| [x, scale, bias])).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Build {
    Chip,
    /// `contracts` says whether the compiler fuses the scalar tail.
    Aarch64 {
        contracts: bool,
    },
    Armv7,
}

impl Method for Build {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let dtype = binding.dtype;
        let [x, scale, bias] = [0, 1, 2].map(|input| &binding.shapes[input][..]);
        let Some((channels, row)) = x.split_at_checked(2) else {
            bail!("input `x`: its shape is {x:?}, but [N, C, ...] is needed");
        };
        if !scale.starts_with(channels) || scale[2..].iter().any(|&size| size != 1) {
            bail!("input `scale`: its shape is {scale:?}, but `x` needs {channels:?}");
        }
        if bias != x {
            bail!("input `bias`: its shape is {bias:?}, but `x` has {x:?}");
        }
        let (body, tail, width, places): (_, _, _, &[_]) = match (self, dtype) {
            (Self::Chip, DType::F32) => {
                bail!("input `x`: qdm takes i8 only; for f32, name a paddle semantics")
            }
            (Self::Aarch64 { contracts: true }, DType::F32) => {
                (Form::Plain, Form::Fused, 8, &[RowPart::Body, RowPart::Tail])
            }
            (Self::Armv7, DType::F32) => {
                (Form::Armv7, Form::Plain, 8, &[RowPart::Body, RowPart::Tail])
            }
            (Self::Armv7, _) => {
                (Form::Armv7, Form::Plain, 16, &[RowPart::Body, RowPart::OddBody, RowPart::Tail])
            }
            (Self::Chip | Self::Aarch64 { .. }, _) => {
                (Form::Plain, Form::Plain, 1, &[RowPart::Body])
            }
        };
        let forms = Axpy { rows: Rows::in_groups(row.iter().product(), width), body, tail };
        let mut bound = match dtype {
            DType::F32 => Bound::new(binding, &[dtype], Float(forms))?,
            _ => Bound::new(binding, &[dtype], Integer { forms, on_chip: *self == Self::Chip })?,
        };
        (bound.channels, bound.run) = (channels.iter().product(), forms.rows.length);
        (bound.rows, bound.places) = (forms.rows, places);
        Ok(bound)
    }

    fn scenarios(&self, _: &mut Rng) -> Vec<Scenario> {
        let types = if *self == Self::Chip { &[DType::I8][..] } else { &[DType::F32, DType::I8] };
        types
            .iter()
            .map(|&dtype| Scenario { name: dtype.name(), dtype, params: Params::default() })
            .collect()
    }
}
