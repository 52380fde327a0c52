//! Depthwise sums straight from local memory, with no grid between.
//!
//! A word takes four taps of one kernel row, so a 3x3 kernel needs three dot products. A shuffle
//! brings the taps of a vector of outputs into place. It is the same for every channel.

use fearless_simd::prelude::*;

use super::dot::{self, Dot, Job};
use super::sweep::{Fold, TILE};
use crate::simd::Level;
use crate::simd::blocks::each;

/// The offset of a row, a column or an element that is padding.
pub(crate) const PADDING: i16 = i16::MAX;
/// The index of a byte that is padding. No other has its top bit.
const NO_INDEX: u8 = 0x80;

/// The shuffles for every term of every vector of a channel's outputs, which have no gaps.
#[derive(Debug)]
pub(crate) struct Shuffles {
    /// For each shuffle, where the two vectors that it reads begin in a channel.
    starts: Vec<[u16; 2]>,
    /// For each shuffle, a vector of indexes into those two.
    indexes: Vec<u8>,
    terms: usize,
    /// The last start.
    furthest: usize,
    /// Whether any shuffle reads its second vector.
    reads_two: bool,
}

impl Shuffles {
    /// `rows[i][y] + columns[j][x][t]` is the offset of tap `4 * j + t` of kernel row `i` for output
    /// (y, x). `None` if two vectors cannot hold all that some shuffle reads.
    pub fn new(level: Level, rows: &[Vec<i16>], columns: &[Vec<[i16; 4]>]) -> Option<Self> {
        let (words, height, width) = (level.words(), rows[0].len(), columns[0].len());
        let (length, terms) = (4 * words as i16, rows.len() * columns.len());
        let count = (height * width).div_ceil(words) * terms;
        let mut starts = Vec::with_capacity(count);
        let mut indexes = Vec::with_capacity(count * 4 * words);
        let pixels: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| (y, x))).collect();
        let (mut offsets, mut reads_two) = (vec![[PADDING; 4]; words], false);
        for pixels in pixels.chunks(words) {
            offsets[pixels.len()..].fill([PADDING; 4]);
            for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |c| (row, c))) {
                for (taps, &(y, x)) in offsets.iter_mut().zip(pixels) {
                    *taps = column[x].map(|tap| tap.saturating_add(row[y]));
                }
                let offsets = offsets.as_flattened();
                let first_from = |least: i16| {
                    let later = offsets.iter().map(|&it| if it < least { PADDING } else { it });
                    later.fold(PADDING, i16::min)
                };
                let low = first_from(0);
                let high = first_from(low.saturating_add(length));
                if first_from(high.saturating_add(length)) != PADDING {
                    return None;
                }
                reads_two |= high != PADDING;
                starts.push([low, high].map(|it| if it == PADDING { 0 } else { it as u16 }));
                indexes.extend(offsets.iter().map(|&offset| match offset {
                    PADDING => NO_INDEX,
                    _ if offset < high => (offset - low) as u8,
                    _ => (offset - high + length) as u8,
                }));
            }
        }
        let furthest = starts.as_flattened().iter().copied().max()?.into();
        Some(Self { starts, indexes, terms, furthest, reads_two })
    }

    /// The words of weights in a sum.
    pub fn terms(&self) -> usize {
        self.terms
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + self.indexes.len()
    }
}

/// Sums [`TILE`] channels into as many runs. A row of weights ends with a word that each sum gains.
pub(crate) struct Channels<'a> {
    pub shuffles: &'a Shuffles,
    pub sources: [&'a [u8]; TILE],
    pub weights: [&'a [i32]; TILE],
    pub pad: u8,
    /// Whether to trade signed for unsigned, as in a grid.
    pub flip: bool,
    pub run: usize,
}

/// For the level that the shuffles were made for, and a dot product of bytes.
pub(crate) fn run(level: Level, dot: Dot, channels: &Channels<'_>, sums: &mut [i32]) {
    dot::on_quads(level, dot, channels, sums);
}

impl Job for Channels<'_> {
    #[inline(always)]
    fn run<S: Simd, F: Fold<S>, const MOST: usize>(&self, simd: S, sums: &mut [i32]) {
        match self.shuffles.reads_two {
            true => self.sum::<S, F, true>(simd, sums),
            false => self.sum::<S, F, false>(simd, sums),
        }
    }
}

impl Channels<'_> {
    #[inline(always)]
    fn sum<S: Simd, F: Fold<S>, const TWO: bool>(&self, simd: S, sums: &mut [i32]) {
        let Shuffles { starts, indexes, terms, furthest, .. } = self.shuffles;
        let (width, length, terms) = (S::i32s::LEN, S::u8s::LEN, *terms);
        let sources = each!(self.sources, it => &it[..furthest + length]);
        let weights = each!(self.weights, it => &it[..=terms]);
        let flip = if self.flip { 0x80 } else { 0 };
        let pad = S::u8s::splat(simd, self.pad ^ flip);
        let vectors = starts.chunks_exact(terms).zip(indexes.chunks_exact(terms * length));
        for (vector, (starts, indexes)) in vectors.enumerate() {
            let mut tile = each!(weights, it => S::i32s::splat(simd, it[terms]));
            for (term, (starts, index)) in
                (0..terms).zip(starts.iter().zip(indexes.chunks_exact(length)))
            {
                let index = S::u8s::from_slice(simd, index);
                let is_padding = index.cast_signed().simd_lt(0);
                tile = each!([0, 1, 2, 3], c => {
                    let load = |start: u16| {
                        let start = usize::from(start);
                        // SAFETY: each source holds a vector from the furthest start on.
                        unsafe { sources[c].get_unchecked(start..start + length) }
                    };
                    let low = S::u8s::from_slice(simd, load(starts[0]));
                    let taps = match TWO {
                        true => low.concat_swizzle_dyn(S::u8s::from_slice(simd, load(starts[1])), index),
                        false => low.swizzle_dyn(index),
                    };
                    let x = is_padding.select(pad, taps + flip);
                    F::fold(tile[c], x.bitcast(), S::i32s::splat(simd, weights[c][term]))
                });
            }
            each!([0, 1, 2, 3], c => {
                tile[c].store_slice(&mut sums[c * self.run + vector * width..][..width]);
            });
        }
    }
}
