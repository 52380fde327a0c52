//! Checks a compiled model against the compiler's own interpreter and the hardware's rules.
//!
//! One run of the unchanged model is watched for layers, hazards and requantization at once.
//! Further runs follow only to answer what it raised: whether unwritten bytes or a quirk reach the
//! outputs, and which layers that differ have an error of their own.

mod audit;
mod blame;
mod capture;
mod cut;
mod finding;
mod float;
mod judge;
mod lineage;
mod map;
mod oddities;
mod opinions;
mod overwritten;
mod pairing;
mod precision;
mod quirks;
mod reference;
mod replay;
mod report;
mod request;
mod rules;
mod save;
mod suspects;
mod unwritten;
mod whole;

pub(crate) use audit::{ChannelAudit, StageAudit};
pub use finding::{Finding, FindingKind, FindingSource};
pub(crate) use finding::{Site, TracedElement, number_runs, share};
pub(crate) use float::furthest_from_float;
pub(crate) use map::DifferenceMap;
pub(crate) use report::Origins;
pub use report::{LayerResult, LayerStatus, ValidateReport};
pub use request::ValidateOptions;
pub(crate) use request::{ReferenceSource, TensorArchive, ValidateRequest};
pub(crate) use whole::whole_layer;

use crate::runtime::Hooks;
use crate::runtime::hazards::Hazards;
use crate::runtime::layers::Layers;
use crate::runtime::plan::Plan;
use crate::runtime::timeline::Timeline;
use crate::{Control, Error, Model, Result, Tensor};
use audit::Audit;
use cut::Cutter;
use judge::LayerJudge;
use lineage::Lineage;
use oddities::Oddities;
use overwritten::OverwriteSearch;
use pairing::Pairing;
use replay::Replay;
use report::{CheckCoverage, Uncompared};
use suspects::Suspects;

const STOPPED: &str = "the run stopped early";
const PROGRAMS: &str = "programs";

/// Runs `model` on `inputs`, checks it against the hardware's rules, and holds each layer against
/// the tensor of its name in `reference`.
///
/// The reference is that of the compiler's interpreter, as real values or as raw steps. If there is
/// one, the verdict is incomplete unless every output could be compared. One of another build is an
/// error. [`jobs::validate`](crate::jobs::validate()) does the same on a deploy folder.
pub fn validate(
    model: &Model,
    inputs: &[(&str, &Tensor)],
    mut reference: Option<&[(&str, &Tensor)]>,
    options: &ValidateOptions,
    control: Control,
) -> Result<ValidateReport> {
    let origin = |path: Option<&std::path::Path>| {
        path.map_or("memory".into(), |path| path.display().to_string())
    };
    let origins = Origins {
        model: origin(model.path()),
        input: origin(None),
        preprocessing: None,
        changes: Vec::new(),
        reference: reference.map(|_| origin(None)),
        tensor_info: options.tensor_info.as_ref().map(|info| origin(info.path.as_deref())),
    };
    let reference = match &mut reference {
        Some(tensors) => ReferenceSource::Given(tensors),
        None => ReferenceSource::Unasked,
    };
    let (float, one_program, keep) = (None, true, None);
    let request = ValidateRequest {
        model,
        inputs,
        reference,
        float,
        options,
        one_program,
        keep,
        cut: None,
        origins,
    };
    examine(request, control)
}

pub(crate) fn examine(request: ValidateRequest, control: Control) -> Result<ValidateReport> {
    let ValidateRequest { model, inputs, options, .. } = request;
    let (reference, missing) = match request.reference {
        ReferenceSource::Given(reference) => (Some(reference), None),
        ReferenceSource::Missing(why) => (None, Some(why)),
        ReferenceSource::Unasked => (None, None),
    };
    let reference_file = reference.as_ref().map(|it| it.path().map(ToOwned::to_owned));
    let tensor_info = options.tensor_info.as_ref();
    let listed = tensor_info.map(|info| Layers::listed(model, &info.entries));
    let timeline = Timeline::new(model, listed.as_ref().unwrap_or_else(|| model.layers()));
    let replay = &Replay { timeline, inputs: &model.arrange(inputs)?, control: control.quiet() };
    let plan = &Plan::new(replay, tensor_info)?;
    let Pairing { expected, mut not_compared, mut findings, mut notes, shortfall } =
        Pairing::new(replay, plan, tensor_info, reference)?;
    let judge =
        &LayerJudge { replay, plan, expected: &expected, tolerance: options.tolerance.into() };

    control.advance(0, 3)?;
    let (mut capture, mut hazards) = (judge.capture(), Hazards::new(replay));
    let mut audit = Audit::new(replay, request.keep);
    let hooks = Hooks::watching([&mut capture, &mut hazards, &mut audit]);
    let run = replay.run(model.options.quirks, hooks)?;
    let audit = audit.finish();
    hazards.flow.finish(replay);
    let racing = hazards.races.involved();
    let lineage = &Lineage::new(replay, &hazards.flow);

    control.advance(1, 3)?;
    let judgement = judge.judgement(&capture.layers, request.float)?;
    let layers = judgement.layers;
    for ((layer, expected), captured) in plan.layers.iter().zip(&expected).zip(capture.layers) {
        if expected.is_some() && captured.is_none() {
            not_compared.push(Uncompared { name: layer.name.clone(), reason: STOPPED.into() });
        }
    }
    let is_compared = |name: &&str| layers.iter().any(|layer| layer.name == *name);
    let lost_output = model.outputs().iter().map(|spec| spec.name()).find(|it| !is_compared(it));
    findings.extend(judgement.findings);
    notes.extend(judgement.notes);

    control.advance(2, 3)?;
    match &run.outputs {
        Ok(outputs) => {
            let vouched = findings.is_empty() && lost_output.is_none();
            let [found, noted] =
                quirks::judge_quirks(judge, &run.quirks, outputs, &layers, vouched)?;
            let uncomputed = judgement.uncomputed.iter().map(|&number| &plan.layers[number]);
            let is_listed = plan.shortfall.is_none();
            findings.extend(rules::stray_reads(replay, &hazards, outputs, is_listed, uncomputed));
            findings.extend(OverwriteSearch::new(lineage, tensor_info).findings(outputs, &racing));
            notes.extend(rules::harmless_overreads(replay, &findings).into_iter().chain(noted));
            findings.extend(found);
        }
        Err(stop) => findings.push(rules::stopped(replay, stop)?),
    }
    rules::add_races(replay, &hazards.races, &mut findings, &mut notes);
    rules::add_requantization(replay, &audit, &mut findings, &mut notes);
    notes.extend(rules::usage_notes(model, inputs));
    notes.extend(rules::encoder_notes(replay));
    findings.sort_by_key(|finding| (finding.position, finding.kind));
    rules::name_causes(&mut findings, &hazards.races, model.is_raw());
    if !findings.is_empty() {
        let oddities = Oddities::new(lineage, run.outputs.is_ok(), racing);
        let compared = layers.iter().map(LayerResult::name).collect();
        let overwriting = findings.iter().filter(|it| it.kind == FindingKind::Overwritten);
        let intruders = overwriting.filter_map(|it| it.step).collect();
        let suspects = Suspects { lineage, oddities, compared, intruders };
        findings.iter_mut().for_each(|finding| suspects.add_sources(finding));
    }
    let cutter = Cutter { judge, lineage, findings: &findings, layers: &layers };
    let case = request.cut.map(|layer| cutter.cut(layer, &request.origins));
    // A run that was cancelled looks like one that failed, so nothing above can be trusted then.
    control.advance(3, 3)?;

    let layers_gap = judgement.undecided.clone().or(shortfall);
    let checks = coverage(model, run.outputs.is_ok(), layers_gap, hazards.races.shortfall());
    let uncompared_output = || {
        let (name, file) = lost_output.zip(reference_file)?;
        let reason = not_compared.iter().find(|it| it.name == name).map(|it| &it.reason[..]);
        let cause = format!("output `{name}` was not compared: {}", reason.unwrap_or(STOPPED));
        Some(file.iter().fold(Error::new(cause), Error::in_file))
    };
    let strict_gap = || {
        let asked = checks.iter().filter(|it| !(request.one_program && it.name == PROGRAMS));
        let (name, why) = asked.filter_map(|it| Some((it.name, it.reason.as_ref()?))).next()?;
        let cause = format!("`strict`: the check of {name} was not done in full: {why}");
        options.strict.then(|| Error::new(cause).naming("strict"))
    };
    let incomplete = missing
        .or_else(uncompared_output)
        .or(judgement.undecided.map(Error::new))
        .or_else(strict_gap)
        .filter(|_| findings.is_empty());

    Ok(ValidateReport {
        origins: request.origins,
        chip: model.chip(),
        tolerance: options.tolerance,
        findings,
        notes,
        compared: layers.iter().map(|layer| layer.name.clone()).collect(),
        not_compared,
        checks,
        layers,
        audit,
        incomplete,
        warnings: model.header().warnings.clone(),
        whole_layer: None,
        layer_names: plan.layers.iter().map(|layer| layer.name.clone()).collect(),
        is_raw: model.is_raw(),
        case,
        saved: Vec::new(),
    })
}

/// Each check, with the reason why it was not done in full.
fn coverage(
    model: &Model,
    finished: bool,
    layers: Option<String>,
    races: Option<String>,
) -> Vec<CheckCoverage> {
    use FindingKind::*;
    let check = |name, kinds, reason: Option<String>| {
        let reason = reason.or((!finished).then(|| STOPPED.to_owned()));
        CheckCoverage { name, kinds, done: reason.is_none(), reason }
    };
    let mut checks = vec![
        check("layers", &[Mismatch][..], layers),
        check("instructions", &[Illegal, OutOfBounds, Deadlock], None),
        check("races", &[Race], races),
        check("unwritten reads", &[UnwrittenRead], None),
        check("overwritten tiles", &[Overwritten], None),
        check("quirks", &[Quirk], None),
        check("requantization", &[OutOfRange, Multiplier, Wrap], None),
    ];
    let (own, programs) = (model.options.program, model.program_count());
    let others: Vec<_> = (0..programs).filter(|&number| number != own).collect();
    if !others.is_empty() {
        let (noun, others) =
            (if programs == 2 { "program" } else { "programs" }, number_runs(&others));
        let reason =
            format!("the file has {programs}; program {own} was checked, and not {noun} {others}");
        checks.push(check(PROGRAMS, &[], Some(reason)));
    }
    checks
}
