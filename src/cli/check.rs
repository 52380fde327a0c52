//! `qdmsim check`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::Result;
use crate::jobs::{self, CheckFileOptions};
use crate::verify::CheckOptions;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Vector files, or folders to search for them [default: the built-in vectors]
    paths: Vec<PathBuf>,
    /// Run only cases whose name contains TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run only the I-th of N equal shares of the cases, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Skip the remaining cases after a failure
    #[arg(long)]
    fail_fast: bool,
    /// Show new and changed snapshots, then accept them and drop stale ones
    #[arg(long, conflicts_with = "shard", requires = "paths")]
    accept: bool,
    /// What a test bench gave for one file's cases, as hexadecimal words or npy; see `export --to stream`
    #[arg(long, value_name = "FILE", conflicts_with = "accept", requires = "paths")]
    actual: Option<PathBuf>,
    /// List the cases that pass too
    #[arg(long, short)]
    verbose: bool,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
    numbers
        .filter(|&(i, n)| (1..=n).contains(&i))
        .ok_or("write I/N with I from 1 to N, such as 2/4")
}

impl Check {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { paths, filter: filters, shard, fail_fast, accept, actual, verbose } = self;
        let isas = shared.levels()?.iter().map(|level| level.isa()).collect();
        let options = CheckFileOptions {
            check: CheckOptions { isas, fail_fast },
            filters,
            shard,
            accept,
            actual,
        };
        let report = output::with_progress("cases", |control| match &paths[..] {
            #[cfg(feature = "built-in")]
            [] => jobs::check_built_in(&options, control),
            paths => jobs::check(paths, &options, control),
        })?;
        shared.show_with_own_warnings(&report, verbose)
    }
}
