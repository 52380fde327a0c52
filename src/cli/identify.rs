//! `qdmsim identify`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::formats::files::Files;
use crate::report::text::{BAD, GOOD, NOTE, STRONG, indent, paint, printable};
use crate::vectors::VectorFile;
use crate::verify::compare::count;
use crate::verify::identify::{Distinction, Identified, identify};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Identify {
    /// A vector file whose `expected` holds what a kernel, design or board produced
    file: PathBuf,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let files = Files::default();
        let file = VectorFile::read(&files, &self.file)?;
        if !file.cases.iter().any(|case| case.has_expected()) {
            return Err(
                Error::new("no case has `expected`; record your results there").in_file(&self.file)
            );
        }
        let cases = output::with_progress("cases", |progress| {
            let one = |(done, case): (usize, &crate::vectors::Case)| {
                progress.advance(done, file.cases.len())?;
                case.load(&files)
                    .and_then(|loaded| identify(&loaded))
                    .map_err(|error| file.locate(case, error))
            };
            file.cases.iter().enumerate().map(one).collect::<Result<Vec<_>>>()
        })?;
        let tried: Vec<_> = cases.iter().filter(|case| !case.skipped).collect();
        let common: Vec<_> = tried[0]
            .matches
            .iter()
            .cloned()
            .filter(|name| tried.iter().all(|case| case.matches.contains(name)))
            .collect();
        let mistakes = common_mistakes(&tried);
        shared.print(
            &serde_json::json!({"matches": common, "mistakes": mistakes, "cases": cases}),
            || {
                let mut text: String = cases.iter().map(case_text).collect();
                if tried.len() > 1 {
                    let names = if common.is_empty() {
                        paint(BAD, "no semantics")
                    } else {
                        paint(GOOD, common.join(", "))
                    };
                    text += &format!("\nAll {} cases are given by: {names}\n", tried.len());
                    text.extend(
                        mistakes.iter().map(|mistake| format!("All are given by {mistake}\n")),
                    );
                }
                text
            },
        )?;
        Ok(Verdict::agreed_if(tried.iter().all(|case| !case.matches.is_empty())))
    }
}

/// The mistakes that explain some case and that no other case rules out.
fn common_mistakes(cases: &[&Identified]) -> Vec<String> {
    let Some(first) = cases.iter().find(|case| !case.mistakes.is_empty()) else {
        return Vec::new();
    };
    let fits_all =
        first.mistakes.iter().filter(|candidate| cases.iter().all(|case| case.allows(candidate)));
    fits_all.map(|candidate| candidate.describe()).collect()
}

fn case_text(case: &Identified) -> String {
    let verdict = match (case.skipped, &case.matches[..]) {
        (true, _) => paint(NOTE, "skipped: it has no `expected`"),
        (_, []) => paint(BAD, "no semantics matches"),
        (_, matches) => format!("matches {}", paint(GOOD, matches.join(", "))),
    };
    let mut lines = String::new();
    lines.extend(
        case.mistakes.iter().map(|candidate| format!("exactly {}\n", candidate.describe())),
    );
    for near in &case.nearest {
        let (differing, compared, steps) =
            (near.differing, near.compared, count(near.max_steps, "step"));
        lines += &format!(
            "near: {}: {differing} of {compared} elements compared differ, by at most {steps}\n",
            near.describe()
        );
    }
    lines.extend(case.distinguish.iter().map(distinction_text));
    if case.matches.is_empty() {
        lines.extend(case.not_tried.iter().map(|other| {
            format!("not tried: {}: {}\n", other.semantics, printable(&other.reason))
        }));
    } else if !case.not_ruled_out.is_empty() {
        lines += &format!(
            "this case alone would not show {}\n",
            count(case.not_ruled_out.len(), "catalogued mistake")
        );
    }
    format!("{}: {verdict}\n{}", paint(STRONG, printable(&case.name)), indent(lines, 2))
}

fn distinction_text(distinction: &Distinction) -> String {
    let [a, b] = &distinction.semantics;
    match &distinction.steps {
        Some([ours, theirs]) => {
            let channel = distinction
                .channel
                .map(|channel| format!(" in channel {channel}"))
                .unwrap_or_default();
            let place = ours
                .place
                .or(theirs.place)
                .map(|place| format!(" ({})", place.describe()))
                .unwrap_or_default();
            let (inputs, ours, theirs) =
                (ours.describe_inputs(), ours.describe_outputs(), theirs.describe_outputs());
            format!("to tell {a} from {b}, try {inputs}{channel}{place}: {ours} against {theirs}\n")
        }
        None if distinction.equivalent => {
            format!("{b} equals {a} wherever both are defined, with these parameters\n")
        }
        None => format!("no input was found that tells {a} from {b}\n"),
    }
}
