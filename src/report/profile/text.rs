//! The text of `profile`.

use super::{COLUMNS, cells, facts, headline, percent, slowest, together};
use crate::report::text::{BAD, GOOD, STRONG, indent, paint, printable, table};
use crate::verify::ProfileReport;

/// The most layers in the default view of one model, and of each of several.
const SHOWN: [usize; 2] = [8, 3];
/// That view ends once its layers make up this share of the time.
const ENOUGH: f64 = 0.9;

pub(super) fn styled(report: &ProfileReport, verbose: bool) -> String {
    let mut parts: Vec<_> = (0..report.models.len()).map(|it| model(report, it, verbose)).collect();
    let style = report.fit.fits.map_or(STRONG, |fits| if fits { GOOD } else { BAD });
    parts.extend(together(report).map(|text| paint(style, printable(text)) + "\n"));
    parts.join("\n")
}

fn model(report: &ProfileReport, position: usize, verbose: bool) -> String {
    let model = &report.models[position];
    let facts = facts(report, position).into_iter();
    let facts: Vec<_> = facts.map(|(name, text)| vec![name.to_owned(), printable(text)]).collect();
    let mut text = paint(STRONG, printable(headline(model))) + "\n" + &indent(table(&facts), 2);

    let (mut layers, mut rest) = (slowest(report, position), model.tpu_ms);
    let all = layers.len();
    if verbose {
        layers.sort_by_key(|&(index, _)| index);
    } else {
        layers.truncate(SHOWN[usize::from(report.models.len() > 1)]);
        layers.retain(|(_, layer)| {
            let matters = rest > (1.0 - ENOUGH) * model.tpu_ms;
            rest -= if matters { layer.ms } else { 0.0 };
            matters
        });
    }
    if !layers.is_empty() {
        let rows = layers.iter().map(|(_, layer)| cells(layer, model).map(printable).to_vec());
        let rows: Vec<_> = [COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(rows).collect();
        text += &format!("\n{}", indent(table(&rows), 2));
    }
    if layers.len() < all {
        let (more, share) = (all - layers.len(), percent((rest / model.tpu_ms).max(0.0)));
        text +=
            &format!("  and {more} more, with {share} of the TPU's time; --verbose lists all\n");
    }
    text
}
