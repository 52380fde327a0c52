//! `run` on one input, looked at from inside; and `run` of a raw command buffer.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::open::{no_image, read_image, refuse};
use super::run::{add_tensors, kind_of};
use super::{RunOptions, TensorSelection};
use crate::error::bail;
use crate::formats::files::has_extension;
use crate::formats::npy::write_npy;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::report::text::printable;
use crate::runtime::input::{InputFiles, InputReader};
use crate::verify::run::{RunFiles, RunReport, WrittenTensor};
use crate::{
    Control, Error, Inference, Model, Preprocessing, Result, Stepper, Tensor, TensorInfo,
    TensorSpec, Warning, WarningKind,
};

pub(super) fn run(
    model: &Model,
    inputs: &[PathBuf],
    output: Option<&Path>,
    options: &RunOptions,
    control: Control,
) -> Result<RunReport> {
    refuse_others(model, options)?;
    let (input, given, preprocessing) = sole_input(model, inputs, options)?;
    let given: Vec<_> = model.inputs().iter().map(TensorSpec::name).zip(&given).collect();
    let info = options.tensor_info.clone().or_else(|| model.tensor_info_file());
    let read = [input.as_path()].into_iter().chain(model.path()).chain(info.as_deref());
    let described = preprocessing.as_ref().and_then(|it| it.source.as_deref());
    let read = read.chain(model.mud_file()).chain(described);
    let mut batch = Batch::new(Existing::Replace, control).sparing(read);
    let is_bytes = |path: &Path| model.is_raw() && !has_extension(path, &["npy", "npz"]);
    let kind = |path| if is_bytes(path) { FileKind::Raw } else { kind_of(path) };
    output.iter().try_for_each(|path| batch.permits(path, kind(path)))?;

    let (mut report, start) = (RunReport::new(model), Instant::now());
    report.preprocessing = preprocessing.as_ref().map(ToString::to_string);
    let mut stopped = None;
    if options.looks_inside() {
        let info = info.as_ref().map(TensorInfo::load).transpose()?;
        let mut stepper = Stepper::new(model, &given, info.as_ref())?;
        // What led up to a fault is written all the same.
        if let Err(fault) = look_inside(&mut stepper, options, &mut batch, &mut report, control)? {
            report.errors.push(fault);
            return batch.commit().map(|_| report);
        }
        stopped = options.stop_after.is_some().then_some(stepper);
    }
    let Inference { mut outputs, warnings } = match stopped {
        Some(stepper) => as_it_stands(&stepper, model, options, output.is_some())?,
        None => {
            let (selection, mut runner) = (TensorSelection::new(model, options)?, model.runner()?);
            let inference = selection.run(&mut runner, &given)?;
            for done in 1..options.repeat.get() {
                control.advance(done, options.repeat.get())?;
                runner.forward()?;
            }
            inference
        }
    };
    report.inferences = options.repeat.get();
    report.seconds_per_inference = start.elapsed().as_secs_f64() / report.inferences as f64;
    report.warnings.extend(warnings);
    if model.is_raw() {
        let (name, image) = outputs.remove(0);
        let size = image.len();
        outputs.push((name, image.reshape(&[size])?));
    }
    if let Some(path) = output {
        match is_bytes(path) {
            true => batch.add_bytes(path, FileKind::Raw, outputs[0].1.bytes())?,
            false => add_tensors(&mut batch, path, &outputs)?,
        }
        report.files.push(RunFiles { input, output: path.to_owned() });
    }
    report.outputs = outputs.into_iter().map(WrittenTensor::of).collect();
    batch.commit().map(|_| report)
}

fn refuse_others(model: &Model, options: &RunOptions) -> Result<()> {
    let file = model.path().unwrap_or("the model".as_ref());
    let inner = [("layers", options.layers), ("all", options.all)];
    if model.is_raw() {
        let more =
            [("tensor_info", options.tensor_info.is_some()), ("dequantize", options.dequantize)];
        let why = "is for a model, and this is a raw command buffer";
        refuse(inner, why, file).and(refuse(more, why, file))?;
    }
    if options.stop_after.is_some() {
        refuse(inner, "needs a run that is not stopped", file)?;
    }
    let whole = [
        ("top", options.top.is_some()),
        ("repeat", options.looks_inside() && options.repeat.get() > 1),
    ];
    refuse(whole, "needs a plain run of a model", file)
}

fn sole_input(
    model: &Model,
    inputs: &[PathBuf],
    options: &RunOptions,
) -> Result<(PathBuf, Vec<Tensor>, Option<Preprocessing>)> {
    if model.is_raw() {
        let [path] = inputs else { return Err(no_image(model)) };
        return Ok((path.clone(), vec![read_image(path)?], None));
    }
    let found = InputFiles::find(inputs)?;
    let reader = InputReader::new(model, &found, &options.pictures)?;
    let total = found.files.iter().map(|it| reader.count(it)).sum::<Result<usize>>()?;
    let ([file], 1) = (&found.files[..], total) else {
        bail!("a trace, a stop and local memory are for one input, and here are {total}; give one");
    };
    let given = reader.open(file)?.batches()?.next().expect("there is one input")?;
    let named: Vec<_> = model.inputs().iter().map(TensorSpec::name).zip(&given).collect();
    model.arrange(&named).map_err(|error| error.in_file(&file.path))?;
    Ok((file.path.clone(), given, reader.preprocessing.clone()))
}

/// Steps to the stop or the end, and writes the trace and local memory. The inner error is the
/// model's fault.
fn look_inside(
    stepper: &mut Stepper,
    options: &RunOptions,
    batch: &mut Batch,
    report: &mut RunReport,
    control: Control,
) -> Result<Result<()>> {
    let end = options.stop_after.as_ref().map(|it| stepper.end_of(it)).transpose()?;
    if let Some(path) = &options.local {
        if !has_extension(path, &["npy"]) {
            let cause = "`local` writes an array with a row for each lane; name an .npy file";
            return Err(Error::new(cause).naming("local").in_file(path));
        }
        batch.permits(path, FileKind::Npy)?;
    }
    let (mut outcome, mut last) = (Ok(()), None);
    let mut steps = |sink: &mut dyn Write| {
        while Some(stepper.position()) != end {
            control.check()?;
            let line = stepper.step().unwrap_or_else(|fault| {
                outcome = Err(fault);
                None
            });
            let Some(line) = line else { break };
            if line.instruction.is_some() {
                writeln!(sink, "{}", printable(&line)).map_err(Error::new)?;
            }
            last = Some(line);
        }
        Ok(())
    };
    match &options.trace {
        Some(path) => batch.add(path, FileKind::Text, |sink| steps(sink))?,
        None => steps(&mut std::io::sink())?,
    }
    if let Some(path) = &options.local {
        batch.add(path, FileKind::Npy, |sink| write_npy(sink, &stepper.local_memory()?))?;
    }
    let shown = |path: &Option<PathBuf>| path.as_ref().map(|it| it.display().to_string());
    (report.trace, report.local) = (shown(&options.trace), shown(&options.local));
    report.stopped_after = last.filter(|_| end.is_some() || outcome.is_err());
    Ok(outcome)
}

fn as_it_stands(
    stepper: &Stepper,
    model: &Model,
    options: &RunOptions,
    is_written: bool,
) -> Result<Inference> {
    let (mut outputs, mut warnings) = (stepper.outputs()?, stepper.warnings()?);
    for (spec, (_, tensor)) in
        model.outputs().iter().zip(&mut outputs).filter(|_| options.dequantize)
    {
        *tensor = spec.dequantize(tensor)?;
    }
    if is_written && !model.is_raw() {
        let text = "the run was stopped, so the outputs hold only what it had written by then";
        warnings.push(Warning::new(WarningKind::Coverage, text));
    }
    Ok(Inference { outputs, warnings })
}
