//! A figure of each layer, drawn along the network.

use maud::{Markup, html};

use crate::report::text::printable;
use crate::verify::RankedLayer;

/// The plot within the picture, whose margins hold the labels.
const LEFT: f64 = 64.0;
const WIDTH: f64 = 996.0;
const TOP: f64 = 8.0;
const HEIGHT: f64 = 110.0;
/// The width of a letter.
const LETTER: f64 = 6.7;

pub(super) struct Chart<'a> {
    pub title: &'a str,
    pub legend: &'a str,
    /// Rising. Values are cut off at the first and the last.
    pub ticks: &'a [f64],
    pub label: fn(f64) -> String,
    pub bar: fn(&RankedLayer) -> Option<f64>,
    pub line: fn(&RankedLayer) -> Option<f64>,
    /// The tick that is a limit.
    pub mark: Option<f64>,
}

impl Chart<'_> {
    /// `layers` are in order of execution.
    pub fn of(&self, layers: &[&RankedLayer]) -> Markup {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let round = |value: f64| (value * 100.0).round() / 100.0;
        let y = |value: f64| round(TOP + HEIGHT * (high - value.clamp(low, high)) / (high - low));
        let pitch = WIDTH / layers.len() as f64;
        let x = |at: usize, part: f64| round(LEFT + pitch * (at as f64 + part));
        let point = |(at, layer): (usize, &&RankedLayer)| {
            Some(format!("{},{} ", x(at, 0.5), y((self.line)(layer)?)))
        };
        let line: String = layers.iter().enumerate().filter_map(point).collect();
        let tone = |layer: &RankedLayer| match (layer.cause, &layer.inherits) {
            (Some(_), _) => "harmful",
            (_, Some(_)) => "handed",
            _ => "sound",
        };
        html! {
            figure.chart {
                h3 { (self.title) " " span.dim.legend { (self.legend) } }
                svg viewBox={ "0 0 " (LEFT + WIDTH) " " (TOP + HEIGHT + 20.0) } role="img" aria-label=(self.title) {
                    @for &tick in self.ticks {
                        line.mark[self.mark == Some(tick)] x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                        text x=(LEFT - 6.0) y=(y(tick) + 4.0) text-anchor="end" { ((self.label)(tick)) }
                    }
                    @for (at, layer) in layers.iter().enumerate() {
                        @let value = (self.bar)(layer);
                        g {
                            title { (printable(&layer.name)) @if let Some(it) = value { ": " ((self.label)(it)) } }
                            rect.column x=(x(at, 0.0)) y=(TOP) width=(round(pitch)) height=(HEIGHT) {}
                            @if let Some(top) = value.map(|it| y(it).min(TOP + HEIGHT - 1.5)) {
                                rect.(tone(layer)) x=(x(at, 0.12)) y=(top) width=(round(pitch * 0.76))
                                    height=(round(TOP + HEIGHT - top)) {}
                            }
                        }
                    }
                    @if !line.is_empty() { polyline points=(line) {} }
                    @for (start, name) in names(layers, pitch) {
                        text x=(round(LEFT + start)) y=(TOP + HEIGHT + 14.0) { (name) }
                    }
                }
            }
        }
    }
}

/// As many names as fit side by side, each with where it starts. Harmful layers come first.
fn names(layers: &[&RankedLayer], pitch: f64) -> Vec<(f64, String)> {
    let mut order: Vec<_> = (0..layers.len()).collect();
    let harm = |at: usize| layers[at].effect.unwrap_or(-layers[at].own_db);
    order.sort_by(|&a, &b| harm(b).total_cmp(&harm(a)));
    let mut placed: Vec<(f64, f64, String)> = Vec::new();
    for at in order {
        let name = format!("\u{25b4}{}", printable(&layers[at].name));
        let (middle, width) = (pitch * (at as f64 + 0.5), LETTER * name.chars().count() as f64);
        // The arrow goes on whichever side leaves the name in the picture.
        let (start, name) = match middle - LETTER / 2.0 {
            _ if width <= pitch => (middle - (width - LETTER) / 2.0, printable(&layers[at].name)),
            start if start + width <= WIDTH => (start, name),
            start => (start + LETTER - width, format!("{}\u{25b4}", printable(&layers[at].name))),
        };
        if placed.iter().all(|it| start > it.1 + LETTER || start + width + LETTER < it.0) {
            placed.push((start, start + width, name));
        }
    }
    placed.into_iter().map(|(start, _, name)| (start, name)).collect()
}
