//! `qdmsim.profile`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use qdmsim::TensorInfo;
use qdmsim::jobs::{self, ProfileFileOptions};
use qdmsim::verify::{self, ProfileOptions};

use crate::boundary::{Raised, Result};
use crate::keywords::Keywords;
use crate::model::Model;
use crate::report::{Report, job};

/// Estimates the time and memory of models on a board, and says what bounds each layer.
///
/// models: Models, or paths of models or deploy folders, in the order in which they are loaded.
/// mhz: the TPU's clock. The default is the board's, or else the vendor's for the chip.
/// board: its name, such as "duo" or "maixcam".
/// memory: the report is false unless the models fit this many MiB together.
///
/// For paths only, with `tensor_info`, `program` and `ignore_checksum` of Model:
/// trace: write every instruction's time there, as Chrome trace JSON for Perfetto.
/// html: write the report's page there.
#[pyfunction]
#[pyo3(signature = (*models, mhz=None, board=None, memory=None, **options))]
pub fn profile<'py>(
    models: &Bound<'py, PyTuple>,
    mhz: Option<f64>,
    board: Option<&str>,
    memory: Option<f64>,
    options: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, mut keywords) = (models.py(), Keywords::new(options));
    let board = board.map(str::parse).transpose()?;
    if let Ok(paths) = models.extract::<Vec<PathBuf>>() {
        let mut options = ProfileFileOptions::default();
        (options.mhz, options.board, options.memory) = (mhz, board, memory);
        (options.model, options.tensor_info) = (keywords.loading()?, keywords.take("tensor_info")?);
        (options.trace, options.html) = (keywords.take("trace")?, keywords.take("html")?);
        keywords.finish("profile")?;
        return job(py, "profile", |control| jobs::profile(&paths, &options, control));
    }
    let loaded = models.extract::<Vec<Py<Model>>>();
    let loaded = loaded.map_err(|_| Raised::input("give only Models, or only paths"))?;
    keywords.finish("profile with Models")?;
    job(py, "profile", |control| {
        let info = |it: &Py<Model>| it.get().tensor_info.as_ref().map(TensorInfo::load).transpose();
        let mut options = ProfileOptions::default();
        (options.mhz, options.board, options.memory) = (mhz, board, memory);
        options.tensor_info = loaded.iter().map(info).collect::<qdmsim::Result<_>>()?;
        verify::profile(&Vec::from_iter(loaded.iter().map(|it| &it.get().model)), &options, control)
    })
}
