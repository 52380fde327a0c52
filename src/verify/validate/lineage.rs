//! The data flow of a run in terms of layers: whose work each step is.

use std::collections::HashSet;
use std::ops::Range;

use super::replay::Replay;
use crate::hw::machine::{Direction, Engine, Opcode, View};
use crate::runtime::flow::{Flow, Supply};
use crate::runtime::memory::LOCAL;
use crate::runtime::timeline::{Step, Timeline};

/// A routine and a layer number. The compiler numbers each tile of a layer by itself, and in a
/// layer group each load and store too.
pub(super) type Tile = (usize, u16);

/// The tile that a step works on. A CPU routine has none.
pub(super) fn tile(timeline: &Timeline, position: usize) -> Option<Tile> {
    match timeline.steps[position] {
        Step::Tpu { routine, layer, .. } => Some((routine, layer)),
        Step::Cpu(_) => None,
    }
}

pub(super) struct Lineage<'a> {
    pub replay: &'a Replay<'a>,
    pub flow: &'a Flow,
    /// Those that do more than load.
    computing: HashSet<Tile>,
    /// Those that load and store for themselves: the layers outside any group.
    alone: HashSet<Tile>,
}

impl<'a> Lineage<'a> {
    pub fn new(replay: &'a Replay, flow: &'a Flow) -> Self {
        let tiles = |test: fn(Option<Direction>) -> bool| -> HashSet<_> {
            let passes =
                |&at: &usize| replay.steps[at].instruction().is_some_and(|it| test(it.direction()));
            (0..replay.steps.len()).filter(passes).filter_map(|at| tile(replay, at)).collect()
        };
        let alone =
            &tiles(|it| it == Some(Direction::Load)) & &tiles(|it| it == Some(Direction::Store));
        Self { replay, flow, computing: tiles(|it| it != Some(Direction::Load)), alone }
    }

    /// Whether two steps are of one layer. A raw buffer counts as one.
    pub fn same_layer(&self, a: usize, b: usize) -> bool {
        let name = self.replay.layer(a);
        self.replay.model.is_raw()
            || tile(self.replay, a).is_some_and(|it| Some(it) == tile(self.replay, b))
            || name.is_some() && name == self.replay.layer(b)
    }

    /// Whether a step is a load of a layer group, which works for whoever reads it.
    pub fn is_group_load(&self, position: usize) -> bool {
        tile(self.replay, position).is_some_and(|it| !self.computing.contains(&it))
    }

    /// Whether a step's layer may read a tile that another left in local memory.
    pub fn shares_tiles(&self, position: usize) -> bool {
        self.replay.model.is_raw()
            || tile(self.replay, position).is_some_and(|it| !self.alone.contains(&it))
    }

    /// Whether `writer`, whose result the layer of `reader` uses, is that layer's own work.
    pub fn works_for(&self, writer: usize, reader: usize) -> bool {
        self.same_layer(writer, reader) || self.is_group_load(writer)
    }

    /// Whether a step is `x ^ x`, with which the compiler clears memory.
    pub fn clears(&self, position: usize) -> bool {
        self.replay.steps[position].instruction().is_some_and(|it| {
            it.opcode() == Some(Opcode::Xor) && matches!(it.sources()[..], [a, b] if a.1 == b.1)
        })
    }

    /// What a step's result depends on.
    pub fn supplies(&self, position: usize) -> &'a [Supply] {
        let usage = self.flow.steps.get(position).filter(|_| !self.clears(position));
        usage.map_or(&[], |it| &it.supplies)
    }

    /// Those supplies, an operand at a time.
    pub fn operands(&self, position: usize) -> impl Iterator<Item = &'a [Supply]> + use<'a> {
        self.supplies(position).chunk_by(|a, b| a.operand == b.operand)
    }

    /// The tensor that a step writes, if that is in local memory.
    pub fn local_result(&self, position: usize) -> Option<&'a View> {
        let to = self.replay.steps[position].instruction()?.destination()?;
        (self.replay.model.memory_of(to) == Some(LOCAL)).then_some(to)
    }

    pub fn is_transfer(&self, position: usize) -> bool {
        self.replay.steps[position].instruction().is_some_and(|it| it.engine() == Engine::Tdma)
    }
}

/// The bytes of one rising list that are not in another.
pub(super) fn without(all: &[Range<usize>], mut holes: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut left = Vec::new();
    for range in all {
        holes = &holes[holes.partition_point(|hole| hole.end <= range.start)..];
        let mut start = range.start;
        for hole in holes.iter().take_while(|hole| hole.start < range.end) {
            left.extend((start < hole.start).then_some(start..hole.start));
            start = hole.end;
        }
        left.extend((start < range.end).then_some(start..range.end));
    }
    left
}
