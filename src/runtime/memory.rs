//! Every memory that an inference works in, under one numbering.

use std::ops::Range;

use super::{Model, TensorSpec};
use crate::formats::cvimodel::{HOST, PRIVATE, REGIONS, SHARED, WEIGHTS};
use crate::hw::machine::{Global, LANE_BYTES, Machine, Options, Role, Space, View};
use crate::{Result, Tensor};

/// Local memory's number, after the regions of global memory.
pub(crate) const LOCAL: usize = REGIONS;

/// Where the base registers point.
#[derive(Clone)]
pub(super) enum Addressing {
    /// Each at the region of its number.
    Separate,
    /// Likewise, but old files have one buffer for shared and private tensors.
    PrivateIsShared,
    /// All into one image, at these offsets or else at 0.
    Flat(Vec<usize>),
}

impl Addressing {
    /// The memory that a space lies in, and its offset there.
    pub fn resolve(&self, space: Space) -> (usize, usize) {
        let Space::Global(base) = space else { return (LOCAL, 0) };
        match (self, usize::from(base)) {
            (Self::Flat(offsets), base) => (SHARED, offsets.get(base).copied().unwrap_or(0)),
            (Self::PrivateIsShared, PRIVATE) => (SHARED, 0),
            (_, base) => (base, 0),
        }
    }
}

impl Model {
    /// The memory that holds a tensor; `None` for a constant.
    pub(crate) fn memory_of(&self, view: &View) -> Option<usize> {
        view.space().map(|space| self.addressing().resolve(space).0)
    }

    /// Whether a board's runtime may give it a scratch buffer that other models use too.
    pub(crate) fn shares_scratch(&self) -> bool {
        matches!(self.addressing(), Addressing::Separate)
    }

    /// That memory, and the offset in it from which the tensor's addresses count.
    pub(crate) fn place_of(&self, view: &View) -> Option<(usize, usize)> {
        view.space().map(|space| self.addressing().resolve(space))
    }

    /// The bytes that a runner holds of a memory. The weights stay in the model.
    pub(crate) fn memory_size(&self, memory: usize) -> usize {
        match memory {
            LOCAL => self.chip().lanes() * LANE_BYTES,
            WEIGHTS => 0,
            region => {
                let past = self.overreads().iter().filter(|it| it.region == region);
                past.map(|it| it.bytes.end).fold(self.regions()[region], usize::max)
            }
        }
    }
}

/// The bytes that a step reads or writes through one operand.
#[derive(Clone)]
pub(crate) struct Touch {
    pub operand: Role,
    /// A region, or [`LOCAL`].
    pub memory: usize,
    /// In rising order.
    pub ranges: Vec<Range<usize>>,
}

impl Touch {
    pub fn of(spec: &TensorSpec, operand: Role) -> Self {
        Self { operand, memory: spec.place.region, ranges: vec![spec.range()] }
    }

    pub fn writes(&self) -> bool {
        self.operand.is_written()
    }

    pub fn bytes(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }
}

/// A machine, and the global memory of one model.
pub(crate) struct Memories {
    pub(super) model: Model,
    pub(super) machine: Machine,
    regions: [Vec<u8>; REGIONS],
}

impl Memories {
    pub(super) fn new(model: &Model) -> Result<Self> {
        let options = Options::new(model.options.executor, model.options.quirks);
        let regions = std::array::from_fn(|region| vec![0; model.memory_size(region)]);
        Ok(Self { model: model.clone(), machine: Machine::new(model.chip(), options)?, regions })
    }

    /// Unless somebody watches the next run, local bytes that it cannot see are left as they are.
    pub(super) fn clear(&mut self, is_watched: bool) {
        match is_watched {
            true => self.machine.clear(),
            false => {
                self.machine.clear_for(self.model.sections().iter().flat_map(|it| &it.program))
            }
        }
        self.regions.iter_mut().for_each(|region| region.fill(0));
    }

    /// The machine, and global memory as its base registers show it.
    pub(super) fn tpu(&mut self) -> (&mut Machine, Global<'_>) {
        if let Addressing::Flat(offsets) = self.model.addressing() {
            return (&mut self.machine, Global::flat(&mut self.regions[SHARED], offsets));
        }
        let mut global = Global::new();
        for (base, region) in (0..).zip(&mut self.regions[..HOST]) {
            if !region.is_empty() {
                global.map(base, region);
            }
        }
        global.map_weights(WEIGHTS as u8, self.model.weights());
        if let Addressing::PrivateIsShared = self.model.addressing() {
            global.alias(PRIVATE as u8, SHARED as u8);
        }
        (&mut self.machine, global)
    }

    pub fn bytes(&self, memory: usize) -> &[u8] {
        match memory {
            LOCAL => self.machine.local(),
            WEIGHTS => self.model.weights().bytes(),
            region => &self.regions[region],
        }
    }

    /// Empty for the weights.
    pub fn bytes_mut(&mut self, memory: usize) -> &mut [u8] {
        if memory == LOCAL { self.machine.local_mut() } else { &mut self.regions[memory] }
    }

    pub fn tensor_bytes(&self, spec: &TensorSpec) -> &[u8] {
        &self.bytes(spec.place.region)[spec.range()]
    }

    pub fn read(&self, spec: &TensorSpec) -> Result<Tensor> {
        spec.tensor(self.tensor_bytes(spec))
    }

    pub(super) fn write(&mut self, spec: &TensorSpec, bytes: &[u8]) {
        self.regions[spec.place.region][spec.range()].copy_from_slice(bytes);
    }
}

/// An address in words, such as `lane 3, offset 0x40`.
pub(crate) fn describe(memory: usize, address: usize) -> String {
    match memory {
        LOCAL => format!("lane {}, offset {:#x}", address / LANE_BYTES, address % LANE_BYTES),
        region => format!("region {region}, offset {address:#x}"),
    }
}
