//! Which layer of the network each instruction works for.
//!
//! Within a layer group the compiler numbers every load, tile and store apart. Tiles of one layer
//! are joined by name, or else by what they compute from; a load goes to the layer that first uses
//! it, and a store to the layer that computed it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use crate::Model;
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::timing::Timed;
use crate::hw::machine::{Direction, Instruction, InstructionKind, Space, View};
use crate::runtime::layers::{Layers, start};

/// A section, and the compiler's number for some of its instructions.
type Number = (usize, u16);

/// Where a value came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Layer(usize),
    /// An address in the weights.
    Weights(usize),
    /// A memory that only the host wrote.
    Host(usize),
}

#[derive(Clone, Copy)]
struct Content {
    origin: Origin,
    /// The load that brought it, if that is no layer of its own.
    load: Option<Number>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Named(String),
    /// Every tile of a layer has the same kind, local address, channels, width and sources.
    Computed(InstructionKind, [usize; 3], Vec<Origin>),
    Alone(Number),
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Loads,
    Stores,
    Layer,
}

pub(super) struct Owners<'m> {
    model: &'m Model,
    layers: &'m Layers,
    names: Vec<(Option<&'m str>, u16)>,
    identities: HashMap<Identity, usize>,
    owners: HashMap<Number, usize>,
    /// By memory and first byte, with the end.
    contents: BTreeMap<(usize, usize), (usize, Content)>,
    /// The extent of what each layer wrote to each global memory.
    stored: BTreeMap<(usize, usize), Range<usize>>,
}

impl<'m> Owners<'m> {
    pub fn new(model: &'m Model, layers: &'m Layers) -> Self {
        let (names, identities, owners, contents, stored) = Default::default();
        Self { model, layers, names, identities, owners, contents, stored }
    }

    /// The index into [`names`](Self::names) for each step of a section. Sections must come as they run.
    pub fn of(&mut self, section: usize, steps: &[Timed]) -> Vec<usize> {
        let number = |step: &Timed| (section, self.layers.number(section, step.instruction));
        let numbers: Vec<_> = steps.iter().map(number).collect();
        let mut parts = HashMap::new();
        for (step, &number) in steps.iter().zip(&numbers) {
            let part = match step.instruction.direction() {
                Some(Direction::Load) => Part::Loads,
                Some(Direction::Store) => Part::Stores,
                _ => Part::Layer,
            };
            let all = parts.entry(number).or_insert(part);
            if *all != part {
                *all = Part::Layer;
            }
        }
        for (step, number) in steps.iter().zip(&numbers) {
            self.follow(step.instruction, *number, parts[number]);
        }
        // What is left are loads that nothing used.
        numbers.into_iter().map(|number| self.owner(number, Identity::Alone(number))).collect()
    }

    fn follow(&mut self, it: &Instruction, number: Number, part: Part) {
        let (sources, destination) = match it.sides() {
            Some([source, destination]) => (vec![source], Some(destination)),
            None => (it.sources().into_iter().map(|(_, view)| view).collect(), it.destination()),
        };
        let Some(destination) = destination else { return };
        let read: Vec<_> = sources.into_iter().filter_map(|view| self.content(view)).collect();
        let content = match (part, &read[..]) {
            (Part::Loads, _) => {
                // A fill reads nothing.
                let origin = read.first().map_or(Origin::Host(WEIGHTS), |content| content.origin);
                Content { origin, load: Some(number) }
            }
            (Part::Stores, &[content @ Content { origin: Origin::Layer(layer), load: None }]) => {
                self.owners.entry(number).or_insert(layer);
                content
            }
            _ => {
                let [_, c, _, w] = destination.shape();
                let origins = read.iter().map(|content| content.origin).collect();
                // A layer outside a group starts with a load, and has a single number.
                let identity = match it.direction() {
                    None | Some(Direction::Local) => {
                        Identity::Computed(it.kind(), [start(destination), c, w], origins)
                    }
                    Some(_) => Identity::Alone(number),
                };
                let layer = self.owner(number, identity);
                for load in read.iter().filter_map(|content| content.load) {
                    self.owners.entry(load).or_insert(layer);
                }
                Content { origin: Origin::Layer(layer), load: None }
            }
        };
        self.write(destination, content);
    }

    /// The layer that has this number, else the one of its name, else the one of `identity`.
    fn owner(&mut self, number: Number, identity: Identity) -> usize {
        *self.owners.entry(number).or_insert_with(|| {
            let name = self.layers.name(number.0, number.1);
            let identity = name.map_or(identity, |name| Identity::Named(name.to_owned()));
            *self.identities.entry(identity).or_insert_with(|| {
                self.names.push((name, number.1));
                self.names.len() - 1
            })
        })
    }

    /// `None` for a constant.
    fn content(&self, view: &View) -> Option<Content> {
        let (memory, first) = (self.model.memory_of(view)?, view.span().start);
        let written = self.contents.range((memory, 0)..=(memory, first)).next_back();
        Some(match written {
            Some((_, &(end, content))) if first < end => content,
            _ if memory == WEIGHTS => Content { origin: Origin::Weights(first), load: None },
            _ => Content { origin: Origin::Host(memory), load: None },
        })
    }

    fn write(&mut self, view: &View, content: Content) {
        let Some(memory) = self.model.memory_of(view) else { return };
        let span = view.plane_span();
        let covered = (memory, span.start)..(memory, span.end);
        self.contents.extract_if(covered, |_, _| true).for_each(drop);
        self.contents.insert((memory, span.start), (span.end, content));
        if let (Origin::Layer(layer), Some(Space::Global(_))) = (content.origin, view.space()) {
            let all = self.stored.entry((layer, memory)).or_insert(span.clone());
            *all = all.start.min(span.start)..all.end.max(span.end);
        }
    }

    /// The name of each layer where it is known, and its first number.
    ///
    /// The model lists the tensors of global memory as they are computed. Where it lists as many
    /// for some bytes as there are layers that fill just those bytes, they are the same, in order.
    pub fn names(mut self) -> Vec<(Option<&'m str>, u16)> {
        let mut places: BTreeMap<_, (Vec<usize>, Vec<&str>)> = BTreeMap::new();
        for (&(layer, memory), bytes) in &self.stored {
            places.entry((memory, bytes.start, bytes.end)).or_default().0.push(layer);
        }
        for spec in self.model.tensors() {
            let place = (spec.place.region, spec.range().start, spec.range().end);
            places.entry(place).or_default().1.push(spec.name());
        }
        let mut used: HashSet<_> = self.names.iter().filter_map(|(name, _)| *name).collect();
        for (layers, names) in places.into_values().filter(|it| it.0.len() == it.1.len()) {
            let pairs = || layers.iter().copied().zip(names.iter().copied());
            if pairs().all(|(layer, name)| self.names[layer].0.is_none_or(|own| own == name)) {
                for (layer, name) in pairs().filter(|(_, name)| used.insert(name)) {
                    self.names[layer].0 = Some(name);
                }
            }
        }
        self.names
    }
}
