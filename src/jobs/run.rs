//! `run`: inferences from files to files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::TensorSelection;
use crate::error::{InFile, bail};
use crate::formats::files::has_extension;
use crate::formats::npy::{NpzWriter, write_npy};
use crate::formats::write::{Batch, Existing, FileKind, Inputs, folder_of};
use crate::runtime::input;
use crate::verify::run::{RunFiles, RunReport, WrittenTensor};
use crate::{
    Control, Error, ErrorKind, Executor, Model, Result, Runner, Tensor, TensorSpec, Warning,
    WarningKind,
};

/// This many warnings about single inputs are listed, and the rest counted.
const INPUT_WARNINGS: usize = 8;

/// What [`run`] writes. Start from `RunOptions::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Write f32 in place of 8-bit steps and bf16 bits.
    pub dequantize: bool,
    /// Also write the inner tensors that outlast the run.
    pub all: bool,
    /// Also write every layer; see [`LayerCapture`](crate::LayerCapture).
    pub layers: bool,
    /// Where the layers lie. By default it is the `NAME_tensor_info.txt` beside `NAME.cvimodel`.
    pub tensor_info: Option<PathBuf>,
    /// Do each inference this often, for timing.
    pub repeat: NonZeroUsize,
}

impl Default for RunOptions {
    fn default() -> Self {
        let repeat = NonZeroUsize::MIN;
        Self { dequantize: false, all: false, layers: false, tensor_info: None, repeat }
    }
}

/// Runs a model on npz or npy files, or folders of them, on the current rayon pool.
///
/// `output` is the file to write or, for several inputs, a folder that gets an npz for each. An
/// input that cannot be run is among the report's errors, and does not keep the others from running.
pub fn run(
    model: &Model,
    inputs: &[PathBuf],
    output: &Path,
    options: &RunOptions,
    control: Control,
) -> Result<RunReport> {
    let selection = TensorSelection::new(model, options)?;
    let info = selection.tensor_info.as_deref();
    let (files, existing) = pair(inputs, output)?;
    let read = files.iter().map(|it| it.input.as_path()).chain(model.path()).chain(info);
    let batch = Batch::new(existing, control).sparing(read);
    files.iter().try_for_each(|it| batch.permits(&it.output, kind_of(&it.output)))?;

    let work = Work {
        repeat: options.repeat.get(),
        selection: &selection,
        control,
        total: files.len().saturating_mul(options.repeat.get()),
        done: AtomicUsize::new(0),
        shared: Mutex::new(Shared { batch, tensors: Vec::new(), warnings: BTreeSet::new() }),
    };
    let outcomes = model.run_many(&files, |runner, files| work.one(runner, files))?;
    let Shared { batch, tensors, warnings } = work.shared.into_inner().expect("no run panics");
    batch.commit()?;

    let mut report = RunReport {
        chip: model.chip(),
        isa: match model.options.executor {
            Executor::Fast(isa) => isa.name(),
            Executor::Plain => "scalar",
        },
        outputs: tensors,
        files: Vec::new(),
        tensor_info: info.map(|path| path.display().to_string()),
        inferences: 0,
        seconds_per_inference: 0.0,
        warnings: model.header().warnings.iter().cloned().chain(warnings).collect(),
        errors: Vec::new(),
    };
    let (mut doubts, mut seen, mut fastest) = (Vec::new(), HashSet::new(), None::<f64>);
    for (files, outcome) in files.into_iter().zip(outcomes) {
        match outcome {
            Ok(Finished { seconds, doubts: own }) => {
                fastest = Some(fastest.map_or(seconds, |other| other.min(seconds)));
                doubts.extend(own.into_iter().map(|it| it.about(files.input.display())));
                report.files.push(files);
            }
            Err(error) => report.errors.extend(seen.insert(error.to_string()).then_some(error)),
        }
    }
    if let more @ 1.. = doubts.len().saturating_sub(INPUT_WARNINGS) {
        doubts.truncate(INPUT_WARNINGS);
        doubts.push(Warning::new(WarningKind::Input, format!("{more} more warnings about inputs")));
    }
    report.warnings.extend(doubts);
    report.inferences = report.files.len() * options.repeat.get();
    report.seconds_per_inference = fastest.unwrap_or_default();
    Ok(report)
}

/// Each input file with its output, and what becomes of an output that exists.
fn pair(inputs: &[PathBuf], output: &Path) -> Result<(Vec<RunFiles>, Existing)> {
    match inputs {
        [] => bail!("there is no input to run"),
        [file] if !file.is_dir() && !output.is_dir() => {
            let files = RunFiles { input: file.clone(), output: output.to_owned() };
            return Ok((vec![files], Existing::Replace));
        }
        _ if has_extension(output, &["npz", "npy"]) && !output.is_dir() => {
            bail!("for several inputs, the output must be a folder, not {}", output.display())
        }
        _ => {}
    }
    let mut all = Vec::new();
    for named in inputs {
        all.extend(arrays_in(named)?.into_iter().map(|input| {
            let name = Path::new(input.file_name().unwrap_or_default());
            RunFiles { output: output.join(name.with_extension("npz")), input }
        }));
    }
    let mut sources = HashMap::new();
    for RunFiles { input, output } in &all {
        if let Some(other) = sources.insert(output, input) {
            let [other, input, output] = [other, input, output].map(|path| path.display());
            bail!("{other} and {input} would both be written to {output}; rename one");
        }
    }
    // Nobody named these files, and among the inputs they are unlikely to be earlier results.
    let is_beside = Inputs::new(all.iter().map(|it| folder_of(&it.input))).contains(output);
    Ok((all, if is_beside { Existing::Keep } else { Existing::Replace }))
}

/// The file itself, or a folder's npz and npy files in order of name.
fn arrays_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut files: Vec<PathBuf> = entries.in_file(path)?;
    let is_hidden =
        |file: &Path| file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    files.retain(|file| has_extension(file, &["npz", "npy"]) && !is_hidden(file));
    files.sort();
    if files.is_empty() {
        return Err(Error::new("this folder has no npz or npy files").in_file(path));
    }
    Ok(files)
}

fn kind_of(output: &Path) -> FileKind {
    if has_extension(output, &["npy"]) { FileKind::Npy } else { FileKind::Npz }
}

struct Work<'a> {
    repeat: usize,
    selection: &'a TensorSelection,
    control: Control<'a>,
    total: usize,
    done: AtomicUsize,
    shared: Mutex<Shared<'a>>,
}

/// What all inputs have in common, kept once however many there are.
struct Shared<'a> {
    batch: Batch<'a>,
    tensors: Vec<WrittenTensor>,
    warnings: BTreeSet<Warning>,
}

struct Finished {
    /// Of its fastest inference.
    seconds: f64,
    /// The warnings about this input alone.
    doubts: Vec<Warning>,
}

type Named = Vec<(String, Tensor)>;

impl Work<'_> {
    /// The inner error is this input's; the outer one ends the job.
    fn one(&self, runner: &mut Runner, files: &RunFiles) -> Result<Result<Finished>> {
        let (tensors, warnings, seconds) = match self.infer(runner, &files.input) {
            Ok(results) => results,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => return Ok(Err(error)),
        };
        let (doubts, general) =
            warnings.into_iter().partition(|it| it.kind() == WarningKind::Input);
        let kind = kind_of(&files.output);
        let mut shared = self.shared.lock().expect("no run panics");
        shared.batch.add(&files.output, kind, |sink| match (kind, &tensors[..]) {
            (FileKind::Npy, [(_, tensor)]) => write_npy(sink, tensor),
            (FileKind::Npy, _) => {
                bail!("an npy holds one array, and there are {}; name an npz", tensors.len())
            }
            _ => {
                let mut npz = NpzWriter::new(sink);
                tensors.iter().try_for_each(|(name, tensor)| npz.add(name, tensor))?;
                npz.finish()
            }
        })?;
        let describe = |(name, it): (String, Tensor)| WrittenTensor {
            name,
            dtype: it.dtype(),
            shape: it.shape().to_vec(),
        };
        shared.tensors = tensors.into_iter().map(describe).collect();
        shared.warnings.extend::<Vec<_>>(general);
        Ok(Ok(Finished { seconds, doubts }))
    }

    fn infer(&self, runner: &mut Runner, file: &Path) -> Result<(Named, Vec<Warning>, f64)> {
        let model = runner.model().clone();
        let given = input::read_given(&model, file)?;
        let inputs: Vec<_> = model.inputs().iter().map(TensorSpec::name).zip(&given).collect();
        // An error that names no file is about the input's values.
        let (inference, mut seconds) =
            self.timed(|| self.selection.run(runner, &inputs)).map_err(|e| e.in_file(file))?;
        for _ in 1..self.repeat {
            seconds = seconds.min(self.timed(|| runner.forward())?.1);
        }
        Ok((inference.outputs, inference.warnings, seconds))
    }

    fn timed<T>(&self, inference: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
        let start = Instant::now();
        let (result, seconds) = (inference()?, start.elapsed().as_secs_f64());
        self.control.advance(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total)?;
        Ok((result, seconds))
    }
}
