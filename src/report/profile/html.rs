//! The report of `profile` as a page, with a timeline of the two engines.

use std::collections::HashMap;

use maud::{Markup, html};

use super::{COLUMNS, cells, facts, headline, slowest, together, totals};
use crate::hw::machine::Engine;
use crate::report::page::{Page, Tone};
use crate::report::text::printable;
use crate::runtime::input::three_digits;
use crate::verify::{ModelProfile, ProfileReport};

/// The steps of time in a timeline, which bound the page's size whatever the model's is.
const STEPS: usize = 1000;
/// The height of an engine that is busy for a whole step.
const HEIGHT: usize = 40;
/// For the slowest layers.
const COLOURS: [&str; 8] =
    ["#d1495b", "#ed8b16", "#2a9d8f", "#3a7bd5", "#9b5de5", "#7a9e1f", "#e567b5", "#a0673a"];
/// For the others, in turn.
const GREYS: [&str; 2] = ["#8d949e", "#b4bac2"];

pub(super) fn page(report: &ProfileReport) -> String {
    let several = report.models.len() > 1;
    let mut parts = Vec::new();
    for (position, model) in report.models.iter().enumerate() {
        let [timeline, layers] = pictures(report, position);
        if several {
            let facts = html! {
                h3 { "An estimated " (totals(model)) }
                table.files {
                    @for (name, text) in facts(report, position) {
                        tr { th { (name) } td.name { (printable(text)) } }
                    }
                }
            };
            let all = html! { (facts) (timeline) details { summary { "Layers" } (layers) } };
            parts.push((printable(&model.name), all));
        } else {
            parts.extend([("Timeline".to_owned(), timeline), ("Layers".to_owned(), layers)]);
        }
    }
    let (first, together) = (&report.models[0], together(report));
    let (headline, files) = match together {
        Some(together) if several => (together, Vec::new()),
        _ => (
            headline(first),
            [facts(report, 0), Vec::from_iter(together.map(|it| ("fit", it)))].concat(),
        ),
    };
    Page {
        job: "profile",
        subject: &first.name,
        headline: &headline,
        tone: if report.fit.fits == Some(false) { Tone::Bad } else { Tone::Good },
        files: &files,
        sections: &Vec::from_iter(parts.iter().map(|(name, body)| (&name[..], body.clone()))),
    }
    .render()
}

/// The timeline and the table of layers, in the same colours.
fn pictures(report: &ProfileReport, position: usize) -> [Markup; 2] {
    let (model, layers) = (&report.models[position], slowest(report, position));
    if layers.is_empty() {
        return Default::default();
    }
    let colours: HashMap<_, _> = layers.iter().map(|&(index, _)| index).zip(COLOURS).collect();
    let colour = |layer: usize| colours.get(&layer).copied().unwrap_or(GREYS[layer % 2]);
    let timeline = html! {
        figure.timeline {
            @for (engine, label) in [(Engine::Tiu, "TIU computes"), (Engine::Tdma, "TDMA transfers")] {
                span.dim { (label) }
                svg role="img" aria-label=(label) viewBox={ "0 0 " (STEPS) " " (HEIGHT) }
                    preserveAspectRatio="none" shape-rendering="crispEdges" {
                    @for Bar { x, width, height, layer } in bars(model, engine) {
                        rect x=(x) y=(HEIGHT - height) width=(width) height=(height) fill=(colour(layer)) {
                            title { (printable(&report.layers[layer].name)) }
                        }
                    }
                }
            }
            span {}
            div.axis.dim { @for (share, ms) in ticks(model.tpu_ms) {
                span style=(format!("left:{:.2}%", 100.0 * share)) { (ms) " ms" }
            } }
        }
        p.legend.dim {
            "A bar's height is the share of that moment in which the engine is busy. Colours mark \
             the slowest layers; point at a bar for its name."
        }
    };
    let table = html! {
        table.layers.times {
            tr { @for column in COLUMNS { th { (column) } } }
            @for (index, layer) in layers {
                @let [name, figures @ .., why] = cells(layer, model);
                tr {
                    td.name.legend { i style={ "background:" (colour(index)) } {} (printable(name)) }
                    @for figure in figures { td.short { (figure) } }
                    td { (why) }
                }
            }
        }
    };
    [timeline, table]
}

/// Steps of time in which an engine is equally busy, chiefly for one layer.
struct Bar {
    x: usize,
    width: usize,
    height: usize,
    layer: usize,
}

fn bars(model: &ModelProfile, engine: Engine) -> Vec<Bar> {
    // For each step: how busy it is, and its longest piece with that piece's layer.
    let mut steps = vec![(0.0, 0.0, 0); STEPS];
    for span in model.spans.iter().filter(|span| span.engine == engine) {
        let [start, end] = [span.start, span.end].map(|at| at / model.cycles * STEPS as f64);
        let touched = steps.iter_mut().enumerate().take(end as usize + 1).skip(start as usize);
        for (x, (busy, longest, layer)) in touched {
            let piece = end.min(x as f64 + 1.0) - start.max(x as f64);
            *busy += piece;
            if piece > *longest {
                (*longest, *layer) = (piece, span.layer);
            }
        }
    }
    let mut bars: Vec<Bar> = Vec::new();
    for (x, (busy, _, layer)) in steps.into_iter().enumerate() {
        let height = ((busy * HEIGHT as f64).round() as usize).min(HEIGHT);
        match bars.last_mut() {
            Some(last) if (last.height, last.layer) == (height, layer) => last.width += 1,
            _ => bars.push(Bar { x, width: 1, height, layer }),
        }
    }
    bars.retain(|bar| bar.height > 0);
    bars
}

/// Round times, each with its share of the whole.
fn ticks(total: f64) -> impl Iterator<Item = (f64, String)> {
    let decade = 10f64.powf((total / 8.0).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|times| times * decade);
    let step = steps.into_iter().find(|step| total / step <= 8.0).unwrap_or(10.0 * decade);
    let times = (0..=8).map(move |count| f64::from(count) * step);
    times.filter(move |&ms| ms < 0.95 * total).map(move |ms| (ms / total, three_digits(ms)))
}
