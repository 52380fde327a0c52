//! The job `compare`: two builds of a network, or one and its float tensors, over many inputs.
//!
//! A layer's effect is measured in three runs. The baseline gives every layer's right values. The
//! candidate, fed with those, gives what each layer makes of them. The baseline, with one layer
//! replaced by that, shows what reaches the outputs.

mod build;
mod changes;
mod flow;
mod form;
mod measure;
mod pairing;
mod rank;
mod report;
mod sums;
mod tally;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;

use rayon::prelude::*;

use build::Build;
pub(crate) use measure::Sample;
use measure::{Depth, Meter, Runners};
pub(crate) use pairing::take_same_arrays;
use pairing::{Baseline, Pairing};
pub(crate) use rank::DAMAGED_DB;
pub(crate) use report::{BuildSummary, Flip, OutputError, Precision};
pub use report::{Cause, CompareReport, RankedLayer};
use tally::Tally;

use super::compare::count;
use crate::error::bail;
use crate::runtime::input::{is_full_round, unstack};
use crate::runtime::scores::ClassScores;
use crate::{Control, Error, ErrorKind, Model, Result, Tensor, TensorInfo};

/// The multiply-adds that a ranking may take by default.
const RANKING_WORK: usize = 1 << 37;
/// The fewest and most inferences that it is measured on by default.
const RANKED: [usize; 2] = [8, 256];

/// How [`compare_builds`] judges. Start from `CompareOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The right class of each item.
    pub labels: Option<Vec<usize>>,
    /// Pass if the candidate gets this share right, from 0 to 1, even if the outputs differ.
    pub min_top1: Option<f64>,
    /// Pass if both choose the same class for this share, even if the outputs differ.
    pub min_agreement: Option<f64>,
    /// Measure the layers on this many inferences, spread evenly. By default it is from 8 to 256,
    /// fewer for a larger network. Everything else is measured on all.
    pub rank_on: Option<NonZeroUsize>,
    /// Fill the qtable with this many layers. By default it has those that matter, up to ten.
    pub qtable_layers: Option<usize>,
}

/// A model, and the compiler's list of its layers. Without that, only the tensors that outlast a
/// run are compared.
pub type ListedModel<'a> = (&'a Model, Option<&'a TensorInfo>);

/// Compares two builds of one network, on the current rayon pool.
///
/// Each of `inputs` may be a stack, whose first size is a multiple of the model's. With a bf16 build
/// as the baseline, the report says which layers cost the accuracy, and what to do about them.
///
/// ```
/// use qdmsim::verify::compare_builds;
/// use qdmsim::{Model, Preprocessing, TensorInfo};
///
/// let load = |build| -> qdmsim::Result<_> {
///     let stem = format!("examples/digits/{build}/digits");
///     let info = TensorInfo::load(format!("{stem}_tensor_info.txt"))?;
///     Ok((Model::load(format!("{stem}.cvimodel"))?, info))
/// };
/// let (bf16, int8) = (load("bf16")?, load("int8")?);
/// let x = Preprocessing::new(&int8.0, &Default::default())?.read("examples/digits/photos/7/0.png")?;
/// let report = compare_builds(
///     (&bf16.0, Some(&bf16.1)),
///     (&int8.0, Some(&int8.1)),
///     &[("input", &x.tensor)],
///     &Default::default(),
///     Default::default(),
/// )?;
/// assert_eq!(report.qtable, ["fc1_Relu"]);
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn compare_builds(
    baseline: ListedModel,
    candidate: ListedModel,
    inputs: &[(&str, &Tensor)],
    options: &CompareOptions,
    control: Control,
) -> Result<CompareReport> {
    let contest = Contest::of_builds(baseline, candidate)?;
    let (batches, batch) = (unstack(candidate.0, inputs)?, contest.batch());
    let size = [batches.len(), batches.len() * batch];
    let each = |take: &mut dyn FnMut(Sample) -> Result<()>| {
        batches.enumerate().try_for_each(|(at, inputs)| {
            let items = (at * batch..).take(batch).map(|item| format!("input {item}")).collect();
            take(Sample { inputs: inputs?, for_baseline: None, items })
        })
    };
    contest.run(size, each, Sample::len, Ok, options, control)
}

impl Sample {
    /// In elements.
    pub fn len(&self) -> usize {
        self.inputs.iter().map(Tensor::len).sum()
    }
}

/// A baseline and a candidate that correspond.
pub(crate) struct Contest(Pairing);

impl Contest {
    pub fn of_builds(baseline: ListedModel, candidate: ListedModel) -> Result<Self> {
        let baseline = Baseline::Build(Build::new(baseline.0, baseline.1)?.into());
        Pairing::new(baseline, Build::new(candidate.0, candidate.1)?).map(Self)
    }

    /// It can only be run on the input that the tensors are for.
    pub fn with_float(tensors: Vec<(String, Tensor)>, candidate: ListedModel) -> Result<Self> {
        Pairing::new(Baseline::float(tensors), Build::new(candidate.0, candidate.1)?).map(Self)
    }

    pub fn batch(&self) -> usize {
        self.0.candidate.model.inputs().first().map_or(1, |spec| spec.batch())
    }

    /// Whether it can tell which layers belong in BF16.
    pub fn has_float_baseline(&self) -> bool {
        self.0.baseline.build().is_none_or(|build| build.is_float)
    }

    /// `each` hands over `size[0]` inferences with `size[1]` items in all, of `elements` each, which
    /// `load` makes ready on any thread. Only a few are held at a time.
    pub fn run<T: Send>(
        &self,
        [inferences, items]: [usize; 2],
        each: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>,
        elements: impl Fn(&T) -> usize,
        load: impl Fn(T) -> Result<Sample> + Sync,
        options: &CompareOptions,
        control: Control,
    ) -> Result<CompareReport> {
        let pairing = &self.0;
        let scores = self.checked_scores(items, options)?;
        // A run from a layer to the end is half an inference, on average.
        let runs = pairing.baseline.build().map_or(0, |_| pairing.layers.len());
        let work = pairing.baseline.build().map_or(0, |it| it.work).saturating_mul(runs) / 2;
        let affordable = (RANKING_WORK / work.max(1)).clamp(RANKED[0], RANKED[1]);
        let ranked = options.rank_on.map_or(affordable, NonZeroUsize::get).min(inferences);
        let (total, done) = (inferences + ranked * runs, AtomicUsize::new(0));
        let meter = Meter { pairing, scores, control, total, done };

        let mut tally = Tally::new(pairing, options);
        let mut run_round = |round: Vec<(usize, T)>| -> Result<()> {
            let others = if tally.has_earliest_parting() { Depth::Outputs } else { Depth::Layers };
            let one = |runners: &mut Runners, (index, pending): (usize, T)| {
                let depth =
                    if index * ranked % inferences < ranked { Depth::Errors } else { others };
                let sample = load(pending)?;
                let measured = self
                    .check_sample(&sample)
                    .and_then(|()| meter.measure(runners, &sample, depth));
                let measured = measured.map_err(|error| match error.kind() {
                    ErrorKind::Cancelled => error,
                    _ => error.about(&sample.items[0]),
                })?;
                Ok((index, measured, (index == 0).then_some(sample)))
            };
            let all = round.into_iter().par_bridge().map_init(Runners::default, one);
            let mut all = all.collect::<Result<Vec<_>>>()?;
            // Sums of floats must not depend on the threads.
            all.sort_by_key(|it| it.0);
            all.into_iter().for_each(|(_, measured, sample)| tally.add(measured, sample));
            Ok(())
        };
        let (mut round, mut held, mut taken) = (Vec::new(), 0, 0);
        each(&mut |pending| {
            held += elements(&pending);
            round.push((taken, pending));
            taken += 1;
            if is_full_round(round.len(), held) {
                held = 0;
                run_round(std::mem::take(&mut round))?;
            }
            Ok(())
        })?;
        run_round(round)?;
        if taken != inferences {
            bail!("the inputs changed while they were read; run it again");
        }
        tally.report(control)
    }

    /// Refuses an array that would stand for other values in the two builds.
    fn check_sample(&self, sample: &Sample) -> Result<()> {
        let Some(baseline) = self.0.baseline.build().filter(|_| sample.for_baseline.is_none())
        else {
            return Ok(());
        };
        let [theirs, ours] = [&baseline.model, &self.0.candidate.model];
        if !take_same_arrays(theirs, ours) {
            bail!(
                "no array suits both builds, which take {} and {}; give pictures",
                theirs.wanted(),
                ours.wanted()
            );
        }
        for ((a, b), given) in theirs.inputs().iter().zip(ours.inputs()).zip(&sample.inputs) {
            let is_raw = !given.dtype().is_float() && !a.has_pixels();
            if is_raw && (a.dtype(), a.scale()) != (b.dtype(), b.scale()) {
                bail!(
                    "{} values mean something else to {a} than to {b}; give floats",
                    given.dtype()
                );
            }
        }
        Ok(())
    }

    /// The class scores, if there are any. It refuses options that do not fit them or the inputs.
    fn checked_scores(
        &self,
        items: usize,
        options: &CompareOptions,
    ) -> Result<Option<ClassScores>> {
        let model = &self.0.candidate.model;
        let gates = [("min_top1", options.min_top1), ("min_agreement", options.min_agreement)];
        for (name, minimum) in gates.into_iter().filter_map(|it| Some((it.0, it.1?))) {
            if !(0.0..=1.0).contains(&minimum) {
                let cause =
                    format!("`{name}` is {minimum}; give a share from 0 to 1, such as 0.95");
                return Err(Error::new(cause).naming(name));
            }
            model.class_scores(name)?;
        }
        let Some(labels) = &options.labels else {
            if options.min_top1.is_some() {
                let cause = "`min_top1` needs `labels`, or inputs in subfolders named 0, 1, ...";
                return Err(Error::new(cause).naming("min_top1").naming("labels"));
            }
            return Ok(model.class_scores("labels").ok());
        };
        let scores = model.class_scores("labels")?;
        let wrong = labels.iter().position(|&label| label >= scores.classes);
        let cause = match wrong {
            _ if labels.len() != items => format!(
                "`labels` has {}, for {}; give one for each",
                count(labels.len(), "label"),
                count(items, "input")
            ),
            Some(at) => format!(
                "`labels` gives input {at} the class {}, and the model's are 0 to {}",
                labels[at],
                scores.classes - 1
            ),
            None => return Ok(Some(scores)),
        };
        Err(Error::new(cause).naming("labels"))
    }
}
