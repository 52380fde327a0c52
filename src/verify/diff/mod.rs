//! `diff`: two semantics over every input.

mod brute;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::domain::Axis;
use super::variant::Variant;
use crate::error::bail;
use crate::ops::{Bound, Op, Params, Point, RowPart, Semantics, Witness};
use crate::simd::Level;
use crate::tensor::views;
use crate::vectors::writer::{NewCase, NewFile};
use crate::{DType, Isa, Result, Tensor, Warning};
use tally::{Example, Tally, Verdict};

const MAX_INPUTS: u64 = 1 << 32;
/// Only a left shift that wraps again and again gives this many runs, and then all are alike.
const TRIAL_RUNS: u64 = 1 << 16;
/// Finding the end of a run takes about as long as visiting this many inputs.
const INPUTS_PER_RUN: u64 = 32;

/// A semantics with its parameters.
pub(crate) struct Side {
    pub semantics: Semantics,
    pub params: Params,
}

pub(crate) struct Request {
    pub op: &'static Op,
    pub sides: [Side; 2],
    pub dtype: DType,
    /// The values of each input.
    pub axes: Vec<Axis>,
    /// Visit every input, and hold the kernels of these levels against the references.
    pub brute_force: Option<Vec<Level>>,
    pub examples: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Diff {
    pub op: &'static str,
    pub semantics: [String; 2],
    pub dtype: DType,
    pub method: &'static str,
    /// These four are over all channels.
    pub inputs: u64,
    pub differing: u64,
    pub undefined: u64,
    pub max_steps: u64,
    pub channels: Vec<ChannelDiff>,
    /// The differing inputs of least magnitude.
    pub examples: Vec<Explained>,
    /// The least input with the largest difference.
    pub largest: Option<Explained>,
    /// The least undefined input for each cause.
    pub undefined_examples: Vec<Explained>,
    /// The levels whose kernels were held against the references.
    pub isas: Vec<Isa>,
    pub kernel_faults: Vec<String>,
    /// About the parameters.
    pub warnings: Vec<Warning>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct ChannelDiff {
    pub channel: usize,
    pub differing: u64,
    pub undefined: u64,
    pub max_steps: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Explained {
    pub channel: usize,
    pub steps: [Witness; 2],
    #[serde(skip)]
    pub at: Point,
}

impl Request {
    fn name(&self, side: usize) -> &str {
        self.sides[side].semantics.name()
    }

    /// One side's reference for one channel alone, on a row of `length` elements.
    fn bind(&self, side: usize, channel: usize, length: usize) -> Result<Bound> {
        let params = self.sides[side].params.of_channel(channel);
        self.sides[side].semantics.bind(&params, self.dtype, &self.op.shape_for(&params, 1, length))
    }

    fn bind_both(&self, channel: usize, length: usize) -> Result<[Bound; 2]> {
        Ok([self.bind(0, channel, length)?, self.bind(1, channel, length)?])
    }

    /// Checks the request, and returns the number of channels and of inputs in each.
    pub fn size(&self) -> Result<(usize, u64)> {
        let channels = self.sides.iter().find_map(|side| side.params.list_length()).unwrap_or(1);
        for Side { semantics, params } in &self.sides {
            let shape = params
                .list_length()
                .map_or_else(|| self.op.shape_for(params, 1, 1), |_| params.shape_for(channels, 1));
            semantics.bind(params, self.dtype, &shape)?;
        }
        let [a, b] = self.bind_both(0, 1)?;
        if a.output_types != b.output_types {
            bail!("the two sides give different types, which cannot be compared");
        }
        match self.axes.iter().try_fold(1u64, |count, axis| count.checked_mul(axis.count())) {
            Some(count @ ..=MAX_INPUTS) => Ok((channels, count)),
            _ => bail!(
                "{} in {} has more than 2^32 inputs; fix all but one, as in {}",
                self.op.name,
                self.dtype,
                self.op.inputs[1..]
                    .iter()
                    .map(|name| format!("--param {name}=1"))
                    .collect::<Vec<_>>()
                    .join(" ")
            ),
        }
    }

    fn explain(&self, Example { channel, operands, place, .. }: Example) -> Result<Explained> {
        let (bounds, at) = (self.bind_both(channel, 1)?, Point::new(operands, 0, place));
        Ok(Explained {
            channel,
            steps: [0, 1].map(|side| Witness::new(self.op, self.name(side), &bounds[side], &at)),
            at,
        })
    }
}

fn places([a, b]: &[Bound; 2]) -> &'static [RowPart] {
    a.places_with(b)
}

pub(crate) fn diff(request: &Request, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Diff> {
    let (channels, each) = request.size()?;
    let by_thresholds = request.brute_force.is_none() && request.bind(0, 0, 1)?.stepwise;
    let done = AtomicUsize::new(0);
    let advance = |inputs: u64| {
        progress(
            done.fetch_add(inputs as usize, Ordering::Relaxed) + inputs as usize,
            channels * each as usize,
        );
    };
    let visited = AtomicBool::new(false);
    let one = |channel| {
        let searched = by_thresholds.then(|| thresholds(request, channel, &advance)).transpose()?;
        searched.flatten().map(Ok).unwrap_or_else(|| {
            visited.store(true, Ordering::Relaxed);
            brute::visit_all(request, channel, &advance)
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
    let total = tallies.into_iter().fold(Tally::new(request.examples), Tally::merge);
    let explain = |examples: Vec<Example>| {
        examples.into_iter().map(|e| request.explain(e)).collect::<Result<Vec<_>>>()
    };
    let mut warnings = request.bind_both(0, 1)?.map(|bound| bound.warnings).concat();
    warnings.dedup();
    Ok(Diff {
        op: request.op.name,
        semantics: [0, 1].map(|side| request.name(side).into()),
        dtype: request.dtype,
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
        largest: total.largest.map(|example| request.explain(example)).transpose()?,
        undefined_examples: explain(total.causes.into_values().collect())?,
        isas: total.isas.into_iter().collect(),
        kernel_faults: total.faults.into_values().map(|fault| fault.describe(request)).collect(),
        warnings,
    })
}

/// Splits the domain into runs on which both results are constant. Gives up if they are so short
/// that visiting each input is faster.
fn thresholds(request: &Request, channel: usize, advance: &dyn Fn(u64)) -> Result<Option<Tally>> {
    let (bounds, axis) = (request.bind_both(channel, 1)?, request.axes[0]);
    let places = places(&bounds);
    let probe = |x| {
        let both = |&place| {
            bounds
                .each_ref()
                .map(|bound| Variant::right(bound).probe(&Point::new([x, 0.0, 0.0], 0, place)))
        };
        // A stepwise op has a body and at most a tail.
        let body = both(&places[0]);
        [body, places.get(1).map_or(body, both)]
    };
    let (mut tally, mut start, mut reported) =
        (Tally::new(request.examples), axis.first, axis.first);
    let mut close_run = |end: u64, probes: [[super::variant::Probe; 2]; 2]| {
        let outcomes =
            places.iter().zip(&probes).map(|(&place, [a, b])| (place, &a.outcome, &b.outcome));
        tally.add_run(Verdict::of(&bounds[0], outcomes), channel, axis, start..=end);
        start = end + 1;
        if start - reported >= 1 << 26 || end == axis.last {
            advance(start - std::mem::replace(&mut reported, start));
        }
    };
    let mut runs = 0;
    let search = axis.changes(axis.first, probe, |end, before, _| {
        close_run(end, before);
        runs += 1;
        match runs == TRIAL_RUNS && end - axis.first < TRIAL_RUNS * INPUTS_PER_RUN {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if search.is_break() {
        return Ok(None);
    }
    close_run(axis.last, probe(axis.value(axis.last)));
    Ok(Some(tally))
}

impl Diff {
    pub fn agrees(&self) -> bool {
        self.differing == 0 && self.undefined == 0 && self.kernel_faults.is_empty()
    }

    /// The input with the largest difference, unless it is among the examples already.
    pub fn further_example(&self) -> Option<&Explained> {
        let key = |example: &Explained| (example.channel, example.at.operands.map(f64::to_bits));
        self.largest
            .as_ref()
            .filter(|&largest| self.examples.iter().all(|e| key(e) != key(largest)))
    }

    /// The examples as cases, one for each semantics, that expect what it gives.
    pub fn vectors(&self, request: &Request) -> Result<NewFile> {
        let mut cases = Vec::new();
        for (example, number) in self.examples.iter().chain(self.further_example()).zip(1..) {
            // A row of 17 has a body and a tail in every semantics.
            let length = if places(&request.bind_both(0, 1)?).len() > 1 { 17 } else { 1 };
            for (side, bound) in request.bind_both(example.channel, length)?.iter().enumerate() {
                let shapes = request.op.input_shapes(&bound.shape);
                let inputs = shapes
                    .iter()
                    .zip(example.at.operands)
                    .map(|(shape, value)| Tensor::from_fn(self.dtype, shape, |_| value));
                let (inputs, mut expected) =
                    (inputs.collect::<Result<Vec<_>>>()?, bound.blank_outputs()?);
                if bound.reference(&views(&inputs), &mut expected).is_none() {
                    let (semantics, params) = (
                        request.sides[side].semantics.clone(),
                        request.sides[side].params.of_channel(example.channel),
                    );
                    let name = format!("example-{number}{}-{semantics}", ["a", "b"][side]);
                    cases.push(NewCase { name, semantics, params, inputs, expected });
                }
            }
        }
        let [a, b] = &self.semantics;
        let description = format!(
            "Inputs on which {a} and {b} differ, from `qdmsim diff`. The expected values are \
             qdmsim's own."
        );
        Ok(NewFile { description, generated: Vec::new(), cases })
    }
}
