//! Spreads channels of local memory over planes of words, with their padding in place.

use fearless_simd::prelude::*;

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
            Self::Quads { flip } => i32::from_le_bytes(each!(channels, it => it[at])) ^ top_bits(flip),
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
    pub packing: Packing,
    /// By rising `to`.
    pub segments: Vec<Segment>,
    /// The bytes from one element of a segment to the next.
    pub step: usize,
    /// The words from one element of a segment to the next.
    pub spacing: usize,
    /// What the words outside the segments hold.
    pub pad: i32,
    /// The words in a plane.
    pub plane: usize,
}

/// Makes one plane from each group of the channels that start at these addresses of `memory`. A
/// short last group repeats its last channel.
///
/// For [`Packing::Float`] it returns the bits of the largest magnitude in the planes.
pub(crate) fn spread(
    level: Level,
    plan: &Spread,
    memory: &[u8],
    channels: &[usize],
    words: &mut [i32],
) -> i32 {
    macro_rules! with {
        ($kind:ident, $step:literal) => {
            on_level!(level, simd => planes::<_, $kind, $step>(simd, plan, memory, channels, words))
        };
    }
    match (plan.packing, plan.step, plan.spacing) {
        (Packing::Single { .. }, 1, 1) => with!(SINGLE, 1),
        (Packing::Single { .. }, 2, 1) => with!(SINGLE, 2),
        (Packing::Pairs { .. }, 1, 1) => with!(PAIRS, 1),
        (Packing::Pairs { .. }, 2, 1) => with!(PAIRS, 2),
        (Packing::Quads { .. }, 1, 1) => with!(QUADS, 1),
        (Packing::Quads { .. }, 2, 1) => with!(QUADS, 2),
        (Packing::Float, 2, 1) => with!(FLOAT, 2),
        (Packing::Float, 4, 1) => with!(FLOAT, 4),
        (packing @ Packing::Single { .. }, ..) => {
            word_by_word(packing, plan, memory, channels, words)
        }
        (packing @ Packing::Float, ..) => word_by_word(packing, plan, memory, channels, words),
        (packing, ..) => word_by_word(packing, plan, memory, channels, words),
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

/// For any step and spacing. `packing` is the plan's, and the common ones get a copy each.
#[inline(always)]
fn word_by_word(
    packing: Packing,
    plan: &Spread,
    memory: &[u8],
    channels: &[usize],
    words: &mut [i32],
) -> i32 {
    let mut largest = plan.pad & i32::MAX;
    for (group, plane) in channels.chunks(packing.group()).zip(words.chunks_mut(plan.plane)) {
        let sources = sources(memory, group);
        plane.fill(plan.pad);
        for segment in &plan.segments {
            let (mut from, mut to) = (segment.from as usize, segment.to as usize);
            for _ in 0..segment.count {
                plane[to] = packing.word(sources, from);
                largest = largest.max(plane[to] & i32::MAX);
                (from, to) = (from + plan.step, to + plan.spacing);
            }
        }
    }
    largest
}

/// Writes from left to right, so that what a store puts past its segment is later overwritten.
#[inline(always)]
fn planes<S: Simd, const KIND: u8, const STEP: usize>(
    simd: S,
    plan: &Spread,
    memory: &[u8],
    channels: &[usize],
    words: &mut [i32],
) -> i32 {
    let width = S::i32s::LEN;
    let setting = match plan.packing {
        Packing::Single { signed } | Packing::Pairs { signed } => signed,
        Packing::Quads { flip } => flip,
        Packing::Float => false,
    };
    let (pad, lane) = (S::i32s::splat(simd, plan.pad), S::i32s::from_fn(simd, |lane| lane as i32));
    let mut largest = pad & i32::MAX;
    for (index, group) in channels.chunks(plan.packing.group()).enumerate() {
        let (sources, plane) = (sources(memory, group), &mut words[index * plan.plane..]);
        let mut at = 0;
        for segment in &plan.segments {
            let (to, count) = (segment.to as usize, segment.count as usize);
            while at < to {
                pad.store_slice(&mut plane[at..at + width]);
                at += width;
            }
            let (mut from, end) = (segment.from as usize, to + count);
            at = to;
            while at + width < end {
                let word = vector::<S, KIND, STEP>(simd, sources, from, setting);
                largest = if KIND == FLOAT { largest.max(word & i32::MAX) } else { largest };
                word.store_slice(&mut plane[at..at + width]);
                (from, at) = (from + STEP * width, at + width);
            }
            let word = vector::<S, KIND, STEP>(simd, sources, from, setting);
            let word = lane.simd_lt((end - at) as i32).select(word, pad);
            largest = if KIND == FLOAT { largest.max(word & i32::MAX) } else { largest };
            word.store_slice(&mut plane[at..at + width]);
            at += width;
        }
        while at < plan.plane {
            pad.store_slice(&mut plane[at..at + width]);
            at += width;
        }
    }
    largest.reduce_max()
}

#[inline(always)]
fn vector<S: Simd, const KIND: u8, const STEP: usize>(
    simd: S,
    sources: [&[u8]; 4],
    from: usize,
    setting: bool,
) -> S::i32s {
    let range = from..from + STEP * S::i32s::LEN;
    macro_rules! byte {
        ($index:literal) => {{
            let words = load::<S, STEP>(simd, &sources[$index][range.clone()]);
            if STEP == 1 { words } else { words & 0xFF }
        }};
    }
    match KIND {
        SINGLE => {
            let sign = if setting { 0x80 } else { 0 };
            (byte!(0) ^ sign) - sign
        }
        PAIRS => {
            load_pairs::<S, STEP>(simd, [&sources[0][range.clone()], &sources[1][range]], setting)
        }
        QUADS => (byte!(0) | byte!(1) << 8 | byte!(2) << 16 | byte!(3) << 24) ^ top_bits(setting),
        _ => load::<S, STEP>(simd, &sources[0][range]) << 16,
    }
}
