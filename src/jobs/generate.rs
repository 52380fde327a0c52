//! The jobs that write a vector file: `gen`, and `diff` with its examples.

use std::path::{Path, PathBuf};

use crate::formats::write::{Batch, Existing, FileKind};
use crate::ops::Call;
use crate::vectors::writer::NewFile;
use crate::verify::{self, DiffOptions, DiffReport, GenerateOptions, GenerateReport};
use crate::{Control, Result, Warning, WarningKind};

/// Runs [`verify::generate`] and writes the cases to `path`, with large tensors in an npz file
/// beside it. `force` lets it replace files, but never one that the call was read from.
pub fn generate(
    call: &Call,
    options: &GenerateOptions,
    path: impl AsRef<Path>,
    force: bool,
    control: Control,
) -> Result<GenerateReport> {
    let mut batch = batch_for(&[call], path.as_ref(), force, control)?;
    let mut report = verify::generate(call, options, control)?;
    report.file.add_to(&mut batch, path.as_ref())?;
    report.files = batch.commit()?;
    Ok(report)
}

/// Runs [`verify::diff`] and writes its examples to `path`, as [`generate`] writes its cases. If
/// no input differs, nothing is written.
pub fn diff(
    a: &Call,
    b: &Call,
    options: &DiffOptions,
    path: impl AsRef<Path>,
    force: bool,
    control: Control,
) -> Result<DiffReport> {
    let path = path.as_ref();
    let mut batch = batch_for(&[a, b], path, force, control)?;
    let mut report = verify::diff(a, b, options, control)?;
    if report.file.cases.is_empty() {
        let text = format!("no input differs, so {} is not written", path.display());
        report.warnings.push(Warning::new(WarningKind::Coverage, text));
    } else {
        report.file.add_to(&mut batch, path)?;
        report.files = batch.commit()?;
    }
    Ok(report)
}

/// Refuses before the work starts, as far as can be known then.
pub(super) fn batch_for<'a>(
    calls: &[&Call],
    path: &Path,
    force: bool,
    control: Control<'a>,
) -> Result<Batch<'a>> {
    NewFile::check_name(path)?;
    let sources = calls.iter().flat_map(|call| &call.sources).map(PathBuf::as_path);
    let sources = sources.chain(calls.iter().filter_map(|call| call.semantics.file()));
    let batch = Batch::new(Existing::forced(force), control).sparing(sources);
    batch.permits(path, FileKind::Vectors)?;
    Ok(batch)
}
