//! `qdmsim identify`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::Result;
use crate::jobs::{self, IdentifyFileOptions};

#[derive(clap::Args)]
pub(super) struct Identify {
    /// A vector file whose `expected` holds what a kernel, design or board produced
    file: PathBuf,
    /// Take the results from this file instead, as `check --actual` does
    #[arg(long, value_name = "FILE")]
    actual: Option<PathBuf>,
    /// Show each case of a large file, and each semantics that was not tried
    #[arg(long, short)]
    verbose: bool,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let options = IdentifyFileOptions { actual: self.actual };
        let report = output::with_progress("cases", |control| {
            jobs::identify(&self.file, &options, control)
        })?;
        shared.show(&report, self.verbose)
    }
}
