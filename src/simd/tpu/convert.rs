//! Changes of width and format.
//!
//! Loops that only widen or interleave are scalar here, because the compiler vectorizes them.

use fearless_simd::prelude::*;

use super::Magnitudes;
use super::lanes::load;
use crate::simd::primitives::{round_to_int, saturate_to_bytes};
use crate::simd::{Level, on_level};

/// Evaluates `$body` on `$level`, with `$value` reading a byte as signed or as unsigned.
macro_rules! with_sign {
    ($level:expr, $signed:expr, $value:ident => $body:expr) => {
        if $signed {
            let $value = |byte: u8| i32::from(byte as i8);
            on_level!($level, _simd => $body)
        } else {
            let $value = |byte: u8| i32::from(byte);
            on_level!($level, _simd => $body)
        }
    };
}

/// Widens any number of bytes to 16 bits.
pub(crate) fn widen(level: Level, bytes: &[u8], signed: bool, halves: &mut [i16]) {
    with_sign!(level, signed, value => for (half, &byte) in halves.iter_mut().zip(bytes) {
        *half = value(byte) as i16;
    });
}

/// The sum of any number of signed bytes, wrapping.
pub(crate) fn sum(level: Level, bytes: &[u8]) -> i32 {
    on_level!(level, _simd => bytes.iter().fold(0, |sum: i32, &byte| sum.wrapping_add((byte as i8).into())))
}

/// Widens any number of little-endian bf16 elements to f32.
pub(crate) fn bf16_to_words(level: Level, bytes: &[u8], words: &mut [i32]) -> Magnitudes {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, bytes: &[u8], words: &mut [i32]) -> Magnitudes {
        let (width, count) = (S::i32s::LEN, bytes.len() / 2);
        let (mut below_least, mut greatest) = (S::u32s::splat(simd, !0), S::u32s::splat(simd, 0));
        for (bytes, words) in bytes.chunks_exact(2 * width).zip(words.chunks_exact_mut(width)) {
            let word = load::<S, 2>(simd, bytes) << 16;
            let magnitude = (word & i32::MAX).cast_unsigned();
            (below_least, greatest) = (below_least.min(magnitude - 1), greatest.max(magnitude));
            word.store_slice(words);
        }
        let mut all =
            Magnitudes { below_least: below_least.reduce_min(), greatest: greatest.reduce_max() };
        for index in count - count % width..count {
            words[index] = i32::from_le_bytes([0, 0, bytes[2 * index], bytes[2 * index + 1]]);
            all = all.and(Magnitudes::of(words[index]));
        }
        all
    }
    on_level!(level, simd => kernel(simd, bytes, words))
}

/// One vector of little-endian bf16 elements as two vectors of f32 bits.
#[inline(always)]
fn widen_bf16<S: Simd>(simd: S, bytes: &[u8]) -> [S::i32s; 2] {
    let (low, high) = S::u8s::from_slice(simd, bytes).bitcast::<S::u16s>().widen();
    [(low << 16).cast_signed(), (high << 16).cast_signed()]
}

/// 8-bit integers as bf16, which is exact.
pub(crate) fn bytes_to_bf16(level: Level, bytes: &[u8], signed: bool, results: &mut [u8]) {
    with_sign!(level, signed, value => for (result, &byte) in results.as_chunks_mut().0.iter_mut().zip(bytes) {
        *result = crate::num::bf16::truncate(value(byte) as f32).to_le_bytes();
    });
}

/// How bf16 becomes an 8-bit integer. It always saturates, and a NaN does so by its sign.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ToBytes {
    pub signed: bool,
    /// Without this, to nearest with ties to even.
    pub toward_zero: bool,
    /// Infinities and magnitudes from 2^64 up give 0.
    pub huge_is_zero: bool,
}

pub(crate) fn bf16_to_bytes(level: Level, bytes: &[u8], rule: ToBytes, results: &mut [u8]) {
    #[inline(always)]
    fn whole<S: Simd>(bits: S::i32s, rule: ToBytes) -> S::i32s {
        let limit = |value: f32| value.to_bits() as i32;
        let mut magnitude = bits & i32::MAX;
        if rule.huge_is_zero {
            magnitude &= !(magnitude.simd_ge(limit(18446744073709551616.0))
                & magnitude.simd_le(limit(f32::INFINITY)))
            .to_vector();
        }
        let value: S::f32s = (magnitude.min(limit(256.0)) | bits & i32::MIN).bitcast();
        if rule.toward_zero { value.to_int() } else { round_to_int::<S>(value) }
    }

    #[inline(always)]
    fn kernel<S: Simd>(simd: S, bytes: &[u8], rule: ToBytes, results: &mut [u8]) {
        let width = S::u8s::LEN;
        for (bytes, results) in bytes.chunks_exact(2 * width).zip(results.chunks_exact_mut(width)) {
            let ([a, b], [c, d]) =
                (widen_bf16(simd, &bytes[..width]), widen_bf16(simd, &bytes[width..]));
            let values = [
                whole::<S>(a, rule),
                whole::<S>(b, rule),
                whole::<S>(c, rule),
                whole::<S>(d, rule),
            ];
            saturate_to_bytes::<S>(values, !rule.signed).store_slice(results);
        }
    }
    on_level!(level, simd => kernel(simd, bytes, rule, results));
}
