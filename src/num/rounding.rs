//! Rounding rules, for integers and floats alike.

use std::cmp::Ordering;

use super::Int;

/// How a value between two integers picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rounding {
    /// To nearest, ties toward +infinity: `floor(x + 0.5)`.
    HalfUp,
    HalfDown,
    HalfAway,
    HalfTowardZero,
    HalfEven,
    HalfOdd,
    Floor,
    TowardZero,
    AwayFromZero,
}

impl Rounding {
    pub const ALL: [Self; 9] = [
        Self::HalfUp,
        Self::HalfDown,
        Self::HalfAway,
        Self::HalfTowardZero,
        Self::HalfEven,
        Self::HalfOdd,
        Self::Floor,
        Self::TowardZero,
        Self::AwayFromZero,
    ];

    /// The rule itself: whether an inexact value goes to the integer above its `floor`.
    #[inline(always)]
    fn goes_up<I: Int>(self, floor: I, fraction_against_half: Ordering) -> bool {
        let (negative, odd) = (floor < I::ZERO, floor.into() & 1 == 1);
        let nearest = |on_a_tie: bool| match fraction_against_half {
            Ordering::Equal => on_a_tie,
            other => other == Ordering::Greater,
        };
        match self {
            Self::HalfUp => nearest(true),
            Self::HalfDown => nearest(false),
            Self::HalfAway => nearest(!negative),
            Self::HalfTowardZero => nearest(negative),
            Self::HalfEven => nearest(odd),
            Self::HalfOdd => nearest(!odd),
            Self::Floor => false,
            Self::TowardZero => negative,
            Self::AwayFromZero => !negative,
        }
    }

    /// `value / 2^bits`, rounded. `bits` is less than the width of `I`.
    #[inline(always)]
    pub fn shift_right<I: Int>(self, value: I, bits: u32) -> I {
        let floor = value >> bits;
        let (fraction, half) = (value - (floor << bits), I::ONE << bits.saturating_sub(1));
        let up = (fraction != I::ZERO) & self.goes_up(floor, fraction.cmp(&half));
        floor + i64::from(up).into()
    }

    /// `value` rounded to an integer. NaN and the infinities pass through.
    #[inline(always)]
    pub fn round(self, value: f64) -> f64 {
        const NO_FRACTION_FROM: f64 = (1u64 << 52) as f64;
        let truncated = value as i64;
        if value.is_nan() || value.abs() >= NO_FRACTION_FROM || truncated as f64 == value {
            return value;
        }
        let floor = truncated - i64::from(value < 0.0);
        let against_half = value.total_cmp(&(floor as f64 + 0.5));
        (floor + i64::from(self.goes_up(floor, against_half))) as f64
    }

    /// The name in vector files and in the catalogue of mistakes.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn describe(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::HalfUp => ("half-up", "ties up"),
            Self::HalfDown => ("half-down", "ties down"),
            Self::HalfAway => ("half-away", "ties away from zero"),
            Self::HalfTowardZero => ("half-toward-zero", "ties toward zero"),
            Self::HalfEven => ("half-even", "ties to even"),
            Self::HalfOdd => ("half-odd", "ties to odd"),
            Self::Floor => ("floor", "rounded down"),
            Self::TowardZero => ("toward-zero", "truncated toward zero"),
            Self::AwayFromZero => ("away-from-zero", "every fraction away from zero"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Rounding::*;

    #[test]
    fn each_rule_rounds_quarters_as_its_name_says() {
        let quarters = [-10i64, -7, -6, -5, -2, 0, 2, 4, 5, 6, 7, 10];
        for (rule, expected) in [
            (HalfUp, [-2, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3]),
            (HalfDown, [-3, -2, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2]),
            (HalfAway, [-3, -2, -2, -1, -1, 0, 1, 1, 1, 2, 2, 3]),
            (HalfTowardZero, [-2, -2, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2]),
            (HalfEven, [-2, -2, -2, -1, 0, 0, 0, 1, 1, 2, 2, 2]),
            (HalfOdd, [-3, -2, -1, -1, -1, 0, 1, 1, 1, 1, 2, 3]),
            (Floor, [-3, -2, -2, -2, -1, 0, 0, 1, 1, 1, 1, 2]),
            (TowardZero, [-2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 1, 2]),
            (AwayFromZero, [-3, -2, -2, -2, -1, 0, 1, 1, 2, 2, 2, 3]),
        ] {
            assert_eq!(quarters.map(|q| rule.shift_right(q, 2)), expected, "{rule:?}");
            let wide = |q| rule.shift_right(i128::from(q) << 120, 122) as i64;
            assert_eq!(quarters.map(wide), expected, "{rule:?}");
            assert_eq!(quarters.map(|q| rule.round(q as f64 / 4.0) as i64), expected, "{rule:?}");
        }
    }
}
