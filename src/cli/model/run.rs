//! `qdmsim run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Loading, Pictures, Running};
use crate::cli::{Shared, output};
use crate::jobs::{self, RunOptions};
use crate::{Model, Result, Verdict};

#[derive(clap::Args)]
pub(in crate::cli) struct Run {
    /// The .cvimodel, or a MaixCAM .mud file that names it
    model: PathBuf,
    /// An npz with an array for each input, an npy, a JPEG or PNG picture, or a folder of those.
    /// An array may be a stack of inputs. More files may follow
    #[arg(long, short, value_name = "FILE", required = true)]
    input: Vec<PathBuf>,
    /// What a shell pattern after --input expands to
    #[arg(hide = true)]
    more_inputs: Vec<PathBuf>,
    /// The npz to write; for several inputs, a folder that gets one npz each
    #[arg(long, short, value_name = "FILE", required_unless_present = "top")]
    output: Option<PathBuf>,
    /// Print the K best classes of each input
    #[arg(long, value_name = "K")]
    top: Option<NonZeroUsize>,
    /// The names of the classes, one a line [default: those of the .mud file]
    #[arg(long, value_name = "FILE", requires = "top")]
    classes: Option<PathBuf>,
    /// Write f32 in place of 8-bit steps and bf16 bits
    #[arg(long)]
    dequantize: bool,
    /// Also write the inner tensors that outlast the run
    #[arg(long)]
    all: bool,
    /// Also write every layer, under the compiler's name for it
    #[arg(long)]
    layers: bool,
    /// Where each layer puts its output [default: the *_tensor_info.txt beside the model]
    #[arg(long, value_name = "FILE", requires = "layers")]
    tensor_info: Option<PathBuf>,
    /// Do each inference N times, for timing
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    pictures: Pictures,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let model = Model::load_with(&self.model, self.running.options(&self.loading, shared)?)?;
        let Self { dequantize, all, layers, tensor_info, repeat, top, classes, .. } = self;
        let pictures = self.pictures.into();
        let options =
            RunOptions { dequantize, all, layers, tensor_info, repeat, pictures, top, classes };
        let inputs = [self.input, self.more_inputs].concat();
        let report = output::with_progress("inferences", |control| {
            jobs::run(&model, &inputs, self.output.as_deref(), &options, control)
        })?;
        shared.show(&report, false)
    }
}
