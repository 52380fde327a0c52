//! Whether the quirks that a run met show in its results.

use std::collections::HashSet;

use super::capture::Captured;
use super::finding::{Finding, FindingKind};
use super::judge::LayerJudge;
use super::report::{LayerResult, LayerStatus};
use crate::hw::machine::Quirks;
use crate::runtime::{Hooks, QuirkMet, opposite};
use crate::{Result, Tensor};

/// The findings and the notes: one of the two for each layer that met a quirk.
///
/// `vouched` says that every output was compared, and that no layer is wrong.
pub(super) fn judge_quirks(
    judge: &LayerJudge,
    met: &[QuirkMet],
    outputs: &[Tensor],
    layers: &[LayerResult],
    vouched: bool,
) -> Result<[Vec<Finding>; 2]> {
    let [mut findings, mut notes] = [Vec::new(), Vec::new()];
    if met.is_empty() {
        return Ok([findings, notes]);
    }
    let (replay, mut capture) = (judge.replay, judge.capture());
    let chosen = replay.model.options.quirks;
    let rerun = replay.run(opposite(chosen), Hooks::watching([&mut capture])).map(|it| it.outputs);
    let outputs_change = !matches!(rerun, Ok(Ok(it)) if it == outputs);
    let reading = if chosen == Quirks::Vendor { "as instructed" } else { "the vendor's way" };

    let mut seen = HashSet::new();
    for quirk in met.iter().filter(|it| seen.insert(replay.label(it.position))) {
        let name = replay.layer(quirk.position);
        let status = layers.iter().find(|it| Some(it.name()) == name).map(LayerResult::status);
        let number = judge.plan.layers.iter().position(|it| Some(&it.name[..]) == name);
        let then = number.map(|it| judge.compare(it, &capture.layers)).transpose()?.flatten();
        let is_wrong = status == Some(LayerStatus::Wrong);
        let (kind, effect) = match (is_wrong, then.map(|it| it.status)) {
            (true, Some(LayerStatus::Equal)) => {
                (FindingKind::Quirk, "the layer equals the reference")
            }
            (true, Some(LayerStatus::Close)) => {
                (FindingKind::Quirk, "the layer agrees with the reference")
            }
            (true, Some(LayerStatus::Wrong)) => {
                (FindingKind::Quirk, "the layer changes, but still differs")
            }
            _ if outputs_change => (FindingKind::Quirk, "the outputs change"),
            (true, _) => (FindingKind::Quirk, "the layer changes"),
            (false, _) => (FindingKind::HarmlessQuirk, "the outputs stay the same on this input"),
        };
        let mut message = format!("{}; read {reading}, {effect}", quirk.text);
        if let Some(followed) = followed(judge, layers, &capture.layers, name)? {
            message += &format!("; the reference follows {followed} reading");
        }
        // Whoever asks for what was instructed, and gets the reference's values, has their answer.
        let is_answered =
            chosen == Quirks::Instructed && !is_wrong && (status.is_some() || vouched);
        let list =
            if kind == FindingKind::Quirk && !is_answered { &mut findings } else { &mut notes };
        list.push(Finding::at(replay, quirk.position, kind, message));
    }
    Ok([findings, notes])
}

/// Which reading the reference follows, if it tells them apart: in the quirk's own layer if it has
/// that, or else in the outputs. `rerun` holds the layers under the reading that was not chosen.
fn followed(
    judge: &LayerJudge,
    layers: &[LayerResult],
    rerun: &[Option<Captured>],
    name: Option<&str>,
) -> Result<Option<&'static str>> {
    let model = judge.replay.model;
    let own = layers.iter().find(|it| Some(it.name()) == name);
    let is_output = |it: &&LayerResult| model.outputs().iter().any(|spec| spec.name() == it.name());
    let outputs = layers.iter().filter(|_| own.is_none()).filter(is_output);
    let distance = |status| match status {
        LayerStatus::Equal => 0,
        LayerStatus::Close => 1,
        _ => 2,
    };
    let (mut chosen, mut other, mut is_wrong) = (0, 0, false);
    for layer in own.into_iter().chain(outputs) {
        let number = judge.plan.layers.iter().position(|it| it.name == layer.name());
        let then = number.map(|it| judge.compare(it, rerun)).transpose()?.flatten();
        let Some(then) = then else { return Ok(None) };
        (chosen, other) = (chosen.max(distance(layer.status)), other.max(distance(then.status)));
        is_wrong |= layer.status == LayerStatus::Wrong;
    }
    Ok(match (chosen < other) == (model.options.quirks == Quirks::Vendor) {
        _ if chosen == other => is_wrong.then_some("neither"),
        true => Some("the vendor's"),
        false => Some("the instructed"),
    })
}
