//! The runs that one input takes.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::build::{Build, LayerValues};
use super::pairing::{Baseline, Pair, Pairing};
use super::sums::{ErrorSums, LayerSums, OutputSums, distance};
use crate::runtime::Hooks;
use crate::runtime::scores::{ClassScores, ranked};
use crate::{Control, ErrorKind, Inference, Result, Runner, Tensor, TensorSpec, Warning};

/// A thread gets at least this many layers of an input, since it repeats the baseline's run.
const LAYERS_PER_THREAD: usize = 16;

/// The inputs of one inference, as the user gave them.
pub(crate) struct Sample {
    /// In the candidate's order.
    pub inputs: Vec<Tensor>,
    /// If the baseline takes a picture in another form.
    pub for_baseline: Option<Vec<Tensor>>,
    /// How messages name each item of the batch that counts.
    pub items: Vec<String>,
}

impl Sample {
    pub(super) fn baseline_inputs(&self) -> &[Tensor] {
        self.for_baseline.as_ref().unwrap_or(&self.inputs)
    }
}

/// How closely an input is looked at.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Depth {
    Outputs,
    /// Also where the builds part.
    Layers,
    /// Also each layer's error and effect.
    Errors,
}

pub(super) struct Measured {
    pub items: Vec<String>,
    /// Whether the outputs have the same types, scales and bits.
    pub is_identical: bool,
    pub outputs: Vec<OutputSums>,
    /// For each item, the class that the baseline and the candidate choose.
    pub classes: Vec<[usize; 2]>,
    pub parting: Option<Parting>,
    /// For each pair, or nothing.
    pub layers: Vec<LayerSums>,
    pub warnings: Vec<Warning>,
}

/// The first layer that differs.
pub(super) struct Parting {
    /// Among the pairs.
    pub pair: usize,
    pub differing: usize,
    pub largest: f64,
}

pub(super) struct Meter<'a> {
    pub pairing: &'a Pairing,
    pub scores: Option<ClassScores>,
    pub control: Control<'a>,
    /// Of runs.
    pub total: usize,
    pub done: AtomicUsize,
}

/// The baseline's and the candidate's, kept from one input to the next.
pub(super) type Runners = [Option<Runner>; 2];

impl Build {
    pub(super) fn named<'a>(&'a self, inputs: &'a [Tensor]) -> Vec<(&'a str, &'a Tensor)> {
        self.model.inputs().iter().map(TensorSpec::name).zip(inputs).collect()
    }

    /// An ordinary run, which gives every layer or only the outputs.
    fn infer(
        &self,
        runner: &mut Option<Runner>,
        inputs: &[Tensor],
        depth: Depth,
    ) -> Result<(LayerValues, Vec<Warning>)> {
        let runner = match runner {
            Some(kept) => kept,
            None => runner.insert(self.model.runner()?),
        };
        let mut tap = self.reader();
        let Inference { outputs, warnings } = match depth {
            Depth::Outputs => runner.run(&self.named(inputs))?,
            _ => runner.observe(&self.named(inputs), &mut tap)?,
        };
        for (name, tensor) in outputs {
            let layer = self.forms.iter().rposition(|it| it.name == name);
            layer.into_iter().for_each(|at| tap.read[at] = Some(tensor.clone()));
        }
        Ok((tap.read, warnings))
    }

    /// A runner that is ready for the first step.
    pub(super) fn started(&self, inputs: &[Tensor]) -> Result<Runner> {
        let mut runner = self.model.runner()?;
        runner.load(&self.model.arrange(&self.named(inputs))?);
        runner.reset();
        Ok(runner)
    }
}

fn known(values: &[Option<Tensor>], layer: usize) -> &Tensor {
    values[layer].as_ref().expect("a run that ends has had every piece")
}

impl Meter<'_> {
    pub fn measure(
        &self,
        runners: &mut Runners,
        sample: &Sample,
        depth: Depth,
    ) -> Result<Measured> {
        let Pairing { baseline, candidate, outputs, .. } = self.pairing;
        let (found, mut warnings) = candidate.infer(&mut runners[1], &sample.inputs, depth)?;
        let inferred;
        let right = match baseline {
            Baseline::Float(_, values) => values,
            Baseline::Build(build) => {
                let (values, own) =
                    build.infer(&mut runners[0], sample.baseline_inputs(), depth)?;
                let own = own.into_iter().filter(|it| !warnings.contains(it));
                warnings.extend(own.map(|it| it.about("baseline")).collect::<Vec<_>>());
                inferred = values;
                &inferred
            }
        };
        self.count()?;

        let (mut sums, mut classes) = (Vec::new(), Vec::new());
        for (number, &pair) in outputs.iter().enumerate() {
            let [theirs, ours] = self.real(pair, right, known(&found, pair.candidate));
            sums.push(OutputSums::of(&theirs, &ours, &candidate.forms[pair.candidate].shape));
            if let Some(scores) = self.scores.filter(|it| it.output == number) {
                let rows = theirs.chunks(scores.classes).zip(ours.chunks(scores.classes));
                let best = |rows: (&[f32], &[f32])| [rows.0, rows.1].map(|it| ranked(it)[0]);
                classes = rows.take(sample.items.len()).map(best).collect();
            }
        }
        Ok(Measured {
            is_identical: outputs.iter().all(|&pair| self.has_same_bits(pair, right, &found)),
            outputs: sums,
            classes,
            parting: (depth >= Depth::Layers).then(|| self.parting(right, &found)).flatten(),
            layers: match depth {
                Depth::Errors => self.errors(sample, right, found)?,
                _ => Vec::new(),
            },
            items: sample.items.clone(),
            warnings,
        })
    }

    fn count(&self) -> Result<()> {
        self.control.advance(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total)
    }

    fn has_same_bits(&self, pair: Pair, right: &LayerValues, found: &LayerValues) -> bool {
        let [theirs, ours] = self.pairing.forms(pair);
        theirs.is_like(ours)
            && known(right, pair.baseline).bytes() == known(found, pair.candidate).bytes()
    }

    /// The real values of the baseline's layer, and of a tensor of the candidate's. They are equal
    /// where either computes nothing.
    fn real(&self, pair: Pair, right: &LayerValues, found: &Tensor) -> [Vec<f32>; 2] {
        let [theirs, ours] = self.pairing.forms(pair);
        let right = theirs.real(known(right, pair.baseline));
        // Of two roundings of one scale, neither is an error.
        let mut found = if theirs.is_like(ours) { theirs } else { ours }.real(found);
        [theirs, ours].iter().for_each(|form| form.fill_gaps(&mut found, &right));
        [right, found]
    }

    fn parting(&self, right: &LayerValues, found: &LayerValues) -> Option<Parting> {
        let pairs = self.pairing.layers.iter().copied().enumerate();
        let mut suspects = pairs.filter(|&(_, pair)| {
            self.pairing.is_same_layer(pair) && !self.has_same_bits(pair, right, found)
        });
        suspects.find_map(|(number, pair)| {
            let [right, found] = self.real(pair, right, known(found, pair.candidate));
            let differing = right.iter().zip(&found).filter(|(a, b)| distance(**a, **b) > 0.0);
            let (differing, largest) = (differing.count(), ErrorSums::of(&right, &found).largest);
            (differing > 0).then_some(Parting { pair: number, differing, largest })
        })
    }

    fn errors(
        &self,
        sample: &Sample,
        right: &LayerValues,
        plain: LayerValues,
    ) -> Result<Vec<LayerSums>> {
        let Pairing { baseline, candidate, layers, .. } = self.pairing;
        let mut stored = vec![None; candidate.forms.len()];
        for &pair in layers {
            let [theirs, ours] = self.pairing.forms(pair);
            let mut nearest = ours.nearest(theirs, known(right, pair.baseline))?;
            theirs.fill_gaps(nearest.bytes_mut(), known(&plain, pair.candidate).bytes());
            stored[pair.candidate] = Some(nearest);
        }
        let mut tap = candidate.replacer(&stored, true);
        let hooks =
            Hooks { intervention: Some(&mut tap), control: self.control, ..Hooks::default() };
        candidate.started(&sample.inputs)?.resume(0..usize::MAX, hooks)?;
        let fed = tap.read;

        let sums = |&pair: &Pair| {
            let against =
                |found: &LayerValues| self.real(pair, right, known(found, pair.candidate));
            let error = |[right, found]: [Vec<f32>; 2]| ErrorSums::of(&right, &found);
            let [real, nearest] = against(&stored);
            // Rounding moves a value by half a step at most.
            let ours = &candidate.forms[pair.candidate];
            let reach = ours.scale.map_or(f32::INFINITY, |step| 0.501 * step);
            let beyond = real.iter().zip(&nearest).filter(|(a, b)| (**a - **b).abs() > reach);
            LayerSums {
                saturated: ErrorSums::of_pairs(beyond),
                stored: ErrorSums::of(&real, &nearest),
                fed: error(against(&fed)),
                plain: error(against(&plain)),
                effect: ErrorSums::default(),
            }
        };
        let mut all: Vec<_> = layers.iter().map(sums).collect();
        drop((stored, plain));

        if let Some(build) = baseline.build() {
            let mut order: Vec<_> = (0..layers.len()).collect();
            order.sort_by_key(|&at| build.starts[layers[at].baseline]);
            let stripes = rayon::current_num_threads().min(order.len().div_ceil(LAYERS_PER_THREAD));
            let effects = (0..stripes).into_par_iter().map(|stripe| {
                let own = order.iter().copied().skip(stripe).step_by(stripes);
                self.effects(build, sample, own, [right, &fed])
            });
            for (at, effect) in effects.collect::<Result<Vec<_>>>()?.concat() {
                all[at].effect = effect;
            }
        }
        Ok(all)
    }

    /// Runs the baseline up to each of these pairs in turn, and a copy of it from there to the end
    /// with that layer replaced.
    fn effects(
        &self,
        build: &Build,
        sample: &Sample,
        pairs: impl Iterator<Item = usize>,
        [right, fed]: [&LayerValues; 2],
    ) -> Result<Vec<(usize, ErrorSums)>> {
        let control = self.control;
        let (mut trunk, mut position) = (build.started(sample.baseline_inputs())?, 0);
        let (mut branch, mut replaced) = (build.model.runner()?, vec![None; build.forms.len()]);
        let outputs = self.pairing.outputs.iter().map(|pair| pair.baseline);
        let real = |at: usize, tensor: &Tensor| build.forms[at].real(tensor);
        let before: Vec<_> = outputs.clone().flat_map(|at| real(at, known(right, at))).collect();

        let mut effects = Vec::new();
        for number in pairs {
            let pair = self.pairing.layers[number];
            let ([theirs, ours], own) = (self.pairing.forms(pair), known(right, pair.baseline));
            let mut changed = theirs.nearest(ours, known(fed, pair.candidate))?;
            ours.fill_gaps(changed.bytes_mut(), own.bytes());
            let mut after = before.clone();
            if changed.bytes() != own.bytes() {
                let start = build.starts[pair.baseline];
                let part = std::mem::replace(&mut position, start)..start;
                trunk.resume(part, Hooks { control, ..Hooks::default() })?;
                branch.fork(&trunk);
                replaced[pair.baseline] = Some(changed);
                let mut tap = build.replacer(&replaced, false);
                let hooks = Hooks { intervention: Some(&mut tap), control, ..Hooks::default() };
                match branch.resume(start..usize::MAX, hooks) {
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    // A CPU routine refused the changed values, so there are no outputs.
                    Err(_) => after.fill(0.0),
                    Ok(()) => {
                        after.clear();
                        for at in outputs.clone() {
                            let spec = build.plan.layers[at].spec.as_ref();
                            let tensor = branch.read(spec.expect("an output has an entry"))?;
                            after.extend(real(at, &tensor));
                        }
                    }
                }
                replaced[pair.baseline] = None;
            }
            effects.push((number, ErrorSums::of(&before, &after)));
            self.count()?;
        }
        Ok(effects)
    }
}
