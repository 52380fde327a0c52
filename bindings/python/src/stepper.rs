//! `qdmsim.Stepper`.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::{TensorInfo, TraceLine, Writer};

use crate::arrays::{NamedTensors, to_array};
use crate::boundary::{Raised, Result, released, result};
use crate::keywords::Keywords;
use crate::model::{open, outputs};
use crate::options::instruction;

/// One inference, a step at a time. A step is an instruction or a CPU routine, and iterating does
/// those that are left, in the order in which they run.
///
/// model: a Model, or the path of a .cvimodel. That may have faulty instructions, which raise
///     when their turn comes; memory can still be read then. For a raw command buffer, see
///     `Model.from_cmdbuf`.
/// inputs: as `Model.run` takes them, for one inference.
/// tensor_info: the compiler's file that names every layer.
/// options: for a path, `program`, `ignore_checksum`, `quirks` and `isa` as Model takes them, and
///     `set` as `Model.with_fields` does.
#[pyclass(frozen, module = "qdmsim")]
pub struct Stepper(Mutex<qdmsim::Stepper>);

impl Stepper {
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut qdmsim::Stepper) -> qdmsim::Result<T> + Send,
    ) -> Result<T> {
        let done = released(py, || self.0.try_lock().ok().map(|mut it| work(&mut it)).transpose())?;
        done.ok_or_else(|| Raised::input("another thread is using this Stepper"))
    }
}

#[pymethods]
impl Stepper {
    #[new]
    #[pyo3(signature = (model, inputs, *, tensor_info=None, **options))]
    fn new(
        model: &Bound<PyAny>,
        inputs: &Bound<PyAny>,
        tensor_info: Option<PathBuf>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Self> {
        let py = model.py();
        let (model, own_info) = open(model, Keywords::new(options), "Stepper")?;
        if model.inputs().iter().any(|it| model.is_raw() && it.shape().contains(&0)) {
            return Err(Raised::input("load a raw command buffer with `Model.from_cmdbuf`"));
        }
        let inputs = NamedTensors::new(inputs, "input", model.inputs())?;
        released(py, || {
            let info = tensor_info.or(own_info).map(TensorInfo::load).transpose()?;
            Ok(Self(qdmsim::Stepper::new(&model, &inputs.pairs(), info.as_ref())?.into()))
        })
    }

    /// How many steps are done.
    #[getter]
    fn position(&self, py: Python) -> Result<usize> {
        self.with(py, |it| Ok(it.position()))
    }

    /// Does the next Step and gives it, or None after the last.
    fn step<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        self.with(py, |it| it.step())?.map(|line| step(py, &line)).transpose()
    }

    /// Goes on until an instruction is done, and gives its Step. It is a number, or "SECTION:N".
    fn run_to<'py>(&self, instruction: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let (py, id) = (instruction.py(), self::instruction(instruction)?);
        step(py, &self.with(py, |it| it.run_to(&id))?)
    }

    /// A copy of local memory as it stands: uint8, with a row for each lane.
    fn local_memory<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        to_array(py, &self.with(py, |it| it.local_memory())?)
    }

    /// The outputs as they stand. To warn of races and quirks, it does the steps so far again.
    fn outputs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let (tensors, warnings) = self.with(py, |it| Ok((it.outputs()?, it.warnings()?)))?;
        outputs(py, &tensors, &warnings)
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        // `list(stepper)` runs no Python code that would notice Ctrl-C.
        py.check_signals()?;
        self.step(py)
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        Ok(format!("<Stepper after {} steps>", self.position(py)?))
    }
}

fn step<'py>(py: Python<'py>, line: &TraceLine) -> Result<Bound<'py, PyAny>> {
    let sources = line.sources.iter().map(|it| {
        let writer = match &it.writer {
            Writer::Instruction(id) => id.to_string(),
            Writer::Routine(name) => format!("cpu:{name}"),
            other => format!("{other:?}").to_lowercase(),
        };
        result(py, "Source", (it.operand, writer, it.bytes))
    });
    let (id, sources) = (line.instruction.as_ref(), sources.collect::<Result<Vec<_>>>()?);
    let (name, index) = (id.map(ToString::to_string), id.map(|it| it.index));
    let fields = (name, index, line.layer_id, &line.layer, &line.text, sources, line.to_string());
    result(py, "Step", fields)
}
