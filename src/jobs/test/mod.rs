//! `test` on a program, and the C harness that makes one of a kernel.

mod program;
mod protocol;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::generate::batch_for;
use crate::error::bail;
use crate::formats::files::Files;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::ops::{Call, Params};
use crate::vectors::writer::NewFile;
use crate::vectors::{Case, VectorFile};
use crate::verify::test::test_subject;
use crate::verify::thorough::{Stimulus, pins};
use crate::verify::{HarnessReport, TestFailure, TestOptions, TestReport};
use crate::{Control, Error, ErrorKind, Result, Warning, WarningKind};
use program::PipedProgram;

/// How [`test`](fn@test) runs a program. Start from `TestProgramOptions::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestProgramOptions {
    /// What is sent.
    pub test: TestOptions,
    /// Send the cases of this vector file instead, with their own parameters.
    pub replay: Option<PathBuf>,
    /// How long the program may take to greet, to answer one request, or to end. By default 10 s.
    pub timeout: Duration,
    /// The vector file that a failing case is saved as. By default it is `failure.yaml` in the
    /// current folder, or `failure-2.yaml` and so on if that exists.
    pub output: Option<PathBuf>,
    /// Replace `output` if it exists.
    pub force: bool,
}

impl Default for TestProgramOptions {
    fn default() -> Self {
        let (test, timeout) = (TestOptions::default(), Duration::from_secs(10));
        Self { test, replay: None, timeout, output: None, force: false }
    }
}

/// Runs [`verify::test`](fn@crate::verify::test) on a program that speaks the pipe protocol, and
/// saves the case on which it fails. `program` is its name, then its arguments.
///
/// A program that crashes, hangs or answers short is a failure. One that cannot start is an `Err`.
pub fn test(
    call: &Call,
    program: &[impl Into<OsString> + Clone],
    options: &TestProgramOptions,
    control: Control,
) -> Result<TestReport> {
    let (mut call, command) =
        (call.clone(), program.iter().cloned().map(Into::into).collect::<Vec<_>>());
    if options.timeout.is_zero() {
        return Err(Error::new("`timeout` must be more than 0").naming("timeout"));
    }
    let given =
        options.replay.as_ref().map(|path| read_cases(&mut call, path, options)).transpose()?;
    if let Some(path) = &options.output {
        batch_for(&[&call], path, options.force, control)?;
    }
    let mut subject = PipedProgram::new(&command, options.timeout, control);
    let mut report = test_subject(&call, &options.test, given, &mut subject, control)?;
    drop(subject);
    if let Some(failure) = &mut report.failure {
        match save(&call, failure, options, control) {
            Ok(files) => failure.files = files,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => {
                let text = format!("the failing case is not saved: {error}");
                report.warnings.push(Warning::new(WarningKind::Coverage, text));
            }
        }
    }
    Ok(report)
}

/// The cases of a vector file, for the semantics of `call`. They must all have that one, or none.
fn read_cases(call: &mut Call, path: &Path, options: &TestProgramOptions) -> Result<Vec<Stimulus>> {
    if options.test.exhaustive || pins(call)? != Params::default() {
        let cause =
            "`replay` sends each case as it is, so it takes no parameters and no `exhaustive`";
        return Err(Error::new(cause).naming("replay").naming("exhaustive"));
    }
    let files = Files::default();
    let file = VectorFile::read(&files, path)?;
    let read = |case: &Case| {
        if case.op != call.op() {
            bail!("its op is {}, but {} is under test", case.op, call.op());
        }
        if let Some(own) = case.semantics.as_ref().filter(|own| own.name() != call.semantics.name())
        {
            let cause = format!(
                "its semantics is {own}, but {} is under test; set `semantics`",
                call.semantics
            );
            return Err(Error::new(cause).naming("semantics"));
        }
        let loaded = case.load(&files)?;
        let x = loaded.tensors()[0];
        let params = Params::default().overridden_by(&loaded.params);
        let own = Call::of(call.semantics.clone(), params).dtype(x.dtype())?;
        let (channels, run) = own.params.channels(x.shape())?;
        if x.is_empty() {
            bail!("it has no elements, so there is nothing to send");
        }
        let sizes = [x.len() / (channels * run), channels, run];
        let stimulus = Stimulus::new(case.name.clone(), pins(&own)?, sizes, x.view().to_vec());
        stimulus.expected(&stimulus.bind(&call.semantics)?).map(|_| stimulus)
    };
    let cases = file.cases.iter().map(|case| read(case).map_err(|error| file.locate(case, error)));
    let cases = cases.collect();
    call.sources.extend(file.data_files().map(Path::to_owned));
    cases
}

fn save(
    call: &Call,
    failure: &TestFailure,
    options: &TestProgramOptions,
    control: Control,
) -> Result<Vec<PathBuf>> {
    let is_free = |path: &PathBuf| !path.exists() && !path.with_extension("npz").exists();
    let numbered = (2..).map(|number| format!("failure-{number}.yaml").into());
    let free = || std::iter::once("failure.yaml".into()).chain(numbered).find(is_free);
    let path = options.output.clone().or_else(free).unwrap_or_default();
    let description = format!(
        "A case on which a program failed `qdmsim test`: {}. The expected values are those of \
         qdmsim's own reference.",
        failure.smallest_message
    );
    let file =
        NewFile { description, generated: Vec::new(), cases: vec![failure.smallest.clone()] };
    let mut batch = batch_for(&[call], &path, options.force, control)?;
    file.add_to(&mut batch, &path)?;
    batch.commit()
}

/// Writes `harness.c` for `op` into `folder`, which is made if need be. `force` lets it replace
/// that file.
pub fn harness(
    op: &str,
    folder: impl AsRef<Path>,
    force: bool,
    control: Control,
) -> Result<HarnessReport> {
    pins(&Call::new(op)?)?;
    let (mut batch, file) =
        (Batch::new(Existing::forced(force), control), folder.as_ref().join("harness.c"));
    batch.add_bytes(&file, FileKind::Text, include_str!("harness.c"))?;
    batch.commit().map(|files| HarnessReport { files })
}
