//! The text of `run`.

use std::fmt;
use std::path::Path;

use super::Render;
use super::text::{BAD, OTHER_DECODERS, STRONG, indent, paint, printable, table};
use crate::verify::compare::count;
use crate::verify::run::WrittenTensor;
use crate::verify::{BestClasses, RunReport, ScoredClass};

/// The text lists this many tensors; JSON has them all.
const SHOWN: usize = 12;

impl Render for RunReport {
    fn styled(&self, verbose: bool) -> String {
        let mut text = String::new();
        if let Some(steps) = &self.preprocessing {
            text += &format!("pictures: {}\n{OTHER_DECODERS}\n", printable(steps));
        }
        if let Some(line) = &self.stopped_after {
            text += &format!("stopped after {}\n", printable(line));
        }
        text += &written(self, verbose);
        for (what, file) in [("the trace", &self.trace), ("local memory", &self.local)] {
            text.extend(file.iter().map(|file| format!("wrote {what} to {}\n", printable(file))));
        }
        text.extend(self.top.iter().map(best_classes));
        if self.is_undefined() {
            let line = "A chip does not define these outputs; do not rely on them";
            text += &(paint(BAD, line) + "\n");
        }
        text
    }
}

fn written(report: &RunReport, verbose: bool) -> String {
    let target = match &report.files[..] {
        [] => return String::new(),
        [only] => only.output.display().to_string(),
        all @ [first, ..] => {
            let holds_all = |folder: &&Path| all.iter().all(|it| it.output.starts_with(folder));
            let folder = first.output.ancestors().find(holds_all).unwrap_or(&first.output);
            format!("{} in {}", count(all.len(), "file"), folder.display())
        }
    };
    let mut text = format!(
        "wrote {} ({}; one inference took this computer {:.2} ms with {})\n",
        printable(target),
        report.chip,
        1e3 * report.seconds_per_inference,
        report.isa
    );
    let shown = if verbose { usize::MAX } else { SHOWN };
    let row = |WrittenTensor { name, dtype, shape }: &_| {
        vec![printable(name), format!("{dtype} {shape:?}")]
    };
    text += &indent(table(&report.outputs.iter().take(shown).map(row).collect::<Vec<_>>()), 2);
    if report.outputs.len() > shown {
        text += &format!("  ... and {} more\n", report.outputs.len() - shown);
    }
    if let Some(file) = &report.tensor_info {
        text += &format!("The layers are those of {}\n", printable(file));
    }
    text
}

fn best_classes(best: &BestClasses) -> String {
    let row = |ScoredClass { class, name, score }: &_| {
        vec![format!("{score:9.4}"), class.to_string(), printable(name.as_deref().unwrap_or(""))]
    };
    let rows: Vec<_> = best.classes.iter().map(row).collect();
    format!("{}\n{}", paint(STRONG, printable(&best.input)), table(&rows))
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}
