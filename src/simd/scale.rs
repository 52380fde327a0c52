//! Kernels of the per-channel scale layer on `u8`.

use fearless_simd::prelude::*;

use super::blocks::{ChannelKernel, each};
use super::multiply::join;
use super::primitives::{round_to_int, saturate_to_bytes, widen_bytes};
use super::qdm::{high_multiply, rounding_shift};

#[inline(always)]
fn centred<S: Simd>(simd: S, x: &[u8], zero_point: i16) -> [S::i32s; 4] {
    let [low, high] = widen_bytes(simd, x, true);
    join::<S>((low - zero_point).widen(), (high - zero_point).widen())
}

/// Through `f32`. A channel's constants are the bits of its scale and bias.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatScale {
    pub x_scale: f32,
    pub x_zero_point: i16,
    pub y_reciprocal: f32,
    pub y_zero_point: i32,
}

impl ChannelKernel<2> for FloatScale {
    type In = u8;

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, x: &[u8], constants: [[S::i32s; 2]; 4]) -> S::u8s {
        let x = centred(simd, x, self.x_zero_point);
        let y = each!([0, 1, 2, 3], v => {
            let [scale, bias] = constants[v];
            let real = x[v].to_float::<S::f32s>() * self.x_scale;
            let scaled = real.mul_add_precise(scale.bitcast::<S::f32s>(), bias.bitcast::<S::f32s>());
            round_to_int::<S>(scaled * self.y_reciprocal) + self.y_zero_point
        });
        saturate_to_bytes::<S>(y, true)
    }
}

/// In integers. A channel's constants are its weight, bias, multiplier and right shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QdmScale {
    pub x_zero_point: i16,
    pub y_zero_point: i32,
}

impl ChannelKernel<4> for QdmScale {
    type In = u8;

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, x: &[u8], constants: [[S::i32s; 4]; 4]) -> S::u8s {
        let x = centred(simd, x, self.x_zero_point);
        let y = each!([0, 1, 2, 3], v => {
            let [weight, bias, multiplier, right] = constants[v];
            let high = high_multiply::<S>(x[v] * weight + bias, multiplier);
            rounding_shift::<S>(high, right) + self.y_zero_point
        });
        saturate_to_bytes::<S>(y, true)
    }
}
