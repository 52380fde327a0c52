//! `qdmsim.TensorSpec`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use qdmsim::{DType, Tensor};

use crate::arrays::{Array, numpy_dtype, to_array};
use crate::boundary::{Result, released};

/// The name, type and shape of one of a model's tensors.
#[pyclass(frozen, module = "qdmsim")]
pub struct TensorSpec(qdmsim::TensorSpec);

impl TensorSpec {
    pub fn list<'a>(specs: impl IntoIterator<Item = &'a qdmsim::TensorSpec>) -> Vec<Self> {
        specs.into_iter().cloned().map(Self).collect()
    }
}

#[pymethods]
impl TensorSpec {
    /// The compiler's name for it.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Its type as vector files name it: "i8", "bf16", "f32" and so on.
    #[getter]
    fn dtype(&self) -> &str {
        self.0.dtype().name()
    }

    /// The NumPy type of its raw arrays. That of bf16 is uint16.
    #[getter]
    fn numpy_dtype<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        numpy_dtype(py, self.0.dtype())
    }

    /// Always four sizes. An aligned image is (1, 1, 1, bytes).
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.shape())
    }

    /// The real value of one step of an 8-bit tensor, or None.
    #[getter]
    fn scale(&self) -> Option<f32> {
        self.0.scale()
    }

    /// The vendor runtime's number: steps per unit for an input, else units per step.
    #[getter]
    fn qscale(&self) -> f32 {
        self.0.advice().qscale
    }

    /// The step that stands for 0.
    #[getter]
    fn zero_point(&self) -> i32 {
        self.0.advice().zero_point
    }

    /// Such as "RGB_PACKED", for a frame that the model preprocesses itself; or None.
    #[getter]
    fn pixel_format(&self) -> Option<&str> {
        self.0.pixel_format()
    }

    /// Whether it is an image with padded rows.
    #[getter]
    fn aligned(&self) -> bool {
        self.0.aligned_shape().is_some()
    }

    /// The raw array that `Model.run` makes of `array` for this input.
    fn quantize<'py>(&self, array: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let (py, tensor) = (array.py(), Array::new(array, "array")?.tensor()?);
        to_array(py, &released(py, || self.0.quantize(&tensor))?)
    }

    /// The real values of a raw array: float32 for bf16 and scaled 8-bit tensors.
    fn dequantize<'py>(&self, array: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let (py, mut tensor) = (array.py(), Array::new(array, "array")?.tensor()?);
        if (tensor.dtype(), self.0.dtype()) == (DType::U16, DType::Bf16) {
            tensor = Tensor::from_bytes(DType::Bf16, tensor.shape(), tensor.bytes())?;
        }
        to_array(py, &released(py, || self.0.dequantize(&tensor))?)
    }

    fn __repr__(&self) -> String {
        format!("<TensorSpec {}>", self.0)
    }
}
