//! qdmsim as `libcviruntime.so`: the vendor's runtime API, and the arithmetic ops.
//!
//! The headers in `include/` document the functions. Each trusts its caller in one thing only: a
//! pointer that is not null points to what the header says. Handles are numbers, and are checked.

// Variadic functions are defined with fixed parameters, which not every calling convention allows.
#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#![allow(non_snake_case)]

mod board_only;
mod boundary;
mod device;
mod float_mode;
mod foreign;
mod forward;
mod frames;
mod handles;
mod log;
mod memory;
mod model;
mod ops;
mod ports;
mod tensor;
