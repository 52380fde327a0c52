//! Pieces that the text of every report shares. Styles are stripped where there is no terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::ops::Witness;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

/// Said wherever pictures were read.
pub(crate) const OTHER_DECODERS: &str =
    "Another decoder or resize filter gives other pixels, and so other bits.";

/// Makes a report display as its plain text.
macro_rules! displays {
    ($report:ty) => {
        impl std::fmt::Display for $report {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::Render::text(self, false))
            }
        }
    };
}
pub(crate) use displays;

pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A user's text on one line, with no character that could steer a terminal or break XML.
pub(crate) fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    }
    safe
}

pub(crate) fn indent(text: impl Display, by: usize) -> String {
    text.to_string().lines().map(|line| format!("{:by$}{line}\n", "")).collect()
}

/// Rows in aligned columns.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// One element's steps in each semantics and, if there are two, where they part.
pub(crate) fn steps(witnesses: &[Witness]) -> String {
    let mut text = String::new();
    for witness in witnesses {
        let place =
            witness.place.map(|place| format!(" ({})", place.describe())).unwrap_or_default();
        text += &format!(
            "{}{place}: {}\n",
            paint(STRONG, &witness.semantics),
            witness.describe_outputs()
        );
        text += &indent(&witness.steps, 2);
    }
    if let [a, b] = witnesses
        && a.outputs != b.outputs
        && a.undefined.or(b.undefined).is_none()
        && let Some((ours, theirs)) = a.steps.parting(&b.steps)
    {
        let (a, b) = (&a.semantics, &b.semantics);
        text += &if ours.name == theirs.name {
            format!(
                "they part at step `{}`: {a} has {}, {b} has {}\n",
                ours.name, ours.result, theirs.result
            )
        } else {
            format!("they part at step `{}` of {a} and step `{}` of {b}\n", ours.name, theirs.name)
        };
    }
    text
}
