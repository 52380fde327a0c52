//! The compute engine. It reads all its operands before it writes.

mod decode;
mod opcode;
pub(super) mod plain;
mod rules;
pub(super) mod stage;

pub(super) use decode::decode;
pub use opcode::Opcode;

use super::{Role, View};
use crate::hw::requantize::Shift;

/// One TIU instruction: `result = output(start + task(input, other) + bias)`.
#[derive(Clone, Debug)]
pub(super) struct Compute {
    pub opcode: Opcode,
    pub task: Task,
    pub input: View,
    /// The weights, the right matrix, the second operand or the table.
    pub other: Option<View>,
    pub start: Option<Start>,
    /// One value per channel, or per column of a matrix.
    pub bias: Option<View>,
    pub output: Output,
    pub result: View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// Weights are (1, output channels, taps, input channels).
    Convolution(Window),
    /// Weights are (1, channels, kernel height, kernel width).
    Depthwise(Window),
    /// A depthwise convolution with one constant weight.
    Average(Window),
    MaxPool(Window),
    MinPool(Window),
    /// The left matrix has exactly one column per row of the right one.
    Matmul,
    Elementwise(Elementwise),
    /// The table has channels of 256 entries. Input channel c uses number `c + rotation`, wrapping.
    Lookup {
        rotation: usize,
    },
    /// The sum over n, h and w.
    ChannelSum,
}

/// Multiply-accumulate is [`Multiply`](Self::Multiply) with a [`Start`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Elementwise {
    Multiply,
    Add,
    Subtract,
    Max,
    Min,
    Shift,
    And,
    Or,
    Xor,
    Copy,
    AtLeast,
}

/// The old contents of the result, from which the sums start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    pub view: View,
    pub left_shift: u32,
}

/// What becomes of the sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Output {
    /// Their low bits are stored.
    Bits,
    /// All 32 bits are stored, for a later instruction to go on from.
    PartialSums,
    Shift(Shift),
    /// QDM mode with one multiplier for the whole instruction.
    Qdm {
        multiplier: u32,
        rshift: i8,
        relu: bool,
    },
    /// QDM mode with a record of 9 or 5 bytes for each channel.
    PerChannel {
        records: View,
        relu: bool,
    },
    Bf16 {
        relu: bool,
    },
}

/// How a kernel slides over an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    /// Vertical, then horizontal.
    pub axes: [WindowAxis; 2],
    /// What padded and inserted positions hold: an integer, or the bits of an f32.
    pub pad: i32,
}

/// One axis of a [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WindowAxis {
    /// The input's own extent.
    pub size: usize,
    pub pad_before: usize,
    /// This includes the positions inserted after the last element.
    pub pad_after: usize,
    /// One more than the positions inserted between neighbours.
    pub spacing: usize,
    pub kernel: usize,
    pub dilation: usize,
    pub step: usize,
}

impl WindowAxis {
    /// An axis that gives one output for each of `size` inputs.
    pub fn pointwise(size: usize) -> Self {
        Self { size, pad_before: 0, pad_after: 0, spacing: 1, kernel: 1, dilation: 1, step: 1 }
    }

    /// The positions of a kernel that fits.
    pub fn outputs(&self) -> usize {
        (self.grown() - self.reach()) / self.step + 1
    }

    /// The extent with padding and insertions.
    pub fn grown(&self) -> usize {
        self.pad_before + (self.size - 1) * self.spacing + 1 + self.pad_after
    }

    /// The extent of the dilated kernel.
    pub fn reach(&self) -> usize {
        (self.kernel - 1) * self.dilation + 1
    }

    /// The input index that tap `tap` of output `output` reads, or `None` for the pad value.
    #[inline]
    pub fn source(&self, output: usize, tap: usize) -> Option<usize> {
        let position = (output * self.step + tap * self.dilation).checked_sub(self.pad_before)?;
        Some(position / self.spacing)
            .filter(|&index| index * self.spacing == position && index < self.size)
    }
}

impl Window {
    pub fn taps(&self) -> usize {
        self.axes[0].kernel * self.axes[1].kernel
    }
}

impl Compute {
    pub fn is_float(&self) -> bool {
        self.input.element.is_float()
    }

    pub fn window(&self) -> Option<&Window> {
        use Task::{Average, Convolution, Depthwise, MaxPool, MinPool};
        match &self.task {
            Convolution(window) | Depthwise(window) | Average(window) | MaxPool(window)
            | MinPool(window) => Some(window),
            _ => None,
        }
    }

    /// Every operand that is read, by name.
    pub fn sources(&self) -> Vec<(Role, &View)> {
        let [input, other] = match self.task {
            Task::Matmul => [Role::Left, Role::Right],
            Task::Elementwise(_) => [Role::A, Role::B],
            Task::Lookup { .. } => [Role::Input, Role::Table],
            _ => [Role::Input, Role::Weights],
        };
        let records = match &self.output {
            Output::PerChannel { records, .. } => Some(records),
            _ => None,
        };
        let all = [
            (input, Some(&self.input)),
            (other, self.other.as_ref()),
            (Role::Accumulator, self.start.as_ref().map(|start| &start.view)),
            (Role::Bias, self.bias.as_ref()),
            (Role::Records, records),
        ];
        all.into_iter().filter_map(|(name, view)| Some((name, view?))).collect()
    }

    /// The number of multiply-adds, or of steps like them.
    pub fn work(&self) -> usize {
        let terms = match self.task {
            Task::Convolution(window) => window.taps() * self.input.shape[1],
            Task::Matmul => self.input.count() / self.input.shape[0],
            Task::ChannelSum => self.input.count() / self.input.shape[1],
            _ => self.window().map_or(1, Window::taps),
        };
        self.result.count().saturating_mul(terms)
    }
}
