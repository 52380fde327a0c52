//! Element-wise arithmetic on bytes, where 16 bits hold every step.

use fearless_simd::prelude::*;

use super::zip::{Run, Second, zip};
use crate::simd::{Level, on_level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShortOp {
    /// The product must be below `i16::MAX`.
    Multiply,
    /// Half the sum of such a product and a signed operand of two planes, rounded down. The whole
    /// sum would need 17 bits.
    HalfMultiplyAdd,
    Max,
    Min,
}

/// An operation on two 8-bit operands, and its output stage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Short {
    pub op: ShortOp,
    pub signed: [bool; 2],
    /// A right shift that rounds down, below 16.
    pub shift: u32,
    /// Then one more bit goes, with ties up.
    pub round: bool,
    pub limits: [i16; 2],
    /// Of the result: 1 or 2.
    pub planes: usize,
}

pub(crate) fn run(level: Level, short: Short, runs: &[Run], second: Second, memory: &mut [u8]) {
    macro_rules! with {
        ($Op:ident, $sources:literal, $targets:literal) => {
            on_level!(level, simd => {
                kernel::<_, $sources, $targets>(simd, ShortOp::$Op, short, runs, second, memory)
            })
        };
    }
    match (short.op, short.planes) {
        (ShortOp::Multiply, 1) => with!(Multiply, 2, 1),
        (ShortOp::Multiply, _) => with!(Multiply, 2, 2),
        (ShortOp::HalfMultiplyAdd, 1) => with!(HalfMultiplyAdd, 4, 1),
        (ShortOp::HalfMultiplyAdd, _) => with!(HalfMultiplyAdd, 4, 2),
        (ShortOp::Max, _) => with!(Max, 2, 1),
        (ShortOp::Min, _) => with!(Min, 2, 1),
    }
}

/// The low bytes of two vectors side by side, and their high bytes. It is its own inverse, so it
/// turns two planes into the even and the odd values, and back.
#[inline(always)]
fn transpose<S: Simd>(a: S::u16s, b: S::u16s) -> [S::u16s; 2] {
    [a & 0xFF | b << 8, a >> 8 | b & 0xFF00]
}

#[inline(always)]
fn kernel<S: Simd, const N: usize, const M: usize>(
    simd: S,
    op: ShortOp,
    Short { signed, shift, round, limits: [min, max], .. }: Short,
    runs: &[Run],
    second: Second,
    memory: &mut [u8],
) {
    /// The even and the odd bytes.
    #[inline(always)]
    fn widen<S: Simd>(bytes: S::u8s, signed: bool) -> [S::i16s; 2] {
        let (pairs, kept): (S::i16s, _) = (bytes.bitcast(), if signed { -1 } else { 0xFF });
        [(pairs << 8) >> 8 & kept, pairs >> 8 & kept]
    }

    zip::<S, N, M>(
        simd,
        runs,
        second,
        memory,
        #[inline(always)]
        |operands| {
            let (a, b) = (widen::<S>(operands[0], signed[0]), widen::<S>(operands[1], signed[1]));
            let old = transpose::<S>(operands[N - 2].bitcast(), operands[N - 1].bitcast());
            let mut results = old;
            for half in 0..2 {
                let (a, b, old) = (a[half], b[half], old[half].cast_signed());
                let value = match op {
                    ShortOp::Multiply => a * b,
                    ShortOp::HalfMultiplyAdd => (old & (a * b)) + ((old ^ (a * b)) >> 1),
                    ShortOp::Max => a.max(b),
                    ShortOp::Min => a.min(b),
                };
                let shifted = ((value >> shift) + i16::from(round)) >> u32::from(round);
                results[half] = shifted.max(min).min(max).cast_unsigned();
            }
            let planes = transpose::<S>(results[0], results[1]);
            let mut bytes = [planes[0].bitcast(); M];
            bytes[M - 1] = planes[M - 1].bitcast();
            bytes
        },
    );
}
