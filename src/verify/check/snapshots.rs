//! Holding results against snapshots, and deciding what to store.

use std::collections::{HashMap, HashSet};

use super::case::{Judge, Outputs, Side};
use super::report::{Against, Failure};
use super::{Report, Status, Suite};
use crate::ops::Job;
use crate::vectors::snapshot::{Snapshot, Stored};

pub(super) fn compare(
    judge: &mut Judge,
    job: &dyn Job,
    stored: Option<&Vec<(String, Stored)>>,
    outputs: &Outputs,
) {
    let before = judge.report.failures.len();
    let fresh: Vec<_> =
        outputs.iter().map(|(name, tensor)| (name.clone(), Stored::of(tensor))).collect();
    let stored = stored.map_or(&[][..], Vec::as_slice);
    let marked = |mark, stored: &Stored| {
        stored.text(0).lines().map(|line| format!("{mark} {line}\n")).collect::<String>()
    };
    let failure = |message, detail| Failure {
        detail: Some(detail),
        ..Failure::new(Against::Snapshot, message)
    };

    for ((name, tensor), (_, new)) in outputs.iter().zip(&fresh) {
        match (stored.iter().find(|old| old.0 == *name).map(|old| &old.1), new) {
            (Some(old @ Stored::Values(values)), _) if old.layout() == new.layout() => {
                let theirs = Side { name: "the snapshot", tensor: values, job: None };
                judge.compare(
                    Against::Snapshot,
                    name,
                    theirs,
                    Side { name: job.semantics(), tensor, job: Some(job) },
                );
            }
            (Some(old @ Stored::Digest { sha256, .. }), Stored::Digest { sha256: now, .. })
                if old.layout() == new.layout() && sha256 == now => {}
            (Some(old), _) => {
                let message = format!("`{name}` differs from the snapshot");
                judge.report.failures.push(failure(message, marked('-', old) + &marked('+', new)));
            }
            (None, _) => {
                let message =
                    format!("`{name}` has no `expected`, no `agree_with` and no snapshot");
                judge.report.failures.push(failure(message, marked('+', new)));
            }
        }
    }
    for (name, old) in stored.iter().filter(|old| outputs.iter().all(|(name, _)| *name != old.0)) {
        let message = format!("the snapshot has `{name}`, which is no longer an output");
        judge.report.failures.push(failure(message, marked('-', old)));
    }
    if judge.report.failures.len() > before {
        judge.report.new_snapshot = Some(fresh);
    }
}

/// Reports stale entries. With `accept`, also queues the files that change.
pub(super) fn review(suites: &[Suite], accept: bool, report: &mut Report) {
    let mut accepted: HashMap<&str, Vec<_>> = HashMap::new();
    for case in report.cases.iter().filter(|case| case.status == Status::Accepted) {
        accepted
            .entry(&case.file)
            .or_default()
            .extend(case.new_snapshot.clone().map(|new| (case.name.clone(), new)));
    }
    for Suite { file, snapshot } in suites {
        let path = Snapshot::path_for(&file.path);
        let wanted: HashSet<_> =
            file.cases.iter().filter(|case| case.needs_snapshot()).map(|case| &case.name).collect();
        let fate = if accept { "removed" } else { "--accept removes it" };
        for name in snapshot.0.keys().filter(|name| !wanted.contains(name)) {
            report.warnings.push(format!(
                "{}: stale snapshot of {name:?}: no case needs it; {fate}",
                path.display()
            ));
        }
        if accept {
            let mut updated = snapshot.clone();
            updated.0.retain(|name, _| wanted.contains(name));
            updated
                .0
                .extend(accepted.remove(&*file.path.display().to_string()).unwrap_or_default());
            report.snapshots.extend((updated != *snapshot).then_some((path, updated)));
        }
    }
}
