//! The forms of a [`CompareReport`], and the sentences that they share.

mod chart;
mod html;
mod text;

use super::Render;
use super::page::Tone;
use super::text::{OTHER_DECODERS, displays, printable};
use crate::runtime::input::three_digits;
use crate::verify::builds::{BuildSummary, Flip, OutputError, Precision};
use crate::verify::compare::count;
use crate::verify::validate::number_runs;
use crate::verify::{CompareReport, RankedLayer};
use crate::{Judged, Verdict};

/// The first line of a qtable.
pub(crate) const QTABLE_HEAD: &str = "# op_name quantize_mode, by qdmsim compare";

impl Render for CompareReport {
    fn styled(&self, verbose: bool) -> String {
        text::report(self, verbose)
    }

    fn html(&self) -> Option<String> {
        Some(html::page(self))
    }
}

displays!(CompareReport);

impl CompareReport {
    /// [`qtable`](Self::qtable) as the file that `model_deploy.py --quantize_table` takes.
    pub fn qtable_text(&self) -> String {
        let lines = self.qtable.iter().map(|name| printable(name) + " BF16\n");
        std::iter::once(format!("{QTABLE_HEAD}\n")).chain(lines).collect()
    }
}

fn percent(share: f64) -> String {
    // Only all of them are 100%.
    let decimals = if share < 1.0 && share > 0.999 { 3 } else { 1 };
    format!("{:.decimals$}%", 100.0 * share)
}

fn is_against_float(report: &CompareReport) -> bool {
    report.baseline.precision == Precision::Float
}

fn headline(report: &CompareReport) -> (Tone, String) {
    let inputs = count(report.inputs, "input");
    let gates = report.gates.iter().map(|gate| {
        let name = if gate.name == "top1" { "top-1" } else { gate.name };
        let relation = if gate.met { "at least" } else { "below" };
        format!("{name} is {}, {relation} {}%", percent(gate.found), 100.0 * gate.minimum as f32)
    });
    let gates = gates.collect::<Vec<_>>().join("; ");
    let is_passed = report.verdict() == Verdict::Agreed;
    let is_listed = report.baseline.is_listed && report.candidate.is_listed;
    let is_whole = is_listed && report.first_difference.is_none() && report.unpaired.is_empty();
    let line = match &report.worst {
        _ if report.is_undefined() => {
            "A chip does not define these outputs; see the warnings".into()
        }
        _ if !gates.is_empty() => {
            format!("{}: {gates}", if is_passed { "Passed" } else { "Failed" })
        }
        _ if is_whole => format!("Bit-identical on {inputs}"),
        _ if report.identical => format!("The outputs are bit-identical on {inputs}"),
        Some(worst) => format!("The outputs differ; look at `{worst}` first"),
        None => "The outputs differ, and no layer stands out".into(),
    };
    let tone = match is_passed {
        true if is_whole || !gates.is_empty() => Tone::Good,
        true => Tone::Partial,
        false => Tone::Bad,
    };
    (tone, line)
}

/// What was read, by role.
fn files(report: &CompareReport) -> Vec<(&'static str, String)> {
    let build = |it: &BuildSummary| {
        let precision = match it.precision {
            Precision::Float => "the float network's tensors",
            Precision::Bf16 => "bf16",
            Precision::Int8 => "int8",
            Precision::Mixed => "int8 and bf16",
        };
        let chip = it.chip.map(|chip| format!("{chip}, ")).unwrap_or_default();
        format!("{} ({chip}{precision})", it.file)
    };
    let mut files = vec![
        ("baseline", build(&report.baseline)),
        ("candidate", build(&report.candidate)),
        ("input", format!("{} ({})", report.input, count(report.inputs, "input"))),
    ];
    match &report.preprocessing[..] {
        [] => return files,
        [theirs, ours] => files.extend([
            ("pictures", format!("for the baseline {theirs}")),
            ("", format!("for the candidate {ours}")),
        ]),
        [both, ..] => files.push(("pictures", both.clone())),
    }
    files.push(("", OTHER_DECODERS.into()));
    files
}

/// How often they are right, and how often they agree.
fn scores(report: &CompareReport) -> Vec<String> {
    let top1 = report.top1.map(|[theirs, ours]| {
        let only = |class: fn(&Flip) -> usize| {
            report.flips.iter().filter(|it| it.label == Some(class(it))).count()
        };
        let (lost, won) = (only(|it| it.baseline), only(|it| it.candidate));
        // McNemar's test, at two standard deviations.
        let is_chance = lost.abs_diff(won).pow(2) < 4 * (lost + won);
        let doubt = if is_chance { ", which may be chance" } else { "" };
        let better = match lost.cmp(&won) {
            std::cmp::Ordering::Equal => "they are equally good".to_owned(),
            order => {
                let side = if order.is_gt() { "baseline" } else { "candidate" };
                format!("the {side} is better by {}{doubt}", count(lost.abs_diff(won), "input"))
            }
        };
        format!("Top-1 goes from {} to {}: {better}.", percent(theirs), percent(ours))
    });
    let agreement = report.agreement.map(|share| {
        let same = report.inputs - report.flips.len();
        format!("They choose the same class for {same} of {} ({}).", report.inputs, percent(share))
    });
    top1.into_iter().chain(agreement).collect()
}

/// The input, the two classes, and which is right.
fn flip_cells(report: &CompareReport, flip: &Flip) -> Vec<String> {
    let class = |class: usize| report.class_names.get(class).cloned().unwrap_or(class.to_string());
    let right = flip.label.map(|label| match label {
        _ if label == flip.baseline => "now wrong".into(),
        _ if label == flip.candidate => "now right".into(),
        _ => format!("both wrong: it is {}", class(label)),
    });
    let change = format!("{} -> {}", class(flip.baseline), class(flip.candidate));
    [flip.input.clone(), change].into_iter().chain(right).map(printable).collect()
}

fn output_error(output: &OutputError) -> String {
    let OutputError { name, db, mean_error, max_error, .. } = output;
    if *max_error == 0.0 {
        return format!("Output `{name}` has the same values.");
    }
    let [mean, max] = [mean_error, max_error].map(|it| three_digits(*it));
    format!("Output `{name}` has {db:.1} dB: it is off by {mean} on average, and {max} at most.")
}

fn wiped(output: &OutputError) -> Option<String> {
    let wiped = output.wiped.as_ref()?;
    let axis = if wiped.axis == 1 { String::new() } else { format!(" (axis {})", wiped.axis) };
    let value =
        wiped.value.map_or("constant".into(), |it| format!("all {}", three_digits(it.into())));
    Some(format!(
        "Wiped out: channels {}{axis} of `{}` are {value}, and reach {} in the baseline. One step \
         of that output is {}.",
        number_runs(&wiped.channels),
        output.name,
        three_digits(wiped.reach.into()),
        three_digits(wiped.step.into())
    ))
}

/// What the change costs or saves on a board.
fn estimate(report: &CompareReport) -> Option<String> {
    let (theirs, ours) = (report.baseline.estimate?, report.candidate.estimate?);
    let change = |from: f64, to: f64, unit: &str| {
        let [before, after] = [from, to].map(three_digits);
        match from {
            _ if from == to => format!("stays {after} {unit}"),
            0.0 => format!("0 -> {after} {unit}"),
            _ => format!("{before} -> {after} {unit} ({:+.0}%)", 100.0 * (to / from - 1.0)),
        }
    };
    let [from, to] = [theirs, ours].map(|it| it.ion_bytes as f64 / f64::from(1 << 20));
    let without =
        if theirs.cpu_routines + ours.cpu_routines > 0 { ", without CPU routines" } else { "" };
    let (time, memory) = (change(theirs.ms, ours.ms, "ms"), change(from, to, "MiB"));
    Some(format!("Estimate for a board{without}: time {time}, memory {memory}."))
}

/// Where the builds part, and then a line for each change there.
fn parting(report: &CompareReport) -> Vec<String> {
    let Some(layer) = report.first_difference.as_ref().filter(|_| !is_against_float(report)) else {
        return Vec::new();
    };
    let Some(parting) = &report.parting else {
        return vec![format!("They part at the output `{layer}`, in its type, scale or values.")];
    };
    let first = format!(
        "They part at `{layer}`: for {}, {} of its {} values differ, by up to {}.",
        parting.input,
        parting.differing,
        parting.elements,
        three_digits(parting.largest)
    );
    let changes = parting.changes.iter().map(|it| format!("{} changed: {}", it.kind, it.message));
    std::iter::once(first).chain(changes).collect()
}

/// Why a layer does harm, and what to do.
fn advice(layer: &RankedLayer) -> String {
    match (layer.cause, &layer.remedy, &layer.inherits) {
        (Some(cause), Some(remedy), _) => format!("{}: {remedy}", cause.name()),
        (Some(cause), ..) => cause.name().into(),
        (None, _, Some(source)) => format!("inherited from `{source}`"),
        _ => String::new(),
    }
}

fn ranking_title(report: &CompareReport) -> String {
    let layers = count(report.layers.len(), "layer");
    match report.ranked_on {
        _ if is_against_float(report) => format!("{layers} by their own error"),
        some if some < report.inputs => {
            format!("{layers} by their effect on the output, on {some} of the inputs")
        }
        _ => format!("{layers} by their effect on the output"),
    }
}

/// What to do next.
fn next_steps(report: &CompareReport) -> Vec<String> {
    const BUILD: &str = "run the same model_deploy.py in another folder with `--quantize BF16`";
    let baseline = match (report.baseline.precision, report.candidate.precision) {
        _ if report.identical => None,
        (Precision::Float, _) => Some(format!(
            "A layer's own error does not say what it costs. For a ranking, {BUILD}, and then \
             `qdmsim compare THAT_FOLDER THIS_FOLDER --input PHOTOS`."
        )),
        (Precision::Bf16, _) => None,
        (_, Precision::Bf16) => {
            Some("For remedies and a qtable, name the bf16 build first.".into())
        }
        _ => {
            Some(format!("For remedies and a qtable, the baseline must be a bf16 build: {BUILD}."))
        }
    };
    let layers = count(report.qtable.len(), "layer");
    let keep = match report.candidate.precision {
        Precision::Mixed => ", with the lines of any other table that this build had",
        _ => "",
    };
    let qtable = match (&report.qtable_file, report.qtable.is_empty()) {
        (Some(file), true) => Some(format!(
            "Wrote {file} with no new layer, since none stands out; --qtable-layers N takes the first N."
        )),
        (Some(file), false) => Some(format!(
            "Wrote {file} with {layers}. Give it to model_deploy.py as `--quantize_table`{keep}."
        )),
        (None, false) => {
            Some(format!("--qtable FILE writes the table that puts {layers} in BF16."))
        }
        (None, true) => None,
    };
    qtable.into_iter().chain(baseline).collect()
}
