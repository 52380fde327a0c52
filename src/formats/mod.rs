//! Between bytes and checked types. Nothing here computes a result.

pub(crate) mod cvimodel;
pub(crate) mod deploy;
pub(crate) mod npy;
pub(crate) mod write;
