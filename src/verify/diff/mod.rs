//! `diff`: two semantics over every input.

mod brute;
mod plan;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::calls::GeneratedCase;
use super::variant::{Probe, Variant};
use crate::ops::{Argument, Bound, Call, Point, RowPart, Witness};
use crate::vectors::writer::NewFile;
use crate::{Control, DType, Isa, Judged, Result, Verdict, Warning};
use plan::DiffPlan;
use tally::{Agreement, Sample, Tally};

/// Only wide results, or values that wrap again and again, give this many runs.
const TRIAL_RUNS: u64 = 1 << 16;
/// Finding the end of a run takes about as long as visiting this many inputs.
const INPUTS_PER_RUN: u64 = 32;

/// How [`diff`] covers the inputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiffOptions {
    /// Only these values of the first input, both ends included.
    pub range: Option<[Argument; 2]>,
    /// Visit every input, and hold the SIMD kernels against both references.
    pub brute_force: bool,
    /// The instruction sets of those kernels, if not all of this CPU's.
    pub isas: Option<Vec<Isa>>,
    /// How many of the smallest differing inputs to keep: 3 by default, and at most 1,000.
    pub examples: usize,
}

impl Default for DiffOptions {
    fn default() -> Self {
        Self { range: None, brute_force: false, isas: None, examples: 3 }
    }
}

/// What [`diff`] found. It agrees if no input differs, is undefined or shows a kernel wrong.
#[derive(Serialize)]
#[non_exhaustive]
pub struct DiffReport {
    /// The op's name.
    pub op: &'static str,
    /// The names of the two.
    pub semantics: [String; 2],
    /// The type of the inputs.
    pub dtype: DType,
    /// `threshold search`, `brute force` or both.
    pub method: &'static str,
    /// The inputs that were covered, over all channels.
    pub inputs: u64,
    /// Those on which the results differ.
    pub differing: u64,
    /// Those for which either has no result.
    pub undefined: u64,
    /// The largest difference.
    pub max_steps: u64,
    /// The same counts for each channel.
    pub channels: Vec<ChannelDiff>,
    /// The differing inputs of least magnitude.
    pub examples: Vec<DiffExample>,
    /// The least input with the largest difference.
    pub largest: Option<DiffExample>,
    /// The least undefined input for each cause.
    pub undefined_examples: Vec<DiffExample>,
    /// The levels whose kernels were held against the references.
    pub isas: Vec<Isa>,
    /// Each kernel that departs from its own reference, in words.
    pub kernel_faults: Vec<String>,
    pub(crate) warnings: Vec<Warning>,
    /// The files to which the examples were written.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    #[serde(skip)]
    pub(crate) file: NewFile,
    /// Kernels were to be held against the references.
    #[serde(skip)]
    pub(crate) brute_force: bool,
}

/// What [`diff`] found in one channel.
#[derive(Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChannelDiff {
    /// Counted from 0.
    pub channel: usize,
    /// The inputs on which the results differ.
    pub differing: u64,
    /// Those for which either has no result.
    pub undefined: u64,
    /// The largest difference.
    pub max_steps: u64,
}

/// One input, with its way through both semantics.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct DiffExample {
    /// Counted from 0.
    pub channel: usize,
    /// One for each semantics.
    pub steps: [Witness; 2],
    #[serde(skip)]
    at: Point,
}

fn places([a, b]: &[Bound; 2]) -> &'static [RowPart] {
    a.places_with(b)
}

/// Compares two calls of one op over every input, in each channel. The first decides the inputs'
/// type, and which of them are fixed.
pub fn diff(a: &Call, b: &Call, options: &DiffOptions, control: Control) -> Result<DiffReport> {
    compare(&DiffPlan::new([a.clone(), b.clone()], options)?, control)
}

fn compare(plan: &DiffPlan, control: Control) -> Result<DiffReport> {
    let DiffPlan { channels, each, .. } = *plan;
    let by_thresholds =
        plan.brute_force.is_none() && plan.bind_both(0, 1)?.iter().all(|bound| bound.stepwise);
    let done = AtomicUsize::new(0);
    let advance = |inputs: u64| {
        let before = done.fetch_add(inputs as usize, Ordering::Relaxed);
        control.advance(before + inputs as usize, channels * each as usize)
    };
    let visited = AtomicBool::new(false);
    let one = |channel| {
        let searched = by_thresholds.then(|| thresholds(plan, channel, &advance)).transpose()?;
        searched.flatten().map(Ok).unwrap_or_else(|| {
            visited.store(true, Ordering::Relaxed);
            brute::visit_all(plan, channel, &advance)
        })
    };
    let tallies = (0..channels).into_par_iter().map(one).collect::<Result<Vec<_>>>()?;
    let summary = |(tally, channel): (&Tally, _)| ChannelDiff {
        channel,
        differing: tally.differing,
        undefined: tally.undefined,
        max_steps: tally.max_steps,
    };
    let by_channel = tallies.iter().zip(0..).map(summary).collect();
    let total = tallies.into_iter().fold(Tally::new(plan.examples), Tally::merge);
    let explain = |examples: Vec<Sample>| {
        examples.into_iter().map(|e| plan.explain(e)).collect::<Result<Vec<_>>>()
    };
    let semantics = [0, 1].map(|side| plan.name(side).to_owned());
    let description = format!(
        "Inputs on which {} and {} differ, from `qdmsim diff`. The expected values are qdmsim's own.",
        semantics[0], semantics[1]
    );
    let mut report = DiffReport {
        op: plan.op.name,
        semantics,
        dtype: plan.dtype,
        method: match (by_thresholds, visited.into_inner()) {
            (false, _) => "brute force",
            (true, false) => "threshold search",
            (true, true) => "threshold search and brute force",
        },
        inputs: channels as u64 * each,
        differing: total.differing,
        undefined: total.undefined,
        max_steps: total.max_steps,
        channels: by_channel,
        examples: explain(total.smallest)?,
        largest: total.largest.map(|example| plan.explain(example)).transpose()?,
        undefined_examples: explain(total.causes.into_values().collect())?,
        isas: total.isas.into_iter().collect(),
        kernel_faults: total.faults.into_values().map(|fault| fault.describe(plan)).collect(),
        warnings: plan.warnings.clone(),
        files: Vec::new(),
        file: NewFile { description, generated: Vec::new(), cases: Vec::new() },
        brute_force: plan.brute_force.is_some(),
    };
    report.file.cases = plan.cases(report.examples.iter().chain(report.further_example()))?;
    Ok(report)
}

/// Splits the domain into runs on which both results are constant. Gives up if they are so short
/// that visiting each input is faster.
fn thresholds(
    plan: &DiffPlan,
    channel: usize,
    advance: &dyn Fn(u64) -> Result<()>,
) -> Result<Option<Tally>> {
    let (bounds, axis) = (plan.bind_both(channel, 1)?, plan.axes[0]);
    let places = places(&bounds);
    let probe = |x| {
        let both = |&place| {
            bounds
                .each_ref()
                .map(|bound| Variant::right(bound).probe(&Point::new([x, 0.0, 0.0], 0, place)))
        };
        // A stepwise op has a body and at most a tail.
        [Some(both(&places[0])), places.get(1).map(both)]
    };
    let (mut tally, mut runs) = (Tally::new(plan.examples), 0u64);
    let (mut start, mut reported) = (axis.first, axis.first);
    // It says whether to give up.
    let mut close_run = |end: u64, probes: &[Option<[Probe; 2]>; 2]| {
        let outcomes = places
            .iter()
            .zip(probes.iter().flatten())
            .map(|(&place, [a, b])| (place, &a.outcome, &b.outcome));
        tally.add_run(Agreement::of(&bounds[0], outcomes), channel, axis, start..=end);
        start = end + 1;
        runs += 1;
        if start - reported >= 1 << 26 || end == axis.last || runs.is_multiple_of(TRIAL_RUNS * 2) {
            advance(start - std::mem::replace(&mut reported, start))?;
        }
        Ok(runs >= TRIAL_RUNS && end - axis.first < runs * INPUTS_PER_RUN)
    };
    let search = axis.changes(axis.first, probe, |end, before, _| match close_run(end, before) {
        Ok(false) => ControlFlow::Continue(()),
        stop => ControlFlow::Break(stop),
    });
    if let ControlFlow::Break(stop) = search {
        return stop.map(|_| None);
    }
    close_run(axis.last, &probe(axis.value(axis.last)))?;
    Ok(Some(tally))
}

impl Judged for DiffReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.differing + self.undefined == 0 && self.kernel_faults.is_empty())
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl DiffReport {
    /// The input with the largest difference, unless it is among the examples already.
    pub(crate) fn further_example(&self) -> Option<&DiffExample> {
        let key = |example: &DiffExample| (example.channel, example.at.operands.map(f64::to_bits));
        self.largest
            .as_ref()
            .filter(|&largest| self.examples.iter().all(|e| key(e) != key(largest)))
    }

    /// The examples as cases, one for each semantics, that expect what it gives.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = GeneratedCase<'_>> {
        self.file.cases.iter().map(GeneratedCase::new)
    }
}
