//! Writing files so that nothing is lost: all of a job's files appear, whole, or none does.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempPath;

pub(crate) use super::kind::FileKind;
use crate::error::InFile;
use crate::{Control, Error, ErrorKind, Result};

/// How long to wait for another run to finish with a folder.
const PATIENCE: Duration = Duration::from_secs(60);
/// The most folders that a batch locks, since each lock is an open file.
const MAX_LOCKS: usize = 128;

/// Whether the process could end at this moment and leave nothing half done.
pub(crate) static AT_REST: AtomicBool = AtomicBool::new(true);

/// Keeps [`AT_REST`] false while it lives.
struct Busy;

impl Busy {
    fn new() -> Self {
        Self::count(1);
        Self
    }

    fn count(change: isize) {
        static BUSY: Mutex<isize> = Mutex::new(0);
        let mut busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
        *busy += change;
        AT_REST.store(*busy == 0, Ordering::SeqCst);
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        Self::count(-1);
    }
}

/// What a file's contents are written to.
///
/// It never fails: it keeps the first error for [`Batch::add`] to report, and discards the rest.
/// So a full disk gives one message, and none from an archive writer that is being dropped.
pub(crate) struct Sink {
    file: io::Result<BufWriter<File>>,
    position: u64,
    length: u64,
}

impl Sink {
    fn attempt(&mut self, act: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if let Ok(Err(error)) = self.file.as_mut().map(act) {
            self.file = Err(error);
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|file| file.write_all(bytes));
        self.position += bytes.len() as u64;
        self.length = self.length.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(BufWriter::flush);
        Ok(())
    }
}

impl Seek for Sink {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(by) => self.position.saturating_add_signed(by),
            SeekFrom::End(by) => self.length.saturating_add_signed(by),
        };
        if position != self.position {
            self.attempt(|file| file.seek(SeekFrom::Start(position)).map(drop));
        }
        self.position = position;
        Ok(position)
    }
}

/// What is the same for every name of one file.
#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}
#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    path.canonicalize().ok()
}
#[cfg(not(unix))]
type Identity = PathBuf;

/// The files that a job reads, under whatever names they are reached.
#[derive(Default)]
pub(crate) struct Inputs(HashSet<Identity>);

impl Inputs {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(paths.into_iter().filter_map(identity).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        identity(path).is_some_and(|file| self.0.contains(&file))
    }
}

/// What becomes of a file that is in the way. An input, a write-protected file and a file of
/// another kind stay in any case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    /// It is an error that names the job's option `force`.
    NeedsForce,
    /// It is an error, in a job that has no such option.
    Keep,
}

impl Existing {
    pub fn forced(force: bool) -> Self {
        if force { Self::Replace } else { Self::NeedsForce }
    }
}

/// A file that is written, but does not have its name yet.
struct Staged {
    temporary: TempPath,
    /// The name that it was given.
    path: PathBuf,
    /// Where that name leads.
    target: PathBuf,
    kind: FileKind,
}

/// Files that appear together. Dropping it before [`Batch::commit`] leaves nothing behind.
pub(crate) struct Batch<'a> {
    existing: Existing,
    control: Control<'a>,
    inputs: Inputs,
    staged: Vec<Staged>,
    targets: HashSet<PathBuf>,
    obsolete: Vec<PathBuf>,
    /// Folders made for the staged files, outermost first.
    made: Vec<PathBuf>,
    locks: BTreeMap<PathBuf, File>,
    busy: Option<Busy>,
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(cause).of_kind(ErrorKind::Exists).in_file(path)
}

/// The folder that `path` is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Where `path` leads, even if nothing is there yet. That file is written, and a link to it stays.
fn follow(path: &Path) -> Result<PathBuf> {
    let next = |link: &PathBuf| link.read_link().ok().map(|to| folder_of(link).join(to));
    let end =
        std::iter::successors(Some(path.to_owned()), next).take(64).last().unwrap_or_default();
    match end.file_name() {
        Some(name) if !end.is_symlink() => {
            Ok(folder_of(&end).canonicalize().in_file(path)?.join(name))
        }
        _ => Err(Error::new("this does not lead to a file; name a file to write").in_file(path)),
    }
}

impl<'a> Batch<'a> {
    pub fn new(existing: Existing, control: Control<'a>) -> Self {
        Self {
            existing,
            control,
            inputs: Inputs::default(),
            staged: Vec::new(),
            targets: HashSet::new(),
            obsolete: Vec::new(),
            made: Vec::new(),
            locks: BTreeMap::new(),
            busy: None,
        }
    }

    /// Adds to the files that the job reads, which are never replaced.
    pub fn sparing(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.0.extend(inputs.into_iter().filter_map(|path| identity(path.as_ref())));
        self
    }

    pub fn spares(&self, path: &Path) -> bool {
        self.inputs.contains(path)
    }

    /// Fails if a file of this kind may not be written to `path`. [`Batch::add`] asks this too; a
    /// long job asks before it starts.
    pub fn permits(&self, path: &Path, kind: FileKind) -> Result<()> {
        let Ok(file) = path.metadata() else { return Ok(()) };
        if !file.is_file() {
            return Err(refusal(path, "this is not a regular file; name a file to write"));
        }
        if self.spares(path) {
            return Err(refusal(
                path,
                "this is an input too, and would be lost; name another output",
            ));
        }
        let protected = || refusal(path, "this file is write-protected; name another output");
        if file.permissions().readonly() {
            return Err(protected());
        }
        let head = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return Err(protected());
            }
            opened => opened.and_then(FileKind::head).in_file(path)?,
        };
        let found = FileKind::of(path, &head);
        if found != kind && !head.is_empty() {
            let cause =
                format!("this is {found}, which {kind} never replaces; name another output");
            return Err(refusal(path, cause));
        }
        match self.existing {
            Existing::Replace => Ok(()),
            Existing::Keep => Err(refusal(path, "this file exists; name another output")),
            Existing::NeedsForce => {
                let cause = "this file exists; choose another name, or pass `force` to replace it";
                Err(refusal(path, cause).naming("force"))
            }
        }
    }

    /// Writes what will become `path`, making its folder if need be.
    pub fn add(
        &mut self,
        path: &Path,
        kind: FileKind,
        fill: impl FnOnce(&mut Sink) -> Result<()>,
    ) -> Result<()> {
        self.busy.get_or_insert_with(Busy::new);
        self.control.check()?;
        // The folder comes first: `new/../x` names no file until `new` is there.
        let folder = folder_of(path);
        let missing = folder.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.made.extend(missing.into_iter().rev());
        fs::create_dir_all(folder).in_file(folder)?;
        self.permits(path, kind)?;
        let target = follow(path)?;
        if !self.targets.insert(target.clone()) {
            return Err(refusal(path, "two outputs would be this one file; name them apart"));
        }

        // `File::create_new` gives the usual permissions, where the default would be private.
        let temporary = tempfile::Builder::new()
            .prefix(".qdmsim")
            .make_in(folder_of(&target), |name| File::create_new(name));
        let (file, temporary) = temporary.in_file(path)?.into_parts();
        if let Ok(existing) = target.metadata() {
            file.set_permissions(existing.permissions()).in_file(path)?;
        }
        let mut sink = Sink { file: Ok(BufWriter::new(file)), position: 0, length: 0 };
        fill(&mut sink).map_err(|error| error.in_file(path))?;
        sink.file.and_then(|mut file| file.flush()).in_file(path)?;
        self.staged.push(Staged { temporary, path: path.to_owned(), target, kind });
        Ok(())
    }

    pub fn add_bytes(
        &mut self,
        path: &Path,
        kind: FileKind,
        bytes: impl AsRef<[u8]>,
    ) -> Result<()> {
        self.add(path, kind, |sink| sink.write_all(bytes.as_ref()).map_err(Error::new))
    }

    /// Has `path` deleted when the new files appear, under the rules for replacing it.
    pub fn delete(&mut self, path: &Path, kind: FileKind) -> Result<()> {
        self.permits(path, kind).map(|()| self.obsolete.push(path.to_owned()))
    }

    /// Keeps other runs from committing files to these folders until this batch ends. Where the
    /// file system has no locks, nothing is held.
    pub fn hold(&mut self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        // Every run locks in the same order.
        let folders: BTreeSet<_> =
            folders.into_iter().filter_map(|it| it.as_ref().canonicalize().ok()).collect();
        for folder in folders.into_iter().take(MAX_LOCKS) {
            let Ok(lock) = File::open(&folder) else { continue };
            let start = Instant::now();
            while let Err(TryLockError::WouldBlock) = lock.try_lock() {
                self.control.check()?;
                if start.elapsed() > PATIENCE {
                    let cause = "another program keeps this folder locked; try again later";
                    return Err(Error::new(cause).of_kind(ErrorKind::Io).in_file(folder));
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            self.locks.insert(folder, lock);
        }
        Ok(())
    }

    /// Gives every file its name, and returns the names. Once that starts it is not cancelled.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        self.busy.get_or_insert_with(Busy::new);
        if self.locks.is_empty() {
            let folders = self.staged.iter().map(|file| folder_of(&file.target).to_owned());
            self.hold(folders.collect::<BTreeSet<_>>())?;
        }
        // Another run may have finished since these were added.
        self.staged.iter().try_for_each(|file| self.permits(&file.path, file.kind))?;
        self.control.check()?;
        let rename = |Staged { temporary, path, target, .. }| {
            temporary.persist(target).map_err(|failure| failure.error).in_file(&path).map(|()| path)
        };
        let written = self.staged.drain(..).map(rename).collect::<Result<_>>()?;
        self.made.clear();
        self.obsolete.iter().try_for_each(|path| fs::remove_file(path).in_file(path))?;
        Ok(written)
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.staged.clear();
        for folder in self.made.iter().rev() {
            // It may not have been made, or someone else may have filled it since.
            fs::remove_dir(folder).ok();
        }
    }
}
