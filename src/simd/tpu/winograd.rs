//! Winograd's 3x3 convolution of 2x2 outputs, in 16 products instead of 36.
//!
//! A tile of 4x4 inputs and a kernel are each transformed to 16 values. Each position is summed
//! over the channels on its own, and the 16 sums are transformed to the outputs. The kernel's
//! transform is doubled along each axis to keep it whole, so the outputs come out times 4. Every
//! step is exact: inputs stay within 4 * 255 and weights within 9 * 255, which fit 16 bits, and
//! sums may wrap on the way as long as 4 times an output fits 32 bits.

use fearless_simd::prelude::*;

use crate::simd::blocks::each;
use crate::simd::{Level, on_level};

/// The values in a transformed tile.
pub(crate) const POSITIONS: usize = 16;

/// The most input channels for which 4 times an output is sure to fit.
pub(crate) const MAX_CHANNELS: usize = i32::MAX as usize / (4 * 9 * 255 * 255);

/// Rows of tiles. Transformed, they lie end to end in one run for each position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiles {
    pub rows: usize,
    pub across: usize,
    /// The words from a tile's value at one position to that at the next.
    pub position: usize,
}

/// Transforms the kernels of one output channel, given as one run of input channels for each tap.
/// Position p goes to `transformed[p * position..]`.
pub(crate) fn weights(level: Level, taps: &[i16], position: usize, transformed: &mut [i16]) {
    const COMBINATIONS: [[i16; 3]; 4] = [[2, 0, 0], [1, 1, 1], [1, -1, 1], [0, 0, 2]];
    let channels = taps.len() / 9;
    let mut columns = [[0; MAX_CHANNELS + 1]; 3];
    on_level!(level, _simd => for (y, factors) in COMBINATIONS.into_iter().enumerate() {
        for (x, column) in columns.iter_mut().enumerate() {
            let tap = |y: usize| &taps[(3 * y + x) * channels..];
            combine(factors, [tap(0), tap(1), tap(2)], &mut column[..channels]);
        }
        for (x, factors) in COMBINATIONS.into_iter().enumerate() {
            let target = &mut transformed[(4 * y + x) * position..][..channels];
            combine(factors, [&columns[0], &columns[1], &columns[2]], target);
        }
    });
}

#[inline(always)]
fn combine(factors: [i16; 3], [a, b, c]: [&[i16]; 3], target: &mut [i16]) {
    for (((target, a), b), c) in target.iter_mut().zip(a).zip(b).zip(c) {
        *target = factors[0] * a + factors[1] * b + factors[2] * c;
    }
}

/// Transforms a plane of pairs of 16-bit integers, where input k of the tile in row y and column x
/// is `plane[offsets[k] + y * pitch + x]`. It writes up to a vector past each position's last tile.
pub(crate) fn inputs(
    level: Level,
    tiles: Tiles,
    plane: &[i32],
    (offsets, pitch): (&[usize; POSITIONS], usize),
    transformed: &mut [i32],
) {
    #[inline(always)]
    fn along<S: Simd>([a, b, c, d]: [S::i16s; 4]) -> [S::i16s; 4] {
        [a - c, b + c, c - b, b - d]
    }

    #[inline(always)]
    fn kernel<S: Simd>(
        simd: S,
        tiles: Tiles,
        plane: &[i32],
        (offsets, pitch): (&[usize; POSITIONS], usize),
        transformed: &mut [i32],
    ) {
        let (width, offsets) = (S::i32s::LEN, *offsets);
        let (last, row) = (tiles.rows - 1, tiles.across.next_multiple_of(width));
        assert!(offsets.iter().all(|offset| offset + last * pitch + row <= plane.len()));
        assert!((POSITIONS - 1) * tiles.position + last * tiles.across + row <= transformed.len());
        for y in 0..tiles.rows {
            for x in (0..tiles.across).step_by(width) {
                let (from, to) = (y * pitch + x, y * tiles.across + x);
                let rows = each!([0, 4, 8, 12], row => along::<S>(each!([0, 1, 2, 3], column => {
                    let at = offsets[row + column] + from;
                    // SAFETY: the first assertion covers the last vector of the last row.
                    S::i32s::from_slice(simd, unsafe { plane.get_unchecked(at..at + width) }).bitcast()
                })));
                each!([0, 1, 2, 3], column => {
                    let values = along::<S>(each!(rows, row => row[column]));
                    each!([0, 1, 2, 3], row => {
                        let at = (4 * row + column) * tiles.position + to;
                        // SAFETY: so does the second.
                        let target = unsafe { transformed.get_unchecked_mut(at..at + width) };
                        values[row].bitcast::<S::i32s>().store_slice(target);
                    });
                });
            }
        }
    }
    on_level!(level, simd => kernel(simd, tiles, plane, (offsets, pitch), transformed));
}

/// Turns one output channel's sums into rows of outputs that are `pitch` apart, which must leave
/// room for two outputs per tile. It writes up to two vectors past the last.
pub(crate) fn outputs(level: Level, tiles: Tiles, sums: &[i32], pitch: usize, outputs: &mut [i32]) {
    #[inline(always)]
    fn along<S: Simd>([a, b, c, d]: [S::i32s; 4]) -> [S::i32s; 2] {
        [a + b + c, b - c - d]
    }

    #[inline(always)]
    fn kernel<S: Simd>(simd: S, tiles: Tiles, sums: &[i32], pitch: usize, outputs: &mut [i32]) {
        let width = S::i32s::LEN;
        let end = (tiles.rows - 1) * tiles.across + tiles.across.next_multiple_of(width);
        assert!((POSITIONS - 1) * tiles.position + end <= sums.len());
        for y in 0..tiles.rows {
            // From right to left, since the upper row's last vector may spill into the lower row.
            for x in (0..tiles.across.div_ceil(width)).rev().map(|vector| vector * width) {
                let columns = each!([0, 1, 2, 3], column => along::<S>(each!([0, 4, 8, 12], row => {
                    let at = (row + column) * tiles.position + y * tiles.across + x;
                    // SAFETY: the assertion covers the last vector of the last row.
                    S::i32s::from_slice(simd, unsafe { sums.get_unchecked(at..at + width) })
                })));
                for row in 0..2 {
                    let [even, odd] = along::<S>(each!(columns, column => column[row]));
                    let (left, right) = (even >> 2).interleave(odd >> 2);
                    let target = &mut outputs[(2 * y + row) * pitch + 2 * x..][..2 * width];
                    left.store_slice(&mut target[..width]);
                    right.store_slice(&mut target[width..]);
                }
            }
        }
    }
    on_level!(level, simd => kernel(simd, tiles, sums, pitch, outputs));
}
