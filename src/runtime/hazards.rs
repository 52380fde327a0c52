//! Follows every access of a run, for the checks on races and on unwritten bytes.

use std::ops::Range;

use super::memory::{LOCAL, Touch};
use super::race::{Activity, Races};
use super::timeline::Timeline;
use super::{Model, Moment, Needs, Observer};
use crate::hw::machine::Role;

pub(crate) struct Hazards<'a> {
    pub races: Races<'a>,
    pub written: Written,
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
            written: Written::new(timeline.model),
            suspects: Vec::new(),
            before: Vec::new(),
        }
    }

    /// Each written range, from its first new byte to its last. An unwritten byte is always new.
    fn changed(&self, now: &Moment) -> Vec<Range<usize>> {
        let (mut rest, local) = (&self.before[..], now.local_memory());
        let trim = |range: &Range<usize>| {
            let (old, new) = (rest.split_off(..range.len())?, &local[range.clone()]);
            if !self.written.covers(LOCAL, range.clone()) {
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
        let reads = now.touches.iter().filter(|touch| !touch.writes());
        let reads: Vec<_> = reads.filter_map(|touch| self.written.gaps(touch)).collect();
        if !reads.is_empty() {
            self.suspects.push(Suspect { position: now.position, reads });
        }
        self.before.clear();
        for range in local_writes(now.touches) {
            self.before.extend_from_slice(&now.local_memory()[range.clone()]);
        }
    }

    fn stepped(&mut self, now: &Moment) {
        let changed = self.changed(now);
        now.touches.iter().filter(|it| it.writes()).for_each(|touch| self.written.mark(touch));
        let touches = now.touches.iter().filter(|it| it.memory == LOCAL).cloned().collect();
        self.races.add(Activity { position: now.position, touches, changed });
    }
}

/// Which bytes of each memory have been written.
pub(crate) struct Written(Vec<Vec<bool>>);

impl Written {
    fn new(model: &Model) -> Self {
        let sizes = (0..=LOCAL).map(|memory| model.memory_size(memory));
        let mut written = Self(sizes.map(|size| vec![false; size]).collect());
        model.inputs().iter().for_each(|spec| written.mark(&Touch::of(spec, Role::Input)));
        written
    }

    fn mark(&mut self, touch: &Touch) {
        for range in &touch.ranges {
            self.0[touch.memory].get_mut(range.clone()).unwrap_or_default().fill(true);
        }
    }

    fn covers(&self, memory: usize, range: Range<usize>) -> bool {
        let flags = self.0[memory].get(range).unwrap_or_default();
        flags.iter().fold(true, |all, &flag| all & flag)
    }

    /// The part of a read that meets unwritten bytes.
    pub fn gaps(&self, touch: &Touch) -> Option<Touch> {
        let mut ranges = Vec::new();
        for range in touch.ranges.iter().filter(|&range| !self.covers(touch.memory, range.clone()))
        {
            let mut start = range.start;
            for run in self.0[touch.memory][range.clone()].chunk_by(|a, b| a == b) {
                ranges.extend((!run[0]).then_some(start..start + run.len()));
                start += run.len();
            }
        }
        (!ranges.is_empty()).then_some(Touch { ranges, ..*touch })
    }
}
