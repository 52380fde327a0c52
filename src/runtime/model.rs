//! A model file, decoded once for any number of inferences.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::cpu::Function;
use super::layers::Layers;
use super::{Inference, Runner, TensorSpec};
use crate::error::bail;
use crate::formats::cvimodel::{self, Call, Header, ModelFile, REGIONS};
use crate::hw::machine::{Executor, Instruction, Options, Program, Quirks, RunError, Weights};
use crate::{Chip, Error, Result, Tensor};

/// Routines can share a section, so the file's size does not bound the length of a run.
const MAX_STEPS: usize = 1 << 22;

/// How a [`Model`] is loaded and run. Start from `ModelOptions::default()` and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelOptions {
    /// Which network of a merged file to use, from 0.
    pub program: usize,
    /// Load a file whose MD5 is wrong, as it is after an edit by hand.
    pub ignore_checksum: bool,
    /// Who computes. The results are the same.
    pub executor: Executor,
    /// Whom to follow where the vendor's simulator looks buggy.
    pub quirks: Quirks,
}

/// A compiled `.cvimodel`, ready to run. Any number of threads can share one.
///
/// ```
/// use qdmsim::{Model, Tensor};
///
/// let model = Model::load("testvectors/models/residual_batch4.cv181x/model.cvimodel")?;
/// let input = &model.inputs()[0];
/// let count = input.shape().iter().product();
/// let x = Tensor::new(input.shape(), &vec![0.5f32; count])?;
///
/// let inference = model.run(&[(input.name(), &x)])?;
/// let scores = inference.get(model.outputs()[0].name()).unwrap();
/// assert_eq!(scores.shape(), [4, 10, 1, 1]);
///
/// // Many inputs, on all cores.
/// let inputs = vec![x; 8];
/// let all = model.run_many(&inputs, |runner, x| runner.run(&[(input.name(), x)]))?;
/// assert!(all.iter().all(|other| *other == inference));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub struct Model {
    pub(crate) path: Option<PathBuf>,
    pub(crate) options: ModelOptions,
    pub(crate) header: Header,
    pub(crate) program_count: usize,
    pub(crate) weights: Weights,
    pub(crate) weight_names: BTreeMap<usize, String>,
    /// Those that the chosen program runs.
    pub(crate) sections: Vec<Section>,
    pub(crate) routines: Vec<Routine>,
    /// In the order in which they are computed.
    pub(crate) tensors: Vec<TensorSpec>,
    inputs: Vec<TensorSpec>,
    outputs: Vec<TensorSpec>,
    pub(crate) regions: [usize; REGIONS],
    pub(crate) private_is_shared: bool,
    layers: OnceLock<Layers>,
}

pub(crate) struct Section {
    pub name: String,
    pub is_dmabuf: bool,
    pub was_compressed: bool,
    /// An error if the buffer cannot even be split into descriptors.
    pub program: Result<Program, RunError>,
}

impl Section {
    /// In buffer order; none if the framing is broken.
    pub fn instructions(&self) -> &[Instruction] {
        self.program.as_ref().map_or(&[], Program::instructions)
    }
}

pub(crate) enum Routine {
    /// An index into [`Model::sections`].
    Tpu(usize),
    Cpu(Box<CpuRoutine>),
}

pub(crate) struct CpuRoutine {
    pub call: Call,
    pub(super) function: Result<Function>,
}

impl CpuRoutine {
    /// The compiler's name for what it computes.
    pub fn layer(&self) -> &str {
        self.call.outputs.first().map_or("", TensorSpec::name)
    }

    /// Why it cannot run.
    pub fn check(&self) -> Result<()> {
        self.function.as_ref().map(drop).map_err(|error| error.clone().about(self))
    }
}

impl fmt::Display for CpuRoutine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CPU routine `{}`, layer `{}`", self.call.function, self.layer())
    }
}

impl Model {
    /// Loads a file with the default options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, ModelOptions::default())
    }

    /// Loads a file. It fails on anything that can be seen to be damaged, illegal or not modelled
    /// without running it.
    pub fn load_with(path: impl AsRef<Path>, options: ModelOptions) -> Result<Self> {
        Self::open(path.as_ref(), options)?.checked()
    }

    /// Loads the contents of a file, as [`load_with`](Self::load_with) does.
    pub fn from_bytes(bytes: Vec<u8>, options: ModelOptions) -> Result<Self> {
        Self::decode(bytes, options)?.checked()
    }

    /// The chip that it was compiled for.
    pub fn chip(&self) -> Chip {
        self.header.chip
    }

    /// What an inference takes.
    pub fn inputs(&self) -> &[TensorSpec] {
        &self.inputs
    }

    /// What an inference gives.
    pub fn outputs(&self) -> &[TensorSpec] {
        &self.outputs
    }

    /// Does one inference; see [`Runner::run`].
    pub fn run(&self, inputs: &[(&str, &Tensor)]) -> Result<Inference> {
        self.runner()?.run(inputs)
    }

    /// Memory for one inference at a time, to be reused.
    pub fn runner(&self) -> Result<Runner<'_>> {
        Runner::new(self, Options::new(self.options.executor, self.options.quirks))
    }

    /// Calls `job` for each item on the current rayon pool, and gives the results in order.
    ///
    /// Memory stays bounded if `job` reads its input and writes its outputs itself.
    pub fn run_many<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&mut Runner<'_>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        // A bridge hands out one item at a time. Splitting the slice would leave one thread with a
        // long run of them at the end, and make a runner for each piece.
        let results = items.iter().enumerate().par_bridge().map_init(
            || None,
            |kept, (index, item)| {
                let runner = kept.get_or_insert_with(|| self.runner());
                Ok((index, job(runner.as_mut().map_err(|error| error.clone())?, item)?))
            },
        );
        let mut results = results.collect::<Result<Vec<_>>>()?;
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Bytes of memory plus multiply-adds, so that a fuzz target can skip slow models.
    #[cfg(fuzzing)]
    pub fn size_for_fuzzing(&self) -> usize {
        let work = self.sections.iter().flat_map(Section::instructions).map(Instruction::work);
        work.chain(self.regions).fold(0, usize::saturating_add)
    }

    /// Reads a file whose tables are sound, whatever its routines hold.
    pub(crate) fn open(path: &Path, options: ModelOptions) -> Result<Self> {
        let model = Self::decode(cvimodel::read(path)?, options);
        Ok(Self { path: Some(path.to_owned()), ..model.map_err(|error| error.in_file(path))? })
    }

    fn decode(bytes: Vec<u8>, options: ModelOptions) -> Result<Self> {
        let mut file = ModelFile::parse(bytes, options.ignore_checksum)?;
        let (chip, program_count) = (file.header.chip, file.programs.len());
        if options.program >= program_count {
            let last = program_count - 1;
            bail!("there is no program {}; the file has programs 0..{last}", options.program);
        }
        let program = file.programs.swap_remove(options.program);
        let (mut sections, mut decoded) = (Vec::new(), BTreeMap::new());
        let mut decode = |index: usize| {
            let cvimodel::Section { ref name, is_dmabuf, was_compressed, ref bytes } =
                file.sections[index];
            let decode = if is_dmabuf { Program::from_dmabuf } else { Program::from_cmdbuf };
            let (name, program) = (name.clone(), decode(chip, bytes));
            sections.push(Section { name, is_dmabuf, was_compressed, program });
            sections.len() - 1
        };
        let mut routines = Vec::new();
        for routine in program.routines {
            routines.push(match routine {
                cvimodel::Routine::Tpu(index) => {
                    Routine::Tpu(*decoded.entry(index).or_insert_with(|| decode(index)))
                }
                cvimodel::Routine::Cpu(call) => {
                    Routine::Cpu(Box::new(CpuRoutine { function: Function::prepare(&call), call }))
                }
            });
        }
        let length = |routine: &Routine| match *routine {
            Routine::Tpu(index) => sections[index].instructions().len(),
            Routine::Cpu(_) => 1,
        };
        if routines.iter().map(length).sum::<usize>() > MAX_STEPS {
            bail!("an inference takes more than the limit of {MAX_STEPS} instructions");
        }
        Ok(Self {
            path: None,
            options,
            header: file.header,
            program_count,
            weights: Weights::new(file.weights),
            weight_names: file.weight_names,
            sections,
            routines,
            tensors: program.tensors,
            inputs: program.inputs,
            outputs: program.outputs,
            regions: program.regions,
            private_is_shared: program.private_is_shared,
            layers: OnceLock::new(),
        })
    }

    fn checked(self) -> Result<Self> {
        self.check().map(|()| self)
    }

    /// The first fault that shows without running.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_cpu_routines()?;
        for (index, section) in self.sections.iter().enumerate() {
            let checked = section.program.as_ref().map_err(Clone::clone).and_then(Program::check);
            checked.map_err(|error| self.locate(index, &error))?;
        }
        Ok(())
    }

    pub(crate) fn check_cpu_routines(&self) -> Result<()> {
        self.routines.iter().try_for_each(|routine| match routine {
            Routine::Cpu(routine) => routine.check().map_err(|error| self.in_file(error)),
            Routine::Tpu(_) => Ok(()),
        })
    }

    /// The names that the file alone reveals.
    pub(crate) fn layers(&self) -> &Layers {
        self.layers.get_or_init(|| Layers::infer(self))
    }

    /// An instruction's place, as messages give it.
    pub(crate) fn place(&self, section: usize, instruction: usize, layer: Option<u32>) -> String {
        let number = layer.map(|stored| self.layers().number_at(section, instruction, stored));
        let layer = match number.map(|id| (id, self.layers().name(section, id))) {
            Some((id, Some(name))) => format!("layer {id} `{name}`"),
            Some((id, None)) => format!("layer {id}"),
            None => "layer unknown".to_owned(),
        };
        format!("section `{}`, instruction {instruction}, {layer}", self.sections[section].name)
    }

    pub(crate) fn locate(&self, section: usize, error: &RunError) -> Error {
        let place = self.place(section, error.instruction, error.layer);
        self.in_file(Error::new(&error.fault).about(place))
    }

    pub(crate) fn in_file(&self, error: Error) -> Error {
        self.path.iter().fold(error, Error::in_file)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { name, chip, .. } = &self.header;
        f.debug_struct("Model").field("name", name).field("chip", chip).finish_non_exhaustive()
    }
}
