//! Jobs that end in a report. Nothing here prints or exits.

mod bench;
pub(crate) mod builds;
mod calls;
pub(crate) mod check;
pub(crate) mod compare;
mod diff;
mod domain;
mod explain;
mod export;
mod generate;
pub(crate) mod identify;
mod inspect;
mod layer_mistakes;
mod list;
mod mistakes;
pub(crate) mod profile;
pub(crate) mod run;
mod slips;
pub(crate) mod test;
pub(crate) mod thorough;
pub(crate) mod validate;
mod variant;

pub use crate::vectors::VectorCase;
pub use crate::vectors::export::ExportTarget;
pub use check::{CaseReport, CaseStatus, CheckOptions, CheckReport, check};
pub use export::{ExportReport, export};
pub use inspect::{
    Checksum, DisassemblyLine, InspectOptions, InspectReport, MemorySummary, PortSummary,
    RoutineSummary, inspect,
};

pub use bench::{BenchOptions, BenchReport, ChannelLayout, KernelTiming, bench};
pub use builds::{Cause, CompareOptions, CompareReport, ListedModel, RankedLayer, compare_builds};
pub use calls::GeneratedCase;
pub use diff::{ChannelDiff, DiffExample, DiffOptions, DiffReport, diff};
pub use explain::{ExplainOptions, ExplainReport, Product, explain};
pub use generate::{GenerateOptions, GenerateReport, MistakeCoverage, Suite, generate};
pub use identify::{
    Candidate, Distinction, FittedSteps, IdentifiedCase, IdentifyReport, NotTried, identify,
};
pub use list::{ListReport, list};
pub use profile::{
    Bottleneck, LayerProfile, MemoryFit, ModelProfile, ProfileOptions, ProfileReport,
    UntimedRoutine, profile,
};
pub use run::{BestClasses, RunReport, ScoredClass};
pub use test::{
    HarnessReport, TestFailure, TestFailureKind, TestOptions, TestReport, TestRequest, test,
};
pub use thorough::CoverageBin;
pub use validate::{
    Finding, FindingKind, FindingSource, LayerResult, LayerStatus, ValidateOptions, ValidateReport,
    validate,
};
