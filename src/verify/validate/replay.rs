//! One model on one input, run again and again with other observers.

use std::ops::Deref;

use super::finding::Site;
use crate::hw::machine::Quirks;
use crate::runtime::timeline::{Step, Timeline};
use crate::runtime::{Hooks, ModelOptions, QuirkMet, Stop};
use crate::{Control, Result, Tensor};

pub(super) struct Replay<'m> {
    pub timeline: Timeline<'m>,
    /// In the model's own order, types and shapes.
    pub inputs: &'m [Tensor],
    pub control: Control<'m>,
}

/// How one run went.
pub(super) struct Replayed {
    /// Or the reason why it did not finish.
    pub outputs: Result<Vec<Tensor>, Stop>,
    /// Without the shifts that are out of range: the audit reports those, and knows their channel.
    pub quirks: Vec<QuirkMet>,
}

impl<'m> Deref for Replay<'m> {
    type Target = Timeline<'m>;

    fn deref(&self) -> &Timeline<'m> {
        &self.timeline
    }
}

impl Replay<'_> {
    /// Does one inference.
    pub fn run(&self, quirks: Quirks, hooks: Hooks) -> Result<Replayed> {
        let model = self.model.run_as(ModelOptions { quirks, ..self.model.options });
        let mut runner = model.runner()?;
        runner.load(self.inputs);
        let Hooks { observers, intervention, .. } = hooks;
        let mut course = runner.attempt(Hooks {
            observers: observers.into_iter().map(|it| it as _).collect(),
            intervention: intervention.map(|it| it as _),
            control: self.control,
        })?;
        course.quirks.retain(|met| !met.undefined);
        let outputs = match course.stop {
            Some(stop) => Err(stop),
            None => Ok(model.outputs().iter().map(|it| runner.read(it)).collect::<Result<_>>()?),
        };
        Ok(Replayed { outputs, quirks: course.quirks })
    }

    /// What a run with `hooks` changes, if anything, from one that gave `outputs`.
    pub fn effect(&self, hooks: Hooks, outputs: &[Tensor]) -> Option<String> {
        let found = match self.run(self.model.options.quirks, hooks).map(|it| it.outputs) {
            Ok(Ok(found)) => found,
            Ok(Err(stop)) => return Some(format!("the run fails ({})", stop.error.fault)),
            // A CPU routine met a value that it refuses, such as an index past its table.
            Err(error) => return Some(format!("the run fails ({error})")),
        };
        let mut all = self.model.outputs().iter().zip(outputs).zip(found);
        let changed = all.find(|((_, before), after)| *before != after);
        changed.map(|((spec, _), _)| format!("output `{}` changes", spec.name()))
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
