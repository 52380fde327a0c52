//! What the files beside a model say about its pictures and classes.

use std::path::{Path, PathBuf};

use crate::formats::files::has_extension;
use crate::formats::preprocess::{Mud, PictureOptions, TopInput, is_mud, read_classes};
use crate::formats::write::{Inputs, folder_of};
use crate::{Error, Model, Result, TensorSpec};

/// What the file that `options` names says, or else those about this model. `preprocess` is then
/// the file.
pub(super) fn preprocessing(model: &Model, options: &PictureOptions) -> Result<PictureOptions> {
    let from = |path: &Path, it| PictureOptions { preprocess: Some(path.to_owned()), ..it };
    if let Some(path) = options.preprocess.as_deref().or(model.mud_file()) {
        let said = match is_mud(path) {
            true => Some(Mud::read(path)?.options),
            false => TopInput::read(path)?.map(|line| line.options),
        };
        let cause = "this is no .mud file, and has no `top.Input` line with a pixel format";
        return said.map(|it| from(path, it)).ok_or_else(|| Error::new(cause).in_file(path));
    }

    // A .mud file says what the board will do, so it goes before the compiler's.
    let mut found: Vec<_> = muds(model).map(|(path, mud)| (path, mud.options)).collect();
    if found.is_empty() {
        let is_fused = model.inputs().iter().any(TensorSpec::has_pixels);
        let mut lines = Vec::new();
        for path in beside(model, "mlir") {
            let line = TopInput::read(&path)?.filter(|it| it.network == model.header().name);
            lines.extend(line.map(|line| (path, line)));
        }
        // A fused build's lines lack the mean, but any line tells how it is resized.
        let has_own = lines.iter().any(|(_, line)| line.is_fused == is_fused);
        lines.retain(|(_, line)| line.is_fused == is_fused || is_fused && !has_own);
        found.extend(lines.into_iter().map(|(path, line)| (path, line.options)));
    }
    found.sort_by_key(|(path, _)| path.as_os_str().len());
    let Some((path, first)) = found.first() else { return Ok(PictureOptions::default()) };
    if let Some((other, _)) = found.iter().find(|(_, it)| it != first) {
        let [path, other] = [path, other].map(|it| it.display());
        let cause =
            format!("{path} and {other} prepare pictures differently; choose with `preprocess`");
        return Err(Error::new(cause).naming("preprocess"));
    }
    Ok(from(path, first.clone()))
}

/// The names of a model's `count` classes: those in `file`, or else those of its `.mud` file.
pub(crate) fn classes(
    model: &Model,
    file: Option<&Path>,
    options: &PictureOptions,
    count: usize,
) -> Result<Vec<String>> {
    let named = options.preprocess.as_deref().filter(|it| is_mud(it)).or(model.mud_file());
    let (path, names) = match (file, named) {
        (Some(path), _) => (path.to_owned(), Some(read_classes(path)?)),
        (None, Some(path)) => (path.to_owned(), Mud::read(path)?.classes()?),
        (None, None) => match muds(model).next() {
            Some((path, mud)) => (path, mud.classes()?),
            None => return Ok(Vec::new()),
        },
    };
    match names {
        Some(names) if names.len() != count => {
            let cause = format!("this names {} classes, and the model has {count}", names.len());
            Err(Error::new(cause).in_file(path))
        }
        names => Ok(names.unwrap_or_default()),
    }
}

/// One that cannot be read may be about another model, and is passed over.
fn muds(model: &Model) -> impl Iterator<Item = (PathBuf, Mud)> {
    let own = Inputs::new(model.path());
    let read = |path: PathBuf| Mud::read(&path).ok().map(|mud| (path, mud));
    beside(model, "mud").into_iter().filter_map(read).filter(move |it| own.contains(&it.1.model))
}

fn beside(model: &Model, extension: &str) -> Vec<PathBuf> {
    let entries = model.path().and_then(|path| folder_of(path).read_dir().ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| has_extension(path, &[extension]) && path.is_file()).collect();
    paths.sort();
    paths
}
