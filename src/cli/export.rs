//! `qdmsim export`.

use std::path::PathBuf;

use super::{Shared, Verdict, output};
use crate::error::bail;
use crate::formats::files::Files;
use crate::formats::write::{Batch, Existing};
use crate::ops::{Params, Run};
use crate::report::text::printable;
use crate::vectors::export::{Exported, Exporter, Target};
use crate::vectors::{Loaded, VectorFile};
use crate::verify::check::{expected_like, name_matches, output_named};
use crate::verify::compare::{Comparison, count};
use crate::{Channel, Result};

#[derive(clap::Args)]
pub(super) struct Export {
    /// The vector file
    file: PathBuf,
    /// The form to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    /// The folder to write in; it is made if need be
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Export only cases whose name contains TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Replace files that exist
    #[arg(long, short)]
    force: bool,
}

impl Export {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let files = Files::default();
        let file = VectorFile::read(&files, &self.file)?;
        let cases: Vec<_> = file
            .cases
            .iter()
            .filter(|case| self.filter.iter().all(|f| name_matches(&case.name, f)))
            .collect();
        if cases.is_empty() {
            bail!("--filter selects no case: it must be part of a case's name");
        }
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let batch = Batch::new(Existing::forced(self.force), super::signals::control())
            .sparing(file.data_files());
        let mut exporter = Exporter::new(self.to, &self.output, &stem, batch);
        let mut warnings = Vec::new();
        output::with_progress("cases", |progress| {
            cases.iter().enumerate().try_for_each(|(done, case)| {
                progress.advance(done, cases.len())?;
                let added =
                    case.load(&files).and_then(|loaded| add(&mut exporter, &loaded, &mut warnings));
                added.map_err(|error| file.locate(case, error))
            })
        })?;
        let written: Vec<_> =
            exporter.finish(&mut warnings)?.iter().map(|path| path.display().to_string()).collect();
        warnings.iter().for_each(output::warning);
        shared.print(
            &serde_json::json!({"cases": cases.len(), "files": written, "warnings": warnings}),
            || {
                let place = if let [only] = &written[..] {
                    only.clone()
                } else {
                    self.output.display().to_string()
                };
                format!(
                    "Wrote {} as {} to {}\n",
                    count(cases.len(), "case"),
                    count(written.len(), "file"),
                    printable(place)
                )
            },
        )?;
        Ok(Verdict::Agreed)
    }
}

/// Exports what the case expects, and the reference's result for an output that it says nothing of.
fn add(exporter: &mut Exporter, loaded: &Loaded, warnings: &mut Vec<String>) -> Result<()> {
    let (case, job) = (loaded.case, loaded.job(loaded.case.semantics.as_ref())?);
    let mut outputs = job.run(None).and_then(Run::outputs)?;
    for expected in &loaded.expected {
        let actual = output_named(&outputs, expected)?;
        let given = expected_like(expected, actual)?.into_owned().reshape(actual.shape())?;
        let comparison = Comparison::new(&given, actual, 0);
        if !comparison.agrees() {
            warnings.push(format!(
                "case {:?}: `{}` is exported as given, but {} disagrees: {comparison}",
                case.name,
                expected.name,
                job.semantics()
            ));
        }
        outputs
            .iter_mut()
            .filter(|output| output.0 == expected.name)
            .for_each(|output| output.1 = given.clone());
    }
    for (name, _) in outputs.iter().filter(|(name, _)| !loaded.expects(name)) {
        warnings.push(format!(
            "case {:?} has no `expected` for `{name}`; the result of {} is exported",
            case.name,
            job.semantics()
        ));
    }
    // `scale` is exported as f32, from which a bench could not derive the same multiplier.
    let derived = job.bound().map(|bound| bound.derived.clone()).unwrap_or_default();
    let params = case.op.with_defaults(&loaded.params).overridden_by(&derived);
    let (channels, run) = job.bound().map_or((1, 1), |bound| (bound.channels, bound.run));
    exporter.add(&Exported {
        name: &case.name,
        op: case.op,
        semantics: job.semantics(),
        records: records(&params, channels),
        params,
        inputs: loaded
            .inputs
            .iter()
            .map(|input| (input.name.as_str(), &input.array.tensor))
            .collect(),
        expected: outputs.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect(),
        channels,
        run,
    })
}

fn records(params: &Params, channels: usize) -> Option<Vec<Channel>> {
    let record = |channel| {
        let at = |name| params.at(name, channel);
        Some(Channel {
            bias: at("bias")? as i32,
            multiplier: at("multiplier")? as u32,
            rshift: at("rshift")? as i8,
        })
    };
    (params.word("mode") == Some("qdm")).then(|| (0..channels).map(record).collect())?
}
