//! Multipliers whose product with some operand lands on a given number, or close to it.

use std::ops::RangeInclusive;

use crate::num::Rng;

/// Pollard's rho gives up after this many steps, which find factors of up to about 24 bits.
const RHO_STEPS: usize = 1 << 12;
/// The steps whose differences share one gcd.
const BATCH: usize = 64;
const MAX_DIVISORS: usize = 4096;

/// One of the divisors of `number` that lie `among` these. It may miss some that are hard to find.
pub(super) fn divisor(number: u64, among: &RangeInclusive<u64>, rng: &mut Rng) -> Option<u64> {
    let mut factors = factors(number);
    factors.sort_unstable();
    let mut divisors = vec![1u64];
    for equal in factors.chunk_by(|a, b| a == b) {
        let mut multiples = divisors.clone();
        for factor in equal {
            multiples.iter_mut().for_each(|divisor| *divisor *= factor);
            multiples.retain(|divisor| divisor <= among.end());
            divisors.extend(multiples.iter().take(MAX_DIVISORS.saturating_sub(divisors.len())));
        }
    }
    divisors.retain(|divisor| among.contains(divisor));
    divisors.get(rng.between(0, divisors.len().max(1) as i64 - 1) as usize).copied()
}

/// The best of `tries` numbers `among` these: the one with a multiple nearest to `number`, on the
/// side that `above` says.
pub(super) fn near_divisor(
    number: u64,
    above: bool,
    among: &RangeInclusive<u64>,
    tries: u64,
    rng: &mut Rng,
) -> u64 {
    let (least, most) = (*among.start(), *among.end());
    // Next to the square root, (u - v) * (u + v) misses by the fourth root or so.
    let by_squares = |step: u64| {
        let u = u128::from(number.isqrt() + 1 + step);
        (u - (u * u - u128::from(number)).isqrt()) as u64 - u64::from(!above)
    };
    let squares = (0..tries).filter(|_| tries > 16).map(by_squares).filter(|it| among.contains(it));
    let any = (0..tries).map(|_| rng.between(least as i64, most as i64) as u64);
    let miss = |it: &u64| if above { (it - number % it) % it } else { number % it };
    squares.chain(any).min_by_key(miss).unwrap_or(most)
}

/// Numbers whose product is `number`, most of them prime.
fn factors(mut number: u64) -> Vec<u64> {
    let mut found = Vec::new();
    for small in std::iter::once(2).chain((3..128).step_by(2)) {
        while number > 1 && number.is_multiple_of(small) {
            found.push(small);
            number /= small;
        }
    }
    let mut pending = Vec::from_iter((number > 1).then_some(number));
    while let Some(next) = pending.pop() {
        match split(next) {
            Some(factor) => pending.extend([factor, next / factor]),
            None => found.push(next),
        }
    }
    found
}

/// A proper factor of an odd number, by Pollard's rho.
fn split(number: u64) -> Option<u64> {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let bits = (0..=number.ilog2()).rev().map(|bit| (number - 1) >> bit & 1);
    let fermat = bits.fold(1, |power, bit| times(times(power, power), 1 + bit));
    if fermat == 1 {
        return None;
    }
    let step = |value| times(value, value) + 1;
    let (mut slow, mut fast) = (2, 2);
    // A short batch is less likely to find all the factors of a small number at once.
    let batch = if number >> 32 == 0 { 1 } else { BATCH };
    for _ in 0..RHO_STEPS / batch {
        let mut product = 1;
        for _ in 0..batch {
            (slow, fast) = (step(slow), step(step(fast)));
            product = times(product, slow.abs_diff(fast));
        }
        match gcd(product, number) {
            1 => {}
            factor => return (factor < number).then_some(factor),
        }
    }
    None
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}
