//! Loads that widen, which the portable vectors can only do a whole vector of bytes at a time.

use fearless_simd::prelude::*;

/// A vector's worth of little-endian elements of `SIZE` bytes (1, 2 or 4), zero-extended to words.
#[inline(always)]
pub(super) fn load<S: Simd, const SIZE: usize>(simd: S, bytes: &[u8]) -> S::i32s {
    let bytes = &bytes[..SIZE * S::i32s::LEN];
    if SIZE == 4 {
        return S::u8s::from_slice(simd, bytes).bitcast();
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(words) = x86::load::<S, SIZE>(simd, bytes) {
        return words;
    }
    S::i32s::from_fn(
        simd,
        #[inline(always)]
        |lane| match SIZE {
            1 => i32::from(bytes[lane]),
            _ => i32::from(u16::from_le_bytes([bytes[2 * lane], bytes[2 * lane + 1]])),
        },
    )
}

/// Every `STEP`th byte (1 or 2) of two sources, as the low and the high 16-bit half of each word.
#[inline(always)]
pub(super) fn load_pairs<S: Simd, const STEP: usize>(
    simd: S,
    [low, high]: [&[u8]; 2],
    signed: bool,
) -> S::i32s {
    #[cfg(target_arch = "x86_64")]
    if let Some(words) = x86::load_pairs::<S, STEP>(simd, low, high, signed) {
        return words;
    }
    let halves: S::u16s =
        (load::<S, STEP>(simd, low) | load::<S, STEP>(simd, high) << 16).bitcast();
    if signed { ((halves << 8).cast_signed() >> 8).bitcast() } else { (halves & 0xFF).bitcast() }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, i32x8, i32x16, kernel, u8x16, u8x32};

    kernel!(
        /// The first `8 * size` bytes, for a size of 1 or 2.
        #[inline(always)]
        fn eight(avx2: Avx2, bytes: &[u8], size: usize) -> __m128i {
            match size {
                1 => _mm_cvtsi64_si128(bytemuck::pod_read_unaligned(&bytes[..8])),
                _ => u8x16::from_slice(avx2, &bytes[..16]).into(),
            }
        }
    );

    #[inline(always)]
    pub fn load<S: Simd, const SIZE: usize>(simd: S, bytes: &[u8]) -> Option<S::i32s> {
        kernel!(
            #[inline(always)]
            fn wide(avx512: Avx512, bytes: &[u8], size: usize) -> i32x16<Avx512> {
                match size {
                    1 => _mm512_cvtepu8_epi32(u8x16::from_slice(avx512, bytes).into()),
                    _ => _mm512_cvtepu16_epi32(u8x32::from_slice(avx512, bytes).into()),
                }
                .simd_into(avx512)
            }
        );
        kernel!(
            #[inline(always)]
            fn narrow(avx2: Avx2, bytes: &[u8], size: usize) -> i32x8<Avx2> {
                match size {
                    1 => _mm256_cvtepu8_epi32(eight(avx2, bytes, 1)),
                    _ => _mm256_cvtepu16_epi32(eight(avx2, bytes, 2)),
                }
                .simd_into(avx2)
            }
        );
        if let Some(avx512) = simd.level().as_avx512() {
            return Some(S::i32s::from_slice(simd, wide(avx512, bytes, SIZE).as_slice()));
        }
        Some(S::i32s::from_slice(simd, narrow(simd.level().as_avx2()?, bytes, SIZE).as_slice()))
    }

    /// For AVX2 alone: the later levels multiply bytes without widening them.
    #[inline(always)]
    pub fn load_pairs<S: Simd, const STEP: usize>(
        simd: S,
        low: &[u8],
        high: &[u8],
        signed: bool,
    ) -> Option<S::i32s> {
        kernel!(
            #[inline(always)]
            fn pairs(
                avx2: Avx2,
                low: &[u8],
                high: &[u8],
                step: usize,
                signed: bool,
            ) -> i32x8<Avx2> {
                let (low, high) = (eight(avx2, low, step), eight(avx2, high, step));
                let bytes = match step {
                    1 => _mm_unpacklo_epi8(low, high),
                    _ => _mm_or_si128(
                        _mm_and_si128(low, _mm_set1_epi16(0xFF)),
                        _mm_slli_epi16::<8>(high),
                    ),
                };
                if signed { _mm256_cvtepi8_epi16(bytes) } else { _mm256_cvtepu8_epi16(bytes) }
                    .simd_into(avx2)
            }
        );
        let avx2 = simd.level().as_avx2().filter(|_| S::i32s::LEN == 8)?;
        Some(S::i32s::from_slice(simd, pairs(avx2, low, high, STEP, signed).as_slice()))
    }
}
