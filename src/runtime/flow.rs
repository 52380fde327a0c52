//! Who wrote what: the last writer of every byte, and from that the sources of every step.

use std::ops::Range;

use super::memory::{LOCAL, Touch};
use super::timeline::Timeline;
use super::{Model, Moment, Needs, Observer};
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::Role;

/// Where a byte's value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    Unwritten,
    /// The weights, an input, or the image of a raw buffer.
    Given,
    /// The step at this position.
    Step(usize),
}

impl Origin {
    pub fn step(self) -> Option<usize> {
        if let Self::Step(position) = self { Some(position) } else { None }
    }
}

/// The bytes of one operand that have one origin.
#[derive(Clone, Copy)]
pub(crate) struct Supply {
    pub operand: Role,
    pub memory: usize,
    pub origin: Origin,
    pub bytes: usize,
}

/// What one step read, and what became of its result.
#[derive(Clone, Default)]
pub(crate) struct Usage {
    /// By operand, and then from the oldest origin on.
    pub supplies: Vec<Supply>,
    pub written: usize,
    /// Of those, the bytes that nothing has read.
    pub unread: usize,
}

/// What is kept for each byte: its writer's position plus 2, above a bit that says it was read.
type Cell = u32;
const UNTOUCHED: Cell = 0;
const INPUT: Cell = 2;
const READ: Cell = 1;

/// The data flow of one run, as far as that has come.
pub(crate) struct Flow {
    cells: Vec<Vec<Cell>>,
    /// The whole image is given, so its cells need no filling.
    is_raw: bool,
    /// By position.
    pub steps: Vec<Usage>,
}

impl Flow {
    pub fn new(model: &Model) -> Self {
        let cells = (0..=LOCAL).map(|memory| vec![UNTOUCHED; model.memory_size(memory)]).collect();
        let mut flow = Self { cells, is_raw: model.is_raw(), steps: Vec::new() };
        for spec in model.inputs().iter().filter(|_| !model.is_raw()) {
            flow.fill(&Touch::of(spec, Role::Input), INPUT);
        }
        flow
    }

    /// Ends the record of a run: the outputs count as read, and its end is no step.
    pub fn finish(&mut self, timeline: &Timeline) {
        self.steps.truncate(timeline.steps.len());
        timeline
            .model
            .outputs()
            .iter()
            .for_each(|spec| drop(self.read(&Touch::of(spec, Role::Input))));
    }

    fn origin(&self, memory: usize, cell: Cell) -> Origin {
        match cell {
            UNTOUCHED if memory == LOCAL || !self.is_raw => Origin::Unwritten,
            UNTOUCHED | INPUT => Origin::Given,
            _ => Origin::Step(cell as usize / 2 - 2),
        }
    }

    /// The part of a read whose origin passes `test`, as memory stands.
    pub fn part(&self, touch: &Touch, test: impl Fn(Origin) -> bool) -> Option<Touch> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for range in &touch.ranges {
            let mut start = range.start;
            while let Some((cell, length)) = run(&self.cells[touch.memory], start..range.end) {
                if test(self.origin(touch.memory, cell)) {
                    match ranges.last_mut().filter(|last| last.end == start) {
                        Some(last) => last.end += length,
                        None => ranges.push(start..start + length),
                    }
                }
                start += length;
            }
        }
        (!ranges.is_empty()).then_some(Touch { ranges, ..*touch })
    }

    /// The part of a read that meets unwritten bytes.
    pub fn gaps(&self, touch: &Touch) -> Option<Touch> {
        self.part(touch, |origin| origin == Origin::Unwritten)
    }

    /// Whether every one of these local bytes has been written.
    pub fn covers(&self, range: Range<usize>) -> bool {
        self.cells[LOCAL][range].iter().fold(true, |all, &cell| all & (cell != UNTOUCHED))
    }

    fn read(&mut self, touch: &Touch) -> Vec<Supply> {
        let Touch { operand, memory, .. } = *touch;
        if memory == WEIGHTS {
            return vec![Supply { operand, memory, origin: Origin::Given, bytes: touch.bytes() }];
        }
        let mut supplies: Vec<Supply> = Vec::new();
        for range in &touch.ranges {
            let mut start = range.start;
            while let Some((cell, bytes)) = run(&self.cells[memory], start..range.end) {
                let origin = self.origin(memory, cell);
                if let Origin::Step(writer) = origin
                    && cell & READ == 0
                {
                    self.cells[memory][start..start + bytes].fill(cell | READ);
                    self.steps[writer].unread -= bytes;
                }
                match supplies.binary_search_by_key(&origin, |it| it.origin) {
                    Ok(at) => supplies[at].bytes += bytes,
                    Err(at) => supplies.insert(at, Supply { operand, memory, origin, bytes }),
                }
                start += bytes;
            }
        }
        supplies
    }

    fn fill(&mut self, touch: &Touch, cell: Cell) {
        for range in &touch.ranges {
            self.cells[touch.memory].get_mut(range.clone()).unwrap_or_default().fill(cell);
        }
    }
}

/// The first of these cells, and how many in a row equal it.
fn run(cells: &[Cell], range: Range<usize>) -> Option<(Cell, usize)> {
    let cells = cells.get(range)?;
    let first = *cells.first()?;
    let is_even = |block: &&[Cell]| block.iter().fold(0, |bits, cell| bits | (cell ^ first)) == 0;
    let even: usize = cells.chunks(64).take_while(is_even).map(<[_]>::len).sum();
    Some((first, even + cells[even..].iter().take_while(|&&cell| cell == first).count()))
}

impl Observer for Flow {
    fn needs(&self, _: usize) -> Needs {
        Needs::TOUCHES
    }

    fn reached(&mut self, now: &Moment) {
        let reads = now.touches.iter().filter(|touch| !touch.writes());
        let supplies = reads.flat_map(|touch| self.read(touch)).collect();
        // A run in parts announces the step between two of them twice.
        self.steps.truncate(now.position);
        self.steps.push(Usage { supplies, ..Usage::default() });
    }

    fn stepped(&mut self, now: &Moment) {
        for touch in now.touches.iter().filter(|touch| touch.writes()) {
            self.fill(touch, 2 * (now.position as Cell + 2));
            let usage = &mut self.steps[now.position];
            usage.written += touch.bytes();
            usage.unread = usage.written;
        }
    }
}
