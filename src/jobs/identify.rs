//! `identify` on a vector file.

use std::path::{Path, PathBuf};

use super::actual;
use crate::error::bail;
use crate::formats::files::Files;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::ops::is_semantics_file;
use crate::vectors::VectorFile;
use crate::verify::IdentifyReport;
use crate::verify::identify::{Recording, identify_all};
use crate::{Control, ErrorKind, Result, Warning, WarningKind};

/// What [`identify`] reads and writes. Start from `IdentifyFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdentifyFileOptions {
    /// What a test bench gave, in place of each case's `expected`, as
    /// [`check`](super::CheckFileOptions::actual) takes it.
    pub actual: Option<PathBuf>,
    /// A `.semantics.yaml` file for the steps that give the results. If none do, it is not written.
    pub output: Option<PathBuf>,
    /// Replace that file if it exists, unless the cases name it.
    pub force: bool,
}

/// Finds the semantics, mistake or steps that give the `expected` of each case in a vector file.
pub fn identify(
    path: impl AsRef<Path>,
    options: &IdentifyFileOptions,
    control: Control,
) -> Result<IdentifyReport> {
    let (path, files) = (path.as_ref(), Files::default());
    let file = VectorFile::read(&files, path)?;
    let mut batch = Batch::new(Existing::forced(options.force), control)
        .sparing(file.data_files().chain(options.actual.as_deref()));
    if let Some(output) = &options.output {
        if !is_semantics_file(output) {
            bail!("{}: the name of a semantics file must end in .semantics.yaml", output.display());
        }
        batch.permits(output, FileKind::Vectors)?;
    }
    let all: Vec<_> = file.cases.iter().collect();
    let read = |path: &PathBuf| actual::read(&files, path, &file, &all, control);
    let actual = options.actual.as_ref().map(read).transpose()?.unwrap_or_default();
    let recordings = |visit: &mut dyn FnMut(&Recording) -> Result<()>| {
        file.cases.iter().enumerate().try_for_each(|(done, case)| {
            control.advance(done, file.cases.len())?;
            let visited = case.load(&files).and_then(|mut loaded| {
                if let Some(actual) = actual.get(done) {
                    loaded.expected.clone_from(actual);
                }
                visit(&Recording::of(&loaded))
            });
            visited.map_err(|error| file.locate(case, error))
        })
    };
    let mut report = identify_all(&recordings, file.cases.len(), options.output.is_some(), control)
        .map_err(
            |error| {
                if error.kind() == ErrorKind::Cancelled { error } else { error.in_file(path) }
            },
        )?;
    match (&options.output, &report.fit) {
        (Some(output), Some(fit)) => {
            batch.add_bytes(output, FileKind::Vectors, &fit.file)?;
            report.files = batch.commit()?;
        }
        (Some(output), None) => {
            let text = format!(
                "no steps were found that give the results, so {} is not written",
                output.display()
            );
            report.warnings.push(Warning::new(WarningKind::Coverage, text));
        }
        (None, _) => {}
    }
    Ok(report)
}
