//! The TPU: instructions, memory and both engines.
