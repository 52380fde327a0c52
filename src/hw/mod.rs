//! The chip, as the vendor's simulator behaves. Nothing here was confirmed on silicon.

mod chip;
pub(crate) mod machine;
pub(crate) mod record;
pub(crate) mod requantize;

pub use chip::Chip;
pub use record::Channel;
