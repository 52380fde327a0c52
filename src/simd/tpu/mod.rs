//! The kernels of the fast executor.
//!
//! A buffer of words holds 32-bit integers, packed 16-bit or 8-bit integers, or the bits of f32
//! values. Unless a kernel says otherwise it has no scalar tail: it works in whole vectors, and
//! both its sources and its targets must have [`SLACK`] bytes to spare.

pub(crate) mod convert;
pub(crate) mod copy;
pub(crate) mod depthwise;
mod dot;
pub(crate) mod elementwise;
mod float;
pub(crate) mod grid;
mod lanes;
pub(crate) mod lookup;
pub(crate) mod output;
pub(crate) mod rice;
pub(crate) mod short;
pub(crate) mod sweep;
mod truncating;
pub(crate) mod winograd;
pub(crate) mod zip;

pub(crate) use dot::Dot;
pub(crate) use float::Magnitudes;

/// The bytes that a kernel may read or write past the last element that it was asked for.
pub(crate) const SLACK: usize = 256;

/// The words in a cache line, and in the widest vector of any level.
pub(crate) const LINE: usize = 16;
