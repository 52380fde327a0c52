//! The forms of `gen`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Render;
use super::text::{GOOD, NOTE, displays, indent, paint, printable, table};
use crate::Judged;
use crate::verify::compare::count;
use crate::verify::{CoverageBin, GenerateReport, MistakeCoverage};

displays!(GenerateReport);

fn file_names(report: &GenerateReport) -> Vec<String> {
    report.files.iter().map(|path| path.display().to_string()).collect()
}

impl Serialize for GenerateReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.coverage.is_empty() {
            let json = serde_json::json!({
                "files": file_names(self),
                "cases": self.cases().len(),
                "elements": self.elements(),
                "coverage": self.coverage,
                "warnings": self.warnings(),
            });
            return json.serialize(serializer);
        }
        let uncatchable = self.mistakes.iter().filter(|entry| entry.uncatchable).count();
        let json = serde_json::json!({
            "files": file_names(self),
            "cases": self.cases().len(),
            "elements": self.elements(),
            "caught": self.caught(),
            "uncatchable": uncatchable,
            "missed": self.mistakes.len() - self.caught() - uncatchable,
            "mistakes": self.mistakes,
            "not_covered": self.not_covered,
            "warnings": self.warnings(),
        });
        json.serialize(serializer)
    }
}

impl Render for GenerateReport {
    fn styled(&self, verbose: bool) -> String {
        let cases = format!(
            "{} with {}",
            count(self.cases().len(), "case"),
            count(self.elements(), "element")
        );
        let made = match &file_names(self)[..] {
            [] => format!("Made {cases}"),
            files => format!("Wrote {cases} to {}", printable(files.join(" and "))),
        };
        if !self.coverage.is_empty() {
            return format!("{made}\n{}", bins_text(&self.coverage, verbose));
        }
        let (caught, all) = (self.caught(), self.mistakes.len());
        let style = if caught == all { GOOD } else { NOTE };
        let summary =
            paint(style, format_args!("They catch {caught} of {all} catalogued mistakes"));
        let (mistakes, gaps) =
            (coverage_text(&self.mistakes, verbose), self.not_covered.join(", "));
        let remedy =
            if self.not_covered.len() > 1 { "; for those, use --suite thorough" } else { "" };
        format!("{made}\n{summary}\n{mistakes}{} {gaps}{remedy}\n", paint(NOTE, "Not covered:"))
    }
}

fn coverage_text(coverage: &[MistakeCoverage], verbose: bool) -> String {
    let row = |entry: &MistakeCoverage| match (&entry.caught_by, &entry.why_not) {
        (Some(case), _) => verbose.then(|| {
            vec![entry.mistake.clone(), format!("caught by {case}: {}", entry.description)]
        }),
        (None, why) => Some(vec![entry.mistake.clone(), why.clone()?]),
    };
    let mut text = indent(table(&coverage.iter().filter_map(row).collect::<Vec<_>>()), 2);
    if !verbose {
        let mut kinds: Vec<&str> = Vec::new();
        for entry in coverage.iter().filter(|entry| entry.caught_by.is_some()) {
            let kind = entry.mistake.split_inclusive('/').next().unwrap_or_default();
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        text +=
            &format!("Caught (--verbose lists each): {}\n", kinds.join(", ").replace('/', "/*"));
    }
    text
}

/// A line for each group of bins, and for each reason why some of its bins are empty.
fn bins_text(bins: &[CoverageBin], verbose: bool) -> String {
    let hit = |bins: &[CoverageBin]| bins.iter().filter(|bin| bin.hits > 0).count();
    let style = if hit(bins) == bins.len() { GOOD } else { NOTE };
    let summary = format!("They hit {} of {} coverage bins", hit(bins), bins.len());
    let mut rows = Vec::new();
    if verbose {
        let note = |bin: &CoverageBin| bin.why_empty.clone().unwrap_or_default();
        rows.extend(bins.iter().map(|bin| vec![bin.bin.clone(), bin.hits.to_string(), note(bin)]));
        return format!("{}\n{}", paint(style, summary), indent(table(&rows), 2));
    }
    let group = |bin: &CoverageBin| bin.bin.split('/').next().unwrap_or_default().to_owned();
    for bins in bins.chunk_by(|a, b| group(a) == group(b)) {
        let mut head = vec![group(&bins[0]), format!("{} of {}", hit(bins), bins.len())];
        let mut reasons = BTreeMap::<_, usize>::new();
        for why in bins.iter().filter_map(|bin| bin.why_empty.as_ref()) {
            *reasons.entry(why).or_default() += 1;
        }
        for (why, empty) in &reasons {
            head.push(format!("{empty} empty: {why}"));
            rows.push(std::mem::replace(&mut head, vec![String::new(); 2]));
        }
        rows.extend(reasons.is_empty().then_some(head));
    }
    format!("{} (--verbose lists each)\n{}", paint(style, summary), indent(table(&rows), 2))
}
