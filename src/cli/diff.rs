//! `qdmsim diff`.

use std::path::PathBuf;

use super::arguments::{Given, OpArguments};
use super::{Shared, Verdict, output};
use crate::error::bail;
use crate::formats::scalar;
use crate::ops::Op;
use crate::report::text::{BAD, GOOD, NOTE, indent, paint, printable, steps, table};
use crate::vectors::writer::NewFile;
use crate::verify::compare::{count, percent};
use crate::verify::diff::{self, Explained, Request, Side};
use crate::verify::domain::Axis;
use crate::{DType, Result};

/// The text lists this many channels; JSON has them all.
const CHANNELS_SHOWN: usize = 16;

#[derive(clap::Args)]
pub(super) struct Diff {
    /// The op; `qdmsim list` shows them
    op: String,
    semantics_a: String,
    semantics_b: String,
    #[command(flatten)]
    arguments: OpArguments,
    /// A parameter for the second semantics only; may be repeated
    #[arg(long, value_name = "K=V")]
    param_b: Vec<String>,
    /// Only these values of the first input, both ends included
    #[arg(long, value_name = "MIN..MAX", allow_hyphen_values = true)]
    range: Option<String>,
    /// Visit every input, and hold each SIMD level against both references
    #[arg(long)]
    brute_force: bool,
    /// How many of the smallest differing inputs to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(..=1000))]
    examples: u16,
    /// Save the examples as a vector file
    #[arg(long, short, value_name = "FILE.yaml", visible_alias = "save")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, short, requires = "output")]
    force: bool,
}

fn range(text: &str, dtype: DType) -> Result<Axis> {
    let Some((min, max)) =
        ["..=", "..", ":", ","].into_iter().find_map(|mark| text.split_once(mark))
    else {
        bail!("write it as MIN..MAX, such as -1000..1000");
    };
    match (scalar::number(min, dtype)?, scalar::number(max, dtype)?) {
        (low, high) if low <= high => Ok(Axis::between(dtype, low, high)),
        _ => bail!("{min} is not at or below {max}"),
    }
}

impl Diff {
    fn request(&self, op: &'static Op, shared: &Shared) -> Result<Request> {
        let given = self.arguments.read(op)?;
        let mut second = Given { params: given.params.clone(), ..Given::default() };
        second.assign(op, &self.param_b)?;
        if second.inputs.iter().any(Option::is_some) {
            bail!("--param-b takes parameters only: both semantics get the same inputs");
        }
        if self.range.is_some() && given.inputs[0].is_some() {
            bail!("--range is for `{}`, which --param fixes already; drop one", op.inputs[0]);
        }
        let semantics =
            [op.semantics_named(&self.semantics_a)?, op.semantics_named(&self.semantics_b)?];
        let sides = || {
            [(0, &given), (1, &second)]
                .map(|(at, g)| Side { semantics: semantics[at].clone(), params: g.params.clone() })
        };
        let takes = |dtype| {
            sides().iter().try_for_each(|s| {
                s.semantics.bind(&s.params, dtype, &op.shape_for(&s.params, 1, 1)).map(drop)
            })
        };
        let attempt = |dtype: DType| {
            if dtype == DType::F64 {
                bail!("{} has 2^64 inputs, and diff covers at most 2^32", op.name);
            }
            let axis = |input| match (given.input(op, input, dtype)?, &self.range) {
                (Some(value), _) => Ok(Axis::only(dtype, value)),
                (None, Some(text)) if input == 0 => {
                    range(text, dtype).map_err(|error| error.about("--range"))
                }
                _ => Ok(Axis::whole(dtype)),
            };
            let axes = (0..op.inputs.len()).map(axis).collect::<Result<_>>()?;
            let brute_force = self.brute_force.then(|| shared.levels()).transpose()?;
            let request = Request {
                op,
                sides: sides(),
                dtype,
                axes,
                brute_force,
                examples: self.examples.into(),
            };
            request.size().map(|_| request)
        };
        given.with_type(op, takes, attempt)
    }

    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let request = self.request(Op::named(&self.op)?, shared)?;
        self.output.iter().try_for_each(|path| NewFile::check_name(path))?;
        let found = output::with_progress("inputs", |progress| {
            diff::diff(&request, &|done, total| drop(progress.advance(done, total)))
        })?;
        found.warnings.iter().for_each(output::warning);
        let mut saved = String::new();
        if let Some(path) = &self.output {
            let file = found.vectors(&request)?;
            if file.cases.is_empty() {
                output::warning(format_args!(
                    "no input differs, so {} is not written",
                    path.display()
                ));
            } else {
                file.write(path, self.force)?;
                saved = format!(
                    "Wrote {} to {}\n",
                    count(file.cases.len(), "case"),
                    printable(path.display())
                );
            }
        }
        shared.print(&found, || text(&found, self.brute_force) + &saved)?;
        Ok(Verdict::agreed_if(found.agrees()))
    }
}

fn text(found: &diff::Diff, brute_force: bool) -> String {
    let diff::Diff {
        op,
        semantics: [ref a, ref b],
        dtype,
        method,
        inputs,
        differing,
        undefined,
        ..
    } = *found;
    let channels = found.channels.len();
    let spread = if channels > 1 { format!(" in {channels} channels") } else { String::new() };
    let mut text =
        format!("{op}: {a} against {b} on {inputs} {dtype} inputs{spread}, by {method}\n");
    text += &match differing {
        0 => paint(if found.agrees() { GOOD } else { NOTE }, "0 differ"),
        _ => paint(
            BAD,
            format_args!(
                "{differing} differ ({}), by at most {}",
                percent(differing, inputs),
                count(found.max_steps, "step")
            ),
        ),
    };
    text += &format!("; {undefined} are undefined\n");

    let affected: Vec<_> =
        found.channels.iter().filter(|c| c.differing + c.undefined > 0).collect();
    if channels > 1 && !affected.is_empty() {
        let mut rows =
            vec![["channel", "differing", "undefined", "max steps"].map(String::from).to_vec()];
        let row = |c: &&diff::ChannelDiff| {
            [c.channel as u64, c.differing, c.undefined, c.max_steps]
                .map(|n| n.to_string())
                .to_vec()
        };
        rows.extend(affected.iter().take(CHANNELS_SHOWN).map(row));
        text += &format!(
            "\n{} of {channels} channels are affected\n{}",
            affected.len(),
            indent(table(&rows), 2)
        );
        if affected.len() > CHANNELS_SHOWN {
            text += "  ... (--format json lists all)\n";
        }
    }
    let example = |title: &str, example: &Explained| {
        let channel =
            if channels > 1 { format!(", channel {}", example.channel) } else { String::new() };
        format!(
            "\n{title}: {}{channel}\n{}",
            example.steps[0].describe_inputs(),
            indent(steps(&example.steps), 2)
        )
    };
    text.extend(found.examples.iter().map(|e| example("Differs", e)));
    text.extend(found.further_example().map(|e| example("Largest difference", e)));
    text.extend(found.undefined_examples.iter().map(|e| example("Undefined", e)));
    if brute_force {
        let isas: Vec<_> = found.isas.iter().map(|isa| isa.name()).collect();
        text += &format!(
            "\nSIMD levels held against both references: {}\n",
            if isas.is_empty() { "none".into() } else { isas.join(", ") }
        );
        text.extend(found.kernel_faults.iter().map(|fault| paint(BAD, fault) + "\n"));
    }
    text
}
