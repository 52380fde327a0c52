//! The commands that take a compiled model.

mod compare;
mod inspect;
mod pictures;
mod profile;
mod run;
mod validate;

use std::path::PathBuf;

use pictures::Pictures;

use super::arguments::whole;
use super::{Shared, Verdict};
use crate::hw::machine::{Executor, Quirks};
use crate::jobs::OpenOptions;
use crate::{FieldChange, ImageMap, ModelOptions, Result};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Run a compiled .cvimodel on one input or many, or a raw command buffer; trace it
    Run(run::Run),
    /// Show what a .cvimodel or a command buffer holds, or disassemble it
    Inspect(inspect::Inspect),
    /// Estimate how long a model takes on a board, why, and whether it fits
    Profile(profile::Profile),
    /// Find the first wrong layer and instruction of a model or a command buffer
    Validate(validate::Validate),
    /// Say whether a build is still as good as another, and which layers cost the accuracy
    Compare(compare::Compare),
}

impl Command {
    pub(super) fn run(self, shared: &Shared) -> Result<Verdict> {
        match self {
            Self::Run(command) => command.run(shared),
            Self::Inspect(command) => command.run(shared),
            Self::Profile(command) => command.run(shared),
            Self::Validate(command) => command.run(shared),
            Self::Compare(command) => command.run(shared),
        }
    }
}

/// How a model is loaded.
#[derive(clap::Args)]
struct Loading {
    /// Which network of a merged file to use, counting from 0 [default: 0]
    #[arg(long, value_name = "N")]
    program: Option<usize>,
    /// Load the file even if its MD5 is wrong
    #[arg(long)]
    ignore_checksum: bool,
}

/// What is added to the file.
#[derive(clap::Args)]
struct Opening {
    /// Change a field for this run, as in 5.dst_c_stride_low=9; N may be SECTION:N; may be repeated
    #[arg(long, value_name = "N.FIELD=VALUE")]
    set: Vec<FieldChange>,
    /// For a raw command buffer: its base registers [default: all 0]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = whole::<u64>)]
    bases: Vec<u64>,
    /// For a raw command buffer: the address of the image's first byte [default: 0]
    #[arg(long, value_name = "ADDRESS", value_parser = whole::<u64>)]
    origin: Option<u64>,
}

impl Opening {
    fn options(self, memory: Option<PathBuf>) -> OpenOptions {
        let map = ImageMap { bases: self.bases, origin: self.origin.unwrap_or(0) };
        OpenOptions { set: self.set, memory, map }
    }
}

/// How it is run.
#[derive(clap::Args)]
struct Running {
    /// Use the plain executor, which reads like the specification; the same as --isa scalar
    #[arg(long, conflicts_with = "isa")]
    plain: bool,
    /// Whom to follow where the vendor's simulator looks buggy
    #[arg(long, value_enum, ignore_case = true, value_name = "WHOM", default_value_t = Follow::Vendor)]
    quirks: Follow,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Follow {
    /// Give the vendor simulator's bits
    Vendor,
    /// Compute what the instruction or operator asks for
    Instructed,
}

impl Loading {
    fn options(&self) -> ModelOptions {
        let (program, ignore_checksum) = (self.program.unwrap_or(0), self.ignore_checksum);
        ModelOptions { program, ignore_checksum, ..ModelOptions::default() }
    }
}

impl Running {
    fn options(&self, loading: &Loading, shared: &Shared) -> Result<ModelOptions> {
        let fastest = shared.levels()?.pop().filter(|_| !self.plain);
        Ok(ModelOptions {
            executor: fastest.map_or(Executor::Plain, |level| Executor::Fast(level.isa())),
            quirks: match self.quirks {
                Follow::Vendor => Quirks::Vendor,
                Follow::Instructed => Quirks::Instructed,
            },
            ..loading.options()
        })
    }
}
