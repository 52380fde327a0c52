//! Transfers, a run of bytes at a time.

use super::{Fast, Map, strided};
use crate::hw::machine::memory::{self, Memory};
use crate::hw::machine::tdma::{Conversion, Stream, Transfer};
use crate::hw::machine::view::Placement;
use crate::hw::machine::{Fault, Space, View};
use crate::simd::Level;
use crate::simd::tpu::convert;

/// How a transfer's bytes travel.
#[derive(Debug)]
pub(in crate::hw::machine) enum Route {
    Decompressed,
    /// Between local and global memory, as two tensors of one shape.
    Direct(Box<[View; 2]>),
    Local(Box<Map>),
    /// Packed into a buffer, converted there, and unpacked.
    Staged,
}

impl Route {
    /// For a checked transfer.
    pub fn of(transfer: &Transfer, memory: &Memory<'_, '_>) -> Option<Self> {
        let Transfer { source: from, destination: to, conversion, .. } = *transfer;
        match (transfer.stream, conversion) {
            (Some(Stream::Source), _) => return Some(Self::Decompressed),
            (Some(_), _) | (_, Conversion::LookupIndex | Conversion::LookupBase) => return None,
            _ if memory.may_overlap(&from, &to) => return None,
            _ => {}
        }
        let alike = (from.shape, from.last_width) == (to.shape, to.last_width);
        let direct = |from, to| Self::Direct(Box::new([from, to]));
        let reshaped = |packed: View, like: View| View { place: packed.place, ..like.packed() };
        let local = |view: &View| view.space() == Some(Space::Local);
        Some(match (from.place, to.place) {
            (Placement::Lanes { .. }, Placement::Lanes { .. })
                if alike && from.last_width == from.shape[3] =>
            {
                Self::Local(Box::new(Map::converting(&from, conversion, &to)))
            }
            _ if conversion != Conversion::None => Self::Staged,
            (Placement::Constant(_), _) if alike => direct(from, to),
            _ if local(&from) == local(&to) => Self::Staged,
            _ if alike => direct(from, to),
            _ if from.is_packed() => direct(reshaped(from, to), to),
            _ if to.is_packed() => direct(from, reshaped(to, from)),
            _ => Self::Staged,
        })
    }

    /// Runs the transfer that it was made for, in a local memory with slack. With `keep`, what it
    /// decompresses from the weights stays with them.
    pub fn run(
        &self,
        fast: &mut Fast,
        transfer: &Transfer,
        memory: &mut Memory<'_, '_>,
        keep: bool,
    ) -> Result<(), Fault> {
        let (Transfer { source, destination, conversion, .. }, level) = (transfer, fast.level);
        match self {
            Self::Decompressed => {
                let stream = memory::decompress_on(Some(level), memory.global, source, keep)?;
                strided::scatter(level, &stream.elements, destination, memory.local);
            }
            Self::Direct(views) => match (&**views, destination.space()) {
                ([from, to], Some(Space::Global(base))) => {
                    let target = memory.global.bytes_mut(base).unwrap_or_default();
                    strided::copy(level, from, memory.local, to, target);
                }
                ([from, to], _) => {
                    let source = memory::holding(&[], memory.global, from);
                    strided::copy(level, from, source, to, memory.local);
                }
            },
            Self::Local(map) => map.run(fast, memory.local, None),
            Self::Staged => {
                let mut bytes =
                    strided::gather(level, source, memory.of(source), &mut fast.operands[0]);
                if *conversion != Conversion::None {
                    let count = level.round_up(source.count());
                    let length = count * destination.element.width();
                    let after = &mut fast.results.room(length)[..length];
                    convert(level, *conversion, source.element.is_signed(), bytes, after);
                    bytes = after;
                }
                strided::scatter(level, bytes, destination, memory.of_mut(destination));
            }
        }
        Ok(())
    }
}

/// Fills `after`, which is whole vectors long, from elements that are `signed` if they are bytes.
pub(super) fn convert(
    level: Level,
    conversion: Conversion,
    signed: bool,
    before: &[u8],
    after: &mut [u8],
) {
    match conversion {
        Conversion::None => after.copy_from_slice(&before[..after.len()]),
        Conversion::ToBf16 => convert::bytes_to_bf16(level, before, signed, after),
        Conversion::ToInteger { signed, toward_zero, huge_is_zero } => {
            let rule = convert::ToBytes { signed, toward_zero, huge_is_zero };
            convert::bf16_to_bytes(level, before, rule, after);
        }
        Conversion::LookupIndex | Conversion::LookupBase => unreachable!("these have no route"),
    }
}
