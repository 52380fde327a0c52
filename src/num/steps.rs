//! The vocabulary that references are written in.

use std::fmt;

use super::{Int, Limits, Rounding};

/// The result of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Int(i128),
    F32(f32),
    F64(f64),
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            // The shortest digits of a large float would hide which integer it is.
            Self::F32(value) if (1e7..1e15).contains(&value.abs()) => {
                write!(f, "{:?}", f64::from(*value))
            }
            Self::F32(value) => write!(f, "{value:?}"),
            Self::F64(value) if value.fract() == 0.0 && value.abs() < 1e15 => {
                write!(f, "{}", *value as i64)
            }
            Self::F64(value) => write!(f, "{value:?}"),
        }
    }
}

/// Which of a reference's roundings a step is. It displays as the step's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundingStep {
    /// That of a Q31 multiply, which keeps the high half of the product.
    HighHalf,
    /// A rounding shift. A reference that has several counts them from 0.
    Shift(usize),
    /// From a float to an integer.
    Float,
}

impl fmt::Display for RoundingStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HighHalf => write!(f, "drop 31 bits"),
            Self::Shift(0) => write!(f, "shift"),
            Self::Shift(earlier) => write!(f, "shift {}", earlier + 1),
            Self::Float => write!(f, "round"),
        }
    }
}

/// What a step does. It decides which mistakes an implementer can make there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Bias,
    Addend,
    Multiply { negative: bool },
    ToFloat,
    FloatMultiply,
    FloatDivide,
    ShiftRight { step: RoundingStep, bits: u32, rule: Rounding },
    Round(Rounding),
    MulAdd { fused: bool },
    Relu,
    ZeroPoint,
    Saturate { min: i64 },
    Wrap { bits: u32 },
    Other,
}

/// Named arithmetic steps. One reference written with them serves three uses: `()` only
/// computes, [`Trace`](super::Trace) also records, and the catalogue of mistakes alters one step.
pub(crate) trait Steps<I: Int = i64> {
    #[inline(always)]
    fn record(
        &mut self,
        _: StepKind,
        _name: &dyn fmt::Display,
        _formula: fmt::Arguments,
        _result: Number,
    ) {
    }

    /// Notes which way the arithmetic went where it is not monotone: how often a value wrapped,
    /// or on which side of a range it lies. Between two inputs that go the same ways, a
    /// reference must be monotone, and so must `way` itself.
    #[inline(always)]
    fn branch(&mut self, _way: I) {}

    /// An integer step that the caller computed.
    #[inline(always)]
    fn int(&mut self, name: &'static str, formula: fmt::Arguments, result: I) -> I {
        self.record(StepKind::Other, &name, formula, Number::Int(result.into()));
        result
    }

    /// An `f32` step that the caller computed.
    #[inline(always)]
    fn float(&mut self, name: &'static str, formula: fmt::Arguments, result: f32) -> f32 {
        self.record(StepKind::Other, &name, formula, Number::F32(result));
        result
    }

    #[inline(always)]
    fn add_bias(&mut self, sum: I, bias: I) -> I {
        if bias != I::ZERO {
            self.record(
                StepKind::Bias,
                &"add bias",
                format_args!("{sum} + {bias}"),
                Number::Int((sum + bias).into()),
            );
        }
        sum + bias
    }

    #[inline(always)]
    fn add_addend(&mut self, value: I, addend: I) -> I {
        if addend != I::ZERO {
            let (formula, result) = (format_args!("{value} + {addend}"), value + addend);
            self.record(StepKind::Addend, &"add addend", formula, Number::Int(result.into()));
        }
        value + addend
    }

    /// The exact product, which `I` must hold.
    #[inline(always)]
    fn multiply(&mut self, a: I, b: I) -> I {
        self.record(
            StepKind::Multiply { negative: b < I::ZERO },
            &"multiply",
            format_args!("{a} * {b}"),
            Number::Int((a * b).into()),
        );
        a * b
    }

    /// Reduces to 32 bits.
    #[inline(always)]
    fn wrap(&mut self, value: I) -> I {
        self.wrap_to(value, 32)
    }

    /// Reduces to a signed integer of `bits` bits. It is recorded only where that changes the value.
    #[inline(always)]
    fn wrap_to(&mut self, value: I, bits: u32) -> I {
        let wrapped = value.wrap_to(bits);
        self.branch(value.turns(bits));
        if wrapped != value {
            self.int("wrap", format_args!("{value} as i{bits}"), wrapped);
        }
        wrapped
    }

    /// Limits to a signed integer of `bits` bits. It is recorded only where that changes the value.
    #[inline(always)]
    fn clamp_to(&mut self, value: I, bits: u32) -> I {
        let max = i128::MAX >> (128 - bits.min(I::BITS));
        let limited = value.clamp(I::truncate(!max), I::truncate(max));
        if limited != value {
            self.int("limit", format_args!("{value} to i{bits}"), limited);
        }
        limited
    }

    /// `value * 2^bits`, which `I` must hold.
    #[inline(always)]
    fn shift_left(&mut self, value: I, bits: u32) -> I {
        self.int("shift left", format_args!("{value} * 2^{bits}"), value << bits)
    }

    #[inline(always)]
    fn shift_right(&mut self, step: RoundingStep, value: I, bits: u32, rule: Rounding) -> I {
        let result = rule.shift_right(value, bits);
        let exact = Quotient(value.into(), bits);
        let formula = format_args!("{value} / 2^{bits} = {exact}, {}", rule.describe());
        let kind = StepKind::ShiftRight { step, bits, rule };
        self.record(kind, &step, formula, Number::Int(result.into()));
        result
    }

    #[inline(always)]
    fn convert_to_f32(&mut self, value: i64) -> f32 {
        let result = value as f32;
        self.record(StepKind::ToFloat, &"to f32", format_args!("{value}"), Number::F32(result));
        result
    }

    #[inline(always)]
    fn multiply_f32(&mut self, a: f32, b: f32) -> f32 {
        let formula = format_args!("{a:?} * {b:?}");
        self.record(StepKind::FloatMultiply, &"multiply", formula, Number::F32(a * b));
        a * b
    }

    #[inline(always)]
    fn divide_f32(&mut self, a: f32, b: f32) -> f32 {
        let formula = format_args!("{a:?} / {b:?}");
        self.record(StepKind::FloatDivide, &"divide", formula, Number::F32(a / b));
        a / b
    }

    #[inline(always)]
    fn round(&mut self, value: f64, rule: Rounding) -> f64 {
        let result = rule.round(value);
        let formula = format_args!("{value:?}, {}", rule.describe());
        self.record(StepKind::Round(rule), &RoundingStep::Float, formula, Number::F64(result));
        result
    }

    /// `a * b + c`, with one rounding if `fused` and two if not.
    #[inline(always)]
    fn mul_add(&mut self, a: f32, b: f32, c: f32, fused: bool) -> f32 {
        let (result, how) = if fused { (a.mul_add(b, c), "fused") } else { (a * b + c, "unfused") };
        let formula = format_args!("{a:?} * {b:?} + {c:?}, {how}");
        self.record(StepKind::MulAdd { fused }, &"multiply-add", formula, Number::F32(result));
        result
    }

    #[inline(always)]
    fn relu(&mut self, value: I) -> I {
        self.record(
            StepKind::Relu,
            &"relu",
            format_args!("max({value}, 0)"),
            Number::Int(value.max(I::ZERO).into()),
        );
        value.max(I::ZERO)
    }

    #[inline(always)]
    fn add_zero_point(&mut self, value: I, zero_point: I) -> I {
        if zero_point != I::ZERO {
            let formula = format_args!("{value} + {zero_point}");
            self.record(
                StepKind::ZeroPoint,
                &"add zero point",
                formula,
                Number::Int((value + zero_point).into()),
            );
        }
        value + zero_point
    }

    #[inline(always)]
    fn saturate(&mut self, value: I, limits: Limits) -> I {
        let result = value.max(limits.min.into()).min(limits.max.into());
        let formula = format_args!("{value} to {limits}");
        self.record(
            StepKind::Saturate { min: limits.min },
            &"saturate",
            formula,
            Number::Int(result.into()),
        );
        result
    }
}

impl<I: Int> Steps<I> for () {}

/// Steps that serve a reference of either width.
pub(crate) trait AnySteps: Steps<i64> + Steps<i128> {}

impl<S: Steps<i64> + Steps<i128>> AnySteps for S {}

/// `value / 2^bits` in decimal, cut so that only a true tie reads as `.5`.
struct Quotient(i128, u32);

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (magnitude, bits) = (self.0.unsigned_abs(), self.1);
        write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, magnitude >> bits)?;
        // Of a fraction too long to scale, the low bits are folded into the last that is kept.
        let (fraction, folded) = (magnitude % (1 << bits), bits.saturating_sub(100));
        let kept = fraction >> folded | u128::from(fraction % (1 << folded) != 0);
        let (scaled, bits) = (kept * 1_000_000, bits - folded);
        let digits = format!("{:06}", scaled >> bits);
        match (scaled, scaled % (1 << bits)) {
            (0, _) => Ok(()),
            (_, 0) => write!(f, ".{}", digits.trim_end_matches('0')),
            _ => write!(f, ".{digits}..."),
        }
    }
}
