//! Kernels of the fast executor.
