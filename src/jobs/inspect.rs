//! `inspect` on a file.

use std::path::{Path, PathBuf};

use super::OpenOptions;
use crate::formats::deploy::tensor_info;
use crate::runtime::layers::Layers;
use crate::verify::InspectReport;
use crate::{Control, ModelOptions, Result};

/// What [`inspect`] reads and lists. Start from `InspectFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct InspectFileOptions {
    /// How the model is loaded.
    pub model: ModelOptions,
    /// Disassemble every instruction.
    pub instructions: bool,
    /// Disassemble them, and give the raw fields of each too.
    pub fields: bool,
    /// Fields to change, and where a raw command buffer's image lies.
    pub open: OpenOptions,
    /// The compiler's `*_tensor_info.txt`, which names every layer in the disassembly.
    pub tensor_info: Option<PathBuf>,
}

/// Describes a `.cvimodel` or a raw command buffer.
///
/// A model whose tables are sound gets a report even if it cannot run. The report then shows it as
/// far as it decodes, and holds the [`problem`](InspectReport::problem).
pub fn inspect(
    path: impl AsRef<Path>,
    options: &InspectFileOptions,
    control: Control,
) -> Result<InspectReport> {
    let model = super::open(path, options.model, &options.open)?;
    let entries = options.tensor_info.as_deref().map(tensor_info::read).transpose()?;
    let listed = entries.map(|entries| Layers::listed(&model, &entries));
    let names = || listed.as_ref().unwrap_or_else(|| model.layers());
    let names = (options.instructions || options.fields).then(names);
    InspectReport::of(&model, names, options.fields, control)
}
