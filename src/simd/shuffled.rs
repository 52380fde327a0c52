//! From bytes to 32 bits and back, with the elements in whatever order is cheapest in between.
//!
//! x86 widens and narrows within 128-bit blocks, and the two shuffles undo each other. That
//! serves a kernel which treats every element alike, if it uses all three steps from here.

use fearless_simd::prelude::*;

#[cfg(target_arch = "x86_64")]
pub(super) use x86::{multiply, saturate, widen};
#[cfg(not(target_arch = "x86_64"))]
pub(super) use {super::primitives::saturate_to_bytes as saturate, portable::*};

#[cfg(not(target_arch = "x86_64"))]
mod portable {
    use super::*;

    #[inline(always)]
    pub fn widen<S: Simd>(bytes: S::u8s) -> [S::i16s; 2] {
        let (low, high) = bytes.widen();
        [low.cast_signed(), high.cast_signed()]
    }

    #[inline(always)]
    pub fn multiply<S: Simd>(a: S::i16s, b: S::i16s) -> (S::i32s, S::i32s) {
        a.widening_mul(b)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{kernel, u8x16, u8x32, u8x64};

    use super::super::primitives::try_intrinsic;
    use super::*;

    macro_rules! at_each_width {
        ($($name:ident: $sse2:ident, $avx2:ident, $avx512:ident;)*) => {$(
            #[inline(always)]
            fn $name<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
                let simd = a.token();
                try_intrinsic!(simd.as_avx512() as Avx512, $avx512(a, b), u8x64 -> u8x64 as S::u8s);
                try_intrinsic!(simd.as_avx2() as Avx2, $avx2(a, b), u8x32 -> u8x32 as S::u8s);
                try_intrinsic!(simd.as_sse2() as Sse2, $sse2(a, b), u8x16 -> u8x16 as S::u8s);
                unreachable!("every x86-64 level has SSE2")
            }
        )*};
    }

    at_each_width! {
        zip_low_8: _mm_unpacklo_epi8, _mm256_unpacklo_epi8, _mm512_unpacklo_epi8;
        zip_high_8: _mm_unpackhi_epi8, _mm256_unpackhi_epi8, _mm512_unpackhi_epi8;
        zip_low_16: _mm_unpacklo_epi16, _mm256_unpacklo_epi16, _mm512_unpacklo_epi16;
        zip_high_16: _mm_unpackhi_epi16, _mm256_unpackhi_epi16, _mm512_unpackhi_epi16;
        multiply_high: _mm_mulhi_epi16, _mm256_mulhi_epi16, _mm512_mulhi_epi16;
        pack_i16: _mm_packs_epi32, _mm256_packs_epi32, _mm512_packs_epi32;
        pack_i8: _mm_packs_epi16, _mm256_packs_epi16, _mm512_packs_epi16;
        pack_u8: _mm_packus_epi16, _mm256_packus_epi16, _mm512_packus_epi16;
    }

    #[inline(always)]
    pub fn widen<S: Simd>(bytes: S::u8s) -> [S::i16s; 2] {
        let zero = S::u8s::splat(bytes.token(), 0);
        [zip_low_8::<S>(bytes, zero).bitcast(), zip_high_8::<S>(bytes, zero).bitcast()]
    }

    #[inline(always)]
    pub fn multiply<S: Simd>(a: S::i16s, b: S::i16s) -> (S::i32s, S::i32s) {
        let (low, high) = ((a * b).bitcast(), multiply_high::<S>(a.bitcast(), b.bitcast()));
        (zip_low_16::<S>(low, high).bitcast(), zip_high_16::<S>(low, high).bitcast())
    }

    #[inline(always)]
    pub fn saturate<S: Simd>([a, b, c, d]: [S::i32s; 4], unsigned: bool) -> S::u8s {
        let (low, high) =
            (pack_i16::<S>(a.bitcast(), b.bitcast()), pack_i16::<S>(c.bitcast(), d.bitcast()));
        if unsigned { pack_u8::<S>(low, high) } else { pack_i8::<S>(low, high) }
    }
}
