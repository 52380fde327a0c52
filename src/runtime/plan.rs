//! Which tensors a run computes, and when and where each piece of them can be read.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::layers::start;
use super::memory::LOCAL;
use super::timeline::{Step, Timeline};
use crate::error::bail;
use crate::formats::cvimodel::{GlobalAddress, TensorSpec, WEIGHTS};
use crate::formats::deploy::tensor_info::{Entry, Location, Output, TensorInfo};
use crate::hw::machine::LANE_BYTES;
use crate::{DType, Error, Result};

/// One tensor of the network, under the compiler's name for it.
pub(crate) struct PlannedLayer {
    pub name: String,
    pub dtype: DType,
    pub shape: [usize; 4],
    /// The model's entry, which a tensor that stays in local memory lacks.
    pub spec: Option<TensorSpec>,
    /// The scale from the tensor info, if that lists tiles of this layer.
    pub rounded_scale: Option<f64>,
}

impl PlannedLayer {
    pub fn is_input(&self) -> bool {
        self.spec.as_ref().is_some_and(|spec| spec.is_input)
    }

    /// The real value of one step, as exactly as it is known.
    pub fn scale(&self) -> Option<f32> {
        let listed = self.rounded_scale.filter(|&scale| self.dtype.size() == 1 && scale > 0.0);
        self.spec.as_ref().and_then(TensorSpec::scale).or(listed.map(|scale| scale as f32))
    }

    pub fn has_tiles(&self) -> bool {
        self.rounded_scale.is_some()
    }
}

/// Whole rows of a layer, as they lie in memory once `position` steps are done.
#[derive(Clone)]
pub(crate) struct Piece {
    pub position: usize,
    pub layer: usize,
    pub memory: usize,
    pub address: usize,
    pub batch: Range<usize>,
    pub rows: Range<usize>,
}

/// One row of one channel of a [`Piece`].
pub(crate) struct Row {
    /// Its number in the whole layer, counting through items, channels and rows.
    pub index: usize,
    /// Its number counting through items and rows alone.
    pub line: usize,
    pub address: usize,
}

pub(crate) struct Plan {
    /// In the order in which they start to appear.
    pub layers: Vec<PlannedLayer>,
    /// In the order of their positions.
    pub pieces: Vec<Piece>,
    /// Why `layers` may lack some of the model's.
    pub shortfall: Option<String>,
    lanes: usize,
}

impl Plan {
    /// Without a tensor info only the tensors that outlast the run can be found.
    pub fn new(timeline: &Timeline, info: Option<&TensorInfo>) -> Result<Self> {
        let model = timeline.model;
        let mut builder = Builder {
            plan: Plan {
                layers: Vec::new(),
                pieces: Vec::new(),
                shortfall: None,
                lanes: model.chip().lanes(),
            },
            specs: model.tensors().iter().map(|spec| (spec.name(), spec)).collect(),
            numbers: HashMap::new(),
            complete: HashMap::new(),
        };
        // The image of a raw buffer has one name before the run and after.
        model.inputs().iter().filter(|_| !model.is_raw()).for_each(|spec| builder.whole(spec, 0));
        for (position, step) in timeline.steps.iter().enumerate() {
            if let Step::Cpu(routine) = step {
                routine.call.outputs.iter().for_each(|spec| builder.whole(spec, position + 1));
            }
        }
        match info {
            Some(TensorInfo { path, entries }) => (builder.listed(timeline, entries))
                .map_err(|error| path.iter().fold(error, Error::in_file))?,
            None if model.is_raw() => {}
            None => builder.survivors(timeline),
        }
        // What the user gets is read at the very end, in case something overwrote it.
        let end = if timeline.is_whole() { timeline.steps.len() } else { NEVER };
        model.outputs().iter().for_each(|spec| builder.whole(spec, end));
        Ok(builder.plan.sorted())
    }

    fn sorted(mut self) -> Self {
        self.pieces.sort_by_key(|piece| piece.position);
        let mut unsorted: Vec<_> = self.layers.drain(..).map(Some).collect();
        let mut numbers = vec![0; unsorted.len()];
        for piece in &mut self.pieces {
            if let Some(layer) = unsorted[piece.layer].take() {
                numbers[piece.layer] = self.layers.len();
                self.layers.push(layer);
            }
            piece.layer = numbers[piece.layer];
        }
        self
    }

    /// The pieces that can be read once `position` steps are done, with their numbers.
    pub fn due(&self, position: usize) -> impl Iterator<Item = (usize, &Piece)> {
        let first = self.pieces.partition_point(|piece| piece.position < position);
        (first..).zip(&self.pieces[first..]).take_while(move |(_, it)| it.position == position)
    }

    pub fn rows(&self, piece: &Piece) -> impl Iterator<Item = Row> {
        let [_, channels, height, _] = self.layers[piece.layer].shape;
        let planes = piece.batch.clone().flat_map(move |n| (0..channels).map(move |c| (n, c)));
        planes.flat_map(move |(n, c)| {
            piece.rows.clone().map(move |h| Row {
                index: (n * channels + c) * height + h,
                line: n * height + h,
                address: self.row_address(piece, [n, c, h]),
            })
        })
    }

    /// The address of the first element of a row of `piece`.
    pub fn row_address(&self, piece: &Piece, [n, c, h]: [usize; 3]) -> usize {
        let PlannedLayer { shape: [_, channels, _, width], dtype, .. } = self.layers[piece.layer];
        let (n, h, row) = (n - piece.batch.start, h - piece.rows.start, width * dtype.size());
        let plane = piece.rows.len() * row;
        if piece.memory != LOCAL {
            return piece.address + (n * channels + c) * plane + h * row;
        }
        // Channels are dealt out over the lanes, each padded to a multiple of 16 bytes.
        let round = n * channels.div_ceil(self.lanes) + c / self.lanes;
        c % self.lanes * LANE_BYTES + piece.address + round * plane.next_multiple_of(16) + h * row
    }
}

/// The position of a piece that a broken model never gets to.
const NEVER: usize = usize::MAX;

/// Names a layer that has instructions and no line. If it comes after all that have one, the file
/// was cut short, which is an error.
fn unlisted(timeline: &Timeline, entries: &[Entry]) -> Result<Option<String>> {
    let listed: HashSet<_> = entries.iter().map(|it| (it.routine, it.layer as u16)).collect();
    let used = timeline.steps.iter().filter_map(|step| match *step {
        // The compiler also writes 0 where it gives no number.
        Step::Tpu { routine, layer: layer @ 1.., instruction, .. } => {
            instruction.fault().is_none().then_some((routine, layer))
        }
        _ => None,
    });
    let Some(missing) = used.filter(|key| !listed.contains(key)).max() else { return Ok(None) };
    let cause = format!("no line for layer {}, which has instructions", missing.1);
    if listed.iter().all(|&key| key < missing) {
        bail!("{cause}; is the file cut short, or from another build?");
    }
    Ok(Some(format!("the tensor info has {cause}")))
}

struct Builder<'m> {
    plan: Plan,
    specs: HashMap<&'m str, &'m TensorSpec>,
    numbers: HashMap<&'m str, usize>,
    /// When each tensor is complete in global memory.
    complete: HashMap<&'m str, usize>,
}

impl<'m> Builder<'m> {
    fn layer(&mut self, name: &'m str, dtype: DType, shape: [usize; 4]) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            let (spec, name) = (self.specs.get(name).copied().cloned(), name.to_owned());
            self.plan.layers.push(PlannedLayer { name, dtype, shape, spec, rounded_scale: None });
            self.plan.layers.len() - 1
        })
    }

    fn whole(&mut self, spec: &'m TensorSpec, position: usize) {
        let layer = self.layer(spec.name(), spec.dtype, spec.shape);
        let PlannedLayer { shape: shape @ [n, _, h, _], dtype, .. } = self.plan.layers[layer];
        // Only a damaged table lists one name with two sizes, or a result among the weights.
        if spec.place.region != WEIGHTS
            && shape.iter().product::<usize>() * dtype.size() == spec.range().len()
        {
            let GlobalAddress { region: memory, offset: address } = spec.place;
            self.plan.pieces.push(Piece {
                position,
                layer,
                memory,
                address,
                batch: 0..n,
                rows: 0..h,
            });
            self.complete.insert(spec.name(), position);
        }
    }

    /// Follows the compiler's list, in which each number ends with its last instruction.
    fn listed(&mut self, timeline: &Timeline<'m>, entries: &'m [Entry]) -> Result<()> {
        self.plan.shortfall = unlisted(timeline, entries)?;
        let (mut ends, mut begins, mut loads) = (HashMap::new(), Vec::new(), HashSet::new());
        for (position, step) in timeline.steps.iter().enumerate() {
            if let &Step::Tpu { routine, layer, instruction, .. } = step {
                ends.insert((routine, layer), position + 1);
                let is_global = |view| timeline.model.memory_of(view).is_some_and(|it| it != LOCAL);
                if instruction.sources().into_iter().any(|(_, view)| is_global(view)) {
                    loads.insert((routine, layer));
                }
                begins.resize(begins.len().max(routine + 1), position);
            }
        }
        let unfinished = timeline.unfinished_layers();
        let (mut latest, mut stores) = (0, HashMap::new());
        for entry in entries {
            let key = (entry.routine, entry.layer as u16);
            latest = latest.max(begins.get(entry.routine).copied().unwrap_or(NEVER));
            // A view of other tensors has no instructions, and is ready when they are.
            let end =
                if unfinished.contains(&key) { NEVER } else { *ends.get(&key).unwrap_or(&latest) };
            latest = latest.max(end);
            // A user's layer may have such a name too, but in a group it reads no global memory.
            let is_load = entry.name.starts_with("load_")
                && !self.specs.contains_key(&entry.name[..])
                && (loads.contains(&key) || !ends.contains_key(&key));
            match &entry.output {
                // A copy of a tensor that was captured where it was made.
                Some(Output { location: Location::Tile { .. }, .. }) if is_load => {}
                Some(output) => {
                    self.entry(entry, output, end).map_err(|error| error.at_line(entry.line))?
                }
                None => drop(stores.insert(&entry.name[..], end)),
            }
        }
        // The compiler does not list reshapes and merged concatenations, which are views too.
        let mut latest = 0;
        for spec in timeline.model.tensors() {
            let as_view = self.plan.shortfall.is_none().then_some(latest);
            let position = stores.get(spec.name()).copied().or(as_view);
            if let Some(position) = position.filter(|_| !self.complete.contains_key(spec.name())) {
                self.whole(spec, position);
            }
            latest = latest.max(self.complete.get(spec.name()).copied().unwrap_or(0));
        }
        Ok(())
    }

    fn entry(&mut self, entry: &'m Entry, output: &Output, position: usize) -> Result<()> {
        const FOREIGN: &str = "is this tensor info from another build?";
        let name = &entry.name[..];
        let bytes = output.shape.iter().product::<usize>() * output.dtype.size();
        let spec = self.specs.get(name).copied();
        let agrees =
            spec.is_none_or(|spec| spec.range().len() == bytes && spec.dtype == output.dtype);
        let (address, batch, rows) = match (output.location.clone(), spec) {
            (Location::Global(place), Some(spec))
                if agrees && place.offset == spec.place.offset =>
            {
                self.whole(spec, position);
                return Ok(());
            }
            (Location::Tile { address, batch, rows }, _) if agrees => (address, batch, rows),
            _ => {
                bail!("the model has no tensor `{name}` of this type, size and address; {FOREIGN}")
            }
        };
        let layer = self.layer(name, output.dtype, output.shape);
        let known = &mut self.plan.layers[layer];
        known.rounded_scale = Some(output.scale);
        if (known.dtype, known.shape) != (output.dtype, output.shape) {
            bail!("`{name}` was listed before with another type or shape");
        }
        if batch.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let [_, channels, _, width] = output.shape;
        let last = [batch.end - 1, channels - 1, rows.end - 1];
        let piece = Piece { position, layer, memory: LOCAL, address, batch, rows };
        let last_lane = (channels - 1) % self.plan.lanes * LANE_BYTES;
        if self.plan.row_address(&piece, last) - last_lane + width * output.dtype.size()
            > LANE_BYTES
        {
            bail!("this tile of `{name}` does not fit the chip's local memory; {FOREIGN}");
        }
        self.plan.pieces.push(piece);
        Ok(())
    }

    /// A tensor whose memory is not reused is complete after the last store into it.
    fn survivors(&mut self, timeline: &Timeline<'m>) {
        self.plan.shortfall =
            Some("without the tensor info only tensors that outlast the run can be found".into());
        let mut stores = std::collections::BTreeMap::new();
        for (position, step) in timeline.steps.iter().enumerate() {
            let view = step.instruction().and_then(|it| it.destination());
            stores.extend(
                view.map(|view| ((timeline.model.memory_of(view), start(view)), position + 1)),
            );
        }
        for spec in timeline.model.tensors() {
            let (region, range) = (Some(spec.place.region), spec.range());
            let inside = stores.range((region, range.start)..(region, range.end));
            let last = inside.map(|(_, &position)| position).max();
            if !spec.overwritten && !self.complete.contains_key(spec.name()) {
                let end = last.unwrap_or(timeline.steps.len());
                self.whole(spec, if timeline.is_whole() { end } else { NEVER });
            }
        }
    }
}
