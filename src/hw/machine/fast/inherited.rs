//! What a program can see of the local memory that it starts with.

use super::coverage::{Coverage, Fit};
use crate::hw::machine::memory::{Local, lane_offsets};
use crate::hw::machine::program::Operation;
use crate::hw::machine::quirk::Readings;
use crate::hw::machine::tiu::{Elementwise, Task};
use crate::hw::machine::{Program, Space};

/// For a longer program, clearing all of local memory takes no time to speak of.
const MAX_INSTRUCTIONS: usize = 256;

/// The [stretches](Local::stretches) in which it may read a byte before it has written it.
pub(in crate::hw::machine) fn stretches(program: &Program) -> u128 {
    if program.instructions().len() > MAX_INSTRUCTIONS {
        return u128::MAX;
    }
    let (mut written, mut inherited) = (Coverage::new(false), 0);
    for instruction in program.schedule() {
        let reads = match &instruction.operation {
            Ok(Operation::Compute(it)) if Readings::of(program.chip(), it).is_none() => {
                // The compiler clears memory so.
                !(it.task == Task::Elementwise(Elementwise::Xor) && it.other == Some(it.input))
            }
            Ok(Operation::Transfer(_)) => true,
            _ => return u128::MAX,
        };
        for (_, view) in instruction.sources() {
            if reads && view.space() == Some(Space::Local) && !written.contains(view) {
                inherited |= Local::stretches(&lane_offsets(Some(view)));
            }
        }
        instruction.destination().iter().for_each(|view| written.insert(view, Fit::Within));
    }
    inherited
}
