//! `qdmsim test` and `qdmsim harness`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::arguments::{OpArguments, whole};
use super::diff::range;
use super::{Shared, Verdict, output, signals};
use crate::Result;
use crate::jobs::{self, TestProgramOptions};
use crate::verify::TestOptions;

#[derive(clap::Args)]
pub(super) struct Harness {
    /// The op: requantize
    op: String,
    /// The folder to write harness.c in; it is made if need be
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long, short)]
    force: bool,
}

impl Harness {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        shared.show(&jobs::harness(&self.op, &self.output, self.force, signals::control())?, false)
    }
}

#[derive(clap::Args)]
pub(super) struct Test {
    /// The op: requantize
    op: String,
    /// What the program should compute: a name or a semantics file [default: the hardware's]
    #[arg(long, short, value_name = "NAME")]
    semantics: Option<String>,
    #[command(flatten)]
    arguments: OpArguments,
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u64>)]
    seed: u64,
    /// The most elements that the suite may have [default: 2000000]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    elements: Option<usize>,
    /// Send all 2^32 inputs instead of the suite; pin multiplier and rshift
    #[arg(long)]
    exhaustive: bool,
    /// Of those, only these, both ends included
    #[arg(long, value_name = "MIN..MAX", allow_hyphen_values = true)]
    range: Option<String>,
    /// Send the cases of this vector file instead of the suite
    #[arg(long, value_name = "FILE.yaml")]
    replay: Option<PathBuf>,
    /// How long the program may take for one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Save a failing case here [default: failure.yaml, or the first free failure-N.yaml]
    #[arg(long, short, value_name = "FILE.yaml", visible_alias = "save")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, short, requires = "output")]
    force: bool,
    /// The program and its arguments, after `--`; `qdmsim harness` makes one of a C kernel
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.ok_or("write a number of seconds, such as 30 or 0.5")
}

impl Test {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let mut call = self.arguments.read(&self.op)?;
        if let Some(name) = &self.semantics {
            call = call.semantics(name)?;
        }
        let Self { seed, elements, exhaustive, replay, timeout, output, force, .. } = self;
        let range = self.range.as_deref().map(range).transpose()?;
        let test = TestOptions { seed, elements, exhaustive, range };
        let options = TestProgramOptions { test, replay, timeout, output, force };
        let report = output::with_progress("inputs", |control| {
            jobs::test(&call, &self.program, &options, control)
        })?;
        shared.show(&report, false)
    }
}
