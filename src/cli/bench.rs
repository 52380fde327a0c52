//! `qdmsim bench`.

use super::arguments::whole;
use super::{Shared, Verdict, output};
use crate::Result;
use crate::error::bail;
use crate::ops::Op;
use crate::report::text::table;
use crate::tensor::MAX_ELEMENTS;
use crate::verify::bench::{Layout, Timing, Workload};

#[derive(clap::Args)]
pub(super) struct Bench {
    /// The op [default: every arithmetic op]
    op: Option<String>,
    /// Only this semantics
    #[arg(long, short, value_name = "NAME")]
    semantics: Option<String>,
    /// The size of the tensor
    #[arg(long, value_name = "N", default_value_t = 16384, value_parser = whole::<usize>)]
    elements: usize,
    /// At most this many channels, for the ops that have them
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = whole::<usize>)]
    channels: usize,
    /// Only this layout, for the ops that have both
    #[arg(long, value_enum)]
    layout: Option<Layout>,
}

impl Bench {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        if self.channels == 0 {
            crate::error::bail!("--channels must be at least 1");
        }
        if !(1..=MAX_ELEMENTS).contains(&self.elements) {
            bail!("--elements must be from 1 to {MAX_ELEMENTS}");
        }
        let ops = match &self.op {
            Some(name) => vec![Op::named(name)?],
            None => Op::all().filter(|op| op.arithmetic().is_ok()).collect(),
        };
        let layouts = self
            .layout
            .map_or(vec![Layout::ChannelFirst, Layout::ChannelLast], |layout| vec![layout]);
        let (mut workloads, mut unknown) = (Vec::new(), None);
        for op in ops {
            let chosen = match self.semantics.as_deref().map(|name| op.semantics_named(name)) {
                None => op.semantics().to_vec(),
                Some(Ok(one)) => vec![one],
                Some(Err(error)) => {
                    unknown.get_or_insert(error);
                    continue;
                }
            };
            for semantics in chosen {
                workloads.extend(Workload::all(
                    op,
                    &semantics,
                    self.elements,
                    self.channels,
                    &layouts,
                )?);
            }
        }
        if let Some(error) = unknown.filter(|_| workloads.is_empty()) {
            return Err(error);
        }

        let (levels, scalar) = (
            shared.levels()?,
            shared.isa.is_empty() || shared.isa.iter().any(|name| super::is_scalar(name)),
        );
        let timings = output::with_progress("workloads", |progress| {
            let time = |(done, workload): (usize, &Workload)| {
                progress.advance(done, workloads.len())?;
                workload.time(scalar, &levels)
            };
            workloads.iter().enumerate().map(time).collect::<Result<Vec<_>>>()
        })?;
        shared.print(&timings.iter().flatten().collect::<Vec<_>>(), || {
            text(&timings, self.elements)
        })?;
        Ok(Verdict::Agreed)
    }
}

fn text(timings: &[Vec<Timing>], elements: usize) -> String {
    let mut isas = vec!["scalar"];
    isas.extend(crate::Isa::ALL.map(crate::Isa::name));
    isas.retain(|&isa| timings.iter().flatten().any(|timing| timing.isa == isa));
    let heading =
        ["op", "semantics", "type", "shape"].iter().chain(&isas).map(|&title| title.to_owned());
    let row = |timings: &Vec<Timing>| {
        let Timing { op, semantics, dtype, shape, layout, .. } = &timings[0];
        let layout = if *layout == Some(Layout::ChannelLast) { " channel-last" } else { "" };
        let figure = |isa: &&str| match timings.iter().find(|timing| timing.isa == *isa) {
            Some(timing) => format!("{:.3}", timing.elements_per_ns),
            None => (if *isa == "scalar" { "-" } else { "no kernel" }).to_owned(),
        };
        [op.to_string(), semantics.to_string(), dtype.to_string(), format!("{shape:?}{layout}")]
            .into_iter()
            .chain(isas.iter().map(figure))
            .collect()
    };
    let rows: Vec<_> = std::iter::once(heading.collect()).chain(timings.iter().map(row)).collect();
    format!(
        "Elements per nanosecond, {elements} elements, one thread. `scalar` is the reference.\n{}",
        table(&rows)
    )
}
