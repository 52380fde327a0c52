//! The inner loops of convolution, pooling and matrix multiply.

use fearless_simd::prelude::*;

use super::{Dot, LINE, dot, float, truncating};
use crate::simd::{Level, on_level};

/// The rows of a tile whose rows share their grid, and the vectors of a tile of one row.
pub(crate) const TILE: usize = 4;

/// Where each term of a sum is in a grid, in words from the sum's own pixel.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Terms {
    offsets: Vec<u32>,
    furthest: usize,
}

impl Terms {
    pub fn new(offsets: Vec<u32>) -> Self {
        Self { furthest: offsets.iter().max().map_or(0, |&offset| offset as usize), offsets }
    }

    pub fn offsets(&self) -> &[u32] {
        &self.offsets
    }
}

/// For every row r and pixel p, folds `grid[r * grid_step + offsets[k] + p]` and word k of the
/// row's weights, for rising k, into `sums[r * run + p]`.
///
/// A row of weights has one word more than there are terms, which a sum of products gains last.
/// Pixels are taken up to [`TILE`] vectors at a time, so the grid and each run need that much room.
pub(crate) struct Sweep<'a> {
    pub grid: &'a [i32],
    pub grid_step: usize,
    pub terms: &'a Terms,
    pub weights: &'a [i32],
    /// What every sum starts from, or `None` for what it already holds.
    pub first: Option<i32>,
    pub rows: usize,
    pub pixels: usize,
    pub run: usize,
}

impl Sweep<'_> {
    /// The number of rows. It panics unless every tile of vectors of `width` words is in bounds.
    #[inline(always)]
    pub(super) fn checked_rows(&self, width: usize, sums: &[i32]) -> usize {
        let (rows, pixels) = (self.rows, self.pixels.next_multiple_of(TILE * width));
        let depth = self.terms.offsets.len();
        assert!(rows > 0 && depth > 0 && pixels <= self.run && rows * self.run <= sums.len());
        assert!((rows - 1) * self.grid_step + self.terms.furthest + pixels <= self.grid.len());
        assert!(rows * (depth + 1) <= self.weights.len());
        rows
    }

    /// How many of the first rows go into tiles of [`TILE`] rows.
    pub(super) fn tiled_rows(&self, rows: usize) -> usize {
        if self.grid_step == 0 { rows - rows % TILE } else { 0 }
    }
}

/// How a word of the grid and a weight go into a sum.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reduction {
    Products(Dot),
    /// bf16 products where nothing can overflow and no sum starts from a denormal. A sum of zero
    /// may come out as -0. `fused` promises that no product but 0 is below the normal numbers.
    BoundedProducts {
        fused: bool,
    },
    FloatProducts,
    /// Of four unsigned bytes in each word. The last word of the weights flips bits of the result.
    ByteMax,
    ByteMin,
    IntegerMax,
    IntegerMin,
    FloatMax,
    FloatMin,
}

pub(crate) fn run(level: Level, reduction: Reduction, sweep: &Sweep<'_>, sums: &mut [i32]) {
    macro_rules! with {
        ($Fold:ty) => {
            on_level!(level, simd => tiles::<_, $Fold, 0>(simd, sweep, sums))
        };
    }
    match reduction {
        Reduction::Products(dot) => dot::run(level, dot, sweep, sums),
        Reduction::BoundedProducts { fused } => truncating::run(level, fused, sweep, sums),
        Reduction::ByteMax => with!(ByteMax),
        Reduction::ByteMin => with!(ByteMin),
        Reduction::FloatProducts => with!(FloatProducts),
        Reduction::IntegerMax => with!(IntegerMax),
        Reduction::IntegerMin => with!(IntegerMin),
        Reduction::FloatMax => with!(FloatMax),
        Reduction::FloatMin => with!(FloatMin),
    }
}

pub(super) trait Fold<S: Simd> {
    /// Whether a tile takes two terms at a time. AMD's Zen 3 then keeps its multipliers busier.
    const IN_TWOS: bool = false;

    fn fold(sum: S::i32s, x: S::i32s, weight: S::i32s) -> S::i32s;

    /// Takes in the last word of the weights.
    #[inline(always)]
    fn finish(sum: S::i32s, last: S::i32s) -> S::i32s {
        sum + last
    }
}

#[inline(always)]
fn operand<S: Simd>(word: S::i32s) -> S::f32s {
    float::normalize::<S>(word.bitcast())
}

struct FloatProducts;

impl<S: Simd> Fold<S> for FloatProducts {
    #[inline(always)]
    fn fold(sum: S::i32s, x: S::i32s, weight: S::i32s) -> S::i32s {
        let product = float::times::<S>(operand::<S>(x), operand::<S>(weight));
        float::plus::<S>(sum.bitcast(), product).bitcast()
    }

    #[inline(always)]
    fn finish(sum: S::i32s, last: S::i32s) -> S::i32s {
        float::plus::<S>(sum.bitcast(), last.bitcast()).bitcast()
    }
}

/// Folds that have no weights, so their words of weights are 0 but for the last.
macro_rules! selections {
    ($($Name:ident($best:ident, $x:ident) = $body:expr;)+) => {$(
        struct $Name;
        impl<S: Simd> Fold<S> for $Name {
            #[inline(always)]
            fn fold($best: S::i32s, $x: S::i32s, _: S::i32s) -> S::i32s {
                $body
            }

            #[inline(always)]
            fn finish(best: S::i32s, last: S::i32s) -> S::i32s {
                best ^ last
            }
        }
    )+};
}

selections! {
    ByteMax(best, x) = best.bitcast::<S::u8s>().max(x.bitcast::<S::u8s>()).bitcast();
    ByteMin(best, x) = best.bitcast::<S::u8s>().min(x.bitcast::<S::u8s>()).bitcast();
    IntegerMax(best, x) = best.max(x);
    IntegerMin(best, x) = best.min(x);
    FloatMax(best, x) = float::max::<S>(best.bitcast(), operand::<S>(x)).bitcast();
    FloatMin(best, x) = float::min::<S>(best.bitcast(), operand::<S>(x)).bitcast();
}

/// Covers the sums with tiles. Rows that share a grid go [`TILE`] at a time by up to `MOST`
/// vectors, unless that is 0: the grid's part stays in the cache while the weights stream by.
#[inline(always)]
pub(super) fn tiles<S: Simd, F: Fold<S>, const MOST: usize>(
    simd: S,
    sweep: &Sweep<'_>,
    sums: &mut [i32],
) {
    let width = S::i32s::LEN;
    let rows = sweep.checked_rows(width, sums);
    let tiled = if MOST > 0 { sweep.tiled_rows(rows) } else { 0 };
    let (mut pixel, mut left) = (0, sweep.pixels.div_ceil(width));
    // The weights after these are the next to be needed, and each tile asks for its share of them.
    let stride = sweep.terms.offsets.len() + 1;
    let mut ahead = sweep.weights[rows * stride..].chunks(LINE);
    let share = if tiled > 0 { (TILE * MOST * stride).div_ceil(LINE * left) } else { 0 };
    while tiled > 0 && left > 0 {
        // A tile of one vector is slow, so the last two share what is left.
        let vectors = if left == MOST + 1 { left.div_ceil(2) } else { left.min(MOST) };
        for row in (0..tiled).step_by(TILE) {
            ahead.by_ref().take(share).for_each(prefetch);
            // SAFETY: the tile lies within the rows and pixels that were checked.
            unsafe {
                match vectors {
                    4 if MOST >= 4 => tile::<S, F, TILE, 4>(simd, sweep, row, pixel, sums),
                    3 if MOST >= 3 => tile::<S, F, TILE, 3>(simd, sweep, row, pixel, sums),
                    2 => tile::<S, F, TILE, 2>(simd, sweep, row, pixel, sums),
                    _ => tile::<S, F, TILE, 1>(simd, sweep, row, pixel, sums),
                }
            }
        }
        (pixel, left) = (pixel + vectors * width, left - vectors);
    }
    for row in tiled..rows {
        let mut pixel = 0;
        while pixel + width < sweep.pixels {
            // SAFETY: as above.
            unsafe { tile::<S, F, 1, TILE>(simd, sweep, row, pixel, sums) };
            pixel += TILE * width;
        }
        if pixel < sweep.pixels {
            // SAFETY: as above.
            unsafe { tile::<S, F, 1, 1>(simd, sweep, row, pixel, sums) };
        }
    }
}

/// Asks for the first word's cache line to be brought near.
#[inline(always)]
fn prefetch(#[cfg_attr(not(target_arch = "x86_64"), expect(unused))] words: &[i32]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has it, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().cast());
    }
}

/// Computes `R` rows of `V` vectors in registers, from the grid of the first row.
///
/// # Safety
///
/// They must be among the rows and pixels that [`Sweep::checked_rows`] has passed.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the loops over r and v must unroll into registers")]
unsafe fn tile<S: Simd, F: Fold<S>, const R: usize, const V: usize>(
    simd: S,
    sweep: &Sweep<'_>,
    row: usize,
    pixel: usize,
    sums: &mut [i32],
) {
    let (width, offsets) = (S::i32s::LEN, sweep.terms.offsets());
    let stride = offsets.len() + 1;
    // SAFETY: the checks cover the furthest term of the last pixel of the last row.
    unsafe {
        let grid = sweep.grid.as_ptr().add(row * sweep.grid_step + pixel);
        let weights = sweep.weights.as_ptr().add(row * stride);
        let sums = sums.as_mut_ptr().add(row * sweep.run + pixel);
        macro_rules! vector {
            ($pointer:expr) => {
                std::slice::from_raw_parts($pointer, width)
            };
        }
        let mut tile = [[S::i32s::splat(simd, sweep.first.unwrap_or(0)); V]; R];
        if sweep.first.is_none() {
            for r in 0..R {
                for v in 0..V {
                    tile[r][v] =
                        S::i32s::from_slice(simd, vector!(sums.add(r * sweep.run + v * width)));
                }
            }
        }
        macro_rules! term {
            ($k:expr) => {{
                let words = grid.add(*offsets.get_unchecked($k) as usize);
                for r in 0..R {
                    let weight = S::i32s::splat(simd, *weights.add(r * stride + $k));
                    for v in 0..V {
                        let x = S::i32s::from_slice(simd, vector!(words.add(v * width)));
                        tile[r][v] = F::fold(tile[r][v], x, weight);
                    }
                }
            }};
        }
        let mut k = 0;
        while F::IN_TWOS && k + 1 < offsets.len() {
            term!(k);
            term!(k + 1);
            k += 2;
        }
        for k in k..offsets.len() {
            term!(k);
        }
        for r in 0..R {
            let last = S::i32s::splat(simd, *weights.add(r * stride + offsets.len()));
            for v in 0..V {
                let sums =
                    std::slice::from_raw_parts_mut(sums.add(r * sweep.run + v * width), width);
                F::finish(tile[r][v], last).store_slice(sums);
            }
        }
    }
}
