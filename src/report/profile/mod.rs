//! The forms of `profile`'s report, and the words that they share.

mod html;
mod text;
mod trace;

use super::Render;
use super::text::displays;
use crate::runtime::input::three_digits;
use crate::verify::profile::report::amount;
use crate::verify::{LayerProfile, MemorySummary, ModelProfile, ProfileReport};

impl Render for ProfileReport {
    fn styled(&self, verbose: bool) -> String {
        text::styled(self, verbose)
    }

    fn html(&self) -> Option<String> {
        Some(html::page(self))
    }
}

displays!(ProfileReport);

const COLUMNS: [&str; 9] = ["layer", "op", "ms", "share", "MACs", "use", "DDR", "bound", "why"];

/// A model's layers with their indexes, the slowest first.
fn slowest(report: &ProfileReport, model: usize) -> Vec<(usize, &LayerProfile)> {
    let mut layers: Vec<_> =
        report.layers.iter().enumerate().filter(|(_, it)| it.model == model).collect();
    layers.sort_by(|(_, a), (_, b)| b.ms.total_cmp(&a.ms));
    layers
}

fn cells(layer: &LayerProfile, model: &ModelProfile) -> [String; 9] {
    let of_products = |text| if layer.macs > 0 { text } else { "-".to_owned() };
    [
        layer.name.clone(),
        layer.operation.to_owned(),
        format!("{:.*}", if model.tpu_ms < 1.0 { 4 } else { 3 }, layer.ms),
        percent(layer.ms / model.tpu_ms),
        of_products(amount(layer.macs, "")),
        of_products(percent(layer.multiplier_use)),
        amount(layer.ddr_bytes, "B"),
        layer.bound.name().to_owned(),
        layer.reason.clone(),
    ]
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", 100.0 * share) }
}

fn mib(bytes: usize) -> String {
    format!("{:.2} MiB", bytes as f64 / f64::from(1 << 20))
}

fn headline(model: &ModelProfile) -> String {
    format!("{}: an estimated {}", model.name, totals(model))
}

fn totals(model: &ModelProfile) -> String {
    let without = if model.not_timed.is_empty() { "" } else { " without its CPU routines" };
    let (ms, memory) = (three_digits(model.ms), mib(model.memory.total));
    format!("{ms} ms a call{without}, and {memory}")
}

/// What was assumed, what is known and what was left out.
fn facts(report: &ProfileReport, model: usize) -> Vec<(&'static str, String)> {
    const NAMED: usize = 6;
    let layers = || report.layers.iter().filter(|it| it.model == model);
    let model = &report.models[model];
    let mut facts = vec![("assumed", model.assumed.clone())];
    facts.push((
        "error",
        format!("usually within {} of a board's time", percent(report.expected_error)),
    ));
    facts.extend(model.caveats.iter().map(|caveat| ("less sure", caveat.clone())));
    if !model.not_timed.is_empty() {
        let named = model.not_timed.iter().take(NAMED);
        let mut named: Vec<_> =
            named.map(|it| format!("`{}` for {}", it.function, it.layer)).collect();
        named.extend(model.not_timed.get(NAMED).map(|_| {
            let rest: std::collections::BTreeSet<_> =
                model.not_timed[NAMED..].iter().map(|it| &it.function[..]).collect();
            format!(
                "and {} more of `{}`",
                model.not_timed.len() - NAMED,
                Vec::from_iter(rest).join("`, `")
            )
        }));
        facts.push(("not timed", format!("on the CPU: {}", named.join(", "))));
    }
    if model.tpu_ms > 0.0 {
        let share = |ms: f64| percent(ms / model.tpu_ms);
        let bound = |name| {
            let own = layers().filter(|it| it.bound.name() == name);
            format!("{name} {}", share(own.fold(0.0, |sum, it| sum + it.ms)))
        };
        let time = format!(
            "{} ms, computing in {} and transferring in {}; {} MACs, using {} of \
             the multipliers; {} of DDR",
            three_digits(model.tpu_ms),
            share(model.compute_ms),
            share(model.transfer_ms),
            amount(model.macs, ""),
            percent(model.multiplier_use),
            amount(model.ddr_bytes, "B"),
        );
        facts.push(("TPU", time));
        facts.push(("bound by", ["compute", "transfer", "waiting"].map(bound).join(", ")));
    }
    let MemorySummary { weights, commands, shared, private, inputs_and_outputs, .. } = model.memory;
    let parts = [
        ("weights", weights),
        ("commands", commands),
        ("shared", shared),
        ("private", private),
        ("inputs and outputs", inputs_and_outputs),
    ];
    facts.push(("memory", parts.map(|(name, bytes)| format!("{name} {}", mib(bytes))).join(", ")));
    facts
}

/// What the models take together, and whether that fits; `None` if there is nothing to add.
fn together(report: &ProfileReport) -> Option<String> {
    let (fit, several) = (&report.fit, report.models.len() > 1);
    let mut text = match several {
        true => format!("Loaded in this order, the models take {}", mib(report.ion_bytes)),
        false => format!("The model takes {}", mib(fit.limit_bytes.and(Some(report.ion_bytes))?)),
    };
    if let Some(limit) = fit.limit_bytes {
        let margin = match limit.abs_diff(report.ion_bytes) {
            bytes @ ..10_000 => format!("{bytes} bytes"),
            bytes => mib(bytes),
        };
        text += &match fit.fits {
            Some(true) => format!(", which fits {} with {margin} to spare", mib(limit)),
            _ => format!(", which does not fit {}, by {margin}", mib(limit)),
        };
    }
    text += ".";
    if fit.least_bytes < report.ion_bytes {
        let outcome = match fit.limit_bytes.filter(|_| fit.fits == Some(false)) {
            Some(limit) if fit.least_bytes <= limit => ", which fits",
            Some(_) => ", which is still too much",
            None => "",
        };
        let (first, least) = (&report.models[fit.load_first].name, mib(fit.least_bytes));
        text += &format!(
            " Load {first} first: the others then share its scratch buffer, and all take \
             {least}{outcome}."
        );
    }
    Some(text)
}
