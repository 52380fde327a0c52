//! Loads that run past the end of their region.
//!
//! The compiler writes some, and drops the surplus. The vendor's runtime lets them read whatever
//! lies there, so a runner gives them room, and the result stands if nothing depends on it.

use std::fmt;
use std::ops::Range;

use super::Section;
use super::memory::{Addressing, LOCAL};
use crate::formats::cvimodel::{REGIONS, WEIGHTS};
use crate::hw::machine::{Engine, View};

/// What bytes that nothing wrote are made to hold, by address. None makes a bf16 infinite or NaN.
pub(crate) type Fill = fn(usize) -> u8;

pub(crate) const FILLS: [Fill; 3] = [
    // Large, positive in every type, and a valid shift.
    |_| 0x47,
    |_| 0xE3,
    |address| {
        let hash = (address as u32).wrapping_mul(0x9E37_79B1).rotate_left(13);
        match hash.wrapping_mul(0x85EB_CA6B) >> 24 {
            0x7F | 0xFF => 1,
            byte => byte as u8,
        }
    },
];

/// A load may reach this far past a region that is smaller, and otherwise to twice its size.
const REACH: usize = 1 << 16;

/// A load that starts inside a region and ends outside it.
pub(crate) struct Overread {
    pub section: usize,
    pub instruction: usize,
    pub layer: u32,
    pub region: usize,
    pub bytes: Range<usize>,
    size: usize,
}

impl fmt::Display for Overread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bytes, region, size, .. } = self;
        write!(f, "operand 'source' covers bytes {bytes:?} of region {region}, which holds {size}")
    }
}

/// Those that get room. Any other access outside a region stays a fault, and so that a store does,
/// a region that one leaves gets no room.
pub(super) fn find(
    sections: &[Section],
    addressing: &Addressing,
    sizes: [usize; REGIONS],
) -> Vec<Overread> {
    // A raw image is all the memory that there is.
    if let Addressing::Flat(_) = addressing {
        return Vec::new();
    }
    let leaves = |view: &View| {
        let (region, _) = addressing.resolve(view.space()?);
        let is_scratch = region != LOCAL && region != WEIGHTS;
        (is_scratch && view.span().end > sizes[region]).then(|| (region, view.span()))
    };
    let (mut found, mut overwritten) = (Vec::new(), [false; REGIONS]);
    for (section, stored) in sections.iter().enumerate() {
        for it in stored.instructions().iter().filter(|it| it.engine() == Engine::Tdma) {
            if let Some((region, _)) = it.destination().and_then(leaves) {
                overwritten[region] = true;
            }
            if let Some((region, bytes)) = it.sources().pop().and_then(|(_, view)| leaves(view))
                && let size = sizes[region]
                && bytes.start < size
                && bytes.end <= size + size.max(REACH)
            {
                let (instruction, layer) = (it.index(), it.layer());
                found.push(Overread { section, instruction, layer, region, bytes, size });
            }
        }
    }
    found.retain(|it| !overwritten[it.region]);
    found
}
