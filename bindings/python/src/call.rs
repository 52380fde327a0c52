//! Any op of the library's registry, with its semantics and parameters as keywords.

use numpy::PyArrayDescr;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};
use qdmsim::ops::{Argument, Call, CallInput};
use qdmsim::{Render, verify};

use crate::arrays::{Array, blank};
use crate::boundary::{Raised, Result, guarded, released, warn};
use crate::options::{isa, text};

/// `op` is a name, or the module's function of that name. Each keyword but `semantics` and `dtype`
/// is a parameter.
pub fn call(op: &Bound<PyAny>, keywords: Option<&Bound<PyDict>>) -> Result<Call> {
    let name = if op.is_callable() { &op.getattr("__name__")? } else { op };
    amend(Call::new(&text(name, "op")?)?, keywords)
}

/// `call` with more keywords. `None` leaves one as it was.
pub fn amend(mut call: Call, keywords: Option<&Bound<PyDict>>) -> Result<Call> {
    for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        call = match &text(&name, "a parameter's name")?[..] {
            "semantics" => with_semantics(call, &value)?,
            "dtype" => call.dtype(text(&type_name(&value)?, "dtype")?.parse()?)?,
            name => {
                let value = argument(&value, name)?;
                guarded(|| call.param(name, value))?
            }
        };
    }
    Ok(call)
}

/// The one place where a semantics is looked up.
pub fn with_semantics(call: Call, semantics: &Bound<PyAny>) -> Result<Call> {
    let name = text(semantics, "semantics")?;
    guarded(|| call.semantics(&name))
}

/// A parameter's value, or that of one element.
pub fn argument(value: &Bound<PyAny>, name: &str) -> Result<Argument> {
    // NumPy's own bool is no subclass of Python's.
    if let Ok(flag) = value.extract::<bool>() {
        return Ok(flag.into());
    }
    if (value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>())
        && let Ok(number) = value.extract::<f64>()
    {
        return Ok(number.into());
    }
    let value = &type_name(value)?;
    if value.is_instance_of::<PyString>() {
        return Ok(text(value, name)?.into());
    }
    Ok(Array::new(value, format_args!("`{name}`"))?.tensor()?.into())
}

/// `"uint8"` for `numpy.uint8` and for its dtype. Any other value stays.
fn type_name<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        _ if value.is_instance_of::<PyString>() => Ok(value.clone()),
        _ if value.is_instance_of::<PyType>() => value.getattr("__name__"),
        _ if value.is_instance_of::<PyArrayDescr>() => value.getattr("name"),
        _ => Ok(value.clone()),
    }
}

/// The keywords that give `call` again.
pub fn keywords<'py>(py: Python<'py>, call: &Call) -> Result<Bound<'py, PyDict>> {
    let number = |number: f64| match number as i64 {
        whole if (whole as f64).to_bits() == number.to_bits() => whole.into_bound_py_any(py),
        _ => number.into_bound_py_any(py),
    };
    let keywords = PyDict::new(py);
    match call.semantics_file() {
        Some(file) => {
            keywords.set_item("semantics", std::path::absolute(file).map_err(PyErr::from)?)
        }
        None => keywords.set_item("semantics", call.semantics_name()),
    }?;
    for (name, value) in call.params() {
        let value = match value {
            Argument::Text(text) => text.into_bound_py_any(py)?,
            Argument::Flag(flag) => PyBool::new(py, flag).into_bound_py_any(py)?,
            Argument::Number(one) => number(one)?,
            Argument::List(list) => {
                let list = list.into_iter().map(number).collect::<PyResult<Vec<_>>>()?;
                PyList::new(py, list)?.into_any()
            }
            other => return Err(Raised::new("Internal", format_args!("{other:?}"), None)),
        };
        keywords.set_item(name, value)?;
    }
    Ok(keywords)
}

/// An op's inputs or outputs, which `names` lists. The library counts them.
pub struct Operands<'py>(Vec<Array<'py>>);

impl<'py> Operands<'py> {
    pub fn inputs(call: &Call, values: &Bound<'py, PyTuple>) -> Result<Self> {
        Self::new(values.iter(), "input", call.op().inputs())
    }

    /// What the op's function would return: an array, or a tuple of them.
    pub fn outputs(call: &Call, result: &Bound<'py, PyAny>) -> Result<Self> {
        match (call.op().outputs(), result.cast::<PyTuple>()) {
            (names @ [_, _, ..], Ok(several)) => Self::new(several.iter(), "output", names),
            (names, _) => Self::new([result.clone()].into_iter(), "output", names),
        }
    }

    fn new(
        values: impl Iterator<Item = Bound<'py, PyAny>>,
        role: &str,
        names: &[&str],
    ) -> Result<Self> {
        let array = |(index, value)| match names.get(index) {
            Some(name) => Array::new(&value, format_args!("{role} `{name}`")),
            None => Array::new(&value, format_args!("{role} {index}")),
        };
        values.enumerate().map(array).collect::<Result<_>>().map(Self)
    }

    pub fn borrowed(&self) -> Result<Vec<CallInput<'_>>> {
        self.0.iter().map(Array::input).collect()
    }
}

/// The arithmetic ops, as `qdmsim list --format json` prints them.
#[pyfunction]
pub fn _registry() -> Result<String> {
    let mut list = verify::list(None)?;
    list.ops.retain(|op| op.is_arithmetic());
    Ok(list.json()["ops"].to_string())
}

/// The outputs of an arithmetic op.
#[pyfunction]
pub fn _run_op<'py>(
    op: &Bound<'py, PyAny>,
    inputs: &Bound<'py, PyTuple>,
    keywords: &Bound<'py, PyDict>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    let py = op.py();
    let who = keywords.call_method1(intern!(py, "pop"), ("isa", py.None()))?;
    let mut call = call(op, Some(keywords))?;
    if !who.is_none() {
        call = call.isa(isa(&text(&who, "isa")?)?);
    }
    let inputs = Operands::inputs(&call, inputs)?;
    let inputs = inputs.borrowed()?;
    let prepared = guarded(|| call.prepare(inputs))?;

    let blanks = prepared.output_types().iter().map(|&dtype| blank(py, dtype, prepared.shape()));
    let (outputs, mut bytes): (Vec<_>, Vec<_>) = blanks.collect::<Result<_>>()?;
    let bytes = bytes.iter_mut().map(|it| Ok(it.as_slice_mut()?));
    let mut bytes = bytes.collect::<PyResult<Vec<_>>>()?;
    let warnings = released(py, || prepared.fill_bytes(&mut bytes).map(|()| prepared.warnings()))?;
    warn(py, &warnings)?;
    Ok(outputs)
}
