//! Where the vendor simulator does not do what an instruction says.

use std::fmt;

use super::tiu::{Compute, Output, Task};
use crate::hw::Chip;
use crate::num::bf16;

/// Behaviour of the vendor simulator that looks like a bug. What silicon does is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quirk {
    /// On chips after cv183x, a depthwise convolution in QDM mode ignores its dilation.
    DilatedDepthwise,
    /// bf16 convolution, depthwise and average pooling read the pad value's bits as an integer.
    Bf16Pad,
}

/// Which side to take where there is a [`Quirk`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quirks {
    /// Give the vendor simulator's bits.
    #[default]
    Vendor,
    /// Compute what the instruction asks for.
    Instructed,
}

impl Quirk {
    /// The quirk that applies to an instruction, with the instruction that the vendor runs instead.
    pub(super) fn of(chip: Chip, compute: &Compute) -> Option<(Self, Compute)> {
        let (Task::Convolution(mut window)
        | Task::Depthwise(mut window)
        | Task::Average(mut window)) = compute.task
        else {
            return None;
        };
        let per_channel = matches!(compute.output, Output::PerChannel { .. });
        let dilated = window.axes.iter().any(|axis| axis.dilation > 1 && axis.kernel > 1);
        let quirk = if matches!(compute.task, Task::Depthwise(_))
            && per_channel
            && dilated
            && chip.is_newer()
        {
            window.axes.iter_mut().for_each(|axis| axis.dilation = 1);
            Self::DilatedDepthwise
        } else if compute.is_float()
            && window.pad != 0
            && window.axes.iter().any(|axis| axis.grown() > axis.size)
        {
            let bits = bf16::truncate(f32::from_bits(window.pad as u32));
            window.pad = f32::from(bits).to_bits() as i32;
            Self::Bf16Pad
        } else {
            return None;
        };
        let task = match compute.task {
            Task::Convolution(_) => Task::Convolution(window),
            Task::Depthwise(_) => Task::Depthwise(window),
            _ => Task::Average(window),
        };
        Some((quirk, Compute { task, ..compute.clone() }))
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DilatedDepthwise => {
                "the vendor simulator ignores the dilation of this depthwise convolution"
            }
            Self::Bf16Pad => "the vendor simulator reads this bf16 pad value as an integer",
        })
    }
}
