//! From layers that differ to the instructions that made them so.
//!
//! Once a layer is wrong, the model is run again with each layer's output replaced by the
//! reference as soon as it has been read. A layer that is right in that run only inherited its
//! error.

use std::collections::HashMap;

use super::capture::{Capture, Captured, comparable};
use super::map::DifferenceMap;
use super::reference::Expected;
use super::replay::Replay;
use super::report::{Finding, Kind, LayerResult, Mismatch, Requantization, Site, Status};
use crate::hw::machine::{Engine, Mode};
use crate::num::Trace;
use crate::runtime::memory::LOCAL;
use crate::runtime::plan::{Piece, Plan, PlannedLayer};
use crate::runtime::timeline::Step;
use crate::runtime::{Hooks, Moment, Needs, Observer};
use crate::verify::compare::{Comparison, count};
use crate::{DType, Result};

pub(super) struct Judge<'a> {
    pub replay: &'a Replay<'a>,
    pub plan: &'a Plan,
    pub expected: &'a [Option<Expected>],
    pub tolerance: u64,
}

#[derive(Default)]
pub(super) struct Verdicts {
    pub layers: Vec<LayerResult>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Finding>,
}

/// A wrong element, followed back to the step that computed it.
#[derive(Clone, Copy)]
struct Author {
    position: usize,
    /// Which of that step's results it was.
    element: usize,
}

impl Judge<'_> {
    pub fn capture(&self) -> Capture<'_> {
        Capture::new(self.plan, self.expected)
    }

    /// A layer against its reference, if both are there.
    pub fn compare(
        &self,
        number: usize,
        captured: &[Option<Captured>],
    ) -> Result<Option<LayerResult>> {
        let (Some(expected), Some(captured)) = (&self.expected[number], &captured[number]) else {
            return Ok(None);
        };
        let layer = &self.plan.layers[number];
        let mut result = LayerResult {
            name: layer.name.to_owned(),
            dtype: layer.dtype,
            shape: layer.shape,
            status: Status::Equal,
            comparison: Comparison::default(),
            channels: Vec::new(),
            signed_zeros: false,
            map: None,
        };
        if expected.tensor != captured.tensor {
            let ([expected, actual], signed_zeros) =
                comparable(&expected.tensor, &captured.tensor)?;
            result.signed_zeros = signed_zeros;
            result.comparison = Comparison::new(&expected, &actual, self.tolerance);
            if result.comparison.differing > 0 {
                let (map, channels) = DifferenceMap::new(&expected, &actual, layer.shape);
                (result.map, result.channels) = (Some(map), channels);
                result.status =
                    if result.comparison.agrees() { Status::Tolerated } else { Status::Wrong };
            }
        }
        result.comparison.elements = captured.computed();
        Ok(Some(result))
    }

    /// Judges the layers as they were captured from the unchanged model.
    pub fn verdicts(&self, unchanged: &[Option<Captured>]) -> Result<Verdicts> {
        let quirks = self.replay.model.options.quirks;
        let (mut verdicts, mut repaired) = (Verdicts::default(), None);
        // For the unchanged and the repaired run, the findings whose steps are to be traced there.
        let mut authors: [Vec<(usize, Author)>; 2] = Default::default();
        for number in 0..self.plan.layers.len() {
            let Some(mut result) = self.compare(number, unchanged)? else { continue };
            let mut excuse = "which the tolerance lets through";
            if result.status == Status::Wrong {
                let repaired = repaired.get_or_insert_with(|| {
                    let mut capture = self.capture();
                    let hooks = Hooks { intervention: Some(&mut capture), ..Hooks::default() };
                    // If that run breaks off, the layers after it are judged as they were.
                    self.replay.run(quirks, hooks).ok();
                    capture.layers
                });
                // With nothing before it to inherit from, the unchanged run is the evidence.
                let all_equal = verdicts.layers.iter().all(|it| it.status == Status::Equal);
                let own = if all_equal { None } else { self.compare(number, repaired)? };
                if own.as_ref().is_none_or(|own| own.status == Status::Wrong) {
                    let run = usize::from(own.is_some());
                    let (evidence, captured) =
                        (own.as_ref().unwrap_or(&result), [unchanged, repaired][run]);
                    let (finding, author) = self.finding(number, evidence, captured, run == 1);
                    authors[run].extend(author.map(|author| (verdicts.findings.len(), author)));
                    verdicts.findings.push(finding);
                } else if verdicts.findings.is_empty() {
                    result.status = Status::Tolerated;
                    excuse = "handed on by tolerated layers; its own error is within the tolerance";
                } else {
                    result.status = Status::Inherited;
                }
            }
            if result.status == Status::Tolerated {
                let message = format!("{}, {excuse}", result.comparison);
                verdicts.notes.push(Finding::of_layer(&result.name, 0, Kind::Tolerated, message));
            }
            verdicts.layers.push(result);
        }
        let mut signed = verdicts.layers.iter().filter(|layer| layer.signed_zeros);
        if let Some(first) = signed.next() {
            let message = format!(
                "-0 and 0 were taken as equal, in {} from here on",
                count(1 + signed.count(), "layer")
            );
            verdicts.notes.push(Finding::of_layer(&first.name, 0, Kind::SignedZero, message));
        }
        for (run, authors) in authors.iter().enumerate().filter(|(_, authors)| !authors.is_empty())
        {
            let mut tracer = Tracer::default();
            authors.iter().for_each(|&(at, it)| {
                tracer.wanted.entry(it.position).or_default().push((at, it.element))
            });
            let mut repair = self.capture();
            let intervention = (run == 1).then_some(&mut repair as _);
            self.replay.run(quirks, Hooks { intervention, ..Hooks::watching([&mut tracer]) }).ok();
            for (at, requantization) in tracer.found {
                if let Some(mismatch) = &mut verdicts.findings[at].mismatch {
                    mismatch.requantization = Some(requantization);
                }
            }
        }
        Ok(verdicts)
    }

    fn finding(
        &self,
        number: usize,
        result: &LayerResult,
        captured: &[Option<Captured>],
        repaired: bool,
    ) -> (Finding, Option<Author>) {
        let (layer, comparison) = (&self.plan.layers[number], &result.comparison);
        let first = comparison.first.as_ref().expect("the layer is wrong");
        let piece = captured[number].as_ref().and_then(|it| it.origin(first.index));
        let piece = &self.plan.pieces[piece.expect("only a captured element can differ")];
        let author = self.author(piece, &first.position);
        let mut message = comparison.to_string();
        if self.tolerance > 0 {
            message += &format!(" (the tolerance is {})", count(self.tolerance, "step"));
        }
        let doubt = self.doubt(number);
        if layer.is_input() && author.is_none() {
            message += "; the reference was made from another input";
        } else if repaired && doubt.is_none() {
            message += ", even with the reference's values as its inputs";
        }
        let site = author.map(|author| self.replay.site(author.position)).unwrap_or_default();
        let site = Site { layer: Some(layer.name.to_owned()), ..site };
        let position = author.map_or(piece.position, |author| author.position);
        let mismatch = Mismatch {
            comparison: comparison.clone(),
            causes: Vec::new(),
            doubt,
            requantization: None,
        };
        let finding = Finding {
            channels: result.channels.clone(),
            mismatch: Some(mismatch),
            ..Finding::new(site, position, Kind::Mismatch, message)
        };
        (finding, author)
    }

    /// Why the inputs of a layer may have been wrong although all that could be was repaired.
    fn doubt(&self, number: usize) -> Option<String> {
        let mut before = self.plan.layers.iter().zip(self.expected).take(number).rev();
        let nearest =
            before.find_map(|(PlannedLayer { name, dtype, .. }, expected)| match expected {
                None => Some(format!("`{name}` was not compared")),
                Some(it) if it.tensor.dtype() != *dtype => {
                    Some(format!("the reference of `{name}` does not fit {dtype}"))
                }
                Some(_) => None,
            });
        let unlisted = self.plan.shortfall.is_some() && !self.plan.layers[number].is_input();
        nearest.or(unlisted.then(|| "not all of them could be located".into()))
    }

    /// The last step that wrote an element of `piece`, or if that merely stored it, the one before.
    fn author(&self, piece: &Piece, at: &[usize]) -> Option<Author> {
        let layer = &self.plan.layers[piece.layer];
        // The TPU makes an f32 by writing only its high half.
        let high_half = if layer.dtype == DType::F32 { 2 } else { 0 };
        let row = self.plan.row_address(piece, [at[0], at[1], at[2]]);
        let address = row + at[3] * layer.dtype.size() + high_half;
        let writer = self.last_writer(piece.memory, address, piece.position)?;
        // A tile that was read in local memory too was right there, so the store is to blame.
        if piece.memory == LOCAL || layer.has_tiles() {
            return Some(writer);
        }
        let behind_store = || {
            let store = self.replay.steps[writer.position].instruction()?;
            let (_, source) = store.sources().pop().filter(|_| store.engine() == Engine::Tdma)?;
            let address = source.addresses().nth(writer.element)?;
            let computed =
                self.last_writer(self.replay.model.memory_of(source)?, address, writer.position)?;
            let instruction = self.replay.steps[computed.position].instruction()?;
            (instruction.engine() == Engine::Tiu).then_some(computed)
        };
        behind_store().or(Some(writer))
    }

    fn last_writer(&self, memory: usize, address: usize, before: usize) -> Option<Author> {
        (0..before).rev().find_map(|position| {
            let element = match self.replay.steps[position] {
                Step::Cpu(routine) => {
                    let mut outputs = routine.call.outputs.iter();
                    outputs
                        .any(|it| it.place.region == memory && it.range().contains(&address))
                        .then_some(0)
                }
                Step::Tpu { instruction, .. } => {
                    let to = instruction
                        .destination()
                        .filter(|to| self.replay.model.memory_of(to) == Some(memory))?;
                    to.ranges().iter().find(|range| range.contains(&address))?;
                    let holds =
                        |start: usize| (start..start + to.element().width()).contains(&address);
                    // An address in a higher plane of a wide result belongs to no one element.
                    Some(to.addresses().position(holds).unwrap_or(usize::MAX))
                }
            };
            Some(Author { position, element: element? })
        })
    }
}

/// Records the way of chosen elements through the output stage.
#[derive(Default)]
struct Tracer {
    /// By step, the findings that ask and their elements.
    wanted: HashMap<usize, Vec<(usize, usize)>>,
    found: Vec<(usize, Requantization)>,
}

impl Observer for Tracer {
    fn needs(&self, position: usize) -> Needs {
        if self.wanted.contains_key(&position) { Needs::ACCUMULATORS } else { Needs::default() }
    }

    fn stepped(&mut self, now: &Moment) {
        let Some((wanted, held)) = self.wanted.get(&now.position).zip(now.accumulators) else {
            return;
        };
        for &(finding, element) in wanted.iter().filter(|(_, element)| *element < held.sums.len()) {
            let (accumulator, stage) = (held.sums[element], &held.stage);
            let (channel, mut steps) =
                (stage.channels[stage.channel_of(element)], Trace::default());
            stage.apply(accumulator, channel, &mut steps);
            let (multiplier, rshift) = match stage.mode {
                Mode::Qdm { .. } => (Some(channel.multiplier), channel.rshift),
                Mode::Shift(shift) => (None, shift.bits as i8),
            };
            let bias = channel.bias;
            self.found
                .push((finding, Requantization { accumulator, bias, multiplier, rshift, steps }));
        }
    }
}
