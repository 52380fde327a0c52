//! The fast executor. It may decline any instruction, which the plain executor then runs.

pub(super) mod compute;
mod strided;
pub(super) mod transfer;
