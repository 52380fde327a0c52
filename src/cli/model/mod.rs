//! The commands that take a compiled model.

use super::{Shared, Verdict};
use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self, _: &Shared) -> Result<Verdict> {
        match self {}
    }
}
