//! Kinds of argument that several functions take.

use std::path::PathBuf;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use qdmsim::{InstructionId, Isa};

use crate::boundary::{Raised, Result};

/// A count, an index or a seed. One that is negative or too large is qdmsim's error, as it is on
/// the command line.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<'a, 'py, T: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for Whole<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        value.extract().map(Self).map_err(|error: T::Error| match error.into() {
            error if error.is_instance_of::<PyOverflowError>(value.py()) => {
                Raised::input(format_args!(
                    "{} is out of range: it is negative or too large",
                    *value
                ))
                .0
            }
            error => error,
        })
    }
}

/// A `str`, or a path as one.
pub fn text(value: &Bound<PyAny>, what: &str) -> Result<String> {
    match value.extract::<String>() {
        Ok(text) => Ok(text),
        Err(_) => match value.extract::<PathBuf>() {
            Ok(path) => Ok(path.display().to_string()),
            Err(_) => {
                let given = value.get_type().name()?;
                Err(Raised::input(format_args!("{what} must be a str, not {given}")))
            }
        },
    }
}

/// One value, or a sequence of them.
pub fn several<'py>(value: &Bound<'py, PyAny>) -> Result<Vec<Bound<'py, PyAny>>> {
    match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => Ok(items.collect::<PyResult<_>>()?),
        _ => Ok(vec![value.clone()]),
    }
}

/// An instruction set; `None` for `scalar`.
pub fn isa(name: &str) -> Result<Option<Isa>> {
    Ok((!name.eq_ignore_ascii_case("scalar")).then(|| name.parse()).transpose()?)
}

/// The instruction sets of one name or several, or else all of this CPU's.
pub fn isas(names: Option<&Bound<PyAny>>) -> Result<Vec<Isa>> {
    let Some(names) = names else { return Ok(Isa::available()) };
    let named = several(names)?.into_iter().map(|name| isa(&text(&name, "isa")?));
    let mut named: Vec<_> = named.filter_map(Result::transpose).collect::<Result<_>>()?;
    named.sort();
    named.dedup();
    Ok(named)
}

/// The value that has this name.
pub fn choice<T: Copy>(what: &str, name: &str, all: &[(&str, T)]) -> Result<T> {
    all.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|it| it.0)).join(", ");
        Raised::input(format_args!("`{what}` is `{name}`, but must be one of {names}"))
    })
}

/// A number, or text such as `subfunc_1:8`.
pub fn instruction(value: &Bound<PyAny>) -> Result<InstructionId> {
    Ok(value.str()?.to_string().parse()?)
}

/// One path, or a sequence of them; `None` if they are no paths.
pub fn paths(value: &Bound<PyAny>) -> Option<Vec<PathBuf>> {
    value.extract().map(|one| vec![one]).or_else(|_| value.extract()).ok()
}

/// Refuses the first of these keywords that was given, since it does not apply to `subject`.
pub fn refuse<const N: usize>(given: [(&str, bool); N], subject: &str) -> Result<()> {
    match given.iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => Err(Raised::input(format_args!("`{name}` does not go with {subject}"))),
        None => Ok(()),
    }
}
