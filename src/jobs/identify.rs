//! `identify` on a vector file.

use std::path::Path;

use crate::formats::files::Files;
use crate::vectors::{Case, VectorFile};
use crate::verify::IdentifyReport;
use crate::verify::identify::{Recording, identify_case};
use crate::{Control, Result};

/// Finds the semantics or mistake that gives the `expected` of each case in a vector file.
pub fn identify(path: impl AsRef<Path>, control: Control) -> Result<IdentifyReport> {
    let (path, files) = (path.as_ref(), Files::default());
    let file = VectorFile::read(&files, path)?;
    let one = |(done, case): (usize, &Case)| {
        control.advance(done, file.cases.len())?;
        let found = case.load(&files).and_then(|loaded| {
            identify_case(&case.name, case.line, &Recording::of(&loaded), control)
        });
        found.map_err(|error| file.locate(case, error))
    };
    let cases = file.cases.iter().enumerate().map(one).collect::<Result<_>>()?;
    IdentifyReport::new(cases).map_err(|error| error.in_file(path))
}
