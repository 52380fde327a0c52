//! An integer instruction's output stage, with the parameters that it found in local memory.

use super::{Compute, Output, Task};
use crate::hw::machine::{ElementFormat, Fault, View};
use crate::hw::requantize::{self, Shift};
use crate::hw::{Channel, Chip};
use crate::num::{Limits, Steps, wrap};

/// Which of the two output stages applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Qdm {
        relu: bool,
    },
    /// Only the bias of each channel applies.
    Shift(Shift),
}

/// Everything between an instruction's sums and its results.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub mode: Mode,
    pub limits: Limits,
    /// One per channel, or per column of a matrix with a bias, or else one for all.
    pub channels: Vec<Channel>,
    /// How many results in a row, in n, c, h, w order, share one of `channels`.
    pub run: usize,
    /// Where `channels` were read, if from records: (1, c, 1, 9 or 5) bytes.
    pub records: Option<View>,
}

/// What an instruction held just before its output stage.
#[derive(Clone, Debug)]
pub(crate) struct Accumulators {
    /// One per result, in n, c, h, w order, with partial sums but without the bias.
    pub sums: Vec<i32>,
    pub stage: Stage,
}

impl Stage {
    /// Reads the parameters. An instruction that stores bits, partial sums or bf16 has none.
    pub(in crate::hw::machine) fn read(
        chip: Chip,
        compute: &Compute,
        local: &[u8],
    ) -> Result<Option<Self>, Fault> {
        let (mode, common, records) = match compute.output {
            Output::Bits | Output::PartialSums | Output::Bf16 { .. } => return Ok(None),
            Output::Shift(shift) => (Mode::Shift(shift), Channel::default(), None),
            Output::Qdm { multiplier, rshift, relu } => {
                (Mode::Qdm { relu }, Channel { bias: 0, multiplier, rshift }, None)
            }
            Output::PerChannel { records, relu } => {
                (Mode::Qdm { relu }, Channel::default(), Some(records))
            }
        };
        let [_, _, h, w] = compute.result.shape;
        let (channels, run) = if let Some(records) = &records {
            (
                (0..records.shape[1])
                    .map(|c| record(chip, records, c, local))
                    .collect::<Result<_, _>>()?,
                h * w,
            )
        } else if let Some(bias) = &compute.bias {
            let channels = bias.gather(local).into_iter().map(|bias| Channel { bias, ..common });
            (channels.collect(), if compute.task == Task::Matmul { 1 } else { h * w })
        } else {
            (vec![common], compute.result.count())
        };
        let element = compute.result.element;
        let bits = if matches!(element, ElementFormat::I8 | ElementFormat::U8) { 8 } else { 16 };
        Ok(Some(Self {
            mode,
            limits: Limits::of(bits, element.is_signed()),
            channels,
            run,
            records,
        }))
    }

    /// Which of `channels` applies to result number `index`.
    pub fn channel_of(&self, index: usize) -> usize {
        index / self.run % self.channels.len()
    }

    /// The shifts that have a meaning. Only a cv183x record can hold another. That chip documents
    /// no negative ones, but the vendor's simulator shifts left for them there too.
    pub const SHIFTS: Limits = Limits::of(6, true);

    pub fn defines_shift(channel: Channel) -> bool {
        Self::SHIFTS.contains(channel.rshift.into())
    }

    /// The first channel whose shift the chip does not define.
    pub(in crate::hw::machine) fn shift_out_of_range(&self) -> Option<usize> {
        self.channels.iter().position(|&channel| !Self::defines_shift(channel))
    }

    /// The result for one sum.
    #[inline]
    pub fn apply(&self, sum: i32, channel: Channel, steps: &mut (impl Steps + ?Sized)) -> i32 {
        match self.mode {
            // The vendor simulator drops the shift's seventh bit, and its sixth spoils the rounding.
            Mode::Qdm { relu } if channel.rshift > 31 && channel.rshift & 32 != 0 => {
                let (high, bits) = (
                    requantize::rescale(sum, Channel { rshift: 0, ..channel }, steps),
                    channel.rshift % 32,
                );
                let formula = format_args!("{high} >> {bits}, plus 1 unless negative");
                let shifted = steps.int(
                    "shift out of range",
                    formula,
                    wrap((high >> bits) + i64::from(high >= 0)),
                );
                let active = if relu { steps.relu(shifted) } else { shifted };
                steps.saturate(active, self.limits) as i32
            }
            Mode::Qdm { relu } => requantize::qdm(
                sum,
                Channel { rshift: channel.rshift % 64, ..channel },
                relu,
                self.limits,
                steps,
            ),
            Mode::Shift(shift) => requantize::shift(sum, channel.bias, shift, self.limits, steps),
        }
    }

    /// Turns all of an instruction's sums into results.
    pub(super) fn apply_all(&self, sums: &mut [i32]) {
        for (sums, &channel) in sums.chunks_mut(self.run).zip(self.channels.iter().cycle()) {
            sums.iter_mut().for_each(|sum| *sum = self.apply(*sum, channel, &mut ()));
        }
    }
}

fn record(chip: Chip, records: &View, c: usize, local: &[u8]) -> Result<Channel, Fault> {
    let bytes = &local[records.address([0, c, 0, 0])..][..records.shape[3]];
    Channel::unpack(chip, bytes).map_err(|error| Fault::Illegal(error.to_string()))
}
