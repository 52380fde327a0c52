//! What gives the result of one case.

use super::causes::{Cause, Explanation, Inquiry};
use super::distinguish::distinguish;
use super::evidence::Evidence;
use super::{Candidate, IdentifiedCase, NotTried, Recording};
use crate::ops::{Job, Run, Semantics};
use crate::vectors::Loaded;
use crate::verify::check::{expected_like, output_named};
use crate::verify::compare::Comparison;
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::{Control, Error, Result, Tensor};

const NEAREST: usize = 3;
const NO_ELEMENTS: &str = "it has no elements, so anything would match";

/// The slow parts of the look at one case.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// Search each channel for inputs that tell its matches apart.
    pub tells_apart: bool,
    /// Look for mistakes in the other semantics too, and rank what comes near.
    pub looks_further: bool,
}

/// What one case leaves for the look at all of them.
#[derive(Default)]
pub(super) struct Leads {
    /// What explains it.
    pub suspects: Vec<(Semantics, Cause)>,
    /// Its own semantics does not give it.
    pub departs: bool,
    /// Why its own semantics refuses it, if all do.
    pub refusal: Option<Error>,
}

/// One line on what gives `expected`, for a case whose own `job` gave other `outputs`.
pub(crate) fn hint<'a>(
    loaded: &'a Loaded<'a>,
    job: &dyn Job,
    outputs: &[(String, Tensor)],
) -> Result<Option<String>> {
    let Some(bound) = job.bound() else { return Ok(None) };
    let (recording, outputs) = (&Recording::of(loaded), outputs.iter().map(|output| &output.1));
    let evidence = &Evidence::new(recording, &outputs.collect::<Vec<_>>(), Control::default())?;
    let mut takers = recording.takers().0;
    takers
        .retain(|(_, job)| job.bound().is_some_and(|it| evidence.is_given_by(Variant::right(it))));
    if !takers.is_empty() {
        let names: Vec<_> = takers.iter().map(|taker| taker.0.name()).collect();
        return Ok(Some(format!("`expected` is exactly the result of {}", names.join(", "))));
    }
    let semantics = recording.op.semantics_or_default(recording.own);
    Ok(Some(match &explanations(Inquiry { evidence, semantics, bound }, &[])[..] {
        [] => {
            "no other semantics or known mistake gives `expected`; `qdmsim identify` looks further"
                .into()
        }
        [(_, (_, only))] => format!("`expected` is exactly {}", only.describe()),
        [(_, (_, first)), more @ ..] => {
            format!("`expected` is exactly {}; {} more fit too", first.describe(), more.len())
        }
    }))
}

/// The causes in the case's `own` semantics; failing that, in the first of the `others` that has any.
fn explanations<'a>(own: Inquiry<'a>, others: &[Inquiry<'a>]) -> Vec<(&'a Semantics, Explanation)> {
    let first = |among: &[Inquiry<'a>], causes: fn(Inquiry<'a>) -> Vec<Explanation>| {
        let found = among.iter().map(|&it| (it.semantics, causes(it))).find(|it| !it.1.is_empty());
        let each =
            found.into_iter().flat_map(|(it, all)| all.into_iter().map(move |one| (it, one)));
        each.collect::<Vec<_>>()
    };
    let mut found = first(&[own], Inquiry::plain_causes);
    if found.is_empty() {
        found = first(&[own], Inquiry::fitted_causes);
        found.extend(first(others, Inquiry::plain_causes));
    }
    if found.is_empty() { first(others, Inquiry::fitted_causes) } else { found }
}

pub(super) fn identify_case(
    recording: &Recording,
    depth: Depth,
    control: Control,
) -> Result<(IdentifiedCase, Leads)> {
    let new = || IdentifiedCase {
        name: recording.name.into(),
        line: recording.line,
        ..IdentifiedCase::default()
    };
    let skipped = |why| {
        Ok((IdentifiedCase { skipped: true, why_skipped: Some(why), ..new() }, Leads::default()))
    };
    if recording.expected.is_empty() {
        return skipped("it has no `expected`");
    }
    let (takers, not_tried) = recording.takers();
    let mut found = IdentifiedCase { not_tried, ..new() };
    let mut leads = Leads { departs: true, ..Leads::default() };
    // Mistakes are looked for in the case's own semantics first, if that can take the case.
    let own = match recording.job(recording.own) {
        Err(error) if takers.is_empty() => {
            return Ok((found, Leads { refusal: Some(error), ..leads }));
        }
        _ => recording.op.semantics_or_default(recording.own),
    };
    let first = takers.iter().position(|taker| taker.0 == own).unwrap_or(0);
    let is_empty = recording.expected.iter().all(|it| it.array.tensor.is_empty());
    let Some(bound) = takers[first].1.bound() else {
        for (_, job) in &takers {
            control.check()?;
            found.try_program(recording, &**job)?;
        }
        return if is_empty { skipped(NO_ELEMENTS) } else { Ok((found, Leads::default())) };
    };
    let evidence = &Evidence::beside(recording, bound, control)?;
    if is_empty {
        return skipped(NO_ELEMENTS);
    }
    let all = takers
        .iter()
        .filter_map(|it| Some(Inquiry { evidence, semantics: it.0, bound: it.1.bound()? }));
    let all: Vec<_> = all.collect();
    let (matches, mut others): (Vec<Inquiry>, Vec<_>) =
        all.iter().partition(|it| evidence.is_given_by(Variant::right(it.bound)));
    found.matches = matches.iter().map(|it| it.semantics.name().into()).collect();
    leads.departs = matches.iter().all(|it| it.semantics != own);

    let own = all[first];
    let matched = matches.iter().find(|it| it.semantics == own.semantics);
    if matched.is_none() {
        others.retain(|it| {
            depth.looks_further && matches.is_empty() && it.semantics != own.semantics
        });
        for (semantics, (cause, candidate)) in explanations(own, &others) {
            leads.suspects.push((semantics.clone(), cause));
            found.mistakes.push(candidate);
        }
    }
    if let Some(matched) = matched.or(matches.first()) {
        found.not_ruled_out =
            evidence.mistakes(matched.bound).into_iter().map(Mistake::name).collect();
        let matches: Vec<_> = matches.iter().map(|it| (it.semantics.name(), it.bound)).collect();
        if depth.tells_apart {
            found.distinguish = distinguish(recording, &matches, control);
        }
    } else if found.mistakes.is_empty() && depth.looks_further {
        found.nearest = nearest(own, &all);
    }
    control.check().map(|()| (found, leads))
}

fn nearest(own: Inquiry, all: &[Inquiry]) -> Vec<Candidate> {
    let measure = |it: &Inquiry, mistake| {
        it.evidence.measure(it.semantics.name(), Variant { bound: it.bound, mistake })
    };
    let mut nearest: Vec<_> = all.iter().map(|it| measure(it, None)).collect();
    let without = measure(&own, None).differing;
    let altered = Mistake::possible_in(own.bound).into_iter().map(|it| measure(&own, Some(it)));
    nearest.extend(altered.filter(|candidate| candidate.differing < without));
    let rank = |candidate: &Candidate| (candidate.differing, candidate.max_steps);
    nearest.sort_by_key(rank);
    // Of semantics that are equally near, as the chips mostly are, the first stands for all.
    nearest.dedup_by(|a, b| a.mistake.is_none() && rank(a) == rank(b));
    nearest.truncate(NEAREST);
    nearest
}

impl IdentifiedCase {
    /// Runs a whole program on one chip.
    fn try_program(&mut self, recording: &Recording, job: &dyn Job) -> Result<()> {
        let semantics = job.semantics();
        let outputs = match job.run(None).and_then(Run::outputs) {
            Ok(outputs) => outputs,
            Err(error) => {
                self.not_tried.push(NotTried {
                    semantics: semantics.into(),
                    reason: error.to_string(),
                    own: false,
                });
                return Ok(());
            }
        };
        let mut candidate = Candidate::exact(semantics, 0);
        for expected in recording.expected {
            let actual = output_named(&outputs, expected)?;
            let comparison = Comparison::new(&*expected_like(expected, actual)?, actual, 0);
            candidate.compared += comparison.elements;
            candidate.differing += comparison.differing;
            candidate.max_steps = candidate.max_steps.max(comparison.max_steps);
        }
        if candidate.differing == 0 {
            self.matches.push(semantics.into())
        } else {
            self.nearest.push(candidate)
        }
        Ok(())
    }
}
