//! What two builds do differently in the layer at which they part.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use super::build::Build;
use super::measure::Sample;
use super::pairing::{Pair, Pairing};
use super::report::LayerChange;
use crate::hw::machine::{Engine, Role};
use crate::runtime::timeline::{Step, Timeline};
use crate::runtime::{Hooks, Moment, Needs, Observer};
use crate::verify::compare::count;
use crate::{Control, Result, Tensor};

/// The operands that hold a layer's constants, and how a report calls them.
const CONSTANTS: [(&[Role], &str); 4] = [
    (&[Role::Weights, Role::Right], "its weights"),
    (&[Role::Bias], "its bias"),
    (&[Role::Records], "its per-channel bias, multipliers or shifts"),
    (&[Role::Table], "its lookup table"),
];

pub(super) fn changes(
    pairing: &Pairing,
    pair: Pair,
    sample: &Sample,
    control: Control,
) -> Result<Vec<LayerChange>> {
    let [theirs, ours] = pairing.forms(pair);
    let change = |kind, message| LayerChange { kind, message };
    if theirs.dtype != ours.dtype {
        return Ok(vec![change("type", format!("from {theirs} to {ours}"))]);
    }
    let mut changes = Vec::new();
    if !theirs.is_like(ours) {
        let [from, to] = [theirs, ours].map(|it| it.scale.unwrap_or(1.0));
        changes.push(change("scale", format!("from {from} to {to}")));
    }
    let Some(baseline) = pairing.baseline.build() else { return Ok(changes) };
    let before = Making::of(baseline, &theirs.name, sample.baseline_inputs(), control)?;
    let after = Making::of(&pairing.candidate, &ours.name, &sample.inputs, control)?;
    if before.steps.is_empty() || after.steps.is_empty() {
        return Ok(changes);
    }
    changes.extend(before.instructions_against(&after).map(|it| change("instructions", it)));
    // Constants are laid out for the instructions that read them.
    if before.kinds() == after.kinds() && baseline.model.chip() == pairing.candidate.model.chip() {
        let digest = |it: &Making, at| it.constants.get(&at).map(Hasher::finish);
        let differing =
            (0..CONSTANTS.len()).filter(|&at| digest(&before, at) != digest(&after, at));
        let names: Vec<_> = differing.map(|at| CONSTANTS[at].1).collect();
        changes.extend((!names.is_empty()).then(|| change("constants", names.join("; "))));
    }
    Ok(changes)
}

/// How one build computes a layer.
struct Making {
    /// By position, the words of each computation, without addresses and waits.
    steps: BTreeMap<usize, Vec<String>>,
    /// For rows of [`CONSTANTS`], a digest of what was read.
    constants: BTreeMap<usize, DefaultHasher>,
}

impl Making {
    fn of(build: &Build, layer: &str, inputs: &[Tensor], control: Control) -> Result<Self> {
        let timeline = Timeline::new(&build.model, &build.names);
        let words = |position: usize| match timeline.steps[position] {
            Step::Cpu(routine) => Some((position, vec![routine.call.function.clone()])),
            Step::Tpu { instruction, .. } => (instruction.engine() == Engine::Tiu).then(|| {
                let text = instruction.to_string();
                let words = text.split(' ').skip(3).filter_map(|word| word.split('@').next());
                (position, words.map(str::to_owned).collect())
            }),
        };
        let own = (0..timeline.steps.len()).filter(|&at| timeline.layer(at) == Some(layer));
        let mut making =
            Self { steps: own.filter_map(words).collect(), constants: BTreeMap::new() };
        let end = making.steps.last_key_value().map_or(0, |(position, _)| position + 1);
        let hooks = Hooks { control, ..Hooks::watching([&mut making]) };
        build.started(inputs)?.resume(0..end, hooks)?;
        Ok(making)
    }

    /// Each instruction's kind and shapes.
    fn kinds(&self) -> Vec<&String> {
        let words = self.steps.values().flat_map(|words| words.iter().enumerate());
        words.filter(|(at, word)| *at == 0 || word.contains('[')).map(|it| it.1).collect()
    }

    fn instructions_against(&self, other: &Self) -> Option<String> {
        let [before, after] = [self, other].map(|it| Vec::from_iter(it.steps.values()));
        let first = before.iter().zip(&after).find(|(a, b)| a != b).map(|(a, b)| {
            let only = |own: &[String], other: &[String]| {
                let words = own.iter().filter(|word| !other.contains(word)).take(4);
                words
                    .cloned()
                    .reduce(|a, b| a + " " + &b)
                    .map_or("nothing".into(), |it| format!("`{it}`"))
            };
            format!("{} became {}", only(a, b), only(b, a))
        });
        let number = (before.len() != after.len())
            .then(|| format!("{} became {}", count(before.len(), "instruction"), after.len()));
        number.into_iter().chain(first).reduce(|a, b| format!("{a}; {b}"))
    }
}

impl Observer for Making {
    fn needs(&self, position: usize) -> Needs {
        if self.steps.contains_key(&position) { Needs::TOUCHES } else { Needs::default() }
    }

    fn reached(&mut self, now: &Moment) {
        for touch in now.touches {
            let Some(row) = CONSTANTS.iter().position(|it| it.0.contains(&touch.operand)) else {
                continue;
            };
            let (digest, memory) =
                (self.constants.entry(row).or_default(), now.memories.bytes(touch.memory));
            touch
                .ranges
                .iter()
                .flat_map(|it| memory.get(it.clone()))
                .for_each(|it| digest.write(it));
        }
    }
}
