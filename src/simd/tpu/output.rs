//! Output stages: from runs of 32-bit sums to the bytes of results.

use fearless_simd::prelude::*;

use super::float;
use crate::simd::blocks::each;
use crate::simd::primitives::saturate_to_bytes;
use crate::simd::qdm::{self, Folded};
use crate::simd::{Level, on_level};

/// Where the sums are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Runs {
    /// The sums from one run to the next: a multiple of four vectors.
    pub run: usize,
    /// How many of each run matter.
    pub count: usize,
}

/// Where the results go.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Targets<'a> {
    /// Each at the same index as its sum, in planes that are so many bytes apart.
    Alike { plane: usize },
    /// Each run from its own address on, in one plane. No byte after a run changes.
    At(&'a [usize]),
}

impl Targets<'_> {
    /// Calls `fill` with the memory from the start of each run's results, of `size` bytes each. It
    /// may write up to a vector past them.
    #[inline(always)]
    fn each_run<S: Simd>(
        self,
        simd: S,
        (Runs { run, count }, size): (Runs, usize),
        sums: &[i32],
        bytes: &mut [u8],
        mut fill: impl FnMut(usize, &[i32], &mut [u8]),
    ) {
        let (mut index, after) = (0, count * size..count * size + S::u8s::LEN);
        while let Some(sums) = sums.get(index * run..(index + 1) * run) {
            let (start, saved) = match self {
                Self::Alike { .. } => (index * run * size, None),
                Self::At(starts) => {
                    let start = starts[index];
                    (start, Some(S::u8s::from_slice(simd, &bytes[start..][after.clone()])))
                }
            };
            fill(index, sums, &mut bytes[start..]);
            if let Some(saved) = saved {
                saved.store_slice(&mut bytes[start..][after.clone()]);
            }
            index += 1;
        }
    }
}

/// The parameters of one run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scaling {
    pub bias: i32,
    pub multiplier: u32,
    /// The shifts before and after the multiply, each below 32. One of them is 0.
    pub left: u8,
    pub right: u8,
}

/// What happens to an integer sum.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    /// Its low bits are the result.
    Bits,
    Qdm,
    /// Shift mode, which takes only the bias from each scaling.
    Shift {
        /// Below 32.
        bits: u32,
        /// Ties go up; without this, the shift floors.
        round: bool,
        relu: bool,
        unsigned: bool,
    },
}

/// An integer output stage.
#[derive(Clone, Debug)]
pub(crate) struct IntegerStage {
    pub rule: Rule,
    /// One for each run, or one for all.
    pub scalings: Vec<Scaling>,
    /// The least and the greatest result. With one plane they are those of `u8` or `i8`, except
    /// that the least may be 0.
    pub limits: [i32; 2],
    /// The bytes in a result, each of which has a plane.
    pub planes: usize,
}

/// Applies `stage` to runs of which the first is number `first`.
pub(crate) fn integers(
    level: Level,
    stage: &IntegerStage,
    first: usize,
    runs: Runs,
    sums: &[i32],
    targets: Targets<'_>,
    bytes: &mut [u8],
) {
    on_level!(level, simd => integer_runs(simd, stage, first, runs, sums, targets, bytes));
}

#[inline(always)]
fn integer_runs<S: Simd>(
    simd: S,
    stage: &IntegerStage,
    first: usize,
    runs: Runs,
    sums: &[i32],
    targets: Targets<'_>,
    bytes: &mut [u8],
) {
    let (width, block) = (S::i32s::LEN, S::u8s::LEN);
    let plane = if let Targets::Alike { plane } = targets { plane } else { 0 };
    let ([min, max], count) = (stage.limits, runs.count.next_multiple_of(block));
    let saturates = stage.planes == 1 && !matches!(stage.rule, Rule::Bits);
    // Packing to unsigned bytes is a ReLU already.
    let (unsigned, floor) = if max == 255 { (true, i8::MIN) } else { (false, min as i8) };
    targets.each_run(simd, (runs, 1), sums, bytes, #[inline(always)] |index, sums, bytes| {
        let Scaling { bias, multiplier, left, right } =
            stage.scalings[(first + index).min(stage.scalings.len() - 1)];
        macro_rules! results {
            ($sums:expr, $sum:ident => $body:expr) => {
                each!([0, 1, 2, 3], v => {
                    let $sum = S::i32s::from_slice(simd, &$sums[v * width..][..width]);
                    $body
                })
            };
        }
        macro_rules! store {
            ($sum:ident => $body:expr) => {
                if saturates {
                    let bytes = bytes[..count].chunks_exact_mut(block);
                    for (sums, bytes) in sums[..count].chunks_exact(block).zip(bytes) {
                        let packed = saturate_to_bytes::<S>(results!(sums, $sum => $body), unsigned);
                        packed.cast_signed().max(floor).cast_unsigned().store_slice(bytes);
                    }
                } else {
                    for (step, sums) in sums[..count].chunks_exact(block).enumerate() {
                        let mut words = results!(sums, $sum => $body.max(min).min(max));
                        for byte in 0..stage.planes {
                            let at = byte * plane + step * block;
                            saturate_to_bytes::<S>(each!(words, word => word & 0xFF), true)
                                .store_slice(&mut bytes[at..][..block]);
                            words = each!(words, word => word >> 8);
                        }
                    }
                }
            };
        }
        match stage.rule {
            Rule::Bits => store!(sum => sum),
            Rule::Qdm => match Folded::new(bias, multiplier, right as i8) {
                Some(folded) => {
                    let constants = folded.splat(simd);
                    store!(sum => Folded::apply::<S>(sum, constants));
                }
                None => {
                    let [left, multiplier, right, bias] = each!(
                        [left.into(), multiplier as i32, right.into(), bias],
                        value => S::i32s::splat(simd, value)
                    );
                    store!(sum => qdm::rescale::<S>(sum + bias, left, multiplier, right));
                }
            },
            Rule::Shift { bits, round, relu, unsigned } => {
                // Rounding keeps one bit more, adds 1 to it and drops it.
                let extra = u32::from(round && bits > 0);
                let (bits, least) = (bits - extra, if relu { 0 } else { i32::MIN });
                let (bits, extra) = (S::u32s::splat(simd, bits), S::u32s::splat(simd, extra));
                if unsigned {
                    store!(sum => ((((sum + bias).cast_unsigned() >> bits) + extra) >> extra)
                        .min(max as u32)
                        .cast_signed());
                } else {
                    let (bits, extra) = (bits.cast_signed(), extra.cast_signed());
                    store!(sum => (((sum + bias).max(least) >> bits) + extra) >> extra);
                }
            }
        }
    });
}

/// Adds a whole run of floats to each run.
pub(crate) fn add_to_columns(level: Level, sums: &mut [i32], biases: &[i32]) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, sums: &mut [i32], biases: &[i32]) {
        let width = S::i32s::LEN;
        for (sums, biases) in sums.chunks_exact_mut(width).zip(biases.chunks_exact(width).cycle()) {
            let (sum, bias) = (S::i32s::from_slice(simd, sums), S::i32s::from_slice(simd, biases));
            float::plus::<S>(sum.bitcast(), bias.bitcast()).bitcast::<S::i32s>().store_slice(sums);
        }
    }
    on_level!(level, simd => kernel(simd, sums, biases));
}

/// Rounds float sums, among which -0 counts as 0, to little-endian bf16.
pub(crate) fn bf16(
    level: Level,
    relu: bool,
    runs: Runs,
    sums: &[i32],
    targets: Targets<'_>,
    bytes: &mut [u8],
) {
    #[inline(always)]
    fn round<S: Simd>(simd: S, sums: &[i32], relu: bool) -> S::u32s {
        let sum: S::f32s = S::i32s::from_slice(simd, sums).bitcast();
        float::to_bf16::<S>(sum + 0.0, relu) >> 16
    }

    #[inline(always)]
    fn kernel<S: Simd>(
        simd: S,
        relu: bool,
        runs: Runs,
        sums: &[i32],
        targets: Targets<'_>,
        bytes: &mut [u8],
    ) {
        let (width, count) = (S::i32s::LEN, runs.count.next_multiple_of(S::u16s::LEN));
        targets.each_run(
            simd,
            (runs, 2),
            sums,
            bytes,
            #[inline(always)]
            |_, sums, bytes| {
                for (sums, bytes) in
                    sums[..count].chunks_exact(2 * width).zip(bytes.chunks_exact_mut(4 * width))
                {
                    let (low, high) =
                        (round(simd, &sums[..width], relu), round(simd, &sums[width..], relu));
                    low.narrow(high).bitcast::<S::u8s>().store_slice(bytes);
                }
            },
        );
    }
    on_level!(level, simd => kernel(simd, relu, runs, sums, targets, bytes));
}
