//! Requantization kernels.
