//! What `inspect` shows of a model.

use std::collections::BTreeMap;

use serde::Serialize;

use super::layers::Layers;
use super::{Model, Routine, Section, TensorSpec};
use crate::DType;
use crate::formats::cvimodel::{Header, PRIVATE, SHARED, WEIGHTS};
use crate::hw::machine::Engine;

#[derive(Serialize)]
pub(crate) struct Summary<'m> {
    #[serde(flatten)]
    pub header: &'m Header,
    pub program: usize,
    pub programs: usize,
    pub inputs: Vec<Port<'m>>,
    pub outputs: Vec<Port<'m>>,
    pub memory: Memory,
    pub routines: Vec<RoutineSummary<'m>>,
    /// By kind of instruction.
    pub counts: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Vec<Line<'m>>>,
    /// Why the model would not load for a run.
    pub problem: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Port<'m> {
    pub name: &'m str,
    pub dtype: DType,
    pub shape: &'m [usize],
    /// The real value of one step.
    pub scale: Option<f32>,
    /// As the file has it, which for an input is the reciprocal.
    pub qscale: Option<f32>,
    pub pixel_format: Option<&'m str>,
    /// The image within an aligned input.
    pub image_shape: Option<[usize; 4]>,
}

/// Bytes of global memory.
#[derive(Serialize)]
pub(crate) struct Memory {
    pub weights: usize,
    pub shared: usize,
    pub private: usize,
    pub inputs_and_outputs: usize,
    pub total: usize,
}

#[derive(Serialize)]
#[serde(tag = "engine", rename_all = "lowercase")]
pub(crate) enum RoutineSummary<'m> {
    Tpu { section: &'m str, form: &'static str, lz4: bool, tiu: usize, tdma: usize },
    Cpu { function: &'m str, inputs: Vec<&'m str>, outputs: Vec<&'m str>, modelled: bool },
}

/// One instruction of the disassembly.
#[derive(Serialize)]
pub(crate) struct Line<'m> {
    pub section: &'m str,
    pub instruction: usize,
    pub layer_id: u16,
    pub layer: Option<&'m str>,
    pub text: String,
}

impl<'m> Summary<'m> {
    /// With `disassemble`, it lists every instruction under those names.
    pub fn of(model: &'m Model, disassemble: Option<&'m Layers>) -> Self {
        let mut counts = BTreeMap::new();
        for it in model.sections().iter().flat_map(Section::instructions) {
            *counts.entry(it.kind()).or_default() += 1;
        }
        let lines = |names: &'m Layers| {
            let sections = model.sections().iter().enumerate();
            let lines = sections.flat_map(|(index, section)| {
                section.instructions().iter().map(move |it| Line {
                    section: &section.name,
                    instruction: it.index(),
                    layer_id: names.number(index, it),
                    layer: names.name(index, names.number(index, it)),
                    text: it.to_string(),
                })
            });
            lines.collect()
        };
        let regions = model.regions();
        Self {
            header: model.header(),
            program: model.options.program,
            programs: model.program_count(),
            inputs: model.inputs().iter().map(Port::of).collect(),
            outputs: model.outputs().iter().map(Port::of).collect(),
            memory: Memory {
                weights: regions[WEIGHTS],
                shared: regions[SHARED],
                private: regions[PRIVATE],
                inputs_and_outputs: regions[PRIVATE + 1..].iter().sum(),
                total: regions.iter().sum(),
            },
            routines: model.routines().iter().map(|it| RoutineSummary::of(model, it)).collect(),
            counts,
            instructions: disassemble.map(lines),
            problem: model.check().err().map(|error| error.to_string()),
        }
    }
}

impl<'m> Port<'m> {
    fn of(spec: &'m TensorSpec) -> Self {
        Self {
            name: spec.name(),
            dtype: spec.dtype(),
            shape: spec.shape(),
            scale: spec.scale(),
            qscale: spec.stored_scale,
            pixel_format: spec.pixel_format(),
            image_shape: spec.padding.as_ref().map(|padding| padding.image_shape),
        }
    }
}

impl<'m> RoutineSummary<'m> {
    fn of(model: &'m Model, routine: &'m Routine) -> Self {
        let names = |specs: &'m [TensorSpec]| specs.iter().map(TensorSpec::name).collect();
        match routine {
            &Routine::Tpu(index) => {
                let section = &model.sections()[index];
                let all = section.instructions();
                let tiu = all.iter().filter(|it| it.engine() == Engine::Tiu).count();
                Self::Tpu {
                    section: &section.name,
                    form: if section.is_dmabuf { "dmabuf" } else { "cmdbuf" },
                    lz4: section.was_compressed,
                    tiu,
                    tdma: all.len() - tiu,
                }
            }
            Routine::Cpu(routine) => Self::Cpu {
                function: &routine.call.function,
                inputs: names(&routine.call.inputs),
                outputs: names(&routine.call.outputs),
                modelled: routine.check().is_ok(),
            },
        }
    }
}
