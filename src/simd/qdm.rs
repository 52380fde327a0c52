//! The QDM multiply and shift on one vector.

use fearless_simd::prelude::*;

use super::primitives::multiply_even;

/// `(a * multiplier + 2^30) >> 31`, wrapping.
#[inline(always)]
pub(crate) fn high_multiply<S: Simd>(a: S::i32s, multiplier: S::i32s) -> S::i32s {
    let (low, high) = a.widening_mul(multiplier);
    // Only the low 32 bits are kept, so the cheaper logical shift serves.
    let (low, high) = ((low + (1 << 30)).cast_unsigned(), (high + (1 << 30)).cast_unsigned());
    (low >> 31).narrow(high >> 31).cast_signed()
}

/// `value / 2^bits` with ties away from zero, for `bits` in 0..32.
#[inline(always)]
pub(crate) fn rounding_shift<S: Simd>(value: S::i32s, bits: S::i32s) -> S::i32s {
    let half = (S::u32s::splat(value.token(), 1) << bits.cast_unsigned()) >> 1;
    let magnitude = ((value.unsigned_abs() + half) >> bits.cast_unsigned()).cast_signed();
    let sign = value >> 31;
    (magnitude ^ sign) - sign
}

/// Both roundings, for any multiplier and any shifts in 0..32.
#[inline(always)]
pub(crate) fn rescale<S: Simd>(
    a: S::i32s,
    left: S::i32s,
    multiplier: S::i32s,
    right: S::i32s,
) -> S::i32s {
    rounding_shift::<S>(high_multiply::<S>(a << left, multiplier), right)
}

/// The bias and both roundings of an ordinary channel, folded into one multiply-add.
///
/// With `a = sum + bias`, the two roundings are `(t - (a < 0)) >> s` for
/// `t = (a * m + 2^30 + 2^(30+s)) >> 31`. Taking `a + 2^31` and `2m` as unsigned factors puts `t`
/// in the high half of a 64-bit product, and what the 2^31 adds to it is a constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Folded {
    pub bias: i32,
    pub multiplier: u32,
    pub addend: u64,
    pub shift: i32,
}

impl Folded {
    /// `None` unless the multiplier is not negative, the shift is in 1..32 and `t` fits 32 bits.
    pub fn new(bias: i32, multiplier: u32, rshift: i8) -> Option<Self> {
        let half = (1..32).contains(&rshift).then(|| 1u64 << (rshift - 1))?;
        let m = u64::from(multiplier);
        (m + half < 1 << 31).then(|| Self {
            bias: bias ^ i32::MIN,
            multiplier: 2 * multiplier,
            // One too low: `apply` adds it back where `a` is not negative.
            addend: ((half - 1) << 32 | 1 << 31).wrapping_sub(m << 32),
            shift: rshift.into(),
        })
    }

    /// The constants of [`Folded::apply`] for two neighbouring lanes.
    pub fn pair(even: Self, odd: Self) -> [[i32; 2]; 6] {
        [
            [even.bias, odd.bias],
            [even.multiplier as i32; 2],
            [odd.multiplier as i32; 2],
            bytemuck::cast(even.addend),
            bytemuck::cast(odd.addend),
            [even.shift, odd.shift],
        ]
    }

    /// The constants of [`Folded::apply`] with this channel in every lane.
    #[inline(always)]
    pub fn splat<S: Simd>(self, simd: S) -> [S::i32s; 6] {
        let multiplier = S::u32s::splat(simd, self.multiplier).cast_signed();
        let addend = S::u64s::splat(simd, self.addend).bitcast();
        let (bias, shift) = (S::i32s::splat(simd, self.bias), S::i32s::splat(simd, self.shift));
        [bias, multiplier, multiplier, addend, addend, shift]
    }

    #[inline(always)]
    pub fn apply<S: Simd>(sum: S::i32s, constants: [S::i32s; 6]) -> S::i32s {
        let [bias, even_multiplier, odd_multiplier, even_addend, odd_addend, shift] = constants;
        let a = (sum + bias).cast_unsigned();
        let a_odd = (a.bitcast::<S::u64s>() >> 32).bitcast();
        let even = multiply_even::<S>(a, even_multiplier.cast_unsigned());
        let odd = multiply_even::<S>(a_odd, odd_multiplier.cast_unsigned());
        let even = (even + even_addend.bitcast::<S::u64s>()) >> 32;
        let odd = odd + odd_addend.bitcast::<S::u64s>();
        let t: S::u32s = (even | odd & 0xffff_ffff_0000_0000).bitcast();
        (t + (a >> 31)).cast_signed() >> shift
    }
}
