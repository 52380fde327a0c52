//! The fast executor's transfers.
use super::Transfer;
use crate::hw::machine::{Fault, memory::Memory};
use crate::simd::Level;
#[derive(Debug, Default)]
pub(in crate::hw::machine) struct Scratch;
pub(in crate::hw::machine) fn run(
    _: Level,
    _: &Transfer,
    _: &mut Memory<'_, '_>,
    _: &mut Scratch,
) -> Result<bool, Fault> {
    Ok(false)
}
