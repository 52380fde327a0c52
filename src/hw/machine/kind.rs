//! What an instruction does, without its operands.

use std::fmt;

use super::tdma::{Conversion, Transfer};
use super::tiu::{Compute, Output};
use super::{Direction, Opcode, TransferForm};

/// What an instruction does. It displays as one word, such as `conv.int.qdm` or `load.matrix`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionKind {
    /// An instruction of the TIU.
    Compute {
        /// What it computes.
        opcode: Opcode,
        /// Whether it works on bf16 rather than integers.
        bf16: bool,
        /// What becomes of its sums.
        ending: Ending,
    },
    /// An instruction of the TDMA.
    Transfer {
        /// Between which memories it goes.
        direction: Direction,
        /// How it walks them.
        form: TransferForm,
        /// How it changes the elements, if it does.
        recoding: Option<Recoding>,
    },
    /// A descriptor that cannot run.
    Invalid,
}

/// What becomes of the sums of a TIU instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// They are stored as they are, shifted, or rounded to bf16.
    Plain,
    /// They are requantized in QDM mode.
    Qdm,
    /// All 32 bits are stored, for a later instruction to go on from.
    PartialSums,
}

/// How a transfer changes its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Recoding {
    /// The global side is a compressed stream.
    Compressed,
    /// From 8-bit integers to bf16.
    ToBf16,
    /// From bf16 to 8-bit integers.
    ToInteger,
    /// From bf16 to its index in a table.
    LookupIndex,
    /// From bf16 to the power of two that its index stands for.
    LookupBase,
}

impl InstructionKind {
    pub(super) fn of_compute(compute: &Compute) -> Self {
        let ending = match compute.output {
            Output::Bits | Output::Shift(_) | Output::Bf16 { .. } => Ending::Plain,
            Output::Qdm { .. } | Output::PerChannel { .. } => Ending::Qdm,
            Output::PartialSums => Ending::PartialSums,
        };
        Self::Compute { opcode: compute.opcode, bf16: compute.is_float(), ending }
    }

    pub(super) fn of_transfer(transfer: &Transfer) -> Self {
        let recoding = match transfer.conversion {
            Conversion::None => transfer.stream.map(|_| Recoding::Compressed),
            Conversion::ToBf16 => Some(Recoding::ToBf16),
            Conversion::ToInteger { .. } => Some(Recoding::ToInteger),
            Conversion::LookupIndex => Some(Recoding::LookupIndex),
            Conversion::LookupBase => Some(Recoding::LookupBase),
        };
        Self::Transfer { direction: transfer.direction, form: transfer.form, recoding }
    }
}

impl fmt::Display for InstructionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match *self {
            Self::Compute { opcode, bf16, ending } => [
                opcode.name(),
                if bf16 { ".bf16" } else { ".int" },
                match ending {
                    Ending::Plain => "",
                    Ending::Qdm => ".qdm",
                    Ending::PartialSums => ".partial",
                },
            ],
            Self::Transfer { direction, form, recoding } => [
                match direction {
                    Direction::Load => "load",
                    Direction::Store => "store",
                    Direction::Global => "copy.global",
                    Direction::Local => "copy.local",
                },
                match form {
                    TransferForm::Tensor => "",
                    TransferForm::Bytes => ".bytes",
                    TransferForm::Fill => ".fill",
                    TransferForm::SwapNc => ".swap-nc",
                    TransferForm::Hwc => ".hwc",
                    TransferForm::SwapCw => ".swap-cw",
                    TransferForm::Matrix => ".matrix",
                    TransferForm::MatrixTransposed => ".matrix-transposed",
                },
                recoding.map_or("", |recoding| match recoding {
                    Recoding::Compressed => ".compressed",
                    Recoding::ToBf16 => ".to-bf16",
                    Recoding::ToInteger => ".to-int",
                    Recoding::LookupIndex => ".lut-index",
                    Recoding::LookupBase => ".lut-base",
                }),
            ],
            Self::Invalid => ["invalid", "", ""],
        };
        f.pad(&words.concat())
    }
}
