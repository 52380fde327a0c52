//! Snapshot files: qdmsim's own results for a vector file, as text that reviews well.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::writer::numbers;
use super::{contract, read_inline, read_shape};
use crate::formats::files::Files;
use crate::formats::scalar::to_yaml;
use crate::formats::yaml::{self, Node, quote};
use crate::ops::machine::Contract;
use crate::{DType, Result, Tensor};

/// The newest format. It adds contracts, and a file with none is still written as format 1.
const VERSION: i128 = 2;
pub(crate) const EXTENSION: &str = "snapshot";
/// Larger tensors are kept as a digest and a summary.
const MAX_VALUES: usize = 1024;

/// What is kept of each case, by name.
#[derive(Default)]
pub(crate) struct Snapshot(pub BTreeMap<String, Recorded>);

pub(crate) struct Recorded {
    /// For a model, unless the file is of format 1.
    pub contract: Option<Contract>,
    pub outputs: Vec<(String, Stored)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stored {
    Values(Tensor),
    Digest { dtype: DType, shape: Vec<usize>, sha256: String, summary: String },
}

impl Stored {
    pub fn of(tensor: &Tensor) -> Self {
        if tensor.len() <= MAX_VALUES {
            return Self::Values(tensor.clone());
        }
        let dtype = tensor.dtype();
        let (mut digest, mut nans) = (Sha256::new(), 0);
        let (mut min, mut max, mut sum) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
        let (mut values, mut bytes) = ([0.0; 512], Vec::new());
        for (block, original) in tensor.bytes().chunks(values.len() * dtype.size()).enumerate() {
            tensor.load_values(block * values.len(), &mut values[..original.len() / dtype.size()]);
            original.clone_into(&mut bytes);
            for (&value, bytes) in values.iter().zip(bytes.chunks_mut(dtype.size())) {
                // Any NaN matches any NaN, so all are hashed as the same one.
                if value.is_nan() {
                    bytes.fill(0xff);
                    nans += 1;
                } else {
                    (min, max, sum) = (min.min(value + 0.0), max.max(value + 0.0), sum + value);
                }
            }
            digest.update(&bytes);
        }
        let first: Vec<_> = tensor.values().take(8).map(|value| to_yaml(value, dtype)).collect();
        let (min, max, mean) =
            (to_yaml(min, dtype), to_yaml(max, dtype), sum / (tensor.len() - nans) as f64);
        let nans = if nans > 0 { format!(", {nans} NaN") } else { String::new() };
        Self::Digest {
            dtype,
            shape: tensor.shape().to_vec(),
            sha256: digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect(),
            summary: format!(
                "min {min}, max {max}, mean {mean:.4}{nans}, starting {}",
                first.join(" ")
            ),
        }
    }

    pub fn layout(&self) -> (DType, &[usize]) {
        match self {
            Self::Values(tensor) => (tensor.dtype(), tensor.shape()),
            Self::Digest { dtype, shape, .. } => (*dtype, shape),
        }
    }

    /// One `key: value` a line, each after `indent`.
    pub fn text(&self, indent: usize) -> String {
        let (dtype, shape) = self.layout();
        let mut lines = vec![format!("dtype: {dtype}"), format!("shape: {shape:?}")];
        match self {
            Self::Values(tensor) => {
                lines.push(format!("data: {}", numbers(tensor.values(), dtype, indent + 2)))
            }
            Self::Digest { sha256, summary, .. } => {
                lines.extend([
                    format!("sha256: \"{sha256}\""),
                    format!("summary: {}", quote(summary)),
                ]);
            }
        }
        lines.iter().map(|line| format!("{:indent$}{line}\n", "")).collect()
    }

    fn parse(node: &Node) -> Result<Self> {
        let [dtype, shape, data, sha256, summary] =
            node.destructure(["dtype", "shape", "data", "sha256", "summary"])?;
        let (dtype, shape) =
            (dtype.required(|node| node.read(str::parse))?, shape.required(read_shape)?);
        Ok(match sha256.optional(Node::text)? {
            Some(sha256) => Self::Digest {
                dtype,
                shape,
                sha256: sha256.into(),
                summary: summary.required(Node::text)?.into(),
            },
            None => Self::Values(read_inline(data, dtype, Some(&shape))?),
        })
    }
}

impl Snapshot {
    /// `a.yaml` has `a.yaml.snapshot`.
    pub fn path_for(vector_file: &Path) -> PathBuf {
        vector_file.with_added_extension(EXTENSION)
    }

    /// A file that does not exist is an empty snapshot.
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        if !files.exists(path) {
            return Ok(Self::default());
        }
        let damaged = |error: crate::Error| {
            error
                .about("damaged snapshot (restore it, or delete it and accept again)")
                .in_file(path)
        };
        let text = files.read_text(path)?;
        let root = yaml::parse(&text).map_err(damaged)?;
        root.check_version("snapshot_version", VERSION).map_err(|error| error.in_file(path))?;
        Self::parse(&root).map_err(damaged)
    }

    fn parse(root: &Node) -> Result<Self> {
        let [_, cases] = root.destructure(["snapshot_version", "cases"])?;
        let mut snapshot = Self::default();
        for case in cases.required(Node::items)? {
            let [name, contract, outputs] = case.destructure(["name", "contract", "outputs"])?;
            let outputs = outputs
                .required(Node::entries)?
                .iter()
                .map(|(name, node)| Ok((name.to_string(), Stored::parse(node)?)));
            let outputs = outputs.collect::<Result<_>>()?;
            let recorded = Recorded { contract: contract.optional(contract::parse)?, outputs };
            if snapshot.0.insert(name.required(Node::text)?.into(), recorded).is_some() {
                return Err(case.error("this case is there twice"));
            }
        }
        Ok(snapshot)
    }

    pub fn text(&self) -> String {
        let mut text =
            String::from("# Results that qdmsim gave. They show change, not correctness.\n");
        let version = if self.0.values().any(|case| case.contract.is_some()) { VERSION } else { 1 };
        text += &format!("snapshot_version: {version}\ncases:\n");
        for (name, Recorded { contract, outputs }) in &self.0 {
            text += &format!("  - name: {}\n", quote(name));
            if let Some(contract) = contract {
                text += "    contract:\n";
                text.extend(contract::lines(contract).iter().map(|line| format!("      {line}\n")));
            }
            text += "    outputs:\n";
            text.extend(
                outputs
                    .iter()
                    .map(|(name, stored)| format!("      {}:\n{}", quote(name), stored.text(8))),
            );
        }
        text
    }
}
