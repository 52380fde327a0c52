//! The TIU's instruction set: one row for each instruction.

use super::decode::Decoder;
use super::{Compute, Elementwise, Task};
use crate::hw::machine::Fault;
use crate::hw::machine::codes::TaskType;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::fields::{Descriptor, Field};

/// What tells an instruction from the others of its task type.
#[derive(Clone, Copy)]
enum Selector {
    /// Nothing: it is the only one.
    Only,
    /// This value of `tsk_eu_typ`.
    Unit(usize),
    /// This flag, whatever the unit is.
    Flag(&'static Field),
    /// The chip lacks the instruction.
    Absent,
}

struct OpcodeRow {
    opcode: Opcode,
    name: &'static str,
    task_type: TaskType,
    /// On cv183x and on the newer chips.
    selectors: [Selector; 2],
    decode: fn(Decoder<'_>) -> Result<Compute, Fault>,
}

macro_rules! opcodes {
    ($(#[$doc:meta] $opcode:ident $name:literal: $task:ident, $old:expr, $new:expr, $decode:expr;)+) => {
        /// What the TIU is asked to do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Opcode {
            $(#[$doc] $opcode,)+
        }

        const ROWS: &[OpcodeRow] = {
            use Selector::*;
            &[$(OpcodeRow {
                opcode: Opcode::$opcode,
                name: $name,
                task_type: TaskType::$task,
                selectors: [$old, $new],
                decode: $decode,
            },)+]
        };
    };
}

// Columns: name, task type, selector on cv183x and on the newer chips, decoder. The first row that
// matches a descriptor decodes it.
opcodes! {
    /// Convolution.
    Convolution "conv": Convolution, Only, Only, |d| d.convolution();
    /// Maximum pooling.
    MaxPool "maxpool": Pooling, Unit(0), Unit(0), |d| d.pool(Task::MaxPool);
    /// Average pooling.
    AveragePool "avgpool": Pooling, Unit(1), Unit(1), |d| d.average();
    /// Depthwise convolution.
    Depthwise "depthwise": Pooling, Unit(2), Unit(2), |d| d.depthwise();
    /// Minimum pooling.
    MinPool "minpool": Pooling, Absent, Unit(3), |d| d.pool(Task::MinPool);
    /// Matrix multiply.
    Matmul "matmul": Matrix, Only, Only, |d| d.matmul();
    /// Table lookup.
    Lookup "lookup": Tensor, Flag(TENS_LOOKUP), Unit(12), |d| d.lookup();
    /// The sum of each channel.
    ChannelSum "mdsum": Tensor, Flag(TENS_MDSUM), Absent, |d| d.channel_sum();
    /// `a * b`.
    Multiply "mul": Tensor, Unit(0), Unit(0), |d| d.elementwise(Elementwise::Multiply);
    /// `a * b`, added to the old result.
    MultiplyAdd "mac": Tensor, Unit(1), Unit(1), |d| d.elementwise(Elementwise::Multiply);
    /// `a + b`.
    Add "add": Tensor, Unit(2), Unit(2), |d| d.elementwise(Elementwise::Add);
    /// `a - b`.
    Subtract "sub": Tensor, Unit(3), Unit(3), |d| d.elementwise(Elementwise::Subtract);
    /// The greater of `a` and `b`.
    Max "max": Tensor, Unit(4), Unit(4), |d| d.elementwise(Elementwise::Max);
    /// The lesser of `a` and `b`.
    Min "min": Tensor, Unit(5), Unit(5), |d| d.elementwise(Elementwise::Min);
    /// `a` shifted left by `b`, or right if that is negative.
    Shift "shift": Tensor, Unit(6), Unit(6), |d| d.elementwise(Elementwise::Shift);
    /// `a & b`.
    And "and": Tensor, Unit(7), Unit(7), |d| d.elementwise(Elementwise::And);
    /// `a | b`.
    Or "or": Tensor, Unit(8), Unit(8), |d| d.elementwise(Elementwise::Or);
    /// `a ^ b`.
    Xor "xor": Tensor, Unit(9), Unit(9), |d| d.elementwise(Elementwise::Xor);
    /// `a`.
    Copy "copy": Tensor, Unit(10), Unit(10), |d| d.elementwise(Elementwise::Copy);
    /// 1 where `a >= b`, and 0 elsewhere.
    AtLeast "ge": Tensor, Absent, Unit(11), |d| d.elementwise(Elementwise::AtLeast);
}

impl Opcode {
    /// The instruction that a descriptor selects.
    pub(super) fn of(d: Descriptor<'_>) -> Result<Self, Fault> {
        let (task_type, unit) = (d.named::<TaskType>(TSK_TYP)?, d.get(TSK_EU_TYP));
        let selected = |row: &&OpcodeRow| match row.selectors[usize::from(d.chip.is_newer())] {
            Selector::Only => true,
            Selector::Unit(own) => own == unit,
            Selector::Flag(field) => d.flag(field),
            Selector::Absent => false,
        };
        let row = ROWS.iter().filter(|row| row.task_type == task_type).find(selected);
        row.map(|row| row.opcode).ok_or_else(|| {
            let (chip, task) = (d.chip, task_type as usize);
            Fault::Illegal(format!("{chip} has no {TSK_EU_TYP} {unit} in task {task}"))
        })
    }

    /// The word for it in the disassembly.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub(super) fn decode(self, decoder: Decoder<'_>) -> Result<Compute, Fault> {
        (ROWS[self as usize].decode)(decoder)
    }
}
