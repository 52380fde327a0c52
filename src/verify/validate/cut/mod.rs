//! One layer's failure as a `cmdbuf` case that runs alone.
//!
//! The case holds one tile: the layer's own instructions that lead to it, and any that overwrite
//! its operands. What other layers computed is put in by plain loads.

mod record;

use std::collections::BTreeSet;
use std::ops::Range;

use super::capture::restore;
use super::finding::{Finding, FindingKind, number_runs};
use super::judge::LayerJudge;
use super::lineage::{Lineage, tile};
use super::report::{LayerResult, LayerStatus, Origins};
use super::suspects::Lead;
use crate::error::bail;
use crate::hw::machine::{LocalBlock, Quirks, Role};
use crate::ops::{Op, Params, Value};
use crate::runtime::Hooks;
use crate::runtime::memory::{LOCAL, Touch};
use crate::runtime::plan::{Piece, PlannedLayer};
use crate::vectors::writer::{NewCase, NewFile};
use crate::verify::compare::count;
use crate::{DType, ImageMap, Model, ModelOptions, Result, Tensor, names};
use record::{Recorder, Recording};

/// A vector file, and one line about it.
pub(crate) struct SavedCase {
    pub file: NewFile,
    pub summary: String,
}

pub(super) struct Cutter<'a> {
    pub judge: &'a LayerJudge<'a>,
    pub lineage: &'a Lineage<'a>,
    pub findings: &'a [Finding],
    pub layers: &'a [LayerResult],
}

impl Cutter<'_> {
    pub fn cut(&self, asked: &str, origins: &Origins) -> Result<SavedCase> {
        let LayerJudge { replay, plan, .. } = *self.judge;
        let number = self.layer(asked)?;
        let name = &plan.layers[number].name;
        let own: Vec<_> = self.findings.iter().filter(|it| it.layer() == Some(name)).collect();
        let (piece, roots) = self.roots(number, &own)?;
        let (steps, target) = (self.closure(&roots), self.target(piece, &roots, &own));

        // With the reference in place of each earlier layer, what is wrong is this layer's own.
        let mut recorder = Recorder::new(self.lineage, &steps, piece.position, &target);
        let mut repair = self.judge.capture();
        let hooks = Hooks { intervention: Some(&mut repair), ..Hooks::watching([&mut recorder]) };
        replay.run(replay.model.options.quirks, hooks)?;
        let block = (piece.memory == LOCAL).then(|| self.block(piece));
        let Recording { buffer, image, places, listing } = recorder.finish(block)?;

        let before = Tensor::new(&[image.len()], &image)?;
        let options = ModelOptions { program: 0, ..replay.model.options };
        let model = Model::from_cmdbuf(buffer.bytes(), image.len(), &ImageMap::default(), options)?;
        let found =
            model.run(&[("memory", &before)])?.outputs.remove(0).1.reshape(&[image.len()])?;
        let (expected, is_exact) = self.expected(piece, &target, &places, &found, !own.is_empty());
        let wrong = found.bytes().iter().zip(expected.bytes()).filter(|(a, b)| a != b).count();

        let (first, last) =
            (places[0], places[places.len() - 1] + target.ranges[places.len() - 1].len());
        let source = match is_exact {
            true => "the reference",
            false => "the model's values, which agree with the reference but are not its bits",
        };
        let origin = match &origins.changes[..] {
            [] => origins.model.clone(),
            changes => format!("{} with {}", origins.model, changes.join(" and ")),
        };
        let description = format!(
            "Cut from layer {name} of {origin}. Its instructions are {listing}, with new ids, waits \
             and global addresses. The result, of type {}, lies in bytes {first} to {}, where \
             `expected` holds {source}. The other bytes of `expected` came from qdmsim.",
            plan.layers[number].dtype,
            last - 1
        );
        let outcome = match wrong {
            0 => "it passes `check`".to_owned(),
            _ => format!("it fails `check` in {}", count(wrong, "byte")),
        };
        let summary =
            format!("layer `{name}` in {}; {outcome}", count(buffer.count(), "instruction"));
        let params = match replay.model.options.quirks {
            Quirks::Vendor => Params::default(),
            _ => Params::default().with("quirks", Value::Word("instructed")),
        };
        let case = NewCase {
            name: name.clone(),
            semantics: Op::named("cmdbuf")?.semantics_named(model.chip().name())?,
            params,
            inputs: vec![Tensor::new(&[buffer.bytes().len()], buffer.bytes())?, before],
            expected: vec![expected],
        };
        Ok(SavedCase {
            file: NewFile { description, generated: Vec::new(), cases: vec![case] },
            summary,
        })
    }

    /// The number of the layer to cut. The fault of one that overwrites a tile shows in its reader.
    fn layer(&self, asked: &str) -> Result<usize> {
        let LayerJudge { replay, plan, expected, .. } = *self.judge;
        let own = || self.findings.iter().filter(|it| it.layer() == Some(asked));
        let victim = own()
            .filter(|it| it.kind == FindingKind::Overwritten)
            .find_map(|it| it.other.as_ref()?.layer.as_deref());
        let name = victim.filter(|_| own().all(|it| it.mismatch.is_none())).unwrap_or(asked);
        let Some(number) = plan.layers.iter().position(|layer| layer.name == name) else {
            let known: Vec<_> = plan.layers.iter().map(|layer| &layer.name[..]).collect();
            let error = names::unknown("layer", name, &known);
            return Err(plan.shortfall.iter().fold(error, |error, why| error.about(why)));
        };
        if expected[number].is_none() {
            let remedy = if replay.model.is_raw() { "expected" } else { "reference" };
            let cause = format!(
                "a case expects the reference's values, and there are none for `{name}`; give them with `{remedy}`"
            );
            return Err(crate::Error::new(cause).naming(remedy));
        }
        if !self.layers.iter().any(|layer| layer.name == name) {
            bail!("the run stops before layer `{name}` has a result, so no case can be cut");
        }
        Ok(number)
    }

    /// The piece that shows the layer's first finding, and the steps that the case is built around.
    fn roots(&self, number: usize, own: &[&Finding]) -> Result<(&Piece, Vec<usize>)> {
        let LayerJudge { replay, plan, .. } = *self.judge;
        let name = &plan.layers[number].name;
        let mismatch = own.iter().find(|it| it.mismatch.is_some());
        let finding = mismatch.or(own.first());
        let after = finding.and_then(|it| it.step).unwrap_or(0);
        let mut pieces = plan.pieces.iter().filter(|it| it.layer == number && it.position > after);
        let shown = mismatch.and_then(|it| Some(&plan.pieces[it.mismatch.as_ref()?.piece]));
        let piece =
            shown.or(pieces.next()).filter(|it| it.position <= self.lineage.flow.steps.len());

        let is_own = |&at: &usize| replay.model.is_raw() || replay.layer(at) == Some(name);
        let is_tpu = |&at: &usize| tile(replay, at).is_some();
        let steps = || (0..piece.map_or(0, |it| it.position)).filter(is_own).filter(is_tpu);
        let (Some(piece), Some(last)) = (piece, steps().next_back()) else {
            bail!("layer `{name}` has no instructions of the TPU, so no case can be cut");
        };
        let mut roots = Vec::new();
        if piece.memory == LOCAL {
            roots.extend(steps().filter(|&at| tile(replay, at) == tile(replay, last)));
        } else {
            let leads = finding.iter().flat_map(|it| &it.leads);
            let store = leads
                .filter_map(|it| if let &Lead::Store(at) = it { Some(at) } else { None })
                .next();
            let writes_it = |&at: &usize| self.written(at, piece).is_some();
            let named = store.or(mismatch.and_then(|it| it.step)).filter(is_tpu);
            let stores = || steps().filter(|&at| at >= after).filter(writes_it);
            roots.push(named.or(stores().next()).unwrap_or(last));
        }
        // A result that went astray is no source of the wrong one, but it is the cause.
        let listed =
            finding.iter().flat_map(|it| it.sources.iter().filter_map(|it| it.step).chain(it.step));
        let is_astray = |&at: &usize| {
            Some(at) == finding.and_then(|it| it.step) || self.lineage.flow.steps[at].unread > 0
        };
        let works = |&at: &usize| at < piece.position && self.lineage.works_for(at, last);
        roots.extend(listed.filter(works).filter(is_astray));
        Ok((piece, roots))
    }

    /// The bytes of a piece in global memory that a step writes.
    fn written(&self, position: usize, piece: &Piece) -> Option<Vec<Range<usize>>> {
        let replay = self.judge.replay;
        let to = replay.steps[position].instruction()?.destination()?;
        let (memory, offset) = replay.model.place_of(to)?;
        let layer = &self.judge.plan.layers[piece.layer];
        let end = piece.address + layer.shape.iter().product::<usize>() * layer.dtype.size();
        let inside =
            |it: Range<usize>| (it.start + offset).max(piece.address)..(it.end + offset).min(end);
        let ranges: Vec<_> =
            to.ranges().into_iter().map(inside).filter(|it| !it.is_empty()).collect();
        Some(ranges).filter(|it| memory == piece.memory && !it.is_empty())
    }

    /// The bytes that the case is about: a tile, or what one store writes and the wrong element.
    fn target(&self, piece: &Piece, roots: &[usize], own: &[&Finding]) -> Touch {
        let plan = self.judge.plan;
        let PlannedLayer { shape: [.., width], dtype, .. } = plan.layers[piece.layer];
        let mut ranges: Vec<_> = match piece.memory {
            LOCAL => plan
                .rows(piece)
                .map(|row| row.address..row.address + width * dtype.size())
                .collect(),
            _ => self.written(roots[0], piece).unwrap_or_default(),
        };
        let first = own.iter().find_map(|it| it.mismatch.as_ref()?.comparison.first.as_ref());
        let element = piece.address + first.map_or(0, |it| it.index) * dtype.size();
        if piece.memory != LOCAL
            && (first.is_some() || ranges.is_empty())
            && !ranges.iter().any(|it| it.contains(&element))
        {
            ranges.push(element..element + dtype.size());
            ranges.sort_by_key(|it| it.start);
        }
        Touch { operand: Role::Source, memory: piece.memory, ranges }
    }

    /// The roots, and all of the layer's own work that they depend on.
    fn closure(&self, roots: &[usize]) -> BTreeSet<usize> {
        let overwriting = self.findings.iter().filter(|it| it.kind == FindingKind::Overwritten);
        let intruders: Vec<_> = overwriting.filter_map(|it| it.step).collect();
        let (mut steps, mut open) = (BTreeSet::new(), roots.to_vec());
        while let Some(reader) = open.pop() {
            if steps.insert(reader) {
                let writers =
                    self.lineage.supplies(reader).iter().filter_map(|it| it.origin.step());
                let intrudes = |&at: &usize| {
                    intruders
                        .iter()
                        .any(|&it| self.lineage.same_layer(it, at) && self.is_like(it, at))
                };
                let is_tpu = |&at: &usize| tile(self.judge.replay, at).is_some();
                open.extend(
                    writers
                        .filter(is_tpu)
                        .filter(|at| self.lineage.works_for(*at, roots[0]) || intrudes(at)),
                );
            }
        }
        steps
    }

    /// Whether two steps are the same instruction of a layer, in whichever tile.
    fn is_like(&self, a: usize, b: usize) -> bool {
        let start = |at| self.lineage.local_result(at).map(|to| to.address([0; 4]));
        start(a) == start(b)
    }

    /// A tile as the compiler lays it out.
    fn block(&self, piece: &Piece) -> LocalBlock {
        let PlannedLayer { shape: [_, channels, _, width], dtype, .. } =
            self.judge.plan.layers[piece.layer];
        let plane = piece.rows.len() * width * dtype.size();
        let rounds = channels.div_ceil(self.judge.replay.model.chip().lanes());
        let stride = plane.next_multiple_of(16);
        LocalBlock {
            address: piece.address,
            shape: [piece.batch.len(), channels, plane],
            strides: [rounds * stride, stride],
        }
    }

    /// The image that the case should leave, and whether its result is the reference's own. That
    /// of a layer which passes without being equal cannot be, or the case would fail.
    fn expected(
        &self,
        piece: &Piece,
        target: &Touch,
        places: &[usize],
        found: &Tensor,
        is_faulty: bool,
    ) -> (Tensor, bool) {
        let LayerJudge { plan, expected, .. } = *self.judge;
        let layer = &plan.layers[piece.layer];
        let (size, width) = (layer.dtype.size(), layer.shape[3]);
        let reference = &expected[piece.layer].as_ref().expect("the layer was compared").tensor;
        let mut right = vec![0; reference.len() * size];
        restore(&mut right, layer.dtype, reference, 0);
        let starts: Vec<_> = match piece.memory {
            LOCAL => plan.rows(piece).map(|row| row.index * width * size).collect(),
            _ => target.ranges.iter().map(|it| it.start - piece.address).collect(),
        };
        let status = self.layers.iter().find(|it| it.name == layer.name).map(|it| it.status);
        let may_differ = !is_faulty
            && (layer.dtype.is_float()
                || matches!(status, Some(LayerStatus::Tolerated | LayerStatus::Excused)));
        let mut image = found.clone();
        for ((range, &place), start) in target.ranges.iter().zip(places).zip(starts) {
            let (to, from) = (&mut image.bytes_mut()[place..][..range.len()], &right[start..]);
            // The two zeros count as equal.
            let sign = if matches!(layer.dtype, DType::Bf16 | DType::F32) { 0x80 } else { 0 };
            let is_zero = |it: &[u8]| {
                it.split_last()
                    .is_some_and(|(top, low)| top & !sign == 0 && low.iter().all(|&it| it == 0))
            };
            for (to, from) in to.chunks_mut(size).zip(from.chunks(size)) {
                if !(start.is_multiple_of(size) && is_zero(to) && is_zero(from)) {
                    to.copy_from_slice(&from[..to.len()]);
                }
            }
        }
        if may_differ && image != *found { (found.clone(), false) } else { (image, true) }
    }
}

/// The instructions of a case in words, such as `4-6 and a load`.
fn listing(indexes: &BTreeSet<usize>, section: &str, loads: usize, stores: bool) -> String {
    let numbers = number_runs(&Vec::from_iter(indexes.iter().copied()));
    let loads =
        (loads > 0).then(|| format!(", {} of what other layers computed", count(loads, "load")));
    let store = if stores { ", and a store of the result" } else { "" };
    format!("{numbers} of section {section}{}{store}", loads.unwrap_or_default())
}
