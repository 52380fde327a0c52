//! Kernels from `f32` to bytes.

use fearless_simd::prelude::*;

use super::blocks::{each, load_four, map_blocks};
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

/// `round(x * factor + zero_point)`, saturated to a byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantize {
    pub factor: f32,
    pub zero_point: f32,
    pub fused: bool,
    pub rule: Rounding,
    pub unsigned: bool,
}

impl Quantize {
    pub fn run(self, level: Level, x: &[f32], out: &mut [u8]) {
        // Naming the usual choices lets the compiler drop the others from its loop.
        if let Self { fused: true, rule: Rounding::HalfEven, unsigned: false, .. } = self {
            on_level!(level, simd => {
                Self { fused: true, rule: Rounding::HalfEven, unsigned: false, ..self }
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
                saturate_to_bytes::<S>(to_ints::<S>(scaled, self.rule, ToInt::Arm), self.unsigned)
            },
        );
    }
}

/// `round(x / scale) + zero_point`, saturated to a byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divide {
    pub scale: f32,
    pub rule: Rounding,
    pub zero_point: i32,
    pub unsigned: bool,
}

impl Divide {
    pub fn run(self, level: Level, x: &[f32], out: &mut [u8]) {
        on_level!(level, simd => self.with(simd, x, out));
    }

    #[inline(always)]
    fn with<S: Simd>(self, simd: S, x: &[f32], out: &mut [u8]) {
        map_blocks::<S, _, _, 1>(
            [x],
            out,
            #[inline(always)]
            |[x]| {
                let x: [S::f32s; 4] = load_four(simd, x);
                // The bounds keep the zero point from overflowing.
                let quotients = each!(x, x => (x / self.scale).max(-1024.0).min(1024.0));
                let rounded = to_ints::<S>(quotients, self.rule, ToInt::Arm);
                saturate_to_bytes::<S>(each!(rounded, it => it + self.zero_point), self.unsigned)
            },
        );
    }
}
