//! Between NumPy's arrays and tensors.

use std::fmt::Display;

use numpy::prelude::*;
use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyMapping};
use qdmsim::ops::CallInput;
use qdmsim::{DType, Tensor, TensorSpec, TensorView};

use crate::boundary::{Raised, Result};

/// NumPy is imported on first use, so that the command starts without it.
fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// A caller's array in row-major order. It is the caller's own memory if that was so already.
pub struct Array<'py> {
    shape: Vec<usize>,
    elements: Elements<'py>,
}

enum Elements<'py> {
    Typed(DType, PyReadonlyArray1<'py, u8>),
    Integers(PyReadonlyArray1<'py, i64>),
}

impl<'py> Array<'py> {
    /// Takes whatever `numpy.asarray` does. `what` names it in an error.
    pub fn new(value: &Bound<'py, PyAny>, what: impl Display) -> Result<Self> {
        let py = value.py();
        let blame = |cause: PyErr| refusal(py, cause, &what);
        let array = numpy(py)?.call_method1(intern!(py, "asarray"), (value,)).map_err(blame)?;
        let array = array.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
        let (shape, own) = (array.shape().to_vec(), array.dtype());
        Tensor::check_shape(&shape).map_err(|e| Raised::like(&e, format_args!("{what}: {e}")))?;

        let flat = |code: &str| -> PyResult<_> {
            let dense =
                numpy(py)?.call_method1(intern!(py, "ascontiguousarray"), (&array, code))?;
            let is_aligned = dense.cast::<PyUntypedArray>()?.is_aligned();
            if is_aligned { dense } else { dense.call_method0("copy")? }
                .call_method0(intern!(py, "ravel"))
        };
        let typed = |dtype, code| -> PyResult<_> {
            Ok(Elements::Typed(
                dtype,
                flat(code)?.call_method1(intern!(py, "view"), ("u1",))?.extract()?,
            ))
        };
        let integers = || -> PyResult<_> { Ok(Elements::Integers(flat("i8")?.extract()?)) };
        let elements = match (own.kind(), own.itemsize()) {
            (b'i', 8) => integers(),
            (b'u', 8)
                if array
                    .call_method1("__gt__", (i64::MAX as u64,))?
                    .call_method0("any")?
                    .is_truthy()? =>
            {
                return Err(Raised::input(format_args!(
                    "{what}: a value is too large for any type"
                )));
            }
            (b'u', 8) => integers(),
            (b'b', 1) => typed(DType::U8, "u1"),
            (b'f', 2) => typed(DType::F32, "f4"),
            // Every bfloat16, as the package ml_dtypes defines it, is a float32.
            (b'V', 2) if own.to_string() == "bfloat16" => typed(DType::F32, "f4"),
            (kind @ (b'i' | b'u' | b'f'), size @ ..=8) => {
                let dtype = format!("{}{}", kind as char, 8 * size).parse()?;
                typed(dtype, type_code(dtype).as_str())
            }
            _ => {
                let given = value.get_type().name()?;
                let cause = format!("an array of numbers is needed, but this {given} gives {own}");
                return Err(Raised::input(format_args!("{what}: {cause}")));
            }
        };
        Ok(Self { shape, elements: elements.map_err(blame)? })
    }

    /// As an op takes it, without a copy.
    pub fn input(&self) -> Result<CallInput<'_>> {
        Ok(match &self.elements {
            Elements::Typed(dtype, bytes) => {
                TensorView::from_bytes(*dtype, &self.shape, dense(bytes)?)?.into()
            }
            Elements::Integers(values) => CallInput::integers(&self.shape, dense(values)?)?,
        })
    }

    /// A copy.
    pub fn tensor(&self) -> Result<Tensor> {
        Ok(match &self.elements {
            Elements::Typed(dtype, bytes) => {
                Tensor::from_bytes(*dtype, &self.shape, dense(bytes)?)?
            }
            Elements::Integers(values) => Tensor::from_integers(&self.shape, dense(values)?)?,
        })
    }
}

fn dense<'a, T: numpy::Element>(array: &'a PyReadonlyArray1<T>) -> PyResult<&'a [T]> {
    Ok(array.as_slice()?)
}

/// NumPy's complaints about a value become qdmsim's. Others, such as Ctrl-C, pass.
fn refusal(py: Python, cause: PyErr, what: impl Display) -> Raised {
    let kind = match &cause {
        it if it.is_instance_of::<PyValueError>(py) || it.is_instance_of::<PyTypeError>(py) => {
            "Input"
        }
        it if it.is_instance_of::<PyMemoryError>(py) => "Limit",
        _ => return cause.into(),
    };
    Raised::new(kind, format_args!("{what}: {}", cause.value(py)), None)
}

/// NumPy's short name for the type that stores `dtype`.
fn type_code(dtype: DType) -> String {
    let kind = if dtype == DType::Bf16 { "u" } else { &dtype.name()[..1] };
    format!("{kind}{}", dtype.size())
}

pub fn numpy_dtype(py: Python<'_>, dtype: DType) -> PyResult<Bound<'_, PyAny>> {
    numpy(py)?.call_method1(intern!(py, "dtype"), (type_code(dtype),))
}

/// A new array, with its bytes to be filled.
pub fn blank<'py>(
    py: Python<'py>,
    dtype: DType,
    shape: &[usize],
) -> Result<(Bound<'py, PyAny>, PyReadwriteArray1<'py, u8>)> {
    let array = numpy(py)?.call_method1(intern!(py, "empty"), (shape, type_code(dtype)));
    let array = array.map_err(|cause| refusal(py, cause, "the result"))?;
    let bytes =
        array.call_method0(intern!(py, "ravel"))?.call_method1(intern!(py, "view"), ("u1",))?;
    Ok((array, bytes.extract()?))
}

pub fn to_array<'py>(py: Python<'py>, tensor: &Tensor) -> Result<Bound<'py, PyAny>> {
    let (array, mut bytes) = blank(py, tensor.dtype(), tensor.shape())?;
    bytes.as_slice_mut().map_err(PyErr::from)?.copy_from_slice(tensor.bytes());
    Ok(array)
}

pub fn to_dict<'py, 'a>(
    py: Python<'py>,
    tensors: impl IntoIterator<Item = (&'a str, &'a Tensor)>,
) -> Result<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, tensor) in tensors {
        dict.set_item(name, to_array(py, tensor)?)?;
    }
    Ok(dict)
}

/// Copies of a caller's arrays, by name.
pub struct NamedTensors(pub Vec<(String, Tensor)>);

impl NamedTensors {
    /// Takes a mapping, or a bare array if `specs` has one tensor. `role` is for errors.
    pub fn new(value: &Bound<PyAny>, role: &str, specs: &[TensorSpec]) -> Result<Self> {
        let items: Vec<(String, Bound<PyAny>)> = match (value.cast::<PyMapping>(), specs) {
            (Ok(mapping), _) => {
                let items = mapping.items()?.extract();
                items
                    .map_err(|_| Raised::input(format_args!("each {role}'s name must be a str")))?
            }
            (Err(_), [only]) => vec![(only.name().to_owned(), value.clone())],
            (Err(_), _) => {
                let specs: Vec<_> = specs.iter().map(ToString::to_string).collect();
                let cause = format!("give a dict with an array for each {role}");
                return Err(Raised::input(format_args!("{cause}: {}", specs.join(", "))));
            }
        };
        let copy = |(name, value): (String, _)| {
            let tensor = Array::new(&value, format_args!("{role} `{name}`"))?.tensor()?;
            Ok((name, tensor))
        };
        items.into_iter().map(copy).collect::<Result<_>>().map(Self)
    }

    /// As the library takes them.
    pub fn pairs(&self) -> Vec<(&str, &Tensor)> {
        self.0.iter().map(|(name, tensor)| (&name[..], tensor)).collect()
    }
}
