//! The text of `identify`.

use std::collections::HashSet;

use super::Render;
use super::text::{BAD, GOOD, NOTE, STRONG, displays, indent, paint, printable};
use crate::verify::compare::count;
use crate::verify::identify::MANY_CASES;
use crate::verify::{Distinction, FittedSteps, IdentifiedCase, IdentifyReport};

displays!(IdentifyReport);

impl Render for IdentifyReport {
    fn styled(&self, verbose: bool) -> String {
        // Steps that fit say little beside a mistake that does.
        let shown = verbose || self.mistakes.is_empty() || !self.files.is_empty();
        let fit = self.fit.as_ref().filter(|_| shown);
        let fitted: HashSet<_> = fit.iter().flat_map(|fit| &fit.cases).collect();
        let each = |case: &IdentifiedCase| case_text(case, fitted.contains(&case.name), verbose);
        let mut text: String = if verbose || self.cases.len() <= MANY_CASES {
            self.cases.iter().map(each).collect()
        } else {
            let unmatched = self.cases.iter().filter(|it| !it.skipped && it.matches.is_empty());
            let first: String = unmatched.clone().take(2).map(each).collect();
            let (unmatched, all) = (unmatched.count(), self.cases.len());
            format!(
                "{first}{unmatched} of {all} cases match no semantics; --verbose shows each case\n"
            )
        };
        let tried = self.cases.iter().filter(|case| !case.skipped).count();
        if tried > 1 {
            let names = match &self.matches[..] {
                [] => paint(BAD, "no semantics"),
                matches => paint(GOOD, matches.join(", ")),
            };
            text += &format!("\nAll {tried} cases are given by: {names}\n");
            text.extend(self.mistakes.iter().map(|it| format!("All are given by {it}\n")));
        }
        text.extend(fit.map(|fit| fit_text(fit, tried)));
        text.extend(self.files.iter().map(|it| format!("Wrote {}\n", printable(it.display()))));
        text
    }
}

fn fit_text(fit: &FittedSteps, tried: usize) -> String {
    let cases = match fit.cases.len() {
        cases if cases < tried => format!(" of {cases} of the {tried} cases"),
        _ => String::new(),
    };
    let steps = paint(GOOD, fit.steps.join(", "));
    let mut text = format!("These steps give all {} results{cases}: {steps}\n", fit.elements);
    let position = |word: &str| fit.steps.iter().position(|step| step.starts_with(word));
    if let [Some(multiply), Some(bias), Some(shift)] = ["multiply", "bias", "{shift"].map(position)
        && (multiply..shift).contains(&bias)
    {
        text += "  `bias` is an addend between the multiply and the shift\n";
    }
    text.extend(fit.undecided.iter().map(|it| format!("  not decided: {it}\n")));
    if cases.is_empty() {
        text
    } else {
        text + "  the others have another op, mode or type, or are too large\n"
    }
}

fn case_text(case: &IdentifiedCase, fitted: bool, verbose: bool) -> String {
    let verdict = match (case.why_skipped, &case.matches[..]) {
        (Some(why), _) => paint(NOTE, format_args!("skipped: {why}")),
        (_, []) => paint(BAD, "no semantics matches"),
        (_, matches) => format!("matches {}", paint(GOOD, matches.join(", "))),
    };
    let mut lines = String::new();
    let also = if case.matches.is_empty() { "" } else { "also " };
    lines.extend(case.mistakes.iter().map(|it| format!("{also}exactly {}\n", it.describe())));
    for near in case.nearest.iter().filter(|_| verbose || !fitted) {
        let (differing, compared, steps) =
            (near.differing, near.compared, count(near.max_steps, "step"));
        lines += &format!(
            "near: {}: {differing} of {compared} elements compared differ, by at most {steps}\n",
            near.describe()
        );
    }
    lines.extend(case.distinguish.iter().map(distinction_text));
    let unexplained = case.matches.is_empty() && case.mistakes.is_empty() && !fitted;
    let worth_saying = case.not_tried.iter().filter(|it| verbose || it.own || unexplained);
    lines.extend(
        worth_saying.map(|it| format!("not tried: {}: {}\n", it.semantics, printable(&it.reason))),
    );
    if !case.not_ruled_out.is_empty() {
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
