//! Jobs that end in a report. Nothing here prints or exits.

pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod diff;
pub(crate) mod domain;
mod export;
pub(crate) mod generate;
pub(crate) mod identify;
mod inspect;
pub(crate) mod mistakes;
pub(crate) mod run;
pub(crate) mod validate;
pub(crate) mod variant;

pub use crate::vectors::VectorCase;
pub use crate::vectors::export::ExportTarget;
pub use check::{CaseReport, CaseStatus, CheckOptions, CheckReport, check};
pub use export::{ExportReport, export};
pub use inspect::{
    Checksum, DisassemblyLine, InspectOptions, InspectReport, MemorySummary, PortSummary,
    RoutineSummary, inspect,
};

pub use run::RunReport;
