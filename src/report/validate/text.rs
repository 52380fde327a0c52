//! The report of `validate` in words.

use super::{files, gaps, tone};
use crate::report::page::Tone;
use crate::report::text::{BAD, GOOD, NOTE, STRONG, indent, paint, printable, table};
use crate::verify::compare::{count, percent};
use crate::verify::validate::{
    ChannelAudit, Finding, FindingKind, FindingSource, LayerResult, LayerStatus, Origins, Site,
    StageAudit, TracedElement, ValidateReport, number_runs, share,
};
use crate::{Judged, Verdict};

/// Unless all are asked for, the most findings, and notes of one kind, that are shown.
const SHOWN_FINDINGS: usize = 5;
const SHOWN_NOTES: usize = 3;

pub(super) fn report(report: &ValidateReport, verbose: bool) -> String {
    let row = |(role, name): (&str, _)| vec![role.into(), printable(name)];
    let mut text = table(&files(report).into_iter().map(row).collect::<Vec<_>>());
    if !report.layers.is_empty() {
        let layers = indent(layer_table(&report.layers, verbose), 2);
        text += &format!("\n{}\n{layers}", paint(STRONG, "Layers"));
    }
    let shown = if verbose { usize::MAX } else { SHOWN_FINDINGS };
    for finding in report.findings.iter().take(shown) {
        let (kind, site) = (paint(BAD, finding.kind.name()), printable(&finding.site));
        text += &format!("\n{kind} in {site}\n{}", indent(details(finding), 2));
    }
    if report.findings.len() > shown {
        text += &format!("\n... and {} more; --verbose lists all\n", report.findings.len() - shown);
    }
    for (heading, body) in
        [("Notes", note_lines(&report.notes, verbose)), ("Not checked", gap_lines(report, verbose))]
    {
        if !body.is_empty() {
            text += &format!("\n{}\n{}", paint(NOTE, heading), indent(body, 2));
        }
    }
    text.extend(report.saved.iter().map(|line| format!("\n{}\n", printable(line))));
    let style = match tone(report) {
        Tone::Good => GOOD,
        Tone::Partial => NOTE,
        Tone::Bad => BAD,
    };
    text + &format!("\n{}\n", paint(style, printable(headline(report))))
}

/// The whole report in one line.
pub(super) fn headline(report: &ValidateReport) -> String {
    let mut parts = vec![match report.verdict() {
        Verdict::Agreed => "No findings".to_owned(),
        Verdict::Differs => count(report.findings.len(), "finding"),
        Verdict::Incomplete => "Incomplete".to_owned(),
    }];
    let first = report.first_wrong_layer().filter(|_| !report.is_raw);
    parts.extend(first.map(|name| blame(report, name)));
    parts.push(match report.layers.len() {
        0 if report.is_raw => "the memory was not compared".to_owned(),
        _ if report.is_raw => "the memory was compared".to_owned(),
        0 => "no tensor was compared".to_owned(),
        layers => format!("{} compared", count(layers, "tensor")),
    });
    for (status, words) in [
        (LayerStatus::Tolerated, "only within the tolerance"),
        (LayerStatus::Excused, "checked another way"),
        (LayerStatus::Undecided, "undecided"),
    ] {
        let layers = report.layers.iter().filter(|layer| layer.status == status).count();
        parts.extend((layers > 0).then(|| format!("{layers} {words}")));
    }
    let uncompared = report.not_compared.len();
    parts.extend((uncompared > 0).then(|| format!("{uncompared} not compared")));
    let undone = gaps(report).count();
    parts.extend((undone > 0).then(|| format!("{} not done in full", count(undone, "check"))));
    let board = report.notes.iter().filter(|note| note.kind == FindingKind::Board);
    parts.extend(board.map(|note| note.message.clone()));
    parts.join("; ")
}

fn blame(report: &ValidateReport, layer: &str) -> String {
    let own = report.findings.iter().filter(|it| it.layer() == Some(layer));
    let mismatch = own.filter_map(|it| it.mismatch.as_ref()).next();
    let causes = mismatch.map(|it| kinds(&it.causes)).filter(|causes| !causes.is_empty());
    let overwriting = report.findings.iter().filter(|it| it.kind == FindingKind::Overwritten);
    let reads =
        |it: &&Finding| it.other.as_ref().is_some_and(|it| it.layer.as_deref() == Some(layer));
    let by = overwriting.filter(reads).find_map(Finding::layer).map(|it| format!(", by `{it}`"));
    let cause = causes.map(|causes| format!(" (cause: {causes}{})", by.unwrap_or_default()));
    let cause = cause.unwrap_or_default();
    let sure = mismatch.is_none_or(|it| it.doubt.is_none());
    let which = if sure { "wrong layer" } else { "layer seen to differ" };
    format!("the first {which} is `{layer}`{cause}")
}

/// Long runs of layers with one status are folded into a line. So are those that merely agree.
fn layer_table(layers: &[LayerResult], verbose: bool) -> String {
    const LONGEST_RUN: usize = 8;
    let row = |layer: &LayerResult| {
        let typed = format!("{} {:?}", layer.dtype, layer.shape);
        vec![layer.status.name().to_owned(), printable(&layer.name), typed, difference(layer)]
    };
    let rank = |layer: &LayerResult| match layer.status {
        LayerStatus::Close => LayerStatus::Equal,
        status => status,
    };
    let mut rows = Vec::new();
    for run in layers.chunk_by(|a, b| rank(a) == rank(b)) {
        let folded = !verbose && run.len() > LONGEST_RUN;
        rows.extend(run.iter().take(if folded { 2 } else { run.len() }).map(row));
        if folded {
            let hidden = &run[2..run.len() - 1];
            let close = hidden.iter().any(|layer| layer.status == LayerStatus::Close);
            let status = if close { LayerStatus::Close } else { hidden[0].status };
            rows.push(vec![status.name().to_owned(), format!("... {} more", hidden.len())]);
            rows.extend(run.last().map(row));
        }
    }
    table(&rows)
}

fn note_lines(notes: &[Finding], verbose: bool) -> String {
    let mut notes: Vec<_> = notes.iter().collect();
    notes.sort_by_key(|note| note.kind);
    let mut text = String::new();
    for same in notes.chunk_by(|a, b| a.kind == b.kind) {
        // A difference that was let through is always listed.
        let kind = same[0].kind;
        let all = verbose || matches!(kind, FindingKind::Tolerated | FindingKind::Excused);
        let shown = if all { same.len() } else { same.len().min(SHOWN_NOTES) };
        text.extend(same[..shown].iter().map(|note| printable(note) + "\n"));
        if shown < same.len() {
            text += &format!("{}: {} more; --verbose lists all\n", kind.name(), same.len() - shown);
        }
    }
    text
}

fn gap_lines(report: &ValidateReport, verbose: bool) -> String {
    let mut text: String = gaps(report).map(|line| printable(line) + "\n").collect();
    match &report.origins {
        Origins { reference: None, .. } if report.is_raw => {
            text += "to compare the memory, give --expected\n"
        }
        _ if report.is_raw => {}
        Origins { reference: None, .. } => {
            text += "to compare layers, give --reference or a deploy folder that has one\n"
        }
        Origins { tensor_info: None, .. } => text += "to reach every layer, give --tensor-info\n",
        _ => {}
    }
    for same in report.not_compared.chunk_by(|a, b| a.reason == b.reason) {
        let shown = if verbose { same.len() } else { same.len().min(2 * SHOWN_NOTES) };
        let names: Vec<_> = same[..shown].iter().map(|it| format!("`{}`", it.name)).collect();
        let more = match same.len() - shown {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        text += &(printable(format_args!("{}{more}: {}", names.join(", "), same[0].reason)) + "\n");
    }
    text
}

fn kinds(kinds: &[FindingKind]) -> String {
    kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

/// How a layer differs, and whether the model computes all of it.
pub(super) fn difference(layer: &LayerResult) -> String {
    let (computed, all) = (layer.comparison.elements, layer.shape.iter().product::<usize>());
    let differs = match (layer.status, layer.own_error) {
        (LayerStatus::Equal, _) => None,
        (LayerStatus::Inherited, _) | (_, None) => Some(layer.comparison.to_string()),
        (_, Some(error)) => Some(format!(
            "{} of {computed} elements differ; its own error is {}",
            layer.comparison.differing,
            share(error)
        )),
    };
    let partial = (computed < all)
        .then(|| format!("the model computes only {computed} of its {all} elements"));
    differs.into_iter().chain(partial).collect::<Vec<_>>().join("; ")
}

/// Everything of a finding but its kind and site, as lines of plain text.
pub(super) fn details(finding: &Finding) -> String {
    let mut lines = vec![printable(&finding.message)];
    if finding.kind == FindingKind::Quirk {
        lines.push("--quirks chooses the reading".into());
    }
    if let Some(mismatch) = &finding.mismatch {
        let (causes, comparison) = (&mismatch.causes, &mismatch.comparison);
        lines.extend((!causes.is_empty()).then(|| format!("cause: {}", kinds(causes))));
        let doubt = |why| format!("the fault may lie in an earlier layer: {}", printable(why));
        lines.extend(mismatch.doubt.as_ref().map(doubt));
        if mismatch.own_error.is_none() {
            lines.push(format!("steps off: {}", comparison.histogram_text()));
        }
        let channels = &finding.channels;
        lines
            .extend((!channels.is_empty()).then(|| format!("channels: {}", number_runs(channels))));
        lines.extend(comparison.first.as_ref().map(|it| {
            format!("first at {:?}: expected {}, got {}", it.position, it.expected, it.actual)
        }));
        lines.extend(mismatch.requantization.as_ref().map(requantization));
    }
    lines.extend(finding.other.iter().chain([&finding.site]).filter_map(listing));
    // The other side has been shown, unless it is a source too.
    let sources = finding.sources.iter().filter(|it| {
        it.operand != "other"
            || finding.other.as_ref().is_none_or(|other| other.instruction != it.site.instruction)
    });
    let rows: Vec<_> = sources.map(|it| source_cells(it, &finding.site)).collect();
    if !rows.is_empty() {
        lines.push(format!(
            "sources, likeliest culprit first:\n{}",
            indent(table(&rows), 2).trim_end()
        ));
    }
    lines.join("\n")
}

fn source_cells(source: &FindingSource, finding: &Site) -> Vec<String> {
    let FindingSource { operand, site, bytes, remark, .. } = source;
    let writer = match (&site.section, site.instruction) {
        (_, None) => "unwritten".to_owned(),
        (Some(section), Some(index)) if site.section != finding.section => {
            format!("{section}:{index}")
        }
        (_, Some(index)) => index.to_string(),
    };
    let kind = site.text.as_ref().and_then(|text| text.split(' ').nth(3)).unwrap_or_default();
    let layer = site.layer.as_ref().map(|name| format!("`{name}`")).unwrap_or_default();
    let bytes =
        if *bytes > 0 { format!("{operand}, {}", count(*bytes, "byte")) } else { String::new() };
    [&writer, kind, &layer, &bytes, remark.as_deref().unwrap_or_default()].map(printable).to_vec()
}

fn requantization(element: &TracedElement) -> String {
    let TracedElement { accumulator, bias, multiplier, rshift, steps } = element;
    let multiplier = multiplier.map(|it| format!(", multiplier {it}")).unwrap_or_default();
    let head =
        format!("its accumulator is {accumulator}, with bias {bias}{multiplier}, shift {rshift}");
    format!("{head}:\n{}", indent(steps, 2).trim_end())
}

fn listing(site: &Site) -> Option<String> {
    let number = site.instruction.map(|index| format!("{index}: ")).unwrap_or_default();
    Some(format!("{number}{}", printable(site.text.as_ref()?)))
}

/// Every channel's requantization.
pub(super) fn audit(report: &ValidateReport) -> String {
    let stage = |stage: &StageAudit| {
        let rows = stage.channels.iter().map(|channel| audit_cells(channel).to_vec());
        let rows: Vec<_> =
            [AUDIT_COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(rows).collect();
        let layer = paint(STRONG, printable(&stage.layer));
        format!("\n{layer} {}\n{}", stage_summary(stage), indent(table(&rows), 2))
    };
    report.audit.iter().map(stage).collect()
}

pub(super) fn stage_summary(stage: &StageAudit) -> String {
    let share = percent(stage.saturated as u64, stage.outputs as u64);
    format!("{}, {share} of {} saturate", stage.operation, count(stage.outputs, "output"))
}

pub(super) const AUDIT_COLUMNS: [&str; 9] = [
    "channel",
    "multiplier",
    "shift",
    "scale",
    "bias",
    "saturated",
    "largest sum",
    "past 2^24",
    "wrapped",
];

pub(super) fn audit_cells(row: &ChannelAudit) -> [String; 9] {
    [
        row.channel.map_or("all".to_owned(), |it| it.to_string()),
        row.multiplier.map_or("-".to_owned(), |it| it.to_string()),
        row.rshift.to_string(),
        format!("{:.6e}", row.scale),
        row.channel.map_or("-".to_owned(), |_| row.bias.to_string()),
        percent(row.saturated as u64, row.outputs as u64),
        row.max_accumulator.to_string(),
        row.beyond_2_24.to_string(),
        row.wrapped.to_string(),
    ]
}
