//! The blocks of the TDMA's Golomb-Rice code, many at a time.
//!
//! A coded block has k planes of 16 low bits, and then for each symbol its high part in unary.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u64x2};

use super::zip::Run;
use super::{SLACK, lookup};
use crate::simd::{Level, on_level};

/// The symbols in a block.
const BLOCK: usize = 16;
/// Blocks are first taken apart and later put together, this many at a time, so that no vector is
/// loaded from stores that are still on their way.
const BATCH: usize = 64;
/// The bytes from a block's first that reading it may touch.
const REACH: usize = 24;

/// The most bytes that a block's unary parts take.
const UNARY_BYTES: usize = 6;

/// For each of those and each value of it, the positions of its set bits, counted from 1.
static POSITIONS: [[[u8; 8]; 256]; UNARY_BYTES] = {
    let mut table = [[[0; 8]; 256]; UNARY_BYTES];
    let mut entry = 0;
    while entry < 256 * UNARY_BYTES {
        let (place, byte) = (entry / 256, entry % 256);
        let (mut rest, mut index) = (byte, 0);
        while rest > 0 {
            table[place][byte][index] = 8 * place as u8 + rest.trailing_zeros() as u8 + 1;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        entry += 1;
    }
    table
};

/// For each k, which bits count: of the planes by halves, of the high parts, and of uncoded symbols.
static MASKS: [[[u8; BLOCK]; 4]; 8] = {
    let mut table = [[[0; BLOCK]; 4]; 8];
    let mut entry = 0;
    while entry < 6 * BLOCK {
        let (k, lane) = (entry / BLOCK, entry % BLOCK);
        table[k][0][lane] = if lane % 8 < k { 0xFF } else { 0 };
        table[k][1][lane] = 0xFF << k;
        entry += 1;
    }
    table[7][2] = [0xFF; BLOCK];
    table
};

/// Decodes the blocks that `map` describes from the start of `payload`, and appends the table's
/// entry for each symbol to `elements`.
///
/// It stops before a block that is not plainly sound or is within [`REACH`] of the end, and returns
/// the bits that it has read.
pub(crate) fn decode(
    level: Level,
    map: &[u8],
    payload: &[u8],
    table: &[u8; 256],
    elements: &mut Vec<u8>,
) -> usize {
    const SYMBOLS: usize = BATCH * BLOCK;
    let mut blocks = [Block { position: 0, k: 0, ends: [0; 55] }; BATCH];
    let (mut planes, mut position) = ([0; SYMBOLS], 0);
    // The symbols, and then the table.
    let mut memory = [0; SYMBOLS + 256 + SLACK];
    memory[SYMBOLS..][..256].copy_from_slice(table);
    for map in map.chunks(BATCH) {
        let mut count = 0;
        on_level!(level, simd => {
            let (mut read, mut next) = (0, position);
            for (&entry, block) in map.iter().zip(&mut blocks) {
                let Some(bits) = block.read(entry, payload, next) else { break };
                (read, next) = (read + 1, next + bits);
            }
            let targets = planes.chunks_exact_mut(BLOCK).zip(memory.chunks_exact_mut(BLOCK));
            for (block, (planes, high)) in blocks[..read].iter().zip(targets) {
                block.split(simd, payload, planes, high);
            }
            add_low_bits(simd, &planes, &mut memory);
            (count, position) = (read, next);
        });
        let length = (count * BLOCK) as u32;
        let run = Run { sources: [0, SYMBOLS as u32, 0, 0], targets: [0; 2], length };
        lookup::bytes(level, &[run], &mut memory);
        elements.extend_from_slice(&memory[..count * BLOCK]);
        if count < map.len() {
            break;
        }
    }
    position
}

#[derive(Clone, Copy)]
struct Block {
    /// In bits.
    position: usize,
    /// The number of planes, or 7 for a block that is not coded.
    k: u8,
    /// 0, and then where each unary part ends.
    ends: [u8; 55],
}

impl Block {
    /// Returns the block's length in bits.
    #[inline(always)]
    fn read(&mut self, entry: u8, payload: &[u8], position: usize) -> Option<usize> {
        let bytes: &[u8; REACH] = payload.get(position / 8..)?.first_chunk()?;
        // Coded and uncoded blocks alternate at random, so there is no branch for them.
        let (k, length) = (usize::from(entry >> 5), usize::from(entry & 31) + BLOCK);
        let word = u64::from_le_bytes(*bytes[2 * k..].first_chunk()?);
        let (uncoded, unary) = (k == 7, word >> (position % 8) & ((1 << length) - 1));
        let whole = (unary.count_ones() == BLOCK as u32) & (unary >> (length - 1) != 0);
        if !(uncoded | (k <= 5) & whole) {
            return None;
        }
        for (place, positions) in POSITIONS.iter().enumerate() {
            let before = (unary & ((1 << (8 * place)) - 1)).count_ones() as usize;
            let ends = &positions[usize::from((unary >> (8 * place)) as u8)];
            self.ends[1 + before..][..8].copy_from_slice(ends);
        }
        (self.position, self.k) = (position, k as u8);
        Some(select_unpredictable(uncoded, 8 * BLOCK, BLOCK * k + length))
    }

    /// Stores eight planes of each half of the block, and its symbols without the planes' bits.
    #[inline(always)]
    fn split<S: Simd>(&self, simd: S, payload: &[u8], planes: &mut [u8], high: &mut [u8]) {
        macro_rules! vector {
            ($bytes:expr) => {
                u8x16::from_slice(simd, &$bytes[..BLOCK])
            };
        }
        let (bytes, shift) = (&payload[self.position / 8..][..=BLOCK], self.position as u32 % 8);
        let (own, next): (u64x2<S>, u64x2<S>) =
            (vector!(bytes).bitcast(), vector!(bytes[1..]).bitcast());
        let bits: u8x16<S> = (own >> shift | next << (8 - shift)).bitcast();
        let masks = &MASKS[usize::from(self.k % 8)];
        let by_halves = u8x16::from_fn(simd, |lane| (lane % 8 * 2 + lane / 8) as u8);
        (bits.swizzle_dyn(by_halves) & vector!(masks[0])).store_slice(planes);
        let unary: u16x8<S> = (vector!(self.ends[1..]) - vector!(self.ends) - 1).bitcast();
        let coded: u8x16<S> = (unary << u32::from(self.k)).bitcast();
        (coded & vector!(masks[1]) | bits & vector!(masks[2])).store_slice(high);
    }
}

/// Each eight bytes of `planes` are a matrix of bits, whose transpose goes into eight symbols.
#[inline(always)]
fn add_low_bits<S: Simd>(simd: S, planes: &[u8], symbols: &mut [u8]) {
    const SWAPS: [(u32, u64); 3] =
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
    let width = S::u8s::LEN;
    for (planes, symbols) in planes.chunks_exact(width).zip(symbols.chunks_exact_mut(width)) {
        let mut bits: S::u64s = S::u8s::from_slice(simd, planes).bitcast();
        for (distance, mask) in SWAPS {
            let differ = (bits ^ bits >> distance) & mask;
            bits = bits ^ differ ^ differ << distance;
        }
        (S::u8s::from_slice(simd, symbols) | bits.bitcast::<S::u8s>()).store_slice(symbols);
    }
}
