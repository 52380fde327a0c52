//! The findings and notes that need no reference.

use std::collections::{BTreeSet, HashSet};

use super::audit::StageAudit;
use super::finding::{Finding, FindingKind, FindingSource, Site};
use super::replay::Replay;
use super::suspects::Lead;
use super::unwritten::UnwrittenSearch;
use crate::hw::machine::Fault;
use crate::runtime::Stop;
use crate::runtime::hazards::{Hazards, Suspect};
use crate::runtime::memory::Touch;
use crate::runtime::plan::PlannedLayer;
use crate::runtime::race::{Race, Races};
use crate::runtime::timeline::Step;
use crate::{Model, Result, Tensor};

/// The finding for a fault. What is not modelled cannot be judged, and is an error.
pub(super) fn stopped(
    replay: &Replay,
    Stop { position, section, error }: &Stop,
) -> Result<Finding> {
    let step = replay.steps.get(*position).and_then(|step| step.instruction());
    let (kind, message) = match &error.fault {
        Fault::Illegal(why) => (FindingKind::Illegal, why),
        Fault::OutOfBounds(why) => (FindingKind::OutOfBounds, why),
        Fault::Deadlock(why) => (FindingKind::Deadlock, why),
        // The descriptor is sound, so it met data for which the chip has no defined result.
        Fault::NotModelled(why) if step.is_some_and(|it| it.fault().is_none()) => {
            (FindingKind::OutOfRange, why)
        }
        Fault::NotModelled(_) => return Err(replay.model.locate(*section, error)),
    };
    let site = replay.site_in(*section, error.instruction, error.layer);
    let hint = match replay.model.misses_image(error) {
        true => "; physical addresses need the image's origin",
        false => "",
    };
    let mut finding = Finding::new(site, *position, kind, format!("{message}{hint}"));
    match &replay.model.sections()[*section].program {
        Ok(program) if kind == FindingKind::Deadlock => {
            for it in program.waiting().filter(|it| it.index() != error.instruction) {
                let site = replay.site_in(*section, it.index(), Some(it.layer()));
                let remark = Some(format!("the {} waits here", it.engine()));
                finding.other.get_or_insert_with(|| site.clone());
                finding.sources.push(FindingSource {
                    operand: "other",
                    site,
                    bytes: 0,
                    remark,
                    step: None,
                });
            }
        }
        Ok(_) => finding.step = Some(*position),
        Err(_) => {}
    }
    Ok(finding)
}

/// For each layer, the first instruction that the vendor's encoder would have refused.
pub(super) fn encoder_notes(replay: &Replay) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let note = |(position, step): (usize, &Step)| {
        let rule = step.instruction()?.encoder_refusal()?;
        let layer =
            if replay.model.is_raw() { position.to_string() } else { replay.label(position) };
        let message = format!(
            "sophgo/cvikernel refuses to encode this: {rule}. What a chip does is not known"
        );
        seen.insert(layer).then(|| Finding::at(replay, position, FindingKind::Encoder, message))
    };
    replay.steps.iter().enumerate().filter_map(note).collect()
}

/// The reads of unwritten bytes that reach an output. A read that is too early because of a race,
/// or that reads a layer which nothing computes, is left to the finding for that.
pub(super) fn stray_reads<'a>(
    replay: &Replay,
    Hazards { flow, suspects, races, .. }: &Hazards,
    outputs: &[Tensor],
    is_listed: bool,
    uncomputed: impl Iterator<Item = &'a PlannedLayer>,
) -> Vec<Finding> {
    let racing = races.involved();
    let holes: Vec<_> = uncomputed.filter_map(|layer| layer.spec.as_ref()).collect();
    let is_in_hole = |read: &Touch| {
        holes.iter().any(|hole| {
            let (region, bytes) = (hole.place.region, hole.range());
            let is_inside =
                |it: &std::ops::Range<usize>| bytes.start <= it.start && it.end <= bytes.end;
            read.memory == region && read.ranges.iter().all(is_inside)
        })
    };
    let is_explained =
        |it: &Suspect| racing.contains(&it.position) || it.reads.iter().all(is_in_hole);
    UnwrittenSearch { replay, outputs, flow, suspects, is_listed }.findings(is_explained)
}

/// A note for each layer with a load that leaves its region, unless that shows in an output.
pub(super) fn harmless_overreads(replay: &Replay, findings: &[Finding]) -> Vec<Finding> {
    let harmful = findings.iter().filter(|it| it.kind == FindingKind::OutOfBounds);
    let mut seen: HashSet<_> = harmful.map(|it| replay.label(it.position)).collect();
    let note = |position| {
        let overread =
            replay.overread_at(position).filter(|_| seen.insert(replay.label(position)))?;
        let message = format!("{overread}; the outputs do not depend on the rest");
        Some(Finding::at(replay, position, FindingKind::HarmlessOverread, message))
    };
    (0..replay.steps.len()).filter_map(note).collect()
}

pub(super) fn add_races(
    replay: &Replay,
    races: &Races,
    findings: &mut Vec<Finding>,
    notes: &mut Vec<Finding>,
) {
    let finding = |kind, race: Race| Finding {
        position: race.first.min(race.second),
        other: Some(replay.site(race.first)),
        leads: [Lead::Other { position: race.first, remark: "races with it" }]
            .into_iter()
            .chain(namesake(replay, race.first))
            .collect(),
        ..Finding::at(replay, race.second, kind, race.message)
    };
    findings.extend(races.missing_waits().into_iter().map(|it| finding(FindingKind::Race, it)));
    notes.extend(races.harmless_rewrite().map(|it| finding(FindingKind::UnorderedRewrite, it)));
}

/// The instruction before a step on its engine, if it has the same id, and so ends a wait early.
fn namesake(replay: &Replay, position: usize) -> Option<Lead> {
    let own = replay.steps[position].instruction()?;
    let earlier = (0..position).rev().map_while(|at| Some((at, replay.steps[at].instruction()?)));
    let (position, it) = earlier.into_iter().find(|(_, it)| it.engine() == own.engine())?;
    (it.id() == own.id())
        .then_some(Lead::Other { position, remark: "has the same id, and meets the wait first" })
}

/// A record that was read too early, or from nowhere, holds no parameters that anyone chose. In a
/// layer with such a finding, the faults of the records are only notes.
pub(super) fn add_requantization(
    replay: &Replay,
    audit: &[StageAudit],
    findings: &mut Vec<Finding>,
    notes: &mut Vec<Finding>,
) {
    let stray = findings.iter().filter(|it| {
        matches!(it.kind, FindingKind::Race | FindingKind::UnwrittenRead)
            && it.instruction().is_some()
    });
    let layer = |Site { layer, layer_id, .. }: &Site| layer.clone().ok_or(*layer_id);
    let stray: HashSet<_> = stray.map(|it| layer(&it.site)).collect();
    for stage in audit {
        for fault in stage.faults(replay) {
            if stray.contains(&layer(&fault.site)) {
                notes.push(fault)
            } else {
                findings.push(fault)
            }
        }
        notes.extend(stage.notes(replay));
    }
}

/// What would go wrong in use, however right the instructions are.
pub(super) fn usage_notes(model: &Model, inputs: &[(&str, &Tensor)]) -> Vec<Finding> {
    let board = model.board_refusal().map(|why| Finding::of_model(FindingKind::Board, why));
    let ranges = model.input_warnings(inputs).into_iter();
    let ranges = ranges.map(|it| Finding::of_model(FindingKind::InputRange, it.to_string()));
    board.into_iter().chain(ranges).collect()
}

/// Gives each mismatch the kinds of the other findings in its layer. A race disturbs whatever runs
/// between its two instructions too.
pub(super) fn name_causes(findings: &mut [Finding], races: &Races, is_raw: bool) {
    let others = findings.iter().filter(|it| it.kind != FindingKind::Mismatch);
    let sites = others.flat_map(|it| {
        // What a layer overwrites is the cause of its reader's errors, not of its own.
        let own = Some(&it.site).filter(|_| it.kind != FindingKind::Overwritten);
        own.into_iter().chain(&it.other).map(|site| (site.layer.clone(), it.kind))
    });
    let causes: BTreeSet<_> = sites.collect();
    for Finding { site, mismatch, position, .. } in findings {
        if let Some(mismatch) = mismatch {
            let own = causes.iter().filter(|it| is_raw || it.0 == site.layer);
            mismatch.causes.extend(own.map(|it| it.1));
            if races.disturb(*position) && !mismatch.causes.contains(&FindingKind::Race) {
                mismatch.causes.insert(0, FindingKind::Race);
            }
        }
    }
}
