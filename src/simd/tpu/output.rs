//! Output stages, in place on runs of sums whose length is a multiple of [`super::VECTOR`].

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::float;
use crate::simd::qdm::{self, Folded};
use crate::simd::{Level, on_level};

/// The parameters of one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaling {
    pub bias: i32,
    pub multiplier: u32,
    /// The shifts before and after the multiply, each below 32. One of them is 0.
    pub left: u32,
    pub right: u32,
}

/// The settings of shift mode.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    /// Below 32.
    pub bits: u32,
    /// Ties go up; without this, the shift floors.
    pub round: bool,
    pub relu: bool,
    pub unsigned: bool,
}

/// Replaces each vector of `$words`, as `$x`, by `$body`.
macro_rules! update {
    ($simd:ident, $words:expr, $x:ident => $body:expr) => {
        for chunk in $words.chunks_exact_mut(S::i32s::LEN) {
            let $x = S::i32s::from_slice($simd, chunk);
            let result: S::i32s = $body;
            result.store_slice(chunk);
        }
    };
}

/// QDM mode. The runs take the scalings in turn, starting over when those run out.
pub(crate) fn qdm(
    level: Level,
    sums: &mut [i32],
    run: usize,
    scalings: &[Scaling],
    limits: RangeInclusive<i32>,
) {
    #[inline(always)]
    fn kernel<S: Simd>(
        simd: S,
        sums: &mut [i32],
        run: usize,
        scalings: &[Scaling],
        [min, max]: [i32; 2],
    ) {
        for (sums, scaling) in sums.chunks_mut(run).zip(scalings.iter().cycle()) {
            let Scaling { bias, multiplier, left, right } = *scaling;
            if let Some(folded) = Folded::new(bias, multiplier, right as i8) {
                let constants = folded.splat(simd);
                update!(simd, sums, sum => Folded::apply::<S>(sum, constants).max(min).min(max));
            } else {
                let (left, right) =
                    (S::i32s::splat(simd, left as i32), S::i32s::splat(simd, right as i32));
                let multiplier = S::i32s::splat(simd, multiplier as i32);
                update!(simd, sums, sum => qdm::rescale::<S>(sum + bias, left, multiplier, right).max(min).min(max));
            }
        }
    }
    on_level!(level, simd => kernel(simd, sums, run, scalings, [*limits.start(), *limits.end()]));
}

/// Shift mode, which takes only the bias from each scaling.
pub(crate) fn shift(
    level: Level,
    sums: &mut [i32],
    run: usize,
    scalings: &[Scaling],
    rule: Shift,
    limits: RangeInclusive<i32>,
) {
    #[inline(always)]
    fn kernel<S: Simd>(
        simd: S,
        sums: &mut [i32],
        run: usize,
        scalings: &[Scaling],
        rule: Shift,
        [min, max]: [i32; 2],
    ) {
        // Rounding keeps one bit more, adds 1 to it and drops it.
        let extra = u32::from(rule.round && rule.bits > 0);
        let (bits, floor) = (rule.bits - extra, if rule.relu { 0 } else { i32::MIN });
        for (sums, &Scaling { bias, .. }) in sums.chunks_mut(run).zip(scalings.iter().cycle()) {
            if rule.unsigned {
                update!(simd, sums, sum => {
                    let shifted = (((sum + bias).cast_unsigned() >> bits) + extra) >> extra;
                    shifted.min(max as u32).cast_signed()
                });
            } else {
                update!(simd, sums, sum => ((((sum + bias).max(floor) >> bits) + extra as i32) >> extra).max(min).min(max));
            }
        }
    }
    on_level!(level, simd => kernel(simd, sums, run, scalings, rule, [*limits.start(), *limits.end()]));
}

/// Adds one float to each run, starting over when the biases run out.
pub(crate) fn add_to_rows(level: Level, sums: &mut [i32], run: usize, biases: &[f32]) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, sums: &mut [i32], run: usize, biases: &[f32]) {
        for (sums, &bias) in sums.chunks_mut(run).zip(biases.iter().cycle()) {
            let bias = S::f32s::splat(simd, bias);
            update!(simd, sums, sum => float::plus::<S>(sum.bitcast(), bias).bitcast());
        }
    }
    on_level!(level, simd => kernel(simd, sums, run, biases));
}

/// Adds a whole run of floats to each run.
pub(crate) fn add_to_columns(level: Level, sums: &mut [i32], biases: &[f32]) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, sums: &mut [i32], biases: &[f32]) {
        let width = S::i32s::LEN;
        for (sums, biases) in sums.chunks_exact_mut(width).zip(biases.chunks_exact(width).cycle()) {
            update!(simd, sums, sum => float::plus::<S>(sum.bitcast(), S::f32s::from_slice(simd, biases)).bitcast());
        }
    }
    on_level!(level, simd => kernel(simd, sums, biases));
}

/// Rounds float sums to bf16 bits, in the low half of each word.
pub(crate) fn bf16(level: Level, sums: &mut [i32], relu: bool) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, sums: &mut [i32], relu: bool) {
        update!(simd, sums, sum => (float::to_bf16::<S>(sum.bitcast(), relu) >> 16).cast_signed());
    }
    on_level!(level, simd => kernel(simd, sums, relu));
}
