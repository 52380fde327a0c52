//! What an operand is to its instruction.

use std::fmt;

/// The part that an operand plays. It displays as the word that the disassembly uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// The activations of a convolution, pooling or lookup, or what a CPU routine reads.
    Input,
    /// The weights of a convolution.
    Weights,
    /// The left matrix of a product.
    Left,
    /// The right matrix of a product.
    Right,
    /// The first operand of an elementwise instruction.
    A,
    /// Its second operand.
    B,
    /// The table of a lookup.
    Table,
    /// The earlier results or partial sums to which an instruction adds.
    Accumulator,
    /// One addend for each channel or column.
    Bias,
    /// The bias, multiplier and shift of each channel.
    Records,
    /// What the TIU writes.
    Result,
    /// What a transfer reads.
    Source,
    /// What a transfer writes.
    Destination,
    /// What a CPU routine writes.
    Output,
}

impl Role {
    /// The word for it in the disassembly and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Weights => "weights",
            Self::Left => "left",
            Self::Right => "right",
            Self::A => "a",
            Self::B => "b",
            Self::Table => "table",
            Self::Accumulator => "accumulator",
            Self::Bias => "bias",
            Self::Records => "records",
            Self::Result => "result",
            Self::Source => "source",
            Self::Destination => "destination",
            Self::Output => "output",
        }
    }

    /// Whether the operand is written rather than read.
    pub fn is_written(self) -> bool {
        matches!(self, Self::Result | Self::Destination | Self::Output)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
