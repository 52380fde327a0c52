//! Where the vendor simulator does not do what an instruction says.

use std::fmt;

use super::tiu::{Compute, Output, Task, Window, WindowAxis};
use super::view::Placement;
use super::{ElementFormat, LANE_BYTES, View};
use crate::hw::Chip;
use crate::num::bf16;

/// Behaviour of the vendor simulator that looks like a bug. What silicon does is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quirk {
    /// On chips after cv183x, a depthwise convolution in QDM mode ignores its dilation.
    DilatedDepthwise,
    /// The same instruction reads an unsigned constant weight as signed.
    UnsignedWeight,
    /// bf16 convolution, depthwise and average pooling read the pad value's bits as an integer.
    Bf16Pad,
    /// A table lookup that does not start in lane 0 reads the tables of other lanes.
    LookupLane,
    /// On cv183x, a record's shift outside 0..=31 gives results that the chip does not define.
    /// There is no other reading, so both settings of [`Quirks`] give the vendor simulator's.
    ShiftOutOfRange,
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

/// The two things that an instruction with a quirk can mean.
pub(super) struct Readings {
    pub quirk: Quirk,
    vendor: Compute,
    instructed: Compute,
}

impl std::str::FromStr for Quirks {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        let table = [("vendor", Self::Vendor), ("instructed", Self::Instructed)];
        crate::names::lookup("quirks", name, table)
    }
}

impl Readings {
    /// `None` if no quirk can change the instruction's result.
    pub fn of(chip: Chip, compute: &Compute) -> Option<Self> {
        let vendor_runs = |quirk, task| {
            Some(Self {
                quirk,
                vendor: Compute { task, ..compute.clone() },
                instructed: compute.clone(),
            })
        };
        let reads_pad = |window: &Window| {
            compute.is_float()
                && window.pad != 0
                && window.axes.iter().any(|axis| axis.grown() > axis.size)
        };
        let integer_pad = |window: Window| {
            let bits = bf16::truncate(f32::from_bits(window.pad as u32));
            Window { pad: f32::from(bits).to_bits() as i32, ..window }
        };
        match compute.task {
            Task::Convolution(window) if reads_pad(&window) => {
                vendor_runs(Quirk::Bf16Pad, Task::Convolution(integer_pad(window)))
            }
            Task::Depthwise(window) if reads_pad(&window) => {
                vendor_runs(Quirk::Bf16Pad, Task::Depthwise(integer_pad(window)))
            }
            Task::Average(window) if reads_pad(&window) => {
                vendor_runs(Quirk::Bf16Pad, Task::Average(integer_pad(window)))
            }
            Task::Depthwise(window)
                if chip.is_newer() && matches!(compute.output, Output::PerChannel { .. }) =>
            {
                let dilated = window.axes.iter().any(|axis| axis.reach() > axis.kernel);
                let axes = window.axes.map(|axis| WindowAxis { dilation: 1, ..axis });
                let mut vendor =
                    Compute { task: Task::Depthwise(Window { axes, ..window }), ..compute.clone() };
                let mut quirk = dilated.then_some(Quirk::DilatedDepthwise);
                if let Some(View { place: Placement::Constant(weight @ 128..), element, .. }) =
                    &mut vendor.other
                {
                    (*weight, *element) = (*weight - 256, ElementFormat::I8);
                    quirk.get_or_insert(Quirk::UnsignedWeight);
                }
                Some(Self { quirk: quirk?, vendor, instructed: compute.clone() })
            }
            // The decoder gives the vendor's reading, whose table covers more memory.
            Task::Lookup { .. } => {
                let (table, lane) = (compute.other?, compute.result.place.start() / LANE_BYTES);
                let (start, lanes) = (table.place.start(), chip.lanes());
                (lane > 0 || start >= LANE_BYTES).then(|| {
                    let place = Placement::Lanes { lane, offset: start % LANE_BYTES, lanes };
                    let shape = [1, lanes.min(compute.result.shape[1]), 1, 256];
                    let other = Some(View::new(
                        place,
                        table.element,
                        shape,
                        [0, 0, 0, table.element.width()],
                    ));
                    let instructed =
                        Compute { task: Task::Lookup { rotation: 0 }, other, ..compute.clone() };
                    Self { quirk: Quirk::LookupLane, vendor: compute.clone(), instructed }
                })
            }
            _ => None,
        }
    }

    /// The reading that the setting chooses, then the other one.
    pub fn by(&self, quirks: Quirks) -> [&Compute; 2] {
        match quirks {
            Quirks::Vendor => [&self.vendor, &self.instructed],
            Quirks::Instructed => [&self.instructed, &self.vendor],
        }
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DilatedDepthwise => {
                "the vendor simulator ignores the dilation of this depthwise convolution"
            }
            Self::UnsignedWeight => {
                "the vendor simulator reads this unsigned constant weight as signed"
            }
            Self::ShiftOutOfRange => {
                "a record's shift is outside the chip's range, and only the vendor simulator gives \
                 it a result"
            }
            Self::Bf16Pad => "the vendor simulator reads this bf16 pad value as an integer",
            Self::LookupLane => {
                "the vendor simulator reads this lookup's tables from the wrong lanes"
            }
        })
    }
}
