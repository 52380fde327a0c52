//! Follows every access of a run, for the checks on races and on unwritten bytes.

use std::ops::Range;

use super::flow::{Flow, Origin};
use super::memory::{LOCAL, Touch};
use super::race::{Activity, Races};
use super::timeline::Timeline;
use super::{Moment, Needs, Observer};

pub(crate) struct Hazards<'a> {
    pub races: Races<'a>,
    pub flow: Flow,
    pub suspects: Vec<Suspect>,
    /// The local bytes that the step under way is about to replace.
    before: Vec<u8>,
}

/// A step that reads unwritten bytes.
pub(crate) struct Suspect {
    pub position: usize,
    pub reads: Vec<Touch>,
}

impl<'a> Hazards<'a> {
    pub fn new(timeline: &'a Timeline) -> Self {
        Self {
            races: Races::new(timeline),
            flow: Flow::new(timeline.model),
            suspects: Vec::new(),
            before: Vec::new(),
        }
    }

    /// Each written range, from its first new byte to its last. An unwritten byte is always new.
    fn changed(&self, now: &Moment) -> Vec<Range<usize>> {
        let (mut rest, local) = (&self.before[..], now.local_memory());
        let trim = |range: &Range<usize>| {
            let (old, new) = (rest.split_off(..range.len())?, &local[range.clone()]);
            if !self.flow.covers(range.clone()) {
                return Some(range.clone());
            }
            let mut pairs = old.iter().zip(new);
            let first = pairs.clone().position(|(old, new)| old != new)?;
            let last = pairs.rposition(|(old, new)| old != new)?;
            Some(range.start + first..range.start + last + 1)
        };
        local_writes(now.touches).filter_map(trim).collect()
    }
}

fn local_writes(touches: &[Touch]) -> impl Iterator<Item = &Range<usize>> {
    touches.iter().filter(|it| it.writes() && it.memory == LOCAL).flat_map(|it| &it.ranges)
}

impl Observer for Hazards<'_> {
    fn needs(&self, _: usize) -> Needs {
        Needs::TOUCHES
    }

    fn reached(&mut self, now: &Moment) {
        self.flow.reached(now);
        if self.flow.steps[now.position].supplies.iter().any(|it| it.origin == Origin::Unwritten) {
            let reads = now.touches.iter().filter(|touch| !touch.writes());
            let reads = reads.filter_map(|touch| self.flow.gaps(touch)).collect();
            self.suspects.push(Suspect { position: now.position, reads });
        }
        self.before.clear();
        for range in local_writes(now.touches) {
            self.before.extend_from_slice(&now.local_memory()[range.clone()]);
        }
    }

    fn stepped(&mut self, now: &Moment) {
        let changed = self.changed(now);
        self.flow.stepped(now);
        let touches = now.touches.iter().filter(|it| it.memory == LOCAL).cloned().collect();
        self.races.add(Activity { position: now.position, touches, changed });
    }
}
