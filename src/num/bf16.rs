//! The TPU's bf16 arithmetic, which is not IEEE 754.
//!
//! Values are widened to fp32 and summed there. There are no denormals, no -0, no infinities and
//! no NaN: too small a value is +0, and too large a value is "overflow", which never goes away.

/// The largest finite bf16, which also stands for overflow of either sign.
pub const MAX: u16 = 0x7F7F;

/// The f32 that these bf16 bits stand for in IEEE terms.
#[inline]
pub fn to_f32(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

/// The high half of an f32.
#[inline]
pub fn truncate(value: f32) -> u16 {
    (value.to_bits() >> 16) as u16
}

/// A value in the TPU's fp32 accumulator. Overflow is held as a NaN.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wide(pub f32);

impl Wide {
    pub const OVERFLOW: Self = Self(f32::NAN);

    /// Flushes what is too small and marks what is too large.
    #[inline]
    pub fn new(value: f32) -> Self {
        if value.abs() < f32::MIN_POSITIVE {
            Self(0.0)
        } else if value.abs() < f32::MAX {
            Self(value)
        } else {
            Self::OVERFLOW
        }
    }

    #[inline]
    pub fn is_overflow(self) -> bool {
        self.0.is_nan()
    }

    /// The product, which is exact for the operands that the TPU has.
    #[inline]
    pub fn times(self, other: Self) -> Self {
        Self::new(self.0 * other.0)
    }

    /// The sum, rounded toward zero.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        let nearest = a + b;
        // Knuth's two-sum: `nearest + error` is exactly `a + b`.
        let b_part = nearest - a;
        let error = (a - (nearest - b_part)) + (b - b_part);
        let rounded_away = error * nearest.signum() < 0.0;
        Self::new(f32::from_bits(nearest.to_bits() - u32::from(rounded_away)))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        if other.is_overflow() || other.0 > self.0 { other } else { self }
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        if other.is_overflow() || other.0 < self.0 { other } else { self }
    }

    /// The bits of a partial sum.
    #[inline]
    pub fn to_partial_sum(self) -> u32 {
        if self.is_overflow() { f32::MAX } else { self.0 }.to_bits()
    }

    /// The result: ReLU if asked, then rounded to nearest with ties to even.
    #[inline]
    pub fn to_bf16(self, relu: bool) -> u16 {
        if self.is_overflow() {
            return MAX;
        }
        let bits = if relu && self.0 < 0.0 { 0 } else { self.0.to_bits() };
        let rounded = ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16) as u16;
        if to_f32(rounded).is_infinite() { MAX } else { rounded }
    }
}
