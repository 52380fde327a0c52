//! Between bytes and checked types. Nothing here computes a result.

mod brackets;
pub(crate) mod cvimodel;
pub(crate) mod deploy;
pub(crate) mod files;
mod kind;
pub(crate) mod labels;
pub(crate) mod memh;
pub(crate) mod npy;
pub(crate) mod picture;
pub(crate) mod preprocess;
pub(crate) mod scalar;
pub(crate) mod write;
pub(crate) mod yaml;
mod zip64;
