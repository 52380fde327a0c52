//! Numbers and flags from their text, and back.

use std::cmp::Ordering;

use crate::error::bail;
use crate::num::{Rounding, power_of_two};
use crate::{DType, Result};

/// The start of `text`, so that a message stays short.
fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

/// A whole number in any base. `Ok(None)` if the text has another form.
fn plain_integer(text: &str) -> Result<Option<i128>> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    let parsed = digits
        .starts_with(|c: char| c.is_digit(radix))
        .then(|| i128::from_str_radix(digits, radix));
    let Some(Ok(magnitude)) = parsed else { return Ok(None) };
    if radix == 10 && digits.starts_with('0') && magnitude > 7 {
        bail!("`{}` could be decimal or octal; drop the leading zero, or write 0o", excerpt(text));
    }
    Ok(Some(if text.starts_with('-') { -magnitude } else { magnitude }))
}

/// A whole number: `-12`, `0x7f`, `0b101`, `1_000`, `1e3` or `4.0`.
pub(crate) fn integer(text: &str) -> Result<i128> {
    let text = text.trim().replace('_', "");
    match (plain_integer(&text)?, text.parse::<f64>()) {
        (Some(whole), _) => Ok(whole),
        (_, Ok(real)) if real.fract() == 0.0 && (real != 0.0 || digits(&text).is_empty()) => {
            Ok(real as i128)
        }
        _ => bail!("`{}` is not a whole number", excerpt(&text)),
    }
}

/// A value of `dtype`. A float is rounded once, from its text.
pub(crate) fn number(text: &str, dtype: DType) -> Result<f64> {
    let Some(limits) = dtype.limits() else { return float(&text.trim().replace('_', ""), dtype) };
    let value = integer(text)?;
    if !i64::try_from(value).is_ok_and(|value| limits.contains(value)) {
        let bits = 8 * dtype.size();
        let same_bits =
            (value - i128::from(limits.min)).rem_euclid(1 << bits) + i128::from(limits.min);
        let fits_as_bits = (-(1 << (bits - 1))..1 << bits).contains(&value);
        let meant_as_bits = fits_as_bits && (value < 0 || text.contains(['x', 'X']));
        let remedy = if meant_as_bits {
            format!("; for these bits, write {same_bits}")
        } else {
            String::new()
        };
        bail!("{} is outside {limits}, the range of {dtype}{remedy}", excerpt(text));
    }
    Ok(value as f64)
}

fn float(text: &str, dtype: DType) -> Result<f64> {
    let lower = text.to_ascii_lowercase();
    let mut text = lower.replace(".inf", "inf").replace(".nan", "nan");
    if let (true, Some(whole)) = (text.contains(['x', 'o', 'b']), plain_integer(&text)?) {
        // Written out to the type's width, it is as likely to be a bit pattern as a value.
        if text.len() >= 2 + 2 * dtype.size().min(4) {
            bail!(
                "`{}` could be the bits of a float or its value; write the value in decimal",
                excerpt(&text)
            );
        }
        text = whole.to_string();
    }
    let (Ok(double), Ok(single)) = (text.parse::<f64>(), text.parse::<f32>()) else {
        bail!("`{}` is not a number; write it as 0.25, 1e-3, .inf or .nan", excerpt(&text));
    };
    let value = match dtype {
        DType::F64 => double,
        DType::F32 => single.into(),
        _ => nearest_bf16(double, || digits(&text).cmp(&digits(&format!("{double:.200e}")))),
    };
    if value.is_infinite() && !text.contains("inf") {
        bail!("{} is too large for {dtype}; write .inf if that is meant", excerpt(&text));
    }
    Ok(value)
}

/// The significant digits of a decimal number.
fn digits(text: &str) -> String {
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['+', '-', '.'], "").trim_matches('0').to_owned()
}

/// Rounds to bf16 as IEEE 754 would. `exact` tells how the magnitude that `value` was itself
/// rounded from compares with it, which settles what only looks like a tie.
pub(crate) fn nearest_bf16(value: f64, exact: impl FnOnce() -> Ordering) -> f64 {
    let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
    let step = power_of_two(exponent.clamp(-126, 128) - 7);
    let steps = value / step;
    let rule = match (steps.fract().abs() == 0.5).then(exact) {
        Some(Ordering::Greater) => Rounding::HalfAway,
        Some(Ordering::Less) => Rounding::HalfTowardZero,
        _ => Rounding::HalfEven,
    };
    f64::from((rule.round(steps) * step) as f32).copysign(value)
}

pub(crate) fn flag(text: &str) -> Result<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => bail!("`{}` is neither true nor false", excerpt(text)),
    }
}

/// A value as YAML that both version 1.1 and 1.2 readers take for that number.
pub(crate) fn to_yaml(value: f64, dtype: DType) -> String {
    let text = dtype.format(value);
    match text.split_once('e') {
        _ if !value.is_finite() => text.replace("NaN", ".nan").replace("inf", ".inf"),
        Some((mantissa, exponent)) => {
            let point = if mantissa.contains('.') { "" } else { ".0" };
            format!(
                "{mantissa}{point}e{}{exponent}",
                if exponent.starts_with('-') { "" } else { "+" }
            )
        }
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_read_as_people_type_them() {
        for (text, value) in [
            ("0X7f", 127),
            ("-0x80", -128),
            ("+5", 5),
            ("1_000", 1000),
            ("1e3", 1000),
            ("4.0", 4),
            ("0b11", 3),
            ("007", 7),
        ] {
            assert_eq!(integer(text).unwrap(), value, "{text}");
        }
        for text in ["", "1.5", "--1", "0x", "0x-1", "010", "1e-400", "nan", "inf", "1,5"] {
            assert!(integer(text).is_err(), "{text}");
        }
    }

    #[test]
    fn floats_are_rounded_once() {
        let bits = |text, dtype| (number(text, dtype).unwrap() as f32).to_bits();
        assert_eq!(bits("7.038531e-26", DType::F32), 0x15ae43fd);
        assert_eq!(bits("1.00390625", DType::Bf16), 0x3f80_0000);
        assert_eq!(bits("1.00390625000000000000001", DType::Bf16), 0x3f81_0000);
        assert_eq!(bits("-1.01171874999999999999999", DType::Bf16), 0xbf81_0000);
        assert_eq!(bits("-0", DType::F32), 0x8000_0000);
        assert_eq!(bits("-.INF", DType::Bf16), 0xff80_0000);
        for (text, dtype) in [
            ("1e39", DType::F32),
            ("3.4e38", DType::Bf16),
            ("0x3f800000", DType::F32),
            ("0x3f80", DType::Bf16),
        ] {
            assert!(number(text, dtype).is_err(), "{text}");
        }
    }
}
