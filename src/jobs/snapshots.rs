//! Snapshot files: finding stale entries, storing accepted ones, and their text for other tools.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::CheckFileOptions;
use crate::error::bail;
use crate::formats::files::{Files, MAX_TEXT};
use crate::formats::write::{Batch, Existing, FileKind, folder_of};
use crate::ops::Run;
use crate::vectors::snapshot::{Recorded, Snapshot};
use crate::vectors::{Case, VectorFile};
use crate::verify::check::record;
use crate::verify::{CaseStatus, CheckReport};
use crate::{Control, Error, ErrorKind, Result, Warning, WarningKind};

/// A vector file with the snapshot beside it.
pub(super) struct Opened {
    pub file: VectorFile,
    pub snapshot: Snapshot,
}

/// For each snapshot file, the cases that change: to a new entry, or to none.
type Changes = BTreeMap<PathBuf, Vec<(String, Option<Recorded>)>>;

/// The reference's results for every case of a vector file, as the text of a snapshot file.
///
/// It is for snapshot tools such as insta: `assert_snapshot!(qdmsim::snapshot_text(path)?)`.
///
/// ```
/// let text = qdmsim::snapshot_text("testvectors/reports.yaml")?;
/// assert!(text.contains("name: two-roundings-overshoot"));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn snapshot_text(path: impl AsRef<Path>) -> Result<String> {
    let files = Files::default();
    let file = VectorFile::read(&files, path.as_ref())?;
    let results = |case: &Case| {
        let loaded = case.load(&files)?;
        let job = loaded.job(case.semantics.as_ref())?;
        let run = job.run(None)?;
        if let Run::Done { warnings, .. } = &run
            && let Some(why) = warnings.iter().find(|it| it.kind() == WarningKind::Undefined)
        {
            bail!(Undefined: "{why}");
        }
        Ok((case.name.clone(), record(&*job, &run.outputs()?)))
    };
    let entries = file.cases.iter().map(|case| results(case).map_err(|e| file.locate(case, e)));
    Ok(Snapshot(entries.collect::<Result<_>>()?).text())
}

/// Reports stale entries. With `accept`, stores what changed among the selected cases.
pub(super) fn review(
    opened: &[Opened],
    options: &CheckFileOptions,
    report: &mut CheckReport,
    control: Control,
) -> Result<()> {
    let mut changes = Changes::new();
    let mut stale = Vec::new();
    for Opened { file, snapshot } in opened {
        let path = Snapshot::path_for(&file.path);
        let wanted: HashSet<_> =
            file.cases.iter().filter(|case| case.needs_snapshot()).map(|case| &case.name).collect();
        for name in snapshot.0.keys().filter(|name| !wanted.contains(name)) {
            let dropped = options.accept && options.selects(name);
            if dropped {
                changes.entry(path.clone()).or_default().push((name.clone(), None));
            }
            stale.push((format!("{}: stale snapshot of {name:?}", path.display()), dropped));
        }
    }
    for case in &mut report.cases {
        let sound = matches!(case.status, CaseStatus::Passed | CaseStatus::Accepted);
        if let Some((file, new)) =
            case.file.as_ref().zip(case.new_snapshot.take()).filter(|_| sound)
        {
            changes
                .entry(Snapshot::path_for(file))
                .or_default()
                .push((case.name.clone(), Some(new)));
        }
    }
    let failure = store(changes, opened, control).err();
    for (entry, dropped) in stale {
        let fate = if dropped && failure.is_none() { "removed" } else { "accepting removes it" };
        let text = format!("{entry}: no case needs it; {fate}");
        report.warnings.push(Warning::new(WarningKind::Stale, text));
    }
    match failure {
        Some(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Some(error) => {
            let accepted = report.cases.iter_mut().filter(|it| it.status == CaseStatus::Accepted);
            accepted.for_each(|case| case.status = CaseStatus::Failed);
            report.file_errors.push(error.about("no snapshot was stored"));
        }
        None => {}
    }
    Ok(())
}

fn store(changes: Changes, opened: &[Opened], control: Control) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let sources = opened.iter().flat_map(|it| it.file.data_files());
    let mut batch = Batch::new(Existing::Replace, control).sparing(sources);
    batch.hold(changes.keys().map(|path| folder_of(path)))?;
    for (path, entries) in changes {
        // Read again, since another run may have accepted other cases meanwhile.
        let mut snapshot = Snapshot::read(&Files::default(), &path)?;
        for (name, entry) in entries {
            match entry {
                Some(entry) => snapshot.0.insert(name, entry),
                None => snapshot.0.remove(&name),
            };
        }
        let text = snapshot.text();
        if text.len() as u64 > MAX_TEXT {
            let cause = format!(
                "it would be past the limit of {} MiB; split the vector file",
                MAX_TEXT >> 20
            );
            return Err(Error::new(cause).of_kind(ErrorKind::Limit).in_file(path));
        } else if !snapshot.0.is_empty() {
            batch.add_bytes(&path, FileKind::Snapshot, text)?;
        } else if path.exists() {
            batch.delete(&path, FileKind::Snapshot)?;
        }
    }
    batch.commit().map(drop)
}
