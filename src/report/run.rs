//! The text of `run`.

use std::fmt;

use super::Render;
use super::text::{BAD, indent, paint, printable, table};
use crate::verify::RunReport;
use crate::verify::compare::count;
use crate::verify::run::WrittenTensor;

/// The text lists this many tensors; JSON has them all.
const SHOWN: usize = 12;

impl Render for RunReport {
    fn styled(&self, verbose: bool) -> String {
        let target = match &self.files[..] {
            [] => return String::new(),
            [only] => only.output.display().to_string(),
            [first, ..] => {
                let folder = first.output.parent().unwrap_or(&first.output);
                format!("{} in {}", count(self.files.len(), "file"), folder.display())
            }
        };
        let mut text = format!(
            "wrote {} ({}; one inference took this computer {:.2} ms with {})\n",
            printable(target),
            self.chip,
            1e3 * self.seconds_per_inference,
            self.isa
        );
        let shown = if verbose { usize::MAX } else { SHOWN };
        let row = |WrittenTensor { name, dtype, shape }: &_| {
            vec![printable(name), format!("{dtype} {shape:?}")]
        };
        text += &indent(table(&self.outputs.iter().take(shown).map(row).collect::<Vec<_>>()), 2);
        if self.outputs.len() > shown {
            text += &format!("  ... and {} more\n", self.outputs.len() - shown);
        }
        if let Some(file) = &self.tensor_info {
            text += &format!("The layers are those of {}\n", printable(file));
        }
        if self.is_undefined() {
            let line = "A chip does not define these outputs; do not rely on them";
            text += &(paint(BAD, line) + "\n");
        }
        text
    }
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}
