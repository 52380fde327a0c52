//! The text of `compare`.

use super::{
    advice, estimate, files, flip_cells, headline, is_against_float, next_steps, output_error,
    parting, ranking_title, scores, wiped,
};
use crate::report::page::Tone;
use crate::report::text::{BAD, GOOD, NOTE, STRONG, indent, paint, printable, table};
use crate::runtime::input::three_digits;
use crate::verify::compare::count;
use crate::verify::{CompareReport, RankedLayer};

/// Of each list, this many are shown unless all are asked for.
const SHOWN: usize = 5;
const SHOWN_LAYERS: usize = 10;

pub(super) fn report(report: &CompareReport, verbose: bool) -> String {
    let shown = if verbose { usize::MAX } else { SHOWN };
    let files = files(report).into_iter().map(|(role, name)| vec![role.into(), printable(name)]);

    let flips = report.flips.iter().map(|flip| flip_cells(report, flip));
    let mut results = lines(scores(report)) + &some_of(flips, shown);
    if !report.identical {
        results += &lines(report.outputs.iter().take(shown).map(output_error));
        results += &rest(report.outputs.len(), shown);
    }
    let wiped = report.outputs.iter().filter_map(wiped);
    results.extend(wiped.map(|line| paint(BAD, printable(line)) + "\n"));
    if let [first, changes @ ..] = &parting(report)[..] {
        results += &(lines([first]) + &indent(lines(changes), 2));
    }

    results += &lines(estimate(report));

    let (tone, headline) = headline(report);
    let style = match tone {
        Tone::Good => GOOD,
        Tone::Partial => NOTE,
        Tone::Bad => BAD,
    };
    let parts = [
        table(&files.collect::<Vec<_>>()),
        results,
        ranking(report, verbose),
        unpaired(report, verbose),
        lines(next_steps(report)) + &paint(style, printable(headline)) + "\n",
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn lines(lines: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    lines.into_iter().map(|line| printable(line) + "\n").collect()
}

fn rest(all: usize, shown: usize) -> String {
    match all.saturating_sub(shown) {
        0 => String::new(),
        more => format!("  ... and {more} more; --verbose lists them\n"),
    }
}

fn some_of(rows: impl ExactSizeIterator<Item = Vec<String>>, shown: usize) -> String {
    let rest = rest(rows.len(), shown);
    indent(table(&rows.take(shown).collect::<Vec<_>>()), 2) + &rest
}

fn ranking(report: &CompareReport, verbose: bool) -> String {
    if report.identical && !verbose || report.layers.is_empty() {
        return String::new();
    }
    let last = report.layers.iter().rposition(|it| it.cause.is_some() || it.inherits.is_some());
    let matter = last.map_or(0, |at| at + 1).clamp(3, SHOWN_LAYERS).max(report.qtable.len());
    let differing = report.layers.iter().filter(|it| it.effect != Some(0.0)).count();
    let shown = if verbose { usize::MAX } else { matter.min(differing) };
    let row = |layer: &RankedLayer| {
        let effect = layer.effect.map(three_digits);
        let rest = [format!("{:6.1}", layer.own_db), layer.name.clone(), advice(layer)];
        effect.into_iter().chain(rest).map(printable).collect()
    };
    let heads = ["effect", "own dB", "layer"].into_iter().skip(is_against_float(report).into());
    let mut rows = vec![heads.map(String::from).collect::<Vec<_>>()];
    rows.extend(report.layers.iter().take(shown).map(row));
    let title = paint(STRONG, ranking_title(report));
    format!("{title}\n{}{}", indent(table(&rows), 2), rest(report.layers.len(), shown))
}

fn unpaired(report: &CompareReport, verbose: bool) -> String {
    if report.unpaired.is_empty() {
        return String::new();
    }
    let rows = report.unpaired.iter().map(|it| vec![printable(&it.name), printable(&it.reason)]);
    let title = format!("{} could not be paired", count(rows.len(), "layer"));
    format!("{}\n{}", paint(NOTE, title), some_of(rows, if verbose { usize::MAX } else { 3 }))
}
