//! The vocabulary that references are written in.

use std::fmt;

use super::{Limits, Rounding, wrap};

/// The result of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Int(i64),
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

/// What a step does. It decides which mistakes an implementer can make there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bias,
    Multiply { negative: bool },
    ShiftRight { bits: u32, rule: Rounding },
    Round(Rounding),
    MulAdd { fused: bool },
    Relu,
    ZeroPoint,
    Saturate { min: i64 },
    Other,
}

/// Named arithmetic steps. One reference written with them serves three uses: `()` only
/// computes, [`Trace`](super::Trace) also records, and the catalogue of mistakes alters one step.
pub(crate) trait Steps {
    #[inline(always)]
    fn record(&mut self, _: Kind, _name: &'static str, _formula: fmt::Arguments, _result: Number) {}

    /// Notes which way the arithmetic went where it is not monotone: how often a value wrapped,
    /// or on which side of a range it lies. Between two inputs that go the same ways, a
    /// reference must be monotone, and so must `way` itself.
    #[inline(always)]
    fn branch(&mut self, _way: i64) {}

    /// An integer step that the caller computed.
    #[inline(always)]
    fn int(&mut self, name: &'static str, formula: fmt::Arguments, result: i64) -> i64 {
        self.record(Kind::Other, name, formula, Number::Int(result));
        result
    }

    /// An `f32` step that the caller computed.
    #[inline(always)]
    fn float(&mut self, name: &'static str, formula: fmt::Arguments, result: f32) -> f32 {
        self.record(Kind::Other, name, formula, Number::F32(result));
        result
    }

    #[inline(always)]
    fn add_bias(&mut self, sum: i64, bias: i64) -> i64 {
        if bias != 0 {
            self.record(
                Kind::Bias,
                "add bias",
                format_args!("{sum} + {bias}"),
                Number::Int(sum + bias),
            );
        }
        sum + bias
    }

    /// The exact product of two values of up to 32 bits.
    #[inline(always)]
    fn multiply(&mut self, a: i64, b: i64) -> i64 {
        self.record(
            Kind::Multiply { negative: b < 0 },
            "multiply",
            format_args!("{a} * {b}"),
            Number::Int(a * b),
        );
        a * b
    }

    /// Reduces to 32 bits. It is recorded only where that changes the value.
    #[inline(always)]
    fn wrap(&mut self, value: i64) -> i64 {
        self.branch(value - wrap(value));
        if wrap(value) != value {
            self.int("wrap", format_args!("{value} as i32"), wrap(value));
        }
        wrap(value)
    }

    #[inline(always)]
    fn shift_right(&mut self, name: &'static str, value: i64, bits: u32, rule: Rounding) -> i64 {
        let result = rule.shift_right(value, bits);
        let exact = Quotient(value, bits);
        let formula = format_args!("{value} / 2^{bits} = {exact}, {}", rule.describe());
        self.record(Kind::ShiftRight { bits, rule }, name, formula, Number::Int(result));
        result
    }

    #[inline(always)]
    fn round(&mut self, value: f64, rule: Rounding) -> f64 {
        let result = rule.round(value);
        let formula = format_args!("{value:?}, {}", rule.describe());
        self.record(Kind::Round(rule), "round", formula, Number::F64(result));
        result
    }

    /// `a * b + c`, with one rounding if `fused` and two if not.
    #[inline(always)]
    fn mul_add(&mut self, a: f32, b: f32, c: f32, fused: bool) -> f32 {
        let (result, how) = if fused { (a.mul_add(b, c), "fused") } else { (a * b + c, "unfused") };
        let formula = format_args!("{a:?} * {b:?} + {c:?}, {how}");
        self.record(Kind::MulAdd { fused }, "multiply-add", formula, Number::F32(result));
        result
    }

    #[inline(always)]
    fn relu(&mut self, value: i64) -> i64 {
        self.record(Kind::Relu, "relu", format_args!("max({value}, 0)"), Number::Int(value.max(0)));
        value.max(0)
    }

    #[inline(always)]
    fn add_zero_point(&mut self, value: i64, zero_point: i64) -> i64 {
        if zero_point != 0 {
            let formula = format_args!("{value} + {zero_point}");
            self.record(
                Kind::ZeroPoint,
                "add zero point",
                formula,
                Number::Int(value + zero_point),
            );
        }
        value + zero_point
    }

    #[inline(always)]
    fn saturate(&mut self, value: i64, limits: Limits) -> i64 {
        let result = value.max(limits.min).min(limits.max);
        let formula = format_args!("{value} to {limits}");
        self.record(Kind::Saturate { min: limits.min }, "saturate", formula, Number::Int(result));
        result
    }
}

impl Steps for () {}

/// `value / 2^bits` in decimal, cut so that only a true tie reads as `.5`.
struct Quotient(i64, u32);

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (magnitude, bits) = (u128::from(self.0.unsigned_abs()), self.1);
        write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, magnitude >> bits)?;
        let scaled = magnitude % (1 << bits) * 1_000_000;
        let digits = format!("{:06}", scaled >> bits);
        match (scaled, scaled % (1 << bits)) {
            (0, _) => Ok(()),
            (_, 0) => write!(f, ".{}", digits.trim_end_matches('0')),
            _ => write!(f, ".{digits}..."),
        }
    }
}
