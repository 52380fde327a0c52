//! `qdmsim export`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::Result;
use crate::jobs::{self, ExportFileOptions};
use crate::verify::ExportTarget;

#[derive(clap::Args)]
pub(super) struct Export {
    /// The vector file
    file: PathBuf,
    /// The form to write
    #[arg(long, value_enum, ignore_case = true)]
    to: ExportTarget,
    /// The folder to write in; it is made if need be
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Export only cases whose name contains TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Replace files that exist
    #[arg(long, short)]
    force: bool,
}

impl Export {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let options = ExportFileOptions { target: self.to, filter: self.filter, force: self.force };
        let report = output::with_progress("cases", |control| {
            jobs::export(&self.file, &self.output, &options, control)
        })?;
        shared.show(&report, false)
    }
}
