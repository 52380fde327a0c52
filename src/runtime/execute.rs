//! The run loop, which every inference goes through.

use std::ops::Range;

use super::memory::{Memories, Touch};
use super::observer::{Intervention, Moment, Needs, Observer};
use super::{CpuRoutine, Model, Routine, TensorSpec};
use crate::hw::machine::{Accumulators, Instruction, Program, Quirk, Quirks, Role, RunError};
use crate::{Control, Error, Result};

/// Who takes part in a run. With nobody, the machine gets each section whole.
#[derive(Default)]
pub(crate) struct Hooks<'a> {
    pub observers: Vec<&'a mut dyn Observer>,
    pub intervention: Option<&'a mut dyn Intervention>,
    pub control: Control<'a>,
}

impl<'a> Hooks<'a> {
    pub fn watching<const N: usize>(observers: [&'a mut dyn Observer; N]) -> Self {
        Self { observers: observers.into(), ..Self::default() }
    }

    /// Whether nobody watches or intervenes.
    pub fn is_empty(&self) -> bool {
        self.observers.is_empty() && self.intervention.is_none()
    }
}

/// How a run went, besides what it left in memory.
#[derive(Default)]
pub(crate) struct Course {
    /// In order of execution.
    pub quirks: Vec<QuirkMet>,
    /// Whether a SIMD kernel computed any instruction.
    pub used_simd: bool,
    pub stop: Option<Stop>,
}

/// A step whose result depended on a quirk of the vendor's simulator.
pub(crate) struct QuirkMet {
    pub position: usize,
    pub text: String,
    /// No reading of the step gives values that stand for anything.
    pub undefined: bool,
}

/// The instruction at which a run ended early.
#[derive(Clone)]
pub(crate) struct Stop {
    /// The number of steps that were done.
    pub position: usize,
    pub section: usize,
    pub error: RunError,
}

/// Runs every routine on `memories` as they are. An `Err` is a CPU routine's, or a cancellation.
pub(super) fn execute(memories: &mut Memories, hooks: Hooks) -> Result<Course> {
    execute_part(memories, hooks, 0..usize::MAX)
}

/// Runs only the steps at these positions. `memories` must be as the steps before them left it.
pub(super) fn execute_part(
    memories: &mut Memories,
    hooks: Hooks,
    part: Range<usize>,
) -> Result<Course> {
    let (model, course) = (memories.model.clone(), Course::default());
    let mut run = Loop { model: &model, memories, hooks, part, position: 0, course };
    for routine in model.routines() {
        run.hooks.control.check()?;
        match *routine {
            _ if run.position >= run.part.end => break,
            Routine::Cpu(_) if run.position < run.part.start => run.position += 1,
            Routine::Cpu(ref routine) => run.call(routine)?,
            Routine::Tpu(section) => {
                let outcome = match &model.sections()[section].program {
                    Ok(program) => run.section(program)?,
                    Err(error) => Err(error.clone()),
                };
                if let Err(error) = outcome {
                    run.course.stop = Some(Stop { position: run.position, section, error });
                    break;
                }
            }
        }
    }
    // A step that faults has been announced already.
    let announced = |stop: &Stop| {
        let program = model.sections()[stop.section].program.as_ref();
        program.is_ok_and(|it| it.deadlock() != Some(&stop.error))
    };
    if !run.course.stop.as_ref().is_some_and(announced) {
        run.reach(|_| Vec::new());
    }
    Ok(run.course)
}

struct Loop<'a, 'h> {
    model: &'a Model,
    memories: &'a mut Memories,
    hooks: Hooks<'h>,
    part: Range<usize>,
    position: usize,
    course: Course,
}

impl Loop<'_, '_> {
    fn section(&mut self, program: &Program) -> Result<Result<(), RunError>> {
        let start = self.position;
        let is_whole =
            self.part.start <= start && start + program.schedule().len() <= self.part.end;
        let outcome = if is_whole && self.hooks.is_empty() {
            let (machine, mut global) = self.memories.tpu();
            let outcome = machine.run(program, &mut global);
            let failed = outcome.as_ref().err().map(|error| error.instruction);
            self.position += program.schedule().take_while(|it| Some(it.index()) != failed).count();
            outcome
        } else {
            self.step_through(program)?
        };
        let report = self.memories.machine.take_report();
        self.course.used_simd |= report.fast > 0;
        let mut order = (start..).zip(program.schedule());
        for used in report.quirks.chunk_by(|a, b| a.instruction == b.instruction) {
            let found = order.find(|(_, it)| it.index() == used[0].instruction);
            let Some((position, _)) = found else { break };
            self.course.quirks.extend(used.iter().map(|used| QuirkMet {
                position,
                text: used.quirk.to_string(),
                undefined: used.quirk == Quirk::ShiftOutOfRange,
            }));
        }
        Ok(outcome)
    }

    fn step_through(&mut self, program: &Program) -> Result<Result<(), RunError>> {
        let done = self.part.start.saturating_sub(self.position).min(program.schedule().len());
        self.position += done;
        for instruction in program.schedule_from(done) {
            if self.position >= self.part.end {
                return Ok(Ok(()));
            }
            self.hooks.control.check()?;
            let (needs, touches) = self.reach(|memories| touches_of(instruction, memories));
            let (machine, mut global) = self.memories.tpu();
            let outcome = match needs.accumulators {
                true => machine.step_traced(instruction, &mut global),
                false => machine.step(instruction, &mut global).map(|()| None),
            };
            match outcome {
                Ok(accumulators) => self.leave(&touches, accumulators.as_ref()),
                Err(error) => return Ok(Err(error)),
            }
        }
        Ok(program.deadlock().cloned().map_or(Ok(()), Err))
    }

    fn call(&mut self, routine: &CpuRoutine) -> Result<()> {
        let (inputs, outputs) = (&routine.call.inputs, &routine.call.outputs);
        let (_, touches) = self.reach(|_| {
            let reads = inputs.iter().map(|spec| Touch::of(spec, Role::Input));
            reads.chain(outputs.iter().map(|spec| Touch::of(spec, Role::Output))).collect()
        });
        let locate = |error: Error| self.model.in_file(error.about(routine));
        let function = routine.function.as_ref().map_err(|error| locate(error.clone()))?;
        let read = |specs: &[TensorSpec]| -> Result<Vec<_>> {
            specs.iter().map(|spec| self.memories.read(spec)).collect()
        };
        let mut results = read(outputs)?;
        let quirk = function.run(&read(inputs)?, &mut results, self.model.options.quirks);
        if let Some(quirk) = quirk.map_err(locate)? {
            let met = QuirkMet { position: self.position, text: quirk.into(), undefined: false };
            self.course.quirks.push(met);
        }
        outputs.iter().zip(&results).for_each(|(spec, it)| self.memories.write(spec, it.bytes()));
        self.leave(&touches, None);
        Ok(())
    }

    /// Announces the next step, whose footprint `touches` works out.
    fn reach(&mut self, touches: impl FnOnce(&mut Memories) -> Vec<Touch>) -> (Needs, Vec<Touch>) {
        let (position, Hooks { observers, intervention, .. }) = (self.position, &mut self.hooks);
        intervention.iter_mut().for_each(|it| it.apply(position, self.memories));
        let needs =
            observers.iter().map(|it| it.needs(position)).fold(Needs::default(), Needs::and);
        let touches = if needs.touches { touches(self.memories) } else { Vec::new() };
        let now =
            Moment { position, memories: self.memories, touches: &touches, accumulators: None };
        observers.iter_mut().for_each(|observer| observer.reached(&now));
        (needs, touches)
    }

    fn leave(&mut self, touches: &[Touch], accumulators: Option<&Accumulators>) {
        let now =
            Moment { position: self.position, memories: self.memories, touches, accumulators };
        self.hooks.observers.iter_mut().for_each(|observer| observer.stepped(&now));
        self.position += 1;
    }
}

fn touches_of(instruction: &Instruction, memories: &mut Memories) -> Vec<Touch> {
    let (machine, global) = memories.tpu();
    let accesses = machine.accesses(instruction, &global).unwrap_or_default();
    let touches = accesses.into_iter().map(|mut access| {
        let (memory, offset) = memories.model.addressing().resolve(access.space);
        access.ranges.iter_mut().for_each(|it| *it = it.start + offset..it.end + offset);
        Touch { operand: access.operand, memory, ranges: access.ranges }
    });
    touches.collect()
}

/// The other reading of a quirk.
pub(crate) fn opposite(quirks: Quirks) -> Quirks {
    if quirks == Quirks::Vendor { Quirks::Instructed } else { Quirks::Vendor }
}
