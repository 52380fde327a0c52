//! Transfers, a run of bytes at a time.

use crate::hw::machine::fast::strided::{self, room};
use crate::hw::machine::memory::{self, Memory};
use crate::hw::machine::tdma::{Conversion, Stream, Transfer};
use crate::hw::machine::{Fault, Space, View};
use crate::simd::Level;
use crate::simd::tpu::convert;

/// Buffers for packed elements before and after a conversion.
#[derive(Debug, Default)]
pub(in crate::hw::machine) struct Scratch([Vec<u8>; 2]);

/// Runs a checked transfer, or returns `false` and leaves memory as it was.
pub(in crate::hw::machine) fn run(
    level: Level,
    transfer: &Transfer,
    memory: &mut Memory<'_, '_>,
    scratch: &mut Scratch,
) -> Result<bool, Fault> {
    let Transfer { source, destination, conversion, .. } = transfer;
    match transfer.stream {
        Some(Stream::Source) => {
            strided::scatter(
                &memory::decompress(memory.global, source, true)?.elements,
                destination,
                memory.local,
            );
            return Ok(true);
        }
        Some(Stream::Destination(_)) => return Ok(false),
        None if memory.may_overlap(source, destination) => return Ok(false),
        None => {}
    }

    let copied = match (conversion, source.space(), destination.space()) {
        (Conversion::None, Some(Space::Global(_)), Some(Space::Local)) => {
            direct(source, memory::holding(&[], memory.global, source), destination, memory.local)
        }
        (Conversion::None, Some(Space::Local) | None, Some(Space::Global(base))) => direct(
            source,
            memory.local,
            destination,
            memory.global.bytes_mut(base).unwrap_or_default(),
        ),
        _ => false,
    };
    if copied {
        return Ok(true);
    }

    let [before, after] = &mut scratch.0;
    let before = strided::gather(source, memory.of(source), before);
    let converted = match *conversion {
        Conversion::None => before,
        Conversion::ToBf16 => {
            let after = room(after, 2 * before.len());
            convert::bytes_to_bf16(level, before, source.element.is_signed(), after);
            after
        }
        Conversion::ToInteger { signed, toward_zero, huge_is_zero } => {
            let after = room(after, before.len() / 2);
            convert::bf16_to_bytes(
                level,
                before,
                convert::ToBytes { signed, toward_zero, huge_is_zero },
                after,
            );
            after
        }
        Conversion::LookupIndex | Conversion::LookupBase => return Ok(false),
    };
    strided::scatter(converted, destination, memory.of_mut(destination));
    Ok(true)
}

/// Copies without a buffer in between, if the two walks keep in step.
fn direct(from: &View, source: &[u8], to: &View, target: &mut [u8]) -> bool {
    if (from.shape, from.last_width) == (to.shape, to.last_width) {
        strided::copy(from, source, to, target);
    } else if from.is_packed() {
        strided::scatter(&source[from.span()], to, target);
    } else if to.is_packed() {
        strided::copy(from, source, &from.packed(), &mut target[to.span()]);
    } else {
        return false;
    }
    true
}
