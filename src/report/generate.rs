//! The forms of `gen`.

use serde::{Serialize, Serializer};

use super::Render;
use super::text::{GOOD, NOTE, displays, indent, paint, printable, table};
use crate::Judged;
use crate::verify::compare::count;
use crate::verify::{GenerateReport, MistakeCoverage};

displays!(GenerateReport);

fn file_names(report: &GenerateReport) -> Vec<String> {
    report.files.iter().map(|path| path.display().to_string()).collect()
}

impl Serialize for GenerateReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let uncatchable = self.mistakes.iter().filter(|entry| entry.uncatchable).count();
        let json = serde_json::json!({
            "files": file_names(self),
            "cases": self.cases().len(),
            "elements": self.elements(),
            "caught": self.caught(),
            "uncatchable": uncatchable,
            "missed": self.mistakes.len() - self.caught() - uncatchable,
            "mistakes": self.mistakes,
            "warnings": self.warnings(),
        });
        json.serialize(serializer)
    }
}

impl Render for GenerateReport {
    fn styled(&self, verbose: bool) -> String {
        let cases =
            format!("{} with {} elements", count(self.cases().len(), "case"), self.elements());
        let made = match &file_names(self)[..] {
            [] => format!("Made {cases}"),
            files => format!("Wrote {cases} to {}", printable(files.join(" and "))),
        };
        let (caught, all) = (self.caught(), self.mistakes.len());
        let style = if caught == all { GOOD } else { NOTE };
        let summary =
            paint(style, format_args!("They catch {caught} of {all} catalogued mistakes"));
        format!("{made}\n{summary}\n{}", coverage_text(&self.mistakes, verbose))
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
