//! Kernels that multiply two quantized tensors.

use fearless_simd::prelude::*;

use super::blocks::{each, map_blocks};
use super::float::{mul_add, to_ints};
use super::qdm::rescale;
use super::shuffled::{multiply, saturate, widen};
use super::{Level, on_level};
use crate::num::{Rounding, ToInt};

/// How the two differences from the zero points become the result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Product {
    /// The integer product goes through the QDM steps.
    Qdm { multiplier: u32, left: u32, right: u32 },
    /// The integer product times one `f32` ratio, ties to even.
    Ratio { ratio: f32, fused: bool, platform: ToInt },
    /// Each operand is dequantized first. The scales are those of a, b and y.
    Dequantized { scales: [f32; 3], rule: Rounding },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Multiply {
    pub product: Product,
    /// Of a, b and y.
    pub zero_points: [i16; 3],
    pub unsigned: bool,
}

impl Multiply {
    /// `b` is as long as `a`, or has one element.
    pub fn run(self, level: Level, a: &[u8], b: &[u8], out: &mut [u8]) {
        if let (&[b], true) = (b, a.len() > 1) {
            let repeated = [b; 1024];
            for (a, out) in a.chunks(repeated.len()).zip(out.chunks_mut(repeated.len())) {
                self.run(level, a, &repeated[..a.len()], out);
            }
            return;
        }
        // Naming the usual choices lets the compiler drop the others from its loop.
        match self.product {
            Product::Ratio { ratio, fused: false, platform: ToInt::X86 } => {
                on_level!(level, simd => {
                    let product = Product::Ratio { ratio, fused: false, platform: ToInt::X86 };
                    Self { product, ..self }.with(simd, a, b, out);
                });
            }
            _ => on_level!(level, simd => self.with(simd, a, b, out)),
        }
    }

    #[inline(always)]
    fn with<S: Simd>(self, simd: S, a: &[u8], b: &[u8], out: &mut [u8]) {
        map_blocks::<S, _, _, 2>(
            [a, b],
            out,
            #[inline(always)]
            |[a, b]| saturate::<S>(self.block(simd, a, b), self.unsigned),
        );
    }

    /// The differences from the zero point. Flipping the top bit adds 128 to a signed byte.
    #[inline(always)]
    fn centre<S: Simd>(self, simd: S, bytes: &[u8], zero_point: i16) -> [S::i16s; 2] {
        let flip: u8 = if self.unsigned { 0 } else { 0x80 };
        let ([low, high], zero_point) =
            (widen::<S>(S::u8s::from_slice(simd, bytes) ^ flip), zero_point + i16::from(flip));
        [low - zero_point, high - zero_point]
    }

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, a: &[u8], b: &[u8]) -> [S::i32s; 4] {
        let [a_zero, b_zero, y_zero] = self.zero_points;
        let ([a0, a1], [b0, b1]) = (self.centre(simd, a, a_zero), self.centre(simd, b, b_zero));
        let products = join::<S>(multiply::<S>(a0, b0), multiply::<S>(a1, b1));
        match self.product {
            Product::Qdm { multiplier, left, right } => {
                let (left, right) =
                    (S::i32s::splat(simd, left as i32), S::i32s::splat(simd, right as i32));
                let multiplier = S::i32s::splat(simd, multiplier as i32);
                each!(products, p => rescale::<S>(p, left, multiplier, right) + i32::from(y_zero))
            }
            Product::Ratio { ratio, fused, platform } => {
                let scaled =
                    mul_add::<S>(each!(products, p => p.to_float()), ratio, y_zero.into(), fused);
                to_ints::<S>(scaled, Rounding::HalfEven, platform)
            }
            Product::Dequantized { scales: [a_scale, b_scale, y_scale], rule } => {
                let one = S::i16s::splat(simd, 1);
                let a = join::<S>(multiply::<S>(a0, one), multiply::<S>(a1, one));
                let b = join::<S>(multiply::<S>(b0, one), multiply::<S>(b1, one));
                let scaled = each!([0, 1, 2, 3], v => {
                    let (a, b): (S::f32s, S::f32s) = (a[v].to_float(), b[v].to_float());
                    (a * a_scale) * (b * b_scale) / y_scale + f32::from(y_zero)
                });
                to_ints::<S>(scaled, rule, ToInt::Power)
            }
        }
    }
}

#[inline(always)]
pub(super) fn join<S: Simd>(low: (S::i32s, S::i32s), high: (S::i32s, S::i32s)) -> [S::i32s; 4] {
    [low.0, low.1, high.0, high.1]
}
