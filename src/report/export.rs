//! The forms of an export's report.

use std::fmt;

use super::Render;
use super::text::{BAD, paint, printable};
use crate::verify::ExportReport;
use crate::verify::compare::count;

impl Render for ExportReport {
    fn styled(&self, _verbose: bool) -> String {
        let rejected = |line| format!("{} {}\n", paint(BAD, "FAILED"), printable(line));
        let place = match (&self.folder, &self.files[..]) {
            (None, _) => "memory".into(),
            (_, [only]) => printable(only.display()),
            (Some(folder), _) => printable(folder.display()),
        };
        let (cases, files) = (count(self.cases, "case"), count(self.files.len(), "file"));
        self.rejected.iter().map(rejected).collect::<String>()
            + &format!("Wrote {cases} as {files} to {place}\n")
    }
}

impl fmt::Display for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

impl fmt::Debug for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
