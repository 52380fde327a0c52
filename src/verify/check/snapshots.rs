//! Holding results against snapshots.

use super::case::{CaseJudge, Outputs, Party};
use super::{Against, CaseFailure};
use crate::ops::Job;
use crate::vectors::contract;
use crate::vectors::snapshot::{Recorded, Stored};
use crate::{Warning, WarningKind};

/// What a snapshot keeps of a case.
pub(crate) fn record(job: &dyn Job, outputs: &Outputs) -> Recorded {
    let outputs = outputs.iter().map(|(name, tensor)| (name.clone(), Stored::of(tensor)));
    Recorded { contract: job.contract(), outputs: outputs.collect() }
}

fn failure(message: String, detail: String) -> CaseFailure {
    CaseFailure { detail: Some(detail), ..CaseFailure::new(Against::Snapshot, message) }
}

fn marked(mark: char, lines: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    lines.into_iter().map(|line| format!("{mark} {line}\n")).collect()
}

pub(super) fn compare(
    judge: &mut CaseJudge,
    job: &dyn Job,
    snapshot: Option<&Recorded>,
    outputs: &Outputs,
    accept: bool,
) {
    let (before, fresh) = (judge.report.failures.len(), record(job, outputs));
    let mut incomplete = false;
    match (snapshot.map(|old| &old.contract), &fresh.contract) {
        (Some(Some(old)), new) if Some(old) != new.as_ref() => {
            let (old, new) =
                (contract::lines(old), new.iter().flat_map(contract::lines).collect::<Vec<_>>());
            // If the order alone has changed, every line is shown.
            let reordered = old.len() == new.len() && old.iter().all(|line| new.contains(line));
            let only = |mark, these: &[String], those: &[String]| {
                let lines = these.iter().filter(|line| reordered || !those.contains(line));
                marked(mark, lines.map(|line| line.trim_start_matches([' ', '-'])))
            };
            let message = "the model's contract differs from the snapshot".into();
            judge
                .report
                .failures
                .push(failure(message, only('-', &old, &new) + &only('+', &new, &old)));
        }
        (Some(None), Some(_)) => {
            incomplete = true;
            let fate = if accept { "it is added" } else { "accept again to add it" };
            let text = format!(
                "the snapshot lacks the model's contract (chip, types, shapes, scales); {fate}"
            );
            judge.warn(Warning::new(WarningKind::Stale, text));
        }
        _ => {}
    }

    let stored = snapshot.map_or(&[][..], |old| &old.outputs);
    let shown = |mark, stored: &Stored| marked(mark, stored.text(0).lines());
    for ((name, tensor), (_, new)) in outputs.iter().zip(&fresh.outputs) {
        match (stored.iter().find(|old| old.0 == *name).map(|old| &old.1), new) {
            (Some(old @ Stored::Values(values)), _) if old.layout() == new.layout() => {
                let theirs = Party { name: "the snapshot", tensor: values, job: None };
                let ours = Party { name: job.semantics(), tensor, job: Some(job) };
                judge.compare(Against::Snapshot, name, theirs, ours);
            }
            (Some(old @ Stored::Digest { sha256, .. }), Stored::Digest { sha256: now, .. })
                if old.layout() == new.layout() && sha256 == now => {}
            (Some(old), _) => {
                let message = format!("`{name}` differs from the snapshot");
                judge.report.failures.push(failure(message, shown('-', old) + &shown('+', new)));
            }
            (None, _) => {
                let other =
                    if judge.loaded.case.agree_with.is_empty() { "" } else { " but itself" };
                let message =
                    format!("`{name}` has no `expected`, no `agree_with`{other} and no snapshot");
                judge.report.failures.push(failure(message, shown('+', new)));
            }
        }
    }
    for (name, old) in stored.iter().filter(|old| outputs.iter().all(|(name, _)| *name != old.0)) {
        let message = format!("the snapshot has `{name}`, which is no longer an output");
        judge.report.failures.push(failure(message, shown('-', old)));
    }
    if accept && (incomplete || judge.report.failures.len() > before) {
        judge.report.new_snapshot = Some(fresh);
    }
}
