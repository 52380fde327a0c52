//! The few steps for which an instruction set's own form is measurably faster than the portable one.

use fearless_simd::prelude::*;

/// The 64-bit products of the even lanes of `a` and `b`, as unsigned numbers.
#[inline(always)]
pub(crate) fn multiply_even<S: Simd>(a: S::u32s, b: S::u32s) -> S::u64s {
    #[cfg(target_arch = "x86_64")]
    if let Some(product) = x86::multiply_even::<S>(a, b) {
        return product;
    }
    a.unzip_low(a).widening_mul(b.unzip_low(b)).0
}

/// Rounds to nearest, ties to even. NaN and values outside `i32` give `i32::MIN`, as on x86.
#[inline(always)]
pub(crate) fn round_to_int<S: Simd>(value: S::f32s) -> S::i32s {
    #[cfg(target_arch = "x86_64")]
    if let Some(rounded) = x86::round_to_int::<S>(value) {
        return rounded;
    }
    let fits = value.abs().simd_lt(2147483648.0);
    fits.select(value.round_ties_even().to_int(), S::i32s::splat(value.token(), i32::MIN))
}

/// Saturates four vectors to `u8` or `i8`, keeping their order.
#[inline(always)]
pub(crate) fn saturate_to_bytes<S: Simd>(values: [S::i32s; 4], unsigned: bool) -> S::u8s {
    #[cfg(target_arch = "x86_64")]
    if let Some(bytes) = x86::saturate_to_bytes::<S>(values, unsigned) {
        return bytes;
    }
    let [a, b, c, d] = values;
    let (low, high) = (a.saturating_narrow(b), c.saturating_narrow(d));
    if unsigned {
        low.saturating_sub(128).saturating_narrow(high.saturating_sub(128)).cast_unsigned() ^ 0x80
    } else {
        low.saturating_narrow(high).cast_unsigned()
    }
}

/// Widens one vector's worth of `u8` or `i8` to two vectors.
#[inline(always)]
pub(crate) fn widen_bytes<S: Simd>(simd: S, bytes: &[u8], unsigned: bool) -> [S::i16s; 2] {
    let bytes = S::u8s::from_slice(simd, bytes);
    if unsigned {
        let (low, high) = bytes.widen();
        [low.cast_signed(), high.cast_signed()]
    } else {
        bytes.cast_signed().widen().into()
    }
}

/// Returns the result of an intrinsic if `$simd` has the level. The slices only tell the compiler that the
/// generic vector type is the concrete one; no copy remains.
#[cfg(target_arch = "x86_64")]
macro_rules! try_intrinsic {
    ($simd:ident.$level:ident() as $Token:ident, $intrinsic:ident($($value:ident),*),
     $In:ident -> $Out:ident as $Generic:ty) => {
        if let Some(token) = $simd.level().$level() {
            kernel!(
                #[inline(always)]
                fn apply(token: $Token $(, $value: $In<fearless_simd::$Token>)*)
                    -> $Out<fearless_simd::$Token> {
                    $intrinsic($($value.into()),*).simd_into(token)
                }
            );
            let result = apply(token $(, $In::from_slice(token, $value.as_slice()))*);
            return <$Generic>::from_slice($simd, result.as_slice()).into();
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use try_intrinsic;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{f32x4, f32x8, f32x16, i32x4, i32x8, i32x16, kernel};
    use fearless_simd::{u8x32, u8x64, u32x4, u32x8, u32x16, u64x2, u64x4, u64x8};

    use crate::simd::blocks::each;

    #[inline(always)]
    pub fn multiply_even<S: Simd>(a: S::u32s, b: S::u32s) -> Option<S::u64s> {
        let simd = a.token();
        try_intrinsic!(simd.as_avx512() as Avx512, _mm512_mul_epu32(a, b), u32x16 -> u64x8 as S::u64s);
        try_intrinsic!(simd.as_avx2() as Avx2, _mm256_mul_epu32(a, b), u32x8 -> u64x4 as S::u64s);
        try_intrinsic!(simd.as_sse2() as Sse2, _mm_mul_epu32(a, b), u32x4 -> u64x2 as S::u64s);
        None
    }

    #[inline(always)]
    pub fn round_to_int<S: Simd>(a: S::f32s) -> Option<S::i32s> {
        let simd = a.token();
        try_intrinsic!(simd.as_avx512() as Avx512, _mm512_cvtps_epi32(a), f32x16 -> i32x16 as S::i32s);
        try_intrinsic!(simd.as_avx2() as Avx2, _mm256_cvtps_epi32(a), f32x8 -> i32x8 as S::i32s);
        try_intrinsic!(simd.as_sse2() as Sse2, _mm_cvtps_epi32(a), f32x4 -> i32x4 as S::i32s);
        None
    }

    /// x86 packs within 128-bit parts. One permutation at the end replaces three.
    #[inline(always)]
    pub fn saturate_to_bytes<S: Simd>(values: [S::i32s; 4], unsigned: bool) -> Option<S::u8s> {
        kernel!(
            #[inline(always)]
            fn pack(avx2: Avx2, v: [__m256i; 4], unsigned: bool) -> u8x32<fearless_simd::Avx2> {
                let (low, high) = (_mm256_packs_epi32(v[0], v[1]), _mm256_packs_epi32(v[2], v[3]));
                let bytes = match unsigned {
                    true => _mm256_packus_epi16(low, high),
                    false => _mm256_packs_epi16(low, high),
                };
                _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
                    .simd_into(avx2)
            }
        );
        kernel!(
            #[inline(always)]
            fn pack_wide(
                avx512: Avx512,
                v: [__m512i; 4],
                unsigned: bool,
            ) -> u8x64<fearless_simd::Avx512> {
                let (low, high) = (_mm512_packs_epi32(v[0], v[1]), _mm512_packs_epi32(v[2], v[3]));
                let bytes = match unsigned {
                    true => _mm512_packus_epi16(low, high),
                    false => _mm512_packs_epi16(low, high),
                };
                let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
                _mm512_permutexvar_epi32(order, bytes).simd_into(avx512)
            }
        );
        let simd = values[0].token();
        if let Some(avx512) = simd.level().as_avx512() {
            let raw = each!(values, v => i32x16::from_slice(avx512, v.as_slice()).into());
            return Some(S::u8s::from_slice(simd, pack_wide(avx512, raw, unsigned).as_slice()));
        }
        let avx2 = simd.level().as_avx2()?;
        let raw = each!(values, v => i32x8::from_slice(avx2, v.as_slice()).into());
        Some(S::u8s::from_slice(simd, pack(avx2, raw, unsigned).as_slice()))
    }
}
