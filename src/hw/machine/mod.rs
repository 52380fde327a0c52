//! The whole TPU: command buffers, both engines and their memories.
//!
//! A [`Program`] is a command buffer decoded once into typed instructions. A [`Machine`] holds
//! local memory and runs programs against a [`Global`] memory, with the plain executor, which
//! reads like the specification, or the fast one, which must give the same bits.

mod codes;
mod convolve;
mod disassembly;
mod edit;
mod encoder;
mod excerpt;
mod factors;
mod fast;
mod fault;
mod fields;
mod framing;
mod kind;
mod memory;
mod overlap;
mod program;
mod quirk;
mod role;
mod run;
mod schedule;
mod tdma;
#[cfg(test)]
mod tests;
pub(crate) mod timing;
mod tiu;
mod view;

pub use codes::Direction;
pub(crate) use convolve::Convolution;
pub use excerpt::{Excerpt, LocalBlock};
pub(crate) use factors::{Multiplied, Values};
use fault::require;
pub use fault::{Fault, RunError};
pub use kind::InstructionKind;
pub use memory::{BASES, Global, Weights};
pub use program::{Engine, Instruction, Program};
pub use quirk::{Quirk, Quirks};
pub use role::Role;
pub use run::{Executor, Machine, Options};
pub use tdma::TransferForm;
pub use tiu::Opcode;
pub(crate) use tiu::WindowAxis;
pub(crate) use tiu::stage::{Accumulators, Mode, Stage};
pub use view::{ElementFormat, LANE_BYTES, Space, View};
