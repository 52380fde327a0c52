//! The files that belong to one build.

use std::path::{Path, PathBuf};

use crate::formats::deploy::DeployFolder;
use crate::formats::files::Files;
use crate::formats::npy::Npz;
use crate::formats::write::folder_of;
use crate::report::builds::QTABLE_HEAD;
use crate::verify::ListedModel;
use crate::{Error, Model, ModelOptions, Result, Tensor, TensorInfo, TensorSpec};

pub(super) struct Deploy {
    pub model: Model,
    info: Option<TensorInfo>,
    /// The one that was named, or the one that the model lies in.
    folder: PathBuf,
}

impl Deploy {
    pub fn open(target: &Path, options: ModelOptions) -> Result<Self> {
        if !target.is_dir() {
            let model = Model::load_with(target, options)?;
            let info = model.tensor_info_file().map(TensorInfo::load).transpose()?;
            let folder = folder_of(model.path().unwrap_or(target)).to_owned();
            return Ok(Self { model, info, folder });
        }
        let folder = DeployFolder::open(target)?;
        let path = match folder.model() {
            Ok(Some(path)) => Ok(path),
            Ok(None) if !folder.references().is_empty() => Err(
                "model_deploy ran here but left no .cvimodel; `validate` on this folder names the \
                 layer furthest from float. If the model was written elsewhere, name it",
            ),
            Ok(None) => Err("this folder has no .cvimodel; name the one in which model_deploy ran"),
            Err(_) => Err("this folder has several models; name the .cvimodel in its place"),
        };
        let path = path.map_err(|cause| Error::new(cause).in_file(target))?;
        let model = Model::load_with(&path, options)?;
        let info = model.tensor_info_file().or_else(|| folder.tensor_info(&path).ok()?);
        Ok(Self { model, info: info.map(TensorInfo::load).transpose()?, folder: target.into() })
    }

    pub fn listed(&self) -> ListedModel<'_> {
        (&self.model, self.info.as_ref())
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let info = self.info.as_ref().and_then(|it| it.path.as_deref());
        [self.model.path(), self.model.mud_file(), info].into_iter().flatten().map(Path::to_owned)
    }

    pub fn float_tensors(&self) -> Result<PathBuf> {
        DeployFolder::open(&self.folder)?.top_outputs(self.model.header())?.ok_or_else(|| {
            let cause = "there is no *_top_outputs.npz to compare with; name what `model_transform.py \
                         --test_result` wrote with `float`, or name a second build";
            Error::new(cause).naming("float").in_file(&self.folder)
        })
    }
}

/// The input that one of the deploys was tested with. The float tensors hold it too, and so does
/// the interpreter's reference.
pub(super) fn own_input(deploys: &[&Deploy], float: Option<&Path>) -> Result<PathBuf> {
    for Deploy { model, folder, .. } in deploys {
        let takes_image = model.inputs().iter().any(TensorSpec::has_pixels);
        let folder = DeployFolder::open(folder)?;
        let holder = || {
            let float =
                float.map(Path::to_owned).or_else(|| folder.top_outputs(model.header()).ok()?);
            float.or_else(|| folder.reference(model.path()?, model.header()).ok()?)
        };
        let found = folder.input(model.header(), takes_image)?;
        if let Some(path) = found.or_else(|| holder().filter(|_| !takes_image)) {
            return Ok(path);
        }
    }
    let cause = "no deploy has an input of its own; name pictures or arrays with `input`";
    Err(Error::new(cause).naming("input"))
}

pub(super) fn tensors(path: &Path) -> Result<Vec<(String, Tensor)>> {
    let mut npz = Npz::open(path)?;
    npz.keys().into_iter().map(|key| npz.read(&key).map(|array| (key, array.tensor))).collect()
}

/// A calibration table or a qtable that somebody wrote is text too, and would be lost.
pub(super) fn is_replaceable_by_qtable(path: &Path) -> bool {
    let is_ours = |text: String| text.is_empty() || text.starts_with(QTABLE_HEAD);
    !path.exists() || Files::default().read_text(path).is_ok_and(is_ours)
}
