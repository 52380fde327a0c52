//! The report of `validate` as a page.

use maud::{Markup, html};

use super::text::{AUDIT_COLUMNS, audit_cells, details, difference, headline, stage_summary};
use super::{files, gaps, tone};
use crate::report::page::{Page, bullets, picture};
use crate::report::text::printable;
use crate::verify::validate::{
    DifferenceMap, Finding, LayerResult, StageAudit, ValidateReport, number_runs,
};

/// The fewest steps that each colour of a map stands for.
const SHADES: [(u8, [u8; 3], &str); 4] = [
    (0, [0xee, 0xf0, 0xf3], "equal"),
    (1, [0xf5, 0xc2, 0x4b], "1 step"),
    (2, [0xe8, 0x6f, 0x1e], "2 to 7"),
    (8, [0x9c, 0x10, 0x28], "8 or more"),
];

pub(super) fn page(report: &ValidateReport) -> String {
    let uncompared = report.not_compared.iter().map(|it| format!("{}: {}", it.name, it.reason));
    Page {
        job: "validate",
        subject: &report.origins.model,
        headline: &headline(report),
        tone: tone(report),
        files: &files(report),
        sections: &[
            ("Layers", layers(&report.layers)),
            ("Findings", html! { @for it in &report.findings { (finding(it)) } }),
            ("Not checked", bullets(gaps(report).chain(uncompared))),
            ("Notes", bullets(report.notes.iter().map(Finding::to_string))),
            ("Requantization", html! { @for stage in &report.audit { (audit(stage)) } }),
        ],
    }
    .render()
}

fn layers(layers: &[LayerResult]) -> Markup {
    html! {
        @if !layers.is_empty() {
            table.layers {
                @for layer in layers {
                    tr {
                        td.short.(layer.status.name()) { (layer.status.name()) }
                        td.name { (printable(&layer.name)) }
                        td.short.dim { (format!("{} {:?}", layer.dtype, layer.shape)) }
                        td {
                            (difference(layer))
                            @if let Some(map) = &layer.map { (figure(layer, map)) }
                        }
                    }
                }
            }
        }
        @if layers.iter().any(|layer| layer.map.is_some()) {
            p.legend.dim {
                "Maps show channels downwards and positions (batch, row, column) across."
                @for (_, [r, g, b], name) in SHADES {
                    i style=(format!("background:rgb({r},{g},{b})")) {} (name)
                }
            }
        }
    }
}

fn figure(layer: &LayerResult, map: &DifferenceMap) -> Markup {
    let shade = |&steps: &u8| SHADES.iter().rposition(|shade| shade.0 <= steps).unwrap_or(0) as u8;
    let pixels: Vec<_> = map.cells.iter().map(shade).collect();
    html! {
        figure {
            img alt="differences by channel and position"
                height=(map.height * (96 / map.height).clamp(1, 4))
                src=(picture(&pixels, map.width, &SHADES.map(|shade| shade.1)));
            figcaption {
                "channels " (number_runs(&layer.channels))
                "; steps off: " (layer.comparison.histogram_text())
            }
        }
    }
}

fn finding(finding: &Finding) -> Markup {
    html! {
        div.finding {
            h3 { span.bad { (finding.kind.name()) } " in " (printable(&finding.site)) }
            pre { (details(finding)) }
        }
    }
}

fn audit(stage: &StageAudit) -> Markup {
    html! {
        details {
            summary { code { (printable(&stage.layer)) } " " span.dim { (stage_summary(stage)) } }
            table.audit {
                tr { @for column in AUDIT_COLUMNS { th { (column) } } }
                @for channel in &stage.channels {
                    tr { @for cell in audit_cells(channel) { td { (cell) } } }
                }
            }
        }
    }
}
