//! Rounding floats that are on their way to bytes.

use fearless_simd::prelude::*;

use super::blocks::each;
use super::primitives::round_to_int;
use crate::num::{Rounding, ToInt};

/// Past this every result saturates, whatever zero point follows.
const FAR: f32 = 16384.0;

#[inline(always)]
pub(super) fn mul_add<S: Simd>(
    values: [S::f32s; 4],
    factor: f32,
    addend: f32,
    fused: bool,
) -> [S::f32s; 4] {
    if fused {
        each!(values, v => v.mul_add_precise(factor, addend))
    } else {
        each!(values, v => v * factor + addend)
    }
}

/// Rounds and converts as the platform does, except that large values may stop at [`FAR`].
#[inline(always)]
pub(super) fn to_ints<S: Simd>(
    values: [S::f32s; 4],
    rule: Rounding,
    platform: ToInt,
) -> [S::i32s; 4] {
    let simd = values[0].token();
    let (zero, far) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, FAR));
    // The conversion itself rounds ties to even.
    let rounded = match rule {
        Rounding::HalfEven => values,
        Rounding::HalfUp => each!(values, v => half_up::<S>(v)),
        Rounding::HalfAway => each!(values, v => half_up::<S>(v.abs()).copysign(v)),
        Rounding::TowardZero => each!(values, v => v.trunc()),
        Rounding::AwayFromZero => each!(values, v => v.abs().ceil().copysign(v)),
        other => unreachable!("no semantics rounds floats {}", other.name()),
    };
    // NaN and overflow, where platforms differ, are rare, and both convert to the lowest integer.
    let ints @ [a, b, c, d] = each!(rounded, v => round_to_int::<S>(v));
    if platform == ToInt::X86 || !a.min(b).min(c.min(d)).simd_eq(i32::MIN).any_true() {
        return ints;
    }
    let guarded = match platform {
        ToInt::Arm => each!(rounded, v => v.simd_eq(v).select(v.min(far), zero)),
        _ => each!(rounded, v => v.simd_gt(far).select(far, v)),
    };
    each!(guarded, v => round_to_int::<S>(v))
}

/// Adding the half first would round 0.49999997 up.
#[inline(always)]
fn half_up<S: Simd>(value: S::f32s) -> S::f32s {
    let floor = value.floor();
    (value - floor).simd_ge(0.5).select(floor + 1.0, floor)
}
