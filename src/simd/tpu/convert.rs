//! Changes of width and format. Unless a function says otherwise, it takes whole blocks.
//!
//! Loops that only widen or interleave are scalar here, because the compiler vectorizes them.

use fearless_simd::prelude::*;

use super::float;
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

/// One word per byte.
pub(crate) fn widen(level: Level, bytes: &[u8], signed: bool, words: &mut [i32]) {
    with_sign!(level, signed, value => for (word, &byte) in words.iter_mut().zip(bytes) {
        *word = value(byte);
    });
}

/// One word per 16-bit integer that is stored as a low and a high plane.
pub(crate) fn join_planes(level: Level, low: &[u8], high: &[u8], signed: bool, words: &mut [i32]) {
    with_sign!(level, signed, value => for ((word, &low), &high) in words.iter_mut().zip(low).zip(high) {
        *word = value(high) << 8 | i32::from(low);
    });
}

/// One word per pair of bytes, one from each buffer, as two 16-bit integers.
pub(crate) fn pair(level: Level, low: &[u8], high: &[u8], signed: bool, words: &mut [i32]) {
    with_sign!(level, signed, value => for ((word, &low), &high) in words.iter_mut().zip(low).zip(high) {
        *word = value(high) << 16 | value(low) & 0xFFFF;
    });
}

/// Widens any number of bytes to 16 bits, two to a word. Each group of `group` starts a new word.
pub(crate) fn weight_pairs(
    level: Level,
    bytes: &[u8],
    group: usize,
    signed: bool,
    words: &mut [i32],
) {
    let halves: &mut [i16] = bytemuck::cast_slice_mut(words);
    if group.is_multiple_of(2) {
        with_sign!(level, signed, value => for (half, &byte) in halves.iter_mut().zip(bytes) {
            *half = value(byte) as i16;
        });
        return;
    }
    if group == 1 {
        with_sign!(level, signed, value => for (pair, &byte) in halves.as_chunks_mut().0.iter_mut().zip(bytes) {
            *pair = [value(byte) as i16, 0];
        });
        return;
    }
    for (halves, bytes) in halves.chunks_mut(group + 1).zip(bytes.chunks(group)) {
        for (half, &byte) in halves.iter_mut().zip(bytes) {
            *half = if signed { i16::from(byte as i8) } else { i16::from(byte) };
        }
        halves[group] = 0;
    }
}

/// The `size` bytes, 1 or 2, from bit `position` of each word.
pub(crate) fn extract(level: Level, words: &[i32], position: u32, size: usize, bytes: &mut [u8]) {
    #[inline(always)]
    fn load<S: Simd>(simd: S, words: &[i32], index: usize, position: u32) -> S::i32s {
        S::i32s::from_slice(simd, &words[index * S::i32s::LEN..][..S::i32s::LEN]) >> position
    }

    #[inline(always)]
    fn kernel<S: Simd, const SIZE: usize>(simd: S, words: &[i32], position: u32, bytes: &mut [u8]) {
        for (words, bytes) in
            words.chunks_exact(S::u8s::LEN / SIZE).zip(bytes.chunks_exact_mut(S::u8s::LEN))
        {
            let (a, b) = (load(simd, words, 0, position), load(simd, words, 1, position));
            if SIZE == 2 {
                a.narrow(b).bitcast::<S::u8s>().store_slice(bytes);
            } else {
                let (c, d) = (load(simd, words, 2, position), load(simd, words, 3, position));
                saturate_to_bytes::<S>([a & 0xFF, b & 0xFF, c & 0xFF, d & 0xFF], true)
                    .store_slice(bytes);
            }
        }
    }
    match size {
        1 => on_level!(level, simd => kernel::<_, 1>(simd, words, position, bytes)),
        _ => on_level!(level, simd => kernel::<_, 2>(simd, words, position, bytes)),
    }
}

/// One vector of little-endian bf16 elements as two vectors of f32 bits.
#[inline(always)]
fn widen_bf16<S: Simd>(simd: S, bytes: &[u8]) -> [S::i32s; 2] {
    let (low, high) = S::u8s::from_slice(simd, bytes).bitcast::<S::u16s>().widen();
    [(low << 16).cast_signed(), (high << 16).cast_signed()]
}

/// bf16 elements as operands of the TPU's arithmetic.
pub(crate) fn bf16_to_words(level: Level, bytes: &[u8], words: &mut [i32]) {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, bytes: &[u8], words: &mut [i32]) {
        let width = S::i32s::LEN;
        for (bytes, words) in bytes.chunks_exact(4 * width).zip(words.chunks_exact_mut(2 * width)) {
            let [low, high] = widen_bf16(simd, bytes);
            float::normalize::<S>(low.bitcast())
                .bitcast::<S::i32s>()
                .store_slice(&mut words[..width]);
            float::normalize::<S>(high.bitcast())
                .bitcast::<S::i32s>()
                .store_slice(&mut words[width..]);
        }
    }
    on_level!(level, simd => kernel(simd, bytes, words));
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

/// The range of the biased exponents of some bf16 values, apart from those that count as zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exponents {
    lowest: i32,
    highest: i32,
}

/// Of any number of little-endian bf16 elements.
pub(crate) fn exponents(level: Level, bytes: &[u8]) -> Exponents {
    on_level!(level, _simd => {
        let (mut below_lowest, mut highest) = (255, 0);
        for &element in bytes.as_chunks().0 {
            let exponent = i16::from_le_bytes(element) >> 7 & 0xFF;
            below_lowest = below_lowest.min((exponent - 1) & 0xFF);
            highest = highest.max(exponent);
        }
        Exponents { lowest: i32::from(below_lowest) + 1, highest: highest.into() }
    })
}

impl Exponents {
    /// Whether every product of these values and others, and every sum of up to `terms` such
    /// products, is zero or a normal f32 short of the largest.
    pub fn products_stay_normal(self, other: Self, terms: usize) -> bool {
        // A value is a multiple of 2^(exponent - 134) and smaller than 2^(exponent - 126).
        let finest = self.lowest + other.lowest - 2 * 134;
        let largest =
            self.highest + other.highest - 2 * 126 + terms.next_power_of_two().ilog2() as i32;
        self.highest.max(other.highest) < 255 && finest >= -126 && largest <= 127
    }
}
