//! Element-wise arithmetic.

use fearless_simd::prelude::*;

use super::float;
use super::lanes::load;
use super::zip::{Run, Second, zip};
use crate::simd::blocks::each;
use crate::simd::{Level, on_level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Multiply,
    /// Adds the product to a third operand.
    MultiplyAdd,
    Add,
    Subtract,
    Max,
    Min,
    And,
    Or,
    Xor,
    Copy,
    AtLeast,
}

/// An integer operand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum IntegerOperand<'a> {
    Constant(i32),
    Bytes { bytes: &'a [u8], signed: bool },
    Planes { low: &'a [u8], high: &'a [u8], signed: bool },
}

impl IntegerOperand<'_> {
    /// Four vectors from element `at` on.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> [S::i32s; 4] {
        let (width, range) = (S::i32s::LEN, at..at + S::u8s::LEN);
        match *self {
            Self::Constant(value) => [S::i32s::splat(simd, value); 4],
            Self::Bytes { bytes, signed } => {
                let (bytes, sign) = (&bytes[range], i32::from(signed) << 7);
                each!([0, 1, 2, 3], v => (load::<S, 1>(simd, &bytes[v * width..]) ^ sign) - sign)
            }
            Self::Planes { low, high, signed } => {
                let (low, high, sign) =
                    (&low[range.clone()], &high[range], i32::from(signed) << 15);
                each!([0, 1, 2, 3], v => {
                    let high = load::<S, 1>(simd, &high[v * width..]) << 8;
                    ((high | load::<S, 1>(simd, &low[v * width..])) ^ sign) - sign
                })
            }
        }
    }
}

/// Gives 32-bit sums, as many as a multiple of four vectors. A multiply-add shifts its third
/// operand left first.
pub(crate) fn integers(
    level: Level,
    op: Op,
    operands: &[IntegerOperand<'_>; 3],
    left_shift: u32,
    sums: &mut [i32],
) {
    #[inline(always)]
    fn kernel<S: Simd>(
        simd: S,
        op: Op,
        operands: &[IntegerOperand<'_>; 3],
        left: u32,
        sums: &mut [i32],
    ) {
        let (width, block) = (S::i32s::LEN, S::u8s::LEN);
        for (index, sums) in sums.chunks_exact_mut(block).enumerate() {
            let at = index * block;
            let (a, b) = (operands[0].load(simd, at), operands[1].load(simd, at));
            macro_rules! all {
                ($v:ident => $body:expr) => {{
                    each!([0, 1, 2, 3], $v => $body.store_slice(&mut sums[$v * width..][..width]));
                }};
            }
            match op {
                Op::Multiply => all!(v => a[v] * b[v]),
                Op::MultiplyAdd => {
                    let old = operands[2].load(simd, at);
                    all!(v => (old[v] << left) + a[v] * b[v]);
                }
                Op::Add => all!(v => a[v] + b[v]),
                Op::Subtract => all!(v => a[v] - b[v]),
                Op::Max => all!(v => a[v].max(b[v])),
                Op::Min => all!(v => a[v].min(b[v])),
                Op::And => all!(v => a[v] & b[v]),
                Op::Or => all!(v => a[v] | b[v]),
                Op::Xor => all!(v => a[v] ^ b[v]),
                Op::Copy => all!(v => a[v]),
                Op::AtLeast => all!(v => a[v].simd_ge(b[v]).to_vector() & 1),
            }
        }
    }
    on_level!(level, simd => kernel(simd, op, operands, left_shift, sums));
}

/// The exclusive or of bytes, with which the compiler clears memory.
pub(crate) fn xor(level: Level, runs: &[Run], second: Second, memory: &mut [u8]) {
    #[inline(always)]
    fn compute<S: Simd>(_: S, [a, b]: [S::u8s; 2]) -> [S::u8s; 1] {
        [a ^ b]
    }
    on_level!(level, simd => zip(simd, runs, second, memory, #[inline(always)] |it| compute(simd, it)));
}

/// On little-endian bf16 elements. The logical operations have no such form and give the first.
pub(crate) fn floats(
    level: Level,
    op: Op,
    relu: bool,
    runs: &[Run],
    second: Second,
    memory: &mut [u8],
) {
    #[inline(always)]
    fn compute<S: Simd, const N: usize>(
        simd: S,
        op: Op,
        relu: bool,
        all: [S::u8s; N],
    ) -> [S::u8s; 1] {
        let operands = [all[0].bitcast(), all[1].bitcast(), all[N - 1].bitcast()];
        match ordinary::<S>(op, operands, relu) {
            Some(results) => [results.bitcast()],
            None => [seldom(simd, op, operands, relu).bitcast()],
        }
    }

    #[cold]
    #[inline(never)]
    fn seldom<S: Simd>(simd: S, op: Op, operands: [S::i16s; 3], relu: bool) -> S::i16s {
        simd.vectorize(
            #[inline(always)]
            || general::<S>(op, operands, relu),
        )
    }

    // One loop per operation, so that none carries the others' constants.
    macro_rules! with {
        ($Op:ident, $sources:literal) => {
            on_level!(level, simd => zip::<_, $sources, 1>(
                simd,
                runs,
                second,
                memory,
                #[inline(always)]
                |operands| compute(simd, Op::$Op, relu, operands),
            ))
        };
    }
    match op {
        Op::Multiply => with!(Multiply, 2),
        Op::MultiplyAdd => with!(MultiplyAdd, 3),
        Op::Add => with!(Add, 2),
        Op::Subtract => with!(Subtract, 2),
        Op::Max => with!(Max, 2),
        Op::Min => with!(Min, 2),
        Op::AtLeast => with!(AtLeast, 2),
        Op::Copy | Op::And | Op::Or | Op::Xor => with!(Copy, 2),
    }
}

/// The even and the odd elements of a vector, as f32.
#[inline(always)]
fn split<S: Simd>(elements: S::i16s) -> [S::f32s; 2] {
    let pairs: S::u32s = elements.bitcast();
    [(pairs << 16).bitcast(), (pairs & 0xFFFF_0000).bitcast()]
}

/// The high halves of the even and the odd results.
#[inline(always)]
fn join<S: Simd>(even: S::u32s, odd: S::u32s) -> S::i16s {
    (even >> 16 | odd & 0xFFFF_0000).bitcast()
}

/// Any operands, in the TPU's arithmetic step by step.
#[inline(always)]
fn general<S: Simd>(op: Op, [a, b, old]: [S::i16s; 3], relu: bool) -> S::i16s {
    #[inline(always)]
    fn compute<S: Simd>(op: Op, a: S::f32s, b: S::f32s, old: S::f32s, relu: bool) -> S::u32s {
        let (a, b) = (float::normalize::<S>(a), float::normalize::<S>(b));
        let value = match op {
            Op::Multiply => float::times::<S>(a, b),
            Op::MultiplyAdd => float::plus::<S>(old, float::times::<S>(a, b)),
            Op::Add => float::plus::<S>(a, b),
            Op::Subtract => float::plus::<S>(a, -b),
            Op::Max => float::max::<S>(a, b),
            Op::Min => float::min::<S>(a, b),
            Op::AtLeast => {
                let one = a.simd_ge(b).to_vector() & 1f32.to_bits() as i32;
                (one | (a.is_nan() | b.is_nan()).to_vector()).bitcast()
            }
            Op::Copy | Op::And | Op::Or | Op::Xor => a,
        };
        float::to_bf16::<S>(value, relu)
    }

    let (a, b, old) = (split::<S>(a), split::<S>(b), split::<S>(old));
    join::<S>(
        compute::<S>(op, a[0], b[0], old[0], relu),
        compute::<S>(op, a[1], b[1], old[1], relu),
    )
}

/// `None` unless every operand is 0 or between 2^-56 and 2^63. On such operands nothing is flushed
/// and nothing overflows.
///
/// A sum of two bf16 values is exact in f32 unless one is below 2^-15 of the other, and then
/// truncating and rounding both lead back to the larger. Only a multiply-add has to truncate.
#[inline(always)]
fn ordinary<S: Simd>(op: Op, [a, b, old]: [S::i16s; 3], relu: bool) -> Option<S::i16s> {
    const LEAST: i16 = (127 - 56) << 7;
    const TOO_LARGE: i16 = (127 + 63) << 7;

    #[inline(always)]
    fn compute<S: Simd>(op: Op, a: S::f32s, b: S::f32s, old: S::f32s) -> S::u32s {
        let bits: S::u32s = match op {
            Op::Multiply => a * b,
            Op::MultiplyAdd => float::plus_normal::<S>(old, a * b),
            Op::Add => a + b,
            Op::Subtract => a - b,
            Op::Max => return a.max(b).bitcast(),
            Op::Min => return a.min(b).bitcast(),
            Op::AtLeast => return (a.simd_ge(b).to_vector() & 1f32.to_bits() as i32).bitcast(),
            _ => return a.bitcast(),
        }
        .bitcast();
        bits + 0x7FFF + (bits >> 16 & 1)
    }

    let b = if op == Op::Copy { a } else { b };
    // One less makes 0 the greatest magnitude.
    let mut greatest = (a & i16::MAX).max(b & i16::MAX);
    let mut least = ((a - 1) & i16::MAX).min((b - 1) & i16::MAX);
    if op == Op::MultiplyAdd {
        (greatest, least) = (greatest.max(old & i16::MAX), least.min((old - 1) & i16::MAX));
    }
    if (greatest.simd_gt(TOO_LARGE - 1) | least.simd_lt(LEAST - 1)).any_true() {
        return None;
    }
    let (a, b, old) = (split::<S>(a), split::<S>(b), split::<S>(old));
    let rounded =
        join::<S>(compute::<S>(op, a[0], b[0], old[0]), compute::<S>(op, a[1], b[1], old[1]));
    let positive_zeros = rounded & !rounded.simd_eq(i16::MIN).to_vector();
    Some(positive_zeros.max(if relu { 0 } else { i16::MIN }))
}
