//! `qdmsim diff`.

use std::path::PathBuf;

use super::arguments::{OpArguments, assign};
use super::{Shared, Verdict, output};
use crate::error::bail;
use crate::ops::Argument;
use crate::verify::{self, DiffOptions};
use crate::{Result, jobs};

#[derive(clap::Args)]
pub(super) struct Diff {
    /// The op; `qdmsim list` shows them
    op: String,
    semantics_a: String,
    semantics_b: String,
    #[command(flatten)]
    arguments: OpArguments,
    /// A parameter for the second semantics only; may be repeated
    #[arg(long, value_name = "K=V")]
    param_b: Vec<String>,
    /// Only these values of the first input, both ends included
    #[arg(long, value_name = "MIN..MAX", allow_hyphen_values = true)]
    range: Option<String>,
    /// Visit every input, and hold each SIMD level against both references
    #[arg(long)]
    brute_force: bool,
    /// How many of the smallest differing inputs to show
    #[arg(long, value_name = "N", default_value_t = DiffOptions::default().examples)]
    examples: usize,
    /// Save the examples as a vector file
    #[arg(long, short, value_name = "FILE.yaml", visible_alias = "save")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, short, requires = "output")]
    force: bool,
}

pub(super) fn range(text: &str) -> Result<[Argument; 2]> {
    match ["..=", "..", ":", ","].into_iter().find_map(|mark| text.split_once(mark)) {
        Some((min, max)) => Ok([min.into(), max.into()]),
        None => bail!("--range: write it as MIN..MAX, such as -1000..1000"),
    }
}

impl Diff {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let a = self.arguments.read(&self.op)?.semantics(&self.semantics_a)?;
        let b = assign(a.clone().semantics(&self.semantics_b)?, &self.param_b)?;
        let options = DiffOptions {
            range: self.range.as_deref().map(range).transpose()?,
            brute_force: self.brute_force,
            isas: Some(shared.levels()?.iter().map(|level| level.isa()).collect()),
            examples: self.examples,
        };
        let report = output::with_progress("inputs", |control| match &self.output {
            Some(path) => jobs::diff(&a, &b, &options, path, self.force, control),
            None => verify::diff(&a, &b, &options, control),
        })?;
        shared.show(&report, false)
    }
}
