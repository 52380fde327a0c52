//! `run`: inferences from files to files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::TensorSelection;
use crate::error::bail;
use crate::formats::files::has_extension;
use crate::formats::npy::{NpzWriter, write_npy};
use crate::formats::write::{Batch, Existing, FileKind, Inputs, folder_of};
use crate::runtime::input::{self, InputFile, InputFiles, InputReader, next_round};
use crate::runtime::scores::{ClassScores, ranked};
use crate::verify::run::{RunFiles, RunReport, WrittenTensor};
use crate::verify::{BestClasses, ScoredClass};
use crate::{
    Control, ErrorKind, Inference, InstructionId, Model, PictureOptions, Result, Runner, Tensor,
    TensorSpec, Warning, WarningKind,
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
    /// How pictures become inputs.
    pub pictures: PictureOptions,
    /// Report this many of the best classes of each item.
    pub top: Option<NonZeroUsize>,
    /// A file with the name of a class on each line. By default, those of the model's `.mud` file.
    pub classes: Option<PathBuf>,
    /// Write a [line](crate::TraceLine) for each instruction to this file. This and the next two
    /// take one input.
    pub trace: Option<PathBuf>,
    /// Stop when this instruction is done.
    pub stop_after: Option<InstructionId>,
    /// Write local memory, as the run leaves it, to this npy file.
    pub local: Option<PathBuf>,
}

impl RunOptions {
    pub(super) fn looks_inside(&self) -> bool {
        self.trace.is_some() || self.stop_after.is_some() || self.local.is_some()
    }
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            dequantize: false,
            all: false,
            layers: false,
            tensor_info: None,
            repeat: NonZeroUsize::MIN,
            pictures: PictureOptions::default(),
            top: None,
            classes: None,
            trace: None,
            stop_after: None,
            local: None,
        }
    }
}

/// Runs a model on npz or npy files, pictures, or folders of them, on the current rayon pool.
///
/// `output` is the file to write or, for several inputs, a folder that gets an npz for each. A stack
/// of inputs gives stacked outputs. An input that cannot be run is among the report's errors, and
/// does not keep the others from running.
///
/// A raw command buffer takes the file of its image, and writes the image that it leaves.
pub fn run(
    model: &Model,
    inputs: &[PathBuf],
    output: Option<&Path>,
    options: &RunOptions,
    control: Control,
) -> Result<RunReport> {
    if model.is_raw() || options.looks_inside() {
        return super::trace::run(model, inputs, output, options, control);
    }
    model.check()?;
    let selection = TensorSelection::new(model, options)?;
    let info = selection.tensor_info.as_deref();
    let found = InputFiles::find(inputs)?;
    let reader = InputReader::new(model, &found, &options.pictures)?;
    let (targets, existing) = targets(inputs, &found.files, output)?;
    let read = found.files.iter().map(|it| it.path.as_path()).chain(model.path()).chain(info);
    let batch = Batch::new(existing, control).sparing(read);
    targets.iter().flatten().try_for_each(|it| batch.permits(it, kind_of(it)))?;

    let work = Work {
        repeat: options.repeat.get(),
        selection: &selection,
        reader: &reader,
        top: options.top.map(|count| Top::new(model, count.get(), options)).transpose()?,
        control,
        total: AtomicUsize::new(targets.len()),
        done: AtomicUsize::new(0),
        shared: Mutex::new(Shared { batch, tensors: Vec::new(), warnings: BTreeSet::new() }),
    };
    let files: Vec<_> = found.files.iter().zip(targets).collect();
    let outcomes = model
        .run_many(&files, |runner, (file, target)| work.one(runner, file, target.as_deref()))?;
    let Shared { batch, tensors, warnings } = work.shared.into_inner().expect("no run panics");
    batch.commit()?;

    let mut report = RunReport {
        outputs: tensors,
        tensor_info: info.map(|path| path.display().to_string()),
        preprocessing: reader.preprocessing.as_ref().map(ToString::to_string),
        inferences: work.done.into_inner(),
        warnings: model.warnings().iter().chain(&found.warnings).cloned().chain(warnings).collect(),
        ..RunReport::new(model)
    };
    let (mut doubts, mut seen, mut fastest) = (Vec::new(), HashSet::new(), None::<f64>);
    for ((file, target), outcome) in files.into_iter().zip(outcomes) {
        match outcome {
            Ok(Finished { seconds, doubts: own, top }) => {
                fastest = Some(fastest.map_or(seconds, |other| other.min(seconds)));
                doubts.extend(own);
                report.top.extend(top);
                let input = file.path.clone();
                report.files.extend(target.map(|output| RunFiles { input, output }));
            }
            Err(error) => report.errors.extend(seen.insert(error.to_string()).then_some(error)),
        }
    }
    if let more @ 1.. = doubts.len().saturating_sub(INPUT_WARNINGS) {
        doubts.truncate(INPUT_WARNINGS);
        doubts.push(Warning::new(WarningKind::Input, format!("{more} more warnings about inputs")));
    }
    report.warnings.extend(doubts);
    report.seconds_per_inference = fastest.unwrap_or_default();
    Ok(report)
}

/// Each input file's output, and what becomes of an output that exists.
fn targets(
    named: &[PathBuf],
    files: &[InputFile],
    output: Option<&Path>,
) -> Result<(Vec<Option<PathBuf>>, Existing)> {
    let Some(output) = output else { return Ok((vec![None; files.len()], Existing::Keep)) };
    match named {
        [file] if !file.is_dir() && !output.is_dir() => {
            return Ok((vec![Some(output.to_owned())], Existing::Replace));
        }
        _ if has_extension(output, &["npz", "npy"]) && !output.is_dir() => {
            bail!("for several inputs, the output must be a folder, not {}", output.display())
        }
        _ => {}
    }
    let all: Vec<_> = files.iter().map(|it| output.join(it.name.with_extension("npz"))).collect();
    let mut sources = HashMap::new();
    for (output, input) in all.iter().zip(files) {
        if let Some(other) = sources.insert(output, &input.path) {
            let [other, input, output] = [other, &input.path, output].map(|path| path.display());
            bail!("{other} and {input} would both be written to {output}; rename one");
        }
    }
    // Nobody named these files, and among the inputs they are unlikely to be earlier results.
    let folders = files.iter().map(|it| folder_of(&it.path)).chain(named.iter().map(AsRef::as_ref));
    let existing =
        if Inputs::new(folders).contains(output) { Existing::Keep } else { Existing::Replace };
    Ok((all.into_iter().map(Some).collect(), existing))
}

pub(super) fn kind_of(output: &Path) -> FileKind {
    if has_extension(output, &["npy"]) { FileKind::Npy } else { FileKind::Npz }
}

/// Adds an npz of the tensors or, if `path` names one, an npy of the only one.
pub(super) fn add_tensors(batch: &mut Batch, path: &Path, tensors: &Named) -> Result<()> {
    let kind = kind_of(path);
    batch.add(path, kind, |sink| match (kind, &tensors[..]) {
        (FileKind::Npy, [(_, tensor)]) => write_npy(sink, tensor),
        (FileKind::Npy, _) => {
            bail!("an npy holds one array, and there are {}; name an npz", tensors.len())
        }
        _ => {
            let mut npz = NpzWriter::new(sink);
            tensors.iter().try_for_each(|(name, tensor)| npz.add(name, tensor))?;
            npz.finish()
        }
    })
}

/// How the best classes are found and named.
struct Top {
    count: usize,
    scores: ClassScores,
    names: Vec<String>,
    /// The output's, unless it is dequantized already.
    spec: Option<TensorSpec>,
}

impl Top {
    fn new(model: &Model, count: usize, options: &RunOptions) -> Result<Self> {
        let scores = model.class_scores("top")?;
        let file = options.classes.as_deref();
        let names = input::classes(model, file, &options.pictures, scores.classes)?;
        let spec = (!options.dequantize).then(|| model.outputs()[scores.output].clone());
        Ok(Self { count, scores, names, spec })
    }

    fn of(&self, file: &InputFile, tensors: &Named) -> Result<Vec<BestClasses>> {
        let (_, raw) = &tensors[self.scores.output];
        let real = self.spec.as_ref().map(|spec| spec.dequantize(raw)).transpose()?;
        let all: Vec<_> = real.as_ref().unwrap_or(raw).values().map(|it| it as f32).collect();
        let items = if file.is_picture() { 1 } else { all.len() / self.scores.classes };
        let best = |(item, scores): (usize, &[f32])| {
            let scored = |class: usize| ScoredClass {
                class,
                name: self.names.get(class).cloned(),
                score: scores[class],
            };
            let classes = ranked(scores).into_iter().take(self.count).map(scored).collect();
            BestClasses { input: file.item(item, items), classes }
        };
        Ok(all.chunks(self.scores.classes).take(items).enumerate().map(best).collect())
    }
}

struct Work<'a> {
    repeat: usize,
    selection: &'a TensorSelection,
    reader: &'a InputReader<'a>,
    top: Option<Top>,
    control: Control<'a>,
    /// Of inputs. It grows when a file turns out to be a stack.
    total: AtomicUsize,
    /// Of inferences.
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
    top: Vec<BestClasses>,
}

type Named = Vec<(String, Tensor)>;

impl Work<'_> {
    /// The inner error is this input's; the outer one ends the job.
    fn one(
        &self,
        runner: &mut Runner,
        file: &InputFile,
        output: Option<&Path>,
    ) -> Result<Result<Finished>> {
        let (tensors, finished) = match self.file(runner, file) {
            Ok(results) => results,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // An error that names no file is about the input's values.
            Err(error) => return Ok(Err(error.in_file(&file.path))),
        };
        let mut shared = self.shared.lock().expect("no run panics");
        output.iter().try_for_each(|output| add_tensors(&mut shared.batch, output, &tensors))?;
        shared.tensors = tensors.into_iter().map(WrittenTensor::of).collect();
        Ok(Ok(finished))
    }

    fn file(&self, runner: &mut Runner, file: &InputFile) -> Result<(Named, Finished)> {
        let mut open = self.reader.open(file)?;
        let mut batches = open.batches()?;
        let (count, mut done) = (batches.len(), 0);
        self.total.fetch_add(count - 1, Ordering::Relaxed);
        let mut finished = Finished { seconds: f64::INFINITY, doubts: Vec::new(), top: Vec::new() };
        let mut stacked = Named::new();
        while done < count {
            let results = match &next_round(&mut batches, |it| it.iter().map(Tensor::len).sum())?[..]
            {
                [only] => vec![self.infer(runner, only)?],
                round => runner.model().run_many(round, |runner, it| self.infer(runner, it))?,
            };
            for (Inference { outputs, warnings }, seconds) in results {
                let (doubts, general): (Vec<_>, Vec<_>) =
                    warnings.into_iter().partition(|it| it.kind() == WarningKind::Input);
                self.shared.lock().expect("no run panics").warnings.extend(general);
                finished
                    .doubts
                    .extend(doubts.into_iter().map(|it| it.about(file.item(done, count))));
                finished.seconds = finished.seconds.min(seconds);
                stack(&mut stacked, outputs, done, count)?;
                done += 1;
            }
        }
        finished.top =
            self.top.as_ref().map(|it| it.of(file, &stacked)).transpose()?.unwrap_or_default();
        Ok((stacked, finished))
    }

    fn infer(&self, runner: &mut Runner, given: &[Tensor]) -> Result<(Inference, f64)> {
        let model = runner.model().clone();
        let inputs: Vec<_> = model.inputs().iter().map(TensorSpec::name).zip(given).collect();
        let (inference, mut seconds) = self.timed(|| self.selection.run(runner, &inputs))?;
        for _ in 1..self.repeat {
            seconds = seconds.min(self.timed(|| runner.forward())?.1);
        }
        Ok((inference, seconds))
    }

    fn timed<T>(&self, inference: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
        let start = Instant::now();
        let (result, seconds) = (inference()?, start.elapsed().as_secs_f64());
        let total = self.total.load(Ordering::Relaxed).saturating_mul(self.repeat);
        self.control.advance(self.done.fetch_add(1, Ordering::Relaxed) + 1, total)?;
        Ok((result, seconds))
    }
}

/// Puts the results of inference `index` into tensors whose first size is `count` times as large.
pub(super) fn stack(stacked: &mut Named, results: Named, index: usize, count: usize) -> Result<()> {
    if count == 1 {
        *stacked = results;
        return Ok(());
    }
    for (number, (name, part)) in results.into_iter().enumerate() {
        if index == 0 {
            let shape = [&[part.shape()[0].saturating_mul(count)], &part.shape()[1..]].concat();
            stacked.push((name, Tensor::zeros(part.dtype(), &shape)?));
        }
        let size = part.bytes().len();
        stacked[number].1.bytes_mut()[index * size..][..size].copy_from_slice(part.bytes());
    }
    Ok(())
}
