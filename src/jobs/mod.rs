//! The jobs on paths: finding files, loading them case by case, and writing results.
//!
//! [`verify`](crate::verify) has the same jobs on values, and the reports that both give.

mod actual;
pub(crate) mod check;
mod compare;
mod export;
mod inspect;
mod leftovers;
mod open;
mod profile;
pub(crate) mod snapshots;
mod test;
mod trace;
mod validate;

#[cfg(feature = "built-in")]
pub use check::check_built_in;
pub use check::{CheckFileOptions, check};
pub use compare::{CompareFileOptions, compare};
pub use export::{ExportFileOptions, export};
pub use inspect::{InspectFileOptions, inspect};
pub use open::{OpenOptions, open};
pub use profile::{ProfileFileOptions, profile};

mod run;
mod selection;

pub use run::{RunOptions, run};
pub use selection::TensorSelection;
mod call;
mod generate;
mod identify;

pub use call::{read_call, read_param};
pub use generate::{diff, generate};
pub use identify::{IdentifyFileOptions, identify};
pub use test::{TestProgramOptions, harness, test};
pub use validate::{ValidateFileOptions, validate};
