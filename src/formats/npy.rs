//! NumPy's `.npy` and `.npz` files.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use npyz::half::f16;
use npyz::{Endianness, NpyHeader, Order, TypeChar, WriterBuilder};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::kind::FileKind;
use super::{scalar, zip64};
use crate::error::{InFile, bail};
use crate::tensor::element_count;
use crate::{DType, Error, Result, Tensor, names};

/// NumPy refuses longer headers too.
const MAX_HEADER: usize = 10_000;

/// An open file, on disk or in memory.
pub(crate) trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Opens a regular file. A pipe or a device could block for ever.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Source>> {
    if !path.metadata().in_file(path)?.is_file() {
        return Err(Error::new("this is not a regular file").in_file(path));
    }
    Ok(Box::new(BufReader::new(File::open(path).in_file(path)?)))
}

/// An array as it was read. float16 has become f32, and bool u8.
#[derive(Clone, Debug)]
pub(crate) struct Array {
    pub tensor: Tensor,
    /// The file held 64-bit numbers, which are NumPy's defaults and so say little about the type
    /// that was meant. Integers became the first of i32, u32 and f64 that holds them all.
    pub wide: bool,
}

impl Array {
    /// The same values as `dtype`, which must hold each exactly. u16 stands for the bits of bf16.
    /// Only a wide array passes between integers and floats.
    pub fn into_type(self, dtype: DType) -> Result<Tensor> {
        match self.tensor.dtype() {
            DType::U16 if dtype == DType::Bf16 => Ok(self.tensor.reinterpret(dtype)),
            found if self.wide || found.is_float() == dtype.is_float() => {
                self.tensor.convert(dtype)
            }
            found => bail!("the type is {found}, but {dtype} is needed"),
        }
    }

    /// Like [`Array::into_type`], but a float is rounded once, as its text would be.
    pub fn rounded_to(self, dtype: DType) -> Result<Tensor> {
        let (tensor, found) = (&self.tensor, self.tensor.dtype());
        if !(found.is_float() && dtype.is_float() && dtype.size() < found.size()) {
            return self.into_type(dtype);
        }
        let round = |value: f64| match dtype {
            DType::Bf16 if value.is_finite() => scalar::nearest_bf16(value, || Ordering::Equal),
            _ => f64::from(value as f32),
        };
        if let Some(index) = tensor.values().position(|v| v.is_finite() && !round(v).is_finite()) {
            bail!("element {index} is {:e}, which is too large for {dtype}", tensor.value(index));
        }
        Tensor::from_fn(dtype, tensor.shape(), |index| round(tensor.value(index)))
    }
}

/// What is known of an array before its elements are read.
pub(crate) struct ArrayHeader {
    /// The type that it will have; but i32 for 64-bit integers, whatever their values need.
    pub dtype: DType,
    pub shape: Vec<usize>,
    /// As [`Array::wide`].
    pub wide: bool,
}

pub(crate) fn read_npy(path: &Path) -> Result<Array> {
    read_npy_if(open(path)?, |_| Ok(())).map_err(|error| error.in_file(path))
}

/// Reads an npy file, unless `accept` refuses its header.
pub(crate) fn read_npy_if(
    source: Box<dyn Source>,
    accept: impl FnOnce(&ArrayHeader) -> Result<()>,
) -> Result<Array> {
    ArrayReader::of_file(source)?.whole_if(accept)
}

/// An open `.npz` file.
pub(crate) struct Npz {
    path: PathBuf,
    archive: ZipArchive<Box<dyn Source>>,
    keys: Vec<String>,
    sorted_keys: OnceCell<Vec<String>>,
}

impl Npz {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(path, open(path)?)
    }

    pub fn new(path: &Path, mut source: Box<dyn Source>) -> Result<Self> {
        let head = FileKind::head(&mut source).in_file(path)?;
        let archive = match FileKind::signed(&head) {
            Some(FileKind::Npz) => ZipArchive::new(zip64::mended(source).in_file(path)?)
                .map_err(|cause| format!("the npz file is truncated or damaged ({cause})")),
            Some(other) => Err(format!("this is {other}, not an npz file")),
            None => Err("not an npz file; write it with numpy.savez".into()),
        };
        let mut archive = archive.in_file(path)?;
        let names: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
        // NumPy takes a member for an array by its contents, whatever it is called.
        let key = |name: String| match name.strip_suffix(".npy") {
            Some(key) => Some(key.to_owned()),
            None => {
                let head = FileKind::head(archive.by_name(&name).ok()?).ok()?;
                (FileKind::signed(&head) == Some(FileKind::Npy)).then_some(name)
            }
        };
        let keys = names.into_iter().filter_map(key).collect();
        Ok(Self { path: path.to_owned(), archive, keys, sorted_keys: OnceCell::new() })
    }

    /// The names of the arrays, in the file's order.
    pub fn keys(&self) -> Vec<String> {
        self.keys.clone()
    }

    /// The name of the only array.
    pub fn sole_key(&self) -> Result<String> {
        match &self.keys[..] {
            [only] => Ok(only.clone()),
            keys => {
                bail!("{} holds {} arrays; name one with `key`", self.path.display(), keys.len())
            }
        }
    }

    fn index(&self, key: &str) -> Option<usize> {
        let index = |name: &str| self.archive.index_for_name(name);
        index(&format!("{key}.npy")).or_else(|| index(key))
    }

    pub fn read(&mut self, key: &str) -> Result<Array> {
        self.read_if(key, |_| Ok(()))
    }

    /// Reads an array, unless `accept` refuses its header. Nothing is inflated before that.
    pub fn read_if(
        &mut self,
        key: &str,
        accept: impl FnOnce(&ArrayHeader) -> Result<()>,
    ) -> Result<Array> {
        self.reader(key)?.whole_if(accept)
    }

    /// Starts to read an array.
    pub fn reader(&mut self, key: &str) -> Result<ArrayReader<'_>> {
        let Some(index) = self.index(key) else { return Err(self.unknown(key)) };
        let origin = Some((self.path.clone(), key.to_owned()));
        let archive = &mut self.archive;
        let start = move || {
            // Moved, so that the reader may outlive this closure.
            let archive = archive;
            let member = archive.by_index_raw(index).map_err(|cause| damaged(cause.into()))?;
            let (size, method) = (member.size(), member.compression());
            if member.encrypted() || !zip::SUPPORTED_COMPRESSION_METHODS.contains(&method) {
                bail!(
                    Unsupported: "it is encrypted, or compressed by a method other than deflate, \
                     such as bzip2; write it with numpy.savez or savez_compressed"
                );
            }
            drop(member);
            let member = archive.by_index(index).map_err(|cause| damaged(cause.into()))?;
            ArrayReader::new(Box::new(member), size)
        };
        let reader = start().map_err(|error| locate(&origin, error))?;
        Ok(ArrayReader { origin, ..reader })
    }

    /// In a large archive only the key's neighbours in the alphabet are tried as suggestions, so
    /// that many missing keys do not take quadratic time.
    fn unknown(&self, key: &str) -> Error {
        const TRIED: usize = 64;
        let near = if self.keys.len() <= TRIED {
            &self.keys[..]
        } else {
            let sorted = self.sorted_keys.get_or_init(|| {
                let mut keys = self.keys.clone();
                keys.sort();
                keys
            });
            let place = sorted.partition_point(|known| known.as_str() < key);
            &sorted[place.saturating_sub(TRIED / 2).min(sorted.len() - TRIED)..][..TRIED]
        };
        let near: Vec<_> = near.iter().map(String::as_str).collect();
        names::unknown("key", key, &near).in_file(&self.path)
    }
}

fn damaged(cause: io::Error) -> Error {
    Error::new(format_args!("the file is truncated or damaged ({cause}); write it again"))
}

/// Reads the header, having bounded what its parser may allocate and how deep it may recurse.
fn read_header(reader: &mut impl Read) -> Result<(NpyHeader, u64)> {
    let mut bytes = vec![0; 12];
    reader.read_exact(&mut bytes).map_err(damaged)?;
    let (start, length) = match bytes[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', 1, _, a, b, ..] => {
            (10, 10 + u16::from_le_bytes([a, b]) as usize)
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', _, _, a, b, c, d] => {
            (12, 12 + u32::from_le_bytes([a, b, c, d]) as usize)
        }
        _ => match FileKind::signed(&bytes) {
            Some(other) if other != FileKind::Npy => bail!("this is {other}, not an npy file"),
            _ => bail!("not an npy file; write it with numpy.save"),
        },
    };
    if !(12..=MAX_HEADER).contains(&length) {
        bail!(Limit: "the npy header has {length} bytes; the limit is {MAX_HEADER}");
    }
    bytes.resize(length, 0);
    reader.read_exact(&mut bytes[12..]).map_err(damaged)?;
    if bytes[start..].iter().filter(|byte| b"([{".contains(byte)).count() > 4 {
        bail!("structured arrays are not supported; save each field as an array of numbers");
    }
    let Ok(header) = NpyHeader::from_reader(&bytes[..]) else {
        bail!(
            "the npy header {:.200} is not in the form that NumPy writes; load the array with \
             NumPy and save it again",
            String::from_utf8_lossy(&bytes[start..]).trim()
        );
    };
    Ok((header, length as u64))
}

/// An array whose header has been read. Its elements can be taken a part at a time.
pub(crate) struct ArrayReader<'a> {
    pub header: ArrayHeader,
    elements: Box<dyn Read + 'a>,
    /// A type of the element's size to read it into.
    stored: DType,
    scalar: npyz::TypeStr,
    is_transposed: bool,
    /// In bytes.
    left: u64,
    /// The archive and key, for errors.
    origin: Option<(PathBuf, String)>,
}

fn locate(origin: &Option<(PathBuf, String)>, error: Error) -> Error {
    origin
        .iter()
        .fold(error, |it, (path, key)| it.about(format_args!("array `{key}`")).in_file(path))
}

impl<'a> ArrayReader<'a> {
    pub fn of_file(mut source: Box<dyn Source>) -> Result<Self> {
        let size = source.seek(SeekFrom::End(0)).map_err(damaged)?;
        source.rewind().map_err(damaged)?;
        Self::new(source, size)
    }

    fn new(mut elements: Box<dyn Read + 'a>, file_size: u64) -> Result<Self> {
        let (header, header_size) = read_header(&mut elements)?;
        let unsupported = || {
            let found = header.dtype().descr();
            Error::new(format_args!("NumPy type {found} is not supported; save integers or floats"))
        };
        let npyz::DType::Plain(scalar) = header.dtype() else { return Err(unsupported()) };
        let (stored, dtype) = match (scalar.type_char(), scalar.size_field()) {
            (TypeChar::Int, 1) => (DType::I8, DType::I8),
            (TypeChar::Uint | TypeChar::Bool, 1) => (DType::U8, DType::U8),
            (TypeChar::Int, 2) => (DType::I16, DType::I16),
            (TypeChar::Uint, 2) => (DType::U16, DType::U16),
            (TypeChar::Int, 4) => (DType::I32, DType::I32),
            (TypeChar::Uint, 4) => (DType::U32, DType::U32),
            (TypeChar::Int | TypeChar::Uint, 8) => (DType::F64, DType::I32),
            (TypeChar::Float, 2) => (DType::U16, DType::F32),
            (TypeChar::Float, 4) => (DType::F32, DType::F32),
            (TypeChar::Float, 8) => (DType::F64, DType::F64),
            _ => return Err(unsupported()),
        };
        let shape: Vec<_> =
            header.shape().iter().map(|&n| n.try_into().unwrap_or(usize::MAX)).collect();
        let needed = element_count(&shape)? as u64 * stored.size() as u64;
        let present = file_size.saturating_sub(header_size);
        if needed != present {
            let fault = if present < needed { "is truncated" } else { "has extra data" };
            bail!(
                "the file {fault}: shape {shape:?} needs {needed} bytes, but there are {present}"
            );
        }
        Ok(Self {
            is_transposed: header.order() == Order::Fortran,
            header: ArrayHeader { dtype, shape, wide: stored == DType::F64 },
            elements,
            stored,
            scalar,
            left: needed,
            origin: None,
        })
    }

    fn whole_if(mut self, accept: impl FnOnce(&ArrayHeader) -> Result<()>) -> Result<Array> {
        accept(&self.header).map_err(|error| locate(&self.origin, error))?;
        self.read(&self.header.shape.clone())
    }

    /// The next elements in row-major order, as many as `shape` has.
    pub fn read(&mut self, shape: &[usize]) -> Result<Array> {
        let tensor = self.take(shape).map_err(|error| locate(&self.origin, error))?;
        Ok(Array { tensor, wide: self.header.wide })
    }

    fn take(&mut self, shape: &[usize]) -> Result<Tensor> {
        let mut tensor = Tensor::zeros(self.stored, shape)?;
        let is_transposed = std::mem::take(&mut self.is_transposed);
        if is_transposed && shape == self.header.shape {
            read_transposed(&mut self.elements, &mut tensor).map_err(damaged)?;
        } else {
            // Its parts are spread over the whole file.
            if is_transposed {
                let mut whole = Tensor::zeros(self.stored, &self.header.shape)?;
                read_transposed(&mut self.elements, &mut whole).map_err(damaged)?;
                self.expect_end()?;
                self.elements = Box::new(io::Cursor::new(whole.bytes().to_vec()));
            }
            self.elements.read_exact(tensor.bytes_mut()).map_err(damaged)?;
        }
        self.left -= tensor.bytes().len() as u64;
        if self.left == 0 {
            self.expect_end()?;
        }
        if self.scalar.endianness() == Endianness::Big {
            tensor.bytes_mut().chunks_exact_mut(self.stored.size()).for_each(<[u8]>::reverse);
        }
        match (self.stored, self.header.dtype) {
            (DType::F64, DType::I32) => {
                narrow_integers(tensor, self.scalar.type_char() == TypeChar::Int)
            }
            (DType::U16, DType::F32) => {
                let halves = tensor.view::<u16>();
                Tensor::from_fn(DType::F32, shape, |index| f16::from_bits(halves[index]).into())
            }
            _ => Ok(tensor),
        }
    }

    /// A zip member's checksum is verified when its end is reached.
    fn expect_end(&mut self) -> Result<()> {
        if self.elements.read(&mut [0]).map_err(damaged)? != 0 {
            bail!("the file has extra data after the array");
        }
        Ok(())
    }
}

/// Reads elements whose first index runs fastest, without a second copy of the tensor.
fn read_transposed(reader: &mut impl Read, tensor: &mut Tensor) -> io::Result<()> {
    let (shape, size, count) = (tensor.shape().to_vec(), tensor.dtype().size(), tensor.len());
    let strides: Vec<usize> = (0..shape.len()).map(|d| shape[d + 1..].iter().product()).collect();
    let mut reader = BufReader::new(reader.take((count * size) as u64));
    let (mut position, mut index) = (vec![0; shape.len()], 0);
    let bytes = tensor.bytes_mut();
    for _ in 0..count {
        reader.read_exact(&mut bytes[index * size..][..size])?;
        for dimension in 0..shape.len() {
            position[dimension] += 1;
            index += strides[dimension];
            if position[dimension] < shape[dimension] {
                break;
            }
            index -= strides[dimension] * shape[dimension];
            position[dimension] = 0;
        }
    }
    Ok(())
}

/// Converts the 64-bit integers that `tensor` holds in place of its floats.
fn narrow_integers(mut tensor: Tensor, signed: bool) -> Result<Tensor> {
    let (mut min, mut max) = (0.0, 0.0);
    for (index, word) in tensor.view_mut::<u64>().iter_mut().enumerate() {
        let integer = if signed { i128::from(*word as i64) } else { i128::from(*word) };
        if integer.abs() > 1 << 53 {
            bail!("element {index} is {integer}, which no supported type can hold");
        }
        let value = integer as i64 as f64;
        (min, max, *word) = (value.min(min), value.max(max), value.to_bits());
    }
    let fitting = [DType::I32, DType::U32].into_iter().find(|t| t.holds(min) && t.holds(max));
    tensor.convert(fitting.unwrap_or(DType::F64))
}

/// Writes one `.npy` array. bf16 is written as u16.
pub(crate) fn write_npy(sink: &mut impl Write, tensor: &Tensor) -> Result<()> {
    let dtype = tensor.dtype();
    let kind = match dtype {
        DType::F32 | DType::F64 => 'f',
        DType::I8 | DType::I16 | DType::I32 => 'i',
        DType::U8 | DType::U16 | DType::U32 | DType::Bf16 => 'u',
    };
    let order = if dtype.size() == 1 { '|' } else { '<' };
    let scalar = format!("{order}{kind}{}", dtype.size()).parse().map_err(Error::new)?;
    let shape: Vec<_> = tensor.shape().iter().map(|&size| size as u64).collect();
    let options = npyz::WriteOptions::new_header_only().dtype(npyz::DType::Plain(scalar));
    let sink = options.shape(&shape).writer(sink).write_header_only().map_err(Error::new)?;
    sink.write_all(tensor.bytes()).map_err(Error::new)
}

/// Writes an `.npz` file, one array at a time. Members are stored undeflated and undated, so the
/// same arrays always give the same bytes.
pub(crate) struct NpzWriter<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> NpzWriter<W> {
    pub fn new(sink: W) -> Self {
        Self(ZipWriter::new(sink))
    }

    pub fn add(&mut self, key: &str, tensor: &Tensor) -> Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .last_modified_time(zip::DateTime::default())
            .system(zip::System::Unix)
            .unix_permissions(0o644);
        self.0.start_file(format!("{key}.npy"), options).map_err(Error::new)?;
        write_npy(&mut self.0, tensor)
    }

    pub fn finish(self) -> Result<()> {
        self.0.finish().map(drop).map_err(Error::new)
    }
}
