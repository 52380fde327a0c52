//! Whether the quirks that a run met show in its results.

use std::collections::HashSet;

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
        let message = format!("{}; read {reading}, {effect}", quirk.text);
        // Whoever asks for what was instructed, and gets the reference's values, has their answer.
        let is_answered =
            chosen == Quirks::Instructed && !is_wrong && (status.is_some() || vouched);
        let list =
            if kind == FindingKind::Quirk && !is_answered { &mut findings } else { &mut notes };
        list.push(Finding::at(replay, quirk.position, kind, message));
    }
    Ok([findings, notes])
}
