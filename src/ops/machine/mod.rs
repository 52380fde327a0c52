//! The `model` and `cmdbuf` ops.

pub(super) static OPS: &[super::Op] = &[];
