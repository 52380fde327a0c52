//! `qdmsim.Model`.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyTuple, PyType};
use qdmsim::jobs::{self, RunOptions, TensorSelection};
use qdmsim::{DType, FieldChange, Quirks, Runner, Tensor, Warning, WarningKind};

use crate::arrays::{Array, NamedTensors, to_dict};
use crate::boundary::{Raised, Result, interruptible, released, result, warn};
use crate::keywords::{Keywords, changes};
use crate::options::{Whole, instruction};
use crate::spec::TensorSpec;

/// A compiled .cvimodel, ready to run. Threads can share one, and it pickles with its weights.
///
/// source: the file's path, that of a MaixCAM .mud file which names it, or its contents as bytes.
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
    /// The keywords that it was made with. Without `isa`, a copy chooses anew on its own CPU.
    pub options: Py<PyDict>,
    /// What was changed since.
    pub changes: Vec<FieldChange>,
    /// Those that no thread is using. They keep their memory for the next inference.
    idle: Mutex<Vec<Runner>>,
}

impl Model {
    fn loaded(
        py: Python,
        (model, bytes): (qdmsim::Model, Vec<u8>),
        tensor_info: Option<PathBuf>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Self> {
        warn(py, model.warnings())?;
        // It is read later, perhaps from another working directory.
        let tensor_info = tensor_info.or_else(|| model.tensor_info_file());
        let tensor_info = tensor_info.map(|path| std::path::absolute(&path).unwrap_or(path));
        let options = options.map_or_else(|| Ok(PyDict::new(py)), |it| it.copy())?.unbind();
        let (bytes, (changes, idle)) = (PyBytes::new(py, &bytes).unbind(), Default::default());
        Ok(Self { model, bytes, tensor_info, options, changes, idle })
    }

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
    #[pyo3(signature = (source, *, tensor_info=None, **options))]
    fn new(
        source: &Bound<PyAny>,
        tensor_info: Option<PathBuf>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Self> {
        let (py, mut keywords) = (source.py(), Keywords::new(options));
        let loading = keywords.loading()?;
        keywords.finish("Model")?;
        let loaded = if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>()
        {
            let bytes: Vec<u8> = source.extract()?;
            released(py, || Ok((qdmsim::Model::from_bytes(bytes.clone(), loading)?, bytes)))?
        } else {
            let path: PathBuf = source.extract()?;
            released(py, || qdmsim::Model::load_with_bytes(path, loading))?
        };
        Self::loaded(py, loaded, tensor_info, options)
    }

    /// A raw command buffer, as a model whose one input and one output, both "memory", are a uint8
    /// image of global memory. A faulty instruction raises when its turn comes.
    ///
    /// buffer: its bytes, or a uint8 array. The first names the chip.
    /// size: the bytes in the image.
    /// bases: up to eight base registers. Those left out are 0.
    /// origin: the address of the image's first byte.
    /// quirks, isa: as Model takes them.
    #[classmethod]
    #[pyo3(signature = (buffer, size, **options))]
    fn from_cmdbuf(
        class: &Bound<PyType>,
        buffer: &Bound<PyAny>,
        size: Whole<usize>,
        options: Option<&Bound<PyDict>>,
    ) -> Result<Self> {
        let (py, mut keywords) = (class.py(), Keywords::new(options));
        let (loading, map) = (keywords.loading()?, keywords.image_map()?);
        keywords.finish("Model.from_cmdbuf")?;
        let bytes = match buffer.cast::<PyBytes>() {
            Ok(bytes) => bytes.as_bytes().to_vec(),
            Err(_) => match Array::new(buffer, "`buffer`")?.tensor()? {
                tensor if tensor.dtype() == DType::U8 => tensor.bytes().to_vec(),
                _ => return Err(Raised::input("`buffer` must be bytes or a uint8 array")),
            },
        };
        let model = released(py, || qdmsim::Model::from_cmdbuf(&bytes, size.0, &map, loading))?;
        Self::loaded(py, (model, bytes), None, options)
    }

    /// The raw fields of an instruction, by their register names. It is a number, or "SECTION:N".
    fn fields<'py>(&self, instruction: &Bound<'py, PyAny>) -> Result<Bound<'py, PyDict>> {
        let fields = self.model.fields(&self::instruction(instruction)?)?;
        Ok(pyo3::types::IntoPyDict::into_py_dict(fields, instruction.py())?)
    }

    /// The same model with other values in some fields, as `--set` makes it. No file changes.
    ///
    /// changes: such as {"5.dst_c_stride_low": 9}, or that as text: "5.dst_c_stride_low=9".
    fn with_fields(&self, changes: &Bound<PyAny>) -> Result<Self> {
        let (py, changes) = (changes.py(), self::changes(changes)?);
        Ok(Self {
            model: released(py, || self.model.with_fields(&changes))?,
            bytes: self.bytes.clone_ref(py),
            tensor_info: self.tensor_info.clone(),
            options: self.options.clone_ref(py),
            changes: [&self.changes[..], &changes].concat(),
            idle: Mutex::default(),
        })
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

    /// Does an inference, and gives a dict of raw arrays, as `qdmsim run` writes them.
    ///
    /// inputs: arrays by name, or the bare array of a model that has one input. Floats are
    ///     quantized as the vendor's tools do. A stack, whose first size is a multiple of the
    ///     model's, is run on all cores, and the outputs are stacked likewise.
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
        let selection = || TensorSelection::new(&self.model, &options);
        let size = |spec: &qdmsim::TensorSpec| spec.shape().iter().product::<usize>();
        let given: usize = inputs.0.iter().map(|(_, tensor)| tensor.len()).sum();
        // Only a stack is worth a thread that watches for Ctrl-C.
        let inference = if given > self.model.inputs().iter().map(size).sum() {
            interruptible(py, |it| selection()?.run_stack(&self.model, &inputs.pairs(), it))
        } else {
            self.with_runner(py, |runner| selection()?.run(runner, &inputs.pairs()))
        }?;
        outputs(py, &inference.outputs, &inference.warnings)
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
        let (class, keywords) = (py.get_type::<Self>().into_any(), self.options.bind(py).copy()?);
        let make = if self.model.is_raw() {
            keywords.set_item("size", self.model.inputs()[0].shape()[3])?;
            class.getattr("from_cmdbuf")?
        } else {
            keywords.set_item("tensor_info", &self.tensor_info)?;
            class
        };
        let changes: Vec<_> = self.changes.iter().map(ToString::to_string).collect();
        let restore = py.import("qdmsim._results")?.getattr("restore_model")?;
        (restore, (make, &self.bytes, keywords, changes)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let list = |specs: &[qdmsim::TensorSpec]| {
            specs.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        };
        let (inputs, outputs) = (list(self.model.inputs()), list(self.model.outputs()));
        let changes: String = self.changes.iter().map(|it| format!(", {it}")).collect();
        format!("<Model for {}{changes}: {inputs} -> {outputs}>", self.model.chip())
    }
}

/// The result of an inference, whose warnings are raised.
pub fn outputs<'py>(
    py: Python<'py>,
    tensors: &[(String, Tensor)],
    warnings: &[Warning],
) -> Result<Bound<'py, PyAny>> {
    warn(py, warnings)?;
    let arrays = to_dict(py, tensors.iter().map(|(name, it)| (&name[..], it)))?;
    let is_defined = warnings.iter().all(|it| it.kind() != WarningKind::Undefined);
    result(py, "Outputs", (arrays, is_defined, Vec::from_iter(warnings.iter().map(|it| &**it))))
}

/// The model that a `Model` or a path stands for, and its tensor info. This takes the last keywords.
pub fn open(
    target: &Bound<PyAny>,
    mut keywords: Keywords,
    function: &str,
) -> Result<(qdmsim::Model, Option<PathBuf>)> {
    if let Ok(loaded) = target.cast::<Model>() {
        keywords.finish(&format!("{function} with a Model"))?;
        return Ok((loaded.get().model.clone(), loaded.get().tensor_info.clone()));
    }
    let (path, loading) = (target.extract::<PathBuf>()?, keywords.loading()?);
    let opening = keywords.opening()?;
    keywords.finish(function)?;
    let model = released(target.py(), || jobs::open(path, loading, &opening))?;
    let tensor_info = model.tensor_info_file();
    Ok((model, tensor_info))
}
