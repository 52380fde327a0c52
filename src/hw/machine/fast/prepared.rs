//! What a program that runs again and again need work out only once.
//!
//! A program's first run prepares nothing, since it may be the only one. The second follows which
//! bytes of local memory were loaded from the read-only weights, and keeps each instruction's
//! kernel with the operands that are made of such bytes alone, packed. Going back over the program
//! then shows which of those loads nothing reads any more, and later runs leave them out. No result
//! of a computation is ever kept, and a run leaves all memory as the plain executor does.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::coverage::{Coverage, Fit};
use super::products::PackedWeights;
use super::{Fast, Kernel, Route};
use crate::hw::machine::memory::{self, Allowance, Layout, Memory};
use crate::hw::machine::program::Operation;
use crate::hw::machine::quirk::Readings;
use crate::hw::machine::tdma::{Conversion, Transfer};
use crate::hw::machine::tiu::Compute;
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::{Instruction, Program, Role, Space};
use crate::simd::Isa;
use crate::simd::tpu::Dot;
use crate::simd::tpu::sweep::Terms;

/// The most settings that a program is prepared for at a time.
const MAX_SETTINGS: usize = 8;
/// More than the fixed part of any step.
const STEP_BYTES: usize = 1024;

/// A program's prepared forms, which all machines that run it share. A clone starts with none.
#[derive(Debug, Default)]
pub(in crate::hw::machine) struct Preparations(Mutex<Vec<(Setting, Turn)>>);

impl Clone for Preparations {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// All that a prepared form depends on, besides its program.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::hw::machine) struct Setting {
    pub isa: Isa,
    pub dot: Dot,
    pub layout: Layout,
}

/// How a run is to go.
#[derive(Clone, Debug)]
pub(in crate::hw::machine) enum Turn {
    Unprepared,
    Prepare,
    Prepared(Arc<Prepared>),
}

impl Preparations {
    /// How this run is to go. While one run prepares, the others go on unprepared.
    pub fn take_turn(&self, setting: &Setting) -> Turn {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match all.iter_mut().find(|(own, _)| own == setting) {
            Some((_, turn @ Turn::Prepare)) => std::mem::replace(turn, Turn::Unprepared),
            Some((_, turn)) => turn.clone(),
            None => {
                if all.len() == MAX_SETTINGS {
                    all.remove(0);
                }
                all.push((setting.clone(), Turn::Prepare));
                Turn::Unprepared
            }
        }
    }

    /// Says how the next run is to go, after a run whose turn it was to prepare.
    pub fn set_turn(&self, setting: &Setting, next: Turn) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, turn)) = all.iter_mut().find(|(own, _)| own == setting) {
            *turn = next;
        }
    }
}

/// A program's schedule, without the loads that nothing reads.
#[derive(Debug)]
pub(in crate::hw::machine) struct Prepared {
    pub steps: Vec<PreparedStep>,
    pub loads_left_out: usize,
}

#[derive(Debug)]
pub(in crate::hw::machine) struct PreparedStep {
    /// The instruction's position in its buffer.
    pub index: usize,
    /// The offsets within a lane that it may write.
    pub written: Range<usize>,
    pub action: Action,
}

#[derive(Debug)]
pub(in crate::hw::machine) enum Action {
    Compute(Kernel),
    Transfer(Route),
    /// Run it as a single step.
    Step,
}

/// Holds each packed operand once, within the memory that the weights allow.
pub(super) struct Store<'a> {
    allowance: &'a Allowance,
    terms: HashSet<Arc<Terms>>,
    /// By a sample of their words. Weights that only look alike are not shared.
    weights: HashMap<Vec<i32>, Arc<PackedWeights>>,
}

impl Store<'_> {
    pub fn reserve(&self, bytes: usize) -> Option<()> {
        self.allowance.take(bytes).then_some(())
    }

    pub fn terms(&mut self, terms: &Arc<Terms>) -> Option<Arc<Terms>> {
        if !self.terms.contains(terms) {
            self.reserve(size_of_val(terms.offsets()))?;
            self.terms.insert(terms.clone());
        }
        self.terms.get(terms).cloned()
    }

    pub fn weights(&mut self, weights: PackedWeights) -> Option<Arc<PackedWeights>> {
        let words = &weights.words;
        let sample = Vec::from_iter(words.iter().step_by(words.len() / 32 + 1).copied());
        if let Some(known) = self.weights.get(&sample).filter(|known| ***known == weights) {
            return Some(known.clone());
        }
        self.reserve(size_of_val(&words[..]))?;
        Some(self.weights.entry(sample).insert_entry(Arc::new(weights)).get().clone())
    }
}

/// What a step means for the loads before it.
enum Dependence {
    /// It reads its sources apart from these.
    ReadsAllBut(&'static [Role]),
    /// It is such a load itself.
    Constant,
    /// It may fault, and memory must then hold all that came before.
    MayFault,
}

/// Follows one run, and prepares each instruction just before it runs.
pub(in crate::hw::machine) struct Preparer<'a> {
    store: Store<'a>,
    /// The bytes that hold the same in every run at this point.
    constant: Coverage,
    steps: Vec<(PreparedStep, Dependence)>,
}

impl<'a> Preparer<'a> {
    pub fn new(allowance: &'a Allowance) -> Self {
        let store = Store { allowance, terms: HashSet::new(), weights: HashMap::new() };
        Self { store, constant: Coverage::new(false), steps: Vec::new() }
    }

    /// Takes the next instruction of the schedule, and gives what is to run in its place.
    pub fn prepare(
        &mut self,
        fast: &mut Fast,
        instruction: &Instruction,
        memory: &Memory<'_, '_>,
    ) -> &PreparedStep {
        let prepared = match &instruction.operation {
            Ok(Operation::Compute(compute)) => {
                self.compute(fast, instruction, compute, memory.local)
            }
            Ok(Operation::Transfer(transfer)) => self.transfer(transfer, memory),
            Err(_) => None,
        };
        let (action, dependence) = prepared.unwrap_or((Action::Step, Dependence::MayFault));
        match (instruction.destination(), &dependence) {
            (Some(view), Dependence::Constant) => self.constant.insert(view, Fit::Within),
            (Some(view), _) => self.constant.remove(view, Fit::Around),
            (None, _) => {}
        }
        let written = memory::lane_offsets(instruction.destination());
        self.steps.push((PreparedStep { index: instruction.index(), written, action }, dependence));
        &self.steps[self.steps.len() - 1].0
    }

    fn compute(
        &mut self,
        fast: &mut Fast,
        instruction: &Instruction,
        compute: &Compute,
        local: &[u8],
    ) -> Option<(Action, Dependence)> {
        if Readings::of(instruction.chip, compute).is_some() {
            return None;
        }
        let is_constant = |view: &_| self.constant.contains(view);
        let sources = compute.sources();
        let mut of_stage =
            sources.iter().filter(|(role, _)| matches!(role, Role::Bias | Role::Records));
        if !of_stage.all(|(_, view)| is_constant(view)) {
            return None;
        }
        self.store.reserve(STEP_BYTES)?;
        let stage = Stage::read(instruction.chip, compute, local).ok()?;
        let mut kernel = Kernel::new(fast, compute, stage.as_ref(), local, false)?;
        let kept = kernel.keep(fast, compute, local, is_constant, &mut self.store)?;
        Some((Action::Compute(kernel), Dependence::ReadsAllBut(kept)))
    }

    fn transfer(
        &self,
        transfer: &Transfer,
        memory: &Memory<'_, '_>,
    ) -> Option<(Action, Dependence)> {
        transfer.check(memory.global).ok()?;
        let route = Route::of(transfer, memory)?;
        let is_constant = match transfer.source.space() {
            Some(Space::Global(base)) => memory.global.is_read_only(base),
            space => space.is_none() && transfer.conversion == Conversion::None,
        };
        let dependence = match transfer.destination.space() {
            Some(Space::Local) if is_constant => Dependence::Constant,
            _ if transfer.stream.is_some() => Dependence::MayFault,
            _ => Dependence::ReadsAllBut(&[]),
        };
        Some((Action::Transfer(route), dependence))
    }

    /// After a run without a fault.
    pub fn finish(self, program: &Program) -> Prepared {
        // The bytes whose value something later may see. At the end, the caller sees all.
        let mut needed = Coverage::new(true);
        let (count, mut steps, mut all_needed) = (self.steps.len(), Vec::new(), false);
        for (step, dependence) in self.steps.into_iter().rev() {
            let instruction = &program.instructions()[step.index];
            let destination = instruction.destination();
            let kept = match dependence {
                Dependence::MayFault => {
                    if !std::mem::replace(&mut all_needed, true) {
                        needed = Coverage::new(true);
                    }
                    steps.push(step);
                    continue;
                }
                Dependence::Constant if destination.is_some_and(|it| !needed.meets(it)) => continue,
                Dependence::Constant => &[],
                Dependence::ReadsAllBut(kept) => kept,
            };
            all_needed = false;
            destination.iter().for_each(|view| needed.remove(view, Fit::Within));
            for (_, view) in instruction.sources().iter().filter(|(role, _)| !kept.contains(role)) {
                needed.insert(view, Fit::Around);
            }
            steps.push(step);
        }
        steps.reverse();
        Prepared { loads_left_out: count - steps.len(), steps }
    }
}
