//! An inference as a list of steps, each with its layer. A step's position is its index.

use std::collections::HashSet;

use super::layers::Layers;
use super::overread::Overread;
use super::{CpuRoutine, Model, Routine};
use crate::hw::machine::Instruction;

#[derive(Clone, Copy)]
pub(crate) enum Step<'m> {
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

/// In the order of the run loop.
pub(crate) struct Timeline<'m> {
    pub model: &'m Model,
    pub names: &'m Layers,
    pub steps: Vec<Step<'m>>,
    /// The section whose broken framing or deadlock ends the steps.
    dead_end: Option<usize>,
}

impl<'m> Timeline<'m> {
    pub fn new(model: &'m Model, names: &'m Layers) -> Self {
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
            if !program.as_ref().is_ok_and(|program| program.deadlock().is_none()) {
                dead_end = Some(section);
                break;
            }
        }
        Self { model, names, steps, dead_end }
    }

    /// Whether the steps are all that the model has.
    pub fn is_whole(&self) -> bool {
        self.dead_end.is_none()
    }

    /// The routine and number of each layer that a deadlock keeps from finishing.
    pub fn unfinished_layers(&self) -> HashSet<(usize, u16)> {
        let (Some(stopped), Some(&Step::Tpu { routine, section, .. })) =
            (self.dead_end, self.steps.last())
        else {
            return HashSet::new();
        };
        let program = self.model.sections()[section].program.iter().filter(|_| section == stopped);
        let run: HashSet<_> =
            program.clone().flat_map(|it| it.schedule()).map(Instruction::index).collect();
        let left = program.flat_map(|it| it.instructions()).filter(|it| !run.contains(&it.index()));
        left.map(|it| (routine, self.names.number(section, it))).collect()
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

    /// A step's place, as messages give it.
    pub fn place(&self, position: usize) -> String {
        match self.steps[position] {
            Step::Tpu { section, instruction, .. } => {
                self.model.place(section, instruction.index(), Some(instruction.layer()))
            }
            Step::Cpu(routine) => routine.to_string(),
        }
    }

    /// How the step at `position` leaves its region, if it is a load that was given room for that.
    pub fn overread_at(&self, position: usize) -> Option<&'m Overread> {
        let Step::Tpu { section, instruction, .. } = self.steps[position] else { return None };
        let all = self.model.overreads();
        let key = (section, instruction.index());
        all.binary_search_by_key(&key, |it| (it.section, it.instruction)).ok().map(|at| &all[at])
    }
}
