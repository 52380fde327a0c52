//! One inference after another, in memory that is kept.

use std::collections::HashSet;
use std::ops::Range;

use super::execute::{Course, Hooks, execute, execute_part};
use super::hazards::Hazards;
use super::memory::{LOCAL, Memories};
use super::overread::FILLS;
use super::timeline::Timeline;
use super::{Model, ModelOptions, Observer, TensorSpec};
use crate::formats::cvimodel::WEIGHTS;
use crate::{Error, ErrorKind, Result, Tensor, Verdict, Warning, WarningKind};

/// What one inference gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inference {
    /// By name, in the model's order and own types. [`TensorSpec::dequantize`] gives real values.
    pub outputs: Vec<(String, Tensor)>,
    /// Doubtful inputs, layers that depended on a quirk of the vendor's simulator, and whatever
    /// leaves the outputs undefined on a chip.
    pub warnings: Vec<Warning>,
}

impl Inference {
    /// The output of this name.
    pub fn get(&self, name: &str) -> Option<&Tensor> {
        self.outputs.iter().find(|(own, _)| own == name).map(|(_, tensor)| tensor)
    }

    /// [`Verdict::Differs`] if a chip does not define these outputs, as after a race. A
    /// warning of kind [`WarningKind::Undefined`] says why.
    pub fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.warnings.iter().all(|it| it.kind() != WarningKind::Undefined))
    }
}

/// The memory for one inference at a time. It keeps its [`Model`] alive. Use one per thread.
///
/// [`run`](Self::run) takes and gives tensors. For a caller that wants no copies of its own, the
/// runner has a buffer for each input and output: fill [`input_mut`](Self::input_mut), call
/// [`forward`](Self::forward), and read [`output`](Self::output). The buffers start at multiples
/// of 64 bytes and stay where they are, even if the runner moves, until another program is
/// selected. A run leaves the inputs as they were.
pub struct Runner {
    pub(super) memories: Memories,
    inputs: Vec<Buffer>,
    outputs: Vec<Buffer>,
    /// Whether anything has run in `memories`.
    is_used: bool,
    used_simd: bool,
}

/// Bytes on the heap, aligned for any vector instruction.
struct Buffer {
    store: Vec<u8>,
    start: usize,
}

impl Buffer {
    const ALIGNMENT: usize = 64;

    fn of(spec: &TensorSpec) -> Self {
        let mut store = vec![0; spec.range().len() + Self::ALIGNMENT];
        let start = store.as_ptr().addr().wrapping_neg() % Self::ALIGNMENT;
        store.truncate(start + spec.range().len());
        Self { store, start }
    }

    fn bytes(&self) -> &[u8] {
        &self.store[self.start..]
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.store[self.start..]
    }
}

impl Runner {
    pub(super) fn new(model: &Model) -> Result<Self> {
        let buffers = |specs: &[TensorSpec]| specs.iter().map(Buffer::of).collect();
        Ok(Self {
            memories: Memories::new(model)?,
            inputs: buffers(model.inputs()),
            outputs: buffers(model.outputs()),
            is_used: false,
            used_simd: false,
        })
    }

    /// The model, as the selected program.
    pub fn model(&self) -> &Model {
        &self.memories.model
    }

    /// Turns to another network of a merged file, with new buffers, unless it is selected already.
    pub fn select_program(&mut self, program: usize) -> Result<()> {
        let options = self.model().options;
        if program != options.program {
            *self = Self::new(&self.model().with_options(ModelOptions { program, ..options })?)?;
        }
        Ok(())
    }

    /// The buffer of an input, by its position in [`Model::inputs`]. It starts as zeros.
    ///
    /// # Panics
    /// If there is no such input; likewise for [`input_mut`](Self::input_mut) and
    /// [`output`](Self::output).
    pub fn input(&self, index: usize) -> &[u8] {
        self.inputs[index].bytes()
    }

    /// The same buffer, to be filled with little-endian values of the input's own type.
    pub fn input_mut(&mut self, index: usize) -> &mut [u8] {
        self.inputs[index].bytes_mut()
    }

    /// The buffer of an output, as the last inference that finished left it.
    pub fn output(&self, index: usize) -> &[u8] {
        self.outputs[index].bytes()
    }

    /// Does one inference from the input buffers to the output buffers, and gives its warnings.
    ///
    /// It starts from zeroed memory, so no earlier inference can affect it.
    pub fn forward(&mut self) -> Result<Vec<Warning>> {
        self.infer(None, usize::MAX)
    }

    /// Does one inference, as [`forward`](Self::forward) does, on tensors.
    ///
    /// Each input is given by name, in any form that [`TensorSpec::quantize`] takes.
    pub fn run(&mut self, inputs: &[(&str, &Tensor)]) -> Result<Inference> {
        self.run_with(inputs, None)
    }

    /// Like [`run`](Self::run), while `observer` watches. That is slower.
    pub fn observe(
        &mut self,
        inputs: &[(&str, &Tensor)],
        observer: &mut dyn Observer,
    ) -> Result<Inference> {
        self.run_with(inputs, Some(observer))
    }

    /// The inner tensors that the last inference left in global memory, inputs among them.
    ///
    /// The others were overwritten or never left local memory; see
    /// [`LayerCapture`](super::LayerCapture).
    pub fn inner_tensors(&self) -> Result<Vec<(&TensorSpec, Tensor)>> {
        self.model().inner_specs().map(|spec| Ok((spec, self.read(spec)?))).collect()
    }

    /// Whether a SIMD kernel computed any instruction of the last inference.
    pub(crate) fn used_simd(&self) -> bool {
        self.used_simd
    }

    pub(crate) fn read(&self, spec: &TensorSpec) -> Result<Tensor> {
        self.memories.read(spec)
    }

    /// Fills the input buffers with tensors of the model's own order, types and shapes.
    pub(crate) fn load(&mut self, inputs: &[Tensor]) {
        for (buffer, tensor) in self.inputs.iter_mut().zip(inputs) {
            buffer.bytes_mut().copy_from_slice(tensor.bytes());
        }
    }

    /// Runs once from the input buffers, and judges nothing. The outputs stay in global memory.
    pub(crate) fn attempt(&mut self, hooks: Hooks) -> Result<Course> {
        self.restart(!hooks.is_empty());
        execute(&mut self.memories, hooks)
    }

    /// Another runner with the same inputs.
    pub(super) fn twin(&self) -> Result<Self> {
        let mut other = Self::new(self.model())?;
        for (to, from) in other.inputs.iter_mut().zip(&self.inputs) {
            to.bytes_mut().copy_from_slice(from.bytes());
        }
        Ok(other)
    }

    /// Goes on with the steps at these positions, from where [`reset`](Self::reset), an earlier
    /// part or [`fork`](Self::fork) left memory.
    pub(crate) fn resume(&mut self, part: Range<usize>, hooks: Hooks) -> Result<()> {
        let stop = execute_part(&mut self.memories, hooks, part)?.stop;
        stop.map_or(Ok(()), |stop| Err(self.model().locate(stop.section, &stop.error)))
    }

    /// Takes over the memory of another runner of this model.
    pub(crate) fn fork(&mut self, other: &Self) {
        self.is_used = true;
        for memory in (0..=LOCAL).filter(|&memory| memory != WEIGHTS) {
            self.memories.bytes_mut(memory).copy_from_slice(other.memories.bytes(memory));
        }
    }

    /// Leaves nothing in memory but the contents of the input buffers.
    pub(crate) fn reset(&mut self) {
        self.restart(true);
    }

    fn restart(&mut self, is_watched: bool) {
        if std::mem::replace(&mut self.is_used, true) {
            self.memories.clear(is_watched);
        }
        for (spec, buffer) in self.model().clone().inputs().iter().zip(&self.inputs) {
            self.memories.write(spec, buffer.bytes());
        }
    }

    fn run_with(
        &mut self,
        inputs: &[(&str, &Tensor)],
        observer: Option<&mut dyn Observer>,
    ) -> Result<Inference> {
        let model = self.model().clone();
        self.load(&model.arrange(inputs)?);
        let warnings = [model.input_warnings(inputs), self.infer(observer, usize::MAX)?].concat();
        let outputs = model.outputs().iter().map(|spec| Ok((spec.name.clone(), self.read(spec)?)));
        Ok(Inference { outputs: outputs.collect::<Result<_>>()?, warnings })
    }

    /// Runs until so many steps are done, and gives the warnings.
    pub(super) fn infer(
        &mut self,
        observer: Option<&mut dyn Observer>,
        until: usize,
    ) -> Result<Vec<Warning>> {
        let model = &self.model().clone();
        let timeline = std::cell::LazyCell::new(|| Timeline::new(model, model.layers()));
        let mut hazards = model.may_race().then(|| Hazards::new(&timeline));
        let mut hooks = Hooks::default();
        hooks.observers.extend(observer.map(|it| it as &mut dyn Observer));
        hooks.observers.extend(hazards.as_mut().map(|it| it as &mut dyn Observer));
        self.restart(!hooks.is_empty());
        let Course { quirks, used_simd, stop } = execute_part(&mut self.memories, hooks, 0..until)?;
        if let Some(stop) = stop.filter(|stop| stop.position < until) {
            return Err(model.locate(stop.section, &stop.error));
        }
        self.used_simd = used_simd;

        let mut warnings =
            if until == usize::MAX { self.harmless_overreads()? } else { Vec::new() };
        for race in hazards.iter().flat_map(|it| it.races.missing_waits()) {
            let other = timeline.place(race.first);
            let text = format!("race with {other}: {}; a chip's result is undefined", race.message);
            let warning = Warning::new(WarningKind::Undefined, text);
            warnings.push(warning.about(timeline.place(race.second)));
        }
        // Each tile of a layer has a number of its own, so names tell best what is one layer.
        let mut warned = HashSet::new();
        for met in quirks.iter().filter(|it| warned.insert((timeline.label(it.position), &it.text)))
        {
            let kind = if met.undefined { WarningKind::Undefined } else { WarningKind::Quirk };
            warnings.push(Warning::new(kind, &met.text).about(timeline.place(met.position)));
        }
        for (spec, buffer) in model.outputs().iter().zip(&mut self.outputs) {
            buffer.bytes_mut().copy_from_slice(self.memories.tensor_bytes(spec));
        }
        Ok(warnings)
    }

    /// Runs again with other values past the end of each region that a load leaves. If that
    /// changes an output, the load is a fault after all.
    fn harmless_overreads(&self) -> Result<Vec<Warning>> {
        let model = self.model();
        let Some(first) = model.overreads().first() else { return Ok(Vec::new()) };
        let place = model.place(first.section, first.instruction, Some(first.layer));
        let mut other = self.twin()?;
        for fill in FILLS {
            other.restart(false);
            for (region, size) in model.regions().into_iter().enumerate() {
                let past = other.memories.bytes_mut(region).iter_mut().enumerate().skip(size);
                past.for_each(|(address, byte)| *byte = fill(address));
            }
            let course = execute(&mut other.memories, Hooks::default());
            let same = |it| other.memories.tensor_bytes(it) == self.memories.tensor_bytes(it);
            if !(course.is_ok_and(|it| it.stop.is_none()) && model.outputs().iter().all(same)) {
                let cause = format!("out of bounds: {first}, and an output depends on the rest");
                return Err(model.in_file(Error::new(cause).of_kind(ErrorKind::Model).about(place)));
            }
        }
        let text = format!("{first}; the outputs do not depend on the rest");
        Ok(vec![Warning::new(WarningKind::Model, text).about(place)])
    }
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner").field("model", self.model()).finish_non_exhaustive()
    }
}
