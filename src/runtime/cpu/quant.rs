//! `quant`: between f32 and the TPU's types.

use super::{Call, Function, Quirks, expect, expect_type, map, operands};
use crate::{DType, Result};

/// `x * scale` as an i8, with ties away from zero. It saturates, and NaN gives -128.
#[inline]
pub(crate) fn to_steps(x: f32, scale: f32) -> i8 {
    let scaled = f64::from(x * scale);
    // In f64 adding a half is exact, and the cast truncates and saturates.
    if scaled.is_nan() { i8::MIN } else { (scaled + 0.5f64.copysign(scaled)) as i8 }
}

/// The factor of a call that turns f32 into i8; `None` for any other call.
pub(crate) fn steps_per_unit(call: &Call) -> Option<f32> {
    let ([x], y) = operands(call).ok()?;
    let quantizes = call.function == "quant" && (x.dtype, y.dtype) == (DType::F32, DType::I8);
    quantizes.then(|| scale(call, false))
}

fn scale(call: &Call, to_float: bool) -> f32 {
    match call.arguments.real("threshold") {
        Ok(threshold) if to_float => threshold / 128.0,
        Ok(threshold) => 128.0 / threshold,
        Err(_) => call.arguments.real("scale").unwrap_or(1.0),
    }
}

pub(super) fn prepare(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let to_float = call.arguments.text("to")? == "NONE";
    let scale = scale(call, to_float);
    let (float, narrow) = if to_float { (y, x) } else { (x, y) };
    expect_type(narrow, &[DType::I8, DType::Bf16])?;
    expect(float, DType::F32, narrow.len())?;
    // Truncating after this factor, about 1 + 2^-9, is the vendor's stand-in for rounding.
    const NUDGE: f32 = 1.001957;
    // The vendor's x86 code goes through a 32-bit integer.
    let overflows = move |x: f32| x * scale >= 2147483648.0;
    let function = Function::unary(move |x, y, quirks| match (x.dtype(), y.dtype(), quirks) {
        (DType::I8, ..) => map(x, y, |x: i8| f32::from(x) * scale),
        (DType::Bf16, ..) => map(x, y, |x: u16| u32::from(x) << 16),
        (_, DType::I8, Quirks::Vendor) => {
            map(x, y, |x: f32| if overflows(x) { i8::MIN } else { to_steps(x, scale) })
        }
        (_, DType::I8, _) => map(x, y, |x: f32| to_steps(x, scale)),
        _ => map(x, y, |x: f32| ((x * NUDGE).to_bits() >> 16) as u16),
    });
    let to_i8 = y.dtype == DType::I8;
    Ok(function.suspect_when(
        move |inputs| to_i8 && inputs[0].view().iter().fold(false, |any, &x| any | overflows(x)),
        "the vendor's runtime turns values from 2^31 steps up into -128",
    ))
}
