//! Keeps the caller's floating-point mode away from the arithmetic.
//!
//! A program linked with `-ffast-math` flushes denormals to zero, and any program may change the
//! rounding direction. Either would change results.

use std::arch::asm;

/// Calls `body`, which must not unwind, in the IEEE default mode. Threads that it starts inherit it.
pub fn with_default<T>(body: impl FnOnce() -> T) -> T {
    // A call of its own, so that no arithmetic is moved across the switch.
    #[inline(never)]
    fn apart<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
    let callers = exchange(DEFAULT);
    let result = apart(body);
    exchange(callers);
    result
}

#[cfg(target_arch = "x86_64")]
const DEFAULT: u32 = 0x1F80;

#[cfg(target_arch = "x86_64")]
fn exchange(mode: u32) -> u32 {
    let mut old = 0;
    // SAFETY: both operands are live words, and `mode` is the default or was read here.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const mode) };
    old
}

#[cfg(target_arch = "aarch64")]
const DEFAULT: u64 = 0;

#[cfg(target_arch = "aarch64")]
fn exchange(mode: u64) -> u64 {
    let old;
    // SAFETY: `mode` is the default or was read here.
    unsafe { asm!("mrs {}, fpcr", "msr fpcr, {}", out(reg) old, in(reg) mode) };
    old
}
