//! The per-channel records that convolutions read from local memory.

use std::ops::Range;

use bitvec::prelude::*;

use super::Chip;
use crate::Result;
use crate::error::bail;
use crate::num::power_of_two;

/// One output channel's requantization parameters.
///
/// They stand for the scale `multiplier / 2^(31 + rshift)`. In memory they form a little-endian
/// record of 9 bytes (bias, multiplier, shift) or, without the bias, 5.
///
/// ```
/// use qdmsim::{Channel, Chip};
///
/// let channel = Channel { bias: -2, multiplier: 0x4000_0000, rshift: 7 };
/// let record = channel.pack();
/// assert_eq!(record, [0xfe, 0xff, 0xff, 0xff, 0, 0, 0, 0x40, 7]);
/// assert_eq!(Channel::unpack(Chip::Cv183x, &record)?, channel);
/// # Ok::<(), qdmsim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Channel {
    /// Added to the accumulator first, wrapping at 32 bits.
    pub bias: i32,
    /// A Q31 fraction. The chip reads it as signed, so 2^31 and above are negative.
    pub multiplier: u32,
    /// The right shift after the multiply. A negative one shifts left before it.
    pub rshift: i8,
}

const BIAS: Range<usize> = 0..32;
const MULTIPLIER: Range<usize> = 32..64;
const SHIFT: Range<usize> = 64..72;
/// The newer chips ignore the top two bits of the shift byte.
const NEWER_SHIFT: Range<usize> = 64..70;

impl Channel {
    /// The 9-byte record.
    pub fn pack(self) -> [u8; 9] {
        let mut record = [0; 9];
        let bits = record.view_bits_mut::<Lsb0>();
        bits[BIAS].store_le(self.bias);
        bits[MULTIPLIER].store_le(self.multiplier);
        bits[SHIFT].store_le(self.rshift);
        record
    }

    /// The 5-byte record of a layer that has no bias.
    pub fn pack_without_bias(self) -> [u8; 5] {
        let [_, _, _, _, rest @ ..] = self.pack();
        rest
    }

    /// Reads a record of 9 or 5 bytes as `chip` does.
    pub fn unpack(chip: Chip, record: &[u8]) -> Result<Self> {
        let mut whole = [0; 9];
        match record.len() {
            length @ (9 | 5) => whole[9 - length..].copy_from_slice(record),
            length => bail!("a per-channel record has 9 or 5 bytes, not {length}"),
        }
        let bits = whole.view_bits::<Lsb0>();
        Ok(Self {
            bias: bits[BIAS].load_le(),
            multiplier: bits[MULTIPLIER].load_le(),
            rshift: bits[if chip.is_newer() { NEWER_SHIFT } else { SHIFT }].load_le(),
        })
    }

    /// The real factor that the multiplier and shift stand for.
    pub(crate) fn scale(self) -> f64 {
        f64::from(self.multiplier as i32) * power_of_two(-31 - i32::from(self.rshift))
    }

    /// The shift as the amounts to go left before the multiply and right after it.
    #[inline(always)]
    pub(crate) fn shifts(self) -> (u32, u32) {
        let amount = u32::from(self.rshift.unsigned_abs());
        // -32 acts as no shift at all.
        if self.rshift < 0 { (amount % 32, 0) } else { (0, amount) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chips_differ_in_how_they_read_the_shift_byte() {
        let shift = |chip, byte| Channel::unpack(chip, &[0, 0, 0, 0x40, byte]).unwrap().rshift;
        assert_eq!([0x1f, 0x20, 0x3f, 0xc3].map(|b| shift(Chip::Cv181x, b)), [31, -32, -1, 3]);
        assert_eq!([0x1f, 0x20, 0x3f, 0xff].map(|b| shift(Chip::Cv183x, b)), [31, 32, 63, -1]);
    }

    #[test]
    fn short_records_round_trip_without_their_bias() {
        let channel = Channel { bias: 77, multiplier: 0x8102_0304, rshift: -5 };
        assert_eq!(channel.pack_without_bias(), [4, 3, 2, 0x81, 0xfb]);
        let read = Channel::unpack(Chip::Cv180x, &channel.pack_without_bias()).unwrap();
        assert_eq!(read, Channel { bias: 0, ..channel });
        assert!(Channel::unpack(Chip::Cv180x, &[0; 8]).is_err());
    }
}
