//! The machine's state, and the loop that gives each instruction to an executor.

use std::ops::Range;

use super::fast;
use super::memory::{self, Memory};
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
    level: Option<Level>,
    local: Vec<u8>,
    scratch: fast::compute::Scratch,
    staging: fast::transfer::Scratch,
    report: Report,
}

impl Machine {
    /// A machine with zeroed local memory. It fails if this CPU lacks the instruction set.
    pub fn new(chip: Chip, options: Options) -> crate::Result<Self> {
        let level = match options.executor {
            Executor::Plain => None,
            Executor::Fast(isa) => Some(isa.level()?),
        };
        Ok(Self {
            chip,
            quirks: options.quirks,
            level,
            local: vec![0; chip.lanes() * LANE_BYTES],
            scratch: Default::default(),
            staging: Default::default(),
            report: Report::default(),
        })
    }

    /// Local memory, lane after lane. It persists from one run to the next.
    pub fn local(&self) -> &[u8] {
        &self.local
    }

    /// Local memory, to set before a run or between steps.
    pub fn local_mut(&mut self) -> &mut [u8] {
        &mut self.local
    }

    /// The report on everything run since the last call.
    pub fn take_report(&mut self) -> Report {
        std::mem::take(&mut self.report)
    }

    /// Runs a whole program. After an error, memory holds what ran before it.
    pub fn run(&mut self, program: &Program, global: &mut Global<'_>) -> Result<(), RunError> {
        program.schedule().try_for_each(|instruction| self.step(instruction, global))?;
        program.deadlock().cloned().map_or(Ok(()), Err)
    }

    /// Runs one instruction, whatever it waits for. [`Program::schedule`] gives the order.
    pub fn step(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
    ) -> Result<(), RunError> {
        self.execute(instruction, global, None).map(drop).map_err(|fault| instruction.locate(fault))
    }

    /// Like [`step`](Self::step), but gives what went into the integer output stage, if it has one.
    pub(crate) fn step_traced(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
    ) -> Result<Option<Accumulators>, RunError> {
        let mut sums = Vec::new();
        let stage = self
            .execute(instruction, global, Some(&mut sums))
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
                        compression::compress(&source.gather(&self.local), coding).len(),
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

    fn execute(
        &mut self,
        instruction: &Instruction,
        global: &mut Global<'_>,
        keep: Option<&mut Vec<i32>>,
    ) -> Result<Option<Stage>, Fault> {
        let (stage, fast) = match self.operation(instruction)? {
            Operation::Transfer(transfer) => (None, self.transfer(transfer, global)?),
            Operation::Compute(compute) => {
                let stage = Stage::read(self.chip, compute, &self.local)?;
                let used = |quirk| QuirkUse {
                    quirk,
                    instruction: instruction.index(),
                    layer: instruction.layer(),
                };
                if let Some(c) = stage.as_ref().and_then(Stage::shift_out_of_range) {
                    super::require!(
                        self.quirks == Quirks::Vendor,
                        NotModelled,
                        "channel {c}'s record has a shift outside {}'s range of {}",
                        self.chip,
                        self.chip.qdm_shifts()
                    );
                    self.report.quirks.push(used(Quirk::ShiftOutOfRange));
                }
                let fast = match Readings::of(self.chip, compute) {
                    None => self.compute(compute, stage.as_ref(), keep)?,
                    Some(readings) => {
                        let (fast, differs) =
                            self.compute_both(readings.by(self.quirks), stage.as_ref(), keep)?;
                        if differs {
                            self.report.quirks.push(used(readings.quirk));
                        }
                        fast
                    }
                };
                (stage, fast)
            }
        };
        *(if fast { &mut self.report.fast } else { &mut self.report.plain }) += 1;
        Ok(stage)
    }

    /// Runs a transfer, and says whether the fast executor took it.
    fn transfer(&mut self, transfer: &Transfer, global: &mut Global<'_>) -> Result<bool, Fault> {
        transfer.check(global)?;
        let memory = &mut Memory { local: &mut self.local, global };
        if let Some(level) = self.level
            && fast::transfer::run(level, transfer, memory, &mut self.staging)?
        {
            return Ok(true);
        }
        tdma::plain::run(transfer, memory).map(|()| false)
    }

    /// Runs a computation, and says whether the fast executor took it.
    fn compute(
        &mut self,
        compute: &Compute,
        stage: Option<&Stage>,
        mut keep: Option<&mut Vec<i32>>,
    ) -> Result<bool, Fault> {
        if let Some(level) = self.level
            && fast::compute::run(
                level,
                compute,
                stage,
                &mut self.local,
                &mut self.scratch,
                keep.as_deref_mut(),
            )
        {
            return Ok(true);
        }
        tiu::plain::run(compute, stage, &mut self.local, keep).map(|()| false)
    }

    /// Runs both readings of an instruction, keeps the chosen one, and also says if they differ.
    fn compute_both(
        &mut self,
        [chosen, other]: [&Compute; 2],
        stage: Option<&Stage>,
        keep: Option<&mut Vec<i32>>,
    ) -> Result<(bool, bool), Fault> {
        let before = self.local.clone();
        self.compute(other, stage, None)?;
        let after_other = std::mem::replace(&mut self.local, before);
        let fast = self.compute(chosen, stage, keep)?;
        Ok((fast, self.local != after_other))
    }
}
