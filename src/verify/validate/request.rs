//! What a validation is given.

use std::path::Path;

use super::report::Origins;
use crate::error::bail;
use crate::{Error, Model, Result, Tensor, TensorInfo};

/// How [`validate`](super::validate) judges. Start from `ValidateOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// Where each layer lies. Without it, only tensors that outlast the run are compared.
    pub tensor_info: Option<TensorInfo>,
    /// Let each layer's own error be up to this many integer or bf16 steps. Float rounding needs
    /// none.
    pub tolerance: u32,
    /// Ask for every layer and every check, so that any gap makes the verdict incomplete.
    pub strict: bool,
}

/// Tensors by name. They are taken one at a time, since all of a network's can be large.
pub(crate) trait TensorArchive {
    fn names(&self) -> Vec<String>;

    /// One of those that [`names`](Self::names) lists.
    fn tensor(&mut self, name: &str) -> Result<Tensor>;

    /// The file that errors should name.
    fn path(&self) -> Option<&Path> {
        None
    }

    fn blame(&self, error: Error) -> Error {
        self.path().iter().fold(error, Error::in_file)
    }
}

impl TensorArchive for &[(&str, &Tensor)] {
    fn names(&self) -> Vec<String> {
        self.iter().map(|&(name, _)| name.to_owned()).collect()
    }

    fn tensor(&mut self, name: &str) -> Result<Tensor> {
        let mut found = self.iter().filter(|(own, _)| *own == name);
        match (found.next(), found.next()) {
            (Some(&(_, tensor)), None) => Ok(tensor.clone()),
            _ => bail!("the reference must hold one tensor `{name}`"),
        }
    }
}

/// What the layers are to be compared with.
pub(crate) enum ReferenceSource<'a> {
    /// No comparison was asked for.
    Unasked,
    /// One was asked for, and this is why it cannot be made.
    Missing(Error),
    Given(&'a mut dyn TensorArchive),
}

pub(crate) struct ValidateRequest<'a> {
    /// Its instructions may be faulty.
    pub model: &'a Model,
    /// As the user gave them.
    pub inputs: &'a [(&'a str, &'a Tensor)],
    pub reference: ReferenceSource<'a>,
    /// The tensors of the float network, for what the interpreter leaves out.
    pub float: Option<&'a mut dyn TensorArchive>,
    pub options: &'a ValidateOptions,
    /// Whether the user chose this program of a merged file, and so asks nothing of the others.
    pub one_program: bool,
    /// The layer whose accumulators [`vector_file`](super::ValidateReport::vector_file) will need.
    pub keep: Option<&'a str>,
    /// The layer to cut down to a case.
    pub cut: Option<&'a str>,
    pub origins: Origins,
}
