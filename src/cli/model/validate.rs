//! `qdmsim validate`.

use std::path::PathBuf;

use super::{Loading, Opening, Pictures, Running};
use crate::cli::{Format, Shared, output};
use crate::jobs::{ValidateFileOptions, validate};
use crate::{Result, Verdict};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("saving").args(["save_layer", "save_case"]))]
pub(in crate::cli) struct Validate {
    /// A folder that model_deploy.py worked in, a .cvimodel, or a raw command buffer
    #[arg(value_name = "DEPLOY_FOLDER|MODEL")]
    target: PathBuf,
    /// The .cvimodel, if the folder has several or none
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// An npz, npy or picture; without a reference also a stack or a folder [default: the deploy's,
    /// else the one in the reference, else seeded noise]
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The tensors to compare with [default: the folder's *_tpu_outputs.npz]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Where each layer puts its output [default: the folder's *_tensor_info.txt]
    #[arg(long, value_name = "FILE")]
    tensor_info: Option<PathBuf>,
    /// For a raw command buffer: the image of global memory to start from, as raw bytes or an npy
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    /// For a raw command buffer: the image that it should leave
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// Let each layer's own error be up to this many steps, and list them; bf16 rounding needs none
    #[arg(long, value_name = "STEPS", default_value_t = 0)]
    tolerance: u32,
    /// Exit with 2, not 0, unless every layer was compared and every check done in full
    #[arg(long)]
    strict: bool,
    /// The seed of the input, if no file gives one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the requantization of every layer and channel
    #[arg(long)]
    audit: bool,
    /// Save this layer's accumulators and parameters as a `requantize` vector file
    #[arg(long, value_name = "LAYER", requires = "output")]
    save_layer: Option<String>,
    /// Save that layer's input and weights instead, as a `conv2d` or `matmul` vector file
    #[arg(long, requires = "save_layer")]
    whole: bool,
    /// Cut this layer down to a `cmdbuf` case that runs alone and expects the reference
    #[arg(long, value_name = "LAYER", requires = "output")]
    save_case: Option<String>,
    /// The vector file for --save-layer or --save-case
    #[arg(long, short, value_name = "FILE.yaml", requires = "saving")]
    output: Option<PathBuf>,
    /// Replace that file and its npz if they exist
    #[arg(long, requires = "saving")]
    force: bool,
    /// List every layer, finding and note
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    pictures: Pictures,
}

impl Validate {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let options = ValidateFileOptions {
            model: self.model,
            input: self.input,
            pictures: self.pictures.into(),
            reference: self.reference,
            tensor_info: self.tensor_info,
            loading: self.running.options(&self.loading, shared)?,
            one_program: self.loading.program.is_some(),
            seed: self.seed,
            tolerance: self.tolerance,
            strict: self.strict,
            html: self.html,
            open: self.opening.options(self.memory),
            expected: self.expected,
            save_layer: self.save_layer.zip(self.output.clone()),
            save_case: self.save_case.zip(self.output),
            whole: self.whole,
            force: self.force,
        };
        let report =
            output::with_progress("stages", |control| validate(&self.target, &options, control))?;
        if self.audit && shared.format == Format::Text {
            output::text(&(report.styled_audit() + "\n"))?;
        }
        shared.show(&report, self.verbose)
    }
}
