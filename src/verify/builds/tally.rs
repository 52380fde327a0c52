//! All inputs together, and the report on them.

use std::collections::BTreeSet;

use super::build::Build;
use super::changes::changes;
use super::measure::{Measured, Parting, Sample};
use super::pairing::{Pair, Pairing};
use super::report::{
    BoardEstimate, BuildSummary, CompareReport, Flip, Gate, OutputError, PartingSummary, Precision,
    WipedChannels,
};
use super::sums::{LayerSums, OutputSums, Span};
use super::{CompareOptions, flow, rank};
use crate::error::bail;
use crate::verify::profile;
use crate::{Control, DType, Result, Warning, WarningKind};

/// This many warnings about single inputs are listed, and the rest counted.
const INPUT_WARNINGS: usize = 3;
/// A constant channel is wiped out if the baseline's strays this far from it, or this share of the
/// output's largest value if that is less.
const STRAY: f32 = 0.05;

pub(super) struct Tally<'a> {
    pairing: &'a Pairing,
    options: &'a CompareOptions,
    items: usize,
    ranked_on: usize,
    is_identical: bool,
    outputs: Vec<OutputSums>,
    layers: Vec<LayerSums>,
    /// With the first input that shows it.
    parting: Option<(Parting, String)>,
    /// Any one input, for the runs that only look at how the builds work.
    sample: Option<Sample>,
    /// Of items that have a class.
    classified: usize,
    right: [usize; 2],
    flips: Vec<(usize, Flip)>,
    warnings: BTreeSet<Warning>,
    /// The first warnings about single inputs, and how many there are.
    doubts: (Vec<Warning>, usize),
}

impl<'a> Tally<'a> {
    pub fn new(pairing: &'a Pairing, options: &'a CompareOptions) -> Self {
        Self {
            pairing,
            options,
            items: 0,
            ranked_on: 0,
            is_identical: true,
            outputs: vec![OutputSums::default(); pairing.outputs.len()],
            layers: vec![LayerSums::default(); pairing.layers.len()],
            parting: None,
            sample: None,
            classified: 0,
            right: [0; 2],
            flips: Vec::new(),
            warnings: BTreeSet::new(),
            doubts: (Vec::new(), 0),
        }
    }

    /// Whether the builds part at their first layer, so that no input can show an earlier one.
    pub fn has_earliest_parting(&self) -> bool {
        let Self { pairing, parting, .. } = self;
        let may_part = |&it: &Pair| pairing.is_same_layer(it) && !pairing.forms(it)[1].is_input;
        let earliest = pairing.layers.iter().position(may_part);
        parting.as_ref().is_some_and(|it| Some(it.0.pair) <= earliest)
    }

    /// Inputs must come in their order, and one of them with its `sample`.
    pub fn add(&mut self, measured: Measured, sample: Option<Sample>) {
        self.sample = self.sample.take().or(sample);
        let Measured { items, is_identical, outputs, classes, parting, layers, warnings } =
            measured;
        self.is_identical &= is_identical;
        self.outputs.iter_mut().zip(outputs).for_each(|(all, own)| all.add(own));
        self.ranked_on += if layers.is_empty() { 0 } else { items.len() };
        self.layers.iter_mut().zip(layers).for_each(|(all, own)| *all = all.and(own));
        let is_earlier =
            |own: &Parting| self.parting.as_ref().is_none_or(|it| own.pair < it.0.pair);
        if let Some(parting) = parting.filter(is_earlier) {
            self.parting = Some((parting, items[0].clone()));
        }
        self.classified += classes.len();
        for ((index, input), both @ [baseline, candidate]) in
            (self.items..).zip(&items).zip(classes)
        {
            let label = self.options.labels.as_ref().and_then(|all| all.get(index).copied());
            (0..2).for_each(|side| self.right[side] += usize::from(label == Some(both[side])));
            if baseline != candidate {
                self.flips.push((index, Flip { input: input.clone(), baseline, candidate, label }));
            }
        }
        for warning in warnings {
            if warning.kind() != WarningKind::Input {
                self.warnings.insert(warning);
                continue;
            }
            self.doubts.1 += 1;
            if self.doubts.0.len() < INPUT_WARNINGS {
                self.doubts.0.push(warning.about(&items[0]));
            }
        }
        self.items += items.len();
    }

    pub fn report(mut self, control: Control) -> Result<CompareReport> {
        let Some(sample) = &self.sample.take() else { bail!("there is no input to run") };
        let Self { pairing, options, .. } = self;
        let mut is_paired = vec![false; pairing.candidate.forms.len()];
        pairing.layers.iter().for_each(|pair| is_paired[pair.candidate] = true);
        let sources = flow::sources(&pairing.candidate, &sample.inputs, &is_paired, control)?;
        let ranking = rank::rank(pairing, &self.layers, &sources, options.qtable_layers);

        let (first_difference, parting) = self.difference(sample, control)?.unzip();
        let share =
            |part: usize| (self.classified > 0).then(|| part as f64 / self.classified as f64);
        let agreement = share(self.classified - self.flips.len());
        let top1 = options.labels.as_ref().and(share(self.right[0]).zip(share(self.right[1])));
        let gates = [
            ("top1", options.min_top1, top1.map(|it| it.1)),
            ("agreement", options.min_agreement, agreement),
        ];
        let gate = |(name, minimum, found): (_, Option<f64>, Option<f64>)| {
            let (minimum, found) = (minimum?, found.unwrap_or(0.0));
            Some(Gate { name, minimum, found, met: found >= minimum })
        };
        let outputs = pairing.outputs.iter().zip(&self.outputs).map(|(&pair, sums)| OutputError {
            name: pairing.forms(pair)[1].name.clone(),
            db: sums.error.db(),
            mean_error: sums.error.mean(),
            max_error: sums.error.largest,
            wiped: wiped(pairing, pair, sums),
        });
        let outputs = outputs.collect();

        let (doubts, all) = self.doubts;
        let more = (all > doubts.len()).then(|| {
            let text = format!("{} more warnings about inputs", all - doubts.len());
            Warning::new(WarningKind::Input, text)
        });
        let builds =
            [("baseline", pairing.baseline.build()), ("candidate", Some(&pairing.candidate))];
        let shortfalls = builds.into_iter().filter_map(|(role, build)| {
            let why = build?.plan.shortfall.as_ref()?;
            let text = format!("not every layer of the {role} is compared: {why}");
            Some(Warning::new(WarningKind::Coverage, text))
        });
        let (flipped, flips) = self.flips.into_iter().unzip();
        Ok(CompareReport {
            baseline: summary(pairing.baseline.build(), control)?,
            candidate: summary(Some(&pairing.candidate), control)?,
            input: "given in memory".into(),
            preprocessing: Vec::new(),
            inputs: self.items,
            ranked_on: self.ranked_on,
            identical: self.is_identical,
            first_difference,
            parting: parting.flatten(),
            agreement,
            top1: top1.map(Into::into),
            flipped,
            flips,
            outputs,
            worst: ranking.worst,
            layers: ranking.layers,
            qtable: ranking.qtable,
            unpaired: pairing.unpaired.clone(),
            gates: gates.into_iter().filter_map(gate).collect(),
            warnings: shortfalls.chain(self.warnings).chain(doubts).chain(more).collect(),
            class_names: Vec::new(),
            qtable_file: None,
        })
    }

    /// The first layer that differs or, failing that, an output in another form.
    fn difference(
        &self,
        sample: &Sample,
        control: Control,
    ) -> Result<Option<(String, Option<PartingSummary>)>> {
        let name = |pair| self.pairing.forms(pair)[1].name.clone();
        let Some((Parting { pair, differing, largest }, input)) = &self.parting else {
            let outputs = self.pairing.outputs.iter().zip(&self.outputs);
            let mut differing = outputs.filter(|&(&pair, sums)| {
                let [theirs, ours] = self.pairing.forms(pair);
                !theirs.is_like(ours) || sums.error.largest > 0.0
            });
            let first = differing.next().map(|it| it.0).or(self.pairing.outputs.first());
            return Ok(first.filter(|_| !self.is_identical).map(|&pair| (name(pair), None)));
        };
        let pair = self.pairing.layers[*pair];
        let summary = PartingSummary {
            input: input.clone(),
            elements: self.pairing.forms(pair)[1].len(),
            differing: *differing,
            largest: *largest,
            changes: changes(self.pairing, pair, sample, control)?,
        };
        Ok(Some((name(pair), Some(summary))))
    }
}

fn summary(build: Option<&Build>, control: Control) -> Result<BuildSummary> {
    let precision = match build {
        None => Precision::Float,
        Some(build) if build.is_float => Precision::Bf16,
        Some(build) if build.has_float_products => Precision::Mixed,
        Some(_) => Precision::Int8,
    };
    let path = build.and_then(|it| it.model.path());
    let profiled = build.map(|it| profile(&[&it.model], &Default::default(), control.quiet()));
    let estimate = profiled.transpose()?.map(|it| BoardEstimate {
        ms: it.ms,
        mhz: it.models[0].mhz,
        ion_bytes: it.ion_bytes,
        cpu_routines: it.models[0].not_timed.len(),
    });
    Ok(BuildSummary {
        file: path.map_or("given in memory".into(), |path| path.display().to_string()),
        chip: build.map(|it| it.model.chip()),
        precision,
        is_listed: build.is_none_or(|it| it.plan.shortfall.is_none()),
        estimate,
    })
}

fn wiped(pairing: &Pairing, pair: Pair, sums: &OutputSums) -> Option<WipedChannels> {
    let steps = &pairing.candidate.forms[pair.source.unwrap_or(pair.candidate)];
    let step = steps.scale.filter(|_| steps.dtype == DType::I8)?;
    let least = STRAY * (sums.error.peak as f32).min(1.0);
    sums.channels.iter().find_map(|(axis, spans)| {
        let lost = spans.iter().enumerate().filter_map(|(channel, &[right, Span(value, top)])| {
            let reach = if right.1 - value > value - right.0 { right.1 } else { right.0 };
            (value == top && (reach - value).abs() > least).then_some((channel, value, reach))
        });
        let lost: Vec<_> = lost.collect();
        let far = |it: &(usize, f32, f32)| (it.2 - it.1).abs();
        let &(_, value, reach) = lost.iter().max_by(|a, b| far(a).total_cmp(&far(b)))?;
        Some(WipedChannels {
            axis: *axis,
            channels: lost.iter().map(|it| it.0).collect(),
            value: lost.iter().all(|it| it.1 == value).then_some(value),
            reach,
            step,
        })
    })
}
