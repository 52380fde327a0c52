//! The one comparison of two tensors that every report uses.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::tensor::coordinates;
use crate::{DType, Tensor};

/// The histogram's last bars hold this many steps and more.
pub(crate) const HISTOGRAM_END: i64 = 8;
/// The distance between NaN and a number, which no tolerance allows.
const NAN_STEPS: i64 = 1 << 53;

/// How `actual` differs from `expected`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Comparison {
    pub elements: usize,
    pub differing: usize,
    pub max_steps: u64,
    /// How many elements are off by each signed number of steps, up to [`HISTOGRAM_END`].
    pub histogram: BTreeMap<i64, usize>,
    /// The first element that is off by more than the tolerance.
    pub first: Option<Difference>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Difference {
    /// Flat, in row-major order.
    pub index: usize,
    pub position: Vec<usize>,
    pub expected: String,
    pub actual: String,
}

/// `actual - expected` in steps: units for integers, representable values for floats. The two
/// zeros are one step apart, and any NaN matches any NaN.
#[inline]
pub(crate) fn steps_between(dtype: DType, expected: f64, actual: f64) -> i64 {
    let rank = |value: f64| {
        let magnitude = match dtype {
            DType::F64 => value.abs().to_bits() as i64,
            DType::F32 => (value.abs() as f32).to_bits().into(),
            _ => ((value.abs() as f32).to_bits() >> 16).into(),
        };
        if value.is_sign_negative() { !magnitude } else { magnitude }
    };
    match (dtype.is_float(), expected.is_nan(), actual.is_nan()) {
        (false, ..) => (actual - expected) as i64,
        (_, true, true) => 0,
        (_, false, false) => rank(actual).saturating_sub(rank(expected)),
        _ => NAN_STEPS,
    }
}

impl Comparison {
    /// Compares two tensors of one type and size, giving positions in the shape of `actual`.
    pub fn new(expected: &Tensor, actual: &Tensor, tolerance: u64) -> Self {
        let (mut comparison, dtype) =
            (Self { elements: actual.len(), ..Self::default() }, actual.dtype());
        for_each_difference(expected, actual, |index, steps| {
            comparison.differing += 1;
            comparison.max_steps = comparison.max_steps.max(steps.unsigned_abs());
            *comparison.histogram.entry(steps.clamp(-HISTOGRAM_END, HISTOGRAM_END)).or_default() +=
                1;
            if steps.unsigned_abs() > tolerance && comparison.first.is_none() {
                let [expected, actual_value] =
                    [expected, actual].map(|tensor| dtype.format(tensor.value(index)));
                let position = coordinates(actual.shape(), index);
                comparison.first =
                    Some(Difference { index, position, expected, actual: actual_value });
            }
        });
        comparison
    }

    /// Whether every element is within the tolerance.
    pub fn agrees(&self) -> bool {
        self.first.is_none()
    }

    /// Such as `-1: 3, +1: 2, +8 or more: 1`.
    pub fn histogram_text(&self) -> String {
        let bar = |(steps, count): (&i64, _)| {
            format!(
                "{steps:+}{}: {count}",
                if steps.abs() == HISTOGRAM_END { " or more" } else { "" }
            )
        };
        self.histogram.iter().map(bar).collect::<Vec<_>>().join(", ")
    }
}

/// Calls `visit(index, steps)` for each differing element of two tensors of one type and size.
pub(crate) fn for_each_difference(
    expected: &Tensor,
    actual: &Tensor,
    mut visit: impl FnMut(usize, i64),
) {
    const BLOCK: usize = 256;
    let dtype = actual.dtype();
    assert!(expected.dtype() == dtype && expected.len() == actual.len());
    let blocks = expected
        .bytes()
        .chunks(BLOCK * dtype.size())
        .zip(actual.bytes().chunks(BLOCK * dtype.size()));
    let (mut ours, mut theirs) = ([0.0; BLOCK], [0.0; BLOCK]);
    for (block, (bytes, _)) in blocks.enumerate().filter(|(_, (a, b))| a != b) {
        let count = bytes.len() / dtype.size();
        expected.load_values(block * BLOCK, &mut ours[..count]);
        actual.load_values(block * BLOCK, &mut theirs[..count]);
        for at in 0..count {
            match steps_between(dtype, ours[at], theirs[at]) {
                0 => {}
                steps => visit(block * BLOCK + at, steps),
            }
        }
    }
}

/// Such as `3 of 64 elements differ (4.7%), by at most 1 step`.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elements, differing, max_steps, .. } = *self;
        if differing == 0 {
            return write!(f, "all {elements} elements are equal");
        }
        let share = percent(differing as u64, elements as u64);
        write!(f, "{differing} of {elements} elements differ ({share}), ")?;
        match max_steps as i64 {
            NAN_STEPS => write!(f, "NaN against a number among them"),
            _ => write!(f, "by at most {}", count(max_steps, "step")),
        }
    }
}

/// A share with two significant digits, however small.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    let decimals = if part == 0 { 0 } else { (1.0 - share.log10().floor()).max(0.0) as usize };
    format!("{share:.decimals$}%")
}

/// Such as `1 case` or `2 cases`.
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_compare_by_bits_except_for_nan() {
        let expected = Tensor::new(&[2, 2], &[f32::NAN, 1.0, 0.0, 2.0]).unwrap();
        let actual = Tensor::new(&[2, 2], &[-f32::NAN, 1.0f32.next_up(), -0.0, f32::NAN]).unwrap();
        let comparison = Comparison::new(&expected, &actual, 1);
        assert_eq!(comparison.histogram, [(-1, 1), (1, 1), (HISTOGRAM_END, 1)].into());
        assert_eq!(comparison.first.unwrap().position, [1, 1]);
        assert!(!Comparison::new(&expected, &actual, u32::MAX.into()).agrees());
    }
}
