//! A record of one value's way through a reference.

use std::fmt;

use serde::Serialize;

use super::{Int, Number, StepKind, Steps};

/// One step that a reference took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraceStep {
    #[serde(skip)]
    pub(crate) kind: StepKind,
    /// Such as `multiply`.
    #[serde(rename = "step")]
    pub name: String,
    /// What was computed, with the values.
    pub formula: String,
    /// Text, because JSON readers round 64-bit integers and have no NaN.
    pub result: String,
}

/// The steps that a reference took, in order. It displays one step a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Trace(pub Vec<TraceStep>);

impl<I: Int> Steps<I> for Trace {
    fn record(
        &mut self,
        kind: StepKind,
        name: &dyn fmt::Display,
        formula: fmt::Arguments,
        result: Number,
    ) {
        self.0.push(TraceStep {
            kind,
            name: name.to_string(),
            formula: formula.to_string(),
            result: result.to_string(),
        });
    }
}

impl Trace {
    /// The first step of each trace past the last result that both reach. The two are the same
    /// step if the semantics share it, and different steps if they go different ways.
    pub fn parting<'a>(&'a self, other: &'a Self) -> Option<(&'a TraceStep, &'a TraceStep)> {
        let (mut ours, mut theirs) = (0, 0);
        for (index, step) in self.0.iter().enumerate() {
            let Some(ahead) = other.0[theirs..].iter().position(|s| s.name == step.name) else {
                continue;
            };
            if other.0[theirs + ahead].result != step.result {
                break;
            }
            (ours, theirs) = (index + 1, theirs + ahead + 1);
        }
        Some((self.next_change(ours)?, other.next_change(theirs)?))
    }

    fn next_change(&self, from: usize) -> Option<&TraceStep> {
        let number = |step: &TraceStep| step.result.parse::<f64>().ok();
        let before = self.0[..from].last().and_then(number);
        let rest = &self.0[from..];
        rest.iter().find(|step| number(step) != before).or(rest.last())
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|step| step.name.len()).max().unwrap_or(0);
        for TraceStep { name, formula, result, .. } in &self.0 {
            writeln!(f, "{name:width$}  {formula} -> {result}")?;
        }
        Ok(())
    }
}
