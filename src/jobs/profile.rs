//! `profile` on files.

use std::path::{Path, PathBuf};

use super::open::{is_buffer, model_file};
use crate::formats::write::{Batch, Existing, FileKind};
use crate::verify::profile::listed_layers;
use crate::verify::{ProfileOptions, ProfileReport};
use crate::{Board, Control, Error, Model, ModelOptions, Render, Result};
use crate::{TensorInfo, Warning, WarningKind};

/// What [`profile`] reads and writes. Start from `ProfileFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProfileFileOptions {
    /// How each model is loaded.
    pub model: ModelOptions,
    /// As in [`ProfileOptions`].
    pub mhz: Option<f64>,
    /// As in [`ProfileOptions`].
    pub board: Option<Board>,
    /// As in [`ProfileOptions`].
    pub memory: Option<f64>,
    /// The compiler's `*_tensor_info.txt` for a single model. By default each model's own is taken
    /// from beside it.
    pub tensor_info: Option<PathBuf>,
    /// Where to write the report as a page.
    pub html: Option<PathBuf>,
    /// Where to write [`ProfileReport::trace`].
    pub trace: Option<PathBuf>,
}

/// Estimates the time and memory of models on a board. Each path is a `.cvimodel` or a deploy
/// folder, in the order of loading. A CPU routine that qdmsim cannot run is no obstacle.
pub fn profile(
    paths: &[impl AsRef<Path>],
    options: &ProfileFileOptions,
    control: Control,
) -> Result<ProfileReport> {
    if options.tensor_info.is_some() && paths.len() > 1 {
        let cause = "`tensor_info` serves one model; for several, put each one's \
                     NAME_tensor_info.txt beside its NAME.cvimodel";
        return Err(Error::new(cause).naming("tensor_info"));
    }
    let mut files = Batch::new(Existing::Replace, control);
    let (mut models, mut listed, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        control.check()?;
        let (path, folder) = model_file(path.as_ref())?;
        if is_buffer(&path)? {
            let cause = "this is a raw command buffer, which names no layers and no memory; name \
                         the .cvimodel that holds it";
            return Err(Error::new(cause).in_file(&path));
        }
        let model = Model::open(&path, options.model)?;
        let found = folder.and_then(|it| it.tensor_info(&path).ok()?).or(model.tensor_info_file());
        let info = options.tensor_info.clone().or(found);
        let read = |info| listed_layers(&model, &TensorInfo::load(info)?);
        listed.push(match info.as_ref().map(read).transpose() {
            // Nobody asked for this file, and it only gives names.
            Err(error) if options.tensor_info.is_none() => {
                let text = format!("layer names are not taken from {error}");
                warnings.push(Warning::new(WarningKind::Stale, text));
                None
            }
            read => read?,
        });
        files = files.sparing(info.iter().chain([&path]));
        models.push(model);
    }

    let ProfileFileOptions { mhz, board, memory, .. } = *options;
    let assumed = ProfileOptions { mhz, board, memory, ..ProfileOptions::default() };
    let report = ProfileReport::of(&Vec::from_iter(&models), &listed, &assumed, warnings, control)?;
    if let Some(path) = &options.html {
        files.add_bytes(path, FileKind::Html, report.html().unwrap_or_default())?;
    }
    if let Some(path) = &options.trace {
        files.add_bytes(path, FileKind::Text, report.trace())?;
    }
    files.commit()?;
    Ok(report)
}
