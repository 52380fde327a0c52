//! The inner loops of convolution, pooling and matrix multiply.

use fearless_simd::prelude::*;

use super::float;
use crate::simd::{Level, on_level};

/// For every row r and pixel p, folds `grid[r * grid_step + offsets[k] + p]` and
/// `weights[r * offsets.len() + k]`, for rising k, into `sums[r * run + p]`.
///
/// Pixels are taken a vector at a time, so the grid and each run of sums must have that much room.
pub(crate) struct Sweep<'a> {
    pub grid: &'a [i32],
    pub grid_step: usize,
    pub offsets: &'a [u32],
    pub weights: &'a [i32],
    /// What every sum starts from, or `None` for what it already holds.
    pub first: Option<i32>,
    pub pixels: usize,
    pub run: usize,
}

/// How a word of the grid and a weight go into a sum.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reduction {
    /// Both products of two pairs of 16-bit integers. Nothing saturates on the way.
    PairProducts,
    /// A bf16 product, where no product or sum can underflow or overflow.
    NormalProducts,
    FloatProducts,
    IntegerMax,
    IntegerMin,
    FloatMax,
    FloatMin,
}

pub(crate) fn run(level: Level, reduction: Reduction, sweep: &Sweep<'_>, sums: &mut [i32]) {
    macro_rules! with {
        ($shared:literal, $Fold:ident) => {
            on_level!(level, simd => rows::<_, $Fold, $shared>(simd, sweep, sums))
        };
    }
    match (reduction, sweep.grid_step) {
        (Reduction::PairProducts, 0) => with!(true, PairProducts),
        (Reduction::PairProducts, _) => with!(false, PairProducts),
        (Reduction::NormalProducts, 0) => with!(true, NormalProducts),
        (Reduction::NormalProducts, _) => with!(false, NormalProducts),
        (Reduction::FloatProducts, _) => with!(false, FloatProducts),
        (Reduction::IntegerMax, _) => with!(false, IntegerMax),
        (Reduction::IntegerMin, _) => with!(false, IntegerMin),
        (Reduction::FloatMax, _) => with!(false, FloatMax),
        (Reduction::FloatMin, _) => with!(false, FloatMin),
    }
}

trait Fold {
    fn fold<S: Simd>(sum: S::i32s, x: S::i32s, weight: S::i32s) -> S::i32s;
}

macro_rules! folds {
    ($($Name:ident($sum:ident, $x:ident, $weight:pat) = $body:expr;)+) => {$(
        struct $Name;
        impl Fold for $Name {
            #[inline(always)]
            fn fold<S: Simd>($sum: S::i32s, $x: S::i32s, $weight: S::i32s) -> S::i32s {
                $body
            }
        }
    )+};
}

folds! {
    PairProducts(sum, x, w) = sum + x.bitcast::<S::i16s>().pairwise_dot_product(w.bitcast::<S::i16s>());
    NormalProducts(sum, x, w) =
        float::plus_normal::<S>(sum.bitcast(), x.bitcast::<S::f32s>() * w.bitcast::<S::f32s>()).bitcast();
    FloatProducts(sum, x, w) =
        float::plus::<S>(sum.bitcast(), float::times::<S>(x.bitcast(), w.bitcast())).bitcast();
    IntegerMax(sum, x, _) = sum.max(x);
    IntegerMin(sum, x, _) = sum.min(x);
    FloatMax(sum, x, _) = float::max::<S>(sum.bitcast(), x.bitcast()).bitcast();
    FloatMin(sum, x, _) = float::min::<S>(sum.bitcast(), x.bitcast()).bitcast();
}

/// Covers the sums with tiles. If all rows read one grid, its part for a few pixels stays in the
/// cache while the weights stream by; if not, each row's own plane does.
#[inline(always)]
fn rows<S: Simd, F: Fold, const SHARED: bool>(simd: S, sweep: &Sweep<'_>, sums: &mut [i32]) {
    let (count, width) = (sums.len() / sweep.run, S::i32s::LEN);
    let band = if sweep.grid_step == 0 { count } else { 4 };
    for first in (0..count).step_by(band) {
        let end = count.min(first + band);
        for pixel in (0..sweep.pixels).step_by(2 * width) {
            let wide = pixel + width < sweep.pixels;
            let mut row = first;
            while row < end {
                row += match (end - row >= 4, wide) {
                    (true, true) => tile::<S, F, SHARED, 4, 2>(simd, sweep, row, pixel, sums),
                    (true, false) => tile::<S, F, SHARED, 4, 1>(simd, sweep, row, pixel, sums),
                    (false, true) => tile::<S, F, SHARED, 1, 2>(simd, sweep, row, pixel, sums),
                    (false, false) => tile::<S, F, SHARED, 1, 1>(simd, sweep, row, pixel, sums),
                };
            }
        }
    }
}

/// Computes `R` rows of `V` vectors in registers, and returns `R`.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the loops over r and v must unroll into registers")]
fn tile<S: Simd, F: Fold, const SHARED: bool, const R: usize, const V: usize>(
    simd: S,
    sweep: &Sweep<'_>,
    row: usize,
    pixel: usize,
    sums: &mut [i32],
) -> usize {
    let (width, depth) = (S::i32s::LEN, sweep.offsets.len());
    let mut tile = [[S::i32s::splat(simd, sweep.first.unwrap_or(0)); V]; R];
    let (mut grids, mut weights) = ([sweep.grid; R], [sweep.weights; R]);
    let last_start = (row + R - 1) * sweep.grid_step + pixel;
    let length = sweep.grid.len() - last_start;
    for r in 0..R {
        grids[r] = &sweep.grid[(row + r) * sweep.grid_step + pixel..][..length];
        weights[r] = &sweep.weights[(row + r) * depth..][..depth];
        if sweep.first.is_none() {
            for v in 0..V {
                tile[r][v] = S::i32s::from_slice(
                    simd,
                    &sums[(row + r) * sweep.run + pixel + v * width..][..width],
                );
            }
        }
    }
    for k in 0..depth {
        let offset = sweep.offsets[k] as usize;
        for r in 0..R {
            let words = &grids[if SHARED { 0 } else { r }][offset..offset + V * width];
            let weight = S::i32s::splat(simd, weights[r][k]);
            for v in 0..V {
                let x = S::i32s::from_slice(simd, &words[v * width..][..width]);
                tile[r][v] = F::fold::<S>(tile[r][v], x, weight);
            }
        }
    }
    for r in 0..R {
        let sums = &mut sums[(row + r) * sweep.run + pixel..][..V * width];
        for v in 0..V {
            tile[r][v].store_slice(&mut sums[v * width..][..width]);
        }
    }
    R
}
