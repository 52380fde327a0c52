//! The integers that references compute in.

use std::fmt::Display;
use std::ops::{Add, Mul, Shl, Shr, Sub};

use super::{AnySteps, Steps};

/// `i64`, which holds the product of two 32-bit values, or `i128` for arithmetic that is wider.
pub(crate) trait Int:
    Copy
    + Ord
    + Display
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    /// The low bits of `value`.
    fn truncate(value: i128) -> Self;

    /// The part of `steps` that computes in this type.
    fn steps(steps: &mut dyn AnySteps) -> &mut dyn Steps<Self>;

    /// The sum, cut to this type.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::truncate(self.into().wrapping_add(other.into()))
    }

    /// The product, cut to this type.
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self::truncate(self.into().wrapping_mul(other.into()))
    }

    /// How often 2^`bits` must be taken from it to give [`Int::wrap_to`].
    #[inline(always)]
    fn turns(self, bits: u32) -> Self {
        if bits >= Self::BITS {
            return Self::ZERO;
        }
        (self >> bits) + i64::from(self.wrap_to(bits) < Self::ZERO).into()
    }

    /// Reduces to a signed integer of `bits` bits.
    #[inline(always)]
    fn wrap_to(self, bits: u32) -> Self {
        let spare = Self::BITS.saturating_sub(bits);
        (self << spare) >> spare
    }
}

macro_rules! ints {
    ($($int:ty),*) => {$(
        impl Int for $int {
            const BITS: u32 = <$int>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(value: i128) -> Self {
                value as Self
            }

            fn steps(steps: &mut dyn AnySteps) -> &mut dyn Steps<Self> {
                steps
            }
        }
    )*};
}
ints!(i64, i128);
