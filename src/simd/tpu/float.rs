//! The arithmetic of [`crate::num::bf16::Wide`] on vectors. Any NaN means overflow.

use fearless_simd::prelude::*;

/// How large some floats are, as the bits of magnitudes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Magnitudes {
    /// One less than the least, so that zeros wrap round and do not count.
    pub(super) below_least: u32,
    pub(super) greatest: u32,
}

/// Of none.
impl Default for Magnitudes {
    fn default() -> Self {
        Self::of(0)
    }
}

impl Magnitudes {
    #[inline(always)]
    pub fn of(bits: i32) -> Self {
        let greatest = (bits & i32::MAX) as u32;
        Self { below_least: greatest.wrapping_sub(1), greatest }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let below_least = self.below_least.min(other.below_least);
        Self { below_least, greatest: self.greatest.max(other.greatest) }
    }

    /// The least that is not 0. If all are, that of the largest float.
    pub fn least(self) -> f64 {
        f32::from_bits(self.below_least.min(f32::MAX.to_bits() - 1) + 1).into()
    }

    /// A NaN if there is one.
    pub fn greatest(self) -> f64 {
        f32::from_bits(self.greatest).into()
    }
}

#[inline(always)]
pub(super) fn normalize<S: Simd>(x: S::f32s) -> S::f32s {
    let bits: S::i32s = x.bitcast();
    let magnitude = bits & i32::MAX;
    let small = magnitude.simd_lt(f32::MIN_POSITIVE.to_bits() as i32).to_vector();
    let large = magnitude.simd_gt(f32::MAX.to_bits() as i32 - 1).to_vector();
    (bits & !small | large).bitcast()
}

#[inline(always)]
pub(super) fn times<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    normalize::<S>(a * b)
}

/// `a + b` rounded toward zero, if that is zero or a normal number.
///
/// Of the two ways to subtract the operands from their rounded sum, one is exact and gives the
/// rounding error. The other gives zero or a number of the same sign. Where that is also the sum's
/// sign, the sum went away from zero, and the float before it is the answer.
#[inline(always)]
pub(super) fn plus_normal<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    let nearest = a + b;
    let errors: [S::i32s; 2] = [((nearest - a) - b).bitcast(), ((nearest - b) - a).bitcast()];
    let bits: S::i32s = nearest.bitcast();
    let went_away = ((errors[0] | errors[1]) ^ (bits & i32::MIN)).simd_gt(0);
    (bits + went_away.to_vector()).bitcast()
}

#[inline(always)]
pub(super) fn plus<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    normalize::<S>(plus_normal::<S>(a, b))
}

#[inline(always)]
pub(super) fn max<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    (b.simd_gt(a) | b.is_nan()).select(b, a)
}

#[inline(always)]
pub(super) fn min<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    (b.simd_lt(a) | b.is_nan()).select(b, a)
}

/// The bf16 result, in the high half of each word. The low half is left over from rounding.
#[inline(always)]
pub(super) fn to_bf16<S: Simd>(x: S::f32s, relu: bool) -> S::u32s {
    /// From here up, a magnitude rounds to infinity.
    const TOO_LARGE: i32 = 0x7F7F_8000;
    let mut bits: S::i32s = x.bitcast();
    if relu {
        bits &= !x.simd_lt(0.0).to_vector();
    }
    let rounded = bits + 0x7FFF + (bits >> 16 & 1);
    let overflow = S::i32s::splat(x.token(), i32::from(crate::num::bf16::MAX) << 16);
    (bits & i32::MAX).simd_gt(TOO_LARGE - 1).select(overflow, rounded).cast_unsigned()
}
