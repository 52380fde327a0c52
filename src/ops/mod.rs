//! Ops.

pub(crate) mod machine;
