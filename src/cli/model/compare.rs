//! `qdmsim compare`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Loading, Pictures, Running};
use crate::cli::{Shared, output};
use crate::jobs::{CompareFileOptions, compare};
use crate::verify::CompareOptions;
use crate::{Result, Verdict};

#[derive(clap::Args)]
pub(in crate::cli) struct Compare {
    /// A model or a deploy folder: the bf16 build, for a ranking. Alone, it is held against the
    /// float tensors in its folder
    baseline: PathBuf,
    /// Another build of the same network
    candidate: Option<PathBuf>,
    /// Pictures, arrays or stacks of them, or a folder. Subfolders named 0, 1, ... give the labels
    /// [default: the deploy's own input]
    #[arg(long, short, value_name = "PATH")]
    input: Vec<PathBuf>,
    /// What a shell pattern after --input expands to
    #[arg(hide = true, requires = "input")]
    more_inputs: Vec<PathBuf>,
    /// The right classes: an npy, or text with CLASS or FILE CLASS on each line
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// The names of the classes, one a line [default: those of the .mud file]
    #[arg(long, value_name = "FILE")]
    classes: Option<PathBuf>,
    /// Exit with 1 only if the candidate gets less than this share right, from 0 to 1
    #[arg(long, value_name = "X")]
    min_top1: Option<f64>,
    /// Exit with 1 only if both choose the same class for less than this share
    #[arg(long, value_name = "X")]
    min_agreement: Option<f64>,
    /// Write the layers that belong in BF16, for model_deploy.py --quantize_table
    #[arg(long, value_name = "FILE")]
    qtable: Option<PathBuf>,
    /// Fill the qtable with N layers [default: those that matter, up to 10]
    #[arg(long, value_name = "N")]
    qtable_layers: Option<usize>,
    /// Replace a file with the qtable even if compare did not write it
    #[arg(long, requires = "qtable")]
    force: bool,
    /// Measure the layers on N of the inputs [default: 8 to 256, fewer for a larger network]
    #[arg(long, value_name = "N")]
    rank_on: Option<NonZeroUsize>,
    /// With one build: its float tensors [default: the folder's *_top_outputs.npz]
    #[arg(long, value_name = "FILE")]
    float: Option<PathBuf>,
    /// Also write the report as one self-contained page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// List every layer and every flipped input
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    pictures: Pictures,
}

impl Compare {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { min_top1, min_agreement, rank_on, qtable_layers, .. } = self;
        let options = CompareFileOptions {
            inputs: [self.input, self.more_inputs].concat(),
            pictures: self.pictures.into(),
            labels: self.labels,
            classes: self.classes,
            float: self.float,
            loading: self.running.options(&self.loading, shared)?,
            judging: CompareOptions {
                labels: None,
                min_top1,
                min_agreement,
                rank_on,
                qtable_layers,
            },
            qtable: self.qtable,
            force: self.force,
            html: self.html,
        };
        let report = output::with_progress("runs", |control| {
            compare(&self.baseline, self.candidate.as_deref(), &options, control)
        })?;
        shared.show(&report, self.verbose)
    }
}
