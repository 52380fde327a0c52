//! An inference as a list of steps that can be run again and again while something watches.

use std::collections::HashSet;
use std::ops::Range;

use super::report::Site;
use crate::formats::cvimodel::{REGIONS, TensorSpec};
use crate::hw::machine::{
    Accumulators, Fault, Instruction, Options, Quirk, Quirks, Role, RunError, Space, View,
};
use crate::runtime::layers::Layers;
use crate::runtime::{CpuRoutine, Model, Routine, Runner};
use crate::{Result, Tensor};

/// Local memory's place in the list of memories, after the regions of global memory.
pub(super) const LOCAL: usize = REGIONS;

#[derive(Clone, Copy)]
pub(super) enum Step<'m> {
    Tpu { routine: usize, section: usize, layer: u16, instruction: &'m Instruction },
    Cpu(&'m CpuRoutine),
}

impl<'m> Step<'m> {
    pub fn instruction(self) -> Option<&'m Instruction> {
        match self {
            Self::Tpu { instruction, .. } => Some(instruction),
            Self::Cpu(_) => None,
        }
    }
}

/// Why a run ended early.
#[derive(Clone)]
pub(super) struct Stop {
    /// The number of steps that were done.
    pub position: usize,
    pub section: usize,
    pub error: RunError,
}

/// The bytes that a step reads or writes through one operand.
pub(super) struct Touch {
    pub operand: &'static str,
    pub write: bool,
    /// A region, or [`LOCAL`].
    pub memory: usize,
    /// In rising order.
    pub ranges: Vec<Range<usize>>,
}

/// What a step did besides changing memory.
pub(super) struct Effect {
    /// Only if an observer [`traces`](Observer::traces) the step.
    pub accumulators: Option<Accumulators>,
    /// How its result depended on a quirk.
    pub quirk: Option<String>,
}

pub(super) trait Observer {
    /// Called with the number of steps done: before each step, and after the last.
    fn reached(&mut self, _position: usize, _runner: &mut Runner) {}

    fn traces(&self, _position: usize) -> bool {
        false
    }

    fn stepped(&mut self, _position: usize, _runner: &mut Runner, _effect: &Effect) {}
}

/// One model on one input, in the order of the vendor's simulator.
pub(super) struct Replay<'m> {
    pub model: &'m Model,
    pub names: &'m Layers,
    pub steps: Vec<Step<'m>>,
    inputs: &'m [Tensor],
    /// Broken framing or a deadlock, at which the steps end.
    dead_end: Option<Stop>,
}

impl<'m> Replay<'m> {
    pub fn new(model: &'m Model, names: &'m Layers, inputs: &'m [Tensor]) -> Self {
        let (mut steps, mut dead_end, mut routine) = (Vec::new(), None, 0);
        for it in model.routines() {
            let section = match it {
                &Routine::Tpu(section) => section,
                Routine::Cpu(call) => {
                    steps.push(Step::Cpu(call));
                    continue;
                }
            };
            let program = &model.sections()[section].program;
            let schedule = program.iter().flat_map(|program| program.schedule());
            steps.extend(schedule.map(|instruction| {
                let layer = names.number(section, instruction);
                Step::Tpu { routine, section, layer, instruction }
            }));
            routine += 1;
            if let Some(error) = program.as_ref().map_or_else(Some, |program| program.deadlock()) {
                dead_end = Some(Stop { position: steps.len(), section, error: error.clone() });
                break;
            }
        }
        Self { model, names, steps, inputs, dead_end }
    }

    /// Whether the steps are all that the model has.
    pub fn is_whole(&self) -> bool {
        self.dead_end.is_none()
    }

    /// The routine and number of each layer that a deadlock keeps from finishing.
    pub fn unfinished_layers(&self) -> HashSet<(usize, u16)> {
        let (Some(stop), Some(&Step::Tpu { routine, section, .. })) =
            (&self.dead_end, self.steps.last())
        else {
            return HashSet::new();
        };
        let program =
            self.model.sections()[section].program.iter().filter(|_| section == stop.section);
        let run: HashSet<_> =
            program.clone().flat_map(|it| it.schedule()).map(Instruction::index).collect();
        let left = program.flat_map(|it| it.instructions()).filter(|it| !run.contains(&it.index()));
        left.map(|it| (routine, self.names.number(section, it))).collect()
    }

    /// Does one inference, and gives its outputs or the reason why it did not finish.
    pub fn run(
        &self,
        quirks: Quirks,
        observers: &mut [&mut dyn Observer],
    ) -> Result<Result<Vec<Tensor>, Stop>> {
        let options = Options::new(self.model.options.executor, quirks);
        let runner = &mut Runner::new(self.model, options)?;
        runner.start(self.inputs);
        for (position, &step) in self.steps.iter().enumerate() {
            observers.iter_mut().for_each(|observer| observer.reached(position, runner));
            let effect = match step {
                Step::Cpu(routine) => {
                    Effect { accumulators: None, quirk: runner.call(routine)?.map(str::to_owned) }
                }
                Step::Tpu { section, instruction, .. } => {
                    let traced = observers.iter().any(|observer| observer.traces(position));
                    let outcome = execute(runner, instruction, traced);
                    match outcome
                        .or_else(|error| despite_shifts(runner, instruction, traced, error))
                    {
                        Ok(effect) => effect,
                        Err(error) => return Ok(Err(Stop { position, section, error })),
                    }
                }
            };
            observers.iter_mut().for_each(|observer| observer.stepped(position, runner, &effect));
        }
        observers.iter_mut().for_each(|observer| observer.reached(self.steps.len(), runner));
        match &self.dead_end {
            Some(stop) => Ok(Err(stop.clone())),
            None => {
                self.model.outputs().iter().map(|it| runner.read(it)).collect::<Result<_>>().map(Ok)
            }
        }
    }

    /// What the step at `position` is about to touch. A step that will fault touches nothing.
    pub fn touches(&self, position: usize, runner: &mut Runner) -> Vec<Touch> {
        match self.steps.get(position) {
            None => Vec::new(),
            Some(Step::Cpu(routine)) => {
                let reads = routine.call.inputs.iter().map(|spec| Touch::of(spec, "input", false));
                reads
                    .chain(routine.call.outputs.iter().map(|it| Touch::of(it, "output", true)))
                    .collect()
            }
            Some(Step::Tpu { instruction, .. }) => {
                let (machine, global) = runner.tpu();
                let accesses = machine.accesses(instruction, &global).unwrap_or_default();
                let touches = accesses.into_iter().map(|access| Touch {
                    operand: access.operand.name(),
                    write: access.operand.is_written(),
                    memory: self.memory(access.space),
                    ranges: access.ranges,
                });
                touches.collect()
            }
        }
    }

    fn memory(&self, space: Space) -> usize {
        match space {
            Space::Local => LOCAL,
            Space::Global(base) => self.model.region_at(base.into()),
        }
    }

    /// `None` for a constant.
    pub fn memory_of(&self, view: &View) -> Option<usize> {
        view.space().map(|space| self.memory(space))
    }

    /// The compiler's name for the layer that a step belongs to.
    pub fn layer(&self, position: usize) -> Option<&'m str> {
        match self.steps[position] {
            Step::Tpu { section, layer, .. } => self.names.name(section, layer),
            Step::Cpu(routine) => Some(routine.layer()),
        }
    }

    /// That name, or failing it the layer's number.
    pub fn label(&self, position: usize) -> String {
        match (self.layer(position), self.steps[position]) {
            (None, Step::Tpu { layer, .. }) => format!("#{layer}"),
            (name, _) => name.unwrap_or_default().to_owned(),
        }
    }

    pub fn site(&self, position: usize) -> Site {
        match self.steps[position] {
            Step::Tpu { section, instruction, .. } => {
                self.site_in(section, instruction.index(), Some(instruction.layer()))
            }
            Step::Cpu(routine) => Site {
                layer: Some(routine.layer().to_owned()),
                text: Some(format!("CPU {}", routine.call.function)),
                ..Site::default()
            },
        }
    }

    /// The site of an instruction that may never run, or not even decode.
    pub fn site_in(&self, section: usize, index: usize, stored: Option<u32>) -> Site {
        let layer_id = stored.map(|stored| self.names.number_at(section, index, stored));
        let program = self.model.sections()[section].program.as_ref().ok();
        Site {
            layer: layer_id.and_then(|id| self.names.name(section, id)).map(str::to_owned),
            instruction: Some(index),
            section: Some(self.model.sections()[section].name.clone()),
            layer_id,
            text: program.and_then(|it| it.instructions().get(index)).map(ToString::to_string),
        }
    }
}

fn execute(
    runner: &mut Runner,
    instruction: &Instruction,
    traced: bool,
) -> Result<Effect, RunError> {
    let (machine, mut global) = runner.tpu();
    let accumulators = match traced {
        true => machine.step_traced(instruction, &mut global)?,
        false => machine.step(instruction, &mut global).map(|()| None)?,
    };
    // The audit reports a shift that is out of range, and knows its channel.
    let mut met = machine.take_report().quirks.into_iter().map(|used| used.quirk);
    let quirk = met.find(|&quirk| quirk != Quirk::ShiftOutOfRange).map(|it| it.to_string());
    Ok(Effect { accumulators, quirk })
}

/// Runs a convolution that [`Quirks::Instructed`] refuses for the shifts in its records.
///
/// The nearest known shift stands in, so that the layer and channel can still be found. The audit
/// reports the record itself.
fn despite_shifts(
    runner: &mut Runner,
    instruction: &Instruction,
    traced: bool,
    error: RunError,
) -> Result<Effect, RunError> {
    let records = instruction.sources().into_iter().find(|(operand, _)| *operand == Role::Records);
    let (Some((_, records)), Fault::NotModelled(_)) = (records, &error.fault) else {
        return Err(error);
    };
    let [_, channels, _, size] = records.shape();
    let local = runner.machine.local_mut();
    let addresses = (0..channels).map(|c| records.address([0, c, 0, size - 1]));
    let saved: Vec<_> = addresses.map(|address| (address, local[address])).collect();
    saved.iter().for_each(|&(address, byte)| local[address] = (byte as i8).clamp(-31, 31) as u8);
    let outcome = execute(runner, instruction, traced);
    saved.into_iter().for_each(|(address, byte)| runner.machine.local_mut()[address] = byte);
    outcome
}

impl Touch {
    pub fn of(spec: &TensorSpec, operand: &'static str, write: bool) -> Self {
        Self { operand, write, memory: spec.place.region, ranges: vec![spec.range()] }
    }
}

pub(super) fn bytes<'r>(runner: &'r Runner, memory: usize) -> &'r [u8] {
    if memory == LOCAL { runner.machine.local() } else { runner.region(memory) }
}

pub(super) fn bytes_mut<'r>(runner: &'r mut Runner, memory: usize) -> &'r mut [u8] {
    if memory == LOCAL { runner.machine.local_mut() } else { runner.region_mut(memory) }
}

/// An address in words, such as `lane 3, offset 0x40`.
pub(super) fn describe(memory: usize, address: usize) -> String {
    use crate::hw::machine::LANE_BYTES;
    match memory {
        LOCAL => format!("lane {}, offset {:#x}", address / LANE_BYTES, address % LANE_BYTES),
        region => format!("region {region}, offset {address:#x}"),
    }
}
