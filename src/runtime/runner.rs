//! One inference after another, in memory that is kept.

use std::collections::HashSet;

use super::{CpuRoutine, Model, Routine, TensorSpec};
use crate::error::bail;
use crate::formats::cvimodel::{HOST, PRIVATE, REGIONS, SHARED, WEIGHTS};
use crate::hw::machine::{Global, Machine, Options, Quirks};
use crate::{Error, Result, Tensor};

/// What one inference gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inference {
    /// By name, in the model's order and own types. [`TensorSpec::dequantize`] gives real values.
    pub outputs: Vec<(String, Tensor)>,
    /// One line for each layer whose result depended on a quirk of the vendor's simulator.
    pub warnings: Vec<String>,
}

impl Inference {
    /// The output of this name.
    pub fn get(&self, name: &str) -> Option<&Tensor> {
        self.outputs.iter().find(|(own, _)| own == name).map(|(_, tensor)| tensor)
    }
}

/// A [`Model`]'s local and global memory. Use one per thread.
pub struct Runner<'m> {
    model: &'m Model,
    quirks: Quirks,
    pub(crate) machine: Machine,
    /// The weights stay in the model, so their entry is empty.
    regions: [Vec<u8>; REGIONS],
}

impl<'m> Runner<'m> {
    pub(crate) fn new(model: &'m Model, options: Options) -> Result<Self> {
        let machine = Machine::new(model.chip(), options)?;
        let size = |region| if region == WEIGHTS { 0 } else { model.regions()[region] };
        let regions = std::array::from_fn(|region| vec![0; size(region)]);
        Ok(Self { model, quirks: options.quirks, machine, regions })
    }

    /// Does one inference on zeroed memory, so no earlier one can affect it.
    ///
    /// Each input is given by name, in any form that [`TensorSpec::quantize`] takes.
    pub fn run(&mut self, inputs: &[(&str, &Tensor)]) -> Result<Inference> {
        self.start(&self.model.arrange(inputs)?);
        let model = self.model;
        let mut warnings = Vec::new();
        for routine in model.routines() {
            match *routine {
                Routine::Tpu(section) => self.run_section(section, &mut warnings)?,
                Routine::Cpu(ref routine) => {
                    let quirk = self.call(routine)?;
                    warnings.extend(quirk.map(|quirk| format!("{routine}: {quirk}")));
                }
            }
        }
        let outputs = model.outputs().iter().map(|spec| Ok((spec.name.clone(), self.read(spec)?)));
        Ok(Inference { outputs: outputs.collect::<Result<_>>()?, warnings })
    }

    /// The inner tensors that the last inference left in global memory, inputs among them.
    ///
    /// The others were overwritten or never left local memory.
    pub fn inner_tensors(&self) -> Result<Vec<(&'m TensorSpec, Tensor)>> {
        self.model.inner_specs().map(|spec| Ok((spec, self.read(spec)?))).collect()
    }

    fn run_section(&mut self, section: usize, warnings: &mut Vec<String>) -> Result<()> {
        let model = self.model;
        let program = model.sections()[section].program.as_ref();
        let (machine, mut global) = self.tpu();
        let outcome = program.map_err(Clone::clone).and_then(|it| machine.run(it, &mut global));
        let report = machine.take_report();
        outcome.map_err(|error| model.locate(section, &error))?;
        // Each tile of a layer has a number of its own, so names tell best what is one layer.
        let mut warned = HashSet::new();
        for used in report.quirks {
            let number = model.layers().number_at(section, used.instruction, used.layer);
            if warned.insert(model.layers().name(section, number).ok_or(number)) {
                let place = model.place(section, used.instruction, Some(used.layer));
                warnings.push(format!("{place}: {}", used.quirk));
            }
        }
        Ok(())
    }

    /// Zeroes all memory and stores the result of [`Model::arrange`].
    pub(crate) fn start(&mut self, inputs: &[Tensor]) {
        self.machine.local_mut().fill(0);
        self.regions.iter_mut().for_each(|region| region.fill(0));
        for (spec, tensor) in self.model.inputs().iter().zip(inputs) {
            self.write(spec, tensor);
        }
    }

    /// The machine, and global memory as its base registers show it.
    pub(crate) fn tpu(&mut self) -> (&mut Machine, Global<'_>) {
        let mut global = Global::new();
        for (base, region) in (0..).zip(&mut self.regions[..HOST]) {
            if !region.is_empty() {
                global.map(base, region);
            }
        }
        global.map_weights(WEIGHTS as u8, self.model.weights());
        if self.model.private_is_shared() {
            global.alias(PRIVATE as u8, SHARED as u8);
        }
        (&mut self.machine, global)
    }

    /// Runs a CPU routine, and gives the quirk that changed its result, if one did.
    pub(crate) fn call(&mut self, routine: &CpuRoutine) -> Result<Option<&'static str>> {
        let locate = |error: Error| self.model.in_file(error.about(routine));
        let function = routine.function.as_ref().map_err(|error| locate(error.clone()))?;
        let read = |specs: &[TensorSpec]| specs.iter().map(|it| self.read(it)).collect();
        let inputs: Result<Vec<_>> = read(&routine.call.inputs);
        let inputs = inputs?;
        let compute = |quirks| {
            let mut outputs: Vec<_> = read(&routine.call.outputs)?;
            (function.body)(&inputs, &mut outputs, quirks).map(|()| outputs).map_err(locate)
        };
        let outputs = compute(self.quirks)?;
        let quirk = match function.quirk {
            Some(quirk) if compute(opposite(self.quirks))? != outputs => Some(quirk),
            _ => None,
        };
        routine.call.outputs.iter().zip(&outputs).for_each(|(spec, it)| self.write(spec, it));
        Ok(quirk)
    }

    pub(crate) fn region(&self, region: usize) -> &[u8] {
        if region == WEIGHTS { self.model.weights().bytes() } else { &self.regions[region] }
    }

    /// Empty for the weights.
    pub(crate) fn region_mut(&mut self, region: usize) -> &mut [u8] {
        &mut self.regions[region]
    }

    pub(crate) fn read(&self, spec: &TensorSpec) -> Result<Tensor> {
        spec.tensor(&self.region(spec.place.region)[spec.range()])
    }

    fn write(&mut self, spec: &TensorSpec, tensor: &Tensor) {
        self.regions[spec.place.region][spec.range()].copy_from_slice(tensor.bytes());
    }
}

/// The other reading of a quirk.
pub(crate) fn opposite(quirks: Quirks) -> Quirks {
    if quirks == Quirks::Vendor { Quirks::Instructed } else { Quirks::Vendor }
}

impl Model {
    /// The inputs in the model's own order, types and shapes.
    pub(crate) fn arrange(&self, given: &[(&str, &Tensor)]) -> Result<Vec<Tensor>> {
        given.iter().try_for_each(|(name, _)| self.input(name).map(drop))?;
        let take = |spec: &TensorSpec| match given.iter().find(|(name, _)| *name == spec.name) {
            Some((name, tensor)) => {
                spec.quantize(tensor).map_err(|e| e.about(format!("input `{name}`")))
            }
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
}
