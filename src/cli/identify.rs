//! `qdmsim identify`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::{Result, jobs};

#[derive(clap::Args)]
pub(super) struct Identify {
    /// A vector file whose `expected` holds what a kernel, design or board produced
    file: PathBuf,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let report = output::with_progress("cases", |control| jobs::identify(&self.file, control))?;
        shared.show(&report, false)
    }
}
