//! `check` on vector files and folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::actual;
use super::snapshots::{self, Opened};
use crate::error::bail;
use crate::formats::files::{Files, has_extension};
use crate::formats::write::folder_of;
use crate::ops::is_semantics_file;
use crate::vectors::snapshot::{self, Snapshot};
use crate::vectors::{Case, VectorFile, name_contains};
use crate::verify::check::{Pending, check_each};
use crate::verify::{CheckOptions, CheckReport};
use crate::{Control, Error, Judged, Result, Warning, WarningKind};

/// Which cases [`check`] runs, and how. Start from `CheckFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckFileOptions {
    /// How each case is checked.
    pub check: CheckOptions,
    /// A case runs if its name contains one of these in any letter case, or if there are none.
    pub filters: Vec<String>,
    /// `(i, n)`: every `n`th selected case, starting with the `i`th from 1.
    pub shard: Option<(usize, usize)>,
    /// Store the selected cases' new and changed results as their snapshots, and drop stale ones.
    pub accept: bool,
    /// What a test bench gave for the cases of the one vector file, which must be right too: a
    /// dump of hexadecimal words or an npy file, in the order of an exported stream.
    pub actual: Option<PathBuf>,
}

impl CheckFileOptions {
    pub(super) fn selects(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|text| name_contains(name, text))
    }
}

/// Checks vector files, and every one in the folders among `paths`.
///
/// A file or case that cannot be run is an error in the report, and the others still run.
pub fn check(
    paths: &[impl AsRef<Path>],
    options: &CheckFileOptions,
    control: Control,
) -> Result<CheckReport> {
    let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
    check_in(&Files::default(), &paths, options, control)
}

/// Checks the vectors that are built into the library.
#[cfg(feature = "built-in")]
pub fn check_built_in(options: &CheckFileOptions, control: Control) -> Result<CheckReport> {
    if options.accept {
        return Err(Error::new("`accept` cannot change the built-in vectors").naming("accept"));
    }
    let (files, root) = crate::vectors::built_in();
    check_in(&files, &[root], options, control)
}

/// Checks a vector file, or every one in a folder, on each SIMD level of this CPU.
///
/// A file or case that cannot be run is an `Err`. A difference is in the [`Report`](crate::Report).
/// [`jobs::check`](fn@crate::jobs::check) takes options.
///
/// ```
/// // In a #[test] of your own:
/// qdmsim::check("testvectors/resnet18-layers.yaml")?.assert_passed();
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn check_path(path: impl AsRef<Path>) -> Result<CheckReport> {
    let report = check(&[path], &CheckFileOptions::default(), Control::default())?;
    report.errors().into_iter().next().map_or(Ok(report), Err)
}

fn check_in(
    files: &Files,
    paths: &[&Path],
    options: &CheckFileOptions,
    control: Control,
) -> Result<CheckReport> {
    if paths.is_empty() {
        bail!("no file is named, so there is nothing to check");
    }
    let (mut opened, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let read = |path: &PathBuf| {
        control.check()?;
        let file = VectorFile::read(files, path)?;
        Ok(Opened { file, snapshot: Snapshot::read(files, &Snapshot::path_for(path))? })
    };
    for read in find(files, paths, &mut warnings)?.par_iter().map(read).collect::<Vec<Result<_>>>()
    {
        match read {
            Ok(file) => opened.push(file),
            Err(error) => errors.push(error),
        }
    }
    control.check()?;

    let selected = select(&opened, options, errors.is_empty(), &mut warnings)?;
    let actual = match (&options.actual, &opened[..]) {
        (Some(path), [only]) if errors.is_empty() && !options.accept => {
            let cases: Vec<_> = selected.iter().map(|&(_, case)| case).collect();
            actual::read(files, path, &only.file, &cases, control)?
        }
        (Some(_), _) => {
            let cause = "`actual` needs exactly one vector file, and cannot go with `accept`";
            let misuse = Error::new(cause).naming("actual").naming("accept");
            return Err(errors.into_iter().next().unwrap_or(misuse));
        }
        (None, _) => Vec::new(),
    };
    let pending: Vec<_> = (selected.iter().enumerate())
        .map(|(index, &(Opened { file, snapshot }, case))| Pending {
            case,
            actual: actual.get(index).map(Vec::as_slice),
            file: Some(&file.path),
            snapshot: snapshot.0.get(&case.name),
            weight: case.weight(|path| files.size(path)),
        })
        .collect();
    let load = |index: usize| pending[index].case.load(files);
    let mut report = check_each(&pending, &load, &options.check, options.accept, control)?;
    (report.file_errors, report.warnings) = (errors, warnings);
    snapshots::review(&opened, options, &mut report, control)?;
    Ok(report)
}

/// The vector files that `paths` name, each once.
fn find(files: &Files, paths: &[&Path], warnings: &mut Vec<Warning>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for &path in paths {
        if !files.is_folder(path) {
            found.push(path.to_owned());
            continue;
        }
        let before = found.len();
        for file in files.list(path)? {
            let vector_file = file.with_extension("");
            if has_extension(&file, &["yaml", "yml"]) && !is_semantics_file(&file) {
                found.push(file);
            } else if has_extension(&file, &[snapshot::EXTENSION]) && !files.exists(&vector_file) {
                let text = "stale snapshot: its vector file is gone; delete it";
                warnings.push(Warning::new(WarningKind::Stale, text).about(file.display()));
            }
        }
        if found.len() == before {
            return Err(
                Error::new("this folder has no .yaml file, so no case is selected").in_file(path)
            );
        }
    }
    // Two links to one file are two files: each has its own snapshot, and tensors beside it.
    let mut seen = HashSet::new();
    found.retain(|path| {
        let folder = folder_of(path).canonicalize().unwrap_or_else(|_| folder_of(path).to_owned());
        seen.insert((folder, path.file_name().map(ToOwned::to_owned)))
    });
    Ok(found)
}

/// Unless every file could be read, a filter may have been meant for one that could not.
fn select<'a>(
    opened: &'a [Opened],
    options: &CheckFileOptions,
    all_read: bool,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(&'a Opened, &'a Case)>> {
    let mut cases: Vec<_> =
        opened.iter().flat_map(|it| it.file.cases.iter().map(move |case| (it, case))).collect();
    let is_idle = |text: &&String| !cases.iter().any(|(_, case)| name_contains(&case.name, text));
    if let Some(text) = options.filters.iter().find(is_idle).filter(|_| all_read) {
        let cause = format!("`filter` `{text}` selects no case: it must be part of a case's name");
        return Err(Error::new(cause).naming("filter"));
    }
    cases.retain(|(_, case)| options.selects(&case.name));
    let Some((index, count)) = options.shard else { return Ok(cases) };
    if !(1..=count).contains(&index) {
        return Err(Error::new("`shard` must be I of N, with I from 1 to N").naming("shard"));
    }
    if options.accept {
        return Err(Error::new("`accept` cannot go with `shard`").naming("accept").naming("shard"));
    }
    if index > cases.len() {
        let text = format!("shard {index}/{count} is empty: there are fewer cases than shards");
        warnings.push(Warning::new(WarningKind::Coverage, text));
    }
    Ok(cases.into_iter().skip(index - 1).step_by(count).collect())
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use crate::Isa;

    /// CI runs this under emulation. Natively it checks the same data with the installed command.
    #[test]
    #[ignore = "needs the corpus"]
    fn the_conformance_data_passes_on_every_level_of_this_cpu() {
        assert_eq!(Isa::available().contains(&Isa::Neon), std::env::consts::ARCH == "aarch64");
        let corpus = PathBuf::from(std::env::var_os("QDMSIM_CORPUS").unwrap_or("../shared".into()));
        let mut folders = vec!["testvectors".into()];
        if corpus.is_dir() {
            folders.extend(["vectors", "instructions"].map(|name| corpus.join(name)));
        } else {
            eprintln!("skipped: the corpus's vectors, since there is no {}", corpus.display());
        }
        for folder in folders {
            let report = crate::check(&folder).unwrap();
            report.assert_passed();
            assert_eq!(report.isas(), Isa::available(), "{}", folder.display());
        }
    }
}
