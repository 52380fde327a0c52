//! The `model` and `cmdbuf` ops.
