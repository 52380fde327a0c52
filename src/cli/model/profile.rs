//! `qdmsim profile`.

use std::path::PathBuf;

use super::Loading;
use crate::Result;
use crate::cli::{Shared, Verdict, output};
use crate::jobs::{self, ProfileFileOptions};

#[derive(clap::Args)]
pub(in crate::cli) struct Profile {
    /// Each a .cvimodel or a deploy folder, in the order in which they are loaded
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// The TPU's clock [default: the board's, else the vendor's for the chip]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    mhz: Option<f64>,
    /// Take the clock of duo, duo-256m, duo-s, licheerv-nano or maixcam
    #[arg(long, value_name = "NAME")]
    board: Option<String>,
    /// Exit with 1 unless the models fit this much ION memory together
    #[arg(long, value_name = "MIB", allow_negative_numbers = true)]
    memory: Option<f64>,
    /// Also write a page with a timeline of the two engines
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write every instruction's time as Chrome trace JSON, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The compiler's list that names every layer [default: NAME_tensor_info.txt beside the model]
    #[arg(long, value_name = "FILE")]
    tensor_info: Option<PathBuf>,
    /// List every layer, in the order of the network
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    loading: Loading,
}

impl Profile {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { models, mhz, board, memory, html, trace, tensor_info, verbose, loading } = self;
        let (model, board) = (loading.options(), board.map(|name| name.parse()).transpose()?);
        let options = ProfileFileOptions { model, mhz, board, memory, tensor_info, html, trace };
        let report =
            output::with_progress("models", |control| jobs::profile(&models, &options, control))?;
        shared.show(&report, verbose)
    }
}
