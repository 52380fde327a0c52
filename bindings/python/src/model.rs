//! `qdmsim.Model`.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyTuple};
use qdmsim::jobs::{RunOptions, TensorSelection};
use qdmsim::{Quirks, Runner};

use crate::arrays::{NamedTensors, to_dict};
use crate::boundary::{Raised, Result, released, warn};
use crate::options::{Whole, loading};
use crate::spec::TensorSpec;

/// A compiled .cvimodel, ready to run. Threads can share one, and it pickles with its weights.
///
/// source: the file's path, or its contents as bytes.
/// program: which network of a merged file, from 0.
/// tensor_info: the compiler's file that locates every layer. By default it is the
///     NAME_tensor_info.txt beside NAME.cvimodel.
/// ignore_checksum: load the file even if its MD5 is wrong.
/// quirks: whom to follow where the vendor's simulator looks buggy: "vendor" (the default) or
///     "instructed".
/// isa: who computes, such as "avx2" or "scalar". The default is the fastest; the bits are the same.
#[pyclass(frozen, module = "qdmsim")]
pub struct Model {
    pub model: qdmsim::Model,
    /// The file as it was loaded.
    pub bytes: Py<PyBytes>,
    pub tensor_info: Option<PathBuf>,
    /// Who computes, if the caller chose. If not, a copy chooses anew on its own CPU.
    isa: Option<String>,
    /// Those that no thread is using. They keep their memory for the next inference.
    idle: Mutex<Vec<Runner>>,
}

impl Model {
    pub fn quirks_name(&self) -> &'static str {
        if self.model.options().quirks == Quirks::Vendor { "vendor" } else { "instructed" }
    }

    /// Locked only under the GIL, and so never at the moment of a fork.
    fn idle(&self) -> MutexGuard<'_, Vec<Runner>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` without the GIL, on a runner that no other thread has.
    pub fn with_runner<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Runner) -> qdmsim::Result<T> + Send,
    ) -> Result<T> {
        let kept = self.idle().pop();
        let (runner, result) = released(py, || {
            let mut runner = kept.map_or_else(|| self.model.runner(), Ok)?;
            let result = work(&mut runner);
            Ok((runner, result))
        })?;
        self.idle().push(runner);
        Ok(result?)
    }
}

#[pymethods]
impl Model {
    #[new]
    #[pyo3(signature = (source, *, program=None, tensor_info=None, ignore_checksum=false, quirks=None, isa=None))]
    fn new(
        source: &Bound<PyAny>,
        program: Option<Whole<usize>>,
        tensor_info: Option<PathBuf>,
        ignore_checksum: bool,
        quirks: Option<&str>,
        isa: Option<&str>,
    ) -> Result<Self> {
        let (py, options) = (source.py(), loading(program, ignore_checksum, quirks, isa)?);
        let (model, bytes) =
            if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>() {
                let bytes: Vec<u8> = source.extract()?;
                released(py, || Ok((qdmsim::Model::from_bytes(bytes.clone(), options)?, bytes)))?
            } else {
                let path: PathBuf = source.extract()?;
                released(py, || qdmsim::Model::load_with_bytes(path, options))?
            };
        warn(py, model.warnings())?;
        // It is read later, perhaps from another working directory.
        let tensor_info = tensor_info.or_else(|| model.tensor_info_file());
        let tensor_info = tensor_info.map(|path| std::path::absolute(&path).unwrap_or(path));
        let (bytes, idle) = (PyBytes::new(py, &bytes).unbind(), Mutex::default());
        Ok(Self { model, bytes, tensor_info, isa: isa.map(str::to_owned), idle })
    }

    /// The chip that it was compiled for, such as "cv181x".
    #[getter]
    fn chip(&self) -> String {
        self.model.chip().to_string()
    }

    /// Which network of the file this is.
    #[getter]
    fn program(&self) -> usize {
        self.model.options().program
    }

    /// How many networks the file holds.
    #[getter]
    fn program_count(&self) -> usize {
        self.model.program_count()
    }

    /// What an inference takes.
    #[getter]
    fn inputs(&self) -> Vec<TensorSpec> {
        TensorSpec::list(self.model.inputs())
    }

    /// What an inference gives.
    #[getter]
    fn outputs(&self) -> Vec<TensorSpec> {
        TensorSpec::list(self.model.outputs())
    }

    /// Why a board's stock runtime would refuse the file, or None.
    #[getter]
    fn board_refusal(&self) -> Option<String> {
        self.model.board_refusal()
    }

    /// Does one inference, and gives a dict of raw arrays, as `qdmsim run` writes them.
    ///
    /// inputs: arrays by name, or the bare array of a model that has one input. Floats are
    ///     quantized as the vendor's tools do.
    /// dequantize: give float32 in place of 8-bit steps and bf16 bits.
    /// all: add the inner tensors that outlast the run.
    /// layers: add every layer, under the compiler's names. That needs its tensor info.
    ///
    /// If a chip does not define the outputs, as after a race, there is an UndefinedWarning and
    /// the result's `defined` is False.
    #[pyo3(signature = (inputs, *, dequantize=false, all=false, layers=false))]
    fn run<'py>(
        &self,
        inputs: &Bound<'py, PyAny>,
        dequantize: bool,
        all: bool,
        layers: bool,
    ) -> Result<Bound<'py, PyAny>> {
        let (py, inputs) = (inputs.py(), NamedTensors::new(inputs, "input", self.model.inputs())?);
        let mut options = RunOptions::default();
        (options.dequantize, options.all, options.layers) = (dequantize, all, layers);
        options.tensor_info.clone_from(&self.tensor_info);
        let inference = self.with_runner(py, |runner| {
            TensorSelection::new(&self.model, &options)?.run(runner, &inputs.pairs())
        })?;
        warn(py, &inference.warnings)?;
        let arrays = to_dict(py, inference.outputs.iter().map(|(name, it)| (&name[..], it)))?;
        let warnings: Vec<&str> = inference.warnings.iter().map(|it| &**it).collect();
        let fields = (arrays, inference.verdict() == qdmsim::Verdict::Agreed, warnings);
        Ok(py.import("qdmsim._results")?.call_method1("Outputs", fields)?)
    }

    /// The outputs of the vendor's runtime when it is asked for all tensors.
    fn _all_tensors(&self) -> Vec<TensorSpec> {
        TensorSpec::list(self.model.all_tensors())
    }

    /// One inference from bytes to bytes: those of `outputs`, or with `all` of `_all_tensors`.
    fn _forward(
        &self,
        py: Python,
        inputs: Vec<PyReadonlyArray1<u8>>,
        mut outputs: Vec<PyReadwriteArray1<u8>>,
        all: bool,
    ) -> Result<()> {
        let inputs = inputs.iter().map(|it| Ok(it.as_slice()?)).collect::<PyResult<Vec<_>>>()?;
        let outputs = outputs.iter_mut().map(|it| Ok(it.as_slice_mut()?));
        let outputs = outputs.collect::<PyResult<Vec<_>>>()?;
        if inputs.len() != self.model.inputs().len() {
            return Err(Raised::input("each input needs a buffer"));
        }
        let warnings = self.with_runner(py, |runner| {
            for (index, bytes) in inputs.into_iter().enumerate() {
                runner.input_mut(index).copy_from_slice(bytes);
            }
            let warnings = runner.forward()?;
            let tensors = if all { runner.all_tensors()? } else { Vec::new() };
            for (index, bytes) in outputs.into_iter().enumerate() {
                bytes.copy_from_slice(if all {
                    tensors[index].bytes()
                } else {
                    runner.output(index)
                });
            }
            Ok(warnings)
        })?;
        warn(py, &warnings)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (options, keywords) = (self.model.options(), PyDict::new(py));
        keywords.set_item("program", options.program)?;
        keywords.set_item("tensor_info", &self.tensor_info)?;
        keywords.set_item("ignore_checksum", options.ignore_checksum)?;
        keywords.set_item("quirks", self.quirks_name())?;
        keywords.set_item("isa", &self.isa)?;
        let with_keywords = py.import("copyreg")?.getattr("__newobj_ex__")?;
        (with_keywords, (py.get_type::<Self>(), (&self.bytes,), keywords)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let list = |specs: &[qdmsim::TensorSpec]| {
            specs.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        };
        let (inputs, outputs) = (list(self.model.inputs()), list(self.model.outputs()));
        format!("<Model for {}: {inputs} -> {outputs}>", self.model.chip())
    }
}
