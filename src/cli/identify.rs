//! `qdmsim identify`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::{Result, jobs};

#[derive(clap::Args)]
pub(super) struct Identify {
    /// A vector file whose `expected` holds what a kernel, design or board produced
    file: PathBuf,
    /// Take the results from this file instead, as `check --actual` does
    #[arg(long, value_name = "FILE")]
    actual: Option<PathBuf>,
    /// Write the steps that give these results as a semantics file
    #[arg(long, short, value_name = "FILE.semantics.yaml")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, short, requires = "output")]
    force: bool,
    /// Show each case of a large file, and each semantics that was not tried
    #[arg(long, short)]
    verbose: bool,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let options = jobs::IdentifyFileOptions {
            actual: self.actual,
            output: self.output,
            force: self.force,
        };
        let report = output::with_progress("cases", |control| {
            jobs::identify(&self.file, &options, control)
        })?;
        shared.show(&report, self.verbose)
    }
}
