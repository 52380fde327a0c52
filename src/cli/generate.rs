//! `qdmsim gen`.

use std::path::PathBuf;

use super::arguments::{OpArguments, whole};
use super::{Shared, Verdict, output};
use crate::Result;
use crate::error::bail;
use crate::ops::Op;
use crate::report::text::{GOOD, NOTE, indent, paint, printable, table};
use crate::vectors::writer::NewFile;
use crate::verify::compare::count;
use crate::verify::generate::{Coverage, Request, generate};

#[derive(clap::Args)]
pub(super) struct Gen {
    /// The op; `qdmsim list` shows them
    op: String,
    /// Whose results are expected [default: the hardware's]
    #[arg(long, short, value_name = "NAME")]
    semantics: Option<String>,
    /// The same seed gives the same bytes, on every platform and in every release
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u64>)]
    seed: u64,
    /// The vector file to write; large tensors go to an .npz file beside it
    #[arg(long, short, value_name = "FILE.yaml")]
    output: PathBuf,
    #[command(flatten)]
    arguments: OpArguments,
    /// The shape of every case, such as 1,64,7,7
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = whole::<usize>)]
    shape: Option<Vec<usize>>,
    /// How many cases: the most telling ones first, then realistic random ones
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    count: Option<usize>,
    /// Replace files that exist
    #[arg(long, short)]
    force: bool,
    /// Name the case that catches each mistake
    #[arg(long, short)]
    verbose: bool,
}

impl Gen {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let op = Op::named(&self.op)?;
        let given = self.arguments.read(op)?;
        if let Some(input) = given.inputs.iter().position(Option::is_some) {
            bail!(
                "`{}` is an input, which gen chooses; only parameters can be pinned",
                op.inputs[input]
            );
        }
        let semantics = self
            .semantics
            .map(|name| op.semantics_named(&name))
            .transpose()?
            .or(given.semantics)
            .unwrap_or_else(|| op.semantics[0].clone());
        NewFile::check_name(&self.output)?;
        let request = Request {
            op,
            semantics,
            seed: self.seed,
            pinned: given.params,
            dtype: given.dtype,
            shape: self.shape,
            count: self.count,
        };
        let (file, coverage) = output::with_progress("cases", |progress| {
            generate(&request, &|done, total| drop(progress.advance(done, total)))
        })?;
        let files: Vec<_> = file
            .write(&self.output, self.force)?
            .iter()
            .map(|path| path.display().to_string())
            .collect();

        let elements: usize = file.cases.iter().map(|case| case.expected[0].len()).sum();
        let caught = coverage.iter().filter(|entry| entry.caught_by.is_some()).count();
        let uncatchable = coverage.iter().filter(|entry| entry.uncatchable).count();
        let json = serde_json::json!({
            "files": files,
            "cases": file.cases.len(),
            "elements": elements,
            "caught": caught,
            "uncatchable": uncatchable,
            "missed": coverage.len() - caught - uncatchable,
            "mistakes": coverage,
        });
        shared.print(&json, || {
            let written = format!(
                "Wrote {} with {elements} elements to {}\n",
                count(file.cases.len(), "case"),
                printable(files.join(" and "))
            );
            let style = if caught == coverage.len() { GOOD } else { NOTE };
            let summary = paint(
                style,
                format_args!("They catch {caught} of {} catalogued mistakes", coverage.len()),
            );
            format!("{written}{summary}\n{}", coverage_text(&coverage, self.verbose))
        })?;
        Ok(Verdict::Agreed)
    }
}

fn coverage_text(coverage: &[Coverage], verbose: bool) -> String {
    let row = |entry: &Coverage| match (&entry.caught_by, &entry.why_not) {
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
