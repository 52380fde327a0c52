//! The report of `compare` as a page.

use maud::{Markup, html};

use super::chart::Chart;
use super::{
    advice, estimate, files, flip_cells, headline, next_steps, output_error, parting,
    ranking_title, scores, wiped,
};
use crate::report::page::{Page, bullets};
use crate::report::text::printable;
use crate::runtime::input::three_digits;
use crate::verify::builds::DAMAGED_DB;
use crate::verify::{CompareReport, RankedLayer};

/// This many rows of a table are shown before it is opened.
const SHOWN: usize = 12;

pub(super) fn page(report: &CompareReport) -> String {
    let (tone, headline) = headline(report);
    let results = (scores(report).into_iter())
        .chain(report.outputs.iter().map(output_error))
        .chain(report.outputs.iter().filter_map(wiped))
        .chain(parting(report).into_iter().reduce(|all, change| format!("{all} The {change}.")))
        .chain(estimate(report))
        .chain(next_steps(report));
    let flips = report.flips.iter().map(|flip| {
        html! { tr { @for cell in flip_cells(report, flip) { td { (cell) } } } }
    });
    let unpaired = report.unpaired.iter().map(|it| {
        html! { tr { td.name { (printable(&it.name)) } td { (printable(&it.reason)) } } }
    });
    Page {
        job: "compare",
        subject: &report.candidate.file,
        headline: &headline,
        tone,
        files: &files(report),
        sections: &[
            ("Results", bullets(results)),
            ("Warnings", bullets(report.warnings.iter().map(ToString::to_string))),
            ("Along the network", charts(report)),
            (&ranking_title(report), layers(&report.layers)),
            ("Flipped inputs", folded(html! {}, flips.collect())),
            ("Not paired", folded(html! {}, unpaired.collect())),
        ],
    }
    .render()
}

fn charts(report: &CompareReport) -> Markup {
    let mut layers: Vec<_> = report.layers.iter().collect();
    layers.sort_by_key(|layer| layer.position);
    let largest = layers.iter().filter_map(|it| it.effect).fold(0.0, f64::max);
    let effect = Chart {
        title: "Effect on the output",
        legend: "The mean change of the baseline's outputs if this layer alone is the candidate's",
        ticks: &[0.0, largest / 2.0, largest],
        label: three_digits,
        bar: |layer| layer.effect,
        line: |_| None,
        mark: None,
    };
    let error = Chart {
        title: "Error, as a share of the signal",
        legend: "Bars: what each layer adds itself. Line: all that it has in an ordinary run",
        ticks: &[-60.0, -40.0, -DAMAGED_DB, 0.0],
        label: |db| three_digits(100.0 * 10f64.powf(db / 20.0)) + "%",
        bar: |layer| Some(-layer.own_db),
        line: |layer| Some(-layer.total_db),
        mark: None,
    };
    let bits = layers.iter().filter_map(|it| it.range_used).map(|it| it.log2().abs());
    let is_wide = bits.fold(0.0, f64::max) > 2.0;
    let range = Chart {
        title: "Range used",
        legend: "The largest value over the threshold, for 8-bit layers. Above the dashes it is clipped",
        ticks: if is_wide {
            &[-8.0, -4.0, -2.0, 0.0, 2.0, 4.0]
        } else {
            &[-2.0, -1.0, 0.0, 1.0, 2.0]
        },
        label: |bits| three_digits(100.0 * bits.exp2()) + "%",
        bar: |layer| layer.range_used.map(f64::log2),
        line: |_| None,
        mark: Some(0.0),
    };
    html! {
        @if !layers.is_empty() {
            @if largest > 0.0 { (effect.of(&layers)) }
            (error.of(&layers))
            @if layers.iter().any(|it| it.range_used.is_some()) { (range.of(&layers)) }
            p.legend.dim {
                "Layers are in order of execution; point at one for its name."
                i.harmful {} "does harm" i.handed {} "hands it on" i.sound {} "others"
            }
        }
    }
}

fn layers(layers: &[RankedLayer]) -> Markup {
    let has_effects = layers.iter().any(|it| it.effect.is_some());
    let head = html! {
        tr {
            th { "layer" } @if has_effects { th.short { "effect" } } th.short { "own dB" }
            th.short { "total dB" } th.short { "range used" } th.short { "type" } th { "cause and remedy" }
        }
    };
    let row = |layer: &RankedLayer| {
        html! {
            tr {
                td.name.bad[layer.cause.is_some()] { (printable(&layer.name)) }
                @if let Some(effect) = layer.effect { td.short { (three_digits(effect)) } }
                td.short { (format!("{:.1}", layer.own_db)) }
                td.short { (format!("{:.1}", layer.total_db)) }
                td.short { @if let Some(it) = layer.range_used { (three_digits(100.0 * it)) "%" } }
                td.short.dim { (layer.dtype) }
                td { (printable(advice(layer))) }
            }
        }
    };
    folded(head, layers.iter().map(row).collect())
}

/// A table whose later rows are folded away, or nothing if it has none.
fn folded(head: Markup, rows: Vec<Markup>) -> Markup {
    let (first, rest) = rows.split_at(rows.len().min(SHOWN));
    html! {
        @if !first.is_empty() { table.layers { (head) @for row in first { (row) } } }
        @if !rest.is_empty() {
            details {
                summary { (rest.len()) " more" }
                table.layers { (head) @for row in rest { (row) } }
            }
        }
    }
}
