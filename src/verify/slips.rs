//! Mistakes that carry a number, which `identify` reads from a recorded result. They are not in
//! the catalogue that `gen` works from.

use crate::num::{Int, Limits, Rounding, RoundingStep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    /// Other ends than those of the parameters.
    Clamp {
        min: Option<i64>,
        max: Option<i64>,
    },
    /// `qmin` and `qmax` are not applied.
    NoLimits,
    Offset(i64, OffsetPlace),
    /// Zeros enter at the top of a shift. With a `rule`, its constant is added before the shift;
    /// without, the right one rounds after it.
    Logical {
        rule: Option<Rounding>,
    },
    /// One step drops this many bits too many.
    Shift(RoundingStep, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OffsetPlace {
    BeforeSaturation,
    BeforeRelu,
    AfterSaturation,
}

impl Slip {
    /// Its name and what it is.
    pub fn words(self) -> (String, String) {
        match self {
            Self::Clamp { min, max } => {
                let ends = [("below", min), ("above", max)].into_iter();
                let ends = ends.filter_map(|(side, end)| Some(format!("from {side} at {}", end?)));
                let ends = ends.collect::<Vec<_>>().join(" and ");
                ("clamp".into(), format!("the result is clamped {ends}"))
            }
            Self::NoLimits => ("no-limits".into(), "`qmin` and `qmax` are not applied".into()),
            Self::Offset(by, place) => {
                let place =
                    ["before saturation", "before ReLU", "after saturation"][place as usize];
                ("offset".into(), format!("a constant offset of {by:+} is added {place}"))
            }
            Self::Logical { .. } => (
                "logical-shift".into(),
                "the shift is logical, so negative values become large positive ones".into(),
            ),
            Self::Shift(step, by) => {
                let (name, how) = if by < 0 { ("less", "few") } else { ("more", "many") };
                let name = format!("{}/one-{name}", step.to_string().replace(' ', "-"));
                (name, format!("step `{step}` drops one bit too {how}"))
            }
        }
    }

    /// What a rounding shift gives.
    pub fn shift_right<I: Int>(
        self,
        step: RoundingStep,
        value: I,
        bits: u32,
        right: Rounding,
    ) -> I {
        match self {
            Self::Shift(wrong, by) if wrong == step => {
                right.shift_right(value, bits.saturating_add_signed(by).min(I::BITS - 1))
            }
            Self::Logical { rule } if step != RoundingStep::HighHalf && (1..64).contains(&bits) => {
                let shifted = rule.unwrap_or(right).shift_right(value, bits);
                let negative = if rule.is_some() { shifted } else { value } < I::ZERO;
                let width = if bits < 32 && value.wrap_to(32) == value { 32 } else { 64 };
                shifted.plus(I::truncate(i128::from(negative) << (width - bits)))
            }
            _ => right.shift_right(value, bits),
        }
    }

    /// What it adds at `place`.
    pub fn offset(self, place: OffsetPlace) -> i64 {
        match self {
            Self::Offset(by, at) if at == place => by,
            _ => 0,
        }
    }

    /// The last step. `range` is that of the output's type.
    pub fn saturate(self, value: i128, limits: Limits, range: Limits) -> i64 {
        let Limits { min, max } = match self {
            Self::Clamp { min, max } => {
                let end =
                    |end: Option<i64>, own| end.map_or(own, |it| it.clamp(range.min, range.max));
                Limits { min: end(min, limits.min), max: end(max, limits.max) }
            }
            Self::NoLimits => range,
            _ => limits,
        };
        let value = value.saturating_add(self.offset(OffsetPlace::BeforeSaturation).into());
        let limited = value.max(min.into()).min(max.into()) as i64;
        match self.offset(OffsetPlace::AfterSaturation) {
            0 => limited,
            by => (limited + by - range.min).rem_euclid(range.max - range.min + 1) + range.min,
        }
    }
}
