//! The jobs, each in a file of its own.

#![allow(clippy::too_many_arguments, reason = "each is a keyword in Python")]

use pyo3::prelude::*;

mod check;
mod compare;
mod diff;
mod explain;
mod export;
mod generate;
mod identify;
mod inspect;
mod profile;
mod run;
mod test;
mod validate;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    let functions = [
        wrap_pyfunction!(check::check, module),
        wrap_pyfunction!(check::_check_recorded, module),
        wrap_pyfunction!(compare::compare, module),
        wrap_pyfunction!(diff::diff, module),
        wrap_pyfunction!(explain::explain, module),
        wrap_pyfunction!(export::export, module),
        wrap_pyfunction!(generate::generate, module),
        wrap_pyfunction!(identify::identify, module),
        wrap_pyfunction!(inspect::inspect, module),
        wrap_pyfunction!(profile::profile, module),
        wrap_pyfunction!(run::run, module),
        wrap_pyfunction!(test::harness, module),
        wrap_pyfunction!(test::test, module),
        wrap_pyfunction!(validate::validate, module),
    ];
    functions.into_iter().try_for_each(|function| module.add_function(function?))
}
