//! Whole compiled models: loading, CPU routines and inference.

mod convert;
mod cpu;
pub(crate) mod input;
pub(crate) mod layers;
mod model;
mod network;
mod runner;
pub(crate) mod summary;

pub(crate) use convert::same_layout;
pub use model::{Model, ModelOptions};
pub(crate) use network::{CpuRoutine, Routine, Section};
pub(crate) use runner::opposite;
pub use runner::{Inference, Runner};

pub use crate::formats::cvimodel::TensorSpec;
pub use crate::formats::deploy::tensor_info::TensorInfo;
pub use crate::hw::machine::{Executor, Quirks};
