//! A requantization as a list of steps on integers without bounds.

use std::fmt;

use crate::num::{Int, Limits, Rounding, RoundingStep, Steps, power_of_two};

/// One thing that is done to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Bias,
    Addend,
    ZeroPoint,
    Multiply,
    Relu,
    LeftShift,
    /// Drops `bits` bits, and as many more as a positive `rshift` says if `plus_rshift`.
    Shift {
        bits: u32,
        plus_rshift: bool,
        rounding: Rounding,
    },
    Wrap(u32),
    Clamp(u32),
    Saturate,
}

/// What the steps take for one channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StepSettings {
    pub bias: i64,
    pub addend: i64,
    pub zero_point: i64,
    pub multiplier: i64,
    pub rshift: i64,
    pub relu: bool,
    pub limits: Limits,
}

/// A requantization, and the parameters that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Design {
    /// As the numbers that it multiplies by.
    pub multiplier: Limits,
    pub rshift: Limits,
    /// In order. [`Step::Saturate`] is the last.
    pub steps: Vec<Step>,
    /// False where the steps only come nearest to a semantics that computes in floats.
    pub exact: bool,
}

impl Step {
    /// The steps that are one word in a file.
    pub const WORDS: [(&str, Self); 7] = [
        ("bias", Self::Bias),
        ("addend", Self::Addend),
        ("zero_point", Self::ZeroPoint),
        ("multiply", Self::Multiply),
        ("relu", Self::Relu),
        ("left_shift", Self::LeftShift),
        ("saturate", Self::Saturate),
    ];

    /// The bits that it drops and its rule, if it is a rounding shift.
    #[inline(always)]
    fn rounding(self, rshift: i64) -> Option<(u32, Rounding)> {
        let Self::Shift { bits, plus_rshift, rounding } = self else { return None };
        Some((bits + if plus_rshift { rshift.max(0) as u32 } else { 0 }, rounding))
    }

    /// The step itself. `I` must hold its result, and `label` names it if it rounds.
    #[inline(always)]
    pub fn apply<I: Int>(
        self,
        label: RoundingStep,
        value: I,
        with: &StepSettings,
        steps: &mut (impl Steps<I> + ?Sized),
    ) -> I {
        match self {
            Self::Bias => steps.add_bias(value, with.bias.into()),
            Self::Addend => steps.add_addend(value, with.addend.into()),
            Self::ZeroPoint => steps.add_zero_point(value, with.zero_point.into()),
            Self::Multiply => steps.multiply(value, with.multiplier.into()),
            Self::Relu if with.relu => steps.relu(value),
            Self::LeftShift if with.rshift < 0 => steps.shift_left(value, -with.rshift as u32),
            Self::Relu | Self::LeftShift => value,
            Self::Shift { .. } => match self.rounding(with.rshift) {
                Some((bits, rule)) => steps.shift_right(label, value, bits, rule),
                None => value,
            },
            Self::Wrap(bits) => steps.wrap_to(value, bits),
            Self::Clamp(bits) => steps.clamp_to(value, bits),
            Self::Saturate => steps.saturate(value, with.limits),
        }
    }
}

/// As a file has it.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shift { bits, plus_rshift, rounding } => {
                let amount = match (bits, plus_rshift) {
                    (0, true) => "rshift".into(),
                    (_, true) => format!("{bits}+rshift"),
                    (_, false) => bits.to_string(),
                };
                write!(f, "{{shift: {amount}, round: {}}}", rounding.name())
            }
            Self::Wrap(bits) => write!(f, "{{wrap: {bits}}}"),
            Self::Clamp(bits) => write!(f, "{{clamp: {bits}}}"),
            word => f.write_str(Self::WORDS.iter().find(|it| it.1 == word).map_or("", |it| it.0)),
        }
    }
}

/// A value as `gain * x + offset`, leaving out roundings, limits and the zero point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub gain: f64,
    pub offset: f64,
}

impl Design {
    pub fn takes(&self, step: Step) -> bool {
        self.steps.contains(&step)
    }

    pub fn takes_rshift(&self) -> bool {
        let reads = |step: &Step| matches!(step, Step::Shift { plus_rshift: true, .. });
        self.takes(Step::LeftShift) || self.steps.iter().any(reads)
    }

    /// The bits that each rounding drops, and its rule.
    pub fn roundings(&self, rshift: i64) -> impl Iterator<Item = (u32, Rounding)> {
        self.steps.iter().filter_map(move |step| step.rounding(rshift))
    }

    /// Each step with the name that it has in a trace if it rounds. A Q31 multiply that another
    /// shift follows is named as in the chips, so that their traces can be held against it.
    pub fn labelled(&self) -> Vec<(Step, RoundingStep)> {
        let (mut high_half, mut earlier) = (self.roundings(0).count() > 1, 0);
        let label = |&step: &Step| {
            let Step::Shift { bits, plus_rshift, .. } = step else {
                return (step, RoundingStep::Shift(earlier));
            };
            if std::mem::take(&mut high_half) && (bits, plus_rshift) == (31, false) {
                return (step, RoundingStep::HighHalf);
            }
            earlier += 1;
            (step, RoundingStep::Shift(earlier - 1))
        };
        self.steps.iter().map(label).collect()
    }

    /// The position of the first step whose value, or shift, could pass a signed integer of `bits`
    /// bits with any 32-bit input and any parameters.
    pub fn first_past(&self, bits: u32) -> Option<usize> {
        let word = [Limits::I32.min, Limits::I32.max].map(i128::from);
        let factors = [self.multiplier.min, self.multiplier.max].map(i128::from);
        let after = |step: Step, [low, high]: [i128; 2]| {
            let times = |[a, b]: [i128; 2]| {
                let ends = [low.checked_mul(a)?, low.checked_mul(b)?];
                let ends = [ends[0], ends[1], high.checked_mul(a)?, high.checked_mul(b)?];
                Some([ends.into_iter().min()?, ends.into_iter().max()?])
            };
            match step {
                Step::Bias | Step::Addend | Step::ZeroPoint => {
                    Some([low.checked_add(word[0])?, high.checked_add(word[1])?])
                }
                Step::Multiply => times(factors),
                Step::LeftShift => times([1, 2i128.checked_pow(-self.rshift.min.min(0) as u32)?]),
                Step::Shift { .. } => {
                    let (least, _) = step.rounding(self.rshift.min)?;
                    step.rounding(self.rshift.max).filter(|&(most, _)| most < bits)?;
                    let up = Rounding::AwayFromZero.shift_right(high.max(0), least);
                    Some([low.min(0) >> least, up])
                }
                Step::Wrap(width) | Step::Clamp(width) => {
                    let max = i128::MAX >> (128 - width);
                    let fits = !max <= low && high <= max;
                    Some(if fits { [low, high] } else { [!max, max] })
                }
                Step::Relu | Step::Saturate => Some([low, high.max(0)]),
            }
        };
        let mut range = Some(word);
        self.steps.iter().position(|&step| {
            range = range.and_then(|range| after(step, range));
            range.is_none_or(|ends| ends.iter().any(|&end| end.wrap_to(bits) != end))
        })
    }

    /// The value after each step.
    fn lines(&self, with: &StepSettings) -> impl Iterator<Item = (Step, Line)> {
        self.steps.iter().scan(Line { gain: 1.0, offset: 0.0 }, |line, &step| {
            let (factor, term) = match (step, step.rounding(with.rshift)) {
                (_, Some((bits, _))) => (power_of_two(-(bits as i32)), 0),
                (Step::Multiply, _) => (with.multiplier as f64, 0),
                (Step::LeftShift, _) => (power_of_two(-with.rshift.min(0) as i32), 0),
                (Step::Bias, _) => (1.0, with.bias),
                (Step::Addend, _) => (1.0, with.addend),
                _ => (1.0, 0),
            };
            *line = Line { gain: line.gain * factor, offset: line.offset * factor + term as f64 };
            Some((step, *line))
        })
    }

    /// What the steps come to, but for rounding.
    pub fn line(&self, with: &StepSettings) -> Line {
        self.lines(with).last().map_or(Line { gain: 1.0, offset: 0.0 }, |(_, line)| line)
    }

    /// The multiplier and shift that come nearest to `scale`: the largest shift whose multiplier
    /// is in range, and with which no product that gives one of `span` results overflows.
    pub fn split_scale(&self, scale: f64, span: f64) -> Option<(i64, i64)> {
        if self.steps.iter().filter(|&&step| step == Step::Multiply).count() > 1 {
            return None;
        }
        let reach = (span / scale.abs()).min(power_of_two(31));
        (self.rshift.min..=self.rshift.max).rev().find_map(|rshift| {
            let exact = scale / self.line(&StepSettings::scaling(1, rshift)).gain;
            let multiplier = Rounding::HalfAway.round(exact) as i64;
            let with = StepSettings::scaling(multiplier, rshift);
            let overflows = |(step, line): (Step, Line)| match step {
                Step::Wrap(bits) | Step::Clamp(bits) if line.gain.abs() > scale.abs() => {
                    line.gain.abs() * reach > power_of_two(bits as i32 - 1)
                }
                _ => false,
            };
            let fits = self.multiplier.contains(multiplier)
                && (multiplier != 0 || scale == 0.0)
                && (self.takes(Step::Multiply) || exact == 1.0)
                && !self.lines(&with).skip_while(|it| it.0 != Step::Multiply).any(overflows);
            fits.then_some((multiplier, rshift))
        })
    }
}

impl StepSettings {
    /// A multiplier and a shift, with nothing added, for an `i8` result.
    pub fn scaling(multiplier: i64, rshift: i64) -> Self {
        let limits = Limits::I8;
        Self { bias: 0, addend: 0, zero_point: 0, multiplier, rshift, relu: false, limits }
    }
}

/// The steps, on one line.
impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", "))
    }
}
