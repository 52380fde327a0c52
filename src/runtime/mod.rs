//! Whole compiled models: loading, CPU routines and inference.

mod application;
mod board;
mod capture;
mod convert;
mod cpu;
mod edit;
mod execute;
pub(crate) mod flow;
pub(crate) mod hazards;
pub(crate) mod input;
pub(crate) mod layers;
pub(crate) mod memory;
mod model;
mod network;
mod observer;
pub(crate) mod overread;
pub(crate) mod plan;
pub(crate) mod race;
pub(crate) mod raw;
mod runner;
pub(crate) mod scores;
mod stepper;
pub(crate) mod timeline;
mod unordered;

pub use application::FrameLayout;
pub use capture::{Layer, LayerCapture};
pub(crate) use convert::same_layout;
pub(crate) use cpu::to_steps;
pub use edit::{FieldChange, InstructionId};
pub(crate) use execute::{Hooks, QuirkMet, Stop, opposite};
pub use input::{Picture, Preprocessing};
pub use model::{Model, ModelOptions};
pub(crate) use network::{CpuRoutine, Routine, Section};
pub(crate) use observer::Intervention;
pub use observer::{Moment, Needs, Observer};
pub use raw::ImageMap;
pub use runner::{Inference, Runner};
pub use stepper::{OperandSource, Stepper, TraceLine, Writer};

pub use crate::formats::cvimodel::{TensorAdvice, TensorSpec};
pub use crate::formats::deploy::tensor_info::TensorInfo;
pub use crate::formats::preprocess::{Colors, PictureOptions, Resize};
pub use crate::hw::machine::{Executor, Quirks};
