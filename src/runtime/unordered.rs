//! Whether a program can race at all, from its waits and footprints alone.
//!
//! Sound models cannot, so their runs need no watching. For the others, [`race`](super::race)
//! decides on the data.

use std::collections::VecDeque;
use std::ops::Range;

use super::Model;
use super::memory::LOCAL;
use super::race::overlap;
use crate::hw::machine::{Engine, Instruction, Program, View};

/// How far back the load is sought that a load repeats.
const LOOKBACK: usize = 256;

/// An operand in local memory.
struct Footprint<'a> {
    view: &'a View,
    written: bool,
    /// Offsets within a lane that hold all its bytes.
    hull: Range<usize>,
}

impl<'a> Footprint<'a> {
    fn new(view: &'a View, written: bool) -> Self {
        Self { view, written, hull: view.lane_offsets() }
    }

    fn meets(&self, other: &Self) -> bool {
        intersect(&self.hull, &other.hull)
            && overlap(&self.view.ranges(), &other.view.ranges()).is_some()
    }
}

fn intersect(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// `false` only if no input can make the order of two unordered instructions matter.
pub(super) fn may_race(model: &Model, program: &Program) -> bool {
    let order: Vec<_> = program.schedule().collect();
    let (mut segment, mut waited) = (0, [0; 2]);
    // For each engine, its instructions that the other has not waited for.
    let mut open: [VecDeque<(usize, Vec<Footprint>)>; 2] = Default::default();
    for (position, it) in order.iter().enumerate() {
        if it.segment() != segment {
            (segment, waited, open) = (it.segment(), [0; 2], Default::default());
        }
        let (own, other) = (it.engine() as usize, it.engine().other() as usize);
        waited[own] = waited[own].max(it.wait());
        while open[other].pop_front_if(|(at, _)| order[*at].id() <= waited[own]).is_some() {}

        let reads = it.sources().into_iter().map(|(_, view)| (view, false));
        let local = reads.chain(it.destination().map(|view| (view, true)));
        let ours: Vec<_> = local
            .filter(|(view, _)| model.memory_of(view) == Some(LOCAL))
            .map(|(view, written)| Footprint::new(view, written))
            .collect();
        for (earlier, theirs) in &open[other] {
            for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
                let harmless = || match (a.written, b.written) {
                    (true, false) => is_repeat(model, &order[..=position]),
                    (false, true) => is_repeat(model, &order[..=*earlier]),
                    _ => false,
                };
                if (a.written || b.written) && a.meets(b) && !harmless() {
                    return true;
                }
            }
        }
        open[own].push_back((position, ours));
    }
    false
}

/// Whether the last of `order` loads what an earlier load has put there already.
fn is_repeat(model: &Model, order: &[&Instruction]) -> bool {
    let Some((load, before)) = order.split_last() else { return false };
    let (Engine::Tdma, Some(to), Some((_, from))) =
        (load.engine(), load.destination(), load.sources().pop())
    else {
        return false;
    };
    let memory = model.memory_of(from);
    let absolute = |view: &View| {
        let offset = view.space().map_or(0, |space| model.addressing().resolve(space).1);
        view.span().start + offset..view.span().end + offset
    };
    let target = Footprint::new(to, true);
    for it in before.iter().rev().take(LOOKBACK).take_while(|_| memory != Some(LOCAL)) {
        if it.destination() == Some(to)
            && it.sources() == load.sources()
            && it.kind() == load.kind()
        {
            return true;
        }
        let disturbs = it.destination().is_none_or(|view| match model.memory_of(view) {
            Some(LOCAL) => Footprint::new(view, true).meets(&target),
            other => other == memory && intersect(&absolute(view), &absolute(from)),
        });
        if disturbs {
            break;
        }
    }
    false
}
