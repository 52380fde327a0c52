//! `qdmsim run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Loading, Opening, Pictures, Running};
use crate::cli::{Shared, output};
use crate::jobs::{self, RunOptions};
use crate::{InstructionId, Result, Verdict};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("named").multiple(true).args(["layers", "trace", "stop_after"]))]
pub(in crate::cli) struct Run {
    /// The .cvimodel, its folder, a MaixCAM .mud file that names it, or a raw command buffer
    model: PathBuf,
    /// An npz with an array for each input, an npy, a JPEG or PNG picture, or a folder of those.
    /// An array may be a stack of inputs. More files may follow
    #[arg(long, short, value_name = "FILE", required_unless_present = "memory")]
    input: Vec<PathBuf>,
    /// What a shell pattern after --input expands to
    #[arg(hide = true)]
    more_inputs: Vec<PathBuf>,
    /// For a raw command buffer: the image of global memory to start from, as raw bytes or an npy
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "more_inputs"])]
    memory: Option<PathBuf>,
    /// The npz to write; for several inputs, a folder that gets one npz each; for a raw command
    /// buffer, the image that it leaves
    #[arg(long, short, value_name = "FILE")]
    #[arg(required_unless_present_any = ["top", "trace", "local", "stop_after"])]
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
    #[arg(long, value_name = "FILE", requires = "named")]
    tensor_info: Option<PathBuf>,
    /// Do each inference N times, for timing
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    /// Write a line for each instruction, with the last writers of its operands
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Stop when this instruction is done; N may be SECTION:N
    #[arg(long, value_name = "N")]
    stop_after: Option<InstructionId>,
    /// Write local memory as the run leaves it, with a row for each lane
    #[arg(long, value_name = "FILE.npy")]
    local: Option<PathBuf>,
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    pictures: Pictures,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let loading = self.running.options(&self.loading, shared)?;
        let model = jobs::open(&self.model, loading, &self.opening.options(self.memory.clone()))?;
        let Self { trace, stop_after, local, .. } = self;
        let Self { dequantize, all, layers, tensor_info, repeat, top, classes, .. } = self;
        let pictures = self.pictures.into();
        let options = RunOptions {
            dequantize,
            all,
            layers,
            tensor_info,
            repeat,
            pictures,
            top,
            classes,
            trace,
            stop_after,
            local,
        };
        let inputs = match model.is_raw() {
            true => Vec::from_iter(self.memory),
            false => [self.input, self.more_inputs].concat(),
        };
        let report = output::with_progress("inferences", |control| {
            jobs::run(&model, &inputs, self.output.as_deref(), &options, control)
        })?;
        shared.show(&report, false)
    }
}
