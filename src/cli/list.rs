//! `qdmsim list`.

use super::{Shared, Verdict};
use crate::{Result, verify};

#[derive(clap::Args)]
pub(super) struct List {
    /// Describe this op's parameters too, and leave out the other ops
    op: Option<String>,
}

impl List {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        shared.show(&verify::list(self.op.as_deref())?, false)
    }
}
