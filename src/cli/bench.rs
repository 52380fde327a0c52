//! `qdmsim bench`.

use super::arguments::whole;
use super::{Shared, Verdict, output};
use crate::Result;
use crate::verify::{BenchOptions, ChannelLayout, bench};

#[derive(clap::Args)]
pub(super) struct Bench {
    /// The op [default: every arithmetic op]
    op: Option<String>,
    /// Only this semantics
    #[arg(long, short, value_name = "NAME")]
    semantics: Option<String>,
    /// The size of the tensor
    #[arg(long, value_name = "N", default_value_t = BenchOptions::default().elements, value_parser = whole::<usize>)]
    elements: usize,
    /// At most this many channels, for the ops that have them
    #[arg(long, value_name = "N", default_value_t = BenchOptions::default().channels, value_parser = whole::<usize>)]
    channels: usize,
    /// Only this layout, for the ops that have both
    #[arg(long, value_enum)]
    layout: Option<LayoutName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutName {
    ChannelFirst,
    ChannelLast,
}

impl Bench {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { op, semantics, elements, channels, layout } = self;
        let layout = layout.map(|name| match name {
            LayoutName::ChannelFirst => ChannelLayout::ChannelFirst,
            LayoutName::ChannelLast => ChannelLayout::ChannelLast,
        });
        let isas = Some(shared.levels()?.iter().map(|level| level.isa()).collect());
        let scalar = shared.isa.is_empty() || shared.isa.iter().any(|name| super::is_scalar(name));
        let options = BenchOptions { op, semantics, elements, channels, layout, isas, scalar };
        shared.show(&output::with_progress("workloads", |control| bench(&options, control))?, false)
    }
}
