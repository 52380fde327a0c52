//! `qdmsim gen`.

use std::path::PathBuf;

use super::arguments::{OpArguments, whole};
use super::{Shared, Verdict, output};
use crate::verify::{GenerateOptions, Suite};
use crate::{Result, jobs};

#[derive(clap::Args)]
pub(super) struct Gen {
    /// The op; `qdmsim list` shows them
    op: String,
    /// Whose results are expected [default: the hardware's]
    #[arg(long, short, value_name = "NAME")]
    semantics: Option<String>,
    /// Which cases to make
    #[arg(long, value_enum, ignore_case = true, default_value_t = Suite::Default)]
    suite: Suite,
    /// The most elements that the thorough suite may have [default: 2000000]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    elements: Option<usize>,
    /// The same seed gives the same bytes on every platform, and for the default suite in every release
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u64>)]
    seed: u64,
    /// The vector file to write; large tensors go to an .npz file beside it
    #[arg(long, short, value_name = "FILE.yaml")]
    output: PathBuf,
    #[command(flatten)]
    arguments: OpArguments,
    /// The shape of every case, such as 1,64,7,7; for a layer, that of x
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = whole::<usize>)]
    shape: Option<Vec<usize>>,
    /// For conv2d and matmul, the shape of w, such as 32,64,3,3
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = whole::<usize>)]
    w_shape: Option<Vec<usize>>,
    /// How many cases: the most telling ones first, then realistic random ones
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    count: Option<usize>,
    /// Replace files that exist
    #[arg(long, short)]
    force: bool,
    /// Name the case that catches each mistake, or list each coverage bin
    #[arg(long, short)]
    verbose: bool,
}

impl Gen {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let mut call = self.arguments.read(&self.op)?;
        if let Some(name) = &self.semantics {
            call = call.semantics(name)?;
        }
        let Self { suite, elements, seed, shape, w_shape, count, .. } = self;
        let options = GenerateOptions { suite, elements, seed, shape, w_shape, count };
        let report = output::with_progress("cases", |control| {
            jobs::generate(&call, &options, &self.output, self.force, control)
        })?;
        shared.show(&report, self.verbose)
    }
}
