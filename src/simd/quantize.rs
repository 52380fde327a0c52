//! Kernels from `f32` to `i8`.

use fearless_simd::prelude::*;

use super::blocks::{load_four, map_blocks};
use super::float::{mul_add, to_ints};
use super::primitives::saturate_to_bytes;
use super::{Level, on_level};
use crate::num::{Rounding, ToInt};

pub(crate) fn saturate(level: Level, rule: Rounding, x: &[f32], out: &mut [u8]) {
    on_level!(level, simd => saturate_with(simd, rule, x, out));
}

#[inline(always)]
fn saturate_with<S: Simd>(simd: S, rule: Rounding, x: &[f32], out: &mut [u8]) {
    map_blocks::<S, _, _, 1>(
        [x],
        out,
        #[inline(always)]
        |[x]| saturate_to_bytes::<S>(to_ints::<S>(load_four(simd, x), rule, ToInt::Cast), false),
    );
}

/// `clamp(round(x * factor + zero_point), min, max)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantize {
    pub factor: f32,
    pub zero_point: f32,
    pub fused: bool,
    pub rule: Rounding,
    pub min: i8,
    pub max: i8,
}

impl Quantize {
    pub fn run(self, level: Level, x: &[f32], out: &mut [u8]) {
        // Naming the usual choices lets the compiler drop the others from its loop.
        if let Self { fused: true, rule: Rounding::HalfEven, min: i8::MIN, max: i8::MAX, .. } = self
        {
            on_level!(level, simd => {
                Self { fused: true, rule: Rounding::HalfEven, min: i8::MIN, max: i8::MAX, ..self }
                    .with(simd, x, out)
            });
        } else {
            on_level!(level, simd => self.with(simd, x, out));
        }
    }

    #[inline(always)]
    fn with<S: Simd>(self, simd: S, x: &[f32], out: &mut [u8]) {
        map_blocks::<S, _, _, 1>(
            [x],
            out,
            #[inline(always)]
            |[x]| {
                let scaled =
                    mul_add::<S>(load_four(simd, x), self.factor, self.zero_point, self.fused);
                // Wherever a semantics is defined, it converts as Arm does.
                let bytes =
                    saturate_to_bytes::<S>(to_ints::<S>(scaled, self.rule, ToInt::Arm), false);
                match (self.min, self.max) {
                    (i8::MIN, i8::MAX) => bytes,
                    (min, max) => bytes.cast_signed().max(min).min(max).cast_unsigned(),
                }
            },
        );
    }
}
