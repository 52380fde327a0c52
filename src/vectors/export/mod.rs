//! Vectors in the forms that test benches read.

mod c;
mod stream;
mod verilog;

use std::collections::HashSet;
use std::io::{Cursor, Seek, Write};
use std::path::{Path, PathBuf};

use crate::formats::npy::NpzWriter;
use crate::formats::write::FileKind;
use crate::ops::{Op, ParamType, Params, Value};
use crate::{Channel, DType, Error, Result, Tensor, Warning};

/// The file that maps identifiers back to names, for the targets that have one.
pub(crate) const INDEX: &str = "index.json";

/// The form that vectors are exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ExportTarget {
    /// One NumPy archive for each case
    Npz,
    /// A folder of $readmemh files for each case
    Memh,
    /// One C header
    C,
    /// One stimulus file and one expected file for all cases, with a line for each element
    Stream,
}

pub(crate) trait FileWriter: Write + Seek {}
impl<T: Write + Seek> FileWriter for T {}

/// Writes a file's contents.
pub(crate) type WriteContents<'a> = &'a dyn Fn(&mut dyn FileWriter) -> Result<()>;

/// Where exported files go. Their names are relative.
pub(crate) trait Destination {
    fn add(&mut self, name: &Path, kind: FileKind, fill: WriteContents) -> Result<()>;

    fn add_text(&mut self, name: &Path, text: &str) -> Result<()> {
        self.add(name, FileKind::Text, &|sink| sink.write_all(text.as_bytes()).map_err(Error::new))
    }
}

impl Destination for Vec<(PathBuf, Vec<u8>)> {
    fn add(&mut self, name: &Path, _: FileKind, fill: WriteContents) -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        fill(&mut bytes).map(|()| self.push((name.to_owned(), bytes.into_inner())))
    }
}

/// A case with every tensor concrete.
pub(crate) struct Exported<'a> {
    pub name: &'a str,
    /// Its position among the names that the [`Exporter`] was given.
    pub number: usize,
    pub op: &'static Op,
    pub semantics: &'a str,
    /// With their defaults.
    pub params: Params,
    pub inputs: Vec<(&'a str, &'a Tensor)>,
    pub expected: Vec<(&'a str, &'a Tensor)>,
    /// Element `i` belongs to channel `i / run % channels`.
    pub channels: usize,
    pub run: usize,
    /// Those of a layer, by name.
    pub sizes: Vec<(&'static str, usize)>,
    /// The chip's per-channel records, if the parameters make any.
    pub records: Option<Vec<Channel>>,
}

/// Makes identifiers of names: valid in C, Verilog and any file system, and distinct even where
/// letter case does not count.
#[derive(Default)]
struct Identifiers(HashSet<String>);

impl Identifiers {
    fn make(&mut self, name: &str) -> String {
        let words: Vec<_> = name
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut base = words.join("_").to_ascii_lowercase();
        base.truncate(80);
        // Windows takes these for devices, whatever their extension.
        let device = matches!(
            base.trim_end_matches(|c: char| c.is_ascii_digit()),
            "con" | "prn" | "aux" | "nul" | "com" | "lpt"
        );
        if device || !base.starts_with(|c: char| c.is_ascii_alphabetic()) {
            base = format!("case_{base}").trim_end_matches('_').to_owned();
        }
        let mut candidate = base.clone();
        while !self.0.insert(candidate.clone()) {
            candidate = format!("{base}_{}", self.0.len() + 1);
            base.push('_');
        }
        candidate
    }
}

/// Text for a comment of C or Verilog, with nothing in it that could end or extend one.
fn comment(text: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || " _-.,:()[]+=".contains(c);
    text.chars()
        .map(|c| if plain(c) { c.to_string() } else { format!("<U+{:04X}>", u32::from(c)) })
        .collect()
}

impl Exported<'_> {
    fn elements(&self) -> usize {
        self.expected.first().map_or(0, |(_, tensor)| tensor.len())
    }

    /// Each numeric parameter as a tensor. A per-channel one has a value for every channel.
    fn param_tensors(&self) -> Result<Vec<(&'static str, Tensor)>> {
        let mut tensors = Vec::new();
        for param in self.op.params {
            let numbers = self.params.numbers(param.name);
            let tensor = match (param.kind, self.params.get(param.name)) {
                (_, Some(&Value::Flag(flag))) => Tensor::new(&[], &[u8::from(flag)])?,
                (ParamType::PerChannel(dtype), Some(_)) => {
                    Tensor::from_fn(dtype, &[self.channels], |c| numbers[c % numbers.len()])?
                }
                (ParamType::Multiplier, Some(_)) => {
                    Tensor::from_fn(DType::U32, &[self.channels], |c| {
                        (numbers[c % numbers.len()] as i64 as u32).into()
                    })?
                }
                (ParamType::Level(_), Some(_)) => {
                    Tensor::from_values(self.params.output(), &[], numbers)?
                }
                (ParamType::Scale, Some(_)) => {
                    Tensor::from_fn(DType::F32, &[self.channels], |c| {
                        (numbers[c % numbers.len()] as f32).into()
                    })?
                }
                (ParamType::List(dtype), Some(_)) => {
                    Tensor::from_values(dtype, &[numbers.len()], numbers)?
                }
                (ParamType::Number(dtype), Some(_)) => Tensor::from_values(dtype, &[], numbers)?,
                _ => continue,
            };
            tensors.push((param.name, tensor));
        }
        if let Some(records) = &self.records {
            let with_bias: Vec<_> = records.iter().flat_map(|record| record.pack()).collect();
            tensors
                .push(("records", Tensor::from_bytes(DType::U8, &[records.len(), 9], &with_bias)?));
            if records.iter().all(|record| record.bias == 0) {
                let without: Vec<_> =
                    records.iter().flat_map(|record| record.pack_without_bias()).collect();
                tensors.push((
                    "records_without_bias",
                    Tensor::from_bytes(DType::U8, &[records.len(), 5], &without)?,
                ));
            }
        }
        Ok(tensors)
    }

    /// Every array under a distinct identifier: inputs, parameters, then `expected_*`.
    fn arrays<'a>(&'a self, params: &'a [(&'static str, Tensor)]) -> Vec<(String, &'a Tensor)> {
        let mut identifiers = Identifiers::default();
        let given =
            self.inputs.iter().copied().chain(params.iter().map(|(name, tensor)| (*name, tensor)));
        let given = given.map(|(name, tensor)| (name.to_owned(), tensor));
        let expected =
            self.expected.iter().map(|&(name, tensor)| (format!("expected_{name}"), tensor));
        given.chain(expected).map(|(name, tensor)| (identifiers.make(&name), tensor)).collect()
    }

    /// The parameters that are words, such as `mode`.
    fn words(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.op.params.iter().filter_map(|param| Some((param.name, self.params.word(param.name)?)))
    }
}

/// Takes cases one at a time.
pub(crate) struct Exporter {
    target: ExportTarget,
    identifiers: Vec<String>,
    header: c::CHeader,
    stream: stream::Stream,
    index: Vec<serde_json::Value>,
}

impl Exporter {
    /// `stem` names the C header and starts its identifiers. `names` are those of all the cases,
    /// exported or not, so that a case's identifier does not depend on which are.
    pub fn new<'a>(target: ExportTarget, stem: &str, names: impl Iterator<Item = &'a str>) -> Self {
        let mut taken = Identifiers::default();
        taken.make("index");
        let identifiers = names.map(|name| taken.make(name)).collect();
        let header = c::CHeader::new(Identifiers::default().make(stem));
        Self { target, identifiers, header, stream: Default::default(), index: Vec::new() }
    }

    pub fn add(&mut self, case: &Exported, to: &mut dyn Destination) -> Result<()> {
        let (identifier, params) = (&self.identifiers[case.number], case.param_tensors()?);
        let (arrays, path) = (case.arrays(&params), Path::new(identifier));
        let first = self.stream.elements;
        match self.target {
            ExportTarget::Npz => to.add(&path.with_extension("npz"), FileKind::Npz, &|sink| {
                let mut npz = NpzWriter::new(sink);
                arrays.iter().try_for_each(|(name, tensor)| npz.add(name, tensor))?;
                npz.finish()
            })?,
            ExportTarget::Memh => verilog::write(to, path, case, &arrays)?,
            ExportTarget::C => self.header.add(case, &arrays),
            ExportTarget::Stream => self.stream.add(case)?,
        }
        let words: serde_json::Map<_, _> =
            case.words().map(|(name, word)| (name.into(), word.into())).collect();
        let layouts = arrays.iter().map(|(name, t)| {
            (name.clone(), serde_json::json!({"dtype": t.dtype(), "shape": t.shape()}))
        });
        let mut entry = serde_json::json!({
            "name": case.name,
            "identifier": identifier,
            "op": case.op.name,
            "semantics": case.semantics,
            "settings": words,
            "channels": case.channels,
            "run": case.run,
            "arrays": layouts.collect::<serde_json::Map<_, _>>(),
        });
        if self.target == ExportTarget::Stream {
            (entry["first"], entry["elements"]) = (first.into(), case.elements().into());
        }
        self.index.push(entry);
        Ok(())
    }

    /// What [`INDEX`] holds, if the target has one.
    pub fn index(&self) -> Option<serde_json::Value> {
        (self.target != ExportTarget::C).then(|| serde_json::json!({"cases": self.index}))
    }

    /// Adds the file that covers all cases.
    pub fn finish(self, to: &mut dyn Destination) -> Result<Option<Warning>> {
        if self.target == ExportTarget::Stream {
            self.stream.finish(to)?;
        }
        if let Some(index) = self.index() {
            return to.add_text(INDEX.as_ref(), &format!("{index:#}\n")).map(|()| None);
        }
        let (name, warning) = (self.header.file_name(), self.header.clash());
        to.add_text(name.as_ref(), &self.header.finish()).map(|()| warning)
    }
}
