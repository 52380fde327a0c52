//! Local memory, and global memory: the regions behind the eight base registers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::tdma::compression::{self, Decompressed};
use super::view::Placement;
use super::{Fault, LANE_BYTES, Space, View, require};
use crate::simd::Level;
use crate::simd::tpu::SLACK;

/// The number of base registers.
pub const BASES: usize = 8;

/// Local memory, lane after lane.
#[derive(Debug)]
pub(super) struct Local {
    /// With slack at the end, for kernels that read whole vectors.
    bytes: Vec<u8>,
    /// A bit for each of 128 stretches of a lane that may hold more than zeros, in any lane.
    used: u128,
}

impl Local {
    const STRETCH: usize = LANE_BYTES / 128;

    pub fn new(lanes: usize) -> Self {
        Self { bytes: vec![0; lanes * LANE_BYTES + SLACK], used: 0 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - SLACK]
    }

    /// With the slack. Whoever writes must call [`mark`](Self::mark) too.
    pub fn padded(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// A bit for each stretch that has some of these offsets.
    pub fn stretches(offsets: &Range<usize>) -> u128 {
        if offsets.is_empty() {
            return 0;
        }
        let [first, last] = [offsets.start, offsets.end - 1].map(|at| at / Self::STRETCH);
        u128::MAX << first & u128::MAX >> (127 - last)
    }

    /// Notes a write to these offsets of any lane.
    pub fn mark(&mut self, offsets: &Range<usize>) {
        self.used |= Self::stretches(offsets);
    }

    /// Zeroes these stretches.
    pub fn clear(&mut self, stretches: u128) {
        let mut left = self.used & stretches;
        self.used &= !stretches;
        while left != 0 {
            let first = left.trailing_zeros() as usize;
            let end = first + (left >> first).trailing_ones() as usize;
            for lane in self.bytes.chunks_exact_mut(LANE_BYTES) {
                lane[first * Self::STRETCH..end * Self::STRETCH].fill(0);
            }
            left &= u128::MAX.unbounded_shl(end as u32);
        }
    }
}

/// Offsets within a lane that hold all the local bytes of a tensor.
pub(super) fn lane_offsets(view: Option<&View>) -> Range<usize> {
    match view {
        Some(view @ View { place: Placement::Lanes { .. }, .. }) => view.span(),
        Some(view) if view.space() == Some(Space::Local) => 0..LANE_BYTES,
        _ => 0..0,
    }
}

/// A model's read-only region. Any number of threads can share one.
///
/// What the fast executor prepares belongs to these very weights, so keep them as long as the
/// model.
#[derive(Debug)]
pub struct Weights {
    store: Vec<u8>,
    start: usize,
    /// No other weights in this process have it.
    id: u64,
    allowance: Arc<Allowance>,
    /// By address, element count and element width.
    streams: Mutex<HashMap<[usize; 3], Arc<Decompressed>>>,
}

/// The bytes that may still go to decompressed and prepared forms of some weights.
#[derive(Debug)]
pub(super) struct Allowance(AtomicUsize);

impl Allowance {
    /// Takes that many, if they are left.
    pub fn take(&self, bytes: usize) -> bool {
        let order = Ordering::Relaxed;
        self.0.fetch_update(order, order, |left| left.checked_sub(bytes)).is_ok()
    }
}

impl Weights {
    /// Takes the bytes of a weight section.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self::within(bytes, 0)
    }

    /// Takes the bytes from `start` on, which stay where they are.
    pub(crate) fn within(store: Vec<u8>, start: usize) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let allowance =
            Arc::new(Allowance(AtomicUsize::new((16 << 20) + 3 * (store.len() - start))));
        Self {
            store,
            start,
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            allowance,
            streams: Mutex::default(),
        }
    }

    /// The bytes, as stored.
    pub fn bytes(&self) -> &[u8] {
        &self.store[self.start..]
    }

    fn decompress(
        &self,
        level: Option<Level>,
        key @ [address, count, width]: [usize; 3],
    ) -> Result<Arc<Decompressed>, Fault> {
        let streams = || self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = streams().get(&key) {
            return Ok(known.clone());
        }
        let stream = compression::decompress(level, tail(self.bytes(), address), count, width)?;
        let (stream, mut streams) = (Arc::new(stream), streams());
        if !streams.contains_key(&key) && self.allowance.take(count * width) {
            streams.insert(key, stream.clone());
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
            Region::ReadOnly(weights) => tail(weights.bytes(), offset),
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

/// For each base register that is set: its region, its offset there, the bytes from there on, and
/// which weights it points at, if any.
pub(super) type Layout = [Option<(usize, usize, usize, Option<u64>)>; BASES];

impl Global<'_> {
    fn weights(&self, base: usize) -> Option<&Weights> {
        match self.regions[self.bases[base]?.0] {
            Region::ReadOnly(weights) => Some(weights),
            Region::Writable(_) => None,
        }
    }

    pub(super) fn is_read_only(&self, base: u8) -> bool {
        self.weights(base.into()).is_some()
    }

    /// That of the first weights, if there are any.
    pub(super) fn allowance(&self) -> Option<Arc<Allowance>> {
        (0..BASES).find_map(|base| Some(self.weights(base)?.allowance.clone()))
    }

    pub(super) fn layout(&self) -> Layout {
        std::array::from_fn(|base| {
            let (region, offset) = self.bases[base]?;
            Some((
                region,
                offset,
                self.bytes(base as u8)?.len(),
                self.weights(base).map(|it| it.id),
            ))
        })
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
    decompress_on(None, global, view, keep)
}

/// The same, with the help of a SIMD level if one is given.
pub(super) fn decompress_on(
    level: Option<Level>,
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
        return weights.decompress(level, [offset + address, count, width]);
    }
    compression::decompress(level, tail(holding(&[], global, view), address), count, width)
        .map(Arc::new)
}
