//! Spreads channels of local memory over planes of words, with their padding in place.

use fearless_simd::prelude::*;

use super::Magnitudes;
use super::lanes::{load, load_pairs};
use crate::simd::blocks::each;
use crate::simd::{Level, on_level};

/// What one word of a plane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// One 8-bit integer.
    Single { signed: bool },
    /// Two channels of 8-bit integers, widened to 16 bits.
    Pairs { signed: bool },
    /// Four channels of bytes. Flipping each top bit trades signed for unsigned.
    Quads { flip: bool },
    /// One bf16 as the f32 of the same bits.
    Float,
}

impl Packing {
    /// The channels in one word.
    pub fn group(self) -> usize {
        match self {
            Self::Single { .. } | Self::Float => 1,
            Self::Pairs { .. } => 2,
            Self::Quads { .. } => 4,
        }
    }

    /// The word for the elements at one offset of these slices.
    #[inline(always)]
    pub fn word(self, channels: [&[u8]; 4], at: usize) -> i32 {
        let value = |index: usize, signed: bool| match channels[index][at] {
            byte if signed => i32::from(byte as i8),
            byte => i32::from(byte),
        };
        match self {
            Self::Single { signed } => value(0, signed),
            Self::Pairs { signed } => value(1, signed) << 16 | value(0, signed) & 0xFFFF,
            Self::Quads { flip } => {
                i32::from_le_bytes(each!(channels, it => it[at])) ^ top_bits(flip)
            }
            Self::Float => i32::from_le_bytes([0, 0, channels[0][at], channels[0][at + 1]]),
        }
    }
}

#[inline(always)]
fn top_bits(set: bool) -> i32 {
    if set { i32::from_le_bytes([0x80; 4]) } else { 0 }
}

/// Elements of a channel, and where they go in its plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    /// In bytes.
    pub from: u32,
    /// In words.
    pub to: u32,
    pub count: u32,
}

/// How every plane of one grid is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spread {
    packing: Packing,
    segments: Vec<Segment>,
    /// The bytes from one element of a segment to the next.
    step: usize,
    /// The words from one element of a segment to the next.
    spacing: usize,
    /// What the words outside the segments hold.
    pad: i32,
    plane: usize,
    /// The bytes of a channel up to the end of its last step.
    reach: usize,
    /// Whether the segments follow one another within the plane.
    is_ordered: bool,
}

impl Spread {
    /// For planes of `plane` words, and segments by rising `to`.
    pub fn new(
        packing: Packing,
        segments: Vec<Segment>,
        [step, spacing]: [usize; 2],
        pad: i32,
        plane: usize,
    ) -> Self {
        let (mut reach, mut end, mut is_ordered) = (0, 0, true);
        for segment in &segments {
            let [from, to, count] = [segment.from, segment.to, segment.count].map(|it| it as usize);
            is_ordered &= end <= to;
            (reach, end) = (reach.max(from + count * step), to + (count.max(1) - 1) * spacing + 1);
        }
        let is_ordered = is_ordered && end <= plane;
        Self { packing, segments, step, spacing, pad, plane, reach, is_ordered }
    }

    /// The words in a plane.
    pub fn plane(&self) -> usize {
        self.plane
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.segments[..])
    }
}

/// Makes one plane from each group of the channels that start at these addresses of `memory`. A
/// short last group repeats its last channel.
///
/// For [`Packing::Float`] it returns how large the words of the planes are.
pub(crate) fn spread(
    level: Level,
    plan: &Spread,
    memory: &[u8],
    channels: &[usize],
    words: &mut [i32],
) -> Magnitudes {
    macro_rules! with {
        ($kind:ident, $step:literal, $spacing:literal) => {
            on_level!(level, simd => {
                planes::<_, $kind, $step, $spacing>(simd, plan, memory, channels, words)
            })
        };
    }
    match (plan.packing, plan.step, if plan.is_ordered { plan.spacing } else { 0 }) {
        (Packing::Single { .. }, 1, 1) => with!(SINGLE, 1, 1),
        (Packing::Single { .. }, 2, 1) => with!(SINGLE, 2, 1),
        (Packing::Single { .. }, 1, 2) => with!(SINGLE, 1, 2),
        (Packing::Pairs { .. }, 1, 1) => with!(PAIRS, 1, 1),
        (Packing::Pairs { .. }, 2, 1) => with!(PAIRS, 2, 1),
        (Packing::Quads { .. }, 1, 1) => with!(QUADS, 1, 1),
        (Packing::Quads { .. }, 2, 1) => with!(QUADS, 2, 1),
        (Packing::Float, 2, 1) => with!(FLOAT, 2, 1),
        (Packing::Float, 4, 1) => with!(FLOAT, 4, 1),
        (Packing::Float, 2, 2) => with!(FLOAT, 2, 2),
        _ => word_by_word(plan, memory, channels, words),
    }
}

// A packing without its settings, as a constant.
const SINGLE: u8 = 0;
const PAIRS: u8 = 1;
const QUADS: u8 = 2;
const FLOAT: u8 = 3;

#[inline(always)]
fn sources<'m>(memory: &'m [u8], group: &[usize]) -> [&'m [u8]; 4] {
    let source = |index: usize| &memory[group[index.min(group.len() - 1)]..];
    [source(0), source(1), source(2), source(3)]
}

/// For any step and spacing.
fn word_by_word(plan: &Spread, memory: &[u8], channels: &[usize], words: &mut [i32]) -> Magnitudes {
    let mut all = Magnitudes::of(plan.pad);
    for (group, plane) in channels.chunks(plan.packing.group()).zip(words.chunks_mut(plan.plane)) {
        let sources = sources(memory, group);
        plane.fill(plan.pad);
        for segment in &plan.segments {
            let (mut from, mut to) = (segment.from as usize, segment.to as usize);
            for _ in 0..segment.count {
                plane[to] = plan.packing.word(sources, from);
                all = all.and(Magnitudes::of(plane[to]));
                (from, to) = (from + plan.step, to + plan.spacing);
            }
        }
    }
    all
}

/// Writes from left to right, so that what a store puts past its segment is later overwritten.
#[inline(always)]
fn planes<S: Simd, const KIND: u8, const STEP: usize, const SPACING: usize>(
    simd: S,
    plan: &Spread,
    memory: &[u8],
    channels: &[usize],
    words: &mut [i32],
) -> Magnitudes {
    let width = S::i32s::LEN;
    assert!(plan.is_ordered && [plan.step, plan.spacing] == [STEP, SPACING]);
    let setting = match plan.packing {
        Packing::Single { signed } | Packing::Pairs { signed } => signed,
        Packing::Quads { flip } => flip,
        Packing::Float => false,
    };
    let (pad, lane) = (S::i32s::splat(simd, plan.pad), S::i32s::from_fn(simd, |lane| lane as i32));
    let mut greatest = (pad & i32::MAX).cast_unsigned();
    let mut below_least = greatest - 1;
    for (index, group) in channels.chunks(plan.packing.group()).enumerate() {
        let sources = each!(sources(memory, group), it => &it[..plan.reach + STEP * width]);
        let plane = &mut words[index * plan.plane..][..plan.plane + SPACING * width];
        let mut at = 0;
        macro_rules! store {
            ($word:expr) => {{
                // SAFETY: each store begins within the plane, or a vector after one that does.
                $word.store_slice(unsafe { plane.get_unchecked_mut(at..at + width) });
                at += width;
            }};
        }
        macro_rules! put {
            ($from:expr, $word:ident => $kept:expr) => {{
                let range = $from..$from + STEP * width;
                // SAFETY: each load begins within the plan's reach.
                let bytes = each!(sources, it => unsafe { it.get_unchecked(range.clone()) });
                let $word = vector::<S, KIND, STEP>(simd, bytes, setting);
                let word: S::i32s = $kept;
                if KIND == FLOAT {
                    let magnitude = (word & i32::MAX).cast_unsigned();
                    (below_least, greatest) = (below_least.min(magnitude - 1), greatest.max(magnitude));
                }
                if SPACING == 1 {
                    store!(word);
                } else {
                    let (low, high) = word.interleave(pad);
                    store!(low);
                    store!(high);
                }
            }};
        }
        for segment in &plan.segments {
            let [mut from, to, mut left] =
                [segment.from as usize, segment.to as usize, segment.count as usize];
            while at < to {
                store!(pad);
            }
            at = to;
            while left > width {
                put!(from, word => word);
                (from, left) = (from + STEP * width, left - width);
            }
            put!(from, word => lane.simd_lt(left as i32).select(word, pad));
        }
        while at < plan.plane {
            store!(pad);
        }
    }
    Magnitudes { below_least: below_least.reduce_min(), greatest: greatest.reduce_max() }
}

#[inline(always)]
fn vector<S: Simd, const KIND: u8, const STEP: usize>(
    simd: S,
    sources: [&[u8]; 4],
    setting: bool,
) -> S::i32s {
    macro_rules! byte {
        ($index:literal) => {{
            let words = load::<S, STEP>(simd, sources[$index]);
            if STEP == 1 { words } else { words & 0xFF }
        }};
    }
    match KIND {
        SINGLE => {
            let sign = if setting { 0x80 } else { 0 };
            (byte!(0) ^ sign) - sign
        }
        PAIRS => load_pairs::<S, STEP>(simd, [sources[0], sources[1]], setting),
        QUADS => (byte!(0) | byte!(1) << 8 | byte!(2) << 16 | byte!(3) << 24) ^ top_bits(setting),
        _ => load::<S, STEP>(simd, sources[0]) << 16,
    }
}
