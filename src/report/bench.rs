//! The forms of `bench`.

use serde::{Serialize, Serializer};

use super::Render;
use super::text::{displays, table};
use crate::verify::{BenchReport, ChannelLayout, KernelTiming};

displays!(BenchReport);

impl Serialize for BenchReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.timings())
    }
}

impl Render for BenchReport {
    fn styled(&self, _verbose: bool) -> String {
        let (timings, elements) = (&self.rows, self.timings().next().map_or(0, |it| it.elements));
        let mut isas = vec!["scalar"];
        isas.extend(crate::Isa::ALL.map(crate::Isa::name));
        isas.retain(|&isa| timings.iter().flatten().any(|timing| timing.isa == isa));
        let heading =
            ["op", "semantics", "type", "shape"].iter().chain(&isas).map(|&title| title.to_owned());
        let row = |timings: &Vec<KernelTiming>| {
            let KernelTiming { op, semantics, dtype, shape, layout, products, .. } = &timings[0];
            let layout = match (layout, products) {
                (Some(ChannelLayout::ChannelLast), _) => " channel-last".into(),
                (_, Some(products)) => format!(" x {products} products"),
                _ => String::new(),
            };
            let figure = |isa: &&str| match timings.iter().find(|timing| timing.isa == *isa) {
                Some(it) if it.elements_per_ns < 0.01 => format!("{:.5}", it.elements_per_ns),
                Some(timing) => format!("{:.3}", timing.elements_per_ns),
                None => (if *isa == "scalar" { "-" } else { "no kernel" }).to_owned(),
            };
            [op.to_string(), semantics.to_string(), dtype.to_string(), format!("{shape:?}{layout}")]
                .into_iter()
                .chain(isas.iter().map(figure))
                .collect()
        };
        let rows: Vec<_> =
            std::iter::once(heading.collect()).chain(timings.iter().map(row)).collect();
        format!(
            "Elements per nanosecond, {elements} elements, one thread. `scalar` is the reference.\n{}",
            table(&rows)
        )
    }
}
