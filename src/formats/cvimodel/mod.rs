//! The `.cvimodel` file.
