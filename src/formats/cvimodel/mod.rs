//! The `.cvimodel` container: a header, one FlatBuffer of tables, then the sections end to end.

mod arguments;
mod image;
mod md5;
#[rustfmt::skip]
#[allow(unsafe_code, dead_code, unused, missing_docs, clippy::all)]
mod schema;
mod spec;
mod tables;

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

pub(crate) use arguments::Arguments;
pub(crate) use image::Padding;
pub(crate) use spec::{GlobalAddress, HOST, PRIVATE, REGIONS, SHARED, WEIGHTS};
pub use spec::{TensorAdvice, TensorSpec};

use crate::error::bail;
use crate::formats::npy;
use crate::{Chip, Error, ErrorKind, Result, Warning, WarningKind};

/// The largest model file, and the most global memory that one program may ask for.
const MAX_BYTES: usize = 1 << 30;
/// The most bytes of commands in one file, after decompression.
const MAX_COMMAND_BYTES: usize = 1 << 27;

pub(crate) const MAGIC: &[u8] = b"CviModel";
const NEWEST_MINOR: u8 = 4;

/// A model file whose tables are consistent. Its commands are not decoded yet.
pub(crate) struct ModelFile {
    pub header: Header,
    /// The file up to their end, and where they start.
    pub weights: (Vec<u8>, usize),
    /// By the offset at which each weight starts.
    pub weight_names: BTreeMap<usize, String>,
    pub sections: Vec<StoredSection>,
    pub programs: Vec<StoredProgram>,
}

/// What a file says about itself.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub name: String,
    pub chip: Chip,
    pub format_version: String,
    pub compiler: String,
    pub built: String,
    pub bytes: usize,
    pub md5: String,
    pub checksum: Checksum,
    /// Of all programs, decompressed.
    pub command_bytes: usize,
    pub has_compressed_commands: bool,
    /// What is irregular about the file.
    pub warnings: Vec<Warning>,
}

/// What the MD5 in a model's header says about the rest of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Checksum {
    /// The file is as it was written.
    Correct,
    /// The file is damaged or was edited.
    Wrong,
    /// Nothing: the vendor's `model_tool` writes none when it merges or compresses models.
    Unset,
}

/// A section of commands, decompressed.
pub(crate) struct StoredSection {
    pub name: String,
    pub is_dmabuf: bool,
    pub was_compressed: bool,
    pub bytes: Vec<u8>,
}

/// One network. Merged files hold several, which share the weights.
#[derive(Clone)]
pub(crate) struct StoredProgram {
    /// In the order in which they are computed.
    pub tensors: Vec<TensorSpec>,
    pub inputs: Vec<TensorSpec>,
    pub outputs: Vec<TensorSpec>,
    pub routines: Vec<StoredRoutine>,
    /// Bytes in each region; 0 for one that the program lacks.
    pub regions: [usize; REGIONS],
    /// Old files have one buffer behind both base registers, which is counted as [`SHARED`].
    pub private_is_shared: bool,
}

#[derive(Clone)]
pub(crate) enum StoredRoutine {
    /// An index into [`ModelFile::sections`].
    Tpu(usize),
    Cpu(Box<Call>),
}

/// A call of one of the runtime's host functions.
#[derive(Clone)]
pub(crate) struct Call {
    pub function: String,
    pub arguments: Arguments,
    pub inputs: Vec<TensorSpec>,
    pub outputs: Vec<TensorSpec>,
}

/// The bytes of a file that is not too large to be a model.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_from(npy::open(path)?).map_err(|error| error.in_file(path))
}

pub(crate) fn read_from(mut source: Box<dyn npy::Source>) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(cause).of_kind(ErrorKind::Io);
    let size = source.seek(SeekFrom::End(0)).map_err(unreadable)?;
    if size > MAX_BYTES as u64 {
        bail!(Limit: "the file has {size} bytes; the limit for a model is {MAX_BYTES}");
    }
    let mut bytes = crate::simd::pages::zeros(size as usize);
    source.rewind().and_then(|()| source.read_exact(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

impl ModelFile {
    /// Takes `bytes` whole so that the weights, which are most of them, need no second copy.
    pub fn parse(bytes: Vec<u8>, ignore_checksum: bool) -> Result<Self> {
        check_magic(&bytes)?;
        Self::parse_model(bytes, ignore_checksum).map_err(blame_model)
    }

    fn parse_model(mut bytes: Vec<u8>, ignore_checksum: bool) -> Result<Self> {
        let Frame { chip, stored_md5, version, has_tool_mark, body, tables_size, warnings } =
            Frame::split(&bytes)?;
        let (tables, data) = body.split_at(tables_size);
        let is_summed = |bytes: &[u8]| md5::digest(bytes)[..] == *stored_md5;
        // A model that is taken from a partition or a bundle has other bytes after its own.
        let end = tables::sections_end(tables).ok();
        let own = end.filter(|&end| end < data.len()).map(|end| &body[..tables_size + end]);
        let checksum = if own.is_some_and(is_summed) || is_summed(body) {
            Checksum::Correct
        } else if has_tool_mark && tables::is_reworked(tables).unwrap_or(false) {
            Checksum::Unset
        } else {
            Checksum::Wrong
        };
        let contents = tables::read(tables, data, chip);
        // Sections that are cut off explain a wrong checksum better than the checksum does.
        let truncated = end.is_some_and(|end| end > data.len());
        if checksum == Checksum::Wrong && !ignore_checksum && !truncated {
            let cause = "the MD5 checksum in the header does not match the contents, so the file \
                         is damaged or was edited; copy it again, or use `ignore_checksum`";
            return Err(Error::new(cause).naming("ignore_checksum"));
        }
        let contents = contents?;
        let [major, minor, patch] = contents.version.unwrap_or([version[0], version[1], 0]);
        check_version(major, minor)?;
        let header = Header {
            name: contents.name,
            chip,
            format_version: format!("{major}.{minor}.{patch}"),
            compiler: contents.compiler,
            built: contents.built,
            bytes: bytes.len(),
            md5: stored_md5.iter().map(|byte| format!("{byte:02x}")).collect(),
            checksum,
            command_bytes: contents.sections.iter().map(|section| section.bytes.len()).sum(),
            has_compressed_commands: contents.sections.iter().any(|it| it.was_compressed),
            warnings,
        };
        let data_start = bytes.len() - data.len();
        bytes.truncate(data_start + contents.weights.end);
        bytes.shrink_to_fit();
        Ok(Self {
            header,
            weights: (bytes, data_start + contents.weights.start),
            weight_names: contents.weight_names,
            sections: contents.sections,
            programs: contents.programs,
        })
    }
}

/// The fixed header, and what follows it.
struct Frame<'a> {
    chip: Chip,
    version: [u8; 2],
    stored_md5: &'a [u8],
    /// The header ends as `model_tool` ends it.
    has_tool_mark: bool,
    body: &'a [u8],
    tables_size: usize,
    warnings: Vec<Warning>,
}

impl<'a> Frame<'a> {
    fn split(bytes: &'a [u8]) -> Result<Self> {
        let Some(header) = bytes.first_chunk::<48>() else {
            bail!("the file is truncated inside its header; copy it again");
        };
        let version = [header[12], header[13]];
        check_version(version[0], version[1])?;
        // Version 1.0 has a shorter header, from when there was only one chip.
        let mut warnings = Vec::new();
        let (chip, size) = match version {
            [1, 0] => (Chip::Cv183x, 32),
            _ => (chip(&header[30..46], &mut warnings)?, header.len()),
        };
        let (has_tool_mark, body) = (header[..size].ends_with(b"AA"), &bytes[size..]);
        let tables_size = u32::from_le_bytes([8, 9, 10, 11].map(|at| header[at])) as usize;
        if tables_size > body.len() {
            bail!(
                "the file is truncated: its tables need {tables_size} bytes, but {} follow the \
                 header; copy it again",
                body.len()
            );
        }
        let stored_md5 = &header[14..30];
        Ok(Self { chip, version, stored_md5, has_tool_mark, body, tables_size, warnings })
    }
}

/// Gives an error that has no more telling kind that of a damaged model.
pub(crate) fn blame_model(error: Error) -> Error {
    if error.kind() == ErrorKind::Input { error.of_kind(ErrorKind::Model) } else { error }
}

fn check_magic(bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        bail!("the file is empty; copy the model again");
    }
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        let hint = if bytes.starts_with(b"version https://git-lfs") {
            "it is a Git LFS pointer, so run `git lfs pull`"
        } else {
            "name the .cvimodel file that model_deploy wrote"
        };
        bail!("not a cvimodel: it does not start with `CviModel`; {hint}");
    }
    Ok(())
}

fn chip(field: &[u8], warnings: &mut Vec<Warning>) -> Result<Chip> {
    let name = field.split(|&byte| byte == 0).next().unwrap_or_default().escape_ascii().to_string();
    if name == "mars" {
        let text = "the header names the chip `mars`, an early name of cv181x, and is read as \
                    that; the vendor's simulator refuses the file";
        warnings.push(Warning::new(WarningKind::Model, text));
        return Ok(Chip::Cv181x);
    }
    name.parse().or_else(|_| {
        let known = Chip::ALL.map(Chip::name).join(", ");
        bail!(Unsupported: "the model is for the chip `{name}`, which is not one of {known}")
    })
}

fn check_version(major: u8, minor: u8) -> Result<()> {
    if major != 1 || minor > NEWEST_MINOR {
        bail!(Unsupported: "format version {major}.{minor} is not supported; 1.0 to 1.{NEWEST_MINOR} are");
    }
    Ok(())
}

impl From<planus::Error> for Error {
    fn from(cause: planus::Error) -> Self {
        Self::new(format_args!("the tables are damaged ({cause}); compile the model again"))
    }
}
