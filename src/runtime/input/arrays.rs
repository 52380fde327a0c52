//! Inputs from npy and npz files, which may hold a stack of them.

use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::formats::files::has_extension;
use crate::formats::npy::{self, ArrayReader, Npz};
use crate::{DType, Error, Model, Result, Tensor, TensorSpec};

/// For each inference, a tensor for each of the model's inputs.
pub(crate) type Batches<'a> = Box<dyn ExactSizeIterator<Item = Result<Vec<Tensor>>> + 'a>;

/// An npz with an array for each input, or an npy for a model that has one input.
///
/// Other arrays are ignored, so a dump of all tensors serves as an input too.
pub(crate) struct ArrayFile<'m> {
    model: &'m Model,
    path: PathBuf,
    /// For each input, a handle of its own and its key; nothing for an npy.
    members: Vec<(Npz, String)>,
}

impl<'m> ArrayFile<'m> {
    pub fn open(model: &'m Model, path: &Path) -> Result<Self> {
        let members = match model.inputs() {
            all if !has_extension(path, &["npy"]) => {
                all.iter().map(|spec| member(model, spec, path)).collect()
            }
            [_] => Ok(Vec::new()),
            _ => Err(Error::new(format!(
                "an npy holds one array; save {} in an npz",
                model.wanted()
            ))),
        };
        Ok(Self { model, path: path.to_owned(), members: members.map_err(|it| it.in_file(path))? })
    }

    /// Each is read when it is asked for. Shapes are checked first.
    pub fn batches(&mut self) -> Result<Batches<'_>> {
        let Self { model, path, members } = self;
        let path = &*path;
        let readers: Result<Vec<_>> = match members.is_empty() {
            true => ArrayReader::of_file(npy::open(path)?).map(|only| vec![only]),
            false => members.iter_mut().map(|(npz, key)| npz.reader(key)).collect(),
        };
        let mut readers = readers.map_err(|error| error.in_file(path))?;
        let shapes: Vec<_> = readers.iter().map(|it| &it.header.shape[..]).collect();
        let (count, shapes) = stacks(model, &shapes).map_err(|error| error.in_file(path))?;
        Ok(Box::new((0..count).map(move |_| {
            let parts =
                readers.iter_mut().zip(&shapes).map(|(it, shape)| Ok(it.read(shape)?.tensor));
            parts.collect::<Result<_>>().map_err(|error| error.in_file(path))
        })))
    }
}

fn member(model: &Model, spec: &TensorSpec, path: &Path) -> Result<(Npz, String)> {
    let npz = match Npz::new(path, npy::open(path)?) {
        Err(_) if !has_extension(path, &["npz"]) => bail!(
            "this is no npy or npz file, nor named as a JPEG or PNG; convert a picture, or write a \
             raw frame with numpy.save as {}",
            model.wanted()
        ),
        opened => opened?,
    };
    let keys = npz.keys();
    let Some(key) = key_of(model, spec, &keys) else {
        let found: Vec<_> = keys.iter().take(8).map(|key| format!("`{key}`")).collect();
        let found = if found.is_empty() { "none".into() } else { found.join(", ") };
        bail!("no array `{}` (found {found}); the model wants {}", spec.name, model.wanted());
    };
    Ok((npz, key.to_owned()))
}

/// The same for tensors in memory, which are given by name.
pub(crate) fn unstack<'a>(model: &Model, given: &[(&str, &'a Tensor)]) -> Result<Batches<'a>> {
    given.iter().try_for_each(|(name, _)| model.input(name).map(drop))?;
    let find = |spec: &TensorSpec| match given.iter().find(|(name, _)| *name == spec.name) {
        Some(&(_, tensor)) => Ok(tensor),
        None => bail!("input `{}` is missing; the model wants {}", spec.name, model.wanted()),
    };
    let tensors = model.inputs().iter().map(find).collect::<Result<Vec<_>>>()?;
    let (count, shapes) = stacks(model, &Vec::from_iter(tensors.iter().map(|it| it.shape())))?;
    Ok(Box::new((0..count).map(move |index| {
        let part = |(all, shape): (&&Tensor, &Vec<usize>)| {
            let size = all.bytes().len() / count;
            Tensor::from_bytes(all.dtype(), shape, &all.bytes()[index * size..][..size])
        };
        tensors.iter().zip(&shapes).map(part).collect()
    })))
}

/// How many inferences arrays of these shapes hold, and the shapes of one.
fn stacks(model: &Model, shapes: &[&[usize]]) -> Result<(usize, Vec<Vec<usize>>)> {
    let stacks = model.inputs().iter().zip(shapes).map(|(spec, shape)| stack(spec, shape));
    let (counts, shapes): (Vec<_>, Vec<_>) = stacks.collect::<Result<_>>()?;
    let count = counts.first().copied().unwrap_or(1);
    if let Some(other) = counts.iter().position(|&it| it != count) {
        let [first, name] = [0, other].map(|at| model.inputs()[at].name());
        bail!("`{first}` holds {count} inputs, and `{name}` {}; stack them alike", counts[other]);
    }
    Ok((count, shapes))
}

/// A stack's first size is a multiple of the batch, or comes before it.
fn stack(spec: &TensorSpec, shape: &[usize]) -> Result<(usize, Vec<usize>)> {
    let Err(misfit) = spec.layout(shape) else { return Ok((1, shape.to_vec())) };
    let Some((&first @ 1.., rest)) = shape.split_first() else { return Err(misfit) };
    let joined = [spec.batch(), spec.shape[0]].into_iter().filter(|&n| first.is_multiple_of(n));
    let joined = joined.map(|n| (first / n, [&[n], rest].concat()));
    let apart = (rest.first() == Some(&spec.batch())).then(|| (first, rest.to_vec()));
    joined.chain(apart).find(|(_, one)| spec.layout(one).is_ok()).ok_or(misfit)
}

/// Which of an archive's `keys` holds the input `spec`.
///
/// Besides its name, that is the key under which the vendor's `model_runner.py` dumps an 8-bit
/// input, or the one that `numpy.savez` gives an only array.
pub(crate) fn key_of<'k>(model: &Model, spec: &TensorSpec, keys: &'k [String]) -> Option<&'k str> {
    let inputs = model.inputs();
    let is_only_u8 = inputs.iter().filter(|input| input.dtype == DType::U8).count() == 1;
    let candidates = [
        Some(spec.name.clone()),
        (spec.dtype == DType::I8).then(|| format!("{}_si8", spec.name)),
        (spec.dtype == DType::U8).then(|| format!("{}_ui8", spec.name)),
        // By a slip, that script leaves the name out.
        (spec.dtype == DType::U8 && is_only_u8).then(|| "_ui8".to_owned()),
        (inputs.len() == 1 && keys.len() == 1).then(|| "arr_0".to_owned()),
    ];
    let found = candidates.iter().flatten().find_map(|name| keys.iter().find(|key| *key == name));
    found.map(String::as_str)
}
