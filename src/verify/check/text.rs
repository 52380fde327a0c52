//! A check's report as text. It is here, not in the CLI, because a user's test prints it too.

use std::collections::BTreeSet;
use std::fmt;

use super::report::{Against, Failure};
use super::{CaseReport, Report, Status};
use crate::report::text::{BAD, GOOD, NOTE, indent, paint, printable, steps};
use crate::verify::compare::count;

/// When more cases than this pass with warnings, one line counts them, so that failures stand out.
const MOST_WARNED_CASES: usize = 5;

impl Failure {
    fn text(&self) -> String {
        let mut lines = self.detail.clone().unwrap_or_default();
        let channel =
            self.channel.map(|channel| format!(", channel {channel}")).unwrap_or_default();
        let inputs =
            self.steps.first().map(|w| format!(", {}", w.describe_inputs())).unwrap_or_default();
        match (&self.comparison, &self.sides) {
            (Some(comparison), Some([theirs, ours])) => {
                lines += &format!("steps off: {}\n", comparison.histogram_text());
                if let Some(first) = &comparison.first {
                    lines += &format!(
                        "first at index {} {:?}{channel}{inputs}: {theirs} has {}, {ours} has {}\n",
                        first.index, first.position, first.expected, first.actual
                    );
                }
            }
            _ if !inputs.is_empty() => lines += &format!("that element{channel}{inputs}\n"),
            _ => {}
        }
        format!("{}\n{}", printable(&self.message), indent(lines + &steps(&self.steps), 2))
    }
}

impl CaseReport {
    /// Everything that there is to say of the case, without its heading.
    pub fn details(&self) -> String {
        let mut text: String = self.failures.iter().map(Failure::text).collect();
        text.extend(
            self.tolerated
                .iter()
                .map(|failure| format!("tolerated: {}\n", printable(&failure.message))),
        );
        text.extend(self.hint.iter().map(|hint| format!("hint: {hint}\n")));
        if self.status == Status::Failed
            && self.failures.iter().all(|failure| failure.kind == Against::Snapshot)
        {
            text += "hint: if these results are right, `qdmsim check --accept` stores them\n";
        }
        text.extend(
            self.warnings
                .iter()
                .map(|warning| format!("{}: {}\n", paint(NOTE, "warning"), printable(warning))),
        );
        text
    }

    fn heading(&self) -> String {
        let status = match self.status {
            Status::Passed => paint(GOOD, "ok"),
            Status::Failed => paint(BAD, "FAILED"),
            Status::Error => paint(BAD, "ERROR"),
            Status::Accepted => paint(NOTE, "accepted"),
            Status::Skipped => paint(NOTE, "skipped"),
        };
        let semantics = self.semantics.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        format!(
            "{status} {}:{}: {} ({}{semantics})\n",
            printable(&self.file),
            self.line,
            printable(&self.name),
            self.op
        )
    }
}

impl Report {
    /// With styles. `every_case` lists those that passed too. The causes of errors are left out.
    pub(crate) fn text(&self, every_case: bool) -> String {
        let only_warned = |case: &CaseReport| {
            case.status == Status::Passed && case.tolerated.is_empty() && !case.warnings.is_empty()
        };
        let warned = self.cases.iter().filter(|case| only_warned(case)).count();
        let fold = !every_case && warned > MOST_WARNED_CASES;
        let mut text = String::new();
        for cases in self.cases.chunk_by(|a, b| a.file == b.file) {
            let passed = cases.iter().filter(|case| case.status == Status::Passed).count();
            for case in cases.iter().filter(|case| !(fold && only_warned(case))) {
                let details = case.details();
                if every_case || !details.is_empty() || case.status == Status::Error {
                    text += &(case.heading() + &indent(details, 2));
                }
            }
            let tally =
                paint(if passed == cases.len() { GOOD } else { NOTE }, format_args!("{passed:>5}"));
            text +=
                &format!("{tally} of {} passed in {}\n", cases.len(), printable(&cases[0].file));
        }
        let folded =
            fold.then(|| format!("{warned} cases passed with warnings; `--verbose` shows them"));
        text.extend(
            (self.warnings.iter().chain(&folded))
                .map(|warning| format!("{}: {}\n", paint(NOTE, "warning"), printable(warning))),
        );
        text + "\n" + &self.levels_text() + &self.totals()
    }

    fn levels_text(&self) -> String {
        let ran: Vec<_> = self.isas().into_iter().map(|isa| isa.name()).collect();
        let mut text = format!(
            "SIMD levels run: {}\n",
            if ran.is_empty() { "none".into() } else { ran.join(", ") }
        );
        let not_run: Vec<_> =
            self.not_run().iter().map(|(isa, why)| format!("{isa} ({why})")).collect();
        text += &format!("Not run: {}\n", not_run.join(", "));
        let scalar: Vec<_> =
            self.cases.iter().filter(|case| !case.scalar_only.is_empty()).collect();
        if !scalar.is_empty() {
            let ops: Vec<_> =
                scalar.iter().map(|case| case.op).collect::<BTreeSet<_>>().into_iter().collect();
            text += &format!(
                "Scalar code only, no SIMD run: {} of {}\n",
                count(scalar.len(), "case"),
                ops.join(", ")
            );
        }
        text
    }

    fn totals(&self) -> String {
        let mut text = String::new();
        if let accepted @ 1.. = self.count(&[Status::Accepted]) {
            text += &format!(
                "Accepted as snapshots, and counted as skipped: {}\n",
                count(accepted, "case")
            );
        }
        if let errors @ 1.. = self.errors().count() {
            text += &format!("Could not be run, and counted as failed: {errors}\n");
        }
        let totals = format!(
            "{} passed, {} failed, {} skipped",
            self.passed(),
            self.failed(),
            self.skipped()
        );
        text + &paint(if self.failed() == 0 { GOOD } else { BAD }, totals) + "\n"
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", anstream::adapter::strip_str(&self.text(false)))
    }
}
