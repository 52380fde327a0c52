//! The forms of a [`ValidateReport`].

mod html;
mod junit;
mod text;

use std::fmt;

use super::Render;
use super::page::Tone;
use super::text::OTHER_DECODERS;
use crate::verify::validate::{Finding, ValidateReport};
use crate::{Judged, Verdict};

impl Render for ValidateReport {
    fn styled(&self, verbose: bool) -> String {
        text::report(self, verbose)
    }

    fn junit(&self) -> Option<String> {
        Some(junit::document(self))
    }

    fn html(&self) -> Option<String> {
        Some(html::page(self))
    }
}

impl ValidateReport {
    /// A table of the requantization of every layer and channel, with ANSI styles.
    pub(crate) fn styled_audit(&self) -> String {
        text::audit(self)
    }
}

impl fmt::Display for ValidateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

/// The text, because `unwrap_err` and `dbg!` print this form.
impl fmt::Debug for ValidateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Its kind, place and message.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        if self.site.is_known() {
            write!(f, " in {}", self.site)?;
        }
        write!(f, ": {}", self.message)
    }
}

fn tone(report: &ValidateReport) -> Tone {
    match report.verdict() {
        Verdict::Differs => Tone::Bad,
        Verdict::Agreed if report.checks.iter().all(|check| check.done) => Tone::Good,
        Verdict::Agreed | Verdict::Incomplete => Tone::Partial,
    }
}

/// What was read, by role.
fn files(report: &ValidateReport) -> Vec<(&'static str, String)> {
    let origins = &report.origins;
    let files = [
        ("model", Some(format!("{} ({})", origins.model, report.chip))),
        ("changed", (!origins.changes.is_empty()).then(|| origins.changes.join(" "))),
        ("input", Some(origins.input.clone())),
        ("picture", origins.preprocessing.as_ref().map(|it| format!("{it}. {OTHER_DECODERS}"))),
        ("reference", origins.reference.clone()),
        ("tensor info", origins.tensor_info.clone()),
    ];
    files.into_iter().filter_map(|(role, name)| Some((role, name?))).collect()
}

/// A line for each check that was not done in full.
fn gaps(report: &ValidateReport) -> impl Iterator<Item = String> {
    report.checks.iter().filter_map(|it| Some(format!("{}: {}", it.name, it.reason.as_ref()?)))
}
