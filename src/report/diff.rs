//! The text of `diff`.

use super::Render;
use super::text::{BAD, GOOD, NOTE, displays, indent, paint, printable, steps, table};
use crate::verify::compare::{count, percent};
use crate::verify::{ChannelDiff, DiffExample, DiffReport};
use crate::{Judged, Verdict};

/// The text lists this many channels, unless it is verbose.
const CHANNELS_SHOWN: usize = 16;

displays!(DiffReport);

impl Render for DiffReport {
    fn styled(&self, verbose: bool) -> String {
        let shown = if verbose { usize::MAX } else { CHANNELS_SHOWN };
        let DiffReport {
            op,
            semantics: [ref a, ref b],
            dtype,
            method,
            inputs,
            differing,
            undefined,
            ..
        } = *self;
        let channels = self.channels.len();
        let spread = if channels > 1 { format!(" in {channels} channels") } else { String::new() };
        let mut text =
            format!("{op}: {a} against {b} on {inputs} {dtype} inputs{spread}, by {method}\n");
        text += &match differing {
            0 => paint(if self.verdict() == Verdict::Agreed { GOOD } else { NOTE }, "0 differ"),
            _ => paint(
                BAD,
                format_args!(
                    "{differing} differ ({}), by at most {}",
                    percent(differing, inputs),
                    count(self.max_steps, "step")
                ),
            ),
        };
        text += &format!("; {undefined} are undefined\n");

        let affected: Vec<_> =
            self.channels.iter().filter(|c| c.differing + c.undefined > 0).collect();
        if channels > 1 && !affected.is_empty() {
            let mut rows =
                vec![["channel", "differing", "undefined", "max steps"].map(String::from).to_vec()];
            let row = |c: &&ChannelDiff| {
                [c.channel as u64, c.differing, c.undefined, c.max_steps]
                    .map(|n| n.to_string())
                    .to_vec()
            };
            rows.extend(affected.iter().take(shown).map(row));
            text += &format!(
                "\n{} of {channels} channels are affected\n{}",
                affected.len(),
                indent(table(&rows), 2)
            );
            if affected.len() > shown {
                text += "  ... (--format json lists all)\n";
            }
        }
        let example = |title: &str, example: &DiffExample| {
            let channel =
                if channels > 1 { format!(", channel {}", example.channel) } else { String::new() };
            format!(
                "\n{title}: {}{channel}\n{}",
                example.steps[0].describe_inputs(),
                indent(steps(&example.steps), 2)
            )
        };
        text.extend(self.examples.iter().map(|e| example("Differs", e)));
        text.extend(self.further_example().map(|e| example("Largest difference", e)));
        text.extend(self.undefined_examples.iter().map(|e| example("Undefined", e)));
        if self.brute_force {
            let isas: Vec<_> = self.isas.iter().map(|isa| isa.name()).collect();
            text += &format!(
                "\nSIMD levels held against both references: {}\n",
                if isas.is_empty() { "none".into() } else { isas.join(", ") }
            );
            text.extend(self.kernel_faults.iter().map(|fault| paint(BAD, fault) + "\n"));
        }
        if let Some(path) = self.files.first() {
            text += &format!(
                "Wrote {} to {}\n",
                count(self.cases().len(), "case"),
                printable(path.display())
            );
        }
        text
    }
}
