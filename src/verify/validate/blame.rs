//! From a wrong layer to the instruction that made it so.

use std::collections::{BTreeSet, HashMap};

use super::capture::{Captured, comparable};
use super::finding::{Finding, FindingKind, LayerMismatch, Site, TracedElement, share};
use super::judge::LayerJudge;
use super::lineage::tile;
use super::opinions::SecondOpinion;
use super::precision::relative_errors;
use super::report::LayerResult;
use super::suspects::Lead;
use crate::hw::machine::{Engine, Mode};
use crate::num::Trace;
use crate::runtime::memory::LOCAL;
use crate::runtime::plan::{Piece, PlannedLayer};
use crate::runtime::timeline::Step;
use crate::runtime::{Hooks, Moment, Needs, Observer};
use crate::tensor::coordinates;
use crate::verify::compare::{Comparison, Difference, count};
use crate::{DType, Result, Tensor};

/// The reading that shows a layer to be wrong.
pub(super) struct WrongReading<'a> {
    pub number: usize,
    pub expected: &'a Tensor,
    /// Where `expected` came from, if not from the reference.
    pub opinion: Option<&'a SecondOpinion>,
    pub captured: &'a Captured,
    pub result: &'a LayerResult,
    /// Whether the layers before it were replaced by their references.
    pub repaired: bool,
}

/// Makes a finding of each wrong layer.
pub(super) struct Blame<'a> {
    judge: &'a LayerJudge<'a>,
    findings: Vec<Finding>,
    uncomputed: Vec<usize>,
    /// For the unchanged and the repaired run.
    tracers: [Tracer; 2],
}

/// A wrong element, followed back to the step that computed it.
#[derive(Clone, Copy)]
struct Author {
    position: usize,
    /// Which of that step's results it was.
    element: usize,
}

/// How a wrong element came to be where it was found.
#[derive(Default)]
struct Trail {
    /// The step to name, and its result if the element is one.
    step: Option<usize>,
    author: Option<Author>,
    leads: Vec<Lead>,
    /// Why the element is none of the layer's results.
    stray: Option<String>,
}

impl<'a> Blame<'a> {
    pub fn new(judge: &'a LayerJudge) -> Self {
        Self { judge, findings: Vec::new(), uncomputed: Vec::new(), tracers: Default::default() }
    }

    pub fn add(&mut self, evidence: &WrongReading) -> Result<()> {
        let WrongReading { number, captured, repaired, .. } = *evidence;
        let LayerJudge { replay, plan, tolerance, .. } = *self.judge;
        let layer = &plan.layers[number];
        let (comparison, channels, mut message) = self.offence(evidence)?;
        let first = comparison.first.as_ref().expect("the layer is wrong");
        let origin = captured.origin(first.index).expect("only a captured element can differ");
        let (piece, doubt) = (&plan.pieces[origin], self.doubt(number));
        let mut trail = self.trail(piece, &first.position, wrong_half(evidence, first.index));

        if tolerance > 0 {
            message += &format!(" (the tolerance is {})", count(tolerance, "step"));
        }
        if layer.is_input() && trail.step.is_none() {
            message += "; the reference was made from another input";
        } else if doubt.is_none() && self.is_uncomputed(number, origin) {
            message += "; the layer has no instructions, so it holds what its memory held before";
            self.uncomputed.push(number);
            trail = Trail::default();
        } else if let Some(stray) = &trail.stray {
            message += &format!("; {stray}");
        } else if repaired && doubt.is_none() {
            message += ", even with the reference's values as its inputs";
        }
        if let Some(SecondOpinion { flaw, instead, .. }) = evidence.opinion {
            message += &format!("; {flaw}, so it was held against {instead}");
        }

        let Trail { step, author, leads, stray } = trail;
        if let Some(Author { position, element }) = author {
            let wanted = self.tracers[usize::from(repaired)].wanted.entry(position).or_default();
            wanted.push((self.findings.len(), element));
        }
        let site = step.map(|step| replay.site(step)).unwrap_or_default();
        let site = Site { layer: Some(layer.name.clone()), ..site };
        let position = step.unwrap_or(piece.position);
        let (own_error, causes) = (evidence.result.own_error, Vec::new());
        let sums_are_wrong = stray.is_some() || !replay.model.is_raw() && is_reordered(evidence);
        self.findings.push(Finding {
            channels: if replay.model.is_raw() { Vec::new() } else { channels },
            step,
            leads,
            mismatch: Some(LayerMismatch {
                comparison,
                own_error,
                causes,
                doubt,
                requantization: None,
                sums_are_wrong,
                piece: origin,
            }),
            ..Finding::new(site, position, FindingKind::Mismatch, message)
        });
        Ok(())
    }

    /// The findings, and the numbers of the layers that have no instructions.
    pub fn finish(mut self) -> (Vec<Finding>, Vec<usize>) {
        let replay = self.judge.replay;
        for (repaired, mut tracer) in [false, true].into_iter().zip(self.tracers) {
            if tracer.wanted.is_empty() {
                continue;
            }
            let mut repair = self.judge.capture();
            let intervention = repaired.then_some(&mut repair as _);
            let hooks = Hooks { intervention, ..Hooks::watching([&mut tracer]) };
            replay.run(replay.model.options.quirks, hooks).ok();
            for (at, element) in tracer.found {
                if let Some(mismatch) = &mut self.findings[at].mismatch {
                    mismatch.requantization = Some(element);
                }
            }
        }
        (self.findings, self.uncomputed)
    }

    /// The difference, its channels, and both in words. In a float layer, the first element and the
    /// channels are those that rounding does not explain.
    fn offence(&self, evidence: &WrongReading) -> Result<(Comparison, Vec<usize>, String)> {
        let WrongReading { number, expected, captured, result, .. } = *evidence;
        let mut comparison = result.comparison.clone();
        let Some((limit, worst)) =
            self.judge.limit(number, expected, captured).zip(result.own_error)
        else {
            return Ok((comparison, result.channels.clone(), result.comparison.to_string()));
        };
        let ([expected, actual], _) = comparable(expected, &captured.tensor)?;
        let errors = relative_errors(&expected, &actual, result.shape).enumerate();
        let past: Vec<_> = errors.filter(|&(_, error)| error > limit).map(|(at, _)| at).collect();
        let [_, channels, height, width] = result.shape;
        let channels: BTreeSet<_> =
            past.iter().map(|at| at / (height * width) % channels).collect();
        comparison.first = past.first().map(|&index| {
            let [expected, actual] =
                [&expected, &actual].map(|it| it.dtype().format(it.value(index)));
            Difference { index, position: coordinates(&result.shape, index), expected, actual }
        });
        let message = format!(
            "{} of {} elements are off by more than the {} that rounding explains; the worst is {}",
            past.len(),
            comparison.elements,
            share(limit),
            share(worst)
        );
        Ok((comparison, channels.into_iter().collect(), message))
    }

    /// Whether the layer has no step, and was wrong from its first piece on. A view has no step
    /// either, but it is right until something else overwrites it.
    fn is_uncomputed(&self, number: usize, origin: usize) -> bool {
        let LayerJudge { replay, plan, .. } = *self.judge;
        let name = Some(&plan.layers[number].name[..]);
        !replay.model.is_raw()
            && plan.pieces[..origin].iter().all(|piece| piece.layer != number)
            && (0..replay.steps.len()).all(|position| replay.layer(position) != name)
            && self.judge.routine_of(number).is_none()
    }

    /// Why the inputs of a layer may have been wrong although all that could be was repaired.
    fn doubt(&self, number: usize) -> Option<String> {
        let mut before = self.judge.plan.layers.iter().zip(self.judge.expected).take(number).rev();
        let nearest =
            before.find_map(|(PlannedLayer { name, dtype, .. }, expected)| match expected {
                None => Some(format!("`{name}` was not compared")),
                Some(it) if it.tensor.dtype() != *dtype => {
                    Some(format!("the reference of `{name}` does not fit {dtype}"))
                }
                Some(_) => None,
            });
        let unlisted =
            self.judge.plan.shortfall.is_some() && !self.judge.plan.layers[number].is_input();
        nearest.or(unlisted.then(|| "not all of them could be located".into()))
    }

    /// Follows an element of `piece` to its last writer or, if that merely stored it, the one before.
    fn trail(&self, piece: &Piece, at: &[usize], half: usize) -> Trail {
        let LayerJudge { replay, plan, .. } = *self.judge;
        let layer = &plan.layers[piece.layer];
        let row = plan.row_address(piece, [at[0], at[1], at[2]]);
        let address = row + at[3] * layer.dtype.size() + half;
        let writer = self.last_writer(piece.memory, address, piece.position);
        let made_by = |author: Author| Trail {
            step: Some(author.position),
            author: Some(author),
            ..Trail::default()
        };
        let left_by = |writer: Option<Author>, step, what: &str| {
            let site = writer.map(|it| replay.site(it.position));
            let stray = match site {
                Some(site) => format!("{what} bytes left by another layer ({site})"),
                None => format!("{what} bytes that nothing wrote"),
            };
            let writer = writer.filter(|it| tile(replay, it.position).is_some());
            let leads = Vec::from_iter(writer.map(|it| Lead::LeftOver(it.position)));
            Trail { step: Some(step), author: None, leads, stray: Some(stray) }
        };

        let own = self.own_steps(piece);
        let is_own = |it: &Author| own.binary_search(&it.position).is_ok();
        let target = |&position: &usize| {
            let to = replay.steps[position].instruction()?.destination()?;
            replay.model.place_of(to).map(|(memory, offset)| (memory, offset + to.address([0; 4])))
        };
        let is_local = |it: &&usize| target(it).is_some_and(|it| it.0 == LOCAL);
        let writers = own.iter().rev().filter(|it| is_local(it) == (piece.memory == LOCAL));
        let distance = |it: &&usize| {
            target(it).filter(|_| piece.memory != LOCAL).map(|it| it.1.abs_diff(address))
        };
        // If the layer did write the element, whoever wrote it later is to blame.
        let was_written = |mut it: Author| loop {
            match self.last_writer(piece.memory, address, it.position) {
                _ if is_own(&it) => break true,
                Some(earlier) if own.first().is_some_and(|&first| earlier.position >= first) => {
                    it = earlier
                }
                _ => break false,
            }
        };
        if let Some(&nearest) =
            writers.min_by_key(distance).or(own.last()).filter(|_| !writer.is_some_and(was_written))
        {
            return left_by(writer, nearest, "where the first wrong element should be, there are");
        }
        let Some(writer) = writer else { return Trail::default() };
        // A tile that was read in local memory too was right there, so the store is to blame.
        let store = replay.steps[writer.position].instruction();
        let store = store.filter(|it| {
            it.engine() == Engine::Tdma && piece.memory != LOCAL && !layer.has_tiles()
        });
        let source = store.and_then(|it| it.sources().pop()).map(|(_, source)| source);
        let source = source.filter(|it| replay.model.memory_of(it) == Some(LOCAL));
        let Some(address) = source.and_then(|it| it.addresses().nth(writer.element)) else {
            return made_by(writer);
        };
        let computes = own.iter().any(|it| is_local(&it));
        match self.last_writer(LOCAL, address, writer.position) {
            found if computes && is_own(&writer) && !found.as_ref().is_some_and(is_own) => {
                left_by(found, writer.position, "this store reads")
            }
            Some(it)
                if replay.steps[it.position]
                    .instruction()
                    .is_some_and(|it| it.engine() == Engine::Tiu) =>
            {
                Trail { leads: vec![Lead::Store(writer.position)], ..made_by(it) }
            }
            _ => made_by(writer),
        }
    }

    /// The steps that are known to work on `piece`: those of a tile, or all of a layer that is
    /// read whole.
    fn own_steps(&self, piece: &Piece) -> Vec<usize> {
        let LayerJudge { replay, plan, .. } = *self.judge;
        let (name, end) = (&plan.layers[piece.layer].name, piece.position.min(replay.steps.len()));
        let is_named = |&at: &usize| plan.shortfall.is_none() && replay.layer(at) == Some(name);
        let mut own: Vec<_> = (0..end).filter(|at| replay.model.is_raw() || is_named(at)).collect();
        let last = own.last().map(|&at| tile(replay, at));
        own.retain(|&at| piece.memory != LOCAL || Some(tile(replay, at)) == last);
        own
    }

    fn last_writer(&self, memory: usize, address: usize, before: usize) -> Option<Author> {
        (0..before).rev().find_map(|position| {
            let element = match self.judge.replay.steps[position] {
                Step::Cpu(routine) => {
                    let mut outputs = routine.call.outputs.iter();
                    outputs
                        .any(|it| it.place.region == memory && it.range().contains(&address))
                        .then_some(0)
                }
                Step::Tpu { instruction, .. } => {
                    let to = instruction.destination()?;
                    let place = self.judge.replay.model.place_of(to).filter(|it| it.0 == memory)?;
                    let address = address.checked_sub(place.1)?;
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

/// Where in a wrong element to look. The TPU clears an f32, and then writes its high half.
fn wrong_half(WrongReading { expected, captured, .. }: &WrongReading, index: usize) -> usize {
    let high = |it: &Tensor| (it.value(index) as f32).to_bits() >> 16;
    if expected.dtype() == DType::F32 && high(expected) != high(&captured.tensor) { 2 } else { 0 }
}

/// Whether, in some channel, the reference ranks the elements in another order than the layer does.
/// An output stage keeps the order of its sums, or turns it round, whatever its parameters are.
fn is_reordered(WrongReading { expected, captured, result, .. }: &WrongReading) -> bool {
    let [batch, channels, height, width] = result.shape;
    let is_monotone = |pairs: &[(i32, i32)]| pairs.is_sorted_by_key(|it| it.1);
    let reordered = |&channel: &usize| {
        let rows = (0..batch)
            .flat_map(|n| (0..height).map(move |h| (n * channels + channel) * height + h));
        let pair = |at| (captured.tensor.value(at) as i32, expected.value(at) as i32);
        let rows = rows.map(|row| (row * width..(row + 1) * width).map(pair));
        // A row that is right may be of another tile, with other parameters.
        let mut pairs: Vec<_> =
            rows.filter(|row| row.clone().any(|it| it.0 != it.1)).flatten().collect();
        pairs.sort_unstable();
        let rises = is_monotone(&pairs);
        pairs.sort_unstable_by_key(|it| (-it.0, it.1));
        !rises && !is_monotone(&pairs)
    };
    !result.dtype.is_float() && result.channels.iter().any(reordered)
}

/// Records the way of chosen elements through the output stage.
#[derive(Default)]
struct Tracer {
    /// By step, the findings that ask and their elements.
    wanted: HashMap<usize, Vec<(usize, usize)>>,
    found: Vec<(usize, TracedElement)>,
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
                .push((finding, TracedElement { accumulator, bias, multiplier, rshift, steps }));
        }
    }
}
