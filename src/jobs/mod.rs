//! The jobs on paths: finding files, loading them case by case, and writing results.
//!
//! [`verify`](crate::verify) has the same jobs on values, and the reports that both give.

mod inspect;

pub use inspect::{InspectFileOptions, inspect};

mod run;

pub use run::{RunOptions, run};
