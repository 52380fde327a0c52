//! Opening a model or a raw command buffer, and the buffer's memory images.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::InFile;
use crate::formats::deploy::DeployFolder;
use crate::formats::files::{Files, has_extension};
use crate::formats::{cvimodel, npy};
use crate::runtime::raw::chip_of;
use crate::{Chip, DType, Error, FieldChange, ImageMap, Model, ModelOptions, Result, Tensor};

/// What [`open`] adds to a file. Start from `OpenOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// Fields to change. The file stays as it is.
    pub set: Vec<FieldChange>,
    /// For a raw command buffer, its image of global memory: raw bytes, or a `u8` npy. Without one
    /// it can only be inspected.
    pub memory: Option<PathBuf>,
    /// For a raw command buffer, where it finds that image.
    pub map: ImageMap,
}

/// Opens a `.cvimodel`, the one in a deploy folder, or a raw command buffer, which is told by its
/// first byte.
///
/// Unlike [`Model::load`], it takes faulty instructions. They fail a run when their turn comes.
pub fn open(path: impl AsRef<Path>, loading: ModelOptions, options: &OpenOptions) -> Result<Model> {
    let path = &model_file(path.as_ref())?.0;
    if !is_buffer(path)? {
        let given = [
            ("memory", options.memory.is_some()),
            ("bases", !options.map.bases.is_empty()),
            ("origin", options.map.origin != 0),
        ];
        let model = Model::open(path, loading)?;
        refuse(given, "is for a raw command buffer, and this is a model", path)?;
        return model.with_fields(&options.set);
    }
    let size = options.memory.as_deref().map(read_image).transpose()?.map_or(0, |it| it.len());
    let buffer = cvimodel::read(path)?;
    let model = chip_of(&buffer)
        .and_then(|chip| Model::raw(chip, &buffer, size, &options.map, Some(path), loading));
    model.map_err(|error| error.in_file(path))?.with_fields(&options.set)
}

/// The model that a path stands for, and the deploy folder if it is one.
pub(super) fn model_file(path: &Path) -> Result<(PathBuf, Option<DeployFolder>)> {
    if !path.is_dir() {
        return Ok((path.to_owned(), None));
    }
    let folder = DeployFolder::open(path)?;
    let cause = "this folder does not have exactly one .cvimodel; name the model itself";
    let model = folder.model().ok().flatten().ok_or_else(|| Error::new(cause).in_file(path))?;
    Ok((model, Some(folder)))
}

/// A `.bin` that is no model is taken as a buffer too, so that it is refused as one.
pub(super) fn is_buffer(path: &Path) -> Result<bool> {
    let mut head = Vec::new();
    npy::open(path)?.take(3).read_to_end(&mut head).in_file(path)?;
    let names_chip = head.first().is_some_and(|&byte| Chip::of_magic(byte).is_some());
    Ok(names_chip || has_extension(path, &["bin", "cmdbuf"]) && head != b"Cvi")
}

/// Fails for the first of these options that is given.
pub(super) fn refuse<const N: usize>(
    options: [(&'static str, bool); N],
    why: &str,
    file: &Path,
) -> Result<()> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((name, _)) => Err(Error::new(format!("`{name}` {why}")).naming(name).in_file(file)),
        None => Ok(()),
    }
}

/// The error for a raw buffer that was given no image.
pub(super) fn no_image(model: &Model) -> Error {
    let cause = "a raw command buffer runs on an image of global memory; name that with `memory`";
    model.in_file(Error::new(cause).naming("memory"))
}

/// An image of global memory, in the shape of a raw buffer's input.
pub(super) fn read_image(path: &Path) -> Result<Tensor> {
    let image = if has_extension(path, &["npy"]) {
        npy::read_npy(path)?.into_type(DType::U8)
    } else if has_extension(path, &["npz"]) {
        Files::default().read_npz(path, None)?.into_type(DType::U8)
    } else {
        Files::default().read_bin(path, DType::U8)
    };
    let image = image.map_err(|error| error.in_file(path))?;
    match image.len() {
        0 => Err(Error::new("the image is empty").in_file(path)),
        size => image.reshape(&[1, 1, 1, size]),
    }
}
