//! `qdmsim._native`: converts between Python's objects and the library's, and computes nothing.
//!
//! The doc comments of what Python sees are its docstrings. `qdmsim/_native.pyi` has the types.

#![forbid(unsafe_code)]

mod arrays;
mod boundary;
mod call;
mod jobs;
mod keywords;
mod model;
mod options;
mod picture;
mod report;
mod spec;
mod stepper;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `qdmsim` command, and gives its exit status.
#[pyfunction]
fn _command(py: Python, arguments: Vec<OsString>) -> u8 {
    /// What a Rust program exits with.
    const PANICKED: u8 = 101;
    py.detach(|| std::panic::catch_unwind(|| qdmsim::cli_main(arguments)).unwrap_or(PANICKED))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    boundary::note_process();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(_command, module)?)?;
    module.add_function(wrap_pyfunction!(call::_registry, module)?)?;
    module.add_function(wrap_pyfunction!(call::_run_op, module)?)?;
    module.add_class::<model::Model>()?;
    module.add_class::<picture::Preprocessing>()?;
    module.add_class::<spec::TensorSpec>()?;
    module.add_class::<stepper::Stepper>()?;
    jobs::register(module)?;

    // The package exports all that is listed here.
    let mut names: Vec<String> = module.index()?.extract()?;
    names.retain(|name| !name.starts_with('_'));
    module.setattr("__all__", names)
}
