//! What `check` found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::ops::Witness;
use crate::vectors::Case;
use crate::vectors::snapshot::Recorded;
use crate::verify::compare::Comparison;
use crate::{Error, Isa, Judged, Verdict, Warning};

/// The outcome of a check. It displays as the text that `qdmsim check` prints.
#[must_use = "a report may hold failures; call `assert_passed` or look at it"]
pub struct CheckReport {
    pub(crate) cases: Vec<CaseReport>,
    /// Files that could not be read, whose cases are therefore missing, or could not be written.
    pub(crate) file_errors: Vec<Error>,
    pub(crate) warnings: Vec<Warning>,
    requested: Vec<Isa>,
}

/// How one case came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CaseStatus {
    /// Everything agreed.
    Passed,
    /// It showed a difference, an undefined result or a missing snapshot.
    Failed,
    /// It could not be run.
    Error,
    /// Its result became the snapshot, so it was held against nothing.
    Accepted,
    /// It was not run, because an earlier one failed.
    Skipped,
}

/// One case of a [`CheckReport`]. It displays as that report's lines about it.
#[derive(Serialize)]
pub struct CaseReport {
    #[serde(serialize_with = "path_as_text")]
    pub(crate) file: Option<PathBuf>,
    pub(crate) line: Option<usize>,
    pub(crate) name: String,
    pub(crate) op: &'static str,
    pub(crate) semantics: Option<String>,
    pub(crate) status: CaseStatus,
    /// The levels whose SIMD code ran.
    pub(crate) isas: BTreeSet<Isa>,
    /// The levels that had only scalar code for this case.
    pub(crate) scalar_only: BTreeSet<Isa>,
    pub(crate) failures: Vec<CaseFailure>,
    /// Differences that the case's tolerance let through.
    pub(crate) tolerated: Vec<CaseFailure>,
    /// What else would give `expected`.
    pub(crate) hint: Option<String>,
    pub(crate) warnings: Vec<Warning>,
    #[serde(serialize_with = "as_text")]
    pub(crate) error: Option<Error>,
    #[serde(skip)]
    pub(crate) seconds: f64,
    /// What its snapshot is to become, if it is accepted.
    #[serde(skip)]
    pub(crate) new_snapshot: Option<Recorded>,
}

fn as_text<S: serde::Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

fn path_as_text<S: serde::Serializer>(
    path: &Option<PathBuf>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(serializer)
}

/// What was held against what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Against {
    Expected,
    /// What a test bench gave.
    Actual,
    Simd,
    AgreeWith,
    Snapshot,
    /// Nothing: the reference has no value, or one that no chip defines.
    Undefined,
}

#[derive(Debug, Serialize)]
pub(crate) struct CaseFailure {
    pub kind: Against,
    pub message: String,
    pub output: Option<String>,
    /// Who gave the comparison's `expected` and `actual` values.
    pub sides: Option<[String; 2]>,
    pub comparison: Option<Comparison>,
    /// The channel of the first element concerned.
    pub channel: Option<usize>,
    /// That element's steps in each semantics concerned.
    pub steps: Vec<Witness>,
    /// Further lines, where there is no comparison to show.
    pub detail: Option<String>,
}

impl CaseFailure {
    pub(super) fn new(kind: Against, message: String) -> Self {
        Self {
            kind,
            message,
            output: None,
            sides: None,
            comparison: None,
            channel: None,
            steps: Vec::new(),
            detail: None,
        }
    }
}

impl CaseReport {
    pub(super) fn new(file: Option<&Path>, case: &Case) -> Self {
        Self {
            file: file.map(Path::to_owned),
            line: file.map(|_| case.line),
            name: case.name.clone(),
            op: case.op.name,
            semantics: None,
            status: CaseStatus::Skipped,
            isas: BTreeSet::new(),
            scalar_only: BTreeSet::new(),
            failures: Vec::new(),
            tolerated: Vec::new(),
            hint: None,
            warnings: Vec::new(),
            error: None,
            seconds: 0.0,
            new_snapshot: None,
        }
    }

    /// The case's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The vector file that holds it, and its line there.
    pub fn place(&self) -> Option<(&Path, usize)> {
        self.file.as_deref().zip(self.line)
    }

    /// How it came out.
    pub fn status(&self) -> CaseStatus {
        self.status
    }

    /// A line for each thing that did not agree.
    pub fn failures(&self) -> impl Iterator<Item = &str> {
        self.failures.iter().map(|failure| failure.message.as_str())
    }

    /// The semantics or known mistake that would give the expected values, if they differ.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// What the user should know of it besides.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Why it could not be run.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl CheckReport {
    pub(super) fn new(requested: &[Isa]) -> Self {
        let (cases, file_errors, warnings) = Default::default();
        Self { cases, file_errors, warnings, requested: requested.to_vec() }
    }

    /// Every selected case, in the order of the files.
    pub fn cases(&self) -> &[CaseReport] {
        &self.cases
    }

    pub(crate) fn count(&self, statuses: &[CaseStatus]) -> usize {
        self.cases.iter().filter(|case| statuses.contains(&case.status)).count()
    }

    /// How many cases agreed in everything.
    pub fn passed(&self) -> usize {
        self.count(&[CaseStatus::Passed])
    }

    /// How many cases showed a difference, an undefined input or a missing snapshot.
    pub fn failed(&self) -> usize {
        self.count(&[CaseStatus::Failed, CaseStatus::Error]) + self.file_errors.len()
    }

    /// How many cases were not run, or were accepted as snapshots.
    pub fn skipped(&self) -> usize {
        self.count(&[CaseStatus::Skipped, CaseStatus::Accepted])
    }

    /// The instruction sets whose SIMD code ran in some case.
    pub fn isas(&self) -> Vec<Isa> {
        Isa::ALL
            .into_iter()
            .filter(|isa| self.cases.iter().any(|case| case.isas.contains(isa)))
            .collect()
    }

    /// Each level that did not run, with the reason.
    pub(crate) fn not_run(&self) -> Vec<(Isa, &'static str)> {
        let (ran, available) = (self.isas(), Isa::available());
        let reason = |isa| match (available.contains(&isa), self.requested.contains(&isa)) {
            (false, _) => (isa, "not on this CPU"),
            (_, false) => (isa, "not asked for"),
            _ => (isa, "no case reached a kernel"),
        };
        Isa::ALL.into_iter().filter(|isa| !ran.contains(isa)).map(reason).collect()
    }
}

impl Judged for CheckReport {
    fn verdict(&self) -> Verdict {
        if self.errors().is_empty() {
            Verdict::agreed_if(self.failed() == 0)
        } else {
            Verdict::Incomplete
        }
    }

    /// Those about whole files. Each case has its own.
    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn errors(&self) -> Vec<Error> {
        self.file_errors
            .iter()
            .chain(self.cases.iter().filter_map(CaseReport::error))
            .cloned()
            .collect()
    }
}
