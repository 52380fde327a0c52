//! Checks a compiled model against the compiler's own interpreter and the hardware's rules.
//!
//! One run of the unchanged model is watched for layers, hazards and requantization at once.
//! Further runs follow only to answer what it raised: whether unwritten bytes or a quirk reach the
//! outputs, and which wrong layers have an error of their own.

mod audit;
mod capture;
mod map;
mod mismatch;
mod pairing;
mod reference;
mod replay;
mod report;
mod save;
mod sources;
mod text;
mod unwritten;

use std::collections::HashSet;

pub(crate) use audit::{ChannelAudit, StageAudit};
pub(crate) use map::DifferenceMap;
pub(crate) use report::{Finding, Kind, LayerResult, Report, Status, list};
pub(crate) use sources::Request;

use crate::hw::machine::{Fault, Quirks};
use crate::runtime::hazards::Hazards;
use crate::runtime::layers::Layers;
use crate::runtime::plan::Plan;
use crate::runtime::race::Races;
use crate::runtime::timeline::Timeline;
use crate::runtime::{Hooks, QuirkMet, Stop, opposite};
use crate::{Control, Result, Tensor};
use audit::Audit;
use mismatch::{Judge, Verdicts};
use pairing::Pairing;
use replay::{Replay, Replayed};
use report::{Check, Uncompared};
use sources::{Sources, name};

pub(crate) fn validate(request: &Request) -> Result<Report> {
    let sources = Sources::read(request)?;
    let model = &sources.model;
    let tensor_info = sources.tensor_info.as_ref();
    let listed = tensor_info.map(|info| Layers::listed(model, &info.entries));
    let timeline = Timeline::new(model, listed.as_ref().unwrap_or_else(|| model.layers()));
    let replay = &Replay { timeline, inputs: &sources.inputs, control: Control::default() };
    let plan = &Plan::new(replay, tensor_info)?;
    let Pairing { expected, mut not_compared, mut findings, mut notes, shortfall } =
        Pairing::read(&sources, replay, plan)?;
    let judge = Judge { replay, plan, expected: &expected, tolerance: request.tolerance };

    let mut capture = judge.capture();
    let (mut hazards, mut audit) =
        (Hazards::new(replay), Audit::new(replay, request.keep.as_deref()));
    let hooks = Hooks::watching([&mut capture, &mut hazards, &mut audit]);
    let Replayed { outputs: outcome, quirks: met } = replay.run(model.options.quirks, hooks)?;
    let audit = audit.finish();
    let Verdicts { layers, findings: mismatches, notes: tolerated } =
        judge.verdicts(&capture.layers)?;
    let unreached = plan.layers.iter().zip(&expected).zip(capture.layers);
    not_compared.extend(
        unreached.filter(|((_, expected), captured)| expected.is_some() && captured.is_none()).map(
            |((layer, _), _)| Uncompared {
                name: layer.name.to_owned(),
                reason: STOPPED.to_owned(),
            },
        ),
    );

    let races = hazards.races.missing_waits().into_iter();
    let races = races.map(|race| Finding::of_race(replay, Kind::Race, race));
    let rewrite = hazards.races.harmless_rewrite();
    let rewrite = rewrite.map(|race| Finding::of_race(replay, Kind::HarmlessRace, race));
    notes.extend(tolerated.into_iter().chain(rewrite));
    notes.extend(audit.iter().flat_map(|stage| stage.notes(replay)));
    findings.extend(mismatches.into_iter().chain(races));
    findings.extend(audit.iter().filter_map(|stage| stage.findings(replay, model.chip())));
    match &outcome {
        Ok(outputs) => {
            let Hazards { written, suspects, .. } = &hazards;
            let racing = hazards.races.involved();
            let search = unwritten::Search { replay, outputs, written, suspects };
            findings.extend(search.findings(|position| racing.contains(&position)));
            notes.extend(harmless_overreads(replay, &findings));
            for quirk in quirks(&judge, &met, outputs, &layers)? {
                if quirk.kind == Kind::Quirk { findings.push(quirk) } else { notes.push(quirk) }
            }
        }
        Err(stop) => findings.push(stopped(replay, stop)?),
    }
    findings.sort_by_key(|finding| (finding.position, finding.kind));
    // A record that was read too early, or from nowhere, holds no parameters worth judging.
    let is_stray = |it: &Finding| matches!(it.kind, Kind::Race | Kind::UnwrittenRead);
    findings.dedup_by(|next, kept| {
        next.kind == Kind::OutOfRange && is_stray(kept) && next.position == kept.position
    });
    name_causes(&mut findings, &hazards.races);

    Ok(Report {
        model: model.path().map(name).unwrap_or_default(),
        chip: model.chip(),
        checks: checks(outcome.is_ok(), shortfall, hazards.races.shortfall()),
        input: sources.input_origin.clone(),
        reference: sources.reference.as_deref().map(name),
        tensor_info: tensor_info.and_then(|info| info.path.as_deref()).map(name),
        tolerance: request.tolerance,
        findings,
        notes,
        compared: layers.iter().map(|layer| layer.name.clone()).collect(),
        not_compared,
        layers,
        audit,
    })
}

const STOPPED: &str = "the run stopped early";

/// The finding for a fault. What is not modelled cannot be judged, and is an error.
fn stopped(replay: &Replay, Stop { position, section, error }: &Stop) -> Result<Finding> {
    let step = replay.steps.get(*position).and_then(|step| step.instruction());
    let (kind, message) = match &error.fault {
        Fault::Illegal(why) => (Kind::Illegal, why),
        Fault::OutOfBounds(why) => (Kind::OutOfBounds, why),
        Fault::Deadlock(why) => (Kind::Deadlock, why),
        // The descriptor is sound, so it met data for which the chip has no defined result.
        Fault::NotModelled(why) if step.is_some_and(|it| it.fault().is_none()) => {
            (Kind::OutOfRange, why)
        }
        Fault::NotModelled(_) => return Err(replay.model.locate(*section, error)),
    };
    let site = replay.site_in(*section, error.instruction, error.layer);
    Ok(Finding::new(site, *position, kind, message.clone()))
}

/// A note for each layer with a load that leaves its region, unless that shows in an output.
fn harmless_overreads(replay: &Replay, findings: &[Finding]) -> Vec<Finding> {
    let harmful = findings.iter().filter(|it| it.kind == Kind::OutOfBounds);
    let mut seen: HashSet<_> = harmful.map(|it| replay.label(it.position)).collect();
    let note = |position| {
        let overread =
            replay.overread_at(position).filter(|_| seen.insert(replay.label(position)))?;
        let message = format!("{overread}; the outputs do not depend on the rest");
        Some(Finding::at(replay, position, Kind::HarmlessOverread, message))
    };
    (0..replay.steps.len()).filter_map(note).collect()
}

/// For each layer that met a quirk, a finding if that shows in a result and otherwise a note.
fn quirks(
    judge: &Judge,
    met: &[QuirkMet],
    outputs: &[Tensor],
    layers: &[LayerResult],
) -> Result<Vec<Finding>> {
    if met.is_empty() {
        return Ok(Vec::new());
    }
    let (replay, mut capture) = (judge.replay, judge.capture());
    let other = opposite(replay.model.options.quirks);
    let rerun = replay.run(other, Hooks::watching([&mut capture])).map(|it| it.outputs);
    let outputs_change = !matches!(rerun, Ok(Ok(it)) if it == outputs);
    let flag = if other == Quirks::Vendor { "--quirks vendor" } else { "--quirks instructed" };
    let (mut seen, mut findings) = (HashSet::new(), Vec::new());
    for QuirkMet { position, text: quirk, .. } in
        met.iter().filter(|it| seen.insert(replay.label(it.position)))
    {
        let layer = replay.layer(*position);
        let is_wrong =
            layers.iter().any(|it| Some(&it.name[..]) == layer && it.status == Status::Wrong);
        let number = judge.plan.layers.iter().position(|it| Some(&it.name[..]) == layer);
        let then =
            number.map(|number| judge.compare(number, &capture.layers)).transpose()?.flatten();
        let (kind, effect) = match (is_wrong, then.map(|it| it.status)) {
            (true, Some(Status::Equal)) => (Kind::Quirk, "the layer equals the reference"),
            (true, Some(Status::Wrong)) => (Kind::Quirk, "the layer changes, but still differs"),
            _ if outputs_change => (Kind::Quirk, "the outputs change"),
            (true, _) => (Kind::Quirk, "the layer changes"),
            (false, _) => (Kind::HarmlessQuirk, "the outputs stay the same on this input"),
        };
        findings.push(Finding::at(
            replay,
            *position,
            kind,
            format!("{quirk}; with {flag} {effect}"),
        ));
    }
    Ok(findings)
}

/// Gives each mismatch the kinds of the other findings in its layer. A race disturbs whatever runs
/// between its two instructions too.
fn name_causes(findings: &mut [Finding], races: &Races) {
    let others = findings.iter().filter(|it| it.kind != Kind::Mismatch);
    let sites = others.flat_map(|it| {
        [&it.site].into_iter().chain(&it.other).map(|site| (site.layer.clone(), it.kind))
    });
    let causes: std::collections::BTreeSet<_> = sites.collect();
    for Finding { site, mismatch, position, .. } in findings {
        if let Some(mismatch) = mismatch {
            mismatch.causes.extend(causes.iter().filter(|it| it.0 == site.layer).map(|it| it.1));
            if races.disturb(*position) && !mismatch.causes.contains(&Kind::Race) {
                mismatch.causes.insert(0, Kind::Race);
            }
        }
    }
}

fn checks(finished: bool, layers: Option<String>, races: Option<String>) -> Vec<Check> {
    let stopped = (!finished).then(|| STOPPED.to_owned());
    let check =
        |name, kinds, reason: Option<String>| Check { name, kinds, done: reason.is_none(), reason };
    vec![
        check("layers", &[Kind::Mismatch][..], layers.or(stopped.clone())),
        check("instructions", &[Kind::Illegal, Kind::OutOfBounds, Kind::Deadlock], stopped.clone()),
        check("races", &[Kind::Race], races.or(stopped.clone())),
        check("unwritten reads", &[Kind::UnwrittenRead], stopped.clone()),
        check("quirks", &[Kind::Quirk], stopped.clone()),
        check("requantization", &[Kind::OutOfRange], stopped),
    ]
}
