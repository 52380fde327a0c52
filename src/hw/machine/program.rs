//! A command buffer, decoded once.

use std::fmt;
use std::sync::OnceLock;

use super::codes::PreExecution;
use super::fast::prepared::Preparations;
use super::fields::{Descriptor, tdma as dma, tiu as alu};
use super::framing::{self, Frame};
use super::tdma::{self, Transfer};
use super::tiu::{self, Compute};
use super::{
    BASES, Direction, Fault, InstructionKind, Opcode, Role, RunError, Space, View, overlap,
    schedule,
};
use crate::hw::Chip;

/// The two engines, which run side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Engine {
    /// Computes, within local memory.
    Tiu,
    /// Moves data within and between global and local memory.
    Tdma,
}

impl Engine {
    /// The engine that this one waits for.
    pub fn other(self) -> Self {
        match self {
            Self::Tiu => Self::Tdma,
            Self::Tdma => Self::Tiu,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiu => "TIU",
            Self::Tdma => "TDMA",
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Operation {
    Compute(Box<Compute>),
    Transfer(Box<Transfer>),
}

/// One decoded descriptor. It displays as a line of disassembly.
#[derive(Clone, Debug)]
pub struct Instruction {
    pub(super) chip: Chip,
    index: usize,
    offset: usize,
    engine: Engine,
    id: u16,
    wait: u16,
    layer: u32,
    pub(super) segment: usize,
    /// `cmd_pre_exe` of a TIU instruction.
    pub(super) pre_execution: PreExecution,
    /// `intra_cmd_paral` of a transfer.
    pub(super) parallel: bool,
    /// `double_conv` of a TIU instruction, which changes only its time.
    pub(super) double: bool,
    pub(super) operation: Result<Operation, Fault>,
}

impl Instruction {
    fn decode(chip: Chip, index: usize, record: &Frame, skipped: &[usize; BASES]) -> Self {
        let d = Descriptor { chip, bytes: &record.bytes };
        let (id, wait, layer, operation) = match record.engine {
            Engine::Tiu => (
                d.get(alu::CMD_ID_TPU),
                d.get(alu::CMD_ID_GDMA) * d.get(alu::CMD_ID_EN),
                d.get(alu::LAYER_INFO),
                tiu::decode(d).map(|compute| Operation::Compute(Box::new(compute))),
            ),
            Engine::Tdma => (
                d.get(dma::CMD_ID),
                d.get(dma::WAIT_ID_TPU),
                d.get(dma::LAYER_ID),
                tdma::decode(d, skipped).map(|transfer| Operation::Transfer(Box::new(transfer))),
            ),
        };
        Self {
            chip,
            index,
            offset: record.offset,
            engine: record.engine,
            id: id as u16,
            wait: wait as u16,
            layer: layer as u32,
            segment: 0,
            pre_execution: match record.engine {
                Engine::Tiu => d.total(alu::CMD_PRE_EXE),
                Engine::Tdma => PreExecution::Off,
            },
            parallel: record.engine == Engine::Tdma && d.flag(dma::INTRA_CMD_PARAL),
            double: record.engine == Engine::Tiu && d.flag(alu::DOUBLE_CONV),
            operation,
        }
    }

    /// Its position in the buffer, from 0. A dmabuf lists each segment's TIU queue first.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Its number on its own engine.
    pub fn id(&self) -> u16 {
        self.id
    }

    /// The id that the other engine must have reached before it starts; 0 waits for nothing.
    pub fn wait(&self) -> u16 {
        self.wait
    }

    /// The compiler's layer number.
    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// How often the ids restarted before it. Both engines finish one segment before the next.
    pub fn segment(&self) -> usize {
        self.segment
    }

    /// Why it cannot run, as far as the descriptors alone show.
    pub fn fault(&self) -> Option<&Fault> {
        self.operation.as_ref().err()
    }

    /// What it does.
    pub fn kind(&self) -> InstructionKind {
        match &self.operation {
            Ok(Operation::Compute(compute)) => InstructionKind::of_compute(compute),
            Ok(Operation::Transfer(transfer)) => InstructionKind::of_transfer(transfer),
            Err(_) => InstructionKind::Invalid,
        }
    }

    /// What it computes, if it is a valid instruction of the TIU.
    pub fn opcode(&self) -> Option<Opcode> {
        match self.operation.as_ref().ok()? {
            Operation::Compute(compute) => Some(compute.opcode),
            Operation::Transfer(_) => None,
        }
    }

    /// Between which memories it goes, if it is a valid transfer.
    pub fn direction(&self) -> Option<Direction> {
        match self.operation.as_ref().ok()? {
            Operation::Compute(_) => None,
            Operation::Transfer(transfer) => Some(transfer.direction),
        }
    }

    /// The source and the destination of a valid transfer. A stream stands for its tensor.
    pub(crate) fn sides(&self) -> Option<[&View; 2]> {
        match self.operation.as_ref().ok()? {
            Operation::Compute(_) => None,
            Operation::Transfer(transfer) => Some([&transfer.source, &transfer.destination]),
        }
    }

    /// The tensor that it writes. A compressing store writes a stream instead, and has none.
    pub fn destination(&self) -> Option<&View> {
        match self.operation.as_ref().ok()? {
            Operation::Compute(compute) => Some(&compute.result),
            Operation::Transfer(transfer) => transfer.destination_tensor(),
        }
    }

    /// The tensors that it reads, by operand name. Constants are among them; streams are not.
    pub fn sources(&self) -> Vec<(Role, &View)> {
        match &self.operation {
            Ok(Operation::Compute(compute)) => compute.sources(),
            Ok(Operation::Transfer(transfer)) => {
                transfer.source_tensor().map(|view| (Role::Source, view)).into_iter().collect()
            }
            Err(_) => Vec::new(),
        }
    }

    /// Where each side of a transfer that is in global memory starts, from its base register.
    pub fn global_starts(&self) -> Vec<(Role, usize)> {
        let Ok(Operation::Transfer(it)) = &self.operation else { return Vec::new() };
        let sides = [(Role::Source, &it.source), (Role::Destination, &it.destination)].into_iter();
        let global = sides.filter(|(_, view)| matches!(view.space(), Some(Space::Global(_))));
        global.map(|(role, view)| (role, view.span().start)).collect()
    }

    /// The multiply-adds that it does, or the elements that it moves.
    pub fn work(&self) -> usize {
        match &self.operation {
            Ok(Operation::Compute(compute)) => compute.work(),
            Ok(Operation::Transfer(transfer)) => transfer.source.count(),
            Err(_) => 0,
        }
    }

    pub(super) fn locate(&self, fault: Fault) -> RunError {
        RunError { instruction: self.index, offset: self.offset, layer: Some(self.layer), fault }
    }
}

/// The instructions of one command buffer, and the order in which they run.
#[derive(Clone, Debug)]
pub struct Program {
    chip: Chip,
    instructions: Vec<Instruction>,
    order: Vec<usize>,
    deadlock: Option<RunError>,
    pub(super) preparations: Preparations,
    /// The stretches of local memory that it may read before it writes them.
    pub(super) inherited: OnceLock<u128>,
    pub(super) frames: Vec<Frame>,
    /// For each base register, the bytes from where it points to the start of its memory.
    pub(super) skipped: [usize; BASES],
}

impl Program {
    /// Decodes a cmdbuf, the form that the compiler writes.
    ///
    /// Only broken framing is an error here. A bad descriptor stays in the program, so that it can
    /// be listed; [`check`](Self::check) and every run report it.
    pub fn from_cmdbuf(chip: Chip, buffer: &[u8]) -> Result<Self, RunError> {
        Self::from_placed_cmdbuf(chip, buffer, [0; BASES])
    }

    /// The same for a memory that starts `skipped` bytes past each base register.
    pub fn from_placed_cmdbuf(
        chip: Chip,
        buffer: &[u8],
        skipped: [usize; BASES],
    ) -> Result<Self, RunError> {
        Ok(Self::new(chip, framing::cmdbuf(chip, buffer)?, skipped))
    }

    /// Decodes a dmabuf, the form that the driver takes, as [`from_cmdbuf`](Self::from_cmdbuf) does.
    pub fn from_dmabuf(chip: Chip, buffer: &[u8]) -> Result<Self, RunError> {
        Ok(Self::new(chip, framing::dmabuf(buffer)?, [0; BASES]))
    }

    pub(super) fn new(chip: Chip, frames: Vec<Frame>, skipped: [usize; BASES]) -> Self {
        let mut instructions: Vec<_> = (frames.iter().enumerate())
            .map(|(index, record)| Instruction::decode(chip, index, record, &skipped))
            .collect();
        let barriers: Vec<usize> =
            (1..frames.len()).filter(|&index| frames[index].after_barrier).collect();
        let (order, deadlock) = schedule::plan(&mut instructions, &barriers);
        let schedule = order.iter().map(|&index| &instructions[index]);
        if let Some((index, fault)) = overlap::first_unpaired(schedule) {
            instructions[index].operation = Err(fault);
        }
        let (preparations, inherited) = Default::default();
        Self { chip, instructions, order, deadlock, preparations, inherited, frames, skipped }
    }

    /// The chip that it was decoded for.
    pub fn chip(&self) -> Chip {
        self.chip
    }

    /// Every instruction, in buffer order.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// The instructions in the order in which they run, up to a [`deadlock`](Self::deadlock).
    pub fn schedule(
        &self,
    ) -> impl ExactSizeIterator<Item = &Instruction> + DoubleEndedIterator + Clone {
        self.schedule_from(0)
    }

    /// The same, without the first `done`.
    pub fn schedule_from(
        &self,
        done: usize,
    ) -> impl ExactSizeIterator<Item = &Instruction> + DoubleEndedIterator + Clone {
        self.order[done..].iter().map(|&index| &self.instructions[index])
    }

    /// The instruction at which a [`deadlock`](Self::deadlock) leaves each engine.
    pub fn waiting(&self) -> impl Iterator<Item = &Instruction> {
        [Engine::Tiu, Engine::Tdma].into_iter().filter_map(|engine| {
            let done = self.schedule().filter(|it| it.engine == engine).count();
            let (mut queue, other): (Vec<_>, Vec<_>) =
                self.instructions.iter().partition(|it| it.engine == engine);
            // The schedule stops before an id that is too high, but it is the next one that waits.
            let restarts_alone =
                |it: &&Instruction| other.iter().all(|own| own.segment < it.segment);
            let mut left = queue.drain(done..);
            let (first, next) = (left.next()?, left.next().filter(restarts_alone));
            let is_culprit = self.deadlock.as_ref().is_some_and(|it| it.instruction == first.index);
            Some(next.filter(|it| is_culprit && it.segment > first.segment).unwrap_or(first))
        })
    }

    /// The wait at which the schedule stops short, if any.
    pub fn deadlock(&self) -> Option<&RunError> {
        self.deadlock.as_ref()
    }

    /// Reports the first fault that shows without running: all but those of global memory.
    pub fn check(&self) -> Result<(), RunError> {
        let bad = self.schedule().find_map(|it| Some(it.locate(it.fault()?.clone())));
        bad.or_else(|| self.deadlock.clone()).map_or(Ok(()), Err)
    }
}
