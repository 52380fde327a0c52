//! Names for the layer numbers that descriptors carry.

use std::collections::HashMap;

use super::{Model, Routine};
use crate::formats::cvimodel::{PRIVATE, SHARED, WEIGHTS};
use crate::formats::deploy::tensor_info::Entry;
use crate::hw::machine::{Engine, Instruction, Space, View};

/// Names by section and layer number.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerNames(HashMap<(usize, u16), String>);

/// Most descriptors keep only 16 bits of the number.
pub(crate) fn key(section: usize, layer: u32) -> (usize, u16) {
    (section, layer as u16)
}

/// The address of a tensor's first element.
pub(crate) fn start(view: &View) -> usize {
    view.address([0; 4])
}

impl LayerNames {
    pub fn get(&self, section: usize, layer: u32) -> Option<&str> {
        self.0.get(&key(section, layer)).map(String::as_str)
    }

    /// The names that the compiler listed.
    pub fn listed(model: &Model, entries: &[Entry]) -> Self {
        let sections = model.tpu_sections();
        let named = |it: &Entry| Some((key(*sections.get(it.routine)?, it.layer), it.name.clone()));
        Self(entries.iter().filter_map(named).collect())
    }

    /// The names that the file alone leaves no doubt about: those of convolutions, whose records
    /// are named after them, and those of layers stored where only one tensor ever lies.
    pub(super) fn infer(model: &Model) -> Self {
        let mut names = HashMap::new();
        for (section, program) in model.sections.iter().enumerate() {
            let mut writers: HashMap<usize, &Instruction> = HashMap::new();
            for it in program.program.iter().flat_map(|program| program.schedule()) {
                for (operand, source) in it.sources() {
                    let local = source.space() == Some(Space::Local);
                    let writer = writers.get(&start(source)).filter(|_| local);
                    if operand == "records" {
                        let name = writer.and_then(|load| owner_of_records(model, load));
                        names.extend(name.map(|name| (key(section, it.layer()), name.to_owned())));
                    } else if let Some(name) =
                        it.destination().and_then(|to| sole_tenant(model, to))
                    {
                        let computed = writer.filter(|writer| writer.engine() == Engine::Tiu);
                        for layer in computed.into_iter().chain([&it]).map(|it| it.layer()) {
                            names.entry(key(section, layer)).or_insert_with(|| name.to_owned());
                        }
                    }
                }
                if let Some(to) = it.destination().filter(|to| to.space() == Some(Space::Local)) {
                    writers.insert(start(to), it);
                }
            }
        }
        Self(names)
    }
}

fn owner_of_records<'m>(model: &'m Model, load: &Instruction) -> Option<&'m str> {
    let (_, source) = load.sources().pop()?;
    let (_, name) = model.weight_names.range(..=start(source)).next_back()?;
    name.strip_suffix("_bias_packed").filter(|_| model.region_of(source) == Some(WEIGHTS))
}

fn sole_tenant<'m>(model: &'m Model, view: &View) -> Option<&'m str> {
    let region = model.region_of(view)?;
    let mut tenants = (model.tensors.iter())
        .filter(|spec| spec.place.region == region && spec.range().contains(&start(view)));
    tenants.next().filter(|_| tenants.next().is_none()).map(|spec| spec.name())
}

impl Model {
    /// The section of each TPU routine, in order.
    pub(crate) fn tpu_sections(&self) -> Vec<usize> {
        let section = |routine: &Routine| match *routine {
            Routine::Tpu(section) => Some(section),
            Routine::Cpu(_) => None,
        };
        self.routines.iter().filter_map(section).collect()
    }

    /// The region behind a base register.
    pub(crate) fn region_at(&self, base: usize) -> usize {
        if base == PRIVATE && self.private_is_shared { SHARED } else { base }
    }

    fn region_of(&self, view: &View) -> Option<usize> {
        match view.space()? {
            Space::Global(base) => Some(self.region_at(base.into())),
            Space::Local => None,
        }
    }
}
