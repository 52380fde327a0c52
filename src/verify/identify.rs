//! `identify`: which semantics, or which mistake, gives a recorded result.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::Serialize;

use super::check::expected_like;
use super::compare::{Comparison, for_each_difference, steps_between};
use super::domain::{Found, Pair, first_found};
use super::mistakes::Mistake;
use super::variant::Variant;
use crate::num::Rng;
use crate::ops::{Bound, Job, Point, Run, Witness};
use crate::vectors::Loaded;
use crate::{Result, Tensor, TensorView, names};

/// Candidates that do not match are ranked on at most this many elements.
const SAMPLE: usize = 1 << 16;
const NEAREST: usize = 3;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Identified {
    pub name: String,
    pub line: usize,
    /// The semantics that give exactly `expected`.
    pub matches: Vec<String>,
    /// Mistakes that make a semantics give exactly `expected`, when it does not without them.
    pub mistakes: Vec<Candidate>,
    /// The closest candidates, if nothing gives it exactly.
    pub nearest: Vec<Candidate>,
    /// Mistakes that this data would not show in the case's own semantics, or else its first match.
    pub not_ruled_out: Vec<String>,
    /// Mistakes in that semantics that would have changed the result.
    #[serde(skip)]
    ruled_out: Vec<String>,
    /// How to tell each further match from the earlier ones.
    pub distinguish: Vec<Distinction>,
    /// Semantics that cannot take this case, and why.
    pub not_tried: Vec<NotTried>,
    /// The case has no `expected`.
    pub skipped: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Candidate {
    pub semantics: String,
    pub mistake: Option<String>,
    pub description: Option<String>,
    pub compared: usize,
    pub differing: usize,
    pub max_steps: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct NotTried {
    pub semantics: String,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Distinction {
    pub semantics: [String; 2],
    /// With these parameters they agree on every input for which both are defined.
    pub equivalent: bool,
    pub channel: Option<usize>,
    /// An input on which they differ, in each of the two.
    pub steps: Option<[Witness; 2]>,
}

impl Candidate {
    pub fn describe(&self) -> String {
        match (&self.mistake, &self.description) {
            (Some(name), Some(description)) => {
                format!("{} with the mistake `{name}` ({description})", self.semantics)
            }
            _ => self.semantics.to_owned(),
        }
    }
}

/// A recorded result of an arithmetic op.
struct Evidence<'a> {
    loaded: &'a Loaded<'a>,
    inputs: Vec<TensorView<'a>>,
    /// Each recorded output, with its position among the op's.
    expected: Vec<(usize, Cow<'a, Tensor>)>,
    /// Elements where it departs from the case's own semantics, which rule most candidates out.
    telling: Vec<usize>,
}

impl<'a> Evidence<'a> {
    /// `outputs` has the types and shapes of the op's outputs, and if possible a reference's values.
    fn new(loaded: &'a Loaded, outputs: &[&Tensor]) -> Result<Self> {
        let (mut expected, mut telling) = (Vec::new(), Vec::new());
        for given in &loaded.expected {
            let output = names::lookup(
                "output",
                &given.name,
                loaded.case.op.outputs.iter().copied().zip(0..),
            )?;
            let tensor = expected_like(given, outputs[output])?;
            for_each_difference(&tensor, outputs[output], |index, _| {
                telling.extend((telling.len() < 256).then_some(index))
            });
            expected.push((output, tensor));
        }
        Ok(Self { loaded, inputs: loaded.tensors(), expected, telling })
    }

    /// How far a variant is from the record at one element; `None` if it is undefined there.
    fn steps_off(&self, variant: Variant, index: usize) -> Option<u64> {
        let values = variant.element(self.loaded.case.op, &self.inputs, index).ok()?;
        let off = |(output, tensor): &(usize, Cow<Tensor>)| {
            steps_between(tensor.dtype(), tensor.value(index), values[*output])
        };
        self.expected.iter().map(|expected| off(expected).unsigned_abs()).max()
    }

    fn is_given_by(&self, variant: Variant) -> bool {
        let equal = |index| self.steps_off(variant, index) == Some(0);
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
fn jobs<'a>(loaded: &'a Loaded) -> (Vec<Box<dyn Job + 'a>>, Vec<NotTried>) {
    let (mut jobs, mut not_tried) = (Vec::new(), Vec::new());
    for semantics in loaded.case.op.semantics() {
        match loaded.job(Some(semantics)) {
            Ok(job) => jobs.push(job),
            Err(error) => not_tried
                .push(NotTried { semantics: semantics.name().into(), reason: error.to_string() }),
        }
    }
    (jobs, not_tried)
}

/// One line on what gives `expected`, for a case whose own `job` gave other `outputs`.
pub(crate) fn hint(
    loaded: &Loaded,
    job: &dyn Job,
    outputs: &[(String, Tensor)],
) -> Result<Option<String>> {
    let Some(own) = job.bound() else { return Ok(None) };
    let evidence =
        Evidence::new(loaded, &outputs.iter().map(|output| &output.1).collect::<Vec<_>>())?;
    let jobs = jobs(loaded).0;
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

pub(crate) fn identify(loaded: &Loaded) -> Result<Identified> {
    let case = loaded.case;
    let mut found = Identified {
        name: case.name.clone(),
        line: case.line,
        skipped: !case.has_expected(),
        ..Identified::default()
    };
    if found.skipped {
        return Ok(found);
    }
    let (mut jobs, not_tried) = jobs(loaded);
    found.not_tried = not_tried;
    // Mistakes are looked for in the case's own semantics first, if that can take the case.
    let own = match loaded.job(case.semantics.as_ref()) {
        Err(error) if jobs.is_empty() || case.semantics.is_some() => return Err(error),
        own => own
            .ok()
            .and_then(|own| jobs.iter().position(|job| job.semantics() == own.semantics()))
            .unwrap_or(0),
    };
    let Some(own_bound) = jobs[own].bound() else {
        for job in jobs.drain(..) {
            found.try_program(loaded, &*job)?;
        }
        return Ok(found);
    };
    let mut outputs = own_bound.blank_outputs()?;
    own_bound.reference(&loaded.tensors(), &mut outputs);
    let evidence = Evidence::new(loaded, &outputs.iter().collect::<Vec<_>>())?;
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
        found.distinguish = distinguish(loaded, &matches);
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
    Ok(found)
}

impl Identified {
    /// Whether this case too is given by a mistake that explains another.
    pub fn allows(&self, other: &Candidate) -> bool {
        let explains = self
            .mistakes
            .iter()
            .any(|own| (&own.semantics, &own.mistake) == (&other.semantics, &other.mistake));
        let harmless = other.mistake.as_ref().is_some_and(|name| !self.ruled_out.contains(name));
        explains || self.matches.contains(&other.semantics) && harmless
    }

    /// Runs a whole program on one chip.
    fn try_program(&mut self, loaded: &Loaded, job: &dyn Job) -> Result<()> {
        let semantics = job.semantics();
        let outputs = match job.run(None).and_then(Run::outputs) {
            Ok(outputs) => outputs,
            Err(error) => {
                self.not_tried
                    .push(NotTried { semantics: semantics.into(), reason: error.to_string() });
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
        for expected in &loaded.expected {
            let actual = super::check::output_named(&outputs, expected)?;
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
fn distinguish(loaded: &Loaded, matches: &[(&str, &Bound)]) -> Vec<Distinction> {
    let (mut distinctions, mut groups) = (Vec::new(), vec![matches[0]]);
    for &later in &matches[1..] {
        let against: Vec<_> =
            groups.par_iter().map(|&earlier| tell_apart(loaded, [earlier, later])).collect();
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

fn tell_apart(loaded: &Loaded, both: [(&str, &Bound); 2]) -> Distinction {
    let (op, [(_, a), (_, b)]) = (loaded.case.op, both);
    let places = a.places_with(b);
    let search = |(channel, place)| {
        let pair = Pair { variants: [Variant::right(a), Variant::right(b)], channel, place };
        let edge = a
            .edges(channel, &mut Rng::new(0))
            .into_iter()
            .find(|&operands| pair.differs_at(operands));
        (pair, edge.map_or_else(|| pair.find_difference(op.inputs.len()), Found::At))
    };
    let spots =
        (0..a.channels).flat_map(|channel| places.iter().map(move |&place| (channel, place)));
    let found = first_found(spots.map(search));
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
