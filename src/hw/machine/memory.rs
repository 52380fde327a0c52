//! Global memory: the regions behind the eight base registers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::tdma::compression::{self, Decompressed};
use super::{Fault, Space, View, require};

/// The number of base registers.
const BASES: usize = 8;

/// A model's read-only region. Any number of threads can share one.
///
/// It keeps what the fast executor has decompressed from it, so keep it as long as the model.
#[derive(Debug)]
pub struct Weights {
    bytes: Vec<u8>,
    streams: Mutex<Streams>,
}

#[derive(Debug)]
struct Streams {
    /// By address, element count and element width.
    known: HashMap<[usize; 3], Arc<Decompressed>>,
    /// The bytes that may still be kept.
    room: usize,
}

impl Weights {
    /// Takes the bytes of a weight section.
    pub fn new(bytes: Vec<u8>) -> Self {
        let room = (16 << 20) + 3 * bytes.len();
        Self { bytes, streams: Mutex::new(Streams { known: HashMap::new(), room }) }
    }

    /// The bytes, as stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn decompress(
        &self,
        address: usize,
        count: usize,
        width: usize,
    ) -> Result<Arc<Decompressed>, Fault> {
        let streams = || self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        let key = [address, count, width];
        if let Some(known) = streams().known.get(&key) {
            return Ok(known.clone());
        }
        let stream = Arc::new(compression::decompress(tail(&self.bytes, address), count, width)?);
        let mut streams = streams();
        if count * width <= streams.room && streams.known.insert(key, stream.clone()).is_none() {
            streams.room -= count * width;
        }
        Ok(stream)
    }
}

fn tail(bytes: &[u8], start: usize) -> &[u8] {
    bytes.get(start..).unwrap_or_default()
}

#[derive(Debug)]
enum Region<'a> {
    Writable(&'a mut [u8]),
    ReadOnly(&'a Weights),
}

/// Global memory as a program sees it. An access through an unset base register is a fault.
///
/// The methods that take a register number panic if it is above 7.
#[derive(Debug, Default)]
pub struct Global<'a> {
    regions: Vec<Region<'a>>,
    /// For each register, a region and an offset into it.
    bases: [Option<(usize, usize)>; BASES],
}

impl<'a> Global<'a> {
    /// A memory with every base register unset.
    pub fn new() -> Self {
        Self::default()
    }

    /// One image, with the first base registers at these offsets into it and the rest at 0.
    pub fn flat(image: &'a mut [u8], offsets: &[usize]) -> Self {
        let bases = std::array::from_fn(|base| Some((0, offsets.get(base).copied().unwrap_or(0))));
        Self { regions: vec![Region::Writable(image)], bases }
    }

    /// Points a base register at a region of its own.
    pub fn map(&mut self, base: u8, bytes: &'a mut [u8]) {
        self.add(base, Region::Writable(bytes));
    }

    /// Points a base register at a region that may only be read.
    pub fn map_weights(&mut self, base: u8, weights: &'a Weights) {
        self.add(base, Region::ReadOnly(weights));
    }

    /// Points a base register where `other` points.
    pub fn alias(&mut self, base: u8, other: u8) {
        self.bases[usize::from(base)] = self.bases[usize::from(other)];
    }

    fn add(&mut self, base: u8, region: Region<'a>) {
        self.bases[usize::from(base)] = Some((self.regions.len(), 0));
        self.regions.push(region);
    }

    /// The bytes from a base register to the end of its region.
    pub fn bytes(&self, base: u8) -> Option<&[u8]> {
        let (region, offset) = self.bases[usize::from(base)]?;
        Some(match &self.regions[region] {
            Region::Writable(bytes) => tail(bytes, offset),
            Region::ReadOnly(weights) => tail(&weights.bytes, offset),
        })
    }

    /// The same bytes, unless they are read-only.
    pub fn bytes_mut(&mut self, base: u8) -> Option<&mut [u8]> {
        let (region, offset) = self.bases[usize::from(base)]?;
        match &mut self.regions[region] {
            Region::Writable(bytes) => Some(bytes.get_mut(offset..).unwrap_or_default()),
            Region::ReadOnly(_) => None,
        }
    }
}

/// Both memories, as one instruction sees them.
pub(super) struct Memory<'m, 'a> {
    pub local: &'m mut [u8],
    pub global: &'m mut Global<'a>,
}

/// Checks that `span` lies in the region behind `space`. The decoder has checked local spans.
pub(super) fn check(
    global: &Global<'_>,
    operand: &str,
    space: Option<Space>,
    span: Range<usize>,
    write: bool,
) -> Result<(), Fault> {
    let Some(Space::Global(base)) = space else {
        return Ok(());
    };
    let (Some((region, _)), Some(bytes)) = (global.bases[usize::from(base)], global.bytes(base))
    else {
        return Err(Fault::OutOfBounds(format!(
            "operand '{operand}' uses base register {base}, which is not set"
        )));
    };
    require!(
        span.end <= bytes.len(),
        OutOfBounds,
        "operand '{operand}' covers bytes {span:?} of region {base}, which holds {}",
        bytes.len()
    );
    let read_only = matches!(global.regions[region], Region::ReadOnly(_));
    require!(
        !(write && read_only),
        OutOfBounds,
        "operand '{operand}' lies in region {base}, the read-only weights"
    );
    Ok(())
}

/// The memory that a view's addresses count in; empty where [`check`] would fail.
pub(super) fn holding<'m>(local: &'m [u8], global: &'m Global<'_>, view: &View) -> &'m [u8] {
    match view.space() {
        Some(Space::Global(base)) => global.bytes(base).unwrap_or_default(),
        _ => local,
    }
}

impl Memory<'_, '_> {
    pub fn of(&self, view: &View) -> &[u8] {
        holding(self.local, self.global, view)
    }

    pub fn of_mut(&mut self, view: &View) -> &mut [u8] {
        match view.space() {
            Some(Space::Global(base)) => self.global.bytes_mut(base).unwrap_or_default(),
            _ => self.local,
        }
    }

    /// Whether two checked views might share a byte.
    pub fn may_overlap(&self, a: &View, b: &View) -> bool {
        let absolute = |view: &View| {
            let (region, offset) = match view.space()? {
                Space::Global(base) => self.global.bases[usize::from(base)]?,
                Space::Local => (usize::MAX, 0),
            };
            Some((region, offset + view.span().start..offset + view.span().end))
        };
        matches!((absolute(a), absolute(b)), (Some((i, a)), Some((j, b))) if i == j && a.start < b.end && b.start < a.end)
    }
}

/// Decompresses the stream that stands for `view`. With `keep`, weights are decompressed only once.
pub(super) fn decompress(
    global: &Global<'_>,
    view: &View,
    keep: bool,
) -> Result<Arc<Decompressed>, Fault> {
    let (address, count, width) = (view.span().start, view.count(), view.element.width());
    check(
        global,
        "compressed source",
        view.space(),
        address..address + compression::HEADER,
        false,
    )?;
    if let Some(Space::Global(base)) = view.space()
        && let Some((region, offset)) = global.bases[usize::from(base)]
        && let Region::ReadOnly(weights) = &global.regions[region]
        && keep
    {
        return weights.decompress(offset + address, count, width);
    }
    compression::decompress(tail(holding(&[], global, view), address), count, width).map(Arc::new)
}
