//! Outputs that depend on bytes which nothing wrote.
//!
//! Sound models read such bytes all the time, and multiply them by zero or drop the result. So the
//! reads are only suspects. The model is run again with other values in those bytes, and if an
//! output changes, a search over the suspects finds the one that is to blame.

use std::ops::Range;

use super::replay::{LOCAL, Observer, Replay, Touch, bytes_mut, describe};
use super::report::{Finding, Kind};
use crate::Tensor;
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::LANE_BYTES;
use crate::runtime::Runner;

/// Each search takes a few runs, so there is a limit to how many layers are blamed.
const MAX_FINDINGS: usize = 8;

/// Which bytes of each memory have been written.
pub(super) struct Written(Vec<Vec<bool>>);

impl Written {
    pub fn new(replay: &Replay) -> Self {
        let model = replay.model;
        let sizes = model.regions().into_iter().chain([model.chip().lanes() * LANE_BYTES]);
        let sizes =
            sizes.enumerate().map(|(memory, size)| if memory == WEIGHTS { 0 } else { size });
        let mut written = Self(sizes.map(|size| vec![false; size]).collect());
        model.inputs().iter().for_each(|spec| written.mark(&Touch::of(spec, "input", true)));
        written
    }

    pub fn mark(&mut self, touch: &Touch) {
        for range in &touch.ranges {
            self.0[touch.memory].get_mut(range.clone()).unwrap_or_default().fill(true);
        }
    }

    pub fn covers(&self, memory: usize, range: Range<usize>) -> bool {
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

/// A step that reads unwritten bytes.
pub(super) struct Suspect {
    pub position: usize,
    pub reads: Vec<Touch>,
}

/// What the unwritten bytes hold, by address. None makes a bf16 infinite or NaN.
type Fill = fn(usize) -> u8;

const FILLS: [Fill; 3] = [
    // Large, positive in every type, and a valid shift.
    |_| 0x47,
    |_| 0xE3,
    |address| match (address as u32)
        .wrapping_mul(0x9E37_79B1)
        .rotate_left(13)
        .wrapping_mul(0x85EB_CA6B)
        >> 24
    {
        0x7F | 0xFF => 1,
        byte => byte as u8,
    },
];

/// Shows `fill` to the chosen steps, and to the other suspects the zeros that they saw before.
struct Poison<'a> {
    suspects: &'a [Suspect],
    chosen: &'a [&'a Suspect],
    fill: Fill,
}

impl Observer for Poison<'_> {
    fn reached(&mut self, position: usize, runner: &mut Runner) {
        let Ok(index) = self.suspects.binary_search_by_key(&position, |it| it.position) else {
            return;
        };
        let chosen = self.chosen.binary_search_by_key(&position, |it| it.position).is_ok();
        for read in &self.suspects[index].reads {
            let memory = bytes_mut(runner, read.memory);
            for address in read.ranges.iter().cloned().flatten() {
                memory[address] = if chosen { (self.fill)(address) } else { 0 };
            }
        }
    }
}

pub(super) struct Search<'a> {
    pub replay: &'a Replay<'a>,
    /// Of the run on zeroed memory.
    pub outputs: &'a [Tensor],
    pub written: &'a Written,
    pub suspects: &'a [Suspect],
}

impl Search<'_> {
    /// Steps that are `excused` read too early because of a race, which has its own finding.
    pub fn findings(&self, excused: impl Fn(usize) -> bool) -> Vec<Finding> {
        let mut left: Vec<_> = self.suspects.iter().filter(|it| !excused(it.position)).collect();
        let mut findings = self.unwritten_outputs();
        for fill in FILLS {
            while findings.len() < MAX_FINDINGS
                && !left.is_empty()
                && let Some(mut effect) = self.effect(self.suspects, &left, fill)
            {
                // The shortest prefix of the suspects that has an effect ends with a culprit.
                let (mut harmless, mut harmful) = (0, left.len());
                while harmful - harmless > 1 {
                    let middle = harmless.midpoint(harmful);
                    match self.effect(self.suspects, &left[..middle], fill) {
                        Some(found) => (harmful, effect) = (middle, found),
                        None => harmless = middle,
                    }
                }
                let culprit = left[harmless];
                findings.push(self.blame(culprit, &effect, fill));
                let layer = self.replay.label(culprit.position);
                left.retain(|it| self.replay.label(it.position) != layer);
            }
        }
        findings
    }

    /// What changes when the chosen ones among `suspects` see `fill`.
    fn effect(&self, suspects: &[Suspect], chosen: &[&Suspect], fill: Fill) -> Option<String> {
        let model = self.replay.model;
        let outputs = match self
            .replay
            .run(model.options.quirks, &mut [&mut Poison { suspects, chosen, fill }])
        {
            Ok(Ok(outputs)) => outputs,
            Ok(Err(stop)) => return Some(format!("the run fails ({})", stop.error.fault)),
            // A CPU routine met a value that it refuses, such as an index past its table.
            Err(error) => return Some(format!("the run fails ({error})")),
        };
        let mut all = model.outputs().iter().zip(self.outputs).zip(outputs);
        let changed = all.find(|((_, before), after)| *before != after);
        changed.map(|((spec, _), _)| format!("output `{}` changes", spec.name()))
    }

    fn blame(&self, culprit: &Suspect, effect: &str, fill: Fill) -> Finding {
        // A convolution may read a padded input channel harmlessly, and its records harmfully.
        let mut guilty = &culprit.reads[0];
        for read in &culprit.reads[1..] {
            let reads = vec![Touch { ranges: read.ranges.clone(), ..*read }];
            let alone = Suspect { position: culprit.position, reads };
            if self.effect(std::slice::from_ref(&alone), &[&alone], fill).is_some() {
                guilty = read;
            }
        }
        let message = format!(
            "its {} operand reads {}; with other values there, {effect}",
            guilty.operand,
            extent(guilty)
        );
        Finding::at(self.replay, culprit.position, Kind::UnwrittenRead, message)
    }

    fn unwritten_outputs(&self) -> Vec<Finding> {
        let finding = |spec| {
            let gaps = self.written.gaps(&Touch::of(spec, "output", false))?;
            let message = format!("this output holds {}", extent(&gaps));
            Some(Finding::of_layer(
                spec.name(),
                self.replay.steps.len(),
                Kind::UnwrittenRead,
                message,
            ))
        };
        self.replay.model.outputs().iter().filter_map(finding).collect()
    }
}

fn extent(gaps: &Touch) -> String {
    let count: usize = gaps.ranges.iter().map(Range::len).sum();
    let memory = if gaps.memory == LOCAL { "local" } else { "global" };
    let first = describe(gaps.memory, gaps.ranges[0].start);
    format!("{count} bytes of {memory} memory that nothing wrote (the first at {first})")
}
