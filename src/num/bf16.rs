//! The chip's bf16 arithmetic.
