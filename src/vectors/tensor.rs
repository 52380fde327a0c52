//! The forms that a tensor takes in a vector file.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::formats::files::{Files, has_extension};
use crate::formats::npy::{Array, ArrayHeader, read_npy_if};
use crate::formats::yaml::{Node, NodeContent, Slot};
use crate::formats::{memh, scalar};
use crate::num::Rng;
use crate::tensor::{MAX_ELEMENTS, element_count};
use crate::{DType, Error, Result, Tensor};

pub(super) const KEYS: [&str; 7] = ["dtype", "shape", "data", "file", "key", "random", "range"];

/// A tensor that can be loaded.
pub(crate) struct TensorEntry {
    pub name: String,
    pub line: Option<usize>,
    shape: Option<Vec<usize>>,
    form: TensorForm,
}

enum TensorForm {
    Inline(Tensor),
    Random { dtype: DType, seed: u64, min: f64, max: f64 },
    Range { dtype: DType, from: i64, count: usize },
    Npy { path: PathBuf, dtype: Option<DType> },
    Npz { path: PathBuf, key: Option<String>, dtype: Option<DType> },
    Memh { path: PathBuf, dtype: DType },
    Bin { path: PathBuf, dtype: DType },
}

impl TensorEntry {
    /// `implied` is the type if the text names none.
    pub fn parse(name: &str, node: &Node, implied: Option<DType>, folder: &Path) -> Result<Self> {
        if !matches!(node.content, NodeContent::Map(_)) {
            return Err(node
                .error("a tensor is a map, such as {dtype: i32, data: [1, 2]} or {file: x.npy}"));
        }
        let [dtype, shape, data, file, key, random, range] = node.destructure(KEYS)?;
        let named_type = dtype.optional(|node| node.read(str::parse::<DType>))?;
        let dtype = || named_type.or(implied).ok_or_else(|| node.error("`dtype` is missing"));
        let declared = shape.optional(read_shape)?;
        if [data, file, random, range].iter().filter(|field| field.node.is_some()).count() != 1 {
            return Err(
                node.error("a tensor needs exactly one of `data`, `file`, `random` and `range`")
            );
        }
        let key = key.optional(Node::text)?.map(str::to_owned);
        let path = file.optional(Node::text)?.map(|file| folder.join(file));
        let form = match path {
            Some(path) if has_extension(&path, &["npz"]) => {
                TensorForm::Npz { path, key, dtype: named_type }
            }
            _ if key.is_some() => {
                return Err(node.error("`key` names an array in an .npz file, and there is none"));
            }
            Some(path) if has_extension(&path, &["npy"]) => {
                TensorForm::Npy { path, dtype: named_type }
            }
            Some(path) if has_extension(&path, memh::EXTENSIONS) => {
                TensorForm::Memh { path, dtype: dtype()? }
            }
            Some(path) if has_extension(&path, &["bin"]) => {
                TensorForm::Bin { path, dtype: dtype().unwrap_or(DType::U8) }
            }
            Some(_) => {
                return Err(node.error(
                    "`file` must end in .npy or .npz, for raw bytes in .bin, or for a $writememh \
                     dump in .memh, .mem, .hex or .txt",
                ));
            }
            None if data.node.is_some() => {
                TensorForm::Inline(read_inline(data, dtype()?, declared.as_deref())?)
            }
            None if random.node.is_some() => {
                let (dtype, _) = (dtype()?, shape.required(Ok)?);
                random.required(|node| read_random(node, dtype))?
            }
            None => {
                let dtype = dtype()?;
                range.required(|node| read_range(node, dtype))?
            }
        };
        Ok(Self { name: name.to_owned(), line: Some(node.line), shape: declared, form })
    }

    pub fn given(name: &str, tensor: Tensor) -> Self {
        Self { name: name.to_owned(), line: None, shape: None, form: TensorForm::Inline(tensor) }
    }

    /// Whether the case says what type it has, and not just a NumPy file.
    pub fn states_type(&self) -> bool {
        !matches!(
            self.form,
            TensorForm::Npy { dtype: None, .. } | TensorForm::Npz { dtype: None, .. }
        )
    }

    /// Says which tensor an error is about.
    pub fn blame(&self, role: &str, error: Error) -> Error {
        error.nested().about(format_args!("{role} `{}`", self.name)).at_line(self.line)
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.form {
            TensorForm::Npy { path, .. }
            | TensorForm::Npz { path, .. }
            | TensorForm::Bin { path, .. }
            | TensorForm::Memh { path, .. } => Some(path),
            _ => None,
        }
    }

    pub fn weight(&self, file_size: impl Fn(&Path) -> u64) -> u64 {
        match &self.form {
            TensorForm::Random { .. } => 4 * self.shape.iter().flatten().product::<usize>() as u64,
            TensorForm::Range { count, .. } => 4 * *count as u64,
            TensorForm::Inline(tensor) => tensor.bytes().len() as u64,
            _ => self.path().map_or(0, file_size),
        }
    }

    pub fn load(&self, files: &Files) -> Result<Array> {
        let typed = |array: Array, dtype: Option<DType>| match dtype {
            Some(dtype) => array.rounded_to(dtype).map(|tensor| Array { tensor, wide: false }),
            None => Ok(array),
        };
        let exact = |tensor| Array { tensor, wide: false };
        let fits = |header: &ArrayHeader| self.admits(&header.shape);
        let array = match self.form {
            TensorForm::Inline(ref tensor) => exact(tensor.clone()),
            TensorForm::Random { dtype, seed, min, max } => {
                let mut rng = Rng::new(seed);
                let draw = |_| match dtype {
                    DType::F64 => rng.uniform(min, max),
                    DType::F32 => (rng.uniform(min, max) as f32).into(),
                    DType::Bf16 => scalar::nearest_bf16(rng.uniform(min, max), || Ordering::Equal),
                    _ => rng.between(min as i64, max as i64) as f64,
                };
                exact(Tensor::from_fn(dtype, self.shape.as_deref().unwrap_or_default(), draw)?)
            }
            TensorForm::Range { dtype, from, count } => {
                exact(Tensor::from_fn(dtype, &[count], |i| (from + i as i64) as f64)?)
            }
            TensorForm::Npy { ref path, dtype } => {
                typed(read_npy_if(files.open(path)?, fits).map_err(|e| e.in_file(path))?, dtype)?
            }
            TensorForm::Npz { ref path, ref key, dtype } => {
                typed(files.read_npz_if(path, key.as_deref(), fits)?, dtype)?
            }
            TensorForm::Memh { ref path, dtype } => exact(files.read_memh(path, dtype)?),
            TensorForm::Bin { ref path, dtype } => exact(files.read_bin(path, dtype)?),
        };
        let Some(shape) = &self.shape else { return Ok(array) };
        Ok(Array { tensor: array.tensor.reshape(shape)?, ..array })
    }

    /// Fails unless a file's array of shape `found` is flat, or has `shape` but for sizes of 1.
    fn admits(&self, found: &[usize]) -> Result<()> {
        let Some(shape) = &self.shape else { return Ok(()) };
        let sizes = |shape: &[usize]| shape.iter().copied().filter(|&n| n != 1).collect::<Vec<_>>();
        if sizes(found) != sizes(shape) && found != [shape.iter().product::<usize>()] {
            bail!("`shape` is {shape:?}, but the file's is {found:?}");
        }
        Ok(())
    }
}

pub(crate) fn read_shape(node: &Node) -> Result<Vec<usize>> {
    let size = |item: &Node| match item.read(scalar::integer)? {
        size @ 0.. => Ok(size.try_into().unwrap_or(usize::MAX)),
        size => Err(item.error(format_args!("a dimension cannot be {size}"))),
    };
    let shape = node.items()?.iter().map(size).collect::<Result<Vec<_>>>()?;
    element_count(&shape).map(|_| shape)
}

/// Flat or nested lists. Nested ones must have the declared shape, if there is one.
pub(crate) fn read_inline(data: Slot, dtype: DType, declared: Option<&[usize]>) -> Result<Tensor> {
    fn flatten(node: &Node, shape: &[usize], dtype: DType, values: &mut Vec<f64>) -> Result<()> {
        match (&node.content, shape) {
            (NodeContent::List(items), [size, inner @ ..]) if items.len() == *size => {
                items.iter().try_for_each(|item| flatten(item, inner, dtype, values))
            }
            (NodeContent::List(_), _) | (_, [_, ..]) => {
                Err(node.error("the nested lists differ in length or depth"))
            }
            _ => node.read(|text| scalar::number(text, dtype)).map(|value| values.push(value)),
        }
    }
    data.required(|node| {
        let levels = std::iter::successors(node.items().ok(), |items| items.first()?.items().ok());
        let (nested, mut values): (Vec<_>, _) = (levels.map(<[_]>::len).collect(), Vec::new());
        flatten(node, &nested, dtype, &mut values)?;
        match declared {
            Some(shape) if nested.len() > 1 && nested != shape && !values.is_empty() => {
                bail!("the nested lists have shape {nested:?}, but `shape` is {shape:?}")
            }
            _ => Tensor::from_values(dtype, declared.unwrap_or(&nested), &values),
        }
    })
}

fn read_random(node: &Node, dtype: DType) -> Result<TensorForm> {
    let [seed, min, max] = node.destructure(["seed", "min", "max"])?;
    let seed = seed.required(|node| {
        u64::try_from(node.read(scalar::integer)?)
            .map_err(|_| Error::new("a seed lies in 0..2^64-1"))
    })?;
    let whole = dtype.limits().map_or((-1.0, 1.0), |limits| (limits.min as f64, limits.max as f64));
    let end = |field: Slot| field.optional(|node| node.read(|text| scalar::number(text, dtype)));
    let (min, max) = (end(min)?.unwrap_or(whole.0), end(max)?.unwrap_or(whole.1));
    if !(min.is_finite() && max.is_finite() && min <= max) {
        bail!("`min` and `max` must be finite and in order, but they are {min} and {max}");
    }
    Ok(TensorForm::Random { dtype, seed, min, max })
}

fn read_range(node: &Node, dtype: DType) -> Result<TensorForm> {
    let end = |field: Slot| {
        field.required(|node| {
            node.read(|text| scalar::number(text, dtype).and_then(|_| scalar::integer(text)))
        })
    };
    let [from, to] = node.destructure(["from", "to"])?;
    let (from, to) = (end(from)?, end(to)?);
    if from.unsigned_abs().max(to.unsigned_abs()) > 1 << 53 {
        bail!("a range must lie within 2^53 of zero");
    }
    match to - from + 1 {
        ..=0 => bail!("`from` is {from}, which is above `to`, {to}"),
        count if count > MAX_ELEMENTS as i128 => {
            bail!(
                Limit: "{count} elements are past the limit of {MAX_ELEMENTS}; `qdmsim diff` covers \
                 whole domains"
            )
        }
        count => Ok(TensorForm::Range { dtype, from: from as i64, count: count as usize }),
    }
}
