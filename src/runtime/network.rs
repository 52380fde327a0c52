//! One program of a model file, with its commands decoded and its CPU routines checked.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::TensorSpec;
use super::cpu::Function;
use super::layers::Layers;
use super::memory::Addressing;
use super::overread::{self, Overread};
use crate::error::bail;
use crate::formats::cvimodel::{self, Call, REGIONS};
use crate::hw::machine::{Instruction, Program, RunError};
use crate::{Chip, Result};

/// Routines can share a section, so the file's size does not bound the length of a run.
const MAX_STEPS: usize = 1 << 22;

pub(super) struct Network {
    /// Those that this program runs.
    pub sections: Vec<Section>,
    pub routines: Arc<[Routine]>,
    /// In the order in which they are computed.
    pub tensors: Vec<TensorSpec>,
    pub inputs: Vec<TensorSpec>,
    pub outputs: Vec<TensorSpec>,
    pub regions: [usize; REGIONS],
    pub addressing: Addressing,
    /// By section and instruction.
    pub overreads: Vec<Overread>,
    pub names: OnceLock<Layers>,
    pub may_race: OnceLock<bool>,
}

impl Network {
    pub fn decode(
        chip: Chip,
        program: cvimodel::StoredProgram,
        stored: &[cvimodel::StoredSection],
    ) -> Result<Self> {
        let (mut sections, mut decoded) = (Vec::new(), BTreeMap::new());
        let mut decode = |index: usize| {
            let cvimodel::StoredSection { ref name, is_dmabuf, was_compressed, ref bytes } =
                stored[index];
            let decode = if is_dmabuf { Program::from_dmabuf } else { Program::from_cmdbuf };
            let (name, program) = (name.clone(), decode(chip, bytes));
            sections.push(Section { name, is_dmabuf, was_compressed, program });
            sections.len() - 1
        };
        let mut routines = Vec::new();
        for routine in program.routines {
            routines.push(match routine {
                cvimodel::StoredRoutine::Tpu(index) => {
                    Routine::Tpu(*decoded.entry(index).or_insert_with(|| decode(index)))
                }
                cvimodel::StoredRoutine::Cpu(call) => {
                    let function = Function::prepare(&call);
                    Routine::Cpu(Box::new(CpuRoutine { function, call: *call }))
                }
            });
        }
        let length = |routine: &Routine| match *routine {
            Routine::Tpu(index) => sections[index].instructions().len(),
            Routine::Cpu(_) => 1,
        };
        if routines.iter().map(length).sum::<usize>() > MAX_STEPS {
            bail!(Limit: "an inference takes more than the limit of {MAX_STEPS} instructions");
        }
        let cvimodel::StoredProgram {
            tensors, inputs, outputs, regions, private_is_shared, ..
        } = program;
        let addressing =
            if private_is_shared { Addressing::PrivateIsShared } else { Addressing::Separate };
        Ok(Self {
            overreads: overread::find(&sections, &addressing, regions),
            sections,
            routines: routines.into(),
            tensors,
            inputs,
            outputs,
            regions,
            addressing,
            names: OnceLock::new(),
            may_race: OnceLock::new(),
        })
    }

    /// The same tables with other commands.
    pub fn with_sections(&self, sections: Vec<Section>) -> Self {
        Self {
            overreads: overread::find(&sections, &self.addressing, self.regions),
            sections,
            routines: self.routines.clone(),
            tensors: self.tensors.clone(),
            inputs: self.inputs.clone(),
            outputs: self.outputs.clone(),
            regions: self.regions,
            addressing: self.addressing.clone(),
            names: OnceLock::new(),
            may_race: OnceLock::new(),
        }
    }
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
    /// An index into [`Network::sections`].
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
