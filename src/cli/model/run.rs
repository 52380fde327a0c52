//! `qdmsim run`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use serde_json::json;

use super::{Loading, Running, protect};
use crate::cli::{Shared, Verdict, output};
use crate::error::{InFile, bail};
use crate::formats::files::has_extension;
use crate::formats::npy::{NpzWriter, write_npy};
use crate::formats::write;
use crate::hw::machine::Executor;
use crate::report::text::{indent, printable, table};
use crate::runtime::input;
use crate::verify::compare::count;
use crate::{DType, Error, Model, Result, Runner, Tensor};

#[derive(clap::Args)]
pub(in crate::cli) struct Run {
    /// The .cvimodel
    model: PathBuf,
    /// An npz with an array for each input, an npy for a model with one, or a folder of those.
    /// Floats are quantized as the vendor's runtime does. More files may follow
    #[arg(long, short, value_name = "FILE", required = true)]
    input: Vec<PathBuf>,
    /// What a shell pattern after --input expands to
    #[arg(hide = true)]
    more_inputs: Vec<PathBuf>,
    /// The npz to write; for several inputs, a folder that gets one npz each
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Write f32 in place of 8-bit steps and bf16 bits
    #[arg(long)]
    dequantize: bool,
    /// Also write the inner tensors that outlast the run
    #[arg(long)]
    all: bool,
    /// Do each inference N times, for timing
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
}

/// One input file, and where its results go.
#[derive(serde::Serialize)]
struct Job {
    #[serde(serialize_with = "lossy")]
    input: PathBuf,
    #[serde(serialize_with = "lossy")]
    output: PathBuf,
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// What all jobs have in common, kept once however many there are.
#[derive(Default)]
struct Log {
    tensors: Vec<(String, DType, Vec<usize>)>,
    warnings: BTreeSet<String>,
    fastest: Option<f64>,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let options = self.running.options(&self.loading, shared)?;
        let model = Model::load_with(&self.model, options)?;
        let jobs = self.jobs()?;
        let (log, done) = (Mutex::new(Log::default()), AtomicUsize::new(0));
        let outcomes = output::with_progress("inferences", |progress| {
            let total = jobs.len().saturating_mul(self.repeat.get());
            let tick = || drop(progress.advance(done.fetch_add(1, Ordering::Relaxed) + 1, total));
            // One bad input does not keep the others from running.
            model.run_many(&jobs, |runner, job| Ok(self.job(&model, runner, job, &log, &tick)))
        })?;

        let log = log.into_inner().expect("no job panics");
        for warning in &log.warnings {
            output::warning(format_args!("{warning} (see --quirks; not confirmed on a chip)"));
        }
        let errors: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
        let mut printed = HashSet::new();
        errors.iter().filter(|it| printed.insert(it.to_string())).for_each(|it| output::error(it));
        let finished = jobs.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
        let finished: Vec<_> = finished.map(|(job, _)| job).collect();
        if !finished.is_empty() {
            self.report(shared, &model, &finished, &errors, &log)?;
        }
        Ok(if errors.is_empty() { Verdict::Agreed } else { Verdict::Incomplete })
    }

    fn jobs(&self) -> Result<Vec<Job>> {
        let named: Vec<_> = self.input.iter().chain(&self.more_inputs).collect();
        let jobs = match named[..] {
            [file] if !file.is_dir() && !self.output.is_dir() => {
                vec![Job { input: file.clone(), output: self.output.clone() }]
            }
            _ if has_extension(&self.output, &["npz", "npy"]) && !self.output.is_dir() => {
                bail!("for several inputs, -o names a folder, not {}", self.output.display())
            }
            _ => {
                let files =
                    named.into_iter().map(|it| arrays_in(it)).collect::<Result<Vec<_>>>()?;
                let job = |input: PathBuf| {
                    let name = Path::new(input.file_name().unwrap_or_default());
                    Job { output: self.output.join(name.with_extension("npz")), input }
                };
                files.into_iter().flatten().map(job).collect()
            }
        };
        let mut sources = HashMap::new();
        for Job { input, output } in &jobs {
            protect(output, [input, &self.model].into_iter().map(PathBuf::as_path))?;
            if let Some(other) = sources.insert(output, input) {
                let [other, input, output] = [other, input, output].map(|path| path.display());
                bail!("{other} and {input} would both be written to {output}; rename one");
            }
        }
        Ok(jobs)
    }

    fn job(
        &self,
        model: &Model,
        runner: &mut Runner,
        job: &Job,
        log: &Mutex<Log>,
        tick: &dyn Fn(),
    ) -> Result<()> {
        let tensors = input::read(model, &job.input)?;
        let inputs: Vec<_> = model.inputs().iter().map(|spec| spec.name()).zip(&tensors).collect();
        let mut fastest = f64::INFINITY;
        let mut infer = || {
            let start = Instant::now();
            let inference = runner.run(&inputs);
            fastest = fastest.min(start.elapsed().as_secs_f64());
            tick();
            inference
        };
        (1..self.repeat.get()).try_for_each(|_| infer().map(drop))?;
        let inference = infer()?;

        let outputs = inference.outputs.into_iter().map(|(_, tensor)| tensor);
        let mut results: Vec<_> = model.outputs().iter().zip(outputs).collect();
        if self.all {
            results.extend(runner.inner_tensors()?);
        }
        let mut seen = HashSet::new();
        results.retain(|(spec, _)| seen.insert(spec.name()));
        let convert = |(spec, tensor): (&crate::TensorSpec, Tensor)| {
            let tensor = if self.dequantize { spec.dequantize(&tensor)? } else { tensor };
            Ok((spec.name().to_owned(), tensor))
        };
        let results = results.into_iter().map(convert).collect::<Result<Vec<_>>>()?;
        save(&job.output, &results)?;

        let mut log = log.lock().expect("no job panics");
        log.tensors =
            results.into_iter().map(|(name, it)| (name, it.dtype(), it.shape().to_vec())).collect();
        log.warnings.extend(inference.warnings.iter().map(|it| it.to_string()));
        log.fastest = Some(log.fastest.map_or(fastest, |other| other.min(fastest)));
        Ok(())
    }

    fn report(
        &self,
        shared: &Shared,
        model: &Model,
        jobs: &[&Job],
        errors: &[&Error],
        log: &Log,
    ) -> Result<()> {
        let isa = match model.options.executor {
            Executor::Fast(isa) => isa.name(),
            Executor::Plain => "scalar",
        };
        let seconds = log.fastest.unwrap_or_default();
        let tensor = |(name, dtype, shape): &(_, _, _)| json!({"name": name, "dtype": dtype, "shape": shape});
        let value = json!({
            "chip": model.chip(),
            "isa": isa,
            "outputs": log.tensors.iter().map(tensor).collect::<Vec<_>>(),
            "files": jobs,
            "inferences": jobs.len() * self.repeat.get(),
            "seconds_per_inference": seconds,
            "warnings": log.warnings,
            "errors": errors.iter().map(ToString::to_string).collect::<Vec<_>>(),
        });
        shared.print(&value, || {
            let target = match jobs {
                [job] => job.output.display().to_string(),
                _ => format!("{} in {}", count(jobs.len(), "file"), self.output.display()),
            };
            let row = |(name, dtype, shape): &(String, DType, _)| {
                vec![printable(name), format!("{dtype} {shape:?}")]
            };
            let rows: Vec<_> = log.tensors.iter().map(row).collect();
            let pace = format!("{}, {isa}, {:.2} ms per inference", model.chip(), 1e3 * seconds);
            format!("wrote {} ({pace})\n{}", printable(target), indent(table(&rows), 2))
        })
    }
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

fn save(path: &Path, tensors: &[(String, Tensor)]) -> Result<()> {
    write::atomically(path, |sink| match tensors {
        [(_, tensor)] if has_extension(path, &["npy"]) => write_npy(sink, tensor),
        _ if has_extension(path, &["npy"]) => {
            bail!("an npy holds one array, and there are {}; name an npz", tensors.len())
        }
        _ => {
            let mut npz = NpzWriter::new(sink);
            tensors.iter().try_for_each(|(name, tensor)| npz.add(name, tensor))?;
            npz.finish()
        }
    })
}
