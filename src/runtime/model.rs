//! A model file, decoded once for any number of inferences.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::layers::Layers;
use super::memory::Addressing;
use super::network::Network;
use super::overread::Overread;
use super::{Inference, Routine, Runner, Section, TensorSpec, unordered};
use crate::error::bail;
use crate::formats::cvimodel::{self, Header, ModelFile, REGIONS};
use crate::formats::preprocess::{is_mud, model_file};
use crate::hw::machine::{Executor, Fault, Program, Quirks, RunError, Weights};
use crate::{Chip, Error, ErrorKind, Result, Tensor};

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

/// A compiled `.cvimodel`, ready to run. A clone is another handle to the same model, and any
/// number of threads can share one.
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
#[derive(Clone)]
pub struct Model {
    file: Arc<LoadedFile>,
    network: Arc<Network>,
    pub(crate) options: ModelOptions,
}

/// What all programs of a file share.
struct LoadedFile {
    path: Option<PathBuf>,
    /// The description through which it was named.
    mud: Option<PathBuf>,
    header: Header,
    weights: Weights,
    weight_names: BTreeMap<usize, String>,
    sections: Vec<cvimodel::StoredSection>,
    /// Each is decoded when it is first chosen.
    programs: Vec<(cvimodel::StoredProgram, OnceLock<Result<Arc<Network>>>)>,
}

impl LoadedFile {
    fn network(&self, number: usize) -> Result<Arc<Network>> {
        let Some((tables, decoded)) = self.programs.get(number) else {
            let last = self.programs.len().saturating_sub(1);
            bail!("there is no program {number}; the file has programs 0..{last}");
        };
        let decode = || Network::decode(self.header.chip, tables.clone(), &self.sections);
        decoded.get_or_init(|| decode().map(Arc::new)).clone()
    }
}

impl Model {
    /// Loads a `.cvimodel`, or the one that a MaixCAM `.mud` file names, with the default options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, ModelOptions::default())
    }

    /// Loads a file. It fails on anything that can be seen to be damaged, illegal or not modelled
    /// without running it.
    pub fn load_with(path: impl AsRef<Path>, options: ModelOptions) -> Result<Self> {
        Self::open(path.as_ref(), options)?.checked()
    }

    /// As [`load_with`](Self::load_with), and gives the file's contents too, from which another
    /// process can load the same model whatever becomes of the file.
    pub fn load_with_bytes(
        path: impl AsRef<Path>,
        options: ModelOptions,
    ) -> Result<(Self, Vec<u8>)> {
        let (path, bytes) = (path.as_ref(), cvimodel::read(&model_file(path.as_ref())?)?);
        let model =
            Self::decode(bytes.clone(), Some(path), options).map_err(|e| e.in_file(path))?;
        Ok((model.checked()?, bytes))
    }

    /// Loads the contents of a file, as [`load_with`](Self::load_with) does.
    pub fn from_bytes(bytes: Vec<u8>, options: ModelOptions) -> Result<Self> {
        Self::decode(bytes, None, options)?.checked()
    }

    /// The chip that it was compiled for.
    pub fn chip(&self) -> Chip {
        self.header().chip
    }

    /// How many networks the file holds. A merged file has several, which share their weights.
    pub fn program_count(&self) -> usize {
        self.file.programs.len().max(1)
    }

    /// How it was loaded, and which program this is.
    pub fn options(&self) -> ModelOptions {
        self.options
    }

    /// The same file with another program, executor or reading of the quirks. Nothing is read
    /// again, and the weights are shared.
    pub fn with_options(&self, options: ModelOptions) -> Result<Self> {
        let network = match options.program == self.options.program {
            true => self.network.clone(),
            false => self.file.network(options.program).map_err(|error| self.in_file(error))?,
        };
        Self { file: self.file.clone(), network, options }.checked()
    }

    /// The compiler's `NAME_tensor_info.txt`, if there is one beside its `NAME.cvimodel`.
    pub fn tensor_info_file(&self) -> Option<PathBuf> {
        let mut name = self.path()?.file_stem()?.to_owned();
        name.push("_tensor_info.txt");
        Some(self.path()?.with_file_name(name)).filter(|path| path.is_file())
    }

    /// What an inference takes.
    pub fn inputs(&self) -> &[TensorSpec] {
        &self.network.inputs
    }

    /// What an inference gives.
    pub fn outputs(&self) -> &[TensorSpec] {
        &self.network.outputs
    }

    /// Does one inference; see [`Runner::run`].
    pub fn run(&self, inputs: &[(&str, &Tensor)]) -> Result<Inference> {
        self.runner()?.run(inputs)
    }

    /// Memory for one inference at a time, to be reused.
    pub fn runner(&self) -> Result<Runner> {
        Runner::new(self)
    }

    /// Calls `job` for each item on the current rayon pool, and gives the results in order.
    ///
    /// Memory stays bounded if `job` reads its input and writes its outputs itself.
    pub fn run_many<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&mut Runner, &T) -> Result<R> + Sync,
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
    #[cfg(feature = "fuzzing")]
    pub fn size_for_fuzzing(&self) -> usize {
        let work = self.sections().iter().flat_map(Section::instructions).map(|it| it.work());
        work.chain(self.regions()).fold(0, usize::saturating_add)
    }

    /// Reads a file whose tables are sound, whatever its routines hold.
    pub(crate) fn open(path: &Path, options: ModelOptions) -> Result<Self> {
        Self::decode(cvimodel::read(&model_file(path)?)?, Some(path), options)
            .map_err(|error| error.in_file(path))
    }

    fn decode(bytes: Vec<u8>, path: Option<&Path>, options: ModelOptions) -> Result<Self> {
        let file = ModelFile::parse(bytes, options.ignore_checksum)?;
        let file = Arc::new(LoadedFile {
            path: path.map(model_file).transpose()?,
            mud: path.filter(|path| is_mud(path)).map(Path::to_owned),
            header: file.header,
            weights: Weights::within(file.weights.0, file.weights.1),
            weight_names: file.weight_names,
            sections: file.sections,
            programs: file.programs.into_iter().map(|it| (it, OnceLock::new())).collect(),
        });
        Ok(Self { network: file.network(options.program)?, file, options })
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    pub(crate) fn mud_file(&self) -> Option<&Path> {
        self.file.mud.as_deref()
    }

    pub(crate) fn header(&self) -> &Header {
        &self.file.header
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.file.weights
    }

    /// By the offset at which each weight starts.
    pub(crate) fn weight_names(&self) -> &BTreeMap<usize, String> {
        &self.file.weight_names
    }

    /// Those that the chosen program runs.
    pub(crate) fn sections(&self) -> &[Section] {
        &self.network.sections
    }

    pub(crate) fn routines(&self) -> &[Routine] {
        &self.network.routines
    }

    /// In the order in which they are computed.
    pub(crate) fn tensors(&self) -> &[TensorSpec] {
        &self.network.tensors
    }

    /// The bytes in each region of global memory.
    pub(crate) fn regions(&self) -> [usize; REGIONS] {
        self.network.regions
    }

    /// The scratch memory that a board's runtime gives it: if any, enough for every program.
    pub(crate) fn scratch_bytes(&self) -> usize {
        let own = self.regions()[cvimodel::SHARED];
        let others = self.file.programs.iter().filter(|_| own > 0 && self.shares_scratch());
        others.map(|(program, _)| program.regions[cvimodel::SHARED]).fold(own, usize::max)
    }

    pub(super) fn addressing(&self) -> &Addressing {
        &self.network.addressing
    }

    pub(crate) fn overreads(&self) -> &[Overread] {
        &self.network.overreads
    }

    /// Whether runs must be watched for races.
    pub(super) fn may_race(&self) -> bool {
        *self.network.may_race.get_or_init(|| {
            let mut programs = self.sections().iter().flat_map(|section| &section.program);
            programs.any(|program| unordered::may_race(self, program))
        })
    }

    /// Whether both are handles to one program of one loaded file.
    pub(super) fn is_program_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.network, &other.network)
    }

    /// The same program, sound or not, with the executor and quirks of `options`.
    pub(crate) fn run_as(&self, ModelOptions { executor, quirks, .. }: ModelOptions) -> Self {
        Self { options: ModelOptions { executor, quirks, ..self.options }, ..self.clone() }
    }

    pub(super) fn with_sections(&self, sections: Vec<Section>) -> Self {
        Self { network: Arc::new(self.network.with_sections(sections)), ..self.clone() }
    }

    /// For a command buffer of `bytes` bytes.
    pub(super) fn without_tables(
        chip: Chip,
        bytes: usize,
        path: Option<&Path>,
        network: Network,
        options: ModelOptions,
    ) -> Self {
        let header = Header {
            name: String::new(),
            chip,
            format_version: String::new(),
            compiler: String::new(),
            built: String::new(),
            bytes,
            md5: String::new(),
            checksum: cvimodel::Checksum::Unset,
            command_bytes: bytes,
            has_compressed_commands: false,
            warnings: Vec::new(),
        };
        let file = LoadedFile {
            mud: None,
            path: path.map(Path::to_owned),
            header,
            weights: Weights::new(Vec::new()),
            weight_names: BTreeMap::new(),
            sections: Vec::new(),
            programs: Vec::new(),
        };
        Self { file: Arc::new(file), network: Arc::new(network), options }
    }

    /// Named inputs in the model's own order, types and shapes.
    pub(crate) fn arrange(&self, given: &[(&str, &Tensor)]) -> Result<Vec<Tensor>> {
        given.iter().try_for_each(|(name, _)| self.input(name).map(drop))?;
        let take = |spec: &TensorSpec| match given.iter().find(|(name, _)| *name == spec.name) {
            Some((name, it)) => spec.quantize(it).map_err(|e| e.about(format!("input `{name}`"))),
            None => bail!("input `{}` is missing; the model wants {}", spec.name, self.wanted()),
        };
        self.inputs().iter().map(take).collect()
    }

    pub(crate) fn input(&self, name: &str) -> Result<&TensorSpec> {
        match self.inputs().iter().find(|spec| spec.name == name) {
            Some(spec) => Ok(spec),
            None => bail!("there is no input `{name}`; the model wants {}", self.wanted()),
        }
    }

    /// The tensors besides the outputs that outlast a run.
    pub(crate) fn inner_specs(&self) -> impl Iterator<Item = &TensorSpec> {
        let is_output = |name: &str| self.outputs().iter().any(|output| output.name == name);
        self.tensors().iter().filter(move |spec| !spec.overwritten && !is_output(&spec.name))
    }

    /// All the inputs, for a message.
    pub(crate) fn wanted(&self) -> String {
        self.inputs().iter().map(TensorSpec::wanted).collect::<Vec<_>>().join(" and ")
    }

    fn checked(self) -> Result<Self> {
        self.check().map(|()| self)
    }

    /// The first fault that shows without running.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_cpu_routines()?;
        for (index, section) in self.sections().iter().enumerate() {
            let checked = section.program.as_ref().map_err(Clone::clone).and_then(Program::check);
            checked.map_err(|error| self.locate(index, &error))?;
        }
        Ok(())
    }

    pub(crate) fn check_cpu_routines(&self) -> Result<()> {
        self.routines().iter().try_for_each(|routine| match routine {
            Routine::Cpu(routine) => routine.check().map_err(|error| self.in_file(error)),
            Routine::Tpu(_) => Ok(()),
        })
    }

    /// The names that the file alone reveals.
    pub(crate) fn layers(&self) -> &Layers {
        self.network.names.get_or_init(|| Layers::infer(self))
    }

    /// An instruction's place, as messages give it.
    pub(crate) fn place(&self, section: usize, instruction: usize, layer: Option<u32>) -> String {
        let number = layer.map(|stored| self.layers().number_at(section, instruction, stored));
        let layer = match number.map(|id| (id, self.layers().name(section, id))) {
            Some((id, Some(name))) => format!("layer {id} `{name}`"),
            Some((id, None)) => format!("layer {id}"),
            None => "layer unknown".to_owned(),
        };
        if self.is_raw() {
            return format!("instruction {instruction}, {layer}");
        }
        format!("section `{}`, instruction {instruction}, {layer}", self.sections()[section].name)
    }

    pub(crate) fn locate(&self, section: usize, error: &RunError) -> Error {
        let kind = match error.fault {
            Fault::NotModelled(_) => ErrorKind::Unsupported,
            _ => ErrorKind::Model,
        };
        if self.misses_image(error) {
            let cause = format!("{error}; for physical addresses, give the image's with `origin`");
            return self.in_file(Error::new(cause).of_kind(kind).naming("origin"));
        }
        if self.is_raw() {
            return self.in_file(Error::new(error).of_kind(kind));
        }
        let place = self.place(section, error.instruction, error.layer);
        self.in_file(Error::new(&error.fault).of_kind(kind).about(place))
    }

    pub(crate) fn in_file(&self, error: Error) -> Error {
        self.path().iter().fold(error, Error::in_file)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { name, chip, .. } = self.header();
        f.debug_struct("Model").field("name", name).field("chip", chip).finish_non_exhaustive()
    }
}
