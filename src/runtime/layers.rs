//! Which layer each instruction belongs to, and what that layer is called.

use std::collections::{HashMap, HashSet};

use super::{Model, Routine};
use crate::formats::cvimodel::WEIGHTS;
use crate::formats::deploy::tensor_info::Entry;
use crate::hw::machine::{Engine, Instruction, Role, Space, View};

/// Layer numbers are kept to 16 bits, as in most descriptors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    /// By section and number.
    names: HashMap<(usize, u16), String>,
    /// By section and position, for the instructions that the compiler left unnumbered.
    numbers: HashMap<(usize, usize), u16>,
}

/// The address of a tensor's first element.
pub(crate) fn start(view: &View) -> usize {
    view.address([0; 4])
}

impl Layers {
    /// The number of the instruction at `index`, whose descriptor says `stored`.
    pub fn number_at(&self, section: usize, index: usize, stored: u32) -> u16 {
        self.numbers.get(&(section, index)).copied().unwrap_or(stored as u16)
    }

    pub fn number(&self, section: usize, instruction: &Instruction) -> u16 {
        self.number_at(section, instruction.index(), instruction.layer())
    }

    pub fn name(&self, section: usize, number: u16) -> Option<&str> {
        self.names.get(&(section, number)).map(String::as_str)
    }

    /// As the compiler listed them.
    pub fn listed(model: &Model, entries: &[Entry]) -> Self {
        let sections = model.tpu_sections();
        let named =
            |it: &Entry| Some(((*sections.get(it.routine)?, it.layer as u16), it.name.clone()));
        let names: HashMap<_, _> = entries.iter().filter_map(named).collect();
        Self { numbers: missing_numbers(model, |key| names.contains_key(&key)), names }
    }

    /// With the names that the file alone leaves no doubt about: those of convolutions, whose
    /// records are named after them, and those of layers stored where only one tensor ever lies.
    pub(super) fn infer(model: &Model) -> Self {
        let mut layers = Self { names: HashMap::new(), numbers: missing_numbers(model, |_| true) };
        for (index, section) in model.sections().iter().enumerate() {
            let Ok(program) = &section.program else { continue };
            // Buffer order is what the compiler meant, whatever is wrong with the waits.
            if section.is_dmabuf {
                layers.name_section(model, index, program.schedule());
            } else {
                layers.name_section(model, index, program.instructions().iter());
            }
        }
        layers
    }

    fn name_section<'m>(
        &mut self,
        model: &Model,
        section: usize,
        order: impl Iterator<Item = &'m Instruction>,
    ) {
        let mut writers: HashMap<usize, &Instruction> = HashMap::new();
        for it in order {
            for (operand, source) in it.sources() {
                let writer =
                    writers.get(&start(source)).filter(|_| source.space() == Some(Space::Local));
                if operand == Role::Records {
                    let name = writer.and_then(|load| owner_of_records(model, load));
                    let key = (section, self.number(section, it));
                    self.names.extend(name.map(|name| (key, name.to_owned())));
                } else if let Some(name) = it.destination().and_then(|to| sole_tenant(model, to)) {
                    let computed = writer.filter(|writer| writer.engine() == Engine::Tiu);
                    for it in computed.into_iter().chain([&it]) {
                        let key = (section, self.number(section, it));
                        self.names.entry(key).or_insert_with(|| name.to_owned());
                    }
                }
            }
            if let Some(to) = it.destination().filter(|to| to.space() == Some(Space::Local)) {
                writers.insert(start(to), it);
            }
        }
    }
}

/// The compiler numbers layers in buffer order, but writes 0 into some TIU descriptors, such as
/// those of an upsampling in a layer group. They take the numbers that are missing between their
/// neighbours, one for each place that they write, or else they are part of what follows.
fn missing_numbers(
    model: &Model,
    exists: impl Fn((usize, u16)) -> bool,
) -> HashMap<(usize, usize), u16> {
    const WIDEST_GAP: usize = 64;
    let mut numbers = HashMap::new();
    for (section, program) in model.sections().iter().enumerate() {
        let all = program.instructions();
        let used: HashSet<_> = all.iter().map(|it| it.layer() as u16).collect();
        let is_blank = |it: &Instruction| it.layer() == 0 && it.engine() == Engine::Tiu;
        for run in all.chunk_by(|a, b| is_blank(a) && is_blank(b)).filter(|run| is_blank(&run[0])) {
            let number_at = |index: Option<usize>| Some(all.get(index?)?.layer() as u16);

            // Layer 0 is a real one.
            let before = number_at(run[0].index().checked_sub(1));
            let Some(before) = before.filter(|&before| before > 0) else { continue };
            let after =
                number_at(Some(run[0].index() + run.len())).filter(|&after| after >= before);
            let between = (before..after.unwrap_or(u16::MAX)).skip(1).take(WIDEST_GAP);
            let mut free =
                between.filter(|&number| !used.contains(&number) && exists((section, number)));
            let mut number = after.unwrap_or(before);
            let place = |it: &Instruction| it.destination().map(start);
            for same in run.chunk_by(|a, b| place(a) == place(b)) {
                number = free.next().unwrap_or(number);
                numbers.extend(same.iter().map(|it| ((section, it.index()), number)));
            }
        }
    }
    numbers
}

fn owner_of_records<'m>(model: &'m Model, load: &Instruction) -> Option<&'m str> {
    let (_, source) = load.sources().pop()?;
    let (_, name) = model.weight_names().range(..=start(source)).next_back()?;
    name.strip_suffix("_bias_packed").filter(|_| model.memory_of(source) == Some(WEIGHTS))
}

fn sole_tenant<'m>(model: &'m Model, view: &View) -> Option<&'m str> {
    let region = model.memory_of(view)?;
    let mut tenants = (model.tensors().iter())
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
        self.routines().iter().filter_map(section).collect()
    }
}
