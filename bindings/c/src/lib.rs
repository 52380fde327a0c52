//! qdmsim as a C library.
