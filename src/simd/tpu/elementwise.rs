//! Element-wise arithmetic on buffers of one length, a multiple of [`super::BLOCK`] elements.

use fearless_simd::prelude::*;

use super::float;
use crate::simd::{Level, on_level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Multiply,
    /// Adds the product to what the results held before.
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

/// On 32-bit words. A multiply-add shifts the old sums left first.
pub(crate) fn integers(
    level: Level,
    op: Op,
    a: &[i32],
    b: &[i32],
    left_shift: u32,
    sums: &mut [i32],
) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, op: Op, a: &[i32], b: &[i32], left_shift: u32, sums: &mut [i32]) {
        let width = S::i32s::LEN;
        for ((a, b), sums) in
            a.chunks_exact(width).zip(b.chunks_exact(width)).zip(sums.chunks_exact_mut(width))
        {
            let (a, b) = (S::i32s::from_slice(simd, a), S::i32s::from_slice(simd, b));
            let sum = match op {
                Op::Multiply => a * b,
                Op::MultiplyAdd => (S::i32s::from_slice(simd, sums) << left_shift) + a * b,
                Op::Add => a + b,
                Op::Subtract => a - b,
                Op::Max => a.max(b),
                Op::Min => a.min(b),
                Op::And => a & b,
                Op::Or => a | b,
                Op::Xor => a ^ b,
                Op::Copy => a,
                Op::AtLeast => a.simd_ge(b).to_vector() & 1,
            };
            sum.store_slice(sums);
        }
    }
    on_level!(level, simd => kernel(simd, op, a, b, left_shift, sums));
}

/// On little-endian bf16 elements. The logical operations have no such form and give `a`.
pub(crate) fn floats(level: Level, op: Op, a: &[u8], b: &[u8], relu: bool, results: &mut [u8]) {
    /// The even and the odd elements of a vector, as f32.
    #[inline(always)]
    fn load<S: Simd>(simd: S, bytes: &[u8]) -> [S::f32s; 2] {
        let pairs: S::u32s = S::u8s::from_slice(simd, bytes).bitcast();
        [(pairs << 16).bitcast(), (pairs & 0xFFFF_0000).bitcast()]
    }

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

    #[inline(always)]
    fn kernel<S: Simd>(simd: S, op: Op, a: &[u8], b: &[u8], relu: bool, results: &mut [u8]) {
        let width = S::u8s::LEN;
        for ((a, b), results) in
            a.chunks_exact(width).zip(b.chunks_exact(width)).zip(results.chunks_exact_mut(width))
        {
            let (a, b, old) = (load(simd, a), load(simd, b), load(simd, results));
            let even = compute::<S>(op, a[0], b[0], old[0], relu);
            let odd = compute::<S>(op, a[1], b[1], old[1], relu);
            (even >> 16 | odd & 0xFFFF_0000).bitcast::<S::u8s>().store_slice(results);
        }
    }

    // One loop per operation, so that none carries the others' constants.
    macro_rules! specialize {
        ($($Op:ident)+) => {
            match op {
                $(Op::$Op => on_level!(level, simd => kernel(simd, Op::$Op, a, b, relu, results)),)+
                _ => on_level!(level, simd => kernel(simd, Op::Copy, a, b, relu, results)),
            }
        };
    }
    specialize!(Multiply MultiplyAdd Add Subtract Max Min AtLeast);
}
