//! Validation of compiler output.
