//! `validate` on a deploy folder or a model file.

use std::path::{Path, PathBuf};

use super::OpenOptions;
use super::open::{no_image, read_image, refuse};
use crate::formats::deploy::DeployFolder;
use crate::formats::npy::Npz;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::num::{Rng, bf16};
use crate::runtime::input::{InputFiles, InputReader};
use crate::vectors::writer::NewFile;
use crate::verify::compare::count;
use crate::verify::validate::{
    Origins, ReferenceSource, TensorArchive, ValidateRequest, examine, furthest_from_float, share,
    whole_layer,
};
use crate::verify::{ValidateOptions, ValidateReport};
use crate::{
    Control, DType, Error, Judged, Model, ModelOptions, PictureOptions, Render, Result, Tensor,
    TensorInfo, TensorSpec, Verdict,
};

/// What [`validate`] reads and writes. Start from `ValidateFileOptions::default()` and set fields.
///
/// A deploy folder supplies each of the four files that is `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateFileOptions {
    /// The `.cvimodel`, if the folder has several or none.
    pub model: Option<PathBuf>,
    /// An npz, an npy or a picture. Failing that, the input is taken from the reference, or else
    /// from `seed`. Without a reference it may be a stack or a folder; the report is then that of
    /// the first input with findings.
    pub input: Option<PathBuf>,
    /// How pictures become inputs.
    pub pictures: PictureOptions,
    /// The interpreter's `*_tpu_outputs.npz`.
    pub reference: Option<PathBuf>,
    /// The compiler's `*_tensor_info.txt`.
    pub tensor_info: Option<PathBuf>,
    /// Fields to change, and the image of a raw command buffer.
    pub open: OpenOptions,
    /// For a raw command buffer, the image that it should leave.
    pub expected: Option<PathBuf>,
    /// How the model is loaded and run.
    pub loading: ModelOptions,
    /// Ask only for that program of a merged file, so that `strict` does not mind the others.
    pub one_program: bool,
    /// The seed of the input, if no file gives one.
    pub seed: u64,
    /// As in [`ValidateOptions`].
    pub tolerance: u32,
    /// As in [`ValidateOptions`].
    pub strict: bool,
    /// Where to write the report as a page.
    pub html: Option<PathBuf>,
    /// A layer, and the vector file in which to save its accumulators and parameters.
    pub save_layer: Option<(String, PathBuf)>,
    /// Save that layer's input and weights in place of its accumulators, as `conv2d` or `matmul`.
    pub whole: bool,
    /// A layer, and the vector file in which to save it as a `cmdbuf` case that runs alone.
    pub save_case: Option<(String, PathBuf)>,
    /// Replace the files of `save_layer` and `save_case` if they exist.
    pub force: bool,
}

/// Validates the folder in which the vendor's `model_deploy.py` ran, a `.cvimodel`, or a raw command
/// buffer.
///
/// A folder, like a reference, asks for every output to be compared. A bare model gets the checks
/// that need no reference. Unlike [`Model::load`], this takes a model with illegal instructions,
/// and reports them.
///
/// ```
/// use qdmsim::jobs::{ValidateFileOptions, validate};
///
/// let options = ValidateFileOptions::default();
/// let report = validate("tests/validate_data/groups.cv183x", &options, Default::default())?;
/// assert_eq!(report.first_wrong_layer(), Some("conv1_Conv"));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn validate(
    target: impl AsRef<Path>,
    options: &ValidateFileOptions,
    control: Control,
) -> Result<ValidateReport> {
    let target = target.as_ref();
    let (model, files) = DeployFiles::find(target, options)?;
    let mut page = Batch::new(Existing::Replace, control).sparing(files.all());
    options.html.iter().try_for_each(|path| page.permits(path, FileKind::Html))?;

    let mut vectors = Batch::new(Existing::forced(options.force), control).sparing(files.all());
    if let Some((_, path)) = &options.save_case {
        NewFile::check_name(path).and(vectors.permits(path, FileKind::Vectors))?;
    }

    let reference = files.reference.as_deref().map(|path| open_reference(&model, path));
    let mut reference = reference.transpose()?;
    // Nobody asked for this file, so one that cannot be read is no reason to stop.
    let mut float = files.float.as_deref().and_then(|path| NpzFile::open(path).ok());
    let judging = ValidateOptions {
        tensor_info: files.tensor_info.as_ref().map(TensorInfo::load).transpose()?,
        tolerance: options.tolerance,
        strict: options.strict,
    };
    let is_compared = files.reference.is_some() || target.is_dir();
    let mut report = on_inputs(
        &model,
        &files,
        options,
        is_compared,
        control,
        |inputs, input_origin, control| {
            let inputs = &Vec::from_iter(model.inputs().iter().map(TensorSpec::name).zip(inputs));
            let mut report = examine(
                ValidateRequest {
                    model: &model,
                    inputs,
                    reference: match &mut reference {
                        Some(reference) => ReferenceSource::Given(&mut **reference),
                        None if target.is_dir() => {
                            ReferenceSource::Missing(no_reference(&model, target))
                        }
                        None => ReferenceSource::Unasked,
                    },
                    float: float.as_mut().map(|it| it as _),
                    options: &judging,
                    one_program: options.one_program,
                    keep: options.save_layer.as_ref().map(|(layer, _)| &layer[..]),
                    cut: options.save_case.as_ref().map(|(layer, _)| &layer[..]),
                    origins: Origins {
                        model: shown(&files.model),
                        input: input_origin,
                        preprocessing: None,
                        changes: options.open.set.iter().map(ToString::to_string).collect(),
                        reference: files.reference.as_deref().map(shown),
                        tensor_info: files.tensor_info.as_deref().map(shown),
                    },
                },
                control,
            )?;
            if let Some((layer, _)) = options.save_layer.as_ref().filter(|_| options.whole) {
                let info = judging.tensor_info.as_ref();
                report.whole_layer = Some(whole_layer(&model, inputs, info, layer, control)?);
            }
            Ok(report)
        },
    )?;

    if let Some(path) = &options.html {
        page.add_bytes(path, FileKind::Html, report.html().unwrap_or_default())?;
    }
    if let Some((layer, path)) = &options.save_layer {
        let (file, remark) = match report.whole_layer.take() {
            Some(file) => {
                let (op, cases) = (file.cases[0].semantics.op(), count(file.cases.len(), "case"));
                (file, format!("`{layer}` as {cases} of {op}"))
            }
            None => (report.vector_file(layer)?, report.requantization_remark(layer)),
        };
        file.add_to(&mut vectors, path)?;
        report.saved.push(format!("wrote {}: {remark}", shown(path)));
    }
    if let Some(((_, path), case)) = options.save_case.as_ref().zip(report.case.take().transpose()?)
    {
        case.file.add_to(&mut vectors, path)?;
        report.saved.push(format!("wrote {}: {}", shown(path), case.summary));
    }
    vectors.commit()?;
    page.commit()?;
    Ok(report)
}

/// The files of one build.
struct DeployFiles {
    model: PathBuf,
    input: Option<PathBuf>,
    reference: Option<PathBuf>,
    tensor_info: Option<PathBuf>,
    /// The float network's tensors.
    float: Option<PathBuf>,
}

impl DeployFiles {
    /// The model comes with them, since it tells which files are its own.
    fn find(target: &Path, options: &ValidateFileOptions) -> Result<(Model, Self)> {
        let folder = target.is_dir().then(|| DeployFolder::open(target)).transpose()?;
        let path = match (&folder, &options.model) {
            (Some(_), Some(named)) => named.clone(),
            (Some(folder), None) => {
                folder.model()?.ok_or_else(|| no_model(folder).in_file(target))?
            }
            (None, None) => target.to_owned(),
            (None, Some(_)) => {
                let error = Error::new("with `model`, this must be a deploy folder");
                return Err(error.naming("model").in_file(target));
            }
        };
        let model = super::open(&path, options.loading, &options.open)?;
        model.check_cpu_routines()?;
        if model.is_raw() {
            let files = Self::of_buffer(&model, path, options)?;
            return Ok((model, files));
        }
        let why = "is for a raw command buffer, and this is a model";
        refuse([("expected", options.expected.is_some())], why, &path)?;

        type Search<'a> = &'a dyn Fn(&DeployFolder) -> Result<Option<PathBuf>>;
        let find = |named: &Option<PathBuf>, search: Search| match (named, &folder) {
            (None, Some(folder)) => search(folder),
            _ => Ok(named.clone()),
        };
        let takes_image = model.inputs().iter().any(|spec| spec.pixel_format().is_some());
        let reference = find(&options.reference, &|it| it.reference(&path, model.header()))?;
        let files = Self {
            input: find(&options.input, &|it| it.input(model.header(), takes_image))?,
            tensor_info: find(&options.tensor_info, &|it| it.tensor_info(&path))?,
            float: folder.as_ref().and_then(|it| it.float_tensors(reference.as_ref()?)),
            reference,
            model: path,
        };
        Ok((model, files))
    }

    fn of_buffer(model: &Model, path: PathBuf, options: &ValidateFileOptions) -> Result<Self> {
        let given = [
            ("input", options.input.is_some()),
            ("reference", options.reference.is_some()),
            ("tensor_info", options.tensor_info.is_some()),
        ];
        refuse(given, "is for a model, and this is a raw command buffer", &path)?;
        let input = Some(options.open.memory.clone().ok_or_else(|| no_image(model))?);
        Ok(Self {
            model: path,
            input,
            reference: options.expected.clone(),
            tensor_info: None,
            float: None,
        })
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        let optional = [&self.input, &self.reference, &self.tensor_info, &self.float];
        optional.into_iter().flatten().chain([&self.model])
    }
}

/// `model_deploy.py` holds the interpreter against the float network before it writes a model.
fn no_model(folder: &DeployFolder) -> Error {
    let Some(reference) = folder.references().pop() else {
        return Error::new(
            "this folder has no .cvimodel; name the folder in which model_deploy ran, or the model \
             itself",
        );
    };
    let furthest = folder.float_tensors(&reference).and_then(|float| {
        furthest_from_float(&mut NpzFile::open(&reference).ok()?, &mut NpzFile::open(&float).ok()?)
    });
    let furthest = furthest.map(|(layer, distance)| {
        format!(" (the layer furthest from float is `{layer}`, by {})", share(distance))
    });
    let cause = format!(
        "model_deploy ran here but left no .cvimodel. It stops before writing one if its \
         comparison with the float model fails{}; see its log. If the model was written elsewhere, \
         name it with `model`",
        furthest.unwrap_or_default()
    );
    Error::new(cause).naming("model")
}

fn no_reference(model: &Model, folder: &Path) -> Error {
    let aligned = match model.inputs().iter().any(|spec| spec.padding.is_some()) {
        true => "; that of a build without --aligned_input serves too",
        false => "",
    };
    let cause = format!(
        "there is no reference: model_deploy.py writes *_tpu_outputs.npz only with --test_input, \
         and keeps it only with --debug{aligned}. For the other checks alone, name the model in \
         place of the folder"
    );
    Error::new(cause).in_file(folder)
}

/// Has `examine` judge each input, given in the model's order with its origin. The report is that
/// of the first with findings, or else of the first with the most notes.
fn on_inputs(
    model: &Model,
    files: &DeployFiles,
    options: &ValidateFileOptions,
    is_compared: bool,
    control: Control,
    mut examine: impl FnMut(&[Tensor], String, Control) -> Result<ValidateReport>,
) -> Result<ValidateReport> {
    // The interpreter lists its inputs among its tensors.
    let Some(path) = files.input.as_ref().or(files.reference.as_ref()) else {
        let rng = &mut Rng::new(options.seed);
        let inputs: Result<Vec<_>> = model.inputs().iter().map(|it| seeded(it, rng)).collect();
        return examine(&inputs?, format!("seed {}", options.seed), control);
    };
    if model.is_raw() {
        return examine(&[read_image(path)?], shown(path), control);
    }
    let explain = |error: Error| match files.input {
        Some(_) => error,
        None => error.about("with no input file, the reference must hold the input"),
    };
    let found = InputFiles::find(std::slice::from_ref(path))?;
    let reader = InputReader::new(model, &found, &options.pictures)?;
    let total =
        found.files.iter().map(|it| reader.count(it)).sum::<Result<usize>>().map_err(explain)?;
    if total > 1 && is_compared {
        let cause = format!(
            "a reference is for one input, and here are {total}; give that one, or name the model \
             alone for the checks that need no reference"
        );
        return Err(Error::new(cause).in_file(path));
    }

    let (mut kept, mut done) = (None::<ValidateReport>, 0);
    'all: for file in &found.files {
        let mut open = reader.open(file)?;
        let batches = open.batches()?;
        let count = batches.len();
        for (index, given) in batches.enumerate() {
            let given = given?;
            // A type that does not fit shows only now, and is the file's fault too.
            let named: Vec<_> = model.inputs().iter().map(TensorSpec::name).zip(&given).collect();
            model.arrange(&named).map_err(|error| explain(error.in_file(&file.path)))?;
            let own = if total > 1 { control.quiet() } else { control };
            let report = examine(&given, file.item(index, count), own)?;
            done += 1;
            if report.verdict() != Verdict::Agreed {
                kept = Some(report);
                break 'all;
            }
            kept = kept.filter(|it| it.notes.len() >= report.notes.len()).or(Some(report));
            if total > 1 {
                control.advance(done, total)?;
            }
        }
    }
    let mut report = kept.expect("there is an input");
    if total > 1 {
        report.origins.input += &format!(" ({done} of {total} inputs were checked)");
    }
    report.origins.preprocessing = reader.preprocessing.map(|it| it.to_string());
    report.warnings.extend(found.warnings);
    Ok(report)
}

/// Normal noise for floats, any value for bytes, and for indexes the two that every table has.
fn seeded(spec: &TensorSpec, rng: &mut Rng) -> Result<Tensor> {
    Tensor::from_fn(spec.dtype(), spec.shape(), |_| match spec.dtype() {
        DType::F32 => f64::from(rng.normal() as f32),
        DType::Bf16 => bf16::to_f32(bf16::truncate(rng.normal() as f32)).into(),
        DType::I8 => rng.between(-128, 127) as f64,
        DType::U8 => rng.between(0, 255) as f64,
        _ => rng.between(0, 1) as f64,
    })
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}

fn open_reference<'a>(model: &Model, path: &'a Path) -> Result<Box<dyn TensorArchive + 'a>> {
    if !model.is_raw() {
        return Ok(Box::new(NpzFile::open(path)?));
    }
    let (image, size) = (read_image(path)?, model.outputs()[0].range().len());
    if image.len() != size {
        let cause =
            format!("it has {} bytes, but the image before the run has {size}", image.len());
        return Err(Error::new(cause).in_file(path));
    }
    Ok(Box::new(ExpectedImage(image)))
}

/// What a raw command buffer should leave.
struct ExpectedImage(Tensor);

impl TensorArchive for ExpectedImage {
    fn names(&self) -> Vec<String> {
        vec!["memory".into()]
    }

    fn tensor(&mut self, _: &str) -> Result<Tensor> {
        Ok(self.0.clone())
    }
}

struct NpzFile<'a> {
    path: &'a Path,
    npz: Npz,
}

impl<'a> NpzFile<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        Ok(Self { path, npz: Npz::open(path)? })
    }
}

impl TensorArchive for NpzFile<'_> {
    fn names(&self) -> Vec<String> {
        self.npz.keys()
    }

    fn tensor(&mut self, name: &str) -> Result<Tensor> {
        Ok(self.npz.read(name)?.tensor)
    }

    fn path(&self) -> Option<&Path> {
        Some(self.path)
    }
}
