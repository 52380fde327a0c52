//! `export` of a vector file into a folder.

use std::path::Path;

use super::leftovers::Leftovers;
use crate::formats::files::Files;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::vectors::export::{Destination, ExportTarget, Exporter, INDEX, WriteContents};
use crate::vectors::{VectorFile, name_contains};
use crate::verify::ExportReport;
use crate::{Control, Error, Result, Warning, WarningKind};

/// What [`export`] writes. Start from [`ExportFileOptions::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportFileOptions {
    /// The form of the files.
    pub target: ExportTarget,
    /// Export only the cases whose name contains this, in any letter case.
    pub filter: Option<String>,
    /// Replace the files of an earlier export.
    pub force: bool,
}

impl ExportFileOptions {
    /// Every case, and no file is replaced.
    pub fn new(target: ExportTarget) -> Self {
        Self { target, filter: None, force: false }
    }
}

struct OutputFolder<'a> {
    path: &'a Path,
    batch: Batch<'a>,
}

impl Destination for OutputFolder<'_> {
    fn add(&mut self, name: &Path, kind: FileKind, fill: WriteContents) -> Result<()> {
        self.batch.add(&self.path.join(name), kind, |sink| fill(sink))
    }
}

/// Writes the cases of a vector file into `folder`, which is made if need be.
///
/// All the files appear, or after an `Err` none does.
pub fn export(
    file: impl AsRef<Path>,
    folder: impl AsRef<Path>,
    options: &ExportFileOptions,
    control: Control,
) -> Result<ExportReport> {
    let (files, folder) = (Files::default(), folder.as_ref());
    let file = VectorFile::read(&files, file.as_ref())?;
    let mut selected: Vec<_> = file.cases.iter().enumerate().collect();
    selected.retain(|(_, case)| options.filter.iter().all(|text| name_contains(&case.name, text)));
    if selected.is_empty() {
        return Err(Error::new("`filter` selects no case: it must be part of a case's name")
            .naming("filter"));
    }
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut exporter =
        Exporter::new(options.target, &stem, file.cases.iter().map(|case| &*case.name));
    let batch = Batch::new(Existing::forced(options.force), control).sparing(file.data_files());
    let (mut to, mut report) = (OutputFolder { path: folder, batch }, ExportReport::new());
    for (done, &(number, case)) in selected.iter().enumerate() {
        control.advance(done, selected.len())?;
        let added =
            case.load(&files).and_then(|it| report.add(&mut exporter, number, &it, &mut to));
        added.map_err(|error| file.locate(case, error))?;
    }
    let index = exporter.index();
    report.warnings.extend(exporter.finish(&mut to)?);

    let mut batch = to.batch;
    batch.hold([folder])?;
    if let Some(index) = index {
        let leftovers = Leftovers::find(&folder.join(INDEX), &index, options.target);
        for array in &leftovers.arrays {
            if !batch.spares(array) {
                batch.delete(array, FileKind::Text)?;
            }
        }
        if let [first, ..] = &leftovers.cases[..] {
            let text = format!(
                "cases of an earlier export are still there ({}, such as {}); delete them if they \
                 are stale",
                leftovers.cases.len(),
                first.display()
            );
            report.warnings.push(Warning::new(WarningKind::Stale, text));
        }
    }
    (report.files, report.folder) = (batch.commit()?, Some(folder.to_owned()));
    Ok(report)
}
