//! Why a program cannot run, and where.

/// What is wrong with an instruction. Each variant carries the particulars as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The record or descriptor breaks a rule of the instruction set.
    #[error("illegal instruction: {0}")]
    Illegal(String),
    /// The instruction may be legal, but its effect is not known, so no result is given.
    #[error("not modelled: {0}")]
    NotModelled(String),
    /// An operand leaves its lane or its region of global memory.
    #[error("out of bounds: {0}")]
    OutOfBounds(String),
    /// A wait is never met.
    #[error("deadlock: {0}")]
    Deadlock(String),
}

/// A [`Fault`] with its place in the command buffer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("instruction {instruction} (byte {offset:#x}{}): {fault}", .layer.map_or(String::new(), |id| format!(", layer {id}")))]
#[non_exhaustive]
pub struct RunError {
    /// The instruction's position in the buffer, from 0.
    pub instruction: usize,
    /// The byte at which its record starts.
    pub offset: usize,
    /// The compiler's layer number, unless the record is too damaged to have one.
    pub layer: Option<u32>,
    /// What is wrong.
    pub fault: Fault,
}

/// Returns early with the named kind of [`Fault`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            return Err($crate::hw::machine::Fault::$kind(format!($($message)+)));
        }
    };
}
pub(super) use require;
