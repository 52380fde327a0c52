//! The fast executor's computations.
use super::{Compute, stage::Stage};
use crate::simd::Level;
#[derive(Debug, Default)]
pub(in crate::hw::machine) struct Scratch;
pub(in crate::hw::machine) fn run(
    _: Level,
    _: &Compute,
    _: Option<&Stage>,
    _: &mut [u8],
    _: &mut Scratch,
    _: Option<&mut Vec<i32>>,
) -> bool {
    false
}
