//! Kernels on slices, written once for every instruction set.
//!
//! A kernel gives the bits of its scalar reference on every level. That rules out `mul_add` and
//! `to_int` on values that may not fit, because those differ by level.

pub(crate) mod axpy;
pub(crate) mod blocks;
mod float;
mod isa;
pub(crate) mod multiply;
#[allow(unsafe_code)]
pub(crate) mod pages;
pub(crate) mod primitives;
pub(crate) mod qdm;
pub(crate) mod quantize;
pub(crate) mod requantize;
pub(crate) mod scale;
mod shuffled;
#[allow(unsafe_code)]
pub(crate) mod tpu;

pub use isa::Isa;
pub(crate) use isa::{Level, on_level};
