//! Follows every access of a run, for the checks on races, unwritten bytes and quirks.

use std::ops::Range;

use super::race::{Activity, Races};
use super::replay::{Effect, LOCAL, Observer, Replay, Touch};
use super::unwritten::{Suspect, Written};
use crate::runtime::Runner;

pub(super) struct Hazards<'a> {
    replay: &'a Replay<'a>,
    pub races: Races<'a>,
    pub written: Written,
    pub suspects: Vec<Suspect>,
    /// The steps whose results depended on a quirk, and how.
    pub quirks: Vec<(usize, String)>,
    /// Of the step under way, with the local bytes that it is about to replace.
    touches: Vec<Touch>,
    before: Vec<u8>,
}

impl<'a> Hazards<'a> {
    pub fn new(replay: &'a Replay) -> Self {
        Self {
            replay,
            races: Races::new(replay),
            written: Written::new(replay),
            suspects: Vec::new(),
            quirks: Vec::new(),
            touches: Vec::new(),
            before: Vec::new(),
        }
    }

    /// Each written range, from its first new byte to its last. An unwritten byte is always new.
    fn changed(&self, local: &[u8]) -> Vec<Range<usize>> {
        let mut rest = &self.before[..];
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
        local_writes(&self.touches).filter_map(trim).collect()
    }
}

fn local_writes(touches: &[Touch]) -> impl Iterator<Item = &Range<usize>> {
    touches.iter().filter(|it| it.write && it.memory == LOCAL).flat_map(|it| &it.ranges)
}

impl Observer for Hazards<'_> {
    fn reached(&mut self, position: usize, runner: &mut Runner) {
        self.touches = self.replay.touches(position, runner);
        let reads = self.touches.iter().filter(|touch| !touch.write);
        let reads: Vec<_> = reads.filter_map(|touch| self.written.gaps(touch)).collect();
        if !reads.is_empty() {
            self.suspects.push(Suspect { position, reads });
        }
        self.before.clear();
        for range in local_writes(&self.touches) {
            self.before.extend_from_slice(&runner.machine.local()[range.clone()]);
        }
    }

    fn stepped(&mut self, position: usize, runner: &mut Runner, effect: &Effect) {
        let changed = self.changed(runner.machine.local());
        let mut touches = std::mem::take(&mut self.touches);
        touches.iter().filter(|touch| touch.write).for_each(|touch| self.written.mark(touch));
        touches.retain(|touch| touch.memory == LOCAL);
        self.races.add(Activity { position, touches, changed });
        self.quirks.extend(effect.quirk.clone().map(|quirk| (position, quirk)));
    }
}
