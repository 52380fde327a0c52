//! `check`: holding references, kernels and expected values against each other.

mod case;
mod report;
mod snapshots;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::error::bail;
use crate::ops::Input;
use crate::vectors::snapshot::Recorded;
use crate::vectors::{Case, Loaded, VectorCase};
use crate::{Control, Isa, Result};
pub(crate) use case::{expected_for, expected_like, output_named};
pub(crate) use report::{Against, CaseFailure};
pub use report::{CaseReport, CaseStatus, CheckReport};
pub(crate) use snapshots::record;

/// Cases with more input than this run one at a time, each on all threads, to bound memory.
const LARGE_CASE: u64 = 32 << 20;

/// How cases are checked. Start from `CheckOptions::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The SIMD levels that are held against the reference. By default, all of this CPU's.
    pub isas: Vec<Isa>,
    /// Skip the remaining cases after a failure.
    pub fail_fast: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { isas: Isa::available(), fail_fast: false }
    }
}

/// Checks cases that are in memory. Each needs an expected value or a semantics to agree with.
///
/// A case that cannot be run is an error in the report, and the others still run.
pub fn check(
    cases: &[VectorCase],
    options: &CheckOptions,
    control: Control,
) -> Result<CheckReport> {
    if cases.is_empty() {
        bail!("there is no case, so there is nothing to check");
    }
    let pending: Vec<_> = cases
        .iter()
        .map(|given| Pending {
            case: &given.case,
            actual: None,
            file: None,
            snapshot: None,
            weight: given.case.weight(|_| 0),
        })
        .collect();
    check_each(&pending, &|index| cases[index].load(), options, false, control)
}

/// A case that is to be checked. Its tensors are loaded when its turn comes.
pub(crate) struct Pending<'a> {
    pub case: &'a Case,
    /// Each output, as a test bench gave it.
    pub actual: Option<&'a [Input]>,
    pub file: Option<&'a Path>,
    pub snapshot: Option<&'a Recorded>,
    /// Roughly the bytes that its inputs take.
    pub weight: u64,
}

/// The report has a case for each that is pending, in order. `load` is given its position.
///
/// With `accept`, a case that differs from its snapshot alone is accepted instead of failing.
pub(crate) fn check_each<'a>(
    pending: &[Pending<'a>],
    load: &(dyn Fn(usize) -> Result<Loaded<'a>> + Sync),
    options: &CheckOptions,
    accept: bool,
    control: Control,
) -> Result<CheckReport> {
    let levels = options.isas.iter().map(|isa| isa.level()).collect::<Result<Vec<_>>>()?;
    let (done, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let judge = |&(index, next): &(usize, &Pending)| {
        control.check()?;
        let result = if options.fail_fast && stopped.load(Ordering::Relaxed) {
            CaseReport::new(next.file, next.case)
        } else {
            case::check(next, || load(index), &levels, accept, control)
        };
        let failed = matches!(result.status, CaseStatus::Failed | CaseStatus::Error);
        stopped.fetch_or(failed, Ordering::Relaxed);
        control.advance(done.fetch_add(1, Ordering::Relaxed) + 1, pending.len()).map(|()| result)
    };
    control.advance(0, pending.len())?;
    let mut report = CheckReport::new(&options.isas);
    let numbered: Vec<_> = pending.iter().enumerate().collect();
    for group in numbered.chunk_by(|a, b| a.1.weight.max(b.1.weight) < LARGE_CASE) {
        let judged = group.par_iter().with_max_len(1).map(judge);
        report.cases.extend(judged.collect::<Result<Vec<_>>>()?);
    }
    Ok(report)
}
