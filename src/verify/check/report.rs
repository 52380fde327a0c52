//! What `check` found.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;

use super::Options;
use crate::error::InFile;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::ops::Witness;
use crate::vectors::snapshot::{Snapshot, Stored};
use crate::vectors::{Case, VectorFile};
use crate::verify::compare::Comparison;
use crate::{Error, Isa, Result};

/// The outcome of [`check`](crate::check). It displays as the text that `qdmsim check` prints.
#[must_use = "a report may hold failures; call `assert_passed` or look at it"]
pub struct Report {
    pub(crate) cases: Vec<CaseReport>,
    /// Files that could not be read, whose cases are therefore missing.
    pub(crate) file_errors: Vec<Error>,
    pub(crate) warnings: Vec<String>,
    pub(crate) requested: Vec<Isa>,
    /// Accepted snapshots that are yet to be written.
    pub(super) snapshots: Vec<(PathBuf, Snapshot)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    /// The case could not be run.
    Error,
    /// Its result became the snapshot, so it was held against nothing.
    Accepted,
    Skipped,
}

#[derive(Serialize)]
pub(crate) struct CaseReport {
    pub file: String,
    pub line: usize,
    pub name: String,
    pub op: &'static str,
    pub semantics: Option<String>,
    pub status: Status,
    /// The levels whose SIMD code ran.
    pub isas: BTreeSet<Isa>,
    /// The levels that had only scalar code for this case.
    pub scalar_only: BTreeSet<Isa>,
    pub failures: Vec<Failure>,
    /// Differences that the case's tolerance let through.
    pub tolerated: Vec<Failure>,
    /// What else would give `expected`.
    pub hint: Option<String>,
    pub warnings: Vec<String>,
    #[serde(serialize_with = "as_text")]
    pub error: Option<Error>,
    #[serde(skip)]
    pub seconds: f64,
    /// The results, if they differ from the snapshot.
    #[serde(skip)]
    pub(super) new_snapshot: Option<Vec<(String, Stored)>>,
}

fn as_text<S: serde::Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

/// What was held against what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Against {
    Expected,
    Simd,
    AgreeWith,
    Snapshot,
    /// Nothing: the reference has no value.
    Undefined,
}

#[derive(Debug, Serialize)]
pub(crate) struct Failure {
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

impl Failure {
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
    pub(super) fn new(file: &VectorFile, case: &Case) -> Self {
        Self {
            file: file.path.display().to_string(),
            line: case.line,
            name: case.name.clone(),
            op: case.op.name,
            semantics: None,
            status: Status::Skipped,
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
}

impl Report {
    pub(super) fn new(options: &Options) -> Self {
        let requested = options.levels.iter().map(|level| level.isa()).collect();
        Self {
            cases: Vec::new(),
            file_errors: Vec::new(),
            warnings: Vec::new(),
            requested,
            snapshots: Vec::new(),
        }
    }

    pub(crate) fn count(&self, statuses: &[Status]) -> usize {
        self.cases.iter().filter(|case| statuses.contains(&case.status)).count()
    }

    /// How many cases agreed in everything.
    pub fn passed(&self) -> usize {
        self.count(&[Status::Passed])
    }

    /// How many cases showed a difference, an undefined input or a missing snapshot.
    pub fn failed(&self) -> usize {
        self.count(&[Status::Failed, Status::Error]) + self.file_errors.len()
    }

    pub(crate) fn skipped(&self) -> usize {
        self.count(&[Status::Skipped, Status::Accepted])
    }

    /// The instruction sets whose SIMD code ran in some case.
    pub fn isas(&self) -> Vec<Isa> {
        Isa::ALL
            .into_iter()
            .filter(|isa| self.cases.iter().any(|case| case.isas.contains(isa)))
            .collect()
    }

    /// Panics with the report's text unless every case passed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failed() + self.skipped() == 0, "\n{self}");
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Error> {
        self.file_errors.iter().chain(self.cases.iter().filter_map(|case| case.error.as_ref()))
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

    pub(crate) fn json(&self) -> serde_json::Value {
        let not_run =
            self.not_run().into_iter().map(|(isa, why)| (isa.name().to_owned(), why.into()));
        serde_json::json!({
            "passed": self.passed(),
            "failed": self.failed(),
            "skipped": self.skipped(),
            "accepted": self.count(&[Status::Accepted]),
            "isas": self.isas(),
            "isas_not_run": not_run.collect::<serde_json::Map<_, _>>(),
            "errors": self.errors().map(Error::to_string).collect::<Vec<_>>(),
            "warnings": self.warnings,
            "cases": self.cases,
        })
    }

    /// Stores the accepted snapshots, and deletes those that have no case left.
    pub(crate) fn write_snapshots(&self) -> Result<()> {
        let (empty, kept): (Vec<_>, Vec<_>) =
            self.snapshots.iter().partition(|(_, snapshot)| snapshot.0.is_empty());
        let mut batch = Batch::new(Existing::Replace, crate::Control::default());
        kept.iter().try_for_each(|(path, snapshot)| {
            batch.add_bytes(path, FileKind::Snapshot, snapshot.text())
        })?;
        batch.commit()?;
        empty.iter().try_for_each(|(path, _)| std::fs::remove_file(path).in_file(path))
    }
}

impl std::fmt::Debug for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
