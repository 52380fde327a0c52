//! Semantics files: a [`Design`] as YAML.

use std::path::Path;

use super::OP;
use super::design::{Design, Step};
use crate::error::bail;
use crate::formats::files::Files;
use crate::formats::scalar;
use crate::formats::yaml::{self, Node, NodeContent};
use crate::num::{Limits, Rounding};
use crate::ops::Semantics;
use crate::{DType, Error, ErrorKind, Result, names};

/// How the name of a semantics file ends.
pub(crate) const SUFFIX: &str = ".semantics.yaml";
const VERSION: i128 = 1;
const KEYS: [&str; 7] = ["version", "name", "op", "multiplier", "rshift", "steps", "description"];
const MAX_BYTES: u64 = 1 << 20;
const MAX_STEPS: usize = 64;
const MAX_BITS: u32 = 128;

/// Whether `path` is named as a semantics file is, in any letter case.
pub(crate) fn is_semantics_file(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(SUFFIX) || name.ends_with(".semantics.yml")
}

/// The semantics of `requantize` that a file describes.
pub(crate) fn read(files: &Files, path: &Path) -> Result<Semantics> {
    if files.size(path) > MAX_BYTES {
        let cause = format!("a semantics file has at most {} MiB", MAX_BYTES >> 20);
        return Err(Error::new(cause).of_kind(ErrorKind::Limit).in_file(path));
    }
    let (name, design) = parse(&files.read_text(path)?).map_err(|error| error.in_file(path))?;
    // A report must not pass it off as a built-in one.
    let is_own = |name: &String| !OP.semantics_names().any(|it| names::same(name, it.0));
    let file_name = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = name.filter(is_own).unwrap_or_else(|| file_name().replace(char::is_control, "?"));
    Ok(design.named(&name).of(&path.display().to_string()).read_from(path))
}

pub(crate) fn parse(text: &str) -> Result<(Option<String>, Design)> {
    let root = yaml::parse(text)?;
    if root.get("cases").is_some() {
        return Err(root.error(format_args!(
            "this is a vector file, but a name that ends in {SUFFIX} is for a semantics; rename it"
        )));
    }
    root.check_version("version", VERSION)?;
    let [_, name, op, multiplier, rshift, steps, _] = root.destructure(KEYS)?;
    op.optional(|node| node.read(read_op))?;
    let name = name.optional(|node| node.read(read_name))?;
    let multiplier = multiplier.optional(multipliers)?;
    let rshift = rshift.optional(|node| range(node, Limits::I8))?;
    let nodes = steps.required(Node::items)?;
    if let Some(node) = nodes.get(MAX_STEPS) {
        let cause = format!("there are more steps than the limit of {MAX_STEPS}");
        return Err(node.error(cause).of_kind(ErrorKind::Limit));
    }
    let design = Design {
        multiplier: multiplier.unwrap_or(Limits { min: 0, max: Limits::I32.max }),
        rshift: rshift.unwrap_or(Limits { min: 0, max: 31 }),
        steps: nodes.iter().map(step).collect::<Result<_>>()?,
        exact: true,
    };
    match design.steps.iter().position(|&step| step == Step::Saturate) {
        Some(at) if at + 1 == nodes.len() => {}
        Some(at) => {
            return Err(nodes[at].error(
                "`saturate` comes last; to limit a value before that, write `{clamp: BITS}`",
            ));
        }
        None => {
            let last = nodes.last().or(steps.node).unwrap_or(&root);
            return Err(last.error("the last step must be `saturate`; add it"));
        }
    }
    if let Some(at) = design.first_past(MAX_BITS) {
        let remedy = match design.steps[at] {
            Step::Shift { .. } => "shift by less, or narrow the range of `rshift`",
            _ => "narrow `multiplier` or `rshift`, or put a `wrap` or `clamp` before it",
        };
        let cause = format!(
            "step `{}` could pass the limit of {MAX_BITS} bits; {remedy}",
            design.steps[at]
        );
        return Err(nodes[at].error(cause).of_kind(ErrorKind::Limit));
    }
    Ok((name, design))
}

fn read_op(text: &str) -> Result<()> {
    if !names::same(text, OP.name) {
        bail!("only `requantize` can be described, not `{text}`; it then serves conv2d and matmul");
    }
    Ok(())
}

fn read_name(text: &str) -> Result<String> {
    let name = text.trim();
    if !(1..=80).contains(&name.chars().count()) || name.contains(char::is_control) {
        bail!("write one line of 1 to 80 characters");
    }
    Ok(name.into())
}

fn within(text: &str, limits: Limits) -> Result<i64> {
    match i64::try_from(scalar::integer(text)?) {
        Ok(number) if limits.contains(number) => Ok(number),
        _ => bail!("{text} is out of range; write a number in {limits}"),
    }
}

fn range(node: &Node, widest: Limits) -> Result<Limits> {
    if !matches!(node.content, NodeContent::Map(_)) {
        return Err(node.error("write the range as `{min: 0, max: 31}`"));
    }
    let [min, max] = node.destructure(["min", "max"])?;
    let [min, max] = [min, max].map(|end| end.required(|it| it.read(|text| within(text, widest))));
    match (min?, max?) {
        (min, max) if min <= max => Ok(Limits { min, max }),
        (min, max) => bail!("`min`, {min}, is above `max`, {max}; swap them"),
    }
}

fn multipliers(node: &Node) -> Result<Limits> {
    let limits = range(node, Limits { min: Limits::I32.min, max: u32::MAX.into() })?;
    if limits.min < 0 && !DType::I32.holds(limits.max as f64) {
        bail!("{limits} needs 33 bits, and a multiplier has 32; keep it signed or unsigned");
    }
    Ok(limits)
}

fn step(node: &Node) -> Result<Step> {
    const FORMS: &str = "write `{shift: N, round: RULE}`, `{wrap: BITS}` or `{clamp: BITS}`";
    const KEYS: [&str; 4] = ["shift", "round", "wrap", "clamp"];
    if !matches!(node.content, NodeContent::Map(_)) {
        let words = Step::WORDS.map(|(word, step)| (word, Some(step)));
        let table = words.into_iter().chain(["shift", "wrap", "clamp"].map(|word| (word, None)));
        let step = node.read(|text| names::lookup("step", text, table))?;
        return step.ok_or_else(|| node.error(format_args!("this step takes a number; {FORMS}")));
    }
    let mut words = Step::WORDS.into_iter().map(|it| it.0);
    if let Some(word) = words.find(|word| node.get(word).is_some()) {
        let cause = format!(
            "`{word}` takes no value here; write `- {word}`, and give values as parameters"
        );
        return Err(node.error(cause));
    }
    let [shift, round, wrap, clamp] = node.destructure(KEYS)?;
    let widths = Limits { min: 1, max: MAX_BITS.into() };
    let width = |node: &Node| node.read(|text| Ok(within(text, widths)? as u32));
    let rules = Rounding::ALL.map(|rule| (rule.name(), rule));
    match [shift, round, wrap, clamp].map(|slot| slot.node.is_some()) {
        [true, true, false, false] => {
            let (bits, plus_rshift) = shift.required(|node| node.read(amount))?;
            let rule = |text: &str| match text.to_lowercase().contains("nearest") {
                true => {
                    bail!("`{text}` is no rule; say where ties go, as in `half-up` or `half-even`")
                }
                false => names::lookup("rounding", text, rules),
            };
            let rounding = round.required(|it| it.read(rule))?;
            Ok(Step::Shift { bits, plus_rshift, rounding })
        }
        [true, false, false, false] => Err(node.error(format_args!(
            "`round` is missing; add one of {}",
            rules.map(|rule| rule.0).join(", ")
        ))),
        [false, false, true, false] => wrap.required(width).map(Step::Wrap),
        [false, false, false, true] => clamp.required(width).map(Step::Clamp),
        _ => Err(node.error(format_args!("this is not one step; {FORMS}, each on its own"))),
    }
}

/// A sum of numbers and `rshift`: the numbers' total, and whether `rshift` is in it.
fn amount(text: &str) -> Result<(u32, bool)> {
    let (mut bits, mut plus_rshift) = (0u32, false);
    for term in text.trim_start_matches('+').split('+').map(str::trim) {
        match scalar::integer(term).ok().and_then(|number| u16::try_from(number).ok()) {
            Some(number) => bits = (bits + u32::from(number)).min(u16::MAX.into()),
            None if names::same(term, "rshift") && !plus_rshift => plus_rshift = true,
            None => bail!(
                "`{text}` is no number of bits; write one from 0 to 127, `rshift`, or a sum such \
                 as `31+rshift`"
            ),
        }
    }
    Ok((bits, plus_rshift))
}

impl Design {
    /// The semantics of `requantize` that it describes.
    pub(crate) fn named(self, name: &str) -> Semantics {
        let arithmetic = self.to_string();
        Semantics::new(&OP, name, self).doing(&arithmetic)
    }

    /// A file that [`parse`] reads back. It has no `name`, so it goes by the file's.
    pub(crate) fn text(&self) -> String {
        let mut text = format!("version: {VERSION}\nop: {OP}\n");
        for (key, Limits { min, max }) in [("multiplier", self.multiplier), ("rshift", self.rshift)]
        {
            text += &format!("{key}: {{min: {min}, max: {max}}}\n");
        }
        text += "steps:\n";
        text.extend(self.steps.iter().map(|step| format!("  - {step}\n")));
        text
    }
}
