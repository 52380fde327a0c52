//! Writing vector files.

use std::path::Path;

use pathdiff::diff_paths;

use super::VERSION;
use crate::error::{InFile, bail};
use crate::formats::files::{MAX_TEXT, has_extension};
use crate::formats::npy::NpzWriter;
use crate::formats::scalar::to_yaml;
use crate::formats::write::{Batch, FileKind, folder_of};
use crate::formats::yaml::{flow_list, quote};
use crate::ops::{Op, ParamType, Params, Semantics, Value, is_semantics_file};
use crate::{DType, Result, Tensor};

/// Larger tensors go to the npz file.
const MAX_INLINE: usize = 256;

/// A case with concrete tensors, in the order of the op's inputs and outputs.
#[derive(Clone)]
pub(crate) struct NewCase {
    pub name: String,
    pub semantics: Semantics,
    pub params: Params,
    pub inputs: Vec<Tensor>,
    pub expected: Vec<Tensor>,
}

pub(crate) struct NewFile {
    /// Where the values came from.
    pub description: String,
    /// How to make the file again: keys, with values that are YAML already.
    pub generated: Vec<(&'static str, String)>,
    pub cases: Vec<NewCase>,
}

impl NewFile {
    /// Refuses a name that `check` would not find in a folder.
    pub fn check_name(path: &Path) -> Result<()> {
        if !has_extension(path, &["yaml", "yml"]) {
            bail!("{}: the name of a vector file must end in .yaml", path.display());
        }
        if is_semantics_file(path) {
            bail!("{}: that is the name of a semantics file; choose another", path.display());
        }
        Ok(())
    }

    /// Adds `path` to the batch and, if a tensor is large, an npz file beside it. If the text would
    /// be too long to read back, every tensor goes to that file.
    pub fn add_to(&self, batch: &mut Batch, path: &Path) -> Result<()> {
        Self::check_name(path)?;
        let npz = path.with_extension("npz");
        let npz_name = npz
            .file_name()
            .and_then(|name| name.to_str())
            .ok_or("the name is not UTF-8")
            .in_file(path)?;
        let readable = |max_inline| {
            let mut large = Vec::new();
            self.text(folder_of(path), &quote(npz_name), max_inline, &mut large)
                .map(|text| (text, large))
        };
        let Some((text, large)) = readable(MAX_INLINE).or_else(|| readable(0)) else {
            bail!(
                Limit: "{}: the cases and their parameters are past the limit of {} MiB for one \
                 vector file; write fewer cases",
                path.display(),
                MAX_TEXT >> 20
            );
        };
        batch.add_bytes(path, FileKind::Vectors, text)?;
        if !large.is_empty() {
            batch.add(&npz, FileKind::Npz, |sink| {
                let mut writer = NpzWriter::new(sink);
                large.iter().try_for_each(|(key, tensor)| writer.add(key, tensor))?;
                writer.finish()
            })?;
        }
        Ok(())
    }

    /// The YAML, unless it is too long.
    fn text<'a>(
        &'a self,
        folder: &Path,
        npz: &str,
        max_inline: usize,
        large: &mut Vec<(String, &'a Tensor)>,
    ) -> Option<String> {
        let mut text = format!("version: {VERSION}\ndescription: {}\n", quote(&self.description));
        if !self.generated.is_empty() {
            text += "generated:\n";
            text.extend(self.generated.iter().map(|(key, value)| format!("  {key}: {value}\n")));
        }
        text += "cases:\n";
        for (number, case) in self.cases.iter().enumerate() {
            let (name, op) = (quote(&case.name), case.semantics.op());
            text += &format!(
                "  - name: {name}\n    op: {}\n    semantics: {}\n",
                op.name,
                reference(&case.semantics, folder)
            );
            text += &params_text(op, &case.params);
            for (key, names, tensors) in
                [("inputs", op.inputs, &case.inputs), ("expected", op.outputs, &case.expected)]
            {
                text += &format!("    {key}:\n");
                for (name, tensor) in names.iter().zip(tensors) {
                    let (dtype, shape) = (tensor.dtype(), tensor.shape());
                    text += &if tensor.len() <= max_inline {
                        format!(
                            "      {name}: {{dtype: {dtype}, shape: {shape:?}, data: {}}}\n",
                            numbers(tensor.values(), dtype, 8)
                        )
                    } else {
                        // An output may have the name of an input.
                        let again = key == "expected" && op.inputs.contains(name);
                        let key =
                            format!("case{number}_{name}{}", if again { "_after" } else { "" });
                        let line = format!("      {name}: {{file: {npz}, key: {key}}}\n");
                        large.push((key, tensor));
                        line
                    };
                }
            }
            if text.len() as u64 > MAX_TEXT {
                return None;
            }
        }
        Some(text)
    }
}

/// How a vector file in `folder` names a semantics.
fn reference(semantics: &Semantics, folder: &Path) -> String {
    let Some(file) = semantics.file() else { return semantics.name().into() };
    // Links are followed in folders alone: the file's own name says what it is.
    let real = |folder: &Path| folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok();
    let way = real(folder_of(file)).zip(real(folder)).and_then(|(to, from)| diff_paths(to, from));
    let path = way.zip(file.file_name()).map_or(file.into(), |(way, name)| way.join(name));
    quote(&path.to_string_lossy())
}

/// A list of numbers, on lines of a readable length.
pub(crate) fn numbers(values: impl Iterator<Item = f64>, dtype: DType, indent: usize) -> String {
    flow_list(
        values.map(|value| to_yaml(value, dtype)),
        if dtype.size() == 1 { 16 } else { 8 },
        indent,
    )
}

/// A parameter's value as YAML.
pub(crate) fn value_text(kind: ParamType, value: &Value, indent: usize) -> String {
    let dtype = kind.text_dtype().unwrap_or(DType::F64);
    match value {
        Value::Word(word) => (*word).to_owned(),
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => to_yaml(*number, dtype),
        Value::List(list) => numbers(list.iter().copied(), dtype, indent),
        Value::Path(path) => quote(&path.to_string_lossy()),
    }
}

/// The parameters as a block, in the op's order; nothing if there are none.
fn params_text(op: &Op, params: &Params) -> String {
    let line = |param: &crate::ops::Param| {
        let value = value_text(param.kind, params.get(param.name)?, 8);
        Some(format!("      {}: {value}\n", param.name))
    };
    let lines: String = op.params.iter().filter_map(line).collect();
    if lines.is_empty() { lines } else { format!("    params:\n{lines}") }
}
