//! `qdmsim inspect`.

use std::path::PathBuf;

use super::{Loading, Opening};
use crate::cli::{Shared, Verdict};
use crate::jobs::{self, InspectFileOptions};
use crate::{Control, Result};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("listing").multiple(true))]
pub(in crate::cli) struct Inspect {
    /// The .cvimodel, its folder, or a raw command buffer
    model: PathBuf,
    /// Disassemble every instruction, one a line
    #[arg(long, group = "listing")]
    instructions: bool,
    /// Disassemble them, and give every field of each by its register name
    #[arg(long, group = "listing")]
    fields: bool,
    /// The compiler's *_tensor_info.txt, which names every layer in the disassembly
    #[arg(long, value_name = "FILE", requires = "listing")]
    tensor_info: Option<PathBuf>,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    opening: Opening,
}

impl Inspect {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { model, instructions, fields, tensor_info, loading, opening } = self;
        let open = opening.options(None);
        let options = InspectFileOptions {
            model: loading.options(),
            instructions,
            fields,
            open,
            tensor_info,
        };
        shared.show(&jobs::inspect(model, &options, Control::default())?, false)
    }
}
