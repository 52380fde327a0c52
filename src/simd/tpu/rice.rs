//! The blocks of the TDMA's Golomb-Rice code, many at a time.
//!
//! A coded block has k planes of 16 low bits, and then for each symbol its high part in unary.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u64x2};

use super::lookup;
use crate::simd::{Level, on_level};

/// The symbols in a block.
const BLOCK: usize = 16;
/// Blocks are first taken apart and later put together, this many at a time, so that no vector is
/// loaded from stores that are still on their way.
const BATCH: usize = 64;
/// The bytes from a block's first that reading it may touch.
const REACH: usize = 24;

/// For each byte, the position of each of its set bits, counted from 1, in a byte of its own.
const POSITIONS: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 255_usize;
    while byte > 0 {
        let (mut rest, mut index) = (byte, 0);
        while rest > 0 {
            table[byte] |= (rest.trailing_zeros() as u64 + 1) << (8 * index);
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte -= 1;
    }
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
    let (mut parts, mut position) = ([Parts { low: [0; 2], ends: [0; 56], k: 0 }; BATCH], 0);
    let [mut symbols, mut entries] = [[0; BATCH * BLOCK]; 2];
    for map in map.chunks(BATCH) {
        let mut count = 0;
        on_level!(level, simd => {
            let (mut read, mut next) = (0, position);
            for (&entry, parts) in map.iter().zip(&mut parts) {
                let Some(bits) = parts.read(entry, payload, next) else { break };
                (read, next) = (read + 1, next + bits);
            }
            for (parts, symbols) in parts[..read].iter().zip(symbols.chunks_exact_mut(BLOCK)) {
                parts.symbols(simd).store_slice(symbols);
            }
            (count, position) = (read, next);
        });
        lookup::bytes(level, table, &symbols, &mut entries);
        elements.extend_from_slice(&entries[..count * BLOCK]);
        if count < map.len() {
            break;
        }
    }
    position
}

#[derive(Clone, Copy)]
struct Parts {
    /// The block's first 128 bits.
    low: [u64; 2],
    /// 0, and then where each unary part ends.
    ends: [u8; 56],
    /// The number of planes, or 7 for a block that is not coded.
    k: u8,
}

impl Parts {
    /// Returns the block's length in bits.
    #[inline(always)]
    fn read(&mut self, entry: u8, payload: &[u8], position: usize) -> Option<usize> {
        let bytes: &[u8; REACH] = payload.get(position / 8..)?.first_chunk()?;
        let shift = position % 8;
        let word = |at: usize| bytemuck::pod_read_unaligned::<u64>(&bytes[at..at + 8]).to_le();
        let bits = |at: usize| word(at) >> shift | word(at + 1) << (8 - shift);
        // Coded and uncoded blocks alternate at random, so neither half has a branch for them.
        let (k, length) = (usize::from(entry >> 5), usize::from(entry & 31) + BLOCK);
        let (uncoded, unary) = (k == 7, word(2 * k) >> shift & ((1 << length) - 1));
        let whole = (unary.count_ones() == BLOCK as u32) & (unary >> (length - 1) != 0);
        if !(uncoded | (k <= 5) & whole) {
            return None;
        }
        for index in 0..6 {
            let before = (unary & ((1 << (8 * index)) - 1)).count_ones() as usize;
            let ends = POSITIONS[usize::from((unary >> (8 * index)) as u8)];
            let ends = ends + index * 0x0808_0808_0808_0808;
            self.ends[1 + before..][..8].copy_from_slice(&ends.to_le_bytes());
        }
        (self.low, self.k) = ([bits(0), bits(8)], k as u8);
        Some(select_unpredictable(uncoded, 8 * BLOCK, BLOCK * k + length))
    }

    #[inline(always)]
    fn symbols<S: Simd>(&self, simd: S) -> u8x16<S> {
        let low: u8x16<S> = u64x2::from_slice(simd, &self.low).bitcast();
        let own_bit = u8x16::from_fn(simd, |lane| 1 << (lane % 8));
        let mut planes = u8x16::splat(simd, 0);
        for plane in (0..5).rev() {
            let own_byte = u8x16::from_fn(simd, |lane| (2 * plane + lane / 8) as u8);
            let set = (low.swizzle_dyn(own_byte) & own_bit).simd_eq(own_bit);
            planes = planes + planes - set.to_vector().cast_unsigned();
        }
        let ends = u8x16::from_slice(simd, &self.ends[1..=BLOCK]);
        let high: u16x8<S> = (ends - u8x16::from_slice(simd, &self.ends[..BLOCK]) - 1).bitcast();
        let low_bits = u8x16::splat(simd, (1 << self.k) - 1);
        let coded =
            (high << u32::from(self.k)).bitcast::<u8x16<S>>() & !low_bits | planes & low_bits;
        low_bits.simd_eq(0x7F).select(low, coded)
    }
}
