//! `identify` on a vector file.

use std::path::{Path, PathBuf};

use super::actual;
use crate::formats::files::Files;
use crate::vectors::{Case, VectorFile};
use crate::verify::IdentifyReport;
use crate::verify::identify::{MANY_CASES, Recording, identify_case};
use crate::{Control, Result};

/// What [`identify`] reads. Start from `IdentifyFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdentifyFileOptions {
    /// What a test bench gave, in place of each case's `expected`, as
    /// [`check`](super::CheckFileOptions::actual) takes it.
    pub actual: Option<PathBuf>,
}

/// Finds the semantics or mistake that gives the `expected` of each case in a vector file.
pub fn identify(
    path: impl AsRef<Path>,
    options: &IdentifyFileOptions,
    control: Control,
) -> Result<IdentifyReport> {
    let (path, files) = (path.as_ref(), Files::default());
    let file = VectorFile::read(&files, path)?;
    let all: Vec<_> = file.cases.iter().collect();
    let read = |path: &PathBuf| actual::read(&files, path, &file, &all, control);
    let mut actual = options.actual.as_ref().map(read).transpose()?.into_iter().flatten();
    let one = |(done, case): (usize, &Case)| {
        control.advance(done, file.cases.len())?;
        let found = case.load(&files).and_then(|mut loaded| {
            if let Some(actual) = actual.next() {
                loaded.expected = actual;
            }
            let mut recording = Recording::of(&loaded);
            recording.one_of_many = done > 0 && all.len() > MANY_CASES;
            identify_case(&case.name, case.line, &recording, control)
        });
        found.map_err(|error| file.locate(case, error))
    };
    let cases = file.cases.iter().enumerate().map(one).collect::<Result<_>>()?;
    IdentifyReport::new(cases).map_err(|error| error.in_file(path))
}
