//! Layers that write over another's tile before its last reader.
//!
//! No file says which tile an instruction means to read. But an operand that lay wholly in one
//! layer's tile, and has since got bytes that cannot be meant for it, was overwritten. They cannot
//! be if they are scratch work of their layer, or if they replace only part of the tile. The run is
//! then done again with the old bytes put back for the reader, and only a changed output counts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::finding::{Finding, FindingKind};
use super::lineage::{Lineage, Tile, tile, without};
use super::suspects::Lead;
use crate::formats::deploy::tensor_info::Location;
use crate::hw::machine::{Role, View};
use crate::runtime::flow::Supply;
use crate::runtime::memory::{LOCAL, Memories, describe};
use crate::runtime::overread::FILLS;
use crate::runtime::{Hooks, Intervention};
use crate::{Tensor, TensorInfo};

/// Each takes a run or two, so there is a limit to how many layers are blamed.
const MAX_FINDINGS: usize = 8;
/// How many steps before its reader a tile is sought.
const LOOKBACK: usize = 1024;

/// An operand that may have been overwritten.
struct Intrusion {
    /// The last step that wrote the tile, the first that wrote over it, and the one that reads it.
    owner: usize,
    writer: usize,
    reader: usize,
    operand: Role,
    /// The bytes of the operand that were replaced, and the others.
    lost: Vec<Range<usize>>,
    kept: Vec<Range<usize>>,
    is_scratch: bool,
}

pub(super) struct OverwriteSearch<'a> {
    lineage: &'a Lineage<'a>,
    /// The offsets in each lane at which the tensor info puts a tile.
    listed: HashMap<Tile, Vec<Range<usize>>>,
    /// The steps whose result their own layer computes on.
    intermediate: HashSet<usize>,
    /// The steps whose result is a whole operand to some step.
    used_whole: HashSet<usize>,
}

impl<'a> OverwriteSearch<'a> {
    pub fn new(lineage: &'a Lineage, info: Option<&TensorInfo>) -> Self {
        let Lineage { replay, flow, .. } = lineage;
        let mut listed: HashMap<_, Vec<_>> = HashMap::new();
        for entry in info.iter().flat_map(|info| &info.entries) {
            if let Some(output) = &entry.output
                && let Location::Tile { address, batch, rows } = &output.location
            {
                let ([_, c, _, w], lanes) = (output.shape, replay.model.chip().lanes());
                let plane = (rows.len() * w * output.dtype.size()).next_multiple_of(16);
                let end = address + batch.len() * c.div_ceil(lanes) * plane;
                listed.entry((entry.routine, entry.layer as u16)).or_default().push(*address..end);
            }
        }
        let (mut intermediate, mut used_whole) = (HashSet::new(), HashSet::new());
        for reader in 0..flow.steps.len() {
            let computes = lineage.local_result(reader).is_some();
            let writers = lineage.supplies(reader).iter().filter_map(|it| it.origin.step());
            intermediate
                .extend(writers.filter(|&it| computes && tile(replay, it) == tile(replay, reader)));
            let whole = lineage.operands(reader).filter(|operand| operand.len() == 1);
            used_whole.extend(whole.filter_map(|operand| operand[0].origin.step()));
        }
        Self { lineage, listed, intermediate, used_whole }
    }

    /// `outputs` are those of the unchanged run. A step that is `racing` may just read too early.
    pub fn findings(&self, outputs: &[Tensor], racing: &HashSet<usize>) -> Vec<Finding> {
        let replay = self.lineage.replay;
        let mut all = Vec::new();
        let readers = (0..self.lineage.flow.steps.len()).filter(|it| !racing.contains(it));
        for reader in readers.filter(|&it| self.lineage.shares_tiles(it)) {
            let local = self.lineage.operands(reader).filter(|it| it[0].memory == LOCAL);
            all.extend(local.filter_map(|operand| self.intrusion(reader, operand)));
        }
        // Sound models pad a new tile with what is left of an old one, and drop the padding. So the
        // rest of a tile that was partly replaced must matter too.
        let rest_matters = |group: &[&Intrusion]| self.effect(group, outputs, true).is_some();
        if !rest_matters(&Vec::from_iter(all.iter().filter(|it| !it.is_scratch))) {
            all.retain(|it| it.is_scratch);
        }
        let mut by_layer: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for it in &all {
            by_layer.entry((replay.label(it.writer), it.is_scratch)).or_default().push(it);
        }
        let mut groups: Vec<_> = by_layer.into_values().collect();
        groups.sort_by_key(|group| group[0].writer);
        let confirmed = groups.iter().filter(|group| group[0].is_scratch || rest_matters(group));
        let found =
            confirmed.filter_map(|group| Some((group[0], self.effect(group, outputs, false)?)));
        found.take(MAX_FINDINGS).map(|(it, effect)| self.finding(it, &effect)).collect()
    }

    fn intrusion(&self, reader: usize, operand: &[Supply]) -> Option<Intrusion> {
        let (replay, role) = (self.lineage.replay, operand[0].operand);
        let writers: Vec<_> = operand.iter().map(|it| it.origin.step()).collect::<Option<_>>()?;
        let (oldest, newest) = (tile(replay, writers[0])?, *writers.last()?);
        let intruder = tile(replay, newest).filter(|&it| Some(it) != tile(replay, reader))?;
        let (_, view) =
            *replay.steps[reader].instruction()?.sources().iter().find(|it| it.0 == role)?;
        let theirs = || writers.iter().filter(|&&it| tile(replay, it) == Some(intruder));
        let is_scratch = match self.listed.get(&intruder) {
            Some(tiles) => {
                let written = self.lineage.local_result(newest)?.lane_offsets();
                !tiles.iter().any(|it| it.contains(&written.start))
            }
            None => theirs().all(|it| self.intermediate.contains(it)),
        };
        if !is_scratch && (oldest == intruder || !self.cuts_into(view, newest)) {
            return None;
        }

        // Back to when the operand was all one tile.
        let (all, hull) = (view.ranges(), view.lane_offsets());
        let (mut kept, mut missing) = (all.clone(), all.clone());
        let (mut writer, mut owner) = (None, None);
        for position in (reader.saturating_sub(LOOKBACK)..reader).rev() {
            let Some(to) = self.lineage.local_result(position) else { continue };
            let span = to.lane_offsets();
            if span.end <= hull.start || hull.end <= span.start {
                continue;
            }
            let (written, own) = (to.ranges(), tile(replay, position));
            let left = without(&missing, &written);
            if left == missing {
                continue;
            }
            // The compiler leaves some instructions unnumbered, and their layer is only a guess.
            if replay.steps[position].instruction()?.layer() as u16 != own?.1 {
                return None;
            }
            if own == Some(intruder) && owner.is_none() {
                (writer, kept) = (Some(position), without(&kept, &written));
            } else if own == tile(replay, *owner.get_or_insert(position)) {
                missing = left;
            } else {
                return None;
            }
            if missing.is_empty() {
                let (owner, writer, lost) = (owner?, writer?, without(&all, &kept));
                let is_its_tile = to.address([0; 4]) == view.address([0; 4])
                    || [1, 3].iter().all(|&axis| to.shape()[axis] == view.shape()[axis]);
                return (is_its_tile && self.lineage.shares_tiles(owner)).then_some(Intrusion {
                    owner,
                    writer,
                    reader,
                    operand: role,
                    lost,
                    kept,
                    is_scratch,
                });
            }
        }
        None
    }

    /// Whether the part of an operand that `writer` wrote cannot be meant for it. It may be if the
    /// two are alike, and nobody else has a use for it. Layers of a raw buffer may share a tile.
    fn cuts_into(&self, operand: &View, writer: usize) -> bool {
        let Some(to) = self.lineage.local_result(writer) else { return false };
        let listed = tile(self.lineage.replay, writer).and_then(|it| self.listed.get(&it));
        let span = operand.lane_offsets();
        let is_its_own =
            listed.into_iter().flatten().any(|it| it.start <= span.start && span.end <= it.end);
        let is_alike = to.count() == operand.count() || to.shape()[1..] == operand.shape()[1..];
        !self.lineage.replay.model.is_raw()
            && !is_its_own
            && (self.used_whole.contains(&writer) || !is_alike)
    }

    /// What changes when these readers get the old bytes or, with `spoil`, other values in those
    /// that were kept.
    fn effect(&self, group: &[&Intrusion], outputs: &[Tensor], spoil: bool) -> Option<String> {
        let mut moments: HashMap<_, Vec<_>> = HashMap::new();
        for (number, it) in group.iter().enumerate() {
            for position in [it.writer, it.reader, it.reader + 1] {
                moments.entry(position).or_default().push(number);
            }
        }
        let held = vec![Vec::new(); group.len()];
        let swap = &mut Swap { lineage: self.lineage, group, spoil, moments, held };
        let hooks = Hooks { intervention: Some(swap), ..Hooks::default() };
        (!group.is_empty()).then(|| self.lineage.replay.effect(hooks, outputs)).flatten()
    }

    fn finding(&self, it: &Intrusion, effect: &str) -> Finding {
        let replay = self.lineage.replay;
        let layer = |position| match replay.layer(position) {
            Some(name) => format!("`{name}`"),
            None => format!("layer {}", replay.label(position)),
        };
        let reader = replay.site(it.reader);
        let message = format!(
            "it writes over {} bytes of the tile of {} (the first at {}), which instruction {} of {} \
             has yet to read as its {} operand; with the old bytes there, {effect}",
            it.lost.iter().map(Range::len).sum::<usize>(),
            layer(it.owner),
            describe(LOCAL, it.lost[0].start),
            reader.instruction.unwrap_or_default(),
            layer(it.reader),
            it.operand
        );
        Finding {
            other: Some(reader),
            leads: vec![Lead::Other { position: it.reader, remark: "reads the tile later" }],
            ..Finding::at(replay, it.writer, FindingKind::Overwritten, message)
        }
    }
}

/// Shows each reader other bytes for the length of its step.
struct Swap<'a> {
    lineage: &'a Lineage<'a>,
    group: &'a [&'a Intrusion],
    spoil: bool,
    /// By position, the members of the group that have something to do.
    moments: HashMap<usize, Vec<usize>>,
    /// For each, the addresses and the bytes that are out of memory.
    held: Vec<Vec<(usize, u8)>>,
}

impl Intervention for Swap<'_> {
    fn apply(&mut self, position: usize, memories: &mut Memories) {
        let Some(due) = self.moments.get(&position) else { return };
        let (local, group) = (memories.bytes_mut(LOCAL), self.group);
        for &number in due.iter().rev().filter(|&&it| group[it].reader + 1 == position) {
            let result =
                self.lineage.local_result(position - 1).map(View::ranges).unwrap_or_default();
            for (address, byte) in std::mem::take(&mut self.held[number]) {
                let next = result.get(result.partition_point(|it| it.end <= address));
                if !next.is_some_and(|it| it.contains(&address)) {
                    local[address] = byte;
                }
            }
        }
        for &number in due.iter().filter(|&&it| group[it].writer == position) {
            let ranges = if self.spoil { &group[number].kept } else { &group[number].lost };
            let byte = |at| (at, if self.spoil { FILLS[0](at) } else { local[at] });
            self.held[number] = ranges.iter().cloned().flatten().map(byte).collect();
        }
        for &number in due.iter().filter(|&&it| group[it].reader == position) {
            for (address, byte) in &mut self.held[number] {
                std::mem::swap(&mut local[*address], byte);
            }
        }
    }
}
