//! The machine's state, and the loop that gives each instruction to an executor.

use std::ops::Range;
use std::sync::Arc;

use super::fast::prepared::{Action, Prepared, PreparedStep, Preparer, Setting, Turn};
use super::fast::{Fast, Kernel, Route, inherited};
use super::memory::{self, Allowance, Local, Memory};
use super::program::Operation;
use super::quirk::Readings;
use super::tdma::{self, Stream, Transfer, compression};
use super::tiu::{self, Compute};
use super::{
    Accumulators, Fault, Global, Instruction, LANE_BYTES, Program, Quirk, Quirks, Role, RunError,
    Space, Stage, View,
};
use crate::hw::Chip;
use crate::simd::{Isa, Level};

/// Who computes. The result is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Executor {
    /// Scalar loops that read like the specification.
    Plain,
    /// SIMD kernels, which leave unusual instructions to the plain executor.
    Fast(Isa),
}

/// The fast executor on this CPU's best instruction set.
impl Default for Executor {
    fn default() -> Self {
        Level::best().map_or(Self::Plain, |level| Self::Fast(level.isa()))
    }
}

/// How a [`Machine`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Who computes.
    pub executor: Executor,
    /// Whom to follow where the vendor simulator departs from the instruction.
    pub quirks: Quirks,
}

impl Options {
    /// Both settings.
    pub fn new(executor: Executor, quirks: Quirks) -> Self {
        Self { executor, quirks }
    }
}

/// An instruction whose result, on the data that it met, depends on the [`Quirks`] setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuirkUse {
    /// Which quirk.
    pub quirk: Quirk,
    /// The instruction's position in its buffer.
    pub instruction: usize,
    /// The compiler's layer number.
    pub layer: u32,
}

/// What happened besides the results.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// In order of execution.
    pub quirks: Vec<QuirkUse>,
    /// Instructions that the fast executor ran.
    pub fast: usize,
    /// Instructions that the plain executor ran, by choice or because the fast one declined.
    pub plain: usize,
    /// Of the fast executor's, the loads that a prepared program had no need to carry out.
    pub left_out: usize,
}

/// The bytes that an instruction reads or writes through one operand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// The operand, which also tells whether the bytes are written.
    pub operand: Role,
    /// The memory that they are in.
    pub space: Space,
    /// Exactly those bytes, in rising order, with neighbours joined.
    pub ranges: Vec<Range<usize>>,
}

/// One TPU: its local memory and its executor. Use one per thread, for any number of runs.
#[derive(Debug)]
pub struct Machine {
    chip: Chip,
    quirks: Quirks,
    /// `None` for the plain executor.
    fast: Option<Fast>,
    local: Local,
    report: Report,
}

impl Machine {
    /// A machine with zeroed local memory. It fails if this CPU lacks the instruction set.
    pub fn new(chip: Chip, options: Options) -> crate::Result<Self> {
        let fast = match options.executor {
            Executor::Plain => None,
            Executor::Fast(isa) => Some(Fast::new(isa.level()?)),
        };
        let local = Local::new(chip.lanes());
        Ok(Self { chip, quirks: options.quirks, fast, local, report: Report::default() })
    }

    /// Has the fast executor multiply as on another CPU, in emulation.
    #[cfg(test)]
    pub(super) fn emulate(&mut self, dot: crate::simd::tpu::Dot) {
        self.fast.iter_mut().for_each(|fast| fast.dot = dot);
    }

    /// Local memory, lane after lane. It persists from one run to the next.
    pub fn local(&self) -> &[u8] {
        self.local.bytes()
    }

    /// Local memory, to set before a run or between steps.
    pub fn local_mut(&mut self) -> &mut [u8] {
        self.wrote(&(0..LANE_BYTES));
        &mut self.local.padded()[..self.chip.lanes() * LANE_BYTES]
    }

    /// Zeroes local memory, in a time that follows how much of it was used.
    pub fn clear(&mut self) {
        self.clear_stretches(u128::MAX);
    }

    /// Zeroes at least what these programs can see of local memory, so that they do what they would
    /// after [`clear`](Self::clear). Bytes that they never read may keep their values.
    pub(crate) fn clear_for<'p>(&mut self, programs: impl Iterator<Item = &'p Program>) {
        let seen = |it: &Program| *it.inherited.get_or_init(|| inherited::stretches(it));
        self.clear_stretches(programs.map(seen).fold(0, |all, own| all | own));
    }

    fn clear_stretches(&mut self, stretches: u128) {
        self.local.clear(stretches);
        self.fast.iter_mut().for_each(|fast| fast.forget(&(0..LANE_BYTES)));
    }

    /// Notes a write to these offsets of any lane.
    fn wrote(&mut self, offsets: &Range<usize>) {
        self.local.mark(offsets);
        self.fast.iter_mut().for_each(|fast| fast.forget(offsets));
    }

    /// The report on everything run since the last call.
    pub fn take_report(&mut self) -> Report {
        std::mem::take(&mut self.report)
    }

    /// Runs a whole program. After an error, memory holds what ran before it.
    ///
    /// When a program runs for the second time with the same [`Weights`](super::Weights), the fast
    /// executor prepares it, and all later runs on any machine are quicker.
    pub fn run(&mut self, program: &Program, global: &mut Global<'_>) -> Result<(), RunError> {
        let setting = (self.fast.as_ref().zip(global.allowance()))
            .filter(|_| program.chip() == self.chip)
            .map(|(fast, allowance)| {
                (
                    Setting { isa: fast.level.isa(), dot: fast.dot, layout: global.layout() },
                    allowance,
                )
            });
        let turn = setting.as_ref().map(|it| (program.preparations.take_turn(&it.0), it));
        match turn {
            Some((Turn::Prepared(prepared), _)) => {
                for step in &prepared.steps {
                    self.take(step, &program.instructions()[step.index], global, true)?;
                }
                self.report.fast += prepared.loads_left_out;
                self.report.left_out += prepared.loads_left_out;
            }
            Some((Turn::Prepare, (setting, allowance))) => {
                let prepared = self.prepare(program, global, allowance)?;
                program.preparations.set_turn(setting, Turn::Prepared(Arc::new(prepared)));
            }
            _ => {
                for it in program.schedule() {
                    self.execute(it, global, None, false).map_err(|fault| it.locate(fault))?;
                }
            }
        }
        program.deadlock().cloned().map_or(Ok(()), Err)
    }

    /// Runs a program and prepares it on the way. One that faults here stays unprepared.
    fn prepare(
        &mut self,
        program: &Program,
        global: &mut Global<'_>,
        allowance: &Allowance,
    ) -> Result<Prepared, RunError> {
        let mut preparer = Preparer::new(allowance);
        for instruction in program.schedule() {
            let fast = self.fast.as_mut().expect("only the fast executor prepares");
            let step =
                preparer.prepare(fast, instruction, &Memory { local: self.local.padded(), global });
            self.take(step, instruction, global, false)?;
        }
        Ok(preparer.finish(program))
    }

    /// Runs the prepared form of an instruction.
    fn take(
        &mut self,
        step: &PreparedStep,
        instruction: &Instruction,
        global: &mut Global<'_>,
        keep_streams: bool,
    ) -> Result<(), RunError> {
        let (local, locate) = (self.local.padded(), |fault| instruction.locate(fault));
        match (&step.action, &instruction.operation, &mut self.fast) {
            (Action::Compute(kernel), Ok(Operation::Compute(compute)), Some(fast)) => {
                kernel.run(fast, compute, local, None);
            }
            (Action::Transfer(route), Ok(Operation::Transfer(transfer)), Some(fast)) => {
                route
                    .run(fast, transfer, &mut Memory { local, global }, keep_streams)
                    .map_err(locate)?;
            }
            _ => {
                return self
                    .execute(instruction, global, None, keep_streams)
                    .map(drop)
                    .map_err(locate);
            }
        }
        self.wrote(&step.written);
        self.report.fast += 1;
        Ok(())
    }

    /// Runs one instruction, whatever it waits for. [`Program::schedule`] gives the order.
    pub fn step(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
    ) -> Result<(), RunError> {
        self.execute(instruction, global, None, true)
            .map(drop)
            .map_err(|fault| instruction.locate(fault))
    }

    /// Like [`step`](Self::step), but gives what went into the integer output stage, if it has one.
    pub(crate) fn step_traced(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
    ) -> Result<Option<Accumulators>, RunError> {
        let mut sums = Vec::new();
        let stage = self
            .execute(instruction, global, Some(&mut sums), true)
            .map_err(|fault| instruction.locate(fault))?;
        Ok(stage.map(|stage| Accumulators { sums, stage }))
    }

    /// What an instruction would read and write if it ran now: the reads, then the write.
    ///
    /// Only the length of a compressed stream depends on the contents of memory.
    pub fn accesses(
        &self,
        instruction: &Instruction,
        global: &Global<'_>,
    ) -> Result<Vec<Access>, RunError> {
        self.footprint(instruction, global).map_err(|fault| instruction.locate(fault))
    }

    fn footprint(
        &self,
        instruction: &Instruction,
        global: &Global<'_>,
    ) -> Result<Vec<Access>, Fault> {
        let access =
            |operand, view: &View, ranges| Some(Access { operand, space: view.space()?, ranges });
        let tensor = |operand, view: &View| access(operand, view, view.ranges());
        let stream = |operand, view: &View, length: usize| {
            let start = view.span().start;
            access(operand, view, std::iter::once(start..start + length).collect())
        };
        Ok(match self.operation(instruction)? {
            Operation::Compute(compute) => {
                let readings = Readings::of(self.chip, compute);
                let compute = readings.as_ref().map_or(&**compute, |it| it.by(self.quirks)[0]);
                let reads = compute.sources().into_iter().map(|(name, view)| tensor(name, view));
                reads.chain([tensor(Role::Result, &compute.result)]).flatten().collect()
            }
            Operation::Transfer(transfer) => {
                transfer.check(global)?;
                let Transfer { source, destination, .. } = &**transfer;
                let read = match transfer.stream {
                    Some(Stream::Source) => stream(
                        Role::Source,
                        source,
                        memory::decompress(global, source, true)?.length,
                    ),
                    _ => tensor(Role::Source, source),
                };
                let write = match transfer.stream {
                    Some(Stream::Destination(coding)) => stream(
                        Role::Destination,
                        destination,
                        compression::compress(&source.gather(self.local()), coding).len(),
                    ),
                    _ => tensor(Role::Destination, destination),
                };
                [read, write].into_iter().flatten().collect()
            }
        })
    }

    fn operation<'i>(&self, instruction: &'i Instruction) -> Result<&'i Operation, Fault> {
        super::require!(
            instruction.chip == self.chip,
            Illegal,
            "it is for {}, and this machine is a {}",
            instruction.chip,
            self.chip
        );
        instruction.operation.as_ref().map_err(Fault::clone)
    }

    /// `sums` receives what goes into the output stage. With `keep_streams`, the fast executor
    /// keeps the weights that it decompresses.
    fn execute(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
        sums: Option<&mut Vec<i32>>,
        keep_streams: bool,
    ) -> Result<Option<Stage>, Fault> {
        let outcome = match self.operation(instruction)? {
            Operation::Transfer(transfer) => {
                self.transfer(transfer, global, keep_streams).map(|fast| (None, fast))
            }
            Operation::Compute(compute) => self.compute_as_set(instruction, compute, sums),
        };
        // Even a fault may come after a write.
        self.wrote(&memory::lane_offsets(instruction.destination()));
        let (stage, fast) = outcome?;
        *(if fast { &mut self.report.fast } else { &mut self.report.plain }) += 1;
        Ok(stage)
    }

    /// Runs a transfer, and says whether the fast executor took it.
    fn transfer(
        &mut self,
        transfer: &Transfer,
        global: &mut Global<'_>,
        keep_streams: bool,
    ) -> Result<bool, Fault> {
        transfer.check(global)?;
        let memory = &mut Memory { local: self.local.padded(), global };
        if let Some(fast) = &mut self.fast
            && let Some(route) = Route::of(transfer, memory)
        {
            return route.run(fast, transfer, memory, keep_streams).map(|()| true);
        }
        tdma::plain::run(transfer, memory).map(|()| false)
    }

    /// Runs a computation in the reading that [`Quirks`] chooses, and reports what depended on that.
    fn compute_as_set(
        &mut self,
        instruction: &Instruction,
        compute: &Compute,
        sums: Option<&mut Vec<i32>>,
    ) -> Result<(Option<Stage>, bool), Fault> {
        let stage = Stage::read(self.chip, compute, self.local())?;
        let used = |quirk| QuirkUse {
            quirk,
            instruction: instruction.index(),
            layer: instruction.layer(),
        };
        if stage.as_ref().and_then(Stage::shift_out_of_range).is_some() {
            self.report.quirks.push(used(Quirk::ShiftOutOfRange));
        }
        let Some(readings) = Readings::of(self.chip, compute) else {
            return self.compute(compute, stage.as_ref(), sums).map(|fast| (stage, fast));
        };
        let [chosen, other] = readings.by(self.quirks);
        let mut before = self.local().to_vec();
        self.compute(other, stage.as_ref(), None)?;
        let after_other = &mut before;
        self.local.padded()[..after_other.len()].swap_with_slice(after_other);
        let fast = self.compute(chosen, stage.as_ref(), sums)?;
        if self.local() != *after_other {
            self.report.quirks.push(used(readings.quirk));
        }
        Ok((stage, fast))
    }

    /// Runs a computation, and says whether the fast executor took it.
    fn compute(
        &mut self,
        compute: &Compute,
        stage: Option<&Stage>,
        sums: Option<&mut Vec<i32>>,
    ) -> Result<bool, Fault> {
        let local = self.local.padded();
        if let Some(fast) = &mut self.fast
            && let Some(kernel) = Kernel::new(fast, compute, stage, local, sums.is_some())
        {
            kernel.run(fast, compute, local, sums);
            return Ok(true);
        }
        tiu::plain::run(compute, stage, local, sums).map(|()| false)
    }
}
