//! `*_tensor_info.txt`: what each layer number computes, and where it puts it.
//!
//! A heading `CmdbufN: ...` opens each TPU routine. A line under it is
//! `id name in_group ignore address shape slice local_address type scale`, with `x` for a field
//! that does not apply. Within a layer group each tile of a tensor has a number of its own.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::error::{InFile, bail};
use crate::formats::cvimodel::GlobalAddress;
use crate::formats::npy;
use crate::tensor::element_count;
use crate::{DType, Error, Result};

const MAX_BYTES: u64 = 1 << 26;

/// The compiler's `*_tensor_info.txt`, which names every layer of a build and says where it lies.
#[derive(Clone, Debug)]
pub struct TensorInfo {
    pub(crate) path: Option<PathBuf>,
    pub(crate) entries: Vec<Entry>,
}

impl TensorInfo {
    /// Reads the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self { path: Some(path.to_owned()), entries: read(path)? })
    }

    /// Reads its contents.
    pub fn from_text(text: &str) -> Result<Self> {
        Ok(Self { path: None, entries: parse(text)? })
    }

    /// The scale of each 8-bit layer, by its name.
    pub(crate) fn scales(&self) -> HashMap<&str, f64> {
        (self.entries.iter())
            .filter_map(|entry| Some((&entry.name[..], entry.output.as_ref()?)))
            .filter(|(_, output)| output.dtype.size() == 1 && output.scale.is_finite())
            .map(|(name, output)| (name, output.scale))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub line: usize,
    /// Counts TPU routines from 0.
    pub routine: usize,
    pub layer: u32,
    pub name: String,
    /// `None` for a load of weights and for a store, which bears the stored tensor's name.
    pub output: Option<Output>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Output {
    pub dtype: DType,
    /// Of the whole tensor.
    pub shape: [usize; 4],
    /// Rounded to six decimals.
    pub scale: f64,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Location {
    Global(GlobalAddress),
    /// Some items of the batch and some rows, with all their channels and columns.
    Tile {
        address: usize,
        batch: Range<usize>,
        rows: Range<usize>,
    },
}

/// Whether `scale`, which went through an f32, can be `listed` to six decimals.
pub(crate) fn prints_as(scale: f64, listed: f64) -> bool {
    (scale - listed).abs() <= 5.1e-7 + listed * 2e-7
}

pub(crate) fn read(path: &Path) -> Result<Vec<Entry>> {
    let mut bytes = Vec::new();
    npy::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes).in_file(path)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::new(format!("the limit is {MAX_BYTES} bytes")).in_file(path));
    }
    parse(&String::from_utf8_lossy(&bytes)).map_err(|error| error.in_file(path))
}

fn parse(text: &str) -> Result<Vec<Entry>> {
    const FOREIGN: &str =
        "not a *_tensor_info.txt from model_deploy: it must start with `Cmdbuf1:`";
    let (mut entries, mut routine) = (Vec::new(), None);
    for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
        if text.starts_with("Cmdbuf") {
            routine = Some(routine.map_or(0, |last| last + 1));
        } else if !text.is_empty() && !text.starts_with('#') {
            let entry = routine.ok_or_else(|| Error::new(FOREIGN));
            let entry = entry.and_then(|routine| entry_of(text, line, routine));
            entries.push(entry.map_err(|error| error.at_line(line))?);
        }
    }
    routine.map(|_| entries).ok_or_else(|| Error::new(FOREIGN))
}

fn entry_of(text: &str, line: usize, routine: usize) -> Result<Entry> {
    let fields: Vec<_> = text.split_whitespace().collect();
    // A name may hold spaces, so the fields after it are counted from the end.
    let [id, _, .., in_group, ignore, address, shape, slice, local, dtype, scale] = fields[..]
    else {
        bail!("the line has {} fields, not 10; is the file cut short?", fields.len());
    };
    let name = text[id.len()..].trim_start();
    let mut entry =
        Entry { line, routine, layer: number(id)?, name: without_fields(name, 8), output: None };
    if number::<bool>(ignore)? {
        return Ok(entry);
    }
    let shape = four(shape)?;
    if element_count(&shape)? == 0 {
        bail!("shape {shape:?} is empty");
    }
    let location = if number(in_group)? {
        let [n, items, h, rows] = four(slice)?;
        let (batch, rows) = (n..n.saturating_add(items), h..h.saturating_add(rows));
        if batch.end > shape[0] || rows.end > shape[2] {
            bail!("slice {slice} lies outside shape {shape:?}");
        }
        Location::Tile { address: number::<u32>(local)? as usize, batch, rows }
    } else {
        Location::Global(GlobalAddress::of(number(address)?))
    };
    let dtype = if dtype == "fp32" { DType::F32 } else { dtype.parse()? };
    entry.output = Some(Output { dtype, shape, scale: number(scale)?, location });
    Ok(entry)
}

/// `text` less its last `count` fields.
fn without_fields(text: &str, count: usize) -> String {
    let drop_last =
        |text: &'_ str| text.trim_end_matches(|c: char| !c.is_whitespace()).trim_end().len();
    text[..(0..count).fold(text.len(), |end, _| drop_last(&text[..end]))].to_owned()
}

fn number<T: FromStr<Err: std::fmt::Display>>(field: &str) -> Result<T> {
    field.parse().map_err(|cause| Error::new(format_args!("field `{field}`: {cause}")))
}

fn four(field: &str) -> Result<[usize; 4]> {
    let numbers = field.split(',').map(number).collect::<Result<Vec<_>>>()?;
    numbers.try_into().map_err(|_| Error::new(format_args!("`{field}` is not four numbers")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Cmdbuf1: layer_id, tensor_name\n\
        3 my  conv true false x 2,24,10,10 1,1,4,6 8192 int8 0.039422\n\
        4 my  conv true true x x x x x x\n\
        Cmdbuf2: layer_id\n\
        5 out false false 4398046511120 1,8,10,10 x x fp32 1.000000\n";

    #[test]
    fn names_keep_their_spaces_and_routines_are_counted() {
        let entries = parse(TEXT).unwrap();
        let heads: Vec<_> = entries.iter().map(|e| (e.routine, e.layer, &e.name[..])).collect();
        assert_eq!(heads, [(0, 3, "my  conv"), (0, 4, "my  conv"), (1, 5, "out")]);
        let places: Vec<_> = entries.into_iter().map(|e| e.output.map(|o| o.location)).collect();
        let tile = Location::Tile { address: 8192, batch: 1..2, rows: 4..10 };
        let global = Location::Global(GlobalAddress { region: 4, offset: 16 });
        assert_eq!(places, [Some(tile), None, Some(global)]);
    }

    #[test]
    fn a_bom_and_crlf_change_nothing() {
        let saved = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
        assert_eq!(parse(&saved).unwrap(), parse(TEXT).unwrap());
    }

    #[test]
    fn a_bad_line_is_named() {
        for (from, to) in [("1,1,4,6", "1,1,4,7"), ("8192", "-1"), (" int8 0.039422", "")] {
            assert_eq!(parse(&TEXT.replace(from, to)).unwrap_err().line(), Some(2));
        }
        assert!(parse("").is_err() && parse("hello").is_err());
    }
}
