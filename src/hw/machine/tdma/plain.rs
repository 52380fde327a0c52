//! Transfers, one element at a time.

use super::{Conversion, Stream, Transfer, TransferForm, compression};
use crate::hw::machine::Fault;
use crate::hw::machine::memory::{self, Memory};

/// Runs a transfer whose tensors have been checked against their regions.
pub(in crate::hw::machine) fn run(
    transfer: &Transfer,
    memory: &mut Memory<'_, '_>,
) -> Result<(), Fault> {
    let Transfer { source, destination, conversion, .. } = transfer;
    match transfer.stream {
        // A run of bytes is read whole before it is written.
        None if transfer.form == TransferForm::Bytes => {
            let bytes = memory.of(source)[source.span()].to_vec();
            memory.of_mut(destination)[destination.span()].copy_from_slice(&bytes);
        }
        // A table index is made in the destination, after a plain copy.
        None if matches!(conversion, Conversion::LookupIndex | Conversion::LookupBase) => {
            run(&Transfer { conversion: Conversion::None, ..*transfer }, memory)?;
            let converted =
                destination.gather(memory.local).into_iter().map(|x| conversion.apply(x));
            destination.scatter(memory.local, &converted.collect::<Result<Vec<_>, _>>()?);
        }
        // Each element is written before the next is read, so an overlapping copy smears.
        None => {
            for (from, to) in source.addresses().zip(destination.addresses()) {
                let value = conversion.apply(source.load(memory.of(source), from))?;
                destination.store(memory.of_mut(destination), to, 0, value);
            }
        }
        Some(Stream::Source) => {
            let stream = memory::decompress(memory.global, source, false)?;
            destination.scatter(memory.local, &source.packed().gather(&stream.elements));
        }
        Some(Stream::Destination(coding)) => {
            let stream = compression::compress(&source.gather(memory.local), coding);
            let start = destination.span().start;
            let span = start..start + stream.len();
            memory::check(
                memory.global,
                "compressed destination",
                destination.space(),
                span.clone(),
                true,
            )?;
            memory.of_mut(destination)[span].copy_from_slice(&stream);
        }
    }
    Ok(())
}
