//! The forms of `test` and `harness`.

use std::path::PathBuf;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Render;
use super::text::{BAD, GOOD, NOTE, displays, indent, paint, printable, steps};
use crate::ops::Value;
use crate::verify::compare::count;
use crate::verify::{HarnessReport, TestFailure, TestFailureKind, TestReport};
use crate::{Judged, Tensor};

/// Larger tensors are left to the saved file.
const MAX_SHOWN: usize = 256;
const STDERR_LINES: usize = 12;

displays!(TestReport);
displays!(HarnessReport);

fn names(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|path| path.display().to_string()).collect()
}

fn integers(values: impl Iterator<Item = f64>) -> Vec<i64> {
    values.map(|value| value as i64).collect()
}

impl Serialize for TestReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = json!({
            "semantics": self.semantics,
            "exhaustive": self.exhaustive,
            "cases": self.cases,
            "elements": self.elements,
            "undefined": self.undefined,
            "not_varied": self.not_varied,
            "failure": self.failure.as_ref().map(failure_json),
            "warnings": self.warnings(),
        });
        json.serialize(serializer)
    }
}

fn failure_json(failure: &TestFailure) -> serde_json::Value {
    let case = &failure.smallest;
    let small = |tensor: &Tensor| (tensor.len() <= MAX_SHOWN).then(|| integers(tensor.values()));
    let param = |(name, value): (&str, &Value)| {
        let value = match value {
            Value::Word(word) => json!(word),
            Value::Flag(flag) => json!(flag),
            Value::Number(number) => json!(*number as i64),
            _ => json!(integers(case.params.numbers(name).iter().copied())),
        };
        (name.to_owned(), value)
    };
    let params = case.params.iter().filter(|(name, _)| *name != "scale").map(param);
    let mistakes =
        failure.mistakes.iter().map(|(name, text)| json!({"mistake": name, "description": text}));
    json!({
        "kind": failure.kind,
        "message": failure.message,
        "case": case.name,
        "shape": case.inputs[0].shape(),
        "params": params.collect::<serde_json::Map<_, _>>(),
        "x": small(&case.inputs[0]),
        "expected": small(&case.expected[0]),
        "actual": failure.actual.as_ref().and_then(small),
        "first": failure.comparison.as_ref().map(|it| &it.first),
        "placement": failure.placement,
        "fails_alone": failure.fails_alone,
        "steps": failure.steps,
        "matches": failure.matches,
        "mistakes": mistakes.collect::<Vec<_>>(),
        "matched_elements": failure.matched_elements,
        "identified": failure.identified.as_ref().and_then(|it| it.cases.first()),
        "fit": failure.identified.as_ref().and_then(|it| it.fit.as_ref()),
        "stderr": failure.stderr,
        "file": names(&failure.files).first(),
    })
}

impl Render for TestReport {
    fn styled(&self, _verbose: bool) -> String {
        let Self { semantics, elements, .. } = self;
        let semantics = printable(semantics);
        if let Some(failure) = &self.failure {
            return failure_text(failure, &semantics);
        }
        let sent = match self.exhaustive {
            true => format!("all {elements} inputs"),
            false => format!("{} in {}", count(*elements, "element"), count(self.cases, "case")),
        };
        let mut text = format!("{} the kernel gives {semantics} on {sent}\n", paint(GOOD, "ok:"));
        if self.undefined > 0 {
            let undefined = count(self.undefined, "input");
            text += &format!(
                "{} {undefined} on which {semantics} is undefined\n",
                paint(NOTE, "Not sent:")
            );
        }
        if !self.not_varied.is_empty() {
            text += &format!("Left at their defaults: {}\n", self.not_varied.join(", "));
        }
        text
    }
}

fn failure_text(failure: &TestFailure, semantics: &str) -> String {
    let (case, message) = (&failure.smallest, printable(&failure.message));
    let mut text = format!("{} {}: {message}\n", paint(BAD, "FAILED"), printable(&case.name));
    if failure.kind == TestFailureKind::Hang {
        text += "If the program is only slow, raise --timeout. It must flush each answer.\n";
    }
    if failure.fails_alone == Some(false) {
        text += "The case passes when it is sent alone: the kernel keeps state, or depends on chance.\n";
    }
    if let Some(alone) = failure.fails_alone {
        text += &format!("\n{}", case_text(failure, alone));
    }
    let stderr: Vec<_> = failure.stderr.lines().map(printable).collect();
    if !stderr.is_empty() {
        let last = stderr[stderr.len().saturating_sub(STDERR_LINES)..].join("\n");
        text += &format!("\nIts standard error ends with:\n{}", indent(last, 2));
    }
    let all =
        format!("On all {} elements compared, the kernel is exactly", failure.matched_elements);
    let mut causes = String::new();
    if !failure.matches.is_empty() {
        causes += &format!("{all} {}\n", printable(failure.matches.join(", ")));
    }
    for (name, description) in &failure.mistakes {
        causes += &format!("{all} {semantics} with the mistake `{name}` ({description})\n");
    }
    if let Some(identified) = &failure.identified {
        causes +=
            "No other semantics or catalogued mistake gives all its results. On that case alone:\n";
        causes += &indent(identified.styled(false), 2);
    }
    if let [file, ..] = &names(&failure.files)[..] {
        causes += &format!("Saved the case as {}; --replay sends it again\n", printable(file));
    }
    if causes.is_empty() { text } else { format!("{text}\n{causes}") }
}

/// The smallest case, with the parameters of the channel that matters.
fn case_text(failure: &TestFailure, shrunk: bool) -> String {
    let (case, x) = (&failure.smallest, &failure.smallest.inputs[0]);
    let first = failure.comparison.as_ref().and_then(|it| it.first.as_ref());
    let channel = first.map_or(0, |first| first.position[1]);
    let value = |(name, value): (&str, &Value)| match value {
        Value::Word(word) => format!("{name} = {word}"),
        Value::Flag(flag) => format!("{name} = {flag}"),
        _ => format!("{name} = {}", case.params.at(name, channel).unwrap_or_default()),
    };
    let params: Vec<_> = case.params.iter().map(value).collect();
    let (outer, channels, run) = (x.shape()[0], x.shape()[1], x.shape().get(2).unwrap_or(&1));
    let layout = match x.len() {
        1 => "one element".into(),
        _ => format!("outer = {outer}, channels = {channels}, run = {run}"),
    };
    let placement = match failure.placement {
        0 => "",
        1 => ", with each buffer at the end of its pages and `y` not cleared",
        _ => ", with unaligned buffers and `y` not cleared",
    };
    let mut lines = String::new();
    match first {
        Some(first) => {
            let place =
                if x.len() > 1 { format!("at {:?}, ", first.position) } else { String::new() };
            let (x, params) = (x.value(first.index), params.join(", "));
            lines += &format!("{place}x = {x}, {params}\nthe kernel: y = {}\n", first.actual);
            lines += &steps(&failure.steps);
        }
        None => {
            if x.len() == 1 {
                lines += &format!("x = {}, {}\n", x.value(0), params.join(", "));
            } else if channels == 1 {
                lines += &format!("{}\n", params.join(", "));
            }
            lines += &format!("{}\n", printable(&failure.smallest_message));
        }
    }
    let title = if shrunk { "The smallest case that fails" } else { "That case" };
    format!("{title}: {layout}{placement}\n{}", indent(lines, 2))
}

impl Serialize for HarnessReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"files": names(&self.files)}).serialize(serializer)
    }
}

impl Render for HarnessReport {
    fn styled(&self, _verbose: bool) -> String {
        let file = printable(names(&self.files).join(" "));
        format!(
            "Wrote {file}, which declares the `kernel` that it calls. Next:\n  cc -O2 {file} \
             kernel.c -o dut\n  qdmsim test requantize -- ./dut\n"
        )
    }
}
