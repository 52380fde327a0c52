//! From the FlatBuffer to checked sections, programs and tensors.

use std::collections::HashMap;
use std::ops::Range;

use planus::{ReadAsRoot, Vector};

use super::schema::{ModelRef, ProgramRef, RoutineRef, SectionRef, ShapeRef, TensorRef, WeightRef};
use super::*;
use crate::DType;
use crate::tensor::element_count;

/// Entries of a FlatBuffer can share their contents, so a small file can stand for huge tables.
/// This bounds what reading them may allocate.
pub(super) struct Budget(usize);

impl Budget {
    const BYTES: usize = 1 << 27;
    const PER_ENTRY: usize = 256;

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        let Some(left) = self.0.checked_sub(Self::PER_ENTRY + bytes) else {
            bail!(Limit: "the tables take more than the limit of {} bytes", Self::BYTES);
        };
        self.0 = left;
        Ok(())
    }

    pub fn text(&mut self, text: &str) -> Result<String> {
        self.spend(text.len()).map(|()| text.to_owned())
    }
}

pub(super) struct Contents {
    pub name: String,
    pub compiler: String,
    pub built: String,
    pub version: Option<[u8; 3]>,
    /// Within the data that follows the tables.
    pub weights: Range<usize>,
    pub weight_names: BTreeMap<usize, String>,
    pub sections: Vec<StoredSection>,
    pub programs: Vec<StoredProgram>,
}

/// How many bytes must follow the tables.
pub(super) fn sections_end(tables: &[u8]) -> Result<usize> {
    let mut sections = ModelRef::read_as_root(tables)?.sections()?.iter();
    sections.try_fold(0, |end, section| Ok(extent(section?)?.end.max(end)))
}

/// Whether the file is merged, compressed or encrypted, as only the vendor's `model_tool` leaves one.
pub(super) fn is_reworked(tables: &[u8]) -> Result<bool> {
    let model = ModelRef::read_as_root(tables)?;
    model.sections()?.iter().try_fold(model.programs()?.len() > 1, |reworked, section| {
        Ok(reworked || section?.encrypted()? || is_compressed(section?)?)
    })
}

fn is_compressed(section: SectionRef) -> Result<bool> {
    Ok(section.compressed()? && section.expanded_size()? > 0)
}

fn extent(section: SectionRef) -> Result<Range<usize>> {
    let start = section.offset()? as usize;
    Ok(start..start + section.size()? as usize)
}

pub(super) fn read(tables: &[u8], data: &[u8], chip: Chip) -> Result<Contents> {
    let model = ModelRef::read_as_root(tables)?;
    let mut reader = Reader {
        chip,
        budget: Budget(Budget::BYTES),
        command_bytes: 0,
        weights: 0..0,
        weight_specs: HashMap::new(),
        sections: Vec::new(),
        section_names: HashMap::new(),
    };
    for section in model.sections()? {
        let section = section?;
        let name = section.name()?;
        reader.section(section, data).map_err(|e| e.about(format_args!("section `{name}`")))?;
    }
    let mut weight_names = BTreeMap::new();
    for weight in model.weights()?.into_iter().flatten() {
        let weight = weight?;
        let offset = GlobalAddress::of(weight.address()? as u64).offset;
        weight_names.insert(offset, reader.budget.text(weight.name()?)?);
        reader.weight_specs.insert(weight.name()?, weight);
    }
    let programs = model.programs()?.iter().map(|program| reader.program(program?));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    if programs.is_empty() {
        bail!("the model has no program; compile it again");
    }
    Ok(Contents {
        name: model.name()?.unwrap_or_default().to_owned(),
        compiler: model.compiler()?.unwrap_or_default().to_owned(),
        built: model.built()?.unwrap_or_default().to_owned(),
        version: model.version()?.map(|it| [it.major(), it.minor(), it.patch()]),
        weights: reader.weights,
        weight_names,
        sections: reader.sections,
        programs,
    })
}

struct Reader<'a> {
    chip: Chip,
    budget: Budget,
    command_bytes: usize,
    weights: Range<usize>,
    weight_specs: HashMap<&'a str, WeightRef<'a>>,
    sections: Vec<StoredSection>,
    section_names: HashMap<&'a str, usize>,
}

type Names<'a> = Vector<'a, planus::Result<&'a str>>;

impl<'a> Reader<'a> {
    fn section(&mut self, section: SectionRef<'a>, data: &[u8]) -> Result<()> {
        let (name, range) = (self.budget.text(section.name()?)?, extent(section)?);
        let Some(stored) = data.get(range.clone()) else {
            let missing = range.end - data.len();
            bail!("the file is truncated, {missing} bytes before this section ends; copy it again");
        };
        if section.encrypted()? {
            bail!(Unsupported: "it is encrypted, which is not modelled; use the model from before encryption");
        }
        let is_dmabuf = match section.kind()? {
            0 => {
                self.weights = range;
                return Ok(());
            }
            1 => false,
            4 => true,
            // Native code for custom CPU routines. A routine that calls it is refused by name.
            2 | 3 => return Ok(()),
            kind => bail!("section type {kind} is unknown"),
        };
        let was_compressed = is_compressed(section)?;
        let size = if was_compressed { section.expanded_size()? as usize } else { stored.len() };
        self.command_bytes += size;
        if self.command_bytes > MAX_COMMAND_BYTES {
            bail!(Limit: "the commands take more than the limit of {MAX_COMMAND_BYTES} bytes");
        }
        let bytes = if was_compressed { expand(stored, size)? } else { stored.to_vec() };
        self.section_names.insert(section.name()?, self.sections.len());
        self.sections.push(StoredSection { name, is_dmabuf, was_compressed, bytes });
        Ok(())
    }

    fn program(&mut self, program: ProgramRef<'a>) -> Result<StoredProgram> {
        self.budget.spend(0)?;
        let private_is_shared = program.neuron_size()? != 0;
        let mut regions = [0; REGIONS];
        regions[WEIGHTS] = self.weights.len();
        if private_is_shared {
            regions[SHARED] = program.neuron_size()? as usize;
        } else {
            regions[SHARED] = program.shared_size()? as usize;
            regions[PRIVATE] = program.private_size()? as usize;
        }

        let mut scope = Scope { tensors: Vec::new(), names: HashMap::new(), regions };
        for tensor in program.tensors()? {
            let (tensor, name) = (tensor?, tensor?.name()?);
            let spec = self.tensor(tensor, scope.regions[HOST]);
            let mut spec = spec.map_err(|error| error.about(format_args!("tensor `{name}`")))?;
            match spec.place.region {
                PRIVATE if private_is_shared => spec.place.region = SHARED,
                SHARED | WEIGHTS | PRIVATE => {}
                own => scope.regions[own] = scope.regions[own].max(spec.range().end),
            }
            scope.names.insert(name, scope.tensors.len());
            scope.tensors.push(spec);
        }
        let needed = scope.regions.iter().sum::<usize>() - scope.regions[WEIGHTS];
        if needed > MAX_BYTES {
            bail!(Limit: "a program asks for {needed} bytes of memory; the limit is {MAX_BYTES}");
        }
        for name in program.inputs()? {
            if let Some(&index) = scope.names.get(name?) {
                scope.tensors[index].is_input = true;
            }
        }

        let inputs = self.operands(&scope, Some(program.inputs()?), true)?;
        let outputs = self.operands(&scope, Some(program.outputs()?), true)?;
        let mut routines = Vec::new();
        for (number, routine) in program.routines()?.iter().enumerate() {
            let routine = self.routine(&scope, routine?);
            routines.extend(routine.map_err(|e| e.about(format_args!("routine {number}")))?);
        }
        let Scope { mut tensors, regions, .. } = scope;
        tensors.retain(|spec| spec.range().end <= regions[spec.place.region]);
        Ok(StoredProgram { tensors, inputs, outputs, routines, regions, private_is_shared })
    }

    fn tensor(&mut self, tensor: TensorRef, host_offset: usize) -> Result<TensorSpec> {
        let (dtype, mut shape) = (dtype(tensor.dtype()?)?, shape(tensor.shape()?)?);
        let format = tensor.pixel_format()?.filter(|format| !format.is_empty());
        let mut padding = None;
        if tensor.aligned()? {
            let format = format.unwrap_or_default();
            let Some(layout) = Padding::new(self.chip, format, shape) else {
                bail!(Unsupported: "pixel format `{format}` is unknown");
            };
            let stored = tensor.size()? as usize / dtype.size();
            shape = [1, 1, 1, if stored > 0 { stored } else { layout.padded_len() }];
            element_count(&shape)?;
            padding = Some(layout);
        }
        let advice = advice(tensor)?;
        let scale = tensor.quant()?.map(|_| advice.qscale);
        Ok(TensorSpec {
            name: self.budget.text(tensor.name()?)?,
            dtype,
            shape,
            place: match tensor.address()? {
                -1 => GlobalAddress { region: HOST, offset: host_offset },
                address => GlobalAddress::of(address as u64),
            },
            stored_scale: scale.filter(|scale| dtype.size() == 1 && scale.is_normal()),
            is_input: false,
            overwritten: tensor.overwritten()?,
            pixel_format: format.map(|format| self.budget.text(format)).transpose()?,
            padding,
            advice,
        })
    }

    fn weight(&self, weight: WeightRef) -> Result<TensorSpec> {
        Ok(TensorSpec {
            name: weight.name()?.to_owned(),
            dtype: dtype(weight.dtype()?)?,
            shape: shape(weight.shape()?)?,
            place: GlobalAddress { region: WEIGHTS, ..GlobalAddress::of(weight.address()? as u64) },
            stored_scale: None,
            is_input: false,
            overwritten: false,
            pixel_format: None,
            padding: None,
            advice: TensorAdvice::default(),
        })
    }

    /// The tensors, or failing that the weights, of these names.
    fn operands(
        &mut self,
        scope: &Scope,
        names: Option<Names>,
        writable: bool,
    ) -> Result<Vec<TensorSpec>> {
        let mut operands = Vec::new();
        for name in names.into_iter().flatten() {
            let name = name?;
            let spec = match (scope.names.get(name), self.weight_specs.get(name)) {
                (Some(&index), _) => scope.tensors[index].clone(),
                (None, Some(&weight)) => self.weight(weight)?,
                (None, None) => bail!("tensor `{name}` is used but not listed"),
            };
            self.budget.spend(name.len() + spec.pixel_format().map_or(0, str::len))?;
            let (region, end) = (spec.place.region, spec.range().end);
            if end > scope.regions[region] {
                let size = scope.regions[region];
                bail!("tensor `{name}` ends at byte {end} of region {region}, which has {size}");
            }
            if writable && region == WEIGHTS {
                bail!("tensor `{name}` would be written into the weights");
            }
            operands.push(spec);
        }
        Ok(operands)
    }

    /// `None` for a TPU routine with no commands.
    fn routine(&mut self, scope: &Scope, routine: RoutineRef) -> Result<Option<StoredRoutine>> {
        self.budget.spend(0)?;
        match (routine.kind()?, routine.tpu()?, routine.cpu()?) {
            (0, Some(tpu), _) => {
                let name = tpu.cmdbuf()?.or(tpu.dmabuf()?).unwrap_or_default();
                let Some(&index) = self.section_names.get(name) else {
                    bail!("the file has no command section `{name}`");
                };
                Ok((!self.sections[index].bytes.is_empty()).then_some(StoredRoutine::Tpu(index)))
            }
            (1, _, Some(cpu)) => Ok(Some(StoredRoutine::Cpu(Box::new(Call {
                function: self.budget.text(cpu.function()?)?,
                arguments: Arguments::parse(cpu.arguments()?.unwrap_or(&[]), &mut self.budget)?,
                inputs: self.operands(scope, routine.inputs()?, false)?,
                outputs: self.operands(scope, routine.outputs()?, true)?,
            })))),
            (kind, ..) => bail!("routine type {kind} is unknown or lacks its table"),
        }
    }
}

/// The tensors of the program being read.
struct Scope<'a> {
    tensors: Vec<TensorSpec>,
    names: HashMap<&'a str, usize>,
    regions: [usize; REGIONS],
}

/// Decompresses one raw LZ4 block.
fn expand(stored: &[u8], size: usize) -> Result<Vec<u8>> {
    const MAX_RATIO: usize = 255;
    if size > MAX_RATIO * stored.len() {
        bail!("{} bytes of LZ4 cannot expand to {size}", stored.len());
    }
    match lz4_flex::block::decompress(stored, size) {
        Ok(bytes) if bytes.len() == size => Ok(bytes),
        Ok(bytes) => bail!("its LZ4 block expands to {} bytes, not {size}", bytes.len()),
        Err(cause) => bail!("its LZ4 block is damaged ({cause})"),
    }
}

fn advice(tensor: TensorRef) -> Result<TensorAdvice> {
    let mut advice = TensorAdvice::default();
    if let Some(quant) = tensor.quant()? {
        (advice.qscale, advice.zero_point) = (quant.scale()?, quant.zero_point()? as i32);
    }
    let lists = [tensor.pixel_mean()?, tensor.pixel_scale()?];
    for (channels, stored) in [&mut advice.mean, &mut advice.scale].into_iter().zip(lists) {
        channels.iter_mut().zip(stored.into_iter().flatten()).for_each(|(to, from)| *to = from);
    }
    Ok(advice)
}

fn dtype(code: u8) -> Result<DType> {
    use DType::*;
    let known = [F32, I32, U32, Bf16, I16, U16, I8, U8].get(usize::from(code));
    known.copied().ok_or_else(|| Error::new(format_args!("element type {code} is unknown")))
}

fn shape(shape: ShapeRef) -> Result<[usize; 4]> {
    let sizes: Vec<i64> = shape.sizes()?.into_iter().flatten().take(5).collect();
    let Some(sizes) = <[i64; 4]>::try_from(&sizes[..]).ok().filter(|s| s.iter().all(|&n| n > 0))
    else {
        bail!("shape {sizes:?} is not four positive sizes");
    };
    let shape = sizes.map(|size| size as usize);
    element_count(&shape).map(|_| shape)
}
