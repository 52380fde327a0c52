//! Outputs that depend on bytes which nothing wrote.
//!
//! Sound models read such bytes all the time, and multiply them by zero or drop the result. So the
//! reads are only suspects. The model is run again with other values in those bytes, and if an
//! output changes, a search over the suspects finds the one that is to blame.

use super::finding::{Finding, FindingKind};
use super::replay::Replay;
use crate::Tensor;
use crate::hw::machine::Role;
use crate::runtime::flow::Flow;
use crate::runtime::hazards::Suspect;
use crate::runtime::memory::{LOCAL, Memories, Touch, describe};
use crate::runtime::overread::{FILLS, Fill};
use crate::runtime::{Hooks, Intervention};

/// Each search takes a few runs, so there is a limit to how many layers are blamed.
const MAX_FINDINGS: usize = 8;

/// Shows `fill` to the chosen steps, and to the other suspects the zeros that they saw before.
struct Poison<'a> {
    suspects: &'a [Suspect],
    chosen: &'a [&'a Suspect],
    fill: Fill,
}

impl Intervention for Poison<'_> {
    fn apply(&mut self, position: usize, memories: &mut Memories) {
        let Ok(index) = self.suspects.binary_search_by_key(&position, |it| it.position) else {
            return;
        };
        let chosen = self.chosen.binary_search_by_key(&position, |it| it.position).is_ok();
        for read in &self.suspects[index].reads {
            let memory = memories.bytes_mut(read.memory);
            for address in read.ranges.iter().cloned().flatten() {
                memory[address] = if chosen { (self.fill)(address) } else { 0 };
            }
        }
    }
}

pub(super) struct UnwrittenSearch<'a> {
    pub replay: &'a Replay<'a>,
    /// Of the run on zeroed memory.
    pub outputs: &'a [Tensor],
    pub flow: &'a Flow,
    pub suspects: &'a [Suspect],
    /// Whether a tensor info names the layer of every instruction.
    pub is_listed: bool,
}

impl UnwrittenSearch<'_> {
    /// The suspects that another finding has `explained` are left alone.
    pub fn findings(&self, explained: impl Fn(&Suspect) -> bool) -> Vec<Finding> {
        let mut left: Vec<_> = self.suspects.iter().filter(|it| !explained(it)).collect();
        let mut findings = self.unwritten_outputs();
        for fill in FILLS {
            while findings.len() < MAX_FINDINGS
                && !left.is_empty()
                && self.replay.control.check().is_ok()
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
        let poison = &mut Poison { suspects, chosen, fill };
        self.replay.effect(Hooks { intervention: Some(poison), ..Hooks::default() }, self.outputs)
    }

    fn blame(&self, culprit: &Suspect, effect: &str, fill: Fill) -> Finding {
        // A convolution may read a padded input channel harmlessly, and its records harmfully.
        let mut guilty = &culprit.reads[0];
        for read in &culprit.reads[1..] {
            let reads = vec![read.clone()];
            let alone = Suspect { position: culprit.position, reads };
            if self.effect(std::slice::from_ref(&alone), &[&alone], fill).is_some() {
                guilty = read;
            }
        }
        let owner = self.uncomputed(guilty, culprit.position).map(|name| {
            format!(", in `{name}`, a layer for which the compiler wrote no instructions")
        });
        let message = format!(
            "its {} operand reads {}{}; with other values there, {effect}",
            guilty.operand,
            extent(guilty),
            owner.unwrap_or_default()
        );
        let size = self.replay.model.regions().get(guilty.memory).copied();
        let is_outside = guilty.ranges.last().zip(size).is_some_and(|(last, size)| last.end > size);
        match self.replay.overread_at(culprit.position).filter(|_| is_outside) {
            Some(overread) => {
                let message = format!("{overread}; with other values past its end, {effect}");
                Finding::at(self.replay, culprit.position, FindingKind::OutOfBounds, message)
            }
            None => Finding::at(self.replay, culprit.position, FindingKind::UnwrittenRead, message),
        }
    }

    /// The layer whose tensor a step reads these unwritten bytes in, if it has no step of its own.
    fn uncomputed(&self, gaps: &Touch, reader: usize) -> Option<&str> {
        let (model, address) = (self.replay.model, gaps.ranges[0].start);
        let own = self.replay.layer(reader);
        let earlier = model.tensors().iter().take_while(|it| Some(it.name()) != own);
        let there =
            earlier.filter(|it| it.place.region == gaps.memory && it.range().contains(&address));
        let spec = there.last().filter(|it| !it.is_input && own.is_some())?;
        let is_named =
            (0..self.replay.steps.len()).any(|at| self.replay.layer(at) == Some(spec.name()));
        (!is_named && self.is_listed).then(|| spec.name())
    }

    fn unwritten_outputs(&self) -> Vec<Finding> {
        let finding = |spec| {
            let gaps = self.flow.gaps(&Touch::of(spec, Role::Output))?;
            let message = format!("this output holds {}", extent(&gaps));
            Some(Finding::of_layer(
                spec.name(),
                self.replay.steps.len(),
                FindingKind::UnwrittenRead,
                message,
            ))
        };
        self.replay.model.outputs().iter().filter_map(finding).collect()
    }
}

fn extent(gaps: &Touch) -> String {
    let count = gaps.bytes();
    let memory = if gaps.memory == LOCAL { "local" } else { "global" };
    let first = describe(gaps.memory, gaps.ranges[0].start);
    format!("{count} bytes of {memory} memory that nothing wrote (the first at {first})")
}
