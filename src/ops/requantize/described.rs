//! A [`Design`] as a semantics.

use super::super::formula::{BLOCK, Formula, integer};
use super::super::{Binding, Bound, Method, Operands, Outcome, Params, Point, Scenario};
use super::super::{Design, Step, StepSettings};
use super::design::Line;
use super::{hold_scale, scenarios, spread};
use crate::error::bail;
use crate::num::{Int, Rng, RoundingStep, Steps, power_of_two, wrap};
use crate::{DType, Result};

impl Method for Design {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let Binding { name, params, .. } = *binding;
        if binding.dtype != DType::I32 {
            bail!("input `x`: {name} takes i32");
        }
        let (count, _) = params.channels(&binding.shapes[0])?;
        let (channels, output) = (self.settings(params, count, name)?, params.output());
        let unit = |channel: usize| {
            let StepSettings { multiplier, rshift, .. } = channels[channel];
            let gain = |multiplier| self.line(&StepSettings::scaling(multiplier, rshift)).gain;
            Some((gain(multiplier), if self.takes(Step::Multiply) { gain(1) } else { 0.0 }))
        };
        let (mut warnings, mut derived) = (Vec::new(), Params::default());
        if derives(params) {
            derived = derived
                .with_list("multiplier", channels.iter().map(|it| it.multiplier as f64))
                .with_list("rshift", channels.iter().map(|it| it.rshift as f64));
        } else {
            warnings.extend(hold_scale(params, name, "scale", count, unit)?);
        }
        let formula = DesignFormula {
            steps: self.labelled(),
            narrow: self.first_past(64).is_none(),
            lines: channels.iter().map(|with| self.line(with)).collect(),
            channels,
            output,
        };
        let mut bound = Bound::new(binding, &[output], formula)?;
        (bound.stepwise, bound.warnings, bound.derived) = (true, warnings, derived);
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        scenarios::of_design(self, rng)
    }

    fn design(&self) -> Option<Design> {
        Some(self.clone())
    }
}

fn derives(params: &Params) -> bool {
    let given = |name| params.get(name).is_some();
    given("scale") && !given("multiplier") && !given("rshift")
}

impl Design {
    /// Checks `params`, whose lists have `channels` values, for the semantics called `name`.
    pub(crate) fn settings(
        &self,
        params: &Params,
        channels: usize,
        name: &str,
    ) -> Result<Vec<StepSettings>> {
        self.refuse_unused(params, name)?;
        let (output, limits) = (params.output(), params.limits()?);
        params.zero_point("zero_point", output)?;
        params.check("scale", f64::is_finite, "is not finite, so it cannot be a scale")?;
        // As in the chips, a signed multiplier may be given as its 32 bits.
        let signed = |given: f64| match self.multiplier.min {
            ..0 => wrap(given as i64),
            _ => given as i64,
        };
        if self.takes(Step::Multiply) {
            let rule = format_args!("is outside {}, the range of {name}", self.multiplier);
            params.check("multiplier", |it| self.multiplier.contains(signed(it)), rule)?;
            // Shift mode's multiplier is 1 unless it is given.
            let implied = params.word("mode") == Some("shift") && self.multiplier.contains(1);
            if !derives(params) && !implied {
                params.require("multiplier")?;
            }
        }
        if self.takes_rshift() {
            params.check_range("rshift", self.rshift, name)?;
            if !derives(params) {
                params.require("rshift")?;
            }
        }
        let of_channel = |channel| {
            let at = |param| params.at(param, channel).unwrap_or(0.0) as i64;
            let (multiplier, rshift) = match params.at("scale", channel) {
                Some(scale) if derives(params) => {
                    let span = power_of_two(8 * output.size() as i32);
                    self.split_scale(scale, span).ok_or_else(|| {
                        let cause = format!(
                            "no multiplier and shift of {name} come to {:?}; give `multiplier` \
                             and `rshift`",
                            scale as f32
                        );
                        params.error("scale", cause)
                    })?
                }
                _ => (params.at("multiplier", channel).map_or(1, signed), at("rshift")),
            };
            let (bias, addend, zero_point) = (at("bias"), at("addend"), at("zero_point"));
            let relu = params.flag("relu");
            Ok(StepSettings { bias, addend, zero_point, multiplier, rshift, relu, limits })
        };
        (0..channels).map(of_channel).collect()
    }

    /// A parameter that no step reads would be ignored, and a case would pass without it.
    fn refuse_unused(&self, params: &Params, name: &str) -> Result<()> {
        let lacks = |step| format!("cannot be used: {name} has no step `{step}`");
        for (param, step, neutral) in [
            ("bias", Step::Bias, 0.0),
            ("addend", Step::Addend, 0.0),
            ("zero_point", Step::ZeroPoint, 0.0),
            ("multiplier", Step::Multiply, 1.0),
        ] {
            params.check(param, |it| it == neutral || self.takes(step), lacks(step))?;
        }
        if params.flag("relu") && !self.takes(Step::Relu) {
            return Err(params.error("relu", format_args!("it {}", lacks(Step::Relu))));
        }
        let rule = format_args!("cannot be used: no step of {name} shifts by it");
        params.check("rshift", |it| it == 0.0 || self.takes_rshift(), rule)
    }
}

struct DesignFormula {
    steps: Vec<(Step, RoundingStep)>,
    /// 64 bits hold every value.
    narrow: bool,
    channels: Vec<StepSettings>,
    lines: Vec<Line>,
    output: DType,
}

impl DesignFormula {
    /// Takes a block of elements through one step after another.
    fn in_blocks<I: Int>(&self, points: &[Point], outcomes: &mut Vec<Outcome>) {
        for points in points.chunks(BLOCK) {
            let mut values = [I::ZERO; BLOCK];
            let values = &mut values[..points.len()];
            for (value, at) in values.iter_mut().zip(points) {
                *value = (at.operands[0] as i64).into();
            }
            for &(step, label) in &self.steps {
                for (value, at) in values.iter_mut().zip(points) {
                    *value = step.apply(label, *value, &self.channels[at.channel], &mut ());
                }
            }
            outcomes.extend(values.iter().map(|&value| integer(value.into() as i64)));
        }
    }
}

impl Formula<i128> for DesignFormula {
    fn value(&self, at: &Point, steps: &mut (impl Steps<i128> + ?Sized)) -> Outcome {
        let (with, mut value) = (&self.channels[at.channel], i128::from(at.operands[0] as i64));
        // Mistakes with the accumulator are made in this step, so every design takes it.
        if self.steps.iter().all(|it| it.0 != Step::Bias) {
            value = steps.add_bias(value, 0);
        }
        for &(step, label) in &self.steps {
            value = step.apply(label, value, with, steps);
        }
        integer(value as i64)
    }

    fn values(&self, points: &[Point], outcomes: &mut Vec<Outcome>) {
        if self.narrow {
            self.in_blocks::<i64>(points, outcomes);
        } else {
            self.in_blocks::<i128>(points, outcomes);
        }
    }

    fn defined_below(&self) -> f64 {
        f64::INFINITY
    }

    fn typical(&self, channel: usize, normal: Operands) -> Operands {
        let Line { gain, offset } = self.lines[channel];
        let centre = if gain == 0.0 { 0.0 } else { -offset / gain };
        [normal[0] * spread(self.output, gain) + centre, 0.0, 0.0]
    }
}
