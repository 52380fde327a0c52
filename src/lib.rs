//! A bit-exact simulator of the BM1880-family TPU: cv183x, cv182x, cv181x and cv180x.
//!
//! | To | Use |
//! | --- | --- |
//! | Requantize accumulators as the chip does | [`Requantizer`] |
//! | Run any arithmetic op on borrowed data | [`ops::Call`] |
//! | Pack or unpack its per-channel records | [`Channel`] |
//! | Check vector files from a `#[test]` | [`check`], [`snapshot_text`] |
//! | Run a compiled `.cvimodel` | [`Model`], [`Runner`] |
//! | Read its layers, or watch it step by step | [`LayerCapture`], [`Observer`] |
//! | Do any job of the command, on values or on paths | [`verify`], [`jobs`] |
//!
//! qdmsim reproduces the eight logits that a Milk-V Duo (cv180x) printed for one int8 network. Its
//! reference for everything else is the vendor's simulator.

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[cfg(target_endian = "big")]
compile_error!("qdmsim views tensors as little-endian bytes");

#[cfg(feature = "cli")]
mod cli;
mod control;
mod error;
mod formats;
mod hw;
pub mod jobs;
mod names;
mod num;
pub mod ops;
mod report;
mod runtime;
mod simd;
mod tensor;
mod vectors;
mod verdict;
pub mod verify;
mod warning;

#[cfg(feature = "cli")]
pub use cli::cli_main;
pub use control::Control;
pub use error::{Error, ErrorKind, Result};
pub use hw::{Board, Channel, Chip};
pub use jobs::check::check_path as check;
pub use jobs::snapshots::snapshot_text;
pub use ops::Requantizer;
pub use report::Render;
pub use runtime::*;
pub use simd::Isa;
pub use tensor::{DType, Element, Tensor, TensorView};
pub use verdict::{Judged, Verdict};
pub use verify::CheckReport as Report;
pub use warning::{Warning, WarningKind};

/// The machine, for the fuzz targets alone.
#[cfg(feature = "fuzzing")]
pub mod machine {
    pub use crate::hw::machine::*;
}
