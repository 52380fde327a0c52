//! The chip, as the vendor's simulator behaves. `docs/silicon.md` says what a board confirmed.

mod board;
mod chip;
pub(crate) mod machine;
pub(crate) mod record;
pub(crate) mod requantize;

pub use board::Board;
pub use chip::Chip;
pub use record::Channel;
