//! Kernels for `x * scale + bias`, with one scale a row.

use bytemuck::Pod;
use fearless_simd::prelude::*;

use super::blocks::{Rows, Stretch, map_blocks};
use super::primitives::widen_bytes;
use super::{Level, on_level};

/// The arithmetic of a body or a tail. Each type ignores the choices of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `f32` rounds twice; `i8` is exact.
    Plain,
    /// `f32` rounds once.
    Fused,
    /// `f32` flushes subnormals to zero; `i8` adds each pair's bias at the wrong width.
    Armv7,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Axpy {
    pub rows: Rows,
    pub body: Form,
    pub tail: Form,
}

impl Axpy {
    /// The inputs are whole tensors (x, scale, bias); `out` starts at `start`, which must be an
    /// even position in its row.
    pub fn run<T: Lanes>(self, level: Level, inputs: [&[T]; 3], start: usize, out: &mut [T]) {
        on_level!(level, simd => self.with(simd, inputs, start, out));
    }

    #[inline(always)]
    fn with<S: Simd, T: Lanes>(self, simd: S, inputs: [&[T]; 3], start: usize, out: &mut [T]) {
        let [x, scales, bias] = inputs;
        for Stretch { range, row, tail } in self.rows.stretches(start, out.len()) {
            let (inputs, scale) =
                ([&x[start + range.start..], &bias[start + range.start..]], scales[row]);
            let out = &mut out[range];
            macro_rules! with_form {
                ($form:expr) => {
                    map_blocks::<S, _, _, 2>(
                        inputs,
                        out,
                        #[inline(always)]
                        |[x, bias]| T::block(simd, $form, x, scale, bias),
                    )
                };
            }
            match if tail { self.tail } else { self.body } {
                Form::Plain => with_form!(Form::Plain),
                Form::Fused => with_form!(Form::Fused),
                Form::Armv7 => with_form!(Form::Armv7),
            }
        }
    }
}

/// An element type that has a kernel.
pub(crate) trait Lanes: Pod {
    fn block<S: Simd>(simd: S, form: Form, x: &[Self], scale: Self, bias: &[Self]) -> S::u8s;
}

impl Lanes for f32 {
    #[inline(always)]
    fn block<S: Simd>(simd: S, form: Form, x: &[f32], scale: f32, bias: &[f32]) -> S::u8s {
        let (x, bias) = (S::f32s::from_slice(simd, x), S::f32s::from_slice(simd, bias));
        let scale = S::f32s::splat(simd, scale);
        let tiny = f32::MIN_POSITIVE;
        let y = match form {
            Form::Plain => x * scale + bias,
            Form::Fused => x.mul_add_precise(scale, bias),
            Form::Armv7 => {
                // The product is flushed before it is rounded, so it is formed in f64.
                let ((x0, x1), (scale, _)) = (flush(x, tiny).widen(), flush(scale, tiny).widen());
                let product = flush(x0 * scale, tiny.into()).narrow(flush(x1 * scale, tiny.into()));
                flush(product + flush(bias, tiny), tiny)
            }
        };
        y.bitcast()
    }
}

#[inline(always)]
fn flush<S: Simd, V: SimdFloat<S>>(value: V, tiny: V::Element) -> V {
    let zero = V::splat(value.token(), V::Element::default());
    value.abs().simd_lt(tiny).select(zero.copysign(value), value)
}

impl Lanes for i8 {
    #[inline(always)]
    fn block<S: Simd>(simd: S, form: Form, x: &[i8], scale: i8, bias: &[i8]) -> S::u8s {
        let (x, bias): (&[u8], &[u8]) = (bytemuck::cast_slice(x), bytemuck::cast_slice(bias));
        let [low, high] = widen_bytes(simd, x, false);
        let (low, high) = (low * i16::from(scale), high * i16::from(scale));
        let (low, high): (S::i16s, S::i16s) = if form == Form::Armv7 {
            let (first, second) = S::u8s::from_slice(simd, bias).bitcast::<S::i16s>().widen();
            (
                (low.bitcast::<S::i32s>() + first).bitcast(),
                (high.bitcast::<S::i32s>() + second).bitcast(),
            )
        } else {
            let [first, second] = widen_bytes(simd, bias, false);
            (low + first, high + second)
        };
        low.saturating_narrow(high).cast_unsigned()
    }
}
