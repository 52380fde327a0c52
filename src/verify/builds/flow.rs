//! Which layers each layer is computed from. No file says that, so bytes are followed through a run.

use std::collections::{BTreeSet, HashMap};

use super::build::Build;
use crate::formats::cvimodel::WEIGHTS;
use crate::runtime::memory::LOCAL;
use crate::runtime::{Hooks, Moment, Needs, Observer};
use crate::{Control, Result, Tensor};

/// For each layer that `counts`, the nearest of those that it is computed from.
pub(super) fn sources(
    build: &Build,
    inputs: &[Tensor],
    counts: &[bool],
    control: Control,
) -> Result<Vec<BTreeSet<usize>>> {
    let mut flow = Flow {
        build,
        counts,
        marks: (0..=LOCAL).map(|memory| vec![0; build.model.memory_size(memory)]).collect(),
        sets: vec![BTreeSet::new()],
        numbers: HashMap::from([(BTreeSet::new(), 0)]),
        sources: vec![BTreeSet::new(); counts.len()],
    };
    let hooks = Hooks { control, ..Hooks::watching([&mut flow]) };
    build.started(inputs)?.resume(0..usize::MAX, hooks)?;
    Ok(flow.sources)
}

struct Flow<'a> {
    build: &'a Build,
    counts: &'a [bool],
    /// For each byte of each memory, the number of the set of layers that it comes from.
    marks: Vec<Vec<u32>>,
    sets: Vec<BTreeSet<usize>>,
    numbers: HashMap<BTreeSet<usize>, u32>,
    sources: Vec<BTreeSet<usize>>,
}

impl Flow<'_> {
    fn number(&mut self, set: BTreeSet<usize>) -> u32 {
        *self.numbers.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as u32 - 1
        })
    }

    fn layers_in<'m>(&self, spans: impl Iterator<Item = &'m [u32]>) -> BTreeSet<usize> {
        let marks: BTreeSet<_> =
            spans.flat_map(|span| span.chunk_by(|a, b| a == b).map(|run| run[0])).collect();
        marks.into_iter().flat_map(|mark| &self.sets[mark as usize]).copied().collect()
    }
}

impl Observer for Flow<'_> {
    fn needs(&self, _: usize) -> Needs {
        Needs::TOUCHES
    }

    fn reached(&mut self, now: &Moment) {
        let (plan, counts) = (&self.build.plan, self.counts);
        for (_, piece) in plan.due(now.position).filter(|(_, piece)| counts[piece.layer]) {
            let layer = &plan.layers[piece.layer];
            let size = layer.shape[3] * layer.dtype.size();
            let rows = || plan.rows(piece).map(|row| row.address..row.address + size);
            let found = self.layers_in(rows().map(|row| &self.marks[piece.memory][row]));
            // A later layer may be a view of this one.
            self.sources[piece.layer].extend(found.range(..piece.layer));
            let own = self.number([piece.layer].into());
            rows().for_each(|row| self.marks[piece.memory][row].fill(own));
        }
    }

    fn stepped(&mut self, now: &Moment) {
        let ranges = |writes: bool| {
            let own = now.touches.iter().filter(move |it| it.writes() == writes);
            let own = own.filter(|it| it.memory != WEIGHTS);
            own.flat_map(|it| it.ranges.iter().map(|range| (it.memory, range.clone())))
        };
        let read = ranges(false).filter_map(|(memory, range)| self.marks[memory].get(range));
        let mark = self.number(self.layers_in(read));
        for (memory, range) in ranges(true) {
            self.marks[memory].get_mut(range).into_iter().for_each(|it| it.fill(mark));
        }
    }
}
