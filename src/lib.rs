//! A bit-exact simulator of the BM1880-family TPU: cv183x, cv182x, cv181x and cv180x.
//!
//! | To | Use |
//! | --- | --- |
//! | Requantize accumulators as the chip does | [`Requantizer`] |
//! | Pack or unpack its per-channel records | [`Channel`] |
//! | Check vector files from a `#[test]` | [`check`], [`snapshot_text`] |
//! | Run a compiled `.cvimodel` | [`Model`] |
//!
//! Results match the vendor's simulator. Nothing has been run on silicon.

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[cfg(target_endian = "big")]
compile_error!("qdmsim views tensors as little-endian bytes");

mod cli;
mod error;
mod formats;
mod hw;
mod names;
mod num;
mod ops;
mod runtime;
mod simd;
mod tensor;
mod verify;

pub use cli::cli_main;
pub use error::{Error, Result};
pub use hw::{Channel, Chip};
pub use ops::Requantizer;
pub use runtime::*;
pub use simd::Isa;
pub use tensor::{DType, Element, Tensor};
pub use verify::check::{Report, check, snapshot_text};

/// The machine, for the fuzz targets alone.
#[cfg(fuzzing)]
pub mod machine {
    pub use crate::hw::machine::*;
}
