//! The traces that a wrong address, stride or wait leaves in the data flow. Sound models have some
//! too, so they only rank the suspects of a finding.

use std::collections::{HashMap, HashSet};

use super::lineage::{Lineage, tile};
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::Instruction;
use crate::runtime::flow::{Origin, Supply};
use crate::runtime::memory::LOCAL;
use crate::verify::compare::count;

/// How much each counts, on no scale but its own.
const UNREAD: i32 = 100;
const RACES: i32 = 80;
const REPEATS: i32 = 70;
const STRADDLES: i32 = 60;
const UNENCODABLE: i32 = 50;
const ODD_ADDRESS: i32 = 50;
const STRAY_STORE: i32 = 40;
const MISFIT: i32 = 30;
const PATCHED: i32 = 6;
const PARTLY_UNREAD: i32 = 1;
const WHOLE_WEIGHT: i32 = -3;

/// Below this, an oddity is too common to speak of, or to name a step that is no source.
pub(super) const NOTABLE: i32 = MISFIT;

type Oddity = Option<(i32, String)>;

pub(super) struct Oddities<'a> {
    lineage: &'a Lineage<'a>,
    /// If not, a result may be unread only because its reader never ran.
    finished: bool,
    racing: HashSet<usize>,
    /// Both sides of each operand that holds only part of the result meant for it.
    misfits: HashMap<usize, String>,
}

impl<'a> Oddities<'a> {
    pub fn new(lineage: &'a Lineage, finished: bool, racing: HashSet<usize>) -> Self {
        let mut all = Self { lineage, finished, racing, misfits: HashMap::new() };
        for reader in 0..lineage.flow.steps.len() {
            for operand in lineage.operands(reader).filter(|it| it.len() > 1) {
                all.add_misfit(reader, operand);
            }
        }
        all
    }

    /// How odd a step is, and its oddest trait in words.
    pub fn of(&self, position: usize) -> (i32, Option<String>) {
        let Some(instruction) = self.lineage.replay.steps[position].instruction() else {
            return (0, None);
        };
        let all = [
            self.misfits.get(&position).map(|words| (MISFIT, words.clone())),
            self.unread(position),
            self.racing.contains(&position).then(|| (RACES, "it takes part in a race".into())),
            self.repeats(position, instruction),
            self.weights(instruction),
            instruction.encoder_refusal().map(|rule| (UNENCODABLE, rule)),
            odd_address(instruction),
            self.stray_store(position, instruction),
            self.patched(position),
        ];
        let all = all.into_iter().flatten();
        let sum = all.clone().map(|it| it.0).sum();
        (sum, all.max_by_key(|it| it.0).filter(|it| it.0 >= NOTABLE).map(|it| it.1))
    }

    fn add_misfit(&mut self, reader: usize, operand: &[Supply]) -> Option<()> {
        let Lineage { replay, flow, .. } = self.lineage;
        let (newest, instruction) = (operand.last()?, replay.steps[reader].instruction()?);
        let writer = newest.origin.step()?;
        let (_, view) = *instruction.sources().iter().find(|it| it.0 == newest.operand)?;
        let to = replay.steps[writer].instruction()?.destination()?;
        // The reader may take only some of the channels.
        let is_part = to.shape()[2..] == view.shape()[2..] && flow.steps[writer].unread > 0;
        if to.shape() != view.shape() && !is_part || to.element().width() != view.element().width()
        {
            return None;
        }
        let (role, index) = (newest.operand, instruction.index());
        let words = match flow.steps[writer].unread {
            unread @ 1.. if self.finished => partly_unread(unread),
            _ => format!("it fills only part of the {role} operand of {index}"),
        };
        self.misfits.insert(writer, words);
        let words = format!("its {role} operand is laid out unlike the result that it reads");
        self.misfits.entry(reader).or_insert(words);
        Some(())
    }

    fn unread(&self, position: usize) -> Oddity {
        let usage = &self.lineage.flow.steps[position];
        match usage.unread {
            // The compiler clears buffers that it may never use.
            _ if !self.finished || self.lineage.clears(position) => None,
            0 => None,
            all if all == usage.written => Some((UNREAD, "nothing reads its result".into())),
            some if self.lineage.local_result(position).is_none() => {
                Some((MISFIT, partly_unread(some)))
            }
            _ => Some((PARTLY_UNREAD, String::new())),
        }
    }

    fn repeats(&self, position: usize, instruction: &Instruction) -> Oddity {
        let (to, written) = (instruction.destination()?, self.lineage.flow.steps[position].written);
        (0 < written && written < to.count() * to.element().width())
            .then(|| (REPEATS, "it writes some bytes more than once".into()))
    }

    /// How a load lies among the weights that the model names.
    fn weights(&self, instruction: &Instruction) -> Oddity {
        let (model, (_, from)) = (self.lineage.replay.model, instruction.sources().pop()?);
        let span = Some(from.span()).filter(|_| model.memory_of(from) == Some(WEIGHTS))?;
        let (&start, name) = model.weight_names().range(..=span.start).next_back()?;
        match model.weight_names().range(span.start + 1..span.end).next() {
            Some((_, next)) => {
                Some((STRADDLES, format!("it reads on from `{name}` into `{next}`")))
            }
            None => (start == span.start).then(|| (WHOLE_WEIGHT, String::new())),
        }
    }

    fn stray_store(&self, position: usize, instruction: &Instruction) -> Oddity {
        let replay = self.lineage.replay;
        let (to, name) = (instruction.destination()?, replay.layer(position)?);
        let memory = replay.model.memory_of(to).filter(|&it| it != LOCAL)?;
        let spec = replay.model.tensors().iter().find(|it| it.name() == name)?;
        let (span, own) = (to.span(), spec.range());
        (memory != spec.place.region || span.start < own.start || span.end > own.end)
            .then(|| (STRAY_STORE, "it writes outside its layer's tensor".into()))
    }

    /// An operand in local memory that holds unwritten bytes, or those of several layers.
    fn patched(&self, position: usize) -> Oddity {
        let owner = |it: &Supply| it.origin.step().map(|at| tile(self.lineage.replay, at));
        let is_patched = |operand: &[Supply]| {
            operand[0].origin == Origin::Unwritten
                || operand.iter().any(|it| owner(it) != owner(&operand[0]))
        };
        let mut local = self.lineage.operands(position).filter(|it| it[0].memory == LOCAL);
        local.any(is_patched).then(|| (PATCHED, String::new()))
    }
}

fn partly_unread(bytes: usize) -> String {
    format!("nothing reads {} of its result", count(bytes, "byte"))
}

fn odd_address(instruction: &Instruction) -> Oddity {
    let mut views =
        instruction.sources().into_iter().map(|it| it.1).chain(instruction.destination());
    views
        .any(|view| !view.is_aligned_to_elements())
        .then(|| (ODD_ADDRESS, "it has bf16 elements at odd addresses".into()))
}
