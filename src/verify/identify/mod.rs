//! `identify`: which semantics, which mistake or which steps give a recorded result.

mod case;
mod causes;
mod distinguish;
mod evidence;
mod findings;
mod fit;
mod recording;
mod search;

use std::path::Path;

use super::calls::add_new;
use crate::error::bail;
use crate::num::Limits;
use crate::ops::{Call, CallInput, Semantics, Setup};
use crate::{Control, Result};
use case::Depth;
pub(crate) use case::hint;
use causes::{Cause, Inquiry};
use evidence::Evidence;
pub use findings::{Candidate, Distinction, FittedSteps, IdentifiedCase, IdentifyReport, NotTried};
use fit::Observations;
pub(crate) use recording::Recording;

/// At most this many of the causes that explain one case are held against the others.
const MAX_SUSPECTS: usize = 64;
/// A file with more cases is a whole suite, of which the summary counts and not each case.
pub(crate) const MANY_CASES: usize = 100;
/// Of a suite, this many cases that match no semantics are looked into fully.
const IN_FULL: usize = 8;

/// Hands each recording in turn to a function. It can be called again, so none need stay in memory.
pub(crate) type Recordings<'a> =
    dyn Fn(&mut dyn FnMut(&Recording) -> Result<()>) -> Result<()> + 'a;

/// Finds the semantics, mistake or steps that give `outputs` for `inputs` and the parameters of
/// `call`. Mistakes are looked for in its own semantics first.
/// [`jobs::identify`](crate::jobs::identify) does this for the cases of a vector file.
pub fn identify<'a>(
    call: &Call,
    inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    outputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    control: Control,
) -> Result<IdentifyReport> {
    let ([inputs, expected], params) = (&call.recorded(inputs, outputs)?, &call.params);
    let open = &|_: &Path| bail!("{} opens no file", call.op());
    let setup = Setup { semantics: Some(&call.semantics), params, inputs, expected, open };
    identify_all(&|visit| visit(&Recording::new(call.op(), setup)), 1, false, control)
}

/// Identifies each of `count` cases, then all together. Steps are searched for if no semantics gives the
/// results, or if `always_fit`.
pub(crate) fn identify_all(
    recordings: &Recordings,
    count: usize,
    always_fit: bool,
    control: Control,
) -> Result<IdentifyReport> {
    let (mut cases, mut suspects, mut refused, mut modes) = (vec![], vec![], vec![], vec![]);
    let mut departing = 0;
    recordings(&mut |recording| {
        let depth = Depth {
            tells_apart: count <= MANY_CASES || cases.is_empty(),
            looks_further: count <= MANY_CASES || departing < IN_FULL,
        };
        let (found, leads) = case::identify_case(recording, depth, control)?;
        departing += usize::from(found.matches.is_empty() && !found.skipped);
        if suspects.len() < MAX_SUSPECTS {
            add_new(&mut suspects, leads.suspects);
        }
        refused.extend(leads.refusal.map(|error| (found.name.clone(), error)));
        modes.extend((!found.skipped).then_some((leads.departs, in_shift_mode(recording))));
        cases.push(found);
        Ok(())
    })?;
    let mut report = IdentifyReport::new(cases)?;
    // No list of steps serves both modes.
    let (departs, mode) = modes.iter().copied().find(|it| it.0).unwrap_or(modes[0]);
    let searches = always_fit || departs && report.matches.is_empty();
    if searches || !suspects.is_empty() {
        add_merged_clamps(&mut suspects);
        let (mut observations, mut cases) = (Observations::default(), report.cases.iter());
        recordings(&mut |recording| {
            if cases.next().is_some_and(|case| !case.skipped) {
                suspects.retain(|(semantics, cause)| allows(recording, semantics, *cause, control));
                if searches && in_shift_mode(recording) == mode {
                    observe(recording, &mut observations, control)?;
                }
            }
            control.check()
        })?;
        let describe = |(semantics, cause): &(_, Cause)| cause.candidate(semantics, 0).describe();
        add_new(&mut report.mistakes, suspects.iter().map(describe).collect::<Vec<_>>());
        report.fit = observations.fit(control);
        control.check()?;
    }
    // Parameters that no semantics takes are an error, unless some steps give their results.
    if let Some((name, error)) = refused.into_iter().find(|(name, _)| !report.fits(name)) {
        recordings(&mut |it| if it.name == name { Err(error.clone()) } else { Ok(()) })?;
    }
    Ok(report)
}

fn in_shift_mode(recording: &Recording) -> bool {
    recording.params.word("mode") == Some("shift")
}

/// One case may show the lower end of a clamp, and another the upper.
fn add_merged_clamps(suspects: &mut Vec<(Semantics, Cause)>) {
    let pairs = suspects.iter().flat_map(|a| suspects.iter().map(move |b| (a, b)));
    let merged = pairs.filter_map(|(a, b)| Some((a.0.clone(), a.1.merged(b.1)?)));
    let merged: Vec<_> = merged.take(MAX_SUSPECTS).collect();
    add_new(suspects, merged);
}

fn allows(recording: &Recording, semantics: &Semantics, cause: Cause, control: Control) -> bool {
    let held = || {
        let bound = &recording.bind(semantics, recording.params)?;
        let evidence =
            &Evidence::new(recording, &bound.blank_outputs()?.iter().collect::<Vec<_>>(), control)?;
        Result::<_>::Ok(Inquiry { evidence, semantics, bound }.allows(cause))
    };
    semantics.op() == recording.op && held().unwrap_or(false)
}

fn observe(recording: &Recording, observations: &mut Observations, control: Control) -> Result<()> {
    let op = recording.op;
    if op.semantics()[0].design().is_none() {
        return Ok(());
    }
    // Any semantics that takes the case has its sums and channels.
    let widest = fit::widest(Limits::I32).named("steps");
    let widest = op.layer_form().into_iter().fold(widest, |it, form| form.semantics(it));
    let known = recording.own.into_iter().chain(op.semantics());
    let mut all = known.chain([&widest]).filter(|it| it.op() == op);
    if let Some(bound) = all.find_map(|it| recording.bind(it, recording.params).ok()) {
        let outputs = bound.blank_outputs()?;
        let evidence = Evidence::new(recording, &outputs.iter().collect::<Vec<_>>(), control)?;
        observations.add(&evidence, &bound);
    }
    Ok(())
}
