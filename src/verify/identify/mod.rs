//! `identify`: which semantics, or which mistake, gives a recorded result.

mod findings;

use std::borrow::Cow;

use rayon::prelude::*;

use super::check::{expected_like, output_named};
use super::compare::{Comparison, for_each_difference, steps_between};
use super::domain::{Found, VariantPair, first_found};
use super::mistakes::Mistake;
use super::variant::Variant;
use crate::num::Rng;
use crate::ops::{Bound, Call, CallInput, Input, Job, Op, Point, Run, Semantics, Witness};
use crate::tensor::views;
use crate::vectors::Loaded;
use crate::{Control, Result, Tensor, TensorView, names};
pub use findings::{Candidate, Distinction, IdentifiedCase, IdentifyReport, NotTried};

/// Candidates that do not match are ranked on at most this many elements.
const SAMPLE: usize = 1 << 16;
const NEAREST: usize = 3;
/// A file with more cases is a whole suite, of which the summary counts and not each case.
pub(crate) const MANY_CASES: usize = 100;
const NO_ELEMENTS: &str = "it has no elements, so anything would match";

/// What a kernel, design or board produced for some inputs.
pub(crate) struct Recording<'a> {
    op: &'static Op,
    /// The semantics that it was meant to have, if that is known.
    own: Option<&'a Semantics>,
    inputs: Vec<TensorView<'a>>,
    expected: &'a [Input],
    job: Box<JobMaker<'a>>,
    /// Its matches are not told apart, since that searches each channel.
    pub one_of_many: bool,
}

type JobMaker<'a> = dyn Fn(Option<&'a Semantics>) -> Result<Box<dyn Job + 'a>> + Sync + 'a;

impl<'a> Recording<'a> {
    pub fn of(loaded: &'a Loaded<'a>) -> Self {
        Self {
            op: loaded.case.op,
            own: loaded.case.semantics.as_ref(),
            inputs: loaded.tensors(),
            expected: &loaded.expected,
            job: Box::new(|semantics| loaded.job(semantics)),
            one_of_many: false,
        }
    }
}

/// Finds the semantics or mistake that gives `outputs` for `inputs` and the parameters of `call`.
/// Mistakes are looked for in its own semantics first. [`jobs::identify`](crate::jobs::identify)
/// does this for each case of a vector file.
pub fn identify<'a>(
    call: &Call,
    inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    outputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    control: Control,
) -> Result<IdentifyReport> {
    let (op, [inputs, expected]) = (call.op(), &call.recorded(inputs, outputs)?);
    let recording = Recording {
        op,
        own: Some(&call.semantics),
        inputs: views(inputs.iter().map(|input| &input.array.tensor)),
        expected,
        job: Box::new(|semantics| op.elementwise(semantics, &call.params, inputs)),
        one_of_many: false,
    };
    IdentifyReport::new(vec![identify_case(op.name, 0, &recording, control)?])
}

/// A recorded result of an arithmetic op.
struct Evidence<'a, 'b> {
    recording: &'a Recording<'b>,
    /// Each recorded output, with its position among the op's.
    expected: Vec<(usize, Cow<'a, Tensor>)>,
    /// Elements where it departs from the case's own semantics, which rule most candidates out.
    telling: Vec<usize>,
    /// Once it is cancelled, no answer counts.
    control: Control<'a>,
}

impl<'a, 'b> Evidence<'a, 'b> {
    /// `outputs` has the types and shapes of the op's outputs, and if possible a reference's values.
    fn new(
        recording: &'a Recording<'b>,
        outputs: &[&Tensor],
        control: Control<'a>,
    ) -> Result<Self> {
        let (mut expected, mut telling) = (Vec::new(), Vec::new());
        for given in recording.expected {
            let output = names::lookup(
                "output",
                &given.name,
                recording.op.outputs.iter().copied().zip(0..),
            )?;
            let tensor = expected_like(given, outputs[output])?;
            for_each_difference(&tensor, outputs[output], |index, _| {
                telling.extend((telling.len() < 256).then_some(index))
            });
            expected.push((output, tensor));
        }
        Ok(Self { recording, expected, telling, control })
    }

    /// How far a variant is from the record at one element; `None` if it is undefined there.
    fn steps_off(&self, variant: Variant, index: usize) -> Option<u64> {
        let values = variant.element(self.recording.op, &self.recording.inputs, index).ok()?;
        let off = |(output, tensor): &(usize, Cow<Tensor>)| {
            steps_between(tensor.dtype(), tensor.value(index), values[*output])
        };
        self.expected.iter().map(|expected| off(expected).unsigned_abs()).max()
    }

    fn is_given_by(&self, variant: Variant) -> bool {
        let equal =
            |index| self.control.check().is_ok() && self.steps_off(variant, index) == Some(0);
        self.telling.iter().copied().all(equal)
            && (0..variant.bound.len()).into_par_iter().with_min_len(4096).all(equal)
    }

    fn measure(&self, semantics: &str, variant: Variant) -> Candidate {
        let length = variant.bound.len();
        let mut indices: Vec<_> = (0..length)
            .step_by(length.div_ceil(SAMPLE) | 1)
            .chain(self.telling.iter().copied())
            .collect();
        indices.sort_unstable();
        indices.dedup();
        let off: Vec<_> = indices
            .par_iter()
            .map(|&index| self.steps_off(variant, index))
            .filter(|&off| off != Some(0))
            .collect();
        Candidate {
            semantics: semantics.into(),
            mistake: variant.mistake.map(Mistake::name),
            description: variant.mistake.map(Mistake::describe),
            compared: indices.len(),
            differing: off.len(),
            max_steps: off.into_iter().flatten().max().unwrap_or(0),
        }
    }

    /// The mistakes with which a semantics gives the record.
    fn mistakes(&self, bound: &Bound) -> Vec<Mistake> {
        let fits = |mistake: &Mistake| self.is_given_by(Variant::wrong(bound, *mistake));
        Mistake::possible_in(bound).into_iter().filter(fits).collect()
    }
}

/// Every semantics of the case's op that can take it, and why the others cannot.
fn jobs<'a>(recording: &Recording<'a>) -> (Vec<Box<dyn Job + 'a>>, Vec<NotTried>) {
    let (mut jobs, mut not_tried) = (Vec::new(), Vec::new());
    let built_in = recording.op.semantics();
    for semantics in built_in.iter().chain(recording.own.filter(|own| !built_in.contains(own))) {
        match (recording.job)(Some(semantics)) {
            Ok(job) => jobs.push(job),
            Err(error) => not_tried.push(NotTried {
                semantics: semantics.name().into(),
                reason: error.to_string(),
                own: recording.own == Some(semantics),
            }),
        }
    }
    (jobs, not_tried)
}

/// One line on what gives `expected`, for a case whose own `job` gave other `outputs`.
pub(crate) fn hint<'a>(
    loaded: &'a Loaded<'a>,
    job: &dyn Job,
    outputs: &[(String, Tensor)],
) -> Result<Option<String>> {
    let Some(own) = job.bound() else { return Ok(None) };
    let recording = &Recording::of(loaded);
    let evidence = Evidence::new(
        recording,
        &outputs.iter().map(|output| &output.1).collect::<Vec<_>>(),
        Control::default(),
    )?;
    let jobs = jobs(recording).0;
    let fits = |job: &dyn Job| {
        job.bound().is_some_and(|bound| evidence.is_given_by(Variant::right(bound)))
    };
    let matches: Vec<_> =
        jobs.iter().filter(|job| fits(&***job)).map(|job| job.semantics()).collect();
    if !matches.is_empty() {
        return Ok(Some(format!("`expected` is exactly the result of {}", matches.join(", "))));
    }
    Ok(Some(match evidence.mistakes(own)[..] {
        [] => "no other semantics or known mistake gives `expected`; `qdmsim identify` lists the \
               nearest"
            .into(),
        [mistake, ref more @ ..] => {
            let others = if more.is_empty() {
                String::new()
            } else {
                format!("; {} more fit too", more.len())
            };
            format!(
                "`expected` is exactly {} with the mistake `{}` ({}){others}",
                job.semantics(),
                mistake.name(),
                mistake.describe()
            )
        }
    }))
}

pub(crate) fn identify_case(
    name: &str,
    line: usize,
    recording: &Recording,
    control: Control,
) -> Result<IdentifiedCase> {
    let mut found = IdentifiedCase { name: name.into(), line, ..IdentifiedCase::default() };
    let skipped = |why| IdentifiedCase {
        name: name.into(),
        line,
        skipped: true,
        why_skipped: Some(why),
        ..IdentifiedCase::default()
    };
    if recording.expected.is_empty() {
        return Ok(skipped("it has no `expected`"));
    }
    let (jobs, not_tried) = jobs(recording);
    found.not_tried = not_tried;
    // Mistakes are looked for in the case's own semantics first, if that can take the case.
    let own = match (recording.job)(recording.own) {
        Err(error) if jobs.is_empty() => return Err(error),
        own => own
            .ok()
            .and_then(|own| jobs.iter().position(|job| job.semantics() == own.semantics()))
            .unwrap_or(0),
    };
    let is_empty = recording.expected.iter().all(|it| it.array.tensor.is_empty());
    let Some(own_bound) = jobs[own].bound() else {
        for job in &jobs {
            control.check()?;
            found.try_program(recording, &**job)?;
        }
        return Ok(if is_empty { skipped(NO_ELEMENTS) } else { found });
    };
    let mut outputs = own_bound.blank_outputs()?;
    own_bound.reference(&recording.inputs, &mut outputs);
    let evidence = Evidence::new(recording, &outputs.iter().collect::<Vec<_>>(), control)?;
    if is_empty {
        return Ok(skipped(NO_ELEMENTS));
    }
    let all: Vec<_> = jobs.iter().filter_map(|job| Some((job.semantics(), job.bound()?))).collect();
    let (matches, others): (Vec<_>, Vec<_>) =
        all.iter().partition(|(_, bound)| evidence.is_given_by(Variant::right(bound)));
    found.matches = matches.iter().map(|(name, _)| name.to_string()).collect();

    let own = all[own];
    let further = others.iter().filter(|other| matches.is_empty() && other.0 != own.0);
    for &(name, bound) in others.iter().filter(|other| other.0 == own.0).chain(further) {
        found.mistakes = evidence
            .mistakes(bound)
            .into_iter()
            .map(|m| evidence.measure(name, Variant::wrong(bound, m)))
            .collect();
        if !found.mistakes.is_empty() {
            break;
        }
    }
    if let Some(&(_, bound)) = matches.iter().find(|other| other.0 == own.0).or(matches.first()) {
        found.not_ruled_out = evidence.mistakes(bound).into_iter().map(Mistake::name).collect();
        let possible = Mistake::possible_in(bound).into_iter().map(Mistake::name);
        found.ruled_out = possible.filter(|name| !found.not_ruled_out.contains(name)).collect();
        if !recording.one_of_many {
            found.distinguish = distinguish(recording, &matches, control);
        }
    } else if found.mistakes.is_empty() {
        found.nearest = all
            .iter()
            .map(|&(name, bound)| evidence.measure(name, Variant::right(bound)))
            .collect();
        let without = found
            .nearest
            .iter()
            .find(|candidate| candidate.semantics == own.0)
            .map(|c| c.differing);
        let altered = Mistake::possible_in(own.1)
            .into_iter()
            .map(|m| evidence.measure(own.0, Variant::wrong(own.1, m)));
        found.nearest.extend(altered.filter(|candidate| Some(candidate.differing) < without));
        found.nearest.sort_by_key(|candidate| (candidate.differing, candidate.max_steps));
        // Of semantics that are equally near, as the chips mostly are, the first stands for all.
        found.nearest.dedup_by(|a, b| {
            a.mistake.is_none() && (a.differing, a.max_steps) == (b.differing, b.max_steps)
        });
        found.nearest.truncate(NEAREST);
    }
    control.check().map(|()| found)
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
        let mut candidate = Candidate {
            semantics: semantics.into(),
            mistake: None,
            description: None,
            compared: 0,
            differing: 0,
            max_steps: 0,
        };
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

/// Holds each match against one of every group of equivalent matches before it.
fn distinguish(
    recording: &Recording,
    matches: &[(&str, &Bound)],
    control: Control,
) -> Vec<Distinction> {
    let (mut distinctions, mut groups) = (Vec::new(), vec![matches[0]]);
    for &later in &matches[1..] {
        let against: Vec<_> = groups
            .par_iter()
            .map(|&earlier| tell_apart(recording, [earlier, later], control))
            .collect();
        if against.iter().all(|distinction| distinction.steps.is_some()) {
            groups.push(later);
            distinctions.extend(against);
        } else {
            distinctions
                .extend(against.into_iter().find(|distinction| distinction.steps.is_none()));
        }
    }
    distinctions
}

fn tell_apart(recording: &Recording, both: [(&str, &Bound); 2], control: Control) -> Distinction {
    let (op, [(_, a), (_, b)]) = (recording.op, both);
    let places = a.places_with(b);
    let search = |(channel, place)| {
        let pair = VariantPair { variants: [Variant::right(a), Variant::right(b)], channel, place };
        let edge = a
            .edges(channel, &mut Rng::new(0))
            .into_iter()
            .find(|&operands| pair.differs_at(operands));
        (pair, edge.map_or_else(|| pair.find_difference(op.inputs.len()), Found::At))
    };
    let spots =
        (0..a.channels).flat_map(|channel| places.iter().map(move |&place| (channel, place)));
    let found = first_found(spots.take_while(|_| control.check().is_ok()).map(search));
    Distinction {
        semantics: both.map(|(name, _)| name.into()),
        equivalent: matches!(found, Err(Found::Never)),
        channel: found.ok().map(|(pair, _)| pair.channel).filter(|_| a.channels > 1),
        steps: found.ok().map(|(pair, operands)| {
            both.map(|(name, bound)| {
                Witness::new(op, name, bound, &Point::new(operands, pair.channel, pair.place))
            })
        }),
    }
}
