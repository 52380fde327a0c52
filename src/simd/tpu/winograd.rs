//! Winograd's 3x3 convolution of a tile of outputs: 2x2 in 16 products instead of 36, or 4x2 in 24
//! instead of 72.
//!
//! A tile's inputs and a kernel are each transformed to that many values. Each position is summed
//! over the channels on its own, and those sums are transformed to the outputs. The kernel's
//! transform is scaled to keep it whole, so the outputs come out times 4 or 48. Every step is
//! exact: inputs stay within 20 * 255 and weights within 72 * 255, which fit 16 bits. Sums may wrap
//! on the way, and the 3 of 48 has an inverse modulo 2^32, so only 4 or 16 times an output must fit.

use fearless_simd::prelude::*;

use crate::simd::{Level, on_level};

/// The inputs across a tile, and the most down it.
const ACROSS: usize = 4;
const MOST_DOWN: usize = 6;

/// The outputs down a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Height {
    Two = 2,
    Four = 4,
}

impl Height {
    /// The values in a transformed tile.
    pub const fn positions(self) -> usize {
        ACROSS * (self as usize + 2)
    }

    /// The most input channels for which the outputs are sure to fit.
    pub const fn max_channels(self) -> usize {
        (i32::MAX as usize >> self as usize) / (9 * 255 * 255)
    }
}

/// Runs `$kernel` with the height as a constant.
macro_rules! with_height {
    ($level:expr, $height:expr, $kernel:ident($($argument:expr),+)) => {
        match $height {
            Height::Two => on_level!($level, simd => $kernel::<_, 2>(simd, $($argument),+)),
            Height::Four => on_level!($level, simd => $kernel::<_, 4>(simd, $($argument),+)),
        }
    };
}

/// Rows of tiles. Transformed, they lie end to end in one run for each position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiles {
    pub height: Height,
    pub rows: usize,
    pub across: usize,
    /// The words from a tile's value at one position to that at the next.
    pub position: usize,
}

/// Transforms the kernels of `rows` output channels, each given as one run of input channels for
/// each tap. Each position gets `rows` rows of a sweep's weights.
pub(crate) fn weights(
    level: Level,
    height: Height,
    [rows, channels]: [usize; 2],
    taps: &[i16],
    transformed: &mut [i16],
) {
    #[inline(always)]
    fn along<S: Simd, const H: usize>([a, b, c]: [S::i16s; 3]) -> [S::i16s; MOST_DOWN] {
        let (outer, zero) = (a + c, S::i16s::splat(a.token(), 0));
        if H == 2 {
            return [a + a, outer + b, outer - b, c + c, zero, zero];
        }
        let far = a + (c << 2);
        [a * 6, (zero - outer - b) << 2, (b - outer) << 2, far + b + b, far - b - b, c * 24]
    }

    #[inline(always)]
    fn kernel<S: Simd, const H: usize>(
        simd: S,
        [rows, channels]: [usize; 2],
        taps: &[i16],
        transformed: &mut [i16],
    ) {
        let (width, stride) = (S::i16s::LEN, channels.next_multiple_of(2) + 2);
        let (positions, lane) = (ACROSS * (H + 2), S::i16s::from_fn(simd, |lane| lane as i16));
        assert!(9 * rows * channels + width <= taps.len());
        assert!(positions * rows * stride + width <= transformed.len());
        for row in 0..rows {
            for first in (0..channels).step_by(width) {
                let inside = lane.simd_lt((channels - first).min(width) as i16);
                let mut nine = [[lane; 3]; 3];
                for tap in 0..9 {
                    let at = (9 * row + tap) * channels + first;
                    // SAFETY: the first assertion covers a vector from any tap.
                    let tap_of_each = unsafe { taps.get_unchecked(at..at + width) };
                    nine[tap / 3][tap % 3] = S::i16s::from_slice(simd, tap_of_each);
                }
                let [top, middle, bottom] = nine;
                let (top, middle, bottom) =
                    (along::<S, 2>(top), along::<S, 2>(middle), along::<S, 2>(bottom));
                for x in 0..ACROSS {
                    let values = along::<S, H>([top[x], middle[x], bottom[x]]);
                    for (y, &value) in values[..H + 2].iter().enumerate() {
                        let at = ((ACROSS * y + x) * rows + row) * stride + first;
                        // SAFETY: the second covers a vector from any weight.
                        let target = unsafe { transformed.get_unchecked_mut(at..at + width) };
                        match first + width <= channels {
                            true => value,
                            false => inside.select(value, S::i16s::from_slice(simd, target)),
                        }
                        .store_slice(target);
                    }
                }
            }
        }
        for row in transformed.chunks_exact_mut(stride).take(positions * rows) {
            row[channels] = 0;
            row[stride - 2..].fill(0);
        }
    }
    with_height!(level, height, kernel([rows, channels], taps, transformed));
}

/// Transforms a plane of pairs of 16-bit integers, where input k of the tile in row y and column x
/// is `plane[taps[k] + y * pitch + x]`. It writes up to a vector past each position's last tile.
///
/// Each tap must be the first of its row plus the one above it in the first row, and the very
/// first 0.
pub(crate) fn inputs(
    level: Level,
    tiles: Tiles,
    plane: &[i32],
    (taps, pitch): (&[usize], usize),
    transformed: &mut [i32],
) {
    #[inline(always)]
    fn down<S: Simd, const H: usize>(inputs: [S::i16s; MOST_DOWN]) -> [S::i16s; MOST_DOWN] {
        let [a, b, c, d, e, f] = inputs;
        if H == 2 {
            return [a - c, b + c, c - b, b - d, e, f];
        }
        let (even, odd, far_even, far_odd) = (e - (c << 2), d - (b << 2), e - c, d - b);
        [
            ((a - c) << 2) + far_even,
            even + odd,
            even - odd,
            far_even + far_odd + far_odd,
            far_even - far_odd - far_odd,
            f - d - (far_odd << 2),
        ]
    }

    #[inline(always)]
    fn kernel<S: Simd, const H: usize>(
        simd: S,
        tiles: Tiles,
        plane: &[i32],
        (taps, pitch): (&[usize], usize),
        transformed: &mut [i32],
    ) {
        let width = S::i32s::LEN;
        let rows: [usize; MOST_DOWN] = std::array::from_fn(|y| taps[ACROSS * y.min(H + 1)]);
        let columns = [0, taps[1], taps[2], taps[3]];
        let furthest =
            rows.into_iter().fold(0, usize::max) + columns.into_iter().fold(0, usize::max);
        let (last, row) = (tiles.rows - 1, tiles.across.next_multiple_of(width));
        assert!(furthest + last * pitch + row <= plane.len());
        let end = (ACROSS * (H + 2) - 1) * tiles.position + last * tiles.across + row;
        assert!(end <= transformed.len());
        // One column of the transform at a time, so that its values stay in registers.
        macro_rules! column {
            ($column:literal: $left:literal $op:tt $right:literal) => {
                for y in 0..tiles.rows {
                    for x in (0..tiles.across).step_by(width) {
                        let mut values = [S::i16s::splat(simd, 0); MOST_DOWN];
                        for (value, row) in values.iter_mut().zip(rows).take(H + 2) {
                            let at = row + y * pitch + x;
                            let [left, right] = [at + columns[$left], at + columns[$right]];
                            // SAFETY: the first assertion covers the last vector of the last row.
                            let [left, right] = unsafe {
                                [plane.get_unchecked(left..left + width), plane.get_unchecked(right..right + width)]
                            };
                            *value = S::i32s::from_slice(simd, left).bitcast::<S::i16s>()
                                $op S::i32s::from_slice(simd, right).bitcast::<S::i16s>();
                        }
                        for (row, value) in down::<S, H>(values)[..H + 2].iter().enumerate() {
                            let at = (ACROSS * row + $column) * tiles.position + y * tiles.across + x;
                            // SAFETY: so does the second.
                            let target = unsafe { transformed.get_unchecked_mut(at..at + width) };
                            value.bitcast::<S::i32s>().store_slice(target);
                        }
                    }
                }
            };
        }
        column!(0: 0 - 2);
        column!(1: 1 + 2);
        column!(2: 2 - 1);
        column!(3: 1 - 3);
    }
    with_height!(level, tiles.height, kernel(tiles, plane, (taps, pitch), transformed));
}

/// Turns one output channel's sums into rows of two outputs for each tile across, end to end. It
/// writes up to two vectors past the last.
pub(crate) fn outputs(level: Level, tiles: Tiles, sums: &[i32], outputs: &mut [i32]) {
    #[inline(always)]
    fn down<S: Simd, const H: usize>([a, b, c, d, e, f]: [S::i32s; MOST_DOWN]) -> [S::i32s; 4] {
        /// Times 3 it is 1, modulo 2^32.
        const THIRD: i32 = 0xAAAA_AAAB_u32 as i32;
        if H == 2 {
            return [a + b + c, b - c - d, e, f];
        }
        let (even, odd, far_even, far_odd) = (b + c, b - c, d + e, d - e);
        [
            (a + even + far_even) * THIRD,
            (odd + far_odd + far_odd) * THIRD,
            (even + (far_even << 2)) * THIRD,
            (odd + (far_odd << 3) + f) * THIRD,
        ]
    }

    #[inline(always)]
    fn kernel<S: Simd, const H: usize>(simd: S, tiles: Tiles, sums: &[i32], outputs: &mut [i32]) {
        let (width, pitch) = (S::i32s::LEN, 2 * tiles.across);
        let row = tiles.across.next_multiple_of(width);
        let end = (ACROSS * (H + 2) - 1) * tiles.position + (tiles.rows - 1) * tiles.across + row;
        assert!(end <= sums.len() && (H * tiles.rows - 1) * pitch + 2 * row <= outputs.len());
        for y in 0..tiles.rows {
            // From right to left, since a row's last vector may spill into the next row.
            for x in (0..row / width).rev().map(|vector| vector * width) {
                let [mut even, mut odd] = [[S::i32s::splat(simd, 0); MOST_DOWN]; 2];
                for row in 0..H + 2 {
                    let mut four = [even[0]; ACROSS];
                    for (column, sum) in four.iter_mut().enumerate() {
                        let at = (ACROSS * row + column) * tiles.position + y * tiles.across + x;
                        // SAFETY: the assertion covers the last vector of the last row.
                        let own = unsafe { sums.get_unchecked(at..at + width) };
                        *sum = S::i32s::from_slice(simd, own);
                    }
                    let [a, b, c, d] = four;
                    (even[row], odd[row]) = (a + b + c, b - c - d);
                }
                let (even, odd) = (down::<S, H>(even), down::<S, H>(odd));
                for row in 0..H {
                    let (left, right) = (even[row] >> H as u32).interleave(odd[row] >> H as u32);
                    let at = (H * y + row) * pitch + 2 * x;
                    // SAFETY: it covers the outputs of that vector too.
                    let target = unsafe { outputs.get_unchecked_mut(at..at + 2 * width) };
                    left.store_slice(&mut target[..width]);
                    right.store_slice(&mut target[width..]);
                }
            }
        }
    }
    with_height!(level, tiles.height, kernel(tiles, sums, outputs));
}
