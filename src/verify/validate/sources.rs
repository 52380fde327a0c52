//! Finds and reads the files that a validation takes.

use std::path::{Path, PathBuf};

use crate::formats::deploy::Folder;
use crate::formats::deploy::tensor_info::TensorInfo;
use crate::num::{Rng, bf16};
use crate::runtime::{Model, ModelOptions, TensorSpec, input};
use crate::{DType, Error, Result, Tensor};

/// What the user named. A deploy folder supplies whatever is `None`.
pub(crate) struct Request {
    /// A model, or a deploy folder.
    pub target: PathBuf,
    pub model: Option<PathBuf>,
    pub input: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub tensor_info: Option<PathBuf>,
    pub options: ModelOptions,
    /// For the input, if there is no file to take it from.
    pub seed: u64,
    pub tolerance: u64,
    /// The layer whose accumulators [`Report::vector_file`](super::Report::vector_file) will need.
    pub keep: Option<String>,
}

pub(super) struct Sources {
    pub is_folder: bool,
    pub model: Model,
    pub inputs: Vec<Tensor>,
    /// The file, or `seed N`.
    pub input_origin: String,
    pub reference: Option<PathBuf>,
    pub tensor_info: Option<TensorInfo>,
}

impl Sources {
    pub fn read(request: &Request) -> Result<Self> {
        let Request { target, .. } = request;
        let folder = target.is_dir().then(|| Folder::open(target)).transpose()?;
        let path = match (&folder, &request.model) {
            (Some(_), Some(named)) => named.clone(),
            (Some(folder), None) => folder.model()?,
            (None, None) => target.clone(),
            (None, Some(_)) => {
                return Err(
                    Error::new("with --model, this must be a deploy folder").in_file(target)
                );
            }
        };
        let model = Model::open(&path, request.options)?;
        model.check_cpu_routines()?;

        let find = |named: &Option<PathBuf>,
                    search: &dyn Fn(&Folder) -> Result<Option<PathBuf>>| {
            match (named, &folder) {
                (None, Some(folder)) => search(folder),
                _ => Ok(named.clone()),
            }
        };
        let takes_image = model.inputs().iter().any(|spec| spec.pixel_format().is_some());
        let reference =
            find(&request.reference, &|folder| folder.reference(&path, model.header()))?;
        let input = find(&request.input, &|folder| folder.input(model.header(), takes_image))?;
        let tensor_info = find(&request.tensor_info, &|folder| folder.tensor_info(&path))?;

        let (inputs, input_origin) = match (&input, &reference) {
            (Some(file), _) => (input::read(&model, file)?, name(file)),
            // The interpreter lists its inputs among its tensors.
            (None, Some(file)) => {
                let inputs = input::read(&model, file).map_err(|error| {
                    error.about("without --input, the reference must hold the input")
                });
                (inputs?, name(file))
            }
            (None, None) => {
                let rng = &mut Rng::new(request.seed);
                let inputs = model.inputs().iter().map(|spec| seeded(spec, rng));
                (inputs.collect::<Result<_>>()?, format!("seed {}", request.seed))
            }
        };
        Ok(Self {
            is_folder: folder.is_some(),
            model,
            inputs,
            input_origin,
            reference,
            tensor_info: tensor_info.map(TensorInfo::load).transpose()?,
        })
    }
}

pub(super) fn name(path: &Path) -> String {
    path.display().to_string()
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
