//! Random numbers that are likelier to find a bug than uniform ones.

use crate::num::{Limits, Rng};

pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.between(0, items.len() as i64 - 1) as usize]
}

pub(super) fn one_in(chances: i64, rng: &mut Rng) -> bool {
    rng.between(1, chances) == 1
}

/// A positive number of at most `bits` bits. Each length is as likely as any other.
pub(super) fn any_length(bits: u32, rng: &mut Rng) -> i64 {
    let top = 1 << rng.between(0, i64::from(bits.clamp(1, 62)) - 1);
    rng.between(top, 2 * top - 1)
}

pub(super) fn length(value: i128) -> u32 {
    128 - value.unsigned_abs().leading_zeros()
}

/// A number whose bits try carries, sign extension and the seams between bytes.
pub(super) fn pattern(limits: Limits, rng: &mut Rng) -> i64 {
    let bits = length(limits.max.max(-limits.min).into());
    let power = |rng: &mut Rng| 1i64 << rng.between(0, bits.into());
    let value = match rng.between(0, 5) {
        0 => power(rng) + rng.between(-1, 1),
        1 => power(rng) - power(rng),
        2 => power(rng) + power(rng) - rng.between(0, 1),
        3 => (0..4).fold(0, |bytes, _| {
            bytes << 8 | pick(&[0, 0, 0xff, 0xff, 0x80, 0x7f, 1, rng.between(0, 255)], rng)
        }),
        4 => any_length(bits, rng),
        _ => rng.between(limits.min, limits.max),
    };
    let value = if limits.min < 0 && one_in(2, rng) { -value } else { value };
    limits.min + (value - limits.min).rem_euclid(limits.max - limits.min + 1)
}
