//! `quant`: between f32 and the TPU's types.

use super::{Call, Function, expect, expect_type, map, operands};
use crate::{DType, Result};

/// `x * scale` as an i8, with ties away from zero.
///
/// The vendor's x86 code goes through a 32-bit integer, so NaN and everything from 2^31 up
/// become -128.
#[inline]
pub(crate) fn to_steps(x: f32, scale: f32) -> i8 {
    let scaled = x * scale;
    if scaled < 2147483648.0 {
        // In f64 adding a half is exact, and the cast truncates and saturates.
        (f64::from(scaled) + 0.5f64.copysign(scaled.into())) as i8
    } else {
        i8::MIN
    }
}

pub(super) fn prepare(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let to_float = call.arguments.text("to")? == "NONE";
    let scale = match call.arguments.real("threshold") {
        Ok(threshold) if to_float => threshold / 128.0,
        Ok(threshold) => 128.0 / threshold,
        Err(_) => call.arguments.real("scale").unwrap_or(1.0),
    };
    let (float, narrow) = if to_float { (y, x) } else { (x, y) };
    expect_type(narrow, &[DType::I8, DType::Bf16])?;
    expect(float, DType::F32, narrow.len())?;
    // Truncating after this factor, about 1 + 2^-9, is the vendor's stand-in for rounding.
    const NUDGE: f32 = 1.001957;
    Ok(Function::unary(move |x, y, _| match (x.dtype(), y.dtype()) {
        (DType::I8, _) => map(x, y, |x: i8| f32::from(x) * scale),
        (DType::Bf16, _) => map(x, y, |x: u16| u32::from(x) << 16),
        (_, DType::I8) => map(x, y, |x: f32| to_steps(x, scale)),
        _ => map(x, y, |x: f32| ((x * NUDGE).to_bits() >> 16) as u16),
    }))
}
