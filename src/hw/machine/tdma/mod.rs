//! The transfer engine. Every kind of transfer is a walk over a source and a destination.

pub(super) mod compression;
mod decode;
pub(super) mod plain;
mod rules;

pub(super) use decode::decode;

use super::memory::{self, Global};
use super::{Direction, Fault, View};
use crate::num::bf16;

/// One TDMA instruction. Both sides are walked in n, c, h, w order and have the same count.
///
/// Transposes and matrices differ from a plain copy only in the strides of their global side.
#[derive(Clone, Debug)]
pub(super) struct Transfer {
    pub direction: Direction,
    pub form: TransferForm,
    pub source: View,
    pub destination: View,
    pub conversion: Conversion,
    pub stream: Option<Stream>,
}

/// The kind of transfer that the descriptor asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TransferForm {
    /// Both sides are walked in n, c, h, w order.
    Tensor,
    /// A run of bytes.
    Bytes,
    /// One value is written everywhere.
    Fill,
    /// The axes n and c change places.
    SwapNc,
    /// Pixels of interleaved channels become planes.
    Hwc,
    /// The axes c and w change places.
    SwapCw,
    /// The columns of a matrix are dealt out over the lanes, or gathered from them.
    Matrix,
    /// Global columns become local rows.
    MatrixTransposed,
}

/// A side that is a compressed stream, of which only the start, type and count apply.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stream {
    Source,
    Destination(compression::Coding),
}

/// What happens to each element on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conversion {
    None,
    ToBf16,
    ToInteger {
        signed: bool,
        toward_zero: bool,
        /// On cv183x, infinities and magnitudes from 2^64 up give 0.
        huge_is_zero: bool,
    },
    /// The sign and exponent as a table index, in both bytes.
    LookupIndex,
    /// The power of two that the index stands for.
    LookupBase,
}

impl Conversion {
    /// Converts one element. An integer is its value, a bf16 its bits.
    #[inline]
    pub fn apply(self, x: i32) -> Result<i32, Fault> {
        let value = bf16::to_f32(x as u16);
        Ok(match self {
            Self::None => x,
            Self::ToBf16 => i32::from(bf16::truncate(x as f32)),
            Self::ToInteger { signed, toward_zero, huge_is_zero } => {
                let whole = if value.is_nan() {
                    f32::INFINITY.copysign(value)
                } else if huge_is_zero && value.abs() >= 2f32.powi(64) {
                    0.0
                } else if toward_zero {
                    value.trunc()
                } else {
                    value.round_ties_even()
                };
                if signed { i32::from(whole as i8) } else { i32::from(whole as u8) }
            }
            Self::LookupIndex => {
                super::require!(
                    !value.is_nan(),
                    Illegal,
                    "the source holds a NaN, which has no table index"
                );
                if value == 0.0 {
                    return Ok(0);
                }
                // As an f64, a denormal has its true exponent.
                let magnitude = if value.is_infinite() { 1.0 } else { f64::from(value.abs()) };
                let log2 = (magnitude.to_bits() >> 52) as i32 - 1023;
                ((log2 + 63 + 128 * i32::from(value < 0.0)) & 0xFF) * 0x0101
            }
            Self::LookupBase => x & 0xFF80,
        })
    }
}

impl Transfer {
    pub fn source_tensor(&self) -> Option<&View> {
        (!matches!(self.stream, Some(Stream::Source))).then_some(&self.source)
    }

    pub fn destination_tensor(&self) -> Option<&View> {
        (!matches!(self.stream, Some(Stream::Destination(_)))).then_some(&self.destination)
    }

    /// Checks both tensors against their regions. A stream is checked once its length is known.
    pub fn check(&self, global: &Global<'_>) -> Result<(), Fault> {
        if let Some(view) = self.source_tensor() {
            memory::check(global, "source", view.space(), view.span(), false)?;
        }
        if let Some(view) = self.destination_tensor() {
            memory::check(global, "destination", view.space(), view.span(), true)?;
        }
        Ok(())
    }
}
