//! `qdmsim.export`.

use std::path::PathBuf;

use pyo3::prelude::*;
use qdmsim::jobs::{self, ExportFileOptions};
use qdmsim::verify::ExportTarget;

use crate::boundary::Result;
use crate::options::choice;
use crate::report::{Report, job};

/// Writes the cases of a vector file into a folder, for a test bench.
///
/// to: "npz", "memh", "c", or "stream" for one flat stimulus file and one expected file.
/// filter: export only the cases whose name contains this text.
/// force: replace the files of an earlier export.
#[pyfunction]
#[pyo3(signature = (path, folder, *, to, filter=None, force=false))]
pub fn export<'py>(
    py: Python<'py>,
    path: PathBuf,
    folder: PathBuf,
    to: &str,
    filter: Option<String>,
    force: bool,
) -> Result<Report<'py>> {
    use ExportTarget::{C, Memh, Npz, Stream};
    let to = choice("to", to, &[("npz", Npz), ("memh", Memh), ("c", C), ("stream", Stream)])?;
    let mut options = ExportFileOptions::new(to);
    (options.filter, options.force) = (filter, force);
    job(py, "export", |control| jobs::export(path, folder, &options, control))
}
