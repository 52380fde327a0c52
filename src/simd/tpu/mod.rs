//! The kernels of the fast executor, on packed buffers.
//!
//! A buffer of words holds 32-bit integers, pairs of 16-bit integers or the bits of f32 values.
//! Kernels have no scalar tails: callers round their buffers up to [`BLOCK`] or [`VECTOR`] items.

pub(crate) mod convert;
pub(crate) mod elementwise;
mod float;
pub(crate) mod output;
pub(crate) mod sweep;

/// The bytes in the widest vector of any level.
pub(crate) const BLOCK: usize = 64;

/// The words in the widest vector of any level.
pub(crate) const VECTOR: usize = BLOCK / 4;
