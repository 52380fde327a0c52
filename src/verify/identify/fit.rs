//! The semantics file that gives the results of a device.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::search::{Observation, Search};
use super::{FittedSteps, Recording};
use crate::num::{Limits, Rounding};
use crate::ops::{Bound, Design, Params, Step, StepSettings};
use crate::{Control, DType, Result};

/// The search holds 12 bytes for each.
const MAX_ELEMENTS: usize = 1 << 25;
/// Nearly any steps give fewer different results than this.
const MIN_RESULTS: usize = 3;
const UNSIGNED: Limits = Limits::of(32, false);

/// The results of the cases that one semantics file could give.
#[derive(Default)]
pub(super) struct Observations {
    cases: Vec<Observed>,
    all: Vec<Observation>,
    channels: usize,
    /// The design of the first case's semantics file.
    meant: Option<Design>,
}

struct Observed {
    name: String,
    params: Params,
    /// The same with a multiplier and shift, where those come from a scale.
    resolved: Params,
    channels: usize,
}

/// Steps that take every parameter, each in its usual place.
pub(super) fn widest(multiplier: Limits) -> Design {
    use Step::*;
    let shift = Shift { bits: 0, plus_rshift: true, rounding: Rounding::HalfUp };
    let steps = vec![Bias, LeftShift, Multiply, Addend, shift, Relu, ZeroPoint, Saturate];
    Design { multiplier, rshift: Limits { min: -32, max: 95 }, steps, exact: true }
}

impl Observations {
    /// Adds a case, unless no semantics file takes its type or parameters.
    pub fn add(&mut self, evidence: &Evidence, bound: &Bound) {
        let Recording { name, own, params, .. } = evidence.recording;
        let inputs = &evidence.recording.operands();
        let [(0, record)] = &evidence.expected[..] else { return };
        let resolved = (*params).clone().overridden_by(&bound.derived).without("scale");
        if matches!(bound.dtype, DType::F32 | DType::U32)
            || self.all.len() + record.len() > MAX_ELEMENTS
            || widest(Limits::I32).settings(&resolved, bound.channels, name).is_err()
        {
            return;
        }
        self.all.extend(record.values().enumerate().map(|(index, y)| {
            let at = bound.point(inputs, index);
            let settings = (self.channels + at.channel) as u32;
            Observation { x: at.operands[0] as i32, y: y as i32, settings }
        }));
        let (params, channels) = ((*params).clone(), bound.channels);
        self.cases.push(Observed { name: (*name).into(), params, resolved, channels });
        self.channels += channels;
        if self.meant.is_none() {
            self.meant = own.filter(|own| own.file().is_some()).and_then(|own| own.design());
        }
    }

    pub fn fit(&self, control: Control) -> Option<FittedSteps> {
        let mut results = BTreeSet::new();
        self.all.iter().find(|it| results.insert(it.y) && results.len() == MIN_RESULTS)?;
        let multipliers = self.cases.iter().flat_map(|case| case.resolved.numbers("multiplier"));
        let has_top_bit = multipliers.clone().any(|&it| it > i32::MAX.into());
        let mut ranges = [Some(Limits::I32), has_top_bit.then_some(UNSIGNED)].into_iter().flatten();
        ranges.find_map(|multiplier| self.fit_within(multiplier, control))
    }

    fn settings(&self, design: &Design, of: fn(&Observed) -> &Params) -> Result<Vec<StepSettings>> {
        let each = self.cases.iter().map(|it| design.settings(of(it), it.channels, &it.name));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The words that the cases use, and ranges that hold their parameters.
    fn frame(&self, mut design: Design, settings: &[StepSettings]) -> Design {
        let any = |holds: fn(&StepSettings) -> bool| settings.iter().any(holds);
        design.steps.retain(|step| match step {
            Step::Bias => any(|it| it.bias != 0),
            Step::Addend => any(|it| it.addend != 0),
            Step::ZeroPoint => any(|it| it.zero_point != 0),
            Step::Multiply => any(|it| it.multiplier != 1),
            Step::Relu => any(|it| it.relu),
            Step::LeftShift => any(|it| it.rshift < 0),
            Step::Shift { .. } => any(|it| it.rshift != 0),
            _ => true,
        });
        let holding = |limits: Limits, of: fn(&StepSettings) -> i64| {
            let widen =
                |it: Limits, value: i64| Limits { min: it.min.min(value), max: it.max.max(value) };
            settings.iter().map(of).fold(limits, widen)
        };
        let usual = [Limits { min: 0, max: Limits::I32.max }, Limits { min: 0, max: 31 }];
        let [multiplier, rshift] =
            self.meant.as_ref().map_or(usual, |it| [it.multiplier, it.rshift]);
        if settings.iter().all(|it| multiplier.contains(it.multiplier)) {
            design.multiplier = multiplier;
        }
        Design { rshift: holding(rshift, |it| it.rshift), ..design }
    }

    fn fit_within(&self, multiplier: Limits, control: Control) -> Option<FittedSteps> {
        let design = widest(multiplier);
        let settings = &self.settings(&design, |case| &case.resolved).ok()?;
        let frame = &self.frame(design, settings);
        let meant = self.meant.as_ref().map_or(&[][..], |design| &design.steps);
        let search = Search { all: &self.all, settings, frame, meant, control };
        let design = Design { steps: search.run()?, ..*frame };
        // The file must read the cases as the search did, also where it derives from a scale.
        self.settings(&design, |case| &case.params).ok().filter(|read| read == settings)?;

        let undecided = search.undecided(&design.steps).into_iter().map(|(step, others)| {
            let word = |step: &Step| match *step {
                Step::Shift { rounding, .. } => rounding.name().into(),
                Step::Wrap(bits) | Step::Clamp(bits) => bits.to_string(),
                word => word.to_string(),
            };
            let mut words: Vec<_> = others.iter().map(word).collect();
            if words.len() > Rounding::ALL.len() {
                words.splice(1..words.len() - 1, ["...".into()]);
            }
            format!("{step} also fits with {}", words.join(", "))
        });
        let steps = design.steps.iter().map(Step::to_string).collect();
        let (cases, elements) =
            (self.cases.iter().map(|it| it.name.clone()).collect(), self.all.len());
        let mut fit = FittedSteps {
            steps,
            undecided: undecided.collect(),
            cases,
            elements,
            file: String::new(),
        };
        fit.file = fit.comment() + &design.text();
        Some(fit)
    }
}

impl FittedSteps {
    fn comment(&self) -> String {
        let elements = self.elements;
        let mut text = format!(
            "# Found by `qdmsim identify`: these steps give {elements} recorded results. A step that\n\
             # none of them shows is missing, and the design may take other ranges than these.\n"
        );
        text.extend(self.undecided.iter().map(|it| format!("# Not decided: {it}.\n")));
        text
    }
}
