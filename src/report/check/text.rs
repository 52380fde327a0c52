//! A check's report as text.

use std::collections::BTreeSet;

use crate::Judged;
use crate::report::text::{BAD, GOOD, NOTE, indent, paint, printable, steps};
use crate::verify::check::{Against, CaseFailure, CaseReport, CaseStatus, CheckReport};
use crate::verify::compare::count;

/// When more cases than this pass with warnings, one line counts them, so that failures stand out.
const MOST_WARNED_CASES: usize = 5;
/// One bug of a design fails hundreds of cases. This many are shown.
const MOST_BENCH_FAILURES: usize = 2;

impl CaseFailure {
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
    pub(super) fn details(&self) -> String {
        let mut text: String = self.failures.iter().map(CaseFailure::text).collect();
        text.extend(
            self.tolerated
                .iter()
                .map(|failure| format!("tolerated: {}\n", printable(&failure.message))),
        );
        text.extend(self.hint.iter().map(|hint| format!("hint: {hint}\n")));
        if self.status == CaseStatus::Failed
            && self.file.is_some()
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

    /// Its file's name, safe to print.
    pub(super) fn file_text(&self) -> String {
        self.file.as_ref().map_or("memory".into(), |file| printable(file.display()))
    }

    /// `file:line`, if it is in a file.
    pub(super) fn place_text(&self) -> Option<String> {
        self.line.map(|line| format!("{}:{line}", self.file_text()))
    }

    pub(super) fn heading(&self) -> String {
        let status = match self.status {
            CaseStatus::Passed => paint(GOOD, "ok"),
            CaseStatus::Failed => paint(BAD, "FAILED"),
            CaseStatus::Error => paint(BAD, "ERROR"),
            CaseStatus::Accepted => paint(NOTE, "accepted"),
            CaseStatus::Skipped => paint(NOTE, "skipped"),
        };
        let semantics = self.semantics.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        let place = self.place_text().map(|place| place + ": ").unwrap_or_default();
        format!("{status} {place}{} ({}{semantics})\n", printable(&self.name), self.op)
    }
}

impl CheckReport {
    /// With styles. `every_case` lists those that passed too. The causes of errors are left out.
    pub(super) fn lines(&self, every_case: bool) -> String {
        if self.cases.is_empty() && !self.file_errors.is_empty() {
            return String::new();
        }
        let only_warned = |case: &CaseReport| {
            case.status == CaseStatus::Passed
                && case.tolerated.is_empty()
                && !case.warnings.is_empty()
        };
        let warned = self.cases.iter().filter(|case| only_warned(case)).count();
        let fold = !every_case && warned > MOST_WARNED_CASES;
        let (mut text, mut bench_failures) = (String::new(), 0);
        for cases in self.cases.chunk_by(|a, b| a.file == b.file) {
            let passed = cases.iter().filter(|case| case.status == CaseStatus::Passed).count();
            for case in cases.iter().filter(|case| !(fold && only_warned(case))) {
                let of_bench = |failure: &CaseFailure| failure.kind == Against::Actual;
                if case.status == CaseStatus::Failed && case.failures.iter().all(of_bench) {
                    bench_failures += 1;
                    if bench_failures > MOST_BENCH_FAILURES && !every_case {
                        continue;
                    }
                }
                let details = case.details();
                if every_case || !details.is_empty() || case.status == CaseStatus::Error {
                    text += &(case.heading() + &indent(details, 2));
                }
            }
            let tally =
                paint(if passed == cases.len() { GOOD } else { NOTE }, format_args!("{passed:>5}"));
            text += &format!("{tally} of {} passed in {}\n", cases.len(), cases[0].file_text());
        }
        if bench_failures > 0 {
            let shown = if every_case { "" } else { "`--verbose` shows each, and " };
            text += &format!(
                "hint: the test bench is wrong in {}; {shown}`qdmsim identify --actual` looks for the cause\n",
                count(bench_failures, "case")
            );
        }
        let folded =
            fold.then(|| format!("{warned} cases passed with warnings; `--verbose` shows them"));
        text.extend(
            (self.warnings.iter().map(ToString::to_string).chain(folded))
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
        if let accepted @ 1.. = self.count(&[CaseStatus::Accepted]) {
            text += &format!(
                "Accepted as snapshots, and counted as skipped: {}\n",
                count(accepted, "case")
            );
        }
        if let errors @ 1.. = self.errors().len() {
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
