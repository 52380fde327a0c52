//! `qdmsim.Preprocessing`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::to_array;
use crate::boundary::{Result, released, result};
use crate::keywords::Keywords;
use crate::model::Model;

/// How JPEG and PNG files become the input of one model. It prints as one line.
///
/// What is not given comes from the model's pixel format, and from the .mud or .mlir file beside
/// it. Channels, mean and scale are never guessed. Another decoder or filter changes bits.
///
/// preprocess: the .mlir or .mud file that says how.
/// pixel_format: the channels that the network takes: "rgb", "bgr", "rgba" or "gray".
/// mean, scale: a pixel from 0 to 255 becomes (x - mean) * scale. One number, or one a channel.
/// resize: "stretch", "letterbox", "letterbox-corner" or "cover".
/// resize_dims: resize to this (height, width), and take the middle.
/// pad_value: what a letterbox is padded with.
#[pyclass(frozen, module = "qdmsim")]
pub struct Preprocessing(qdmsim::Preprocessing);

#[pymethods]
impl Preprocessing {
    #[new]
    #[pyo3(signature = (model, **options))]
    fn new(model: &Bound<Model>, options: Option<&Bound<PyDict>>) -> Result<Self> {
        let (py, model, mut keywords) = (model.py(), &model.get().model, Keywords::new(options));
        let options = keywords.pictures()?;
        keywords.finish("Preprocessing")?;
        released(py, || qdmsim::Preprocessing::new(model, &options)).map(Self)
    }

    /// Decodes, resizes and normalizes a file. The Picture's `array` is for `Model.run`.
    fn read<'py>(&self, py: Python<'py>, path: PathBuf) -> Result<Bound<'py, PyAny>> {
        let picture = released(py, || self.0.read(path))?;
        let [left, top, right, bottom] = picture.bounds;
        result(py, "Picture", (to_array(py, &picture.tensor)?, (left, top, right, bottom)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Preprocessing: {}>", self.0)
    }
}
