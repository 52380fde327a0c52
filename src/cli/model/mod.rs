//! The commands that take a compiled model.
