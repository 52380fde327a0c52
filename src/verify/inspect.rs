//! What a model holds, and whether it can run.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

pub use crate::formats::cvimodel::Checksum;
use crate::formats::cvimodel::{HOST, PRIVATE, WEIGHTS};
use crate::hw::machine::Engine;
use crate::runtime::layers::Layers;
use crate::runtime::{Routine, Section};
use crate::{Chip, Control, DType, Error, Judged, Model, Result, TensorSpec, Verdict, Warning};

/// What [`inspect`] lists. Start from `InspectOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct InspectOptions {
    /// Disassemble every instruction.
    pub instructions: bool,
    /// Disassemble them, and give the raw fields of each too.
    pub fields: bool,
}

/// What a model holds. Its verdict is `Incomplete` if the model cannot run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct InspectReport {
    /// The network's name.
    pub name: String,
    /// The chip that it was compiled for.
    pub chip: Chip,
    /// Such as `1.4.0`.
    pub format_version: String,
    /// The compiler's version.
    pub compiler: String,
    /// When it was compiled.
    pub built: String,
    /// The size of the file.
    pub bytes: usize,
    /// What the header holds as the file's MD5.
    pub md5: String,
    /// Whether that is right.
    pub checksum: Checksum,
    checksum_ok: bool,
    /// Which network of a merged file this is about.
    pub program: usize,
    /// How many the file has.
    pub programs: usize,
    /// What an inference takes.
    pub inputs: Vec<PortSummary>,
    /// What it gives.
    pub outputs: Vec<PortSummary>,
    /// What a board must allocate.
    pub memory: MemorySummary,
    /// In the order in which they run.
    pub routines: Vec<RoutineSummary>,
    /// How many instructions there are of each kind.
    pub counts: BTreeMap<String, usize>,
    /// The disassembly, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Vec<DisassemblyLine>>,
    /// The width in bits of each field that the disassembly gives.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub field_bits: BTreeMap<String, usize>,
    /// Whether it is a raw command buffer, which has only a chip, a size and instructions.
    pub raw: bool,
    /// See [`Model::board_refusal`]. It does not change the verdict.
    pub board: Option<String>,
    /// Why the model would not load for a run.
    #[serde(serialize_with = "message")]
    pub problem: Option<Error>,
    warnings: Vec<Warning>,
}

/// An input or an output.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PortSummary {
    /// The compiler's name for it.
    pub name: String,
    /// The type in which the model takes or gives it.
    pub dtype: DType,
    /// For an aligned image, that of the padded buffer.
    pub shape: [usize; 4],
    /// The real value of one step.
    pub scale: Option<f32>,
    /// As the file has it, which for an input is the reciprocal.
    pub qscale: Option<f32>,
    /// The lowest and highest real value that an input takes, if it is quantized to 8 bits.
    pub range: Option<[f32; 2]>,
    /// Such as `RGB_PACKED`, for a frame that the model preprocesses itself.
    pub pixel_format: Option<String>,
    /// The image within an aligned input, as the file lists it.
    pub image_shape: Option<[usize; 4]>,
    /// The shape in which that image may be given without its padding.
    pub unpadded_shape: Option<Vec<usize>>,
    /// That form in words.
    #[serde(skip)]
    pub(crate) unpadded: Option<String>,
}

/// Bytes of global memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MemorySummary {
    /// The weights, which all programs share.
    pub weights: usize,
    /// The command sections of all programs, decompressed.
    pub commands: usize,
    /// Scratch memory that layers reuse. A merged file gets as much as any of its programs needs.
    pub shared: usize,
    /// Tensors that pass from one routine to another.
    pub private: usize,
    /// The buffers that they have to themselves.
    pub inputs_and_outputs: usize,
    /// The sum of these.
    pub total: usize,
}

/// One step of an inference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "engine", rename_all = "lowercase")]
#[non_exhaustive]
pub enum RoutineSummary {
    /// A section of commands.
    #[non_exhaustive]
    Tpu {
        /// Its name.
        section: String,
        /// `cmdbuf` or `dmabuf`.
        form: &'static str,
        /// Whether the file holds it compressed.
        lz4: bool,
        /// How many instructions compute.
        tiu: usize,
        /// How many transfer.
        tdma: usize,
    },
    /// A call of one of the runtime's host functions.
    #[non_exhaustive]
    Cpu {
        /// Such as `quant`.
        function: String,
        /// The tensors that it reads.
        inputs: Vec<String>,
        /// The tensors that it writes.
        outputs: Vec<String>,
        /// Whether qdmsim can run this call.
        modelled: bool,
    },
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DisassemblyLine {
    /// The name of its section.
    pub section: String,
    /// Its position there, from 0.
    pub instruction: usize,
    /// The compiler's number for its layer.
    pub layer_id: u16,
    /// That layer's name, where it is known.
    pub layer: Option<String>,
    /// The engine, ids, kind and operands.
    pub text: String,
    /// The register name and value of each field, in the order of their bits, if asked for.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "map")]
    pub fields: Vec<(String, u32)>,
}

/// Describes a model. [`jobs::inspect`](crate::jobs::inspect) also takes a file that cannot run.
///
/// ```
/// use qdmsim::{Control, Model, verify};
///
/// let model = Model::load("testvectors/models/cpu_interp.cv181x/model.cvimodel")?;
/// let report = verify::inspect(&model, &Default::default(), Control::default())?;
/// assert_eq!((report.memory.weights, report.routines.len()), (272, 3));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn inspect(model: &Model, options: &InspectOptions, control: Control) -> Result<InspectReport> {
    let names = (options.instructions || options.fields).then(|| model.layers());
    InspectReport::of(model, names, options.fields, control)
}

impl InspectReport {
    /// With `disassemble`, it lists every instruction under those names.
    pub(crate) fn of(
        model: &Model,
        disassemble: Option<&Layers>,
        fields: bool,
        control: Control,
    ) -> Result<Self> {
        control.check()?;
        let mut counts = BTreeMap::new();
        for it in model.sections().iter().flat_map(Section::instructions) {
            *counts.entry(it.kind().to_string()).or_default() += 1;
        }
        let header = model.header().clone();
        let input = |spec| PortSummary { range: model.input_range(spec), ..PortSummary::of(spec) };
        let mut field_bits = BTreeMap::new();
        let listing = |names| disassembly(model, names, fields.then_some(&mut field_bits), control);
        let instructions = disassemble.map(listing).transpose()?;
        // The image of a raw buffer is no part of it.
        let [inputs, outputs] =
            if model.is_raw() { [&[][..]; 2] } else { [model.inputs(), model.outputs()] };
        Ok(Self {
            name: header.name,
            chip: header.chip,
            format_version: header.format_version,
            compiler: header.compiler,
            built: header.built,
            bytes: header.bytes,
            md5: header.md5,
            checksum: header.checksum,
            checksum_ok: header.checksum == Checksum::Correct,
            program: model.options.program,
            programs: model.program_count(),
            inputs: inputs.iter().map(input).collect(),
            outputs: outputs.iter().map(PortSummary::of).collect(),
            memory: MemorySummary::of(model),
            routines: model.routines().iter().map(|it| RoutineSummary::of(model, it)).collect(),
            counts,
            instructions,
            field_bits,
            raw: model.is_raw(),
            board: model.board_refusal(),
            problem: model.check().err(),
            warnings: header.warnings,
        })
    }
}

impl Judged for InspectReport {
    fn verdict(&self) -> Verdict {
        if self.problem.is_none() { Verdict::Agreed } else { Verdict::Incomplete }
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn errors(&self) -> Vec<Error> {
        self.problem.iter().cloned().collect()
    }
}

fn message<S: Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

fn map<S: Serializer>(pairs: &[(String, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// With `field_bits`, each line has its fields too, whose widths go there.
fn disassembly(
    model: &Model,
    names: &Layers,
    mut field_bits: Option<&mut BTreeMap<String, usize>>,
    control: Control,
) -> Result<Vec<DisassemblyLine>> {
    let mut lines = Vec::new();
    for (index, section) in model.sections().iter().enumerate() {
        for it in section.instructions() {
            control.check()?;
            let layer_id = names.number(index, it);
            let mut fields = Vec::new();
            if let (Some(widths), Ok(program)) = (&mut field_bits, &section.program) {
                for field in program.fields(it.index()) {
                    widths.insert(field.name.clone(), field.bits);
                    fields.push((field.name, field.value));
                }
            }
            lines.push(DisassemblyLine {
                section: section.name.clone(),
                instruction: it.index(),
                layer_id,
                layer: names.name(index, layer_id).map(str::to_owned),
                text: it.to_string(),
                fields,
            });
        }
    }
    Ok(lines)
}

impl PortSummary {
    fn of(spec: &TensorSpec) -> Self {
        let padding = spec.padding.as_ref();
        Self {
            name: spec.name.clone(),
            dtype: spec.dtype,
            shape: spec.shape,
            scale: spec.scale(),
            qscale: spec.stored_scale,
            range: None,
            pixel_format: spec.pixel_format.clone(),
            image_shape: padding.map(|padding| padding.image_shape),
            unpadded_shape: padding.map(|padding| padding.dense_shape()),
            unpadded: spec.unpadded(),
        }
    }
}

impl MemorySummary {
    pub(crate) fn of(model: &Model) -> Self {
        let (regions, commands) = (model.regions(), model.header().command_bytes);
        let (weights, private) = (regions[WEIGHTS], regions[PRIVATE]);
        let (shared, inputs_and_outputs) =
            (model.scratch_bytes(), regions[PRIVATE + 1..HOST].iter().sum());
        let total = weights + commands + shared + private + inputs_and_outputs;
        Self { weights, commands, shared, private, inputs_and_outputs, total }
    }
}

impl RoutineSummary {
    fn of(model: &Model, routine: &Routine) -> Self {
        let names = |specs: &[TensorSpec]| specs.iter().map(|spec| spec.name.clone()).collect();
        match routine {
            &Routine::Tpu(index) => {
                let section = &model.sections()[index];
                let all = section.instructions();
                let tiu = all.iter().filter(|it| it.engine() == Engine::Tiu).count();
                Self::Tpu {
                    section: section.name.clone(),
                    form: if section.is_dmabuf { "dmabuf" } else { "cmdbuf" },
                    lz4: section.was_compressed,
                    tiu,
                    tdma: all.len() - tiu,
                }
            }
            Routine::Cpu(routine) => Self::Cpu {
                function: routine.call.function.clone(),
                inputs: names(&routine.call.inputs),
                outputs: names(&routine.call.outputs),
                modelled: routine.check().is_ok(),
            },
        }
    }
}
