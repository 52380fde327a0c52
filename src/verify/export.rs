//! `export`: cases with every tensor concrete, and whether their expected values can be trusted.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::check::{expected_for, output_named};
use super::compare::Comparison;
use crate::error::bail;
use crate::ops::{Params, Run};
use crate::vectors::export::{Destination, ExportTarget, Exported, Exporter};
use crate::vectors::{Loaded, VectorCase};
use crate::{Channel, Control, Judged, Result, Verdict, Warning, WarningKind};

/// What was exported. It differs if a test bench should not trust some expected value.
#[derive(Serialize)]
#[must_use = "the files may hold expected values that the reference rejects"]
pub struct ExportReport {
    pub(crate) cases: usize,
    #[serde(serialize_with = "as_text")]
    pub(crate) files: Vec<PathBuf>,
    pub(crate) rejected: Vec<String>,
    pub(crate) warnings: Vec<Warning>,
    /// Where the files were written, if they were.
    #[serde(skip)]
    pub(crate) folder: Option<PathBuf>,
    /// The bytes of each file otherwise.
    #[serde(skip)]
    contents: Vec<Vec<u8>>,
}

fn as_text<S: serde::Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}

/// Exports cases that are in memory, to files that stay there: see [`ExportReport::contents`].
///
/// `stem` names the C header and starts its identifiers.
pub fn export(
    cases: &[VectorCase],
    target: ExportTarget,
    stem: &str,
    control: Control,
) -> Result<ExportReport> {
    if cases.is_empty() {
        bail!("there is no case, so there is nothing to export");
    }
    let mut exporter = Exporter::new(target, stem, cases.iter().map(|given| &*given.case.name));
    let (mut report, mut files) = (ExportReport::new(), Vec::<(PathBuf, Vec<u8>)>::new());
    for (number, given) in cases.iter().enumerate() {
        control.advance(number, cases.len())?;
        let added = given.load().and_then(|it| report.add(&mut exporter, number, &it, &mut files));
        added.map_err(|error| given.case.locate(None, error))?;
    }
    report.warnings.extend(exporter.finish(&mut files)?);
    (report.files, report.contents) = files.into_iter().unzip();
    Ok(report)
}

impl ExportReport {
    pub(crate) fn new() -> Self {
        let (files, rejected, warnings, contents) = Default::default();
        Self { cases: 0, files, rejected, warnings, folder: None, contents }
    }

    /// How many cases were exported.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// The names of the files.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The bytes of one of the [`files`](Self::files), if they were kept in memory.
    pub fn contents(&self, file: impl AsRef<Path>) -> Option<&[u8]> {
        let position = self.files.iter().position(|name| name == file.as_ref())?;
        self.contents.get(position).map(Vec::as_slice)
    }

    /// A line for each expected value that the reference disagrees with, or that no chip defines.
    pub fn rejected(&self) -> &[String] {
        &self.rejected
    }

    /// Exports what the case expects, and the reference's result for an output that it says
    /// nothing of. `number` is the case's position among those that the exporter was told of.
    pub(crate) fn add(
        &mut self,
        exporter: &mut Exporter,
        number: usize,
        loaded: &Loaded,
        to: &mut dyn Destination,
    ) -> Result<()> {
        let (case, job) = (loaded.case, loaded.job(loaded.case.semantics.as_ref())?);
        let (name, semantics, run) = (&case.name, job.semantics(), job.run(None)?);
        if let Run::Done { warnings, .. } = &run {
            let undefined = warnings.iter().find(|it| it.kind() == WarningKind::Undefined);
            self.rejected.extend(undefined.map(|why| format!("case {name:?}: {why}")));
        }
        let mut outputs = run.outputs()?;
        for expected in &loaded.expected {
            let actual = output_named(&outputs, expected)?;
            let given =
                expected_for(case, expected, actual)?.into_owned().reshape(actual.shape())?;
            let comparison = Comparison::new(&given, actual, 0);
            if !comparison.agrees() {
                self.rejected.push(format!(
                    "case {name:?}: `{}` is exported as given, but {semantics} disagrees: {comparison}",
                    expected.name
                ));
            }
            if let Some(output) = outputs.iter_mut().find(|output| output.0 == expected.name) {
                output.1 = given;
            }
        }
        for (output, _) in outputs.iter().filter(|(output, _)| !loaded.expects(output)) {
            let text = format!(
                "case {name:?} has no `expected` for `{output}`; the result of {semantics} is exported"
            );
            self.warnings.push(Warning::new(WarningKind::Coverage, text));
        }
        // `scale` is exported as f32, from which a bench could not derive the same multiplier.
        let derived = job.bound().map(|bound| bound.derived.clone()).unwrap_or_default();
        let layer = job.bound().and_then(|bound| bound.layer);
        let window = layer.map(|layer| layer.window_params()).unwrap_or_default();
        let params = case.op.with_defaults(&loaded.params);
        let params = params.overridden_by(&derived).overridden_by(&window);
        let (channels, run) = job.bound().map_or((1, 1), |bound| (bound.channels, bound.run));
        let inputs = loaded.inputs.iter().map(|input| (input.name.as_str(), &input.array.tensor));
        let exported = Exported {
            name,
            number,
            op: case.op,
            semantics,
            records: records(&params, channels),
            params,
            inputs: inputs.collect(),
            expected: outputs.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect(),
            channels,
            run,
            sizes: layer.map_or(Vec::new(), |it| it.sizes()),
        };
        self.cases += 1;
        exporter.add(&exported, to)
    }
}

fn records(params: &Params, channels: usize) -> Option<Vec<Channel>> {
    let record = |channel| {
        let at = |name| params.at(name, channel);
        Some(Channel {
            bias: at("bias")? as i32,
            multiplier: at("multiplier")? as i64 as u32,
            rshift: at("rshift")? as i8,
        })
    };
    (params.word("mode") == Some("qdm")).then(|| (0..channels).map(record).collect())?
}

impl Judged for ExportReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.rejected.is_empty())
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
