//! `check`: holding references, kernels and expected values against each other.

mod case;
mod report;
mod snapshots;
mod text;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::error::bail;
use crate::formats::files::{Files, has_extension};
use crate::simd::Level;
use crate::vectors::snapshot::{self, Snapshot, Stored};
use crate::vectors::{Case, VectorFile};
use crate::{Error, Result};
pub(crate) use case::{expected_like, output_named};
pub use report::Report;
pub(crate) use report::{CaseReport, Status};

/// Cases with more input than this run one at a time, each on all threads, to bound memory.
const LARGE_CASE: u64 = 32 << 20;

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub levels: Vec<Level>,
    /// A case runs if its name contains one of these, or if there are none.
    pub filters: Vec<String>,
    /// `(i, n)`: every `n`th selected case, starting with the `i`th from 1.
    pub shard: Option<(usize, usize)>,
    pub fail_fast: bool,
    /// Take new results as the snapshots. [`Report::write_snapshots`] then stores them.
    pub accept: bool,
}

/// Checks a vector file, or every one in a folder, on each SIMD level of this CPU.
///
/// A file or case that cannot be run is an `Err`. A difference is in the [`Report`].
///
/// ```
/// // In a #[test] of your own:
/// qdmsim::check("testvectors/resnet18-layers.yaml")?.assert_passed();
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn check(path: impl AsRef<Path>) -> Result<Report> {
    let options = Options { levels: Level::all().collect(), ..Options::default() };
    let report = run(&Files::default(), &[path.as_ref().to_owned()], &options, &|_, _| {})?;
    let error = report.errors().next().cloned();
    error.map_or(Ok(report), Err)
}

/// The reference's results for every case of a vector file, as the text of a snapshot file.
///
/// It is for snapshot tools such as insta: `assert_snapshot!(qdmsim::snapshot_text(path)?)`.
///
/// ```
/// let text = qdmsim::snapshot_text("testvectors/reports.yaml")?;
/// assert!(text.contains("name: two-roundings-overshoot"));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn snapshot_text(path: impl AsRef<Path>) -> Result<String> {
    let files = Files::default();
    let file = VectorFile::read(&files, path.as_ref())?;
    let results = |case: &Case| {
        let outputs = case
            .load(&files)
            .and_then(|loaded| loaded.job(case.semantics.as_ref())?.run(None)?.outputs());
        let outputs = outputs.map_err(|error| file.locate(case, error))?;
        Ok((
            case.name.clone(),
            outputs.iter().map(|(name, tensor)| (name.clone(), Stored::of(tensor))).collect(),
        ))
    };
    Ok(Snapshot(file.cases.iter().map(results).collect::<Result<_>>()?).text())
}

/// A vector file with the snapshot beside it.
struct Suite {
    file: VectorFile,
    snapshot: Snapshot,
}

/// `progress(done, total)` is called from any thread as cases finish.
pub(crate) fn run(
    files: &Files,
    paths: &[PathBuf],
    options: &Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Report> {
    let mut report = Report::new(options);
    let read = |path: &PathBuf| {
        let file = VectorFile::read(files, path)?;
        Ok(Suite { file, snapshot: Snapshot::read(files, &Snapshot::path_for(path))? })
    };
    let mut suites = Vec::new();
    for suite in
        find(files, paths, &mut report.warnings)?.par_iter().map(read).collect::<Vec<Result<_>>>()
    {
        match suite {
            Ok(suite) => suites.push(suite),
            Err(error) => report.file_errors.push(error),
        }
    }

    let selected = select(&suites, options, &mut report)?;
    let (done, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let judge = |&(suite, case): &(&Suite, &Case)| {
        let skip = options.fail_fast && stopped.load(Ordering::Relaxed);
        let result = if skip {
            CaseReport::new(&suite.file, case)
        } else {
            case::check(files, suite, case, options)
        };
        stopped
            .fetch_or(matches!(result.status, Status::Failed | Status::Error), Ordering::Relaxed);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, selected.len());
        result
    };
    progress(0, selected.len());
    let small = |entry: &(&Suite, &Case)| entry.1.weight(files) < LARGE_CASE;
    for group in selected.chunk_by(|a, b| small(a) && small(b)) {
        report.cases.par_extend(group.par_iter().with_max_len(1).map(judge));
    }
    snapshots::review(&suites, options.accept, &mut report);
    Ok(report)
}

/// The vector files that `paths` name, each once.
fn find(files: &Files, paths: &[PathBuf], warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !files.is_folder(path) {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        for file in files.list(path)? {
            let vector_file = file.with_extension("");
            if has_extension(&file, &["yaml", "yml"]) {
                found.push(file);
            } else if has_extension(&file, &[snapshot::EXTENSION]) && !files.exists(&vector_file) {
                warnings.push(format!(
                    "{}: stale snapshot: its vector file is gone; delete it",
                    file.display()
                ));
            }
        }
        if found.len() == before {
            return Err(
                Error::new("this folder has no .yaml file, so no case is selected").in_file(path)
            );
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// Whether `--filter` selects a case.
pub(crate) fn name_matches(name: &str, filter: &str) -> bool {
    name.to_lowercase().contains(&filter.to_lowercase())
}

fn select<'a>(
    suites: &'a [Suite],
    options: &Options,
    report: &mut Report,
) -> Result<Vec<(&'a Suite, &'a Case)>> {
    let mut cases: Vec<_> = suites
        .iter()
        .flat_map(|suite| suite.file.cases.iter().map(move |case| (suite, case)))
        .collect();
    let matches = |case: &Case, filter: &String| name_matches(&case.name, filter);
    let idle =
        options.filters.iter().find(|filter| !cases.iter().any(|(_, case)| matches(case, filter)));
    if let Some(filter) = idle.filter(|_| report.file_errors.is_empty()) {
        bail!("--filter `{filter}` selects no case: it must be part of a case's name");
    }
    cases.retain(|(_, case)| {
        options.filters.is_empty() || options.filters.iter().any(|filter| matches(case, filter))
    });
    let Some((index, count)) = options.shard else { return Ok(cases) };
    if index > cases.len() {
        report
            .warnings
            .push(format!("shard {index}/{count} is empty: there are fewer cases than shards"));
    }
    Ok(cases.into_iter().skip(index - 1).step_by(count).collect())
}

#[cfg(test)]
mod tests {
    use crate::Isa;

    /// CI runs this under emulation. Natively it checks the same data with the installed command.
    #[test]
    #[ignore = "needs ../shared"]
    fn the_conformance_data_passes_on_every_level_of_this_cpu() {
        assert_eq!(Isa::available().contains(&Isa::Neon), std::env::consts::ARCH == "aarch64");
        for folder in ["testvectors", "../shared/vectors", "../shared/instructions"] {
            let report = super::check(folder).unwrap();
            report.assert_passed();
            assert_eq!(report.isas(), Isa::available(), "{folder}");
        }
    }
}
