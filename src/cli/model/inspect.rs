//! `qdmsim inspect`.

use std::path::PathBuf;

use super::Loading;
use crate::cli::{Shared, Verdict};
use crate::jobs::{self, InspectFileOptions};
use crate::{Control, Result};

#[derive(clap::Args)]
pub(in crate::cli) struct Inspect {
    /// The .cvimodel
    model: PathBuf,
    /// Disassemble every instruction, one a line
    #[arg(long)]
    instructions: bool,
    /// The compiler's *_tensor_info.txt, which names every layer in the disassembly
    #[arg(long, value_name = "FILE", requires = "instructions")]
    tensor_info: Option<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

impl Inspect {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { model, instructions, tensor_info, loading } = self;
        let options = InspectFileOptions { model: loading.options(), instructions, tensor_info };
        shared.show(&jobs::inspect(model, &options, Control::default())?, false)
    }
}
