//! Records what chosen steps read, and lays that out as a buffer and an image of their own.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::super::lineage::Lineage;
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::{Direction, Excerpt, LANE_BYTES, LocalBlock, Role};
use crate::runtime::flow::{Flow, Origin};
use crate::runtime::memory::{LOCAL, Touch};
use crate::runtime::timeline::Step;
use crate::runtime::{Moment, Needs, Observer};

/// Addresses in the image keep their remainder by this.
const ALIGNMENT: usize = 64;

/// Stretches of one memory in rising order, each with its place in the image.
type Blocks = Vec<(Range<usize>, usize)>;

enum Item {
    /// A step, and the bytes from the first to the last of each of its global operands.
    Step(usize, Vec<(Role, usize, Range<usize>)>),
    /// Bytes that a step outside the case left in local memory, and that step's layer number.
    Load(LocalBlock, Vec<u8>, u16),
}

pub(super) struct Recorder<'a> {
    lineage: &'a Lineage<'a>,
    steps: &'a BTreeSet<usize>,
    /// The result, and the number of steps after which it is complete.
    target: &'a Touch,
    end: usize,
    flow: Flow,
    items: Vec<Item>,
    /// Global bytes that come from outside the case: memory, address and values, oldest first.
    given: Vec<(usize, usize, Vec<u8>)>,
    /// The local bytes that the loads so far have put in place.
    loaded: Vec<Option<u8>>,
    is_complete: bool,
}

pub(super) struct Recording {
    pub buffer: Excerpt,
    pub image: Vec<u8>,
    /// Where in the image each range of the target ends up.
    pub places: Vec<usize>,
    pub listing: String,
}

impl<'a> Recorder<'a> {
    pub fn new(
        lineage: &'a Lineage,
        steps: &'a BTreeSet<usize>,
        end: usize,
        target: &'a Touch,
    ) -> Self {
        let model = lineage.replay.model;
        Self {
            lineage,
            steps,
            target,
            end,
            flow: Flow::new(model),
            items: Vec::new(),
            given: Vec::new(),
            loaded: vec![None; model.memory_size(LOCAL)],
            is_complete: false,
        }
    }

    /// Keeps the bytes of a read that no step of the case wrote.
    fn supply(&mut self, read: &Touch, now: &Moment) {
        let bytes = now.memories.bytes(read.memory);
        // An unwritten byte holds 0, as it will in the case, unless the reference was put there.
        let is_blank = |gaps: Touch| gaps.ranges.into_iter().flatten().all(|at| bytes[at] == 0);
        let needs_gaps = read.memory != WEIGHTS && !self.flow.gaps(read).is_none_or(is_blank);
        let is_outside = |origin| match origin {
            Origin::Unwritten => needs_gaps,
            Origin::Given => true,
            Origin::Step(position) => !self.steps.contains(&position),
        };
        let part = if read.memory == WEIGHTS {
            Some(read.clone())
        } else {
            self.flow.part(read, is_outside)
        };
        let Some(Touch { ranges, memory, .. }) = part else { return };
        if memory != LOCAL {
            self.given.extend(ranges.into_iter().map(|it| (memory, it.start, bytes[it].to_vec())));
            return;
        }
        if ranges.iter().cloned().flatten().all(|at| self.loaded[at] == Some(bytes[at])) {
            return;
        }
        let hull = |of: fn(usize) -> usize| {
            let all = || ranges.iter().cloned().flatten().map(of);
            all().min().unwrap_or(0)..all().max().unwrap_or(0) + 1
        };
        let (lanes, offsets) = (hull(|at| at / LANE_BYTES), hull(|at| at % LANE_BYTES));
        let addresses =
            lanes.clone().flat_map(|lane| offsets.clone().map(move |at| lane * LANE_BYTES + at));
        addresses.clone().for_each(|at| self.loaded[at] = Some(bytes[at]));
        let block = LocalBlock {
            address: lanes.start * LANE_BYTES + offsets.start,
            shape: [1, lanes.len(), offsets.len()],
            strides: [offsets.len(); 2],
        };
        let supplies =
            self.flow.steps[now.position].supplies.iter().filter(|it| it.operand == read.operand);
        let writer =
            supplies.filter_map(|it| it.origin.step()).rfind(|it| !self.steps.contains(it));
        let layer = writer.and_then(|it| super::tile(self.lineage.replay, it)).map_or(0, |it| it.1);
        self.items.push(Item::Load(block, addresses.map(|at| bytes[at]).collect(), layer));
    }

    /// `tile` is the target's place if that is in local memory, from which it must be stored.
    pub fn finish(self, tile: Option<LocalBlock>) -> Result<Recording> {
        if !self.is_complete {
            bail!(
                "with the reference in place of the layers before it, the run stops short of this one"
            );
        }
        if self.items.len() >= Excerpt::MAX_INSTRUCTIONS {
            bail!(Limit: "the case would pass the limit of {} instructions", Excerpt::MAX_INSTRUCTIONS);
        }
        let (layout, mut image) = self.global_image();
        let moved = |memory: usize, address: usize| {
            let blocks: &Blocks = &layout[&memory];
            let (block, place) = &blocks[blocks.partition_point(|it| it.0.end <= address)];
            place + address - block.start
        };
        for (memory, address, bytes) in self.given.iter().rev() {
            image[moved(*memory, *address)..][..bytes.len()].copy_from_slice(bytes);
        }

        let replay = self.lineage.replay;
        let mut buffer = Excerpt::new(replay.model.chip());
        let (mut indexes, mut name, mut layer) = (BTreeSet::new(), "", 0);
        let mut append = |bytes: &[u8]| {
            let start = image.len();
            image.extend(bytes);
            image.resize(image.len().next_multiple_of(ALIGNMENT), 0);
            start
        };
        for item in &self.items {
            match item {
                Item::Load(block, bytes, layer) => {
                    buffer.transfer(Direction::Load, *block, append(bytes), *layer)
                }
                Item::Step(position, spans) => {
                    let Step::Tpu { section, instruction, layer: own, .. } =
                        replay.steps[*position]
                    else {
                        continue;
                    };
                    let section = &replay.model.sections()[section];
                    let Ok(program) = &section.program else { continue };
                    let addresses = spans
                        .iter()
                        .map(|(role, memory, span)| (*role, moved(*memory, span.start)));
                    buffer.copy(program, instruction.index(), &addresses.collect::<Vec<_>>());
                    indexes.insert(instruction.index());
                    (name, layer) = (&section.name, own);
                }
            }
        }
        let ranges = self.target.ranges.iter();
        let places = match tile {
            Some(block) => {
                let start = append(&vec![0; self.target.bytes()]);
                buffer.transfer(Direction::Store, block, start, layer);
                (0..).zip(ranges).map(|(row, range)| start + row * range.len()).collect()
            }
            None => ranges.map(|range| moved(self.target.memory, range.start)).collect(),
        };
        let loads = self.items.iter().filter(|it| matches!(it, Item::Load(..))).count();
        Ok(Recording {
            buffer,
            image,
            places,
            listing: super::listing(&indexes, name, loads, tile.is_some()),
        })
    }

    /// For each memory the stretches that the case touches, with their places in a blank image.
    fn global_image(&self) -> (HashMap<usize, Blocks>, Vec<u8>) {
        let mut spans = Vec::from_iter(hull(self.target).map(|(_, memory, span)| (memory, span)));
        for item in &self.items {
            if let Item::Step(_, own) = item {
                spans.extend(own.iter().map(|(_, memory, span)| (*memory, span.clone())));
            }
        }
        spans.sort_by_key(|(memory, span)| (*memory, span.start));
        let (mut layout, mut size) = (HashMap::<_, Blocks>::new(), 0);
        for (memory, span) in spans {
            let span = span.start - span.start % ALIGNMENT..span.end.next_multiple_of(ALIGNMENT);
            let blocks = layout.entry(memory).or_default();
            match blocks.last_mut().filter(|(last, _)| span.start <= last.end) {
                Some((last, _)) => last.end = last.end.max(span.end),
                None => blocks.push((span, size)),
            }
            size = blocks.last().map_or(size, |(last, place)| place + last.len());
        }
        (layout, vec![0; size])
    }
}

/// From the first byte to the last of an operand in global memory.
fn hull(touch: &Touch) -> Option<(Role, usize, Range<usize>)> {
    let (first, last) = (touch.ranges.first()?, touch.ranges.last()?);
    (touch.memory != LOCAL).then_some((touch.operand, touch.memory, first.start..last.end))
}

impl Observer for Recorder<'_> {
    fn needs(&self, position: usize) -> Needs {
        if position < self.end { Needs::TOUCHES } else { Needs::default() }
    }

    fn reached(&mut self, now: &Moment) {
        self.flow.reached(now);
        if !self.steps.contains(&now.position) {
            return;
        }
        if !self.lineage.supplies(now.position).is_empty() {
            now.touches.iter().filter(|it| !it.writes()).for_each(|read| self.supply(read, now));
        }
        self.items.push(Item::Step(now.position, now.touches.iter().filter_map(hull).collect()));
        for write in now.touches.iter().filter(|it| it.writes() && it.memory == LOCAL) {
            write.ranges.iter().for_each(|range| self.loaded[range.clone()].fill(None));
        }
    }

    /// The target is read here, before the reference takes its place.
    fn stepped(&mut self, now: &Moment) {
        self.flow.stepped(now);
        if now.position + 1 == self.end {
            self.supply(self.target, now);
            self.is_complete = true;
        }
    }
}
